#include "core/exchange/battlefile/ForcesJson.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Muster.h"
#include "core/battle/RuleBook.h"

#include <QHash>
#include <QSet>

namespace warledger::battlefile {
namespace {

using codec::Node;

void check(const Node& node, const Status& status) {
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

/// Adds the name to the place, which helps more than a position.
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

/// One of two keys that say the same on the ascending and the descending scale.
int either(const Node& unit, const QString& ascending, const QString& descending, int armourBase) {
    if (unit[ascending].isAbsent() == unit[descending].isAbsent()) {
        unit.refuse(fill(unit[ascending].isAbsent() ? Text::tr("\"%1\" or \"%2\" is needed.")
                                                    : Text::tr("give \"%1\" or \"%2\", not both."),
                         ascending, descending));
    }
    return unit[ascending].isAbsent() ? flipArmourScale(get<int>(unit[descending]), armourBase)
                                      : get<int>(unit[ascending]);
}

SpellSlots readSlots(const Node& node, SpellSlots otherwise = {}) {
    if (node.isAbsent())
        return otherwise;
    SpellSlots read{};
    const std::vector<Node> levels = node.items();
    if (levels.size() > read.size())
        node.refuse(Text::tr("there are only nine levels of spell."));
    std::ranges::transform(levels, read.begin(), [](const Node& level) { return level.toInt(0, limits::supplies); });
    return read;
}

BattleHero readHero(const Node& node, Side side) {
    node.allowOnly({"name", "attack", "hp", "maxHp", "engagement", "pc", "fighterLevel", "int", "wis", "cha", "tracked",
                    "potions", "casterLevel", "slots", "maxSlots", "hidden"});
    BattleHero hero{.name = node["name"].toString(), .side = side};
    HeroStats& stats = hero.stats;
    stats.tracked = get(node["tracked"], true);
    hero.supplies.hp = stats.tracked || !node["hp"].isAbsent() ? node.required("hp").toInt(0, limits::hp) : 1;
    if (hero.supplies.hp == 0 && node["maxHp"].isAbsent())
        node.refuse(Text::tr("\"maxHp\" is needed when \"hp\" is 0."));
    stats.maxHp = get(node["maxHp"], hero.supplies.hp);
    if (stats.maxHp < hero.supplies.hp)
        node["maxHp"].refuse(fill(Text::tr("%1 is below the hero's hp, %2."), stats.maxHp, hero.supplies.hp));
    stats.attack = get<int>(node.required("attack"));
    stats.pc = get<bool>(node["pc"]);
    stats.fighterLevel = get<int>(node["fighterLevel"]);
    stats.intelligence = get<int>(node["int"]);
    stats.wisdom = get<int>(node["wis"]);
    stats.charisma = get<int>(node["cha"]);
    stats.casterLevel = get<int>(node["casterLevel"]);
    hero.supplies.potions = get<int>(node["potions"]);
    hero.supplies.spellSlots = readSlots(node["slots"]);
    stats.maxSlots = readSlots(node["maxSlots"], hero.supplies.spellSlots);
    hero.engagement = get(node["engagement"], Engagement::Engaged);
    hero.hidden = get<bool>(node["hidden"]);
    check(node, validate(stats));
    check(node, validate(hero.supplies, stats));
    return hero;
}

QJsonObject writeHero(const BattleHero& hero) {
    const HeroStats& stats = hero.stats;
    QJsonObject json{{"name", hero.name}, {"attack", stats.attack}, {"hp", hero.supplies.hp}};
    putUnless(json, "maxHp", stats.maxHp, hero.supplies.hp);
    putUnless(json, "engagement", hero.engagement, Engagement::Engaged);
    putUnless(json, "pc", stats.pc);
    putUnless(json, "fighterLevel", stats.fighterLevel);
    putUnless(json, "int", stats.intelligence);
    putUnless(json, "wis", stats.wisdom);
    putUnless(json, "cha", stats.charisma);
    putUnless(json, "tracked", stats.tracked, true);
    putUnless(json, "potions", hero.supplies.potions);
    putUnless(json, "casterLevel", stats.casterLevel);
    putUnless(json, "slots", hero.supplies.spellSlots);
    putUnless(json, "maxSlots", stats.maxSlots, hero.supplies.spellSlots);
    putUnless(json, "hidden", hero.hidden);
    return json;
}

std::optional<TroopIx> findTroop(const Forces& forces, Side side, const QString& name) {
    for (TroopIx troop; troop < forces.troops.size(); ++troop) {
        if (forces.troops[troop].side == side && forces.troops[troop].name == name)
            return troop;
    }
    return std::nullopt;
}

void readTroop(const Node& node, Side side, Forces& forces) {
    node.allowOnly({"name", "count", "worth", "hidden"});
    BattleTroop troop{
        .name = node["name"].toString(), .side = side, .count = node.required("count").toInteger(0, limits::count)};
    troop.stats.worth = get(node["worth"], Decimal::whole(1));
    troop.hidden = get<bool>(node["hidden"]);
    check(node, validate(troop.stats));
    if (findTroop(forces, side, troop.name))
        node.refuse(Text::tr("this side has two troop lines of that name."));
    forces.troops.push_back(troop);
}

Creature readCreature(const Node& node, int armourBase) {
    Creature creature;
    creature.kind = get<UnitKind>(node.required("kind"));
    creature.ac = either(node, "ac", "descendingAc", armourBase);
    creature.attack = either(node, "attack", "thac0", armourBase);
    creature.hd = node.required("hd").toDecimal();
    creature.mindless = get<bool>(node["mindless"]);
    if (creature.mindless != node["morale"].isAbsent())
        node.refuse(creature.mindless ? Text::tr("give \"morale\" or \"mindless\", not both.")
                                      : Text::tr("\"morale\" or \"mindless\" is needed."));
    creature.morale = get(node["morale"], creature.morale);
    creature.ranged = get(node["ranged"], isRangedByDefault(creature.kind));
    return creature;
}

/// A unit is its own troop line, unless it says which lines it was drawn from.
void readUnit(const Node& node, Side side, Forces& forces, int armourBase) {
    node.allowOnly({"name", "kind", "ac", "descendingAc", "attack", "thac0", "hd", "stack", "count", "morale",
                    "mindless", "ranged", "troops", "hidden"});
    const Creature creature = readCreature(node, armourBase);
    BattleUnit unit{.name = node["name"].toString(),
                    .side = side,
                    .creature = creature,
                    .stack = get(node["stack"], Decimal::whole(1)),
                    .hidden = get<bool>(node["hidden"])};
    if (unit.stack <= Decimal() || unit.stack > limits::stack)
        node["stack"].refuse(fill(Text::tr("a stack is above 0 and at most %1."), limits::stack));
    const Count count = node.required("count").toInteger(0, limits::count);
    const auto size = static_cast<int>(
        std::clamp<qint64>(divideRounded(count * Decimal::scale, unit.stack.scaled()), 1, limits::unitSize));
    const TroopStats stats{.kind = creature.kind,
                           .ac = creature.ac,
                           .attack = creature.attack,
                           .hd = creature.hd,
                           .morale = creature.morale,
                           .mindless = creature.mindless,
                           .ranged = creature.ranged,
                           .unitSize = size};
    check(node, validate(stats));

    const Node lines = node["troops"].isAbsent() ? Node(QJsonObject{{unit.name, count}}) : node["troops"];
    for (const QString& name : lines.keys()) {
        const TroopIx line = findTroop(forces, side, name).value_or(TroopIx(forces.troops.size()));
        if (line == limits::troops)
            node.refuse(fill(Text::tr("a battle can have at most %1 troop lines."), limits::troops));
        if (line == forces.troops.size())
            forces.troops.push_back({.name = name, .side = side, .stats = stats, .hidden = unit.hidden});
        unit.shares.push_back({line, lines[name].toInteger(0, limits::count)});
        forces.troops[line].count += unit.shares.back().count;
    }
    if (unit.count() != count)
        lines.refuse(fill(Text::tr("these add up to %1, but the unit's count is %2."), unit.count(), count));
    forces.units.push_back(unit);
}

QJsonObject writeUnit(const BattleUnit& unit, const QStringList& lineNames) {
    const Creature& creature = unit.creature;
    QJsonObject json{{"name", unit.name},         {"kind", enumKey(creature.kind)}, {"ac", creature.ac},
                     {"attack", creature.attack}, {"hd", creature.hd.toDouble()},   {"stack", unit.stack.toDouble()},
                     {"count", unit.count()}};
    creature.mindless ? json.insert("mindless", true) : json.insert("morale", creature.morale);
    putUnless(json, "ranged", creature.ranged, isRangedByDefault(creature.kind));
    putUnless(json, "hidden", unit.hidden);
    QJsonObject lines;
    for (const UnitShare& share : unit.shares)
        lines.insert(lineNames[share.troop.value], share.count);
    if (!lines.isEmpty() && lines.keys() != QStringList{unit.name})
        json.insert("troops", lines);
    return json;
}

void readForces(const Node& node, Side side, const BattleSetup& setup, Forces& forces) {
    for (const Node& troop : namedItems(node["troops"], limits::troops))
        readTroop(troop, side, forces);
    for (const Node& hero : namedItems(node["heroes"], limits::heroes))
        forces.heroes.push_back(readHero(hero, side));
    for (const Node& unit : namedItems(node["units"], limits::units))
        readUnit(unit, side, forces, setup.houseRules.units.armourBase);
}

QJsonObject writeForces(const Forces& forces, Side side, System system, const QStringList& lineNames) {
    QJsonArray bodies;
    QJsonArray heroes;
    for (TroopIx each; system == System::Tokens && each < forces.troops.size(); ++each) {
        const BattleTroop& troop = forces.troops[each];
        QJsonObject json{
            {"name", lineNames[each.value]}, {"count", troop.count}, {"worth", troop.stats.worth.toDouble()}};
        putUnless(json, "hidden", troop.hidden);
        if (troop.side == side)
            bodies.append(json);
    }
    for (const BattleUnit& unit : forces.units) {
        if (unit.side == side)
            bodies.append(writeUnit(unit, lineNames));
    }
    for (const BattleHero& hero : forces.heroes) {
        if (hero.side == side)
            heroes.append(writeHero(hero));
    }
    QJsonObject json{{system == System::Tokens ? "troops" : "units", bodies}};
    if (!heroes.isEmpty())
        json.insert("heroes", heroes);
    return json;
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

void readSide(const Node& node, Side side, BattleSetup& setup) {
    const bool tokens = setup.system == System::Tokens;
    node.allowOnly(tokens ? QStringList{"name", "troops", "heroes", "general", "deputy", "morale", "obstacle", "homes",
                                        "magicRounds", "tokens", "colour"}
                          : QStringList{"name", "units", "commanderCha", "heroes", "commander", "colour"});
    node.required(tokens ? "troops" : "units");
    readForces(node, side, setup, setup.forces);
    if (!node["commander"].isAbsent() && !node["commanderCha"].isAbsent())
        node.refuse(Text::tr("give \"commander\" or \"commanderCha\", not both."));
    BattleSide& own = setup.sides[side];
    own.name = node["name"].toString();
    own.colour = get<QString>(node["colour"]);
    own.general = readLeader(node[tokens ? "general" : "commander"], side, setup.forces);
    own.deputy = readLeader(node["deputy"], side, setup.forces);
    own.morale = get(node["morale"], own.morale);
    own.obstacle = get<bool>(node["obstacle"]);
    own.homes = get<bool>(node["homes"]);
    own.magicRounds = get<int>(node["magicRounds"]);
    own.tokens = get<std::optional<int>>(node["tokens"]);
    own.commanderCha = get<int>(node["commanderCha"]);
}

QJsonObject writeSide(const BattleSetup& setup, Side side) {
    const BattleSide& own = setup.sides[side];
    QJsonObject json = writeForces(setup.forces, side, setup.system, troopNames(setup.forces));
    json.insert("name", own.name);
    putUnless(json, "colour", own.colour);
    if (own.general)
        json.insert(setup.system == System::Tokens ? "general" : "commander", setup.forces.heroes[*own.general].name);
    if (setup.system == System::Units) {
        putUnless(json, "commanderCha", own.general ? 0 : own.commanderCha);
        return json;
    }
    if (own.deputy)
        json.insert("deputy", setup.forces.heroes[*own.deputy].name);
    putUnless(json, "morale", own.morale, BattleSide().morale);
    putUnless(json, "obstacle", own.obstacle);
    putUnless(json, "homes", own.homes);
    putUnless(json, "magicRounds", own.magicRounds);
    putUnless(json, "tokens", own.tokens);
    return json;
}

/// The actions that a round's own keys cannot say, or cannot say at the right moment.
const QStringList& listedActions() {
    static const QStringList types{"addModifier", "endModifier",  "setHp",   "setPotions",   "reinforce", "surrender",
                                   "declare",     "note",         "engage",  "shootGeneral", "setTokens", "withdraw",
                                   "cast",        "setCommander", "setUnit", "markMission",  "fightOn",   "hideUnit"};
    return types;
}

} // namespace

BattleSetup readSetup(const Node& file) {
    if (file.value()["format"] != formatName)
        file.refuse(Text::tr("This is not a battle file: its \"format\" is not \"warledger-battle\"."));
    if (const int version = get<int>(file.required("version")); version != formatVersion)
        file["version"].refuse(
            fill(Text::tr("this Warledger reads version %1 of battle files, not %2."), formatVersion, version));
    BattleSetup setup;
    setup.system = get<System>(file.required("system"));
    QStringList keys{"format", "version", "name",     "system", "houseRules",
                     "sides",  "rounds",  "recovery", "seed",   "notes"};
    if (setup.system == System::Units)
        keys << "mission" << "scale";
    file.allowOnly(keys);
    setup.name = file.required("name").toString();
    setup.seed = get<quint64>(file["seed"]);
    setup.notes = get<QString>(file["notes"]);
    setup.scale = get<std::optional<int>>(file["scale"]);
    if (const Node rules = file["houseRules"]; !rules.isAbsent()) {
        for (const QString& key : rules.keys())
            check(rules, setHouseRule(setup.houseRules, setup.system, key, rules[key].value()));
    }
    const std::vector<Node> sides = file.required("sides").items(2);
    for (const Side side : bothSides)
        readSide(named(sides[side]), side, setup);
    const codec::Names names{.sides = {setup.sides[FirstSide].name, setup.sides[SecondSide].name}};
    if (const Node mission(file["mission"].value(), "mission", &names); !mission.isAbsent()) {
        mission.required("name");
        mission.required("side");
        setup.mission = get<Mission>(mission);
    }
    return setup;
}

QJsonObject writeSetup(const BattleSetup& setup) {
    QJsonObject json{{"format", formatName},
                     {"version", formatVersion},
                     {"name", setup.name},
                     {"system", enumKey(setup.system)},
                     {"sides", QJsonArray{writeSide(setup, FirstSide), writeSide(setup, SecondSide)}}};
    QJsonObject rules;
    for (const HouseRule& rule : houseRuleList(setup.system, setup.houseRules)) {
        if (!rule.isDefault)
            rules.insert(rule.key, rule.value);
    }
    if (!rules.isEmpty())
        json.insert("houseRules", rules);
    putUnless(json, "seed", setup.seed);
    putUnless(json, "notes", setup.notes);
    if (setup.system == System::Units) {
        putUnless(json, "scale", setup.scale);
        if (setup.mission)
            json.insert("mission",
                        QJsonObject{{"name", setup.mission->name}, {"side", setup.sides[setup.mission->side].name}});
    }
    return json;
}

codec::Names namesOf(const Battle& battle) {
    codec::Names names{.sides = {battle.setup().sides[FirstSide].name, battle.setup().sides[SecondSide].name}};
    for (const BattleHero& hero : battle.forces().heroes)
        names.rosters[codec::rosterOf<HeroIx>] << hero.name;
    for (const BattleUnit& unit : battle.forces().units)
        names.rosters[codec::rosterOf<UnitIx>] << unit.name;
    return names;
}

Action readAction(const Node& given, const Battle& battle) {
    const codec::Names names = namesOf(battle);
    const Node node(given.value(), given.place(), &names);
    const QString type = listedActions()[static_cast<qsizetype>(node.required("type").toChoice(listedActions()))];
    if (type == "reinforce") {
        node.allowOnly({"type", "side", "heroes", battle.system() == System::Tokens ? "troops" : "units"});
        action::Reinforce arrival;
        const auto side = get<Side>(node.required("side"));
        readForces(node, side, battle.setup(), arrival.forces);
        return arrival;
    }
    // A default must never stand in for who is meant, or for how much.
    static const QHash<QString, QStringList> needed{{"addModifier", {"label", "what", "value"}},
                                                    {"endModifier", {"modifier"}},
                                                    {"setHp", {"hero", "hp"}},
                                                    {"setPotions", {"hero", "potions"}},
                                                    {"surrender", {"side"}},
                                                    {"declare", {"fates"}},
                                                    {"engage", {"hero", "level"}},
                                                    {"shootGeneral", {"hero", "damage"}},
                                                    {"setTokens", {"side", "tokens"}},
                                                    {"withdraw", {"side"}},
                                                    {"cast", {"name", "target", "effect"}},
                                                    {"setCommander", {"side", "status"}},
                                                    {"setUnit", {"unit", "hits", "condition"}},
                                                    {"hideUnit", {"unit"}},
                                                    {"markMission", {"status"}}};
    for (const QString& key : needed.value(type))
        node.required(key);
    if (type == "addModifier" && node["hero"].isAbsent() && node["unit"].isAbsent())
        node.required("side");
    return get<Action>(node);
}

QJsonObject writeAction(const Action& action, const Battle& battle, qsizetype firstTroop) {
    const codec::Names names = namesOf(battle);
    const auto* arrival = std::get_if<action::Reinforce>(&action);
    if (!arrival)
        return codec::encode(action, &names).toObject();
    const Forces& more = arrival->forces;
    const Side side = !more.troops.empty()   ? more.troops.front().side
                      : !more.heroes.empty() ? more.heroes.front().side
                                             : more.units.front().side;
    QJsonObject json = writeForces(more, side, battle.system(), troopNames(battle.forces()).mid(firstTroop));
    if (more.troops.empty())
        json = {{"heroes", json.value("heroes")}};
    json.insert("type", "reinforce");
    json.insert("side", names.sides[side]);
    return json;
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
        names << unusedName(byArmy ? fill("%1 (%2)", troop.name, troop.army) : troop.name, taken[troop.side]);
        taken[troop.side] << names.last();
    }
    return names;
}

} // namespace warledger::battlefile
