#include "ui/battle/BattlePanel.h"
#include "ui/battle/tokens/TokenPanel.h"
#include "ui/battle/units/UnitPanel.h"

namespace warledger {

BattlePanel* makePanel(BattleSession& session, QWidget* parent) {
    if (session.battle().system() == System::Units)
        return new UnitPanel(session, parent);
    return new TokenPanel(session, parent);
}

} // namespace warledger
