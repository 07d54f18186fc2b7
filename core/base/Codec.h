#pragma once

// JSON for any value built from WL_FIELDS structs, WL_ENUMs, ids, numbers, text, optionals, lists, variants,
// and what the rule systems add: Words, SystemValue values and Options.
// Reading is strict: an unknown key or a wrong type is refused with its place. A missing key keeps its default.
// The templates are heavy, so include this from .cpp files only.

#include "core/base/Decimal.h"
#include "core/base/Ids.h"
#include "core/base/OpenEnum.h"
#include "core/base/Reflection.h"
#include "core/base/Result.h"
#include "core/base/SystemValue.h"

#include <QJsonArray>
#include <QJsonObject>

#include <array>
#include <variant>
#include <vector>

namespace warledger::codec {

/// Makes sides and roster positions read and write as names, as battle files have them.
struct Names {
    QStringList sides;
    std::array<QStringList, 3> rosters; ///< by Roster
    QStringList levels;                 ///< if any, they stand for the constants of an enum that is a NamedByRules
};

/// A value and where it stands in its document. The checks throw an Error, which `guarded` catches.
class Node {
public:
    explicit Node(QJsonValue value, QString place = {}, const Names* names = nullptr);

    const QJsonValue& value() const { return m_value; }
    const QString& place() const { return m_place; }
    const Names* names() const { return m_names; }
    bool isAbsent() const { return m_value.isUndefined() || m_value.isNull(); }

    [[noreturn]] void refuse(const QString& cause) const;
    Node operator[](const QString& key) const;
    /// Returns the child with that key, and refuses the document if there is none.
    Node required(const QString& key) const;
    QStringList keys() const;
    void allowOnly(const QStringList& known) const;
    std::vector<Node> items() const;
    std::vector<Node> items(std::size_t exactly) const;

    bool toBool() const;
    qint64 toInteger(qint64 least, qint64 most) const;
    int toInt(int least, int most) const { return static_cast<int>(toInteger(least, most)); }
    Decimal toDecimal() const;
    QString toString() const;
    QByteArray toBytes() const;
    /// The position of this text among `choices`.
    std::size_t toChoice(const QStringList& choices) const;

private:
    QJsonValue m_value;
    QString m_place;
    const Names* m_names;
};

template <class Body>
auto guarded(Body&& body) -> Result<decltype(body())> {
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return {};
        } else {
            return body();
        }
    } catch (const Error& error) {
        return fail(error.message);
    }
}

template <class T, template <class...> class Template>
constexpr bool isA = false;
template <template <class...> class Template, class... Args>
constexpr bool isA<Template<Args...>, Template> = true;
template <class T>
constexpr bool isArray = false;
template <class T, std::size_t N>
constexpr bool isArray<std::array<T, N>> = true;
/// A ByEnum.
template <class T>
concept IsKeyed = NamedEnum<typename T::Key>;
/// A struct that is stored as one text, such as "2d6".
template <class T>
concept IsText = requires { T::fromText(QString()); };
/// An enum whose constants are positions in a table of the house rules.
template <class T>
concept NamedByRules = requires { isNamedByRules(T{}); };
template <class T>
constexpr int rosterOf = -1;
template <Roster R>
constexpr int rosterOf<Index<R>> = static_cast<int>(R);

/// An `int` holds a game figure and is kept small enough to add up safely. Larger numbers are qint64.
constexpr int largestInt = 1'000'000;
constexpr qint64 largestInteger = qint64{1} << 52;

QJsonValue encodeSystemValue(const Kind* kind, const void* value, const Names* names);
std::pair<const Kind*, std::shared_ptr<void>> readSystemValue(const Node& node, const std::vector<Kind>& kinds);
/// Adds one system's options to their owner's object.
void encodeOptions(QJsonObject& owner, const Kind& kind, const void* value, const Names* names);
/// Reads one system's options from their owner's object, or returns null if it has none.
std::shared_ptr<void> readOptions(const Node& owner, const Kind& kind);
QStringList optionKeys(const std::vector<Kind>& kinds);

template <class T>
struct FamilyOf;
template <class Family>
struct FamilyOf<SystemValue<Family>> {
    using Type = Family;
};

