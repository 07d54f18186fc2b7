#include "ui/battle/BattlePanel.h"
#include "ui/battle/tokens/TokenPanel.h"

namespace warledger {

BattlePanel* makePanel(BattleSession& session, QWidget* parent) {
    return new TokenPanel(session, parent);
}

} // namespace warledger
