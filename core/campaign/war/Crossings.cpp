#include "core/campaign/war/Crossings.h"

#include <cmath>

namespace warledger {
namespace {

/// The map as it is measured here: one wide, and as high as its scale says.
QSizeF unitExtentOf(const Campaign& campaign) {
    const QSizeF extent = extentOf(campaign);
    return {1, extent.height() / extent.width()};
}

double normOf(QPointF step) {
    return std::sqrt(QPointF::dotProduct(step, step));
}

double turnOf(QPointF one, QPointF other) {
    return one.x() * other.y() - one.y() * other.x();
}

/// A leg of a march, or as a single point a stay by the roadside.
struct Trace {
    ArmyId army;
    const Stretch* stretch = nullptr;
    Day first = 1;
    Day last = 1;
    Path points;
    std::vector<double> distances; ///< of each point, from the first

    double length() const { return distances.back(); }
    /// The first point that is further than that, or the last.
    std::size_t pointAfter(double distance) const {
        return static_cast<std::size_t>(std::upper_bound(distances.begin(), distances.end() - 1, distance) -
                                        distances.begin());
    }
    QPointF at(double distance) const {
        const std::size_t next = pointAfter(distance);
        if (next == 0 || distances[next] <= distance)
            return points[next];
        const double share = (distance - distances[next - 1]) / (distances[next] - distances[next - 1]);
        return points[next - 1] + (points[next] - points[next - 1]) * share;
    }
};

/// A straight piece of a trace.
struct Stride {
    QPointF from;
    QPointF to;
    double begins = 0; ///< as a distance along the trace

    /// The distance along the trace of a point that lies on this piece.
    std::optional<double> distanceOf(QPointF point) const {
        const double length = normOf(to - from);
        const double ahead =
            length > 0 ? std::clamp(QPointF::dotProduct(point - from, to - from) / length, 0.0, length) : 0;
        const QPointF nearest = length > 0 ? from + (to - from) * (ahead / length) : from;
        return normOf(point - nearest) < sameSpot ? std::optional(begins + ahead) : std::nullopt;
    }
};

/// The part of a trace that is walked on one day.
struct DaysWalk {
    const Trace* trace = nullptr;
    double from = 0;
    double to = 0;
    QPointF low; ///< the corners of a box round it
    QPointF high;

    DaysWalk(const Trace& whole, Day day) : trace(&whole) {
        if (const Stretch& leg = *whole.stretch; leg.moving) {
            to = std::min(leg.reaches, leg.doneBy(day)) * whole.length();
            from = leg.arrives <= leg.setsOut ? 0 : std::min(to, leg.doneBy(day - 1) * whole.length());
        }
        low = high = whole.at(from);
        forEachStride([this](const Stride& stride) {
            low = {std::min(low.x(), stride.to.x()), std::min(low.y(), stride.to.y())};
            high = {std::max(high.x(), stride.to.x()), std::max(high.y(), stride.to.y())};
        });
        high += QPointF(sameSpot, sameSpot);
    }

    template <class Visit>
    void forEachStride(const Visit& visit) const {
        Stride stride{trace->at(from), {}, from};
        for (std::size_t next = trace->pointAfter(from); trace->distances[next] < to; ++next) {
            stride.to = trace->points[next];
            visit(stride);
            stride = {stride.to, {}, trace->distances[next]};
        }
        stride.to = trace->at(to);
        visit(stride);
    }

