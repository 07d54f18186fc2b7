#pragma once

// The lines of pasted text, and what each looks like on its own.

#include <QRegularExpressionMatch>

#include <vector>

namespace warledger::stats {

constexpr qsizetype longestName = 80;
constexpr qsizetype longestRun = 4000;

struct Line {
    int number = 0;
    QString text;
    bool heading = false;
};

/// Every line, without Markdown. A stat block with a column for each of several creatures becomes a block for each.
std::vector<Line> plainLines(const QString& text);

/// "Small humanoid (goblinoid), neutral evil", under the name of a fifth-edition creature: the size, then the type.
QRegularExpressionMatch sizeLine(const QString& text);
/// How much a line looks like a creature's name: 0 not at all, 3 for a Markdown heading.
int titleScore(const Line& line);

} // namespace warledger::stats
