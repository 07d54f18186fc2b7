#include "core/systems/units/AbilityChoices.h"

#include "core/base/Text.h"
#include "core/systems/units/Choices.h"
#include "core/systems/units/Rules.h"

namespace warledger {
namespace {

QString stateOfPower(const units::Power& power, int round) {
    if (power.timing == AbilityTiming::Standing)
        return power.lastRound < round ? Text::tr("over") : QString();
    if (power.usesLeft == 0)
        return Text::tr("used up");
    if (power.readyIn > round)
        return fill(Text::tr("ready in round %1"), power.readyIn);
    return power.usesLeft == units::Power::unlimited ? QString() : fill(Text::tr("%1 left"), power.usesLeft);
}

} // namespace

std::vector<ActionOption> actionOptions(const Battle& battle, UnitIx unit, std::optional<UnitIx> aimedAt) {
    const units::State& state = *unitState(battle);
    const Abilities& abilities = battle.forces().units[unit].creature.abilities;
    std::vector<ActionOption> options;
    for (std::size_t position = 0; const units::Power& power : units::powersOf(state, unit)) {
        if (power.timing == AbilityTiming::Action)
            options.push_back({static_cast<int>(position), abilities[position],
                               units::targetsFor(state, power, aimedAt), stateOfPower(power, state.round),
                               power.isReady(state.round)});
        ++position;
    }
    return options;
}

Result<ActionOption> checkedUse(const Battle& battle, UnitIx unit, const action::UseAbility& use) {
    const units::State& state = *unitState(battle);
    std::vector<ActionOption> options = actionOptions(battle, unit);
    const auto option = std::ranges::find_if(options, [&](const ActionOption& each) {
        return each.ability.name.compare(use.name.trimmed(), Qt::CaseInsensitive) == 0;
    });
    if (option == options.end())
        return fail(
            fill(Text::tr("%1 has no action named \"%2\"."), battle.nameOf(unit), use.name.left(limits::nameLength)));
    const QString& name = option->ability.name;
    if (!option->isReady && !use.overrule)
        return fail(fill(Text::tr("%1 cannot be used now: it is %2."), name, option->state));

    const units::Power& power = units::powersOf(state, unit)[static_cast<std::size_t>(option->position)];
    if (std::ssize(use.targets) > power.targets)
        return fail(fill(Text::tr("%1 cannot have %2 targets, only %3."), name, use.targets.size(), power.targets));
    for (const UnitIx target : use.targets) {
        if (!units::suits(state, power, target))
            return fail(fill(Text::tr("%1 can do nothing to %2."), name, battle.nameOf(target)));
        if (std::ranges::count(use.targets, target) > 1)
            return fail(fill(Text::tr("%1 is named twice as a target."), battle.nameOf(target)));
    }
    if (!use.targets.empty())
        option->targets = use.targets;
    if (option->targets.empty())
        return fail(fill(Text::tr("There is nobody on whom %1 would have an effect."), name));
    if (isModifier(power.effect) && std::ssize(state.modifiers) + std::ssize(option->targets) > limits::modifiers)
        return fail(fill(Text::tr("A battle can have at most %1 modifiers."), limits::modifiers));
    return std::move(*option);
}

Action automaticChoice(const Battle& battle, UnitIx unit) {
    const units::State& state = *unitState(battle);
    if (const std::optional<int> found = units::automaticAction(state, unit)) {
        const auto position = static_cast<std::size_t>(*found);
        return action::UseAbility{battle.forces().units[unit].creature.abilities[position].name,
                                  units::targetsFor(state, units::powersOf(state, unit)[position])};
    }
    if (units::wouldBatter(state, unit))
        return action::Batter{};
    const std::optional<UnitIx> target = units::pickTarget(state, unit);
    return target ? Action(action::Aim{*target}) : Action(action::Pass{});
}

Abilities abilitiesInPlay(const Battle& battle, UnitIx unit) {
    const units::State& state = *unitState(battle);
    Abilities inPlay;
    for (std::size_t position = 0; const units::Power& power : units::powersOf(state, unit)) {
        const bool isOver = power.timing == AbilityTiming::Standing && power.lastRound < state.round;
        if (!isOver && power.usesLeft > 0 && (power.effect != AbilityEffect::NightSight || state.isNight))
            inPlay.push_back(battle.forces().units[unit].creature.abilities[position]);
        ++position;
    }
    return inPlay;
}

QStringList abilityNotes(const Battle& battle, UnitIx unit) {
    const Abilities& abilities = battle.forces().units[unit].creature.abilities;
    QStringList notes;
    for (std::size_t position = 0; const units::Power& power : units::powersOf(*unitState(battle), unit)) {
        const QString form = shortForm(abilities[position++]);
        const QString state = stateOfPower(power, battle.round());
        notes << (state.isEmpty() ? form : fill("%1 (%2)", form, state));
    }
    return notes;
}

action::Cast castOf(const Ability& spell, HeroIx caster, UnitIx target) {
    static_assert(static_cast<int>(AbilityEffect::Attack) == static_cast<int>(action::SpellEffect::Modifier));
    return {.name = spell.name,
            .caster = caster,
            .level = spell.level.value_or(1),
            .target = target,
            .effect = static_cast<action::SpellEffect>(std::min(spell.effect, AbilityEffect::Attack)),
            .amount = spell.amount,
            .what = units::modifiedBy(spell.effect),
            .rounds = spell.rounds};
}

Ability spellOf(const action::Cast& cast) {
    Ability spell{.name = cast.name.simplified().replace(':', ',').replace(';', ','),
                  .effect = static_cast<AbilityEffect>(cast.effect),
                  .amount = cast.amount,
                  .rounds = cast.rounds,
                  .level = cast.level};
    for (const AbilityEffect effect : {AbilityEffect::Armour, AbilityEffect::Morale}) {
        if (isModifier(spell.effect) && units::modifiedBy(effect) == cast.what)
            spell.effect = effect;
    }
    spell.on = possibleTargets(spell, AbilityOwner::Hero).front();
    return tidied(spell, AbilityOwner::Hero);
}

Abilities knownSpells(const Battle& battle, HeroIx hero) {
    Abilities spells = battle.forces().heroes[hero].stats.spells;
    for (const Entry* entry : battle.entries()) {
        if (const auto* cast = entry->action.as<action::Cast>(); cast && cast->caster == hero)
            spells = mergedAbilities(spells, {spellOf(*cast)});
    }
    return spells;
}

} // namespace warledger
