#pragma once

#include "core/battle/Outcome.h"
#include "core/battle/Tracker.h"
#include "core/view/BattleSecrets.h"

namespace warledger {

/// A battle and its view, which has all that shared code can give it but the words and the result.
struct ViewInProgress {
    const Battle& battle;
    const BattleSecrets& secrets;
    const Outcome& outcome;
    BattleView& view;
    int wordsFromRound = 1; ///< the rounds before it get figures but no words
};

/// The battle's events, divided as BattleView::rounds are.
std::vector<std::vector<const Event*>> eventsByRound(const Battle& battle);

/// Gives each side of the view its track. It is for a system in which everybody can see what both sides have left.
void showTracks(const ViewInProgress& subject);

/// Puts a battle's entries into words for one audience: the log's lines, the table of rolls and the story. It tells the
/// shared actions and events by itself, and a system derives from it to tell its own. It tells in the past tense, which
/// reads the same for "Troll" and for "Archers".
class Narrator {
public:
    explicit Narrator(const ViewInProgress& subject);
    Q_DISABLE_COPY_MOVE(Narrator)

protected:
    /// Tells the next round, and returns false when none is left. Call it in a loop, whose body can add to the story.
    /// `tell` is called with each Entry, then with its action if that is among `Actions`, and then with its events.
    template <class Actions, class Events, class Tell>
    bool tellRound(const Tell& tell) {
        return tellNextRound([&](const Event* event) {
            if (!event) {
                tell(*m_entry);
                m_entry->action.visit(Actions(), tell);
            } else if (!event->visit(Events(), tell)) {
                event->visit(SharedEvents(), tell);
            }
        });
    }

    struct Line {
        Happening what = Happening::Routine;
        std::optional<Side> side;
        QString who;
        QString text;
        bool withSum = false;
    };
    /// Adds a line to the log alone.
    void say(const Line& line);
    /// Adds a line to the log and to the story.
    void relate(const Line& line);
    void addRow(const QString& what, const QString& result);
    void addToRow(const QString& who, const QString& result);
    void newParagraph() { m_story << QString(); }
    /// Whether the audience may see the modifiers of the entry's roll.
    bool showsModifiers() const;
    template <class Kind>
    const Kind* acting() const {
        return m_entry->action.as<Kind>();
    }

    Side sideOf(HeroIx hero) const { return m_forces.heroes[hero].side; }
    Side sideOf(UnitIx unit) const { return m_forces.units[unit].side; }
    template <class Who>
    Name name(Who who) const {
        return m_secrets.name(who);
    }
    template <class Who>
    Line about(Who who, Happening what, const QString& text, bool withSum = false) const {
        return {what, sideOf(who), m_secrets.hides(who) ? QString() : name(who), text, withSum};
    }
    bool showsHp(HeroIx hero) const;
    void tellFall(HeroIx hero);

    const Battle& m_battle;
    const Forces& m_forces;
    const BattleSecrets& m_secrets;
    const Entry* m_entry = nullptr;
    std::size_t m_position = 0;
    RoundView* m_round = nullptr;
    QString m_sum; ///< the entry's roll as the audience may see it; a system may reword it when it is told the Entry
    bool m_tellsFalls = true; ///< a system clears it for an entry whose fall it tells in words of its own
    QStringList m_story;      ///< the sentences of the round in hand; an empty one ends a paragraph

private:
    /// `hear` gets null as an entry opens.
    bool tellNextRound(const std::function<void(const Event*)>& hear);
    void openEntry();
    void closeStory();
    // NarratorFight.cpp has these, which tell of the combat tracker.
    void followFight();
    void tellFight(const action::JoinFight& joining, const Tracker& before);
    void tellFight(const action::ChangeHp& said, const Tracker& before);
    void tellFight(const action::MarkCondition& said, const Tracker& before);
    void tellFight(const action::LeaveFight& said, const Tracker& before);
    void tellFight(const action::SetFighter& said, const Tracker& before);
    void tellFight(const action::GiveTurn& /*said*/, const Tracker& /*before*/) {}
    void tellEndedConditions(const Tracker& before);
    /// The fighter whom the action names, if the audience knows of them.
    template <class Said>
    const Fighter* seenFighter(const Said& said) const;
    Line aboutFighter(const Fighter& fighter, Happening what, const QString& text) const;
    void tellShared(const action::Note& note);
    void tellShared(const action::AddModifier& added);
    void tellShared(const action::EndModifier& ended);
    void tellShared(const action::Reinforce& arrival);
    void tellShared(const event::HpChanged& changed);
    void tellShared(const event::PotionsChanged& changed);
    void tellShared(const event::BattleEnded& ended);
    template <class Other>
    void tellShared(const Other& /*other*/) {}

    Tracker m_tracker; ///< as the entry in hand leaves it
    std::vector<RoundView>& m_rounds;
    int m_wordsFromRound;
    std::size_t m_roundsTold = 0;
    std::size_t m_eventsTold = 0; ///< of the entry in hand, which may run on into the next round
    bool m_inWords = false;
    bool m_isOver = false;
};

/// How a battle ended, in a sentence.
QString endingText(const BattleSecrets& secrets, const Battle& battle, Ending ending, PerSide<Fate> fates);
/// The text, with a capital where it opens with the stand-in for a hidden name. A name that the GM typed stays as it
/// is.
QString sentence(QString text);

} // namespace warledger
