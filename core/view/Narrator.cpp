#include "core/view/Narrator.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Wording.h"
#include "core/view/Words.h"

namespace warledger {

namespace {

QString fateText(const Name& side, Fate fate) {
    switch (fate) {
    case Fate::Held: return fillClause(Text::tr("%1 held the field"), side);
    case Fate::Withdrew: return fillClause(Text::tr("%1 withdrew"), side);
    case Fate::Routed: return fillClause(Text::tr("%1 fled in rout"), side);
    case Fate::Destroyed: return fillClause(Text::tr("%1 had nobody left to fight"), side);
    case Fate::Surrendered: return fillClause(Text::tr("%1 surrendered"), side);
    }
    return side;
}

/// Whether the event ends that round of the fighting.
bool endsRound(const Event& event, std::size_t round) {
    const auto* began = event.as<event::RoundBegan>();
    return began ? std::cmp_greater(began->round, round) : event.is<event::BattleEnded>();
}

QString durationText(std::optional<int> rounds, bool once) {
    if (once)
        return Text::tr("for one roll");
    return rounds ? counted(*rounds, Text::tr("for this round"), Text::tr("for %1 rounds"))
                  : Text::tr("for the rest of the battle");
}

} // namespace

QString sentence(QString text) {
    if (text.startsWith(BattleSecrets::unknownHero()) || text.startsWith(BattleSecrets::unknownUnit()))
        text[0] = text[0].toUpper();
    return text;
}

QString endingText(const BattleSecrets& secrets, const Battle& battle, Ending ending, PerSide<Fate> fates) {
    const Side first = winnerOf(fates) ? foeOf(*winnerOf(fates)) : FirstSide;
    const QString outcome =
        fates[FirstSide] == Fate::Held && fates[SecondSide] == Fate::Held
            ? Text::tr("Both sides held their ground.")
            : fill(Text::tr("%1, and %2."), capitalised(fateText(secrets.name(first), fates[first])),
                   fateText(secrets.name(foeOf(first)), fates[foeOf(first)]));
    switch (ending) {
    case Ending::Nightfall: return fill(Text::tr("Night fell. %1"), outcome);
    case Ending::Deadlock: return fill(Text::tr("Neither side could reach the other. %1"), outcome);
    case Ending::Mission:
        return battle.setup().mission ? fill(Text::tr("The mission decided the day. %1"), outcome) : outcome;
    default: return outcome;
    }
}

std::vector<std::vector<const Event*>> eventsByRound(const Battle& battle) {
    std::vector<std::vector<const Event*>> rounds(1);
    bool isOver = false;
    for (const Entry* entry : battle.entries()) {
        for (const Event& event : entry->events) {
            rounds.back().push_back(&event);
            if (!isOver && endsRound(event, rounds.size())) {
                isOver = event.is<event::BattleEnded>();
                rounds.emplace_back();
            }
        }
    }
    return rounds;
}

void showTracks(const ViewInProgress& subject) {
    const Battle opening = subject.battle.upTo(1);
    AnyState state(subject.battle.rules().emptyState(subject.battle.setup()));
    const auto note = [&subject](const BattleState& now) {
        for (const Side side : bothSides)
            subject.view.sides[side].track.push_back(now.track(side));
    };
    note(*opening.state());
    for (const std::vector<const Event*>& round : eventsByRound(subject.battle)) {
        for (const Event* event : round)
            state->apply(*event);
        note(*state);
    }
}

Narrator::Narrator(const ViewInProgress& subject)
    : m_battle(subject.battle), m_forces(subject.battle.forces()), m_secrets(subject.secrets),
      m_rounds(subject.view.rounds), m_wordsFromRound(subject.wordsFromRound) {}

bool Narrator::tellNextRound(const std::function<void(const Event*)>& hear) {
    if (m_round)
        closeStory();
    if (m_roundsTold == m_rounds.size())
        return false;
    m_round = &m_rounds[m_roundsTold++];
    for (; m_position < m_battle.entries().size(); ++m_position, m_eventsTold = 0) {
        m_entry = m_battle.entries()[m_position];
        if (m_eventsTold == 0)
            m_inWords = m_round->number >= m_wordsFromRound;
        if (m_eventsTold == 0 && m_inWords) {
            openEntry();
            hear(nullptr);
        }
        if (m_eventsTold == 0)
            followFight();
        while (m_eventsTold < m_entry->events.size()) {
            const Event& event = m_entry->events[m_eventsTold++];
            if (m_inWords) {
                hear(&event);
                event.visit(SharedEvents(), [this](const auto& fact) { this->tellShared(fact); });
            }
            if (!m_isOver && endsRound(event, m_roundsTold)) {
                m_isOver = event.is<event::BattleEnded>();
                return true;
            }
        }
    }
    return true;
}

void Narrator::openEntry() {
    m_tellsFalls = true;
    m_sum.clear();
    if (const auto* roll = acting<action::Roll>(); roll && m_entry->awaited && !m_secrets.hidesRoller(roll->key)) {
        const QString dice = m_entry->awaited->dice.toString();
        // A telling die beside its result would give the modifiers away.
        if (showsModifiers())
            m_sum = fill("%1: %2", dice, sumText(*m_entry->awaited, roll->value, m_secrets.modifierLabels()));
        else if (!meaningOf(roll->key.kind).isTelling)
            m_sum = fill("%1: %2", dice, roll->value);
    }
    m_entry->action.visit(SharedActions(), [this](const auto& action) { this->tellShared(action); });
}

void Narrator::closeStory() {

    newParagraph();
    QStringList paragraph;
    for (const QString& text : std::as_const(m_story)) {
        if (!text.isEmpty())
            paragraph << text;
        else if (!paragraph.isEmpty())
            m_round->story << std::exchange(paragraph, {}).join(' ');
    }
    m_story.clear();
}

void Narrator::say(const Line& line) {
    m_round->lines.push_back({.entry = m_position,
                              .what = line.what,
                              .side = line.side,
                              .who = line.who,
                              .text = sentence(line.text),
                              .sum = line.withSum ? m_sum : QString(),
                              .overruling = isOverruling(m_battle, m_entry->action)});
}

void Narrator::relate(const Line& line) {
    say(line);
    m_story << m_round->lines.back().text;
}

void Narrator::addRow(const QString& what, const QString& result) {
    if (const auto& pending = m_entry->awaited; pending && !m_secrets.hidesRoller(pending->key))
        m_round->rolls.push_back({pending->side, m_secrets.rollerName(pending->key), what, m_sum, result});
}

void Narrator::addToRow(const QString& who, const QString& result) {
    for (auto row = m_round->rolls.rbegin(); row != m_round->rolls.rend(); ++row) {
        if (row->who == who) {
            row->result += "; " + result;
            return;
        }
    }
}

bool Narrator::showsModifiers() const {
    const std::optional<PendingRoll>& pending = m_entry->awaited;
    if (!pending || m_secrets.hidesRoller(pending->key))
        return false;
    return pending->key.isByHero() || meaningOf(pending->key.kind).addsOwnFigures
               ? m_secrets.showsStatistics(pending->side)
               : m_secrets.showsSums(pending->side);
}

bool Narrator::showsHp(HeroIx hero) const {
    return m_forces.heroes[hero].stats.tracked && m_secrets.showsStatistics(sideOf(hero)) && !m_secrets.hides(hero);
}

void Narrator::tellFall(HeroIx hero) {
    if (!m_secrets.hides(hero))
        relate(about(hero, Happening::Fall, fill(Text::tr("%1 fell."), name(hero))));
}

void Narrator::tellShared(const action::Note& note) {
    if (note.secret && !m_secrets.isGm())
        return;
    say({.what = Happening::Note, .text = m_secrets.clean(note.text)});
    m_round->lines.back().secret = note.secret;
    const QString text = m_round->lines.back().text;
    m_story << (note.secret ? fill(Text::tr("(Secret: %1)"), text) : text);
}

void Narrator::tellShared(const action::AddModifier& added) {
    Side side = added.side;
    Name owner = name(side);
    if (added.hero) {
        side = sideOf(*added.hero);
        owner = name(*added.hero);
    } else if (added.unit) {
        side = sideOf(*added.unit);
        owner = name(*added.unit);
    }
    if (!m_secrets.showsStatistics(side) || (added.hero && m_secrets.hides(*added.hero)) ||
        (added.unit && m_secrets.hides(*added.unit)))
        return;
    relate({Happening::Note, side, owner,
            fill(Text::tr("The GM gave %1 %2 to %3 %4: %5."), owner, signedText(added.value),
                 label(added.what).toLower(), durationText(added.rounds, added.once), m_secrets.clean(added.label))});
}

void Narrator::tellShared(const action::EndModifier& ended) {
    const Modifier& modifier = m_battle.progress().modifiers[static_cast<std::size_t>(ended.modifier)];
    if (!m_secrets.showsStatistics(modifier.side) || (modifier.hero && m_secrets.hides(*modifier.hero)) ||
        (modifier.unit && m_secrets.hides(*modifier.unit)))
        return;
    relate({Happening::Note, modifier.side, name(modifier.side),
            fill(Text::tr("The GM lifted a modifier: %1."), m_secrets.modifierLabels().value(ended.modifier))});
}

void Narrator::tellShared(const action::Reinforce& arrival) {
    // The action's lines have no positions of their own, but they follow all that came before.
    std::size_t troop = m_battle.setup().forces.troops.size();
    std::size_t hero = m_battle.setup().forces.heroes.size();
    for (std::size_t earlier = 0; earlier < m_position; ++earlier) {
        if (const auto* other = m_battle.entries()[earlier]->action.as<action::Reinforce>()) {
            troop += other->forces.troops.size();
            hero += other->forces.heroes.size();
        }
    }
    PerSide<QStringList> came;
    for (const BattleTroop& line : arrival.forces.troops) {
        if (const TroopIx ix(troop++); !m_secrets.hides(ix))
            came[line.side] << (m_secrets.isRough(ix)
                                    ? fill("%1 (%2)", m_secrets.clean(line.name),
                                           Headcount::of(line.count, true).text())
                                    : m_secrets.name(NameKind::Troops, line.name).counted(line.count).inSentence());
    }
    for (const BattleHero& joining : arrival.forces.heroes) {
        if (const HeroIx ix(hero++); !m_secrets.hides(ix))
            came[joining.side] << name(ix).inSentence();
    }
    for (const Side side : bothSides) {
        if (!came[side].isEmpty())
            relate({Happening::Reinforcement, side, name(side),
                    fill(Text::tr("Help came to %1: %2."), name(side), listed(came[side]))});
    }
}

void Narrator::tellShared(const event::HpChanged& changed) {
    if (m_secrets.hides(changed.hero))
        return;
    if (acting<action::SetHp>() && showsHp(changed.hero))
        say(about(changed.hero, Happening::Routine,
                  fill(Text::tr("The GM set %1 to %2 hp."), name(changed.hero), changed.hp)));
    if (changed.hp == 0 && changed.before > 0 && m_tellsFalls)
        tellFall(changed.hero);
    else if (changed.hp > 0 && changed.before == 0)
        relate(about(changed.hero, Happening::Blow, fill(Text::tr("%1 rose again."), name(changed.hero))));
}

void Narrator::tellShared(const event::PotionsChanged& changed) {
    if (acting<action::SetPotions>() && !m_secrets.hides(changed.hero) &&
        m_secrets.showsStatistics(sideOf(changed.hero)))
        say(about(changed.hero, Happening::Routine,
                  fill(Text::tr("The GM left %1 with %2."), name(changed.hero),
                       counted(changed.potions, Text::tr("1 potion"), Text::tr("%1 potions")))));
}

void Narrator::tellShared(const event::BattleEnded& ended) {
    QString text = endingText(m_secrets, m_battle, ended.ending, ended.fates);
    if (const auto* declared = acting<action::Declare>()) {
        text = declared->reason.isEmpty()
                   ? fill(Text::tr("The GM declared the result. %1"), text)
                   : fill(Text::tr("The GM declared the result (%1). %2"), m_secrets.clean(declared->reason), text);
    }

    relate({.what = Happening::Ending, .side = winnerOf(ended.fates), .text = text});
}

} // namespace warledger
