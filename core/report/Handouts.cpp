#include "core/report/Contents.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/view/Words.h"

namespace warledger {

using namespace block;

namespace {

QString reachText(const Creature& creature, const UnitRules& rules) {
    switch (creature.kind) {
    case UnitKind::Foot:
    case UnitKind::Big:
        return rules.footReachCavalry ? Text::tr("Attacks foot and big monsters, then archers, then siege engines, "
                                                 "then riders and fast monsters.")
                                      : Text::tr("Attacks foot and big monsters, then archers, then siege engines.");
    case UnitKind::Archer:
    case UnitKind::Flyer: return Text::tr("Attacks anyone.");
    default: return Text::tr("Attacks anyone but flyers.");
    }
}

Card cardOf(const BattleView& view, const SideView& side, const UnitView& unit) {
    constexpr int boxesForUnknown = 10;
    Card card{.title = unit.name,
              .subtitle = dotted({side.name, label(unit.kind), fill(Text::tr("%1 strong"), unit.count.text())}),
              .colour = side.colour,
              .text = reachText({.kind = unit.kind}, view.houseRules.units),
              .boxesLabel = Text::tr("Hits"),
              .boxes = unit.startHd.value_or(boxesForUnknown)};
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
    return card;
}

Card cardOf(const SideView& side) {
    return {.title = side.name,
            .subtitle = capitalised(listed(side.circumstances)),
            .colour = side.colour,
            .figures = {{Text::tr("Tokens"), toText(side.startTokens)},
                        {Text::tr("Soldiers"), side.troops.empty() ? "?" : side.headcount.text()},
                        {Text::tr("Morale"), side.baseMorale ? figureText(*side.baseMorale) : "?"}},
            .text =
                side.battleBonus.isEmpty() ? QString() : fill(Text::tr("First battle roll: d10 %1"), side.battleBonus),
            .boxesLabel = Text::tr("Tokens lost"),
            .boxes = side.startTokens};
}

Card cardOf(const SideView& side, const HeroView& hero) {
    return {.title = hero.name,
            .subtitle = dotted({side.name, hero.role}),
            .colour = side.colour,
            .figures = {{Text::tr("Attack"), hero.stats ? signedText(hero.stats->attack) : "?"},
                        {Text::tr("hp"), hero.startHp ? toText(*hero.startHp)
                                         : hero.stats ? "–"
                                                      : "?"}},
            .text = hero.stats ? commandText(*hero.stats) : QString(),
            .boxesLabel = Text::tr("Damage"),
            .boxes = hero.startHp.value_or(0)};
}

block::Table formOf(std::vector<Column> columns, int rounds, double share) {
    for (int round = 1; round <= rounds; ++round)
        columns.push_back({share < 0.08 ? toText(round) : fill(Text::tr("Round %1"), round), true, share});
    return {.columns = std::move(columns), .form = true};
}

void addTokenForms(std::vector<Block>& blocks, const BattleView& view) {
    constexpr int rounds = 5;
    block::Table heroes =
        formOf({{Text::tr("Hero")}, {Text::tr("Attack"), true, 0.08}, {Text::tr("hp"), true, 0.06}}, rounds, 0.125);
    block::Table sides = formOf({{Text::tr("Step")}}, rounds, 0.125);
    for (const SideView& side : view.sides) {
        if (!side.heroes.empty())
            heroes.rows.push_back({{side.name}, RowStyle::Band});
        for (const HeroView& hero : side.heroes)
            heroes.rows.push_back({{hero.name, hero.stats ? signedText(hero.stats->attack) : QString(),
                                    hero.startHp ? toText(*hero.startHp) : QString()}});
        sides.rows.push_back(
            {{side.battleBonus.isEmpty() ? side.name
                                         : fill(Text::tr("%1 · opens at d10 %2"), side.name, side.battleBonus)},
             RowStyle::Band});
        for (const QString& step :
             {Text::tr("Heroes' bonuses, and the rest"), Text::tr("d10, and the total"),
              fill(Text::tr("Tokens left of %1"), side.startTokens), Text::tr("Morale needed, and the 2d6")})
            sides.rows.push_back({{step}});
    }
    if (!heroes.rows.empty()) {
        blocks.emplace_back(
            Heading{3, Text::tr("Heroes"),
                    Text::tr("In each box: the level of engagement, the d20, the bonus won and the hp left.")});
        blocks.emplace_back(heroes);
    }
    blocks.emplace_back(Heading{3, Text::tr("Battle rolls and morale")});
    blocks.emplace_back(sides);
    block::Table recovery{.columns = {{Text::tr("Side")},
                                      {Text::tr("A d6 for each token lost"), true, 0.375},
                                      {Text::tr("Recovered"), true, 0.125},
                                      {Text::tr("Casualties"), true, 0.125}},
                          .rows = {{{view.sides[FirstSide].name}}, {{view.sides[SecondSide].name}}},
                          .form = true};
    blocks.emplace_back(
        Heading{3, Text::tr("Recovery"),
                Text::tr("A token returns on 4+ for the winner, 5+ for the loser and 6 after a rout.")});
    blocks.emplace_back(recovery);
}

void addUnitForm(std::vector<Block>& blocks, const BattleView& view) {
    block::Table table = formOf({{Text::tr("Unit")},
                                 {Text::tr("AC"), true, 0.05},
                                 {attackTitle(view.descendingAc), true, 0.075},
                                 {Text::tr("HD"), true, 0.05},
                                 {Text::tr("Morale"), true, 0.075}},
                                8, 0.062);
    for (const SideView& side : view.sides) {
        table.rows.push_back(
            {{dotted({side.name, side.commander.isEmpty() ? QString() : fill(Text::tr("led by %1"), side.commander)})},
             RowStyle::Band});
        table.rows.push_back({{Text::tr("Initiative (d6)")}});
        for (const UnitView& unit : side.units) {
            Row row{{fill("%1 (%2)", unit.name, label(unit.kind).toLower())}};
            if (unit.creature && unit.startHd)
                row.cells << armourText(unit.creature->ac, view.houseRules, view.descendingAc)
                          << attackText(unit.creature->attack, view.houseRules, view.descendingAc)
                          << toText(*unit.startHd) << moraleText(*unit.creature);
            table.rows.push_back(row);
        }
    }
    blocks.emplace_back(Heading{
        3, Text::tr("Round by round"),
        Text::tr("In each box: the unit's d20, a stroke for each hit that it takes, D for disarray, R for a rout.")});
    blocks.emplace_back(table);
}

} // namespace

Report unitCards(const BattleView& view) {
    Cards cards;
    for (const SideView& side : view.sides) {
        for (const UnitView& unit : side.units)
            cards.cards.push_back(cardOf(view, side, unit));
        if (view.system == System::Units)
            continue;
        cards.cards.push_back(cardOf(side));
        for (const HeroView& hero : side.heroes)
            cards.cards.push_back(cardOf(side, hero));
    }
    const QString title = fill(Text::tr("Cards for %1"), view.name);
    const QString detail =
        cards.cards.empty() ? Text::tr("No unit is known.") : Text::tr("Cut along the dashed lines.");
    return {title, editionName(view.audience), {Heading{2, title, detail}, cards}};
}

Report worksheet(const BattleView& view) {
    const QString title = fill(Text::tr("Worksheet for %1"), view.name);
    Report report{
        title, editionName(view.audience), {Heading{2, title, battleDetail(view.system, view.date, view.place)}}};
    if (view.system == System::Tokens) {
        Pair forces = forcesPair(view);
        // The heroes have a form of their own.
        forces.left.parts.pop_back();
        forces.right.parts.pop_back();
        report.blocks.emplace_back(forces);
        addTokenForms(report.blocks, view);
    } else {
        if (!view.mission.isEmpty())
            report.blocks.emplace_back(Paragraph{view.mission, Text::tr("The mission:")});
        addUnitForm(report.blocks, view);
    }
    return report;
}

} // namespace warledger
