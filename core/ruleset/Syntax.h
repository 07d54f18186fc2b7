#pragma once

// Reads formulas, groups, dice and assignments. It knows no names. Each reader throws a Mistake at the node's line.

#include "core/ruleset/Yaml.h"

#include <optional>

namespace warledger::ruleset {

struct Expression {
    enum class Kind : quint8 {
        Number,
        Name,      ///< `text` is "tokens" or "enemy.tokens"
        Call,      ///< of the function, table or pair `text`
        Operation, ///< `text` is "+", "<=", "and", "not", "negate", "if" or "in"
        Group,     ///< `text` is "own units"; its one part, if any, is what follows "where"
        Over,      ///< a formula, "of", and a group
    };

    Kind kind = Kind::Number;
    QString text;
    double number = 0;
    std::vector<Expression> parts;
    QString source;

    bool is(const char* operation) const { return kind == Kind::Operation && text == QLatin1String(operation); }
};

struct Assignment {
    bool declares = false; ///< it begins with "let"
    Expression to;
    QString operation; ///< "=", "+=" or "-="
    Expression value;
};

enum class Keep : quint8 { All, Highest, Lowest, CountAtLeast, CountAtMost };

struct DiceSyntax {
    struct Die {
        Expression count;
        Expression sides;
        bool explodes = false;
    };
    std::vector<Die> dice;
    Keep keep = Keep::All;
    Expression amount; ///< how many are kept, or what a die must show to count
    std::optional<Expression> added;
};

/// "3", "1 to 3", "4 or more"
struct Range {
    std::optional<double> least;
    std::optional<double> most;
};

Expression readFormula(const QString& text, const Yaml& where);
Expression readGroup(const QString& text, const Yaml& where);
Assignment readAssignment(const Yaml& node);
DiceSyntax readDice(const Yaml& node);

std::optional<Range> readRange(const QString& text);
std::optional<double> readNumber(const QString& text);
/// "yes" or "no", also as "true" or "false" and in any case.
std::optional<bool> readYesOrNo(const QString& text);
/// Whether a formula could use it as a name.
bool isName(const QString& text);

} // namespace warledger::ruleset
