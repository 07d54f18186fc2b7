#include "core/view/BattleSurroundings.h"

#include "core/base/Text.h"
#include "core/view/Words.h"
#include "core/view/knowledge/Knowledge.h"
#include <QPolygonF>

namespace warledger {

namespace {

/// The march that brought the army to the field within a month of the battle, if they know of one.
const MarchOrder* approachOf(const Knowledge& known, ArmyId army, const BattleRecord& battle) {
    constexpr int month = 30;
    const Track& track = known.positions().trackOf(army);
    auto stretch = std::ranges::upper_bound(track, battle.day, {}, &Stretch::begins);
    // It may have marched off again on the day of the battle.
    for (; stretch != track.begin() && std::prev(stretch)->ends >= battle.day; --stretch) {
        const Stretch& stay = *std::prev(stretch);
        if (!stay.moving && stay.order && stay.start.place() == battle.place && stay.order->day < battle.day &&
            battle.day - stay.begins <= month)
            return stay.order;
    }
    return nullptr;
}

} // namespace

SurroundingsFinder::SurroundingsFinder(const Knowledge& known, const MapView& whole) : m_known(known), m_whole(whole) {
    constexpr double hair = 1e-6; // a rectangle without width meets no other
    for (const MapView::Way& route : whole.routes)
        m_routeBounds.push_back(
            QPolygonF(QList(route.path.begin(), route.path.end())).boundingRect().adjusted(0, 0, hair, hair));
}

std::optional<BattleSurroundings> SurroundingsFinder::around(const BattleSummary& battle) const {
    const Campaign& campaign = m_known.campaign();
    const BattleRecord& record = *campaign.find(battle.id);
    const auto field = std::ranges::find(m_whole.places, record.place, &MapView::Site::id);
    if (!record.place || field == m_whole.places.end())
        return std::nullopt;
    BattleSurroundings near{{.day = battle.day,
                             .date = battle.date,
                             .kinds = m_whole.kinds,
                             .extent = m_whole.extent,
                             .unit = m_whole.unit}};
    std::vector<MapView::Site> starts;
    QPolygonF points{field->position};
    QStringList marches;
    for (const BattleSummary::Party& side : battle.sides) {
        for (const ArmyId army : side.armies) {
            const MarchOrder* order = approachOf(m_known, army, record);
            const Position start = order ? m_known.positions().positionOn(army, order->day) : Position();
            if (!start.point || !m_known.knows(start.nearest()))
                continue;
            MapView::Force force{.id = army,
                                 .name = campaign.nameOf(army),
                                 .colour = QColor(campaign.find(army)->colour),
                                 .headcount = m_known.sizeOf(army, order->day).total,
                                 .way = m_known.positions().wayAhead(army, order->day)};
            force.factionColour = force.colour;
            force.emblem = emblemOf(*campaign.find(army));
            // The march may have been meant to go farther.
            if (const auto end = std::ranges::find(force.way, field->position); end != force.way.end())
                force.way.erase(end + 1, force.way.end());
            points << *start.point;
            std::ranges::copy(force.way, std::back_inserter(points));
            marches << fillClause(start.place() ? Text::tr("%1 from %2") : Text::tr("%1 from near %2"),
                                  campaign.nameOf(army), campaign.nameOf(start.nearest()));
            starts.push_back({.id = start.place(), .position = *start.point, .armies = {force}});
        }
    }
    // With a margin, and large enough to hold about five places.
    const QRectF tight = points.boundingRect();
    const double side = std::min(1.0, std::max({1.5 * tight.width(), 1.5 * tight.height(),
                                                std::sqrt(2.5 / static_cast<double>(m_whole.places.size()))}));
    near.part = {std::clamp(tight.center().x() - side / 2, 0.0, 1 - side),
                 std::clamp(tight.center().y() - side / 2, 0.0, 1 - side), side, side};
    const QRectF shown = near.part.adjusted(-side / 2, -side / 2, side / 2, side / 2);
    for (const MapView::Site& site : m_whole.places) {
        if (!site.id || !shown.contains(site.position))
            continue;
        MapView::Site& plain = near.map.places.emplace_back(
            MapView::Site{.id = site.id, .name = site.name, .position = site.position, .population = site.population});
        if (site.id == record.place)
            plain.battles = {battle};
    }
    for (const MapView::Site& start : starts) {
        const auto site = std::ranges::find(near.map.places, start.id, &MapView::Site::id);
        if (start.id && site != near.map.places.end())
            site->armies.push_back(start.armies.front());
        else
            near.map.places.push_back(start);
    }
    for (std::size_t route = 0; route < m_routeBounds.size(); ++route) {
        if (m_routeBounds[route].intersects(shown))
            near.map.routes.push_back(m_whole.routes[route]);
    }
    near.caption = marches.isEmpty()
                       ? fill(Text::tr("The country around %1."), battle.place)
                       : fill(marches.size() == 1 ? Text::tr("The march of %1.") : Text::tr("The marches of %1."),
                              listed(marches));
    return near;
}

} // namespace warledger
