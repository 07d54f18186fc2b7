#pragma once

// Battles' logs in SQL. Everything here throws as FileProblem.h describes, and runs inside the caller's transaction.

#include "core/campaign/Campaign.h"
#include "core/storage/Sql.h"

namespace warledger {

/// A random number that names one state of a file or of a log. Unlike a counter, it tells apart two copies that were
/// each changed once.
using Stamp = qint64;
using LogStamps = std::map<BattleId, Stamp>;
Stamp newStamp();

Stamp readFileStamp(sql::Database& database);
void writeFileStamp(sql::Database& database, Stamp stamp);

/// A log as its JSON text, which can be copied without being understood. A part that the file lacks is empty.
struct StoredLog {
    QByteArray setup;
    QByteArrayList steps;
    int cursor = 1;
    bool operator==(const StoredLog&) const = default;
};
StoredLog encodeLog(const BattleLog& log);
QByteArrayList encodeSteps(const Battle::Steps& steps, std::size_t from);
BattleLog decodeLog(const StoredLog& stored);

/// Returns a stamp for each battle that has begun, which is 0 if its log is missing. Throws if any other battle has a
/// log.
LogStamps readLogStamps(sql::Database& database, const Campaign& campaign);
/// Returns 0 if the battle has no log.
Stamp readLogStamp(sql::Database& database, BattleId battle);
QByteArray readSetup(sql::Database& database, BattleId battle);
/// Returns nothing unless the battle has a log with this stamp. A damaged log is returned too, and decodeLog() refuses
/// it.
std::optional<StoredLog> readLog(sql::Database& database, BattleId battle, Stamp stamp);

void removeLog(sql::Database& database, BattleId battle);
/// Writes the battle's whole log, in place of any that it had.
void writeLog(sql::Database& database, BattleId battle, const StoredLog& log, Stamp stamp);
/// Keeps the first `kept` steps, and puts `added` after them.
void writeSteps(sql::Database& database, BattleId battle, std::size_t kept, const QByteArrayList& added, int cursor,
                Stamp stamp);

} // namespace warledger
