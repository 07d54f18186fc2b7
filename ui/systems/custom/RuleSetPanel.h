#pragma once

#include "core/systems/custom/Asking.h"
#include "ui/fight/BattlePanel.h"
#include "ui/systems/custom/MemberRow.h"

class QSpinBox;
class QVBoxLayout;

namespace warledger::custom {

/// The fighting under any rule set: what is asked now, with its choices, over a column of cards for each side.
class RuleSetPanel : public BattlePanel {
    Q_OBJECT
public:
    explicit RuleSetPanel(BattleSession& session, QWidget* parent = nullptr);

    void refresh() override;
    std::vector<Command> commands() override;
    void addOverrulings(QMenu& menu) override;
    QString nextText() const override;
    Status next() override;
    QWidget* wantedFocus() const override;

private:
    const State& state() const { return stateOf(battle()); }
    QString nameOf(int member) const;
    void showAll();
    void showQuestion(const std::vector<ruleset::Throw>& throws);
    void showActions();
    void showMembers(const std::vector<ruleset::Throw>& throws);
    /// "Attack against Orcs: d20 + 3 attack against defense 13"
    QString askingText(const ruleset::Throw& thrown) const;
    /// Each member's latest roll of the step in hand.
    std::map<int, QString> latestRolls() const;
    QString textOf(Machine::Option option) const;
    /// Takes the one option, or lets the GM pick among several.
    void offer(const std::vector<Machine::Option>& options, QWidget* under);
    Status take(std::optional<Machine::Option> option);
    void click(int member);
    void askForTrack();
    void askForAnyAction();

    std::optional<ChoiceAsked> m_choice;
    std::vector<int> m_asked;         ///< who is waited for, and who may go first in their place
    std::optional<int> m_pickedFirst; ///< one of those, whom the GM has clicked
    ElidingLabel* m_question;
    ElidingLabel* m_detail;
    FlowLayout* m_actions;

    QSpinBox* m_answer;
    PerSide<QVBoxLayout*> m_columns{};
    std::map<int, MemberRow*> m_rows;
};

} // namespace warledger::custom
