#pragma once

// How each thing on the war map looks, for the map and for its key. A faction is shown by its colour and its initials,
// and a kind of route by its colour and its dashes, so nothing needs colour to be told apart.

#include "core/report/drawing/MapCache.h"
#include "core/view/MapView.h"

namespace warledger {

/// In ems, with a siege's ring.
double radiusOf(const MapView::Site& site);
/// How far from its middle anything of the mark is drawn, in ems.
double reachOf(const MapView::Site& site, bool withPennant);
/// `withPennant` says that armies are there whose flags are not shown.
void paintMark(QPainter& painter, MapCache& cache, const MapView::Site& site, QPointF at, bool withPennant = false);

/// An envelope, one em wide.
void paintCourier(QPainter& painter, const Ink& ink, QPointF at);

/// "Lonely Wood · 120"
QString flagText(MapCache& cache, const MapView::Force& army);
/// A label is an army's flag, or without an army a plain name.
QSizeF labelSize(MapCache& cache, const MapView::Force* army, const QString& text);
void paintLabel(QPainter& painter, MapCache& cache, const MapView::Force* army, const QString& text, QRectF area);

/// For the kind at that position in MapView::kinds.
QPen routePen(const Ink& ink, const MapView& view, std::size_t kind);
/// For the way that an army has still to go.
QPen marchPen(const Ink& ink, const QColor& colour);

} // namespace warledger
