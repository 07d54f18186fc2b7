#include "core/systems/tokens/Deal.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Arrivals.h"
#include "core/battle/Circumstances.h"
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

/// `tokens` × strength ÷ whole, rounded. It adds the remainder once a token, since multiplying it could overflow.
int tokensAtRate(int tokens, Decimal strength, Decimal whole) {
    qint64 result = std::min<qint64>(strength.scaled() / whole.scaled(), limits::tokens + 1) * tokens;
    qint64 remainder = 0;
    for (int token = 0; token < tokens; ++token) {
        remainder += strength.scaled() % whole.scaled();
        result += remainder / whole.scaled();
        remainder %= whole.scaled();
    }
    return static_cast<int>(result + divideRounded(remainder, whole.scaled()));
}

QString tokenWorking(int fullTokens, Decimal strength, Decimal stronger, int dealt) {
    if (strength == Decimal())
        return Text::tr("A side with no strength cannot fight.");
    if (strength == stronger)
        return fill(Text::tr("The stronger side has %1."), fullTokens);

    const QString exact = twoPlaces(fullTokens * strength.toDouble() / stronger.toDouble());
    const QString working = fill("%1 × %2 ÷ %3 = %4", fullTokens, strength, stronger, exact);
    if (exact == QString::number(dealt))
        return working;
    return fill(exact.toDouble() < 0.5 ? Text::tr("%1, raised to %2") : Text::tr("%1, rounded to %2"), working, dealt);
}

} // namespace

TokenDeal dealTokens(const BattleSetup& planned) {
    const BattleSetup setup = withArrivalsApart(planned);
    const int fullTokens = setup.houseRules.get<TokenRules>().fullTokens;
    TokenDeal deal;
    deal.strength = {setup.forces.strength(FirstSide), setup.forces.strength(SecondSide)};
    const Decimal stronger = std::max(deal.strength[FirstSide], deal.strength[SecondSide]);
    for (const Side side : bothSides) {
        deal.dealt[side] =
            deal.strength[side] == Decimal() ? 0 : std::max(1, tokensAtRate(fullTokens, deal.strength[side], stronger));
        deal.tokens[side] = setup.sides[side].options.get<TokenSide>().tokens.value_or(deal.dealt[side]);
        deal.strengthWorking[side] = strengthWorking(setup.forces, side);
        deal.tokenWorking[side] = tokenWorking(fullTokens, deal.strength[side], stronger, deal.dealt[side]);
    }
    tokens::State opening{.rules = tokens::prepare(setup.houseRules)};
    for (const CircumstanceModifier& one : circumstanceModifiers(setup)) {
        apply(opening, one.added);
        deal.modifierLabels << one.label;
    }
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
    if (opening[stronger] == Decimal() || strength <= Decimal())
        return 0;
    const int fullTokens = setup.houseRules.get<TokenRules>().fullTokens;
    return tokensAtRate(setup.sides[stronger].options.get<TokenSide>().tokens.value_or(fullTokens), strength,
                        opening[stronger]);
}

} // namespace warledger
