#pragma once

// Arms, portraits and icons, drawn alike on screen and on paper. Every shape is outlined, so none needs colour.

#include "core/view/Emblem.h"

#include <QColor>
#include <QRectF>

class QPainter;

namespace warledger {

/// Paints the emblem as large as fits, in the middle of the box. A unit's icon is drawn in `ink` on `ground`.
void paintEmblem(QPainter& painter, const QRectF& box, const Emblem& emblem, const QColor& ink = Qt::black,
                 const QColor& ground = Qt::white);
/// Paints resources/art/<name>.svg over the whole box, with `body` in place of its black and `line` in place of its
/// white.
void paintArt(QPainter& painter, const QRectF& box, const QString& name, const QColor& body, const QColor& line);

QColor colourOf(Tincture tincture);
/// Returns a plain shield whose field is the tincture nearest to that colour, and whose other tinctures contrast with
/// it.
Arms armsLike(const QColor& colour);
/// Gives the field that tincture, and changes any other that would vanish against it.
Arms withField(Arms arms, Tincture field);

} // namespace warledger
