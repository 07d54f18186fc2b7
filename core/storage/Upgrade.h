#pragma once

#include "core/campaign/Campaign.h"
#include <QJsonObject>

namespace warledger {

// The step from format 2 to format 3 that SQL cannot take, for a file and for an export alike.
// Everything here throws as FileProblem.h describes.

namespace sql {
class Database;
}

/// The columns of formats 1 and 2 that have become dated rows.
struct UndatedFacts {
    struct OfArmy {
        ArmyId id;
        QString faction;
        bool retired = false;
        std::optional<Day> retiredOn;
        PlaceId home;
    };
    std::map<ArmyId, OfArmy> armies;
    std::vector<PlaceId> walled;
};

/// Takes them out of the temporary tables that the script of format 3 leaves. Nothing if that script has not just run.
std::optional<UndatedFacts> takeUndatedFacts(sql::Database& database);
/// Takes them out of the tables of an older export, which then has the columns of format 3.
UndatedFacts takeUndatedFacts(QJsonObject& tables);

/// Completes a campaign that was read from an older format and is not yet validated. Its headcounts, positions, stores
/// and coin stay as they were. The factions of its living PCs are marked as the players'.
Status upgradeToFormat3(Campaign& campaign, const UndatedFacts& facts);

} // namespace warledger
