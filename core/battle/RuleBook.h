#pragma once

// The rules in sentences, for help beside a step and for the printed reference.

#include "core/base/Result.h"
#include "core/battle/HouseRules.h"
#include "core/battle/RuleField.h"
#include "core/battle/Vocabulary.h"

#include <QJsonValue>

#include <QJsonObject>
#include <vector>

namespace warledger {

struct BattleSide;

struct RuleSentence {
    QString text;
    bool ours = false; ///< our ruling, not the author's: always show the difference
};

/// A sentence of the published rules, with its figures filled in. It is marked as a house rule if they make it differ.
template <class Rules, class Word>
RuleSentence asPublished(const Rules& rules, const Word& word) {
    const QString text = word(rules);
    return {text, text != word(Rules())};
}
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

std::vector<RuleField> houseRuleList(System system, const HouseRules& rules);
Status setHouseRule(HouseRules& rules, System system, const QString& key, const QJsonValue& value);
/// Gives one system the published rules, with our rulings at their defaults.
void resetHouseRules(HouseRules& rules, System system);
/// Those of the system's house rules that are not at their defaults, by key, as a file has them.
QJsonObject changedHouseRules(System system, const HouseRules& rules);
/// The house rules "recoveryDice", "winnerRecovers", "loserRecovers" and "routedRecovers".
std::vector<RuleField> recoveryRules();
/// "4+", or "6" where that is the most that the dice can show.
QString atLeastText(int target, Dice dice);
/// The house rule "maxRounds", for a system that has rounds.
RuleField nightfallRule();

/// The value of one of the system's options for that side. A dot in `key` reaches into a member: "drill.weapons".
QJsonValue sideField(const BattleSide& side, System system, const QString& key);
Status setSideField(BattleSide& side, System system, const QString& key, const QJsonValue& value);

/// Whether each value among `options`, a struct of that kind, is within its field's bounds. A refusal calls the field
/// by `name`.
Status validateFields(const Kind& kind, const void* options, const std::vector<RuleField>& fields,
                      QString RuleField::* name = &RuleField::title);

} // namespace warledger
