#include "core/campaign/war/Paths.h"

#include <cmath>

namespace warledger {
namespace {

QPointF stretchedTo(QPointF step, QSizeF extent) {
    return {step.x() * extent.width(), step.y() * extent.height()};
}

double lengthOfStep(QPointF step, QSizeF extent) {
    const QPointF real = stretchedTo(step, extent);
    return std::sqrt(QPointF::dotProduct(real, real));
}

} // namespace

bool isOneSpot(QPointF one, QPointF other) {
    return (one - other).manhattanLength() < 4 * sameSpot;
}

QSizeF extentOf(const Campaign& campaign) {
    const WarRules& rules = campaign.settings().war;
    return rules.mapWidth > 0 ? QSizeF(rules.mapWidth, rules.mapHeight) : QSizeF(1, 1);
}

Path pathThrough(QPointF from, const std::vector<MapPoint>& bends, QPointF to) {
    Path path;
    path.reserve(bends.size() + 2);
    path.push_back(from);
    for (const MapPoint& bend : bends)
        path.emplace_back(bend.x, bend.y);
    path.push_back(to);
    return path;
}

std::vector<MapPoint> bendsOf(const Path& path) {
    std::vector<MapPoint> bends;
    for (std::size_t at = 1; at + 1 < path.size(); ++at)
        bends.push_back({std::clamp(path[at].x(), 0.0, 1.0), std::clamp(path[at].y(), 0.0, 1.0)});
    return bends;
}

double lengthOf(const Path& path, QSizeF extent) {
    double length = 0;
    for (std::size_t at = 1; at < path.size(); ++at)
        length += lengthOfStep(path[at] - path[at - 1], extent);
    return length;
}

QPointF pointAlong(const Path& path, double share, QSizeF extent) {
    double left = share * lengthOf(path, extent);
    for (std::size_t at = 1; at < path.size() && share < 1; ++at) {
        const double step = lengthOfStep(path[at] - path[at - 1], extent);
        if (left < step)
            return path[at - 1] + (path[at] - path[at - 1]) * (left / step);
        left -= step;
    }
    return path.back();
}

Path partOf(const Path& path, double from, double to, QSizeF extent) {
    const auto [low, high] = std::minmax(from, to);
    const double length = lengthOf(path, extent);
    Path part{pointAlong(path, low, extent)};
    double done = 0;
    for (std::size_t at = 1; at + 1 < path.size(); ++at) {
        done += lengthOfStep(path[at] - path[at - 1], extent);
        // A bend that is also an end of the part, but for rounding, is not listed twice.
        if (done > (low + 1e-9) * length && done < (high - 1e-9) * length)
            part.push_back(path[at]);
    }
    part.push_back(pointAlong(path, high, extent));
    if (to < from)
        std::ranges::reverse(part);
    return part;
}

NearestPoint nearestOn(const Path& path, QPointF point, QSizeF extent) {
    NearestPoint nearest{0, lengthOfStep(point - path.front(), extent)};
    double done = 0;
    for (std::size_t at = 1; at < path.size(); ++at) {
        const QPointF step = path[at] - path[at - 1];
        const double length = lengthOfStep(step, extent);
        if (length <= 0)
            continue;
        const double ahead = QPointF::dotProduct(stretchedTo(point - path[at - 1], extent), stretchedTo(step, extent));
        const double share = std::clamp(ahead / (length * length), 0.0, 1.0);
        if (const double off = lengthOfStep(path[at - 1] + step * share - point, extent); off < nearest.distance)
            nearest = {done + share * length, off};
        done += length;
    }
    nearest.share = done > 0 ? nearest.share / done : 0;
    return nearest;
}

} // namespace warledger
