// A rule set in sentences, for its reference.

#include "core/base/Text.h"
#include "core/systems/custom/System.h"

namespace warledger::custom {

std::vector<RuleSentence> ruleOfStep(const RuleSet& rules, std::ptrdiff_t position) {
    std::vector<RuleSentence> sentences{{rules.steps[static_cast<std::size_t>(position)].rule}};
    for (const Wait& wait : rules.waits) {
        for (const ruleset::ActionCode& action : wait.actions) {
            const QString cost = ruleset::figureOf(rules.constants[action.cost.slot]);
            const QString text = wait.actionsLeft ? fill("%1 (%2): %3", action.name, cost, action.about)
                                                  : fill("%1: %2", action.name, action.about);
            if (wait.step == position && !action.about.isEmpty() &&
                std::ranges::count(sentences, text, &RuleSentence::text) == 0)
                sentences.push_back({text});
        }
    }
    return sentences;
}

std::vector<RuleSection> ruleBookOf(const RuleSet& rules) {
    std::vector<RuleSection> book{{Text::tr("The game")}};
    const auto add = [&book](const QString& text) {
        if (!text.isEmpty() && std::ranges::count(book.back().sentences, text, &RuleSentence::text) == 0)
            book.back().sentences.push_back({text});
    };
    add(rules.about);
    add(rules.credit);
    const auto addEnding = [&] {
        book.push_back({Text::tr("How it ends")});
        std::ranges::for_each(rules.endingRules, add);
        add(fill(Text::tr("A side wins if it alone holds the field. After round %1, both have held it."),
                 rules.rounds));
    };
    using Part = ruleset::StepCode::Part;
    int number = 0;
    Part last = Part::Before;
    for (int position = 0; const ruleset::StepCode& step : rules.steps) {
        if (std::exchange(last, step.part) != Part::After && step.part == Part::After)
            addEnding();
        book.push_back({step.part == Part::Round    ? fill("%1. %2", ++number, step.name)
                        : step.part == Part::Before ? fill(Text::tr("Before the battle: %1"), step.name)
                                                    : fill(Text::tr("Afterwards: %1"), step.name)});
        book.back().sentences = ruleOfStep(rules, position++);
    }
    if (last != Part::After)
        addEnding();
    book.push_back({Text::tr("Losses")});
    add(fill(Text::tr("Each troop line loses this share of its soldiers: %1."), rules.lossesText));
    return book;
}

} // namespace warledger::custom
