#pragma once

// Finding what is wrong inside a campaign file, and finding a damaged battle's dice in the backups.

#include "core/campaign/Campaign.h"
#include "core/storage/Backups.h"

#include <QStringList>

namespace warledger {

/// A battle whose log cannot be read, or does not give its result.
struct DamagedBattle {
    BattleId id;
    QString name;
    QString cause;
    /// The newest sound log of it in any backup; null if there is none.
    std::shared_ptr<const BattleLog> spare;
    QDateTime spareTime;         ///< when that backup was made
    bool isSpareCurrent = false; ///< the battle has not been changed since then
};

/// The errors that `warledger-cli check` would report.
struct Damage {
    std::vector<DamagedBattle> battles;
    QStringList otherErrors;

    bool isEmpty() const { return battles.empty() && otherErrors.isEmpty(); }
    BackupState state() const { return isEmpty() ? BackupState::Sound : BackupState::Damaged; }
    bool hasSpares() const;
    /// What is wrong and what the backups have, in a few sentences for the GM.
    QString describe() const;
};

/// Audits the records and logs of a file whose pages have been checked. It decodes only the logs that it has not found
/// sound before, which it remembers in the backups' folder. It seeks no spares. Throws if the file is out of reach.
Damage findDamage(const QString& path, const Backups& backups);

/// Gives each damaged battle of the campaign in the file at `path` its spare, if a backup has one.
void findSpares(Damage& damage, const QString& path, const Backups& backups);

/// Replaces the damaged logs that have spares. It is an edit for Document::correct().
Status restoreSpares(Campaign& campaign, const Damage& damage);

} // namespace warledger
