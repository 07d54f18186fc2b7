// The one-page rules reference.

#include "core/base/Text.h"
#include "core/battle/RuleBook.h"
#include "core/battle/RuleSystem.h"
#include "core/report/Contents.h"
#include "core/view/SystemView.h"

namespace warledger {

using namespace block;

Report rulesReference(System system, const HouseRules& rules, Audience audience) {
    const QString mark = QChar(0x25C6);
    Columns columns;
    for (const RuleSection& section : ruleBook(system, rules)) {
        Panel panel{section.title};
        for (const RuleSentence& sentence : section.sentences)
            panel.parts.emplace_back(Paragraph{sentence.text, sentence.ours ? mark : QString()});
        columns.panels.push_back(std::move(panel));
    }
    std::ranges::move(system->view->referenceTables(rules), std::back_inserter(columns.panels));
    Panel house{Text::tr("House rules at this table")};
    for (const RuleField& rule : houseRuleList(system, rules)) {
        if (!rule.isDefault)
            house.parts.emplace_back(Paragraph{fill("%1: %2", rule.title, rule.valueText), mark});
    }
    if (!house.parts.empty())
        columns.panels.push_back(std::move(house));
    const QString own = system->nameOfRules(rules);
    const QString title = fill(Text::tr("The rules of %1"), own.isEmpty() ? system->names.battles : own);
    if (!own.isEmpty())
        return {title, editionName(audience), {Heading{2, title}, columns}};
    return {
        title,
        editionName(audience),
        {Heading{2, title,
                 fill(Text::tr("%1 marks a house rule, or a ruling by Warledger where the published rules are silent."),
                      mark)},
         columns}};
}

} // namespace warledger
