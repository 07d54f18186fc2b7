#include "core/report/Contents.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/report/MapFigure.h"
#include "core/report/SituationReport.h"
#include "core/report/drawing/FramedMap.h"
#include "core/report/drawing/StrengthChart.h"
#include "core/view/Words.h"

#include <algorithm>
#include <span>

namespace warledger {

using namespace block;

namespace {

Figure chartFigure(const CampaignView& campaign, double ems, Measure measure = Measure::Headcount) {
    auto kept = std::make_shared<CampaignView>(campaign);
    return {measure == Measure::Headcount ? Text::tr("Each army's soldiers over time")
                                          : fill(Text::tr("%1 over time"), label(measure)),
            [ems](const Ink& ink, double /*width*/) { return ems * ink.em(); },
            [kept, measure](QPainter& painter, const Ink& ink, QSizeF size) {
                StrengthChart(*kept, ink, size, measure).paint(painter);
            }};
}

block::Table datedTable(std::span<const DatedLine> lines, const QString& title, const QString& text) {
    block::Table table{{{Text::tr("Date"), false, 0.2}, {title, false, 0.27}, {text, false, 0.53}}};
    for (const DatedLine& line : lines)
        table.rows.push_back({{line.date, line.title, line.text}});
    return table;
}

QString someText(const Headcount& count) {
    return count.value == 0 ? QString() : count.text();
}

block::Table rosterTable(const CampaignView& campaign, const ArmyView& army, bool statistics) {
    block::Table table{
        {{Text::tr("Troops")}, {Text::tr("Ready"), true}, {Text::tr("Away"), true}, {Text::tr("Dead"), true}}};
    if (statistics)
        table.columns.insert(table.columns.end(), {{Text::tr("Worth"), true},
                                                   {Text::tr("AC"), true},
                                                   {attackTitle(campaign.descendingAc), true},
                                                   {Text::tr("HD"), true},
                                                   {Text::tr("Morale"), true},
                                                   {Text::tr("Kind")},
                                                   {Text::tr("Wage")}});

    std::vector<Headcount> away;
    std::vector<Headcount> dead;
    for (const RosterRow& line : army.roster) {
        Row row{{line.name, line.count.text(), someText(line.away), someText(line.dead)}};
        if (statistics && line.stats) {
            const Creature creature = line.stats->creature();
            row.cells << line.stats->worth.toString()
                      << armourText(creature.ac, campaign.houseRules, campaign.descendingAc)
                      << attackText(creature.attack, campaign.houseRules, campaign.descendingAc)
                      << creature.hd.toString() << moraleText(creature) << label(creature.kind) << line.wage;
        }
        if (line.stats && line.stats->kind)
            row.emblem = emblemOf(*line.stats->kind, line.name);
        table.rows.push_back(row);

        away.push_back(line.away);
        dead.push_back(line.dead);
    }
    if (table.rows.size() > 1)
        table.rows.push_back({{Text::tr("In all"), army.headcount.text(), someText(Headcount::sum(away)),
                               someText(Headcount::sum(dead))},
                              RowStyle::Total});
    return trimmed(table);
}

QString armyDetail(const CampaignView& campaign, const ArmyView& army) {
    const ArmySituation* now = campaign.situation.find(army.id);
    const QString where = now ? now->where : QString();
    return dotted({army.faction == army.name ? QString() : army.faction, where.left(1).toLower() + where.mid(1),
                   army.strength ? fill(Text::tr("strength %1"), *army.strength) : QString(),
                   army.morale ? fill(Text::tr("morale %1"), figureText(*army.morale)) : QString(),
                   army.retired ? Text::tr("retired") : QString(),
                   army.hidden ? Text::tr("hidden from players") : QString()});
}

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
        blocks.emplace_back(trimmed(score));
        report.picture = chartFigure(campaign, campaign.armies.size() > 12 ? 40 : 23);
        blocks.emplace_back(Heading{3, Text::tr("The armies over time")});
        blocks.emplace_back(*report.picture);
    }
    std::ranges::move(situationSections(campaign.situation), std::back_inserter(blocks));
    for (const Measure measure : {Measure::Food, Measure::Coin}) {
        const auto hasMoved = [](const ArmyView& line) { return line.history.size() > 1; };
        if (std::ranges::any_of(measure == Measure::Food ? campaign.stores : campaign.treasuries, hasMoved)) {
            blocks.emplace_back(Heading{3, fill(Text::tr("%1 over time"), label(measure))});
            blocks.emplace_back(chartFigure(campaign, 17, measure));
        }
    }
    if (!sources.mapImage.isNull()) {
        blocks.emplace_back(Heading{3, Text::tr("The map")});
        blocks.emplace_back(mapFigure(sources.map, sources.mapImage, theatreOf(sources.map)));
    }
}

