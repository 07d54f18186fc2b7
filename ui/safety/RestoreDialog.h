#pragma once

#include "core/storage/Backups.h"
#include "ui/safety/NewFileDialog.h"

class QComboBox;
class QTableWidget;

namespace warledger {

class PlainLabel;

/// Picks a backup of any campaign, and copies it into a new file, at path().
class RestoreDialog : public NewFileDialog {
    Q_OBJECT
public:
    /// It starts at the backups of `campaignPath`, if that has any, and at `backupPath` or else the newest that is
    /// not damaged.
    RestoreDialog(QWidget* parent, const QString& campaignPath, const QString& backupPath = {});

private:
    void showBackups();
    const Backup* chosen() const;
    FileStatus restoreInto(const QString& path) const;

    QString m_campaignPath;
    std::vector<Backups> m_campaigns;
    std::vector<Backup> m_backups;
    QComboBox* m_campaign;
    QTableWidget* m_table;
    PlainLabel* m_where;
};

/// "Friday 13 March 2026, 19:30:05", in local time.
QString timeText(const Backup& backup);

} // namespace warledger
