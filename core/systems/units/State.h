#pragma once

#include "core/battle/Casualties.h"
#include "core/battle/Progress.h"
#include "core/systems/units/Events.h"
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
    // Counts of its units, which spare a forecast from looking over the field at every turn.
    std::array<int, 7> onField{}; ///< by UnitKind
    int standing = 0;             ///< on the field, of any kind
    int ready = 0;                ///< on the field, and yet to act

    bool operator==(const SideState&) const = default;
};

// What the turn in hand waits for: a unit, its rally roll, its target or a pass, its roll to break off, its attack
// roll. Done means that only the target's morale check is left.
WL_ENUM(TurnStage, ChooseUnit, Rally, ChooseTarget, BreakOff, Attack, Done);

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
    bool awaitsHelp() const { return !help.empty() && help.back().round > round; }
    bool operator==(const State&) const = default;
};

} // namespace warledger::units