void addEntries(std::vector<Block>& blocks, ChronicleSources& sources) {
    const std::vector<ChronicleEntry> thread = chronicleEntriesOf(sources.campaign, sources.range);
    if (!thread.empty())
        blocks.emplace_back(Heading{1, Text::tr("The story of the war")});
    for (const ChronicleEntry& passage : thread) {
        if (passage.battle)
            std::ranges::move(sources.chapters[passage.battle->id], std::back_inserter(blocks));
        else
            blocks.emplace_back(Paragraph{passage.text, passage.lead, Voice::Interlude});
    }
    QStringList planned;
    for (const BattleSummary& battle : sources.campaign.battles) {
        if (battle.status == BattleStatus::Planned && sources.range.holds(battle.day))
            planned << fill("%1 (%2)", battle.name, battle.date);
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
        blocks.emplace_back(Heading{1, Text::tr("The armies")});
    for (std::size_t i = 0; i < armies.size(); i += 2)
        blocks.emplace_back(
            Pair{armyPanel(campaign, armies[i]), i + 1 < armies.size() ? armyPanel(campaign, armies[i + 1]) : Panel()});
}

void addCareers(std::vector<Block>& blocks, const CampaignView& campaign) {
    if (!campaign.heroes.empty())
        blocks.emplace_back(Heading{1, Text::tr("Careers")});
    block::Table careers = datedTable({}, Text::tr("Battle"), Text::tr("Part played"));
    QStringList untried;
    for (const CareerView& hero : campaign.heroes) {
        if (hero.battles.empty() && hero.life.empty() && hero.notes.isEmpty()) {
            untried << hero.name;
            continue;
        }
        careers.rows.push_back(
            {{dotted({hero.name, hero.description, hero.summary, hero.condition})}, RowStyle::Band, hero.portrait});
        std::vector<DatedLine> lines;
        std::ranges::merge(hero.battles, hero.life, std::back_inserter(lines), {}, &DatedLine::day, &DatedLine::day);
        for (const DatedLine& line : lines)
            careers.rows.push_back({{line.date, line.title, line.text}});
        if (!hero.notes.isEmpty())
            careers.rows.push_back({{{}, Text::tr("GM's notes"), hero.notes}});
    }
    blocks.emplace_back(std::move(careers));
    if (!untried.isEmpty())
        blocks.emplace_back(Paragraph{listed(untried) + '.', Text::tr("Yet to fight:")});
}

void addFallen(std::vector<Block>& blocks, const CampaignView& campaign) {
    blocks.emplace_back(Heading{1, Text::tr("The fallen")});
    if (campaign.fallen.empty())
        blocks.emplace_back(Paragraph{Text::tr("No hero has been lost.")});
    blocks.emplace_back(datedTable(campaign.fallen, Text::tr("Hero"), Text::tr("Fate")));
    QStringList dead;
    for (const ScoreView& side : campaign.scores) {
        if (side.dead.value > 0)
            dead << fill(Text::tr("%1 of %2"), side.dead.text(), side.name);
    }
    if (!dead.isEmpty())
        blocks.emplace_back(Paragraph{fill(Text::tr("Of the common soldiers, the dead number %1."), listed(dead))});
}

/// The latest few, with a row that says how many more there are.
block::Table latestOf(const std::vector<DatedLine>& lines, std::size_t most, bool fromEnd, const QString& title,
                      const QString& text) {
    const std::span all(lines);
    const std::size_t shown = std::min(most, lines.size());
    block::Table table = datedTable(fromEnd ? all.last(shown) : all.first(shown), title, text);
    if (shown < lines.size())
        table.rows.insert(fromEnd ? table.rows.begin() : table.rows.end(),
                          {{{}, fill(fromEnd ? Text::tr("%1 earlier") : Text::tr("%1 later"), lines.size() - shown)}});
    return table;
}

} // namespace

