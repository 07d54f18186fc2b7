#pragma once

// The tables and sums of unit battles: who may attack whom, and the numbers needed.

#include "core/systems/units/State.h"
#include "core/systems/units/Tricks.h"
#include <limits>

namespace warledger::units {

// Who may attack whom

/// A set of kinds of unit.
class Kinds {
public:
    constexpr Kinds() = default;
    constexpr explicit Kinds(unsigned bits) : m_bits(bits) {}
    constexpr Kinds(std::initializer_list<UnitKind> kinds) {
        for (const UnitKind kind : kinds)
            m_bits |= 1U << static_cast<unsigned>(kind);
    }
    static constexpr Kinds onField(const SideState& side) {
        Kinds kinds;
        for (unsigned kind = 0; kind < side.onField.size(); ++kind)
            kinds.m_bits |= unsigned{side.onField[kind] > 0} << kind;
        return kinds;
    }
    constexpr Kinds with(KindBits more) const { return Kinds(m_bits | more); }
    constexpr bool has(UnitKind kind) const { return (m_bits >> static_cast<unsigned>(kind) & 1U) != 0; }
    constexpr bool isEmpty() const { return m_bits == 0; }
    constexpr Kinds only(Kinds others) const { return Kinds(m_bits & others.m_bits); }
    constexpr Kinds without(Kinds others) const { return Kinds(m_bits & ~others.m_bits); }
    constexpr unsigned bits() const { return m_bits; }

private:
    unsigned m_bits = 0;
};

constexpr Kinds lineOfBattle{UnitKind::Foot, UnitKind::Big};
constexpr Kinds riders{UnitKind::Cavalry, UnitKind::Fast};

/// Which of the enemy's kinds on the field an attacker of this kind may attack.
constexpr Kinds reach(UnitKind attacker, Kinds enemy, const TargetTiers& tiers) {
    for (const quint8 tier : tiers[attacker]) {
        if (const Kinds found = enemy.only(Kinds(tier)); tier == 0 || !found.isEmpty())
            return found;
    }
    return {};
}

inline Kinds reach(UnitKind attacker, Kinds enemy, const UnitRules& rules) {
    return reach(attacker, enemy, tiersOf(rules));
}

inline Kinds reach(const State& state, const UnitState& unit) {
    const Kinds enemy = Kinds::onField(state.sides[foeOf(unit.side)]);
    return reach(unit.kind, enemy, state.tiers).with(unit.alsoReaches).only(enemy);
}

constexpr bool isTarget(const UnitState& attacker, Kinds reach, const UnitState& other) {
    return other.side != attacker.side && other.isOnField() && reach.has(other.kind);
}

/// The enemy that holds this unit under melee lock.
inline std::optional<UnitIx> lockedBy(const State& state, const UnitState& unit) {
    if (unit.attacker && !unit.mindless && isTarget(unit, reach(state, unit), state.units[*unit.attacker]))
        return unit.attacker;
    return std::nullopt;
}

// Attacks

template <class Sum>
inline Sum attackBonus(const State& state, UnitIx who, std::optional<UnitIx> target) {
    Sum sum;
    sum.add(Reason::AttackBonus, state.units[who].attack);
    if (state.hasTricks)
        addAttackTricks(sum, state, who, target);
    addModifiers(sum, state, {Modified::Attack, state.units[who].side, who});
    return sum;
}

template <class Sum>
inline Sum armourClass(const State& state, UnitIx who, UnitIx attacker) {
    Sum sum;
    sum.add(UnitReason::ArmourClass, state.units[who].ac);
    if (state.hasTricks)
        addArmourTricks(sum, state, who, attacker);
    addModifiers(sum, state, {UnitModified::Armour, state.units[who].side, who});
    return sum;
}

/// The dice hit at or over this: their highest roll always, and their lowest never.
constexpr int attackNeeds(int bonus, int armourClass, Dice dice) {
    return std::clamp(armourClass - bonus, dice.lowest() + 1, dice.highest());
}

// Morale

template <class Sum>
inline Sum moraleTarget(const State& state, UnitIx who) {
    const UnitState& unit = state.units[who];
    const SideState& side = state.sides[unit.side];
    Sum sum;
    sum.add(Reason::BaseMorale, unit.morale);
    const bool isCommanded = side.commanderStatus == CommanderStatus::OnField;
    if (unit.leader && state.heroes[*unit.leader].supplies.hp > 0 && (!isCommanded || unit.leaderCha > side.charisma))
        sum.add(UnitReason::Leader, unit.leaderCha);
    else
        sum.add(UnitReason::Commander, isCommanded ? side.charisma : 0);
    if (state.hasTricks)
        addMoraleTricks(sum, state, who);
    addModifiers(sum, state, {Modified::Morale, unit.side, who});
    return sum;
}

/// The dice pass at or under this: their highest roll never does.
constexpr int checkNeeds(int hits, int moraleTarget, Dice dice) {
    return std::min(dice.highest() - 1, moraleTarget - hits);
}

inline bool passesCheck(const State& state, UnitIx who, int roll) {
    return roll <= checkNeeds(state.units[who].hits, moraleTarget<Total>(state, who).total, state.rules.moraleDice);
}

/// Whether no unit that is steady, or could still rally, has a target, and no help is on its way.
inline bool isDeadlocked(const State& state) {
    for (UnitIx who; who < state.units.size(); ++who) {
        const UnitState& unit = state.units[who];
        const bool couldAct =
            unit.condition == UnitCondition::Steady ||
            (unit.condition == UnitCondition::Disarray && passesCheck(state, who, state.rules.moraleDice.lowest()));
        if (couldAct && !reach(state, unit).isEmpty())
            return false;
        if (state.hasTricks && unit.isOnField() && keepsBattleGoing(state, who, couldAct))
            return false;
    }
    return !state.awaitsHelp();
}

// Breaking off

/// A side's HD on the field, and as it started.
struct HdTally {
    int left = 0;
    int start = 0;
};

inline HdTally hdOf(const State& state, Side side) {
    HdTally tally;
    for (const UnitState& unit : state.units) {
        if (unit.side == side) {
            tally.start += unit.startHd;
            tally.left += unit.isOnField() ? unit.hdLeft() : 0;
        }
    }
    return tally;
}

/// The best morale among the side's units on the field. There is none where they are all mindless.
inline std::optional<int> bestMorale(const State& state, Side side) {
    std::optional<int> best;
    for (const UnitState& unit : state.units) {
        if (unit.side == side && unit.isOnField() && !unit.mindless)
            best = std::max(unit.morale, best.value_or(unit.morale));
    }
    return best;
}

inline bool mayBreakOff(const State& state, Side side) {
    if (!state.rules.breakPoint)
        return false;
    const HdTally hd = hdOf(state, side);
    return (hd.start - hd.left) * 100 >= *state.rules.breakPoint * hd.start && bestMorale(state, side);
}

/// The subject of a side's army morale, which a modifier for one unit does not cover.
constexpr Subject armyMorale(Side side) {
    return {Modified::Morale, side, std::numeric_limits<std::size_t>::max()};
}

template <class Sum>
inline Sum armyMoraleTarget(const State& state, Side side) {
    const SideState& own = state.sides[side];
    Sum sum;
    sum.add(Reason::BaseMorale, bestMorale(state, side).value_or(0));
    sum.add(UnitReason::Commander, own.commanderStatus == CommanderStatus::OnField ? own.charisma : 0);
    sum.add(UnitReason::Walls, own.wall > 0 ? state.rules.wallMorale : 0);
    addModifiers(sum, state, armyMorale(side));
    return sum;
}

// Spells

constexpr int spellCost(const UnitState& target) {
    return std::max(1, target.hdLeft());
}

/// The lowest slots of at least the spell's level, up to `cost` of them.
constexpr SpellSlots slotsToSpend(const SpellSlots& available, int spellLevel, int cost) {
    SpellSlots spent{};
    for (auto level = static_cast<std::size_t>(spellLevel - 1); level < spent.size(); ++level) {
        spent[level] = std::min(available[level], cost);
        cost -= spent[level];
    }
    return spent;
}

// Recovery

inline int recoveryTarget(const State& state, const UnitState& unit) {
    return warledger::recoveryTarget(state.rules, winnerOf(state.fates) == unit.side,
                                     unit.condition == UnitCondition::Routed);
}

} // namespace warledger::units
