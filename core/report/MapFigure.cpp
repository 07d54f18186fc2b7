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

block::Figure SmallMaps::figureOf(BattleSurroundings near, bool withPicture) {
    constexpr double mostPixels = 800;
    std::size_t level = 0;
    for (; withPicture && near.part.width() * m_halvings[level].width() > mostPixels; ++level) {
        if (const QImage larger = m_halvings[level]; level + 1 == m_halvings.size())
            m_halvings.push_back(
                larger.scaled((larger.size() / 2).expandedTo({1, 1}), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    }
    const QImage& picture = m_halvings[level];
    if (!picture.isNull())
        near.map.extent = picture.size(); // for its shape, as no scale is drawn
    const QSizeF shape = near.map.extent.isEmpty() ? QSizeF(4, 3) : near.map.extent;
    const auto kept = std::make_shared<const BattleSurroundings>(std::move(near));
    return {kept->caption,
            [tall = std::clamp(shape.height() / shape.width(), 0.6, 1.0)](const Ink& /*ink*/, double width) {
                return tall * width;
            },
            [kept, shown = withPicture ? picture : QImage()](QPainter& painter, const Ink& ink, QSizeF size) {
                paintBareMap(painter, ink, {QPointF(), size}, kept->map, shown, kept->part);
            },
            kept->caption};
}

} // namespace warledger
