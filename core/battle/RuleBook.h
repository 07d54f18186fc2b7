#pragma once

// The rules in sentences, for help beside a step and for the printed reference.

#include "core/base/Result.h"
#include "core/battle/Vocabulary.h"
#include "core/rules/HouseRules.h"

#include <QJsonValue>

#include <vector>

namespace warledger {

struct RuleSentence {
    QString text;
    bool ours = false; ///< our ruling, not the author's: always show the difference
};

struct RuleSection {
    QString title;
    std::optional<Phase> phase; ///< the step that it explains
    std::vector<RuleSentence> sentences;
};

/// A whole system, short enough for one page, worded for the house rules in force.
std::vector<RuleSection> ruleBook(System system, const HouseRules& rules);
std::vector<RuleSentence> ruleOfStep(System system, Phase phase, const HouseRules& rules);

/// One house rule, described so that a form or a report can be built from the list.
struct HouseRule {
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
std::vector<HouseRule> houseRuleList(System system, const HouseRules& rules);
Status setHouseRule(HouseRules& rules, System system, const QString& key, const QJsonValue& value);

} // namespace warledger
