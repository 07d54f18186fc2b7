#pragma once

// What a rule set is compiled to: instructions over numbered cells, so that playing it looks up no names.

#include "core/battle/Sum.h"
#include "core/ruleset/Syntax.h"

namespace warledger::ruleset {

/// A register points at a block of numbers. Whoever is in hand takes three in a row: itself, its side and the enemy.
using Register = quint16;
namespace registers {
constexpr Register battle = 0; ///< what is remembered, but belongs to nobody
constexpr Register constants = 1;
constexpr Register scratch = 2; ///< never outlives a wait
constexpr Register sides = 3;   ///< and 4
constexpr Register subject = 5; ///< of a Formula
constexpr Register firstFree = 8;
} // namespace registers

/// Slots that every rule set has.
namespace slot {
constexpr quint16 round = 0; ///< of the battle
constexpr quint16 out = 0;   ///< of a hero or a unit
constexpr quint16 fate = 1;  ///< of a side
} // namespace slot

struct Cell {
    Register block = registers::constants;
    quint16 slot = 0; ///< the first constant is 0
    bool operator==(const Cell&) const = default;
};

enum class Op : quint8 {
    // `to` becomes something of `a` and `b`
    Copy,
    Add,
    Subtract,
    Multiply,
    Divide,
    Least,
    Most,
    Round,
    Down,
    Up,
    Size,
    Root,
    LookUp, ///< in table `index`
    Paired, ///< whether a's and b's owners are the pair `index`
    Number, ///< of a's owner among the members
    // These go to `jump`
    Jump,
    IfLess,
    IfAtLeast,
    IfEqual,
    IfUnequal,
    IfYes,
    IfNo,
    IfUnwatched, ///< in a forecast
    // These take the next member of walk `index` in hand
    First, ///< and jumps if there is none
    Next,  ///< and jumps if there is one
    Pick,  ///< whoever is due next, and jumps if nobody is
    Hold,  ///< the member whose number is in `a`
    // These change pairs
    Pair,   ///< a's and b's owners, as `to` says
    Unpair, ///< a's owner from everybody
    Leave,  ///< ends all the pairs of a's owner, if it is out
    // These concern the table
    Roll,
    Judged, ///< roll `index` came to the degree in `a`
    Say,
    Choose,
    Offer, ///< a's owner is a lawful target
    Take,  ///< action `jump` of choice `index`, or with −1 none
    Ask,
    Pause,
    NewRound,
    End,
    Finish,
    Halt, ///< ends a Formula
};

struct Instruction {
    Op op = Op::Halt;
    Cell to;
    Cell a;
    Cell b;
    int jump = 0;
    int index = 0;
};

/// Instructions that can be run by themselves, for one member. They roll no dice.
struct Formula {
    int start = -1;
    Cell result;
    explicit operator bool() const { return start >= 0; }
};

/// A way through a group.
struct Walk {
    enum class Whose : quint8 { Own, Enemy, All, Paired };

    Roller kind = Roller::Side;
    Whose whose = Whose::All;
    bool includesOut = false;
    Register from = 0; ///< for whom "own" is meant
    int pair = 0;
    Register hand = 0;
    int heldIn = -1; ///< the battle's slot that remembers who is in hand, where the table may be waited for
    // For Op::Pick
    quint16 due = 0;   ///< each member's slot that says it has yet to come
    int rank = -1;     ///< each member's slot that says how soon: the highest first
    int lastSide = -1; ///< where the sides alternate, the battle's slot with 1 or 2
    int body = 0;      ///< the instruction after the Pick
};

struct Addend {
    QString label;
    Cell value;
};

/// Which of the GM's modifiers a roll takes.
enum class Purpose : quint8 { Attack, Morale, Other };

struct RollCode {
    struct Die {
        Cell count;
        Cell sides;
        bool explodes = false;
    };
    /// A roll's results are in the battle's slots from `results` on, in this order.
    enum Result : quint8 { Total, Natural, Margin, Ones, Tops };

    int name = 0; ///< in RuleSet::rollNames
    Register by = 0;
    std::optional<Register> target;
    Purpose purpose = Purpose::Other;
    std::vector<Die> dice;
    Keep keep = Keep::All;
    Cell amount;
    Cell edge; ///< above 0 the dice are rolled twice and the higher kept, and below 0 the lower
    bool readsFaces = false;
    std::vector<Addend> added;
    Test test = Test::Table;
    std::vector<Addend> needed;
    bool needsFoes = false; ///< the number needed comes from the enemy's figures
    QStringList degrees;
    quint16 results = 0;
    quint16 thrown = 0; ///< the roller's slot that counts this round's dice of that name, to key them
    int wait = 0;
};

/// Text with numbers in it. Names stand as {who}, {whom}, {side} and {foe}.
struct Wording {
    struct Piece {
        QString text; ///< before the figure
        std::optional<Cell> figure;
        QStringList words; ///< those that the figure may stand for
        QString one;       ///< the noun after the figure, if any
        QString many;
    };
    std::vector<Piece> pieces;
};

/// How a line counts in the log, the timeline and the tale.
WL_ENUM(Telling, Blow, Routine, Morale, Deed, Rallied, Stood, Fled, Destroyed);

struct SayCode {
    Wording line;
    Wording tale;
    Telling as = Telling::Blow;
    bool isSecret = false; ///< from those who do not know its side's figures
    std::optional<Register> who;
    std::optional<Register> whom;
};

struct ActionCode {
    QString name;
    QString about;
    Cell cost;
    int target = -1;       ///< its walk
    bool isWorded = false; ///< it has sentences of its own
    int offers = 0;        ///< instructions that Offer it, once for each lawful target
    int start = 0;
};

/// A place at which a battle can wait for the table.
struct Wait {
    enum class For : quint8 { Roll, Choice, Answer, Pause };

    For what = For::Pause;
    QString place; ///< where it is written. A battle stores this, so that its log outlives any change to the compiler
    int start = 0; ///< instructions from here on change nothing before they wait
    int step = 0;
    Register who = 0;
    int turns = -1; ///< the walk whose other members could as well go first
    int roll = 0;
    // For a choice
    std::vector<ActionCode> actions;
    std::optional<Cell> actionsLeft;
    bool isSecret = false;
    int automatic = 0; ///< instructions that lead to the Take of automatic play
    int end = 0;
    // For an answer
    QString question;
    Cell least;
    Cell most;
    Cell usual;
    Cell answer;
};

} // namespace warledger::ruleset
