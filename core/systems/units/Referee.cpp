#include "core/systems/units/System.h"

#include "core/battle/CommonReferee.h"
#include "core/battle/Wording.h"
#include "core/systems/units/AbilityChoices.h"
#include "core/systems/units/Choices.h"
#include "core/systems/units/Leaders.h"
#include "core/systems/units/Rules.h"

#include <numeric>

namespace warledger::units {
namespace {

using action::SpellEffect;

void unitsJoin(State& state, EventLog& log, const Forces& forces) {
    heroesJoin(state, log, forces);
    for (const BattleUnit& unit : forces.units)
        record(state, log, event::UnitJoined{unit.side, unit.creature, unit.startHd()});
}

/// The deputy takes over from a commander who has just fallen or left.
void passCommand(State& state, EventLog& log, const BattleSetup& setup, Side side) {
    const BattleSide& own = setup.sides[side];
    if (state.sides[side].commanderStatus == CommanderStatus::OnField || !own.deputy ||
        own.deputy == state.sides[side].commander || state.heroes[*own.deputy].supplies.hp == 0)
        return;
    record(state, log, event::CommanderAppointed{side, own.deputy, setup.forces.heroes[*own.deputy].stats.charisma});
}

class UnitReferee : public CommonReferee<State> {
public:
    using CommonReferee::CommonReferee;
    using CommonReferee::operator();

    /// At a deadlock it ends the battle as a draw, unless somebody has found a target since.
    Status operator()(const action::Proceed& /*proceed*/) const {
        if (m_state.phase == Phase::Over)
            return fail(Text::tr("The battle is over."));
        WL_TRY(noTurnInHand());
        if (m_state.phase == UnitPhase::Turns)
            return fail(fill(Text::tr("The round is not over: %1 has yet to act."),
                             nameOf(nextUnit(m_state, m_state.turn).value_or(UnitIx()))));
        proceed(m_state, m_log);
        return {};
    }

    Status operator()(const action::FightOn& /*fightOn*/) const {
        if (m_state.phase != UnitPhase::Deadlock)
            return fail(Text::tr("The battle is not at a deadlock."));
        WL_TRY(nothingAwaited(m_battle));
        beginRound(m_state, m_log);
        return {};
    }

    Status operator()(const action::Activate& choice) const {
        WL_TRY(notEnded(m_battle));
        WL_TRY(noTurnInHand());
        WL_TRY(onField(choice.unit));
        if (unit(choice.unit).acted)
            return fail(fill(Text::tr("%1 has already acted this round."), nameOf(choice.unit)));
        if (m_state.phase != UnitPhase::Turns)
            return fail(Text::tr("The round is over."));
        if (unit(choice.unit).side != m_state.turn)
            return fail(
                fill(Text::tr("%1 cannot act now: it is the turn of %2."), nameOf(choice.unit), nameOf(m_state.turn)));
        return happen(event::UnitActivated{choice.unit});
    }

    Status operator()(const action::Aim& choice) const {
        WL_TRY(awaitsTarget());
        WL_TRY(onField(choice.target));
        if (unit(choice.target).side == m_state.turn)
            return fail(
                fill(Text::tr("%1 and %2 are on the same side."), nameOf(m_state.active), nameOf(choice.target)));

        const UnitState& attacker = unit(m_state.active);
        if (!choice.overrule && !isTarget(attacker, reach(m_state, attacker), unit(choice.target))) {
            const std::vector<TargetOption> options = targetOptions(m_battle, m_state.active);
            return fail(fill(Text::tr("%1 cannot attack %2. %3"), nameOf(m_state.active), nameOf(choice.target),
                             std::ranges::find(options, choice.target, &TargetOption::target)->whyNot));
        }
        if (choice.overrule)
            record(m_state, m_log, event::TargetChosen{m_state.active, choice.target, false});
        else
            aim(m_state, m_log, choice.target);
        return choice.flank ? happen(event::Flanked{}) : Status();
    }

