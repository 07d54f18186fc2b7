#include "ui/battlelist/BattleCommands.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Places.h"
#include "core/campaign/Plan.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "ui/preferences/Preferences.h"
#include "ui/report/Reports.h"
#include "ui/setup/FormParts.h"
#include "ui/war/CorrectionDialog.h"
#include "ui/war/NameUsageForm.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/DateField.h"
#include "ui/widgets/Dialogs.h"

#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QFormLayout>
#include <QMenu>

namespace warledger {

namespace {

QString fileFilter() {
    return Text::tr("Battle files (*.json);;All files (*)");
}

Status changeRecord(Document& document, BattleId battle, const QString& label,
                    const std::function<Status(Campaign&, BattleRecord&)>& edit) {
    return document.change(label, [&](Campaign& campaign) -> Status {
        BattleRecord record = *campaign.find(battle);
        WL_TRY(edit(campaign, record));
        if (record.draft)
            record.draft->name = record.name;
        campaign.put(record);
        return {};
    });
}

void askToRename(Workspace& workspace, BattleId battle) {
    const BattleRecord record = *workspace.campaign().find(battle);
    QDialog dialog(workspace.window());
    auto* name = named(new QLineEdit(record.name), "battleName", Text::tr("Name of the battle"));
    name->setMaxLength(limits::nameLength);
    name->setMinimumWidth(theme::em(22));
    QComboBox* place = makePlaceField();
    showPlace(place, workspace.campaign(), record.place);
    auto* error = new ErrorLine;
    auto* form = new QFormLayout;
    QVBoxLayout* column = makeDialogLayout(&dialog, Text::tr("Name and place"));
    column->addLayout(form);
    form->addRow(Text::tr("Name"), name);
    form->addRow(Text::tr("Place"), place);
    column->addWidget(error);
    addDialogButtons(&dialog, Text::tr("Change"));
    const auto edit = [&](Campaign& campaign, BattleRecord& changed) -> Status {
        const Result<PlaceId> found = placeNamed(campaign, place->currentText().trimmed());
        WL_TRY(found);
        changed.place = *found;
        changed.name = name->text().trimmed();
        return validateName(changed.name);
    };
    while (dialog.exec() == QDialog::Accepted)
        if (error->check(changeRecord(workspace.document(), battle, Text::tr("Rename the battle"), edit), name))
            return;
}

void askToRedate(Workspace& workspace, BattleId battle) {
    const BattleRecord record = *workspace.campaign().find(battle);
    CorrectionDialog dialog(
        workspace.document(), Text::tr("Change the battle's date"),
        fill(Text::tr("“%1” moves to the new date, with its losses and their returns."), record.name),
        Text::tr("Change the date"), workspace.window());
    dialog.setRoutine(!record.isDecided());
    auto* date = named(new DateField, "newDate", Text::tr("New date"));
    date->setCalendar(workspace.campaign().settings().calendar);
    date->setDay(record.day);
    date->setErrorLine(dialog.errorLine());
    dialog.form()->addRow(Text::tr("Date"), date);
    // The preview follows the typing, so that Enter never confirms a date whose consequences were not shown.
    const auto propose = [&dialog, &workspace, date, record] {
        const Result<Day> day = workspace.campaign().settings().calendar.parse(date->text(), date->day());
        dialog.propose([day, id = record.id](Campaign& campaign) -> Status {
            WL_TRY(day);
            return redateBattle(campaign, id, *day);
        });
    };
    QObject::connect(date, &DateField::textEdited, &dialog, propose);
    QObject::connect(date, &DateField::dayEdited, &dialog, propose);
    propose();
    date->setFocus();
    date->selectAll();
    dialog.exec();
    // The field reports again as it loses the focus, by when the dialog is half destroyed.
    date->disconnect(&dialog);
}

void askToReplan(Workspace& workspace, BattleId battle) {
    const Result<Battle> fought = workspace.document().battle(battle);
    if (!workspace.check(fought))
        return;
    if (fought->steps().size() > 1 && !confirm(workspace.window(), Text::tr("Take this battle back to its set-up?"),
                                               Text::tr("The dice rolled so far are dropped. Undo brings them back."),
                                               Text::tr("Back to the set-up")))
        return;
    workspace.check(workspace.document().change(Text::tr("Back to the set-up"), [&](Campaign& campaign) {
        return replanBattle(campaign, battle, fought->setup());
    }));
}

void setHidden(Workspace& workspace, BattleId battle, bool hidden) {
    workspace.check(changeRecord(workspace.document(), battle, Text::tr("Hide or show the battle"),
                                 [hidden](Campaign&, BattleRecord& record) {
                                     record.hidden = hidden;
                                     return Status();
                                 }));
}

void chooseWhereToExport(Workspace& workspace, BattleId battle) {
    const QString path = chooseFileToSave(workspace.window(), Text::tr("Export a battle file"),
                                          workspace.campaign().nameOf(battle), Text::tr("Battle files"), "json");
    if (path.isEmpty() || !workspace.check(exportBattle(workspace.document(), battle, path)))
        return;
    workspace.notify(fill(Text::tr("The battle is saved as %1."), QDir::toNativeSeparators(path)), NoticeKind::Success);
}

Result<Battle> battleToExport(Document& document, BattleId id) {
    if (Plan plan(document, id); plan.reload())
        return Battle::begin(plan.setup());
    return document.battle(id);
}

Status inFile(const QString& path, const Error& error) {
    return fail(fill("%1: %2", QFileInfo(path).fileName(), error.message));
}

} // namespace

void addBattleCommands(QMenu& menu, Workspace& workspace, BattleId battle) {
    const BattleRecord* record = workspace.campaign().find(battle);
    if (!record)
        return;
    const auto add = [&](const QString& text, const char* name, void (*run)(Workspace&, BattleId)) {
        QAction* action = menu.addAction(text, &workspace, [&workspace, battle, run] { run(workspace, battle); });
        action->setObjectName(name);
        return action;
    };
    add(Text::tr("Name and place…"), "renameBattle", askToRename);
    add(nameUsageText(), "battleNameUsage",
        [](Workspace& where, BattleId which) { editNameUsage(where, where.campaign().nameOf(which)); });
    add(Text::tr("Change the date…"), "redateBattle", askToRedate);
    QAction* hide = menu.addAction(Text::tr("Hide from the players"), &workspace,
                                   [&workspace, battle](bool on) { setHidden(workspace, battle, on); });
    hide->setObjectName("hideBattle");
    hide->setCheckable(true);
    hide->setChecked(record->hidden);
    menu.addSeparator();
    const auto addPrint = [&](const QString& text, const char* name, ReportKind kind) {
        menu.addAction(text, &workspace,
                       [&workspace, battle, kind] { showReport(workspace, {.kind = kind, .battle = battle}); })
            ->setObjectName(name);
    };
    if (record->status != BattleStatus::Planned)
        addPrint(Text::tr("Report…"), "printReport", ReportKind::Battle);
    if (record->status != BattleStatus::ResultOnly) {
        addPrint(Text::tr("Cards to cut out…"), "printCards", ReportKind::Cards);
        addPrint(Text::tr("Worksheet…"), "printWorksheet", ReportKind::Worksheet);
        addPrint(Text::tr("Rules reference…"), "printRules", ReportKind::Rules);
        add(Text::tr("Export as a battle file…"), "exportBattle", chooseWhereToExport);
    }
    menu.addSeparator();
    if (record->status == BattleStatus::UnderWay)
        add(Text::tr("Back to the set-up…"), "replanBattle", askToReplan);
    if (record->isDecided())
        add(Text::tr("Reopen…"), "reopenBattle", askToReopenBattle);
    add(Text::tr("Delete…"), "deleteBattle", askToDeleteBattle);
}

void addBattleFileActions(Workspace& workspace) {
    workspace.addAction(MenuGroup::FileExchange, Text::tr("Import a &battle file…"), "importBattleAction",
                        [&workspace] { chooseBattleToImport(workspace); });
}

void askToReopenBattle(Workspace& workspace, BattleId battle) {
    const BattleRecord* record = workspace.campaign().find(battle);
    if (!record)
        return;
    const QString explanation =
        record->hasLog()
            ? Text::tr("Those who were lost in “%1” go back on the rosters, and its aftermath opens as you left it. "
                       "Edit that, or step back through the dice with F6. Then apply it again.")
            : Text::tr("The losses of “%1” go back to the rosters, and the battle is planned again.");
    CorrectionDialog dialog(workspace.document(), Text::tr("Reopen the battle"), fill(explanation, record->name),
                            Text::tr("Reopen"), workspace.window());
    dialog.propose([battle](Campaign& campaign) { return reopenBattle(campaign, battle); });
    if (dialog.exec() == QDialog::Accepted)
        workspace.showBattle(battle);
}

void askToDeleteBattle(Workspace& workspace, BattleId battle) {
    const BattleRecord* record = workspace.campaign().find(battle);
    if (!record)
        return;
    const QString explanation = record->isDecided()
                                    ? Text::tr("“%1” leaves the war, and its losses go back to the rosters. Undo "
                                               "brings it back.")
                                    : Text::tr("“%1” leaves the list. Undo brings it back.");
    CorrectionDialog dialog(workspace.document(), Text::tr("Delete the battle"), fill(explanation, record->name),
                            Text::tr("Delete"), workspace.window());
    dialog.setRoutine(record->status == BattleStatus::Planned);
    dialog.propose([battle](Campaign& campaign) { return deleteBattle(campaign, battle); });
    dialog.exec();
}

void chooseBattleToImport(Workspace& workspace) {
    const QString path = QFileDialog::getOpenFileName(workspace.window(), Text::tr("Import a battle file"),
                                                      Preferences::instance().folder(), fileFilter());
    if (!path.isEmpty() && workspace.check(importBattle(workspace, path)))
        Preferences::instance().rememberFolderOf(path);
}

Status importBattle(Workspace& workspace, const QString& path) {
    const Result<Battle> battle = loadBattleFile(path);
    if (!battle)
        return inFile(path, battle.error());
    const Result<BattleId> recorded = workspace.document().make(
        Text::tr("Import a battle"), [&](Campaign& campaign) { return recordBattle(campaign, *battle, false); });
    if (!recorded)
        return inFile(path, recorded.error());
    workspace.showBattle(*recorded);
    return {};
}

Status exportBattle(Document& document, BattleId battle, const QString& path) {
    Result<Battle> found = battleToExport(document, battle);
    WL_TRY(found);
    // The log keeps the name that the battle began with.
    BattleSetup renamed = found->setup();
    renamed.name = document.campaign().nameOf(battle);
    found = Battle::resume(renamed, found->steps(), found->cursor());
    WL_TRY(found);
    const Status written = writeFile(path, writeBattleFile(*found));
    return written ? written : inFile(path, written.error());
}

} // namespace warledger
