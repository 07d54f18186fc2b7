#include "core/campaign/war/ArmyPositions.h"

#include "core/base/Text.h"
#include "core/campaign/war/Dated.h"

#include <QHash>
#include <numeric>

namespace warledger {
namespace {

/// The share of a leg for an army that joins it from another road, and so is at neither end.
constexpr double justLeft = 1e-5;

/// A placing, a battle, an order or a retirement. Within a day, orders come last: an army sets out from where the day
/// left it.
struct TrackEvent {
    Day day = 1;
    qint64 sequence = 0;
    PlaceId place;
    bool isBattle = false;
    const MarchOrder* order = nullptr;
    bool retires = false;
};

Stretch standing(Day day, const Position& position, const MarchOrder* order) {
    return {day, never, position, position, day, order, false};
}

Stretch legTo(const Position& start, Day day, const Waypoint& stop, const Position& there, const MarchOrder& order,
              QSizeF extent) {
    Position from = start;
    if (start.place() || (start.to != stop.place && start.from != stop.place))
        from = {start.nearest(), stop.place, start && !start.place() ? justLeft : 0, start.point};
    else if (start.from == stop.place)
        from = {start.to, start.from, 1 - start.share, start.point};
    const Position finish{from.from, stop.place, 1, there.point};
    return {day, never, from, finish, stop.day, &order, true, &stop, day, from, extent};
}

/// Drops what would have come after that time, and says where the army then is.
Position cutTrack(Track& track, double time) {
    while (!track.empty() && track.back().begins > time)
        track.pop_back();
    return track.empty() ? Position() : track.back().at(time);
}

void followHalt(Track& track, const MarchOrder& halt) {
    const auto leg = std::ranges::find_if(track, [&](const Stretch& one) {
        return one.moving && one.finish.to == halt.shortOf && one.begins == halt.day && one.arrives == halt.day;
    });
    Position here;
    if (leg != track.end()) {
        leg->reaches = 1 - halt.early;
        here = leg->after(leg->reaches);
        track.erase(leg + 1, track.end());
    } else {
        const double time = halt.day - (halt.shortOf ? 0 : halt.early);
        here = cutTrack(track, time);
        if (track.empty() || !track.back().moving)
            return;
        track.back().reaches = track.back().doneBy(time);
    }
    // A halt on the day of setting out, or of passing through, leaves the army standing as it was.
    if (here.place() && track.back().begins == halt.day && track.size() > 1)
        track.pop_back();
    else
        track.push_back(standing(halt.day, here, nullptr));
}

void followOrder(const Campaign& campaign, Track& track, const MarchOrder& order) {
    if (order.stops.empty())
        return followHalt(track, order);
    Position here = cutTrack(track, order.day);
    Day day = order.day;
    const QSizeF extent = extentOf(campaign);
    for (const Waypoint& stop : order.stops) {
        const Position there = positionOf(campaign, stop.place);
        track.push_back(legTo(here, day, stop, there, order, extent));
        here = there;
        day = stop.day;
        track.push_back(standing(day, here, &order));
    }
}

void followArrival(const Campaign& campaign, Track& track, const TrackEvent& event) {
    const auto after = std::ranges::upper_bound(track, event.day, {}, &Stretch::begins);
    if (after != track.begin() && std::prev(after)->at(event.day).place() == event.place &&
        (event.isBattle || !std::prev(after)->order))
        return;
    cutTrack(track, event.day);
    track.push_back(standing(event.day, positionOf(campaign, event.place), nullptr));
}

/// The track without the days of the retirement.
Track withoutDaysOf(const Track& track, const Retirement& retirement) {
    Track kept;
    const Day returns = retirement.ends.value_or(never);
    for (const Stretch& stretch : track) {
        if (stretch.begins < retirement.day || stretch.begins >= returns) {
            kept.push_back(stretch);
        } else if (stretch.ends > returns) {
            Stretch& rest = kept.emplace_back(stretch);
            rest.start = stretch.at(returns);
            rest.begins = returns;
        }
    }
    return kept;
}

Track trackFrom(const Campaign& campaign, const Army& army, std::vector<TrackEvent>& events) {
    std::ranges::sort(events, {}, [](const TrackEvent& event) {
        return std::tuple(event.day, event.order != nullptr, event.sequence);
    });
    Track track;
    track.reserve(
        std::accumulate(events.begin(), events.end(), events.size(), [](std::size_t sum, const TrackEvent& event) {
            return sum + (event.order ? 2 * event.order->stops.size() : 0);
        }));
    for (const TrackEvent& event : events) {
        if (event.order)
            followOrder(campaign, track, *event.order);
        else if (event.place)
            followArrival(campaign, track, event);
        else if (const Position here = event.retires ? cutTrack(track, event.day - 1) : Position())
            track.push_back(standing(event.day, here, nullptr));
    }
    for (std::size_t at = 0; at < track.size(); ++at)
        track[at].ends = at + 1 < track.size() ? track[at + 1].begins : never;
    for (const Retirement* retirement : campaign.table<Retirement>().of(army.id))
        track = withoutDaysOf(track, *retirement);
    return track;
}

} // namespace

Position positionOf(const Campaign& campaign, PlaceId place) {
    const Place* row = campaign.find(place);
    return {place, place, 0, row && row->onMap ? std::optional(QPointF(row->x, row->y)) : std::nullopt};
}

QString describe(const Campaign& campaign, const Position& position) {
    if (!position)
        return {};
    // No word here has to agree with a name, and a long war has thousands of these.
    const QString to = campaign.nameOf(position.to).inSentence();
    if (position.place())
        return fill(Text::tr("at %1"), to);
    if (!position.from)
        return fill(Text::tr("on the way to %1"), to);
    return fill(Text::tr("between %1 and %2"), campaign.nameOf(position.from).inSentence(), to);
}

Position Stretch::at(double time) const {
    return moving ? after(doneBy(time)) : start;
}

double Stretch::doneBy(double time) const {
    return arrives <= setsOut ? 1 : std::clamp((time - setsOut) / (arrives - setsOut), 0.0, 1.0);
}

Position Stretch::after(double done) const {
    if (done >= 1)
        return {finish.to, finish.to, 0, finish.point};
    if (done <= 0 && origin.share <= 0 && origin.from)
        return {origin.from, origin.from, 0, origin.point};
    Position position{origin.from, origin.to, origin.share + done * (1 - origin.share)};
    if (const Path way = path(); !way.empty())
        position.point = pointAlong(way, done, extent);
    return position;
}

Path Stretch::path() const {
    return moving && origin.point && finish.point ? pathThrough(*origin.point, stop->bends, *finish.point) : Path();
}

bool Stretch::isArrival() const {
    return !moving && order && order->stops.back().place == start.to && order->stops.back().day == begins;
}

ArmyPositions::ArmyPositions(const Campaign& campaign) : m_campaign(campaign) {
    std::map<ArmyId, std::vector<TrackEvent>> events;
    for (const March& march : m_campaign.marches())
        events[march.army].push_back({march.day, march.id.value, march.place});
    for (const MarchOrder& order : m_campaign.table<MarchOrder>())
        events[order.army].push_back({order.day, order.id.value, {}, false, &order});
    for (const BattleRecord& battle : m_campaign.battles()) {
        if (battle.status == BattleStatus::Planned)
            continue;
        for (const RecordSide& side : battle.sides) {
            for (const ArmyId army : side.armies)
                events[army].push_back({battle.day, std::max(battle.sequence, battle.id.value), battle.place, true});
        }
    }
    for (const Retirement& retirement : m_campaign.table<Retirement>())
        events[retirement.army].push_back({.day = retirement.day, .retires = true});

    for (const Army& army : m_campaign.armies()) {
        m_allegiances[army.id] = historyOf<Allegiance>(m_campaign, army.id);
        if (const auto own = events.find(army.id); own != events.end()) {
            if (Track track = trackFrom(m_campaign, army, own->second); !track.empty())
                m_tracks[army.id] = std::move(track);
        }
    }
}

const Track& ArmyPositions::trackOf(ArmyId army) const {
    static const Track none;
    const auto found = m_tracks.find(army);
    return found == m_tracks.end() ? none : found->second;
}

const Stretch* ArmyPositions::stretchOn(ArmyId army, Day day) const {
    const Track& track = trackOf(army);
    const auto after = std::ranges::upper_bound(track, day, {}, &Stretch::begins);
    return after == track.begin() || std::prev(after)->ends <= day ? nullptr : &*std::prev(after);
}

Position ArmyPositions::positionOn(ArmyId army, Day day) const {
    const Stretch* stretch = stretchOn(army, day);
    return stretch ? stretch->at(day) : Position();
}

const MarchOrder* ArmyPositions::marchOn(ArmyId army, Day day) const {
    const Stretch* stretch = stretchOn(army, day);
    return stretch && stretch->moving ? stretch->order : nullptr;
}

Path ArmyPositions::wayAhead(ArmyId army, Day day) const {
    const Stretch* leg = stretchOn(army, day);
    if (!leg || !leg->moving)
        return {};
    Path way = leg->path();
    if (!way.empty()) {
        way = partOf(way, leg->doneBy(day), 1, leg->extent);
        way.erase(way.begin());
    }
    for (const Waypoint* stop = leg->stop + 1; stop != std::to_address(leg->order->stops.end()); ++stop) {
        if (const std::optional<QPointF> point = positionOf(m_campaign, stop->place).point) {
            for (const MapPoint& bend : stop->bends)
                way.emplace_back(bend.x, bend.y);
            way.push_back(*point);
        }
    }
    return way;
}

FactionId ArmyPositions::factionOf(ArmyId army, Day day) const {
    const auto found = m_allegiances.find(army);
    if (found == m_allegiances.end())
        return {};
    const auto after = std::ranges::upper_bound(found->second, day, {}, &Allegiance::day);
    return after == found->second.begin() ? FactionId() : (*std::prev(after))->faction;
}

bool ArmyPositions::areComrades(ArmyId one, ArmyId other, Day day) const {
    const FactionId faction = factionOf(one, day);
    return faction && faction == factionOf(other, day);
}

bool ArmyPositions::areHostile(ArmyId one, ArmyId other, Day day) const {
    return areHostile(factionOf(one, day), factionOf(other, day), day);
}

bool ArmyPositions::areHostile(FactionId one, FactionId other, Day day) const {
    if (!one || !other)
        return true;
    return one != other &&
           std::ranges::none_of(m_campaign.table<Pact>().of(Pact{{}, one, other}.owner()), [&](const Pact* pact) {
               return std::minmax(pact->first, pact->second) == std::minmax(one, other) && pact->day <= day &&
                      day < pact->ends.value_or(never);
           });
}

bool ArmyPositions::isInside(ArmyId army, const Siege& siege, Day day) const {
    const Stretch* stretch = stretchOn(army, day);
    if (!stretch || stretch->at(day).place() != siege.place || factionOf(army, day) == siege.besieger ||
        areHostile(factionOf(army, day), siege.defender, day))
        return false;
    if (stretch->moving && stretch != trackOf(army).data())
        --stretch;
    return !stretch->order || stretch->begins <= siege.day;
}

} // namespace warledger
