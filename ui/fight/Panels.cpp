#include "ui/fight/BattlePanel.h"
#include "ui/systems/tokens/TokenPanel.h"
#include "ui/systems/units/UnitPanel.h"

namespace warledger {

BattlePanel* makePanel(BattleSession& session, QWidget* parent) {
    if (session.battle().system() == System::Units)
        return new UnitPanel(session, parent);
    return new TokenPanel(session, parent);
}

} // namespace warledger
