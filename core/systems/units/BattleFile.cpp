#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Outcome.h"
#include "core/exchange/battlefile/RoundReader.h"
#include "core/exchange/battlefile/RoundWriter.h"
#include "core/exchange/battlefile/SystemFile.h"
#include "core/systems/units/AbilityChoices.h"
#include "core/systems/units/Choices.h"
#include "core/systems/units/Scale.h"
#include "core/systems/units/System.h"

namespace warledger::units {
namespace {

using namespace battlefile;

/// A list's items, or the one value that stands in place of a list.
std::vector<Node> oneOrMore(const Node& node) {
    return node.isAbsent() ? std::vector<Node>() : node.value().isArray() ? node.items() : std::vector{node};
}

class UnitReader : public battlefile::RoundReader {
public:
    using RoundReader::RoundReader;

    void read(const Node& round, const Node& recovery) {
        m_enterListed = std::bind_front(&UnitReader::enterWithMorale, this);
        m_explainUnwanted = std::bind_front(&UnitReader::explainUnwanted, this);
        listRound(round);
        if (!recovery.isAbsent())
            listRecovery(recovery);
        play(round);
        for (const Node& name : m_unitNames)
            unit(name);
    }

private:
    void listRound(const Node& round) {
        round.allowOnly({"morale", "initiative", "turns", "armyMorale", "actions"});
        for (int number = 0; const Node& die : oneOrMore(round["morale"]))
            add(fill("morale.%1", ++number), UnitPhase::Initiative, die,
                [this](const Node& node) { rollAwaited(node, UnitRoll::Morale); });
        addPerSide(round, "initiative", UnitPhase::Initiative, [this](const Node& node, Side side) {
            roll(node, {UnitRoll::Initiative, m_round, side});
            if (unitState(m_battle)->initiativeTies > 0)
                node.refuse(Text::tr("this is a tie. Give the dice after ties were rolled again."));
        });
        for (int number = 0;
             const Node& turn : round["turns"].isAbsent() ? std::vector<Node>() : round["turns"].items())
            listTurn(turn, fill("turns.%1.", ++number));
        addPerSide(round, "armyMorale", UnitPhase::ArmyMorale, sideRoll(UnitRoll::ArmyMorale));
    }

    void listTurn(const Node& given, const QString& path) {
        given.allowOnly({"unit", "rally", "target", "breakOff", "attack", "morale", "pass", "overrule", "abilities",
                         "flank", "wall"});
        const Node turn(given.value(),
                        fill("%1 (%2)", given.place(), given.required("unit").toString().left(limits::nameLength)));
        const bool passes = flag(turn["pass"]);
        if (passes && !turn["target"].isAbsent())
            turn.refuse(Text::tr("give \"pass\" or \"target\", not both."));
        if (!turn["overrule"].isAbsent() || !turn["flank"].isAbsent())
            turn.required("target");
        const bool batters = flag(turn["wall"]);
        if (batters && (passes || !turn["target"].isAbsent()))
            turn.refuse(Text::tr("give only one of \"wall\", \"pass\" and \"target\"."));
        const bool undecided = !passes && !batters && turn["target"].isAbsent() && turn["abilities"].isAbsent();
        const auto step = [&](const QString& key, std::function<void(const Node&)> enter) {
            add(path + key, UnitPhase::Turns, turn[key], std::move(enter), true);
        };
        const auto passIfNoTarget = [this, undecided](const Node& node) {
            const units::State& state = *unitState(m_battle);
            if (undecided && state.stage == units::TurnStage::ChooseTarget &&
                automaticChoice(m_battle, state.active).is<action::Pass>())
                act(node, action::Pass{});
        };
        step("unit", [this, passIfNoTarget](const Node& node) {
            act(node, action::Activate{unit(node)});
            passIfNoTarget(node);
        });
        step("rally", [this, passIfNoTarget](const Node& node) {
            rollAwaited(node, UnitRoll::Rally);
            passIfNoTarget(node);
        });
        for (int number = 0; const Node& use : oneOrMore(turn["abilities"]))
            listUse(use, fill("%1abilities.%2", path, ++number));
        if (batters)
            step("wall", [this](const Node& node) { act(node, action::Batter{}); });
        if (passes)
            step("pass", [this](const Node& node) { act(node, action::Pass{}); });
        step("target", [this, turn](const Node& node) {
            act(node, action::Aim{unit(node), flag(turn["overrule"]), flag(turn["flank"])});
        });
        step("breakOff", [this](const Node& node) { rollAwaited(node, UnitRoll::BreakOff); });
        step("attack", [this](const Node& node) { rollAwaited(node, UnitRoll::Attack); });
        step("morale", [this](const Node& node) { rollAwaited(node, UnitRoll::Morale); });
    }

