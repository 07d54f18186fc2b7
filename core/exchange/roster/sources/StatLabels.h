#pragma once

// A label is a known word before a value in a stat block: the "AC" of "AC 14, HD 1".

#include "core/exchange/roster/Sheet.h"

#include <QRegularExpression>

namespace warledger::stats {

using Pattern = QRegularExpression;
constexpr auto anyCase = Pattern::CaseInsensitiveOption;

struct Label {
    ImportField field = ImportField::Ignored;
    qsizetype start = 0;
    qsizetype end = 0;
};

/// The labels that stand outside any bracket opened since the first of them. One that ends the text counts, as its
/// value may be on the next line.
std::vector<Label> findLabels(const QString& text);
bool hasField(const std::vector<Label>& labels, ImportField field);
/// Gives the record the value after each label, unless it has one of that meaning already.
void addValues(SourceRecord& record, const QString& text, const std::vector<Label>& labels);

/// Whether an AC or HD among them has a figure after it, or may have one on the next line.
bool statesArmourOrDice(const QString& text, const std::vector<Label>& labels);
/// Whether a line with these labels is part of a stat block, and not a remark that mentions one.
bool isStatLine(const QString& text, const std::vector<Label>& labels);

bool beginsFigure(QStringView text);
/// Without the spaces and `unwanted` characters that end it.
QString trimEnd(QString text, QStringView unwanted);

} // namespace warledger::stats
