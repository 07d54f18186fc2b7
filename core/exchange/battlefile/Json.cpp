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

Abilities readAbilityList(const Node& node, AbilityOwner owner) {
    QStringList forms;
    for (const Node& item : node.value().isString() ? std::vector{node}
                            : node.isAbsent()       ? std::vector<Node>()
                                                    : node.items())
        forms << item.toString();
    const Result<Abilities> abilities = readAbilities(forms.join(';'), owner);
    if (!abilities)
        node.refuse(abilities.error().message);
    return *abilities;
}

void putAbilities(QJsonObject& object, const QString& key, const Abilities& abilities) {
    QJsonArray forms;
    for (const Ability& ability : abilities)
        forms.append(shortForm(ability));
    if (!forms.isEmpty())
        object.insert(key, forms);
}

void readTroopLines(const Node& list, Side side, Forces& forces, const QStringList& own,
                    const std::function<void(const Node&, TroopStats&)>& read) {
    for (const Node& node : namedItems(list, limits::troops)) {
        node.allowOnly(QStringList{"name", "count"} << own << "hidden");
        BattleTroop troop{
            .name = node["name"].toString(), .side = side, .count = node.required("count").toInteger(0, limits::count)};
        read(node, troop.stats);
        troop.hidden = get<bool>(node["hidden"]);
        check(node, validate(troop.stats));
        if (findTroop(forces, side, troop.name))
            node.refuse(Text::tr("this side has two troop lines of that name."));
        forces.troops.push_back(troop);
    }
}

QJsonArray writeTroopLines(const Forces& forces, Side side, const QStringList& lineNames,
                           const std::function<void(QJsonObject&, const TroopStats&)>& write) {
    QJsonArray list;
    for (qsizetype line = 0; const BattleTroop& troop : forces.troops) {
        QJsonObject json{{"name", lineNames[line++]}, {"count", troop.count}};
        write(json, troop.stats);
        putUnless(json, "hidden", troop.hidden);
        if (troop.side == side)
            list.append(json);
    }
    return list;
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

QJsonArray sideResults(const Battle& battle, const Outcome& outcome, PerSide<QJsonObject> own) {
    const Forces& forces = battle.forces();
    const QStringList names = troopNames(forces);
    PerSide<QJsonObject> lost;
    for (TroopIx troop; troop < forces.troops.size(); ++troop)
        lost[forces.troops[troop].side].insert(names[troop.value], outcome.casualties[troop]);
    for (const Side side : bothSides) {
        own[side].insert("name", battle.setup().sides[side].name);
        own[side].insert("fate", enumKey(outcome.fates[side]));
        own[side].insert("casualties", lost[side]);
        own[side].insert("hp", hpResult(forces, outcome.heroes, side));
    }
    return {own[FirstSide], own[SecondSide]};
}

} // namespace warledger::battlefile
