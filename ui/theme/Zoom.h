#pragma once

// A part of a large window can have larger text than the rest, so that it fills its room.

#include "ui/theme/Theme.h"

namespace warledger::theme {

/// Scales the fonts of `root` and of all that it now holds. Call it again once it has new children.
void setZoom(QWidget& root, double zoom);
double zoomOf(const QWidget& widget);

// For a widget that paints itself: font() and em() at its zoom, times `scale`.
QFont font(TextRole role, const QWidget& widget, double scale = 1);
int em(double count, const QWidget& widget);

} // namespace warledger::theme
