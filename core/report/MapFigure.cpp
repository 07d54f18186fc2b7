#include "core/report/MapFigure.h"

#include "core/base/Text.h"
#include "core/report/drawing/FramedMap.h"

namespace warledger {

block::Figure mapFigure(const MapView& map, QImage picture, QRectF part) {
    // Enough for a page, where a poster-sized map would swell every file that holds it.
    constexpr double mostPixels = 1800;
    const double pixels = std::max(part.width() * picture.width(), part.height() * picture.height());
    if (pixels > mostPixels)
        picture = picture.scaled((picture.size() * (mostPixels / pixels)).expandedTo({1, 1}), Qt::IgnoreAspectRatio,
                                 Qt::SmoothTransformation);
    const auto kept = std::make_shared<const MapView>(map);
    return {fill(Text::tr("Map of the war: %1"), map.date),
            [kept, picture, part](const Ink& ink, double width) {
                return framedMapHeight(ink, width, *kept, picture, part);
            },
            [kept, picture, part](QPainter& painter, const Ink& ink, QSizeF size) {
                paintFramedMap(painter, ink, {QPointF(), size}, *kept, picture, part);
            }};
}

} // namespace warledger
