#pragma once

#include "core/view/MapView.h"
#include <QRectF>

namespace warledger {

/// Where one battle was, and the marches that led to it.
struct BattleSurroundings {
    MapView map; ///< only its part of the whole, with nothing of who holds what
    QRectF part;
    QString caption;
};

/// Cuts the surroundings of battles out of a whole map. It refers to both arguments, which must outlive it.
class SurroundingsFinder {
public:
    SurroundingsFinder(const Knowledge& known, const MapView& whole);
    /// Nothing for a battle that is not on the map.
    std::optional<BattleSurroundings> around(const BattleSummary& battle) const;

private:
    const Knowledge& m_known;
    const MapView& m_whole;
    std::vector<QRectF> m_routeBounds;
};

} // namespace warledger