/// A member with no value is not written. Nor is an empty list of a struct that declares `omitsEmptyList`.
template <class Member>
bool isLeftOut(const QJsonValue& json) {
    if constexpr (requires { Member::value_type::omitsEmptyList; })
        return json.toArray().isEmpty();
    else
        return json.isNull();
}

template <class T>
QJsonValue encode(const T& value, const Names* names = nullptr) {
    if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, int> || std::is_same_v<T, qint64> ||
                  std::is_same_v<T, double> || std::is_same_v<T, QString>) {
        return value;
    } else if constexpr (std::is_same_v<T, quint64>) {
        return QString::number(value); // JSON numbers lose the low bits
    } else if constexpr (std::is_same_v<T, QByteArray>) {
        return QString::fromLatin1(value.toBase64());
    } else if constexpr (std::is_same_v<T, Decimal>) {
        return value.toDouble();
    } else if constexpr (std::is_same_v<T, Side>) {
        return names ? QJsonValue(names->sides[value]) : QJsonValue(int{value});
    } else if constexpr (rosterOf<T> >= 0) {
        return names ? QJsonValue(names->rosters[rosterOf<T>][value.value]) : QJsonValue(int{value.value});
    } else if constexpr (isA<T, Id>) {
        return value.value;
    } else if constexpr (NamedByRules<T>) {
        return names && !names->levels.isEmpty()
                   ? names->levels.value(static_cast<qsizetype>(value), names->levels.last())
                   : enumKey(value);
    } else if constexpr (IsText<T>) {
        return value.toString();
    } else if constexpr (IsKeyed<T>) {
        QJsonObject object;
        for (const auto key : allOf<typename T::Key>())
            object.insert(enumKey(key), encode(value[key], names));
        return object;
    } else if constexpr (NamedEnum<T> || IsOpenEnum<T>) {
        return enumKey(value);
    } else if constexpr (isA<T, SystemValue>) {
        return encodeSystemValue(value.kind(), value.data(), names);
    } else if constexpr (isA<T, std::optional>) {
        return value ? encode(*value, names) : QJsonValue();
    } else if constexpr (isA<T, std::vector> || isArray<T>) {
        QJsonArray array;
        for (const auto& item : value)
            array.append(encode(item, names));
        return array;
    } else if constexpr (isA<T, std::variant>) {
        return std::visit(
            [&]<class Held>(const Held& held) -> QJsonValue {
                QJsonObject object = encode(held, names).toObject();
                object.insert("type", typeKey<Held>());
                return object;
            },
            value);
    } else {
        QJsonObject object;
        forEachField(value, [&]<class Member>(const QString& key, const Member& member) {
            if constexpr (isA<Member, Options>) {
                for (const Kind& kind : Member::kinds())
                    encodeOptions(object, kind, member.valueOf(kind), names);
            } else if (const QJsonValue json = encode(member, names); !isLeftOut<Member>(json)) {
                object.insert(key, json);
            }
        });
        return object;
    }
}

template <class T>
void read(const Node& node, T& value);

/// A struct's own keys, and those of the rule systems' options in it.
template <HasFields T>
const QStringList& storedKeys() {
    static const QStringList keys = [] {
        QStringList all;
        const T blank{};
        forEachField(blank, [&]<class Member>(const QString& key, const Member& /*member*/) {
            if constexpr (isA<Member, Options>)
                all << optionKeys(Member::kinds());
            else
                all << key;
        });
        return all;
    }();
    return keys;
}

template <class... Types>
void readVariant(const Node& node, std::variant<Types...>& value) {
    static const QStringList types{typeKey<Types>()...};
    const std::size_t chosen = node.required("type").toChoice(types);
    QJsonObject rest = node.value().toObject();
    rest.remove("type");
    const Node body(rest, node.place(), node.names());
    std::size_t index = 0;
    ((index++ == chosen ? read(body, value.template emplace<Types>()) : void()), ...);
}

