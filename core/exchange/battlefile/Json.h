#pragma once

// What every system's part of a battle file is read and written with. The readers throw as codec::Node does.

#include "core/base/Codec.h"
#include "core/battle/Outcome.h"

namespace warledger::battlefile {

using codec::Node;

/// Refuses at the node unless the status is good.
inline void check(const Node& node, const Status& status) {
    if (!status)
        node.refuse(status.error().message);
}

template <class T>
T get(const Node& node, T otherwise = {}) {
    if (!node.isAbsent())
        codec::read(node, otherwise);
    return otherwise;
}

template <class T>
void putUnless(QJsonObject& object, const QString& key, const T& value, const T& usual = {}) {
    if (value != usual)
        object.insert(key, codec::encode(value));
}

/// Adds the object's "name" to its place in messages, which helps more than a position.
Node named(const Node& node);
/// The list's items, each with its name added to its place.
std::vector<Node> namedItems(const Node& list, int most);
/// The hero of that side whom the node names, if it names one.
std::optional<HeroIx> readLeader(const Node& node, Side side, const Forces& forces);
std::optional<TroopIx> findTroop(const Forces& forces, Side side, const QString& name);
/// Reads a list of short forms, or one text that holds them all.
Abilities readAbilityList(const Node& node, AbilityOwner owner);
void putAbilities(QJsonObject& object, const QString& key, const Abilities& abilities);
/// Reads a side's list of troop lines. `read` takes a line's statistics from the keys in `own`.
void readTroopLines(const Node& list, Side side, Forces& forces, const QStringList& own,
                    const std::function<void(const Node&, TroopStats&)>& read);
QJsonArray writeTroopLines(const Forces& forces, Side side, const QStringList& lineNames,
                           const std::function<void(QJsonObject&, const TroopStats&)>& write);
/// Troop lines' names, made unique within each side.
QStringList troopNames(const Forces& forces);

/// The side's heroes' hp, by name.
QJsonObject hpResult(const Forces& forces, const std::vector<HeroSupplies>& heroes, Side side);
/// Each side's name, fate, casualties by troop line and heroes' hp, added to what is the system's `own`.
QJsonArray sideResults(const Battle& battle, const Outcome& outcome, PerSide<QJsonObject> own);

} // namespace warledger::battlefile