    Status operator()(const action::Batter& /*batter*/) const {
        WL_TRY(awaitsTarget());
        if (m_state.sides[foeOf(m_state.turn)].wall == 0)
            return fail(fill(Text::tr("%1 has no wall standing."), nameOf(foeOf(m_state.turn))));
        if (!mayBatter(m_state, m_state.active))
            return fail(Text::tr("Only a siege engine that is not locked in melee can batter a wall."));
        return happen(event::WallTargeted{m_state.active});
    }

    Status operator()(const action::SetWall& set) const {
        WL_TRY(betweenTurns());
        WL_TRY(figureWithin(Text::tr("The hits that the wall can take"), set.left, 0, limits::modifier));
        if (set.left == m_state.sides[set.side].wall)
            return fail(Text::tr("That is how the wall stands already."));
        return happen(event::WallChanged{set.side, set.left});
    }

    Status operator()(const action::UseAbility& use) const {
        WL_TRY(awaitsTarget());
        const Result<ActionOption> option = checkedUse(m_battle, m_state.active, use);
        WL_TRY(option);
        useAbility(m_state, m_log, m_state.active, option->position, option->targets);
        moveOn(m_state, m_log);
        return {};
    }

    Status operator()(const action::Pass& /*pass*/) const {
        WL_TRY(awaitsTarget());
        pass(m_state, m_log);
        return {};
    }

    Status operator()(const action::Cast& spell) const {
        WL_TRY(betweenTurns());
        WL_TRY(validateName(spell.name));
        WL_TRY(onField(spell.target));
        WL_TRY(effectFits(spell));
        const action::AddModifier bonus{.label = spell.name,
                                        .what = spell.what,
                                        .unit = spell.target,
                                        .value = spell.amount,
                                        .rounds = spell.rounds};
        const Result<Modifier> modifier =
            spell.effect == SpellEffect::Modifier ? modifierFrom(m_battle, bonus) : Modifier();
        WL_TRY(modifier);
        if (spell.caster)
            WL_TRY(spendSlots(*spell.caster, spell));

        const int hits = unit(spell.target).hits;
        switch (spell.effect) {
        case SpellEffect::Hits: takeHits(m_state, m_log, spell.target, spell.amount); break;
        case SpellEffect::Restore: setHits(spell.target, std::max(0, hits - spell.amount)); break;
        case SpellEffect::Disarray: setCondition(spell.target, UnitCondition::Disarray); break;
        case SpellEffect::Rally: setCondition(spell.target, UnitCondition::Steady); break;
        case SpellEffect::Remove: setCondition(spell.target, UnitCondition::Routed); break;
        case SpellEffect::Modifier: record(m_state, m_log, event::ModifierAdded{*modifier}); break;
        }
        moveOn(m_state, m_log);
        return {};
    }

    Status operator()(const action::SetUnit& set) const {
        WL_TRY(betweenTurns());
        WL_TRY(figureWithin(Text::tr("Hits"), set.hits, 0, 2 * limits::stackHitDice));
        if (set.condition == UnitCondition::Disarray)
            WL_TRY(hasMind(set.unit));
        setHits(set.unit, set.hits);
        setCondition(set.unit, set.condition);
        moveOn(m_state, m_log);
        return {};
    }

    Status operator()(const action::SetHp& set) const {
        WL_TRY(checkHp(m_battle, set.hero, set.hp));
        const HeroState& hero = m_state.heroes[set.hero];
        const SideState& side = m_state.sides[hero.side];
        record(m_state, m_log, event::HpChanged{set.hero, hero.supplies.hp, set.hp});
        const CommanderStatus status = set.hp == 0 ? CommanderStatus::Fallen : CommanderStatus::OnField;
        if (side.commander == set.hero && side.commanderStatus != CommanderStatus::Left &&
            side.commanderStatus != status) {
            record(m_state, m_log, event::CommanderChanged{hero.side, status});
            if (!m_state.ending)
                passCommand(m_state, m_log, m_battle.setup(), hero.side);
        }
        return {};
    }

