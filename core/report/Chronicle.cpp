#include "core/report/Contents.h"

#include "core/base/Text.h"
#include "core/report/ArmyPages.h"
#include "core/report/ChronicleHeroes.h"
#include "core/report/MapFigure.h"
#include "core/report/SituationReport.h"
#include "core/report/Typography.h"
#include "core/report/drawing/FramedMap.h"
#include "core/view/Words.h"

#include <algorithm>

namespace warledger {

using namespace block;

namespace {

Cover coverOf(const CampaignView& campaign, DayRange range) {
    const qint64 fought = std::ranges::count_if(
        campaign.battles, [range](const BattleSummary& battle) { return battle.decided && range.holds(battle.day); });
    Cover cover{
        Text::tr("The chronicle of"),
        campaign.title,
        {rangeText(campaign, range),
         fought == 0 ? Text::tr("No battle yet fought") : counted(fought, Text::tr("1 battle"), Text::tr("%1 battles")),
         editionName(campaign.audience, campaign.reader)}};
    for (const ArmyView& army : campaign.armies) {
        const auto isSame = [&army](const auto& shown) { return shown.second == army.emblem; };
        if (!army.emblem.isEmpty() && std::ranges::none_of(cover.arms, isSame))
            cover.arms.emplace_back(army.name, army.emblem);
    }
    return cover;
}

void addStanding(Report& report, const ChronicleSources& sources) {
    const CampaignView& campaign = sources.campaign;
    std::vector<Block>& blocks = report.blocks;
    blocks.emplace_back(Heading{1, Text::tr("How the war stands"), campaign.calendar.format(campaign.today)});
    if (campaign.armies.empty()) {
        blocks.emplace_back(Paragraph{Text::tr("No army has been mustered yet.")});
    } else {
        block::Table score{{{Text::tr("Side")},
                            {Text::tr("Won"), true},
                            {Text::tr("Drawn"), true},
                            {Text::tr("Lost"), true},
                            {Text::tr("Places"), true},
                            {Text::tr("Soldiers"), true},
                            {Text::tr("Away"), true},
                            {Text::tr("Dead"), true}}};
        for (const ScoreView& side : campaign.scores)
            score.rows.push_back({{side.name, toText(side.won), toText(side.drawn), toText(side.lost),
                                   side.places > 0 ? toText(side.places) : QString(), side.headcount.text(),
                                   someText(side.away), someText(side.dead)}});
        score.caption = Text::tr("Each side's battles, places and soldiers.");
        blocks.emplace_back(trimmed(score));
        report.picture = chartFigure(campaign, campaign.armies.size() > 12 ? 40 : 23);
        report.picture->caption = Text::tr("Each army's soldiers, from the start of the war until today.");
        blocks.emplace_back(*report.picture);
    }
    std::ranges::move(situationSections(campaign.situation), std::back_inserter(blocks));
}

void addMap(std::vector<Block>& blocks, const ChronicleSources& sources) {
    if (sources.mapImage.isNull() && sources.map.places.size() < 2)
        return;
    Figure map = mapFigure(sources.map, sources.mapImage, theatreOf(sources.map));
    map.fillsPage = true;
    blocks.emplace_back(
        Heading{1, Text::tr("The map"), fill(Text::tr("The theatre of the war on %1"), sources.map.date)});
    blocks.emplace_back(std::move(map));
}

/// Sets the tale, which follows the chapter's heading, round the battle's map.
void illustrate(std::vector<Block>& chapter, Figure map) {
    Illustrated both{std::move(map)};
    auto after = chapter.begin() + 1;
    for (; after != chapter.end() && std::holds_alternative<Paragraph>(*after); ++after)
        both.text.push_back(std::get<Paragraph>(*after));
    chapter.insert(chapter.erase(chapter.begin() + 1, after), std::move(both));
}

void addEntries(std::vector<Block>& blocks, ChronicleSources& sources) {
    const std::vector<ChronicleEntry> thread = chronicleEntriesOf(sources.campaign, sources.range);
    if (!thread.empty())
        blocks.emplace_back(Heading{1, Text::tr("The story of the war")});
    SmallMaps maps(sources.mapImage);
    std::size_t later = sources.surroundings.size();
    for (const ChronicleEntry& passage : thread) {
        if (!passage.battle) {
            blocks.emplace_back(Paragraph{passage.text, passage.lead, Voice::Interlude});
            continue;
        }
        std::vector<Block>& chapter = sources.chapters[passage.battle->id];
        if (const auto near = sources.surroundings.find(passage.battle->id); near != sources.surroundings.end())
            illustrate(chapter, maps.figureOf(std::move(near->second), --later < chronicleBattlesWithPictures));
        std::ranges::move(chapter, std::back_inserter(blocks));
    }
    QStringList planned;
    for (const BattleSummary& battle : sources.campaign.battles) {
        if (battle.status == BattleStatus::Planned && sources.range.holds(battle.day))
            planned << fill("%1 (%2)", battle.name.inSentence(), battle.date);
    }
    if (!planned.isEmpty())
        blocks.emplace_back(Paragraph{listed(planned) + '.', Text::tr("Yet to be fought:"), Voice::Aside});
}

/// Lists the chapters and the battles after the cover.
void addContents(Report& report) {
    block::Contents contents;
    for (Block& block : report.blocks) {
        if (auto* heading = std::get_if<Heading>(&block); heading && heading->level <= 2) {
            contents.entries.push_back({heading->level, heading->text,
                                        heading->level == 2 ? heading->detail.section(" · ", 0, 0) : QString()});
            heading->anchor = static_cast<int>(contents.entries.size());
        }
    }
    report.blocks.insert(report.blocks.begin() + 1, {Heading{1, Text::tr("Contents")}, std::move(contents)});
}

Panel armyPanel(const CampaignView& campaign, const ArmyView& army) {
    Panel panel{army.name, army.colour, {}, army.emblem};
    const auto note = [&panel](const QString& lead, const QString& text) {
        if (!text.isEmpty())
            panel.parts.emplace_back(Paragraph{text, lead, Voice::Aside});
    };
    note({}, capitalised(armyDetail(campaign, army)));
    if (army.roster.empty())
        note({}, Text::tr("No troops are on its roster."));
    panel.parts.emplace_back(rosterTable(campaign, army, false));
    QStringList honours;
    for (const DatedLine& honour : army.honours)
        honours << fill("%1 (%2)", honour.title, honour.text);
    note(Text::tr("Battles:"), dotted(honours));
    note(Text::tr("GM's notes:"), army.notes);
    return panel;
}

void addArmies(std::vector<Block>& blocks, const CampaignView& campaign) {
    const std::vector<ArmyView>& armies = campaign.armies;
    if (!armies.empty())
        blocks.emplace_back(Heading{1, Text::tr("The armies"),
                                    fill(Text::tr("Their rosters on %1"), campaign.calendar.format(campaign.today))});
    for (std::size_t i = 0; i < armies.size(); i += 2)
        blocks.emplace_back(
            Pair{armyPanel(campaign, armies[i]), i + 1 < armies.size() ? armyPanel(campaign, armies[i + 1]) : Panel()});
}

} // namespace

Report chronicle(ChronicleSources sources) {
    CampaignView& campaign = sources.campaign;
    if (campaign.title.isEmpty())
        campaign.title = Text::tr("The war");
    Report report{campaign.title, editionName(campaign.audience, campaign.reader), {coverOf(campaign, sources.range)}};
    report.book = true;
    addMap(report.blocks, sources);
    addEntries(report.blocks, sources);
    addStanding(report, sources);
    addArmies(report.blocks, campaign);
    std::ranges::move(heroesParts(campaign, sources.range), std::back_inserter(report.blocks));
    addContents(report);
    curlQuotes(report);
    return report;
}

} // namespace warledger
