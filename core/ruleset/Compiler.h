#pragma once

// Turns a rule set's text into a RuleSet. Its parts are in Compiler.cpp (instructions and the battle's course),
// Declarations.cpp, Tables.cpp, Formulas.cpp, Statements.cpp, Rolls.cpp and Choices.cpp.

#include "core/ruleset/Caps.h"
#include "core/ruleset/RuleSet.h"

#include <functional>
#include <set>

namespace warledger::ruleset {

class Compiler {
public:
    explicit Compiler(const QString& text);
    Loaded result();

private:
    /// Somebody who is in hand, by the registers of itself, its side and the enemy.
    struct Who {
        Roller kind = Roller::Side;
        Register self = 0;
        Register side = 0;
        Register enemy = 0;

        static Who in(Roller kind, Register hand);
        Who ownSide() const { return {Roller::Side, side, side, enemy}; }
        Who enemySide() const { return {Roller::Side, enemy, enemy, side}; }
    };

    struct Value {
        Cell cell;
        QStringList words; ///< those that it may stand for; none for a number
    };

    /// What the names mean at one place.
    struct Scope {
        const Yaml* node = nullptr; ///< where a mistake is reported
        std::optional<Who> me;
        std::optional<Who> target;
        std::optional<Who> it;    ///< the member of a group that is being looked at
        std::optional<Who> other; ///< in a named formula, whoever asks
        std::map<QString, Value> locals;
        int roll = -1;
        QString path;         ///< the places of the procedures that led here
        bool isAlone = false; ///< it is the default of a troop line or a hero, and so knows of nobody else
        bool mayWait = false;
        int turns = -1; ///< the walk that has just picked `me`, while nothing has been done since

        Scope at(const Yaml& where) const;
        QString placeOf(const Yaml& where) const { return path + where.place(); }
    };

    /// A name that a side, a troop line or a hero has.
    struct Name {
        enum class Is : quint8 { Value, Track, Formula, Pair };
        Is is = Is::Value;
        Quantity quantity;
        const Yaml* formula = nullptr;
        const Yaml* least = nullptr;
        const Yaml* most = nullptr;
        int rounds = 0; ///< that it lasts
        int until = -1; ///< its slot with the round in which it ends
        bool lastsOneRoll = false;
        QStringList modifies;
    };

    /// A roll's keys, with those of the named rolls that it builds on.
    struct RollKeys {
        std::vector<const Yaml*> layers; ///< its own first
        const Yaml* find(const QString& key) const;
    };

    using Label = int;

    // Compiler.cpp
    void compile();
    void compileSteps(const QString& key, StepCode::Part part, Label ended);
    void compileStep(const Yaml& node, StepCode::Part part, Label ended);
    void checkEndings(Label ended);
    void checkForUnused();
    /// Notes a mistake in `part`, and goes on.
    void attempt(const std::function<void()>& part);
    void add(const Instruction& instruction);
    Label newLabel();
    void place(Label label);
    int here() const { return static_cast<int>(m_rules.code.size()); }
    Cell constant(double number);
    Cell temporary();
    Cell battleSlot(const QString& name);
    quint16 memberSlot(Roller kind, const QString& name);
    Register newHand();
    int addWait(Wait::For what, const Scope& scope, const Yaml& node);
    /// Instructions of their own for any member of that kind.
    Formula standalone(Roller kind, const Yaml& node, const std::function<Cell(Scope&)>& body);
    Formula standalone(Roller kind, const Yaml& node);
    /// Runs `body` with `name` among those that are being written out, and refuses one that uses itself.
    void expand(const QString& name, const Yaml& where, const std::function<void()>& body);

    // Declarations.cpp
    void declareNumbers();
    void declare(Roller kind);
    Name& newName(Roller kind, const Yaml& key, const Yaml& node, Name::Is is);
    void declareValue(Roller kind, const Yaml& key, const Yaml& node);
    void declareTrack(Roller kind, const Yaml& key, const Yaml& node, bool isCondition);
    void define(Roller kind);
    void defineTrack(Roller kind, const Yaml& key, const Yaml& node);
    Quantity shownAs(Roller kind, const QString& key, const Yaml& where);
    void defineStanding();
    void defineLosses();
    void addSetting(const Yaml& node, Setting setting);
    void checkName(const Yaml& key) const;
    const Yaml& sectionOf(Roller kind) const;
    const Yaml& partOf(const Yaml& node, const QString& key) const;
    void forEachEntry(const Yaml& map, const std::function<void(const Yaml& key, const Yaml& value)>& visit);

    // Tables.cpp
    void declareTable(const Yaml& key, const Yaml& node);
    Table::Edge edgeOf(const std::vector<const Yaml*>& headings);
    Value lookUp(int table, const Expression& call, const Scope& scope);

