#include "core/campaign/war/WarChecks.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Marches.h"
#include "core/campaign/war/SupplyAccounts.h"

#include <QRegularExpression>

#include <set>

namespace warledger {
namespace {

template <class... Keys>
Status referToRows(const Campaign& campaign, Keys... ids) {
    for (const auto& [id, found] : {std::pair(ids.value, campaign.find(ids) != nullptr)...}) {
        if (!found)
            return fail(fill(Text::tr("It refers to number %1, which is not in the campaign."), id));
    }
    return {};
}

template <class... Keys>
Status referToRowsOrNone(const Campaign& campaign, Keys... ids) {
    for (const Status& status : {(ids ? referToRows(campaign, ids) : Status())...})
        WL_TRY(status);
    return {};
}

Status checkSpan(Day first, std::optional<Day> last) {
    WL_TRY(validateDay(first));
    WL_TRY(validateDay(last.value_or(first)));
    return last.value_or(first) >= first ? Status() : fail(Text::tr("It cannot end before it begins."));
}

template <class Row>
Status checkDated(const Campaign& campaign, const Row& row) {
    WL_TRY(validateDay(row.day));
    if (std::ranges::count(campaign.table<Row>().of(row.owner()), row.day, &Row::day) > 1)
        return fail(fill(Text::tr("%1 has two of these for one day."), campaign.nameOf(row.owner())));
    return {};
}

Status checkNote(const QString& text) {
    if (text.size() > limits::notesLength)
        return fail(fill(Text::tr("A note can have %1 characters at most."), limits::notesLength));
    return {};
}

Status checkPoints(const std::vector<MapPoint>& points) {
    const auto isOnMap = [](const MapPoint& at) { return at.x >= 0 && at.x <= 1 && at.y >= 0 && at.y <= 1; };
    return std::ranges::all_of(points, isOnMap) ? Status()
                                                : fail(Text::tr("A bend or a junction must lie on the map."));
}

Status checkRouteKinds(const std::vector<RouteKind>& kinds) {
    if (kinds.empty() || std::ssize(kinds) > limits::routeKinds)
        return fail(fill(Text::tr("There can be 1 to %1 kinds of route."), limits::routeKinds));
    std::set<QString> names;
    for (const RouteKind& kind : kinds) {
        WL_TRY(validateName(kind.name));
        if (!names.insert(kind.name.trimmed().toCaseFolded()).second)
            return fail(fill(Text::tr("There is already a kind of route called %1."), kind.name));
        if (kind.percent < 1 || kind.percent > 10'000)
            return fail(Text::tr("A route's pace must be from 1% to 10000%."));
        if (kind.pace)
            WL_TRY(validatePace(*kind.pace));
    }
    return {};
}

int partiesIn(const Account& account) {
    return (account.army ? 1 : 0) + (account.place ? 1 : 0) + (account.faction ? 1 : 0);
}

/// Adds up the day's flows line by line, as the GM would, and holds the account's own figure against that.
void auditAccount(const SupplyAccounts& supplies, const Account& account, Audit& result) {
    const Campaign& campaign = supplies.positions().campaign();
    const Balance& balance = *supplies.balanceOf(account);
    const Name name = nameOf(campaign, account);
    Quantity flow;
    for (const FlowItem& item : supplies.flowsOn(account, campaign.today()))
        flow += item.daily;
    if (flow != balance.flowOn(campaign.today()))
        result.errors << fill(Text::tr("%1: its steady flows do not add up to %2 a day."), name,
                              amountText(balance.flowOn(campaign.today()).value()));
    for (const Posting& posting : balance.postings()) {
        if (posting.missing > Quantity())
            result.warnings << fill(Text::tr("%1: %2 more left its stores on %3 than they held."), name,
                                    amountText(campaign, posting.missing.value(), false),
                                    campaign.dateText(posting.day));
    }
    if (const Quantity held = balance.on(campaign.today()); held < Quantity())
        result.warnings << fill(Text::tr("%1 is %2 in debt."), name, amountText(campaign, (-held).value(), true));
}

} // namespace

Status check(const Campaign& /*campaign*/, const WarRules& rules) {
    for (const QString& unit : {rules.distanceUnit, rules.foodUnit, rules.coinUnit}) {
        if (!validateName(unit))
            return fail(Text::tr("A unit needs a short name, such as miles or gp."));
    }
    for (const double side : {rules.mapWidth, rules.mapHeight}) {
        if (!(side >= 0 && side <= limits::distance.toDouble()))
            return fail(fill(Text::tr("A map can be %1 across at most."), limits::distance));
    }
    WL_TRY(checkRouteKinds(rules.routeKinds));
    WL_TRY(validateDay(rules.crossingsFrom.value_or(1)));
    return validatePace(rules.pace);
}

Status check(const Campaign& campaign, const Captivity& captivity) {
    WL_TRY(referToRowsOrNone(campaign, captivity.captor, captivity.place));
    WL_TRY(validateDay(captivity.due.value_or(1)));
    return validateAmount(captivity.ransom);
}

Status check(const Campaign& campaign, const Faction& faction) {
    static const QRegularExpression hex(QRegularExpression::anchoredPattern("#[0-9a-fA-F]{6}"));
    WL_TRY(validateName(faction.name));
    if (campaign.table<Faction>().size() > limits::factions)
        return fail(fill(Text::tr("A campaign can hold %1 factions at most."), limits::factions));
    for (const Faction* other : campaign.table<Faction>().of(faction.owner())) {
        if (other->id != faction.id && isSameName(other->name, faction.name))
            return fail(fill(Text::tr("There is already a faction called %1."), other->name));
    }
    return faction.colour.contains(hex) ? Status() : fail(Text::tr("A colour must be written like #b23a2e."));
}

Status check(const Campaign& campaign, const Pact& pact) {
    WL_TRY(referToRows(campaign, pact.first, pact.second));
    return checkSpan(pact.day, pact.ends);
}

Status check(const Campaign& campaign, const Dismissal& dismissal) {
    for (const std::vector<ArmyId>& side : dismissal.armies) {
        if (side.empty())
            return fail(Text::tr("A meeting needs an army on each side."));
        for (const ArmyId army : side)
            WL_TRY(referToRows(campaign, army));
    }
    return validateDay(dismissal.day);
}

Status check(const Campaign& campaign, const Junction& junction) {
    if (campaign.find(junction.id))
        return fail(fill(Text::tr("A junction and a place share the number %1."), junction.id.value));
    return checkPoints({{junction.x, junction.y}});
}

Status check(const Campaign& campaign, const Route& route) {
    for (const PlaceId end : {route.first, route.second})
        WL_TRY(isJunction(campaign, end) ? Status() : referToRows(campaign, end));
    if (route.kind < 0 || route.kind >= std::ssize(campaign.settings().war.routeKinds))
        return fail(Text::tr("The campaign has no such kind of route."));
    if (std::ssize(route.bends) > limits::bends)
        return fail(fill(Text::tr("A route can have %1 bends at most."), limits::bends));
    WL_TRY(checkPoints(route.bends));
    if (route.first == route.second)
        return fail(Text::tr("A route joins two different places."));
    if (route.length && (*route.length <= Decimal() || *route.length > limits::distance))
        return fail(fill(Text::tr("A route's length must be more than 0, and %1 at most."), limits::distance));
    if (route.days && (*route.days <= Decimal() || *route.days > Decimal::whole(limits::marchDays)))
        return fail(fill(Text::tr("A route's days must be more than 0, and %1 at most."), limits::marchDays));
    return {};
}

Status check(const Campaign& campaign, const MarchOrder& order) {
    WL_TRY(referToRows(campaign, order.army));
    WL_TRY(referToRowsOrNone(campaign, order.battle, order.shortOf));
    WL_TRY(validateDay(order.day));
    if (std::ssize(order.stops) > limits::marchStops)
        return fail(fill(Text::tr("A march can pass through %1 places at most."), limits::marchStops));
    if (!(order.early >= 0 && (order.shortOf ? order.early <= 1 : order.early < 1)))
        return fail(Text::tr("A halt must fall within its day."));
    Day day = order.day + 1;
    for (const Waypoint& stop : order.stops) {
        WL_TRY(referToRows(campaign, stop.place));
        WL_TRY(validateDay(stop.day));
        WL_TRY(checkPoints(stop.bends));
        if (stop.day < std::exchange(day, stop.day))
            return fail(Text::tr("An army must reach its stops in order, at least a day after it sets out."));
    }
    return {};
}

Status check(const Campaign& campaign, const Holding& holding) {
    WL_TRY(referToRows(campaign, holding.place));
    WL_TRY(referToRowsOrNone(campaign, holding.faction, holding.battle));
    return validateDay(holding.day);
}

Status check(const Campaign& campaign, const Siege& siege) {
    WL_TRY(referToRows(campaign, siege.place, siege.besieger, siege.defender));
    WL_TRY(referToRowsOrNone(campaign, siege.battle));
    WL_TRY(checkSpan(siege.day, siege.ends));
    if (siege.besieger == siege.defender)
        return fail(Text::tr("A siege needs two different factions."));
    if (siege.ends.has_value() != siege.outcome.has_value())
        return fail(Text::tr("A siege that has ended needs both a date and an outcome."));
    for (const Siege* other : campaign.table<Siege>().of(siege.place)) {
        if (other->id != siege.id && other->day < siege.ends.value_or(never) && siege.day < other->ends.value_or(never))
            return fail(fill(Text::tr("%1 is already under siege from %2."), campaign.nameOf(siege.place),
                             campaign.dateText(other->day)));
    }
    return {};
}

Status check(const Campaign& campaign, const Rate& rate) {
    WL_TRY(referToRowsOrNone(campaign, rate.troop, rate.place, rate.faction));
    const bool ofTroops = rate.kind <= RateKind::Ration;
    const bool ofPlace = !ofTroops && rate.kind <= RateKind::Mouths;
    if (static_cast<bool>(rate.troop) != ofTroops || static_cast<bool>(rate.place) != ofPlace ||
        (rate.kind != RateKind::Wage && static_cast<bool>(rate.faction) != (rate.kind >= RateKind::Revenue)))
        return fail(Text::tr("Its kind does not agree with what it is a rate of."));
    if (std::ranges::count(ratePeriods, rate.period) == 0)
        return fail(Text::tr("A rate is for 1, 7, 10 or 30 days."));
    WL_TRY(validateDay(rate.day));
    return validateAmount(rate.amount);
}

Status check(const Campaign& campaign, const AccountEntry& entry) {
    WL_TRY(referToRowsOrNone(campaign, entry.fromArmy, entry.fromPlace, entry.fromFaction, entry.toArmy, entry.toPlace,
                             entry.toFaction));
    const Account from = entry.from();
    const Account to = entry.to();
    if (partiesIn(from) > 1 || partiesIn(to) > 1 || from == to || (entry.kind == EntryKind::Counted && from) ||
        (entry.kind == EntryKind::Transfer && (!from || !to)))
        return fail(Text::tr("Its kind does not agree with who gives and who receives."));
    if (from && to && static_cast<bool>(from.faction) != static_cast<bool>(to.faction))
        return fail(Text::tr("Food cannot turn into coin, nor coin into food."));
    WL_TRY(validateDay(entry.day));
    WL_TRY(validateAmount(entry.amount));
    return checkNote(entry.note);
}

Status check(const Campaign& campaign, const SupplyOrder& order) {
    WL_TRY(referToRows(campaign, order.army));
    WL_TRY(referToRowsOrNone(campaign, order.place));
    return checkDated(campaign, order);
}

Status check(const Campaign& /*campaign*/, const HardshipRule& rule) {
    WL_TRY(figureWithin(Text::tr("The deserters in a hundred"), rule.percent, 0, 100));
    WL_TRY(figureWithin(Text::tr("The fall in morale"), rule.morale, 0, limits::modifier));
    return figureWithin(Text::tr("The days of want"), rule.days, 1, limits::marchDays);
}

Status check(const Campaign& campaign, const Hardship& hardship) {
    WL_TRY(referToRows(campaign, hardship.army));
    WL_TRY(figureWithin(Text::tr("The fall in morale"), hardship.morale, 0, limits::modifier));
    return validateDay(hardship.day);
}

Status check(const Campaign& /*campaign*/, const Reminder& reminder) {
    if (reminder.text.trimmed().isEmpty())
        return fail(Text::tr("A reminder needs some text."));
    if (reminder.every < 1 || reminder.every > latestDay)
        return fail(fill(Text::tr("A reminder repeats every 1 to %1 days."), latestDay));
    WL_TRY(checkSpan(reminder.day, reminder.last));
    return checkNote(reminder.text);
}

Status check(const Campaign& campaign, const Sighting& sighting) {
    WL_TRY(referToRows(campaign, sighting.army));
    WL_TRY(referToRowsOrNone(campaign, sighting.place, sighting.toldTo, sighting.toldToHero));
    WL_TRY(validateCount(sighting.strength.value_or(0)));
    return validateDay(sighting.day);
}

Status check(const Campaign& campaign, const HeroPast& past) {
    WL_TRY(referToRows(campaign, past.hero));
    WL_TRY(referToRowsOrNone(campaign, past.army, past.undercoverFor));
    WL_TRY(validateDay(past.day));
    return validate(past.stats);
}

QStringList brokenRulesOf(const Campaign& campaign) {
    QStringList broken;
    std::set<QString> names;
    for (const Place& place : campaign.places()) {
        if (!names.insert(place.name.trimmed().toCaseFolded()).second)
            broken << fill(Text::tr("Two places are called %1. Rename one of them."), place.name);
    }
    std::set<std::pair<std::pair<PlaceId, PlaceId>, int>> roads;
    const auto endText = [&](PlaceId end) {
        return isJunction(campaign, end) ? Text::tr("a junction") : campaign.nameOf(end);
    };
    for (const Route& route : campaign.table<Route>()) {
        if (!roads.emplace(std::minmax(route.first, route.second), route.kind).second)
            broken << fill(Text::tr("Two routes join %1 and %2, and are of one kind. Remove one of them."),
                           endText(route.first), endText(route.second));
    }
    for (const MarchOrder& order : campaign.table<MarchOrder>()) {
        if (const int days = order.stops.empty() ? 0 : order.stops.back().day - order.day; days > limits::marchDays)
            broken << fill(Text::tr("The march of %1 from %2 takes %3 days. A march can take %4 days at most."),
                           campaign.nameOf(order.army), campaign.dateText(order.day), days, limits::marchDays);
    }
    for (const Pact& pact : campaign.table<Pact>()) {
        if (pact.first == pact.second)
            broken << fill(Text::tr("%1 has a truce with itself. A truce needs two factions."),
                           campaign.nameOf(pact.first));
    }
    return broken;
}

Status check(const Campaign& campaign, const Allegiance& allegiance) {
    WL_TRY(referToRows(campaign, allegiance.army, allegiance.faction));
    return checkDated(campaign, allegiance);
}

Status check(const Campaign& campaign, const Home& home) {
    WL_TRY(referToRows(campaign, home.army));
    WL_TRY(referToRowsOrNone(campaign, home.place));
    return checkDated(campaign, home);
}

Status check(const Campaign& campaign, const Walls& walls) {
    WL_TRY(referToRows(campaign, walls.place));
    return checkDated(campaign, walls);
}

Status check(const Campaign& campaign, const Retirement& retirement) {
    WL_TRY(referToRows(campaign, retirement.army));
    WL_TRY(referToRowsOrNone(campaign, retirement.mergedInto));
    WL_TRY(checkSpan(retirement.day, retirement.ends));
    if (retirement.ends == retirement.day)
        return fail(Text::tr("An army cannot return on the day that it is retired."));
    for (const Retirement* other : campaign.table<Retirement>().of(retirement.army)) {
        if (other->id != retirement.id && (other->covers(retirement.day) || retirement.covers(other->day)))
            return fail(fill(Text::tr("%1 is already retired from %2."), campaign.nameOf(other->army),
                             campaign.dateText(other->day)));
    }
    return {};
}

Status check(const Campaign& /*campaign*/, const PostRules& rules) {
    if (rules.id.value != 1)
        return fail(Text::tr("There can be only one of these."));
    for (const Decimal sight : {rules.sight, rules.ridersSight, rules.flyersSight}) {
        if (sight < Decimal() || sight > limits::distance)
            return fail(fill(Text::tr("How far an army sees must be from 0 to %1."), limits::distance));
    }
    WL_TRY(validatePace(rules.courierPace));
    return rules.rumourPace ? validatePace(*rules.rumourPace) : Status();
}

Status check(const Campaign& campaign, const Commander& commander) {
    WL_TRY(referToRows(campaign, commander.id));
    return checkNote(commander.line);
}

Status check(const Campaign& campaign, const Letter& letter) {
    WL_TRY(referToRows(campaign, letter.sender, letter.recipient));
    WL_TRY(referToRowsOrNone(campaign, letter.interceptor, letter.marchTo));
    if (letter.sender == letter.recipient)
        return fail(Text::tr("A letter goes from one hero to another."));
    if (letter.arrives < letter.day)
        return fail(Text::tr("A letter cannot arrive before it is sent."));
    WL_TRY(checkSpan(letter.day, letter.arrives));
    return checkNote(letter.text);
}

Status check(const Campaign& campaign, const MissedSighting& missed) {
    WL_TRY(referToRows(campaign, missed.observer, missed.army));
    return checkSpan(missed.day, missed.last);
}

Status check(const Campaign& campaign, const SentDispatch& dispatch) {
    WL_TRY(referToRows(campaign, dispatch.hero));
    return validateDay(dispatch.day);
}

Status check(const Campaign& campaign, const Rivalry& rivalry) {
    WL_TRY(referToRows(campaign, rivalry.first, rivalry.second));
    return rivalry.first == rivalry.second ? fail(Text::tr("Choose two different factions.")) : Status();
}

void auditWar(const Campaign& campaign, Audit& result) {
    for (const Army& army : campaign.armies()) {
        if (!factionOf(campaign, army.id, always))
            result.errors << fill(Text::tr("%1 has no allegiance that was always so."), campaign.nameOf(army.id));
    }
    result.warnings << brokenRulesOf(campaign);
    std::set<std::tuple<RateKind, qint64, Day>> rates;
    for (const Rate& rate : campaign.table<Rate>()) {
        if (!rates.emplace(rate.kind, rate.owner().value, rate.day).second)
            result.errors << fill(Text::tr("Rate number %1 begins on the same day as another of its kind."),
                                  rate.id.value);
    }
    const ArmyPositions positions(campaign);
    const SupplyAccounts supplies(positions);
    for (const Account& account : supplies.accounts())
        auditAccount(supplies, account, result);
    for (const AccountEntry& entry : campaign.table<AccountEntry>()) {
        if (const Siege* siege = supplies.siegeCutting(entry))
            result.warnings << fill(Text::tr("%1 on %2 moved nothing, because of the siege of %3."), label(entry.kind),
                                    campaign.dateText(entry.day), campaign.nameOf(siege->place));
    }
}

} // namespace warledger
