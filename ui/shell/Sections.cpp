#include "ui/shell/Sections.h"

#include "core/base/Text.h"
#include "ui/battles/BattleCommands.h"
#include "ui/battles/BattlesPage.h"

namespace warledger {

Page* makePage(Section section, Workspace& workspace) {
    switch (section) {
    case Section::Campaign: break;

    case Section::Armies: break;

    case Section::Heroes: break;

    case Section::Battles: return new BattlesPage(workspace);
    }
    Q_UNUSED(workspace)
    return nullptr;
}

void addCampaignActions(Workspace& workspace) {
    workspace.addAction(
        MenuGroup::Campaign, Text::tr("New &battle"), "newBattleAction", [&workspace] { workspace.newBattle(); },
        Qt::CTRL | Qt::Key_B);
    addBattleFileActions(workspace);
}

} // namespace warledger
