#pragma once

#include "core/battle/Casualties.h"
#include "core/battle/Progress.h"
#include "core/systems/units/Events.h"
#include "core/systems/units/Power.h"
#include "core/systems/units/Targets.h"

#include <algorithm>

namespace warledger::units {

struct UnitState {
    Side side = FirstSide;
    UnitKind kind = UnitKind::Foot;
    UnitCondition condition = UnitCondition::Steady;
    bool mindless = false;
    bool ranged = false;
    bool acted = false;             ///< this round
    std::optional<UnitIx> attacker; ///< the latest to attack it in melee this round, under melee lock
    quint16 firstPower = 0;         ///< in State::powers, where its own stand together
    KindBits alsoReaches = 0;
    KindBits strikesBackAt = 0;
    bool seesInTheDark = false;
    std::optional<HeroIx> leader;
    int leaderCha = 0;
    int ac = 0;
    int attack = 0;
    int morale = 0;
    int startHd = 0;
    int hits = 0;
    int checks = 0; ///< of morale after a hit, this round
    int recovered = 0;

    constexpr bool isOnField() const { return condition <= UnitCondition::Disarray; }
    constexpr int hdLeft() const { return std::max(0, startHd - hits); }
    constexpr int hdLost() const { return std::min(hits, startHd); }
    bool operator==(const UnitState&) const = default;
};

constexpr LostShare lostShare(const UnitState& unit) {
    return {unit.hdLost(), unit.recovered, std::max(1, unit.startHd)};
}

/// A commander, a unit's leader or a caster.
struct HeroState {
    Side side = FirstSide;
    int casterLevel = 0;
    int lastCastRound = 0;
    HeroSupplies supplies;

    bool operator==(const HeroState&) const = default;
};

struct SideState {
    std::optional<HeroIx> commander;
    int charisma = 0;
    CommanderStatus commanderStatus = CommanderStatus::OnField;
    std::optional<int> initiative; ///< this round's
    bool mustCheck = false;        ///< its army morale, at the end of this round
    bool breaksOff = false;
    bool surprises = false;
    bool hasHighGround = false;
    int wall = 0; ///< the hits that its wall can still take
    // Counts of its units, which spare a forecast from looking over the field at every turn.
    std::array<int, 7> onField{}; ///< by UnitKind
    int standing = 0;             ///< on the field, of any kind
    int ready = 0;                ///< on the field, and yet to act

    bool operator==(const SideState&) const = default;
};

// What the turn in hand waits for: a unit, its rally roll, its target or a pass, its roll to break off, its attack
// roll. Done means that only the target's morale check is left.
WL_ENUM(TurnStage, ChooseUnit, Rally, ChooseTarget, BreakOff, Attack, Done);

/// What the unit in hand does with its turn.
enum class Manner : quint8 { Plain, Flank, AtWall, Ability };

/// Planned reinforcements, as a forecast brings them in.
struct Help {
    int round = 0;
    std::vector<event::HeroJoined> heroes;
    std::vector<event::UnitJoined> units;
    std::vector<Count> counts; ///< of those units
    bool operator==(const Help&) const = default;
};

/// A unit battle at one moment. It holds no text, so a forecast can copy it cheaply.
struct State : Progress {
    UnitRules rules;
    TargetTiers tiers = tiersOf(rules);
    PerSide<SideState> sides;
    std::vector<UnitState> units;
    std::vector<HeroState> heroes;
    int initiativeTies = 0;
    Side turn = FirstSide;
    TurnStage stage = TurnStage::ChooseUnit;
    UnitIx active;                  ///< good after ChooseUnit
    UnitIx target;                  ///< good after ChooseTarget
    std::optional<UnitIx> checking; ///< its morale roll comes before anything else
    MissionStatus mission = MissionStatus::Open;
    std::vector<std::vector<int>> recoveryRolls; ///< by unit and die; 0, or no element, where it is still to roll

    std::vector<Help> help;

    bool hasTricks = false; ///< any ability, ground or flank attack so far; without one, no roll looks for them
    bool isNight = false;
    Manner manner = Manner::Plain;
    std::vector<Power> powers;
    std::vector<Auras> auras;      ///< see auraIndex(); empty while no unit has one
    std::vector<UnitIx> checksDue; ///< after `checking`, where an ability has hit several units
    /// Whether `target` is that of the turn in hand, which it is not at a wall or after an action.
    bool hasTarget() const { return manner <= Manner::Flank; }
    bool awaitsHelp() const { return !help.empty() && help.back().round > round; }
    bool operator==(const State&) const = default;
};

} // namespace warledger::units
