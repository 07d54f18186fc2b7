#include "core/storage/CampaignFile.h"

#include "core/base/Text.h"
#include "core/campaign/Audit.h"
#include "core/storage/FileStore.h"
#include "core/storage/Loading.h"
#include "core/storage/NewFile.h"
#include "core/storage/Records.h"

#include <QtConcurrent/QtConcurrentRun>

#include <chrono>

namespace warledger {
namespace {

using namespace std::chrono_literals;
using sql::Transaction;

/// `logOf` gives the log of each battle that has begun.
void fillFile(const QString& emptyFile, const Campaign& campaign, Stamp stamp,
              const std::function<StoredLog(const BattleRecord&)>& logOf) {
    sql::Database database(emptyFile);
    format::migrate(database, format::migrations());
    Transaction transaction(database, Transaction::Writing);
    format::limitSize(database);
    writeFileStamp(database, stamp);
    writeRecords(database, everythingIn(campaign));
    for (const BattleRecord& battle : campaign.battles()) {
        if (battle.hasLog())
            writeLog(database, battle.id, logOf(battle), stamp);
    }
    transaction.commit();
}

} // namespace

FileStatus writeCampaign(const QString& path, const Campaign& campaign) {
    return catchFileError([&] {
        orThrow(validate(campaign));
        const auto logOf = [&](const BattleRecord& battle) {
            if (!campaign.attachedLogs().contains(battle.id))
                throw Error{fill(Text::tr("The log of \"%1\" is missing."), battle.name)};
            return encodeLog(*campaign.attachedLogs().at(battle.id));
        };
        makeNewFile(path, [&](const QString& temporary) { fillFile(temporary, campaign, newStamp(), logOf); });
    });
}

bool isOfOlderFormat(const QString& path) {
    const auto isOlder = [&] {
        format::requireSignature(path);
        sql::Database database(path);
        return format::recognise(database, format::migrations()) < std::ssize(format::migrations());
    };
    return catchFileError(isOlder).value_or(false);
}

FileStatus copyCampaign(const QString& from, const QString& to) {
    return catchFileError([&] {
        format::requireSignature(from);
        sql::Database database(from);
        format::recognise(database, format::migrations());
        makeNewFile(to, [&](const QString& temporary) {
            writeVerifiedCopy([&](const QString& copy) { database.copyInto(copy); }, temporary);
        });
    });
}

CampaignFile::Opened CampaignFile::create(const QString& path, const Campaign& campaign) {
    return writeCampaign(path, campaign).and_then([&] { return open(path); });
}

CampaignFile::Opened CampaignFile::open(const QString& path, Access access) {
    return open(path, access, format::migrations());
}

CampaignFile::Opened CampaignFile::open(const QString& path, Access access, const format::Migrations& migrations) {
    Opened file = finishOpening(loadCampaign(path, access, migrations));
    if (file)
        (*file)->backUpInBackground();
    return file;
}

std::function<CampaignFile::Opened()> CampaignFile::beginOpening(const QString& path) {
    // The object is made last, so that it and its timers belong to the thread that asks for it.
    return [loading = QtConcurrent::run(loadCampaign, path, Access::Write, format::migrations())]() mutable {
        return finishOpening(loading.takeResult());
    };
}

CampaignFile::Opened CampaignFile::finishOpening(FileResult<LoadedCampaign> loaded) {
    return catchFileError([&] {
        LoadedCampaign parts = orThrow(std::move(loaded));
        std::unique_ptr<CampaignFile> file(new CampaignFile(parts.path, parts.campaign, std::move(parts.store)));
        file->m_wasUpgraded = parts.wasUpgraded;
        return file;
    });
}

CampaignFile::CampaignFile(QString path, const Campaign& campaign, std::unique_ptr<Store> store)
    : m_path(std::move(path)), m_document(std::make_unique<Document>(campaign, std::move(store))) {
    auto* fileStore = dynamic_cast<FileStore*>(&m_document->store());
    if (!fileStore)
        return;
    m_document->setBackupHook([this]() -> Status {
        if (const FileResult<Backup> backup = backUp(BackupReason::Correction); !backup)
            return fail(fill(Text::tr("Nothing was changed, because the backup that comes first failed. %1"),
                             backup.error().message));
        startInBackground(Chore::CheckBackups);
        return {};
    });
    // Deleting or repairing a damaged battle ends the damage, and undoing that brings it back.
    connect(m_document.get(), &Document::changed, this, [this](const ChangeSet& changes) {
        const auto isLost = [](const auto& log) { return log.second->steps.empty(); };
        if (std::ranges::any_of(changes.logs, isLost) ||
            (!(changes.logs.empty() && changes.removedLogs.empty()) && !damage().isEmpty()))
            backUpInBackground();
    });
    connect(&m_backupTimer, &QTimer::timeout, this, &CampaignFile::backUpInBackground);
    connect(&m_watchTimer, &QTimer::timeout, this, &CampaignFile::inspect);
    m_backupTimer.start(10min);
    m_watchTimer.start(3s);
    adopt(*fileStore);
}

CampaignFile::~CampaignFile() {
    // There is no window left to tell, but the next opening tries again, and tells.
    if (const FileStatus status = finishBackups(); !status)
        qWarning("%s", qUtf8Printable(fill(Text::tr("%1: The backup failed. %2"), m_path, status.error().message)));
}

FileStatus CampaignFile::finishBackups() {
    m_backup.waitForFinished();
    if (!m_store)
        return {};
    m_store->checkPendingBackups();
    if (m_store->isBackedUp())
        return {};
    return backUp(BackupReason::Automatic).map([](const Backup&) {});
}

void CampaignFile::setBeforeCommitHook(std::function<void()> hook) {
    if (m_store)
        m_store->setBeforeCommitHook(std::move(hook));
}

void CampaignFile::adopt(FileStore& store) {
    m_store = &store;
    store.observeWrites(
        [this](const FileStatus& status) { setProblem(status ? std::nullopt : std::optional(status.error())); });
}

void CampaignFile::setProblem(std::optional<FileError> problem) {
    const auto messageOf = [](const std::optional<FileError>& error) { return error ? error->message : QString(); };
    if (messageOf(problem) == messageOf(m_problem))
        return;
    m_problem = std::move(problem);
    emit problemChanged();
}

void CampaignFile::inspect() {
    if (!m_store)
        return;
    if (const FileStatus status = m_store->inspect(); !status)
        return setProblem(status.error());
    if (m_problem && m_problem->problem != FileProblem::Unwritable) // only a write can show that there is room again
        setProblem(std::nullopt);
    if (m_store->takeOutsideChange())
        backUpInBackground();
}

Damage CampaignFile::damage() const {
    return m_store ? m_store->damage() : Damage();
}

Status CampaignFile::repair() {
    return m_document->correct(Text::tr("Take dice from a backup"),
                               [found = damage()](Campaign& campaign) { return restoreSpares(campaign, found); });
}

FileStatus CampaignFile::carryOnIn(const QString& path) {
    if (!m_store)
        return tl::unexpected(onlyReading());
    m_backup.waitForFinished();
    return catchFileError([&] {
        makeNewFile(path, [&](const QString& temporary) { writeOpenCampaign(temporary, newStamp()); });
        const QString realPath = canonicalPath(path);
        // Where the file was deleted and is now made again in its place, the lock in the way is our own.
        if (realPath == m_path)
            m_store->unlock();
        LoadedCampaign loaded = orThrow(loadCampaign(realPath, Access::Write, format::migrations()));
        m_path = realPath;
        adopt(static_cast<FileStore&>(*loaded.store));
        m_document->replaceStore(std::move(loaded.store));
        backUpInBackground();
        setProblem(std::nullopt);
        emit pathChanged();
    });
}

FileResult<Backup> CampaignFile::backUp(BackupReason reason) {
    if (!m_store)
        return tl::unexpected(onlyReading());
    if (m_store->inspect())
        return m_store->backUp(reason);
    return Backups::of(m_path).add(BackupReason::Rescue, [&](const QString& to) {
        writeVerifiedCopy([&](const QString& copy) { writeOpenCampaign(copy, m_store->stamp()); }, to);
        return findDamage(to, Backups::of(m_path)).state();
    });
}

void CampaignFile::writeOpenCampaign(const QString& emptyFile, Stamp stamp) const {
    fillFile(emptyFile, m_document->campaign(), stamp, [&](const BattleRecord& battle) {
        FileResult<StoredLog> log = catchFileError([&] { return m_store->storedLog(battle.id); });
        // One damaged log must not cost the GM the rest of the campaign.
        return !log && log.error().problem == FileProblem::Damaged ? StoredLog() : orThrow(std::move(log));
    });
}

void CampaignFile::backUpInBackground() {
    startInBackground(Chore::BackUp);
}

void CampaignFile::startInBackground(Chore chore) {
    if (!m_store || chore == Chore::None)
        return;
    if (std::exchange(m_isBusy, true)) {
        m_nextChore = std::max(m_nextChore, chore);
        return;
    }
    m_backup.waitForFinished(); // it has done its work, and at most has yet to return
    m_backup = QtConcurrent::run([this, chore, store = m_store] {
        const bool backsUp = chore == Chore::BackUp || store->checkPendingBackups();
        const auto finish = [this, backsUp, status = backsUp ? store->backUpAside() : FileStatus()] {
            m_isBusy = false;
            startInBackground(std::exchange(m_nextChore, Chore::None));
            if (backsUp)
                emit backupFinished(status ? QString() : status.error().message);
        };
        QMetaObject::invokeMethod(this, finish, Qt::QueuedConnection);
    });
}

} // namespace warledger
