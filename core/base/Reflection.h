#pragma once

// Lets a struct or an enum list its own names, so that one codec serves JSON, SQL and validation.
// These names are stored in users' files: renaming one is a change of format.

#include <QString>
#include <QStringList>

#include <optional>
#include <string_view>
#include <vector>

/// Inside a struct: lists the struct's members for the codec, and gives it ==.
#define WL_FIELDS(Type, ...) WL_FIELDS_STORED_AS(#__VA_ARGS__, Type, __VA_ARGS__)

/// The same for a struct whose members are stored under other names than their own.
#define WL_FIELDS_STORED_AS(keys, Type, ...)                                                                           \
    static constexpr std::string_view typeName() {                                                                     \
        return #Type;                                                                                                  \
    }                                                                                                                  \
    static constexpr std::string_view fieldList() {                                                                    \
        return keys;                                                                                                   \
    }                                                                                                                  \
    template <class Visit>                                                                                             \
    void withFields(Visit&& visit) {                                                                                   \
        visit(__VA_ARGS__);                                                                                            \
    }                                                                                                                  \
    template <class Visit>                                                                                             \
    void withFields(Visit&& visit) const {                                                                             \
        visit(__VA_ARGS__);                                                                                            \
    }                                                                                                                  \
    bool operator==(const Type&) const = default;

/// Declares an enum class whose values are stored by name, with a small first letter.
#define WL_ENUM(Type, ...)                                                                                             \
    enum class Type : quint8 { __VA_ARGS__ };                                                                          \
    [[maybe_unused]] constexpr std::string_view enumList(Type) {                                                       \
        return #__VA_ARGS__;                                                                                           \
    }                                                                                                                  \
    static_assert(true)

namespace warledger {

template <class T>
concept HasFields = requires { T::fieldList(); };
template <class T>
concept NamedEnum = requires(T value) { enumList(value); };

/// "Thick, BattleRoll" as {"thick", "battleRoll"}.
QStringList splitKeys(std::string_view list);

template <HasFields T>
const QStringList& fieldKeys() {
    static const QStringList keys = splitKeys(T::fieldList());
    return keys;
}

template <HasFields T>
const QString& typeKey() {
    static const QString key = splitKeys(T::typeName()).first();
    return key;
}

/// Calls `visit(key, member)` for each member in order.
template <class T, class Visit>
void forEachField(T& value, Visit&& visit) {
    const QStringList& keys = fieldKeys<std::remove_const_t<T>>();
    [[maybe_unused]] qsizetype next = 0;
    value.withFields([&](auto&... members) { (visit(keys[next++], members), ...); });
}

template <NamedEnum E>
const QStringList& enumKeys() {
    static const QStringList keys = splitKeys(enumList(E{}));
    return keys;
}

template <NamedEnum E>
const QString& enumKey(E value) {
    return enumKeys<E>()[static_cast<qsizetype>(value)];
}

template <NamedEnum E>
std::optional<E> enumFromKey(const QString& key) {
    const qsizetype index = enumKeys<E>().indexOf(key);
    return index < 0 ? std::nullopt : std::optional(static_cast<E>(index));
}

/// Every value of a WL_ENUM, in order.
template <NamedEnum E>
std::vector<E> allOf() {
    std::vector<E> all;
    for (qsizetype value = 0; value < enumKeys<E>().size(); ++value)
        all.push_back(static_cast<E>(value));
    return all;
}

/// Joins several lambdas into one visitor, for std::visit.
template <class... Lambdas>
struct Overloaded : Lambdas... {
    using Lambdas::operator()...;
};
template <class... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

} // namespace warledger
