#pragma once

namespace warledger {

/// Hands the rule systems to shared code. Every program calls it first; a second call does nothing.
void installRuleSystems();

} // namespace warledger
