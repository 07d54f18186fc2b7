#include "core/storage/Logs.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/storage/Cells.h"

#include <QRandomGenerator>

namespace warledger {
namespace {

/// What `read` returns. A complaint that it throws gets its place.
template <class Read>
auto readPart(const QString& part, const Read& read) {
    try {
        return read();
    } catch (const FileError&) {
        throw;
    } catch (const Error& error) {
        sql::throwDamaged(part + ": " + error.message);
    }
}

QString setupPlace() {
    return Text::tr("a battle's set-up");
}

QString stepPlace(qsizetype number) {
    return fill(Text::tr("step %1 of a battle"), number);
}

/// Empty for a cell that is absent or too large.
QByteArray bytesIn(const QVariant& cell) {
    return cell.typeId() == QMetaType::QByteArray ? cell.toByteArray() : QByteArray();
}

} // namespace

Stamp newStamp() {
    return static_cast<Stamp>(QRandomGenerator::global()->generate64());
}

Stamp readFileStamp(sql::Database& database) {
    const QVariant stamp = database.value("SELECT stamp FROM revision WHERE id = 1");
    if (!stamp.isValid())
        sql::throwDamaged(Text::tr("the table revision is empty."));
    return stamp.toLongLong();
}

void writeFileStamp(sql::Database& database, Stamp stamp) {
    database.run("UPDATE revision SET stamp = ?", {stamp});
}

StoredLog encodeLog(const BattleLog& log) {
    if (log.steps.empty()) // see lostLog()
        return {};
    return {cells::jsonText(toJson(log.setup)), encodeSteps(log.steps, 0), log.cursor};
}

QByteArrayList encodeSteps(const Battle::Steps& steps, std::size_t from) {
    QByteArrayList texts;
    for (std::size_t position = from; position < steps.size(); ++position)
        texts += cells::jsonText(toJson(*steps[position]));
    return texts;
}

BattleLog decodeLog(const StoredLog& stored) {
    if (stored.setup.isEmpty() && stored.steps.isEmpty())
        sql::throwDamaged(Text::tr("a battle's log is missing."));
    const auto parse = [](const QByteArray& text) {
        if (text.isEmpty())
            throw Error{fill(Text::tr("it is missing, or larger than %1 MB."), cells::largest / 1'000'000)};
        return cells::parseJsonText(text);
    };
    if (stored.steps.size() > limits::logEntries)
        sql::throwDamaged(fill(Text::tr("a battle has more than the limit of %1 steps."), limits::logEntries));
    BattleLog log{.cursor = stored.cursor};
    log.setup = readPart(setupPlace(), [&] { return orThrow(setupFromJson(parse(stored.setup))); });
    for (const QByteArray& text : stored.steps) {
        log.steps.push_back(std::make_shared<const Step>(
            readPart(stepPlace(std::ssize(log.steps) + 1), [&] { return orThrow(stepFromJson(parse(text))); })));
    }
    return log;
}

LogStamps readLogStamps(sql::Database& database, const Campaign& campaign) {
    LogStamps stamps;
    for (sql::Statement rows = database.run("SELECT battle, stamp FROM logs"); rows.next();) {
        const BattleId id{rows[0].toLongLong()};
        if (const BattleRecord* battle = campaign.find(id); !battle || !battle->hasLog())
            sql::throwDamaged(fill(Text::tr("there is a log for battle %1, which has not begun."), id.value));
        stamps.emplace(id, rows[1].toLongLong());
    }
    for (const BattleRecord& battle : campaign.battles()) {
        if (battle.hasLog())
            stamps.emplace(battle.id, 0);
    }
    return stamps;
}

QByteArray readSetup(sql::Database& database, BattleId battle) {
    return bytesIn(database.value(fill("SELECT %1 FROM setups WHERE battle = ?", cells::bounded("CAST(setup AS BLOB)")),
                                  {battle.value}));
}

Stamp readLogStamp(sql::Database& database, BattleId battle) {
    return database.value("SELECT stamp FROM logs WHERE battle = ?", {battle.value}).toLongLong();
}

std::optional<StoredLog> readLog(sql::Database& database, BattleId battle, Stamp stamp) {
    const QVariant cursor =
        database.value("SELECT cursor FROM logs WHERE battle = ? AND stamp = ?", {battle.value, stamp});
    if (!cursor.isValid())
        return std::nullopt;
    StoredLog log{.setup = readSetup(database, battle),
                  .cursor = static_cast<int>(std::clamp<qint64>(cursor.toLongLong(), 0, limits::logEntries + 1))};
    sql::Statement rows = database.run(
        fill("SELECT number, %1 FROM steps WHERE battle = ? ORDER BY number", cells::bounded("CAST(step AS BLOB)")),
        {battle.value});
    for (qint64 last = 0; log.steps.size() <= limits::logEntries && rows.next(); last = rows[0].toLongLong()) {
        if (rows[0].toLongLong() < 1 || rows[0].toLongLong() - 1 != last)
            log.steps += QByteArray();
        log.steps += bytesIn(rows[1]);
    }
    return log;
}

void removeLog(sql::Database& database, BattleId battle) {
    database.run("DELETE FROM logs WHERE battle = ?", {battle.value});
}

void writeLog(sql::Database& database, BattleId battle, const StoredLog& log, Stamp stamp) {
    removeLog(database, battle);
    database.run("INSERT INTO logs VALUES (?, ?, ?)", {battle.value, stamp, log.cursor});
    database.run("INSERT INTO setups VALUES (?, CAST(? AS TEXT))", {battle.value, log.setup});
    writeSteps(database, battle, 0, log.steps, log.cursor, stamp);
}

void writeSteps(sql::Database& database, BattleId battle, std::size_t kept, const QByteArrayList& added, int cursor,
                Stamp stamp) {
    auto number = static_cast<qint64>(kept);
    database.run("UPDATE logs SET stamp = ?, cursor = ? WHERE battle = ?", {stamp, cursor, battle.value});
    database.run("DELETE FROM steps WHERE battle = ? AND number > ?", {battle.value, number});
    sql::Statement insert = database.prepare("INSERT INTO steps VALUES (?, ?, CAST(? AS TEXT))");
    for (const QByteArray& step : added)
        insert.run({battle.value, ++number, step});
}

} // namespace warledger
