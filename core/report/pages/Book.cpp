// What only a book has: its cover and its table of contents.

#include "core/base/Text.h"
#include "core/report/drawing/Emblems.h"
#include "core/report/drawing/Sketch.h"
#include "core/report/pages/Lines.h"

namespace warledger::pages {
namespace {

/// In rows of nearly equal length, each over its army's name.
Strips armsOf(const block::Cover& cover, double width) {
    constexpr std::size_t most = 15;
    const std::size_t count = std::min(cover.arms.size(), most);
    const std::size_t rows = count <= 4 ? 1 : count <= 10 ? 2 : 3;
    const std::size_t across = (count + rows - 1) / rows;
    Strips strips;
    for (std::size_t first = 0; first < count; first += across) {
        const std::size_t inRow = std::min(across, count - first);
        const double each = std::min(125 * point, width / static_cast<double>(across));
        const double size = std::min((rows == 3 ? 50 : 74) * point, each * 0.8);
        Strip row;
        for (std::size_t i = 0; i < inRow; ++i) {
            Strips one{{size, [=, emblem = cover.arms[first + i].second](QPainter& painter) {
                            paintEmblem(painter, {(each - size) / 2, 0, size, size}, emblem);
                        }}};
            Strips name = linesOf(cover.arms[first + i].first, {8.5, false, true, inkOf(9).muted, Qt::AlignHCenter},
                                  each - 10 * point);
            name.resize(std::min<std::size_t>(name.size(), 2));
            append(one, {beside({}, stacked(std::move(name)), 5 * point)}, 4 * point);
            row = beside(row, stacked(std::move(one)),
                         (width - each * static_cast<double>(inRow)) / 2 + each * static_cast<double>(i));
        }
        append(strips, {row}, 16 * point);
    }
    return strips;
}

Strip contentsLine(const block::Contents::Entry& entry, const Room& room, int anchor) {
    const bool chapter = entry.level == 1;
    const Type type{chapter ? 10.5 : 9.5, chapter, true};
    const double indent = chapter ? 0 : 14 * point;
    const double figures = 30 * point;
    const double dates = entry.detail.isEmpty() ? 0 : 110 * point;
    Strips title = linesOf(entry.text, type, room.width - indent - figures - dates);
    title.resize(std::max<std::size_t>(1, title.size()));
    Strip line = beside({}, stacked(std::move(title)), indent);
    line = beside(
        line,
        stacked(linesOf(entry.detail, {9.5, false, true, inkOf(9).muted, Qt::AlignRight}, std::max(dates, point))),
        room.width - figures - dates);
    const Strip number{
        type.pitch(), [=, pages = room.pageOfAnchor, width = room.width](QPainter& painter) {
            painter.setFont(type.font());
            painter.setPen(inkOf(9).text);
            const QString page = toText(pages->value(anchor) + 1);
            painter.drawText(QPointF(width - painter.fontMetrics().horizontalAdvance(page), type.points * point), page);
        }};
    line = beside(line, number, 0);
    line.gap = (chapter ? 5 : 1.5) * point;
    return line;
}

} // namespace

Strips contentsStrips(const block::Contents& contents, const Room& room) {
    Strips strips;
    for (const block::Contents::Entry& entry : contents.entries)
        strips.push_back(contentsLine(entry, room, static_cast<int>(strips.size()) + 1));
    return strips;
}

Strips coverStrips(const block::Cover& cover, const Room& room) {
    const Ink ink = inkOf(9);
    const double inset = 44 * point;
    const double width = room.width - 2 * inset;
    Strips lines = linesOf(cover.kicker, {15, false, true, ink.muted, Qt::AlignHCenter}, width);
    // The title is set as narrow as it goes without taking another line, which evens its lines out.
    const Type large{cover.title.size() > 60 ? 22.0 : 34.0, true, true, {}, Qt::AlignHCenter};
    const std::size_t fewest = linesOf(cover.title, large, width).size();
    double narrow = width;
    while (fewest > 1 && linesOf(cover.title, large, narrow * 0.95).size() == fewest && narrow > width * 0.6)
        narrow *= 0.95;
    append(lines, {beside({}, stacked(linesOf(cover.title, large, narrow)), (width - narrow) / 2)}, 12 * point);
    append(lines,
           {{40 * point,
             [=](QPainter& painter) {
                 const Sketch sketch(painter, ink);
                 const QPointF centre(width / 2, 20 * point);
                 sketch.symbol(Symbol::Swords, centre, 26 * point, ink.accent);
                 for (const double way : {-point, point})
                     sketch.line(centre + QPointF(28 * way, 0), centre + QPointF(120 * way, 0), ink.accent);
             }}},
           18 * point);
    for (const QString& line : cover.lines)
        append(lines, linesOf(line, {12, false, true, {}, Qt::AlignHCenter}, width), 10 * point);
    append(lines, armsOf(cover, width), 44 * point);
    const auto paint = [=, words = stacked(std::move(lines))](QPainter& painter) {
        const Sketch sketch(painter, ink);
        const QRectF frame(0, 0, room.width, room.height);
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(ink.accent, 2 * point, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.drawRect(frame);
        sketch.box(frame.marginsRemoved(QMarginsF(5, 5, 5, 5) * point), {}, ink.accent);
        words.paintAt(painter, {inset, (room.height - words.height) * 0.42});
    };
    return {{.height = room.height, .paint = paint, .startsPage = true, .cover = true}};
}

} // namespace warledger::pages
