#pragma once

#include "core/view/Veil.h"

namespace warledger {

/// Puts a battle's entries into words for one audience: the log's lines, the table of rolls and the story.
/// It tells in the past tense, which reads the same for "Troll" and for "Archers".
class Narrator {
public:
    Narrator(const Battle& battle, const Veil& veil);

    void open(std::size_t position, const Entry& entry, RoundView& round);
    void hear(const Event& event, RoundView& round);
    /// Writes the story of what it has heard since the last call.
    void close(RoundView& round);

private:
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
        return std::get_if<Kind>(&m_entry->action);
    }

    Side sideOf(HeroIx hero) const { return m_forces.heroes[hero].side; }
    Side sideOf(UnitIx unit) const { return m_forces.units[unit].side; }
    template <class Who>
    QString name(Who who) const {
        return m_veil.name(who);
    }
    template <class Who>
    Line about(Who who, Happening what, const QString& text, bool withSum = false) const {
        return {what, sideOf(who), m_veil.hides(who) ? QString() : name(who), text, withSum};
    }
    bool showsHp(HeroIx hero) const;
    void tellFall(HeroIx hero);

    void tellAction(const action::Note& note);
    void tellAction(const action::AddModifier& added);
    void tellAction(const action::EndModifier& ended);
    void tellAction(const action::Reinforce& arrival);
    void tellAction(const action::Cast& cast);
    void tellAction(const action::FightOn& order);
    template <class Other>
    void tellAction(const Other& /*action*/) {}

    void tell(const event::HpChanged& changed);
    void tell(const event::PotionsChanged& changed);
    void tell(const event::BattleEnded& ended);

    void tell(const event::TokensChanged& changed);
    void tell(const event::EngagementChosen& chosen);
    void tell(const event::PlansAwarded& awarded);
    void tell(const event::HeroAttacked& attack);
    void tell(const event::HeroHurt& hurt);
    void tell(const event::DeedDone& deed);
    void tell(const event::ShotTaken& shot);
    void tell(const event::DuelChanceRolled& chance);
    void tell(const event::FoeMet& met);
    void tell(const event::DuelSettled& duel);
    void tell(const event::HeroHealed& healed);
    void tell(const event::SideRolled& rolled);
    void tell(const event::TokensLost& losses);
    void tell(const event::MoraleChecked& check);
    void tell(const event::WithdrawalBegan& withdrawal);
    void tell(const event::TokenRecoveryRolled& die);
    QString heroesSummary() const;

    void tell(const event::CommanderChanged& changed);
    void tell(const event::InitiativeRolled& rolled);
    void tell(const event::InitiativeTied& tie);
    void tell(const event::InitiativeWon& won);
    void tell(const event::UnitPassed& passed);
    void tell(const event::TargetChosen& chosen);
    void tell(const event::BreakOffTried& tried);
    void tell(const event::RallyTried& tried);
    void tell(const event::UnitAttacked& attack);
    void tell(const event::HitsChanged& changed);
    void tell(const event::UnitChecked& check);
    void tell(const event::ConditionChanged& changed);
    void tell(const event::MissionMarked& marked);
    void tell(const event::UnitRecoveryRolled& die);
    QString missesSummary() const;

    template <class Other>
    void tell(const Other& /*event*/) {}

    const Battle& m_battle;
    const Forces& m_forces;
    const Veil& m_veil;
    const Entry* m_entry = nullptr;
    std::size_t m_position = 0;
    RoundView* m_round = nullptr;

    // Of the round in hand
    QStringList m_story; ///< sentences; an empty one ends a paragraph
    qsizetype m_heroesAt = -1;
    PerSide<std::array<QStringList, 3>> m_heroesByBonus;
    PerSide<int> m_totals{};
    struct Blow {
        UnitIx unit;
        UnitIx target;
        qsizetype sentence = 0;
    };
    std::optional<Blow> m_blow; ///< the hit whose outcome is still to be told
    QStringList m_missed;
};

/// How a battle ended, in a sentence.
QString endingText(const Veil& veil, const Battle& battle, Ending ending, PerSide<Fate> fates);
/// With a capital where it opens with the stand-in for a hidden name. A name that the GM typed stays as it is.
QString sentence(QString text);
QString tokensText(int tokens);

} // namespace warledger
