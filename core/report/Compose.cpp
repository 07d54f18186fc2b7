#include "core/report/Compose.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Places.h"
#include "core/forecast/Forecast.h"
#include "core/report/Contents.h"
#include "core/report/DispatchReport.h"
#include "core/report/SituationReport.h"
#include "core/view/knowledge/Knowledge.h"

#include <algorithm>

namespace warledger {

namespace {

BattleView withOdds(BattleView view, const Battle& battle) {
    if (view.ending && view.showsOdds)
        addOdds(view, turningPoints(battle, {}, view.asKnown));
    return view;
}

/// Calls `take` with each battle in the range that has begun, its dice if it has any, and how many follow it.
Status forEachBattle(const Document& document, const CampaignView& war, DayRange range, const OnProgress& progress,
                     const std::function<void(const BattleSummary&, const Battle*, qsizetype later)>& take) {
    std::vector<const BattleSummary*> told;
    for (const BattleSummary& summary : war.battles) {
        if (summary.status != BattleStatus::Planned && range.holds(summary.day))
            told.push_back(&summary);
    }
    for (qsizetype done = 0; done < std::ssize(told); ++done) {
        if (progress && !progress(done, std::ssize(told)))
            return tl::unexpected(cancellation());
        const BattleSummary& summary = *told[static_cast<std::size_t>(done)];
        std::optional<Battle> battle;
        if (summary.status != BattleStatus::ResultOnly) {
            // A battle whose log is damaged is told by its result alone.
            if (Result<Battle> read = document.battle(summary.id))
                battle = std::move(*read);
        }
        take(summary, battle ? &*battle : nullptr, std::ssize(told) - done - 1);
    }
    return {};
}

Result<Report> composeChronicle(const Document& document, const ReportOrder& order, const OnProgress& progress) {
    const Campaign& campaign = document.campaign();
    const Knowledge known = knowledgeOf(campaign, order.edition());
    const bool endsEarlier = order.range.to && *order.range.to < campaign.today();
    ChronicleSources sources{viewOf(known), endsEarlier ? mapViewOf(campaign, order.edition(), *order.range.to)
                                                        : mapViewOf(known, campaign.today())};
    const SurroundingsFinder finder(known, sources.map);
    sources.range = order.range;
    if (const MapImage* map = campaign.map()) {
        const Result<QImage> image = decodeMap(map->bytes);
        WL_TRY(image);
        sources.mapImage = *image;
    }
    const BattleViewer viewer(campaign, order.edition());
    const auto addChapter = [&](const BattleSummary& summary, const Battle* battle, qsizetype later) {
        if (std::optional<BattleSurroundings> near = finder.around(summary))
            sources.surroundings[summary.id] = std::move(*near);
        if (!battle) {
            sources.chapters[summary.id] = resultChapter(summary, viewer.tale(summary.id, nullptr), 2);
            if (summary.status != BattleStatus::ResultOnly && order.audience == Audience::Gm)
                sources.chapters[summary.id].emplace_back(
                    block::Paragraph{.text = Text::tr("This battle's dice are damaged, so its rounds are left out."),
                                     .voice = block::Voice::Aside});
            return;
        }
        const BattleView view = viewer(summary.id, *battle);
        sources.chapters[summary.id] =
            battleChapter(later < chronicleBattlesWithOdds ? withOdds(view, *battle) : view, order.rolls);
    };
    WL_TRY(forEachBattle(document, sources.campaign, order.range, progress, addChapter));
    return chronicle(std::move(sources));
}

Result<Report> composePreviously(const Document& document, const ReportOrder& order, const OnProgress& progress) {
    const CampaignView war = viewOf(document.campaign(), order.edition());
    const DayRange range = order.range == DayRange() ? latelyIn(war) : order.range;
    const BattleViewer viewer(document.campaign(), order.edition());
    std::map<BattleId, Tale> tales;
    WL_TRY(forEachBattle(document, war, range, progress,
                         [&](const BattleSummary& summary, const Battle* battle, qsizetype /*later*/) {
                             tales[summary.id] = viewer.tale(summary.id, battle);
                         }));
    return previously(war, range, tales);
}

Report composeSituation(const Knowledge& known) {
    CampaignView view = viewOf(known, Depth::Chart);
    view.situation = situationOf(known);
    return situationReport(view);
}

/// With room for the rounds that nine battles in ten will take, if the audience may have a forecast.
Report composeWorksheet(BattleView view, const Battle& start) {
    if (view.showsOdds && view.system->hasRounds) {
        const Forecast odds = forecast(view.asKnown ? view.asKnown(start) : start, {.runs = 1'000});
        view.likelyRounds = 0;
        for (qint64 ended = 0; 10 * ended < 9 * odds.runs && view.likelyRounds < std::ssize(odds.rounds);
             ++view.likelyRounds)
            ended += odds.rounds[static_cast<std::size_t>(view.likelyRounds)];
        --view.likelyRounds; // the tally begins with round 0
    }
    return worksheet(view);
}

Result<Report> composeMuster(const Campaign& campaign, const ReportOrder& order) {
    if (!campaign.find(order.army))
        return fail(Text::tr("That army is not in the campaign."));
    const CampaignView view = viewOf(campaign, order.edition());
    const ArmyView* army = view.find(order.army);
    if (!army)
        return fail(
            campaign.find(order.army)->hidden
                ? Text::tr("This army is hidden from the players, so it has no players' edition.")
                : Text::tr(
                      "They have not seen this army, so they have no muster of it. A sighting would show it to them."));
    return musterSheet(view, *army);
}

Result<Report> composeForBattle(const Document& document, const ReportOrder& order) {
    const Campaign& campaign = document.campaign();
    const BattleRecord* record = campaign.find(order.battle);
    if (!record)
        return fail(Text::tr("That battle is not in the campaign."));
    if (order.kind == ReportKind::Rules && record->draft)
        return rulesReference(record->system, record->draft->houseRules, order.audience);
    const BattleViewer viewer(campaign, order.edition());
    if (order.kind != ReportKind::Rules && !viewer.knowsOf(order.battle))
        return fail(record->hidden ? Text::tr("This battle is hidden from the players, so it has no players' edition.")
                    : record->day > campaign.today()
                        ? Text::tr("This battle is fought after today, so it has no players' edition yet.")
                        : Text::tr("They have not heard of this battle, so they have no edition of it."));
    if (order.kind == ReportKind::Battle && record->status == BattleStatus::Planned)
        return fail(
            Text::tr("This battle has not begun, so there is nothing to report. It does have cards and a worksheet."));
    if (order.kind == ReportKind::Battle && record->status == BattleStatus::ResultOnly) {
        const CampaignView view = viewOf(campaign, order.edition());
        const auto summary = std::ranges::find(view.battles, order.battle, &BattleSummary::id);
        if (summary == view.battles.end())
            return fail(Text::tr("Both sides are hidden from the players, so this battle has no players' edition."));
        return Report{summary->name, editionName(order.audience),
                      resultChapter(*summary, viewer.tale(order.battle, nullptr), 1)};
    }
    const Result<Battle> battle = record->draft ? viewer.planned(order.battle) : document.battle(order.battle);
    WL_TRY(battle);
    switch (order.kind) {
    case ReportKind::Rules: return rulesReference(battle->system(), battle->setup().houseRules, order.audience);
    case ReportKind::Cards: return unitCards(viewer(order.battle, *battle));
    case ReportKind::Worksheet: return composeWorksheet(viewer(order.battle, battle->upTo(1)), battle->upTo(1));
    default: return battleReport(withOdds(viewer(order.battle, *battle), *battle));
    }
}

Result<Report> composeKind(const Document& document, const ReportOrder& order, const OnProgress& progress) {
    const Campaign& campaign = document.campaign();
    if (order.range.from && order.range.to && *order.range.to < *order.range.from && isOfDays(order.kind))
        return fail(fill(Text::tr("The last day, %1, is before the first, %2."), campaign.dateText(*order.range.to),
                         campaign.dateText(*order.range.from)));
    if (order.kind == ReportKind::Chronicle)
        return composeChronicle(document, order, progress);
    if (order.kind == ReportKind::Previously)
        return composePreviously(document, order, progress);
    if (order.kind == ReportKind::Situation)
        return composeSituation(knowledgeOf(campaign, order.edition()));
    if (order.kind == ReportKind::Dispatch && !order.edition().commander)
        return fail(Text::tr("A dispatch is for one hero. Choose a commander's edition."));
    if (order.kind == ReportKind::Dispatch)
        return dispatchReport(dispatchFor(campaign, order.commander),
                              campaign.map() ? decodeMap(campaign.map()->bytes).value_or(QImage()) : QImage());
    if (order.kind == ReportKind::Muster)
        return composeMuster(campaign, order);
    if (order.kind == ReportKind::Rules && !order.battle)
        return rulesReference(order.system, campaign.settings().houseRules, order.audience);
    return composeForBattle(document, order);
}

} // namespace

Result<Report> compose(const Document& document, const ReportOrder& order, const OnProgress& progress) {
    const Edition edition = order.edition();
    const QString reader = readerOf(document.campaign(), edition);
    if ((edition.faction || edition.commander) && reader.isEmpty())
        return fail(Text::tr("That faction or hero is not in the campaign."));
    Result<Report> report = composeKind(document, order, progress);
    if (report && !report->book && !reader.isEmpty())
        report->edition = editionName(order.audience, reader);
    return report;
}

} // namespace warledger
