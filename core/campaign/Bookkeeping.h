#pragma once

// What the operations of this folder share. Pages have no use for it.

#include "core/campaign/Campaign.h"

namespace warledger {

struct HeroCondition;

bool isSameName(const QString& a, const QString& b);
/// The error for an id that leads nowhere, as after an undo.
tl::unexpected<Error> noLongerThere();
bool isLoss(TroopChange kind);
/// The loss that a return makes good.
TroopChange lossBehind(TroopChange kind);
/// "Militia of Lonely Wood"
Name fullNameOf(const Campaign& campaign, TroopId troop);

/// The army's open line like this one, which is made if need be, under another name if this one is taken.
Result<TroopId> lineFor(Campaign& campaign, ArmyId army, const QString& name, const TroopStats& stats);

/// The same for soldiers who come from another line. A new line is hidden, paid and fed as theirs is on that day.
Result<TroopId> lineLike(Campaign& campaign, ArmyId army, const Troop& model, Day day);

/// Whether the line was mustered before today, and has been paid, fed or in the field since.
bool hasPast(const Campaign& campaign, TroopId troop);

/// The Shortfall entries that the line's other entries call for, and the outgoing halves of its Merged pairs.
std::vector<TroopEntry> derivedEntries(const Campaign& campaign, TroopId troop);
/// Whether the ledger has just those.
bool isSettled(const Campaign& campaign, TroopId troop);
QString shortfallText(const Campaign& campaign, const TroopEntry& shortfall);

/// Writes the hero's healing after `from` and up to today afresh, at the campaign's present rate.
void healSince(Campaign& campaign, HeroId hero, Day from);

/// What the one condition has that the other has not: "9 hp, 1 potion".
QString conditionText(const HeroCondition& condition, const HeroCondition& other);

/// Notes in a decided battle's aftermath the returns that the GM has entered since, before they are taken out.
void keepLaterReturns(Campaign& campaign, const BattleRecord& battle);

/// Takes deleted armies, lines and heroes out of the planned battles.
void pruneDrafts(Campaign& campaign);
/// Whether a battle of this status has the army on a side.
bool isInBattle(const Campaign& campaign, ArmyId army, BattleStatus status);
/// Copies the names, colours, armies and headcounts.
void describeSides(BattleRecord& record, const BattleSetup& setup, const Forces& forces);

} // namespace warledger
