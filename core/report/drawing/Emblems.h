#pragma once

// Arms, portraits and icons, drawn alike on screen and on paper. Every shape is outlined, so none needs colour.

#include "core/view/Emblem.h"

#include <QColor>
#include <QRectF>

class QPainter;

namespace warledger {

/// As large as fits, in the middle of the box. A unit's icon is drawn in `ink` on `ground`.
void paintEmblem(QPainter& painter, const QRectF& box, const Emblem& emblem, const QColor& ink = Qt::black,
                 const QColor& ground = Qt::white);
/// resources/art/<name>.svg, with its black as `body` and its white as `line`, stretched over the box.
void paintArt(QPainter& painter, const QRectF& box, const QString& name, const QColor& body, const QColor& line);

QColor colourOf(Tincture tincture);
/// A plain shield in the tincture nearest to that colour, with others that show on it.
Arms armsLike(const QColor& colour);
/// Gives the field that tincture, and changes any other that would vanish against it.
Arms withField(Arms arms, Tincture field);

} // namespace warledger
