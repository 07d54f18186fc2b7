#pragma once

// A rule adds up its modifiers once, into either of two sums: a forecast keeps only the Total,
// and a battle at the table keeps it Itemised, so that no arithmetic is hidden.

#include "core/battle/Vocabulary.h"
#include "core/dice/Dice.h"

#include <vector>

namespace warledger {

WL_ENUM(Reason, Rule, AttackBonus, Engagement, GeneralLevels, GeneralInt, GeneralWis, GeneralCha, HeroBonuses,
        HeroBonusCap, TokenLead, FoeObstacle, Magic, Plans, BaseMorale, Obstacle, Homes, RefusedDuels, TokensLost, Hits,
        Commander, ArmourClass, Gm);

struct Term {
    Reason reason = Reason::Rule;
    int value = 0;
    std::optional<int> modifier; ///< for Reason::Gm, which of the battle's modifiers
    WL_FIELDS(Term, reason, value, modifier)
};

struct Total {
    int total = 0;
    constexpr void add(Reason /*reason*/, int value, std::optional<int> /*modifier*/ = {}) { total += value; }
};

/// Terms of zero are left out.
struct Itemised {
    int total = 0;
    std::vector<Term> terms;
    WL_FIELDS(Itemised, total, terms)

    void add(Reason reason, int value, std::optional<int> modifier = {}) {
        total += value;
        if (value != 0)
            terms.push_back({reason, value, modifier});
    }
};

// How a roll plus its bonus is judged against its target. A Table roll has no single target: see its rule.
WL_ENUM(Test, Table, AtLeast, AtMost);

/// A roll that a battle waits for, or would take.
struct Ask {
    RollKey key;
    Side side = FirstSide; ///< who rolls
    Dice dice;
    Itemised bonus; ///< added to the dice
    Test test = Test::Table;
    Itemised target;
    bool optional = false; ///< the step can end without it: deeds and the chance of a duel
    WL_FIELDS(Ask, key, side, dice, bonus, test, target, optional)

    /// What the dice must show, at least or at most. A natural 20 or 1 decides a unit's attack, and a 12 fails its
    /// morale.
    int needed() const;
    /// Whether the dice can show it at all.
    bool isHopeless() const;
    bool succeeds(int roll) const { return test == Test::AtLeast ? roll >= needed() : roll <= needed(); }
};

} // namespace warledger
