#pragma once

// What falls due. Nothing here changes the war: it tells the GM, who decides.

#include "core/campaign/war/Hardships.h"
#include "core/campaign/war/Meetings.h"

namespace warledger {

WL_ENUM(DueKind, Return, Reinforcement, Healed, Delivery, Letter, Arrival, Siege, Truce, SiegeEnd, Ransom, SupplyCut,
        Stores, Treasury, Hardship, Reminder, Meeting, Battle);

struct Due {
    Day day = 1;
    DueKind kind = DueKind::Return;
    QString text;
    bool stops = false; ///< it needs a decision, so advancing stops for it
    // Whatever it is about
    ArmyId army;
    BattleId battle;
    HeroId hero;
    Account account;
    ReminderId reminder;
    std::optional<Meeting> meeting;
    LetterId letter;
    std::optional<Consequence> consequence;
};

/// How often a reminder is listed, at most, in one span of days.
constexpr int mostRepeats = 1'000;
/// What falls due after today and up to that day, soonest first. Ask before advanceTo().
std::vector<Due> dueBy(const Campaign& campaign, Day until);
/// All that is to come, with each reminder's next time only.
std::vector<Due> dueBy(const Campaign& campaign);
/// What fell due today or is still open, such as a battle under way or an army without food; and then all that is to
/// come.
std::vector<Due> agendaOf(const SupplyAccounts& supplies);
/// How far to go on the way to `until`: to the first day of that list on which something needs a decision.
Day firstStopIn(const std::vector<Due>& due, Day until);
/// The first day after today on which something needs a decision, or failing that on which anything falls due.
std::optional<Day> nextEventIn(const std::vector<Due>& due, Day today);

/// The days after `after` and up to `until` on which it comes round.
std::vector<Day> timesOf(const Calendar& calendar, const Reminder& reminder, Day after, Day until, int most);
/// "every 7 days", "every month", or empty.
QString repeatText(const Reminder& reminder);

} // namespace warledger
