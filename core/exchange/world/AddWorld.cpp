// Rows are put directly, since the operations for one army or place each look through all the others.

#include "core/base/Text.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Marches.h"
#include "core/exchange/world/WorldRoutes.h"

#include <QBuffer>
#include <QImageReader>

#include <cmath>

namespace warledger {
namespace {

struct DistanceUnit {
    const char* sign;
    const char* name;
    double kilometres;
};

const DistanceUnit* distanceUnitNamed(const QString& name) {
    static constexpr std::array units{
        DistanceUnit{"mi", "miles", 1.609344},        DistanceUnit{"km", "km", 1},
        DistanceUnit{"lg", "leagues", 4.828},         DistanceUnit{"vr", "versts", 1.0668},
        DistanceUnit{"nmi", "nautical miles", 1.852}, DistanceUnit{"nlg", "nautical leagues", 5.556}};
    const auto found = std::ranges::find_if(
        units, [&](const DistanceUnit& unit) { return name.toLower() == unit.sign || name.toLower() == unit.name; });
    return found == units.end() ? nullptr : &*found;
}

QByteArray blankMapOf(QSize size) {
    QImage image(size, QImage::Format_Mono);
    image.setColorTable({0xffeee4cc, 0xffeee4cc});
    image.fill(0);
    QBuffer png;
    image.save(&png, "PNG");
    return png.data();
}

QSize pictureSizeOf(const MapImage* map) {
    QBuffer buffer;
    buffer.setData(map ? map->bytes : QByteArray());
    return map ? QImageReader(&buffer).size() : QSize();
}

/// The places of one faction, to find the nearest among.
class Garrisons {
public:
    void add(const Place& place, QSizeF size) {
        if (place.onMap)
            m_byX.emplace(place.x * size.width(), std::pair(place.y * size.height(), place.id));
        m_largest = std::max(m_largest, {place.population, place.id});
    }

    /// Without a point, or any place on the map, it is the largest.
    PlaceId nearestTo(std::optional<QPointF> point) const {
        std::pair best(std::numeric_limits<double>::infinity(), m_largest.second);
        const auto scan = [&](auto next, auto end) {
            for (; next != end && std::abs(next->first - point->x()) <= best.first; ++next)
                best = std::min(
                    best, {std::hypot(next->first - point->x(), next->second.first - point->y()), next->second.second});
        };
        if (point) {
            scan(m_byX.lower_bound(point->x()), m_byX.end());
            scan(std::make_reverse_iterator(m_byX.lower_bound(point->x())), m_byX.rend());
        }
        return best.second;
    }

private:
    std::multimap<double, std::pair<double, PlaceId>> m_byX;
    std::pair<qint64, PlaceId> m_largest;
};

class WorldWriter {
public:
    WorldWriter(Campaign& campaign, const std::vector<World>& worlds, const WorldChoice& choice)
        : m_campaign(campaign), m_before(campaign), m_worlds(worlds), m_choice(choice) {}

    Result<WorldTotals> run() && {
        for (const World& world : m_worlds) {
            m_totals.warnings << world.warnings;
            m_totals.unused << world.unused;
            if (world.calendar)
                WL_TRY(setCalendar(*world.calendar));
        }
        setMapPicture();
        for (const World& world : m_worlds) {
            WL_TRY(setScaleAndTitle(world));
            addFactions(world);
            const std::vector<PlaceId> places = addPlaces(world);
            if (m_campaign.places().size() > limits::places)
                return fail(fill(Text::tr("That makes %1 places, and a campaign can hold %2 at most. Keep fewer "
                                          "states, or only larger towns."),
                                 m_campaign.places().size(), limits::places));
            WL_TRY(addRoutes(m_campaign, world, places, m_size, m_totals));
        }
        addPeace();
        addArmies();
        if (m_campaign.armies().size() > limits::armies)
            return fail(fill(Text::tr("That makes %1 armies, and a campaign can hold %2 at most. Keep fewer states."),
                             m_campaign.armies().size(), limits::armies));
        for (const auto& [count, pattern] :
             {std::pair(m_knownPlaces,
                        Text::tr("Places that the campaign had already take their position from the file: %1.")),
              std::pair(m_knownArmies, Text::tr("Armies that the campaign had already stay as they are: %1.")),
              std::pair(m_unplaced, Text::tr("Armies that stand nowhere, as their state has no place here: %1."))}) {
            if (count > 0)
                m_totals.warnings << fill(pattern, count);
        }
        m_totals.warnings.removeDuplicates();
        return std::move(m_totals);
    }

private:
    Status setCalendar(Calendar calendar) {
        // Every date keeps its distance from today.
        calendar.start = calendar.dateOf(2 - m_campaign.today());
        WL_TRY(validate(calendar));
        Settings settings = m_campaign.settings();
        settings.calendar = std::move(calendar);
        m_campaign.put(settings);
        m_totals.today = settings.calendar.formatLong(settings.today);
        return {};
    }

