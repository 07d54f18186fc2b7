#pragma once

// The combat tracker: the heroes' own fight beside a battle. It knows no game's combat rules. Its state is a fold over
// the battle's entries, and a hero's hp stay the battle's.

#include "core/battle/Battle.h"
#include "core/battle/TrackerActions.h"

namespace warledger {

/// A hero or a foe who has been in the tracker at some time in the battle.
struct Fighter {
    std::optional<HeroIx> hero;
    Foe foe;        ///< as it joined, but for later corrections; a hero has only `side` and `ac`
    int damage = 0; ///< a foe's
    bool foeIsDown = false;
    bool hasJoined = false; ///< false for a hero who has only duelled

    std::optional<int> foeHp() const { return foe.hp ? std::optional(*foe.hp - damage) : std::nullopt; }
    /// An action that names this fighter.
    template <class Said>
    Said named(Said said = {}) const {
        said.hero = hero;
        said.foe = hero ? std::nullopt : std::optional(foe.name);
        return said;
    }
};

/// A position in Tracker::fighters.
using FighterIx = std::size_t;

struct FightCondition {
    QString name;
    std::optional<int> endsInRound;
    std::optional<FighterIx> endsAtTurnOf; ///< none for the end of that round
};

/// One fighter's part in one fight.
struct FightMember {
    FighterIx fighter = 0;
    std::optional<int> initiative;
    std::vector<FightCondition> conditions;
};

struct Fight {
    std::vector<FightMember> members; ///< in the order in which they joined
    int round = 1;
    std::optional<FighterIx> turn; ///< none while the round's first turn is in hand, or when the round is done
    bool isRoundDone = false;      ///< it waits for the battle's next round
    bool isInOrder = false;        ///< the table has given an initiative or passed a turn
    bool hasBlows = false;

    const FightMember* find(FighterIx fighter) const;
    /// The highest initiative first, then those without any. Ties keep the order in which they joined.
    std::vector<FighterIx> order() const;
};

struct Tracker {
    static constexpr int mostAtOnce = 100;
    static constexpr int mostInAll = 1'000;
    static constexpr int mostConditions = 12;

    std::vector<Fighter> fighters;
    Fight fight;
    std::optional<Fight> setAside; ///< the fight that waits while a duel has the tracker
    int battleRound = 0;
    bool sharesRounds = false; ///< with the battle; the fight may fall one round behind, and never runs ahead

    bool isDuel() const { return setAside.has_value(); }
    std::optional<FighterIx> find(const std::optional<HeroIx>& hero, const std::optional<QString>& foe) const;
    template <class Said>
    std::optional<FighterIx> find(const Said& said) const {
        return find(said.hero, said.foe);
    }
    /// Whether follow() would change anything.
    static bool heeds(const Battle& battle, const Entry& entry);
    /// Applies one entry. It passes over whatever names nobody in the fight, so any stored log is safe.
    void follow(const Battle& battle, const Entry& entry);
};

// These are about the battle's own tracker.

QString nameOf(const Battle& battle, const Fighter& fighter);
bool isDown(const Battle& battle, const Fighter& fighter);
/// Whose turn it is. Nobody's once the round is done, or when all are down.
std::optional<FighterIx> actingFighter(const Battle& battle);
/// Passes the turn to the next who stands, or ends the round.
action::GiveTurn nextTurn(const Battle& battle);
/// The hero whom a blow to `victim` is credited to: an enemy whose turn it is, once the table keeps turns.
std::optional<HeroIx> strikerOf(const Battle& battle, FighterIx victim);
/// The side of the mission, or else of the first PC, or else the first.
Side sideOfParty(const Battle& battle);
/// Who is likely to fight: the PCs who lead no unit, and the enemy's commander.
std::vector<HeroIx> likelyFighters(const Battle& battle);
/// The side that alone has anybody standing in the fight, if both have been in it.
std::optional<Side> winnerOfFight(const Battle& battle);
/// "stunned (2)" for one with two rounds to run.
QString conditionText(const Fight& fight, const FightCondition& condition);

/// Refuses one of the TrackerActions with the reason. What it means for the battle, such as a hero's new hp or a
/// commander's fall, goes to `carryOut` as an action for the battle's system.
Status refereeTracker(const Battle& battle, const Action& action, const std::function<Status(const Action&)>& carryOut);

} // namespace warledger
