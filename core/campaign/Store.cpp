#include "core/campaign/Store.h"

#include "core/base/Text.h"

namespace warledger {

tl::unexpected<Error> noSuchLog() {
    return fail(Text::tr("This battle has no dice on record."));
}

BattleLog lostLog(const BattleRecord& battle) {
    return {.setup = {.name = battle.name, .system = battle.system}};
}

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
        return noSuchLog();
    return log->second;
}

} // namespace warledger