    void listUse(const Node& use, const QString& path) {
        use.allowOnly({"name", "targets", "overrule", "morale"});
        const auto enterUse = [this](const Node& node) {
            action::UseAbility said{node.required("name").toString(), {}, flag(node["overrule"])};
            for (const Node& target : oneOrMore(node["targets"]))
                said.targets.push_back(unit(target));
            act(node, said);
        };
        add(path, UnitPhase::Turns, use, enterUse, true);
        for (int number = 0; const Node& die : oneOrMore(use["morale"]))
            add(
                fill("%1.morale.%2", path, ++number), UnitPhase::Turns, die,
                [this](const Node& node) { rollAwaited(node, UnitRoll::Morale); }, true);
    }

    /// A cast that names a spell of its caster's, and no effect, takes the rest from that spell.
    QJsonObject withKnownSpell(const Node& node, QJsonObject cast) const {
        if (cast.contains("effect") || node["caster"].isAbsent())
            return cast;
        const HeroIx caster = hero(node["caster"]);
        for (const Ability& spell : m_battle.forces().heroes[caster].stats.spells) {
            if (spell.name.compare(node.required("name").toString(), Qt::CaseInsensitive) != 0)
                continue;
            const QJsonObject known = codec::encode(castOf(spell, caster, {})).toObject();
            for (const char* key : {"level", "effect", "amount", "what", "rounds"}) {
                if (known.contains(key) && !cast.contains(key))
                    cast.insert(key, known[key]);
            }
        }
        return cast;
    }

    /// A unit battle waits for one roll at a time, so its kind says which is meant.
    void rollAwaited(const Node& node, RollKind kind) {
        const std::vector<PendingRoll> allPending =
            m_battle.progress().ending ? std::vector<PendingRoll>() : m_battle.pendingRolls();
        if (allPending.empty() || allPending.front().key.kind != kind)
            notCalledFor(node);
        roll(node, allPending.front().key);
    }

    void listRecovery(const Node& recovery) {
        for (const QString& name : recovery.keys()) {
            const Node owner(name, recovery.place());
            m_unitNames.push_back(owner);
            addRecoveryDice(recovery[name], name,
                            [this, owner](int nth) { return RollKey{UnitRoll::Recovery, 0, unit(owner).value, nth}; });
        }
    }

    /// A spell may bring the target's morale roll with it.
    void enterWithMorale(const Node& node, const QJsonObject& own) {
        if (own.value("type") != "cast")
            return enterListed(node, own);
        QJsonObject spell = withKnownSpell(node, own);
        spell.remove("morale");
        enterListed(node, spell);
        if (!node["morale"].isAbsent())
            rollAwaited(node["morale"], UnitRoll::Morale);
    }

    void explainUnwanted(const Node& node, std::optional<RollKey> /*key*/) const {
        if (m_battle.phase() != UnitPhase::Turns)
            return;
        if (!m_battle.pendingRolls().empty())
            node.refuse(m_battle.check(action::Proceed{}).error().message);
        if (unitState(m_battle)->stage == TurnStage::ChooseTarget)
            node.refuse(Text::tr("\"target\" is missing."));
    }

    std::vector<Node> m_unitNames; ///< checked last, since a name without dice is entered nowhere
};

class UnitWriter : public battlefile::RoundWriter {
public:
    using RoundWriter::RoundWriter;
    void put(const Entry& entry) {
        const auto writeOwn = [this](const auto& said) { this->write(said); };
        if (!entry.action.visit(TypeList<action::Roll, action::Activate, action::Aim, action::Pass, action::Cast,
                                         action::Batter, action::UseAbility>(),
                                writeOwn))
            putAction();
    }

private:
    /// Writes into the latest turn. Naming it implies all before it, so it is all that an action need follow.
    void putInTurn(const QString& key, const QJsonValue& value) {
        std::vector<QJsonObject>& objects = m_lists["turns"];
        if (objects.empty())
            objects.emplace_back();
        objects.back().insert(key, value);
        m_since = {fill("turns.%1.%2", objects.size(), key)};
    }

