#pragma once

#include "core/systems/units/Rules.h"

namespace warledger::units {

/// Gives the answers of nextUnit() and pickTarget() without looking over the whole field, so that a forecast's cost
/// grows only with the number of turns. The rules record their events here in place of a log, which keeps the index
/// current.
class TargetIndex {
public:
    explicit TargetIndex(const State& state) : m_state(state) {}

    /// Builds the index from the field as it now stands.
    void survey() {
        for (auto& side : m_groups)
            side.fill({});
        m_places.clear();
        for (const UnitState& unit : m_state.units)
            m_places.push_back(groupOf(unit).size++);
        std::size_t nodes = 0;
        for (auto& side : m_groups) {
            for (Group& group : side)
                group.first = std::exchange(nodes, nodes + 2 * std::max<std::size_t>(1, group.size));
        }
        m_nodes.assign(nodes, noRank);
        for (UnitIx who; who < m_state.units.size(); ++who)
            rerank(who);
        m_from = {};
    }

    /// Copies the index from `other`, which has surveyed an equal field.
    void copy(const TargetIndex& other) {
        m_groups = other.m_groups;
        m_places = other.m_places;
        m_nodes = other.m_nodes;
        m_from = {};
    }

    void push_back(const event::HitsChanged& changed) { rerank(changed.unit); }
    void push_back(const event::ConditionChanged& changed) { rerank(changed.unit); }
    void push_back(const event::RoundBegan& /*began*/) { m_from = {}; }
    template <class Other>
    void push_back(const Other& /*fact*/) {}

    std::optional<UnitIx> nextUnit(Side side) {
        const std::optional<UnitIx> next = units::nextUnit(m_state, side, m_from[side]);
        m_from[side] = next.value_or(m_from[side]);
        return next;
    }

    std::optional<UnitIx> pickTarget(UnitIx who) const {
        const UnitState& unit = m_state.units[who];
        if (const std::optional<UnitIx> holder = lockedBy(m_state, unit))
            return holder;
        const Kinds kinds = reach(m_state, unit);
        Rank best = noRank;
        for (quint8 kind = 0; const Group& group : m_groups[foeOf(unit.side)])
            best = std::min(best, kinds.has(static_cast<UnitKind>(kind++)) ? m_nodes[group.first + 1] : noRank);
        return unitOf(best);
    }

private:
    /// One side's units of one kind, as a knock-out tournament: node n holds the better of 2n and 2n + 1, so node 1
    /// holds the best, and the units themselves start at node `size`.
    struct Group {
        std::size_t first = 0; ///< its node 0 in m_nodes
        std::size_t size = 0;
    };

    Group& groupOf(const UnitState& unit) { return m_groups[unit.side][static_cast<std::size_t>(unit.kind)]; }

    void rerank(UnitIx who) {
        const Group& group = groupOf(m_state.units[who]);
        Rank* nodes = &m_nodes[group.first];
        std::size_t node = group.size + m_places[who];
        Rank rank = nodes[node] = rankOf(m_state.units[who], who);
        for (; node > 1; node /= 2) {
            rank = std::min(rank, nodes[node ^ 1]);
            if (std::exchange(nodes[node / 2], rank) == rank)
                break;
        }
    }

    const State& m_state;
    PerSide<std::array<Group, std::tuple_size_v<decltype(SideState::onField)>>> m_groups{};
    std::vector<std::size_t> m_places; ///< by unit, within its group
    std::vector<Rank> m_nodes;
    PerSide<UnitIx> m_from{}; ///< no unit before it has yet to act
};

} // namespace warledger::units
