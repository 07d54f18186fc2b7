#pragma once

#include "core/base/Reflection.h"

#include <algorithm>
#include <array>

namespace warledger {

template <NamedEnum E>
constexpr std::size_t countOf = static_cast<std::size_t>(std::ranges::count(enumList(E{}), ',')) + 1;

/// One value for each constant of a WL_ENUM. It is stored as an object with the enum's keys, and a key that is missing
/// keeps its default.
template <NamedEnum E, class T>
struct ByEnum {
    using Key = E;
    using value_type = T;
    std::array<T, countOf<E>> values{};

    constexpr const T& operator[](E key) const { return values[static_cast<std::size_t>(key)]; }
    constexpr T& operator[](E key) { return values[static_cast<std::size_t>(key)]; }
    bool operator==(const ByEnum&) const = default;
};

} // namespace warledger
