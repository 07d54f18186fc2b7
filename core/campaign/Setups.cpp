// The half of Battles.h that turns rosters into a battle's forces.

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Arrivals.h"
#include "core/battle/Muster.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/CampaignCircumstances.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Lives.h"

#include <QRandomGenerator>

namespace warledger {
namespace {

bool holds(const std::vector<ArmyId>& armies, ArmyId army) {
    return std::ranges::find(armies, army) != armies.end();
}

bool isFreeToFight(const Campaign& campaign, HeroId hero, Day day) {
    return campaign.find(hero) && !heroOn(campaign, hero, day).retired &&
           conditionOf(campaign, hero, day).status == HeroStatus::Active;
}

QStringList namesOf(const std::vector<BattleHero>& heroes) {
    QStringList names;
    for (const BattleHero& hero : heroes)
        names << hero.name;
    return names;
}

template <class Leaves>
void removeHeroesIf(BattleSetup& setup, const Leaves& leaves) {
    for (std::size_t position = setup.forces.heroes.size(); position-- > 0;) {
        if (leaves(setup.forces.heroes[position]))
            removeHero(setup, HeroIx(position));
    }
}

QString sideName(const Campaign& campaign, const std::vector<ArmyId>& armies, Side side, Day day) {
    if (armies.empty())
        return side == FirstSide ? Text::tr("First side") : Text::tr("Second side");
    QStringList names;
    QStringList factions;
    for (const ArmyId id : armies) {
        // A side's name is public, so it does not give away a hidden ally.
        if (const Army& army = *campaign.find(id); !army.hidden) {
            names << army.name;
            factions << factionText(campaign, id, day);
        }
    }
    if (names.size() <= 1)
        return names.value(0, campaign.nameOf(armies.front()));
    if (!factions.first().isEmpty() && factions.count(factions.first()) == factions.size())
        return factions.first();
    const QString name =
        names.size() == 2 ? fill(Text::tr("%1 and %2"), names[0], names[1]) : fill(Text::tr("%1 and allies"), names[0]);
    return name.size() <= limits::nameLength ? name : names.first();
}

/// Those marked as generals lead, in roster order; with none, the best fighter does. Nobody who is down does.
void appointGeneral(const Campaign& campaign, BattleSetup& setup, Side side) {
    BattleSide& led = setup.sides[side];
    std::optional<HeroIx> bestFighter;
    int mostLevels = 0;
    for (HeroIx position; position < setup.forces.heroes.size(); ++position) {
        const BattleHero& hero = setup.forces.heroes[position];
        const Hero* who = campaign.find(hero.origin);
        if (hero.side != side || !who || hero.supplies.hp == 0 || hero.arrives || position == led.general ||
            position == led.deputy)
            continue;
        if (who->general && !led.general)
            led.general = position;
        else if (who->general && !led.deputy && !setup.system->names.deputy.isEmpty())
            led.deputy = position;
        if (hero.stats.fighterLevel > mostLevels) {
            mostLevels = hero.stats.fighterLevel;
            bestFighter = position;
        }
    }
    if (!led.general)
        led.general = bestFighter;
}

void nameSide(const Campaign& campaign, BattleSetup& setup, Side side, Day day) {
    BattleSide& named = setup.sides[side];
    named.name = unusedName(sideName(campaign, named.armies, side, day), {setup.sides[foeOf(side)].name});
    named.colour = named.armies.empty() ? QString() : campaign.find(named.armies.front())->colour;
}

} // namespace

BattleHero battleHeroOf(const Campaign& campaign, HeroId hero, Side side, Day day) {
    const Hero* who = campaign.find(hero);
    if (!who)
        return {};
    return {.name = who->name,
            .side = side,
            .stats = heroOn(campaign, hero, day).stats,
            .supplies = conditionOf(campaign, hero, day).supplies,
            .origin = hero};
}

Forces forcesOf(const Campaign& campaign, ArmyId army, Side side, Day day) {
    Forces forces;
    const Army* owner = campaign.find(army);
    if (!owner)
        return forces;
    for (const RosterLine& line : rosterOn(campaign, army, day).lines) {
        if (line.count > 0)
            forces.troops.push_back({line.troop.name, side, std::min(line.count, limits::count), line.troop.stats,
                                     line.troop.id, owner->name});
    }
    for (const Hero& hero : heroesOn(campaign, army, day)) {
        if (hero.undercoverFor || !isFreeToFight(campaign, hero.id, day))
            continue;
        BattleHero fighter = battleHeroOf(campaign, hero.id, side, day);
        fighter.name = unusedName(fighter.name, namesOf(forces.heroes));
        forces.heroes.push_back(std::move(fighter));
    }
    return forces;
}

BattleSetup newSetup(const Campaign& campaign, const QString& name, System system,
                     const PerSide<std::vector<ArmyId>>& armies, Day day) {
    BattleSetup setup{.name = name,
                      .system = system,
                      .houseRules = campaign.settings().houseRules,
                      .seed = QRandomGenerator::global()->generate64()};

    for (const Side side : bothSides)
        setArmies(campaign, setup, side, armies[side], day);
    return setup;
}

void setArmies(const Campaign& campaign, BattleSetup& setup, Side side, const std::vector<ArmyId>& armies, Day day) {
    std::vector<ArmyId> wanted;
    for (const ArmyId army : armies) {
        if (campaign.find(army) && !holds(wanted, army))
            wanted.push_back(army);
    }
    // An army that changes sides leaves the other one.
    if (std::vector<ArmyId> foes = setup.sides[foeOf(side)].armies;
        std::erase_if(foes, [&](ArmyId army) { return holds(wanted, army); }) > 0)
        setArmies(campaign, setup, foeOf(side), foes, day);

    const std::vector<ArmyId> before = std::exchange(setup.sides[side].armies, wanted);
    const auto armyOf = Overloaded{[&](TroopId troop) { return campaign.find(troop)->army; },
                                   [&](HeroId hero) { return heroOn(campaign, hero, day).army; }};
    const auto leaves = [&](const auto& member) {
        return member.side == side && campaign.find(member.origin) && holds(before, armyOf(member.origin)) &&
               !holds(wanted, armyOf(member.origin));
    };
    std::vector<BattleTroop> troops = setup.forces.troops;
    std::erase_if(troops, leaves);
    removeHeroesIf(setup, leaves);
    for (const ArmyId army : wanted) {
        if (holds(before, army))
            continue;
        Forces joining = forcesOf(campaign, army, side, day);
        const auto end = side == FirstSide ? std::ranges::find(troops, SecondSide, &BattleTroop::side) : troops.end();
        troops.insert(end, joining.troops.begin(), joining.troops.end());
        for (BattleHero& hero : joining.heroes) {
            if (std::ranges::count(setup.forces.heroes, hero.origin, &BattleHero::origin) > 0)
                continue;
            hero.name = unusedName(hero.name, namesOf(setup.forces.heroes));
            setup.forces.heroes.push_back(std::move(hero));
        }
    }
    setTroops(setup, std::move(troops));
    nameSide(campaign, setup, side, day);
    if (!wanted.empty() && (before.empty() || before.front() != wanted.front()))
        setup.sides[side].morale = campaign.find(wanted.front())->morale;
    if (wanted != before)
        appointGeneral(campaign, setup, side);
}

void refreshSetup(const Campaign& campaign, BattleSetup& setup, Day day) {
    rejoinArrivals(setup);
    std::vector<BattleTroop> troops;
    for (const Side side : bothSides) {
        for (const ArmyId army : setup.sides[side].armies) {
            for (BattleTroop& troop : forcesOf(campaign, army, side, day).troops) {
                const auto old = std::ranges::find(setup.forces.troops, troop.origin, &BattleTroop::origin);
                if (old != setup.forces.troops.end()) {
                    troop.hidden = old->hidden;
                    troop.limited = old->limited;
                    troop.arrives = old->arrives;
                    if (old->limited || old->count == 0)
                        troop.count = std::min(troop.count, old->count);
                }
                troops.push_back(std::move(troop));
            }
        }
        std::ranges::copy_if(setup.forces.troops, std::back_inserter(troops),
                             [side](const BattleTroop& troop) { return troop.side == side && !troop.origin; });
    }
    setTroops(setup, std::move(troops));

    removeHeroesIf(setup,
                   [&](const BattleHero& hero) { return hero.origin && !isFreeToFight(campaign, hero.origin, day); });
    for (BattleHero& hero : setup.forces.heroes) {
        if (!hero.origin)
            continue;
        BattleHero now = battleHeroOf(campaign, hero.origin, hero.side, day);
        QStringList others = namesOf(setup.forces.heroes);
        others.removeOne(hero.name);
        now.name = unusedName(now.name, others);
        for (BattleUnit& unit : setup.forces.units)
            unit.leader = unit.leader == hero.name ? now.name : unit.leader;
        now.engagement = hero.engagement;
        now.hidden = hero.hidden;
        now.arrives = hero.arrives;
        hero = std::move(now);
    }
    refreshCircumstances(campaign, setup);
    setup.system->readCampaign(setup, campaign, day);
}

Forces reinforcementsFrom(const Campaign& campaign, ArmyId army, Side side, const Battle& battle, Day day) {
    Forces forces = forcesOf(campaign, army, side, day);
    const Forces present = withThoseToCome(battle);
    for (BattleTroop& troop : forces.troops) {
        for (const BattleTroop& fighting : present.troops)
            troop.count -= fighting.origin == troop.origin ? fighting.count : 0;
    }
    std::erase_if(forces.troops, [](const BattleTroop& troop) { return troop.count <= 0; });
    std::erase_if(forces.heroes, [&](const BattleHero& hero) {
        return std::ranges::count(present.heroes, hero.origin, &BattleHero::origin) > 0;
    });
    QStringList taken = namesOf(present.heroes);
    for (BattleHero& hero : forces.heroes) {
        hero.name = unusedName(hero.name, taken);
        taken << hero.name;
    }
    return forces;
}

bool rosterHides(const Campaign& campaign, const BattleTroop& troop) {
    const Troop* line = campaign.find(troop.origin);
    return line && (line->hidden || campaign.find(line->army)->hidden);
}

bool rosterHides(const Campaign& campaign, const Forces& forces, UnitIx unit) {
    return std::ranges::any_of(forces.units[unit].shares, [&](const UnitShare& share) {
        return rosterHides(campaign, forces.troops[share.troop]);
    });
}

void pruneDrafts(Campaign& campaign) {
    const Campaign before = campaign;
    const auto isGone = [&](const auto& member) { return member.origin && !before.find(member.origin); };
    for (const BattleRecord& battle : before.battles()) {
        if (battle.status != BattleStatus::Planned)
            continue;
        BattleRecord record = battle;
        BattleSetup& setup = *record.draft;
        if (std::vector<BattleTroop> troops = setup.forces.troops; std::erase_if(troops, isGone) > 0)
            setTroops(setup, std::move(troops));
        removeHeroesIf(setup, isGone);
        for (const Side side : bothSides) {
            if (std::erase_if(setup.sides[side].armies, [&](ArmyId army) { return !before.find(army); }) > 0)
                nameSide(before, setup, side, battle.day);
        }
        describeSides(record, setup, setup.forces);
        if (record != battle)
            campaign.put(std::move(record));
    }
}

} // namespace warledger
