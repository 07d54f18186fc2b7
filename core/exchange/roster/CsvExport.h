#pragma once

// CSV for spreadsheets: UTF-8 with a byte-order mark, commas, and CRLF. Text that a spreadsheet would run as a formula
// gets an apostrophe in front, which an import takes off again. A statistic that is a default is left empty.

#include "core/campaign/Campaign.h"

namespace warledger {

/// Writes an army's roster at the end of that day.
QByteArray troopsCsv(const Campaign& campaign, ArmyId army, Day day);
/// Writes the heroes who are not retired, as they are today. Without an army, it writes those of all armies.
QByteArray heroesCsv(const Campaign& campaign, ArmyId army = {});
/// Writes an army's ledger up to today.
QByteArray ledgerCsv(const Campaign& campaign, ArmyId army);

} // namespace warledger
