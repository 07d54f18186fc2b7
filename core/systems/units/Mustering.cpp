#include "core/battle/Mustering.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/systems/units/Stacks.h"
#include "core/systems/units/System.h"

namespace warledger::units {
namespace {

class UnitMustering : public Mustering {
public:
    Status validateOptions(const BattleSetup& setup) const override {
        for (const BattleSide& side : setup.sides) {
            const int charisma = side.options.get<UnitSide>().commanderCha;
            WL_TRY(about(side.name,
                         figureWithin(Text::tr("The commander's Cha"), charisma, -limits::modifier, limits::modifier)));
        }
        return figureWithin(Text::tr("The scale"), setup.options.get<UnitSetup>().scale.value_or(1), 1,
                            limits::unitSize);
    }

    Status canFight(const BattleSetup& setup, Side side) const override {
        if (std::ranges::count(setup.forces.units, side, &BattleUnit::side) == 0)
            return fail(fill(Text::tr("%1 has no units, and so cannot fight."), setup.sides[side].name));
        for (const BattleUnit& unit : setup.forces.units) {
            if (unit.side == side)
                WL_TRY(about(unit.name,
                             figureWithin(Text::tr("The stack's HD"), unit.startHd(), 1, limits::stackHitDice)));
        }
        return {};
    }

    QStringList warnings(const BattleSetup& setup) const override { return unitWarnings(setup); }
    bool formsUnits() const override { return true; }
    void adopt(BattleSetup& setup) const override { formUnits(setup); }
    void setTroops(BattleSetup& setup, std::vector<BattleTroop> troops) const override {
        carryStacks(setup, std::move(troops));
    }
    void setTroopCount(BattleSetup& setup, TroopIx troop, Count count) const override {
        resizeStacks(setup, troop, count);
    }

    /// It holds the battle's present scale, which an automatic one might leave.
    void tryTroopCount(BattleSetup& setup, TroopIx troop, Count count) const override {
        const int scale = scaleOf(setup);
        resizeStacks(setup, troop, count);
        if (scaleOf(setup) != scale)
            rescaleUnits(setup, scale);
    }

    void formReinforcements(const BattleSetup& setup, const Forces& present, Forces& more) const override {
        if (!more.units.empty())
            return;
        QStringList taken;
        for (const BattleUnit& unit : present.units)
            taken << unit.name;
        addUnitsFor(more, scaleOf(setup), taken, setup.sides);
    }

    QString reinforcementText(const BattleSetup& /*setup*/, const Forces& /*more*/) const override {
        return Text::tr("Each line arrives as one stack, at the battle's scale.");
    }
};

} // namespace

const Mustering& mustering() {
    static const UnitMustering part;
    return part;
}

} // namespace warledger::units
