#pragma once

#include "ui/fight/BattlePanel.h"
#include "ui/systems/units/Turn.h"
#include "ui/systems/units/UnitCard.h"

#include <vector>

class QPushButton;

namespace warledger {

class DieField;
class ElidingLabel;
class FieldView;
class NumberBox;
class PlainLabel;
class TargetAdviser;
class TrickButtons;

/// A unit battle's part of the battle screen: the commanders and the mission, the field, and the turn in hand.
class UnitPanel : public BattlePanel {
    Q_OBJECT

public:
    explicit UnitPanel(BattleSession& session, QWidget* parent = nullptr);

    void refresh() override;
    std::vector<Command> commands() override;
    void addOverrulings(QMenu& menu) override;
    QString nextText() const override;
    Status next() override;
    QWidget* wantedFocus() const override;
    std::optional<RollKey> rollToCome() const override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// One kind of roll, and for a side's own roll one side's.
    struct DieSlot {
        RollKind kind;
        Side side;
        QWidget* holder;
        ElidingLabel* caption;
        DieField* field;
    };

    const units::State& state() const { return *unitState(battle()); }
    Name nameOf(UnitIx unit) const { return battle().nameOf(unit); }

    QLayout* makeCommandRow();
    QWidget* makeTurnBar();
    QPushButton* makeKeyButton(const QString& text, const QString& name, Qt::Key key, std::function<Status()> run);

    void showCommand();
    void askAdvice();
    /// All that depends on the picks of the turn in hand.
    void showTurn();
    CardFace faceOf(UnitIx unit) const;
    QString promptText() const;
    QString detailText() const;
    /// The roll that typing a die would now make, if any.
    std::optional<PendingRoll> comingRoll() const;
    void showComingRoll();
    /// The rolls that are waited for, after the latest of those that led to them.
    std::vector<RollKey> rollsInHand() const;
    void showDice();
    /// The first that the battle waits for, or null.
    DieField* waitingDie() const;

    Status commit(bool overrule);
    /// Takes back a choice of unit and target that no die has followed. False if there is none.
    bool takeBackAim();
    void clickCard(UnitIx unit);
    void showCardMenu(UnitIx unit, const QPoint& position);
    bool handleArrow(int key);
    bool handleDie(QKeyEvent& key);
    void picksChanged();
    /// Scrolls to the target and then to the unit, so that both show if they can.
    void revealPicks();

    Turn m_turn;
    FieldView* m_field;
    TargetAdviser* m_adviser;
    PerSide<QPushButton*> m_commanders{};
    QPushButton* m_mission = nullptr;
    ElidingLabel* m_prompt = nullptr;
    PlainLabel* m_detail = nullptr;
    TrickButtons* m_tricks = nullptr;
    PlainLabel* m_ground = nullptr;
    QPushButton* m_pass = nullptr;
    QPushButton* m_overrule = nullptr;
    QPushButton* m_fightOn = nullptr;
    QPushButton* m_giveUp = nullptr;
    /// Holds the keyboard while a turn is being chosen. What is typed settles the picks, and goes on to a DieField.
    NumberBox* m_coming = nullptr;
    ElidingLabel* m_comingCaption = nullptr;
    PlainLabel* m_comingNote = nullptr;
    std::vector<DieSlot> m_dice;
};

} // namespace warledger
