#include "ui/safety/NewFileDialog.h"

#include "core/base/Text.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Labels.h"

#include <QBoxLayout>
#include <QDir>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLineEdit>
#include <QStandardPaths>

namespace warledger {
namespace {

QDir documentsFolder() {
    const QDir documents(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    return documents.exists() ? documents : QDir::home();
}

} // namespace

NewFileDialog::NewFileDialog(QWidget* parent, const QString& title, const QString& explanation, const QString& verb,
                             Make make)
    : QDialog(parent), m_make(std::move(make)), m_body(new QVBoxLayout),
      m_path(named(new QLineEdit, "newFilePath", tr("New file"))), m_error(new ErrorLine) {
    QPushButton* browse = makeButton(tr("Browse…"), "browseNewFile", "open");
    auto* label = new PlainLabel(tr("New file"));
    label->setBuddy(m_path);
    auto* row = new QHBoxLayout;
    row->addWidget(label);
    row->addWidget(m_path, 1);
    row->addWidget(browse);

    QVBoxLayout* column = makeDialogLayout(this, title);
    column->addStrut(theme::em(42));
    column->addWidget(makeHint(explanation));
    column->addLayout(m_body, 1);
    column->addLayout(row);
    column->addWidget(m_error);
    m_accept = addDialogButtons(this, verb);

    connect(browse, &QPushButton::clicked, this, &NewFileDialog::browse);
    connect(m_path, &QLineEdit::textChanged, m_error, &ErrorLine::dismiss);
}

void NewFileDialog::suggest(const QString& original, const QString& remark, bool beside) {
    const QFileInfo file(original);
    const bool stays = beside && file.isAbsolute() && QFileInfo(file.absolutePath()).isWritable();
    const QDir folder = stays ? file.absoluteDir() : documentsFolder();
    QString path;
    for (int copy = 1; path.isEmpty() || QFileInfo::exists(path); ++copy) {
        path = folder.filePath(fillExactly("%1 (%2).warledger", file.completeBaseName(),
                                           copy == 1 ? remark : remark + ' ' + QString::number(copy)));
    }
    m_path->setText(QDir::toNativeSeparators(path));
}

QString NewFileDialog::path() const {
    const QString typed = documentsFolder().absoluteFilePath(QDir::fromNativeSeparators(m_path->text().trimmed()));
    return typed.endsWith(".warledger", Qt::CaseInsensitive) ? typed : typed + ".warledger";
}

void NewFileDialog::browse() {
    const QString chosen =
        QFileDialog::getSaveFileName(this, windowTitle(), path(), tr("Warledger campaigns (*.warledger)"), nullptr,
                                     QFileDialog::DontConfirmOverwrite); // nothing is ever overwritten
    if (!chosen.isEmpty())
        m_path->setText(QDir::toNativeSeparators(chosen));
}

void NewFileDialog::accept() {
    if (m_path->text().trimmed().isEmpty() || QFileInfo(path()).completeBaseName().isEmpty())
        return m_error->showError(tr("Give the new file a name."), m_path);
    QGuiApplication::setOverrideCursor(Qt::WaitCursor);
    const Status made = toResult(m_make(path()));
    QGuiApplication::restoreOverrideCursor();
    if (m_error->check(made, m_path))
        QDialog::accept();
}

} // namespace warledger
