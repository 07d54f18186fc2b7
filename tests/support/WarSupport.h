#pragma once

// Small campaigns for tests.

#include "core/campaign/Document.h"

namespace warledger::test {

/// `lines` are such as "40 militia".
ArmyId musterArmy(Campaign& campaign, const QString& name, const QStringList& lines);
/// The army's first line of that name. Its absence ends the test.
TroopId lineNamed(const Campaign& campaign, ArmyId army, const QString& name);
/// Plans a battle, plays it automatically, and applies the proposed aftermath.
Result<BattleId> fightBattle(Document& document, const BattleSetup& setup, Day day);

} // namespace warledger::test
