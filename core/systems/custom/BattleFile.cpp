// A rule-set battle's keys in a battle file: "ruleSet", each "values", and "play".

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Referee.h"
#include "core/exchange/battlefile/ForcesJson.h"
#include "core/exchange/battlefile/SystemFile.h"
#include "core/systems/custom/System.h"

#include <QDir>

namespace warledger::custom {
namespace {

using battlefile::check;
using battlefile::get;
using codec::Node;

const QStringList rosterKeys{"worth", "kind", "ac", "attack", "hd", "morale", "ranged", "mindless"};

QString textOfRuleSet(const Node& node, const QString& folder) {
    if (node.value().isObject()) {
        node.allowOnly({"text"});
        return node.required("text").toString();
    }
    const QString name = node.toString();
    QStringList keys;
    for (const ruleset::Preset& preset : ruleset::presets()) {
        if (preset.key == name)
            return preset.text;
        keys << preset.key;
    }
    const QString path = QDir::cleanPath(QString(name).replace('\\', '/'));
    if (QDir::isAbsolutePath(path) || path.startsWith("../"))
        node.refuse(Text::tr("a rule set’s file must be beside the battle file, or in a folder beside it."));
    const Result<QString> text = ruleset::readRuleSetFile(QDir(folder).filePath(path));
    if (!text)
        node.refuse(fill(Text::tr("\"%1\" is none of the presets (%2), nor a file that can be read. %3"),
                         name.left(limits::nameLength), keys.join(", "), text.error().message));
    return *text;
}

template <class Owner>
void readValues(const Node& node, const RuleSet& rules, Roller kind, Options<Owner>& options) {
    if (node.isAbsent())
        return;
    const std::vector<ruleset::Quantity>& all = rules.sheets[kind].values;
    QStringList keys;
    for (const ruleset::Quantity& value : all)
        keys << value.key;
    node.allowOnly(keys);
    for (const ruleset::Quantity& value : all) {
        const Node given = node[value.key];
        if (given.value().isUndefined())
            continue;
        const Result<double> read = value.read(value.form == ruleset::Form::YesOrNo  ? (given.toBool() ? "yes" : "no")
                                               : value.form == ruleset::Form::Choice ? given.toString()
                                                                                     : given.toDecimal().toString());
        if (!read)
            given.refuse(read.error().message);
        options.template edit<ruleset::RuleSetValues>().set(rules, value.key, value.stored(*read));
    }
}

void writeValues(QJsonObject& owner, const RuleSet& rules, Roller kind, const ruleset::RuleSetValues& given) {
    QJsonObject json;
    for (const ruleset::Quantity& value : rules.sheets[kind].values) {
        const Result<double> read = value.read(given.find(rules, value.key).value_or(QString()));
        if (read)
            json.insert(value.key, value.form == ruleset::Form::YesOrNo  ? QJsonValue(*read != 0)
                                   : value.form == ruleset::Form::Choice ? QJsonValue(value.stored(*read))
                                                                         : QJsonValue(*read));
    }
    if (!json.isEmpty())
        owner.insert("values", json);
}

template <class Member>
void writeEachOnesValues(QJsonObject& side, const QString& key, const std::vector<Member>& members, Side which,
                         const RuleSet& rules, Roller kind) {
    if (!side.contains(key))
        return;
    QJsonArray list = side.value(key).toArray();
    for (qsizetype at = 0; const Member& member : members) {
        if (member.side != which)
            continue;
        QJsonObject json = list[at].toObject();
        writeValues(json, rules, kind, member.stats.options.template get<ruleset::RuleSetValues>());
        list[at++] = json;
    }
    side.insert(key, list);
}

/// Goes on, as automatic play would, until the battle waits for what the file has next.
void reach(Battle& battle, Wait::For what, const Node& node) {
    const auto isThere = [&] { return stateOf(battle).waiting() && stateOf(battle).waiting()->what == what; };
    while (!isThere())
        check(node, battle.act(action::Proceed{}));
}

class RuleSetFile : public SystemFile {
public:
    RuleSetFile() : SystemFile(keys()) {}

    void readRules(const Node& file, const QString& folder, HouseRules& rules) const override {
        const Node node = file.required("ruleSet");
        const QString text = textOfRuleSet(node, folder);
        if (const auto loaded = ruleset::load(text).result(); !loaded)
            node.refuse(loaded.error().message);
        rules.edit<CustomRules>().ruleSet = text;
    }

