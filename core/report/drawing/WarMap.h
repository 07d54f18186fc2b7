#pragma once

#include "core/report/drawing/Ink.h"
#include "core/view/CampaignView.h"

#include <QImage>

class QPainter;

namespace warledger {

/// The GM's map with the places, armies and battles of one day on it. Marks and names keep their size at any zoom.
/// It refers to the view, which must outlive it.
class WarMap {
public:
    /// `area` is where the whole image lies in the painter's coordinates: move and scale it to pan and zoom.
    /// Names are kept inside `bounds` where they can be, which is `area` unless given.
    WarMap(const MapView& view, QImage image, Ink ink, QRectF area, QRectF bounds = {});

    /// Returns the largest rectangle with the image's proportions that fits in the middle of `room`.
    static QRectF fitted(QSize image, QRectF room);

    struct Hit {
        PlaceId place;   ///< set for all three kinds of mark, unless the army is on the road
        ArmyId army;     ///< for an army's flag
        BattleId battle; ///< for crossed swords: the latest battle there
        QString text;    ///< plain, for a tooltip
    };

    void paint(QPainter& painter, const Hit& selected = {}) const;
    Hit hitAt(QPointF point) const;
    /// These convert between the painter's coordinates and a place's, which run from 0 to 1.
    QPointF toMap(QPointF point) const;
    QPointF fromMap(QPointF position) const;

private:
    struct Label {
        const MapView::Site* site;
        const MapView::Force* army; ///< null for the place's own name
        QRectF area;
        QString text;
    };
    void placeLabels(const MapView::Site& site, QRectF bounds, std::vector<QRectF>& taken);
    void paintWays(QPainter& painter) const;
    void paintSite(QPainter& painter, const MapView::Site& site, bool selected) const;
    double radiusOf(const MapView::Site& site) const;

    const MapView& m_view;
    QImage m_image;
    Ink m_ink;
    QRectF m_area;
    std::vector<Label> m_labels;
};

} // namespace warledger
