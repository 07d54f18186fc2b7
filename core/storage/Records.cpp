// Nothing here names a column: a row's WL_FIELDS lists them, and Columns.h says how each kind is kept. To add a column
// or a table, follow "Changing the format" in docs/campaign-file.md, and leave this file as it is.

#include "core/storage/Records.h"

#include "core/campaign/Audit.h"
#include "core/storage/Columns.h"
#include "core/storage/Logs.h"

#include <QScopeGuard>
#include <QtConcurrent/QtConcurrentRun>

#include <set>

namespace warledger {
namespace {

using columns::Column;

template <class Row>
QString nameOfTable() {
    return QString::fromLatin1(Row::tableName.data(), std::ssize(Row::tableName));
}

// From SQL

sql::Statement selectFrom(sql::Database& database, const QString& table, const QStringList& columns) {
    if (database.value("SELECT count(*) FROM " + table).toLongLong() > limits::rows)
        sql::throwDamaged(fill(Text::tr("the table %1 has more than the limit of %2 rows."), table, limits::rows));
    return database.run(fill("SELECT %1 FROM %2 ORDER BY id", columns.join(", "), table));
}

template <class Row>
Row readRow(const sql::Statement& cells) {
    Row row;
    int column = 0;
    try {
        forEachField(row, [&]<class T>(const QString&, T& member) { Column<T>::read(cells[column++], member); });
    } catch (const Error& error) {
        sql::throwDamaged(fill(Text::tr("table %1, id %2, column %3: %4"), nameOfTable<Row>(), cells[0].toString(),
                               fieldKeys<Row>()[column - 1], error.message));
    }
    return row;
}

template <class Row>
void readTable(sql::Database& database, Campaign& campaign) {
    QStringList columns;
    const Row blank;
    forEachField(blank, [&]<class T>(const QString& name, const T&) { columns += Column<T>::select(name); });
    for (sql::Statement rows = selectFrom(database, nameOfTable<Row>(), columns); rows.next();)
        campaign.put(readRow<Row>(rows));
}

/// That table alone, which is as long as all the others together, if the file is still in the state given.
FileResult<Campaign> readTroopLedger(const QString& path, const format::Schema& schema, Stamp stamp) {
    return catchFileError([&] {
        sql::Database database(path);
        const sql::Transaction transaction(database, sql::Transaction::Reading);
        if (format::schemaOf(database) != schema || readFileStamp(database) != stamp)
            throwFileError(FileProblem::Replaced, Text::tr("The file has been replaced."));
        Campaign part;
        readTable<TroopEntry>(database, part);
        return part;
    });
}

// To SQL

QString upsertInto(const QString& table, const QStringList& columns) {
    QStringList updates;
    for (const QString& column : columns.mid(1)) // after the id
        updates += fill("%1 = excluded.%1", column);
    return fill("INSERT INTO %1 (%2) VALUES (%3) ON CONFLICT (id) DO UPDATE SET %4", table, columns.join(", "),
                QStringList(columns.size(), "?").join(", "), updates.join(", "));
}

template <class Row>
void writeTable(sql::Database& database, const TableChange<Row>& change) {
    if (change.isEmpty())
        return;
    sql::Statement remove = database.prepare(fill("DELETE FROM %1 WHERE id = ?", nameOfTable<Row>()));
    for (const auto id : change.removed)
        remove.run({id.value});
    sql::Statement upsert = database.prepare(upsertInto(nameOfTable<Row>(), fieldKeys<Row>()));
    for (const Row& row : change.written) {
        QVariantList cells;
        forEachField(row, [&]<class T>(const QString&, const T& member) { cells += Column<T>::write(member); });
        upsert.run(cells);
    }
}

// From JSON

template <class Row>
void readTable(const codec::Node& table, Campaign& campaign) {
    const qint64 largestId = std::is_same_v<decltype(Row::id), SingleId> ? 1 : codec::largestInteger;
    std::set<qint64> ids;
    for (const codec::Node& item : std::is_same_v<Row, Settings> ? table.items(1) : table.items()) {
        Row row;
        codec::read(item, row);
        if (!ids.insert(item.required("id").toInteger(1, largestId)).second)
            item.refuse(fill(Text::tr("the id %1 is used twice."), row.id.value));
        campaign.put(std::move(row));
    }
}

} // namespace

Campaign readUncheckedRecords(sql::Database& database, const std::optional<QString>& path) {
    if (database.value("SELECT count(*) FROM settings").toInt() != 1)
        sql::throwDamaged(Text::tr("its settings are missing."));
    QFuture<FileResult<Campaign>> ledger;
    if (path)
        ledger = QtConcurrent::run(readTroopLedger, *path, format::schemaOf(database), readFileStamp(database));
    const auto join = qScopeGuard([&] { ledger.waitForFinished(); });

    Campaign campaign;
    Campaign().forEachTable([&]<class Row>(const Table<Row>&) {
        if constexpr (!std::is_same_v<Row, TroopEntry>)
            readTable<Row>(database, campaign);
    });
    // If anything stopped the second connection, the first has the last word.
    if (path && ledger.result())
        campaign.takeTable<TroopEntry>(*ledger.result());
    else
        readTable<TroopEntry>(database, campaign);
    return campaign;
}

Campaign readRecords(sql::Database& database, const std::optional<QString>& path) {
    Campaign campaign = readUncheckedRecords(database, path);
    if (const Status valid = validate(campaign); !valid)
        sql::throwDamaged(valid.error().message);
    return campaign;
}

void writeRecords(sql::Database& database, const ChangeSet& changes) {
    changes.forEachTable([&](const auto& change) { writeTable(database, change); });
}

std::vector<std::pair<QString, QByteArrayList>> recordsToJson(const Campaign& campaign) {
    std::vector<std::pair<QString, QByteArrayList>> tables;
    campaign.forEachTable([&]<class Row>(const Table<Row>& table) {
        QByteArrayList rows;
        for (const Row& row : table)
            rows += cells::jsonText(codec::encode(row));
        tables.emplace_back(nameOfTable<Row>(), rows);
    });
    return tables;
}

Campaign recordsFromJson(const codec::Node& tables, const format::Schema& schema) {
    Campaign campaign;
    QStringList names;
    Campaign().forEachTable([&]<class Row>(const Table<Row>&) {
        if (!schema.contains("table " + nameOfTable<Row>()))
            return;
        names += nameOfTable<Row>();
        readTable<Row>(tables.required(names.last()), campaign);
    });
    tables.allowOnly(names);
    return campaign;
}

} // namespace warledger
