#include "ui/report/TaleDialog.h"

#include "core/base/Text.h"
#include "core/view/CampaignView.h"
#include "core/view/tale/Rewriting.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Labels.h"

#include <QCheckBox>
#include <QPlainTextEdit>
#include <QTabWidget>
#include <QVBoxLayout>

namespace warledger {
namespace {

QString taleIn(const QPlainTextEdit* editor) {
    return paragraphsOf(editor->toPlainText()).join("\n\n");
}

} // namespace

TaleDialog::TaleDialog(Document& document, BattleId battle, QWidget* parent)
    : QDialog(parent), m_document(document), m_id(battle), m_tabs(makeTabs("taleEditions", tr("Editions"))),
      m_same(named(new QCheckBox(tr("The players hear the same words")), "sameTale",
                   tr("The players hear the same words"))),
      m_error(named(new ErrorLine, "taleError", tr("Error"))) {
    setObjectName("taleDialog");
    QVBoxLayout* column = makeDialogLayout(this, fill(tr("The tale of %1"), document.campaign().nameOf(battle)));
    m_gm.editor = named(new QPlainTextEdit, "tale", tr("The tale"));
    m_players.editor = named(new QPlainTextEdit, "playersTale", tr("The players' tale"));
    for (QPlainTextEdit* editor : {m_gm.editor, m_players.editor}) {
        editor->setTabChangesFocus(true);
        editor->setPlaceholderText(tr("Left empty, the tale is told from the events."));
        editor->document()->setDocumentMargin(theme::em(0.8));
    }
    m_tabs->addTab(m_gm.editor, tr("Your edition"));
    m_tabs->addTab(m_players.editor, tr("The players' edition"));
    connect(m_same, &QCheckBox::toggled, this, [this](bool same) { m_tabs->setTabEnabled(1, !same); });
    load();

    PlainLabel* outdated = makeHint(tr("The battle has changed since you wrote this. Keep it if it is still true."));
    outdated->setObjectName("taleOutdated");
    theme::setTone(outdated, Tone::Warning);
    QPushButton* afresh = makeButton(tr("Tell it afresh from the events"), "retell");
    connect(afresh, &QPushButton::clicked, this, [this] {
        // As an edit, so that Ctrl+Z brings the GM's words back.
        for (const Edition* edition : {&m_gm, &m_players}) {
            edition->editor->selectAll();
            edition->editor->insertPlainText(edition->told);
        }
        m_same->setChecked(m_gm.told == m_players.told);
    });
    auto* row = new QHBoxLayout;
    row->addWidget(m_same, 1);
    row->addWidget(afresh);
    column->addWidget(outdated);
    outdated->setVisible(m_outdated);
    column->addWidget(m_tabs, 1);
    column->addLayout(row);
    column->addWidget(
        makeHint(tr("Your words open the battle's report and its chapter of the chronicle, and end it on the "
                    "player screen. Hidden names are taken out of the players' edition.")));
    column->addWidget(m_error);
    addDialogButtons(this, tr("Keep"));
    resizeDialog(this, 46, 36);
    m_gm.editor->setFocus();
}

void TaleDialog::load() {
    const Campaign& campaign = m_document.campaign();
    BattleRecord record = *campaign.find(m_id);
    if (record.hasLog()) {
        if (const Result<Battle> battle = m_document.battle(m_id); m_error->check(battle))
            m_battle = *battle;
    }
    const Battle* battle = m_battle ? &*m_battle : nullptr;
    const RewrittenTale kept = std::exchange(record.tale, std::nullopt).value_or(RewrittenTale());
    Campaign plain = campaign;
    plain.put(record);
    m_gm.told = BattleViewer(plain, Audience::Gm).tale(m_id, battle).paragraphs.join("\n\n");
    m_players.told = BattleViewer(plain, Audience::Players).tale(m_id, battle).paragraphs.join("\n\n");
    m_gm.shown = kept.text.isEmpty() ? m_gm.told : kept.text;
    m_players.shown = kept.playersText.isEmpty() ? m_players.told : kept.playersText;
    m_gm.editor->setPlainText(m_gm.shown);
    m_players.editor->setPlainText(m_players.shown);
    m_same->setChecked(m_gm.shown == m_players.shown);
    m_outdated = !kept.basis.isEmpty() && kept.basis != basisOfTale(campaign, m_id, battle);
}

QString TaleDialog::playersText() const {
    return taleIn(m_same->isChecked() ? m_gm.editor : m_players.editor);
}

void TaleDialog::accept() {
    // Words that are still Warledger's own go on following the battle.
    const QString text = taleIn(m_gm.editor) == m_gm.told ? QString() : taleIn(m_gm.editor);
    const QString forPlayers = playersText() == m_players.told ? QString() : playersText();
    if (m_error->check(m_document.change(tr("Rewrite the tale"), [&](Campaign& campaign) {
            return rewriteTale(campaign, m_id, m_battle ? &*m_battle : nullptr, text, forPlayers);
        })))
        QDialog::accept();
}

void TaleDialog::reject() {
    const bool edited = taleIn(m_gm.editor) != m_gm.shown || playersText() != m_players.shown;
    if (!edited ||
        confirm(this, tr("Discard your changes to the tale?"), tr("They have not been kept."), tr("Discard")))
        QDialog::reject();
}

} // namespace warledger
