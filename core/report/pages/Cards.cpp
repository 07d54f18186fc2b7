#include "core/report/drawing/Sketch.h"
#include "core/report/pages/Lines.h"

namespace warledger::pages {

namespace {

constexpr std::size_t cardsAcross = 2;
constexpr double inset = 9 * point;

Strip figuresOf(const block::Card& card, double width) {
    const double each = width / static_cast<double>(std::max<std::size_t>(4, card.figures.size()));
    Strip all;
    double x = 0;
    for (const auto& [label, value] : card.figures) {
        Strips figure = linesOf(value, {.points = value.size() > 5 ? 9.0 : 15.0, .bold = true}, each);
        append(figure, linesOf(label, {.points = 7.5, .colour = inkOf(9).muted}, each));
        all = beside(all, stacked(std::move(figure)), x);
        x += each;
    }
    return all;
}

/// In groups of five, or a line to write on where there would be too many.
Strips boxesOf(const block::Card& card, double width) {
    if (card.boxes <= 0)
        return {};
    constexpr int across = 20;
    constexpr int most = 3 * across;
    const Ink ink = inkOf(9);
    Strips strips = linesOf(card.boxesLabel, {.points = 7.5, .colour = ink.muted}, width);
    if (card.boxes > most) {
        append(strips, {ruleOf(width, 0.5 * point, ink.text)}, 18 * point);
        return strips;
    }
    const double pitch = width / (across + 1);
    for (int first = 0; first < card.boxes; first += across)
        strips.push_back({pitch, [=, boxes = std::min(across, card.boxes - first)](QPainter& painter) {
                              const Sketch sketch(painter, ink);
                              for (int box = 0; box < boxes; ++box) {
                                  const int group = box / 5;
                                  const double x = (box + group * 0.4) * pitch;
                                  sketch.box({x, pitch * 0.1, pitch * 0.8, pitch * 0.8}, {}, ink.text);
                              }
                          }});
    return strips;
}

Strip faceOf(const block::Card& card, double width) {
    const Ink ink = inkOf(9);
    const double size = 27 * point;
    double x = width - size * static_cast<double>(card.emblems.size());
    Strips strips = linesOf(card.title, {12, true, true}, x);
    append(strips, linesOf(card.subtitle, {.points = 8, .colour = ink.muted}, x));
    strips = {stacked(std::move(strips))};
    for (const Emblem& emblem : card.emblems)
        strips.front() = beside(strips.front(), emblemStrip(emblem, size - point), std::exchange(x, x + size));
    append(strips, {ruleOf(width, 2.5 * point, card.colour.isValid() ? card.colour : ink.text)}, 4 * point);
    append(strips, {figuresOf(card, width)}, 4 * point);
    append(strips, linesOf(card.text, {.points = 8}, width), 5 * point);
    append(strips, boxesOf(card, width), 5 * point);
    return stacked(std::move(strips));
}

} // namespace

Strips cardStrips(const block::Cards& cards, const Room& room) {
    const double width = room.width / cardsAcross;
    // All are as tall as the fullest, so that they make a pack. Most often that is five rows to a page of either paper.
    Strips all;
    double height = 128 * point;
    for (const block::Card& card : cards.cards)
        height = std::max(height, all.emplace_back(faceOf(card, width - 2 * inset)).height + 2 * inset);
    Strips rows;
    for (auto first = all.begin(); first != all.end();) {
        const auto end = first + std::min<std::ptrdiff_t>(cardsAcross, all.end() - first);
        const Strips faces(std::exchange(first, end), end);
        rows.push_back({height, [=](QPainter& painter) {
                            double x = 0;
                            for (const Strip& face : faces) {
                                // Neighbours share an edge, and their dashes must fall on each other.
                                painter.setPen(QPen(inkOf(9).muted, 0.5 * point, Qt::DashLine));
                                for (const double y : {0.0, height})
                                    painter.drawLine(QLineF(x, y, x + width, y));
                                for (const double edge : {x, x + width})
                                    painter.drawLine(QLineF(edge, 0, edge, height));
                                face.paintAt(painter, {x + inset, inset});
                                x += width;
                            }
                        }});
    }
    Strips strips;
    append(strips, std::move(rows), 8 * point);
    return strips;
}

} // namespace warledger::pages
