#include "core/exchange/battlefile/SystemFile.h"

#include "core/battle/Outcome.h"
#include "core/battle/RuleSystem.h"
#include "core/exchange/battlefile/RoundReader.h"
#include "core/exchange/battlefile/RoundWriter.h"

namespace warledger {
namespace {

bool hasOwnKey(const RollMeaning& roll) {
    return roll.step && roll.word.roller != Roller::Unit;
}

} // namespace

const SystemFile& SystemFile::of(System system) {
    static const SystemFile usual;
    return system->file ? *system->file : usual;
}

FileKeys SystemFile::keysOf(System system) {
    if (system->file)
        return system->file->m_keys;
    FileKeys keys{.file = {"rounds"}, .side = {"general", "morale"}, .actions = {{"roll", {"key", "value"}}}};
    if (!system->names.deputy.isEmpty())
        keys.side << "deputy";
    for (const RuleField& field : system->sideFields)
        keys.side << field.key;
    for (const Kind& kind : system->words.actions)
        keys.actions.push_back({kind.key});
    return keys;
}

void SystemFile::readBodies(const codec::Node& list, Side side, const HouseRules& /*rules*/, Forces& forces) const {
    battlefile::readTroopLines(list, side, forces, {"worth"}, [](const codec::Node& node, TroopStats& stats) {
        stats.worth = battlefile::get(node["worth"], stats.worth);
    });
}

QJsonArray SystemFile::writeBodies(const Forces& forces, Side side, const QStringList& lineNames) const {
    return battlefile::writeTroopLines(forces, side, lineNames, [](QJsonObject& json, const TroopStats& stats) {
        json.insert("worth", stats.worth.toDouble());
    });
}

void SystemFile::play(const codec::Node& file, Battle& battle) const {
    QStringList keys;
    std::vector<Phase> steps;
    std::vector<RollMeaning> rolls;
    for (const RollMeaning& roll : battle.rules().words.rolls) {
        if (!hasOwnKey(roll))
            continue;
        keys << roll.key;
        steps.push_back(roll.step.value_or(Phase::Over));
        rolls.push_back(roll);
    }
    keys << "actions";
    const auto playRound = [&](int number, const codec::Node& round, const codec::Node& /*recovery*/) {
        round.allowOnly(keys);
        battlefile::RoundReader reader(battle, number);
        for (std::size_t each = 0; const RollMeaning& roll : rolls) {
            if (roll.word.roller == Roller::Hero)
                reader.addPerHero(round, roll.key, steps[each++], reader.heroRoll(roll.word));
            else
                reader.addPerSide(round, roll.key, steps[each++], reader.sideRoll(roll.word));
        }
        reader.play(round);
    };
    battlefile::playRounds(file, battle, playRound, steps);
}

void SystemFile::write(QJsonObject& file, PerSide<QJsonObject>& /*sides*/, const Battle& battle) const {
    battlefile::RoundWriter writer(battle);
    writer.writeRounds(file, [&writer](const Entry& entry) {
        const auto* roll = entry.action.as<action::Roll>();
        if (!roll || !hasOwnKey(meaningOf(roll->key.kind)) || roll->key.nth > 0)
            writer.putAction();
        else if (roll->key.isByHero())
            writer.putPerHero(enumKey(roll->key.kind), roll->key.hero(), roll->value);
        else
            writer.putPerSide(enumKey(roll->key.kind), roll->key.side(), roll->value);
    });
}

QJsonObject SystemFile::result(const Battle& battle, const Outcome& outcome) const {
    return {{"sides", battlefile::sideResults(battle, outcome, {})}, {"roundsFought", outcome.rounds}};
}

} // namespace warledger
