// The Minimal and Full JSON of Azgaar's Fantasy Map Generator.

#include "core/base/Limits.h"
#include "core/campaign/war/Sorting.h"
#include "core/exchange/roster/Sheet.h"
#include "core/exchange/world/WorldReaders.h"

#include <QColor>
#include <QRegularExpression>

#include <cmath>

namespace warledger::worlds {
namespace {

constexpr int largestNumber = 1'000'000'000;

QString capitalisedName(QString name) {
    name[0] = name.at(0).toUpper();
    return name;
}

class AzgaarReader {
public:
    // Older Full exports call the pack "cells", as the export of the cells alone does.
    explicit AzgaarReader(const Node& root)
        : m_root(root), m_pack(root["pack"].isAbsent() ? root["cells"] : root["pack"]) {}

    World run() && {
        if (!m_pack.value().isObject() || m_pack["burgs"].isAbsent())
            throw Error{Text::tr("This export of Azgaar's has no burgs. Export the map as Minimal JSON.")};
        const Node info = m_root["info"];
        m_world.source =
            fill(Text::tr("a map from Azgaar's Fantasy Map Generator %1"), nameIn(info["version"])).trimmed();
        m_world.name = nameIn(info["mapName"]);
        if (!info["width"].isAbsent())
            m_world.size =
                QSizeF(numberIn(info["width"], 1, farthestPixel), numberIn(info["height"], 1, farthestPixel));
        if (const QJsonValue grid = m_root["grid"].value(); !m_world.size && grid["spacing"].isDouble()) {
            const auto side = [&](const char* cells) {
                return std::clamp((grid[cells].toDouble() - 0.5) * grid["spacing"].toDouble(), 0.0, farthestPixel);
            };
            m_world.leastSize = {side("cellsX"), side("cellsY")};
        }
        readSettings();
        readStates();
        readTowns();
        readRoutes();
        listUnused();
        tellNamesApart(m_world);
        return std::move(m_world);
    }

private:
    /// Leaves out the 0 that stands first in some lists, and what was deleted in the generator.
    static std::vector<Node> liveItemsIn(const Node& list) {
        if (list.value().toArray().size() > limits::importRows)
            list.refuse(fill(Text::tr("this is longer than the limit of %1."), limits::importRows));
        std::vector<Node> items = itemsIn(list);
        std::erase_if(items, [](const Node& item) {
            return item.isAbsent() || item.value() == 0 || item.value() == QJsonObject() || isSet(item["removed"]);
        });
        return items;
    }

    static QPointF pointOf(const Node& x, const Node& y) {
        return {numberIn(x, -farthestPixel, farthestPixel), numberIn(y, -farthestPixel, farthestPixel)};
    }

    void readSettings() {
        const Node settings = m_root["settings"];
        if (settings.isAbsent()) {
            m_world.warnings << Text::tr("This export has no scale. The Minimal JSON has one.");
            return;
        }
        m_world.scale = numberIn(settings["distanceScale"], 1e-6, 1e6);
        m_world.unit = nameIn(settings["distanceUnit"], "mi");
        if (!settings["populationRate"].isAbsent())
            m_people = numberIn(settings["populationRate"], 0, 1e6);
        if (!settings["urbanization"].isAbsent())
            m_people *= numberIn(settings["urbanization"], 0, 1e3);
        const QJsonValue options = settings["options"].value();
        // The newest exports keep the units further down.
        for (const QJsonValue& units : {options["military"], options["map"]["military"]["units"]}) {
            for (const Node& unit : Node(units.toArray(), "settings.options.military").items())
                m_units[nameIn(unit["name"])] =
                    statsOfUnit(nameIn(unit["type"]),
                                unit["power"].isAbsent() ? 1 : numberIn(unit["power"], 0, limits::worth.toDouble()));
        }
        if (!options["year"].isUndefined())
            m_world.unused << Text::tr("the year and era");
    }

    void readStates() {
        static const QRegularExpression hex("^#(?:[0-9a-fA-F]{3}){1,2}$");
        std::vector<Node> states = liveItemsIn(m_pack["states"]);
        // State 0 is nobody.
        std::erase_if(states, [](const Node& state) { return wholeIn(state["i"], 0, largestNumber) == 0; });
        UniqueNames names;
        for (const Node& state : states) {
            const int id = wholeIn(state["i"], 0, largestNumber);
            const QString colour = state["color"].value().toString();
            m_world.states.push_back({names.take(nameIn(state["name"], fillExactly(Text::tr("State %1"), id))),
                                      colour.contains(hex) ? QColor(colour).name() : QString()});
            m_stateNames.emplace(id, m_world.states.back().name);
        }
        for (std::size_t at = 0; at < states.size(); ++at) {
            World::State& state = m_world.states[at];
            const QJsonArray relations = states[at]["diplomacy"].value().toArray();
            for (int other = 0; other < relations.size(); ++other) {
                if (relations[other] == "Enemy" && m_stateNames.contains(other))
                    state.enemies.insert(m_stateNames.at(other));
            }
            m_world.knowsWars = m_world.knowsWars || !relations.isEmpty();
            for (const Node& regiment : liveItemsIn(states[at]["military"]))
                readRegiment(regiment, state.name);
        }
        if (m_fleets > 0 || m_ships > 0)
            m_world.unused.prepend(fleetsText(m_fleets, m_ships));
        if (m_aboard > 0)
            m_world.warnings << fill(Text::tr("Soldiers who are with a fleet are left out: %1 in all."), m_aboard);
    }

