#include "core/view/MapView.h"

#include "core/base/Text.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/Places.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Letters.h"
#include "core/campaign/war/Retirements.h"
#include "core/campaign/war/Routes.h"
#include "core/campaign/war/Sieges.h"
#include "core/campaign/war/Sorting.h"
#include "core/view/Words.h"
#include "core/view/knowledge/Knowledge.h"

namespace warledger {
namespace {

/// What may stand for the name, the shortest first: "R", "RC", "Ri", "Rm" and so on for "The Rime Court".
QStringList initialsFor(const QString& name) {
    static const QStringList fillers{"the", "of", "a", "an", "and"};
    QStringList words = name.split(' ', Qt::SkipEmptyParts);
    words.removeIf([](const QString& word) { return fillers.contains(word, Qt::CaseInsensitive); });
    QStringList letters;
    QString second;
    for (const QString& word : words.isEmpty() ? QStringList{name} : words) {
        const qsizetype before = letters.size();
        for (const char32_t letter : word.toUcs4()) {
            if (QChar::isLetterOrNumber(letter))
                letters << QString::fromUcs4(&letter, 1);
        }
        if (before > 0 && second.isEmpty())
            second = letters.value(before).toUpper();
    }
    const QString first = letters.value(0, "?").toUpper();
    QStringList choices{first};
    if (!second.isEmpty())
        choices << first + second;
    for (const QString& letter : letters.mid(1))
        choices << first + letter.toLower();
    return choices;
}

struct Banner {
    Name name;
    QString initials;
    QColor colour;
};
using Banners = std::map<FactionId, Banner>;

/// A faction gets one letter if no other begins with it.
Banners bannersOf(const Knowledge& known) {
    std::vector<std::pair<const Faction*, QStringList>> factions;
    QHash<QString, int> uses;
    for (const Faction& faction : known.campaign().table<Faction>()) {
        if (known.knows(faction.id))
            ++uses[factions.emplace_back(&faction, initialsFor(faction.name)).second.front()];
    }
    Banners banners;
    QSet<QString> taken;
    for (const auto& [faction, choices] : factions) {
        const auto free = std::find_if(choices.begin() + (uses[choices.front()] > 1 ? 1 : 0), choices.end(),
                                       [&](const QString& choice) { return !taken.contains(choice); });
        QString initials = free == choices.end() ? choices.front() : *free;
        while (taken.contains(initials))
            initials = choices.front() + toText(uses[choices.front()]++);
        taken.insert(initials);
        banners[faction->id] = {known.campaign().nameOf(faction->id), initials, QColor(faction->colour)};
    }
    return banners;
}

/// The places on the map, in the order of their ids.
class Sites {
public:
    Sites(const Knowledge& known, const Banners& banners, Day day) {
        const Campaign& campaign = known.campaign();
        m_sites.reserve(static_cast<std::size_t>(campaign.places().size() + campaign.armies().size()));
        for (const Place& place : campaign.places()) {
            if (!place.onMap || (place.hidden && !known.knows(place.id)))
                continue;
            MapView::Site& site = m_sites.emplace_back(MapView::Site{place.id, place.name, {place.x, place.y}});
            site.population = place.population;
            site.walls = hasWalls(campaign, place.id, day);
            if (const auto holder = banners.find(known.holderOn(place.id, day)); holder != banners.end()) {
                site.holder = holder->second.name;
                site.initials = holder->second.initials;
                site.colour = holder->second.colour;
            }
            if (const Siege* siege = siegeAt(campaign, place.id, day); siege && known.knows(*siege)) {
                site.besieger = campaign.nameOf(siege->besieger);
                site.besiegerColour = QColor(campaign.find(siege->besieger)->colour);
            }
        }
    }
    bool contains(PlaceId place) const { return std::ranges::binary_search(m_sites, place, {}, &MapView::Site::id); }
    MapView::Site& operator[](PlaceId place) {
        return *std::ranges::lower_bound(m_sites, place, {}, &MapView::Site::id);
    }
    std::vector<MapView::Site> take() { return std::move(m_sites); }

private:
    std::vector<MapView::Site> m_sites;
};

} // namespace

MapView mapViewOf(const Campaign& campaign, Edition edition, Day day) {
    return mapViewOf(knowledgeOf(campaign, edition, day), day);
}

MapView mapViewOf(const Knowledge& known, Day day) {
    const Campaign& campaign = known.campaign();
    if (!known.isGm())
        day = campaign.today();
    MapView view{day, campaign.dateText(day)};
    const Banners banners = bannersOf(known);
    Sites sites(known, banners, day);
    std::vector<MapView::Site> roadside;
    for (const Army& army : campaign.armies()) {
        const bool isFollowed = known.follows(army.id);
        const Position position = isFollowed                     ? known.positions().positionOn(army.id, day)
                                  : isRetired(campaign, army.id) ? Position()
                                                                 : known.sightOf(army.id).placed.where;
        if (!position.point || !sites.contains(position.from) || !sites.contains(position.to))
            continue;
        MapView::Force force{army.id, army.name, QColor(army.colour), known.sizeOf(army.id, day).total,
                             capitalised(describe(campaign, position))};
        force.emblem = emblemOf(army);
        const auto banner = banners.find(known.positions().factionOf(army.id, day));
        force.factionColour = force.colour;
        if (banner != banners.end()) {
            force.faction = banner->second.name;
            force.initials = banner->second.initials;
            force.factionColour = banner->second.colour;
        }
        if (!isFollowed && known.sightOf(army.id).placed.day < day)
            force.seen =
                fill(Text::tr("seen %1"), campaign.settings().calendar.formatShort(known.sightOf(army.id).placed.day));
        if (const MarchOrder* order = known.isInside(army.id) ? known.positions().marchOn(army.id, day) : nullptr) {
            force.way = known.positions().wayAhead(army.id, day);
            force.where += '\n' + fill(Text::tr("Reaches %1 on %2"), campaign.nameOf(order->stops.back().place),
                                       campaign.dateText(order->stops.back().day));
        }
        if (position.place()) {
            sites[position.to].armies.push_back(std::move(force));
        } else if (force.headcount.value > 0) {
            const auto isHere = [&](const MapView::Site& site) {
                return (site.position - *position.point).manhattanLength() < 1e-4;
            };
            auto site = std::ranges::find_if(roadside, isHere);
            if (site == roadside.end())
                site = roadside.insert(site, {{}, {}, *position.point});
            site->armies.push_back(std::move(force));
        }
    }
    for (const BattleRecord* battle : battlesInOrder(campaign)) {
        if (battle->day <= day && sites.contains(battle->place))
            sites[battle->place].battles.push_back(known.summaryOf(*battle));
    }
    for (const Route& route : campaign.table<Route>()) {
        if (Path path = pathOf(campaign, route); !path.empty())
            view.routes.push_back({route.id, std::move(path), route.kind});
    }
    view.kinds = campaign.settings().war.routeKinds;
    for (const Junction& junction : campaign.table<Junction>())
        view.junctions.push_back({junction.id, {junction.x, junction.y}});
    for (const auto& [letter, position, goal] : couriersOn(known.positions(), day))
        view.couriers.push_back(
            {position, goal,
             fill(Text::tr("%1 on %2"), describeArrival(campaign, *letter), campaign.dateText(letter->arrives))});
    view.places = sites.take();
    std::ranges::move(roadside, std::back_inserter(view.places));
    const WarRules& rules = campaign.settings().war;
    view.extent = {rules.mapWidth, rules.mapHeight};
    view.unit = rules.distanceUnit;
    return view;
}

std::vector<MapMatch> findOnMap(const MapView& view, const QString& text, std::size_t most) {
    const QString typed = text.simplified();
    if (typed.isEmpty())
        return {};
    std::vector<std::pair<std::tuple<bool, bool, qint64>, MapMatch>> found;
    const auto offer = [&](const MapView::Site& site, const QString& name, const QString& detail, qint64 size) {
        if (!matchesSearch(name, typed))
            return;
        const bool begins = matchesSearch(name.left(typed.size()), typed);
        found.push_back({{!begins || name.size() != typed.size(), !begins, -size},
                         {name, detail.section('\n', 0, 0), site.position, site.id}});
    };
    for (const MapView::Site& site : view.places) {
        offer(site, site.name, site.holder, site.population);
        for (const MapView::Force& army : site.armies)
            offer(site, army.name, army.where, limits::population);
    }
    sortStably(found, [](const auto& one) { return one.first; });
    std::vector<MapMatch> matches;
    for (std::size_t at = 0; at < std::min(most, found.size()); ++at)
        matches.push_back(found[at].second);
    return matches;
}

} // namespace warledger
