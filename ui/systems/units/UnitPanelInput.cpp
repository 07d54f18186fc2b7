// The field's keys and clicks.

#include "core/base/Text.h"
#include "ui/fight/DieField.h"
#include "ui/fight/MissionChoices.h"
#include "ui/fight/overrule/OverruleDialog.h"
#include "ui/systems/units/FieldView.h"
#include "ui/systems/units/TrickButtons.h"
#include "ui/systems/units/UnitForms.h"
#include "ui/systems/units/UnitPanel.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenu>

namespace warledger {

QPushButton* UnitPanel::makeKeyButton(const QString& text, const QString& name, Qt::Key key,
                                      std::function<Status()> run) {
    QPushButton* button = makeButton(text, name);
    button->setFocusPolicy(Qt::TabFocus);
    // Not the button's own shortcut, which clicks after a delay and so would fall behind the next die typed.
    auto* shortcut = new QAction(button);
    shortcut->setShortcut(key);
    button->addAction(shortcut);
    connect(shortcut, &QAction::triggered, button, &QPushButton::click);
    connect(button, &QPushButton::clicked, this, [this, run = std::move(run)] { session().tell(run()); });
    return button;
}

std::vector<BattlePanel::Command> UnitPanel::commands() {
    const auto playUnit = [this] {
        return session().change([turn = m_turn](Battle& changed) -> Status {
            if (turn.move() == Turn::Move::None)
                return autoPlay(changed, Reach::Turn);
            // It keeps the target that the GM has picked.
            if (turn.target() && turn.target()->target != automaticTarget(changed, *turn.unit()))
                WL_TRY(turn.commit(changed, false));
            return autoPlayUnit(changed, *turn.unit());
        });
    };
    const auto playSide = [this] {
        const std::vector<PendingRoll> allPending = battle().pendingRolls();
        const Side side =
            state().phase == UnitPhase::Turns || allPending.empty() ? state().turn : allPending.front().side;
        return session().change([side](Battle& changed) { return autoPlaySide(changed, side); });
    };
    const auto cast = [this] {
        takeBackAim();
        askForSpell(session(), this, m_turn.target() ? std::optional(m_turn.target()->target) : std::nullopt);
        return Status();
    };
    const auto fighting = [this] { return state().phase < UnitPhase::Deadlock; };
    return {{"playUnit", tr("Play unit"), Qt::Key_U, playUnit, fighting, tr("Unit")},
            {"playSide", tr("Play side"), Qt::Key_S, playSide, fighting, tr("Side")},
            {"castSpell", tr("Spell…"), Qt::Key_C, cast, [this] { return state().phase <= UnitPhase::Deadlock; }}};
}

void UnitPanel::addOverrulings(QMenu& menu) {
    if (state().phase < Phase::Recovery) {
        addOverruling(menu, tr("Set a unit's hits and state…"), "setUnit",
                      [this] { askToSetUnit(session(), this, m_turn.unit().value_or(UnitIx())); });
        for (const Side side : bothSides) {
            const QString title = fill(tr("Commander of %1"), battle().nameOf(side));
            addCommanderChoices(*menu.addMenu(menuText(title)), session(), side);
        }
        if (const std::optional<UnitIx> unit = m_turn.unit(); unit && !battle().forces().heroes.empty())
            addLeaderChoices(*menu.addMenu(menuText(fill(tr("Leader of %1"), nameOf(*unit)))), session(), *unit);
        addWallOverruling(menu, session(), this);
        addOverruling(menu, tr("Order a &withdrawal…"), "withdraw", [this] { askToWithdraw(session(), this); });
    }
    QMenu* secrets = menu.addMenu(tr("Units hidden from the players"));
    for (UnitIx unit; unit < state().units.size(); ++unit)
        addSecrecyChoice(*secrets, session(), unit, nameOf(unit));
    if (battle().setup().mission)
        addMissionChoices(*menu.addMenu(tr("The PCs' mission")), session());
}

QString UnitPanel::nextText() const {
    switch (m_turn.move()) {
    case Turn::Move::Attack:
    case Turn::Move::BarredAttack: return tr("Attack");
    case Turn::Move::Rally: return tr("Rally");
    case Turn::Move::HopelessRally:
    case Turn::Move::NoTarget: return tr("Pass");
    case Turn::Move::None: break;
    }
    return state().phase == UnitPhase::Deadlock && !state().checking ? tr("End as a draw") : BattlePanel::nextText();
}

Status UnitPanel::next() {
    return m_turn.move() == Turn::Move::None ? BattlePanel::next() : commit(false);
}

QWidget* UnitPanel::wantedFocus() const {
    if (m_turn.isChoosing())
        return m_coming;
    // After a tie both dice are typed again, in the same order as before.
    const auto isInitiative = [](const PendingRoll& pending) { return pending.key.kind == UnitRoll::Initiative; };
    if (!battle().canRedo() && std::ranges::count_if(battle().pendingRolls(), isInitiative) == 2)
        return std::ranges::find(m_dice, UnitRoll::Initiative, &DieSlot::kind)->field->box();
    return nullptr;
}

Status UnitPanel::commit(bool overrule) {
    return session().change([turn = m_turn, overrule](Battle& changed) { return turn.commit(changed, overrule); });
}

bool UnitPanel::takeBackAim() {
    return isAimOnly(battle()) && session().tell(session().stepBack());
}

void UnitPanel::picksChanged() {
    askAdvice();
    showTurn();
    emit choicesChanged();
}

void UnitPanel::revealPicks() {
    if (m_turn.target())
        m_field->reveal(m_turn.target()->target);
    if (m_turn.unit())
        m_field->reveal(*m_turn.unit());
}

DieField* UnitPanel::waitingDie() const {
    const auto slot = std::ranges::find_if(m_dice, [](const DieSlot& each) { return each.field->isWaiting(); });
    return slot == m_dice.end() ? nullptr : slot->field;
}

void UnitPanel::focusInEvent(QFocusEvent* /*event*/) {
    // A click on a card or on the ground leaves the keyboard on the die in hand.
    if (m_turn.isChoosing())
        m_coming->setFocus();
    else if (DieField* die = waitingDie())
        die->box()->setFocus();
}

void UnitPanel::clickCard(UnitIx unit) {
    const bool aimed = isAimOnly(battle());
    Battle choosing = battle();
    if (aimed)
        choosing.undo();
    Turn picked = m_turn;
    picked.follow(choosing);
    if (!session().tell(picked.pick(choosing, unit)) || (aimed && !takeBackAim()))
        return;
    m_turn = picked;
    picksChanged();
    m_coming->setFocus();
    if (m_turn.move() == Turn::Move::Attack && m_turn.target()->target == unit)
        session().tell(commit(false));
}

void UnitPanel::showCardMenu(UnitIx unit, const QPoint& position) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    QAction* spell = menu->addAction(tr("Spell or ability on it…"), this, [this, unit] {
        takeBackAim();
        askForSpell(session(), this, unit, true);
    });
    spell->setEnabled(state().units[unit].isOnField());
    menu->addAction(tr("Set its hits and state…"), this, [this, unit] {
        takeBackAim();
        askToSetUnit(session(), this, unit);
    });
    addSecrecyChoice(*menu, session(), unit, tr("Hidden from the players"));
    menu->addSeparator();
    addLeaderChoices(*menu, session(), unit);
    menu->popup(position);
}

