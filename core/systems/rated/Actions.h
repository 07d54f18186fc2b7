#pragma once

#include "core/battle/Actions.h"
#include "core/systems/rated/Words.h"

namespace warledger::action {

/// All that the PCs did for the side, in place of what was said before. At any time until the roll is read.
struct SetExploits {
    Side side = FirstSide;
    std::vector<rated::Exploit> exploits;
    WL_FIELDS(SetExploits, side, exploits)
};
/// Both at once, so that nothing stored is secret.
struct RevealTactics {
    PerSide<rated::Tactic> tactics{};
    WL_FIELDS(RevealTactics, tactics)
};
struct ShowMercy {
    bool shown = true;
    WL_FIELDS(ShowMercy, shown)
};
/// The GM's figure in place of the table's, once the roll has been read. With none, the table's again.
struct SetLosses {
    Side side = FirstSide;
    std::optional<int> percent;
    WL_FIELDS(SetLosses, side, percent)
};

} // namespace warledger::action

namespace warledger::rated {

using OwnActions = TypeList<action::SetExploits, action::RevealTactics, action::ShowMercy, action::SetLosses>;

} // namespace warledger::rated
