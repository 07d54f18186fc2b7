#include "ui/report/Reports.h"

#include "core/base/Text.h"
#include "ui/report/ReportDialog.h"
#include "ui/report/TaleDialog.h"

namespace warledger {

void showReport(Workspace& workspace, const ReportOrder& order) {
    ReportDialog(workspace.document(), order, workspace.window()).exec();
}

void showTale(Workspace& workspace, BattleId battle) {
    TaleDialog(workspace.document(), battle, workspace.window()).exec();
}

void addReportActions(Workspace& workspace) {
    workspace.addAction(
        MenuGroup::FilePrint, Text::tr("&Print and share…"), "printAction",
        [&workspace] {
            const BattleId inView = workspace.battleInView();
            ReportOrder order{.battle = inView ? inView : workspace.battleOnScreen()};
            if (const BattleRecord* record = workspace.campaign().find(order.battle))
                order.kind = record->status == BattleStatus::Planned ? ReportKind::Worksheet : ReportKind::Battle;
            showReport(workspace, order);
        },
        QKeySequence::Print);
}

} // namespace warledger
