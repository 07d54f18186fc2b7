#pragma once

// Reading the troop ledger. A day's figures are those at its end.

#include "core/campaign/Campaign.h"

namespace warledger {

/// A line's entries in order, those still to come included.
std::vector<const TroopEntry*> entriesOf(const Campaign& campaign, TroopId troop);
Count countOn(const Campaign& campaign, TroopId troop, Day day);

/// Soldiers lost to a line, by how.
struct Losses {
    Count dead = 0;
    Count wounded = 0;
    Count captured = 0;
    Count scattered = 0;
    Count total() const { return dead + wounded + captured + scattered; }
    Losses& operator+=(const Losses& more) {
        return *this = {dead + more.dead, wounded + more.wounded, captured + more.captured, scattered + more.scattered};
    }
    WL_FIELDS(Losses, dead, wounded, captured, scattered)
};

struct RosterLine {
    Troop troop;
    Count count = 0;
    Losses away; ///< all the dead so far, and the others who have not returned
    Decimal strength() const { return troop.stats.worth * count; }
};
struct ArmyRoster {
    std::vector<RosterLine> lines;
    Count headcount = 0;
    Decimal strength;
};
/// Leaves out retired lines with nobody in them, and on a past day the lines that were not yet mustered.
ArmyRoster rosterOn(const Campaign& campaign, ArmyId army, Day day);

struct LedgerLine {
    TroopEntry entry;
    Count balance = 0;     ///< the troop line's, after this entry
    Count armyBalance = 0; ///< the army's headcount
};
/// All of an army's lines together, oldest first.
std::vector<LedgerLine> ledgerOf(const Campaign& campaign, ArmyId army);

QString label(TroopChange kind);
/// "Killed at Lonely Wood", "Promoted to Veterans", "Transferred from Town watch". It leaves out the note.
QString describe(const Campaign& campaign, const TroopEntry& entry);
constexpr bool isReturn(TroopChange kind) {
    return kind >= TroopChange::Recovered && kind <= TroopChange::Regrouped;
}

/// The returns dated after `after` and up to `until`, soonest first.
std::vector<TroopEntry> returnsDue(const Campaign& campaign, Day after, Day until = latestDay);

/// Works out the line's Shortfall and Merged entries afresh, so that it is never below zero. Whatever writes to a
/// ledger calls this afterwards.
void settleLedger(Campaign& campaign, TroopId troop);

} // namespace warledger
