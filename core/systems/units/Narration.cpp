#include "core/systems/units/ViewParts.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/systems/units/System.h"
#include "core/systems/units/TrickRules.h"
#include "core/systems/units/Wording.h"
#include "core/view/Words.h"

namespace warledger {

namespace {

QString conditionSentence(UnitCondition condition) {
    switch (condition) {
    case UnitCondition::Steady: return Text::tr("%1 stood steady again.");
    case UnitCondition::Disarray: return Text::tr("%1 fell into disarray.");
    case UnitCondition::Routed: return Text::tr("%1 fled the field.");
    case UnitCondition::Wiped: return Text::tr("%1 perished.");
    }
    return {};
}

QString blowSentence(UnitCondition condition) {
    switch (condition) {
    case UnitCondition::Steady: return Text::tr("%1 hit %2.");
    case UnitCondition::Disarray: return Text::tr("%1 threw %2 into disarray.");
    case UnitCondition::Routed: return Text::tr("%1 drove %2 from the field.");
    case UnitCondition::Wiped: return Text::tr("%1 wiped out %2.");
    }
    return {};
}

class UnitNarrator : public Narrator {
public:
    using Narrator::Narrator;

    void run() {
        while (tellRound<units::OwnActions, units::OwnEvents>([this](const auto& what) { this->tell(what); })) {
            tellMisses();
            m_blow.reset();
        }
    }

private:
    void tell(const Entry& entry) {
        if (!entry.awaited || entry.awaited->key.kind != UnitRoll::Morale)
            m_blow.reset();
        m_tellsFalls = !acting<action::SetCommander>();
        m_byAbility = m_isRoutine = false;
        const auto* attack = entry.find<event::UnitAttacked>();
        if (!attack || !entry.awaited || !showsModifiers())
            return;
        PendingRoll pending = *entry.awaited;
        if (!m_secrets.showsStatistics(sideOf(attack->target)) || m_secrets.hides(attack->target)) {
            pending.test = Test::Table;
            pending.target = {};
        }
        m_sum = fill("%1: %2", pending.dice.toString(), attackSum(pending, acting<action::Roll>()->value));
    }

    void tell(const event::BattleEnded& /*ended*/) { tellMisses(); }

    void tellMisses() {
        if (!m_missed.empty())
            m_story << missesSummary();
        m_missed.clear();
    }

    QString attackSum(const PendingRoll& pending, int roll) const {
        if (!m_secrets.descendingAc())
            return sumText(pending, roll, m_secrets.modifierLabels());
        // The attack bonus moves across, to become the THAC0 from which the AC is taken.
        const int base = armourBase(m_battle.setup().houseRules);
        PendingRoll rolled{.key = pending.key, .dice = pending.dice};
        int bonus = 0;
        for (const Term& term : pending.bonus.terms) {
            if (term.reason == Reason::AttackBonus)
                bonus += term.value;
            else
                rolled.bonus.add(term.reason, term.value, term.modifier);
        }
        const QString total = sumText(rolled, roll, m_secrets.modifierLabels());
        const int thac0 = flipArmourScale(bonus, base);
        if (pending.test == Test::Table)
            return fill(Text::tr("%1 with THAC0 %2"), total, figureText(thac0));
        const int armour = flipArmourScale(pending.target.total, base);
        QString changes;
        for (const Term& term : pending.target.terms) {
            if (term.reason != UnitReason::ArmourClass)
                changes += fill(" (%1 %2)", signedText(-term.value), termLabel(term, m_secrets.modifierLabels()));
        }
        QString text = fill(Text::tr("%1 against THAC0 %2 − AC %3%4 = %5"), total, figureText(thac0),
                            figureText(armour), changes, figureText(thac0 - armour));
        if ((roll + rolled.bonus.total >= thac0 - armour) == pending.succeeds(roll))
            return text;
        return fill(pending.succeeds(roll) ? Text::tr("%1; a natural %2 always hits")
                                           : Text::tr("%1; a natural %2 always fails"),
                    text, roll);
    }

    QString missesSummary() const {
        constexpr std::size_t mostNamed = 3;
        return m_missed.size() > mostNamed ? fill(Text::tr("%1 attacks missed."), m_missed.size())
                                           : fill(Text::tr("%1 missed."), Name::listOf(m_missed));
    }

