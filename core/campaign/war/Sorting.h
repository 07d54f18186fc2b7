#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace warledger {

/// By a key, keeping the order of equals. The stable_sort of GCC 12's library makes clang warn.
template <class T, class Key>
void sortStably(std::vector<T>& items, const Key& key) {
    std::vector<std::pair<std::decay_t<std::invoke_result_t<Key, const T&>>, std::size_t>> order;
    order.reserve(items.size());
    for (const T& item : items)
        order.emplace_back(std::invoke(key, item), order.size());
    std::ranges::sort(order);
    std::vector<T> sorted;
    sorted.reserve(items.size());
    for (const auto& [unused, position] : order)
        sorted.push_back(std::move(items[position]));
    items = std::move(sorted);
}

} // namespace warledger
