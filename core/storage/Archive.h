#pragma once

// These functions export and restore a whole campaign as JSON, check its file, and find its last good backup.

#include "core/campaign/Audit.h"
#include "core/storage/Damage.h"

namespace warledger {

constexpr qint64 largestExport = 1'000'000'000; ///< bytes

/// Writes the whole campaign and its attached logs as JSON, with a line for each row and step. A battle that has begun
/// and has no log attached is marked as having lost its dice.
Result<QByteArray> exportCampaign(const Campaign& campaign);
/// Reads an export back. If it is incomplete or inconsistent, the error says where in the JSON the fault is.
Result<Campaign> restoreCampaign(const QByteArray& json);

struct CheckedCampaign {
    Campaign campaign; ///< with every log that is sound
    Audit audit;
    Damage damage; ///< the audit's errors again, with the spares that this path's backups have
};
/// Reads every page, row and step of a file, and audits what they say. An error means that it cannot be opened at all.
FileResult<CheckedCampaign> checkCampaign(const QString& path);

/// The newest backup of the campaign at this path that checkCampaign() finds no error in.
std::optional<Backup> newestGoodBackup(const QString& campaignPath);

} // namespace warledger
