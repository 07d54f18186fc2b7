#include "core/report/Contents.h"

#include "core/base/Text.h"
#include "core/battle/RuleBook.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Wording.h"
#include "core/report/FightTable.h"
#include "core/report/drawing/Timeline.h"
#include "core/view/SystemView.h"
#include "core/view/Words.h"

#include <algorithm>

namespace warledger {

using namespace block;

namespace {

QString heroName(const HeroView& hero) {
    return hero.role.isEmpty() ? QString(hero.name) : fill("%1 (%2)", hero.name, hero.role.toLower());
}

QString sideSummary(const BattleView& view, Side which) {
    const SideView& side = view.sides[which];
    QStringList parts;
    if (side.troops.empty())
        parts << Text::tr("Numbers unknown");
    else
        parts << capitalised(side.headcount.rough
                                 ? side.headcount.text()
                                 : counted(side.headcount.value, Text::tr("1 soldier"), Text::tr("%1 soldiers")));
    QString summary = dotted(parts << side.facts);
    if (!side.circumstances.isEmpty())
        summary += '\n' + capitalised(listed(side.circumstances));
    return summary;
}

Panel forcePanel(const BattleView& view, Side which, const block::Table& troops) {
    const SideView& side = view.sides[which];

    Panel panel{side.name, side.colour, {Paragraph{.text = sideSummary(view, which), .voice = Voice::Aside}}};
    panel.emblem = side.emblem;
    panel.parts.emplace_back(trimmed(troops));
    block::Table heroes{{{Text::tr("Heroes")}, {Text::tr("Attack"), true}, {Text::tr("hp"), true}}};
    for (const HeroView& hero : side.heroes)
        heroes.rows.push_back({{heroName(hero),
                                hero.stats && view.system->hasRollsBy(Roller::Hero) && view.system->usesHeroStatistics
                                    ? signedText(hero.stats->attack)
                                    : QString(),
                                hero.startHp ? toText(*hero.startHp) : QString()},
                               RowStyle::Plain,
                               hero.portrait});
    panel.parts.emplace_back(trimmed(heroes));
    return panel;
}

Panel casualtyPanel(const SideView& side, bool working) {
    Panel panel{side.name, side.colour, {casualtyTable(side.troops)}, side.emblem};
    const auto note = [&panel](const QString& lead, const QString& text) {
        if (!text.isEmpty())
            panel.parts.emplace_back(Paragraph{text, lead, Voice::Aside});
    };
    if (side.troops.empty())
        note({}, Text::tr("Their losses are not known."));
    if (working && side.casualties.value > 0)
        note({}, side.casualtyWorking.join('\n'));
    note(Text::tr("Of those lost:"), side.applied);
    QStringList heroes;
    for (const HeroView& hero : side.heroes) {
        if (!hero.state.isEmpty())
            heroes << fill(Text::tr("%1 %2"), hero.name, hero.state);
        else if (hero.hp && hero.stats && (working || hero.hp != hero.startHp))
            heroes << fill(Text::tr("%1 %2 of %3 hp"), hero.name, *hero.hp, hero.stats->maxHp);
        else if (working)
            heroes << fill(Text::tr("%1 standing"), hero.name);
    }
    note(Text::tr("Heroes:"), joinedInOrder(heroes, ", "));
    return panel;
}

QString costCaption() {
    return Text::tr("Who fought, and what it cost them.");
}

void addTale(std::vector<Block>& blocks, const Tale& tale) {
    for (const QString& paragraph : tale.paragraphs)
        blocks.emplace_back(Paragraph{.text = paragraph, .voice = Voice::Tale});
    if (tale.outdated)
        blocks.emplace_back(Paragraph{Text::tr("The battle has changed since you rewrote its tale."),
                                      Text::tr("Check this."), Voice::Aside});
}

void addOpening(std::vector<Block>& blocks, const BattleView& view, int level) {
    const bool chapter = level > 1;
    blocks.emplace_back(Heading{
        level, view.name,
        chapter ? dotted({view.date, view.place == view.name ? Name() : view.place, view.headline})
                : dotted({view.system->nameOfRules(view.houseRules), battleDetail(view.system, view.date, view.place),
                          view.ending ? view.headline : QString()}),
        emblems({view.sides[FirstSide].emblem, view.sides[SecondSide].emblem})});
    addTale(blocks, view.tale);
    if (view.tale.paragraphs.isEmpty())
        blocks.emplace_back(Paragraph{view.result, view.headline + '.', Voice::Lead});
    if (!view.mission.isEmpty() && (!chapter || view.tale.sentences.empty())) {
        const QString pattern = view.missionStatus == MissionStatus::Won    ? Text::tr("%1 (achieved)")
                                : view.missionStatus == MissionStatus::Lost ? Text::tr("%1 (failed)")
                                                                            : Text::tr("%1 (undecided)");
        blocks.emplace_back(Paragraph{fill(pattern, view.mission), Text::tr("The mission:")});
    }
    if (!view.notes.isEmpty())
        blocks.emplace_back(Paragraph{view.notes, Text::tr("GM's notes:"), Voice::Aside});
}

void addTimeline(std::vector<Block>& blocks, const BattleView& view) {
    Figure timeline = timelineFigure(view);
    timeline.caption =
        view.contest ? Text::tr("What each side added to its roll.") : Text::tr("The battle, round by round.");
    blocks.emplace_back(std::move(timeline));
    if (view.odds && !view.odds->turningPoint.isEmpty())
        blocks.emplace_back(Paragraph{view.odds->turningPoint, Text::tr("Turning point."), Voice::Aside});
}

std::vector<Block> storyOf(const BattleView& view) {
    std::vector<Block> blocks;
    for (const RoundView& round : view.rounds) {
        QString lead = round.title + '.';
        for (const QString& paragraph : round.story)
            blocks.emplace_back(Paragraph{paragraph, std::exchange(lead, {})});
    }
    return blocks;
}

void addSection(std::vector<Block>& blocks, const QString& title, const std::vector<Block>& contents) {
    if (contents.empty())
        return;
    blocks.emplace_back(Heading{3, title});
    blocks.insert(blocks.end(), contents.begin(), contents.end());
}

std::vector<Block> rollsOf(const BattleView& view) {
    block::Table table{{{Text::tr("Who")}, {Text::tr("Roll")}, {Text::tr("Dice and modifiers")}, {Text::tr("Result")}}};
    for (const RoundView& round : view.rounds) {
        if (!round.rolls.empty())
            table.rows.push_back({{round.title}, RowStyle::Band});
        for (const RollRow& roll : round.rolls)
            table.rows.push_back({{roll.who, roll.what, roll.sum, roll.result}});
    }
    return table.rows.empty() ? std::vector<Block>() : std::vector<Block>{trimmed(table)};
}

block::Table ruleTable(const RuleField& rule) {
    const std::vector<QStringList> lines = tableText(rule);
    block::Table table;
    for (const QString& heading : lines.front())
        table.columns.push_back({heading});
    for (auto line = lines.begin() + 1; line != lines.end(); ++line)
        table.rows.push_back({*line});
    return table;
}

std::vector<Block> houseRulesOf(const BattleView& view) {
    QStringList changed;
    QStringList usual;
    std::vector<Block> tables;
    for (const RuleField& rule : houseRuleList(view.system, view.houseRules)) {
        // The published dice and tables go without saying.
        if (rule.isTable() && !rule.isDefault) {
            tables.emplace_back(Heading{3, fill(Text::tr("%1, at this table"), rule.title)});
            tables.emplace_back(ruleTable(rule));
        } else if (!rule.isDefault || rule.section.isEmpty())
            (rule.isDefault ? usual : changed) << fill("%1: %2", rule.title, rule.valueText);
    }
    std::vector<Block> blocks;
    if (!changed.isEmpty())
        blocks.emplace_back(Paragraph{dotted(changed), Text::tr("This table's own."), Voice::Aside});
    if (!usual.isEmpty())
        blocks.emplace_back(Paragraph{dotted(usual), Text::tr("Warledger's rulings."), Voice::Aside});
    blocks.insert(blocks.end(), tables.begin(), tables.end());
    return blocks;
}

} // namespace

QString editionName(Audience audience, const QString& reader) {
    if (!reader.isEmpty())
        return fill(Text::tr("Edition for %1"), reader);
    return audience == Audience::Gm ? Text::tr("GM's edition") : Text::tr("Players' edition");
}

QString battleDetail(System system, const QString& date, const QString& place) {
    return dotted({date, place, label(system)});
}

QString troopName(const TroopView& troop) {
    return troop.army.isEmpty() ? QString(troop.name) : fill("%1 (%2)", troop.name, troop.army);
}

QString armourText(int ascending, const HouseRules& rules, bool descending) {
    return figureText(descending ? flipArmourScale(ascending, armourBase(rules)) : ascending);
}

QString attackText(int bonus, const HouseRules& rules, bool descending) {
    return descending ? figureText(flipArmourScale(bonus, armourBase(rules))) : signedText(bonus);
}

QString attackTitle(bool descending) {
    return descending ? Text::tr("THAC0") : Text::tr("Attack");
}

QString moraleText(const Creature& creature) {
    return creature.mindless ? QString("–") : figureText(creature.morale);
}

QString commandText(const HeroStats& stats) {
    QStringList parts;
    if (stats.fighterLevel > 0)
        parts << fill(Text::tr("fighter %1"), stats.fighterLevel);
    if (stats.casterLevel > 0)
        parts << fill(Text::tr("caster %1"), stats.casterLevel);
    for (const auto& [value, pattern] :
         {std::pair(stats.intelligence, Text::tr("Int %1")), std::pair(stats.wisdom, Text::tr("Wis %1")),
          std::pair(stats.charisma, Text::tr("Cha %1"))}) {
        if (value != 0)
            parts << fill(pattern, signedText(value));
    }
    return capitalised(parts.join(", "));
}

block::Table trimmed(block::Table table) {
    for (auto column = std::ssize(table.columns) - 1; column > 0; --column) {
        if (!std::ranges::all_of(table.rows, [column](const Row& row) { return row.cells.value(column).isEmpty(); }))
            continue;
        table.columns.erase(table.columns.begin() + column);
        for (Row& row : table.rows) {
            if (column < row.cells.size())
                row.cells.removeAt(column);
        }
    }
    return table;
}

block::Table casualtyTable(const std::vector<TroopView>& troops) {
    block::Table table{
        {{Text::tr("Troops")}, {Text::tr("Fought"), true}, {Text::tr("Lost"), true}, {Text::tr("Left"), true}}};
    for (const TroopView& troop : troops)
        table.rows.push_back({{troopName(troop), troop.count.text(), troop.lost.text(), troop.left.text()}});
    if (const Toll all = tollOf(troops); troops.size() > 1)
        table.rows.push_back(
            {{Text::tr("In all"), all.fought.text(), all.lost.text(), all.left.text()}, RowStyle::Total});
    return table;
}

block::Table troopTable(const BattleView& view, Side side) {
    block::Table troops{{{Text::tr("Troops")}, {Text::tr("Count"), true}, {Text::tr("Worth"), true}}};
    for (const TroopView& troop : view.sides[side].troops)
        troops.rows.push_back(
            {{troopName(troop), troop.count.text(), troop.worth ? troop.worth->toString() : QString()},
             RowStyle::Plain,
             troop.icon});
    return troops;
}

Pair forcesPair(const BattleView& view, block::Table (*tableOf)(const BattleView&, Side)) {
    return {forcePanel(view, FirstSide, tableOf(view, FirstSide)),
            forcePanel(view, SecondSide, tableOf(view, SecondSide))};
}

Figure timelineFigure(const BattleView& view) {
    // A chronicle holds one of these for every battle, so it keeps only what is drawn.
    auto kept = std::make_shared<BattleView>(view);
    kept->tale = {};
    kept->asKnown = {};
    for (RoundView& round : kept->rounds) {
        std::erase_if(round.lines, [](const LogLine& line) { return line.what < Happening::Deed; });
        round.lines.shrink_to_fit();
        round.story.clear();
        round.rolls = std::vector<RollRow>();
    }
    return {fill(Text::tr("Timeline of %1"), view.name),
            [kept](const Ink& ink, double /*width*/) { return Timeline::fullHeight(*kept, ink); },
            [kept](QPainter& painter, const Ink& ink, QSizeF size) { Timeline(*kept, ink, size).paint(painter); }};
}

Report battleReport(const BattleView& view) {
    Report report{view.name, editionName(view.audience), {}, timelineFigure(view)};
    std::vector<Block>& blocks = report.blocks;
    addOpening(blocks, view, 1);
    PrintedParts own = view.system->view->print(view);
    addSection(blocks, Text::tr("Forces"), {own.forces});
    std::ranges::move(own.workings, std::back_inserter(blocks));

    addTimeline(blocks, view);
    addSection(blocks, Text::tr("Round by round"), storyOf(view));
    addSection(blocks, Text::tr("The heroes' fight"), fightTable(view));
    addSection(blocks, view.ending ? Text::tr("Casualties") : Text::tr("Casualties so far"),
               {Pair{casualtyPanel(view.sides[FirstSide], true), casualtyPanel(view.sides[SecondSide], true)}});
    addSection(blocks, Text::tr("The rolls"), rollsOf(view));
    addSection(blocks, Text::tr("House rules in force"), houseRulesOf(view));
    return report;
}

std::vector<Block> resultChapter(const BattleSummary& battle, const Tale& tale, int level) {
    const auto& [first, second] = battle.sides;
    const auto panel = [](const BattleSummary::Party& side) {
        return Panel{side.name, side.colour, {casualtyTable(side.troops)}, side.emblem};
    };
    std::vector<Block> blocks{Heading{
        level, battle.name, dotted({battle.date, battle.place == battle.name ? Name() : battle.place, battle.result}),
        emblems({first.emblem, second.emblem})}};
    addTale(blocks, tale);
    if (level == 1)
        blocks.emplace_back(Paragraph{.text = Text::tr("Only the result was recorded."), .voice = Voice::Aside});
    blocks.emplace_back(Pair{panel(first), panel(second), costCaption()});
    return blocks;
}

std::vector<Block> battleChapter(const BattleView& view, bool rolls) {
    std::vector<Block> blocks;
    addOpening(blocks, view, 2);
    addTimeline(blocks, view);
    blocks.emplace_back(
        Pair{casualtyPanel(view.sides[FirstSide], rolls), casualtyPanel(view.sides[SecondSide], rolls), costCaption()});
    if (rolls) {
        addSection(blocks, Text::tr("Round by round"), storyOf(view));
        addSection(blocks, Text::tr("The rolls"), rollsOf(view));
    }
    return blocks;
}

} // namespace warledger
