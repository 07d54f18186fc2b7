#pragma once

// A document that knows nothing of paper, HTML or Markdown. Every string is plain text.

#include "core/base/Result.h"
#include "core/report/drawing/Ink.h"
#include "core/view/Emblem.h"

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
    std::vector<Emblem> emblems;
    int anchor = 0; ///< its place in the Contents, from 1
};

enum class Voice : quint8 { Plain, Lead, Aside, Tale, Interlude };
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
    Emblem emblem; ///< before its first cell
};
struct Table {
    std::vector<Column> columns;
    std::vector<Row> rows;
    bool form = false; ///< ruled into boxes to write in, which grow to fill their page
    QString caption;
};

struct Figure {
    QString description; ///< for those who cannot see it
    std::function<double(const Ink&, double width)> height;
    std::function<void(QPainter&, const Ink&, QSizeF)> paint;
    QString caption;
    bool fillsPage = false; ///< on paper, turned on its side if that makes it larger
};
/// Text that runs round a small figure at its top right.
struct Illustrated {
    Figure figure;
    std::vector<Paragraph> text;
};

struct Card {
    QString title;
    QString subtitle;
    QColor colour;
    std::vector<std::pair<QString, QString>> figures; ///< label and value
    QString text;
    QString boxesLabel;
    int boxes = 0; ///< to tick off
    std::vector<Emblem> emblems;
};
/// To cut out.
struct Cards {
    std::vector<Card> cards;
};

struct Panel {
    QString title;
    QColor colour; ///< of the mark before the title, if valid
    std::vector<std::variant<Paragraph, Table>> parts;
    Emblem emblem; ///< in place of that mark
};
/// Side by side where they fit on one page, and otherwise one after the other.
struct Pair {
    Panel left;
    Panel right;
    QString caption;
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
    std::vector<std::pair<QString, Emblem>> arms; ///< with their armies' names
};

/// With page numbers on paper, and links in HTML. Each entry is the Heading whose anchor is its place here.
struct Contents {
    struct Entry {
        int level = 1;
        QString text;
        QString detail;
    };
    std::vector<Entry> entries;
};

struct PageBreak {};

} // namespace block

using Block = std::variant<block::Heading, block::Paragraph, block::Table, block::Figure, block::Illustrated,
                           block::Cards, block::Pair, block::Columns, block::Cover, block::Contents, block::PageBreak>;

struct Report {
    QString title;
    QString edition; ///< "GM's edition", at the foot of each page
    std::vector<Block> blocks;
    std::optional<block::Figure> picture; ///< the one worth saving by itself: a timeline, or the war's chart
    bool book = false; ///< it has running heads, each part starts a page, and figures give way to fill the pages
};

/// Those that are not empty.
std::vector<Emblem> emblems(std::vector<Emblem> all);

/// Told how much of a long job is done. It answers false to cancel the job.
using OnProgress = std::function<bool(qsizetype done, qsizetype total)>;
/// What a cancelled job fails with.
Error cancellation();
/// Reports one stage of a job as its share of the whole.
OnProgress partOf(const OnProgress& whole, int fromPercent, int toPercent);

enum class Paper : quint8 { A4, Letter };

} // namespace warledger
