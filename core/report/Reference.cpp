// The one-page rules reference. Its tables are worked out by the rules themselves.

#include "core/base/Text.h"
#include "core/battle/RuleBook.h"
#include "core/battle/Wording.h"
#include "core/report/Contents.h"
#include "core/rules/tokens/Figures.h"
#include "core/rules/units/Figures.h"

namespace warledger {

using namespace block;

namespace {

Panel attackPanel(const TokenRules& rules) {
    using namespace tokens;
    constexpr std::array levels{Engagement::Reserves, Engagement::Engaged, Engagement::Thick};
    block::Table table{{{Text::tr("Total")}, {Text::tr("Bonus"), true}}};
    for (const Engagement level : levels)
        table.columns.push_back({label(level), true});
    const auto add = [&](const QString& band, int total) {
        Row row{{band, signedText(heroBonus(total))}};
        for (const Engagement level : levels) {
            const int dice = damageDice(total, level, rules);
            row.cells << (dice > 0 ? fill("%1d6", dice) : QString("–"));
        }
        table.rows.push_back(row);
    };
    add(fill(Text::tr("Up to %1"), plusOneFrom - 1), plusOneFrom - 1);
    add(fill("%1–%2", plusOneFrom, plusTwoFrom - 1), plusOneFrom);
    add(fill("%1–%2", plusTwoFrom, unhurtFrom - 1), plusTwoFrom);
    add(fill("%1+", unhurtFrom), unhurtFrom);
    return {Text::tr("A hero's bonus and damage"), {}, {table}};
}

Panel deedPanel() {
    block::Table table{{{signedText(1)}, {signedText(2)}}};
    for (int deed = 1; deed <= tokens::deedsPerBonus; ++deed)
        table.rows.push_back({{deedText(1, deed), deedText(2, deed)}});
    return {Text::tr("Deeds, by the bonus won"), {}, {table}};
}

Panel reachPanel(const UnitRules& rules) {
    using enum UnitKind;
    constexpr std::array targets{Foot, Archer, Siege, Cavalry, Flyer};
    const units::Kinds everybody{Foot, Big, Archer, Flyer, Cavalry, Fast, Siege};
    block::Table table{{{Text::tr("Attacker")},
                        {Text::tr("Foot"), true},
                        {Text::tr("Archer"), true},
                        {Text::tr("Siege"), true},
                        {Text::tr("Rider"), true},
                        {Text::tr("Flyer"), true}}};
    for (const UnitKind attacker : {Foot, Big, Archer, Siege, Cavalry, Fast, Flyer}) {
        Row row{{label(attacker)}};
        for (const UnitKind target : targets)
            row.cells << (units::reach(attacker, everybody, rules).has(target)  ? Text::tr("yes")
                          : units::reach(attacker, {target}, rules).has(target) ? Text::tr("later")
                                                                                : QString("–"));
        table.rows.push_back(row);
    }
    const QString key = Text::tr("Big monsters are attacked as foot, and cavalry and fast monsters as riders. “Later” "
                                 "is once the enemy has none of the kinds to its left.");
    return {Text::tr("Targets at a glance"), {}, {table, Paragraph{.text = key, .voice = Voice::Aside}}};
}

} // namespace

Report rulesReference(System system, const HouseRules& rules, Audience audience) {
    const QString mark = QChar(0x25C6);
    Columns columns;
    for (const RuleSection& section : ruleBook(system, rules)) {
        Panel panel{section.title};
        for (const RuleSentence& sentence : section.sentences)
            panel.parts.emplace_back(Paragraph{sentence.text, sentence.ours ? mark : QString()});
        columns.panels.push_back(std::move(panel));
    }
    if (system == System::Tokens)
        columns.panels.insert(columns.panels.end(), {attackPanel(rules.tokens), deedPanel()});
    else
        columns.panels.push_back(reachPanel(rules.units));
    Panel house{Text::tr("House rules at this table")};
    for (const HouseRule& rule : houseRuleList(system, rules)) {
        if (!rule.isDefault)
            house.parts.emplace_back(Paragraph{fill("%1: %2", rule.title, rule.valueText), mark});
    }
    if (!house.parts.empty())
        columns.panels.push_back(std::move(house));
    const QString title =
        system == System::Tokens ? Text::tr("The rules of token battles") : Text::tr("The rules of unit battles");
    return {
        title,
        editionName(audience),
        {Heading{2, title,
                 fill(Text::tr("%1 marks a ruling by Warledger or a house rule, where the published rules are silent."),
                      mark)},
         columns}};
}

} // namespace warledger
