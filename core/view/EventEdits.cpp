#include "core/view/EventEdits.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/war/Dated.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Hardships.h"
#include "core/campaign/war/Letters.h"
#include "core/campaign/war/Sieges.h"

namespace warledger {

namespace {

template <class Row>
Status moveDatedRow(Campaign& campaign, qint64 id, std::optional<Day> day) {
    if (!campaign.table<Row>().find({id}))
        return noLongerThere();
    const Row row = *campaign.table<Row>().find({id});
    if (day == always)
        makeAlwaysSo<Row>(campaign, row.owner(), row.day);
    else
        redate(campaign, row, day);
    return {};
}

/// With no day, it takes the event back.
Status moveEvent(Campaign& campaign, const WarEvent& event, std::optional<Day> day) {
    using Kind = WarEvent::Kind;
    if (event.kind == Kind::Allegiance)
        return day == always ? backdateFaction(campaign, event.army, event.day)
                             : redateAllegiance(campaign, {event.row}, day);
    if (event.kind == Kind::Home)
        return moveDatedRow<Home>(campaign, event.row, day);
    if (event.kind == Kind::Supply)
        return moveDatedRow<SupplyOrder>(campaign, event.row, day);
    if (event.kind == Kind::Walls)
        return moveDatedRow<Walls>(campaign, event.row, day);
    const Retirement* found = campaign.table<Retirement>().find({event.row});
    if (!found)
        return noLongerThere();
    Retirement retirement = *found;
    if (event.kind == Kind::Return)
        retirement.ends = day;
    else if (retirement.mergedInto)
        return fail(Text::tr(
            "A merger stays where it is, as soldiers, heroes and food moved with it. Split the army again instead."));
    else
        retirement.day = day.value_or(retirement.day);
    if (day || event.kind == Kind::Return)
        campaign.put(retirement);
    else
        campaign.erase<Retirement>(retirement.id);
    return {};
}

} // namespace

Status redateEvent(Campaign& campaign, const WarEvent& event, Day day) {
    WL_TRY(validateDay(day));
    return moveEvent(campaign, event, day);
}

Status takeBackEvent(Campaign& campaign, const WarEvent& event) {
    using Kind = WarEvent::Kind;
    const qint64 row = event.row;
    switch (event.kind) {
    case Kind::Placing: campaign.erase<March>({row}); break;
    case Kind::March:
    case Kind::Arrival:
    case Kind::Halt: campaign.erase<MarchOrder>({row}); break;
    case Kind::Holder: campaign.erase<Holding>({row}); break;
    case Kind::SiegeEnd: return resumeSiege(campaign, {row});
    case Kind::Siege: return resumeSiege(campaign, {row}).map([&] { campaign.erase<Siege>({row}); });
    case Kind::Truce:
    case Kind::TruceEnd: campaign.erase<Pact>({row}); break;
    case Kind::Sighting: campaign.erase<Sighting>({row}); break;
    case Kind::Missed: campaign.erase<MissedSighting>({row}); break;
    case Kind::Letter: return removeLetter(campaign, {row});
    case Kind::Dealing: campaign.erase<AccountEntry>({row}); break;
    case Kind::Hardship: return takeBack(campaign, HardshipId{row});
    case Kind::Supply:
    case Kind::Allegiance:
    case Kind::Home:
    case Kind::Walls:
    case Kind::Retirement:
    case Kind::Return: return moveEvent(campaign, event, std::nullopt);
    case Kind::Life:
    case Kind::SupplyCut:
    case Kind::Want: break;
    }
    return {};
}

} // namespace warledger
