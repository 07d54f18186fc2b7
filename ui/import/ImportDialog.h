#pragma once

#include "ui/import/ImportJob.h"

#include <QDialog>
#include <QFutureWatcher>

class QMimeData;
class QPushButton;
class QTimer;

namespace warledger {

class TargetPicker;
class ElidingLabel;
class ErrorLine;
class Notice;
class PreviewTabs;
class ReadingPanel;
class Workspace;

/// The preview that opens on a paste, a drop or File › Import. Accepting it is one step of undo.
class ImportDialog : public QDialog {
    Q_OBJECT
public:
    /// `army` is where the rows go unless the GM chooses otherwise.
    ImportDialog(Workspace& workspace, ArmyId army, QWidget* parent);

    static bool canRead(const QMimeData* data);
    /// Reads the files and folders that the data names, or else its text.
    void readMime(const QMimeData* data);
    void readPaths(const QStringList& paths);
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
    QLayout* makeSourceRow();
    QLayout* makeLastRow();
    void chooseFiles();
    void chooseFolder();
    void begin(const QString& name);
    void read(bool afresh);
    void startJob();
    void showPreview(ImportPreview& preview);
    void destinationChanged();
    void showSummary();

    const Workspace& m_workspace;
    ImportJob m_job;
    QString m_sourceName;
    QString m_sourceTitle; ///< for a new army, or a group in the catalogue
    QFutureWatcher<std::shared_ptr<ImportPreview>> m_watcher;
    bool m_reading = false;
    bool m_outdated = false; ///< the job under way is no longer the one wanted
    bool m_typing = false;

    ElidingLabel* m_source = nullptr;
    Notice* m_notice = nullptr;
    PreviewTabs* m_preview = nullptr;
    QTimer* m_typingPause = nullptr;
    ReadingPanel* m_panel = nullptr;
    TargetPicker* m_destination = nullptr;
    ElidingLabel* m_summary = nullptr;
    ErrorLine* m_error = nullptr;
    QPushButton* m_accept = nullptr;
};

} // namespace warledger
