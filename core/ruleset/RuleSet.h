#pragma once

// A rule set, checked and ready to play: see docs/rule-sets.md.

#include "core/battle/RuleBook.h"
#include "core/ruleset/Code.h"

#include <map>
#include <memory>

namespace warledger::ruleset {

template <class T>
struct PerKind : std::array<T, 3> {
    T& operator[](Roller kind) { return this->at(static_cast<std::size_t>(kind)); }
    const T& operator[](Roller kind) const { return this->at(static_cast<std::size_t>(kind)); }
};
/// In the order in which they are set up, as a side may add up its units.
inline constexpr std::array allKinds{Roller::Unit, Roller::Hero, Roller::Side};

enum class Form : quint8 { Whole, Bonus, Number, YesOrNo, Die, Choice, Pair };

/// A value, track, condition, formula or pair of a side, a troop line or a hero.
struct Quantity {
    QString key;
    QString title;
    QString about;
    Form form = Form::Whole;
    QStringList choices; ///< words, or numbers as text
    std::optional<double> least;
    std::optional<double> most;
    quint16 slot = 0;
    int pair = 0;
    Formula start; ///< gives a value's default, or starts a track
    Formula now;
    Formula full;   ///< the most that a track can be
    Formula settle; ///< keeps a track within its bounds, once the GM has set it
    QString startText;
    bool isTrack = false;
    bool startsFull = false;
    bool isDrawnAsDie = false;

    /// "d8", "+2", "yes", "infantry"
    QString text(double value) const;
    /// As a file has it: "8", "2", "yes", "infantry".
    QString stored(double value) const;
    /// Reads either of those, and refuses what is out of range.
    Result<double> read(const QString& text) const;
    /// The nearest value that it can have.
    double fitted(double value) const;
    /// "a whole number from 0 to 4"
    QString rangeText() const;
};

/// All that one kind of member has.
struct Sheet {
    std::vector<Quantity> values;
    std::vector<Quantity> tracks;          ///< and conditions
    std::vector<Quantity> shown;           ///< on its card; the first that has a `full` is its bar
    std::map<QString, quint16> statistics; ///< those of the roster that the rules read
    QStringList slotNames;                 ///< as a battle's log stores them

    Formula arrival;
    /// Slots that go back to 0 as a round begins, in the round that a second slot holds if there is one.
    std::vector<std::pair<quint16, int>> expiring;
};

struct Table {
    /// Its rows or its columns.
    struct Edge {
        bool byWord = false;
        std::vector<double> keys; ///< each word, or where each range starts, ascending
        std::vector<int> lines;   ///< for each key, which row or column; by word, one more for any other
        QStringList headings;
    };
    QString key;
    QString title;
    QString about;
    QString by;
    Edge rows;
    Edge columns; ///< no headings in a table of one column
    std::vector<double> cells;
    std::vector<QStringList> texts;
    QStringList words; ///< those in its cells
};

struct Pair {
    QString key;
    QString title;
    bool isMutual = true;
    quint16 count = 0; ///< each unit's slot with how many it has
};

struct StepCode {
    enum class Part : quint8 { Before, Round, After };
    Part part = Part::Round;
    QString name;
    QString rule; ///< in sentences
    /// The rolls that each of a kind makes, for a worksheet.
    std::vector<std::pair<Roller, QString>> rolls;
    bool needsHeroes = false;
};

/// A number or a word of the text that a form can change.
struct Setting {
    QString section;
    QString title;
    int table = -1; ///< for a cell or a row's range, with its row and column; the range is in column 0
    int row = 0;
    int column = 0;
    QString text;
    qsizetype offset = 0; ///< in the text's UTF-8
};

struct RuleSet {
    QString text;
    QString name;
    QString about;
    QString credit;
    QString game; ///< rule sets of one game share the values of the rosters
    int rounds = 50;

    PerKind<Sheet> sheets;
    std::vector<Table> tables;
    std::vector<Pair> pairs;
    std::vector<StepCode> steps;
    std::vector<Setting> settings;
    QStringList endingRules;
    std::vector<std::pair<Formula, QString>> refusals; ///< of a side, with the cause
    Formula losses;                                    ///< the share of a troop line
    QString lossesText;
    std::vector<std::pair<QString, Formula>> lossesNames; ///< what that formula is worked out from
    Formula left;                                         ///< what a side has left to fight with
    Formula full;
    Formula regained; ///< on top of `left`, after the fighting
    QString pieces;   ///< what those three count
    bool unitsAct = false;
    bool heroesAct = false;

    std::vector<Instruction> code;
    std::vector<double> constants;
    std::vector<Walk> walks;
    std::vector<RollCode> rolls;
    QStringList rollNames;
    std::vector<SayCode> sayings;
    std::vector<Wait> waits;
    QStringList slotNames;  ///< the battle's own
    int start = 0;          ///< the first instruction of the battle
    int roundStart = 0;     ///< of a round
    int afterwards = 0;     ///< and of what follows its ending
    std::size_t stride = 0; ///< slots a member
    std::size_t scratch = 0;
    std::size_t registers = 0;
    /// Instructions a round, by the powers of the numbers of units and of heroes that they are multiplied by.
    std::map<std::pair<int, int>, double> work;

    double workFor(std::size_t units, std::size_t heroes) const;
    bool has(StepCode::Part part) const;
};

struct Loaded {
    std::shared_ptr<const RuleSet> rules; ///< null if there are mistakes
    std::vector<Mistake> mistakes;        ///< by line

    /// The rules, or the first mistakes as one message.
    Result<std::shared_ptr<const RuleSet>> result() const;
};

/// Checks and compiles a rule set. The latest few are remembered, so asking again is cheap, on any thread.
Loaded load(const QString& text);
/// The text of a file as people save it: in UTF-8 or UTF-16, with or without a mark, with any line endings.
Result<QString> readRuleSetFile(const QString& path);

struct Preset {
    QString key; ///< what a battle file calls it
    QString text;
};
/// The rule sets that come with the program, the shortest first.
const std::vector<Preset>& presets();

/// The text with that setting changed, unless that is a mistake. The ranges beside a range that changes give way to it.
Result<QString> withSetting(const RuleSet& rules, const Setting& setting, const QString& value);
/// The text under another name, and still sharing its rosters' values.
QString renamed(const RuleSet& rules, const QString& name);

/// The number that stands for a word, the same in every rule set and every release.
double numberOfWord(const QString& word);
/// "7", "−0.5"
QString figureOf(double number);
/// "battleDie" as "battle die".
QString spaced(const QString& name);

/// The nearest whole number, halves up, as if the decimals that led to it had been exact.
double roundedExactly(double number);

} // namespace warledger::ruleset