    void tell(const action::Cast& cast) {
        const bool seenCaster = cast.caster && !m_secrets.hides(*cast.caster);
        if (m_secrets.hides(cast.target) && !seenCaster)
            return;
        const QString spell = m_secrets.clean(cast.name);
        const Name target = name(cast.target);
        QString text = seenCaster ? fill(Text::tr("%1 cast %2 on %3"), name(*cast.caster), spell, target)
                                  : fill(Text::tr("%1 took effect on %2"), spell, target);
        if (cast.effect == action::SpellEffect::Modifier && m_secrets.showsStatistics(sideOf(cast.target)) &&
            !m_secrets.hides(cast.target))
            text += fill(Text::tr(": %1 to %2"), signedText(cast.amount), label(cast.what).toLower());
        relate({Happening::Spell, seenCaster ? sideOf(*cast.caster) : sideOf(cast.target), spell, text + '.'});
    }

    void tell(const event::AbilityUsed& used) {
        const Ability& ability = m_forces.units[used.unit].creature.abilities[static_cast<std::size_t>(used.ability)];
        m_byAbility = true;
        m_isRoutine = ability.timing == AbilityTiming::EachRound && ability.effect == AbilityEffect::Restore;
        m_blow.reset();
        std::vector<Name> targets;
        for (const UnitIx target : used.targets) {
            if (!m_secrets.hides(target))
                targets.push_back(name(target));
        }
        const bool isSeen = !m_secrets.hides(used.unit);
        if (!isSeen && targets.empty())
            return;
        // The name of a hidden unit's ability would say what the unit is.
        const QString what = isSeen ? m_secrets.clean(ability.name) : Text::tr("an ability");
        QString text = ability.on == AbilityTarget::Self || targets.empty()
                           ? fill(Text::tr("%1 used %2"), name(used.unit), what)
                           : fill(Text::tr("%1 used %2 on %3"), name(used.unit), what, Name::listOf(targets));
        if (isModifier(ability.effect) && isSeen && m_secrets.showsStatistics(sideOf(used.unit)))
            text += fill(Text::tr(": %1 to %2"), signedText(ability.amount),
                         label(units::modifiedBy(ability.effect)).toLower());
        const Line line{m_isRoutine ? Happening::Routine : Happening::Spell, sideOf(used.unit),
                        isSeen ? what : QString(), text + '.'};
        m_isRoutine ? sayByTheRules(line) : relate(line);
    }

    /// For what the rules did as a round began, though the entry that ended the last one was the GM's word.
    void sayByTheRules(const Line& line) {
        say(line);
        m_round->lines.back().overruling = false;
    }

    void tell(const event::Surprised& surprised) {
        relate({Happening::Blow, surprised.side, name(surprised.side),
                fill(Text::tr("Surprise cost %1 the round."), name(surprised.side))});
    }

    void tell(const event::Flanked& /*flanked*/) {
        if (const auto* chosen = m_entry->find<event::TargetChosen>(); chosen && !m_secrets.hides(chosen->unit))
            relate(about(chosen->unit, Happening::Routine,
                         fill(Text::tr("%1 fell on the flank of %2."), name(chosen->unit), name(chosen->target))));
    }

    void tell(const event::WallStruck& struck) {
        const Line line = about(
            struck.unit, struck.hit ? Happening::Blow : Happening::Routine,
            fill(struck.hit ? Text::tr("%1 hit the wall.") : Text::tr("%1 missed the wall."), name(struck.unit)), true);
        struck.hit ? relate(line) : say(line);
        addRow(Text::tr("Attack on the wall"), struck.hit ? Text::tr("Hit") : Text::tr("Miss"));
    }

    void tell(const event::WallChanged& changed) {
        const Name side = name(changed.side);
        if (changed.left == 0)
            relate({Happening::Blow, changed.side, side, fill(Text::tr("The wall of %1 was breached."), side)});
        else
            say({Happening::Routine, changed.side, side,
                 fill(Text::tr("The wall of %1 could take %2."), side,
                      counted(changed.left, Text::tr("1 more hit"), Text::tr("%1 more hits")))});
    }

    void tell(const action::FightOn& /*order*/) {
        relate({.what = Happening::Note, .text = Text::tr("The battle went on in spite of the deadlock.")});
    }

    /// The side's commander as the entry in hand began.
    std::optional<HeroIx> commanderOf(Side side) const {
        std::optional<HeroIx> hero = m_battle.setup().sides[side].general;
        for (std::size_t earlier = 0; earlier < m_position; ++earlier) {
            for (const Event& event : m_battle.entries()[earlier]->events) {
                if (const auto* appointed = event.as<event::CommanderAppointed>(); appointed && appointed->side == side)
                    hero = appointed->hero;
            }
        }
        return hero;
    }

