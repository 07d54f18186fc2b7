#pragma once

#include "core/view/BattleSecrets.h"

namespace warledger {

/// Puts a battle's entries into words for one audience: the log's lines, the table of rolls and the story.
/// It tells in the past tense, which reads the same for "Troll" and for "Archers". A system's narrator
/// adds its own actions and events.
class Narrator {
public:
    Narrator(const Battle& battle, const BattleSecrets& secrets);
    virtual ~Narrator() = default;
    Q_DISABLE_COPY_MOVE(Narrator)

    void open(std::size_t position, const Entry& entry, RoundView& round);
    void hear(const Event& event, RoundView& round);
    /// Writes the story of what it has heard since the last call.
    void close(RoundView& round);

protected:
    /// The entry in hand has just been opened.
    virtual void tellOwn(const Action& /*action*/) {}
    virtual void tellOwn(const Event& event) = 0;
    /// The last chance to add to the story before its ending is told.
    virtual void beforeEnding() {}
    /// The same before a round's story is put into paragraphs.
    virtual void finishStory() {}
    /// Whether the roll's modifiers are the roller's own statistics, and not its whole side's sums.
    virtual bool addsOwnFigures(const RollKey& key) const { return key.isByHero(); }
    /// Whether the entry in hand tells of a hero's fall in words of its own.
    virtual bool tellsFallItself() const { return false; }
    /// Whether the entry in hand has a target that is the foe's secret.
    virtual bool hidesTarget() const { return false; }

    /// A roll with its modifiers and its target, if it still has one.
    virtual QString arithmetic(const PendingRoll& ask, int roll) const;

    struct Line {
        Happening what = Happening::Routine;
        std::optional<Side> side;
        QString who;
        QString text;
        bool withSum = false;
    };
    /// To the log alone.
    void say(const Line& line);
    /// To the log and the story.
    void relate(const Line& line);
    void addRow(const QString& what, const QString& result);
    void addToRow(const QString& who, const QString& result);
    void newParagraph() { m_story << QString(); }
    QString sum() const;
    template <class Kind>
    const Kind* acting() const {
        return m_entry->action.as<Kind>();
    }

    Side sideOf(HeroIx hero) const { return m_forces.heroes[hero].side; }
    Side sideOf(UnitIx unit) const { return m_forces.units[unit].side; }
    template <class Who>
    QString name(Who who) const {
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
    QStringList m_story; ///< the sentences of the round in hand; an empty one ends a paragraph

private:
    void tellShared(const action::Note& note);
    void tellShared(const action::AddModifier& added);
    void tellShared(const action::EndModifier& ended);
    void tellShared(const action::Reinforce& arrival);
    void tellShared(const event::HpChanged& changed);
    void tellShared(const event::PotionsChanged& changed);
    void tellShared(const event::BattleEnded& ended);
    template <class Other>
    void tellShared(const Other& /*other*/) {}
};

/// How a battle ended, in a sentence.
QString endingText(const BattleSecrets& secrets, const Battle& battle, Ending ending, PerSide<Fate> fates);
/// With a capital where it opens with the stand-in for a hidden name. A name that the GM typed stays as it is.
QString sentence(QString text);

} // namespace warledger
