#pragma once

#include "core/view/Emblem.h"

#include <QIcon>

namespace warledger {

/// Returns an icon of the emblem that is sharp at any size and follows the theme. An empty emblem gives a null icon.
QIcon emblemIcon(const Emblem& emblem);

} // namespace warledger