    void tell(const event::CommanderAppointed& appointed) {
        const bool opens = acting<action::Begin>() && appointed.hero == m_battle.setup().sides[appointed.side].general;
        if (!opens && appointed.hero && !m_secrets.hides(*appointed.hero))
            relate(about(*appointed.hero, Happening::Note, fill(Text::tr("%1 took command."), name(*appointed.hero))));
    }

    void tell(const event::LeaderAppointed& appointed) {
        if (m_secrets.hides(appointed.unit))
            return;
        if (appointed.hero && !m_secrets.hides(*appointed.hero))
            relate(about(*appointed.hero, acting<action::Begin>() ? Happening::Routine : Happening::Note,
                         fill(Text::tr("%1 led %2."), name(*appointed.hero), name(appointed.unit))));
        else if (const auto* choice = acting<action::Lead>(); choice && !choice->hero && m_secrets.isGm())
            say(about(appointed.unit, Happening::Routine,
                      fill(Text::tr("%1 went on without a leader."), name(appointed.unit))));
    }

    void tell(const event::ArmyChecked& check) {
        relate(
            {Happening::Morale, check.side, name(check.side),
             fill(check.passed ? Text::tr("%1 fought on in spite of the losses.") : Text::tr("%1 broke off the fight."),
                  name(check.side)),
             true});
        addRow(label(UnitRoll::ArmyMorale), check.passed ? Text::tr("Fights on") : Text::tr("Breaks off"));
    }

    void tell(const event::CommanderChanged& changed) {
        const std::optional<HeroIx> hero = commanderOf(changed.side);
        if (hero && m_secrets.hides(*hero))
            return;
        const Name who = hero ? name(*hero) : Name::phrase(fill(Text::tr("The commander of %1"), name(changed.side)));
        if (changed.status == CommanderStatus::OnField)
            relate({Happening::Note, changed.side, who, fill(Text::tr("%1 took command again."), who)});
        else if (changed.status == CommanderStatus::Left)
            relate({Happening::Fall, changed.side, who, fill(Text::tr("%1 left the field."), who)});
        else if (acting<action::SetCommander>())
            relate({Happening::Fall, changed.side, who, fill(Text::tr("%1 fell."), who)});
    }

    void tell(const event::InitiativeRolled& rolled) {
        say({Happening::Routine, rolled.side, name(rolled.side),
             fill(Text::tr("%1 had %2 for initiative."), name(rolled.side), figureText(rolled.total)), true});
        m_totals[rolled.side] = rolled.total;
    }

    void tell(const event::InitiativeTied& /*tie*/) {
        say({.text = Text::tr("The initiative was tied, and rolled again.")});
    }

    void tell(const event::InitiativeWon& won) {
        relate({Happening::Routine, won.side, name(won.side), fill(Text::tr("%1 moved first."), name(won.side))});
        m_round->rolls.push_back(
            {won.side, name(won.side), label(UnitRoll::Initiative),
             fill(Text::tr("%1 against %2"), figureText(m_totals[won.side]), figureText(m_totals[foeOf(won.side)])),
             Text::tr("Moves first")});
    }

    void tell(const event::UnitPassed& passed) {
        if (!m_secrets.hides(passed.unit))
            say(about(passed.unit, Happening::Routine,
                      fill(passed.hadTarget ? Text::tr("%1 held back.") : Text::tr("%1 had nobody to attack."),
                           name(passed.unit))));
    }

    void tell(const event::TargetChosen& chosen) {
        const auto* aim = acting<action::Aim>();
        if (aim && aim->overrule && !m_secrets.hides(chosen.unit))
            relate(about(chosen.unit, Happening::Note,
                         fill(Text::tr("The GM let %1 attack %2."), name(chosen.unit), name(chosen.target))));
    }

    void tell(const event::BreakOffTried& tried) {
        if (m_secrets.hides(tried.unit))
            return;
        relate(about(
            tried.unit, Happening::Morale,
            fill(tried.passed ? Text::tr("%1 broke away to attack %2.") : Text::tr("%1 could not break away from %2."),
                 name(tried.unit), name(tried.target)),
            true));
        addRow(label(UnitRoll::BreakOff), tried.passed ? Text::tr("Breaks away") : Text::tr("Stays in the melee"));
    }

    void tell(const event::RallyTried& tried) {
        if (m_secrets.hides(tried.unit))
            return;
        relate(about(tried.unit, Happening::Morale,
                     fill(tried.passed ? Text::tr("%1 rallied.") : Text::tr("%1 failed to rally."), name(tried.unit)),
                     true));
        addRow(label(UnitRoll::Rally), tried.passed ? Text::tr("Rallies") : Text::tr("Still in disarray"));
    }

