#include "core/report/Compose.h"

#include "core/base/Text.h"
#include "core/campaign/Places.h"
#include "core/report/Contents.h"
#include "core/report/SituationReport.h"

#include <algorithm>

namespace warledger {

namespace {

BattleView withOdds(BattleView view, const Battle& battle) {
    if (view.ending && view.showsOdds)
        addOdds(view, turningPoints(battle));
    return view;
}

Result<Report> composeChronicle(const Document& document, Audience audience, const OnProgress& progress) {
    const Campaign& campaign = document.campaign();
    ChronicleSources sources{viewOf(campaign, audience), mapViewOf(campaign, audience, campaign.today())};
    if (const MapImage* map = campaign.map()) {
        const Result<QImage> image = decodeMap(map->bytes);
        WL_TRY(image);
        sources.mapImage = *image;
    }
    std::vector<const BattleSummary*> logged;
    for (const BattleSummary& summary : sources.campaign.battles) {
        if (campaign.find(summary.id)->hasLog())
            logged.push_back(&summary);
    }
    const BattleViewer viewer(campaign, audience);
    for (qsizetype done = 0; done < std::ssize(logged); ++done) {
        if (progress && !progress(done, std::ssize(logged)))
            return tl::unexpected(cancellation());
        const BattleSummary& summary = *logged[static_cast<std::size_t>(done)];
        const Result<Battle> battle = document.battle(summary.id);
        if (!battle)
            return fail(fill(Text::tr("“%1” could not be read. %2"), summary.name, battle.error().message));
        const BattleView view = viewer(summary.id, *battle);
        sources.chapters[summary.id] =
            battleChapter(std::ssize(logged) - done <= chronicleBattlesWithOdds ? withOdds(view, *battle) : view);
    }
    return chronicle(std::move(sources));
}

Result<Report> composeMuster(const Campaign& campaign, const ReportOrder& order) {
    if (!campaign.find(order.army))
        return fail(Text::tr("That army is not in the campaign."));
    const CampaignView view = viewOf(campaign, order.audience);
    const ArmyView* army = view.find(order.army);
    if (!army)
        return fail(Text::tr("This army is hidden from the players, so it has no players' edition."));
    return musterSheet(view, *army);
}

Result<Report> composeForBattle(const Document& document, const ReportOrder& order) {
    const Campaign& campaign = document.campaign();
    const BattleRecord* record = campaign.find(order.battle);
    if (!record)
        return fail(Text::tr("That battle is not in the campaign."));
    if (order.kind == ReportKind::Rules && record->draft)
        return rulesReference(record->system, record->draft->houseRules, order.audience);
    const BattleViewer viewer(campaign, order.audience);
    if (order.kind != ReportKind::Rules && !viewer.knowsOf(order.battle))
        return fail(Text::tr("This battle is hidden from the players, so it has no players' edition."));
    if (order.kind == ReportKind::Battle && record->status == BattleStatus::Planned)
        return fail(
            Text::tr("This battle has not begun, so there is nothing to report. It does have cards and a worksheet."));
    if (order.kind == ReportKind::Battle && record->status == BattleStatus::ResultOnly) {
        const CampaignView view = viewOf(campaign, order.audience);
        const auto summary = std::ranges::find(view.battles, order.battle, &BattleSummary::id);
        if (summary == view.battles.end())
            return fail(Text::tr("Both sides are hidden from the players, so this battle has no players' edition."));
        return Report{summary->name, editionName(order.audience), resultChapter(*summary, 1)};
    }
    const Result<Battle> battle = record->draft ? Battle::begin(*record->draft) : document.battle(order.battle);
    WL_TRY(battle);
    switch (order.kind) {
    case ReportKind::Rules: return rulesReference(battle->system(), battle->setup().houseRules, order.audience);
    case ReportKind::Cards: return unitCards(viewer(order.battle, *battle));
    case ReportKind::Worksheet: return worksheet(viewer(order.battle, battle->upTo(1)));
    default: return battleReport(withOdds(viewer(order.battle, *battle), *battle));
    }
}

} // namespace

Result<Report> compose(const Document& document, const ReportOrder& order, const OnProgress& progress) {
    const Campaign& campaign = document.campaign();
    if (order.kind == ReportKind::Chronicle)
        return composeChronicle(document, order.audience, progress);
    if (order.kind == ReportKind::Situation)
        return situationReport(situationOf(campaign, order.audience));
    if (order.kind == ReportKind::Muster)
        return composeMuster(campaign, order);
    if (order.kind == ReportKind::Rules && !order.battle)
        return rulesReference(order.system, campaign.settings().houseRules, order.audience);
    return composeForBattle(document, order);
}

} // namespace warledger
