#pragma once

// Random battles between forces with names such as a GM would give them, under any system.

#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Muster.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Tracker.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"

#include <QRandomGenerator>

namespace warledger::test {

class Skirmishes {
public:
    explicit Skirmishes(quint32 seed) : m_random(seed) {}

    /// Played to its end, with deeds, duels, spells, arrivals and overrulings wherever the system takes them.
    /// What is hidden has a name that starts with "Zz".
    Battle fight(System system) {
        Battle battle = must(Battle::begin(setupFor(system)));
        for (int step = 0; step < 60 && !battle.progress().ending; ++step) {
            if (battle.phase() == rated::RatedPhase::Tactics && oneIn(2))
                (void)battle.act(action::RevealTactics{
                    {static_cast<rated::Tactic>(below(6)), static_cast<rated::Tactic>(below(6))}});
            (void)autoPlay(battle, Reach::AllRolls);
            for (int tries = 0; tries < 4; ++tries)
                (void)battle.act(anyAction(battle));
            if (const HeroIx marksman(below(battle.forces().heroes.size())); oneIn(4))
                (void)battle.act(
                    {action::ChooseDeed{marksman, clearShot.deed}, action::ShootGeneral{marksman, below(12)}});
            if (!battle.act(action::Proceed{}))
                (void)autoPlay(battle, Reach::Turn);
        }
        must(autoPlay(battle, Reach::Battle));
        return battle;
    }

private:
    int below(std::size_t count) { return m_random.bounded(std::max(1, static_cast<int>(count))); }
    bool oneIn(std::size_t count) { return below(count) == 0; }
    Side side() { return oneIn(2) ? FirstSide : SecondSide; }
    QString take(QStringList& names) { return names.takeAt(below(static_cast<std::size_t>(names.size()))); }

    BattleTroop troop(Side whose) {
        const bool hidden = oneIn(9);
        return {.name = (hidden ? "Zz" : "") + take(m_troops),
                .side = whose,
                .count = 1 + below(oneIn(6) ? 2000 : 90),
                .stats = {.kind = static_cast<UnitKind>(oneIn(2) ? 0 : below(7)),
                          .attack = below(5),
                          .morale = 6 + below(4)},
                .hidden = hidden};
    }

    BattleSetup setupFor(System system) {
        m_troops =
            QString(
                "Archers,Spearmen,Militia,Troll,Wolf riders,Pikes,Slingers,Ogres,Town levy,Knights of the Vale,Harpies")
                .split(',');
        QStringList sides =
            QString(
                "Lonely Wood,Bear and Wolf tribes,The Rime Court,Hrolf's raiders,goblins,Harrowmere Guard,Ten Towns,"
                "Les Gueux de mer,Army of the North,Army of the South,Marchers")
                .split(',');
        QStringList heroes = QString("Leif,Jon,Ulla,Sister Maren,Wolf shaman,Kiernan,Åsa the Red,Gorm,Brannoc,al-Malik "
                                     "al-Zahir,Marshal Oda Brandt")
                                 .split(',');
        BattleSetup setup{.name = "A skirmish", .system = systems().front(), .seed = m_random.generate()};
        setup.houseRules.edit<TokenRules>().maxRounds = setup.houseRules.edit<UnitRules>().maxRounds = 1 + below(12);
        for (const Side whose : bothSides) {
            setup.sides[whose] = {.name = take(sides), .morale = 6 + below(6)};
            setup.sides[whose].options.edit<TokenSide>() = {.obstacle = oneIn(4), .homes = oneIn(4)};
            for (int lines = 1 + below(3); lines > 0; --lines)
                setup.forces.troops.push_back(troop(whose));
            for (int count = below(4); count > 0; --count) {
                const int hp = 6 + below(40);
                const bool hidden = oneIn(7);
                setup.sides[whose].general = HeroIx(setup.forces.heroes.size());
                setup.forces.heroes.push_back(
                    {.name = (hidden ? "Zz" : "") + take(heroes),
                     .side = whose,
                     .stats = {.attack = below(8), .maxHp = hp, .pc = !hidden && oneIn(2), .casterLevel = 9},
                     .supplies = {hp, 0, {9, 9, 9}},
                     .hidden = hidden});
            }
        }
        for (BattleTroop& line : setup.forces.troops) {
            if (oneIn(8))
                line.stats.abilities = must(readAbilities("Breath: 2 hits on 2 foes, every 3 rounds"));
        }
        changeSystem(setup, system);
        if (system == units::id)
            setup.sides[side()].options.edit<UnitSide>() = {
                .walls = oneIn(4), .surprise = oneIn(6), .night = oneIn(6), .highGround = oneIn(6)};
        for (const Side whose : bothSides) {
            if (system == rated::id && oneIn(2))
                setup.sides[whose].options.edit<rated::RatedSide>().circumstances = {
                    static_cast<rated::Circumstance>(below(whose == FirstSide ? 13 : 18))};
        }
        if (system == units::id && oneIn(3))
            setup.mission = Mission{"Burn the bridge", side()};
        return setup;
    }

    Action anyAction(const Battle& battle) {
        using namespace action;
        const HeroIx hero(below(battle.forces().heroes.size()));
        const HeroIx other(below(battle.forces().heroes.size()));
        if (oneIn(90) && !m_troops.isEmpty())
            return Reinforce{{.troops = {troop(side())}}};
        if (oneIn(90))
            return SetHp{hero, below(2)};
        if (oneIn(30) && battle.system() == units::id)
            return Lead{UnitIx(below(battle.forces().units.size())), hero};
        if (oneIn(40))
            return battle.tracker().fighters.empty() ? Action(JoinFight{{hero, other}})
                                                     : Action(ChangeHp{.hero = hero, .hp = 0, .by = other});
        if (oneIn(250))
            return oneIn(3)   ? Action(Withdraw{side()})
                   : oneIn(2) ? Action(Surrender{side()})
                              : Action(Declare{{static_cast<Fate>(below(5)), static_cast<Fate>(below(5))}});
        switch (battle.phase()) {
        case TokenPhase::Attack: return ChooseDeed{hero, 1 + below(6)};
        case TokenPhase::Calm: return Heal{hero, 5};
        case TokenPhase::Duels:
            return oneIn(2) ? Action(MeetFoe{hero, other, true})
                            : Action(SettleDuel{static_cast<DuelResult>(below(3)), {below(4), below(3)}});
        case rated::RatedPhase::Exploits: return SetExploits{side(), {static_cast<rated::Exploit>(below(12))}};
        case rated::RatedPhase::Mercy: return ShowMercy{oneIn(3)};
        default: break;
        }
        if (oneIn(60))
            return oneIn(2) ? Action(MarkMission{static_cast<MissionStatus>(below(3)), oneIn(3)})
                            : Action(SetCommander{side(), static_cast<CommanderStatus>(below(3))});
        if (oneIn(25))
            return Cast{.name = "Fireball", .caster = hero, .target = UnitIx(below(battle.forces().units.size()))};
        return Note{"Zzplot", true};
    }

    QRandomGenerator m_random;
    QStringList m_troops;
};

} // namespace warledger::test