Report chronicle(ChronicleSources sources) {
    CampaignView& campaign = sources.campaign;
    if (campaign.title.isEmpty())
        campaign.title = Text::tr("The war");
    Report report{campaign.title, editionName(campaign.audience), {coverOf(campaign, sources.range)}};
    report.book = true;
    addEntries(report.blocks, sources);
    addStanding(report, sources);
    addArmies(report.blocks, campaign);
    addCareers(report.blocks, campaign);
    addFallen(report.blocks, campaign);
    addContents(report);
    return report;
}

Report musterSheet(const CampaignView& campaign, const ArmyView& army) {
    Report report{fill(Text::tr("Muster of %1"), army.name), editionName(campaign.audience)};
    std::vector<Block>& blocks = report.blocks;
    std::size_t rows = 0;
    const auto section = [&](const QString& title, const block::Table& table) {
        if (table.rows.empty())
            return;
        blocks.emplace_back(Heading{3, title});
        blocks.emplace_back(table);
        rows += table.rows.size() + 3;
    };
    blocks.emplace_back(Heading{
        1, army.name,
        dotted({fill(Text::tr("Muster of %1"), campaign.calendar.format(campaign.today)), armyDetail(campaign, army)}),
        emblems({army.emblem})});
    if (!army.notes.isEmpty())
        blocks.emplace_back(Paragraph{army.notes, Text::tr("GM's notes:"), Voice::Aside});
    rows += static_cast<std::size_t>((army.notes.size() + 99) / 100 + army.notes.count('\n'));
    if (const ArmySituation* now = campaign.situation.find(army.id); now && now->food) {
        blocks.emplace_back(Paragraph{reserveText(now->food) + '.', Text::tr("Food:")});
        rows += 2;
    }
    if (army.roster.empty())
        blocks.emplace_back(Paragraph{Text::tr("No troops are on its roster.")});
    section(Text::tr("Troops"), rosterTable(campaign, army, true));

    block::Table heroes{{{Text::tr("Hero")},
                         {Text::tr("Attack"), true},
                         {Text::tr("Potions"), true},
                         {Text::tr("Condition")},
                         {Text::tr("Abilities")},
                         {Text::tr("Career")}}};
    for (const CareerView& hero : campaign.heroes) {
        if (hero.army == army.id)
            heroes.rows.push_back(
                {{hero.name, hero.stats ? signedText(hero.stats->attack) : QString(),
                  hero.supplies && hero.supplies->potions > 0 ? toText(hero.supplies->potions) : QString(),
                  hero.condition, hero.stats ? commandText(*hero.stats) : QString(), hero.summary},
                 RowStyle::Plain,
                 hero.portrait});
    }
    section(Text::tr("Heroes"), trimmed(heroes));
    rows += heroes.rows.size() / 2;

    // The rest has what room the roster leaves on the page.
    constexpr std::size_t pageRows = 43;
    constexpr std::size_t chartRows = 12;
    const auto room = [&] { return pageRows - std::min(pageRows, rows + 4); };
    if (room() > 0)
        section(Text::tr("Due back"),
                latestOf(army.returns, std::min<std::size_t>(room(), 6), false, Text::tr("Troops"), Text::tr("How")));
    if (room() > 0)
        section(Text::tr("Battle honours"),
                latestOf(army.honours, std::min<std::size_t>(room(), 8), true, Text::tr("Battle"), Text::tr("Result")));
    if (room() >= chartRows && army.history.size() > 1 && army.history.front().day < campaign.today) {
        CampaignView own{.calendar = campaign.calendar,
                         .first = army.history.front().day,
                         .today = campaign.today,
                         .last = campaign.today,
                         .armies = {army}};
        std::ranges::copy_if(campaign.battles, std::back_inserter(own.battles), [&](const BattleSummary& battle) {
            return battle.decided && battle.day >= own.first && battle.day <= own.last &&
                   std::ranges::any_of(battle.sides, [&](const BattleSummary::Party& side) {
                       return std::ranges::count(side.armies, army.id) > 0;
                   });
        });
        report.picture = chartFigure(own, 19);
        blocks.emplace_back(Heading{3, Text::tr("Over time")});
        blocks.emplace_back(*report.picture);
    }
    return report;
}

} // namespace warledger
