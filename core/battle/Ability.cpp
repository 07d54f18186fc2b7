// What makes an ability whole. AbilityText.cpp reads and writes its short form.

#include "core/battle/Ability.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Setup.h"

namespace warledger {
namespace {

Status validateFigures(const Ability& ability) {
    const bool isSigned = isModifier(ability.effect);
    WL_TRY(figureWithin(isSigned ? Text::tr("The modifier") : Text::tr("The number of HD"), ability.amount,
                        isSigned ? -limits::modifier : 1, isSigned ? limits::modifier : limits::stackHitDice));
    WL_TRY(figureWithin(Text::tr("The number of targets"), ability.targets, Ability::all, limits::units));
    WL_TRY(figureWithin(Text::tr("The number of rounds"), ability.rounds.value_or(1), 1, limits::rounds));
    WL_TRY(figureWithin(Text::tr("The number of uses"), ability.uses.value_or(1), 1, limits::rounds));
    WL_TRY(figureWithin(Text::tr("The rounds between uses"), ability.recharge.value_or(2), 2, limits::rounds));
    return figureWithin(Text::tr("The spell's level"), ability.level.value_or(1), 1, std::ssize(SpellSlots()));
}

/// Names the first part that the ability has and cannot have.
Status validateParts(const Ability& ability, AbilityOwner owner) {
    const Ability tidy = tidied(ability, owner);
    const bool isSpell = owner == AbilityOwner::Hero;
    if (tidy.targets != ability.targets)
        return fail(isSpell ? Text::tr("A spell has one target.")
                            : Text::tr("A standing modifier is on the unit itself, on all foes or on all friends."));
    if (tidy.kinds != ability.kinds)
        return fail(Text::tr("It cannot be limited to those kinds of unit."));
    if (tidy.rounds != ability.rounds)
        return fail(Text::tr("Only a modifier lasts for some rounds."));
    if (tidy.level != ability.level)
        return fail(isSpell ? Text::tr("A spell needs a level.") : Text::tr("Only a hero's spell has a level."));
    if (tidy != ability)
        return fail(isSpell ? Text::tr("A spell costs slots, and has no uses or recharge.")
                            : Text::tr("Only an action has uses or a recharge, or is free."));
    return {};
}

Status validateAbility(const Ability& ability, AbilityOwner owner) {
    if (ability.name.contains(':') || ability.name.contains(';'))
        return fail(Text::tr("Its name cannot hold a colon or a semicolon."));
    if (owner == AbilityOwner::Hero && ability.timing != AbilityTiming::Action)
        return fail(Text::tr("A spell is cast: it is not standing, and does not happen each round."));
    if (!goesWith(ability.timing, ability.effect))
        return fail(isPermission(ability.effect) ? Text::tr("A permission always holds.")
                    : isModifier(ability.effect) ? Text::tr("A modifier is standing or an action, not each round.")
                                                 : Text::tr("That is an action or happens each round."));
    if (std::ranges::count(possibleTargets(ability, owner), ability.on) == 0)
        return fail(isHarm(ability.effect) ? Text::tr("Harm is done to foes.")
                                           : Text::tr("That effect cannot be on those targets."));
    if (isPermission(ability.effect) && ability.effect != AbilityEffect::NightSight && ability.kinds.empty())
        return fail(Text::tr("Say which kinds of unit it may attack."));
    WL_TRY(validateFigures(ability));
    return validateParts(ability, owner);
}

bool isNamesake(const Ability& one, const Ability& other) {
    return one.name.compare(other.name, Qt::CaseInsensitive) == 0;
}

} // namespace

AbilityParts partsOf(const Ability& ability, AbilityOwner owner) {
    if (owner == AbilityOwner::Hero)
        return {.rounds = isModifier(ability.effect)};
    const bool isStanding = ability.timing == AbilityTiming::Standing;
    const bool isOnOthers = ability.on != AbilityTarget::Self;
    return {.targets = isOnOthers && !isStanding,
            .kinds = isOnOthers || (isStanding && ability.effect != AbilityEffect::Morale &&
                                    ability.effect != AbilityEffect::NightSight),
            .rounds = isModifier(ability.effect),
            .limits = ability.timing == AbilityTiming::Action};
}

bool goesWith(AbilityTiming timing, AbilityEffect effect) {
    if (isModifier(effect))
        return timing != AbilityTiming::EachRound;
    return isPermission(effect) == (timing == AbilityTiming::Standing);
}

std::vector<AbilityTarget> possibleTargets(const Ability& ability, AbilityOwner owner) {
    using enum AbilityTarget;
    if (isHarm(ability.effect))
        return {Foes};
    if (isPermission(ability.effect))
        return {Self};
    const bool isAction = ability.timing == AbilityTiming::Action;
    const bool hinders = isModifier(ability.effect) && ability.amount < 0;
    if (owner == AbilityOwner::Hero)
        return {hinders ? Foes : Friends};
    if (isModifier(ability.effect))
        return hinders && isAction ? std::vector{Foes, Self, Friends} : std::vector{Self, Foes, Friends};
    // A unit in disarray takes no action, so it cannot rally itself with one.
    if (isAction && ability.effect == AbilityEffect::Rally)
        return {Friends};
    return isAction ? std::vector{Friends, Self} : std::vector{Self, Friends};
}

Ability tidied(Ability ability, AbilityOwner owner) {
    const AbilityParts parts = partsOf(ability, owner);
    if (!hasAmount(ability.effect))
        ability.amount = 1;
    if (!parts.targets)
        ability.targets =
            ability.timing == AbilityTiming::Standing && ability.on != AbilityTarget::Self ? Ability::all : 1;
    const std::vector<UnitKind> given = std::exchange(ability.kinds, {});
    for (const UnitKind kind : allOf<UnitKind>()) {
        if (parts.kinds && std::ranges::count(given, kind) > 0)
            ability.kinds.push_back(kind);
    }
    if (!parts.rounds)
        ability.rounds.reset();
    if (!parts.limits) {
        ability.uses = ability.recharge = std::nullopt;
        ability.isFree = false;
    }
    ability.level = owner == AbilityOwner::Hero ? std::optional(ability.level.value_or(1)) : std::nullopt;
    return ability;
}

Status validate(const Abilities& abilities, AbilityOwner owner) {
    if (abilities.empty())
        return {};
    const bool areSpells = owner == AbilityOwner::Hero;
    WL_TRY(figureWithin(areSpells ? Text::tr("The number of spells") : Text::tr("The number of abilities"),
                        std::ssize(abilities), 0, areSpells ? limits::spells : limits::abilities));
    for (const Ability& ability : abilities) {
        WL_TRY(validateName(ability.name));
        WL_TRY(about(ability.name, validateAbility(ability, owner)));
        const auto isTwin = [&](const Ability& other) {
            return &other != &ability && other.timing == AbilityTiming::Action && isNamesake(ability, other);
        };
        if (ability.timing == AbilityTiming::Action && std::ranges::any_of(abilities, isTwin))
            return fail(fill(Text::tr("Two actions are named %1."), ability.name));
    }
    return {};
}

QString abilityNames(const Abilities& abilities) {
    QStringList names;
    for (const Ability& ability : abilities)
        names << ability.name;
    names.removeDuplicates();
    return joinedInOrder(names, ", ");
}

Abilities mergedAbilities(Abilities abilities, const Abilities& more) {
    const auto isReplaced = [&](const Ability& old) {
        return std::ranges::any_of(more, [&](const Ability& fresh) { return isNamesake(old, fresh); });
    };
    const auto first = std::ranges::find_if(abilities, isReplaced) - abilities.begin();
    std::erase_if(abilities, isReplaced);
    abilities.insert(abilities.begin() + first, more.begin(), more.end());
    return abilities;
}

} // namespace warledger
