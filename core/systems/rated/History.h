#pragma once

#include "core/campaign/Campaign.h"
#include "core/systems/rated/Words.h"

namespace warledger::rated {

/// The kinds of Aftereffect that a rated battle leaves.
namespace effect {
constexpr QLatin1String serious("seriousFatigue");
constexpr QLatin1String moderate("moderateFatigue");
constexpr QLatin1String spared("spared");
} // namespace effect

/// What the campaign knows of the side on that day. The drill, victories and routs are those of its first army; any
/// army's fatigue, debt of mercy or victory over this foe counts for all.
Known knownOf(const Campaign& campaign, const BattleSetup& setup, Side side, Day day);
/// Brings up to date all that the GM has not typed over. Under another army, nothing typed is kept.
void follow(RatedSide& side, const Known& now);
/// Gives the side's army the drill that the GM has typed, unless it has allies, whose drill that is too.
void keepDrill(Campaign& campaign, BattleSide& side);

} // namespace warledger::rated
