#pragma once

// The rules in sentences, for help beside a step and for the printed reference.

#include "core/base/Result.h"
#include "core/battle/HouseRules.h"
#include "core/battle/Vocabulary.h"

#include <QJsonValue>

#include <vector>

namespace warledger {

struct BattleSide;

struct RuleSentence {
    QString text;
    bool ours = false; ///< our ruling, not the author's: always show the difference
};

inline RuleSentence ours(const QString& text) {
    return {text, true};
}

struct RuleSection {
    QString title;
    std::optional<Phase> phase; ///< the step that it explains
    std::vector<RuleSentence> sentences;
};

/// A whole system, short enough for one page, worded for the house rules in force.
std::vector<RuleSection> ruleBook(System system, const HouseRules& rules);
std::vector<RuleSentence> ruleOfStep(System system, Phase phase, const HouseRules& rules);

/// Describes a house rule or another option of a system, so that shared code can check it, print it and make a form for
/// it.
struct RuleField {
    struct Option {
        QJsonValue value;
        QString text;
    };
    QString key;
    QString title;
    QString explanation;
    QJsonValue value; ///< a bool for a switch, one of `options`, or else a number
    QString valueText;
    bool isDefault = true;
    std::vector<Option> options;
    int least = 0; ///< for a number
    int most = 0;
    bool mayBeNone = false; ///< a number whose value may be null
};
std::vector<RuleField> houseRuleList(System system, const HouseRules& rules);
Status setHouseRule(HouseRules& rules, System system, const QString& key, const QJsonValue& value);
/// The house rule "maxRounds", for a system that has rounds.
RuleField nightfallRule();

/// The value of one of the system's options for that side. A dot in `key` reaches into a member: "drill.weapons".
QJsonValue sideField(const BattleSide& side, System system, const QString& key);
Status setSideField(BattleSide& side, System system, const QString& key, const QJsonValue& value);

/// Whether each number among `options`, a struct of that kind, is within its field's bounds. A refusal calls the field
/// by `name`.
Status validateFields(const Kind& kind, const void* options, const std::vector<RuleField>& fields,
                      QString RuleField::* name = &RuleField::title);

} // namespace warledger
