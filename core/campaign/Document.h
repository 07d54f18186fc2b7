#pragma once

#include "core/campaign/Store.h"

#include <QObject>

#include <any>
#include <deque>
#include <variant>

namespace warledger {

/// One thing that the GM did, which one undo takes back.
struct Act {
    QString label;   ///< for the menu: "Add army", "Leif: attack"
    BattleId battle; ///< if it concerns just one
    std::any scene;  ///< where the GM was: see Document::setSceneHook(). Empty for a step from before the opening.
};

/// An open campaign, and the one gateway for changes to it. Each is validated, committed, and only then shown.
/// A refusal or a failed write leaves everything as it was. It owns the one history, of edits and dice alike.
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
    /// The same, but it becomes part of the last step of undo if that has the same label.
    Status extend(const QString& label, const Edit& edit);
    /// change() for an edit that returns something, such as the id of what it made.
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

    /// What undo() would take back, and what redo() would restore.
    std::optional<Act> lastAct() const;
    std::optional<Act> nextAct() const;
    bool canUndo() const { return lastAct().has_value(); }
    bool canRedo() const { return nextAct().has_value(); }
    QString undoLabel() const { return lastAct().value_or(Act()).label; }
    QString redoLabel() const { return nextAct().value_or(Act()).label; }
    Status undo();
    Status redo();
    /// The history begins at the opening. Beyond that, undo() and redo() go on through this battle's stored steps, for
    /// as long as it is under way.
    void setBattleInHand(BattleId id);
    /// `hook` says where the GM is, in terms of its own, for each Act.
    void setSceneHook(std::function<std::any()> hook) { m_scene = std::move(hook); }

    /// A battle that has begun, at its stored cursor. The last few are kept in memory.
    Result<Battle> battle(BattleId id) const;
    /// Runs `move` on a copy of a battle under way, stores the new steps and cursor, and makes that one step of undo,
    /// whatever it did to the log. Without a label it is named after its last step. Its cost does not depend on the
    /// size of the campaign.
    Status play(BattleId id, const std::function<Status(Battle&)>& move, const QString& label = {});
    /// Moves a battle under way by one step of its log, whatever else has been done since. Where that is just what
    /// undo() or redo() would do, they do it.
    Status stepBack(BattleId id);
    Status stepForward(BattleId id);

    Store& store() const { return *m_store; }
    /// The campaign with every log attached, for an export or a copy.
    Result<Campaign> withLogs() const;
    /// Carries on in a store that holds the same campaign. The history of undo stays.
    void replaceStore(std::unique_ptr<Store> store);

signals:
    /// After a change, and after its undo or redo, but not after a move in a battle.
    void changed(const warledger::ChangeSet& changes);
    /// After a move, its undo or its redo, and when a change replaces or removes the battle's log.
    void battleChanged(warledger::BattleId id);
    /// After the two above, and whenever else lastAct() or nextAct() may be another.
    void historyChanged();
    /// Last of all, after undo() or redo(). `changes` is empty for a move.
    void travelled(const warledger::Act& act, bool undone, const warledger::ChangeSet& changes);
    /// The store refused a write. The caller gets the same message as its error. An undo or redo has no label.
    void writeFailed(const QString& message, const QString& label);
    void storeReplaced();

private:
    /// A log to go back or forward to: its first `kept` steps as they will then stand, and `rest` after them.
    struct Move {
        std::size_t kept = 0;
        Battle::Steps rest;
        int cursor = 1;
    };
    /// A Campaign comes with the logs that the store will no longer have by then.
    struct Revision {
        Act act;
        std::variant<Campaign, Move> target;
    };
    using Revisions = std::deque<Revision>;

    static Move moveBetween(const Battle& from, const Battle& to);
    Status edit(const QString& label, const Edit& edit, bool backUp, bool extends = false);
    void record(const QString& label, BattleId battle, std::variant<Campaign, Move> before);
    std::optional<Revision> storedStep(bool back) const;
    Status travel(bool back);
    Status step(BattleId id, bool back);
    Result<Campaign> commit(Campaign next, const ChangeSet& changes, const QString& label = {});
    Result<Move> commit(BattleId id, const Move& move);
    Status commit(BattleId id, const Battle& before, const Battle& after, const QString& label = {});
    void announce(const ChangeSet& changes);
    void remember(BattleId id, const Battle& battle) const;

    Campaign m_campaign;
    std::unique_ptr<Store> m_store;
    std::function<Status()> m_backup;
    std::function<std::any()> m_scene;
    Revisions m_undo;
    Revisions m_redo;
    BattleId m_inHand;
    bool m_hasActed = false; ///< since the opening, which leaves stored steps nothing to redo
    mutable std::vector<std::pair<BattleId, Battle>> m_recent;
};

} // namespace warledger
