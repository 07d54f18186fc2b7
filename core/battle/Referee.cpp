#include "core/battle/Referee.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Wording.h"

namespace warledger {

Status nothingAwaited(const Battle& battle) {
    for (const PendingRoll& pending : battle.pendingRolls()) {
        if (!pending.optional) {
            return fail(fill(Text::tr("A roll is still missing: %1, %2 (%3)."), rollerName(battle, pending.key),
                             rollName(battle, pending.key).toLower(), pending.dice.toString()));
        }
    }
    return {};
}

Status notEnded(const Battle& battle) {
    return battle.progress().ending ? fail(Text::tr("The fighting is already over.")) : Status();
}

Status checkHp(const Battle& battle, HeroIx hero, int hp) {
    const BattleHero& who = battle.forces().heroes[hero];
    return figureWithin(fill(Text::tr("The hp of %1"), battle.nameOf(hero)), hp, 0, who.stats.maxHp);
}

Result<Modifier> modifierFrom(const Battle& battle, const action::AddModifier& added) {
    if (battle.isOver())
        return fail(Text::tr("The battle is over."));
    if (added.label.trimmed().isEmpty())
        return fail(Text::tr("A modifier needs a label, so that the log can say what it was for."));
    WL_TRY(validateName(added.label));
    WL_TRY(figureWithin(Text::tr("The modifier"), added.value, -limits::modifier, limits::modifier));
    WL_TRY(figureWithin(Text::tr("The number of rounds"), added.rounds.value_or(1), 1, limits::rounds));
    if (std::ssize(battle.progress().modifiers) >= limits::modifiers)
        return fail(fill(Text::tr("A battle can have at most %1 modifiers."), limits::modifiers));

    const Modified what = added.what;
    const std::vector<Modifiable>& all = battle.rules().modifiable;
    const auto found = std::ranges::find(all, what, &Modifiable::what);
    if (found == all.end())
        return fail(fill(Text::tr("%1 plays no part under this rule system."), label(what)));
    if ((added.hero && found->alone != Roller::Hero) || (added.unit && found->alone != Roller::Unit))
        return fail(
            fill(Text::tr("%1 cannot be modified for one hero or unit here, only for a whole side."), label(what)));

    Modifier modifier{what, added.side, added.hero, added.unit, added.value, std::nullopt, added.once};
    if (added.hero)
        modifier.side = battle.forces().heroes[*added.hero].side;
    if (added.unit)
        modifier.side = battle.forces().units[*added.unit].side;
    if (added.rounds)
        modifier.lastRound = battle.round() + *added.rounds - 1;
    return modifier;
}

Status wrongSystem(const Battle& battle) {
    return fail(fill(Text::tr("That has no place in a %1."), battle.system()->names.battle));
}

void appendForces(Forces& forces, const Forces& more) {
    for (BattleUnit unit : more.units) {
        for (UnitShare& share : unit.shares)
            share.troop = TroopIx(share.troop + forces.troops.size());
        forces.units.push_back(std::move(unit));
    }
    forces.troops.insert(forces.troops.end(), more.troops.begin(), more.troops.end());
    forces.heroes.insert(forces.heroes.end(), more.heroes.begin(), more.heroes.end());
}

} // namespace warledger
