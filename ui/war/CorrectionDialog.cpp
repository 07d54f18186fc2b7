#include "ui/war/CorrectionDialog.h"

#include "core/campaign/Corrections.h"
#include "core/view/SituationView.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Labels.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QPlainTextEdit>
#include <QTextBlock>

namespace warledger {

namespace {

void addSection(QTextCursor& cursor, const QString& heading, const QStringList& lines, Tone tone) {
    if (lines.isEmpty())
        return;
    QTextCharFormat strong;
    strong.setFontWeight(QFont::Bold);
    strong.setForeground(theme::colour(tone));
    if (!cursor.atStart())
        cursor.insertText("\n\n", QTextCharFormat());
    cursor.insertText(heading, strong);
    cursor.insertText('\n' + lines.join('\n'), QTextCharFormat());
}

} // namespace

CorrectionDialog::CorrectionDialog(Document& document, const QString& title, const QString& explanation,
                                   const QString& verb, QWidget* parent)
    : QDialog(parent), m_document(document), m_form(new QFormLayout),
      m_preview(named(new QPlainTextEdit, "consequences", tr("What would change"))), m_error(new ErrorLine),
      m_takeBack(named(new QCheckBox(tr("&Take back those later events")), "takeBackMisfits",
                       tr("Take back events that no longer make sense"))) {
    setObjectName("correctionDialog");
    m_preview->setReadOnly(true);
    m_preview->setTabChangesFocus(true);
    m_preview->setMinimumSize(theme::em(34), theme::em(8));
    QVBoxLayout* column = makeDialogLayout(this, title);
    column->addWidget(makeHint(explanation));
    column->addLayout(m_form);
    column->addWidget(m_error);
    column->addWidget(m_preview, 1);
    column->addWidget(m_takeBack);
    m_takeBack->setChecked(true);
    m_takeBack->hide();
    addDialogButtons(this, verb);
    resizeDialog(this, 48, 30);
}

void CorrectionDialog::propose(Document::Edit edit) {
    m_edit = std::move(edit);
    m_preview->clear();
    const Campaign& before = m_document.campaign();
    Campaign after = before;
    if (!m_error->check(m_edit(after)))
        return;
    const Consequences changes = consequencesBetween(before, after);
    QStringList misfits;
    for (const Misfit& misfit : changes.misfits)
        misfits << misfit.text;
    m_takeBack->setVisible(!misfits.isEmpty());
    QTextCursor cursor(m_preview->document());
    addSection(cursor, tr("Later events that would no longer make sense"), misfits, Tone::Warning);
    addSection(cursor, tr("Events that would be removed"), eventsLostBetween(before, after), Tone::Warning);
    addSection(cursor, tr("Later battles that would be flagged (they keep their forces and dice)"), changes.warnings,
               Tone::Warning);
    addSection(cursor, tr("No longer flagged"), changes.cleared, Tone::Good);
    addSection(cursor, tr("Rosters"), changes.rosters, Tone::Ink);
    addSection(cursor, tr("Heroes"), changes.heroes, Tone::Ink);
    addSection(cursor, tr("Food and coin today"), changes.accounts, Tone::Ink);
    if (cursor.atStart())
        m_preview->setPlainText(tr("No roster, hero or later battle changes."));
    m_preview->moveCursor(QTextCursor::Start);
}

void CorrectionDialog::accept() {
    const auto edit = [this](Campaign& campaign) -> Status {
        WL_TRY(m_edit(campaign));
        return m_takeBack->isChecked() ? takeBack(campaign, newMisfits(m_document.campaign(), campaign)) : Status();
    };
    const Status made = m_routine ? m_document.change(windowTitle(), edit) : m_document.correct(windowTitle(), edit);
    if (m_error->check(made))
        QDialog::accept();
}

} // namespace warledger
