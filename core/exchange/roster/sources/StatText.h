#pragma once

// The parts of the stat-block reader: lines of text, the labels in a line, and the block that some lines make.

#include "core/exchange/roster/Readers.h"

namespace warledger::stats {

constexpr qsizetype longestName = 80;
constexpr qsizetype longestRun = 4000;

struct Line {
    int number = 0;
    QString text;
    bool heading = false;
    bool isCut = false; ///< it was too long to be read whole
};

/// Splits text into lines without Markdown. A stat block with a column for each creature becomes a block for each.
std::vector<Line> plainLines(const QString& text);

/// Replaces each Markdown or wiki link with the words that it shows.
QString withoutLinks(QString text);
/// Writes "3, 7–12, 20" from rising numbers, cut short if it is long.
QString numberRanges(const std::vector<int>& numbers);

/// Matches the fifth edition's "Small humanoid (goblinoid), neutral evil", and captures the size and the type.
QRegularExpressionMatch sizeLine(const QString& text);
/// Matches Pathfinder's "NE Medium humanoid", with the same captures.
QRegularExpressionMatch alignedSizeLine(const QString& text);
/// Whether the line is a second name, as "(Greater Sea Hawk)" or "Also called ..." is.
bool isAlias(const QString& text);
/// How much a line looks like a creature's name: 0 not at all, 3 for a Markdown heading.
int titleScore(const Line& line);

/// A known word before a value in a stat block: the "AC" of "AC 14, HD 1".
struct Label {
    ImportField field = ImportField::Ignored;
    qsizetype start = 0;
    qsizetype end = 0;
};

/// Finds the labels that are not in a value's brackets. One may end the text, with its value on the next line.
std::vector<Label> findLabels(const QString& text);
bool hasField(const std::vector<Label>& labels, ImportField field);
/// Gives the record the value after each label, unless it has one of that meaning already.
void addValues(SourceRecord& record, const QString& text, const std::vector<Label>& labels);

/// Whether an AC or HD among them has a figure after it, or may have one on the next line.
bool statesArmourOrDice(const QString& text, const std::vector<Label>& labels);
/// Whether a line with these labels is part of a stat block, and not a remark that mentions one.
bool isStatLine(const QString& text, const std::vector<Label>& labels);

bool beginsFigure(QStringView text);
/// Removes spaces and `unwanted` characters from the end.
QString trimEnd(QString text, QStringView unwanted);

/// The lines that were found to belong together, with the value of each label.
struct Block {
    SourceRecord record;
    QString rival; ///< a line beside its name that may be the name instead
    QString prose;
    std::vector<int> lines;
    qsizetype labels = 0;
    bool isTitled = false;       ///< its name stood on a line of its own
    bool isInline = false;       ///< its name stood before its first label
    bool isNamedForGood = false; ///< no later line can replace its name

    bool has(ImportField field) const { return record.cells.contains(field); }
    bool isCreature() const;
    void addProse(const QString& line);
};

/// Reads the block by its game's conventions, as one creature or as one for each of its columns.
std::vector<SourceRecord> creaturesOf(Block block);

} // namespace warledger::stats
