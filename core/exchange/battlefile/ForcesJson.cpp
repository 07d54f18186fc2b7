#include "core/exchange/battlefile/ForcesJson.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Arrivals.h"
#include "core/battle/Circumstances.h"
#include "core/battle/RuleBook.h"
#include "core/battle/RuleSystem.h"
#include "core/exchange/battlefile/SystemFile.h"

namespace warledger::battlefile {
namespace {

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

QStringList heroKeys(System system) {
    QStringList keys;
    for (const RuleField& field : system->heroFields)
        keys << field.key;
    return keys;
}

/// Reads those members of a system's options that the node has.
template <class Owner>
void readOwnKeys(const Node& node, const std::optional<Kind>& kind, Options<Owner>& options) {
    QJsonObject own;
    for (const QString& key : kind ? kind->members : QStringList()) {
        if (!node[key].isAbsent())
            own.insert(key, node[key].value());
    }
    if (kind && !own.isEmpty())
        options.set(*kind, kind->read(Node(own, node.place())));
}

/// Writes those members that are among `keys` and are not at their defaults.
template <class Owner>
void writeOwnKeys(QJsonObject& json, const std::optional<Kind>& kind, const Options<Owner>& options,
                  const QStringList& keys) {
    if (!kind)
        return;
    const QJsonValue own = kind->encode(options.valueOf(*kind), nullptr);
    const QJsonValue usual = kind->encode(kind->usual, nullptr);
    for (const QString& key : keys) {
        if (own[key] != usual[key])
            json.insert(key, own[key]);
    }
}

codec::Names levelsOf(const BattleSetup& setup) {
    const auto levels = SystemFile::keysOf(setup.system).levels;
    return {.levels = levels ? levels(setup.houseRules) : QStringList()};
}

BattleHero readHero(const Node& node, Side side, System system, const codec::Names& levels) {
    node.allowOnly(QStringList{"name", "attack", "hp", "maxHp", "engagement", "pc", "fighterLevel", "int", "wis", "cha",
                               "tracked", "potions", "casterLevel", "slots", "maxSlots", "hidden", "spells"}
                   << heroKeys(system) << SystemFile::keysOf(system).hero);
    BattleHero hero{.name = node["name"].toString(), .side = side};
    HeroStats& stats = hero.stats;
    stats.tracked = get(node["tracked"], true);
    hero.supplies.hp = (stats.tracked && system->usesHeroStatistics) || !node["hp"].isAbsent()
                           ? node.required("hp").toInt(0, limits::hp)
                           : 1;
    if (hero.supplies.hp == 0 && node["maxHp"].isAbsent())
        node.refuse(Text::tr("\"maxHp\" is needed when \"hp\" is 0."));
    stats.maxHp = get(node["maxHp"], hero.supplies.hp);
    if (stats.maxHp < hero.supplies.hp)
        node["maxHp"].refuse(fill(Text::tr("%1 is below the hero's hp, %2."), stats.maxHp, hero.supplies.hp));
    stats.attack = get<int>(system->usesHeroStatistics ? node.required("attack") : node["attack"]);
    stats.pc = get<bool>(node["pc"]);
    stats.fighterLevel = get<int>(node["fighterLevel"]);
    stats.intelligence = get<int>(node["int"]);
    stats.wisdom = get<int>(node["wis"]);
    stats.charisma = get<int>(node["cha"]);
    stats.casterLevel = get<int>(node["casterLevel"]);
    hero.supplies.potions = get<int>(node["potions"]);
    hero.supplies.spellSlots = readSlots(node["slots"]);
    stats.maxSlots = readSlots(node["maxSlots"], hero.supplies.spellSlots);
    hero.engagement = get(Node(node["engagement"].value(), node["engagement"].place(), &levels), Engagement::Engaged);
    hero.hidden = get<bool>(node["hidden"]);
    stats.spells = readAbilityList(node["spells"], AbilityOwner::Hero);
    readOwnKeys(node, system->words.hero, stats.options);
    check(node, validate(stats));
    check(node, validate(hero.supplies, stats));
    return hero;
}

QJsonObject writeHero(const BattleHero& hero, System system, const codec::Names& levels) {
    const HeroStats& stats = hero.stats;
    QJsonObject json{{"name", hero.name}, {"attack", stats.attack}, {"hp", hero.supplies.hp}};
    putUnless(json, "maxHp", stats.maxHp, hero.supplies.hp);
    if (hero.engagement != Engagement::Engaged)
        json.insert("engagement", codec::encode(hero.engagement, &levels));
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
    putAbilities(json, "spells", stats.spells);
    writeOwnKeys(json, system->words.hero, stats.options, heroKeys(system));
    return json;
}

void readForces(const Node& node, Side side, const BattleSetup& setup, Forces& forces) {
    SystemFile::of(setup.system)
        .readBodies(node[SystemFile::keysOf(setup.system).bodies], side, setup.houseRules, forces);
    for (const Node& hero : namedItems(node["heroes"], limits::heroes)) {
        forces.heroes.push_back(readHero(hero, side, setup.system, levelsOf(setup)));
        SystemFile::of(setup.system).readHero(hero, setup.houseRules, forces.heroes.back().stats);
    }
}

QJsonObject writeForces(const Forces& forces, Side side, const BattleSetup& setup, const QStringList& lineNames) {
    const System system = setup.system;
    QJsonArray heroes;
    for (const BattleHero& hero : forces.heroes) {
        if (hero.side == side)
            heroes.append(writeHero(hero, system, levelsOf(setup)));
    }
    QJsonObject json{{SystemFile::keysOf(system).bodies, SystemFile::of(system).writeBodies(forces, side, lineNames)}};
    if (!heroes.isEmpty())
        json.insert("heroes", heroes);
    SystemFile::of(system).addToForces(json, forces, side, setup.houseRules);
    return json;
}

void readSide(const Node& node, Side side, BattleSetup& setup) {
    const FileKeys keys = SystemFile::keysOf(setup.system);
    node.allowOnly(QStringList{"name", keys.bodies, "heroes"} << keys.side << "colour");
    node.required(keys.bodies);
    readForces(node, side, setup, setup.forces);
    BattleSide& own = setup.sides[side];
    own.name = node["name"].toString();
    own.colour = get<QString>(node["colour"]);
    own.general = readLeader(node[keys.leader], side, setup.forces);
    own.deputy = readLeader(node["deputy"], side, setup.forces);
    own.morale = get(node["morale"], own.morale);
    readOwnKeys(node, setup.system->words.side, own.options);
}

QJsonObject writeSide(const BattleSetup& setup, Side side) {
    const FileKeys keys = SystemFile::keysOf(setup.system);
    const BattleSide& own = setup.sides[side];
    QJsonObject json = writeForces(setup.forces, side, setup, troopNames(setup.forces));
    json.insert("name", own.name);
    putUnless(json, "colour", own.colour);
    if (own.general)
        json.insert(keys.leader, setup.forces.heroes[*own.general].name);
    if (own.deputy && keys.side.contains("deputy"))
        json.insert("deputy", setup.forces.heroes[*own.deputy].name);
    if (keys.side.contains("morale"))
        putUnless(json, "morale", own.morale, BattleSide().morale);
    writeOwnKeys(json, setup.system->words.side, own.options, keys.side);
    return json;
}

void readArrivals(const Node& list, BattleSetup& setup) {
    if (!setup.system->hasRounds)
        list.refuse(fill(Text::tr("these have no place in a %1."), setup.system->names.battle));
    const codec::Names names{.sides = {setup.sides[FirstSide].name, setup.sides[SecondSide].name}};
    for (const Node& item : list.items()) {
        const Node node(item.value(), item.place(), &names);
        node.allowOnly({"round", "side", "heroes", SystemFile::keysOf(setup.system).bodies});
        Arrival arrival{node.required("round").toInt(earliestArrival, limits::rounds),
                        get<Side>(node.required("side"))};
        readForces(node, arrival.side, setup, arrival.forces);
        setup.arrivals.insert(std::ranges::upper_bound(setup.arrivals, arrival.round, {}, &Arrival::round), arrival);
    }
}

void readCircumstances(const Node& list, BattleSetup& setup) {
    const codec::Names names{.sides = {setup.sides[FirstSide].name, setup.sides[SecondSide].name}};
    for (const Node& item : namedItems(list, 2 * limits::circumstances)) {
        const Node node(item.value(), item.place(), &names);
        node.allowOnly({"name", "side", "effects"});
        setup.circumstances.push_back({node["name"].toString(), get<Side>(node.required("side")),
                                       readEffects(node.required("effects"), setup.system)});
    }
    check(list, validateCircumstances(setup));
}

QJsonArray writeCircumstances(const BattleSetup& setup) {
    QJsonArray list;
    for (const BattleCircumstance& one : setup.circumstances)
        list.append(QJsonObject{{"name", one.name},
                                {"side", setup.sides[one.side].name},
                                {"effects", effectsToJson(one.effects, setup.system)}});
    return list;
}

QJsonArray writeArrivals(const BattleSetup& setup) {
    QJsonArray list;
    for (const Arrival& arrival : setup.arrivals) {
        QJsonObject json = writeForces(arrival.forces, arrival.side, setup, troopNames(arrival.forces));
        json.insert("round", arrival.round);
        json.insert("side", setup.sides[arrival.side].name);
        list.append(json);
    }
    return list;
}

/// Another system's are known too, so that the referee can say that they have no place here.
ListedAction listedAction(const Node& type) {
    std::vector<ListedAction> all{{"addModifier", {"label", "what", "value"}},
                                  {"endModifier", {"modifier"}},
                                  {"setHp", {"hero", "hp"}},
                                  {"setPotions", {"hero", "potions"}},
                                  {"reinforce", {}},
                                  {"surrender", {"side"}},
                                  {"declare", {"fates"}},
                                  {"withdraw", {"side"}},
                                  {"note", {}},
                                  {"hideUnit", {"unit"}},
                                  {"joinFight", {}},
                                  {"changeHp", {}},
                                  {"setFighter", {}},
                                  {"markCondition", {"name"}},
                                  {"giveTurn", {}},
                                  {"leaveFight", {}}};
    for (const System system : systems())
        std::ranges::copy(SystemFile::keysOf(system).actions, std::back_inserter(all));
    QStringList types;
    for (const ListedAction& action : all)
        types << action.type;
    return all[type.toChoice(types)];
}

} // namespace

BattleSetup readSetup(const Node& file, const QString& folder) {
    if (file.value()["format"] != formatName)
        file.refuse(Text::tr("This is not a battle file: its \"format\" is not \"warledger-battle\"."));
    if (const int version = get<int>(file.required("version")); version != formatVersion)
        file["version"].refuse(
            fill(Text::tr("this Warledger reads version %1 of battle files, not %2."), formatVersion, version));
    BattleSetup setup;
    setup.system = get<System>(file.required("system"));
    file.allowOnly(QStringList{"format", "version", "name", "system", "houseRules", "sides", "seed", "notes",
                               "reinforcements", "circumstances"}
                   << SystemFile::keysOf(setup.system).file);
    setup.name = file.required("name").toString();
    setup.seed = get<quint64>(file["seed"]);
    setup.notes = get<QString>(file["notes"]);
    if (const Node rules = file["houseRules"]; !rules.isAbsent()) {
        for (const QString& key : rules.keys())
            check(rules, setHouseRule(setup.houseRules, setup.system, key, rules[key].value()));
    }
    SystemFile::of(setup.system).readRules(file, folder, setup.houseRules);
    const std::vector<Node> pair = file.required("sides").items(2);
    const PerSide<Node> sides{named(pair[FirstSide]), named(pair[SecondSide])};
    for (const Side side : bothSides)
        readSide(sides[side], side, setup);
    SystemFile::of(setup.system).readSetup(file, sides, setup);
    if (!file["reinforcements"].isAbsent())
        readArrivals(file["reinforcements"], setup);
    readCircumstances(file["circumstances"], setup);
    return setup;
}

QJsonObject writeBattle(const Battle& battle) {
    const BattleSetup& setup = battle.setup();
    QJsonObject json{
        {"format", formatName}, {"version", formatVersion}, {"name", setup.name}, {"system", enumKey(setup.system)}};
    if (const QJsonObject rules = changedHouseRules(setup.system, setup.houseRules); !rules.isEmpty())
        json.insert("houseRules", rules);
    putUnless(json, "seed", setup.seed);
    putUnless(json, "notes", setup.notes);
    if (!setup.arrivals.empty())
        json.insert("reinforcements", writeArrivals(setup));
    if (!setup.circumstances.empty())
        json.insert("circumstances", writeCircumstances(setup));
    PerSide<QJsonObject> sides{writeSide(setup, FirstSide), writeSide(setup, SecondSide)};
    SystemFile::of(setup.system).write(json, sides, battle);
    json.insert("sides", QJsonArray{sides[FirstSide], sides[SecondSide]});
    return json;
}

codec::Names namesOf(const Battle& battle) {
    codec::Names names = levelsOf(battle.setup());
    names.sides = {battle.setup().sides[FirstSide].name, battle.setup().sides[SecondSide].name};
    for (const BattleHero& hero : battle.forces().heroes)
        names.rosters[codec::rosterOf<HeroIx>] << hero.name;
    for (const BattleUnit& unit : battle.forces().units)
        names.rosters[codec::rosterOf<UnitIx>] << unit.name;
    return names;
}

Action readAction(const Node& given, const Battle& battle) {
    const codec::Names names = namesOf(battle);
    const Node node(given.value(), given.place(), &names);
    const ListedAction listed = listedAction(node.required("type"));
    if (listed.type == "reinforce") {
        node.allowOnly({"type", "side", "heroes", SystemFile::keysOf(battle.system()).bodies});
        action::Reinforce arrival;
        const auto side = get<Side>(node.required("side"));
        readForces(node, side, battle.setup(), arrival.forces);
        return arrival;
    }
    for (const QString& key : listed.needed)
        node.required(key);
    if (listed.type == "addModifier" && node["hero"].isAbsent() && node["unit"].isAbsent())
        node.required("side");
    return get<Action>(node);
}

QJsonObject writeAction(const Action& action, const Battle& battle, qsizetype firstTroop) {
    const codec::Names names = namesOf(battle);
    const auto* arrival = action.as<action::Reinforce>();
    if (!arrival)
        return codec::encode(action, &names).toObject();
    const Forces& more = arrival->forces;
    const Side side = !more.troops.empty()   ? more.troops.front().side
                      : !more.heroes.empty() ? more.heroes.front().side
                                             : more.units.front().side;
    QJsonObject json = writeForces(more, side, battle.setup(), troopNames(battle.forces()).mid(firstTroop));
    if (more.troops.empty())
        json = {{"heroes", json.value("heroes")}};
    json.insert("type", "reinforce");
    json.insert("side", names.sides[side]);
    return json;
}

} // namespace warledger::battlefile
