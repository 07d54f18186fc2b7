// The Narrator's words for the combat tracker. Blows go to the log alone, and arrivals and falls to the story too.

#include "core/base/Text.h"
#include "core/view/Narrator.h"
#include "core/view/Words.h"

#include <QRegularExpression>

namespace warledger {
namespace {

/// "Ogre 1", "Ogre 2" and "Ogre 3" become "Ogre 1 to 3".
QStringList withGroupsCounted(const QStringList& names) {
    static const QRegularExpression number(R"( \d+$)");
    QStringList kinds = names;
    kinds.replaceInStrings(number, QString());
    QStringList told;
    for (qsizetype each = 0; each < names.size(); ++each) {
        if (const qsizetype count = kinds.count(kinds[each]); count < 3 || kinds.indexOf(kinds[each]) == each)
            told << (count < 3 ? names[each]
                               : fill(Text::tr("%1 to %2"), names[each],
                                      names[kinds.lastIndexOf(kinds[each])].section(' ', -1)));
    }
    return told;
}

} // namespace

template <class Said>
const Fighter* Narrator::seenFighter(const Said& said) const {
    const std::optional<FighterIx> found = m_tracker.find(said);
    // Whether a foe is hidden goes by how it stands in the end, as it does for a unit.
    return found && !m_secrets.hides(m_battle.tracker().fighters[*found]) ? &m_battle.tracker().fighters[*found]
                                                                          : nullptr;
}

Narrator::Line Narrator::aboutFighter(const Fighter& fighter, Happening what, const QString& text) const {
    return {what, fighter.foe.side, m_secrets.name(fighter), text};
}

void Narrator::followFight() {
    if (m_battle.tracker().fighters.empty() || !Tracker::heeds(m_battle, *m_entry))
        return;
    const Tracker before = m_inWords ? m_tracker : Tracker();
    m_tracker.follow(m_battle, *m_entry);
    if (!m_inWords)
        return;
    m_entry->action.visit(TrackerActions(), [&](const auto& said) { this->tellFight(said, before); });
    if (!acting<action::MarkCondition>() && before.isDuel() == m_tracker.isDuel())
        tellEndedConditions(before);
}

void Narrator::tellFight(const action::JoinFight& /*joining*/, const Tracker& before) {
    PerSide<QStringList> came;
    for (const FightMember& member : m_tracker.fight.members) {
        const Fighter& fighter = m_battle.tracker().fighters[member.fighter];
        if (!before.fight.find(member.fighter) && !m_secrets.hides(fighter))
            came[fighter.foe.side] << m_secrets.name(fighter);
    }
    const Side party = sideOfParty(m_battle);
    const QString ours = listed(withGroupsCounted(came[party]));
    const QString theirs = listed(withGroupsCounted(came[foeOf(party)]));
    if (!ours.isEmpty() && !theirs.isEmpty())
        relate({Happening::Note, party, {}, fill(Text::tr("%1 came to blows with %2."), ours, theirs)});
    else if (!ours.isEmpty() || !theirs.isEmpty())
        relate({Happening::Note,
                ours.isEmpty() ? foeOf(party) : party,
                {},
                fill(Text::tr("%1 joined the fight."), ours + theirs)});
}

void Narrator::tellFight(const action::ChangeHp& said, const Tracker& before) {
    m_tellsFalls = false;
    const Fighter* fighter = seenFighter(said);
    if (!fighter)
        return;
    const FighterIx position = m_tracker.find(said).value_or(0);
    const auto* changed = said.hero ? m_entry->find<event::HpChanged>() : nullptr;
    const Fighter& now = m_tracker.fighters[position];
    const bool wasDown = changed ? changed->before == 0 : before.fighters[position].foeIsDown;
    const bool isDown = changed ? changed->hp == 0 : now.foeIsDown;
    const bool showsFigures = m_secrets.showsStatistics(fighter->foe.side);
    const Name who = m_secrets.name(*fighter);
    const Name striker = said.by && !m_secrets.hides(*said.by) ? name(*said.by) : Name();
    const int lost = changed ? changed->before - changed->hp : now.damage - before.fighters[position].damage;
    const int change = said.change.value_or(-lost);

    std::optional<int> left = now.foeHp();
    if (changed && showsHp(changed->hero))
        left = changed->hp;
    if (showsFigures && (said.change || left)) {
        const QString text = !said.change        ? fill(Text::tr("%1 had %2 hp."), who, left.value_or(0))
                             : change > 0        ? fill(Text::tr("%1 regained %2 hp."), who, change)
                             : striker.isEmpty() ? fill(Text::tr("%1 took %2 damage."), who, -change)
                                                 : fill(Text::tr("%1 hit %2 for %3."), striker, who, -change);
        say(aboutFighter(*fighter, change == 0 ? Happening::Routine : Happening::Blow, text));
        if (said.change && left)
            m_round->lines.back().sum = fill(Text::tr("%1 hp left"), *left);
    } else if (change != 0 && wasDown == isDown) {
        say(aboutFighter(*fighter, Happening::Blow,
                         change > 0          ? fill(Text::tr("%1 was healed."), who)
                         : striker.isEmpty() ? fill(Text::tr("%1 was wounded."), who)
                                             : fill(Text::tr("%1 wounded %2."), striker, who)));
    }
    // The result of a duel tells of a fall in it, and event::HpChanged of a hero who rises.
    if (isDown && !wasDown && !m_tracker.isDuel())
        relate(aboutFighter(*fighter, said.hero || now.foe.commands ? Happening::Fall : Happening::Blow,
                            striker.isEmpty() ? fill(Text::tr("%1 fell."), who)
                                              : fill(Text::tr("%1 felled %2."), striker, who)));
    else if (wasDown && !isDown && !said.hero)
        relate(aboutFighter(*fighter, Happening::Blow, fill(Text::tr("%1 rose again."), who)));
}

void Narrator::tellFight(const action::MarkCondition& said, const Tracker& /*before*/) {
    const Fighter* fighter = seenFighter(said);
    if (!fighter)
        return;
    const QString pattern = !said.rounds        ? Text::tr("%1: %2.")
                            : *said.rounds <= 0 ? Text::tr("%1: no longer %2.")
                            : *said.rounds == 1 ? Text::tr("%1: %2 for a round.")
                                                : Text::tr("%1: %2 for %3 rounds.");
    const Name who = m_secrets.name(*fighter);
    const QString condition = m_secrets.clean(said.name);
    say(aboutFighter(*fighter, Happening::Blow,
                     said.rounds > 1 ? fill(pattern, who, condition, *said.rounds) : fill(pattern, who, condition)));
}

void Narrator::tellFight(const action::LeaveFight& said, const Tracker& /*before*/) {
    if (const Fighter* fighter = seenFighter(said))
        say(aboutFighter(*fighter, Happening::Routine, fill(Text::tr("%1 left the fight."), m_secrets.name(*fighter))));
    else if (!said.hero && !said.foe && m_secrets.isGm())
        say({.text = Text::tr("The fight was over.")});
}

void Narrator::tellFight(const action::SetFighter& said, const Tracker& /*before*/) {
    if (const Fighter* fighter = seenFighter(said); fighter && said.hidden == false)
        say(aboutFighter(*fighter, Happening::Note, fill(Text::tr("%1 came into view."), m_secrets.name(*fighter))));
}

void Narrator::tellEndedConditions(const Tracker& before) {
    for (const FightMember& was : before.fight.members) {
        const FightMember* now = m_tracker.fight.find(was.fighter);
        const Fighter& fighter = m_battle.tracker().fighters[was.fighter];
        for (const FightCondition& condition : was.conditions) {
            if (now && !m_secrets.hides(fighter) &&
                std::ranges::count(now->conditions, condition.name, &FightCondition::name) == 0)
                say(aboutFighter(
                    fighter, Happening::Routine,
                    fill(Text::tr("%1: no longer %2."), m_secrets.name(fighter), m_secrets.clean(condition.name))));
        }
    }
}

} // namespace warledger
