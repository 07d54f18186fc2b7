#include "core/systems/tokens/Deal.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Arrivals.h"
#include "core/battle/Muster.h"
#include "core/systems/tokens/Figures.h"
#include "core/systems/tokens/System.h"

namespace warledger {
namespace {

QString strengthWorking(const Forces& forces, Side side) {
    QStringList products;
    for (const BattleTroop& troop : forces.troops) {
        if (troop.side == side && troop.count > 0)
            products << fill("%1 × %2", troop.count, troop.stats.worth);
    }
    return products.isEmpty() ? Text::tr("no troops") : products.join(" + ") + " = " + forces.strength(side).toString();
}

QString tokenWorking(Decimal strength, Decimal stronger) {
    if (strength == Decimal())
        return Text::tr("A side with no strength cannot fight.");
    if (strength == stronger)
        return fill(Text::tr("The stronger side has %1."), tokens::fullTokens);
    const int dealt = tokens::tokensFor(strength, stronger);
    const QString exact = twoPlaces(tokens::fullTokens * strength.toDouble() / stronger.toDouble());
    const QString working = fill("%1 × %2 ÷ %3 = %4", tokens::fullTokens, strength, stronger, exact);
    if (exact == QString::number(dealt))
        return working;
    return fill(exact.toDouble() < 0.5 ? Text::tr("%1, raised to %2") : Text::tr("%1, rounded to %2"), working, dealt);
}

} // namespace

TokenDeal dealTokens(const BattleSetup& planned) {
    const BattleSetup setup = withArrivalsApart(planned);
    TokenDeal deal;
    deal.strength = {setup.forces.strength(FirstSide), setup.forces.strength(SecondSide)};
    const Decimal stronger = std::max(deal.strength[FirstSide], deal.strength[SecondSide]);
    for (const Side side : bothSides) {
        deal.dealt[side] = deal.strength[side] == Decimal() ? 0 : tokens::tokensFor(deal.strength[side], stronger);
        deal.tokens[side] = setup.sides[side].options.get<TokenSide>().tokens.value_or(deal.dealt[side]);
        deal.strengthWorking[side] = strengthWorking(setup.forces, side);
        deal.tokenWorking[side] = tokenWorking(deal.strength[side], stronger);
    }
    tokens::State opening{.rules = setup.houseRules.get<TokenRules>()};
    EventLog log;
    tokens::openBattle(opening, log, setup, deal.tokens);
    for (const Side side : bothSides) {
        deal.battleBonus[side] = tokens::battleBonus<Itemised>(opening, side);
        deal.morale[side] = tokens::moraleTarget<Itemised>(opening, side);
    }
    return deal;
}

int reinforcementTokens(const BattleSetup& setup, Decimal strength) {
    const PerSide<Decimal> opening{setup.forces.strength(FirstSide), setup.forces.strength(SecondSide)};
    const Side stronger = opening[FirstSide] >= opening[SecondSide] ? FirstSide : SecondSide;
    const qint64 whole = opening[stronger].scaled();
    if (whole == 0 || strength <= Decimal())
        return 0;
    // Adds the remainder once a token, since multiplying it could overflow.
    const int perWhole = setup.sides[stronger].options.get<TokenSide>().tokens.value_or(tokens::fullTokens);
    qint64 result = std::min<qint64>(strength.scaled() / whole, limits::tokens + 1) * perWhole;
    qint64 remainder = 0;
    for (int token = 0; token < perWhole; ++token) {
        remainder += strength.scaled() % whole;
        result += remainder / whole;
        remainder %= whole;
    }
    return static_cast<int>(result + divideRounded(remainder, whole));
}

} // namespace warledger