bool UnitPanel::handleArrow(int key) {
    const int step = key == Qt::Key_Down || key == Qt::Key_Right ? 1 : -1;
    if (key < Qt::Key_Left || key > Qt::Key_Down || (!m_turn.isChoosing() && !takeBackAim()))
        return false;
    const bool ofUnit = key == Qt::Key_Up || key == Qt::Key_Down;
    if (ofUnit)
        m_turn.stepUnit(battle(), m_field->readingOrder(), step);
    else
        m_turn.stepTarget(battle(), m_field->readingOrder(), step);
    picksChanged();
    revealPicks();
    if (!ofUnit && m_turn.target())
        m_field->reveal(m_turn.target()->target);
    return true;
}

bool UnitPanel::handleDie(QKeyEvent& key) {
    if (key.key() != Qt::Key_Space && (key.key() < Qt::Key_0 || key.key() > Qt::Key_9))
        return false;
    const Turn::Move move = m_turn.move();
    const bool needsNoDie = move == Turn::Move::HopelessRally || move == Turn::Move::NoTarget;
    if (needsNoDie && key.key() != Qt::Key_Space) {
        session().tell(fail(fill(tr("%1 needs no die. Enter ends its turn."), nameOf(*m_turn.unit()))));
        return true;
    }
    // A die typed at the field settles the picks, and goes to the box that they bring up.
    if ((move != Turn::Move::None && !session().tell(commit(false))) || needsNoDie)
        return true;
    if (DieField* die = waitingDie()) {
        die->setFocus();
        QKeyEvent again(key.type(), key.key(), key.modifiers(), key.text());
        QApplication::sendEvent(die->box(), &again);
    }
    return true;
}

bool UnitPanel::eventFilter(QObject* watched, QEvent* event) {
    if (watched != m_coming || event->type() != QEvent::KeyPress)
        return BattlePanel::eventFilter(watched, event);
    auto& key = *static_cast<QKeyEvent*>(event);
    return !key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) &&
           (handleArrow(key.key()) || handleDie(key));
}

void UnitPanel::keyPressEvent(QKeyEvent* event) {
    // These come up from a die's box, which leaves them alone.
    if (!(event->key() == Qt::Key_Escape ? takeBackAim() : isAimOnly(battle()) && handleArrow(event->key())))
        BattlePanel::keyPressEvent(event);
}

} // namespace warledger
