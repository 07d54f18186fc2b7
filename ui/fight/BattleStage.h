#pragma once

namespace warledger {

/// What the battle screen is showing.
enum class BattleStage { Fighting, Recovery, Aftermath, Record };

} // namespace warledger
