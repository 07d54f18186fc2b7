#include "core/exchange/battlefile/Json.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Muster.h"

#include <QHash>
#include <QSet>

namespace warledger::battlefile {

Node named(const Node& node) {
    const QString name = node.required("name").toString();
    check(node["name"], validateName(name));
    return Node(node.value(), fill("%1 (%2)", node.place(), name), node.names());
}

std::vector<Node> namedItems(const Node& list, int most) {
    if (list.isAbsent())
        return {};
    if (list.value().toArray().size() > most)
        list.refuse(fill(Text::tr("a battle can have at most %1 of these."), most));
    std::vector<Node> items = list.items();
    for (Node& item : items)
        item = named(item);
    return items;
}

std::optional<HeroIx> readLeader(const Node& node, Side side, const Forces& forces) {
    if (node.isAbsent())
        return std::nullopt;
    for (HeroIx hero; hero < forces.heroes.size(); ++hero) {
        if (forces.heroes[hero].side == side && forces.heroes[hero].name == node.toString())
            return hero;
    }
    node.refuse(fill(Text::tr("\"%1\" is not one of this side's heroes."), node.toString().left(limits::nameLength)));
}

std::optional<TroopIx> findTroop(const Forces& forces, Side side, const QString& name) {
    for (TroopIx troop; troop < forces.troops.size(); ++troop) {
        if (forces.troops[troop].side == side && forces.troops[troop].name == name)
            return troop;
    }
    return std::nullopt;
}

void addTroopLine(const Node& node, const BattleTroop& troop, Forces& forces) {
    check(node, validate(troop.stats));
    if (findTroop(forces, troop.side, troop.name))
        node.refuse(Text::tr("this side has two troop lines of that name."));
    forces.troops.push_back(troop);
}

QStringList troopNames(const Forces& forces) {
    PerSide<QHash<QString, QString>> firstOwner;
    PerSide<QSet<QString>> shared;
    for (const BattleTroop& troop : forces.troops) {
        if (firstOwner[troop.side].value(troop.name, troop.army) != troop.army)
            shared[troop.side].insert(troop.name);
        firstOwner[troop.side].insert(troop.name, troop.army);
    }
    QStringList names;
    PerSide<QStringList> taken;
    for (const BattleTroop& troop : forces.troops) {
        const bool byArmy = shared[troop.side].contains(troop.name) && !troop.army.isEmpty();
        names << unusedName(byArmy ? fillExactly("%1 (%2)", troop.name, troop.army) : troop.name, taken[troop.side]);
        taken[troop.side] << names.last();
    }
    return names;
}

QJsonObject hpResult(const Forces& forces, const std::vector<HeroSupplies>& heroes, Side side) {
    QJsonObject hp;
    for (HeroIx hero; hero < forces.heroes.size(); ++hero) {
        if (forces.heroes[hero].side == side)
            hp.insert(forces.heroes[hero].name, heroes[hero].hp);
    }
    return hp;
}

QJsonObject casualtyResult(const Forces& forces, const std::vector<Count>& casualties, Side side) {
    const QStringList names = troopNames(forces);
    QJsonObject lost;
    for (TroopIx troop; troop < forces.troops.size(); ++troop) {
        if (forces.troops[troop].side == side)
            lost.insert(names[troop.value], casualties[troop]);
    }
    return lost;
}

} // namespace warledger::battlefile
