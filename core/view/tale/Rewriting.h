#pragma once

// The GM's own words for a battle.

#include "core/campaign/Campaign.h"
#include "core/view/tale/Moment.h"

namespace warledger {

class Knowledge;

/// A digest of a battle's dice and events, and of its fates, losses and heroes as the aftermath has them. `battle` is
/// null for one that is known by its result alone.
QString basisOfTale(const Campaign& campaign, BattleId id, const Battle* battle);
/// Keeps the texts for the battle as it now stands. Two empty ones take the rewriting back.
Status rewriteTale(Campaign& campaign, BattleId id, const Battle* battle, const QString& text,
                   const QString& playersText);
/// The GM's text for that audience in place of the told one, if there is any.
void applyRewriting(Tale& tale, const Knowledge& known, const BattleRecord& record, const Battle* battle);
/// Each line that is not blank.
QStringList paragraphsOf(const QString& text);

} // namespace warledger
