#include "core/systems/units/Narration.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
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

} // namespace

void UnitNarrator::tellOwn(const Action& action) {
    if (!m_entry->ask || m_entry->ask->key.kind != UnitRoll::Morale)
        m_blow.reset();
    action.visit(units::OwnActions(), [this](const auto& said) { this->tell(said); });
}

void UnitNarrator::tellOwn(const Event& event) {
    event.visit(units::OwnEvents(), [this](const auto& fact) { this->tell(fact); });
}

void UnitNarrator::beforeEnding() {
    if (!m_missed.isEmpty())
        m_story << missesSummary();
    m_missed.clear();
}

void UnitNarrator::finishStory() {
    beforeEnding();
    m_blow.reset();
}

bool UnitNarrator::hidesTarget() const {
    const auto* attack = m_entry->find<event::UnitAttacked>();
    return attack && (!m_secrets.showsStatistics(sideOf(attack->target)) || m_secrets.hides(attack->target));
}

QString UnitNarrator::arithmetic(const PendingRoll& ask, int roll) const {
    if (ask.key.kind != UnitRoll::Attack || !m_secrets.descendingAc())
        return Narrator::arithmetic(ask, roll);
    // The attack bonus moves across, to become the THAC0 from which the AC is taken.
    const int base = armourBase(m_battle.setup().houseRules);
    PendingRoll rolled{.key = ask.key, .dice = ask.dice};
    int bonus = 0;
    for (const Term& term : ask.bonus.terms) {
        if (term.reason == Reason::AttackBonus)
            bonus += term.value;
        else
            rolled.bonus.add(term.reason, term.value, term.modifier);
    }
    const QString total = Narrator::arithmetic(rolled, roll);
    const int thac0 = flipArmourScale(bonus, base);
    if (ask.test == Test::Table)
        return fill(Text::tr("%1 with THAC0 %2"), total, figureText(thac0));
    const int armour = flipArmourScale(ask.target.total, base);
    QString changes;
    for (const Term& term : ask.target.terms) {
        if (term.reason == Reason::Gm)
            changes += fill(" (%1 %2)", signedText(-term.value), termLabel(term, m_secrets.modifierLabels()));
    }
    QString text = fill(Text::tr("%1 against THAC0 %2 − AC %3%4 = %5"), total, figureText(thac0), figureText(armour),
                        changes, figureText(thac0 - armour));
    if ((roll + rolled.bonus.total >= thac0 - armour) == ask.succeeds(roll))
        return text;
    return fill(ask.succeeds(roll) ? Text::tr("%1; a natural %2 always hits")
                                   : Text::tr("%1; a natural %2 always fails"),
                text, roll);
}

QString UnitNarrator::missesSummary() const {
    constexpr qsizetype mostNamed = 3;
    return m_missed.size() > mostNamed ? fill(Text::tr("%1 attacks missed."), m_missed.size())
                                       : sentence(fill(Text::tr("%1 missed."), listed(m_missed)));
}

void UnitNarrator::tell(const action::Cast& cast) {
    const bool seenCaster = cast.caster && !m_secrets.hides(*cast.caster);
    if (m_secrets.hides(cast.target) && !seenCaster)
        return;
    const QString spell = m_secrets.clean(cast.name);
    const QString target = name(cast.target);
    QString text = seenCaster ? fill(Text::tr("%1 cast %2 on %3"), name(*cast.caster), spell, target)
                              : fill(Text::tr("%1 took effect on %2"), spell, target);
    if (cast.effect == action::SpellEffect::Modifier && m_secrets.showsStatistics(sideOf(cast.target)) &&
        !m_secrets.hides(cast.target))
        text += fill(Text::tr(": %1 to %2"), signedText(cast.amount), label(cast.what).toLower());
    relate({Happening::Spell, seenCaster ? sideOf(*cast.caster) : sideOf(cast.target), spell, text + '.'});
}

