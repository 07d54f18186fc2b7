#include "core/battle/RuleBook.h"

#include "core/base/Codec.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Setup.h"

namespace warledger {
namespace {

QJsonObject valuesOf(System system, const HouseRules& rules) {
    const Kind& kind = system->words.houseRules;
    return kind.encode(rules.bySystem.valueOf(kind), nullptr).toObject();
}

} // namespace

std::vector<RuleSection> ruleBook(System system, const HouseRules& rules) {
    return system->ruleBook(rules);
}

std::vector<RuleSentence> ruleOfStep(System system, Phase phase, const HouseRules& rules) {
    const std::vector<RuleSection> book = ruleBook(system, rules);
    auto section = std::ranges::find(book, std::optional(phase), &RuleSection::phase);
    if (section == book.end() && phase == Phase::Over)
        section = std::ranges::find(book, std::optional(system->words.phases.back().word), &RuleSection::phase);
    return section == book.end() ? std::vector<RuleSentence>() : section->sentences;
}

std::vector<RuleField> houseRuleList(System system, const HouseRules& rules) {
    const QJsonObject values = valuesOf(system, rules);
    const QJsonObject defaults = valuesOf(system, {});
    std::vector<RuleField> list = system->houseRules;
    for (RuleField& rule : list) {
        rule.value = values.contains(rule.key) ? values.value(rule.key) : QJsonValue();
        rule.isDefault = values.value(rule.key) == defaults.value(rule.key);
        rule.valueText = ruleText(rule, rule.value, defaults.value(rule.key));
    }
    return list;
}

Status setHouseRule(HouseRules& rules, System system, const QString& key, const QJsonValue& value) {
    const Kind& kind = system->words.houseRules;
    for (const System other : systems()) {
        if (other->words.houseRules.members.contains(key) && !kind.members.contains(key))
            return fail(fill(Text::tr("\"%1\" is a house rule of %2, and this is a %3."), key, other->names.battles,
                             system->names.battle));
    }
    QJsonObject values = valuesOf(system, rules);
    values.insert(key, value);
    HouseRules changed = rules;
    WL_TRY(codec::guarded([&] { changed.bySystem.set(kind, kind.read(codec::Node(values))); }));
    WL_TRY(validate(changed));
    rules = changed;
    return {};
}

void resetHouseRules(HouseRules& rules, System system) {
    rules.bySystem.set(system->words.houseRules, nullptr);
}

QJsonObject changedHouseRules(System system, const HouseRules& rules) {
    QJsonObject changed;
    for (const RuleField& rule : houseRuleList(system, rules)) {
        if (!rule.isDefault)
            changed.insert(rule.key, rule.value);
    }
    return changed;
}

std::vector<RuleField> recoveryRules() {
    return {diceRule("recoveryDice", Text::tr("Recovery dice")),
            numberRule("winnerRecovers", Text::tr("The winner recovers on"), 1, limits::modifier,
                       Text::tr("This or more.")),
            numberRule("loserRecovers", Text::tr("The loser recovers on"), 1, limits::modifier,
                       Text::tr("So do both after a draw.")),
            numberRule("routedRecovers", Text::tr("The routed recover on"), 1, limits::modifier)};
}

QString atLeastText(int target, Dice dice) {
    return target == dice.highest() ? toText(target) : fill("%1+", target);
}

RuleField nightfallRule() {
    return {.key = "maxRounds",
            .title = Text::tr("Rounds until nightfall"),
            .explanation = Text::tr("After this many rounds the battle is a draw."),
            .least = 1,
            .most = limits::rounds};
}

int armourBase(const HouseRules& rules) {
    static const QString key = "armourBase";
    for (const System system : systems()) {
        if (const Kind& kind = system->words.houseRules;
            kind.members.contains(key) && rules.bySystem.valueOf(kind) != kind.usual)
            return valuesOf(system, rules).value(key).toInt();
    }
    return usualArmourBase;
}

QJsonValue sideField(const BattleSide& side, System system, const QString& key) {
    const Kind& kind = system->words.side.value();
    return valueAt(kind.encode(side.options.valueOf(kind), nullptr), key);
}

Status setSideField(BattleSide& side, System system, const QString& key, const QJsonValue& value) {
    const Kind& kind = system->words.side.value();
    const QJsonValue all = withValueAt(kind.encode(side.options.valueOf(kind), nullptr), key, value);
    return codec::guarded([&] { side.options.set(kind, kind.read(codec::Node(all))); });
}

Status validateFields(const Kind& kind, const void* options, const std::vector<RuleField>& fields,
                      QString RuleField::* name) {
    if (fields.empty() || kind.equal(options, kind.usual))
        return {};
    const QJsonValue values = kind.encode(options, nullptr);
    for (const RuleField& field : fields)
        WL_TRY(checkRule(field, values[field.key], name));
    return {};
}

} // namespace warledger