    void tell(const event::UnitAttacked& attack) {
        if (m_secrets.hides(attack.unit) && m_secrets.hides(attack.target))
            return;
        const Name unit = name(attack.unit);
        const Name target = name(attack.target);
        if (attack.hit) {
            m_blow = Blow{attack.unit, attack.target, m_story.size()};
            relate(about(attack.unit, Happening::Blow, fill(blowSentence(UnitCondition::Steady), unit, target), true));
        } else {
            say(about(attack.unit, Happening::Routine, fill(Text::tr("%1 missed %2."), unit, target), true));
            m_missed.push_back(unit);
        }
        addRow(fill(Text::tr("Attack on %1"), target), attack.hit ? Text::tr("Hit") : Text::tr("Miss"));
    }

    void tell(const event::HitsChanged& changed) {
        if (m_secrets.hides(changed.unit) || (m_entry->awaited && !m_byAbility) || changed.change == 0)
            return;
        const Name unit = name(changed.unit);
        const Line line =
            about(changed.unit, Happening::Blow,
                  changed.change < 0 ? fill(Text::tr("%1 regained %2 HD."), unit, -changed.change)
                                     : fill(Text::tr("%1 took %2."), unit,
                                            counted(changed.change, Text::tr("1 hit"), Text::tr("%1 hits"))));
        m_isRoutine ? sayByTheRules(line) : relate(line);
    }

    void tell(const event::UnitChecked& check) {
        if (m_secrets.hides(check.unit))
            return;
        say(about(check.unit, Happening::Morale,
                  fill(check.passed ? Text::tr("%1 passed the morale check.") : Text::tr("%1 failed the morale check."),
                       name(check.unit)),
                  true));
        addRow(label(UnitRoll::Morale), check.passed ? Text::tr("Holds") : Text::tr("Fails"));
    }

    void tell(const event::ConditionChanged& changed) {
        const bool byRally = !m_byAbility && m_entry->awaited && m_entry->awaited->key.kind == UnitRoll::Rally;
        if (m_secrets.hides(changed.unit) || byRally)
            return;
        const Line line =
            about(changed.unit, Happening::Blow, fill(conditionSentence(changed.condition), name(changed.unit)));
        if (m_blow && m_blow->target == changed.unit) {
            say(line);
            m_story[m_blow->sentence] =
                sentence(fill(blowSentence(changed.condition), name(m_blow->unit), name(changed.unit)));
        } else {
            relate(line);
        }
        if (m_entry->awaited && !m_byAbility && !m_secrets.hidesRoller(m_entry->awaited->key) &&
            !m_round->rolls.empty())
            m_round->rolls.back().result += "; " + label(changed.condition).toLower();
    }

    void tell(const event::MissionMarked& marked) {
        const std::optional<Mission>& mission = m_battle.setup().mission;
        const QString pattern = marked.status == MissionStatus::Won ? Text::tr("The mission succeeded: %1.")
                                : marked.status == MissionStatus::Lost
                                    ? Text::tr("The mission failed: %1.")
                                    : Text::tr("The mission was in doubt again: %1.");
        const bool staysOpen = marked.status == MissionStatus::Open && m_entry->phase == Phase::Over;
        if (mission)
            relate({Happening::Mission, mission->side, Text::tr("Mission"),
                    fill(staysOpen ? Text::tr("The mission was left undecided: %1.") : pattern,
                         m_secrets.clean(mission->name))});
    }

    void tell(const event::UnitRecoveryRolled& die) {
        if (!m_secrets.hides(die.unit))
            say(about(die.unit, Happening::Routine,
                      fill(die.recovered ? Text::tr("%1 regained 1 HD.") : Text::tr("%1 lost 1 HD for good."),
                           name(die.unit)),
                      true));
    }

    template <class Other>
    void tell(const Other& /*other*/) {}

    // Of the round in hand
    PerSide<int> m_totals{};
    struct Blow {
        UnitIx unit;
        UnitIx target;
        qsizetype sentence = 0;
    };
    std::optional<Blow> m_blow; ///< the hit whose outcome is still to be told
    std::vector<Name> m_missed;
    bool m_byAbility = false; ///< the events that follow are its doing, and not the die's
    bool m_isRoutine = false; ///< it heals each round, which the story leaves out
};

} // namespace

void units::narrate(const ViewInProgress& subject) {
    UnitNarrator(subject).run();
}

} // namespace warledger