void UnitNarrator::tell(const action::FightOn& /*order*/) {
    relate({.what = Happening::Note, .text = Text::tr("The battle went on in spite of the deadlock.")});
}

std::optional<HeroIx> UnitNarrator::commanderOf(Side side) const {
    std::optional<HeroIx> hero = m_battle.setup().sides[side].general;
    for (std::size_t earlier = 0; earlier < m_position; ++earlier) {
        for (const Event& event : m_battle.entries()[earlier]->events) {
            if (const auto* appointed = event.as<event::CommanderAppointed>(); appointed && appointed->side == side)
                hero = appointed->hero;
        }
    }
    return hero;
}

void UnitNarrator::tell(const event::CommanderAppointed& appointed) {
    const bool opens = acting<action::Begin>() && appointed.hero == m_battle.setup().sides[appointed.side].general;
    if (!opens && appointed.hero && !m_secrets.hides(*appointed.hero))
        relate(about(*appointed.hero, Happening::Note, fill(Text::tr("%1 took command."), name(*appointed.hero))));
}

void UnitNarrator::tell(const event::ArmyChecked& check) {
    relate({Happening::Morale, check.side, name(check.side),
            fill(check.passed ? Text::tr("%1 fought on in spite of the losses.") : Text::tr("%1 broke off the fight."),
                 name(check.side)),
            true});
    addRow(label(UnitRoll::ArmyMorale), check.passed ? Text::tr("Fights on") : Text::tr("Breaks off"));
}

void UnitNarrator::tell(const event::CommanderChanged& changed) {
    const std::optional<HeroIx> hero = commanderOf(changed.side);
    if (hero && m_secrets.hides(*hero))
        return;
    const QString who = hero ? name(*hero) : fill(Text::tr("The commander of %1"), name(changed.side));
    if (changed.status == CommanderStatus::OnField)
        relate({Happening::Note, changed.side, who, fill(Text::tr("%1 took command again."), who)});
    else if (changed.status == CommanderStatus::Left)
        relate({Happening::Fall, changed.side, who, fill(Text::tr("%1 left the field."), who)});
    else if (acting<action::SetCommander>())
        relate({Happening::Fall, changed.side, who, fill(Text::tr("%1 fell."), who)});
}

void UnitNarrator::tell(const event::InitiativeRolled& rolled) {
    say({Happening::Routine, rolled.side, name(rolled.side),
         fill(Text::tr("%1 had %2 for initiative."), name(rolled.side), figureText(rolled.total)), true});
    m_totals[rolled.side] = rolled.total;
}

void UnitNarrator::tell(const event::InitiativeTied& /*tie*/) {
    say({.text = Text::tr("The initiative was tied, and rolled again.")});
}

void UnitNarrator::tell(const event::InitiativeWon& won) {
    relate({Happening::Routine, won.side, name(won.side), fill(Text::tr("%1 moved first."), name(won.side))});
    m_round->rolls.push_back(
        {won.side, name(won.side), label(UnitRoll::Initiative),
         fill(Text::tr("%1 against %2"), figureText(m_totals[won.side]), figureText(m_totals[foeOf(won.side)])),
         Text::tr("Moves first")});
}

void UnitNarrator::tell(const event::UnitPassed& passed) {
    if (!m_secrets.hides(passed.unit))
        say(about(passed.unit, Happening::Routine,
                  fill(passed.hadTarget ? Text::tr("%1 held back.") : Text::tr("%1 had nobody to attack."),
                       name(passed.unit))));
}

void UnitNarrator::tell(const event::TargetChosen& chosen) {
    const auto* aim = acting<action::Aim>();
    if (aim && aim->overrule && !m_secrets.hides(chosen.unit))
        relate(about(chosen.unit, Happening::Note,
                     fill(Text::tr("The GM let %1 attack %2."), name(chosen.unit), name(chosen.target))));
}

