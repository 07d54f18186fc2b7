#pragma once

#include "core/base/Name.h"
#include "core/battle/BattleState.h"
#include "core/battle/Log.h"

#include <functional>
#include <memory>

namespace warledger {

struct ActionTraits;
struct Tracker;

/// A battle under any system, as a copyable value: its set-up, its log, and a cursor in that log.
/// It says what it waits for, takes actions, and refuses a bad one with the reason and no change.
class Battle {
public:
    /// Steps never change, so copies share them, and a store can tell by address which ones it has written.
    using Steps = std::vector<std::shared_ptr<const Step>>;
    using State = AnyState;

    static Result<Battle> begin(const BattleSetup& setup);
    /// Rebuilds a battle from its stored log, applying no rule. It refuses a log that is damaged.
    static Result<Battle> resume(const BattleSetup& setup, Steps steps, int cursor);

    /// The set-up as it was when the battle opened.
    const BattleSetup& setup() const { return *m_setup; }
    /// The forces with the reinforcements so far. TroopIx, HeroIx and UnitIx are positions here.
    const Forces& forces() const { return m_forces; }
    /// Ready for fill(), with what the GM has said of the names if the battle came from a campaign.
    Name nameOf(Side side) const { return nameOf(NameKind::Force, m_setup->sides[side].name); }
    Name nameOf(HeroIx hero) const { return nameOf(NameKind::Hero, m_forces.heroes[hero].name); }
    Name nameOf(TroopIx troop) const { return nameOf(NameKind::Troops, m_forces.troops[troop].name); }
    Name nameOf(UnitIx unit) const { return nameOf(NameKind::Troops, m_forces.units[unit].name); }
    Name nameOf(NameKind kind, const QString& typed) const { return m_names(kind, typed); }
    const NameBook& names() const { return m_names; }
    void setNames(NameBook names) { m_names = std::move(names); }
    System system() const { return m_setup->system; }
    const RuleSystem& rules() const { return *m_rules; }
    /// What its system says of an action that is taken in that round.
    ActionTraits traitsOf(const Action& action, int round) const;

    const State& state() const { return m_state; }
    const Progress& progress() const { return m_state->progress(); }
    int round() const { return progress().round; }
    Phase phase() const { return progress().phase; }
    bool isOver() const { return phase() == Phase::Over; }
    HeroSupplies suppliesOf(HeroIx hero) const;
    /// Every modifier given so far, in the order of Progress::modifiers.
    const QStringList& modifierLabels() const { return m_modifierLabels; }
    /// The heroes' own fight: see Tracker.h.
    const Tracker& tracker() const { return *m_tracker; }

    /// The rolls that can be entered now, in the table's order.
    std::vector<PendingRoll> pendingRolls() const { return m_state->pendingRolls(); }
    std::optional<PendingRoll> pendingRoll(const RollKey& key) const { return m_state->pendingRoll(key); }
    /// The app's own die for that roll. The same battle always gives the same one.
    action::Roll appRoll(const PendingRoll& pending) const;

    /// Each call is one step of undo, and drops what could be redone. All of it happens or none.
    Status act(const Action& action);
    Status act(const std::vector<Action>& actions);
    /// Makes one step of whatever `body` does to the battle.
    Status together(const std::function<Status(Battle&)>& body);
    /// Says whether act() would take the action, and changes nothing.
    Status check(const Action& action) const;

    /// The entries in effect, oldest first: those before the cursor, less those taken back.
    const std::vector<const Entry*>& entries() const { return m_entries; }
    /// The roll that an entry answers, or that its choice stands in for.
    std::optional<RollKey> rollOf(const Entry& entry) const;
    /// Whether `later` is rolled because of `key`, and goes when that is taken back.
    static bool followsFrom(const RollKey& later, const RollKey& key);
    /// Whether an entry after that position has an event of this kind that `same` accepts. What the GM ticks and
    /// unticks is told only as it stands in the end.
    template <class Fact>
    bool isRevised(std::size_t position, const std::function<bool(const Fact&)>& same = {}) const {
        return std::any_of(m_entries.begin() + static_cast<std::ptrdiff_t>(position) + 1, m_entries.end(),
                           [&](const Entry* later) {
                               const Fact* fact = later->find<Fact>();
                               return fact && (!same || same(*fact));
                           });
    }
    /// The standing entry that answered this roll, or null.
    const Entry* entryFor(const RollKey& key) const;

    /// All steps, the undone ones too. The first opens the battle and cannot be undone.
    const Steps& steps() const { return m_steps; }
    /// How many steps are in effect: at least 1.
    int cursor() const { return m_cursor; }
    bool canUndo() const { return m_cursor > 1; }
    bool canRedo() const { return m_cursor < std::ssize(m_steps); }
    void undo() { seek(m_cursor - 1); }
    void redo() { seek(m_cursor + 1); }
    /// Moves the cursor, within the log. Use it on a copy to replay a battle.
    void seek(int cursor);
    /// The battle after only its first `count` standing entries (at least 1), with no redo: for recaps and forecasts.
    Battle upTo(std::size_t count) const;
    /// The battle as it would stand without these. It is good only for a forecast.
    Battle without(const Unknowns& unknowns) const;

private:
    friend class BattleLogWriter;
    explicit Battle(const BattleSetup& setup);
    void refold();
    void strike(const RollKey& taken);
    void fold(const Entry& entry);

    std::shared_ptr<const BattleSetup> m_setup;
    const RuleSystem* m_rules;
    Steps m_steps;
    int m_cursor = 0;
    NameBook m_names = [](NameKind kind, const QString& typed) { return Name(kind, typed); };
    // Derived from the above
    std::vector<const Entry*> m_entries;
    Forces m_forces;
    QStringList m_modifierLabels;
    State m_state;
    std::shared_ptr<Tracker> m_tracker; ///< copies of the battle share it until one changes it
};

} // namespace warledger
