#include "core/report/drawing/Sketch.h"
#include "core/report/pages/Lines.h"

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
    append(strips, linesOf(heading.text, {points, true, true, section ? ink.accent : ink.text}, room.width),
           (section ? 10 : 20) * point);
    append(strips, linesOf(heading.detail, {.points = section ? 8.0 : 9.0, .colour = ink.muted}, room.width));
    if (!section)
        append(strips, {ruleOf(room.width, (heading.level == 1 ? 1.4 : 0.6) * point, ink.accent)}, 3 * point);
    return kept(std::move(strips));
}

Strips set(const block::Paragraph& paragraph, const Room& room) {
    Type type{.points = 9, .serif = true};
    if (paragraph.voice == block::Voice::Lead)
        type.points = 10.5;
    else if (paragraph.voice == block::Voice::Aside)
        type = {.points = 7.6, .colour = inkOf(9).muted};
    type.points *= room.typeScale;
    Strips strips;
    append(strips, linesOf(paragraph.text, type, room.width, paragraph.lead), type.pitch() * 0.32);
    return paragraph.voice == block::Voice::Lead ? kept(std::move(strips)) : strips;
}

Strips set(const block::Table& table, const Room& room) {
    return tableStrips(table, room);
}

Strips set(const block::Cards& cards, const Room& room) {
    return cardStrips(cards, room);
}

Strips set(const block::Figure& figure, const Room& room) {
    const Ink ink = inkOf(7.8);
    const QSizeF size(room.width, std::min(figure.height(ink, room.width), room.height - headroom));
    return {{.height = size.height(),
             .paint = [paint = figure.paint, ink, size](QPainter& painter) { paint(painter, ink, size); },
             .gap = 5 * point}};
}

Strips set(const block::Panel& panel, const Room& room) {
    const bool marked = panel.colour.isValid();
    const double indent = marked ? 8 * point : 0;
    const Type type{10 * room.typeScale, true, true, marked ? QColor() : inkOf(9).accent};
    const Strip words = stacked(linesOf(panel.title, type, room.width - indent));
    Strip title = beside(marked ? ruleOf(3.5 * point, words.height, panel.colour) : Strip(), words, indent);
    title.gap = 6 * point;
    Strips strips = kept({title});
    for (const auto& part : panel.parts)
        append(strips, std::visit([&room](const auto& each) { return set(each, room); }, part));
    strips.back().keepWithNext = false;
    return strips;
}

Strips set(const block::Pair& pair, const Room& room) {
    const Room half = halfOf(room);
    Strip both = beside(stacked(set(pair.left, half)), stacked(set(pair.right, half)), half.width + gutter);
    both.gap = 7 * point;
    if (both.height <= room.height - headroom)
        return {std::move(both)};
    Strips strips = set(pair.left, room);
    append(strips, set(pair.right, room), 12 * point);
    return strips;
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

Strips set(const block::PageBreak& /*pageBreak*/, const Room& /*room*/) {
    return {{.startsPage = true}};
}

} // namespace

Strips stripsOf(const Block& block, const Room& room) {
    return std::visit([&room](const auto& each) { return set(each, room); }, block);
}

} // namespace warledger::pages
