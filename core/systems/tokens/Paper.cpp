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

Card cardOf(const SideView& side, const TokenSideView& own, const TokenRules& rules) {
    return {.title = side.name,
            .subtitle = capitalised(listed(side.circumstances)),
            .colour = side.colour,
            .figures = {{Text::tr("Tokens"), toText(own.startTokens)},
                        {Text::tr("Soldiers"), side.troops.empty() ? "?" : side.headcount.text()},
                        {Text::tr("Morale"), own.baseMorale ? figureText(*own.baseMorale) : "?"}},
            .text = own.battleBonus.isEmpty()
                        ? QString()
                        : fill(Text::tr("First battle roll: %1 %2"), rules.battleDice.toString(), own.battleBonus),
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

void addTokenForms(PrintedParts& parts, const BattleView& view) {
    std::vector<Block>& blocks = parts.worksheet;
    const auto addForms = [&](const block::Table& rows) { addForm(parts, rows, view, 0.6, 4, 7); };
    const auto& rules = view.houseRules.get<TokenRules>();
    const QString battleDice = rules.battleDice.toString();
    const QString moraleDice = rules.moraleDice.toString();
    block::Table heroes{{{Text::tr("Hero")}, {Text::tr("Attack"), true, 0.08}, {Text::tr("hp"), true, 0.06}}};
    block::Table sides{{{Text::tr("Step")}}};
    for (const Side which : bothSides) {
        const SideView& side = view.sides[which];
        const TokenSideView& own = tokenView(view).sides[which];
        if (!side.heroes.empty())
            heroes.rows.push_back({{side.name}, RowStyle::Band});
        for (const HeroView& hero : side.heroes)
            heroes.rows.push_back({{dotted({hero.name, hero.role, hero.pc ? Text::tr("PC") : QString()}),
                                    hero.stats ? signedText(hero.stats->attack) : QString(),
                                    hero.startHp ? toText(*hero.startHp) : QString()}});
        sides.rows.push_back({{own.battleBonus.isEmpty()
                                   ? QString(side.name)
                                   : fill(Text::tr("%1 · opens at %2 %3"), side.name, battleDice, own.battleBonus)},
                              RowStyle::Band});
        for (const QString& step :
             {Text::tr("Heroes' bonuses, and the rest"), fill(Text::tr("%1, and the total"), battleDice),
              fill(Text::tr("Tokens left of %1"), own.startTokens),
              own.moraleSum.isEmpty()
                  ? fill(Text::tr("Morale needed, and the %1"), moraleDice)
                  : fill(Text::tr("%1 at or under %2, less %3"), moraleDice, own.moraleSum,
                         rules.lossPenalty == 1 ? Text::tr("tokens lost")
                                                : fill(Text::tr("%1 a token lost"), rules.lossPenalty))})
            sides.rows.push_back({{step}});
    }
    if (!heroes.rows.empty()) {
        blocks.emplace_back(
            Heading{3, Text::tr("Heroes"),
                    fill(Text::tr("In each box: the level of engagement, the %1, the bonus won and the hp left."),
                         rules.attackDice.toString())});
        addForms(heroes);
    }
    blocks.emplace_back(Heading{3, Text::tr("Battle rolls and morale")});
    addForms(sides);
    block::Table recovery{
        .columns = {{Text::tr("Side")},
                    {fill(Text::tr("A %1 for each token lost"), rules.recoveryDice.toString()), true, 0.375},
                    {Text::tr("Recovered"), true, 0.125},
                    {Text::tr("Casualties"), true, 0.125}},
        .rows = {{{view.sides[FirstSide].name}}, {{view.sides[SecondSide].name}}},
        .form = true};
    blocks.emplace_back(
        Heading{3, Text::tr("Recovery"),
                fill(Text::tr("A token returns on %1. "
                              "Casualties are the soldiers × the tokens still lost ÷ the starting tokens."),
                     recoveryText(rules))});
    blocks.emplace_back(recovery);
}

Panel attackPanel(const TokenRules& rules) {
    block::Table table{{{Text::tr("Total")}, {Text::tr("Bonus"), true}}};
    for (const EngagementLevel& level : rules.levels)
        table.columns.push_back({level.name, true});
    for (const AttackBand& band : rules.attackBands) {
        Row row{{totalsText(band, rules), signedText(band.bonus)}};
        for (const Engagement level : rules.engagements()) {
            const int dice = damageDice(band, level, rules);
            row.cells << (dice > 0 ? fill("%1d%2", dice, rules.damageDie.sides) : QString("–"));
        }
        table.rows.push_back(row);
    }
    return {Text::tr("A hero's bonus and damage"), {}, {table}};
}

Panel deedPanel(const TokenRules& rules) {
    block::Table table{{{Text::tr("Roll"), true}}};
    QStringList effects;
    for (int bonus = 1; bonus <= mostHeroBonus; ++bonus) {
        const std::vector<DeedRow> deeds = rules.deedsFor(bonus);
        if (deeds.empty())
            continue;
        table.columns.push_back({signedText(bonus)});
        table.rows.resize(std::max(table.rows.size(), deeds.size()));
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            table.rows[row].cells.resize(std::ssize(table.columns) - 1);
            table.rows[row].cells.front() = toText(row + 1);
            table.rows[row].cells << (row < deeds.size() ? deeds[row].name : QString());
            if (row < deeds.size() && deeds[row].effect != DeedEffect::None)
                effects << fill(
                    deeds[row].effect == DeedEffect::Vengeance
                        ? Text::tr("“%1” gives a duel this round without a roll, unless the hero’s level has no duels.")
                        : Text::tr("“%1” lets the hero shoot at the enemy’s commander, by your own game’s rules."),
                    deeds[row].name);
        }
    }
    return {Text::tr("Deeds, by the bonus won"),
            {},
            {table, Paragraph{.text = (effects << Text::tr("Any other deed has no effect.")).join(' '),
                              .voice = Voice::Aside}}};
}

} // namespace

PrintedParts print(const BattleView& view) {
    PrintedParts parts{forcesPair(view)};
    for (const Side side : bothSides) {
        parts.cards.push_back(cardOf(view.sides[side], tokenView(view).sides[side], view.houseRules.get<TokenRules>()));
        for (const HeroView& hero : view.sides[side].heroes)
            parts.cards.push_back(cardOf(view.sides[side], hero));
    }
    // On the worksheet the heroes have a form of their own.
    Pair troops = parts.forces;
    troops.left.parts.pop_back();
    troops.right.parts.pop_back();
    parts.worksheet = {troops};
    addTokenForms(parts, view);
    return parts;
}

std::vector<Panel> referenceTables(const HouseRules& rules) {
    const auto& own = rules.get<TokenRules>();
    return own.deeds.empty() ? std::vector{attackPanel(own)} : std::vector{attackPanel(own), deedPanel(own)};
}

} // namespace warledger::tokens
