#include "core/battle/Mustering.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/systems/tokens/Deal.h"
#include "core/systems/tokens/System.h"
#include "core/systems/tokens/Wording.h"

namespace warledger::tokens {
namespace {

class TokenMustering : public Mustering {
public:
    Status validateOptions(const BattleSetup& setup) const override {
        for (const BattleSide& side : setup.sides) {
            const auto& own = side.options.get<TokenSide>();
            WL_TRY(about(side.name, figureWithin(Text::tr("Rounds of magic"), own.magicRounds, 0, limits::rounds + 1)));
            WL_TRY(about(side.name, figureWithin(Text::tr("Tokens"), own.tokens.value_or(1), 1, limits::tokens)));
        }
        return {};
    }

    Status canFight(const BattleSetup& setup, Side side) const override {
        if (setup.forces.strength(side) == Decimal())
            return fail(fill(Text::tr("%1 has no troops of any worth, and a side with no strength cannot fight."),
                             setup.sides[side].name));
        return {};
    }

    bool hasDeputy() const override { return true; }
    bool awaitsHelp() const override { return true; }

    void meet(BattleSetup& setup, const Situation& situation) const override {
        for (const Side side : bothSides) {
            auto& own = setup.sides[side].options.edit<TokenSide>();
            own.obstacle = situation[side].behindWalls;
            own.homes = situation[side].atHome;
        }
    }

    QString reinforcementText(const BattleSetup& setup, const Forces& more) const override {
        const Decimal strength = more.strength(more.troops.front().side);
        const int brought = reinforcementTokens(setup, strength);
        return fill(Text::tr("Strength %1 brings %2."), strength,
                    brought == 0 ? Text::tr("0 tokens") : tokensText(brought));
    }
};

} // namespace

const Mustering& mustering() {
    static const TokenMustering part;
    return part;
}

} // namespace warledger::tokens
