#pragma once

#include "core/report/drawing/Ink.h"

#include <QWidget>

namespace warledger {

/// The theme's colours and the widget's font, for a drawing on a card.
Ink inkFor(const QWidget& widget);

} // namespace warledger
