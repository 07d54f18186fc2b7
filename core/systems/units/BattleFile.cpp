#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Outcome.h"
#include "core/exchange/battlefile/SystemFile.h"
#include "core/systems/units/Choices.h"
#include "core/systems/units/RoundsJson.h"
#include "core/systems/units/Scale.h"
#include "core/systems/units/System.h"

namespace warledger::units {
namespace {

using namespace battlefile;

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

QJsonObject sideResult(const Battle& battle, const Outcome& outcome, Side side) {
    const Forces& forces = battle.forces();
    QJsonObject results;
    for (UnitIx each; each < forces.units.size(); ++each) {
        if (const units::UnitState& unit = unitState(battle)->units[each]; unit.side == side)
            results.insert(forces.units[each].name, QJsonObject{{"state", enumKey(unit.condition)},
                                                                {"startHd", unit.startHd},
                                                                {"hits", unit.hits},
                                                                {"recovered", unit.recovered},
                                                                {"casualties", outcome.unitCasualties[each]}});
    }
    QJsonObject json{{"name", battle.setup().sides[side].name}, {"units", results}};
    if (const QJsonObject hp = hpResult(forces, outcome.heroes, side); !hp.isEmpty())
        json.insert("hp", hp);
    return json;
}

class UnitFile : public SystemFile {
public:
    const Keys& keys() const override {
        static const Keys own{.file = {"rounds", "recovery", "mission", "scale", "unitSize"},
                              .bodies = "units",
                              .side = {"commanderCha", "commander", "deputy"},
                              .actions = {{"cast", {"name", "target", "effect"}},
                                          {"setCommander", {"side", "status"}},
                                          {"setUnit", {"unit", "hits", "condition"}},
                                          {"markMission", {"status"}},
                                          {"fightOn", {}},
                                          {"appoint", {"hero"}},
                                          {"hideUnit", {"unit"}}}};
        return own;
    }

    void readBodies(const Node& list, Side side, const HouseRules& rules, Forces& forces) const override {
        for (const Node& unit : namedItems(list, limits::units))
            readUnit(unit, side, forces, rules.get<UnitRules>().armourBase);
    }

    QJsonArray writeBodies(const Forces& forces, Side side, const QStringList& lineNames) const override {
        QJsonArray list;
        for (const BattleUnit& unit : forces.units) {
            if (unit.side == side)
                list.append(writeUnit(unit, lineNames));
        }
        return list;
    }

    void readSide(const Node& node, Side side, BattleSetup& setup) const override {
        if (!node["commander"].isAbsent() && !node["commanderCha"].isAbsent())
            node.refuse(Text::tr("give \"commander\" or \"commanderCha\", not both."));
        setup.sides[side].general = readLeader(node["commander"], side, setup.forces);
        setup.sides[side].deputy = readLeader(node["deputy"], side, setup.forces);
        setup.sides[side].options.edit<UnitSide>() = {get<int>(node["commanderCha"]), !node["deputy"].isAbsent()};
    }

    void writeSide(QJsonObject& json, const BattleSetup& setup, Side side) const override {
        const BattleSide& own = setup.sides[side];
        if (own.general)
            json.insert("commander", setup.forces.heroes[*own.general].name);
        else
            putUnless(json, "commanderCha", own.options.get<UnitSide>().commanderCha);
        if (own.deputy && own.options.get<UnitSide>().deputySucceeds)
            json.insert("deputy", setup.forces.heroes[*own.deputy].name);
    }

    void readOptions(const Node& file, BattleSetup& setup) const override {
        const auto size = get<std::optional<int>>(file["unitSize"]);
        if (size && !file["scale"].isAbsent())
            file.refuse(Text::tr("give \"scale\" or \"unitSize\", not both."));
        setup.options.edit<UnitSetup>() = {get<std::optional<int>>(file["scale"]),
                                           size ? std::optional(Sizing::OneSize) : std::nullopt, size};
        const codec::Names names{.sides = {setup.sides[FirstSide].name, setup.sides[SecondSide].name}};
        if (const Node mission(file["mission"].value(), "mission", &names); !mission.isAbsent()) {
            mission.required("name");
            mission.required("side");
            setup.mission = get<Mission>(mission);
        }
    }

    void writeOptions(QJsonObject& file, const BattleSetup& setup) const override {
        if (const Scale scale = scaleOf(setup); scale.sizing == Sizing::OneSize)
            file.insert("unitSize", scale.figure);
        else
            putUnless(file, "scale", setup.options.get<UnitSetup>().scale);
        if (setup.mission)
            file.insert("mission",
                        QJsonObject{{"name", setup.mission->name}, {"side", setup.sides[setup.mission->side].name}});
    }

    void play(const Node& file, Battle& battle) const override { readRounds(file, battle); }
    void writePlay(QJsonObject& file, const Battle& battle) const override { writeRounds(file, battle); }

    QJsonObject result(const Battle& battle, const Outcome& outcome) const override {
        return {{"sides", QJsonArray{sideResult(battle, outcome, FirstSide), sideResult(battle, outcome, SecondSide)}},
                {"roundsFought", outcome.rounds}};
    }
};

} // namespace

const SystemFile& battleFile() {
    static const UnitFile part;
    return part;
}

} // namespace warledger::units
