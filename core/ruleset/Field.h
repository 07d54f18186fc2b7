#pragma once

#include "core/battle/Setup.h"
#include "core/ruleset/RuleSet.h"

namespace warledger::ruleset {

/// A value that the GM has given a side, a troop line or a hero, for the rule sets of one game.
struct RuleSetValue {
    QString game;
    QString key;
    QString value;
    WL_FIELDS(RuleSetValue, game, key, value)
};

struct RuleSetValues {
    std::vector<RuleSetValue> entries;
    WL_FIELDS(RuleSetValues, entries)

    std::optional<QString> find(const RuleSet& rules, const QString& key) const;
    /// With no value, it goes back to its default.
    void set(const RuleSet& rules, const QString& key, const std::optional<QString>& value);
};

/// What a battle's set-up says of somebody who joins it.
struct Recruit {
    Roller kind = Roller::Side;
    Side side = FirstSide;
    std::map<QString, double> statistics;
    RuleSetValues values;
    bool isOut = false;
};
Recruit recruitOf(const BattleTroop& troop);
Recruit recruitOf(const BattleHero& hero);
Recruit recruitOf(const BattleSetup& setup, Side side);
/// Its troop lines, and then its heroes.
std::vector<Recruit> recruitsOf(const Forces& forces);

/// A side, a hero or a unit. The sides are members 0 and 1.
struct Member {
    Roller kind = Roller::Side;
    Side side = FirstSide;
    int position = 0; ///< among the battle's heroes, or its units
    int next = -1;    ///< of its kind and side
    bool operator==(const Member&) const = default;
};

/// Every number of a battle under a rule set.
struct Field {
    Field() = default;
    explicit Field(const RuleSet& rules);

    std::vector<Member> members;
    PerKind<PerSide<int>> first{{{{-1, -1}, {0, 1}, {-1, -1}}}};
    PerKind<std::vector<int>> byPosition;
    std::size_t shared = 0; ///< the battle's own slots, which come first
    std::size_t stride = 0;
    std::vector<double> numbers;
    std::vector<quint8> pairs; ///< for each member and each other, a bit for each kind of pair; empty if there is none

    int add(const RuleSet& rules, Roller kind, Side side);
    const Member& member(int number) const { return members[static_cast<std::size_t>(number)]; }
    std::size_t offsetOf(int member) const { return shared + stride * static_cast<std::size_t>(member); }
    double& at(int member, std::size_t slot) { return numbers[offsetOf(member) + slot]; }
    double at(int member, std::size_t slot) const { return numbers[offsetOf(member) + slot]; }
    std::size_t pairAt(int one, int other) const {
        return static_cast<std::size_t>(one) * members.size() + static_cast<std::size_t>(other);
    }
    bool isPaired(int one, int other, int pair) const { return (pairs[pairAt(one, other)] >> pair & 1) != 0; }
    bool isOut(int member) const { return at(member, slot::out) != 0; }
    Fate fateOf(Side side) const;

    bool operator==(const Field&) const = default;
};

double numberOfFate(Fate fate);

} // namespace warledger::ruleset
