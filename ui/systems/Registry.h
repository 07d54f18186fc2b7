#pragma once

namespace warledger {

/// Hands the rule systems to the window, and to core. A second call changes nothing.
void installSystemUis();

} // namespace warledger
