#pragma once

#include "core/report/Report.h"
#include "core/view/MapView.h"

#include <QImage>

namespace warledger {

/// That part of the map for a page, with its key and scale. See theatreOf() and partAround() in FramedMap.h.
block::Figure mapFigure(const MapView& map, QImage picture, QRectF part);

} // namespace warledger
