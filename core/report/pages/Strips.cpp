#include "core/report/pages/Strips.h"

#include <QPainter>

#include <algorithm>

namespace warledger::pages {

Ink inkOf(double points) {
    return Ink::paper(qRound(points * point));
}

void Strip::paintAt(QPainter& painter, QPointF place) const {
    if (!paint)
        return;
    painter.translate(place);
    paint(painter);
    painter.translate(-place);
}

void append(Strips& strips, Strips more, double gap) {
    if (!more.empty())
        more.front().gap = std::max(more.front().gap, gap);
    std::ranges::move(more, std::back_inserter(strips));
}

Strip stacked(Strips strips) {
    if (strips.empty())
        return {};
    Strip whole{.gap = std::exchange(strips.front().gap, 0),
                .keepWithNext = strips.back().keepWithNext,
                .cover = strips.front().cover,
                .opensWithAnchor = strips.front().opensWithAnchor};
    for (const Strip& strip : strips) {
        whole.height += strip.gap + strip.height;
        whole.anchors += strip.anchors;
    }
    whole.paint = [parts = std::make_shared<const Strips>(std::move(strips))](QPainter& painter) {
        double y = 0;
        for (const Strip& part : *parts) {
            part.paintAt(painter, {0, y + part.gap});
            y += part.gap + part.height;
        }
    };
    return whole;
}

Strip beside(Strip left, Strip right, double x) {
    Strip both{.height = std::max(left.height, right.height), .gap = left.gap};
    both.paint = [left = std::move(left), right = std::move(right), x](QPainter& painter) {
        left.paintAt(painter, {});
        right.paintAt(painter, {x, 0});
    };
    return both;
}

namespace {

/// Shares the spare height among the strips that can grow.
Strip filled(Strips page, double spare) {
    double wanted = 0;
    for (const Strip& strip : page)
        wanted += strip.grow;
    for (Strip& strip : page) {
        if (strip.grow > 0 && spare > 0) {
            strip.height += strip.grow * std::min(1.0, spare / wanted);
            strip.paint = strip.resized(strip.height);
        }
    }
    return stacked(std::move(page));
}

} // namespace

Strips brokenAt(double height, Strips strips) {
    // What each strip needs below its top edge, with all that must stay on its page.
    std::vector<double> needs(strips.size());
    for (std::size_t i = strips.size(); i-- > 0;) {
        const bool chained = strips[i].keepWithNext && i + 1 < strips.size();
        needs[i] = strips[i].height - strips[i].give + (chained ? strips[i + 1].gap + needs[i + 1] : 0);
    }
    // A figure shrinks until its caption just fits, which a sum of fractions must not undo.
    constexpr double rounding = 1e-6;
    Strips pages;
    Strips page;
    double used = 0;
    for (std::size_t i = 0; i < strips.size(); ++i) {
        Strip& strip = strips[i];
        const double need = needs[i] <= height ? needs[i] : strip.height;
        if (used > 0 && (strip.startsPage || used + strip.gap + need > height + rounding)) {
            pages.push_back(filled(std::exchange(page, {}), height - used));
            used = 0;
            if (strip.header) {
                page.push_back(*strip.header);
                used = strip.header->height;
            }
        }
        if (strip.height <= 0)
            continue;
        if (const double over = used + strip.gap + strip.give + needs[i] - height;
            used > 0 && strip.give > 0 && over > 0) {
            strip.height -= std::min(over, strip.give);
            strip.paint = strip.resized(strip.height);
        }
        used += (used > 0 ? strip.gap : 0) + strip.height;
        page.push_back(std::move(strip));
    }
    if (!page.empty() || pages.empty())
        pages.push_back(filled(std::move(page), height - used));
    return pages;
}

} // namespace warledger::pages
