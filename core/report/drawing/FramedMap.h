#pragma once

// A part of the war map as a finished figure, for paper and the player screen. A part of the map is a rectangle that
// runs from 0 to 1 each way, as positions do.

#include "core/report/drawing/Ink.h"
#include "core/view/MapView.h"

#include <QImage>

class QPainter;

namespace warledger {

/// The part that holds these points, with a margin, and enough places around them to tell where that is. With no
/// points, it is the whole map.
QRectF partAround(const MapView& view, const QPolygonF& points);
/// The part around the armies, their marches, the sieges and the battles.
QRectF theatreOf(const MapView& view);

/// Paints at least that part of the map, as large as fits in the box, with a key and a scale under it. The picture may
/// be null. Returns the part that is shown, which is wider or taller than asked for where the box has room.
QRectF paintFramedMap(QPainter& painter, const Ink& ink, QRectF box, const MapView& view, const QImage& picture,
                      QRectF part);
/// The same with no key, for a small figure.
void paintBareMap(QPainter& painter, const Ink& ink, QRectF box, const MapView& view, const QImage& picture,
                  QRectF part);
/// The height that suits that part at that width, with its key.
double framedMapHeight(const Ink& ink, double width, const MapView& view, const QImage& picture, QRectF part);

} // namespace warledger
