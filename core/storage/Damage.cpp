#include "core/storage/Damage.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/storage/Archive.h"
#include "core/storage/Loading.h"
#include "core/storage/Logs.h"
#include "core/storage/Records.h"

#include <QCryptographicHash>
#include <QLocale>
#include <QSet>

namespace warledger {
namespace {

/// A hash of everything that decides whether a log is sound.
QByteArray fingerprintOf(const BattleRecord& record, const StoredLog& log) {
    QCryptographicHash hash(QCryptographicHash::Md5);
    hash.addData(fill("%1 %2 %3 %4 %5 %6", format::migrations().size(), enumKey(record.system), enumKey(record.status),
                      enumKey(record.sides[FirstSide].fate), enumKey(record.sides[SecondSide].fate), log.cursor)
                     .toUtf8());
    for (const QByteArray& part : QByteArrayList{log.setup} + log.steps) {
        hash.addData(' ' + QByteArray::number(part.size()) + ' ');
        hash.addData(part);
    }
    return hash.result().toHex();
}

Result<BattleLog> decodeSoundLog(const BattleRecord& record, const StoredLog& stored) {
    Result<BattleLog> log = toResult(catchFileError([&] { return decodeLog(stored); }));
    WL_TRY(log);
    WL_TRY(auditLog(record, *log));
    return log;
}

Damage auditFile(const QString& path, const Backups& backups) {
    sql::Database database(path);
    if (format::recognise(database, format::migrations()) < std::ssize(format::migrations()))
        return orThrow(checkCampaign(path)).damage;
    const sql::Transaction transaction(database, sql::Transaction::Reading);
    const Campaign campaign = readRecords(database);
    readFileStamp(database);
    Damage damage{.otherErrors = audit(campaign).errors};

    const QString listPath = backups.folder() + "/sound-logs.txt";
    const QByteArray oldList = readFile(listPath, 10'000'000).value_or(QByteArray());
    const QByteArrayList lines = oldList.split('\n');
    const QSet<QByteArray> knownSound(lines.begin(), lines.end());
    QByteArray list;
    for (const auto& [battle, stamp] : readLogStamps(database, campaign)) {
        const BattleRecord& record = *campaign.find(battle);
        const StoredLog stored = readLog(database, battle, stamp).value_or(StoredLog());
        const QByteArray fingerprint = fingerprintOf(record, stored);
        if (!knownSound.contains(fingerprint)) {
            if (const Result<BattleLog> log = decodeSoundLog(record, stored); !log) {
                damage.battles.push_back({battle, record.name, log.error().message});
                continue;
            }
        }
        list += fingerprint + '\n';
    }
    // Without the list, the next audit only takes longer.
    [[maybe_unused]] const Status saved = list == oldList ? Status() : writeFile(listPath, list);
    return damage;
}

/// A damaged battle that has no spare yet.
struct WantedLog {
    DamagedBattle* battle = nullptr;
    BattleRecord record;
    Stamp stamp = 0;
    QSet<QByteArray> tried; ///< fingerprints
};

void seekSparesIn(const Backup& backup, std::vector<WantedLog>& wanted) {
    format::requireSignature(backup.path);
    sql::Database database(backup.path);
    const bool isOlder = format::recognise(database, format::migrations()) < std::ssize(format::migrations());
    std::optional<LoadedCampaign> migrated;
    for (WantedLog& one : wanted) {
        const BattleId id = one.record.id;
        const Stamp stamp = readLogStamp(database, id);
        const std::optional<StoredLog> stored = readLog(database, id, stamp);
        // The number of a deleted battle can be given to another.
        if (!stored || (stamp != one.stamp &&
                        database.value("SELECT name FROM battles WHERE id = ?", {id.value}) != one.record.name))
            continue;
        const QByteArray fingerprint = fingerprintOf(one.record, *stored);
        if (one.tried.contains(fingerprint))
            continue;
        if (isOlder && !migrated)
            migrated = orThrow(loadCampaign(backup.path, Access::Read, format::migrations()));
        one.tried += fingerprint;
        Result<BattleLog> log = isOlder ? migrated->store->loadLog(id) : decodeSoundLog(one.record, *stored);
        if (!log || (isOlder && !auditLog(one.record, *log)))
            continue;
        one.battle->spare = std::make_shared<const BattleLog>(std::move(*log));
        one.battle->spareTime = backup.time;
        one.battle->isSpareCurrent = stamp == one.stamp;
    }
}

QString sentenceAbout(const DamagedBattle& battle) {
    if (!battle.spare)
        return fill(Text::tr("The dice of “%1” are damaged, and no backup has them."), battle.name);
    return fill(battle.isSpareCurrent
                    ? Text::tr("The dice of “%1” are damaged, but the backup of %2 has them.")
                    : Text::tr("The dice of “%1” are damaged. The backup of %2 has them as they were then."),
                battle.name, QLocale().toString(battle.spareTime.toLocalTime(), Text::tr("d MMMM yyyy, HH:mm")));
}

} // namespace

bool Damage::hasSpares() const {
    return std::ranges::any_of(battles, [](const DamagedBattle& battle) { return battle.spare != nullptr; });
}

QString Damage::describe() const {
    QStringList sentences;
    for (const DamagedBattle& battle : battles)
        sentences << sentenceAbout(battle);
    sentences << otherErrors;
    constexpr qsizetype mostTold = 3;
    if (sentences.size() > mostTold + 1)
        sentences = sentences.first(mostTold)
                    << fill(Text::tr("There are %1 more errors."), sentences.size() - mostTold);
    return sentences.join(' ');
}

Damage findDamage(const QString& path, const Backups& backups) {
    FileResult<Damage> damage = catchFileError([&] { return auditFile(path, backups); });
    if (!damage && damage.error().problem == FileProblem::Damaged)
        return {.otherErrors = {damage.error().message}};
    return orThrow(std::move(damage));
}

void findSpares(Damage& damage, const QString& path, const Backups& backups) {
    if (damage.battles.empty())
        return;
    std::vector<WantedLog> wanted;
    // A file that cannot be read, be it the campaign or a backup, just yields no spare.
    catchFileError([&] {
        sql::Database database(path);
        const bool isOlder = format::recognise(database, format::migrations()) < std::ssize(format::migrations());
        const Campaign campaign =
            isOlder ? orThrow(loadCampaign(path, Access::Read, format::migrations())).campaign : readRecords(database);
        for (DamagedBattle& battle : damage.battles) {
            if (const BattleRecord* record = campaign.find(battle.id))
                wanted.push_back({&battle, *record, readLogStamp(database, battle.id)});
        }
    });
    for (const Backup& backup : backups.list()) {
        if (wanted.empty())
            break;
        catchFileError([&] { seekSparesIn(backup, wanted); });
        std::erase_if(wanted, [](const WantedLog& one) { return one.battle->spare != nullptr; });
    }
}

Status restoreSpares(Campaign& campaign, const Damage& damage) {
    for (const DamagedBattle& battle : damage.battles) {
        const BattleRecord* record = campaign.find(battle.id);
        if (!battle.spare || !record || !record->hasLog())
            continue;
        if (const Status fits = auditLog(*record, *battle.spare); !fits)
            return fail(battle.name + ": " + fits.error().message);
        campaign.attachLog(battle.id, *battle.spare);
    }
    return {};
}

} // namespace warledger
