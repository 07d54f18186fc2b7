#pragma once

// Whole campaigns: as JSON, checked from end to end, and found again among the backups.

#include "core/campaign/Audit.h"
#include "core/storage/Damage.h"

namespace warledger {

constexpr qint64 largestExport = 1'000'000'000; ///< bytes

/// Everything in a campaign, with its attached logs, as JSON text with a line for each row and step.
/// A battle that has begun and has no log attached is written as one whose dice are lost.
Result<QByteArray> exportCampaign(const Campaign& campaign);
/// The reverse. What is not a whole and consistent campaign is refused, with the place.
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
