#include "core/storage/Records.h"

#include "core/base/Codec.h"
#include "core/base/Text.h"
#include "core/campaign/Audit.h"
#include "core/storage/Cells.h"
#include "core/storage/Format.h"
#include "core/storage/Logs.h"

#include <future>
#include <set>

namespace warledger {
namespace {

template <class T>
constexpr bool isNumber = std::is_arithmetic_v<T> || std::is_same_v<T, Side> || codec::isA<T, Id>;

template <class T>
QVariant toCell(const T& value) {
    if constexpr (std::is_same_v<T, double> || std::is_same_v<T, QString> || std::is_same_v<T, QByteArray>)
        return value;
    else if constexpr (codec::isA<T, Id>)
        return value ? QVariant(value.value) : QVariant();
    else if constexpr (isNumber<T>)
        return static_cast<qint64>(value);
    else if constexpr (NamedEnum<T>)
        return enumKey(value);
    else if constexpr (codec::isA<T, std::optional>)
        return value ? toCell(*value) : QVariant();
    else
        return QString::fromUtf8(cells::jsonText(codec::encode(value)));
}

// Text is what makes a long ledger slow to fetch, so SQLite sends the commonest texts as numbers: a choice as its
// position from 1, and an empty text or list as this. cells::bounded() sends 0 for a value that is too large.
constexpr qint64 emptyText = -1;

template <class T>
QString expressionFor(const QString& column) {
    QString cases;
    if constexpr (NamedEnum<T>) {
        for (qsizetype choice = 0; choice < enumKeys<T>().size(); ++choice)
            cases += fill(" WHEN '%1' THEN %2", enumKeys<T>()[choice], choice + 1);
    } else if constexpr (std::is_same_v<T, QString> || codec::isA<T, std::vector>) {
        cases = fill(" WHEN '%1' THEN %2", QString(std::is_same_v<T, QString> ? "" : "[]"), emptyText);
    }
    // Only text reaches the last branch, as a hand-edited number must not pass for one of those above.
    if (!cases.isEmpty())
        return fill("CASE %1%2 ELSE iif(typeof(%1) = 'text', %3, 0) END", column, cases, cells::bounded(column));
    return isNumber<T> ? column : cells::bounded(column);
}

template <class T>
void fromCell(const QVariant& cell, T& value) {
    if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, Side>) {
        value = static_cast<T>(cells::toInteger(cell, 0, 1));
    } else if constexpr (std::is_same_v<T, int>) {
        value = static_cast<int>(cells::toInteger(cell, -codec::largestInt, codec::largestInt));
    } else if constexpr (std::is_same_v<T, qint64>) {
        value = cells::toInteger(cell, -codec::largestInteger, codec::largestInteger);
    } else if constexpr (std::is_same_v<T, double>) {
        value = cells::toReal(cell);
    } else if constexpr (std::is_same_v<T, QString>) {
        if (cell.typeId() != QMetaType::LongLong || cell.toLongLong() != emptyText)
            value = cells::toString(cell);
    } else if constexpr (std::is_same_v<T, QByteArray>) {
        value = cells::toBytes(cell);
    } else if constexpr (codec::isA<T, Id>) {
        value.value = cell.isNull() ? 0 : cells::toInteger(cell, 1, codec::largestInteger);
    } else if constexpr (NamedEnum<T>) {
        const bool isKnown = cell.typeId() == QMetaType::LongLong && cell.toLongLong() > 0;
        value = static_cast<T>(isKnown ? cell.toLongLong() - 1 : cells::toChoice(cell, enumKeys<T>()));
    } else if constexpr (codec::isA<T, std::optional>) {
        if (!cell.isNull())
            fromCell(cell, value.emplace());
    } else if (!codec::isA<T, std::vector> || cell.typeId() != QMetaType::LongLong || cell.toLongLong() != emptyText) {
        codec::read(codec::Node(cells::parseJsonText(cells::toString(cell).toUtf8())), value);
    }
}

template <class Row>
QString nameOfTable() {
    return QString::fromLatin1(Row::tableName.data(), std::ssize(Row::tableName));
}

QString upsertInto(const QString& table, const QStringList& columns) {
    QStringList updates;
    for (const QString& column : columns.mid(1)) // after the id
        updates += fill("%1 = excluded.%1", column);
    return fill("INSERT INTO %1 (%2) VALUES (%3) ON CONFLICT (id) DO UPDATE SET %4", table, columns.join(", "),
                QStringList(columns.size(), "?").join(", "), updates.join(", "));
}

sql::Statement selectFrom(sql::Database& database, const QString& table, const QStringList& expressions) {
    if (database.value("SELECT count(*) FROM " + table).toLongLong() > limits::rows)
        sql::throwDamaged(fill(Text::tr("the table %1 has more than the limit of %2 rows."), table, limits::rows));
    return database.run(fill("SELECT %1 FROM %2 ORDER BY id", expressions.join(", "), table));
}

template <class Row>
void readTable(sql::Database& database, Campaign& campaign) {
    QStringList expressions;
    const Row blank;
    forEachField(blank, [&]<class T>(const QString& column, const T&) { expressions += expressionFor<T>(column); });
    sql::Statement rows = selectFrom(database, nameOfTable<Row>(), expressions);
    while (rows.next()) {
        Row row;
        int column = 0;
        try {
            forEachField(row, [&](const QString&, auto& member) { fromCell(rows[column++], member); });
        } catch (const Error& error) {
            sql::throwDamaged(fill(Text::tr("table %1, id %2, column %3: %4"), nameOfTable<Row>(), rows[0].toString(),
                                   fieldKeys<Row>()[column - 1], error.message));
        }
        campaign.put(std::move(row));
    }
}

/// That table alone, which is as long as all the others together, if the file is still in the state given.
FileResult<Campaign> readTroopLedger(const QString& path, const format::Schema& schema, Stamp stamp) {
    return catchTrouble([&] {
        sql::Database database(path);
        const sql::Transaction transaction(database, sql::Transaction::Reading);
        if (format::schemaOf(database) != schema || readFileStamp(database) != stamp)
            throwTrouble(Trouble::Replaced, Text::tr("The file has been replaced."));
        Campaign part;
        readTable<TroopEntry>(database, part);
        return part;
    });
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
        QVariantList values;
        forEachField(row, [&](const QString&, const auto& member) { values += toCell(member); });
        upsert.run(values);
    }
}

} // namespace