    void setMapPicture() {
        std::optional<QSizeF> stated;
        QSizeF least(0, 0);
        bool hasTowns = false;
        for (const World& world : m_worlds) {
            stated = stated ? stated : world.size;
            least = least.expandedTo(world.leastSize);
            const auto cover = [&](QPointF at) { least = least.expandedTo({at.x(), at.y()}); };
            for (const World::Town& town : world.towns) {
                hasTowns = hasTowns || town.at;
                cover(town.at.value_or(QPointF()));
            }
            for (const World::Regiment& regiment : world.regiments)
                cover(regiment.at.value_or(QPointF()));
        }
        least = least.expandedTo({1, 1});
        if (!m_choice.picture.isEmpty())
            m_campaign.put(MapImage{.bytes = m_choice.picture});
        const QSizeF picture = m_choice.picture.isEmpty() ? pictureSizeOf(m_campaign.map()) : m_choice.pictureSize;
        if (picture.isEmpty()) {
            constexpr double margin = 1.03;
            m_size = stated.value_or(QSizeF(std::ceil(least.width() * margin), std::ceil(least.height() * margin)));
            if (!hasTowns)
                return;
            const QSize largest(limits::mapSide, limits::mapSide);
            const QSize blank = m_size.toSize();
            m_campaign.put(MapImage{
                .bytes = blankMapOf(blank.scaled(blank.boundedTo(largest), Qt::KeepAspectRatio).expandedTo({1, 1}))});
            m_totals.warnings << (stated ? Text::tr("Without its picture the map is blank. One can be loaded later.")
                                         : Text::tr("Without its picture the map is blank, and its edges are a guess. "
                                                    "To add the picture, bring in the file again with it."));
        } else if (stated) {
            m_size = *stated;
            if (std::abs(picture.width() / picture.height() * stated->height() / stated->width() - 1) > 0.02)
                m_totals.warnings << Text::tr("The picture is not of the map's shape, so the places will not lie on "
                                              "its towns. Export it again with the whole map in view.");
        } else {
            // The generator enlarges a picture a whole number of times, and its towns reach nearly to the edges.
            const double times =
                std::floor(std::min(picture.width() / least.width(), picture.height() / least.height()));
            m_size = picture / std::max(1.0, times);
            if (hasTowns && times < 1)
                m_totals.warnings << Text::tr("The picture is smaller than the map, so the places will not lie on its "
                                              "towns. Export it again with the whole map in view.");
            else if (hasTowns)
                m_totals.warnings << fill(
                    Text::tr("The file does not give the map's size, so it is taken from the picture as %1 × %2."),
                    m_size.toSize().width(), m_size.toSize().height());
        }
        if (m_before.map() && !m_choice.picture.isEmpty() && m_before.map()->bytes != m_choice.picture)
            m_totals.warnings << Text::tr("The picture replaces the campaign's map.");
    }

