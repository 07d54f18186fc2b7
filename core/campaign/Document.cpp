#include "core/campaign/Document.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/campaign/Audit.h"

#include <set>

namespace warledger {
namespace {

constexpr int editsInHistory = 200;
constexpr std::size_t actsInHistory = 5'000; ///< with the moves in battles, which take next to no room
constexpr std::size_t battlesInMemory = 8;

/// The battles whose present logs an undo of these changes would need.
std::set<BattleId> logsAtStake(const Campaign& before, const ChangeSet& changes) {
    std::set<BattleId> ids(changes.removedLogs.begin(), changes.removedLogs.end());
    for (const auto& [id, log] : changes.logs) {
        if (const BattleRecord* old = before.find(id); old && old->hasLog())
            ids.insert(id);
    }
    return ids;
}

BattleId onlyBattleIn(const ChangeSet& changes) {
    std::set<BattleId> ids(changes.of<BattleRecord>().removed.begin(), changes.of<BattleRecord>().removed.end());
    ids.insert(changes.of<AftermathRecord>().removed.begin(), changes.of<AftermathRecord>().removed.end());
    for (const BattleRecord& record : changes.of<BattleRecord>().written)
        ids.insert(record.id);
    for (const AftermathRecord& record : changes.of<AftermathRecord>().written)
        ids.insert(record.id);
    return ids.size() == 1 ? *ids.begin() : BattleId();
}

/// How many steps two logs begin with in common.
std::size_t sharedSteps(const Battle& a, const Battle& b) {
    return static_cast<std::size_t>(std::ranges::mismatch(a.steps(), b.steps()).in1 - a.steps().begin());
}

QString nameOfMove(const Battle& before, const Battle& after) {
    if (after.steps() != before.steps())
        return describeStep(after, after.cursor() - 1);
    if (after.cursor() < before.cursor())
        return fill(Text::tr("Step back (%1)"), describeStep(before, before.cursor() - 1));
    return fill(Text::tr("Step forward (%1)"), describeStep(after, after.cursor() - 1));
}

} // namespace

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

Status Document::extend(const QString& label, const Edit& edit) {
    return this->edit(label, edit, false, m_redo.empty() && !m_undo.empty() && m_undo.back().act.label == label);
}

Status Document::correct(const QString& label, const Edit& edit) {
    return this->edit(label, edit, true);
}

Status Document::edit(const QString& label, const Edit& edit, bool backUp, bool extends) {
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
    Result<Campaign> before = commit(std::move(next), changes, label);
    WL_TRY(before);
    // A step that is extended does not hold the logs that this edit has replaced.
    if (!extends || !changes.logs.empty() || !changes.removedLogs.empty())
        record(label, onlyBattleIn(changes), std::move(*before));
    announce(changes);
    emit historyChanged();
    return {};
}

void Document::record(const QString& label, BattleId battle, std::variant<Campaign, Move> before) {
    m_undo.push_back({{label, battle, m_scene ? m_scene() : std::any()}, std::move(before)});
    m_redo.clear();
    m_hasActed = true;
    const auto isEdit = [](const Revision& revision) { return std::holds_alternative<Campaign>(revision.target); };
    for (auto edits = std::ranges::count_if(m_undo, isEdit); edits > editsInHistory || m_undo.size() > actsInHistory;) {
        edits -= isEdit(m_undo.front()) ? 1 : 0;
        m_undo.pop_front();
    }
}

void Document::setBattleInHand(BattleId id) {
    if (std::exchange(m_inHand, id) != id)
        emit historyChanged();
}

std::optional<Document::Revision> Document::storedStep(bool back) const {
    const BattleRecord* record = m_campaign.find(m_inHand);
    if (!record || record->status != BattleStatus::UnderWay || (!back && m_hasActed))
        return std::nullopt;
    const Result<Battle> now = battle(m_inHand);
    if (!now || !(back ? now->canUndo() : now->canRedo()))
        return std::nullopt;
    const int cursor = now->cursor() + (back ? -1 : 1);
    return Revision{{describeStep(*now, std::min(cursor, now->cursor())), m_inHand},
                    Move{now->steps().size(), {}, cursor}};
}

std::optional<Act> Document::lastAct() const {
    if (!m_undo.empty())
        return m_undo.back().act;
    const std::optional<Revision> stored = storedStep(true);
    return stored ? std::optional(stored->act) : std::nullopt;
}

std::optional<Act> Document::nextAct() const {
    if (!m_redo.empty())
        return m_redo.back().act;
    const std::optional<Revision> stored = storedStep(false);
    return stored ? std::optional(stored->act) : std::nullopt;
}

Status Document::undo() {
    return travel(true);
}

Status Document::redo() {
    return travel(false);
}

Status Document::travel(bool back) {
    Revisions& from = back ? m_undo : m_redo;
    Revisions& to = back ? m_redo : m_undo;
    const std::optional<Revision> revision = from.empty() ? storedStep(back) : from.back();
    if (!revision)
        return {};
    const Move* move = std::get_if<Move>(&revision->target);
    ChangeSet changes;
    if (move) {
        Result<Move> before = commit(revision->act.battle, *move);
        WL_TRY(before);
        to.push_back({revision->act, std::move(*before)});
    } else {
        Campaign next = std::get<Campaign>(revision->target);
        // Logs and open pages may still hold the ids of undone rows, so those are not given out again.
        const qint64 unused = Campaign(m_campaign).nextSequence();
        while (next.nextSequence() < unused) {
        }
        changes = changesBetween(m_campaign, next);
        Result<Campaign> before = commit(std::move(next), changes);
        WL_TRY(before);
        to.push_back({revision->act, std::move(*before)});
    }
    if (!from.empty())
        from.pop_back();
    if (move)
        emit battleChanged(revision->act.battle);
    else
        announce(changes);
    emit historyChanged();
    emit travelled(revision->act, back, changes);
    return {};
}

Document::Move Document::moveBetween(const Battle& from, const Battle& to) {
    // Only the steps in effect are sure to be there when the move is made: those after the cursor come and go.
    const std::size_t kept = std::min(sharedSteps(from, to), static_cast<std::size_t>(from.cursor()));
    return {kept, {to.steps().begin() + static_cast<std::ptrdiff_t>(kept), to.steps().end()}, to.cursor()};
}

/// Returns the move that leads back.
Result<Document::Move> Document::commit(BattleId id, const Move& move) {
    const Result<Battle> before = battle(id);
    WL_TRY(before);
    Battle::Steps steps(before->steps().begin(), before->steps().begin() + static_cast<std::ptrdiff_t>(move.kept));
    steps.insert(steps.end(), move.rest.begin(), move.rest.end());
    Result<Battle> after = before;
    // An undone step stays in the log after the cursor, so that it can be redone after a restart too.
    if (std::ranges::mismatch(steps, before->steps()).in1 == steps.end())
        after->seek(move.cursor);
    else
        after = Battle::resume(before->setup(), std::move(steps), move.cursor);
    WL_TRY(after);
    WL_TRY(commit(id, *before, *after));
    return moveBetween(*after, *before);
}

Status Document::commit(BattleId id, const Battle& before, const Battle& after, const QString& label) {
    if (const Status written = m_store->commitSteps(id, after.steps(), sharedSteps(after, before), after.cursor());
        !written) {
        emit writeFailed(written.error().message, label);
        return written;
    }
    remember(id, after);
    return {};
}

/// Returns the campaign as it was, with the logs that it takes to go back there.
Result<Campaign> Document::commit(Campaign next, const ChangeSet& changes, const QString& label) {
    Campaign before = m_campaign;
    for (const BattleId id : logsAtStake(m_campaign, changes)) {
        const auto known = std::ranges::find(m_recent, id, &std::pair<BattleId, Battle>::first);
        Result<BattleLog> log = known != m_recent.end() ? logOf(known->second) : m_store->loadLog(id);
        // A damaged log must not stop its battle from being deleted or repaired. Undo leaves it damaged as before.
        before.attachLog(id, log ? std::move(*log) : lostLog(*m_campaign.find(id)));
    }
    if (const Status written = m_store->commit(changes); !written) {
        emit writeFailed(written.error().message, label);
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
        known != m_recent.end()) {
        known->second.setNames(m_campaign.names());
        return known->second;
    }
    Result<BattleLog> log = m_store->loadLog(id);
    WL_TRY(log);
    // The record has the name, so that renaming a battle need not rewrite its log.
    log->setup.name = record->name;
    Result<Battle> resumed = Battle::resume(log->setup, std::move(log->steps), log->cursor);
    if (resumed) {
        resumed->setNames(m_campaign.names());
        remember(id, *resumed);
    }
    return resumed;
}

Status Document::play(BattleId id, const std::function<Status(Battle&)>& move, const QString& label) {
    const Result<Battle> before = battle(id);
    WL_TRY(before);
    if (m_campaign.find(id)->status != BattleStatus::UnderWay)
        return fail(Text::tr("This battle's aftermath has been applied. Reopen the battle to change it."));
    Battle after = *before;
    WL_TRY(move(after));
    if (after.steps() == before->steps() && after.cursor() == before->cursor())
        return {};
    const QString name = label.isEmpty() ? nameOfMove(*before, after) : label;
    WL_TRY(commit(id, *before, after, name));
    record(name, id, moveBetween(after, *before));
    emit battleChanged(id);
    emit historyChanged();
    return {};
}

Status Document::stepBack(BattleId id) {
    return step(id, true);
}

Status Document::stepForward(BattleId id) {
    return step(id, false);
}

Status Document::step(BattleId id, bool back) {
    const Result<Battle> now = battle(id);
    WL_TRY(now);
    const int cursor = now->cursor() + (back ? -1 : 1);
    const Revisions& history = back ? m_undo : m_redo;
    if (const std::optional<Revision> next = history.empty() ? storedStep(back) : history.back()) {
        const Move* move = std::get_if<Move>(&next->target);
        const auto followsTheLog = [&] {
            const auto needed = static_cast<std::size_t>(cursor);
            return move->kept >= needed || (move->kept + 1 == needed && needed <= now->steps().size() &&
                                            *move->rest.front() == *now->steps()[move->kept]);
        };
        if (move && next->act.battle == id && move->cursor == cursor && followsTheLog())
            return travel(back);
    }
    return play(id, [cursor](Battle& battle) {
        battle.seek(cursor);
        return Status();
    });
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
