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

/// With the words of each Markdown or wiki link in its place.
QString withoutLinks(QString text);
/// "3, 7–12, 20", from rising numbers, cut short if it is long.
QString numberRanges(const std::vector<int>& numbers);

/// "Small humanoid (goblinoid), neutral evil", under the name of a fifth-edition creature: the size, then the type.
QRegularExpressionMatch sizeLine(const QString& text);
/// Pathfinder's "NE Medium humanoid", in the same two parts.
QRegularExpressionMatch alignedSizeLine(const QString& text);
/// "(Greater Sea Hawk)" or "Also called ...", under a name.
bool isAlias(const QString& text);
/// How much a line looks like a creature's name: 0 not at all, 3 for a Markdown heading.
int titleScore(const Line& line);

} // namespace warledger::stats
