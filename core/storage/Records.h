#pragma once

// A campaign's tables in SQL and in JSON. A struct of Rows.h is a row, and its members are the columns or keys.
// Everything here throws as FileProblem.h describes.

#include "core/campaign/Campaign.h"
#include "core/storage/Format.h"

namespace warledger {
namespace codec {
class Node;
}

/// Every table, validated, inside the caller's transaction. It reads no log. Given the file's path it reads through a
/// second connection too, which is only for whoever holds the campaign's lock: it could keep a writer waiting.
Campaign readRecords(sql::Database& database, const std::optional<QString>& path = {});
/// The same without the validation, for a file that is halfway through a migration.
Campaign readUncheckedRecords(sql::Database& database, const std::optional<QString>& path = {});
/// Inside the caller's transaction. It writes no log.
void writeRecords(sql::Database& database, const ChangeSet& changes);

/// Each table's name, with its rows as JSON text.
std::vector<std::pair<QString, QByteArrayList>> recordsToJson(const Campaign& campaign);
/// From an object with a list of rows under each table's name, as exported from a file with that schema. A column
/// or table that the file lacked gets the defaults of Rows.h. The result is not yet validated.
Campaign recordsFromJson(const codec::Node& tables, const format::Schema& schema);

} // namespace warledger