    // Formulas.cpp
    Value valueOf(const Expression& formula, const Scope& scope, const QStringList& words = {});
    Value valueOf(const Yaml& node, const Scope& scope, const QStringList& words = {});
    Cell numberOf(const Expression& formula, const Scope& scope);
    Cell numberOf(const Yaml& node, const Scope& scope);
    /// Jumps if the condition is as `when` says.
    void branch(const Expression& condition, const Scope& scope, bool when, Label to);
    void branch(const Yaml& node, const Scope& scope, bool when, Label to);
    void branchOnComparison(const Expression& condition, const Scope& scope, bool when, Label to);
    void checkFits(const Value& value, const QStringList& words, const Expression& formula, const Scope& scope) const;
    Value operate(const Expression& formula, const Scope& scope, const QStringList& words);
    Cell operate(Op op, Cell a, Cell b = {});
    Value named(const QString& text, const Scope& scope);
    Value statistic(const QString& name, const Scope& scope);
    Value memberValue(const Who& who, const QString& name, const Scope& scope);
    std::optional<Value> rollResult(const QString& name, const Scope& scope);
    /// Whose name it is. For "target.hits" that is the target, or its side if that has the name.
    std::optional<std::pair<Who, QString>> ownerOf(const QString& text, const Scope& scope) const;
    Who whoIs(const QString& word, const Scope& scope) const;
    [[noreturn]] void refuseUnknown(const QString& text, const Scope& scope) const;
    Value call(const Expression& formula, const Scope& scope);
    Cell gather(const Expression& formula, const Scope& scope);
    int walkOf(const Expression& group, const Scope& scope);
    Who handOf(int walk) const;
    /// Writes `body` for each member of the walk that passes the group's "where".
    void forEachOf(int walk, const Expression& group, const Scope& scope, const std::function<void(Label next)>& body);
    /// Counts the instructions that `body` writes once for each member of that kind.
    void timesEach(Roller kind, const std::function<void()>& body);
    int pairNamed(const QString& name) const;
    std::pair<Who, Who> pairedBy(const Expression& call, const Scope& scope) const;

    // Statements.cpp
    void statements(const Yaml& node, Scope scope);
    void statement(const Yaml& node, Scope& scope);
    void assign(const Yaml& node, Scope& scope);
    void store(const Who& who, const Name& name, Op op, Cell value, const Scope& scope);
    void conditional(const Yaml& node, const Scope& scope);
    void each(const Yaml& node, const Scope& scope);
    void eachTarget(const Yaml& node, const Scope& scope);
    void procedure(const Yaml& node, const Scope& scope);
    void say(const Yaml& node, const Scope& scope);
    Wording wordingOf(const Yaml& node, const Scope& scope);
    /// The text with the rule set's numbers filled in.
    QString explanation(const Yaml& node) const;

    // Rolls.cpp
    void roll(const Yaml& node, Scope& scope);
    RollKeys keysOfRoll(const Yaml& node);
    void addDice(RollCode& code, const RollKeys& keys, const Scope& scope);
    void addTerms(std::vector<Addend>& terms, const Yaml& node, const Scope& scope);
    void addTerms(std::vector<Addend>& terms, const Expression& formula, bool negated, const Scope& scope);
    Cell judge(int roll, const RollKeys& keys, const Scope& scope);
    void results(const Yaml& node, Cell degree, const Scope& scope);

    // Choices.cpp
    void choose(const Yaml& node, const Scope& scope);
    /// A choice with an action for each word of a track.
    void pick(const Yaml& node, const Scope& scope);
    void action(int wait, const Yaml& node, const Scope& scope, Label done);
    /// Jumps unless the node's condition holds: either the parts of it that speak of the target, or the rest.
    void require(const Yaml* node, bool ofTarget, const Scope& scope, Label otherwise);
    void pickTarget(int walk, const Expression& group, const Yaml* preferences, const Scope& scope, Label none);
    void ask(const Yaml& node, Scope& scope);

    RuleSet m_rules;
    QByteArray m_bytes;
    Yaml m_root;
    std::vector<Mistake> m_mistakes;
    bool m_givesUp = false;

    PerKind<std::map<QString, Name>> m_names;
    std::map<QString, double> m_numbers;
    QStringList m_words;
    QStringList m_expanding;
    std::set<const Yaml*> m_used; ///< the named rolls and procedures that something uses
    std::vector<std::pair<const Yaml*, QString>> m_modified;
    std::vector<int> m_labels;
    int m_temporaries = 0;
    int m_effort = 0;
    Label m_ended = -1; ///< where an ending leads, while there is fighting
    // How often the instruction in hand may run in a round
    double m_times = 0;
    std::pair<int, int> m_powers;
};

/// A step in sentences, for one that has no "about".
QString outlineOf(const Yaml& step);
QString titleOf(const QString& name);

} // namespace warledger::ruleset
