#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/systems/tokens/System.h"
#include "core/systems/tokens/Wording.h"
#include "core/view/Words.h"

namespace warledger::tokens {
namespace {

QString tokensRule(const TokenRules& rules) {
    return fill(
        Text::tr("Strength is count × worth, summed: militia 0.5, warriors 1, veterans 2. The stronger side has %1 "
                 "and the other its share."),
        tokensText(rules.fullTokens));
}

QString engagementRule(const TokenRules& rules) {
    QStringList sentences{Text::tr("Each hero picks how near the front to stand.")};
    for (const Engagement level : rules.engagements())
        sentences << fill("%1: %2.", rules.level(level).name, engagementEffect(level, rules));
    return sentences.join(' ');
}

QString attackRule(const TokenRules& rules) {
    QStringList modifiers;
    for (const EngagementLevel& level : rules.levels) {
        if (level.attack != 0)
            modifiers << fill(Text::tr("%1 in %2"), signedText(level.attack), level.name);
    }
    const QString dice = rules.attackDice.toString();
    QStringList sentences{modifiers.isEmpty() ? fill(Text::tr("Roll %1 + attack bonus."), dice)
                                              : fill(Text::tr("Roll %1 + attack bonus, %2."), dice, listed(modifiers))};
    for (const AttackBand& band : rules.attackBands) {
        sentences << fill(
            "%1: %2, %3.", totalsText(band, rules),
            band.bonus == 0 ? Text::tr("no bonus") : fill(Text::tr("%1 to the battle roll"), signedText(band.bonus)),
            band.damageDice == 0 ? Text::tr("unhurt")
                                 : fill(Text::tr("%1d%2 damage"), band.damageDice, rules.damageDie.sides));
    }
    return sentences.join(' ');
}

QString duelRule(const TokenRules& rules) {
    return fill(
        Text::tr("Each PC rolls a %1 for the chance of meeting a random enemy NPC, and may pass or challenge. A "
                 "refusal costs the foe's side %2 morale for the battle."),
        rules.duelDice.toString(), rules.refusalCost);
}

QString battleRollRule(const TokenRules& rules) {
    const QString levels = rules.levelsPerPoint == 1 ? Text::tr("the general's fighter levels")
                           : rules.levelsPerPoint == 2
                               ? Text::tr("half the general's fighter levels")
                               : fill(Text::tr("1 for every %1 of the general's fighter levels"), rules.levelsPerPoint);
    const auto totals = [&](int nth) {
        const int from = rules.firstTokenAt + nth * rules.pointsPerToken;
        return rules.pointsPerToken == 1 ? toText(from) : fill("%1–%2", from, from + rules.pointsPerToken - 1);
    };
    return fill(
        Text::tr("Roll %1 + %2 + Int + Wis + heroes' bonuses; %3 a token of lead, %4 against an obstacle, %5 for "
                 "magic, up to %6 for plans. The foe loses one token on %7, two on %8, and so on."),
        rules.battleDice.toString(), levels, signedText(rules.leadBonus), signedText(-rules.obstaclePenalty),
        signedText(rules.magicBonus), signedText(rules.mostPlans), totals(0), totals(1));
}

QString moraleRule(const TokenRules& rules) {
    const auto times = [](int factor) { return factor == 1 ? QString() : fill("%1 × ", factor); };
    const QString miss =
        rules.routsOnMissBy == 1
            ? Text::tr("Any miss routs.")
            : fill(Text::tr("A miss by %1 withdraws, and by %2 or more routs."),
                   rules.routsOnMissBy == 2 ? "1" : fill("1–%1", rules.routsOnMissBy - 1), rules.routsOnMissBy);
    return fill(
        Text::tr(
            "The side that lost more rolls %1, both on a tie, at or under morale + Cha − %2refused duels − %3tokens "
            "lost, %4 for an obstacle and %5 for homes. %6"),
        rules.moraleDice.toString(), times(rules.refusalCost), times(rules.lossPenalty),
        signedText(rules.obstacleMorale), signedText(rules.homesMorale), miss);
}

QString recoveryRule(const TokenRules& rules) {
    return fill(
        Text::tr("Roll a %1 for each lost token. It returns on %2. Troops are lost in proportion to the tokens that "
                 "stay lost."),
        rules.recoveryDice.toString(), recoveryText(rules));
}

RuleField levelsTable() {
    return {.key = "levels",
            .title = Text::tr("Levels of engagement"),
            .explanation = Text::tr("Two to six, from the safest. A hero starts at the second."),
            .least = 2,
            .most = countOf<Engagement>,
            .columns = {{.key = "name", .title = Text::tr("Level"), .type = RuleField::Type::Text, .namesRow = true},
                        numberRule("attack", Text::tr("Attack"), -100, 100),
                        numberRule("damageDice", Text::tr("Damage dice"), -limits::diceInARoll / 2,
                                   limits::diceInARoll / 2, Text::tr("How many more, or fewer.")),
                        {.key = "duelOn",
                         .title = Text::tr("Duel on"),
                         .explanation = Text::tr("This or under. With 0, the hero cannot be challenged either."),
                         .most = limits::modifier,
                         .emptyText = Text::tr("never")}}};
}

RuleField bandsTable() {
    return {.key = "attackBands",
            .title = Text::tr("Attack bands"),
            .explanation = Text::tr("A total counts as the last row that it reaches, or else as the first."),
            .least = 1,
            .most = 12,
            .columns = {{.key = "from",
                         .title = Text::tr("Total from"),
                         .least = lowestBand,
                         .most = highestBand,
                         .namesRow = true},
                        numberRule("bonus", Text::tr("Adds to the battle roll"), -mostHeroBonus, mostHeroBonus),
                        numberRule("damageDice", Text::tr("Damage dice"), 0, limits::diceInARoll / 2)}};
}

RuleField deedsTable() {
    const auto effect = [](DeedEffect one) { return pick(one, {"–", Text::tr("a duel"), Text::tr("a shot")}); };
    return {.key = "deeds",
            .title = Text::tr("Deeds"),
            .explanation =
                Text::tr("The die for a deed has as many faces as that bonus has rows. The log and the tale put "
                         "the past tense after the hero's name, such as “stole the colours”."),
            .most = mostDeeds,
            .columns = {numberRule("bonus", Text::tr("Bonus"), 1, mostHeroBonus),
                        {.key = "name", .title = Text::tr("Deed"), .type = RuleField::Type::Text},
                        {.key = "told",
                         .title = Text::tr("Told in the past tense"),
                         .mayBeNone = true,
                         .type = RuleField::Type::Text},
                        {.key = "effect",
                         .title = Text::tr("Gives"),
                         .explanation = Text::tr("A duel with no roll for it, or a shot at the enemy general."),
                         .options = optionsFor<DeedEffect>(effect)}}};
}

void addPublishedRules(std::vector<RuleField>& all) {
    constexpr int most = 100;
    RuleField damageDie = diceRule("damageDie", Text::tr("Damage die"));
    damageDie.most = 1;
    addSection(all, Text::tr("Engagement"),
               {levelsTable(), diceRule("duelDice", Text::tr("Dice for the chance of a duel"))});
    addSection(all, Text::tr("Attacks"), {diceRule("attackDice", Text::tr("Attack dice")), damageDie, bandsTable()});
    addSection(all, Text::tr("Deeds"), {deedsTable()});
    addSection(all, Text::tr("Battle roll"),
               {diceRule("battleDice", Text::tr("Battle roll dice")),
                numberRule("fullTokens", Text::tr("Tokens of the stronger side"), 1, most),
                numberRule("firstTokenAt", Text::tr("Total that takes one token"), 1, limits::modifier),
                numberRule("pointsPerToken", Text::tr("Points for each further token"), 1, limits::modifier),
                numberRule("levelsPerPoint", Text::tr("General's levels for each +1"), 1, most),
                numberRule("leadBonus", Text::tr("Bonus for each token of lead"), 0, most),
                numberRule("obstaclePenalty", Text::tr("Penalty against an obstacle"), 0, most),
                numberRule("magicBonus", Text::tr("Bonus for magic"), 0, most),
                numberRule("mostPlans", Text::tr("Most for good plans"), 0, 9)});
    addSection(all, Text::tr("Morale"),
               {diceRule("moraleDice", Text::tr("Morale dice")),
                numberRule("routsOnMissBy", Text::tr("Miss that routs"), 1, limits::modifier,
                           Text::tr("A smaller one withdraws.")),
                numberRule("obstacleMorale", Text::tr("Morale for an obstacle"), 0, most),
                numberRule("homesMorale", Text::tr("Morale for defending homes"), 0, most),
                numberRule("lossPenalty", Text::tr("Morale lost with each token"), 0, most),
                numberRule("refusalCost", Text::tr("Morale lost by refusing a duel"), 0, most)});
    addSection(all, Text::tr("Recovery"), recoveryRules());
}

} // namespace

std::vector<RuleSection> ruleSections(const TokenRules& rules) {
    const QString afterDraw = atLeastText(rules.loserRecovers, rules.recoveryDice);
    return {
        {Text::tr("Tokens"),
         std::nullopt,
         {asPublished(rules, tokensRule),
          ours(Text::tr("The share is rounded, and at least 1. Reinforcements bring tokens at the opening rate."))}},
        {Text::tr("Engagement"),
         TokenPhase::Engage,
         {asPublished(rules, engagementRule),
          ours(rules.thickAlwaysHurts
                   ? Text::tr(
                         "That may change each round, and a level's extra damage counts even after the best attack.")
                   : Text::tr("That may change each round, and an attack that is unhurt is so at any level."))}},
        {Text::tr("Hero attacks"),
         TokenPhase::Attack,
         {asPublished(rules, attackRule),
          ours(rules.heroBonusCap
                   ? fill(Text::tr(
                              "A side's bonuses add up to %1 at most. A hero at 0 hp is down, but the bonus counts."),
                          *rules.heroBonusCap)
                   : Text::tr("Bonuses add up without limit. A hero at 0 hp is down, but the bonus counts."))}},
        {Text::tr("Duels"),
         TokenPhase::Duels,
         {asPublished(rules, duelRule),
          ours(Text::tr("One duel a hero a round. Each hero's refusal counts once, and winning adds nothing to the "
                        "battle roll."))}},
        {Text::tr("The calm"),
         TokenPhase::Calm,
         {{Text::tr("Each hero may have one healing spell or one potion.")},
          ours(Text::tr("Healing stops at full hp, and can raise a hero who is down."))}},
        {Text::tr("Battle rolls"),
         TokenPhase::BattleRoll,
         {asPublished(rules, battleRollRule),
          ours(Text::tr("Losses are simultaneous. A deputy commands if the general is down. A side with no tokens is "
                        "destroyed."))}},
        {Text::tr("Morale"),
         TokenPhase::Morale,
         {asPublished(rules, moraleRule),
          ours(rules.moralePenalty == MoralePenalty::Cumulative ? Text::tr("All tokens lost in the battle count.")
                                                                : Text::tr("Only this round's lost tokens count.")),
          ours(rules.checkOnQuietRound ? Text::tr("Both check after a round without losses.")
                                       : Text::tr("Nobody checks after a round without losses."))}},
        {Text::tr("How it ends"),
         Phase::Over,
         {{Text::tr("A rout ends the battle. A side that withdraws leaves its obstacle, and another round is fought.")},
          ours(fill(Text::tr("That round is the last, with no morale check. A side wins if it alone held. Night falls "
                             "after round %1."),
                    rules.maxRounds))}},
        {Text::tr("Recovery"),
         Phase::Recovery,
         {asPublished(rules, recoveryRule),
          ours(fill(rules.destroyedCountsAsRouted
                        ? Text::tr("After a draw it is %1, and a destroyed side counts as routed.")
                        : Text::tr("After a draw it is %1, and for a destroyed side too."),
                    afterDraw))}},
    };
}

std::vector<RuleField> houseRuleFields() {
    std::vector<RuleField> all{
        {"thickAlwaysHurts", Text::tr("The thick of things always hurts"),
         Text::tr("Its extra damage counts even after an attack that costs none.")},
        {.key = "heroBonusCap",
         .title = Text::tr("Cap on heroes' bonuses"),
         .explanation = Text::tr("The most that a side's heroes can add to one battle roll."),
         .most = limits::modifier,
         .mayBeNone = true},
        {"checkOnQuietRound", Text::tr("Check morale after a quiet round"),
         Text::tr("Both sides check when neither lost a token.")},
        {.key = "moralePenalty",
         .title = Text::tr("Morale penalty"),
         .explanation = Text::tr("Which lost tokens count against a morale check."),
         .options = {{"cumulative", Text::tr("All tokens lost so far")}, {"round", Text::tr("This round's losses")}}},
        {"destroyedCountsAsRouted", Text::tr("Destroyed counts as routed"),
         Text::tr("A destroyed side recovers as the routed do, and not as the loser.")},
        nightfallRule(),
    };
    addPublishedRules(all);
    return all;
}

} // namespace warledger::tokens
