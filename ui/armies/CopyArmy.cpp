#include "ui/armies/CopyArmy.h"

#include "core/base/Text.h"
#include "core/campaign/Copies.h"
#include "core/campaign/Ledger.h"
#include "core/storage/CampaignFile.h"
#include "ui/preferences/Preferences.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Labels.h"
#include "ui/workspace/Workspace.h"

#include <QDialog>
#include <QFileDialog>
#include <QListWidget>
#include <QVBoxLayout>

namespace warledger {
namespace {

void copyArmies(Workspace& workspace, const Campaign& from, const std::vector<ArmyId>& armies) {
    ArmyId last;
    const QString what = armies.size() == 1 ? from.nameOf(armies.front()) : fill(Text::tr("%1 armies"), armies.size());
    const Status status =
        workspace.document().change(fill(Text::tr("Copy %1"), what), [&](Campaign& campaign) -> Status {
            for (const ArmyId army : armies) {
                const Result<ArmyId> made = copyArmy(campaign, from, army);
                WL_TRY(made);
                last = *made;
            }
            return {};
        });
    if (workspace.check(status))
        workspace.showArmy(last);
}

} // namespace

void duplicateArmy(Workspace& workspace, ArmyId army) {
    copyArmies(workspace, Campaign(workspace.campaign()), {army});
}

void askToCopyArmies(Workspace& workspace) {
    const QString path = QFileDialog::getOpenFileName(workspace.window(), Text::tr("Copy armies from a campaign"),
                                                      Preferences::instance().folder(),
                                                      Text::tr("Warledger campaigns (*.warledger);;All files (*)"));
    if (!path.isEmpty())
        askToCopyArmies(workspace, path);
}

void askToCopyArmies(Workspace& workspace, const QString& path) {
    const CampaignFile::Opened file = CampaignFile::open(path, Access::Read);
    if (!file)
        return showMessage(workspace.window(), Text::tr("That campaign could not be read"), file.error().message);
    const Campaign from = (*file)->document().campaign();
    if (from.armies().isEmpty())
        return showMessage(workspace.window(), Text::tr("There is nothing to copy"),
                           Text::tr("That campaign has no armies."));

    auto* dialog = new QDialog(workspace.window());
    dialog->setObjectName("copyArmies");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QVBoxLayout* column = makeDialogLayout(dialog, Text::tr("Copy armies"));
    auto* hint = new PlainLabel(
        fill(Text::tr("They come as they stand today in “%1”, without their past. Hold Ctrl to pick several."),
             from.settings().title),
        TextRole::Body, Tone::Muted);
    hint->setWordWrap(true);
    column->addWidget(hint);
    auto* list = named(new QListWidget, "armiesToCopy", Text::tr("Armies"));
    list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    for (const Army& army : from.armies()) {
        const QString text =
            fill(Text::tr("%1, %2 strong"), army.name, rosterOn(from, army.id, from.today()).headcount);
        (new QListWidgetItem(swatchIcon(QColor(army.colour)), text, list))->setData(Qt::UserRole, army.id.value);
    }
    list->setCurrentRow(0);
    column->addWidget(list, 1);
    QPushButton* copy = addDialogButtons(dialog, Text::tr("Copy"));
    QObject::connect(list, &QListWidget::itemSelectionChanged, copy,
                     [list, copy] { copy->setEnabled(!list->selectedItems().isEmpty()); });
    QObject::connect(dialog, &QDialog::accepted, list, [&workspace, list, from] {
        std::vector<ArmyId> armies;
        for (const QListWidgetItem* item : list->selectedItems())
            armies.push_back({item->data(Qt::UserRole).toLongLong()});
        std::ranges::sort(armies);
        copyArmies(workspace, from, armies);
    });
    resizeDialog(dialog, 32, 24);
    dialog->open();
}

} // namespace warledger
