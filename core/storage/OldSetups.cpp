#include "core/storage/OldSetups.h"

#include "core/base/Codec.h"
#include "core/base/Text.h"
#include "core/storage/Cells.h"
#include "core/storage/Sql.h"

namespace warledger {
namespace {

// The keys of format 2, which must not follow any later change to the systems.
constexpr QLatin1String tokenBattles("tokens");
constexpr QLatin1String unitBattles("units");

void moveUnder(QJsonObject& owner, QLatin1String system, const QStringList& keys) {
    QJsonObject own;
    for (const QString& key : keys) {
        if (owner.contains(key))
            own.insert(key, owner.take(key));
    }
    if (!own.isEmpty())
        owner.insert(system, own);
}

/// Applies `change` to each item of the list that is an object.
QJsonArray withEach(QJsonArray list, const std::function<void(QJsonObject&)>& change) {
    for (qsizetype item = 0; item < list.size(); ++item) {
        if (!list.at(item).isObject())
            continue;
        QJsonObject object = list.at(item).toObject();
        change(object);
        list.replace(item, object);
    }
    return list;
}

QJsonValue upgradedSetup(const QJsonValue& old, bool hasBegun) {
    if (!old["sides"].isArray())
        return old;
    QJsonObject setup = old.toObject();
    const bool hasUnits = old["system"].toString() == unitBattles;
    setup.insert("sides", withEach(old["sides"].toArray(), [&](QJsonObject& side) {
                     // In the first unit battles a deputy never took command, which is the same as having none.
                     if (!side.take("deputySucceeds").toBool() && hasUnits && hasBegun)
                         side.remove("deputy");
                     moveUnder(side, tokenBattles, {"obstacle", "homes", "magicRounds", "tokens"});
                     moveUnder(side, unitBattles, {"commanderCha"});
                 }));
    // The first unit battles were all sized by creature.
    if (!old["sizing"].isString() && (hasUnits || old["scale"].isDouble()))
        setup.insert("sizing", "byCreature");
    else if (old["sizing"].isNull())
        setup.remove("sizing");
    moveUnder(setup, unitBattles, {"scale", "sizing", "unitSize"});
    return setup;
}

void upgradeColumn(sql::Database& database, const QString& table, const QString& id, const QString& column,
                   bool hasBegun) {
    std::vector<qint64> rows;
    for (sql::Statement found = database.run(fill("SELECT %1 FROM %2 WHERE %3 IS NOT NULL", id, table, column));
         found.next();)
        rows.push_back(found[0].toLongLong());
    const QString read =
        fill("SELECT %1 FROM %2 WHERE %3 = ?", cells::bounded(fill("CAST(%1 AS BLOB)", column)), table, id);
    for (const qint64 row : rows) {
        const QByteArray text = database.value(read, {row}).toByteArray();
        if (const Result<QJsonValue> old = codec::guarded([&] { return cells::parseJsonText(text); }))
            database.run(fill("UPDATE %1 SET %2 = CAST(? AS TEXT) WHERE %3 = ?", table, column, id),
                         {cells::jsonText(upgradedSetup(*old, hasBegun)), row});
    }
}

QJsonArray withSetupsUpgraded(const QJsonArray& rows, const QString& key, bool hasBegun) {
    return withEach(rows, [&](QJsonObject& row) {
        if (row.contains(key))
            row.insert(key, upgradedSetup(row.value(key), hasBegun));
    });
}

} // namespace

void upgradeSetups(sql::Database& database) {
    upgradeColumn(database, "battles", "id", "draft", false);
    upgradeColumn(database, "setups", "battle", "setup", true);
}

void upgradeSetups(QJsonObject& tables, QJsonArray& logs) {
    if (tables.value("battles").isArray())
        tables.insert("battles", withSetupsUpgraded(tables.value("battles").toArray(), "draft", false));
    logs = withSetupsUpgraded(logs, "setup", true);
}

} // namespace warledger