    Status setScaleAndTitle(const World& world) {
        Settings settings = m_campaign.settings();
        WarRules& rules = settings.war;
        if (settings.title.isEmpty())
            settings.title = world.name;
        if (world.scale > 0) {
            const DistanceUnit* ours = distanceUnitNamed(rules.distanceUnit);
            const DistanceUnit* theirs = distanceUnitNamed(world.unit);
            const double ratio = ours && theirs ? theirs->kilometres / ours->kilometres : 1;
            // A campaign that has measured nothing yet takes the world's unit, and any other keeps its own.
            const bool isFresh =
                rules.mapWidth == 0 && m_before.table<Route>().isEmpty() &&
                std::ranges::none_of(m_before.armies(), [](const Army& army) { return army.pace.has_value(); });
            if (!(ours && theirs) && world.unit != rules.distanceUnit)
                m_totals.warnings << fill(
                    Text::tr("Distances are now in %1, and the paces were set in %2. Check them under Units and pace."),
                    theirs ? theirs->name : world.unit, rules.distanceUnit);
            if (isFresh || !(ours && theirs))
                rules.distanceUnit = theirs ? theirs->name : world.unit;
            if (isFresh && ratio != 1)
                rules.pace = Decimal::whole(std::max<qint64>(1, std::llround(rules.pace.toDouble() / ratio)));
            const double scale = world.scale * (isFresh ? 1 : ratio);
            rules.mapWidth = m_size.width() * scale;
            rules.mapHeight = m_size.height() * scale;
            if (std::max(rules.mapWidth, rules.mapHeight) > limits::distance.toDouble())
                return fail(fill(Text::tr("A map can be %1 across at most."), limits::distance));
            WL_TRY(validatePace(rules.pace));
            m_totals.scale = fill(Text::tr("%1 %2 a pixel"), QString::number(scale, 'g', 4), rules.distanceUnit);
        }
        m_campaign.put(settings);
        return {};
    }

    void addFactions(const World& world) {
        for (const World::State& state : world.states) {
            if (m_choice.statesLeftOut.contains(state.name))
                continue;
            FactionId& id = m_factions[state.name];
            id = findFaction(m_campaign, state.name);
            if (!id) {
                const QString colour = state.colour.isEmpty()
                                           ? armyColours()[m_campaign.table<Faction>().size() % armyColours().size()]
                                           : state.colour;
                id = m_campaign.put(Faction{.name = state.name, .colour = colour});
                ++m_totals.factions;
            }
        }
    }

    FactionId factionFor(const QString& state) const {
        const auto found = m_factions.find(state);
        return found == m_factions.end() ? FactionId() : found->second;
    }

    /// Between two factions that the campaign had already, war and peace are the GM's affair.
    void addPeace() {
        const auto world = std::ranges::find(m_worlds, true, &World::knowsWars);
        if (world == m_worlds.end()) {
            if (m_totals.factions > 1)
                m_totals.warnings << Text::tr(
                    "The file does not say who is at war, so the factions are hostile until you make truces.");
            return;
        }
        for (auto one = world->states.begin(); one != world->states.end(); ++one) {
            for (auto other = std::next(one); other != world->states.end(); ++other) {
                const FactionId first = factionFor(one->name);
                const FactionId second = factionFor(other->name);
                if (first && second && !(m_before.find(first) && m_before.find(second)) &&
                    !one->enemies.contains(other->name) && !other->enemies.contains(one->name))
                    m_campaign.put(Pact{{}, first, second, m_campaign.today()});
            }
        }
    }

    std::vector<PlaceId> addPlaces(const World& world) {
        std::vector<PlaceId> places;
        for (const World::Town& town : world.towns) {
            PlaceId& id = places.emplace_back();
            if (!m_choice.keeps(town))
                continue;
            const Place* known = m_campaign.find(findPlace(m_campaign, town.name));
            const bool isNew = !known;
            m_knownPlaces += known && m_before.find(known->id) ? 1 : 0;
            Place place = known ? *known : Place{.name = town.name};
            place.population = town.population;
            if (town.at) {
                const MapPoint at = shareOf(*town.at, m_size);
                std::tie(place.onMap, place.x, place.y) = std::tuple(true, at.x, at.y);
            }
            id = m_campaign.put(std::move(place));
            if (factionFor(town.state) && m_campaign.table<Holding>().of(id).empty())
                m_campaign.put(Holding{{}, id, m_campaign.today(), factionFor(town.state)});
            if (town.walls && m_campaign.table<Walls>().of(id).empty())
                m_campaign.put(Walls{.place = id});
            m_totals.places += isNew ? 1 : 0;
            m_totals.walled += isNew && town.walls ? 1 : 0;
        }
        return places;
    }