    Status operator()(const action::SetCommander& set) const {
        WL_TRY(notEnded(m_battle));
        const SideState& side = m_state.sides[set.side];
        if (side.commanderStatus == set.status)
            return fail(Text::tr("That is how the commander stands already."));
        record(m_state, m_log, event::CommanderChanged{set.side, set.status});
        if (side.commander) {
            const int before = m_state.heroes[*side.commander].supplies.hp;
            const int hp = set.status == CommanderStatus::Fallen    ? 0
                           : set.status == CommanderStatus::OnField ? std::max(1, before)
                                                                    : before;
            if (hp != before)
                record(m_state, m_log, event::HpChanged{*side.commander, before, hp});
        }
        passCommand(m_state, m_log, m_battle.setup(), set.side);
        return {};
    }

    Status operator()(const action::Appoint& choice) const {
        WL_TRY(notEnded(m_battle));
        const HeroState& hero = m_state.heroes[choice.hero];
        const SideState& side = m_state.sides[hero.side];
        if (hero.supplies.hp == 0)
            return fail(fill(Text::tr("%1 is down."), nameOf(choice.hero)));
        if (side.commander == choice.hero && side.commanderStatus == CommanderStatus::OnField)
            return fail(fill(Text::tr("%1 is in command already."), nameOf(choice.hero)));
        return happen(
            event::CommanderAppointed{hero.side, choice.hero, m_battle.forces().heroes[choice.hero].stats.charisma});
    }

    Status operator()(const action::Lead& choice) const { return lead(m_battle, m_state, m_log, choice); }

    Status operator()(const action::MarkMission& mark) const {
        const std::optional<Mission>& mission = m_battle.setup().mission;
        if (!mission)
            return fail(Text::tr("This battle was set up without a mission."));
        if (mark.endBattle && mark.status == MissionStatus::Open)
            return fail(Text::tr("A mission that is still open cannot end the battle."));
        if (mark.endBattle)
            WL_TRY(notEnded(m_battle));
        record(m_state, m_log, event::MissionMarked{mark.status});
        PerSide<Fate> fates{Fate::Withdrew, Fate::Withdrew};
        fates[mark.status == MissionStatus::Won ? mission->side : foeOf(mission->side)] = Fate::Held;
        return mark.endBattle ? end(fates, Ending::Mission) : Status();
    }

    Status operator()(const action::Reinforce& arrival) const {
        for (const BattleUnit& unit : arrival.forces.units)
            WL_TRY(figureWithin(fill(Text::tr("The HD of %1"), m_battle.nameOf(NameKind::Troops, unit.name)),
                                unit.startHd(), 1, limits::stackHitDice));
        unitsJoin(m_state, m_log, arrival.forces);
        Forces all = m_battle.forces();
        appendForces(all, arrival.forces);
        appointNamedLeaders(m_state, m_log, all, arrival.forces);
        noteIfPlanned(arrival);
        return {};
    }

private:
    const UnitState& unit(UnitIx who) const { return m_state.units[who]; }

    void setHits(UnitIx who, int hits) const {
        if (hits != unit(who).hits)
            record(m_state, m_log, event::HitsChanged{who, hits - unit(who).hits, hits});
    }

    void setCondition(UnitIx who, UnitCondition condition) const {
        if (condition != unit(who).condition)
            record(m_state, m_log, event::ConditionChanged{who, condition});
    }

    Status onField(UnitIx who) const {
        return unit(who).isOnField() ? Status() : fail(fill(Text::tr("%1 is no longer on the field."), nameOf(who)));
    }

