#pragma once

#include <QtGlobal>

#include <compare>
#include <cstddef>

namespace warledger {

/// The lasting id of a row of a campaign. Zero means none.
template <class Tag>
struct Id {
    qint64 value = 0;
    constexpr explicit operator bool() const { return value != 0; }
    constexpr bool operator==(const Id&) const = default;
    constexpr auto operator<=>(const Id&) const = default;
};
using ArmyId = Id<struct ArmyTag>;
using TroopId = Id<struct TroopTag>;
using HeroId = Id<struct HeroTag>;
using BattleId = Id<struct BattleTag>;

enum class Roster : quint8 { Troops, Heroes, Units };

/// A position in one of a battle's rosters. These only ever grow, so a position stays good for the whole battle.
template <Roster>
struct Index {
    constexpr Index() = default;
    constexpr explicit Index(std::size_t position) : value(static_cast<quint16>(position)) {}
    constexpr operator std::size_t() const { return value; }
    constexpr bool operator==(const Index&) const = default;
    constexpr Index& operator++() {
        ++value;
        return *this;
    }
    quint16 value = 0;
};
using TroopIx = Index<Roster::Troops>;
using HeroIx = Index<Roster::Heroes>;
using UnitIx = Index<Roster::Units>;

/// One of a battle's two sides. It indexes a PerSide directly.
enum Side : quint8 { FirstSide, SecondSide };

} // namespace warledger
