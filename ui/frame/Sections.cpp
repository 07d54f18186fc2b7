#include "ui/frame/Sections.h"

#include "core/base/Text.h"
#include "ui/armies/ArmiesPage.h"
#include "ui/battlelist/BattleCommands.h"
#include "ui/battlelist/BattlesPage.h"
#include "ui/campaign/CampaignPage.h"
#include "ui/frame/Drops.h"
#include "ui/heroes/HeroesPage.h"
#include "ui/import/Exchange.h"
#include "ui/players/PlayerScreenControls.h"
#include "ui/report/Reports.h"

namespace warledger {

Page* makePage(Section section, Workspace& workspace) {
    switch (section) {
    case Section::Campaign: return new CampaignPage(workspace);

    case Section::Armies: return new ArmiesPage(workspace);

    case Section::Heroes: return new HeroesPage(workspace);

    case Section::Battles: return new BattlesPage(workspace);
    }
    return nullptr;
}

void addCampaignActions(Workspace& workspace) {
    addExchangeActions(workspace);
    acceptDrops(workspace);
    addReportActions(workspace);
    addPlayerActions(workspace);
    addArmyActions(workspace);
    workspace.addAction(
        MenuGroup::Campaign, Text::tr("New &battle"), "newBattleAction", [&workspace] { workspace.newBattle(); },
        Qt::CTRL | Qt::Key_B);
    addBattleFileActions(workspace);
    addWarActions(workspace);
}

} // namespace warledger
