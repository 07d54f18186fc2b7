#pragma once

// Changes to armies and their troops. Like all operations, these are for Document::change(): after an error the
// campaign may be half changed, and is to be thrown away.

#include "core/campaign/Ledger.h"

namespace warledger {

/// The colours that new armies take in turn, as "#rrggbb".
const QStringList& armyColours();
/// The army of that name, in any case, that is not retired today; or null.
const Army* armyNamed(const Campaign& campaign, const QString& name);
/// An army in the least used colour, which is a faction by itself.
Result<ArmyId> addArmy(Campaign& campaign, const QString& name);
/// The same for a filled-in row, which has always belonged to the named faction. An empty colour is chosen likewise.
Result<ArmyId> addArmy(Campaign& campaign, Army army, const QString& faction);

struct TroopDraft {
    QString name;
    Count count = 0;
    TroopStats stats;
};
/// "40 militia", "militia 40", "1,200 x orcs". Militia and levies are worth 0.5, veterans 2, and others 1.
Result<TroopDraft> parseTroopLine(const QString& text);
/// Musters a line today. Where the army has one of that name and those statistics, it is reinforced instead.
Result<TroopId> addTroop(Campaign& campaign, ArmyId army, const TroopDraft& draft);

/// Typing over today's count: a correction while the line has no other history, and otherwise a dated adjustment.
Status setCount(Campaign& campaign, TroopId troop, Count count);

/// Some soldiers of one line, on a day.
struct Movement {
    TroopId troop;
    Count count = 0;
    Day day = 1;
    QString note;
};
Status reinforce(Campaign& campaign, const Movement& movement);
/// Reinforces, and takes the whole cost from the faction's treasury. The payment follows the entry if that is
/// corrected.
Status recruit(Campaign& campaign, const Movement& movement, Decimal cost);
Status desert(Campaign& campaign, const Movement& movement);
/// Into the same army's line of that name. A new one takes the old one's statistics, and `worth` or else the name's.
Result<TroopId> promote(Campaign& campaign, const Movement& movement, const QString& toName,
                        std::optional<Decimal> worth = {});
/// Into the other army's line of the same name and statistics, which is made if need be.
Result<TroopId> transfer(Campaign& campaign, const Movement& movement, ArmyId to);
/// Brings back soldiers who are away, those with no date of return first. `kind` is Recovered, Released or Regrouped.
Status bringBack(Campaign& campaign, const Movement& movement, TroopChange kind);

/// A new army of the same faction, at the same place, with these soldiers and heroes and their share of the food.
Result<ArmyId> splitArmy(Campaign& campaign, ArmyId army, const QString& name,
                         const std::vector<std::pair<TroopId, Count>>& troops, const std::vector<HeroId>& heroes,
                         Day day);
/// `absorbed` is retired on that day. Its heroes, soldiers and food go to `kept`, and so do those who return later.
Status mergeArmies(Campaign& campaign, ArmyId kept, ArmyId absorbed, Day day);

/// Whether removing it would retire it, and not delete it.
bool hasHistory(const Campaign& campaign, TroopId troop);
bool hasHistory(const Campaign& campaign, ArmyId army);
/// A line with history is disbanded today and retired.
Status removeTroop(Campaign& campaign, TroopId troop);
/// An army with history is retired today, and keeps its roster: see returnArmy(). A deleted one's heroes stay.
Status removeArmy(Campaign& campaign, ArmyId army);

/// Whether the two below accept it. A battle's losses are changed by reopening it, and derived entries not at all.
bool isEditable(const TroopEntry& entry);
/// Both take the other half of a pair along.
Status redateEntry(Campaign& campaign, TroopEntryId entry, Day day);
Status removeEntry(Campaign& campaign, TroopEntryId entry);

} // namespace warledger
