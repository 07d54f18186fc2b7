#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Outcome.h"
#include "core/exchange/battlefile/SystemFile.h"
#include "core/systems/rated/BattleState.h"
#include "core/systems/rated/PlayJson.h"
#include "core/systems/rated/System.h"

namespace warledger::rated {
namespace {

using namespace battlefile;

/// Calls `visit(key, figure)` for each key of a side's "record".
template <class Own, class Visit>
void forEachInRecord(Own& side, const Visit& visit) {
    visit("champions", side.past.champions);
    visit("officerLevel", side.drill.officerLevel);
    visit("victories", side.past.victories);
    visit("routs", side.past.routs);
    visit("trainingWeeks", side.drill.trainingWeeks);
    visit("weeksWithGeneral", side.drill.weeksWithGeneral);
    visit("monthsTogether", side.drill.monthsTogether);
    visit("weapons", side.drill.weapons);
    visit("secondWeapon", side.drill.secondWeapon);
    visit("goodArmour", side.drill.goodArmour);
    visit("kindred", side.drill.kindred);
    visit("generalship", side.generalship);
    visit("meanHd", side.meanHd);
}

void readRating(const Node& node, RatedSide& own) {
    const Node record = node["record"];
    if (int{!node["class"].isAbsent()} + int{!node["basicRating"].isAbsent()} + int{!record.isAbsent()} > 1)
        node.refuse(Text::tr("give at most one of \"class\", \"basicRating\" and \"record\"."));
    own.drill.forceClass = get<std::optional<ForceClass>>(node["class"]);
    own.drill.basicRating = get<std::optional<int>>(node["basicRating"]);
    if (record.isAbsent())
        return;
    QStringList keys;
    forEachInRecord(own, [&](const char* key, auto& figure) {
        keys << key;
        figure = get(record[key], figure);
    });
    record.allowOnly(keys);
}

std::vector<Trait> readTraitList(const Node& node) {
    std::vector<Trait> traits;
    for (const Trait trait : get<std::vector<Trait>>(node)) {
        if (has(traits, trait))
            node.refuse(fill(Text::tr("\"%1\" is given twice."), enumKey(trait)));
        traits.push_back(trait);
    }
    return traits;
}

class RatedFile : public SystemFile {
public:
    const Keys& keys() const override {
        static const Keys own{.file = {"tactics", "roll", "mercy", "actions"},
                              .bodies = "troops",
                              .side = {"general", "class", "basicRating", "record", "circumstances", "fatigue",
                                       "spared", "besieged", "siegeWeeks", "modifiers"},
                              .hero = {"level"},
                              .actions = {{"setExploits", {"side", "exploits"}}, {"setLosses", {"side"}}}};
        return own;
    }

    void readBodies(const Node& list, Side side, const HouseRules& /*rules*/, Forces& forces) const override {
        for (const Node& node : namedItems(list, limits::troops)) {
            node.allowOnly({"name", "count", "hd", "traits", "hidden"});
            BattleTroop troop{.name = node["name"].toString(),
                              .side = side,
                              .count = node.required("count").toInteger(0, limits::count)};
            troop.stats.hd = get<std::optional<Decimal>>(node["hd"]);
            if (!node["traits"].isAbsent())
                troop.stats.options.edit<RatedTroop>().traits = readTraitList(node["traits"]);
            troop.hidden = get<bool>(node["hidden"]);
            addTroopLine(node, troop, forces);
        }
    }

    QJsonArray writeBodies(const Forces& forces, Side side, const QStringList& lineNames) const override {
        QJsonArray list;
        for (TroopIx each; each < forces.troops.size(); ++each) {
            const BattleTroop& troop = forces.troops[each];
            if (troop.side != side)
                continue;
            QJsonObject json{{"name", lineNames[each.value]}, {"count", troop.count}};
            putUnless(json, "hd", troop.stats.creature().hd, Creature().hd);
            putUnless(json, "traits", traitsOf(troop.stats));
            putUnless(json, "hidden", troop.hidden);
            list.append(json);
        }
        return list;
    }

    void readHero(const Node& node, BattleHero& hero) const override {
        if (!node["level"].isAbsent())
            hero.stats.options.edit<RatedHero>().level = get<int>(node["level"]);
    }

    void writeHero(QJsonObject& json, const BattleHero& hero) const override {
        putUnless(json, "level", hero.stats.options.get<RatedHero>().level);
    }

    void readSide(const Node& node, Side side, BattleSetup& setup) const override {
        setup.sides[side].general = readLeader(node["general"], side, setup.forces);
        auto& own = setup.sides[side].options.edit<RatedSide>();
        readRating(node, own);
        own.circumstances = get<std::vector<Circumstance>>(node["circumstances"]);
        own.past.fatigue = get<Fatigue>(node["fatigue"]);
        own.past.spared = get<bool>(node["spared"]);
        own.besieged = get<bool>(node["besieged"]);
        own.siegeWeeks = get<int>(node["siegeWeeks"]);
        for (const Node& modifier : node["modifiers"].isAbsent() ? std::vector<Node>() : node["modifiers"].items()) {
            modifier.required("label");
            modifier.required("value");
            own.modifiers.push_back(get<SideModifier>(modifier));
        }
    }

    void writeSide(QJsonObject& json, const BattleSetup& setup, Side side) const override {
        const auto& own = setup.sides[side].options.get<RatedSide>();
        if (const std::optional<HeroIx> general = setup.sides[side].general)
            json.insert("general", setup.forces.heroes[*general].name);
        putUnless(json, "class", own.drill.forceClass);
        putUnless(json, "basicRating", own.drill.basicRating);
        if (!own.drill.forceClass && !own.drill.basicRating) {
            QJsonObject record;
            forEachInRecord(own, [&](const char* key, const auto& figure) { putUnless(record, key, figure); });
            json.insert("record", record);
        }
        putUnless(json, "circumstances", own.circumstances);
        putUnless(json, "fatigue", own.past.fatigue);
        putUnless(json, "spared", own.past.spared);
        putUnless(json, "besieged", own.besieged);
        putUnless(json, "siegeWeeks", own.siegeWeeks);
        putUnless(json, "modifiers", own.modifiers);
    }

    void play(const Node& file, Battle& battle) const override { readPlay(file, battle); }
    void writePlay(QJsonObject& file, const Battle& battle) const override { rated::writePlay(file, battle); }

    QJsonObject result(const Battle& battle, const Outcome& outcome) const override {
        const State& state = stateOf(battle);
        QJsonArray sides;
        for (const Side side : bothSides) {
            const SideState& own = state.sides[side];
            sides.append(QJsonObject{{"name", battle.setup().sides[side].name},
                                     {"basicRating", own.rating.basic.total},
                                     {"class", enumKey(own.rating.forceClass)},
                                     {"battleRating", own.rating.battle.total},
                                     {"total", state.verdict ? QJsonValue(own.total) : QJsonValue()},
                                     {"fate", enumKey(outcome.fates[side])},
                                     {"fatigue", enumKey(fatigueOf(state, side))},
                                     {"casualties", casualtyResult(battle.forces(), outcome.casualties, side)},
                                     {"hp", hpResult(battle.forces(), outcome.heroes, side)}});
        }
        return {{"sides", sides}, {"margin", state.verdict ? QJsonValue(state.verdict->margin) : QJsonValue()}};
    }
};

} // namespace

const SystemFile& battleFile() {
    static const RatedFile part;
    return part;
}

} // namespace warledger::rated
