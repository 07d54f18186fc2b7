#pragma once

#include "core/report/Compose.h"
#include "core/report/pages/Pages.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QMenu;

namespace warledger {

class DateField;
class EditionChoice;
class ErrorLine;
class PageView;
class PlainLabel;

/// Every report and handout, previewed as it will print.
class ReportDialog : public QDialog {
    Q_OBJECT
public:
    enum class Format { Pdf, Html, Markdown, Png, Svg };

    ReportDialog(Document& document, const ReportOrder& order, QWidget* parent = nullptr);

    /// Saves what is previewed, and says in the dialog how that went.
    bool saveAs(Format format, const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeChoices();
    QLayout* makeButtons();
    void addDayChoices();
    void showDayChoices();
    bool hasTale() const;
    void listSubjects();
    void readSubject();
    void preview();
    void chooseFile(Format format);
    void print();
    /// Runs a job that may be long, with progress and Cancel, and shows its error.
    bool run(const QString& doing, const std::function<Status(const OnProgress&)>& job);

    Document& m_document;
    ReportOrder m_order;
    Report m_report;
    std::optional<Pages> m_pages;

    QFormLayout* m_form = nullptr;
    QComboBox* m_kind = nullptr;
    QComboBox* m_subject = nullptr;
    EditionChoice* m_edition = nullptr;
    QComboBox* m_paper = nullptr;
    QCheckBox* m_someDays = nullptr;
    DateField* m_from = nullptr;
    DateField* m_to = nullptr;
    QCheckBox* m_rolls = nullptr;
    QPushButton* m_rewrite = nullptr;
    PlainLabel* m_about = nullptr;
    PlainLabel* m_status = nullptr;
    ErrorLine* m_error = nullptr;
    PageView* m_view = nullptr;
    QList<QWidget*> m_outlets;
    QList<QAction*> m_pictureActions;
};

} // namespace warledger
