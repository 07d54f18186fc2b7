#pragma once

// A rule adds up its modifiers once, into either of two sums: a forecast keeps only the Total,
// and a battle at the table keeps it Itemised, so that no arithmetic is hidden.

#include "core/battle/Vocabulary.h"
#include "core/dice/Dice.h"

#include <vector>

namespace warledger {

/// What a term of a sum is for.
struct Reason : OpenEnum<Reason> {
    using OpenEnum::OpenEnum;
    using Meaning = struct ReasonMeaning;
    enum Shared : int { Rule, Gm, AttackBonus, BaseMorale };
    [[maybe_unused]] friend constexpr Reason* openEnumOf(Shared /*reason*/) { return nullptr; }
};

struct ReasonMeaning {
    Reason word;
    QString key;
    QString label;
    QString labelOfOne;  ///< for a term of 1 or −1, where that differs: "token lost"
    bool isBase = false; ///< a figure that others add to, which has no sign
    bool leads = false;  ///< as a target by itself it is written "AC 13"
};

/// What a modifier of the GM's changes. It adds to the roll, or to the number to be met where that is its owner's own.
/// So a plus is good for its owner, but for damage.
struct Modified : OpenEnum<Modified> {
    using OpenEnum::OpenEnum;
    using Meaning = struct ModifiedMeaning;
    enum Shared : int { Attack, Morale, Recovery };
    [[maybe_unused]] friend constexpr Modified* openEnumOf(Shared /*what*/) { return nullptr; }
};

struct ModifiedMeaning {
    Modified word;
    QString key;
    QString label;
};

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

/// A sum that keeps its terms, so that they can be shown. Terms of zero are left out.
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

/// A target that is one figure.
inline Itemised byRule(int value) {
    Itemised sum;
    sum.add(Reason::Rule, value);
    return sum;
}

// How a roll plus its bonus is judged against its target. A Table roll has no single target: see its rule.
WL_ENUM(Test, Table, AtLeast, AtMost);

/// A roll that a battle waits for, or would take.
struct PendingRoll {
    RollKey key;
    Side side = FirstSide; ///< who rolls
    Dice dice;
    Itemised bonus; ///< added to the dice
    Test test = Test::Table;
    Itemised target;
    bool optional = false; ///< the step can end without it: deeds and the chance of a duel
    WL_FIELDS(PendingRoll, key, side, dice, bonus, test, target, optional)

    /// What the dice must show, at least or at most.
    int needed() const;
    /// Whether no roll of the dice can succeed.
    bool isHopeless() const;
    bool succeeds(int roll) const { return test == Test::AtLeast ? roll >= needed() : roll <= needed(); }
};

struct HouseRules;

struct RollMeaning {
    RollKind word;
    QString key;
    QString label;
    Modified modifiedBy;
    bool isTelling = false; ///< the die beside its result would give secret modifiers away
    /// If set, it gives the number needed in place of target − bonus, for dice of which some faces always decide.
    int (*needs)(const PendingRoll& pending) = nullptr;
    /// If set, it words what the roll needs in place of the usual "8 or under".
    QString (*neededText)(const PendingRoll& pending) = nullptr;
    bool isUnmodified = false;   ///< it is read off a table as it falls
    bool addsOwnFigures = false; ///< its modifiers are all the roller's own statistics, as a hero's always are
    bool failureIsMinor = false; ///< only a success can be a battle's turning point
    std::optional<RollKind>
        follows;               ///< the roller's roll of this round that leads to it, and takes it along when retyped
    std::optional<Phase> step; ///< in which it is rolled, for the default battle file and worksheet
    /// If set, it words the bands of a table in the house rules that the roll is read from: "11+ for +1, 16+ for +2".
    QString (*bandsText)(const PendingRoll& pending, const HouseRules& rules) = nullptr;
};

} // namespace warledger
