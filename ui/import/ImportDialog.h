#pragma once

#include "ui/import/ImportJob.h"

#include <QDialog>
#include <QFutureWatcher>

#include <array>

class QComboBox;
class QLineEdit;
class QListWidget;
class QMimeData;
class QPlainTextEdit;
class QPushButton;
class QTabWidget;
class QTableView;
class QTimer;

namespace warledger {

class ElidingLabel;
class ErrorLine;
class Notice;
class PlainLabel;
class ReadingPanel;
class Workspace;

/// The one preview behind paste, drop and File › Import. Accepting it is one step of undo.
class ImportDialog : public QDialog {
    Q_OBJECT
public:
    /// `army` is where the rows go unless the GM chooses otherwise.
    ImportDialog(Workspace& workspace, ArmyId army, QWidget* parent);

    static bool canRead(const QMimeData* data);
    /// A file's address, or text.
    void readMime(const QMimeData* data);
    void readPath(const QString& path);
    void readText(const QString& text);
    void sendToCatalogue();
    bool isReading() const { return m_reading; }

    void accept() override;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum Tab { TroopsTab, HeroesTab, TextTab };
    enum class Target : quint8 { Army, NewArmy, AsNamed, Catalogue };

    QLayout* makeSourceRow();
    QWidget* makePreview();
    QLayout* makeTargetRow(ArmyId army);
    void chooseFile();
    void begin(const QString& name);
    void showText(const std::optional<QString>& text);
    void read(bool afresh);
    void startJob();
    void showPreview(ImportPreview& preview);
    void showMessages();
    void goToSource(int source);
    void targetChanged();
    void showSummary();
    Target target() const;
    std::vector<ImportRow> tickedRows() const;
    Status addToCatalogue(const std::vector<ImportRow>& rows);
    Status addToCampaign(const std::vector<ImportRow>& rows);

    Workspace& m_workspace;
    ImportJob m_job;
    QString m_sourceName;
    std::vector<ImportMessage> m_said;
    QFutureWatcher<std::shared_ptr<ImportPreview>> m_watcher;
    bool m_reading = false;
    bool m_outdated = false; ///< the job under way is no longer the one wanted
    bool m_typing = false;
    bool m_targetChosen = false;

    ElidingLabel* m_source = nullptr;
    Notice* m_notice = nullptr;
    QLineEdit* m_search = nullptr;
    QTabWidget* m_tabs = nullptr;
    std::array<RowsModel*, 2> m_models{}; ///< by Tab
    std::array<QTableView*, 2> m_tables{};
    QPlainTextEdit* m_text = nullptr;
    QTimer* m_typingPause = nullptr;
    QListWidget* m_messages = nullptr;
    ReadingPanel* m_panel = nullptr;
    QComboBox* m_target = nullptr;
    QLineEdit* m_newName = nullptr;
    ElidingLabel* m_summary = nullptr;
    ErrorLine* m_error = nullptr;
    QPushButton* m_accept = nullptr;
};

} // namespace warledger