    void readRegiment(const Node& node, const QString& state) {
        World::Regiment regiment{nameIn(node["name"], Text::tr("Regiment")), state, pointOf(node["x"], node["y"])};
        const bool isFleet = isSet(node["n"]);
        const Count shipsBefore = m_ships;
        UniqueNames lines;
        for (const QString& key : node.required("u").keys()) {
            const Count count =
                node["u"][key].isAbsent() ? 0 : std::llround(numberIn(node["u"][key], 0, limits::count));
            const QString name = tidyName(key, Text::tr("Soldiers"));
            const std::optional<TroopStats> stats = m_units.contains(name) ? m_units.at(name) : statsOfUnitNamed(name);
            if (!stats)
                m_ships += count;
            else if (isFleet)
                m_aboard += count;
            else if (count > 0)
                regiment.troops.push_back({lines.take(capitalisedName(name)), count, *stats});
        }
        sortStably(regiment.troops, [](const TroopDraft& line) { return -line.count; });
        if (isFleet || (regiment.troops.empty() && m_ships > shipsBefore))
            ++m_fleets;
        else
            m_world.regiments.push_back(std::move(regiment));
    }

    void readTowns() {
        for (const Node& burg : liveItemsIn(m_pack["burgs"])) {
            if (burg["x"].isAbsent() && wholeIn(burg["i"], 0, largestNumber, 0) == 0)
                continue;
            const auto state = m_stateNames.find(wholeIn(burg["state"], 0, largestNumber, 0));
            const double people = burg["population"].isAbsent() ? 0 : numberIn(burg["population"], 0, 1e9) * m_people;
            m_world.towns.push_back(
                {.name = nameIn(burg["name"], Text::tr("Unnamed town")),
                 .state = state == m_stateNames.end() ? QString() : state->second,
                 .at = pointOf(burg["x"], burg["y"]),
                 .population = std::llround(std::min(people, static_cast<double>(limits::population))),
                 .walls = isSet(burg["walls"]),
                 .capital = isSet(burg["capital"])});
            if (!burg["cell"].isAbsent())
                m_world.towns.back().cell = wholeIn(burg["cell"], 0, largestNumber);
        }
    }

    void readRoutes() {
        static const std::map<QString, QString> usualKinds{
            {"roads", "Road"}, {"trails", "Trail"}, {"searoutes", "Sea"}};
        static const QRegularExpression onWater("sea|river|water|ferry|canal",
                                                QRegularExpression::CaseInsensitiveOption);
        if (m_pack["routes"].isAbsent())
            m_world.warnings << Text::tr("This export has no routes, so armies march across country. To get them, load "
                                         "the map in a newer version of the generator and export it again.");
        qsizetype points = 0;
        for (const Node& route : liveItemsIn(m_pack["routes"])) {
            if (points += route.required("points").value().toArray().size(); points > limits::worldRoutePoints)
                throw Error{
                    fill(Text::tr("The routes have more than the limit of %1 points."), limits::worldRoutePoints)};
            const QString group = nameIn(route["group"], "roads");
            // The generator puts "route-" before the name of a group that its user makes.
            const QString own = tidyName(group.mid(group.startsWith("route-") ? 6 : 0), group);
            World::Way way{usualKinds.contains(group) ? usualKinds.at(group) : capitalisedName(own),
                           group.contains(onWater)};
            for (const Node& point : route["points"].items()) {
                const std::vector<Node> figures = point.items(3);
                way.cells.emplace_back(wholeIn(figures[2], 0, largestNumber), pointOf(figures[0], figures[1]));
            }
            m_world.ways.push_back(std::move(way));
        }
    }

    void listUnused() {
        static const QStringList used{"burgs",    "states", "routes",         "info",
                                      "settings", "pack",   "mapCoordinates", "coords"};
        m_world.unused << Text::tr("coats of arms, citadels, the names of routes, and relations other than war");
        QStringList parts;
        for (const Node& owner : {m_pack, m_root}) {
            for (const QString& key : owner.keys()) {
                const QJsonValue part = owner[key].value();
                if (!used.contains(key) && !(part.toArray().isEmpty() && part.toObject().isEmpty()) &&
                    !part["burgs"].isArray())
                    parts << tidyName(key);
            }
        }
        parts.removeDuplicates();
        if (!parts.isEmpty())
            m_world.unused << parts.mid(0, limits::importColumns).join(", ");
    }

    const Node m_root;
    const Node m_pack;
    World m_world;
    double m_people = 1'000; ///< to a point of population
    std::map<QString, std::optional<TroopStats>> m_units;
    std::map<int, QString> m_stateNames;
    int m_fleets = 0;
    Count m_ships = 0;
    Count m_aboard = 0;
};

} // namespace

World readAzgaarJson(const Node& root) {
    return AzgaarReader(root).run();
}

} // namespace warledger::worlds
