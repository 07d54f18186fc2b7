// The battle screen's buttons, and where its keyboard goes.

#include "core/base/Text.h"
#include "ui/fight/BattleHeader.h"
#include "ui/fight/BattleScreen.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/DieField.h"
#include "ui/fight/overrule/Overrulings.h"
#include "ui/players/Remote.h"
#include "ui/preferences/Preferences.h"
#include "ui/report/Reports.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FlowLayout.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollArea>
#include <QTimer>

namespace warledger {

namespace {

QString withKey(const QString& text, const QKeySequence& key) {
    return key.isEmpty() ? text : fill(Text::tr("%1 (%2)"), text, key.toString(QKeySequence::NativeText));
}

DieField* fieldOf(QWidget* box) {
    return box ? qobject_cast<DieField*>(box->parentWidget()) : nullptr;
}

bool awaitsDice(const Battle& battle, bool optionalToo) {
    const std::vector<Ask> asks = battle.asks();
    return std::any_of(asks.begin(), asks.end(), [&](const Ask& ask) {
        return !ask.optional ||
               (optionalToo && ask.key.kind == RollKind::DuelChance && battle.forces().heroes[ask.key.hero()].stats.pc);
    });
}

/// The roll that a step entered last, or took back.
std::optional<RollKey> rollOf(const Step& step) {
    if (const auto* taken = std::get_if<action::TakeBack>(&step.entries.back().action))
        return taken->key;
    const auto* roll = std::get_if<action::Roll>(&step.entries.back().action);
    return roll ? std::optional(roll->key) : std::nullopt;
}

} // namespace

QPushButton* BattleScreen::addTool(QPushButton* button, const QKeySequence& key, const std::function<void()>& pressed) {
    // A click must leave the keyboard on the die in hand.
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, this, pressed);
    if (!key.isEmpty()) {
        button->setToolTip(toolTipText(withKey(button->accessibleName(), key)));
        QAction* action = addAction(button->accessibleName(), key);
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        action->setAutoRepeat(false);
        connect(action, &QAction::triggered, button, [button] {
            if (button->isVisible() && !QApplication::activePopupWidget())
                button->click();
        });
    }
    return button;
}

QLayout* BattleScreen::makeToolRow() {
    m_steps = new StepBar;
    m_undo = addTool(makeIconButton("undo", tr("Undo"), "battleUndo"), {}, [this] { undoHandler().undo(); });
    m_redo = addTool(makeIconButton("redo", tr("Redo"), "battleRedo"), {}, [this] { undoHandler().redo(); });
    const auto toggle = [](const QString& text, const QString& purpose, const QString& name, const QString& icon) {
        QPushButton* button = makeIconButton(icon, purpose, name);
        button->setText(text);
        button->setCheckable(true);
        return button;
    };
    m_showRule = addTool(toggle(tr("Rule"), tr("This step's rule"), "showRule", "help"), Qt::Key_H,
                         [this] { Preferences::instance().setShowRuleHelp(m_showRule->isChecked()); });
    const auto remember = [this](const QString& part, const QPushButton* shown) {
        Preferences::instance().setLayout(layoutKey(part), shown->isChecked());
        arrange();
    };
    m_showLog = addTool(toggle(tr("Log"), tr("Log"), "showLog", "book"), Qt::Key_L,
                        [this, remember] { remember("log", m_showLog); });
    m_showTimeline = addTool(toggle(tr("Timeline"), tr("Timeline"), "showTimeline", "chart"), Qt::CTRL | Qt::Key_T,
                             [this, remember] { remember("timeline", m_showTimeline); });
    QPushButton* players = addTool(makeIconButton("screen", tr("Player screen (F9)"), "showPlayers"), {},
                                   [this] { showPlayerScreen(m_workspace); });

    auto* menu = named(new QMenu(this), "overruleMenu", tr("Overrule"));
    menu->installEventFilter(this);
    m_overrule = addTool(makeButton(tr("Overrule…"), "overrule", "edit"), Qt::Key_O, [this, menu] {
        fillOverruleMenu(*menu, *m_session, *m_panel, rollInHand());
        menu->popup(m_overrule->mapToGlobal(m_overrule->rect().bottomLeft()));
    });
    QAction* modify = addAction(tr("Add a modifier"), Qt::Key_M);
    modify->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    connect(modify, &QAction::triggered, this, [this] {
        if (!battle().isOver() && !QApplication::activePopupWidget())
            askForModifier(*m_session, *m_panel, rollInHand());
    });
    m_report = addTool(makeButton(tr("Report…"), "battleReport", "print"), {},
                       [this] { showReport(m_workspace, {.kind = ReportKind::Battle, .battle = m_session->id()}); });

    auto* row = new QHBoxLayout;
    row->setSpacing(theme::em(0.3));
    row->addWidget(m_steps, 1);
    for (QPushButton* button : {m_undo, m_redo, m_showRule, m_showLog, m_showTimeline, players, m_overrule, m_report})
        row->addWidget(button);
    return row;
}