    void write(const action::Activate& choice) {
        m_lists["turns"].emplace_back();
        putInTurn("unit", nameOf(choice.unit));
    }

    void write(const action::Aim& choice) {
        putInTurn("target", nameOf(choice.target));
        if (choice.overrule)
            m_lists["turns"].back().insert("overrule", true);
        if (choice.flank)
            m_lists["turns"].back().insert("flank", true);
    }
    void write(const action::Batter& /*batter*/) { putInTurn("wall", true); }
    void write(const action::UseAbility& use) {
        const auto* used = m_entry->find<event::AbilityUsed>();
        QJsonArray targets;
        for (const UnitIx target : used ? used->targets : use.targets)
            targets.append(nameOf(target));
        QJsonObject json{{"name", use.name}, {"targets", targets}};
        putUnless(json, "overrule", use.overrule);
        QJsonArray uses = latestTurn().value("abilities").toArray();
        uses.append(json);
        putInTurn("abilities", uses);
        m_since.last() += fill(".%1", uses.size());
    }
    QJsonObject latestTurn() const {
        const auto turns = m_lists.find("turns");
        return turns == m_lists.end() || turns->second.empty() ? QJsonObject() : turns->second.back();
    }

    /// A check that no spell called for follows the turn's attack, its latest action, or the opening of the round.
    void putMorale(int roll) {
        const QJsonObject turn = latestTurn();
        if (turn.isEmpty()) {
            QJsonArray dice = m_now.value("morale").toArray();
            dice.append(roll);
            m_now.insert("morale", dice);
            m_since << fill("morale.%1", dice.size());
        } else if (QJsonArray uses = turn["abilities"].toArray(); !uses.isEmpty() && !turn.contains("attack")) {
            QJsonObject use = uses.last().toObject();
            QJsonArray dice = use["morale"].toArray();
            dice.append(roll);
            use.insert("morale", dice);
            uses[uses.size() - 1] = use;
            putInTurn("abilities", uses);
            m_since.last() += fill(".%1.morale.%2", uses.size(), dice.size());
        } else {
            putInTurn("morale", roll);
        }
    }

    void write(const action::Pass& /*pass*/) {
        // Having no target needs no key, unless an action came in the middle of the turn.
        if (const auto* passed = m_entry->find<event::UnitPassed>();
            m_since.isEmpty() || (passed && (passed->hadTarget || unitState(m_battle)->hasTricks)))
            putInTurn("pass", true);
    }

    void write(const action::Cast& /*spell*/) {
        putAction();
        if (m_entry->find<event::CheckCalled>())
            m_spellToCheck = m_lists["actions"].size() - 1;
    }

    /// A file has no ties, so it is as if they had never been rolled.
    void putInitiative(const action::Roll& roll) {
        if (!m_entry->find<event::InitiativeTied>())
            return putPerSide("initiative", roll.key.side(), roll.value);
        m_now.remove("initiative");
        const auto isInitiative = [](const QString& path) { return path.startsWith("initiative"); };
        m_since.removeIf(isInitiative);
        if (const auto actions = m_lists.find("actions"); actions != m_lists.end()) {
            for (QJsonObject& action : actions->second) {
                QStringList after = action.take("after").toVariant().toStringList();
                after.removeIf(isInitiative);
                if (!after.isEmpty())
                    action.insert("after", QJsonArray::fromStringList(after));
            }
        }
    }

    void write(const action::Roll& roll) {
        switch (roll.key.kind) {
        case UnitRoll::Recovery: return putRecovery(nameOf(roll.key.unit()), roll);
        case UnitRoll::Rally: return putInTurn("rally", roll.value);
        case UnitRoll::BreakOff: return putInTurn("breakOff", roll.value);
        case UnitRoll::Attack: return putInTurn("attack", roll.value);
        case UnitRoll::Initiative: return putInitiative(roll);
        case UnitRoll::ArmyMorale: return putPerSide("armyMorale", roll.key.side(), roll.value);
        default:
            if (const auto spell = std::exchange(m_spellToCheck, {}); spell && *spell < m_lists["actions"].size())
                m_lists["actions"][*spell].insert("morale", roll.value);
            else
                putMorale(roll.value);
        }
    }

