#include "ui/fight/ToolRow.h"

#include "core/base/Text.h"
#include "ui/fight/BattleHeader.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Room.h"

#include <QApplication>
#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>

namespace warledger {

ToolRow::ToolRow(QWidget& screen) : m_steps(new StepBar) {
    m_back = wireKey(screen, makeIconButton("undo", tr("Step back"), "battleUndo"), Qt::Key_F6,
                     [this] { emit backWanted(); });
    m_forward = wireKey(screen, makeIconButton("redo", tr("Step forward"), "battleRedo"), Qt::Key_F7,
                        [this] { emit forwardWanted(); });
    const auto toggle = [](const QString& text, const QString& purpose, const QString& name, const QString& icon) {
        QPushButton* button = makeIconButton(icon, purpose, name);
        button->setText(text);
        button->setCheckable(true);
        return button;
    };
    m_tracker = wireKey(screen, makeIconButton("battles", tr("Track the heroes' own fight"), "showTracker"), Qt::Key_T,
                        [this] { emit trackerWanted(); });
    m_tracker->setText(withKey(tr("Fight"), Qt::Key_T));
    m_showRule = wireKey(screen, toggle(tr("Rule"), tr("This step's rule"), "showRule", "help"), Qt::Key_H,
                         [this] { emit partSwitched("rule", m_showRule->isChecked()); });
    m_showLog = wireKey(screen, toggle(tr("Log"), tr("Log"), "showLog", "book"), Qt::Key_L,
                        [this] { emit partSwitched("log", m_showLog->isChecked()); });
    m_showTimeline =
        wireKey(screen, toggle(tr("Timeline"), tr("Timeline"), "showTimeline", "chart"), Qt::CTRL | Qt::Key_T,
                [this] { emit partSwitched("timeline", m_showTimeline->isChecked()); });
    QPushButton* players = wireKey(screen, makeIconButton("screen", tr("Player screen (F9)"), "showPlayers"), {},
                                   [this] { emit playersWanted(); });

    auto* menu = named(new QMenu(this), "overruleMenu", tr("Overrule"));

    m_overrule = wireKey(screen, makeButton(tr("Overrule…"), "overrule", "edit"), Qt::Key_O, [this, menu] {
        emit overruleWanted(*menu);
        menu->popup(m_overrule->mapToGlobal(m_overrule->rect().bottomLeft()));
    });
    QAction* modify = screen.addAction(tr("Add a modifier"), Qt::Key_M);
    modify->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    connect(modify, &QAction::triggered, this, [this] {
        if (!QApplication::activePopupWidget())
            emit modifierWanted();
    });
    m_tale = wireKey(screen, makeButton(tr("Tale…"), "battleTale"), {}, [this] { emit taleWanted(); });
    m_report = wireKey(screen, makeButton(tr("Report…"), "battleReport", "print"), {}, [this] { emit reportWanted(); });

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(theme::em(0.3));
    row->addWidget(m_steps, 1);
    for (QPushButton* button :
         {m_back, m_forward, m_tracker, m_showRule, m_showLog, m_showTimeline, players, m_overrule, m_tale, m_report})
        row->addWidget(button);
    for (QPushButton* button : {m_tracker, m_showRule, m_showLog, m_showTimeline, m_report})
        shedTextWhenCramped(button);
}

ToolRow::Shown ToolRow::shown() const {
    return {m_showRule->isChecked(), m_showLog->isChecked(), m_showTimeline->isChecked()};
}

void ToolRow::setShown(const Shown& shown) {
    m_showRule->setChecked(shown.rule);
    m_showLog->setChecked(shown.log);
    m_showTimeline->setChecked(shown.timeline);
}

void ToolRow::setStage(BattleStage stage) {
    const bool record = stage == BattleStage::Record;
    m_showRule->setVisible(stage < BattleStage::Aftermath);
    for (QPushButton* button : {m_back, m_forward, m_tracker, m_overrule})
        button->setVisible(!record);
    m_tale->setVisible(stage >= BattleStage::Aftermath);
    theme::setPrimary(m_report, record);
    m_report->setIcon(theme::icon("print", record ? Tone::OnAccent : Tone::Ink));
}

void ToolRow::showSteps(const std::optional<QString>& behind, const std::optional<QString>& ahead) {
    m_back->setEnabled(behind.has_value());
    m_forward->setEnabled(ahead.has_value());
    m_back->setToolTip(toolTipText(withKey(fill(tr("Step back: %1"), behind.value_or(QString())), Qt::Key_F6)));
    m_forward->setToolTip(toolTipText(withKey(fill(tr("Step forward: %1"), ahead.value_or(QString())), Qt::Key_F7)));
}

} // namespace warledger