QPushButton* BattleScreen::addKey(const BattlePanel::Command& command, bool ofPanel) {
    QPushButton* button =
        addTool(makeButton(command.text, command.name), command.key, [this, work = command.run] { run(work); });
    button->setText(withKey(command.text, command.key));
    m_keys.push_back({button, command.isEnabled, ofPanel});
    return button;
}

QWidget* BattleScreen::makeKeyRow() {
    m_keyRow = new QWidget;
    auto* row = new QHBoxLayout(m_keyRow);
    row->setContentsMargins(0, 0, 0, theme::em(0.2));
    auto* keys = new FlowLayout;
    keys->setSpacing(theme::em(0.3));
    row->addLayout(keys, 1);
    keys->addWidget(
        addKey({"rollNpcs", tr("Roll for NPCs"), Qt::Key_N, [this] { return m_session->play(Reach::NpcRolls); },
                [this] { return awaitsDice(battle(), false); }},
               false));
    keys->addWidget(
        addKey({"rollRest", tr("Roll the rest"), Qt::Key_R, [this] { return m_session->play(Reach::AllRolls); },
                [this] { return awaitsDice(battle(), true); }},
               false));
    keys->addWidget(
        addKey({"finishRound", tr("Finish the round"), Qt::Key_F, [this] { return m_session->play(Reach::Round); }, {}},
               true));
    for (const BattlePanel::Command& command : m_panel->commands())
        keys->addWidget(addKey(command, true));

    m_advice = makeHint(tr("Change any figure before you apply it. The rosters stay as they are until then."));
    row->addWidget(m_advice, 100);
    m_next = addTool(makePrimaryButton(tr("Next"), "next"), Qt::CTRL | Qt::Key_Return, [this] { next(); });
    m_next->setToolTip({});
    m_next->installEventFilter(this);
    row->addWidget(m_next, 0, Qt::AlignTop);
    return m_keyRow;
}

void BattleScreen::refreshKeys() {
    for (const Key& key : m_keys) {
        const bool enabled = !key.isEnabled || key.isEnabled();
        const bool shown = m_stage == Stage::Fighting || (m_stage == Stage::Recovery && !key.ofPanel);
        if (key.button->hasFocus() && !(enabled && shown))
            m_stageHost->setFocus();
        key.button->setEnabled(enabled);
        key.button->setVisible(shown);
    }
    QString text = tr("Apply to the rosters");
    if (m_stage == Stage::Fighting)
        text = m_panel->nextText();
    else if (m_stage == Stage::Recovery)
        text = battle().check(action::Proceed{}) ? tr("To the aftermath") : QString();
    if (text.isEmpty() && m_next->hasFocus())
        m_stageHost->setFocus();
    m_next->setEnabled(!text.isEmpty());
    m_next->setAccessibleName(text.isEmpty() ? tr("Next") : text);
    m_next->setText(menuText(
        fill(m_stage == Stage::Aftermath ? tr("%1 (Ctrl+Enter)") : tr("%1 (Enter)"), m_next->accessibleName())));
    m_advice->setVisible(m_stage == Stage::Aftermath);

    const UndoHandler history = undoHandler();
    const std::optional<QString> undone = history.undoLabel();
    const std::optional<QString> redone = history.redoLabel();
    const bool record = m_stage == Stage::Record;
    m_undo->setEnabled(undone && (!record || undone == aftermathLabel()));
    m_redo->setEnabled(redone && !record);
    m_undo->setToolTip(toolTipText(withKey(fill(tr("Undo %1"), undone.value_or(QString())), QKeySequence::Undo)));
    m_redo->setToolTip(toolTipText(withKey(fill(tr("Redo %1"), redone.value_or(QString())), Qt::CTRL | Qt::Key_Y)));
    m_showRule->setVisible(!battle().isOver());
    m_overrule->setVisible(!record);
}

