// Where the battle screen's keyboard goes.

#include "ui/fight/BattleScreen.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/DieField.h"
#include "ui/fight/DieFocus.h"
#include "ui/fight/KeyRow.h"
#include "ui/fight/ToolRow.h"
#include "ui/fight/tracker/TrackerPane.h"

#include <QKeyEvent>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>

namespace warledger {

void BattleScreen::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        QWidget::keyPressEvent(event);
        return;
    }
    if (event->isAutoRepeat())
        return;
    QWidget* focused = window()->focusWidget();
    const DieField* die = focusedDie(*this);
    if (auto* button = qobject_cast<QPushButton*>(focused))
        button->click();
    else if (battle().isOver() || (die && die->isWaiting() && !die->isOptional()))
        return; // an Enter typed out of habit after a figure must do no harm
    else if (m_keys->nextButton()->isEnabled())
        m_keys->nextButton()->click();
    else if (nextDie(*m_stageHost, battle()))
        focusNext();
    else
        m_session->tell(battle().check(action::Proceed{}));
}

bool BattleScreen::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress)
        return QWidget::eventFilter(watched, event);
    const int key = static_cast<QKeyEvent*>(event)->key();
    const bool arrow = key >= Qt::Key_Left && key <= Qt::Key_Down;
    if (!arrow || (watched == m_keys->nextButton() && key != Qt::Key_Up) || !moveFocus(*m_stageHost, key))
        return false;
    m_scroll->ensureWidgetVisible(window()->focusWidget(), 0, theme::em(3));
    return true;
}

void BattleScreen::switchToTracker() {
    if (battle().tracker().isDuel() || m_tracker->isAncestorOf(window()->focusWidget()))
        return leaveTracker();
    // A "1" that waits for a second digit is entered first, as it may end the battle.
    if (auto* box = qobject_cast<NumberBox*>(window()->focusWidget()); box && !box->finishTyping())
        return;
    m_wantsTracker = true;
    arrangeColumn();
    m_tracker->enter();
}

void BattleScreen::leaveTracker() {
    m_stageHost->setFocus();
    focusNext();
}

void BattleScreen::focusNext() {
    if (!isVisible() || (m_tracker->isVisible() && m_tracker->isAncestorOf(window()->focusWidget())))
        return;
    QWidget* target = m_stage == BattleStage::Fighting ? m_panel->wantedFocus() : nullptr;
    if (DieField* die = target ? nullptr : nextDie(*m_stageHost, battle()))
        target = die->totalBox() && die->totalBox()->hasFocus() ? die->totalBox() : die->box();
    if (!target && m_stage == BattleStage::Record)
        target = m_tools->reportButton();
    if (!target)
        target =
            m_keys->nextButton()->isEnabled() && m_stage != BattleStage::Aftermath ? m_keys->nextButton() : m_stageHost;
    target->setFocus(Qt::TabFocusReason);
    if (target != m_stageHost && m_stageHost->isAncestorOf(target))
        QTimer::singleShot(0, target, [this, target] { m_scroll->ensureWidgetVisible(target, 0, theme::em(3)); });
}

} // namespace warledger