    Status hasMind(UnitIx who) const {
        return unit(who).mindless ? fail(fill(Text::tr("%1 is mindless, and never in disarray."), nameOf(who)))
                                  : Status();
    }

    Status noTurnInHand() const {
        WL_TRY(nothingAwaited(m_battle));
        if (m_state.stage != TurnStage::ChooseUnit)
            return fail(fill(Text::tr("%1 has yet to choose a target or pass."), nameOf(m_state.active)));
        return {};
    }

    /// Before initiative counts too.
    Status betweenTurns() const {
        WL_TRY(notEnded(m_battle));
        return m_state.phase == UnitPhase::Initiative && !m_state.checking ? Status() : noTurnInHand();
    }

    Status awaitsTarget() const {
        if (m_state.stage == TurnStage::Rally)
            return fail(fill(Text::tr("%1 is in disarray, and must roll to rally."), nameOf(m_state.active)));
        if (m_state.stage != TurnStage::ChooseTarget)
            return fail(Text::tr("No unit has a target to choose now."));
        return m_state.checking ? nothingAwaited(m_battle) : Status();
    }

    Status effectFits(const action::Cast& spell) const {
        if (spell.effect == SpellEffect::Hits || spell.effect == SpellEffect::Restore)
            return figureWithin(Text::tr("The number of HD"), spell.amount, 1, limits::stackHitDice);
        if (spell.effect == SpellEffect::Rally && unit(spell.target).condition != UnitCondition::Disarray)
            return fail(fill(Text::tr("%1 is not in disarray."), nameOf(spell.target)));
        return spell.effect == SpellEffect::Disarray ? hasMind(spell.target) : Status();
    }

    Status spendSlots(HeroIx who, const action::Cast& spell) const {
        const HeroState& caster = m_state.heroes[who];
        WL_TRY(figureWithin(Text::tr("The spell's level"), spell.level, 1, static_cast<int>(SpellSlots().size())));
        const int cost = spellCost(unit(spell.target));
        const SpellSlots spent = slotsToSpend(caster.supplies.spellSlots, spell.level, cost);
        const int found = std::accumulate(spent.begin(), spent.end(), 0);
        if (!spell.overrule) {
            if (caster.supplies.hp == 0)
                return fail(fill(Text::tr("%1 is down."), nameOf(who)));
            if (caster.casterLevel < m_state.rules.casterLevel)
                return fail(fill(Text::tr("%1 is a caster of level %2, and it takes level %3 to affect a unit."),
                                 nameOf(who), caster.casterLevel, m_state.rules.casterLevel));
            if (caster.lastCastRound == m_state.round)
                return fail(fill(Text::tr("%1 has already cast a spell this round."), nameOf(who)));
            if (found < cost)
                return fail(fill(
                    Text::tr("The spell costs a slot of level %1 or higher for each HD of %2: %3 in all. %4 has %5."),
                    spell.level, nameOf(spell.target), cost, nameOf(who), found));
        }
        return happen(event::SlotsSpent{who, spent});
    }
};

} // namespace

void openBattle(State& state, EventLog& log, const BattleSetup& setup) {
    unitsJoin(state, log, setup.forces);
    for (const Side side : bothSides) {
        const BattleSide& own = setup.sides[side];
        const BattleHero* hero = own.general ? &setup.forces.heroes[*own.general] : nullptr;
        record(state, log,
               event::CommanderAppointed{side, own.general,
                                         hero ? hero->stats.charisma : own.options.get<UnitSide>().commanderCha});
        if (hero && hero->supplies.hp == 0)
            record(state, log, event::CommanderChanged{side, CommanderStatus::Fallen});
        passCommand(state, log, setup, side);
    }
    appointNamedLeaders(state, log, setup.forces, setup.forces);
    beginRound(state, log);
}

Status referee(const Battle& battle, State& state, EventLog& log, const Action& action) {
    return refer<OwnActions>(action, UnitReferee(battle, state, log));
}

} // namespace warledger::units
