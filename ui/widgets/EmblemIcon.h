#pragma once

#include "core/view/Emblem.h"

#include <QIcon>

namespace warledger {

/// Sharp at any size, and in the colours of the theme at the time of painting. Null for an empty emblem.
QIcon emblemIcon(const Emblem& emblem);

} // namespace warledger
