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

QJsonValue withValueAt(const QJsonValue& whole, const QStringList& path, const QJsonValue& value) {
    if (path.isEmpty())
        return value;
    QJsonObject object = whole.toObject();
    object.insert(path.first(), withValueAt(whole[path.first()], path.mid(1), value));
    return object;
}

QString valueText(const RuleField& rule) {
    if (const auto option = std::ranges::find(rule.options, rule.value, &RuleField::Option::value);
        option != rule.options.end())
        return option->text;
    if (rule.value.isBool())
        return rule.value.toBool() ? Text::tr("Yes") : Text::tr("No");
    return rule.value.isNull() ? Text::tr("None") : QString::number(rule.value.toInt());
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
        if (system->words.houseRules.members.contains(key))
            return valuesOf(system, rules).value(key).toInt();
    }
    return usualArmourBase;
}

QJsonValue sideField(const BattleSide& side, System system, const QString& key) {
    const Kind& kind = system->words.side.value();
    QJsonValue value = kind.encode(side.options.valueOf(kind), nullptr);
    for (const QString& member : key.split('.'))
        value = std::as_const(value)[member];
    return value;
}

Status setSideField(BattleSide& side, System system, const QString& key, const QJsonValue& value) {
    const Kind& kind = system->words.side.value();
    const QJsonValue all = withValueAt(kind.encode(side.options.valueOf(kind), nullptr), key.split('.'), value);
    return codec::guarded([&] { side.options.set(kind, kind.read(codec::Node(all))); });
}

Status validateFields(const Kind& kind, const void* options, const std::vector<RuleField>& fields,
                      QString RuleField::* name) {
    if (fields.empty() || kind.equal(options, kind.usual))
        return {};
    const QJsonValue values = kind.encode(options, nullptr);
    for (const RuleField& field : fields) {
        if (const QJsonValue value = values[field.key]; value.isDouble())
            WL_TRY(figureWithin(field.*name, value.toInteger(), field.least, field.most));
    }
    return {};
}

} // namespace warledger
