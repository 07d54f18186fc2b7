#pragma once

// What troops can do beyond attacking, and the spells that a hero keeps ready.

#include "core/base/Result.h"
#include "core/battle/Vocabulary.h"

namespace warledger {

// An action is used on the unit's turn. A standing ability holds for as long as the unit is on the field.
WL_ENUM(AbilityTiming, Action, EachRound, Standing);
// The first five happen at once, the next three are modifiers, and the last three are permissions.
WL_ENUM(AbilityEffect, Hits, Restore, Disarray, Rally, Remove, Attack, Armour, Morale, Reach, StrikeBack, NightSight);
WL_ENUM(AbilityTarget, Self, Foes, Friends);

constexpr bool isModifier(AbilityEffect effect) {
    return effect >= AbilityEffect::Attack && effect <= AbilityEffect::Morale;
}
constexpr bool isPermission(AbilityEffect effect) {
    return effect >= AbilityEffect::Reach;
}
constexpr bool isHarm(AbilityEffect effect) {
    return effect == AbilityEffect::Hits || effect == AbilityEffect::Disarray || effect == AbilityEffect::Remove;
}
constexpr bool hasAmount(AbilityEffect effect) {
    return effect <= AbilityEffect::Restore || isModifier(effect);
}

struct Ability {
    static constexpr bool omitsEmptyList = true;
    static constexpr int all = 0; ///< for `targets`

    QString name;
    AbilityTiming timing = AbilityTiming::Action;
    AbilityEffect effect = AbilityEffect::Hits;
    int amount = 1; ///< hits, HD or the modifier's value
    AbilityTarget on = AbilityTarget::Foes;
    int targets = 1;
    /// The only kinds that it works on. For a standing ability of the unit's own, the foes that it counts against.
    std::vector<UnitKind> kinds;
    /// How long a modifier lasts: from its use, or for a standing one from the unit's first round.
    std::optional<int> rounds;
    std::optional<int> uses;     ///< in a battle
    std::optional<int> recharge; ///< with 3, what is used in round 1 is ready again in round 4
    bool isFree = false;         ///< the unit may still attack
    std::optional<int> level;    ///< of a spell
    WL_FIELDS(Ability, name, timing, effect, amount, on, targets, kinds, rounds, uses, recharge, isFree, level)
};
using Abilities = std::vector<Ability>;

/// A hero's abilities are spells: actions with a level and one target.
enum class AbilityOwner : quint8 { Troops, Hero };

namespace limits {
constexpr int abilities = 12; ///< of a troop line
constexpr int spells = 100;   ///< of a hero
} // namespace limits

/// Which of its members mean something, given its timing, its effect and whom it is on.
struct AbilityParts {
    bool targets = false;
    bool kinds = false;
    bool rounds = false;
    bool limits = false; ///< uses, recharge and isFree
};
AbilityParts partsOf(const Ability& ability, AbilityOwner owner);
bool goesWith(AbilityTiming timing, AbilityEffect effect);
/// Those whom an ability of this timing and effect can be on, the likeliest first.
std::vector<AbilityTarget> possibleTargets(const Ability& ability, AbilityOwner owner);
/// Returns the members that mean nothing to their defaults.
Ability tidied(Ability ability, AbilityOwner owner);

Status validate(const Abilities& abilities, AbilityOwner owner);

// The short form is the same in the window, on cards, in rosters and in battle files, so it is not translated.

/// "Breath: 2 hits on 2 foes, every 3 rounds"
QString shortForm(const Ability& ability);
QString shortForm(const Abilities& abilities, const QString& separator = "; ");
/// Reads short forms with semicolons between them. "regenerate", "fear", "charge" and "breath" need no more words.
Result<Abilities> readAbilities(const QString& text, AbilityOwner owner = AbilityOwner::Troops);

/// "Breath, Fear"
QString abilityNames(const Abilities& abilities);
/// Adds `more`, each in place of any ability that has its name.
Abilities mergedAbilities(Abilities abilities, const Abilities& more);

} // namespace warledger
