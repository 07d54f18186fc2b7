#pragma once

// The rules in sentences, for help beside a step and for the printed reference.

#include "core/base/Result.h"
#include "core/battle/HouseRules.h"
#include "core/battle/Vocabulary.h"

#include <QJsonValue>

#include <vector>

namespace warledger {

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
/// "maxRounds", for a system that has rounds.
HouseRule nightfallRule();

/// A system's rules in words.
class RuleText {
public:
    virtual ~RuleText() = default;
    virtual std::vector<RuleSection> sections(const HouseRules& rules) const = 0;
    /// The step whose section explains this one.
    virtual Phase stepExplaining(Phase phase) const { return phase; }
    /// Each member of its house rules, without the values.
    virtual std::vector<HouseRule> houseRules() const = 0;
    virtual Status validate(const HouseRules& /*rules*/) const { return {}; }
    /// From the one system that has a house rule for it.
    virtual std::optional<int> armourBase(const HouseRules& /*rules*/) const { return {}; }
};

} // namespace warledger