void BattleScreen::run(const std::function<Status()>& command) {
    // A "1" that waits for a second digit is the player's roll, and must not be rolled over.
    if (auto* box = qobject_cast<NumberBox*>(window()->focusWidget()); box && !box->finishTyping())
        return;
    m_session->tell(command());
}

void BattleScreen::next() {
    if (m_stage == Stage::Aftermath)
        applyAftermath();
    else
        run([this] { return m_stage == Stage::Fighting ? m_panel->next() : m_session->act(action::Proceed{}); });
}

void BattleScreen::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        QWidget::keyPressEvent(event);
        return;
    }
    if (event->isAutoRepeat())
        return;
    QWidget* focused = window()->focusWidget();
    const DieField* die = fieldOf(focused);
    if (auto* button = qobject_cast<QPushButton*>(focused))
        button->click();
    else if (battle().isOver() || (die && die->isWaiting() && !die->isOptional()))
        return; // an Enter typed out of habit after a figure must do no harm
    else if (m_next->isEnabled())
        next();
    else if (nextDie())
        focusNext();
    else
        m_session->tell(battle().check(action::Proceed{}));
}

bool BattleScreen::eventFilter(QObject* watched, QEvent* event) {
    if (qobject_cast<QMenu*>(watched)) {
        // An open menu's letters are its own: R must bring reinforcements, and not roll the rest.
        const bool claims = event->type() == QEvent::ShortcutOverride;
        if (claims)
            event->accept();
        return claims;
    }
    if (event->type() != QEvent::KeyPress)
        return QWidget::eventFilter(watched, event);
    const int key = static_cast<QKeyEvent*>(event)->key();
    const bool arrow = key >= Qt::Key_Left && key <= Qt::Key_Down;
    if (!arrow || (watched == m_next && key != Qt::Key_Up) || !moveFocus(*m_stageHost, key))
        return false;
    m_scroll->ensureWidgetVisible(window()->focusWidget(), 0, theme::em(3));
    return true;
}

std::optional<RollKey> BattleScreen::rollInHand() const {
    const DieField* die = fieldOf(window()->focusWidget());
    if (!die)
        die = nextDie();
    return die ? die->key() : std::nullopt;
}

DieField* BattleScreen::nextDie() const {
    QList<DieField*> dice = m_stageHost->findChildren<DieField*>();
    dice.removeIf([](const DieField* die) { return !die->box()->isVisible(); });
    const auto waits = [](const DieField* die) { return die->isWaiting() && !die->isOptional(); };
    const auto withRollOf = [&](int step) {
        const std::optional<RollKey> key = rollOf(*battle().steps()[static_cast<std::size_t>(step)]);
        return std::find_if(dice.begin(), dice.end(), [&](const DieField* die) { return key && die->key() == key; });
    };
    // The die just undone; else the one in hand; else the first after the one just entered, and round again.
    if (battle().canRedo()) {
        if (const auto undone = withRollOf(battle().cursor()); undone != dice.end() && (*undone)->isWaiting())
            return *undone;
    }
    if (DieField* inHand = fieldOf(window()->focusWidget()); inHand && dice.contains(inHand) && waits(inHand))
        return inHand;
    std::rotate(dice.begin(), withRollOf(battle().cursor() - 1), dice.end());
    const auto waiting = std::find_if(dice.begin(), dice.end(), waits);
    return waiting == dice.end() ? nullptr : *waiting;
}

void BattleScreen::focusNext() {
    if (!isVisible())
        return;
    QWidget* target = m_stage == Stage::Fighting ? m_panel->wantedFocus() : nullptr;
    if (DieField* die = target ? nullptr : nextDie())
        target = die->totalBox() && die->totalBox()->hasFocus() ? die->totalBox() : die->box();
    if (!target && m_stage == Stage::Record)
        target = m_report;
    if (!target)
        target = m_next->isEnabled() && m_stage != Stage::Aftermath ? m_next : m_stageHost;
    target->setFocus(Qt::TabFocusReason);
    if (target != m_stageHost && m_stageHost->isAncestorOf(target))
        QTimer::singleShot(0, target, [this, target] { m_scroll->ensureWidgetVisible(target, 0, theme::em(3)); });
}

} // namespace warledger