    bool beginsAt(double distance) const { return trace->stretch->moving && distance < from + 3 * sameSpot; }
    bool endsAt(double distance) const { return distance > to - 3 * sameSpot; }
    bool isPlaceAt(double distance) const {
        return trace->stretch->moving && distance > trace->length() - 3 * sameSpot;
    }
};

/// One spot, as a distance along each of two traces.
using Contact = PerSide<double>;

/// Where two pieces touch or cross, in the order of the first. Pieces that overlap give both ends of the overlap.
std::vector<Contact> contactsOf(const Stride& one, const Stride& two) {
    std::vector<Contact> contacts;
    const QPointF along = one.to - one.from;
    const double margin = sameSpot * (std::abs(along.x()) + std::abs(along.y()));
    // Most pieces lie wholly to one side of the other.
    if (const auto [low, high] = std::minmax({turnOf(along, two.from - one.from), turnOf(along, two.to - one.from)});
        low > margin || high < -margin)
        return contacts;
    const auto test = [&](QPointF point) {
        if (const std::optional<double> first = one.distanceOf(point)) {
            if (const std::optional<double> second = two.distanceOf(point))
                contacts.push_back({*first, *second});
        }
    };
    for (const QPointF end : {one.from, one.to, two.from, two.to})
        test(end);
    if (const double turn = turnOf(one.to - one.from, two.to - two.from); contacts.empty() && turn != 0)
        test(one.from + (one.to - one.from) * (turnOf(two.from - one.from, two.to - two.from) / turn));
    std::ranges::sort(contacts, {}, [](const Contact& contact) { return contact[FirstSide]; });
    return contacts;
}

/// Where the two walks meet, if they do.
std::optional<Contact> meetingPointOf(const DaysWalk& one, const DaysWalk& two) {
    std::vector<Contact> spots;
    std::vector<Contact> headOn;
    std::vector<Contact> alongside;
    one.forEachStride([&](const Stride& first) {
        two.forEachStride([&](const Stride& second) {
            const std::vector<Contact> contacts = contactsOf(first, second);
            if (contacts.empty())
                return;
            const Contact& low = contacts.front();
            const Contact& high = contacts.back();
            if (high[FirstSide] - low[FirstSide] < 3 * sameSpot)
                spots.push_back(low);
            else if (high[SecondSide] < low[SecondSide])
                headOn.push_back({(low[FirstSide] + high[FirstSide]) / 2, (low[SecondSide] + high[SecondSide]) / 2});
            else
                alongside.insert(alongside.end(), {low, high});
        });
    });
    if (!headOn.empty())
        return headOn[headOn.size() / 2];
    if (!alongside.empty()) {
        // They join at a junction, or the one that began the day ahead is caught up.
        const bool oneLeads = one.beginsAt(alongside.front()[FirstSide]);
        const bool twoLeads = two.beginsAt(alongside.front()[SecondSide]);
        const Contact& last = alongside.back();
        spots.clear();
        if (!oneLeads && !twoLeads)
            spots.push_back(alongside.front());
        else if (oneLeads != twoLeads && (oneLeads ? one.endsAt(last[FirstSide]) : two.endsAt(last[SecondSide])))
            spots.push_back(last);
    }
    // Where an army began the day it was on the day before, and a place has meetings of its own.
    const auto spot = std::ranges::find_if(spots, [&](const Contact& at) {
        return !one.beginsAt(at[FirstSide]) && !two.beginsAt(at[SecondSide]) && !one.isPlaceAt(at[FirstSide]) &&
               !two.isPlaceAt(at[SecondSide]);
    });
    return spot == spots.end() ? std::nullopt : std::optional(*spot);
}

HaltPoint haltOn(const Trace& trace, double distance, Day day) {
    const Stretch& leg = *trace.stretch;
    if (!leg.moving)
        return {};
    const double done = distance / trace.length();
    if (leg.arrives <= leg.setsOut)
        return {1 - done, leg.finish.to};
    const double early = day - (leg.setsOut + done * (leg.arrives - leg.setsOut));
    return {early < 1e-9 ? 0 : std::min(early, 1 - 1e-9)};
}

/// Those of the days from `first` to `last`.
std::vector<Trace> tracesOf(const ArmyPositions& positions, Day first, Day last) {
    const double height = unitExtentOf(positions.campaign()).height();
    std::vector<Trace> traces;
    for (const auto& [army, track] : positions.tracks()) {
        for (const Stretch& stretch : track) {
            const bool takesDays = stretch.moving && stretch.arrives > stretch.setsOut;
            Trace trace{army, &stretch, std::max(first, stretch.begins + (takesDays ? 1 : 0)),
                        std::min(last, stretch.ends)};
            if (trace.first > trace.last || !stretch.start.point || (!stretch.moving && stretch.start.place()))
                continue;
            trace.points = stretch.moving ? stretch.path() : Path{*stretch.start.point};
            for (std::size_t at = 0; at < trace.points.size(); ++at) {
                trace.points[at].ry() *= height;
                trace.distances.push_back(
                    at == 0 ? 0 : trace.distances.back() + normOf(trace.points[at] - trace.points[at - 1]));
            }
            if (!trace.points.empty() && (!stretch.moving || trace.length() > sameSpot))
                traces.push_back(std::move(trace));
        }
    }
    return traces;
}

/// Sweeps across the map, so that a walk is held only against those whose boxes it touches.
void addCrossings(const ArmyPositions& positions, const std::vector<const Trace*>& afoot, Day day,
                  std::vector<Crossing>& crossings) {
    std::vector<DaysWalk> walks;
    walks.reserve(afoot.size());
    for (const Trace* trace : afoot)
        walks.emplace_back(*trace, day);
    std::ranges::sort(walks, {}, [](const DaysWalk& walk) { return std::pair(walk.low.x(), walk.trace); });
    for (auto left = walks.begin(); left != walks.end(); ++left) {
        for (auto right = left + 1; right != walks.end() && right->low.x() <= left->high.x(); ++right) {
            if (right->low.y() > left->high.y() || left->low.y() > right->high.y())
                continue;
            // The first is the one that set out last, and never one that stands.
            const auto rank = [](const DaysWalk& walk) {
                return std::tuple(walk.trace->stretch->moving, walk.trace->stretch->begins, walk.trace->army);
            };
            const DaysWalk& one = rank(*left) > rank(*right) ? *left : *right;
            const DaysWalk& two = &one == &*left ? *right : *left;
            const Trace& first = *one.trace;
            const Trace& second = *two.trace;
            if (!first.stretch->moving || first.army == second.army)
                continue;
            if (const std::optional<Contact> spot = meetingPointOf(one, two);
                spot && positions.areHostile(first.army, second.army, day))
                crossings.push_back(
                    {day,
                     first.stretch->after((*spot)[FirstSide] / first.length()),
                     {first.army, second.army},
                     {haltOn(first, (*spot)[FirstSide], day), haltOn(second, (*spot)[SecondSide], day)}});
        }
    }
}

} // namespace

std::vector<Crossing> crossingsOf(const ArmyPositions& positions, Day first, Day last) {
    const std::vector<Trace> traces = tracesOf(positions, first, last);
    std::vector<std::pair<Day, const Trace*>> coming;
    for (const Trace& trace : traces)
        coming.emplace_back(trace.first, &trace);
    std::ranges::sort(coming);
    std::vector<Crossing> crossings;
    std::vector<const Trace*> afoot;
    auto next = coming.begin();
    for (Day day = first;; ++day) {
        std::erase_if(afoot, [day](const Trace* trace) { return trace->last < day; });
        if (std::ranges::none_of(afoot, [](const Trace* trace) { return trace->stretch->moving; })) {
            if (next == coming.end())
                return crossings;
            day = next->first;
            std::erase_if(afoot, [day](const Trace* trace) { return trace->last < day; });
        }
        for (; next != coming.end() && next->first == day; ++next)
            afoot.push_back(next->second);
        if (afoot.size() > 1)
            addCrossings(positions, afoot, day, crossings);
    }
}

} // namespace warledger