Campaign readRecords(sql::Database& database, const std::optional<QString>& path) {
    if (database.value("SELECT count(*) FROM settings").toInt() != 1)
        sql::throwDamaged(Text::tr("its settings are missing."));
    std::future<FileResult<Campaign>> ledger;
    if (path)
        ledger =
            std::async(std::launch::async, readTroopLedger, *path, format::schemaOf(database), readFileStamp(database));
    Campaign campaign;
    Campaign().forEachTable([&]<class Row>(const Table<Row>&) {
        if constexpr (!std::is_same_v<Row, TroopEntry>)
            readTable<Row>(database, campaign);
    });
    // If anything stopped the second connection, the first has the last word.
    if (FileResult<Campaign> part = ledger.valid() ? ledger.get() : tl::unexpected(FileError()))
        campaign.takeTable<TroopEntry>(std::move(*part));
    else
        readTable<TroopEntry>(database, campaign);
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

Campaign recordsFromJson(const codec::Node& tables) {
    Campaign campaign;
    QStringList names;
    Campaign().forEachTable([&]<class Row>(const Table<Row>&) {
        names += nameOfTable<Row>();
        const codec::Node table = tables.required(names.last());
        std::set<qint64> ids;
        for (const codec::Node& item : std::is_same_v<Row, Settings> ? table.items(1) : table.items()) {
            Row row;
            codec::read(item, row);
            const qint64 most = std::is_same_v<decltype(row.id), SingleId> ? 1 : codec::largestInteger;
            if (!ids.insert(item.required("id").toInteger(1, most)).second)
                item.refuse(fill(Text::tr("the id %1 is used twice."), row.id.value));
            campaign.put(std::move(row));
        }
    });
    tables.allowOnly(names);
    return campaign;
}

} // namespace warledger
