#pragma once

#include <QStringList>

#include <concepts>
#include <vector>

namespace warledger {

/// An enum that is open: a rule system declares constants of its own, and enters each one's Meaning in the dictionary.
/// A word is stored by its key, so its number need only differ from the other words'.
class OpenEnum {
public:
    constexpr OpenEnum() = default;
    constexpr explicit OpenEnum(quint8 number) : m_number(number) {}
    constexpr operator int() const { return m_number; }

private:
    quint8 m_number = 0;
};

template <class T>
concept IsOpenEnum = std::derived_from<T, OpenEnum>;

/// It is filled once, as the program starts. Each Meaning has at least a `word`, a `key` and a `label`.
template <IsOpenEnum W>
std::vector<typename W::Meaning>& dictionary() {
    static std::vector<typename W::Meaning> meanings;
    return meanings;
}

template <IsOpenEnum W>
const typename W::Meaning& meaningOf(W word) {
    for (const auto& meaning : dictionary<W>()) {
        if (meaning.word == word)
            return meaning;
    }
    qFatal("A word is not in the dictionary. Has installRuleSystems() been called?");
}

template <IsOpenEnum W>
const QString& enumKey(W word) {
    return meaningOf(word).key;
}

/// In the dictionary's order.
template <IsOpenEnum W>
QStringList enumKeys() {
    QStringList keys;
    for (const auto& meaning : dictionary<W>())
        keys << meaning.key;
    return keys;
}

} // namespace warledger
