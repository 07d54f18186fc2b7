#pragma once

// The war as one story in the order of its days, for the chronicle and for "Previously".

#include "core/report/Report.h"
#include "core/view/CampaignView.h"

#include <map>

namespace warledger {

/// Either end may be open.
struct DayRange {
    std::optional<Day> from;
    std::optional<Day> to;

    bool holds(Day day) const { return day >= from.value_or(day) && day <= to.value_or(day); }
    bool operator==(const DayRange&) const = default;
};

/// A battle, or what else happened on one day before or after it.
struct ChronicleEntry {
    Day day = 1;
    const BattleSummary* battle = nullptr;
    QString lead; ///< the date, and a note's place
    QString text;
};
/// It points into the view. Planned battles and mere bookkeeping are left out.
std::vector<ChronicleEntry> chronicleEntriesOf(const CampaignView& campaign, DayRange range);

/// "3 Thaw 412 to 9 Seedtime 412"
QString rangeText(const CampaignView& campaign, DayRange range);
/// From the last battle but one that is decided.
DayRange latelyIn(const CampaignView& campaign);

/// One page to read out before play. The more there is, the less it says of each battle, and then of the earliest days.
Report previously(const CampaignView& campaign, DayRange range, const std::map<BattleId, Tale>& tales);

} // namespace warledger
