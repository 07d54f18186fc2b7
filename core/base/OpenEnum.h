#pragma once

#include <QStringList>

#include <concepts>
#include <string_view>
#include <vector>

namespace warledger {

/// A number for a name that is the same in every build: FNV-1a, cut to 30 bits.
constexpr int numberOfName(std::string_view name) {
    quint32 hash = 0x811c9dc5;
    for (const char letter : name)
        hash = (hash ^ static_cast<quint8>(letter)) * 0x01000193;
    return static_cast<int>(hash >> 2);
}

/// An enum to which a rule system can add constants, each with a Meaning in the dictionary. A constant is stored by its
/// key, and its number is worked out from its name.
template <class Self>
class OpenEnum {
public:
    /// The first in the dictionary.
    constexpr OpenEnum() = default;
    constexpr explicit OpenEnum(std::string_view name) : m_number(numberOfName(name)) {}
    /// From a constant that WL_EXTEND has declared.
    template <class Value>
        requires std::same_as<decltype(openEnumOf(Value())), Self*>
    constexpr OpenEnum(Value value) : m_number(value) {}
    constexpr operator int() const { return m_number; }

protected:
    int m_number = 0;
};

/// Declares `Name::First` and the rest as constants of the OpenEnum `Open`. They compare in the order given.
#define WL_EXTEND(Open, Name, First, ...)                                                                              \
    struct Name {                                                                                                      \
        enum Value : int { First = numberOfName(#Name), __VA_ARGS__ };                                                 \
        [[maybe_unused]] friend constexpr Open* openEnumOf(Value) {                                                    \
            return nullptr;                                                                                            \
        }                                                                                                              \
    }

template <class T>
concept IsOpenEnum = std::derived_from<T, OpenEnum<T>>;

/// What each constant means. It is filled as the program starts. A Meaning has at least a `word`, a `key` and a
/// `label`.
template <IsOpenEnum W>
std::vector<typename W::Meaning>& dictionary() {
    static std::vector<typename W::Meaning> meanings;
    return meanings;
}

template <IsOpenEnum W>
const typename W::Meaning& meaningOf(W word) {
    for (const auto& meaning : dictionary<W>()) {
        if (meaning.word == word || word == 0)
            return meaning;
    }
    qFatal("A constant is not in the dictionary. Has installRuleSystems() been called?");
}

template <IsOpenEnum W>
const QString& enumKey(W word) {
    return meaningOf(word).key;
}

/// The keys of all the constants, in the dictionary's order.
template <IsOpenEnum W>
QStringList enumKeys() {
    QStringList keys;
    for (const auto& meaning : dictionary<W>())
        keys << meaning.key;
    return keys;
}

} // namespace warledger
