#pragma once

#include "core/campaign/Campaign.h"
#include "core/campaign/war/Sorting.h"

namespace warledger {

// Facts that hold from a day until the next row about the same thing: an army's faction or home, and a place's holder
// or walls. Each such row has a `day`, an owner() and a value(). Before the first row, the value is none.

/// The owner's rows, oldest first.
template <class Row, class Owner>
std::vector<const Row*> historyOf(const Campaign& campaign, Owner owner) {
    std::vector<const Row*> rows = campaign.table<Row>().of(owner);
    sortStably(rows, &Row::day);
    return rows;
}

/// The value at the end of that day.
template <class Row, class Owner>
auto valueOn(const Campaign& campaign, Owner owner, Day day) {
    const Row* latest = nullptr;
    for (const Row* row : campaign.table<Row>().of(owner)) {
        if (row->day <= day && (!latest || row->day >= latest->day))
            latest = row;
    }
    return latest ? latest->value() : decltype(latest->value())();
}

/// Erases the owner's rows that change nothing.
template <class Row, class Owner>
void dropRepeats(Campaign& campaign, Owner owner) {
    const Campaign before = campaign;
    decltype(Row().value()) value{};
    for (const Row* row : historyOf<Row>(before, owner)) {
        if (std::exchange(value, row->value()) == row->value())
            campaign.erase<Row>(row->id);
    }
}

/// Stores the row in place of any other of its day.
template <class Row>
void putDated(Campaign& campaign, const Row& row) {
    const Campaign before = campaign;
    if (valueOn<Row>(before, row.owner(), row.day) == row.value())
        return;
    for (const Row* old : before.table<Row>().of(row.owner())) {
        if (old->day == row.day)
            campaign.erase<Row>(old->id);
    }
    campaign.put(row);
    dropRepeats<Row>(campaign, row.owner());
}

/// Makes the value of that day hold on every earlier day too.
template <class Row, class Owner>
void makeAlwaysSo(Campaign& campaign, Owner owner, Day day) {
    const Campaign before = campaign;
    std::optional<Row> inForce;
    for (const Row* row : historyOf<Row>(before, owner)) {
        if (row->day <= day) {
            inForce = *row;
            campaign.erase<Row>(row->id);
        }
    }
    if (inForce) {
        inForce->day = always;
        campaign.put(*inForce);
    }
    dropRepeats<Row>(campaign, owner);
}

/// Moves a row to another day, or with none takes it back.
template <class Row>
void redate(Campaign& campaign, Row row, std::optional<Day> day) {
    campaign.erase<Row>(row.id);
    if (day) {
        row.day = *day;
        putDated(campaign, row);
    }
    dropRepeats<Row>(campaign, row.owner());
}

} // namespace warledger