template <class T>
void read(const Node& node, T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        value = node.toBool();
    } else if constexpr (std::is_same_v<T, int>) {
        value = node.toInt(-largestInt, largestInt);
    } else if constexpr (std::is_same_v<T, qint64>) {
        value = node.toInteger(-largestInteger, largestInteger);
    } else if constexpr (std::is_same_v<T, double>) {
        if (!node.value().isDouble())
            node.toDecimal(); // refuses, with the usual words
        value = node.value().toDouble();
    } else if constexpr (std::is_same_v<T, QString>) {
        value = node.toString();
    } else if constexpr (std::is_same_v<T, quint64>) {
        bool isDigits = false;
        value = node.value().toString().toULongLong(&isDigits);
        if (!isDigits)
            value = static_cast<quint64>(node.toInteger(0, largestInteger));
    } else if constexpr (std::is_same_v<T, QByteArray>) {
        value = node.toBytes();
    } else if constexpr (std::is_same_v<T, Decimal>) {
        value = node.toDecimal();
    } else if constexpr (std::is_same_v<T, Side>) {
        value =
            node.names() ? static_cast<Side>(node.toChoice(node.names()->sides)) : static_cast<Side>(node.toInt(0, 1));
    } else if constexpr (rosterOf<T> >= 0) {
        value = node.names() ? T(node.toChoice(node.names()->rosters[rosterOf<T>])) : T(node.toInt(0, 65'535));
    } else if constexpr (isA<T, Id>) {
        value.value = node.toInteger(0, largestInteger);
    } else if constexpr (NamedEnum<T>) {
        const bool byRules = NamedByRules<T> && node.names() && !node.names()->levels.isEmpty();
        value = static_cast<T>(node.toChoice(byRules ? node.names()->levels : enumKeys<T>()));
    } else if constexpr (IsText<T>) {
        const Result<T> parsed = T::fromText(node.toString());
        if (!parsed)
            node.refuse(parsed.error().message);
        value = *parsed;
    } else if constexpr (IsKeyed<T>) {
        node.allowOnly(enumKeys<typename T::Key>());
        for (const auto key : allOf<typename T::Key>()) {
            if (const Node child = node[enumKey(key)]; !child.isAbsent())
                read(child, value[key]);
        }
    } else if constexpr (IsOpenEnum<T>) {
        value = dictionary<T>()[node.toChoice(enumKeys<T>())].word;
    } else if constexpr (isA<T, SystemValue>) {
        auto [kind, held] = readSystemValue(node, kindsOf<typename FamilyOf<T>::Type>());
        value = T(*kind, std::move(held));
    } else if constexpr (isA<T, std::optional>) {
        value.reset();
        if (!node.isAbsent())
            read(node, value.emplace());
    } else if constexpr (isA<T, std::vector>) {
        value.clear();
        for (const Node& item : node.items())
            read(item, value.emplace_back());
    } else if constexpr (isArray<T>) {
        std::size_t next = 0;
        for (const Node& item : node.items(value.size()))
            read(item, value[next++]);
    } else if constexpr (isA<T, std::variant>) {
        readVariant(node, value);
    } else {
        node.allowOnly(storedKeys<T>());
        forEachField(value, [&]<class Member>(const QString& key, Member& member) {
            if constexpr (isA<Member, Options>) {
                for (const Kind& kind : Member::kinds()) {
                    if (std::shared_ptr<void> held = readOptions(node, kind))
                        member.set(kind, std::move(held));
                }
            } else if (const Node child = node[key]; !child.value().isUndefined()) {
                read(child, member);
            }
        });
    }
}

template <class T>
Result<T> decode(const QJsonValue& json, const QString& place = {}) {
    return guarded([&] {
        T value{};
        read(Node(json, place), value);
        return value;
    });
}

/// Calls `visit` with every number, id, index and text inside a value, however deep.
template <class T, class Visit>
void forEachLeaf(const T& value, Visit&& visit) {
    if constexpr (isA<T, std::optional>) {
        if (value)
            forEachLeaf(*value, visit);
    } else if constexpr (isA<T, std::vector> || isArray<T>) {
        for (const auto& item : value)
            forEachLeaf(item, visit);
    } else if constexpr (isA<T, std::variant>) {
        std::visit([&](const auto& held) { forEachLeaf(held, visit); }, value);
    } else if constexpr (HasFields<T>) {
        value.withFields([&](const auto&... members) { (forEachLeaf(members, visit), ...); });
    } else {
        visit(value);
    }
}

} // namespace warledger::codec
