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

QString valueText(const HouseRule& rule) {
    if (const auto option = std::ranges::find(rule.options, rule.value, &HouseRule::Option::value);
        option != rule.options.end())
        return option->text;
    if (rule.value.isBool())
        return rule.value.toBool() ? Text::tr("Yes") : Text::tr("No");
    return rule.value.isNull() ? Text::tr("None") : QString::number(rule.value.toInt());
}

} // namespace

std::vector<RuleSection> ruleBook(System system, const HouseRules& rules) {
    return system->book.sections(rules);
}

std::vector<RuleSentence> ruleOfStep(System system, Phase phase, const HouseRules& rules) {
    const std::vector<RuleSection> book = ruleBook(system, rules);
    const auto section =
        std::ranges::find(book, std::optional(system->book.stepExplaining(phase)), &RuleSection::phase);
    return section == book.end() ? std::vector<RuleSentence>() : section->sentences;
}

std::vector<HouseRule> houseRuleList(System system, const HouseRules& rules) {
    const QJsonObject values = valuesOf(system, rules);
    const QJsonObject defaults = valuesOf(system, {});
    std::vector<HouseRule> list = system->book.houseRules();
    for (HouseRule& rule : list) {
        rule.value = values.contains(rule.key) ? values.value(rule.key) : QJsonValue();
        rule.isDefault = values.value(rule.key) == defaults.value(rule.key);
        rule.valueText = valueText(rule);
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

HouseRule nightfallRule() {
    return {.key = "maxRounds",
            .title = Text::tr("Rounds until nightfall"),
            .explanation = Text::tr("After this many rounds the battle is a draw."),
            .least = 1,
            .most = limits::rounds};
}

int armourBase(const HouseRules& rules) {
    for (const System system : systems()) {
        if (const std::optional<int> base = system->book.armourBase(rules))
            return *base;
    }
    return usualArmourBase;
}

} // namespace warledger
