#include "ui/import/Exchange.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/exchange/roster/CsvExport.h"
#include "ui/armies/ArmiesPage.h"
#include "ui/battles/BattleCommands.h"
#include "ui/import/CatalogueDialog.h"
#include "ui/import/ImportDialog.h"
#include "ui/shell/Preferences.h"
#include "ui/widgets/Dialogs.h"

#include <QClipboard>
#include <QDir>
#include <QDropEvent>
#include <QFile>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>

namespace warledger {
namespace {

ArmyId armyOnScreen(const Workspace& workspace) {
    const auto* page = workspace.window() ? workspace.window()->findChild<ArmiesPage*>() : nullptr;
    return page && page->isVisible() ? page->currentArmy() : ArmyId();
}

bool isBattleFile(const QString& path) {
    constexpr qint64 opening = 4096;
    QFile file(path);
    return path.endsWith(".json") && file.open(QIODevice::ReadOnly) &&
           file.read(opening).contains("\"warledger-battle\"");
}

void takeDrop(Workspace& workspace, const QMimeData& data) {
    if (const QString path = data.urls().value(0).toLocalFile(); isBattleFile(path))
        importBattle(workspace, path);
    else
        importRoster(workspace, {}, &data);
}

/// Takes whatever is dropped on the window and not wanted by the widget under it.
class DropTarget : public QObject {
public:
    explicit DropTarget(Workspace& workspace) : QObject(&workspace), m_workspace(workspace) {
        workspace.window()->setAcceptDrops(true);
        workspace.window()->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
            return false;
        auto* drop = static_cast<QDropEvent*>(event);
        const QMimeData* data = drop->mimeData();
        if (drop->source() || !ImportDialog::canRead(data) || data->urls().value(0).path().endsWith(".warledger"))
            return false;
        drop->setDropAction(Qt::CopyAction);
        drop->accept();
        if (event->type() == QEvent::Drop) {
            // The program that it was dragged from waits until this event is over.
            auto copy = std::make_shared<QMimeData>();
            copy->setText(data->text());
            if (data->hasUrls())
                copy->setUrls(data->urls());
            QMetaObject::invokeMethod(this, [this, copy] { takeDrop(m_workspace, *copy); }, Qt::QueuedConnection);
        }
        return true;
    }

private:
    Workspace& m_workspace;
};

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
    workspace.addAction(
        MenuGroup::Edit, Text::tr("&Paste troops or heroes…"), "pasteRosterAction",
        [&workspace] { pasteRoster(workspace); }, QKeySequence::Paste);
    workspace.addAction(MenuGroup::Edit, Text::tr("Troop &catalogue…"), "catalogueAction",
                        [&workspace] { CatalogueDialog(workspace, workspace.window()).exec(); });
    if (workspace.window())
        new DropTarget(workspace);
}

void importRoster(Workspace& workspace, ArmyId army, const QMimeData* data) {
    ImportDialog dialog(workspace, army ? army : armyOnScreen(workspace), workspace.window());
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
    saveCsv(workspace, fill(Text::tr("%1 ledger"), campaign.nameOf(army)), ledgerCsv(campaign, army));
}

void exportHeroes(Workspace& workspace, ArmyId army) {
    const Campaign& campaign = workspace.campaign();
    saveCsv(workspace, army ? fill(Text::tr("%1 heroes"), campaign.nameOf(army)) : Text::tr("Heroes"),
            heroesCsv(campaign, army));
}

} // namespace warledger
