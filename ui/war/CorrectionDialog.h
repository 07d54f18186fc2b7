#pragma once

#include "core/campaign/Document.h"

#include <QDialog>

class QCheckBox;
class QFormLayout;
class QPlainTextEdit;

namespace warledger {

class ErrorLine;

/// Shows what a correction of the past would change downstream, and makes it if the GM agrees.
class CorrectionDialog : public QDialog {
    Q_OBJECT

public:
    /// `title` also names the step of undo, and `verb` the button that goes ahead.
    CorrectionDialog(Document& document, const QString& title, const QString& explanation, const QString& verb,
                     QWidget* parent);

    /// For fields that the edit reads.
    QFormLayout* form() const { return m_form; }
    ErrorLine* errorLine() const { return m_error; }
    /// Previews the edit. Call it again when a field changes.
    void propose(Document::Edit edit);
    /// Without a backup first, for a battle that has touched no roster.
    void setRoutine(bool routine) { m_routine = routine; }

    void accept() override;

private:
    Document& m_document;
    Document::Edit m_edit;
    bool m_routine = false;
    QFormLayout* m_form;
    QPlainTextEdit* m_preview;
    ErrorLine* m_error;
    QCheckBox* m_takeBack; ///< for the later facts that would no longer fit
};

} // namespace warledger
