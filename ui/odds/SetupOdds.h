#pragma once

#include "core/forecast/Balancer.h"
#include "core/forecast/OneRoll.h"
#include "ui/odds/LiveForecast.h"
#include "ui/odds/RemedyOffer.h"
#include "ui/widgets/Panels.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QPushButton;
class QSpinBox;
class QTableWidget;

namespace warledger {

class OddsDetails;

/// The odds of a battle being set up, what each advantage is worth, and the ways to the balancer and to one roll.
/// It reads well from about 24 em wide.
class SetupOdds : public Card {
    Q_OBJECT
public:
    explicit SetupOdds(QWidget* parent = nullptr);
    /// Call it after every edit, with any set-up. It returns at once.
    /// `prepare` adds any modifiers that the battle will begin with. The balancer calls it later, on another thread.
    void setSetup(const BattleSetup& setup, const std::function<Status(Battle&)>& prepare = {});
    /// Whether the campaign counts every loss as dead, in which case a share of wounded is among the remedies.
    void setAllDie(bool allDie);
    const RemedyOffer& remedies() const { return *m_remedies; }
    const LiveForecast& live() const { return m_live; }

signals:
    /// The GM took the balancer's answer: apply it with applyBalance().
    void countChosen(warledger::TroopIx troop, warledger::Count count);
    /// The GM rolled: begin the battle, and play it with playInOneRoll().
    void oneRollMade(const warledger::OneRollTable& table, int roll);

private:
    void refresh();
    void weigh();
    /// Looks for causes and remedies, once the forecast shows that they are wanted.
    void explain();
    void showRemedies();
    void openBalancer();
    void openOneRoll();

    std::optional<BattleSetup> m_setup;
    std::function<Status(Battle&)> m_prepare;
    LiveForecast m_live;
    void showWorth(const PerSide<QStringList>& lines);

    Background<PerSide<QStringList>> m_weighing{std::bind_front(&SetupOdds::showWorth, this)};
    struct Explained {
        QString why;
        std::vector<MeasuredRemedy> remedies;
    };
    std::optional<Explained> m_explained;
    bool m_isExplaining = false;
    bool m_allDie = false;
    Background<Explained> m_explaining{[this](const Explained& explained) {
        m_explained = explained;
        showRemedies();
        refresh();
    }};
    RemedyOffer* m_remedies = new RemedyOffer;
    PlainLabel* m_hint;
    Notice* m_lopsided;
    PlainLabel* m_why = new PlainLabel;
    OddsDetails* m_details;
    PlainLabel* m_worthHeading;
    PerSide<PlainLabel*> m_worth{};
    QPushButton* m_balance;
    QPushButton* m_oneRoll;
    QPushButton* m_toggle;
};

/// "How many of this troop line give that side this chance?"
class BalancerDialog : public QDialog {
    Q_OBJECT
public:
    explicit BalancerDialog(BattleSetup setup, QWidget* parent = nullptr, std::function<Status(Battle&)> prepare = {});

signals:
    void countChosen(warledger::TroopIx troop, warledger::Count count);

private:
    void search();
    void showAnswer(const Result<Balanced>& answer);
    TroopIx troop() const;

    BattleSetup m_setup;
    std::function<Status(Battle&)> m_prepare;
    Background<Result<Balanced>> m_background{std::bind_front(&BalancerDialog::showAnswer, this)};
    std::optional<Balanced> m_answer;
    QComboBox* m_troop;
    QComboBox* m_side;
    QSpinBox* m_chance;
    PlainLabel* m_text;
    QPushButton* m_apply = nullptr;
    QPushButton* m_applyOther;
};

/// The d100 table of a battle, from wherever it stands, and the one roll on it.
class OneRollDialog : public QDialog {
    Q_OBJECT
public:
    explicit OneRollDialog(const Battle& battle, QWidget* parent = nullptr);
    void accept() override;

signals:
    void rolled(const warledger::OneRollTable& table, int roll);

private:
    void showTable();
    void showRoll();
    int roll() const;

    LiveForecast m_live;
    OneRollTable m_table;
    QComboBox* m_side;
    QTableWidget* m_rows;
    QLineEdit* m_die;
    ErrorLine* m_error;
    PlainLabel* m_waiting;
    QPushButton* m_fight = nullptr;
};

} // namespace warledger
