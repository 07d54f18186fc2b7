#include "core/report/Contents.h"

#include "core/base/Text.h"
#include "core/battle/RuleBook.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Wording.h"
#include "core/report/SystemPaper.h"
#include "core/report/drawing/Timeline.h"
#include "core/view/Words.h"

#include <algorithm>

namespace warledger {

using namespace block;

namespace {

QString heroName(const HeroView& hero) {
    return hero.role.isEmpty() ? hero.name : fill("%1 (%2)", hero.name, hero.role.toLower());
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
    QString summary = dotted(parts << view.system->paper.sideFacts(view, which));
    if (!side.circumstances.isEmpty())
        summary += '\n' + capitalised(listed(side.circumstances));
    return summary;
}

Panel forcePanel(const BattleView& view, Side which) {
    const SideView& side = view.sides[which];
    const SystemPaper& paper = view.system->paper;
    Panel panel{side.name, side.colour, {Paragraph{.text = sideSummary(view, which), .voice = Voice::Aside}}};
    panel.parts.emplace_back(trimmed(paper.forcesTable(view, which)));
    block::Table heroes{{{Text::tr("Heroes")}, {Text::tr("Attack"), true}, {Text::tr("hp"), true}}};
    for (const HeroView& hero : side.heroes)
        heroes.rows.push_back(
            {{heroName(hero), hero.stats && paper.heroesAttack() ? signedText(hero.stats->attack) : QString(),
              hero.startHp ? toText(*hero.startHp) : QString()}});
    panel.parts.emplace_back(trimmed(heroes));
    return panel;
}

Panel casualtyPanel(const SideView& side, bool working) {
    block::Table table = casualtyTable(side.troops);
    if (side.headcount.rough && table.rows.size() > 1)
        table.rows.push_back({{Text::tr("In all"), side.headcount.text(), side.casualties.text()}, RowStyle::Total});
    Panel panel{side.name, side.colour, {table}};
    const auto note = [&panel](const QString& lead, const QString& text) {
        if (!text.isEmpty())
            panel.parts.emplace_back(Paragraph{text, lead, Voice::Aside});
    };
    if (side.troops.empty())
        note({}, Text::tr("Their losses are not known."));
    if (working && side.casualties.value > 0)
        note({}, side.casualtyWorking.join('\n'));
    note(Text::tr("Of these:"), side.applied);
    QStringList heroes;
    for (const HeroView& hero : side.heroes) {
        if (!hero.state.isEmpty())
            heroes << fill(Text::tr("%1 %2"), hero.name, hero.state);
        else if (hero.hp && hero.stats && (working || hero.hp != hero.startHp))
            heroes << fill(Text::tr("%1 %2 of %3 hp"), hero.name, *hero.hp, hero.stats->maxHp);
        else if (working)
            heroes << fill(Text::tr("%1 standing"), hero.name);
    }
    note(Text::tr("Heroes:"), heroes.join(", "));
    return panel;
}

void addOpening(std::vector<Block>& blocks, const BattleView& view, int level) {
    blocks.emplace_back(Heading{level, view.name, battleDetail(view.system, view.date, view.place)});
    blocks.emplace_back(Paragraph{view.result, view.headline + '.', Voice::Lead});
    if (!view.mission.isEmpty()) {
        const QString pattern = view.missionStatus == MissionStatus::Won    ? Text::tr("%1 (achieved)")
                                : view.missionStatus == MissionStatus::Lost ? Text::tr("%1 (failed)")
                                                                            : Text::tr("%1 (undecided)");
        blocks.emplace_back(Paragraph{fill(pattern, view.mission), Text::tr("The mission:")});
    }
    if (!view.notes.isEmpty())
        blocks.emplace_back(Paragraph{view.notes, Text::tr("GM's notes:"), Voice::Aside});
}

void addTimeline(std::vector<Block>& blocks, const BattleView& view) {
    blocks.emplace_back(timelineFigure(view));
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

std::vector<Block> houseRulesOf(const BattleView& view) {
    QStringList changed;
    QStringList usual;
    for (const HouseRule& rule : houseRuleList(view.system, view.houseRules))
        (rule.isDefault ? usual : changed) << fill("%1: %2", rule.title, rule.valueText);
    std::vector<Block> blocks;
    if (!changed.isEmpty())
        blocks.emplace_back(Paragraph{dotted(changed), Text::tr("This table's own."), Voice::Aside});
    if (!usual.isEmpty())
        blocks.emplace_back(Paragraph{dotted(usual), Text::tr("Warledger's rulings."), Voice::Aside});
    return blocks;
}

} // namespace

QString editionName(Audience audience) {
    return audience == Audience::Gm ? Text::tr("GM's edition") : Text::tr("Players' edition");
}

QString battleDetail(System system, const QString& date, const QString& place) {
    return dotted({date, place, label(system)});
}

QString troopName(const TroopView& troop) {
    return troop.army.isEmpty() ? troop.name : fill("%1 (%2)", troop.name, troop.army);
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
    Count fought = 0;
    Count lost = 0;
    bool rough = false;
    for (const TroopView& troop : troops) {
        table.rows.push_back({{troopName(troop), troop.count.text(), troop.lost.text(), troop.left.text()}});
        fought += troop.count.value;
        lost += troop.lost.value;
        rough = rough || troop.count.rough;
    }
    if (troops.size() > 1 && !rough)
        table.rows.push_back(
            {{Text::tr("In all"), grouped(fought), grouped(lost), grouped(fought - lost)}, RowStyle::Total});
    return table;
}

Pair forcesPair(const BattleView& view) {
    return {forcePanel(view, FirstSide), forcePanel(view, SecondSide)};
}

Figure timelineFigure(const BattleView& view) {
    // A chronicle holds one of these for every battle, so it keeps only what is drawn.
    auto kept = std::make_shared<BattleView>(view);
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
    addSection(blocks, Text::tr("Forces"), {forcesPair(view)});
    std::ranges::move(view.system->paper.workings(view), std::back_inserter(blocks));
    blocks.emplace_back(Heading{3, Text::tr("Timeline")});
    addTimeline(blocks, view);
    addSection(blocks, Text::tr("The story"), storyOf(view));
    addSection(blocks, view.ending ? Text::tr("Casualties") : Text::tr("Casualties so far"),
               {Pair{casualtyPanel(view.sides[FirstSide], true), casualtyPanel(view.sides[SecondSide], true)}});
    addSection(blocks, Text::tr("The rolls"), rollsOf(view));
    addSection(blocks, Text::tr("House rules in force"), houseRulesOf(view));
    return report;
}

std::vector<Block> resultChapter(const BattleSummary& battle, int level) {
    const auto panel = [](const BattleSummary::Party& side) {
        return Panel{side.name, side.colour, {casualtyTable(side.troops)}};
    };
    return {Heading{level, battle.name, dotted({battle.date, battle.place})},
            Paragraph{Text::tr("Only the result was recorded."), battle.result + '.', Voice::Lead},
            Pair{panel(battle.sides[FirstSide]), panel(battle.sides[SecondSide])}};
}

std::vector<Block> battleChapter(const BattleView& view) {
    std::vector<Block> blocks;
    addOpening(blocks, view, 2);
    addTimeline(blocks, view);
    std::ranges::move(storyOf(view), std::back_inserter(blocks));
    addSection(blocks, fill(Text::tr("%1: the cost"), view.name),
               {Pair{casualtyPanel(view.sides[FirstSide], false), casualtyPanel(view.sides[SecondSide], false)}});
    return blocks;
}

} // namespace warledger
