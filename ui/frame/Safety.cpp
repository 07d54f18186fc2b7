#include "ui/frame/Safety.h"

#include "core/base/Text.h"
#include "core/storage/Archive.h"
#include "core/storage/CampaignFile.h"
#include "ui/frame/CampaignFrame.h"
#include "ui/frame/MainWindow.h"
#include "ui/preferences/Preferences.h"
#include "ui/safety/RestoreDialog.h"
#include "ui/widgets/Controls.h"

#include <QBoxLayout>
#include <QDir>
#include <QFileInfo>

namespace warledger {
namespace {

/// Later, because opening a campaign destroys the banner or menu item that asked for it.
void openSoon(MainWindow& window, const QString& path, bool afresh = false) {
    QTimer::singleShot(0, &window, [&window, path, afresh] {
        if (!afresh || window.closeCampaign())
            window.openCampaign(path);
    });
}

void restore(MainWindow& window, const QString& campaignPath, const QString& backupPath) {
    if (Backups::all().empty())
        return showMessage(&window, Text::tr("There are no backups yet"),
                           Text::tr("Warledger backs a campaign up by itself, from the first time that it is opened."));
    RestoreDialog dialog(&window, campaignPath, backupPath);
    if (dialog.exec() == QDialog::Accepted)
        openSoon(window, dialog.path());
}

void openCopy(MainWindow& window, const QString& path) {
    NewFileDialog dialog(&window, Text::tr("Open a copy"),
                         Text::tr("The copy is a campaign of its own: what you change there does not reach the first."),
                         Text::tr("Open the copy"), [&](const QString& copy) { return copyCampaign(path, copy); });
    dialog.suggest(path, Text::tr("copy"), true);
    if (dialog.exec() == QDialog::Accepted)
        openSoon(window, dialog.path());
}

void carryOnInCopy(MainWindow& window) {
    CampaignFile& file = *window.file();
    NewFileDialog dialog(&window, Text::tr("Carry on in a copy"),
                         Text::tr("The campaign as you see it is written to a new file, and your changes go there from "
                                  "now on. The old file is left alone."),
                         Text::tr("Carry on there"), [&](const QString& path) { return file.carryOnIn(path); });
    dialog.suggest(file.path(), Text::tr("copy"), !file.problem() || file.problem()->problem == FileProblem::Replaced);
    if (dialog.exec() != QDialog::Accepted)
        return;
    Preferences::instance().addRecentFile(file.path());
    window.workspace()->notify(fill(Text::tr("You are now working in %1."), QDir::toNativeSeparators(file.path())),
                               NoticeKind::Success);
}

/// Shows the damage that was last found in the campaign, with the best way to mend it, or hides the banner.
void showDamage(MainWindow& window) {
    auto* banner = window.frame()->findChild<Notice*>("damageBanner");
    const Damage damage = window.file()->damage();
    if (damage.isEmpty())
        return banner->showNotice({});
    const QString text =
        fill(Text::tr("This campaign is damaged. %1 You can carry on: your changes are saved, and the sound backups "
                      "are kept."),
             damage.describe());
    if (text == banner->text()) // the GM may have closed it
        return;
    if (!damage.hasSpares())
        return banner->showNotice(text, NoticeKind::Warning, Text::tr("Restore a backup…"),
                                  [&window] { restoreBackup(window); });
    banner->showNotice(text, NoticeKind::Warning, Text::tr("Take the dice from the backup"), [&window] {
        if (window.workspace()->check(window.file()->repair()))
            window.workspace()->notify(Text::tr("The dice are back."), NoticeKind::Success);
    });
}

/// Shows how it went, and whether the backup was made.
bool backUpNow(MainWindow& window) {
    const FileResult<Backup> backup = window.file()->backUp();
    showDamage(window);
    if (backup && backup->state == BackupState::Damaged)
        window.workspace()->notify(Text::tr("The campaign is backed up, and the backup is marked as damaged."));
    else if (backup)
        window.workspace()->notify(Text::tr("The campaign is backed up."), NoticeKind::Success);
    else
        window.workspace()->notify(fill(Text::tr("The backup failed. %1"), backup.error().message), NoticeKind::Error);
    return backup.has_value();
}

/// It cannot be dismissed, and stays for as long as changes cannot be saved.
void addProblemBanner(MainWindow& window) {
    CampaignFile* file = window.file();
    auto* banner = new Notice;
    banner->setObjectName("troubleBanner");
    banner->setClosable(false);
    QPushButton* reload = makeButton(Text::tr("Open that version"), "openReplacement");
    reload->setToolTip(toolTipText(Text::tr("The version in this window is kept among the backups.")));
    static_cast<QBoxLayout*>(banner->layout())->insertWidget(1, reload);
    window.frame()->addBanner(banner);

    QObject::connect(reload, &QPushButton::clicked, banner, [&window, file] {
        if (backUpNow(window))
            openSoon(window, file->path(), true);
    });
    QObject::connect(file, &CampaignFile::problemChanged, banner, [&window, file, banner, reload] {
        if (!file->problem())
            return banner->hide();
        reload->setVisible(file->problem()->problem == FileProblem::Replaced);
        banner->showNotice(fill(Text::tr("Changes cannot be saved to %1. %2"), QFileInfo(file->path()).fileName(),
                                file->problem()->message),
                           NoticeKind::Error, Text::tr("Carry on in a copy…"), [&window] { carryOnInCopy(window); });
    });
}

void addBackupBanner(MainWindow& window) {
    CampaignFile* file = window.file();
    auto* banner = new Notice;
    banner->setObjectName("backupBanner");
    window.frame()->addBanner(banner);
    QObject::connect(file, &CampaignFile::backupFinished, banner, [&window, file, banner](const QString& failure) {
        file->inspect();
        if (file->problem() && file->problem()->problem == FileProblem::Damaged)
            banner->showNotice(Text::tr("The damaged file is left untouched."), NoticeKind::Warning,
                               Text::tr("Restore a backup…"), [&window] { restoreBackup(window); });
        else if (failure.isEmpty())
            banner->hide();
        else
            banner->showNotice(fill(Text::tr("The automatic backup failed. %1"), failure), NoticeKind::Warning,
                               Text::tr("Try again"), [file] { file->backUpInBackground(); });
    });
}

void addDamageBanner(MainWindow& window) {
    auto* banner = new Notice;
    banner->setObjectName("damageBanner");
    window.frame()->addBanner(banner);
    QObject::connect(window.file(), &CampaignFile::backupFinished, banner, [&window] { showDamage(window); });
}

} // namespace

void guardCampaign(MainWindow& window) {
    addProblemBanner(window);
    addBackupBanner(window);
    addDamageBanner(window);
    window.workspace()->addAction(MenuGroup::FileSafety, Text::tr("Back &up now"), "backUpAction",
                                  [&window] { backUpNow(window); });
    window.workspace()->addAction(MenuGroup::FileSafety, Text::tr("Carry on in a cop&y…"), "carryOnAction",
                                  [&window] { carryOnInCopy(window); });
}

WayOut wayOutOf(MainWindow& window, const QString& path, const FileError& error) {
    const QString message = fill(Text::tr("%1 could not be opened. %2"), QFileInfo(path).fileName(), error.message);
    if (error.problem == FileProblem::InUse || error.problem == FileProblem::Unwritable)
        return {message, Text::tr("Open a copy…"), [&window, path] { openCopy(window, path); }};
    const std::optional<Backup> backup = isLoss(error.problem) ? newestGoodBackup(path) : std::nullopt;
    if (!backup)
        return {message};
    return {fill(error.problem == FileProblem::Missing
                     ? Text::tr("%1 Its newest good backup is from %2.")
                     : Text::tr("%1 The file is left untouched. Its newest good backup is from %2."),
                 message, timeText(*backup)),
            Text::tr("Restore it…"), [&window, path, backup] { restore(window, path, backup->path); }};
}

void restoreBackup(MainWindow& window) {
    restore(window, window.file() ? window.file()->path() : QString(), {});
}

} // namespace warledger
