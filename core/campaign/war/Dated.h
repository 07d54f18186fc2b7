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

/// historyOf() as copies, to go through while the table is edited. Keeping a copy of the campaign for that would make
/// the first edit copy the table's whole index, which is too much to do for each row of a pasted table.
template <class Row, class Owner>
std::vector<Row> copyOfHistory(const Campaign& campaign, Owner owner) {
    std::vector<Row> rows;
    for (const Row* row : historyOf<Row>(campaign, owner))
        rows.push_back(*row);
    return rows;
}

/// Erases the owner's rows that change nothing.
template <class Row, class Owner>
void dropRepeats(Campaign& campaign, Owner owner) {
    decltype(Row().value()) value{};
    for (const Row& row : copyOfHistory<Row>(campaign, owner)) {
        if (std::exchange(value, row.value()) == row.value())
            campaign.erase<Row>(row.id);
    }
}

template <class Row, class Owner>
void eraseRowsOfDay(Campaign& campaign, Owner owner, Day day) {
    for (const Row& row : copyOfHistory<Row>(campaign, owner)) {
        if (row.day == day)
            campaign.erase<Row>(row.id);
    }
}

/// Stores the row in place of any other of its day.
template <class Row>
void putDated(Campaign& campaign, Row row) {
    if (valueOn<Row>(campaign, row.owner(), row.day) == row.value())
        return;
    eraseRowsOfDay<Row>(campaign, row.owner(), row.day);
    campaign.put(row);
    dropRepeats<Row>(campaign, row.owner());
}

/// Makes the value of that day hold on every earlier day too.
template <class Row, class Owner>
void makeAlwaysSo(Campaign& campaign, Owner owner, Day day) {
    std::optional<Row> inForce;
    for (const Row& row : copyOfHistory<Row>(campaign, owner)) {
        if (row.day <= day) {
            inForce = row;
            campaign.erase<Row>(row.id);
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
