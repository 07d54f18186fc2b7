#include "ui/fight/aftermath/AftermathView.h"

#include "core/base/Text.h"
#include "ui/fight/BattleSession.h"
#include "ui/fight/MissionChoices.h"
#include "ui/fight/aftermath/AftermathEditor.h"
#include "ui/fight/aftermath/AftermathSummary.h"

#include <QScopedValueRollback>
#include <QVBoxLayout>

namespace warledger {

AftermathView::AftermathView(Workspace& workspace, BattleSession& session) : Page(workspace), m_session(session) {
    (new QVBoxLayout(this))->setContentsMargins({});
    layout()->addWidget(makeMissionQuestion(session));
    connect(&session, &BattleSession::changed, this, &AftermathView::invalidate);
    AftermathView::refresh();
}

void AftermathView::refresh() {
    const Battle& battle = m_session.battle();
    const BattleRecord* record = campaign().find(m_session.id());
    // The editor has its own edits already, and goes on listing what had lapsed before them.
    if (m_isStoring || !record || record->status != BattleStatus::UnderWay || !battle.isOver())
        return;
    const Battle::Steps steps(battle.steps().begin(), battle.steps().begin() + battle.cursor());
    if (std::exchange(m_steps, steps) == steps) {
        m_editor->showAftermath(campaign(), m_unsaved.isEmpty() ? proposeAftermath(campaign(), record->id, battle)
                                                                : m_editor->aftermath());
        return;
    }
    if (m_editor) {
        m_editor->disconnect(this);
        m_editor->hide();
        m_editor->deleteLater();
    }
    m_unsaved.clear();
    m_editor = new AftermathEditor(campaign(), proposeAftermath(campaign(), record->id, battle),
                                   {proposalWorking(battle, FirstSide), proposalWorking(battle, SecondSide)});
    connect(m_editor, &AftermathEditor::edited, this, &AftermathView::store);
    layout()->addWidget(m_editor);
}

void AftermathView::store(const QString& label) {
    // A field may report as it loses the focus, after the battle has moved on.
    const BattleRecord* record = campaign().find(m_session.id());
    if (!record || record->status != BattleStatus::UnderWay || !m_session.battle().isOver())
        return;
    const QScopedValueRollback storing(m_isStoring, true);
    const bool isStored = m_session.tell(
        document().change(label, [this](Campaign& changed) { return keepDraft(changed, m_editor->aftermath()); }));
    m_unsaved = isStored ? QString() : label;
}

QStringList AftermathView::keep(Occasion /*occasion*/) {
    if (!m_unsaved.isEmpty())
        store(QString(m_unsaved));
    if (m_unsaved.isEmpty())
        return {};
    return {fill(tr("The aftermath of %1. %2 %3"), campaign().nameOf(m_session.id()),
                 lossesText(m_editor->aftermath(), FirstSide), lossesText(m_editor->aftermath(), SecondSide))};
}

Status AftermathView::apply() {
    if (awaitsMissionAnswer(m_session.battle())) {
        findChild<QWidget*>("missionAnswer.won")->setFocus(Qt::TabFocusReason);
        return fail(tr("Say first whether the mission was won, lost or left undecided."));
    }
    WL_TRY(m_editor->finish());
    const Aftermath aftermath = m_editor->aftermath();
    WL_TRY(document().change(fill(tr("Aftermath of %1"), campaign().nameOf(aftermath.battle)), [&](Campaign& changed) {
        return applyAftermath(changed, aftermath, m_session.battle());
    }));
    m_unsaved.clear();
    return {};
}

} // namespace warledger
