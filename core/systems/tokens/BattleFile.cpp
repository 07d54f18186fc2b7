#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Outcome.h"
#include "core/exchange/battlefile/SystemFile.h"
#include "core/systems/tokens/Choices.h"
#include "core/systems/tokens/RoundsJson.h"
#include "core/systems/tokens/System.h"

namespace warledger::tokens {
namespace {

using namespace battlefile;

QJsonArray tokenRounds(const Battle& battle) {
    std::vector<QJsonObject> rounds;
    PerSide<int> totals{};
    const auto pair = [](const PerSide<int>& values) { return QJsonArray{values[FirstSide], values[SecondSide]}; };
    for (const Entry* entry : battle.entries()) {
        if (const auto* rolled = entry->find<event::SideRolled>())
            totals[rolled->side] = rolled->total;
        if (const auto* losses = entry->find<event::TokensLost>())
            rounds.push_back({{"battleTotal", pair(totals)},
                              {"lost", pair(losses->lost)},
                              {"tokens", pair(losses->tokens)},
                              {"moraleTarget", QJsonArray{QJsonValue(), QJsonValue()}}});
        if (const auto* check = entry->find<event::MoraleChecked>(); check && !rounds.empty()) {
            QJsonArray targets = rounds.back().value("moraleTarget").toArray();
            targets[check->side] = check->target;
            rounds.back().insert("moraleTarget", targets);
        }
    }
    QJsonArray list;
    for (const QJsonObject& round : rounds)
        list.append(round);
    return list;
}

class TokenFile : public SystemFile {
public:
    const Keys& keys() const override {
        static const Keys own{.file = {"rounds", "recovery"},
                              .bodies = "troops",
                              .side = {"general", "deputy", "morale", "obstacle", "homes", "magicRounds", "tokens"},
                              .actions = {{"engage", {"hero", "level"}},
                                          {"shootGeneral", {"hero", "damage"}},
                                          {"setTokens", {"side", "tokens"}}}};
        return own;
    }

    void readBodies(const Node& list, Side side, const HouseRules& /*rules*/, Forces& forces) const override {
        for (const Node& node : namedItems(list, limits::troops)) {
            node.allowOnly({"name", "count", "worth", "hidden"});
            BattleTroop troop{.name = node["name"].toString(),
                              .side = side,
                              .count = node.required("count").toInteger(0, limits::count)};
            troop.stats.worth = get(node["worth"], Decimal::whole(1));
            troop.hidden = get<bool>(node["hidden"]);
            addTroopLine(node, troop, forces);
        }
    }

    QJsonArray writeBodies(const Forces& forces, Side side, const QStringList& lineNames) const override {
        QJsonArray list;
        for (TroopIx each; each < forces.troops.size(); ++each) {
            const BattleTroop& troop = forces.troops[each];
            QJsonObject json{
                {"name", lineNames[each.value]}, {"count", troop.count}, {"worth", troop.stats.worth.toDouble()}};
            putUnless(json, "hidden", troop.hidden);
            if (troop.side == side)
                list.append(json);
        }
        return list;
    }

    void readSide(const Node& node, Side side, BattleSetup& setup) const override {
        BattleSide& own = setup.sides[side];
        own.general = readLeader(node["general"], side, setup.forces);
        own.deputy = readLeader(node["deputy"], side, setup.forces);
        own.morale = get(node["morale"], own.morale);
        own.options.edit<TokenSide>() = {get<bool>(node["obstacle"]), get<bool>(node["homes"]),
                                         get<int>(node["magicRounds"]), get<std::optional<int>>(node["tokens"])};
    }

    void writeSide(QJsonObject& json, const BattleSetup& setup, Side side) const override {
        const BattleSide& own = setup.sides[side];
        const auto& given = own.options.get<TokenSide>();
        if (own.general)
            json.insert("general", setup.forces.heroes[*own.general].name);
        if (own.deputy)
            json.insert("deputy", setup.forces.heroes[*own.deputy].name);
        putUnless(json, "morale", own.morale, BattleSide().morale);
        putUnless(json, "obstacle", given.obstacle);
        putUnless(json, "homes", given.homes);
        putUnless(json, "magicRounds", given.magicRounds);
        putUnless(json, "tokens", given.tokens);
    }

    void play(const Node& file, Battle& battle) const override { readRounds(file, battle); }
    void writePlay(QJsonObject& file, const Battle& battle) const override { writeRounds(file, battle); }

    QJsonObject result(const Battle& battle, const Outcome& outcome) const override {
        QJsonArray sides;
        for (const Side side : bothSides) {
            const SideState& own = tokenState(battle)->sides[side];
            sides.append(QJsonObject{{"name", battle.setup().sides[side].name},
                                     {"fate", enumKey(outcome.fates[side])},
                                     {"startTokens", own.startTokens},
                                     {"endTokens", own.tokens},
                                     {"recovered", own.recovered},
                                     {"casualties", casualtyResult(battle.forces(), outcome.casualties, side)},
                                     {"hp", hpResult(battle.forces(), outcome.heroes, side)}});
        }
        return {{"sides", sides}, {"rounds", tokenRounds(battle)}};
    }
};

} // namespace

const SystemFile& battleFile() {
    static const TokenFile part;
    return part;
}

} // namespace warledger::tokens
