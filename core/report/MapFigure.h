#pragma once

#include "core/report/Report.h"
#include "core/view/BattleSurroundings.h"
#include "core/view/MapView.h"

#include <QImage>

namespace warledger {

/// That part of the map for a page, with its key and scale. See theatreOf() and partAround() in FramedMap.h.
block::Figure mapFigure(const MapView& map, QImage picture, QRectF part);

/// Makes the small maps of a chronicle's battles from one picture, which may be null.
class SmallMaps {
public:
    explicit SmallMaps(const QImage& picture) : m_halvings{picture} {}
    block::Figure figureOf(BattleSurroundings near, bool withPicture);

private:
    std::vector<QImage> m_halvings; ///< each half as wide as the one before
};

} // namespace warledger
