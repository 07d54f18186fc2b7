#pragma once

#include "core/battle/Modifier.h"
#include "core/ruleset/Field.h"

namespace warledger::ruleset {

/// A roll as far as its dice have been entered.
struct Throw {
    /// One die, or a few that are read as their sum.
    struct Part {
        RollKey key;
        Dice dice;
        int face = 0;          ///< 0 while it is awaited
        bool isExtra = false;  ///< it is thrown because a die exploded
        std::size_t first = 0; ///< the part that it adds to, or itself
    };
    struct Term {
        QString label;
        double value = 0;
        std::optional<int> modifier; ///< one of the GM's, which has no label here
    };

    int roll = 0; ///< in RuleSet::rolls
    int by = 0;
    std::optional<int> target;
    std::vector<Part> parts;
    Keep keep = Keep::All;
    int amount = 0;
    std::vector<Term> added;
    std::vector<Term> needed;
    double natural = 0;
};

/// Follows a battle at the table. A forecast has none.
class Watcher {
public:
    virtual ~Watcher() = default;
    /// What the die showed, or 0 if it has not been entered.
    virtual int faceOf(const RollKey& /*key*/) { return 0; }
    virtual void rolled(const Throw& /*thrown*/, const QString& /*degree*/) {}
    virtual void said(const SayCode& /*saying*/) {}
    virtual void took(const Wait& /*choice*/, const ActionCode& /*action*/) {}
    virtual void usedUp(int /*modifier*/) {}
};

/// The kind of die that a roller throws for a purpose, and the GM's modifiers that it takes.
RollKind rollKindOf(Roller roller, Purpose purpose);
Modified modifiedBy(Roller roller, Purpose purpose);
/// The position in RuleSet::rollNames of the roll that a die belongs to.
int rollNameOf(const RollKey& key);

WL_EXTEND(Modified, RuleSetModified, HeroRolls, OtherRolls);

/// Carries out a rule set's instructions on a field. The table and a forecast share it.
class Machine {
public:
    enum class Stop : quint8 { Waits, RoundBegan, Ended, Finished, Halted };
    struct Option {
        int action = 0;
        int target = -1;
        bool operator==(const Option&) const = default;
    };

    Machine(const RuleSet& rules, Field field);
    Q_DISABLE_COPY_MOVE(Machine)

    Field field;
    std::vector<Modifier> modifiers; ///< the GM's
    Watcher* watcher = nullptr;      ///< with one it stops at each Wait, and without it plays on with `dice`
    KeyedDice dice{0};

    /// Puts the field back as it was.
    void restart(const Field& start);
    Stop run(int from);
    /// After a stop, the instruction to go on from.
    int next() const { return m_next; }
    /// After Stop::Waits, its position in RuleSet::waits.
    int wait() const { return m_wait; }
    /// While it waits for a roll.
    const Throw& thrown() const { return m_throw; }

    /// Sets up the sides and those who are there from the start.
    void muster(const BattleSetup& setup);
    /// Adds them with their values, and starts their tracks.
    void welcome(const std::vector<Recruit>& recruits);
    double evaluate(const Formula& formula, int member);
    double valueOf(Cell cell) const { return m_hands[cell.block].numbers[cell.slot]; }
    void setValue(Cell cell, double value) { m_hands[cell.block].numbers[cell.slot] = value; }
    int memberIn(Register hand) const { return m_hands[hand].member; }
    QString textOf(const Wording& wording) const;

    /// Gives the turn of `wait` to another member of its walk, and runs to the next stop. False if it is not due.
    bool giveTurnTo(const Wait& wait, int member);
    /// At a choice: what is lawful, and what automatic play would take.
    std::vector<Option> options(const Wait& choice);
    std::optional<Option> usualOption(const Wait& choice);
    /// Takes the target in hand, and returns the instruction to go on from.
    int aim(const Wait& choice, Option option);
    void pair(int one, int other, int kind, bool paired);
    /// Ends its pairs, if it is out.
    void leave(int member);

    /// The soldiers that a unit has lost, of `count`.
    Count lossOf(int member, Count count);
    /// The values that a troop line or a hero would fight with, in the order of their sheet's.
    static std::vector<double> valuesOf(const RuleSet& rules, const Recruit& recruit);

private:
    struct Hand {
        double* numbers = nullptr;
        int member = 0;
    };

    /// Points the registers at the field, after it has moved or grown.
    void attach();
    void hold(Register hand, int member);
    void hold(const Walk& walk, int member);
    int firstOf(const Walk& walk) const;
    int after(const Walk& walk, int member) const;
    bool advance(const Walk& walk, int from);
    bool pick(const Walk& walk);
    void beginRound();
    template <bool isWatched>
    bool roll(const RollCode& code);
    template <bool isWatched>
    double modifiersOn(const RollCode& code, bool usesUp);
    void setValues(int member, const Recruit& recruit);
    /// For an Op that only the table heeds. It returns whether to stop.
    bool attend(const Instruction& instruction);

    const RuleSet& m_rules;
    std::vector<double> m_constants;
    std::vector<double> m_scratch;
    std::vector<Hand> m_hands;
    std::vector<const Walk*> m_remembered; ///< the walks whose member the field holds
    int m_next = 0;
    int m_wait = 0;
    Throw m_throw;
    std::vector<int> m_offered;
    bool m_stopsAtTake = false;
    int m_taken = -1;
};

} // namespace warledger::ruleset
