#include "core/battle/Mustering.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/systems/units/Stacks.h"
#include "core/systems/units/System.h"

namespace warledger::units {
namespace {

void letDeputiesSucceed(BattleSetup& setup) {
    for (BattleSide& side : setup.sides)
        side.options.edit<UnitSide>().deputySucceeds = true;
}

class UnitMustering : public Mustering {
public:
    Status validateOptions(const BattleSetup& setup) const override {
        for (const BattleSide& side : setup.sides) {
            const int charisma = side.options.get<UnitSide>().commanderCha;
            WL_TRY(about(side.name,
                         figureWithin(Text::tr("The commander's Cha"), charisma, -limits::modifier, limits::modifier)));
        }
        WL_TRY(figureWithin(Text::tr("The unit size"), setup.options.get<UnitSetup>().unitSize.value_or(1), 1,
                            limits::unitSize));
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
    bool hasDeputy() const override { return true; }
    bool awaitsHelp() const override { return true; }

    void adopt(BattleSetup& setup) const override {
        auto& own = setup.options.edit<UnitSetup>();
        own.sizing = own.sizing.value_or(own.scale ? Sizing::ByCreature : Sizing::OneSize);
        letDeputiesSucceed(setup);
        formUnits(setup);
    }

    void consult(BattleSetup& setup, const Campaign& /*campaign*/, qint64 /*day*/) const override {
        letDeputiesSucceed(setup);
    }

    void setTroops(BattleSetup& setup, std::vector<BattleTroop> troops) const override {
        carryStacks(setup, std::move(troops));
    }
    void setTroopCount(BattleSetup& setup, TroopIx troop, Count count) const override {
        resizeStacks(setup, troop, count);
    }

    /// It holds the battle's present scale, which an automatic one might leave.
    void tryTroopCount(BattleSetup& setup, TroopIx troop, Count count) const override {
        const Scale scale = scaleOf(setup);
        resizeStacks(setup, troop, count);
        if (scaleOf(setup) != scale)
            rescaleUnits(setup, scale.sizing, scale.figure);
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
        return Text::tr("They form stacks at the battle's scale.");
    }
};

} // namespace

const Mustering& mustering() {
    static const UnitMustering part;
    return part;
}

} // namespace warledger::units
