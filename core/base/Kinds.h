#pragma once

// Describes a rule system's structs for shared code. The templates are heavy, so include this from one .cpp file a
// system.

#include "core/base/Codec.h"

namespace warledger::codec {

/// Every name that a value of this type can put into a file: "Troop.stats", "TroopStats.kind=archer" and so on.
template <class T>
void addStoredNames(std::set<QString>& names, const QString& owner);

/// Adds the stored name of each of a struct's members, with `type` before it.
template <class T>
void addMemberNames(std::set<QString>& names, const QString& type) {
    const T blank{};
    forEachField(blank, [&]<class Member>(const QString& key, const Member& /*member*/) {
        if constexpr (isA<Member, Options>) {
            for (const Kind& kind : Member::kinds()) {
                names.insert(type + '.' + kind.key);
                kind.addStoredNames(names);
            }
        } else {
            names.insert(type + '.' + key);
            addStoredNames<Member>(names, type + '.' + key);
        }
    });
}

template <class T>
QString nameOfType() {
    return QString::fromLatin1(T::typeName().data(), std::ssize(T::typeName()));
}

template <class T>
void addStoredNames(std::set<QString>& names, const QString& owner) {
    if constexpr (NamedEnum<T> || IsOpenEnum<T>) {
        for (const QString& key : enumKeys<T>())
            names.insert(owner + '=' + key);
    } else if constexpr (requires { typename T::value_type; }) {
        addStoredNames<typename T::value_type>(names, owner);
    } else if constexpr (isA<T, SystemValue>) {
        for (const Kind& kind : kindsOf<typename FamilyOf<T>::Type>()) {
            names.insert(owner + ':' + kind.key);
            kind.addStoredNames(names);
        }
    } else if constexpr (HasFields<T> && !IsText<T>) {
        addMemberNames<T>(names, nameOfType<T>());
    }
}

template <class T>
Extent extentOf(const T& value) {
    Extent extent;
    forEachLeaf(value, [&]<class Leaf>(const Leaf& leaf) {
        if constexpr (std::is_same_v<Leaf, HeroIx>)
            extent.heroes = std::max<std::size_t>(extent.heroes, leaf + 1);
        else if constexpr (std::is_same_v<Leaf, UnitIx>)
            extent.units = std::max<std::size_t>(extent.units, leaf + 1);
        else if constexpr (std::is_same_v<Leaf, Side>)
            extent.sides = std::max(extent.sides, std::size_t{leaf} + 1);
        else if constexpr (std::is_same_v<Leaf, QString>)
            extent.longestText = std::max(extent.longestText, leaf.size());
    });
    return extent;
}

template <class T>
Kind kindOf(const QString& key = typeKey<T>()) {
    static const T usual{};
    return {
        .mark = &typeMark<T>,
        .key = key,

        .members = fieldKeys<T>(),
        .usual = &usual,
        .equal = [](const void* one,
                    const void* other) { return *static_cast<const T*>(one) == *static_cast<const T*>(other); },
        .encode = [](const void* value, const Names* names) { return encode(*static_cast<const T*>(value), names); },
        .read =
            [](const Node& node) {
                T value{};
                read(node, value);
                return std::shared_ptr<void>(std::make_shared<T>(std::move(value)));
            },
        .extent = [](const void* value) { return extentOf(*static_cast<const T*>(value)); },
        .addStoredNames = [](std::set<QString>& names) { addMemberNames<T>(names, nameOfType<T>()); }};
}

template <class... Types>
std::vector<Kind> kindsIn(TypeList<Types...> /*list*/) {
    return {kindOf<Types>()...};
}

} // namespace warledger::codec
