#pragma once

// CSV for spreadsheets: UTF-8 with a byte-order mark, commas, and CRLF. Text that a spreadsheet would run as a formula
// gets an apostrophe in front, which an import takes off again. A statistic that is a default is left empty.

#include "core/campaign/Campaign.h"

namespace warledger {

/// An army's roster at the end of that day.
QByteArray troopsCsv(const Campaign& campaign, ArmyId army, Day day);
/// The heroes who are not retired, as they are today: an army's, or with no army everybody.
QByteArray heroesCsv(const Campaign& campaign, ArmyId army = {});
/// An army's ledger up to today.
QByteArray ledgerCsv(const Campaign& campaign, ArmyId army);

} // namespace warledger
