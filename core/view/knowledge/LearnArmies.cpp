#include "core/view/knowledge/Learning.h"

#include "core/campaign/Ledger.h"
#include "core/campaign/war/Dated.h"

namespace warledger {

// An army of their own, or with a spy in it, is known in full. Any other is known as it was on the days when it was
// seen.

namespace {

/// They learn of a change of sides when they next see the army, unless it was theirs.
void learnAllegiances(Learning& learning, ArmyId army, const Sight& sight) {
    const std::vector<const Allegiance*> history = historyOf<Allegiance>(learning.truth, army);
    FactionId latest;
    for (std::size_t at = 0; at < history.size() && history[at]->day <= learning.today; ++at) {
        const Allegiance& row = *history[at];
        const std::optional<Day> seen =
            row.day - 1 == sight.insideUntil && at > 0 && !learning.viewpoint.edition().commander
                ? row.day
                : sight.noticed.firstFrom(row.day);
        // A battle earlier on the day of a change was still fought for the old side.
        const Day ends = at + 1 < history.size() ? history[at + 1]->day + (latest ? 0 : 1) : never;
        if (seen && *seen < ends && row.faction != latest) {
            learning.known.put(Allegiance{row.id, army, latest ? *seen : always, learning.meet(row.faction)});
            latest = row.faction;
        }
    }
}

void learnRetirements(Learning& learning, ArmyId army, const Sight& sight) {
    for (const Retirement* row : learning.truth.table<Retirement>().of(army)) {
        const std::optional<Day> seen = sight.close.firstFrom(row->day - 1);
        // A commander who parted from an army on the eve of its retirement has not heard of that.
        if (learning.viewpoint.edition().commander && army != learning.viewpoint.commandersArmy() &&
            !sight.close.firstFrom(row->day))
            continue;
        if (row->day > learning.today || !seen || *seen >= row->ends.value_or(never))
            continue;
        learning.known.put(Retirement{
            row->id, army, std::max(row->day, *seen), row->ends ? sight.noticed.firstFrom(*row->ends) : std::nullopt,
            row->day - 1 <= sight.insideUntil ? learning.ifKnown(row->mergedInto) : ArmyId()});
    }
}

/// The part of one line's ledger that the audience has. What happened out of their sight is one adjustment on the
/// day when they next saw the army.
std::vector<TroopEntry> knownEntriesOf(const Learning& learning, const Troop& troop, const Sight& sight) {
    const bool isInside = sight.insideUntil == learning.today;
    std::vector<TroopEntry> entries;
    std::map<std::pair<Day, qint64>, TroopEntry> unseen;
    for (const TroopEntry* entry : learning.truth.troopLedger().of(troop.id)) {
        const BattleRecord* battle = learning.truth.find(entry->battle);
        const bool isExpected = isInside && isReturn(entry->kind) && battle && battle->day <= learning.today;
        const bool isInPublic =
            learning.known.find(entry->battle) && !isReturn(entry->kind) && entry->kind != TroopChange::Shortfall;
        if (entry->day <= sight.insideUntil || isExpected || isInPublic) {
            entries.push_back({entry->id, troop.id, entry->day, entry->sequence, entry->kind, entry->change,
                               entry->involved, learning.ifKnown(entry->battle)});
        } else if (const std::optional<Day> seen = sight.close.firstFrom(entry->day)) {
            const qint64 sequence = *seen == entry->day ? entry->sequence : 0;
            const TroopEntry first{entry->id, troop.id, *seen, sequence, TroopChange::Adjusted};
            unseen.try_emplace({*seen, sequence}, first).first->second.change += entry->change;
        }
    }
    for (const auto& [moment, adjustment] : unseen) {
        if (adjustment.change != 0)
            entries.push_back(adjustment);
    }
    return entries;
}

void learnOrders(Learning& learning, ArmyId army, const Sight& sight, Day until, const std::set<OrderId>& inThePost) {
    for (const MarchOrder* order : learning.truth.table<MarchOrder>().of(army)) {
        // An army knows the marches that it has been given, but not where it will be stopped or beaten.
        const bool isGiven = sight.insideUntil == learning.today && !order->stops.empty() && !order->battle &&
                             !inThePost.contains(order->id);
        if (order->day > until && !isGiven)
            continue;
        MarchOrder told{order->id, army, order->day, {}, order->early, learning.ifKnown(order->battle)};
        told.byWater = order->byWater && order->day <= sight.insideUntil;
        told.shortOf = learning.visit(order->shortOf);
        const auto isSecret = [&](PlaceId place) { return place && learning.viewpoint.hides(place); };
        const Position start = learning.positions.positionOn(army, order->day);
        bool leavesSecret = isSecret(start.from) || (!start.place() && isSecret(start.to));
        for (const Waypoint& stop : order->stops) {
            // An open map shows the road that an army is on, but not where it goes from there.
            if (order->day > sight.insideUntil && !told.stops.empty() && told.stops.back().day > until)
                break;
            // The bends of a leg would show the way to a secret place at either end of it.
            const bool showsBends = !std::exchange(leavesSecret, isSecret(stop.place)) && !isSecret(stop.place);
            told.stops.push_back(
                {learning.visit(stop.place), stop.day, showsBends ? stop.bends : std::vector<MapPoint>()});
        }
        learning.known.put(std::move(told));
    }
}

} // namespace

void learnArmies(Learning& learning) {
    for (const auto& [id, sight] : learning.sights) {
        const Army& army = *learning.truth.find(id);
        learning.known.put(Army{.id = id,
                                .name = army.name,
                                .colour = army.colour,
                                .morale = learning.showsStatistics(id) ? army.morale : 0,
                                .roughStrength = learning.viewpoint.isRough(id),
                                .arms = army.arms,
                                .picture = army.picture});
    }
    for (const auto& [id, sight] : learning.sights) {
        learnAllegiances(learning, id, sight);
        learnRetirements(learning, id, sight);
        for (const Home* home : learning.truth.table<Home>().of(id)) {
            if (home->day <= sight.insideUntil)
                learning.known.put(Home{home->id, id, home->day, learning.ifKnown(home->place)});
        }
    }
    for (const Sighting& sighting : learning.truth.table<Sighting>()) {
        if (wasTold(learning.viewpoint, learning.sources, sighting))
            learning.known.put(Sighting{sighting.id, sighting.army, sighting.day, sighting.place});
    }
}

void learnTroops(Learning& learning) {
    std::vector<TroopEntry> ledger;
    for (const Troop& troop : learning.truth.troops()) {
        const auto sight = learning.sights.find(troop.army);
        if (sight == learning.sights.end() || learning.viewpoint.hides(troop))
            continue;
        const std::vector<TroopEntry> entries = knownEntriesOf(learning, troop, sight->second);
        if (entries.empty())
            continue;
        ledger.insert(ledger.end(), entries.begin(), entries.end());
        learning.known.put(
            Troop{.id = troop.id,
                  .army = troop.army,
                  .name = troop.name,
                  .stats = learning.showsStatistics(troop.army) ? troop.stats : TroopStats(),
                  .retired = sight->second.insideUntil == learning.today && troop.isClosedOn(learning.today),
                  .position = troop.position});
    }
    // Those who return to a line that has been merged join its successor.
    for (const Troop& troop : learning.truth.troops()) {
        const Troop* row = learning.known.find(troop.id);
        if (row && row->retired && learning.known.find(troop.mergedInto)) {
            Troop merged = *row;
            merged.mergedInto = troop.mergedInto;
            merged.mergedOn = troop.mergedOn;
            learning.known.put(std::move(merged));
        }
    }
    std::ranges::sort(ledger, {}, &TroopEntry::id);
    for (TroopEntry& entry : ledger)
        learning.known.put(std::move(entry));
}

void learnMovements(Learning& learning) {
    const bool isOpen = learning.truth.settings().war.openMap;
    std::set<OrderId> inThePost;
    for (const Letter& letter : learning.truth.table<Letter>())
        inThePost.insert(letter.marchOrder);
    for (const auto& [army, sight] : learning.sights) {
        const Day until = isOpen ? learning.today : sight.insideUntil;
        for (const March* placing : learning.truth.marches().of(army)) {
            if (placing->day <= until)
                learning.known.put(March{placing->id, army, placing->day, learning.visit(placing->place)});
        }
        learnOrders(learning, army, sight, until, inThePost);
    }
    // A battle that they know nothing of, or whose place is secret, has still brought their army to where it stands.
    for (const BattleRecord& battle : learning.truth.battles()) {
        const BattleRecord* told = learning.known.find(battle.id);
        if (battle.status == BattleStatus::Planned || !battle.place || (told && told->place))
            continue;
        for (const RecordSide& side : battle.sides) {
            for (const ArmyId army : side.armies) {
                const Stretch* stay = learning.positions.stretchOn(army, battle.day);
                const Day until = isOpen && learning.known.find(army) ? learning.today : learning.insideUntil(army);
                if (battle.day <= until && stay && !stay->isArrival() &&
                    learning.positions.positionOn(army, battle.day).place() == battle.place &&
                    learning.positions.positionOn(army, battle.day - 1).place() != battle.place &&
                    std::ranges::count(learning.known.marches().of(army), battle.day, &March::day) == 0)
                    learning.known.put(March{{}, army, battle.day, learning.visit(battle.place)});
            }
        }
    }
}

} // namespace warledger
