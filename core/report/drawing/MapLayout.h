#pragma once

#include "core/report/drawing/MapCache.h"
#include "core/view/MapView.h"

namespace warledger {

/// Which marks and labels of a map there is room for at one size, and where they go. No label overlaps another label or
/// a mark. Armies, sieges and battles get their room first, and then the other places by importance.
/// It refers to the view, which must outlive it.
struct MapLayout {
    struct Mark {
        const MapView::Site* site;
        QPointF at;
        bool hidesArmies = false; ///< some army there has no flag
    };
    struct Label {
        const MapView::Site* site;
        const MapView::Force* army; ///< null for the place's name, and for "and 3 more"
        QRectF area;
        QString text;
    };

    std::vector<Mark> marks;
    std::vector<Mark> specks; ///< places without room for a mark
    std::vector<Label> labels;
    std::vector<QLineF> leaders; ///< from a mark to flags that had to stand further off

    /// `area` is where the whole picture lies. Only what is inside `bounds` is laid out, and labels stay inside it.
    /// The `wanted` place comes before all others.
    static MapLayout of(const MapView& view, MapCache& cache, QRectF area, QRectF bounds, PlaceId wanted = {});
};

/// Where a position on the map, from 0 to 1 each way, lies if the whole picture fills `area`.
inline QPointF pointIn(const QRectF& area, QPointF position) {
    return {area.left() + position.x() * area.width(), area.top() + position.y() * area.height()};
}

} // namespace warledger
