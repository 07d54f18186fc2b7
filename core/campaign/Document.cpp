#include "core/campaign/Document.h"

#include "core/base/Text.h"
#include "core/campaign/Audit.h"

#include <set>

namespace warledger {
namespace {

constexpr std::size_t undoDepth = 200;
constexpr std::size_t battlesInMemory = 8;

Status noSuchLog() {
    return fail(Text::tr("This battle has no dice on record."));
}

/// The battles whose present logs an undo of these changes would need. A change of status counts, since a reopened
/// battle may be played on, and its old aftermath goes only with its old dice.
std::set<BattleId> logsAtStake(const Campaign& before, const ChangeSet& changes) {
    std::set<BattleId> ids(changes.removedLogs.begin(), changes.removedLogs.end());
    for (const BattleRecord& record : changes.of<BattleRecord>().written) {
        const BattleRecord* old = before.find(record.id);
        if (old && old->hasLog() && old->status != record.status)
            ids.insert(record.id);
    }
    for (const auto& [id, log] : changes.logs) {
        if (const BattleRecord* old = before.find(id); old && old->hasLog())
            ids.insert(id);
    }
    return ids;
}

} // namespace

Status MemoryStore::commit(const ChangeSet& changes) {
    if (!m_refusal.isEmpty())
        return fail(m_refusal);
    for (const BattleId id : changes.removedLogs)
        m_logs.erase(id);
    for (const auto& [id, log] : changes.logs)
        m_logs[id] = *log;
    return {};
}

Status MemoryStore::commitSteps(BattleId battle, const Battle::Steps& steps, std::size_t kept, int cursor) {
    if (!m_refusal.isEmpty())
        return fail(m_refusal);
    const auto log = m_logs.find(battle);
    if (log == m_logs.end())
        return noSuchLog();
    Battle::Steps& stored = log->second.steps;
    stored.resize(kept);
    stored.insert(stored.end(), steps.begin() + static_cast<std::ptrdiff_t>(kept), steps.end());
    log->second.cursor = cursor;
    return {};
}

Result<BattleLog> MemoryStore::loadLog(BattleId battle) {
    const auto log = m_logs.find(battle);
    if (log == m_logs.end())
        return fail(noSuchLog().error().message);
    return log->second;
}

Document::Document(Campaign campaign, std::unique_ptr<Store> store, QObject* parent)
    : QObject(parent), m_campaign(std::move(campaign)), m_store(std::move(store)) {
    m_campaign.setAttachedLogs({});
}

std::unique_ptr<Document> Document::inMemory(const Campaign& campaign) {
    auto store = std::make_unique<MemoryStore>();
    [[maybe_unused]] const Status stored = store->commit(everythingIn(campaign));
    Q_ASSERT(stored);
    return std::make_unique<Document>(campaign, std::move(store));
}

Status Document::change(const QString& label, const Edit& edit) {
    return this->edit(label, edit, false);
}

Status Document::correct(const QString& label, const Edit& edit) {
    return this->edit(label, edit, true);
}

Status Document::edit(const QString& label, const Edit& edit, bool backUp) {
    Campaign next = m_campaign;
    WL_TRY(edit(next));
    const ChangeSet changes = changesBetween(m_campaign, next);
    if (changes.isEmpty())
        return {};
    WL_TRY(validate(next, changes));
    for (const BattleRecord& record : changes.of<BattleRecord>().written) {
        const BattleRecord* old = m_campaign.find(record.id);
        if (record.hasLog() && !(old && old->hasLog()) && !changes.logs.contains(record.id))
            return noSuchLog();
    }
    if (backUp && m_backup)
        WL_TRY(m_backup());
    Result<Campaign> before = commit(std::move(next), changes);
    WL_TRY(before);
    m_undo.push_back({label, std::move(*before)});
    if (m_undo.size() > undoDepth)
        m_undo.pop_front();
    m_redo.clear();
    announce(changes);
    return {};
}

Status Document::undo() {
    return travel(m_undo, m_redo);
}

Status Document::redo() {
    return travel(m_redo, m_undo);
}

Status Document::travel(std::deque<Revision>& from, std::deque<Revision>& to) {
    if (from.empty())
        return {};
    Campaign next = from.back().campaign;
    // Logs and open pages may still hold the ids of undone rows, so those are not given out again.
    const qint64 unused = Campaign(m_campaign).nextSequence();
    while (next.nextSequence() < unused) {
    }
    const ChangeSet changes = changesBetween(m_campaign, next);
    Result<Campaign> before = commit(std::move(next), changes);
    WL_TRY(before);
    to.push_back({from.back().label, std::move(*before)});
    from.pop_back();
    announce(changes);
    return {};
}

/// Returns the campaign as it was, with the logs that it takes to go back there.
Result<Campaign> Document::commit(Campaign next, const ChangeSet& changes) {
    Campaign before = m_campaign;
    for (const BattleId id : logsAtStake(m_campaign, changes)) {
        const auto known = std::ranges::find(m_recent, id, &std::pair<BattleId, Battle>::first);
        Result<BattleLog> log = known != m_recent.end() ? logOf(known->second) : m_store->loadLog(id);
        WL_TRY(log);
        before.attachLog(id, std::move(*log));
    }
    if (const Status written = m_store->commit(changes); !written) {
        emit writeFailed(written.error().message);
        return fail(written.error().message);
    }
    m_campaign = std::move(next);
    m_campaign.setAttachedLogs({});
    std::erase_if(m_recent, [&](const auto& recent) {
        const BattleRecord* record = m_campaign.find(recent.first);
        return !record || !record->hasLog() || changes.logs.contains(record->id) ||
               record->name != recent.second.setup().name;
    });
    return before;
}

void Document::announce(const ChangeSet& changes) {
    emit changed(changes);
    for (const auto& [id, log] : changes.logs)
        emit battleChanged(id);
    for (const BattleId id : changes.removedLogs)
        emit battleChanged(id);
}

void Document::remember(BattleId id, const Battle& battle) const {
    std::erase_if(m_recent, [id](const auto& recent) { return recent.first == id; });
    m_recent.emplace_back(id, battle);
    // Battles under way go last, so that printing the chronicle does not push out the one on the table.
    if (m_recent.size() > battlesInMemory) {
        const auto decided = std::find_if(m_recent.begin(), m_recent.end() - 1, [this](const auto& recent) {
            const BattleRecord* record = m_campaign.find(recent.first);
            return !record || record->isDecided();
        });
        m_recent.erase(decided == m_recent.end() - 1 ? m_recent.begin() : decided);
    }
}

Result<Battle> Document::battle(BattleId id) const {
    const BattleRecord* record = m_campaign.find(id);
    if (!record || !record->hasLog())
        return fail(record ? Text::tr("This battle has not begun.") : Text::tr("This battle no longer exists."));
    if (const auto known = std::ranges::find(m_recent, id, &std::pair<BattleId, Battle>::first);
        known != m_recent.end())
        return known->second;
    Result<BattleLog> log = m_store->loadLog(id);
    WL_TRY(log);
    // The record has the name, so that renaming a battle need not rewrite its log.
    log->setup.name = record->name;
    Result<Battle> resumed = Battle::resume(log->setup, std::move(log->steps), log->cursor);
    if (resumed)
        remember(id, *resumed);
    return resumed;
}

Status Document::play(BattleId id, const std::function<Status(Battle&)>& move) {
    const Result<Battle> before = battle(id);
    WL_TRY(before);
    if (m_campaign.find(id)->status != BattleStatus::UnderWay)
        return fail(Text::tr("This battle's aftermath has been applied. Reopen the battle to change it."));
    Battle after = *before;
    WL_TRY(move(after));
    const auto kept =
        static_cast<std::size_t>(std::ranges::mismatch(after.steps(), before->steps()).in1 - after.steps().begin());
    if (kept == after.steps().size() && kept == before->steps().size() && after.cursor() == before->cursor())
        return {};
    if (const Status written = m_store->commitSteps(id, after.steps(), kept, after.cursor()); !written) {
        emit writeFailed(written.error().message);
        return written;
    }
    remember(id, after);
    m_redo.clear(); // redoing an aftermath would bring the old dice back
    emit battleChanged(id);
    return {};
}

Result<Campaign> Document::withLogs() const {
    Campaign whole = m_campaign;
    for (const BattleRecord& record : m_campaign.battles()) {
        if (!record.hasLog())
            continue;
        Result<BattleLog> log = m_store->loadLog(record.id);
        if (!log)
            return fail(record.name + ": " + log.error().message);
        whole.attachLog(record.id, std::move(*log));
    }
    return whole;
}

void Document::replaceStore(std::unique_ptr<Store> store) {
    m_store = std::move(store);
    emit storeReplaced();
}

} // namespace warledger
