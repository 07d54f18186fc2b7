#include "core/base/Limits.h"
#include "core/systems/rated/System.h"
#include "core/systems/rated/Wording.h"

namespace warledger::rated {
namespace {

QString basicRatingRule(const RatedRules& rules) {
    return fill(Text::tr(
                    "Add the general's level, Int, Wis and Cha; %1 a percent of champions; %2 × the officers' level; "
                    "%3 × the troops' HD; victories less routs, up to %4 each; weeks of training and weeks with the "
                    "general, up to %5 each; months together, up to %6; "),
                rules.championPoints, rules.officerPoints, rules.hdPoints, rules.mostVictories, rules.mostTraining,
                rules.mostMonths) +
           fill(Text::tr("%1, %2 or %3 for weapons; %4 for a second weapon; %5 for good armour; %6 if all are elves or "
                         "dwarves; %7 a percent of special monsters."),
                rules.weapons[Weapons::Ordinary], rules.weapons[Weapons::Good], rules.weapons[Weapons::Excellent],
                rules.secondWeapon, rules.goodArmour, rules.kindred, rules.monsterPoints);
}

/// "20% and 50%"
QString sharesText(const RatedRules& rules, Trait trait) {
    QStringList shares;
    for (const TraitShare& share : rules.traitShares) {
        if (share.trait == trait)
            shares << fill("%1%", share.percent);
    }
    return listed(shares);
}

QString battleRatingRule(const RatedRules& rules) {
    QStringList traits;
    for (const Trait trait : allOf<Trait>()) {
        if (const QString shares = sharesText(rules, trait); !shares.isEmpty() && trait != Trait::Swift)
            traits << fill("%1 %2", label(trait), shares);
    }
    return fill(Text::tr("Add %1 of the basic rating, rounded up, for each share reached: %2."),
                rules.traitStep == 10 ? Text::tr("a tenth") : fractionText(rules.traitStep),
                traits.isEmpty() ? Text::tr("none") : traits.join("; "));
}

QString situationRule(const RatedRules& rules) {
    return fill(
        Text::tr("The larger force gains by the ratio, and one that is %1 better gains %2. Only one side has defence "
                 "bonuses, "
                 "halved if %3% of the foe fly and void if all do. A besieged garrison counts %4 times, takes %5 "
                 "losses and never gives way; its besieger gains %6 a week."),
        counted(rules.outclassBy, Text::tr("a class"), Text::tr("%1 classes")), rules.outclassBonus,
        rules.flyersPercent, rules.garrisonCountsAs, fractionText(rules.garrisonLosses), rules.bonusPerSiegeWeek);
}

QString exploitsRule(const RatedRules& rules) {
    return fill(
        Text::tr("Scouting, an ambush, an officer removed or a heroic deed changes the side's total. A champion "
                 "is of level %1 or more."),
        rules.championsLevel);
}

QString rollRule(const RatedRules& rules) {
    return fill(Text::tr("Each side rolls %1 and adds its battle rating, the situation and its tactic. The margin "
                         "between the totals gives both sides' losses, fatigue and moves."),
                rules.dice.toString());
}

QString lossesRule(const RatedRules& rules) {
    return fill(
        Text::tr(
            "Mercy leaves the loser %1 of its losses, and gives it %2 against that winner for a year. Losses round "
            "up, and never include a hero. %3 are wounded: left behind in a retreat, or else back in %4 months. "
            "Each level of fatigue lasts %5 days, and the routed reach home in %6 weeks."),
        fractionText(rules.mercyLosses), signedText(rules.sparedPenalty),
        capitalised(fractionText(rules.woundedPercent)), countedDice(rules.woundedMonths),
        countedDice(rules.fatigueDays), countedDice(rules.routedWeeks));
}

template <class Enum>
std::vector<RuleField::Option> namesOf() {
    return optionsFor<Enum>([](Enum value) { return capitalised(label(value)); });
}

template <class Enum>
RuleField bonusTable(const QString& key, const QString& title) {
    return {.key = key,
            .title = title,
            .columns = {numberRule({}, Text::tr("Bonus"), -limits::modifier, limits::modifier)},
            .rows = namesOf<Enum>()};
}

RuleField tacticTable(const QString& key, const QString& title, const QString& explanation, int most) {
    RuleField table{.key = key, .title = title, .explanation = explanation, .rows = namesOf<Tactic>()};
    for (const RuleField::Option& foe : table.rows)
        table.columns.push_back(
            {.key = foe.value.toString(), .title = foe.text, .least = -most, .most = most, .emptyText = "–"});
    return table;
}

RuleField marginsTable() {
    RuleField table{
        .key = "margins",
        .title = Text::tr("Margins"),
        .explanation = Text::tr(
            "For the roll's winner and then its loser: the percentage lost, the fatigue, and the move with its hexes."),
        .least = 1,
        .most = 40,
        .columns = {{.key = "from", .title = Text::tr("From"), .least = 1, .most = mostBasicRating, .namesRow = true}}};
    const auto fatigue = [](Fatigue one) { return pick(one, {"–", Text::tr("moderate"), Text::tr("serious")}); };
    const auto move = [](Move one) {
        return pick(one, {Text::tr("holds"), Text::tr("advances"), Text::tr("retreats"), Text::tr("routs")});
    };
    for (const auto& [key, title, never] : {std::tuple(QString("winner."), Text::tr("Winner"), Move::Routs),
                                            std::tuple(QString("loser."), Text::tr("Loser"), Move::Advances)}) {
        std::vector<RuleField::Option> moves = optionsFor<Move>(move);
        moves.erase(moves.begin() + static_cast<int>(never));
        table.columns.push_back(
            numberRule(key + "percent", title, 0, 100, Text::tr("The percentage of its troops that it loses.")));
        table.columns.push_back(
            {.key = key + "fatigue", .title = Text::tr("Fatigue"), .options = optionsFor<Fatigue>(fatigue)});
        table.columns.push_back({.key = key + "move", .title = Text::tr("Move"), .options = moves});
        table.columns.push_back({.key = key + "distance", .title = Text::tr("Hexes"), .most = 100, .emptyText = "–"});
    }
    return table;
}

void addRatingRules(std::vector<RuleField>& all) {
    constexpr int most = 100;
    addSection(all, Text::tr("Basic rating"),
               {numberRule("championsLevel", Text::tr("Level of a champion"), 1, most),
                numberRule("championPoints", Text::tr("For each 1% of champions"), 0, most),
                numberRule("officerPoints", Text::tr("For each level of the officers"), 0, 20),
                numberRule("hdPoints", Text::tr("For each HD of the troops"), 0, 20),
                numberRule("mostVictories", Text::tr("Most victories, and routs, that count"), 0, most),
                numberRule("mostTraining", Text::tr("Most weeks of training that count"), 0, most),
                numberRule("mostMonths", Text::tr("Most months together that count"), 0, most),
                numberRule("secondWeapon", Text::tr("For a second weapon"), 0, most),
                numberRule("goodArmour", Text::tr("For good armour"), 0, most),
                numberRule("kindred", Text::tr("For all elves or all dwarves"), 0, most),
                numberRule("monsterPoints", Text::tr("For each 1% of special monsters"), 0, most),
                bonusTable<Weapons>("weapons", Text::tr("Weapons"))});
    addSection(
        all, Text::tr("Classes"),
        {{.key = "classes",
          .title = Text::tr("Classes"),
          .columns =
              {{.key = "from", .title = Text::tr("Basic rating from"), .most = mostBasicRating, .namesRow = true},
               numberRule("rating", Text::tr("Rating when picked"), 0, mostBasicRating)},
          .rows = namesOf<ForceClass>()},
         numberRule("outclassBy", Text::tr("Classes better that give a bonus"), 1, countOf<ForceClass>),
         numberRule("outclassBonus", Text::tr("Bonus for the better class"), 0, limits::modifier)});
    addSection(all, Text::tr("Traits"),
               {numberRule("traitStep", Text::tr("Percent of the basic rating for each share"), 0, 25),
                {.key = "traitShares",
                 .title = Text::tr("Shares that count"),
                 .most = 30,
                 .columns = {{.key = "trait", .title = Text::tr("Trait"), .options = namesOf<Trait>()},
                             numberRule("percent", Text::tr("Percent of the force"), 1, 100)}}});
}

void addSituationRules(std::vector<RuleField>& all) {
    addSection(all, Text::tr("Numbers"),
               {{.key = "ratios",
                 .title = Text::tr("Ratios of numbers"),
                 .least = 1,
                 .most = 30,
                 .columns = {{.key = "ratio",
                              .title = Text::tr("At least"),
                              .least = 1,
                              .most = limits::modifier,
                              .type = RuleField::Type::Fraction,
                              .namesRow = true},
                             numberRule("bonus", Text::tr("Bonus"), 0, limits::modifier)}},
                numberRule("furtherRatio", Text::tr("Further steps of the ratio"), 1, limits::modifier,
                           Text::tr("Beyond the last row.")),
                numberRule("furtherBonus", Text::tr("Bonus for each further step"), 0, 100)});
    addSection(all, Text::tr("Circumstances"),
               {bonusTable<Circumstance>("circumstances", Text::tr("Circumstances")),
                bonusTable<Fatigue>("fatigue", Text::tr("Fatigue")),
                numberRule("flyersPercent", Text::tr("Percent of flyers that halves defences"), 1, 100),
                numberRule("garrisonCountsAs", Text::tr("Times that a garrison counts"), 1, 10),
                numberRule("bonusPerSiegeWeek", Text::tr("Bonus for a week of siege"), 0, 50),
                numberRule("sparedPenalty", Text::tr("Modifier for having been spared"), -limits::modifier, 0)});
    addSection(all, Text::tr("The PCs"), {bonusTable<Exploit>("exploits", Text::tr("What the PCs did"))});
    addSection(
        all, Text::tr("Tactics"),
        {tacticTable(
             "tacticRolls", Text::tr("Tactics: the roll"),
             Text::tr(
                 "For the side at the left, against the foe's tactic. If both hold or withdraw there is no battle."),
             limits::modifier),
         tacticTable("tacticLosses", Text::tr("Tactics: the losses"),
                     Text::tr("In points of the percentage that the side at the left loses."), 100)});
}

} // namespace

std::vector<RuleSection> RatedSystem::ruleBook(const HouseRules& houseRules) const {
    const auto& rules = houseRules.get<RatedRules>();
    const QString swift = sharesText(rules, Trait::Swift);
    return {
        {Text::tr("Basic rating"),
         std::nullopt,
         {asPublished(rules, basicRatingRule),
          ours(Text::tr("Each term is rounded up, and the sum is never below 0. The GM may pick a class instead, "
                        "or type the rating."))}},
        {Text::tr("Battle rating"),
         std::nullopt,
         {asPublished(rules, battleRatingRule),
          ours(swift.isEmpty() ? Text::tr("Shares are compared exactly.")
                               : fill(Text::tr("And for swift %1. Shares are compared exactly."), swift))}},
        {Text::tr("The situation"),
         std::nullopt,
         {asPublished(rules, situationRule),
          rules.ratioRoundsUp
              ? RuleSentence{Text::tr("Any ratio over 1 counts as 1.5, and any over that as the next whole number.")}
              : ours(Text::tr("A ratio must be reached, and is not rounded up."))}},
        {Text::tr("What the PCs did"), RatedPhase::Exploits, {asPublished(rules, exploitsRule)}},
        {Text::tr("Tactics"),
         RatedPhase::Tactics,
         {{Text::tr("Each side may pick one in secret. Against the foe's, it changes the side's roll or its own "
                    "losses. If neither side attacks, there is no battle.")},
          ours(Text::tr("Both pick, or neither. A garrison cannot withdraw."))}},
        {Text::tr("The roll"),
         RatedPhase::Roll,
         {asPublished(rules, rollRule), ours(Text::tr("A tie is rolled again. The roll's winner holds the field, and "
                                                      "falls back only afterwards. A garrison holds its walls."))}},
        {Text::tr("Mercy and losses"),
         RatedPhase::Mercy,
         {asPublished(rules, lossesRule),
          ours(Text::tr("A tactic's percentage is added before any halving. The odd one is dead, and the wounded "
                        "left behind are captured."))}},
    };
}

std::vector<RuleField> houseRuleFields() {
    std::vector<RuleField> all{
        {"ratioRoundsUp", Text::tr("The ratio of numbers rounds up"),
         Text::tr("As published: anything over 1 counts as 1.5, and anything over 1.5 as the next whole number.")}};
    addRatingRules(all);
    addSituationRules(all);
    RuleField dice = diceRule("dice", Text::tr("Each side's dice"));
    dice.mostOutcomes = 6 * 6 * 6 * 6;
    addSection(all, Text::tr("The roll"), {dice, marginsTable()});
    addSection(all, Text::tr("Losses"),
               {numberRule("garrisonLosses", Text::tr("Percent of the losses that a garrison takes"), 0, 100),
                numberRule("mercyLosses", Text::tr("Percent of the losses that mercy leaves"), 0, 100),
                numberRule("woundedPercent", Text::tr("Percent of the losses that are wounded"), 0, 100),
                diceRule("woundedMonths", Text::tr("Months until the wounded return")),
                diceRule("fatigueDays", Text::tr("Days that a level of fatigue lasts")),
                diceRule("routedWeeks", Text::tr("Weeks until the routed reach home"))});
    return all;
}

} // namespace warledger::rated
