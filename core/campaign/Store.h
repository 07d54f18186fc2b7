#pragma once

#include "core/campaign/Campaign.h"

namespace warledger {

/// Where a Document keeps its campaign. Each write happens whole and for good, or not at all.
class Store {
public:
    Store() = default;
    virtual ~Store() = default;
    Q_DISABLE_COPY_MOVE(Store)

    virtual Status commit(const ChangeSet& changes) = 0;
    /// One move in a battle: keeps the log's first `kept` steps, replaces the rest by those of `steps` from there on,
    /// and sets the cursor. The set-up and the tables stay as they are.
    virtual Status commitSteps(BattleId battle, const Battle::Steps& steps, std::size_t kept, int cursor) = 0;
    virtual Result<BattleLog> loadLog(BattleId battle) = 0;
};

/// The error for a battle that should have a log, and has none.
tl::unexpected<Error> noSuchLog();

/// A log without steps, which stands in for one that cannot be read, and counts as damaged itself.
BattleLog lostLog(const BattleRecord& battle);

/// Keeps only the logs, since the Document has the rest.
class MemoryStore : public Store {
public:
    Status commit(const ChangeSet& changes) override;
    Status commitSteps(BattleId battle, const Battle::Steps& steps, std::size_t kept, int cursor) override;
    Result<BattleLog> loadLog(BattleId battle) override;

    /// Makes every write fail with this message, until it is called with an empty one.
    void refuseWrites(const QString& message) { m_refusal = message; }

private:
    std::map<BattleId, BattleLog> m_logs;
    QString m_refusal;
};

} // namespace warledger
