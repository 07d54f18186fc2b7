#pragma once

#include "core/battle/Battle.h"
#include "core/battle/Deeds.h"

namespace warledger {

/// Something that a hero did in the tracker, or that the hero's unit did.
struct HeroFeat {
    HeroIx hero;
    FeatKind kind = FeatKind::Led;
    std::size_t entry = 0; ///< its position in Battle::entries()
    // It is about one of these.
    std::optional<UnitIx> unit;
    std::optional<std::size_t> fighter; ///< a position in Tracker::fighters
};

/// Those that still stand: an enemy who has got up again, or a unit that the GM has brought back, makes none.
std::vector<HeroFeat> featsIn(const Battle& battle);

} // namespace warledger
