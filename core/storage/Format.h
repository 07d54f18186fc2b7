#pragma once

// What makes a file a campaign of a given version, and the way from each version to the next.

#include "core/storage/Sql.h"

#include <functional>
#include <map>
#include <vector>

namespace warledger::format {

constexpr int applicationId = 0x574C4447; // "WLDG"
constexpr qint64 largestFile = 500'000'000;

/// Takes a file up one version, inside a transaction that is not its own.
using Migration = std::function<void(sql::Database&)>;
/// The first makes version 1 of an empty file, so the number of them is the current version.
using Migrations = std::vector<Migration>;

/// Each table, index, trigger and view, as "table armies", with its definition.
using Schema = std::map<QString, QString>;
Schema schemaOf(sql::Database& database);

/// The real ones, in Schema.cpp.
const Migrations& migrations();

/// That of a file which has had the first `version` of them.
Schema schemaOfVersion(int version, const Migrations& known);

/// Throws unless the file begins as a campaign does. It keeps SQLite away from other programs' files.
void requireSignature(const QString& path);

/// The file's version. Throws if that is a later one, or if the file's tables, indexes, triggers and views are not
/// exactly those of its version, so that no query ever runs somebody else's SQL.
int recognise(sql::Database& database, const Migrations& known);

/// Runs the migrations that the file lacks and then `finish`, all in one transaction.
void migrate(sql::Database& database, const Migrations& known, const Migration& finish = {});

/// Makes this connection's writes fail before the file grows too large to be opened.
void limitSize(sql::Database& database);

/// Reads every page, index and reference of the file, and throws at the first that is wrong.
void requireIntact(sql::Database& database);

} // namespace warledger::format
