#include "core/view/knowledge/Learning.h"

#include "core/base/Text.h"
#include "core/campaign/Battles.h"
#include "core/campaign/war/Dated.h"
#include "core/campaign/war/KeptForMap.h"
#include "core/campaign/war/Letters.h"
#include "core/campaign/war/Routes.h"

namespace warledger {

// What anybody may know: the places, who holds them, the battles and the public notes. And a side's own treaties.

namespace {

bool hasReached(const Learning& learning, const Sources& reader, const Position& where, Day day) {
    if (!postRulesOf(learning.truth).rumourPace)
        return true;
    const auto hears = [&](const auto& listener) {
        return learning.observations->hasReached(where, day, listener.first, listener.second.back().ends - 1);
    };
    // A commander's own army is the likeliest to have heard.
    const auto own = reader.eyes.find(learning.viewpoint.commandersArmy());
    return where && ((own != reader.eyes.end() && hears(*own)) || std::ranges::any_of(reader.eyes, hears) ||
                     std::ranges::any_of(reader.lookouts, hears));
}

} // namespace

Learning::Learning(const Viewpoint& from)
    : viewpoint(from), truth(from.truth()), today(from.day()), observations(Observations::of(truth)),
      positions(observations->positions()), sources(sourcesOf(from, *observations)) {
    for (const Sources& reader : sources) {
        for (const auto& [army, days] : reader.eyes) {
            if (const Track& track = positions.trackOf(army); !track.empty())
                firstDay = std::min(firstDay, track.front().begins);
        }
    }
    for (const BattleRecord* battle : battlesInOrder(truth)) {
        if (!from.isPublic(*battle))
            continue;
        std::vector<ArmyId> armies = battle->sides[FirstSide].armies;
        std::ranges::copy(battle->sides[SecondSide].armies, std::back_inserter(armies));
        const auto wasThere = [&](const Sources& reader) {
            return std::ranges::any_of(armies, [&](ArmyId army) {
                return reader.eyes.contains(army) && reader.inside.at(army) >= battle->day;
            });
        };
        const Position field = battle->place || armies.empty() ? positionOf(truth, battle->place)
                                                               : positions.positionOn(armies.front(), battle->day);
        if (std::ranges::all_of(sources, [&](const Sources& reader) {
                return wasThere(reader) || hasReached(*this, reader, field, battle->day);
            }))
            battlesHeardOf.push_back(battle);
    }
    sights = sightsFrom(from, sources, *observations, battlesHeardOf);
}

bool Learning::hasHeard(const Position& where, Day day) const {
    return day <= today &&
           std::ranges::all_of(sources, [&](const Sources& reader) { return hasReached(*this, reader, where, day); });
}

Day Learning::insideUntil(ArmyId army) const {
    const auto sight = sights.find(army);
    return sight == sights.end() ? beforeAll : sight->second.insideUntil;
}

bool Learning::showsStatistics(ArmyId army) const {
    return truth.settings().playersSeeStatistics || insideUntil(army) != beforeAll;
}

FactionId Learning::meet(FactionId faction) {
    if (const Faction* row = truth.find(faction); row && !known.find(faction))
        known.put(viewpoint.hides(faction) ? Faction{faction, Censor::blank(), unknownColour}
                                           : Faction{faction, row->name, row->colour, viewpoint.owns(faction)});
    return faction;
}

PlaceId Learning::visit(PlaceId place) {
    if (place && !known.find(place))
        known.put(Place{.id = place, .name = Censor::blank(), .hidden = true});
    return place;
}

namespace {

/// A route is secret if it leads to a secret place, or by way of junctions to nothing else.
void learnRoutes(const Campaign& truth, Campaign& known) {
    std::map<PlaceId, std::set<RouteId>> routesAt;
    for (const Route& route : truth.table<Route>()) {
        for (const PlaceId end : {route.first, route.second}) {
            if (!known.find(end))
                routesAt[end].insert(route.id);
        }
    }
    std::vector<PlaceId> deadEnds;
    for (const auto& [end, routes] : routesAt) {
        if (!isJunction(truth, end))
            deadEnds.push_back(end);
    }
    std::set<RouteId> secret;
    while (!deadEnds.empty()) {
        const PlaceId end = deadEnds.back();
        deadEnds.pop_back();
        for (const RouteId id : std::exchange(routesAt[end], {})) {
            const Route& route = *truth.table<Route>().find(id);
            secret.insert(id);
            const auto other = routesAt.find(route.first == end ? route.second : route.first);
            if (other != routesAt.end() && other->second.erase(id) > 0 && other->second.size() == 1)
                deadEnds.push_back(other->first);
        }
    }
    for (const Junction& junction : truth.table<Junction>()) {
        if (!routesAt[junction.id].empty())
            known.put(Junction{junction.id, junction.x, junction.y});
    }
    for (const Route& route : truth.table<Route>()) {
        if (!secret.contains(route.id))
            known.put(Route{route.id, route.first, route.second, route.length, route.days, route.kind, route.bends});
    }
}

/// What is known of the map, which is the same on every day for those who are kept from the same places.
struct Atlas {
    Campaign known;
    Censor censor;
};

Atlas atlasFor(const Viewpoint& viewpoint) {
    Atlas atlas;
    for (const Place& place : viewpoint.truth().places()) {
        if (viewpoint.hides(place.id)) {
            // An army or a battle often shares its name with a place, and stays public when that is not.
            atlas.censor.hideKind(place.name);
            atlas.censor.hideWordsOf(place.name);
        } else {
            atlas.known.put(Place{place.id, place.name, place.onMap, place.x, place.y, false, place.population});
            atlas.censor.allow(place.name);
        }
    }
    learnRoutes(viewpoint.truth(), atlas.known);
    return atlas;
}

void learnMap(Learning& learning) {
    static KeptForMap<Atlas, std::vector<PlaceId>> kept;
    std::vector<PlaceId> secret;
    for (const Place& place : learning.truth.places()) {
        if (place.hidden && learning.viewpoint.hides(place.id))
            secret.push_back(place.id);
    }
    const auto atlas = kept.get(learning.truth, secret, [&] { return atlasFor(learning.viewpoint); });
    learning.known.takeTable<Place>(atlas->known);
    learning.known.takeTable<Junction>(atlas->known);
    learning.known.takeTable<Route>(atlas->known);
    learning.placesCensor = atlas->censor;
}

} // namespace

void learnWorld(Learning& learning) {
    const Campaign& truth = learning.truth;
    Campaign& known = learning.known;
    const Settings& settings = truth.settings();
    // This also makes sure that a row with a new id takes the id of no true one.
    known.takeTable<MapImage>(truth);
    known.put(Settings{.title = settings.title,
                       .calendar = settings.calendar,
                       .today = learning.today,
                       .houseRules = settings.houseRules,
                       .descendingAc = settings.descendingAc,
                       .recovery = settings.recovery,
                       .playersSeeStatistics = settings.playersSeeStatistics,
                       .playersSeeOdds = settings.playersSeeOdds,
                       .war = settings.war});
    learnMap(learning);
    for (const Walls& walls : truth.table<Walls>()) {
        if (known.find(walls.place) && learning.knowsFirst(walls.place, walls.day))
            known.put(Walls{walls.id, walls.place, walls.day, walls.standing});
    }

    for (const JournalNote& note : truth.journal()) {
        if (!note.secret && (note.place ? learning.hasHeard(note.place, note.day) : note.day <= learning.today))
            known.put(JournalNote{note.id, note.day, learning.ifKnown(note.place), note.text});
    }
    for (const Reminder& one : truth.table<Reminder>()) {
        if (!one.secret && learning.viewpoint.isForPlayers())
            known.put(Reminder{one.id, one.day, one.text, one.repeat, one.every, one.last, one.stops, false});
    }
    for (const Faction& faction : truth.table<Faction>()) {
        if (learning.viewpoint.owns(faction.id))
            learning.meet(faction.id);
    }
}

void learnBattles(Learning& learning) {
    for (const BattleRecord* heard : learning.battlesHeardOf) {
        const BattleRecord& battle = *heard;
        BattleRecord told{.id = battle.id,
                          .name = battle.name,
                          .system = battle.system,
                          .status = battle.status,
                          .day = battle.day,
                          .sequence = battle.sequence,
                          .place = learning.ifKnown(battle.place),
                          .ending = battle.ending,
                          .rounds = battle.rounds};
        for (const Side side : bothSides) {
            const RecordSide& fought = battle.sides[side];
            told.sides[side] = {.name = fought.name,
                                .colour = learning.viewpoint.colourOf(fought.armies, fought.colour),
                                .fate = fought.fate};
            std::ranges::copy_if(fought.armies, std::back_inserter(told.sides[side].armies),
                                 [&](ArmyId army) { return learning.known.find(army) != nullptr; });
        }
        if (battle.tale && !battle.tale->playersText.isEmpty())
            told.tale = RewrittenTale{.playersText = battle.tale->playersText};
        learning.known.put(std::move(told));
    }
}

void learnPolitics(Learning& learning) {
    const Campaign& truth = learning.truth;
    const Viewpoint& viewpoint = learning.viewpoint;
    Campaign& known = learning.known;
    // Of a secret place they know only what it does to their own stores and treasury.
    for (const Place& place : truth.places()) {
        bool wasOurs = false;
        for (const Holding* holding : historyOf<Holding>(truth, place.id)) {
            const bool endsOurs = std::exchange(wasOurs, viewpoint.owns(holding->faction));
            const bool isPublic = !viewpoint.hides(place.id) || wasOurs;
            const bool isFirst = !holding->battle && known.table<Holding>().of(place.id).empty();
            if ((isPublic || endsOurs) &&
                (isFirst ? learning.knowsFirst(place.id, holding->day) : learning.hasHeard(place.id, holding->day)))
                known.put(Holding{holding->id, learning.visit(place.id), holding->day,
                                  isPublic ? learning.meet(holding->faction) : FactionId(),
                                  learning.ifKnown(holding->battle)});
        }
    }
    for (const Siege& siege : truth.table<Siege>()) {
        const bool isOurs = viewpoint.owns(siege.besieger) || viewpoint.owns(siege.defender);
        if ((viewpoint.hides(siege.place) && !isOurs) || !learning.hasHeard(siege.place, siege.day))
            continue;
        const bool isPublic = !viewpoint.hides(siege.place);
        const auto party = [&](FactionId faction) {
            return isPublic ? learning.meet(faction) : learning.ifKnown(faction);
        };
        Siege told{siege.id, learning.visit(siege.place), siege.day, party(siege.besieger), party(siege.defender)};
        if (siege.ends && learning.hasHeard(siege.place, *siege.ends)) {
            told.ends = siege.ends;
            told.outcome = siege.outcome;
            told.battle = learning.ifKnown(siege.battle);
        }
        known.put(told);
    }
    for (const Pact& pact : truth.table<Pact>()) {
        const auto isParty = [&](const std::set<FactionId>& pool) {
            return pool.contains(pact.first) || pool.contains(pact.second);
        };
        if (pact.day <= learning.today && std::ranges::all_of(viewpoint.pools(), isParty) &&
            !viewpoint.hides(pact.first) && !viewpoint.hides(pact.second))
            known.put(Pact{pact.id, learning.meet(pact.first), learning.meet(pact.second), pact.day, pact.ends});
    }
}

void learnLetters(Learning& learning) {
    const HeroId reader = learning.viewpoint.edition().commander;
    const Campaign& truth = learning.truth;
    for (const Letter& letter : reader ? truth.table<Letter>() : Table<Letter>()) {
        using enum KnownLetter::How;
        const bool isSent = letter.sender == reader;
        const Day day = isSent ? letter.day : letter.arrives;
        if ((isSent || letter.reader() == reader) && day <= learning.today)
            learning.letters.push_back({isSent               ? Sent
                                        : letter.interceptor ? Intercepted
                                                             : Received,
                                        truth.nameOf(letter.sender), truth.nameOf(letter.recipient), letter.day, day,
                                        letter.text, letter.carriesNews, truth.nameOf(letter.marchTo)});
    }
    sortStably(learning.letters, &KnownLetter::day);
}

} // namespace warledger
