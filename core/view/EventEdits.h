#pragma once

#include "core/view/SituationView.h"

namespace warledger {

// Changing the fact behind one of the GM's events.

/// For a change of sides, of home or of walls, a retirement or a return. With `always`, the first three were always so.
Status redateEvent(Campaign& campaign, const WarEvent& event, Day day);
/// Erases the row that the event tells of. An event that is only worked out from others has none, and nothing happens.
Status takeBackEvent(Campaign& campaign, const WarEvent& event);

} // namespace warledger
