#include "core/base/Text.h"
#include "core/report/Contents.h"
#include "core/systems/tokens/Figures.h"
#include "core/systems/tokens/View.h"
#include "core/systems/tokens/ViewParts.h"
#include "core/systems/tokens/Wording.h"
#include "core/view/Words.h"

namespace warledger::tokens {
namespace {

using namespace block;

Card cardOf(const SideView& side, const TokenSideView& own) {
    return {.title = side.name,
            .subtitle = capitalised(listed(side.circumstances)),
            .colour = side.colour,
            .figures = {{Text::tr("Tokens"), toText(own.startTokens)},
                        {Text::tr("Soldiers"), side.troops.empty() ? "?" : side.headcount.text()},
                        {Text::tr("Morale"), own.baseMorale ? figureText(*own.baseMorale) : "?"}},
            .text =
                own.battleBonus.isEmpty() ? QString() : fill(Text::tr("First battle roll: d10 %1"), own.battleBonus),
            .boxesLabel = Text::tr("Tokens lost"),
            .boxes = own.startTokens,
            .emblems = emblems({side.emblem})};
}

Card cardOf(const SideView& side, const HeroView& hero) {
    return {.title = hero.name,
            .subtitle = dotted({side.name, hero.role}),
            .colour = side.colour,
            .figures = {{Text::tr("Attack"), hero.stats ? signedText(hero.stats->attack) : "?"},
                        {Text::tr("hp"), hero.startHp ? toText(*hero.startHp)
                                         : hero.stats ? "–"
                                                      : "?"}},
            .text = dotted({hero.stats ? commandText(*hero.stats) : QString(),
                            hero.supplies.potions > 0
                                ? counted(hero.supplies.potions, Text::tr("1 potion"), Text::tr("%1 potions"))
                                : QString()}),
            .boxesLabel = Text::tr("Damage"),
            .boxes = hero.startHp.value_or(0),
            .emblems = emblems({hero.portrait, side.emblem})};
}

void addTokenForms(std::vector<Block>& blocks, const BattleView& view) {
    constexpr int rounds = 5;
    block::Table heroes =
        formOf({{Text::tr("Hero")}, {Text::tr("Attack"), true, 0.08}, {Text::tr("hp"), true, 0.06}}, rounds, 0.125);
    block::Table sides = formOf({{Text::tr("Step")}}, rounds, 0.125);
    for (const Side which : bothSides) {
        const SideView& side = view.sides[which];
        const TokenSideView& own = tokenView(view).sides[which];
        if (!side.heroes.empty())
            heroes.rows.push_back({{side.name}, RowStyle::Band});
        for (const HeroView& hero : side.heroes)
            heroes.rows.push_back({{hero.name, hero.stats ? signedText(hero.stats->attack) : QString(),
                                    hero.startHp ? toText(*hero.startHp) : QString()}});
        sides.rows.push_back(
            {{own.battleBonus.isEmpty() ? QString(side.name)
                                        : fill(Text::tr("%1 · opens at d10 %2"), side.name, own.battleBonus)},
             RowStyle::Band});
        for (const QString& step :
             {Text::tr("Heroes' bonuses, and the rest"), Text::tr("d10, and the total"),
              fill(Text::tr("Tokens left of %1"), own.startTokens),
              own.moraleSum.isEmpty() ? Text::tr("Morale needed, and the 2d6")
                                      : fill(Text::tr("2d6 at or under %1, less tokens lost"), own.moraleSum)})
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
                Text::tr("A token returns on 4+ for the winner, 5+ for the loser and 6 after a rout. "
                         "Casualties are the soldiers × the tokens still lost ÷ the starting tokens.")});
    blocks.emplace_back(recovery);
}

Panel attackPanel(const TokenRules& rules) {
    constexpr std::array levels{Engagement::Reserves, Engagement::Engaged, Engagement::Thick};
    block::Table table{{{Text::tr("Total")}, {Text::tr("Bonus"), true}}};
    for (const Engagement level : levels)
        table.columns.push_back({label(level), true});
    const auto add = [&](const QString& band, int total) {
        Row row{{band, signedText(heroBonus(total))}};
        for (const Engagement level : levels) {
            const int dice = damageDice(total, level, rules);
            row.cells << (dice > 0 ? fill("%1d6", dice) : QString("–"));
        }
        table.rows.push_back(row);
    };
    add(fill(Text::tr("Up to %1"), plusOneFrom - 1), plusOneFrom - 1);
    add(fill("%1–%2", plusOneFrom, plusTwoFrom - 1), plusOneFrom);
    add(fill("%1–%2", plusTwoFrom, unhurtFrom - 1), plusTwoFrom);
    add(fill("%1+", unhurtFrom), unhurtFrom);
    return {Text::tr("A hero's bonus and damage"), {}, {table}};
}

Panel deedPanel() {
    block::Table table{{{signedText(1)}, {signedText(2)}}};
    for (int deed = 1; deed <= deedsPerBonus; ++deed)
        table.rows.push_back({{deedText(1, deed), deedText(2, deed)}});
    return {Text::tr("Deeds, by the bonus won"), {}, {table}};
}

} // namespace

PrintedParts print(const BattleView& view) {
    PrintedParts parts{forcesPair(view)};
    for (const Side side : bothSides) {
        parts.cards.push_back(cardOf(view.sides[side], tokenView(view).sides[side]));
        for (const HeroView& hero : view.sides[side].heroes)
            parts.cards.push_back(cardOf(view.sides[side], hero));
    }
    // On the worksheet the heroes have a form of their own.
    Pair troops = parts.forces;
    troops.left.parts.pop_back();
    troops.right.parts.pop_back();
    parts.worksheet = {troops};
    addTokenForms(parts.worksheet, view);
    return parts;
}

std::vector<Panel> referenceTables(const HouseRules& rules) {
    return {attackPanel(rules.get<TokenRules>()), deedPanel()};
}

} // namespace warledger::tokens
