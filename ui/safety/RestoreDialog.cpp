#include "ui/safety/RestoreDialog.h"

#include "core/base/Text.h"
#include "core/storage/Archive.h"
#include "core/storage/CampaignFile.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDir>
#include <QLocale>
#include <QTableWidget>

namespace warledger {
namespace {

QString reasonText(BackupReason reason) {
    switch (reason) {
    case BackupReason::Automatic: return Text::tr("Automatic");
    case BackupReason::Requested: return Text::tr("At your request");
    case BackupReason::Correction: return Text::tr("Before a correction");
    case BackupReason::Migration: return Text::tr("Before a format update");
    case BackupReason::Rescue: return Text::tr("Rescued from the window");
    }
    return {};
}

} // namespace

QString timeText(const Backup& backup) {
    return QLocale().toString(backup.time.toLocalTime(), Text::tr("dddd d MMMM yyyy, HH:mm:ss"));
}

RestoreDialog::RestoreDialog(QWidget* parent, const QString& campaignPath, const QString& backupPath)
    : NewFileDialog(parent, tr("Restore a backup"),
                    tr("The backup is copied into a new file, which then opens. No existing file is changed."),
                    tr("Restore"), [this](const QString& path) { return restoreInto(path); }),
      m_campaignPath(campaignPath), m_campaigns(Backups::all()),
      m_campaign(named(new QComboBox, "backupCampaign", tr("Campaign"))),
      m_table(named(new QTableWidget(0, 3), "backups", tr("Backups"))),
      m_where(new ElidingLabel({}, TextRole::Small, Tone::Muted)) {
    setObjectName("restoreDialog");
    m_table->setHorizontalHeaderLabels({tr("Made"), tr("Why"), tr("Size")});
    styleTable(m_table);
    fitColumns(m_table);
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setMinimumHeight(theme::em(16));
    body()->addWidget(m_campaign);
    body()->addWidget(m_table, 1);
    body()->addWidget(m_where);
    setTabOrder(m_campaign, m_table);
    setTabOrder(m_table, findChild<QWidget*>("newFilePath"));

    for (const Backups& backups : m_campaigns) {
        // Two campaigns in different folders may share a name, and so the date is there too.
        const std::vector<Backup> list = backups.list();
        const QDate last = list.empty() ? QDate() : list.front().time.toLocalTime().date();
        m_campaign->addItem(
            fill(tr("%1 · last backed up %2"), backups.name(), QLocale().toString(last, tr("d MMMM yyyy"))),
            backups.folder());
    }
    m_campaign->setCurrentIndex(std::max(0, m_campaign->findData(Backups::of(campaignPath).folder())));
    connect(m_campaign, &QComboBox::currentIndexChanged, this, &RestoreDialog::showBackups);
    connect(m_table, &QTableWidget::itemSelectionChanged, this,
            [this] { acceptButton()->setEnabled(chosen() != nullptr); });
    showBackups();
    if (const auto wanted = std::ranges::find(m_backups, backupPath, &Backup::path); wanted != m_backups.end())
        m_table->selectRow(static_cast<int>(wanted - m_backups.begin()));
    m_table->setFocus();
}

void RestoreDialog::showBackups() {
    const Backups& backups = m_campaigns.at(static_cast<std::size_t>(m_campaign->currentIndex()));
    m_table->setRowCount(0);
    m_backups = backups.list();
    for (const Backup& backup : m_backups) {
        const int row = m_table->rowCount();
        m_table->insertRow(row);
        m_table->setItem(row, 0, new QTableWidgetItem(timeText(backup)));
        m_table->setItem(row, 1,
                         new QTableWidgetItem(backup.state == BackupState::Damaged
                                                  ? fill(tr("%1 · damaged"), reasonText(backup.reason))
                                                  : reasonText(backup.reason)));
        m_table->setItem(row, 2,
                         new QTableWidgetItem(QLocale().formattedDataSize(backup.bytes, 0, QLocale::DataSizeSIFormat)));
    }
    const auto sound =
        std::ranges::find_if(m_backups, [](const Backup& one) { return one.state != BackupState::Damaged; });
    m_table->selectRow(sound == m_backups.end() ? 0 : static_cast<int>(sound - m_backups.begin()));
    m_where->setText(fill(tr("Kept in %1"), QDir::toNativeSeparators(backups.folder())));
    const bool isOwn = backups.folder() == Backups::of(m_campaignPath).folder();
    suggest(isOwn ? m_campaignPath : backups.name() + ".warledger", tr("restored"), true);
}

const Backup* RestoreDialog::chosen() const {
    const QList<QTableWidgetItem*> cells = m_table->selectedItems();
    return cells.isEmpty() ? nullptr : &m_backups.at(static_cast<std::size_t>(cells.first()->row()));
}

FileStatus RestoreDialog::restoreInto(const QString& path) const {
    return catchFileError([&] {
        if (!chosen())
            throw Error{tr("Choose a backup.")};
        const FileResult<CheckedCampaign> checked = checkCampaign(chosen()->path);
        // One that is marked as damaged may be all that holds the GM's latest work.
        if (!checked || (!checked->audit.errors.isEmpty() && chosen()->state == BackupState::Sound))
            throw Error{fill(tr("This backup cannot be used, so try an older one. %1"),
                             checked ? checked->audit.errors.first() : checked.error().message)};
        orThrow(copyCampaign(chosen()->path, path));
    });
}

} // namespace warledger
