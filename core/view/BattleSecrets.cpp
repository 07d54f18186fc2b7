#include "core/view/BattleSecrets.h"

#include "core/base/Text.h"
#include "core/battle/Tracker.h"

#include <QRegularExpression>
#include <algorithm>

namespace warledger {

QString SideSecrets::nameFor(const QString& given, const Censor& censor) const {
    if (!hidden && !renamed && censor(given) == given)
        return given;
    return publicName.isEmpty() ? Text::tr("Unknown force") : publicName;
}

BattleSecrets::BattleSecrets(const Battle& battle, const Secrets& secrets, const PerSide<SideSecrets>& sides)
    : m_audience(secrets.audience), m_troops(battle.forces().troops.size()), m_heroes(battle.forces().heroes.size()),
      m_units(battle.forces().units.size()), m_roughTroops(m_troops.size()), m_roughUnits(m_units.size()),
      m_descendingAc(secrets.descendingAc), m_names(secrets.names ? secrets.names : battle.names()) {
    const Forces& forces = battle.forces();
    const BattleSetup& setup = battle.setup();
    if (!isGm()) {
        m_censor = secrets.censor;
        m_odds = secrets.odds;
        findHidden(forces, secrets, sides);
        findHiddenFoes(battle, sides);
        findRough(forces, secrets, sides);
        for (const Side side : bothSides) {
            const bool hasPcs = (setup.mission && setup.mission->side == side) ||
                                std::ranges::any_of(forces.heroes, [side](const BattleHero& hero) {
                                    return hero.side == side && hero.stats.pc;
                                });
            m_statistics[side] = sides[side].friendly || (hasPcs && !secrets.sidesAreJudged) || secrets.enemyStatistics;
        }
    }
    for (const Side side : bothSides)
        m_sideNames[side] = name(NameKind::Force, sides[side].nameFor(setup.sides[side].name, m_censor));
    if (m_sideNames[FirstSide] == m_sideNames[SecondSide] && !isGm())
        m_sideNames[SecondSide] = Name(NameKind::Force, Text::tr("Another force"));
    for (HeroIx hero; hero < forces.heroes.size(); ++hero)
        m_heroNames.push_back(hides(hero) ? Name::phrase(unknownHero())
                                          : name(NameKind::Hero, forces.heroes[hero].name));
    for (UnitIx unit; unit < forces.units.size(); ++unit)
        m_unitNames.push_back(hides(unit) ? Name::phrase(unknownUnit())
                                          : name(NameKind::Troops, forces.units[unit].name));
    for (const QString& label : battle.modifierLabels())
        m_labels << clean(label);
}

void BattleSecrets::findHidden(const Forces& forces, const Secrets& secrets, const PerSide<SideSecrets>& sides) {
    for (TroopIx ix; ix < forces.troops.size(); ++ix) {
        const BattleTroop& troop = forces.troops[ix];
        m_troops[ix] = troop.hidden || sides[troop.side].hidden || secrets.troops.contains(troop.origin.value);
    }
    // A unit and the lines that fill it are the same soldiers. A line is secret once all of it is in hidden units.
    std::vector<bool> inPublicUnit(forces.troops.size());
    for (UnitIx ix; ix < forces.units.size(); ++ix) {
        const BattleUnit& unit = forces.units[ix];
        m_units[ix] = unit.hidden || sides[unit.side].hidden ||
                      std::ranges::any_of(unit.shares, [this](const UnitShare& share) { return hides(share.troop); });
        for (const UnitShare& share : unit.shares)
            inPublicUnit[share.troop] = inPublicUnit[share.troop] || !m_units[ix];
    }
    for (UnitIx ix; ix < forces.units.size(); ++ix) {
        for (const UnitShare& share : forces.units[ix].shares) {
            m_troops[share.troop] = hides(share.troop) || !inPublicUnit[share.troop];
            m_hasSplitLine[forces.units[ix].side] |= hides(ix) && !hides(share.troop);
        }
    }
    const auto note = [this](const QString& name, bool hidden) {
        if (hidden)
            m_censor.hideKind(name);
        else
            m_censor.allow(name);
    };
    for (TroopIx ix; ix < forces.troops.size(); ++ix) {
        note(forces.troops[ix].name, hides(ix));
        m_hasHiddenTroops[forces.troops[ix].side] |= hides(ix);
    }
    for (UnitIx ix; ix < forces.units.size(); ++ix) {
        note(forces.units[ix].name, hides(ix));
        m_hasHiddenTroops[forces.units[ix].side] |= hides(ix);
    }
    for (HeroIx ix; ix < forces.heroes.size(); ++ix) {
        const BattleHero& hero = forces.heroes[ix];
        m_heroes[ix] = hero.hidden || sides[hero.side].hidden || secrets.heroes.contains(hero.origin.value);
        m_hasHiddenHero[hero.side] |= hides(ix);
        if (hides(ix))
            m_censor.hideName(hero.name);
    }
}

void BattleSecrets::findHiddenFoes(const Battle& battle, const PerSide<SideSecrets>& sides) {
    static const QRegularExpression number(R"( \d+$)");
    m_hiddenSides = {sides[FirstSide].hidden, sides[SecondSide].hidden};
    for (const bool hidden : {false, true}) {
        for (const Fighter& fighter : battle.tracker().fighters) {
            if (fighter.hero || hides(fighter) != hidden)
                continue;
            const QString kind = QString(fighter.foe.name).remove(number);
            if (hidden)
                m_censor.hideKind(kind);
            else if (clean(kind) == kind)
                m_censor.allow(kind);
        }
    }
}

bool BattleSecrets::hides(const Fighter& fighter) const {
    return fighter.hero ? hides(*fighter.hero) : !isGm() && (fighter.foe.hidden || m_hiddenSides[fighter.foe.side]);
}

Name BattleSecrets::name(const Fighter& fighter) const {
    if (fighter.hero)
        return name(*fighter.hero);
    return hides(fighter) ? Name::phrase(unknownHero()) : name(NameKind::Hero, fighter.foe.name);
}

void BattleSecrets::findRough(const Forces& forces, const Secrets& secrets, const PerSide<SideSecrets>& sides) {
    for (TroopIx ix; ix < forces.troops.size(); ++ix) {
        const BattleTroop& troop = forces.troops[ix];
        m_roughTroops[ix] = troop.origin ? secrets.roughTroops.contains(troop.origin.value) : sides[troop.side].rough;
        m_rough[troop.side] |= isRough(ix);
    }
    for (UnitIx ix; ix < forces.units.size(); ++ix)
        m_roughUnits[ix] = std::ranges::any_of(forces.units[ix].shares,
                                               [this](const UnitShare& share) { return isRough(share.troop); });
}

bool BattleSecrets::hidesRoller(const RollKey& key) const {
    return key.isByHero() ? hides(key.hero()) : key.isByUnit() && hides(key.unit());
}

Name BattleSecrets::rollerName(const RollKey& key) const {
    if (key.isByHero())
        return name(key.hero());
    return key.isByUnit() ? name(key.unit()) : name(key.side());
}

QString BattleSecrets::unknownHero() {
    return Text::tr("an unknown champion");
}

QString BattleSecrets::unknownUnit() {
    return Text::tr("an unseen force");
}

} // namespace warledger
