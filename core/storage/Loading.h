#pragma once

// Reading a campaign file: recognising it, migrating it and, for writing, taking its lock.

#include "core/storage/CampaignFile.h"
#include "core/storage/Format.h"

namespace warledger {

struct LoadedCampaign {
    QString path; ///< absolute, with links followed
    Campaign campaign;
    std::unique_ptr<Store> store; ///< a FileStore, if it is for writing
    bool wasUpgraded = false;     ///< the file itself was migrated
};

/// It may run on any thread.
FileResult<LoadedCampaign> loadCampaign(const QString& path, Access access, const format::Migrations& migrations);

/// The refusal of a change to a campaign that was loaded for reading.
FileError onlyReading();

} // namespace warledger
