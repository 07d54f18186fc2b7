#pragma once

#include "core/battle/Actions.h"
#include "core/battle/Progress.h"

#include <QStringList>

namespace warledger {

class Battle;
struct Outcome;

/// How some runs of a forecast ended, in the order of the runs.
struct RunEnds {
    struct Run {
        PerSide<Fate> fates{};
        int round = 0;
        PerSide<int> perMilleLost{}; ///< of its troops
        int weight = 1;              ///< how many equally likely cases it stands for
    };
    std::vector<Run> runs;
    std::vector<quint8> fallen; ///< by run, and then by hero: 1 for down

    void clear() {
        runs.clear();
        fallen.clear();
    }
};

/// The dice of one run. They are never the battle's own, so a forecast gives nothing away and disturbs nothing.
constexpr KeyedDice diceOfRun(quint64 seed, qint64 run) {
    return KeyedDice(KeyedDice::seedOfRun(seed, static_cast<quint64>(run)));
}

struct Batch {
    quint64 seed = 0;
    qint64 first = 0;
    qint64 last = 0; ///< one past it
};

/// The parts of a battle that an audience does not know of.
struct Unknowns {
    std::vector<bool> troops; ///< by TroopIx
    std::vector<bool> heroes; ///< by HeroIx
    std::vector<bool> units;  ///< by UnitIx
    PerSide<bool> plans{};    ///< the side's modifiers, and whatever else the GM has given it at the table
};

/// What a side has left to fight with: tokens, hit dice, a share of its troops.
struct StrengthTrack {
    int left = 0;
    int start = 0;
    QString text;      ///< "7 of 10 tokens"
    int recovered = 0; ///< on top of `left`
};

/// What a forecast needs to know to plan its runs.
struct RunLimits {
    int maxRounds = 1;  ///< no run goes on for more than one round past this
    qint64 cost = 1;    ///< of one run, against that of a token battle with eight heroes
    bool exact = false; ///< playRuns() gives every ending with its weight, whatever the batch
};

/// A battle at one moment, under its own system's rules. It stores no text. A system derives its own from StateOf,
/// which supplies whatever is the same for all.
class BattleState {
public:
    virtual ~BattleState() = default;
    virtual std::unique_ptr<BattleState> clone() const = 0;
    virtual bool equals(const BattleState& other) const = 0;
    virtual const Progress& progress() const = 0;
    /// How many heroes and how many units have joined.
    virtual std::pair<std::size_t, std::size_t> rosterSizes() const = 0;
    /// Changes the state by one event, and decides nothing. It returns false for another system's event.
    virtual bool apply(const Event& event) = 0;
    /// Whether one of the system's own events, read from a file, can be applied and shown safely. Its positions are
    /// known to be good. It never asks whether the rules would have decided the same.
    virtual bool admits(const Event& event, const Forces& forces) const = 0;
    /// Whether the state is within bounds. It is asked after each entry that is read from a file.
    virtual bool isSound() const { return true; }

    /// Brings an empty state to the first step.
    virtual void open(const BattleSetup& setup, EventLog& log) = 0;
    /// The rolls that can be entered now, in the table's order, with their sums itemised.
    virtual std::vector<PendingRoll> pendingRolls() const = 0;
    /// The one of those with this key.
    virtual std::optional<PendingRoll> pendingRoll(const RollKey& key) const;
    /// Refuses the action with the reason and no change, or has the rules carry it out. This is `battle`'s own state.
    /// The action's positions are known to be good, and a Roll to be awaited and possible.
    virtual Status act(const Battle& battle, const Action& action, EventLog& log) = 0;

    virtual StrengthTrack track(Side side) const = 0;
    /// The hp, potions and spell slots that the hero has left, of those that they `joined` with.
    virtual HeroSupplies suppliesOf(HeroIx hero, const HeroSupplies& joined) const = 0;
    /// Fills in the casualties so far, and returns each side's as arithmetic, in a line or several.
    virtual PerSide<QStringList> countLosses(Outcome& outcome, const Forces& forces) const = 0;

    /// Plays each run of a forecast to its end, automatically and with no log, and adds it to `ends`.
    virtual void playRuns(const Forces& forces, const Batch& batch, RunEnds& ends) const = 0;
    virtual RunLimits runLimits() const = 0;
    /// Takes out what is unknown, and reinforcements that are yet to come. The state is then good only for a forecast.
    virtual void forget(const Battle& battle, const Unknowns& unknowns) = 0;
};

/// Holds a BattleState of any system, and can be copied and compared.
class AnyState {
public:
    explicit AnyState(std::unique_ptr<BattleState> state) : m_state(std::move(state)) {}
    AnyState(const AnyState& other) : m_state(other->clone()) {}
    AnyState(AnyState&& other) noexcept = default;
    AnyState& operator=(const AnyState& other) { return *this = AnyState(other); }
    AnyState& operator=(AnyState&& other) noexcept = default;
    ~AnyState() = default;

    const BattleState& operator*() const { return *m_state; }
    const BattleState* operator->() const { return m_state.get(); }
    BattleState* operator->() { return m_state.get(); }
    bool operator==(const AnyState& other) const { return m_state->equals(*other); }

private:
    std::unique_ptr<BattleState> m_state;
};

} // namespace warledger