    std::optional<std::size_t> m_spellToCheck;
};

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
    creature.abilities = readAbilityList(node["abilities"], AbilityOwner::Troops);
    return creature;
}

/// A unit is its own troop line, unless it says which lines it was drawn from.
void readUnit(const Node& node, Side side, Forces& forces, int armourBase) {
    node.allowOnly({"name", "kind", "ac", "descendingAc", "attack", "thac0", "hd", "stack", "count", "morale",
                    "mindless", "ranged", "troops", "hidden", "leader", "abilities"});
    const Creature creature = readCreature(node, armourBase);
    BattleUnit unit{.name = node["name"].toString(),
                    .side = side,
                    .creature = creature,
                    .stack = get(node["stack"], Decimal::whole(1)),
                    .hidden = get<bool>(node["hidden"]),
                    .leader = get<std::optional<QString>>(node["leader"])};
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
                           .unitSize = size,
                           .abilities = creature.abilities};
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
    putUnless(json, "leader", unit.leader);
    putAbilities(json, "abilities", creature.abilities);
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
    UnitFile()
        : SystemFile({.file = {"rounds", "recovery", "mission", "scale", "unitSize"},
                      .bodies = "units",
                      .leader = "commander",
                      .side = {"commanderCha", "commander", "deputy", "walls", "surprise", "night", "highGround"},
                      .actions = {{"cast", {"name", "target", "effect"}},
                                  {"setCommander", {"side", "status"}},
                                  {"setUnit", {"unit", "hits", "condition"}},
                                  {"markMission", {"status"}},
                                  {"fightOn", {}},
                                  {"setWall", {"side", "left"}},
                                  {"appoint", {"hero"}},
                                  {"lead", {"unit"}}}}) {}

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

    void readSetup(const Node& file, const PerSide<Node>& sides, BattleSetup& setup) const override {
        for (const Node& side : sides) {
            if (!side["commander"].isAbsent() && !side["commanderCha"].isAbsent())
                side.refuse(Text::tr("give \"commander\" or \"commanderCha\", not both."));
        }
        const auto size = get<std::optional<int>>(file["unitSize"]);
        if (size && !file["scale"].isAbsent())
            file.refuse(Text::tr("give \"scale\" or \"unitSize\", not both."));
        setup.options.edit<UnitSetup>() = {get<std::optional<int>>(file["scale"]),
                                           size ? Sizing::OneSize : Sizing::ByCreature, size};
        const codec::Names names{.sides = {setup.sides[FirstSide].name, setup.sides[SecondSide].name}};
        if (const Node mission(file["mission"].value(), "mission", &names); !mission.isAbsent()) {
            mission.required("name");
            mission.required("side");
            setup.mission = get<Mission>(mission);
        }
    }

    void play(const Node& file, Battle& battle) const override {
        const auto read = [&](int number, const Node& round, const Node& recovery) {
            UnitReader(battle, number).read(round, recovery);
        };
        playRounds(file, battle, read, {Phase::Recovery});
    }

    void write(QJsonObject& file, PerSide<QJsonObject>& sides, const Battle& battle) const override {
        const BattleSetup& setup = battle.setup();
        for (QJsonObject& side : sides) {
            if (side.contains("commander"))
                side.remove("commanderCha");
        }
        if (const Scale scale = scaleOf(setup); scale.sizing == Sizing::OneSize)
            file.insert("unitSize", scale.figure);
        else
            putUnless(file, "scale", setup.options.get<UnitSetup>().scale);
        if (setup.mission)
            file.insert("mission",
                        QJsonObject{{"name", setup.mission->name}, {"side", setup.sides[setup.mission->side].name}});
        UnitWriter writer(battle);
        writer.writeRounds(file, [&writer](const Entry& entry) { writer.put(entry); });
        QJsonObject recovery;
        for (const auto& [unit, dice] : writer.recovery())
            recovery.insert(unit, dice);
        if (!recovery.isEmpty())
            file.insert("recovery", recovery);
    }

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
