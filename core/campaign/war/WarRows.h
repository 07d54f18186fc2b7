#pragma once

// The dated facts of the war between battles. Positions, stores, treasuries and what is due are never stored: they are
// worked out from these for any day.

#include "core/campaign/Rows.h"

namespace warledger {

using PactId = Id<struct PactTag>;
using RouteId = Id<struct RouteTag>;
using OrderId = Id<struct OrderTag>;
using HoldingId = Id<struct HoldingTag>;
using SiegeId = Id<struct SiegeTag>;
using RateId = Id<struct RateTag>;
using AccountEntryId = Id<struct AccountEntryTag>;
using SupplyOrderId = Id<struct SupplyOrderTag>;
using HardshipId = Id<struct HardshipTag>;
using ReminderId = Id<struct ReminderTag>;
using SightingId = Id<struct SightingTag>;
using DismissalId = Id<struct DismissalTag>;
using HeroPastId = Id<struct HeroPastTag>;
using AllegianceId = Id<struct AllegianceTag>;
using HomeId = Id<struct HomeTag>;
using WallsId = Id<struct WallsTag>;
using RetirementId = Id<struct RetirementTag>;
using RivalryId = Id<struct RivalryTag>;

/// The date of a fact that was always so.
constexpr Day always = earliestDay;
/// After every date that a campaign can have.
constexpr Day never = latestDay + 1;

namespace limits {
constexpr Decimal amount = Decimal::whole(1'000'000'000); ///< of food or coin, in one entry or rate
constexpr Decimal distance = Decimal::whole(1'000'000);
constexpr int marchDays = 10'000;
constexpr int marchStops = 500;
constexpr int factions = 2'000;
constexpr int routeKinds = 50;
constexpr int bends = 2'000; ///< of one route
constexpr qint64 population = 1'000'000'000'000;
} // namespace limits

/// A side in the war. An army that the GM has given no faction has one to itself, under the army's name.
struct Faction {
    static constexpr std::string_view tableName = "factions";
    FactionId id;
    QString name;
    QString colour;       ///< "#rrggbb"
    bool players = false; ///< it is a side of the players'
    WL_FIELDS(Faction, id, name, colour, players)
    NameHash owner() const { return hashOfName(name); }
};

/// The army belongs to the faction from that day on. An army's first allegiance is dated `always`.
struct Allegiance {
    static constexpr std::string_view tableName = "allegiances";
    AllegianceId id;
    ArmyId army;
    Day day = always;
    FactionId faction;
    WL_FIELDS(Allegiance, id, army, day, faction)
    ArmyId owner() const { return army; }
    FactionId value() const { return faction; }
};

/// The army is at home in the place from that day on.
struct Home {
    static constexpr std::string_view tableName = "homes";
    HomeId id;
    ArmyId army;
    Day day = always;
    PlaceId place; ///< or none
    WL_FIELDS(Home, id, army, day, place)
    ArmyId owner() const { return army; }
    PlaceId value() const { return place; }
};

/// The place has walls from that day on, or has none.
struct Walls {
    static constexpr std::string_view tableName = "walls";
    WallsId id;
    PlaceId place;
    Day day = always;
    bool standing = true;
    WL_FIELDS(Walls, id, place, day, standing)
    PlaceId owner() const { return place; }
    bool value() const { return standing; }
};

/// The days on which an army is out of the war. It is then nowhere, and is neither fed nor paid.
struct Retirement {
    static constexpr std::string_view tableName = "retirements";
    RetirementId id;
    ArmyId army;
    Day day = 1;
    std::optional<Day> ends; ///< the day of its return
    ArmyId mergedInto;       ///< the army that took it in, or none
    WL_FIELDS(Retirement, id, army, day, ends, mergedInto)
    ArmyId owner() const { return army; }
    bool covers(Day when) const { return day <= when && when < ends.value_or(never); }
};

/// The GM says that these two factions of the players' keep what they know from each other.
struct Rivalry {
    static constexpr std::string_view tableName = "rivalries";
    RivalryId id;
    FactionId first;
    FactionId second;
    WL_FIELDS(Rivalry, id, first, second)
};

/// A truce or an alliance. Two factions are hostile on any day that has none.
struct Pact {
    static constexpr std::string_view tableName = "pacts";
    PactId id;
    FactionId first;
    FactionId second;
    Day day = 1;
    std::optional<Day> ends; ///< the first day without it
    WL_FIELDS(Pact, id, first, second, day, ends)
    /// The same for two factions in either order, and seldom for others.
    Id<struct FactionPairTag> owner() const {
        return {std::min(first, second).value << 10 ^ std::max(first, second).value};
    }
};

/// The GM says that these armies, which are together on that day, do not fight. It holds until they part or make a
/// truce.
struct Dismissal {
    static constexpr std::string_view tableName = "dismissals";
    DismissalId id;
    Day day = 1;
    PerSide<std::vector<ArmyId>> armies;
    WL_FIELDS(Dismissal, id, day, armies)
};

/// 0 to 1 across the map, and down it.
struct MapPoint {
    double x = 0;
    double y = 0;
    WL_FIELDS(MapPoint, x, y)
};

/// Where routes meet at no place. Only a route refers to one, by an id that no place has.
struct Junction {
    static constexpr std::string_view tableName = "junctions";
    PlaceId id;
    double x = 0;
    double y = 0;
    WL_FIELDS(Junction, id, x, y)
};

/// Joins two places or junctions, both ways. With neither figure it is as long as its path on the map.
struct Route {
    static constexpr std::string_view tableName = "routes";
    RouteId id;
    PlaceId first;
    PlaceId second;
    std::optional<Decimal> length;
    std::optional<Decimal> days; ///< whatever the pace
    int kind = 0;                ///< a position in WarRules::routeKinds
    std::vector<MapPoint> bends; ///< from first to second
    WL_FIELDS(Route, id, first, second, length, days, kind, bends)
    PlaceId owner() const { return first; }
};

/// The end of one leg of a march. The leg keeps its own bends, so redrawing a route changes no march that is over.
struct Waypoint {
    PlaceId place;
    Day day = 1;                 ///< of arrival
    std::vector<MapPoint> bends; ///< on the way there, junctions included
    WL_FIELDS(Waypoint, place, day, bends)
};

/// The army sets out on that day from wherever it then is, and gives up any earlier march. With no stops, it halts.
struct MarchOrder {
    static constexpr std::string_view tableName = "orders";
    OrderId id;
    ArmyId army;
    Day day = 1;
    std::vector<Waypoint> stops;
    double early = 0; ///< of a halt: the share of the last day's march that was not made
    BattleId battle;  ///< that it retreats from, or none
    bool byWater = false;
    bool quiet = false; ///< Next event does not stop for its arrival
    /// Of a halt on a leg that begins and ends on its day: the end of that leg. `early` is then a share of the leg.
    PlaceId shortOf;
    WL_FIELDS(MarchOrder, id, army, day, stops, early, battle, byWater, quiet, shortOf)
    ArmyId owner() const { return army; }
};

/// The faction holds the place from that day on.
struct Holding {
    static constexpr std::string_view tableName = "holdings";
    HoldingId id;
    PlaceId place;
    Day day = 1;
    FactionId faction; ///< or nobody
    BattleId battle;   ///< that won it, or none
    WL_FIELDS(Holding, id, place, day, faction, battle)
    PlaceId owner() const { return place; }
    FactionId value() const { return faction; }
};

WL_ENUM(SiegeEnd, Storm, Surrender, Relief, Lifted);

/// The besieged are whoever holds the place. Its assaults and sallies are the battles there while it lasts.
struct Siege {
    static constexpr std::string_view tableName = "sieges";
    SiegeId id;
    PlaceId place;
    Day day = 1;
    FactionId besieger;
    FactionId defender;
    std::optional<Day> ends; ///< the first day without it
    std::optional<SiegeEnd> outcome;
    BattleId battle; ///< that ended it, or none
    WL_FIELDS(Siege, id, place, day, besieger, defender, ends, outcome, battle)
    PlaceId owner() const { return place; }
    bool covers(Day when) const { return day <= when && (!ends || when < *ends); }
};

// Wage and Ration are a troop line's, for each soldier. Income, Harvest and Mouths (the food that its own people eat)
// are a place's. Revenue and Upkeep are a faction's other steady flows.
WL_ENUM(RateKind, Wage, Ration, Income, Harvest, Mouths, Revenue, Upkeep);

/// A steady flow from that day until the next rate of the same kind and subject.
struct Rate {
    static constexpr std::string_view tableName = "rates";
    RateId id;
    RateKind kind = RateKind::Wage;
    Day day = 1;
    TroopId troop;
    PlaceId place;
    FactionId faction; ///< for a wage, only where another than the army's own faction pays it
    Decimal amount;
    int period = 1; ///< in days: one of ratePeriods
    WL_FIELDS(Rate, id, kind, day, troop, place, faction, amount, period)
    /// The troop line, place or faction that it is about.
    Id<struct RateSubjectTag> owner() const {
        return {kind <= RateKind::Ration ? troop.value : kind <= RateKind::Mouths ? place.value : faction.value};
    }
};
inline constexpr std::array ratePeriods{1, 7, 10, 30};

/// The stores of an army or of a place, or a faction's treasury. With none set, it is the world outside the books.
struct Account {
    ArmyId army;
    PlaceId place;
    FactionId faction;
    explicit operator bool() const { return army || place || faction; }
    auto operator<=>(const Account&) const = default;
};

// Counted says how much there is. Every other kind moves its amount.
WL_ENUM(EntryKind, Counted, Resupply, Forage, Plunder, Smuggled, Lost, Transfer, Received, Loot, Recruiting, Ransom,
        Spent);

/// Food or coin on a day. A transfer is one row, so what one account loses the other gains.
struct AccountEntry {
    static constexpr std::string_view tableName = "accounts";
    AccountEntryId id;
    Day day = 1;
    qint64 sequence = 0; ///< shared with the reinforcement or the release that it pays for
    EntryKind kind = EntryKind::Counted;
    Decimal amount;
    ArmyId fromArmy;
    PlaceId fromPlace;
    FactionId fromFaction;
    ArmyId toArmy;
    PlaceId toPlace;
    FactionId toFaction;
    QString note;
    WL_FIELDS(AccountEntry, id, day, sequence, kind, amount, fromArmy, fromPlace, fromFaction, toArmy, toPlace,
              toFaction, note)
    Account from() const { return {fromArmy, fromPlace, fromFaction}; }
    Account to() const { return {toArmy, toPlace, toFaction}; }
    bool isCoin() const { return fromFaction || toFaction; }
};

/// From that day on, the army's food comes from the place for as long as the way is open: see SupplyLines.h.
struct SupplyOrder {
    static constexpr std::string_view tableName = "supplyOrders";
    SupplyOrderId id;
    ArmyId army;
    Day day = 1;
    PlaceId place;            ///< or none, which ends the order before it
    bool getsThrough = false; ///< whatever stands in the way
    WL_FIELDS(SupplyOrder, id, army, day, place, getsThrough)
    ArmyId owner() const { return army; }
    std::pair<PlaceId, bool> value() const { return {place, place && getsThrough}; }
};

WL_ENUM(Want, Hunger, Unpaid);

/// The GM has settled what an army's want had cost it by that day. If it was waved away, it cost nothing.
struct Hardship {
    static constexpr std::string_view tableName = "hardships";
    HardshipId id;
    ArmyId army;
    Day day = 1;
    Want want = Want::Hunger;
    int morale = 0;      ///< lost, until that spell of want is over
    qint64 sequence = 0; ///< shared with the ledger entries of those who deserted
    WL_FIELDS(Hardship, id, army, day, want, morale, sequence)
    ArmyId owner() const { return army; }
};

WL_ENUM(Repeat, Never, Days, Monthly, Yearly);

struct Reminder {
    static constexpr std::string_view tableName = "reminders";
    ReminderId id;
    Day day = 1; ///< the first time
    QString text;
    Repeat repeat = Repeat::Never;
    int every = 7;           ///< days, for Repeat::Days
    std::optional<Day> last; ///< it does not repeat after this day
    bool stops = true;       ///< advancing stops for it
    bool secret = true;
    WL_FIELDS(Reminder, id, day, text, repeat, every, last, stops, secret)
};

/// Word of an army, whose place need not be true. The players or a faction learn how it stands on that day. One hero,
/// or anybody who is given a strength, gets only what scouts would tell: a rough number.
struct Sighting {
    static constexpr std::string_view tableName = "sightings";
    SightingId id;
    ArmyId army;
    Day day = 1;
    PlaceId place;                 ///< or none
    FactionId toldTo;              ///< or none, for all the players
    HeroId toldToHero;             ///< in place of any faction
    std::optional<Count> strength; ///< in place of the true number
    WL_FIELDS(Sighting, id, army, day, place, toldTo, toldToHero, strength)
    ArmyId owner() const { return army; }
};

/// What a hero was until the eve of that day. The hero's own row is the latest state: see heroOn().
struct HeroPast {
    static constexpr std::string_view tableName = "heroPasts";
    HeroPastId id;
    HeroId hero;
    Day day = 1;
    ArmyId army;
    HeroStats stats;
    bool retired = false;
    FactionId undercoverFor;
    WL_FIELDS(HeroPast, id, hero, day, army, stats, retired, undercoverFor)
    HeroId owner() const { return hero; }
};

} // namespace warledger
