#pragma once

#include "core/storage/FileProblem.h"

#include <QDialog>

#include <functional>

class QLineEdit;
class QVBoxLayout;

namespace warledger {

class ErrorLine;

/// Asks where a new campaign file is to go, and stays open until it has been made there.
class NewFileDialog : public QDialog {
    Q_OBJECT
public:
    using Make = std::function<FileStatus(const QString& path)>;

    NewFileDialog(QWidget* parent, const QString& title, const QString& explanation, const QString& verb, Make make);

    /// Fills in an unused path such as "War (copy).warledger": beside `original` if `beside`, and otherwise, or if that
    /// folder cannot be written, in the user's documents.
    void suggest(const QString& original, const QString& remark, bool beside);
    QString path() const;
    void accept() override;

protected:
    /// Between the explanation and the path.
    QVBoxLayout* body() const { return m_body; }
    QPushButton* acceptButton() const { return m_accept; }

private:
    void browse();

    Make m_make;
    QVBoxLayout* m_body;
    QLineEdit* m_path;
    ErrorLine* m_error;
    QPushButton* m_accept;
};

} // namespace warledger