    void addArmies() {
        const Day today = m_campaign.today();
        std::map<FactionId, Garrisons> garrisons;
        for (const Place& place : m_campaign.places())
            garrisons[holderOf(m_campaign, place.id, today)].add(place, m_size);
        std::set<QString> names;
        for (const Army& army : m_campaign.armies())
            names.insert(army.name.trimmed().toCaseFolded());
        for (const World& world : m_worlds) {
            for (const World::Regiment& regiment : world.regiments) {
                const FactionId faction = factionFor(regiment.state);
                if (m_choice.statesLeftOut.contains(regiment.state))
                    continue;
                if (!names.insert(regiment.name.toCaseFolded()).second) {
                    ++m_knownArmies;
                    continue;
                }
                addArmy(regiment, faction, garrisons[faction].nearestTo(regiment.at));
            }
        }
    }

    void addArmy(const World::Regiment& regiment, FactionId faction, PlaceId place) {
        const Day today = m_campaign.today();
        if (!faction)
            faction = findFaction(m_campaign, regiment.name);
        if (!faction)
            faction = m_campaign.put(Faction{.name = regiment.name, .colour = armyColours().last()});
        const ArmyId army = m_campaign.put(Army{.name = regiment.name, .colour = m_campaign.find(faction)->colour});
        m_campaign.put(Allegiance{{}, army, always, faction});
        for (const TroopDraft& line : regiment.troops) {
            const TroopId troop = m_campaign.put(Troop{.army = army, .name = line.name, .stats = line.stats});
            m_campaign.put(TroopEntry{{}, troop, today, m_campaign.nextSequence(), TroopChange::Mustered, line.count});
            m_totals.soldiers += line.count;
        }
        ++m_totals.armies;
        if (!place) {
            ++m_unplaced;
            return;
        }
        m_campaign.put(Home{{}, army, always, place});
        m_campaign.put(March{{}, army, today, place});
    }

    Campaign& m_campaign;
    const Campaign m_before;
    const std::vector<World>& m_worlds;
    const WorldChoice& m_choice;
    QSizeF m_size;                           ///< of the map, in the worlds' pixels
    std::map<QString, FactionId> m_factions; ///< by state
    WorldTotals m_totals;
    int m_knownPlaces = 0;
    int m_knownArmies = 0;
    int m_unplaced = 0;
};

} // namespace

Status WorldChoice::setPicture(const QByteArray& bytes) {
    return decodeMap(bytes).map([&](const QImage& image) {
        picture = bytes;
        pictureSize = image.size();
    });
}

QString WorldTotals::toString() const {
    const auto figure = [](Count count) { return amountText(Decimal::whole(count)); };
    QStringList parts;
    const auto add = [&](int count, const QString& one, const QString& many, const QString& more = {}) {
        if (count > 0)
            parts << (count == 1 ? one : fill(many, figure(count))) + more;
    };
    add(factions, Text::tr("1 faction"), Text::tr("%1 factions"));
    add(places, Text::tr("1 place"), Text::tr("%1 places"),
        walled > 0 ? fill(Text::tr(" (%1 walled)"), figure(walled)) : QString());
    add(routes, Text::tr("1 route"), Text::tr("%1 routes"));
    add(armies, Text::tr("1 army"), Text::tr("%1 armies"), fill(Text::tr(" with %1 soldiers"), figure(soldiers)));
    QStringList sentences;
    if (!parts.isEmpty())
        sentences << parts.join(", ") + '.';
    else if (today.isEmpty())
        sentences << Text::tr("Nothing new.");
    if (!scale.isEmpty())
        sentences << fill(Text::tr("The scale is %1."), scale);
    if (!today.isEmpty())
        sentences << fill(Text::tr("Today is %1."), today);
    return sentences.join(' ');
}

Result<WorldTotals> addWorlds(Campaign& campaign, const std::vector<World>& worlds, const WorldChoice& choice) {
    return WorldWriter(campaign, worlds, choice).run();
}

} // namespace warledger