void UnitNarrator::tell(const event::BreakOffTried& tried) {
    if (m_secrets.hides(tried.unit))
        return;
    relate(about(
        tried.unit, Happening::Morale,
        fill(tried.passed ? Text::tr("%1 broke away to attack %2.") : Text::tr("%1 could not break away from %2."),
             name(tried.unit), name(tried.target)),
        true));
    addRow(label(UnitRoll::BreakOff), tried.passed ? Text::tr("Breaks away") : Text::tr("Stays in the melee"));
}

void UnitNarrator::tell(const event::RallyTried& tried) {
    if (m_secrets.hides(tried.unit))
        return;
    relate(about(tried.unit, Happening::Morale,
                 fill(tried.passed ? Text::tr("%1 rallied.") : Text::tr("%1 failed to rally."), name(tried.unit)),
                 true));
    addRow(label(UnitRoll::Rally), tried.passed ? Text::tr("Rallies") : Text::tr("Still in disarray"));
}

void UnitNarrator::tell(const event::UnitAttacked& attack) {
    if (m_secrets.hides(attack.unit) && m_secrets.hides(attack.target))
        return;
    const QString unit = name(attack.unit);
    const QString target = name(attack.target);
    if (attack.hit) {
        m_blow = Blow{attack.unit, attack.target, m_story.size()};
        relate(about(attack.unit, Happening::Blow, fill(blowSentence(UnitCondition::Steady), unit, target), true));
    } else {
        say(about(attack.unit, Happening::Routine, fill(Text::tr("%1 missed %2."), unit, target), true));
        m_missed << unit;
    }
    addRow(fill(Text::tr("Attack on %1"), target), attack.hit ? Text::tr("Hit") : Text::tr("Miss"));
}

void UnitNarrator::tell(const event::HitsChanged& changed) {
    if (m_secrets.hides(changed.unit) || m_entry->ask || changed.change == 0)
        return;
    const QString unit = name(changed.unit);
    relate(about(changed.unit, Happening::Blow,
                 changed.change < 0 ? fill(Text::tr("%1 regained %2 HD."), unit, -changed.change)
                                    : fill(Text::tr("%1 took %2."), unit,
                                           counted(changed.change, Text::tr("1 hit"), Text::tr("%1 hits")))));
}

void UnitNarrator::tell(const event::UnitChecked& check) {
    if (m_secrets.hides(check.unit))
        return;
    say(about(check.unit, Happening::Morale,
              fill(check.passed ? Text::tr("%1 passed the morale check.") : Text::tr("%1 failed the morale check."),
                   name(check.unit)),
              true));
    addRow(label(UnitRoll::Morale), check.passed ? Text::tr("Holds") : Text::tr("Fails"));
}

void UnitNarrator::tell(const event::ConditionChanged& changed) {
    const bool byRally = m_entry->ask && m_entry->ask->key.kind == UnitRoll::Rally;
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
    if (m_entry->ask && !m_secrets.hidesRoller(m_entry->ask->key) && !m_round->rolls.empty())
        m_round->rolls.back().result += "; " + label(changed.condition).toLower();
}

void UnitNarrator::tell(const event::MissionMarked& marked) {
    const std::optional<Mission>& mission = m_battle.setup().mission;
    const QString pattern = marked.status == MissionStatus::Won    ? Text::tr("The mission succeeded: %1.")
                            : marked.status == MissionStatus::Lost ? Text::tr("The mission failed: %1.")
                                                                   : Text::tr("The mission was in doubt again: %1.");
    if (mission)
        relate({Happening::Mission, mission->side, Text::tr("Mission"), fill(pattern, m_secrets.clean(mission->name))});
}

void UnitNarrator::tell(const event::UnitRecoveryRolled& die) {
    if (!m_secrets.hides(die.unit))
        say(about(
            die.unit, Happening::Routine,
            fill(die.recovered ? Text::tr("%1 regained 1 HD.") : Text::tr("%1 lost 1 HD for good."), name(die.unit)),
            true));
}

} // namespace warledger
