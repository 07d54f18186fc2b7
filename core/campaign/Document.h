#pragma once

#include "core/campaign/Store.h"

#include <QObject>

#include <deque>

namespace warledger {

/// An open campaign, and the one gateway for changes to it. Each is validated, committed, and only then shown.
/// A refusal or a failed write leaves everything as it was.
class Document : public QObject {
    Q_OBJECT

public:
    using Edit = std::function<Status(Campaign&)>;

    /// `store` already holds `campaign`.
    Document(Campaign campaign, std::unique_ptr<Store> store, QObject* parent = nullptr);
    /// On a MemoryStore, with the campaign's attached logs.
    static std::unique_ptr<Document> inMemory(const Campaign& campaign = {});

    /// Pointers and references into it last until the next change.
    const Campaign& campaign() const { return m_campaign; }

    /// Runs `edit` on a copy, and makes the result one step of undo. `label` is for the menu: "Add army".
    Status change(const QString& label, const Edit& edit);
    /// The same for an edit that returns something, such as the id of what it made.
    template <class Make>
    auto make(const QString& label, const Make& edit) {
        std::invoke_result_t<Make, Campaign&> made = fail({});
        const Status status = change(label, [&](Campaign& campaign) -> Status {
            made = edit(campaign);
            WL_TRY(made);
            return {};
        });
        if (!status)
            made = fail(status.error().message);
        return made;
    }
    /// Adds or replaces one plain row.
    template <class Row>
    Status put(const QString& label, const Row& row) {
        return change(label, [&](Campaign& campaign) {
            campaign.put(row);
            return Status();
        });
    }
    /// change() for a correction of the past: a backup is made first.
    Status correct(const QString& label, const Edit& edit);
    /// What correct() calls once the edit has been found good. An error stops the correction.
    void setBackupHook(std::function<Status()> hook) { m_backup = std::move(hook); }

    bool canUndo() const { return !m_undo.empty(); }
    bool canRedo() const { return !m_redo.empty(); }
    QString undoLabel() const { return canUndo() ? m_undo.back().label : QString(); }
    QString redoLabel() const { return canRedo() ? m_redo.back().label : QString(); }
    Status undo();
    Status redo();

    /// A battle that has begun, at its stored cursor. The last few are kept in memory.
    Result<Battle> battle(BattleId id) const;
    /// Runs `move` on a copy of a battle under way (act, autoPlay, undo, redo), and stores the new steps and cursor.
    /// Its cost does not depend on the size of the campaign, and it is no step of undo().
    Status play(BattleId id, const std::function<Status(Battle&)>& move);

    Store& store() const { return *m_store; }
    /// The campaign with every log attached, for an export or a copy.
    Result<Campaign> withLogs() const;
    /// Carries on in a store that holds the same campaign. The history of undo stays.
    void replaceStore(std::unique_ptr<Store> store);

signals:
    /// After change(), undo() and redo(), but not after play().
    void changed(const warledger::ChangeSet& changes);
    /// After play(), and when a change replaces or removes the battle's log.
    void battleChanged(warledger::BattleId id);
    /// The store refused a write. The caller gets the same message as its error.
    void writeFailed(const QString& message);
    void storeReplaced();

private:
    /// A campaign to go back or forward to, with the logs that the store will no longer have by then.
    struct Revision {
        QString label;
        Campaign campaign;
    };

    Status edit(const QString& label, const Edit& edit, bool backUp);
    Status travel(std::deque<Revision>& from, std::deque<Revision>& to);
    Result<Campaign> commit(Campaign next, const ChangeSet& changes);
    void announce(const ChangeSet& changes);
    void remember(BattleId id, const Battle& battle) const;

    Campaign m_campaign;
    std::unique_ptr<Store> m_store;
    std::function<Status()> m_backup;
    std::deque<Revision> m_undo;
    std::deque<Revision> m_redo;
    mutable std::vector<std::pair<BattleId, Battle>> m_recent;
};

} // namespace warledger
