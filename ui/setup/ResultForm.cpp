#include "ui/setup/ResultForm.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "ui/fight/aftermath/AftermathEditor.h"
#include "ui/fight/aftermath/AftermathSummary.h"
#include "ui/setup/FormParts.h"
#include "ui/widgets/Dialogs.h"

#include <QComboBox>
#include <QDialog>
#include <QHBoxLayout>
#include <QScrollArea>

namespace warledger {

namespace {

class ResultDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(ResultDialog)

public:
    ResultDialog(QWidget* parent, Plan& plan);
    void accept() override;
    /// What has been typed stays, as a draft.
    void reject() override;

private:
    void showLosses();

    Plan& m_plan;
    /// With the set-up as the form shows it.
    Campaign m_campaign;
    PerSide<QComboBox*> m_fates{};
    PlainLabel* m_verdict = new PlainLabel({}, TextRole::Strong);
    QScrollArea* m_scroll = makeScrolling(new QWidget);
    AftermathEditor* m_editor = nullptr;
    ErrorLine* m_error = new ErrorLine;
    bool m_isEdited = false;
};

ResultDialog::ResultDialog(QWidget* parent, Plan& plan) : QDialog(parent), m_plan(plan), m_campaign(plan.campaign()) {
    setObjectName("resultDialog");
    QVBoxLayout* column = makeDialogLayout(this, tr("Record a result"));
    column->addWidget(
        makeHint(tr("Say how each side fared and what it lost. A side wins if it alone held the field.")));
    auto* row = new QHBoxLayout;
    column->addLayout(row);
    const PerSide<Fate> fates = storedFates(m_campaign, plan.id()).value_or(PerSide<Fate>{Fate::Held, Fate::Withdrew});
    for (const Side side : bothSides) {
        const QString& name = plan.setup().sides[side].name;
        QComboBox* fate = m_fates[side] = makeChoice(sideKey("fate", side), fill(tr("Fate of %1"), name));
        for (qsizetype each = 0; each < enumKeys<Fate>().size(); ++each)
            fate->addItem(fill("%1: %2", name, label(static_cast<Fate>(each))));
        fate->setCurrentIndex(static_cast<int>(fates[side]));
        connect(fate, &QComboBox::currentIndexChanged, this, &ResultDialog::showLosses);
        row->addWidget(fate, 1);
    }
    m_verdict->setWordWrap(true);
    column->addWidget(m_verdict);
    column->addWidget(m_scroll, 1);
    column->addWidget(m_error);
    addDialogButtons(this, tr("Record"));
    m_error->check(updatePlan(m_campaign, plan.id(), plan.setup()));
    showLosses();
    resizeDialog(this, 82, 46);
}

void ResultDialog::showLosses() {
    const PerSide<Fate> fates{static_cast<Fate>(m_fates[FirstSide]->currentIndex()),
                              static_cast<Fate>(m_fates[SecondSide]->currentIndex())};
    if (m_editor) {
        m_editor->disconnect(this);
        m_error->check(keepDraft(m_campaign, m_editor->aftermath()));
    }
    const std::optional<Side> winner = winnerOf(fates);
    m_verdict->setText(winner ? fill(tr("Victory for %1"),
                                     m_plan.campaign().nameOf(NameKind::Force, m_plan.setup().sides[*winner].name))
                              : tr("A draw"));
    m_editor = new AftermathEditor(m_campaign, proposeResult(m_campaign, m_plan.id(), fates));
    connect(m_editor, &AftermathEditor::edited, this, [this] { m_isEdited = true; });
    m_scroll->setWidget(m_editor);
    m_editor->setAutoFillBackground(false);
}

void ResultDialog::accept() {
    const auto apply = [this](Campaign& campaign) { return applyResult(campaign, m_editor->aftermath()); };
    if (m_error->check(m_editor->finish()) && m_error->check(m_plan.storeAnd(windowTitle(), apply)))
        QDialog::accept();
}

void ResultDialog::reject() {
    if (QWidget* field = focusWidget())
        field->clearFocus();
    const auto keep = [this](Campaign& campaign) { return keepDraft(campaign, m_editor->aftermath()); };
    // If it cannot be stored, the GM is told once, and may then leave all the same.
    if (!std::exchange(m_isEdited, false) || m_error->check(m_plan.storeAnd(tr("Draft a result"), keep)))
        QDialog::reject();
}

} // namespace

void askForResult(QWidget* parent, Plan& plan) {
    // Over the window and not the form, which is taken away as soon as the result is recorded.
    ResultDialog(parent->window(), plan).exec();
}

ResultView::ResultView(Workspace& workspace, BattleId battle, QWidget* parent)
    : Page(workspace, parent), m_battle(battle), m_header(new PageHeader), m_notes(makeHint({})),
      m_summary(makeScrolling(new QWidget)) {
    setObjectName("resultView");
    QVBoxLayout* page = makePageLayout(this);
    page->addWidget(m_header);
    page->addWidget(m_notes);
    page->addWidget(m_summary, 1);
}

void ResultView::refresh() {
    const BattleRecord* record = campaign().find(m_battle);
    if (!record || record->status != BattleStatus::ResultOnly || !record->draft)
        return;
    m_header->setTitle(record->name);
    m_header->setSubtitle(
        fill(tr("%1. No dice were rolled: reopen it to change the result, or to fight it out."), resultText(*record)));
    m_notes->setText(record->draft->notes);
    m_notes->setVisible(!record->draft->notes.isEmpty());
    auto* sheet = new QWidget;
    auto* column = new QVBoxLayout(sheet);
    column->setContentsMargins({});
    column->addWidget(makeAftermathSummary(campaign(), appliedAftermath(campaign(), m_battle, record->draft->forces)));
    column->addStretch(1);
    m_summary->setWidget(sheet);
}

} // namespace warledger
