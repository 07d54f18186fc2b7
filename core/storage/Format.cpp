#include "core/storage/Format.h"

#include "core/base/Files.h"
#include "core/base/Text.h"

#include <QFile>
#include <QFileInfo>
#include <QtEndian>

namespace warledger::format {
namespace {

void requireNoDanglingReference(sql::Database& database) {
    if (sql::Statement rows = database.run("PRAGMA foreign_key_check"); rows.next())
        sql::throwDamaged(fill(Text::tr("a row of the table %1 refers to a row of %2 that is not there."),
                               rows[0].toString(), rows[2].toString()));
}

} // namespace

Schema schemaOf(sql::Database& database) {
    Schema schema;
    // ANALYZE adds the statistics tables, and does no harm.
    sql::Statement rows = database.run("SELECT type, name, sql FROM sqlite_schema WHERE NOT "
                                       "(type = 'table' AND name IN ('sqlite_stat1', 'sqlite_stat4')) LIMIT 1000");
    while (rows.next())
        schema[rows[0].toString() + ' ' + rows[1].toString().left(60)] = rows[2].toString().simplified();
    return schema;
}

Schema schemaOfVersion(int version, const Migrations& known) {
    sql::Database model;
    migrate(model, {known.begin(), known.begin() + version});
    return schemaOf(model);
}

void requireSignature(const QString& path) {
    const QFileInfo info(path);
    if (!info.exists())
        throwFileError(FileProblem::Missing, Text::tr("There is no such file."));
    if (info.isDir())
        throwFileError(FileProblem::NotACampaign, Text::tr("This is a folder, not a campaign."));
    const QString foreign = Text::tr("This is not a Warledger campaign.");
    if (!info.isFile()) // reading a pipe could wait for ever
        throwFileError(FileProblem::NotACampaign, foreign);
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throwFileError(FileProblem::Unreadable, fill(Text::tr("The file cannot be read: %1."), causeOf(file)));

    // https://sqlite.org/fileformat.html#the_database_header
    constexpr qsizetype headerSize = 100;
    constexpr qsizetype applicationIdOffset = 68;
    const QByteArray header = file.read(headerSize);
    if (header.isEmpty())
        throwFileError(FileProblem::NotACampaign, Text::tr("The file is empty, so it is not a Warledger campaign."));
    if (!header.startsWith("SQLite format 3"))
        throwFileError(FileProblem::NotACampaign, foreign);
    if (header.size() < headerSize)
        sql::throwDamaged(Text::tr("the file is cut off."));
    if (qFromBigEndian<qint32>(header.constData() + applicationIdOffset) != applicationId)
        throwFileError(FileProblem::NotACampaign,
                       Text::tr("This is another program's database, not a Warledger campaign."));
    if (info.size() > largestFile)
        throwFileError(FileProblem::Unreadable,
                       fill(Text::tr("The file is larger than the limit of %1 MB."), largestFile / 1'000'000));
}

int recognise(sql::Database& database, const Migrations& known) {
    const int version = database.value("PRAGMA user_version").toInt();
    if (version > std::ssize(known))
        throwFileError(FileProblem::Newer,
                       fill(Text::tr("This campaign was saved by a newer Warledger, in format %1. This "
                                     "one reads up to format %2. Update Warledger to open it."),
                            version, known.size()));
    if (version < 1)
        sql::throwDamaged(Text::tr("it has no format version."));

    const Schema expected = schemaOfVersion(version, known);
    const Schema found = schemaOf(database);
    for (const auto& [name, definition] : expected) {
        if (!found.contains(name))
            sql::throwDamaged(fill(Text::tr("the %1 is missing."), name));
        if (found.at(name) != definition)
            sql::throwDamaged(fill(Text::tr("the %1 has been altered."), name));
    }
    for (const auto& item : found) {
        if (!expected.contains(item.first))
            sql::throwDamaged(fill(Text::tr("the %1 was not made by Warledger."), item.first));
    }
    return version;
}

void migrate(sql::Database& database, const Migrations& known, const Migration& finish) {
    // A migration may rebuild a table, so references are checked once, at the end.
    database.run("PRAGMA foreign_keys = OFF");
    sql::Transaction transaction(database, sql::Transaction::Writing);
    for (int version = database.value("PRAGMA user_version").toInt(); version < std::ssize(known); ++version)
        known[version](database);
    if (finish)
        finish(database);
    requireNoDanglingReference(database);
    database.run("PRAGMA application_id = " + QString::number(applicationId));
    database.run("PRAGMA user_version = " + QString::number(known.size()));
    transaction.commit();
    database.run("PRAGMA foreign_keys = ON");
}

void limitSize(sql::Database& database) {
    const qint64 pageSize = database.value("PRAGMA page_size").toLongLong();
    database.run("PRAGMA max_page_count = " + QString::number(largestFile / pageSize));
}

void requireIntact(sql::Database& database) {
    if (const QString verdict = database.value("PRAGMA integrity_check(1)").toString(); verdict != "ok")
        sql::throwDamaged(verdict.section('\n', -1) + '.');
    requireNoDanglingReference(database);
}

} // namespace warledger::format
