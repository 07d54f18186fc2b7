#include "core/campaign/war/Distances.h"

#include "core/campaign/war/Marches.h"

namespace warledger {

Distances::Distances(const Campaign& campaign) : m_campaign(campaign) {
    for (const Route& route : campaign.table<Route>()) {
        const std::optional<double> length = route.days && !route.length
                                                 ? route.days->toDouble() * campaign.settings().war.pace.toDouble()
                                                 : lengthOf(campaign, route);
        if (length) {
            m_routes[route.first.value].emplace_back(*length, route.second);
            m_routes[route.second.value].emplace_back(*length, route.first);
        }
    }
}

const Distances::Search& Distances::search(PlaceId from, PlaceId goal, double limit) {
    const auto [found, isNew] = m_searches.try_emplace(from.value);
    Search& search = found->second;
    if (isNew)
        search.open.emplace(0, from);
    while (!search.open.empty() && search.open.top().first <= limit && !search.settled.contains(goal.value)) {
        const Step step = search.open.top();
        search.open.pop();
        if (!search.settled.try_emplace(step.second.value, step.first).second)
            continue;
        search.order.push_back(step);
        for (const auto& [length, next] : m_routes[step.second.value])
            search.open.emplace(step.first + length, next);
    }
    return search;
}

std::vector<Distances::Step> Distances::endsOf(const Position& position) {
    if (position.place())
        return {{0, position.place()}};
    if (!position.from)
        return {};
    const auto& settled = search(position.from, position.to, unlimited).settled;
    const auto road = settled.find(position.to.value);
    const std::optional<double> length =
        road != settled.end()
            ? road->second
            : distanceBetween(m_campaign, positionOf(m_campaign, position.from), positionOf(m_campaign, position.to));
    if (!length)
        return {};
    return {{*length * position.share, position.from}, {*length * (1 - position.share), position.to}};
}

std::optional<double> Distances::alongRoutes(const Position& from, const Position& to, double limit) {
    const std::vector<Step> starts = endsOf(from);
    const std::vector<Step> goals = endsOf(to);
    double least = unlimited;
    for (const auto& [before, start] : starts) {
        for (const auto& [after, goal] : goals) {
            const bool isOneRoad = starts.size() == 2 && goals.size() == 2 &&
                                   std::minmax(from.from, from.to) == std::minmax(to.from, to.to);
            if (isOneRoad && start == goal)
                least = std::min(least, std::abs(before - after));
            const auto& settled = search(start, goal, limit - before - after).settled;
            if (const auto way = settled.find(goal.value); way != settled.end())
                least = std::min(least, before + way->second + after);
        }
    }
    return least <= limit && least < unlimited ? std::optional(least) : std::nullopt;
}

std::optional<double> Distances::between(const Position& from, const Position& to, bool prefersRoutes) {
    if (from.place() && from.place() == to.place())
        return 0;
    const std::optional<double> straight = distanceBetween(m_campaign, from, to);
    const std::optional<double> byRoad = prefersRoutes || !straight ? alongRoutes(from, to) : std::nullopt;
    return byRoad ? byRoad : straight;
}

std::vector<PlaceId> Distances::reachedFrom(const Position& from, double limit) {
    std::vector<PlaceId> places;
    for (const auto& [before, start] : endsOf(from)) {
        places.push_back(start);
        for (const auto& [distance, place] : search(start, {}, limit - before).order) {
            if (before + distance > limit)
                break;
            places.push_back(place);
        }
    }
    return places;
}

} // namespace warledger
