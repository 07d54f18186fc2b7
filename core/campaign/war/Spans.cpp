#include "core/campaign/war/Spans.h"

#include "core/campaign/war/ArmyPositions.h"

namespace warledger {

std::vector<DaySpan> spansWhere(std::vector<Day> changes, DaySpan range, const std::function<bool(Day)>& holds) {
    changes.push_back(range.begins);
    std::erase_if(changes, [range](Day day) { return day < range.begins || day >= range.ends; });
    std::ranges::sort(changes);
    std::vector<DaySpan> spans;
    bool isOpen = false;
    for (const Day day : changes) {
        if (holds(day) == isOpen)
            continue;
        isOpen = !isOpen;
        if (isOpen)
            spans.push_back({day, range.ends});
        else
            spans.back().ends = day;
    }
    return spans;
}

MannedDays::MannedDays(const Campaign& campaign, ArmyId army) {
    std::map<Day, Count> gains;
    for (const Troop* troop : campaign.troops().of(army)) {
        for (const TroopEntry* entry : campaign.troopLedger().of(troop->id))
            gains[entry->day] += entry->change;
    }
    Count headcount = 0;
    for (const auto& [day, gain] : gains) {
        if ((headcount > 0) != (headcount + gain > 0))
            m_changes.push_back(day);
        headcount += gain;
    }
}

bool MannedDays::contains(Day day) const {
    return (std::ranges::upper_bound(m_changes, day) - m_changes.begin()) % 2 == 1;
}

std::vector<Day> allegianceDaysOf(const Campaign& campaign, ArmyId army) {
    std::vector<Day> days;
    for (const Allegiance* allegiance : campaign.table<Allegiance>().of(army))
        days.push_back(allegiance->day);
    return days;
}

std::vector<Day> pactDaysOf(const Campaign& campaign) {
    std::vector<Day> days;
    for (const Pact& pact : campaign.table<Pact>())
        days.insert(days.end(), {pact.day, pact.ends.value_or(never)});
    return days;
}

} // namespace warledger
