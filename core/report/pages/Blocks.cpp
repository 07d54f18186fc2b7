
#include "core/report/pages/Lines.h"

#include <QPainter>
#include <algorithm>

namespace warledger::pages {

namespace {

constexpr double gutter = 20 * point;
/// What the headings above a block that cannot be split may need.
constexpr double headroom = 80 * point;

Strips kept(Strips strips) {
    for (Strip& strip : strips)
        strip.keepWithNext = true;
    return strips;
}

Room halfOf(Room room) {
    room.width = (room.width - gutter) / 2;
    return room;
}

Strips set(const block::Heading& heading, const Room& room) {
    const Ink ink = inkOf(9);
    const bool section = heading.level >= 3;
    const double points = section ? 11.5 : heading.level == 2 ? 15 : 20;
    Strips strips;
    const double size = 30 * point;
    const double width = room.width - size * static_cast<double>(heading.emblems.size());
    append(strips, linesOf(heading.text, {points, true, true, section ? ink.accent : ink.text}, width),
           (section ? 10 : 20) * point);
    append(strips,
           linesOf(heading.detail,
                   {.points = section ? 8.0 : 9.0, .serif = room.book, .colour = ink.muted, .italic = room.book},
                   width));
    if (!heading.emblems.empty()) {
        Strip both = stacked(std::move(strips));
        double x = width;
        for (const Emblem& emblem : heading.emblems)
            both = beside(both, emblemStrip(emblem, size), std::exchange(x, x + size));
        strips = {both};
    }
    if (heading.anchor > 0 && !strips.empty()) {
        strips.front().anchors = {heading.anchor};
        strips.front().opensWithAnchor = true;
    }
    if (room.book && heading.level == 1 && !strips.empty())
        strips.front().startsPage = true;
    if (!section)
        append(strips, {ruleOf(room.width, (heading.level == 1 ? 1.4 : 0.6) * point, ink.accent)}, 3 * point);
    return kept(std::move(strips));
}

Strips set(const block::Paragraph& paragraph, const Room& room, Inset inset = {}) {
    Type type{.points = 9, .serif = true};
    if (paragraph.voice == block::Voice::Lead)
        type.points = 10.5;
    else if (paragraph.voice == block::Voice::Aside)
        type = {.points = room.book ? 8.0 : 7.6, .serif = room.book, .colour = inkOf(9).muted};
    else if (paragraph.voice == block::Voice::Tale)
        type = {.points = 10, .serif = true, .leading = room.book ? 1.42 : 1.32};
    else if (paragraph.voice == block::Voice::Interlude)
        type = {.points = 9.3, .serif = true, .leading = 1.42};
    type.points *= room.typeScale;
    Strips strips;
    append(strips, linesOf(paragraph.text, type, room.width, paragraph.lead, inset),
           type.pitch() * (type.leading > Type().leading ? 0.5 : 0.32));
    return paragraph.voice == block::Voice::Lead ? kept(std::move(strips)) : strips;
}

/// Puts the caption above the strips.
Strips captioned(const QString& caption, Strips strips, const Room& room) {
    if (caption.isEmpty() || strips.empty())
        return strips;
    Strips all;
    append(all, kept(captionOf(caption, room.width)), 9 * point);
    strips.front().gap = 2 * point;
    append(all, std::move(strips));
    return all;
}

Strips set(const block::Table& table, const Room& room) {
    return captioned(table.caption, tableStrips(table, room), room);
}

Strips set(const block::Cards& cards, const Room& room) {
    return cardStrips(cards, room);
}

Strip plateOf(const block::Figure& figure, const Room& room) {
    const Ink ink = inkOf(8.5);
    const QSizeF size(room.width, room.height - headroom);
    const bool isTurned = figure.height(ink, size.width()) < 0.9 * size.width();
    return {.height = size.height(),
            .paint =
                [=, paint = figure.paint](QPainter& painter) {
                    painter.save();
                    if (isTurned) {
                        painter.translate(0, size.height());
                        painter.rotate(-90);
                    }
                    paint(painter, ink, isTurned ? size.transposed() : size);
                    painter.restore();
                },
            .gap = 9 * point};
}

Strips set(const block::Figure& figure, const Room& room) {
    const Ink ink = inkOf(7.8);
    const double tallest = room.book ? room.height * 0.62 : room.height - headroom;
    const auto at = [paint = figure.paint, ink, width = room.width](double height) {
        return [=](QPainter& painter) { paint(painter, ink, {width, height}); };
    };
    const double height = std::min(figure.height(ink, room.width), tallest);
    Strip strip{.height = height, .paint = at(height), .gap = (room.book ? 9 : 5) * point};
    if (room.book) {
        strip.give = height * (height > room.height * 0.4 ? 0.3 : 0.12);
        strip.resized = at;
    }
    Strips strips{figure.fillsPage ? plateOf(figure, room) : strip};
    strips.front().keepWithNext = !figure.caption.isEmpty();
    append(strips, captionOf(figure.caption, room.width), 3 * point);
    return strips;
}

Strips set(const block::Illustrated& both, const Room& room) {
    const Ink ink = inkOf(6.8);
    const QSizeF size(0.38 * room.width, both.figure.height(ink, 0.38 * room.width));
    Strips parts{{size.height(), [=, paint = both.figure.paint](QPainter& painter) { paint(painter, ink, size); }}};
    append(parts, captionOf(both.figure.caption, size.width()), 3 * point);
    const Strip figure = stacked(std::move(parts));
    // The lines beside the figure become one strip with it.
    Strips alongside;
    Strips strips(1);
    double left = figure.height + 5 * point;
    for (const block::Paragraph& paragraph : both.text) {
        Strips lines = set(paragraph, room, {size.width() + 0.7 * gutter, left});
        const double gap = lines.empty() || alongside.empty() ? 0 : lines.front().gap;
        for (Strip& line : lines)
            (std::exchange(left, left - line.height) > 0 ? alongside : strips).push_back(std::move(line));
        left -= gap;
    }
    strips.front() = beside(stacked(std::move(alongside)), figure, room.width - size.width());
    strips.front().gap = 7 * point;
    return strips;
}

Strips set(const block::Panel& panel, const Room& room) {
    const bool marked = panel.colour.isValid();
    const bool armed = !panel.emblem.isEmpty();
    const double indent = (armed ? 19 : marked ? 8 : 0) * point;
    const Type type{10 * room.typeScale, true, true, marked ? QColor() : inkOf(9).accent};
    const Strip words = stacked(linesOf(panel.title, type, room.width - indent));
    const Strip mark = armed    ? emblemStrip(panel.emblem, 15 * point)
                       : marked ? ruleOf(3.5 * point, words.height, panel.colour)
                                : Strip();
    Strip title = beside(mark, words, indent);
    title.gap = 6 * point;
    Strips strips = kept({title});
    for (const auto& part : panel.parts)
        append(strips, std::visit([&room](const auto& each) { return set(each, room); }, part));
    strips.back().keepWithNext = false;
    return strips;
}

/// Rough figures are words, and a table of them needs the whole width.
bool isWide(const block::Panel& panel) {
    constexpr qsizetype longestFigure = 16;
    return std::ranges::any_of(panel.parts, [](const auto& part) {
        const auto* table = std::get_if<block::Table>(&part);
        return table && !table->form && table->columns.size() > 2 && table->columns[1].numeric &&
               std::ranges::any_of(table->rows,
                                   [](const block::Row& row) { return row.cells.value(1).size() > longestFigure; });
    });
}

Strips set(const block::Pair& pair, const Room& room) {
    const Room half = halfOf(room);
    Strip both = beside(stacked(set(pair.left, half)), stacked(set(pair.right, half)), half.width + gutter);
    both.gap = 7 * point;
    if (both.height <= (room.book ? room.height * 0.36 : room.height - headroom) && !isWide(pair.left) &&
        !isWide(pair.right))
        return captioned(pair.caption, {std::move(both)}, room);
    Strips strips = set(pair.left, room);
    append(strips, set(pair.right, room), 12 * point);
    return captioned(pair.caption, std::move(strips), room);
}

/// The type shrinks, within reason, until it all fits one page.
Strips set(const block::Columns& columns, const Room& room) {
    constexpr int smallestPercent = 70;
    const double height = room.height - headroom / 2 - 10 * point;
    Room half = halfOf(room);
    Strips lengths;
    for (int percent = 110; percent >= smallestPercent && (lengths.empty() || lengths.size() > 2); percent -= 4) {
        half.typeScale = percent / 100.0;
        Strips strips;
        for (const block::Panel& panel : columns.panels) {
            append(strips, kept(set(panel, half)), 8 * point);
            strips.back().keepWithNext = false;
        }
        // The shortest columns that hold it all are the most even.
        double tried = std::min(height, stacked(strips).height / 2);
        do {
            tried = std::min(height, tried + 10 * point);
            lengths = brokenAt(tried, strips);
        } while (lengths.size() > 2 && tried < height);
    }
    lengths.resize(lengths.size() + lengths.size() % 2);
    Strips strips;
    for (std::size_t i = 0; i < lengths.size(); i += 2)
        strips.push_back(beside(lengths[i], lengths[i + 1], half.width + gutter));
    return strips;
}

Strips set(const block::Cover& cover, const Room& room) {
    return coverStrips(cover, room);
}

Strips set(const block::Contents& contents, const Room& room) {
    return contentsStrips(contents, room);
}

Strips set(const block::PageBreak& /*pageBreak*/, const Room& /*room*/) {
    return {{.startsPage = true}};
}

} // namespace

Strips stripsOf(const Block& block, const Room& room) {
    return std::visit([&room](const auto& each) { return set(each, room); }, block);
}

} // namespace warledger::pages
