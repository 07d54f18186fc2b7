#include "core/campaign/war/OrderLines.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Retirements.h"
#include "core/campaign/war/SupplyAccounts.h"

#include <cmath>

namespace warledger {
namespace {

const MarchOrder* marchOnLineOf(const ArmyPositions& positions, ArmyId army) {
    const Day today = positions.campaign().today();
    const Track& track = positions.trackOf(army);
    const auto leg =
        std::ranges::find_if(track, [today](const Stretch& one) { return one.moving && one.ends > today; });
    return leg == track.end() ? nullptr : leg->order;
}

/// An entry with a note is one that the GM made for a reason of its own, and is left alone.
bool isLoadedToday(const Campaign& campaign, const AccountEntry& entry) {
    return entry.day == campaign.today() && entry.toArmy && !entry.fromArmy && entry.note.isEmpty() &&
           (entry.kind == EntryKind::Resupply || entry.kind == EntryKind::Transfer);
}

void addFoodLeft(const SupplyAccounts& supplies, OrderLine& line) {
    const Day today = supplies.positions().campaign().today();
    const Day arrives = line.march ? line.march->stops.back().day : today;
    const Account account{.army = line.army};
    const Balance* stores = supplies.balanceOf(account);
    if (!stores || stores->opens() > arrives)
        return;
    line.foodLeft = stores->on(arrives).value();
    if (const Quantity daily = -stores->flowOn(arrives); daily > Quantity())
        line.daysLeft = stores->on(arrives) / daily;
    line.isFedThere = line.daysLeft == 0;
    for (const DaySpan& want : supplies.wantOf(account)) {
        line.isFedThere = line.isFedThere && (want.begins > arrives || want.ends <= arrives);
        if (!line.runsOut && want.ends > today && want.begins < std::max(arrives, today + 1))
            line.runsOut = std::max(want.begins, today);
    }
}

} // namespace

std::vector<OrderLine> orderLinesOf(const SupplyAccounts& supplies) {
    const ArmyPositions& positions = supplies.positions();
    const Campaign& campaign = positions.campaign();
    const Day today = campaign.today();
    std::multimap<ArmyId, const AccountEntry*> loads;
    for (const AccountEntry& entry : campaign.table<AccountEntry>()) {
        if (isLoadedToday(campaign, entry))
            loads.emplace(entry.toArmy, &entry);
    }
    std::vector<OrderLine> lines;
    for (const Army& army : campaign.armies()) {
        if (isRetired(campaign, army.id, today))
            continue;
        OrderLine line{army.id, positions.positionOn(army.id, today)};
        if (const MarchOrder* march = marchOnLineOf(positions, army.id)) {
            line.march = *march;
            line.walls = wallsInTheWay(positions, *march, today);
        }
        const PlaceId here = line.position.place();
        if (supplies.balanceOf({.place = here}) &&
            holderOf(campaign, here, today) == positions.factionOf(army.id, today))
            line.source = here;
        for (auto [load, end] = loads.equal_range(army.id); load != end; ++load) {
            line.loaded += load->second->amount;
            line.source = load->second->fromPlace;
        }
        if (const Decimal daily = line.loaded > Decimal() ? dailyFoodOf(campaign, army.id, today) : Decimal();
            daily > Decimal())
            line.loadedDays = Decimal::fromScaled(std::llround(line.loaded.toDouble() / daily.toDouble() * 100) *
                                                  (Decimal::scale / 100));
        addFoodLeft(supplies, line);
        line.supplier = supplierOf(campaign, army.id, today);
        for (const SupplySpell& spell : supplies.supplyOf(army.id)) {
            if (!line.trouble && spell.days.ends > today && spell.source == line.supplier &&
                spell.state != SupplySpell::State::Open)
                line.trouble = spell;
        }
        lines.push_back(std::move(line));
    }
    return lines;
}

Result<MarchPlan> sendArmy(Campaign& campaign, ArmyId army, const Sending& sending) {
    if (!campaign.find(army))
        return noLongerThere();
    MarchOrder order{.army = army, .day = campaign.today(), .byWater = sending.byWater, .quiet = sending.quiet};
    std::vector<PlaceId> places{sending.goal};
    Campaign next = campaign;
    const ArmyPositions before(campaign);
    if (const MarchOrder* old = marchOnLineOf(before, army)) {
        // A new arrival alone keeps the way that the march was to take.
        if (old->stops.back().place == sending.goal && old->byWater == sending.byWater && sending.arrives) {
            places.clear();
            for (const Waypoint& stop : old->stops) {
                if (stop.day > order.day)
                    places.push_back(stop.place);
            }
        }
        if (old->day >= order.day) {
            order.id = old->id;
            order.day = old->day;
            order.battle = old->battle;
            next.erase<MarchOrder>(old->id);
        }
    }
    Result<MarchPlan> plan =
        planMarch(ArmyPositions(next), army, order.day, places, paceOf(next, army), {sending.byWater});
    if (!plan || (!plan->unknown.empty() && !sending.arrives))
        return plan;
    Result<std::vector<Waypoint>> stops =
        arrivingOn(plan->stops, order.day, sending.arrives.value_or(plan->stops.back().day));
    WL_TRY(stops);
    order.stops = std::move(*stops);
    WL_TRY(orderMarch(next, order, true));
    campaign = std::move(next);
    plan->unknown.clear();
    return plan;
}

Status stopArmy(Campaign& campaign, ArmyId army) {
    const ArmyPositions positions(campaign);
    const MarchOrder* order = marchOnLineOf(positions, army);
    if (order && order->day <= campaign.today())
        return haltMarch(campaign, army, campaign.today());
    if (order)
        campaign.erase<MarchOrder>(order->id);
    return {};
}

Status loadFood(Campaign& campaign, ArmyId army, Decimal days, PlaceId source) {
    if (!campaign.find(army) || (source && !campaign.find(source)))
        return noLongerThere();
    if (days < Decimal() || days > Decimal::whole(limits::marchDays))
        return fail(fill(Text::tr("The days of food must be from 0 to %1."), limits::marchDays));
    const Campaign before = campaign;
    for (const AccountEntry& entry : before.table<AccountEntry>()) {
        if (entry.toArmy == army && isLoadedToday(before, entry))
            campaign.erase<AccountEntry>(entry.id);
    }
    if (days == Decimal())
        return {};
    const double amount = dailyFoodOf(campaign, army, campaign.today()).toDouble() * days.toDouble();
    if (amount <= 0)
        return fail(
            fill(Text::tr("%1 eats nothing today, so its food cannot be counted in days."), campaign.nameOf(army)));
    if (amount > limits::amount.toDouble())
        return validateAmount(limits::amount + Decimal::whole(1));
    WL_TRY(enterDealing(campaign, {source ? EntryKind::Transfer : EntryKind::Resupply,
                                   Decimal::fromScaled(std::llround(amount * Decimal::scale)),
                                   {.place = source},
                                   {.army = army},
                                   campaign.today()}));
    return {};
}

std::vector<PlaceId> placesLike(const Campaign& campaign, const QString& text, const Position& near) {
    const QString typed = text.simplified();
    const QString laterWord = ' ' + typed;
    std::vector<std::tuple<int, double, PlaceId>> found;
    for (const Place& place : campaign.places()) {
        const bool begins = place.name.startsWith(typed, Qt::CaseInsensitive);
        if (typed.isEmpty() || (!begins && !place.name.contains(laterWord, Qt::CaseInsensitive)))
            continue;
        // The place where it stands is the least likely to be meant.
        const bool isFar = !place.onMap || !near.point || place.id == near.place();
        found.emplace_back(
            begins ? (place.name.size() == typed.size() ? 0 : 1) : 2,
            isFar ? RouteNetwork::noLimit : lengthOf({*near.point, {place.x, place.y}}, extentOf(campaign)), place.id);
    }
    std::ranges::sort(found);
    std::vector<PlaceId> places;
    for (const auto& [match, distance, place] : found)
        places.push_back(place);
    return places;
}

} // namespace warledger
