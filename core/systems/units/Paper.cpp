#include "core/base/Text.h"
#include "core/report/Contents.h"
#include "core/systems/units/Figures.h"
#include "core/systems/units/View.h"
#include "core/systems/units/ViewParts.h"
#include "core/systems/units/Wording.h"
#include "core/view/Words.h"

namespace warledger::units {
namespace {

using namespace block;

Card cardOf(const BattleView& view, const SideView& side, const UnitView& unit) {
    constexpr int boxesForUnknown = 10;
    Card card{.title = unit.name,
              .subtitle = dotted({side.name, label(unit.kind), fill(Text::tr("%1 strong"), unit.count.text())}),
              .colour = side.colour,
              .text = fill(Text::tr("Attacks %1."), targetsText(unit.kind, view.houseRules.get<UnitRules>())),
              .boxesLabel = Text::tr("Hits"),
              .boxes = unit.startHd.value_or(boxesForUnknown),
              .emblems = emblems({emblemOf(unit.kind, unit.name), side.emblem})};
    const std::optional<Creature>& known = unit.creature;
    card.figures = {
        {Text::tr("AC"), known ? armourText(known->ac, view.houseRules, view.descendingAc) : "?"},
        {attackTitle(view.descendingAc), known ? attackText(known->attack, view.houseRules, view.descendingAc) : "?"},
        {Text::tr("HD"), unit.startHd ? toText(*unit.startHd) : "?"},
        {Text::tr("Morale"), known ? moraleText(*known) : "?"}};
    if (known && known->ranged)
        card.text += ' ' + Text::tr("Ranged.");
    if (known && known->mindless)
        card.text += ' ' + Text::tr("Mindless: never checks morale.");
    if (known && !known->abilities.empty())
        card.text += ' ' + shortForm(known->abilities, ". ") + '.';
    return card;
}

QString spellCost() {
    return Text::tr("A spell costs as many slots, of its level or higher, as its target has HD left.");
}

Card casterCard(const SideView& side, const HeroView& hero, const SpellSlots& spellSlots) {
    Card card{.title = hero.name,
              .subtitle = dotted({side.name, hero.role, hero.stats ? commandText(*hero.stats) : QString()}),
              .colour = side.colour,
              .text = spellCost(),
              .emblems = emblems({hero.portrait, side.emblem})};
    if (hero.stats && !hero.stats->spells.empty())
        card.text += ' ' + shortForm(hero.stats->spells, ". ") + '.';
    for (std::size_t level = 0; level < spellSlots.size(); ++level) {
        if (spellSlots[level] > 0)
            card.figures.emplace_back(fill(Text::tr("Level %1"), level + 1), toText(spellSlots[level]));
    }
    return card;
}

/// AC, attack, HD and morale, where the audience knows them.
QStringList statisticsCells(const BattleView& view, const UnitView& unit) {
    if (!unit.creature || !unit.startHd)
        return {};
    return {armourText(unit.creature->ac, view.houseRules, view.descendingAc),
            attackText(unit.creature->attack, view.houseRules, view.descendingAc), toText(*unit.startHd),
            moraleText(*unit.creature)};
}

/// The unit's name, and under it what must be known to fight with it.
QString formLabel(const BattleView& view, const UnitView& unit) {
    QStringList lines{fill("%1 (%2)", unit.name, unit.count.text())};
    if (const QStringList figures = statisticsCells(view, unit); !figures.isEmpty())
        lines << fill(view.descendingAc ? Text::tr("AC %1 · THAC0 %2 · %3 HD · morale %4")
                                        : Text::tr("AC %1 · %2 · %3 HD · morale %4"),
                      figures[0], figures[1], figures[2], figures[3]);

    if (unit.creature && !unit.creature->abilities.empty())
        lines << shortForm(unit.creature->abilities, ". ");
    return lines.join('\n');
}

bool casts(const BattleView& view, const HeroView& hero) {
    return hero.stats && hero.stats->casterLevel >= view.houseRules.get<UnitRules>().casterLevel &&
           hero.supplies.spellSlots != SpellSlots();
}

void addCasterForm(std::vector<Block>& blocks, const BattleView& view) {
    constexpr int mostBoxes = 6;
    block::Table table{{{Text::tr("Caster")}}};
    for (std::size_t level = 1; level <= SpellSlots().size(); ++level)
        table.columns.push_back({fill(Text::tr("Level %1"), level)});
    for (const SideView& side : view.sides) {
        for (const HeroView& hero : side.heroes) {
            if (!casts(view, hero))
                continue;
            Row row{{fill("%1 (%2)", hero.name, side.name)}};
            for (const int slotCount : hero.supplies.spellSlots)
                row.cells << (slotCount > mostBoxes ? toText(slotCount) : QString(slotCount, QChar(0x2610)));
            table.rows.push_back(row);
        }
    }
    if (!table.rows.empty())
        blocks.insert(blocks.end(), {Heading{3, Text::tr("Spell slots"), spellCost()}, trimmed(table)});
}

void addUnitForm(PrintedParts& parts, const BattleView& view) {
    std::vector<Block>& blocks = parts.worksheet;
    const auto& rules = view.houseRules.get<UnitRules>();
    const QString attack = rules.attackDice.toString();
    block::Table table{{{Text::tr("Unit")}}};
    for (const Side which : bothSides) {
        const SideView& side = view.sides[which];
        table.rows.push_back(
            {{dotted({side.name, side.commander.isEmpty() ? QString() : fill(Text::tr("led by %1"), side.commander),
                      listed(side.circumstances)})},
             RowStyle::Band});
        table.rows.push_back({{fill(Text::tr("Initiative (%1)"), rules.initiativeDice.toString())}});
        for (const UnitView& unit : unitViews(view)[which])
            table.rows.push_back({{formLabel(view, unit)}, RowStyle::Plain, emblemOf(unit.kind, unit.name)});
    }
    blocks.emplace_back(Heading{
        3, Text::tr("Round by round"),
        fill(Text::tr("In each box: the unit's %1, a stroke for each hit that it takes, D for disarray, R for a rout. "
                      "Its losses are its soldiers × the HD that it lost ÷ its HD."),
             attack)});
    addForm(parts, table, view, 0.68, 6, 12);
    addCasterForm(blocks, view);
    blocks.emplace_back(
        Paragraph{fill(view.descendingAc ? Text::tr("The %1 must be at or over THAC0 − the target's AC.")
                                         : Text::tr("The %1 + attack must be at or over the target's AC."),
                       attack),
                  Text::tr("To hit."), Voice::Aside});
    blocks.emplace_back(
        Paragraph{fill(Text::tr("%1 + the unit's hits must be at or under its morale, and a %2 always fails."),
                       rules.moraleDice.toString(), rules.moraleDice.highest()),
                  Text::tr("To hold or rally."), Voice::Aside});
}

Panel reachPanel(const UnitRules& rules) {
    using enum UnitKind;
    constexpr std::array targets{Foot, Archer, Siege, Cavalry, Flyer};
    const Kinds everybody{Foot, Big, Archer, Flyer, Cavalry, Fast, Siege};
    block::Table table{{{Text::tr("Attacker")},
                        {Text::tr("Foot"), true},
                        {Text::tr("Archer"), true},
                        {Text::tr("Siege"), true},
                        {Text::tr("Rider"), true},
                        {Text::tr("Flyer"), true}}};
    for (const UnitKind attacker : {Foot, Big, Archer, Siege, Cavalry, Fast, Flyer}) {
        Row row{{label(attacker)}};
        for (const UnitKind target : targets)
            row.cells << (reach(attacker, everybody, rules).has(target)  ? Text::tr("yes")
                          : reach(attacker, {target}, rules).has(target) ? Text::tr("later")
                                                                         : QString("–"));
        table.rows.push_back(row);
    }
    const QString key = Text::tr("Big monsters are attacked as foot, and cavalry and fast monsters as riders. “Later” "
                                 "is once the enemy has none of the kinds to its left.");
    return {Text::tr("Targets at a glance"), {}, {table, Paragraph{.text = key, .voice = Voice::Aside}}};
}

block::Table forcesTable(const BattleView& view, Side side) {
    block::Table table{{{Text::tr("Unit")},
                        {Text::tr("Count"), true},
                        {Text::tr("AC"), true},
                        {attackTitle(view.descendingAc), true},
                        {Text::tr("HD"), true},
                        {Text::tr("Morale"), true}}};
    for (const UnitView& unit : unitViews(view)[side])
        table.rows.push_back({QStringList{unit.name, unit.count.text()} + statisticsCells(view, unit), RowStyle::Plain,
                              emblemOf(unit.kind, unit.name)});
    return table;
}

} // namespace

PrintedParts print(const BattleView& view) {
    PrintedParts parts{forcesPair(view, forcesTable)};
    for (const Side side : bothSides) {
        for (const UnitView& unit : unitViews(view)[side])
            parts.cards.push_back(cardOf(view, view.sides[side], unit));
        for (const HeroView& hero : view.sides[side].heroes) {
            if (casts(view, hero))
                parts.cards.push_back(casterCard(view.sides[side], hero, hero.supplies.spellSlots));
        }
    }
    if (!view.mission.isEmpty())
        parts.worksheet.emplace_back(Paragraph{view.mission, Text::tr("The mission:")});
    addUnitForm(parts, view);
    return parts;
}

std::vector<Panel> referenceTables(const HouseRules& rules) {
    // The rule book words the targets too. The short table takes big monsters for foot and fast ones for riders, which
    // other targets may not.
    const auto& own = rules.get<UnitRules>();
    return own.targets == publishedTargets ? std::vector{reachPanel(own)} : std::vector<Panel>();
}

} // namespace warledger::units
