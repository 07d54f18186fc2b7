#pragma once

// A document that knows nothing of paper, HTML or Markdown. Every string is plain text.

#include "core/base/Result.h"
#include "core/report/drawing/Ink.h"

#include <QSizeF>
#include <QStringList>

#include <functional>
#include <optional>
#include <variant>
#include <vector>

class QPainter;

namespace warledger {

namespace block {

/// Level 1 is a title, 2 a chapter or a battle, 3 a section. It never ends a page.
struct Heading {
    int level = 1;
    QString text;
    QString detail; ///< a lesser line beneath
};

enum class Voice : quint8 { Plain, Lead, Aside };
struct Paragraph {
    QString text;
    QString lead; ///< in bold, before the text
    Voice voice = Voice::Plain;
};

struct Column {
    QString title;
    bool numeric = false;
    double share = 0; ///< of the table's width; 0 to go by what it holds
};
enum class RowStyle : quint8 { Plain, Total, Band };
/// A band has one cell, which spans the table and names the rows after it.
struct Row {
    QStringList cells;
    RowStyle style = RowStyle::Plain;
};
struct Table {
    std::vector<Column> columns;
    std::vector<Row> rows;
    bool form = false; ///< ruled into boxes with room to write in
};

struct Figure {
    QString description; ///< for those who cannot see it
    std::function<double(const Ink&, double width)> height;
    std::function<void(QPainter&, const Ink&, QSizeF)> paint;
};

struct Card {
    QString title;
    QString subtitle;
    QColor colour;
    std::vector<std::pair<QString, QString>> figures; ///< label and value
    QString text;
    QString boxesLabel;
    int boxes = 0; ///< to tick off
};
/// To cut out.
struct Cards {
    std::vector<Card> cards;
};

struct Panel {
    QString title;
    QColor colour; ///< of the mark before the title, if valid
    std::vector<std::variant<Paragraph, Table>> parts;
};
/// Side by side where they fit on one page, and otherwise one after the other.
struct Pair {
    Panel left;
    Panel right;
};
/// Small type that flows down two columns.
struct Columns {
    std::vector<Panel> panels;
};

/// A page of its own.
struct Cover {
    QString kicker;
    QString title;
    QStringList lines;
};

struct PageBreak {};

} // namespace block

using Block = std::variant<block::Heading, block::Paragraph, block::Table, block::Figure, block::Cards, block::Pair,
                           block::Columns, block::Cover, block::PageBreak>;

struct Report {
    QString title;
    QString edition; ///< "GM's edition", at the foot of each page
    std::vector<Block> blocks;
    std::optional<block::Figure> picture; ///< the one worth saving by itself: a timeline, or the war's chart
};

/// Told how much of a long job is done. It answers false to cancel the job.
using OnProgress = std::function<bool(qsizetype done, qsizetype total)>;
/// What a cancelled job fails with.
Error cancellation();
/// Reports one stage of a job as its share of the whole.
OnProgress partOf(const OnProgress& whole, int fromPercent, int toPercent);

enum class Paper : quint8 { A4, Letter };

} // namespace warledger
