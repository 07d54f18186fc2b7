#pragma once

// Lines that bend, on the map.

#include "core/campaign/Campaign.h"

#include <QPointF>
#include <QSizeF>

namespace warledger {

/// Points from 0 to 1 each way, both ends included. No function here takes an empty one.
using Path = std::vector<QPointF>;

/// Points that are closer than this share of the map's width are one spot.
constexpr double sameSpot = 1e-6;
bool isOneSpot(QPointF one, QPointF other);

/// The map's width and height as distances, by which a path is measured. A map with no scale counts as 1 by 1.
QSizeF extentOf(const Campaign& campaign);

Path pathThrough(QPointF from, const std::vector<MapPoint>& bends, QPointF to);
/// Its points other than its ends.
std::vector<MapPoint> bendsOf(const Path& path);

double lengthOf(const Path& path, QSizeF extent);
/// After that share of its length.
QPointF pointAlong(const Path& path, double share, QSizeF extent);
/// From one share of its length to another. It runs backwards if `to` is the smaller.
Path partOf(const Path& path, double from, double to, QSizeF extent);

struct NearestPoint {
    double share = 0;    ///< of the path's length
    double distance = 0; ///< from the path
};
NearestPoint nearestOn(const Path& path, QPointF point, QSizeF extent);

} // namespace warledger
