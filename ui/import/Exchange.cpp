#include "ui/import/Exchange.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/exchange/roster/CsvExport.h"
#include "ui/import/CatalogueDialog.h"
#include "ui/import/ImportDialog.h"
#include "ui/import/WorldDialog.h"
#include "ui/preferences/Preferences.h"
#include "ui/widgets/Dialogs.h"

#include <QClipboard>
#include <QDir>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>

namespace warledger {
namespace {

void saveCsv(Workspace& workspace, const QString& title, const QByteArray& bytes) {
    const QString path =
        chooseFileToSave(workspace.window(), Text::tr("Export as CSV"), title, Text::tr("CSV for spreadsheets"), "csv");
    if (path.isEmpty())
        return;
    if (workspace.check(writeFile(path, bytes)))
        workspace.notify(fill(Text::tr("Saved %1."), QDir::toNativeSeparators(path)), NoticeKind::Success);
}

} // namespace

void addExchangeActions(Workspace& workspace) {
    workspace.addAction(
        MenuGroup::FileExchange, Text::tr("&Import troops and heroes…"), "importAction",
        [&workspace] { importRoster(workspace); }, Qt::CTRL | Qt::Key_I);
    workspace.addAction(MenuGroup::FileExchange, Text::tr("Bring in a &world or a calendar…"), "worldAction",
                        [&workspace] { bringInWorld(workspace); });
    workspace.addAction(
        MenuGroup::Edit, Text::tr("&Paste troops or heroes…"), "pasteRosterAction",
        [&workspace] { pasteRoster(workspace); }, QKeySequence::Paste);
    workspace.addAction(MenuGroup::Edit, Text::tr("Troop &catalogue…"), "catalogueAction",
                        [&workspace] { CatalogueDialog(workspace, workspace.window()).exec(); });
}

void importRoster(Workspace& workspace, ArmyId army, const QMimeData* data) {
    ImportDialog dialog(workspace, army ? army : workspace.armyOnScreen(), workspace.window());
    if (data)
        dialog.readMime(data);
    dialog.exec();
}

void pasteRoster(Workspace& workspace) {
    importRoster(workspace, {}, QGuiApplication::clipboard()->mimeData());
}

void exportTroops(Workspace& workspace, ArmyId army) {
    const Campaign& campaign = workspace.campaign();
    saveCsv(workspace, campaign.nameOf(army), troopsCsv(campaign, army, campaign.today()));
}

void exportLedger(Workspace& workspace, ArmyId army) {
    const Campaign& campaign = workspace.campaign();
    saveCsv(workspace, fillExactly(Text::tr("%1 ledger"), campaign.nameOf(army)), ledgerCsv(campaign, army));
}

void exportHeroes(Workspace& workspace, ArmyId army) {
    const Campaign& campaign = workspace.campaign();
    saveCsv(workspace, army ? fillExactly(Text::tr("%1 heroes"), campaign.nameOf(army)) : Text::tr("Heroes"),
            heroesCsv(campaign, army));
}

} // namespace warledger
