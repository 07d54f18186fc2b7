#pragma once

#include "ui/import/ImportJob.h"

#include <QWidget>

#include <array>

class QLineEdit;
class QPlainTextEdit;
class QTabWidget;
class QTableView;

namespace warledger {

class MessageList;

/// The troops and heroes of an import as understood, to search, tick and type over, with the text that they came from.
class PreviewTabs : public QWidget {
    Q_OBJECT
public:
    explicit PreviewTabs(ArmourDisplay armour, QWidget* parent = nullptr);

    /// Takes the preview's rows and messages.
    void showRows(ImportPreview& preview);
    /// Turns to the first tab that has rows, or else to the text.
    void turnToRows();
    /// Shows the source's text for editing. Without a text, it says that the source cannot be edited.
    void showText(const std::optional<QString>& text);
    QPlainTextEdit* textBox() const { return m_text; }
    QLineEdit* searchField() const { return m_search; }
    QWidget* currentTab() const;

    /// Gives the troops' model, and then the heroes'.
    const std::array<RowsModel*, 2>& models() const { return m_models; }
    std::vector<ImportRow> tickedRows() const;

signals:
    void ticksChanged();
    void edited(int source, warledger::ImportField field, const QString& typed);
    void refused(const QString& message);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum Tab { TroopsTab, HeroesTab, TextTab };

    void addTable(Tab tab, ArmourDisplay armour);
    QWidget* makeTools();
    void showMessages();
    void goToSource(int source);

    QTabWidget* m_tabs;
    std::array<RowsModel*, 2> m_models{};
    std::array<QTableView*, 2> m_tables{};
    QPlainTextEdit* m_text;
    QLineEdit* m_search = nullptr;
    MessageList* m_messages;
    std::vector<ImportMessage> m_said;
};

} // namespace warledger