    void readBodies(const Node& list, Side side, const HouseRules& rules, Forces& forces) const override {
        const std::shared_ptr<const RuleSet> ruleSet = ruleSetOf(rules);
        battlefile::readTroopLines(list, side, forces, rosterKeys + QStringList{"values", "absent"},
                                   [&](const Node& node, TroopStats& stats) {
                                       QJsonObject usual;
                                       for (const QString& key : rosterKeys)
                                           usual.insert(key, node[key].value());
                                       stats = get<TroopStats>(Node(usual, node.place()));
                                       readValues(node["values"], *ruleSet, Roller::Unit, stats.options);
                                       node["count"].toInteger(get<bool>(node["absent"]) ? 0 : 1, limits::count);
                                   });
        formUnits(forces);
    }

    void readHero(const Node& node, const HouseRules& rules, HeroStats& stats) const override {
        readValues(node["values"], *ruleSetOf(rules), Roller::Hero, stats.options);
    }

    void readSetup(const Node& /*file*/, const PerSide<Node>& sides, BattleSetup& setup) const override {
        for (const Side side : bothSides)
            readValues(sides[side]["values"], *ruleSetOf(setup.houseRules), Roller::Side, setup.sides[side].options);
    }

    QJsonArray writeBodies(const Forces& forces, Side side, const QStringList& lineNames) const override {
        return battlefile::writeTroopLines(forces, side, lineNames, [](QJsonObject& json, const TroopStats& stats) {
            const QJsonValue all = codec::encode(stats);
            const QJsonValue usual = codec::encode(TroopStats());
            for (const QString& key : rosterKeys) {
                if (all[key] != usual[key])
                    json.insert(key, all[key]);
            }
            if (json.value("count") == 0)
                json.insert("absent", true);
        });
    }

    void addToForces(QJsonObject& json, const Forces& forces, Side side, const HouseRules& rules) const override {
        writeEachOnesValues(json, "troops", forces.troops, side, *ruleSetOf(rules), Roller::Unit);
        writeEachOnesValues(json, "heroes", forces.heroes, side, *ruleSetOf(rules), Roller::Hero);
    }

    void play(const Node& file, Battle& battle) const override {
        for (const Node& item : file["play"].isAbsent() ? std::vector<Node>() : file["play"].items()) {
            if (item.value().isObject()) {
                const Action action = battlefile::readAction(item, battle);
                if (action.is<action::TakeAction, action::GiveAnswer>())
                    reach(battle, action.is<action::TakeAction>() ? Wait::For::Choice : Wait::For::Answer, item);
                check(item, actInPlace(battle, action));
            } else if (item.value().isString()) {
                item.toChoice({"next"});
                check(item, battle.act(action::Proceed{}));
            } else {
                const int face = get<int>(item);
                reach(battle, Wait::For::Roll, item);
                const std::vector<PendingRoll> pending = battle.pendingRolls();
                check(item, pending.empty() ? fail(Text::tr("the rules do not call for this roll."))
                                            : battle.act(action::Roll{pending.front().key, face}));
            }
        }
    }

    void write(QJsonObject& file, PerSide<QJsonObject>& sides, const Battle& battle) const override {
        const RuleSet& rules = *stateOf(battle).rules;
        const auto preset = std::ranges::find(ruleset::presets(), rules.text, &ruleset::Preset::text);
        file.insert("ruleSet",
                    preset != ruleset::presets().end() ? QJsonValue(preset->key) : QJsonObject{{"text", rules.text}});
        for (const Side side : bothSides)
            writeValues(sides[side], rules, Roller::Side,
                        battle.setup().sides[side].options.get<ruleset::RuleSetValues>());

        QJsonArray items;
        AnyState state(makeState(battle.setup()));
        qsizetype troops = std::ssize(battle.setup().forces.troops);
        for (const Entry* entry : battle.entries()) {
            const auto* roll = entry->action.as<action::Roll>();
            const auto* arrival = entry->action.as<action::Reinforce>();
            if (roll && !state->pendingRolls().empty() && state->pendingRolls().front().key == roll->key)
                items.append(roll->value);
            else if (entry->action.is<action::Proceed>())
                items.append("next");
            else if (!entry->action.is<action::Begin>() && !(arrival && arrival->planned))
                items.append(battlefile::writeAction(entry->action, battle, troops));
            troops += arrival ? std::ssize(arrival->forces.troops) : 0;
            for (const Event& event : entry->events)
                state->apply(event);
        }
        if (!items.isEmpty())
            file.insert("play", items);
    }

private:
    static FileKeys keys() {
        FileKeys made{.file = {"ruleSet", "play"},
                      .side = {"general", "morale", "values"},
                      .actions = {{"roll", {"key", "value"}},
                                  {"takeAction", {"action"}},
                                  {"giveAnswer", {"value"}},
                                  {"setTrack", {"of", "track", "value"}}}};
        made.hero = QStringList{"values"};
        return made;
    }
};

} // namespace

const SystemFile& systemFile() {
    static const RuleSetFile file;
    return file;
}

} // namespace warledger::custom
