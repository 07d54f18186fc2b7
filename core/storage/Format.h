#pragma once

// These functions recognise a campaign file and its version, and migrate it to the current one.

#include "core/storage/Sql.h"

#include <functional>
#include <map>
#include <vector>

namespace warledger::format {

constexpr int applicationId = 0x574C4447; // "WLDG"
constexpr qint64 largestFile = 500'000'000;

/// A migration takes a file up one version. The caller has opened the transaction.
using Migration = std::function<void(sql::Database&)>;
/// The migrations in order. The first turns an empty file into version 1, so their number is the current version.
using Migrations = std::vector<Migration>;

/// Each table, index, trigger and view, as "table armies", with its definition.
using Schema = std::map<QString, QString>;
Schema schemaOf(sql::Database& database);

/// Returns the migrations of the campaign format, which are defined in Schema.cpp.
const Migrations& migrations();

/// Returns the schema that a file has after the first `version` migrations.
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
