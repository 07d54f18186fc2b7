#pragma once

namespace warledger {

class Workspace;

/// Lets the window take battle files, rosters and text that are dropped on it.
void acceptDrops(Workspace& workspace);

} // namespace warledger
