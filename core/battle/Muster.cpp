#include "core/battle/Muster.h"

#include "core/base/Cut.h"
#include "core/base/Limits.h"
#include "core/battle/RuleSystem.h"

namespace warledger {

void changeSystem(BattleSetup& setup, System system) {
    if (std::exchange(setup.system, system) == system)
        return;
    for (const BattleUnit& unit : std::exchange(setup.forces.units, {}))
        passSecrecyToLines(setup.forces, unit);
    setTroops(setup, setup.forces.troops);
}

void setTroopCount(BattleSetup& setup, TroopIx troop, Count count) {
    setTroops(setup, withCount(setup.forces.troops, troop, count));
}

std::vector<BattleTroop> withCount(std::vector<BattleTroop> troops, TroopIx troop, Count count) {
    troops[troop].count = count;
    return troops;
}

void setTroops(BattleSetup& setup, std::vector<BattleTroop> troops) {
    setup.system->setTroops(setup, std::move(troops), false);
}

void passSecrecyToLines(Forces& forces, const BattleUnit& unit) {
    for (const UnitShare& share : unit.shares)
        forces.troops[share.troop].hidden = forces.troops[share.troop].hidden || unit.hidden;
}

void setUnitHidden(Forces& forces, UnitIx unit, bool hidden) {
    forces.units[unit].hidden = hidden;
    // A hidden line would go on hiding the unit. The line's other stacks have marks of their own.
    for (const UnitShare& share : forces.units[unit].shares)
        forces.troops[share.troop].hidden = forces.troops[share.troop].hidden && hidden;
}

void appoint(BattleSide& side, std::optional<HeroIx> BattleSide::* post, std::optional<HeroIx> hero) {
    std::optional<HeroIx>& other = post == &BattleSide::general ? side.deputy : side.general;
    if (hero && other == hero)
        other = side.*post;
    side.*post = hero;
}

void setLeader(Forces& forces, UnitIx unit, const std::optional<QString>& hero) {
    for (BattleUnit& other : forces.units) {
        if (other.leader == hero)
            other.leader.reset();
    }
    forces.units[unit].leader = hero;
}

void removeHero(BattleSetup& setup, HeroIx hero) {
    for (BattleUnit& unit : setup.forces.units) {
        if (unit.leader == setup.forces.heroes[hero].name)
            unit.leader.reset();
    }
    setup.forces.heroes.erase(setup.forces.heroes.begin() + hero.value);
    for (BattleSide& side : setup.sides) {
        for (std::optional<HeroIx>* leader : {&side.general, &side.deputy}) {
            if (*leader == hero)
                leader->reset();
            else if (*leader && (*leader)->value > hero.value)
                --(*leader)->value;
        }
    }
}

QString unusedName(const QString& wanted, const QStringList& taken) {
    QString name = cutTo(wanted, limits::nameLength);
    for (int number = 2; taken.contains(name); ++number) {
        const QString suffix = ' ' + QString::number(number);
        name = cutTo(wanted, limits::nameLength - suffix.size()) + suffix;
    }
    return name;
}

QString twoPlaces(double value) {
    return Decimal::fromScaled(qRound64(value * 100) * 100).toString();
}

} // namespace warledger
