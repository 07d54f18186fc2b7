#pragma once

#include "core/campaign/Campaign.h"

namespace warledger {

/// Whether every figure is within its limits and every reference leads somewhere, so that no query can go wrong.
/// Call it on whatever comes from a file. It reads no log.
Status validate(const Campaign& campaign);
/// The same for a good campaign after these changes, looking only as far as they reach.
Status validate(const Campaign& campaign, const ChangeSet& changes);

struct Audit {
    QStringList errors;   ///< something does not add up
    QStringList warnings; ///< what a correction of the past has flagged
};
/// validate(), and that every ledger adds up, and that the attached logs can be resumed and agree with their records.
Audit audit(const Campaign& campaign);
/// The part of audit() that concerns one log. Of the record it reads the system, the status and the fates.
Status auditLog(const BattleRecord& record, const BattleLog& log);

Status validate(const RecoveryRules& rules);

} // namespace warledger
