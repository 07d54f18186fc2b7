#include "ui/frame/Unsaved.h"

#include "core/storage/CampaignFile.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Draft.h"
#include "ui/widgets/Labels.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QVBoxLayout>

namespace warledger {

void finishTyping() {
    if (QWidget* field = QApplication::focusWidget())
        field->clearFocus();
}

Unsaved::Unsaved(CampaignFile& file, QWidget& pages) : QObject(&pages), m_pages(pages) {
    Document* document = &file.document();
    connect(document, &Document::writeFailed, this, [this](const QString&, const QString& label) {
        if (!label.isEmpty() && !m_failed.contains(label))
            m_failed << label;
    });
    connect(document, &Document::changed, this, [this] { m_failed.clear(); });
    connect(document, &Document::battleChanged, this, [this] { m_failed.clear(); });
    // Queued, as the news may come from inside a write.
    connect(
        &file, &CampaignFile::problemChanged, this,
        [this, &file] {
            if (!file.problem())
                keepDrafts(m_pages, Draft::Occasion::Retry);
        },
        Qt::QueuedConnection);
}

bool Unsaved::mayClose() {
    finishTyping();
    const QStringList texts = keepDrafts(m_pages, Draft::Occasion::Closing);
    if (texts.isEmpty() && m_failed.isEmpty())
        return true;

    QDialog dialog(m_pages.window());
    dialog.setObjectName("unsavedDialog");
    QVBoxLayout* column = makeDialogLayout(&dialog, tr("This has not been saved"));
    column->addWidget(makeHint(tr("If you close the campaign now, the text below is lost. Copy it from here, or go "
                                  "back and fix the problem, or carry on in a copy of the campaign.")));
    auto* list = named(new QPlainTextEdit((m_failed + texts).join("\n\n")), "unsaved", tr("What is not saved"));
    list->setReadOnly(true);
    column->addWidget(list, 1);
    addDialogButtons(&dialog, tr("Go back"), false)->setFocus();
    QPushButton* discard = makeButton(tr("Close without it"), "discard");
    dialog.findChild<QDialogButtonBox*>()->addButton(discard, QDialogButtonBox::DestructiveRole);
    constexpr int discarded = QDialog::Accepted + 1;
    connect(discard, &QPushButton::clicked, &dialog, [&dialog] { dialog.done(discarded); });
    return dialog.exec() == discarded;
}

} // namespace warledger
