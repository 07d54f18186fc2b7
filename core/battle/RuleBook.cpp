#include "core/battle/RuleBook.h"

#include "core/base/Codec.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Setup.h"

namespace warledger {
namespace {

RuleSentence ours(const QString& text) {
    return {text, true};
}

std::vector<RuleSection> tokenBook(const TokenRules& rules) {
    return {
        {Text::tr("Tokens"),
         std::nullopt,
         {{Text::tr("Strength is count × worth, summed: militia 0.5, warriors 1, veterans 2. The stronger side has 10 "
                    "tokens and the other its share.")},
          ours(Text::tr("The share is rounded, and at least 1. Reinforcements bring tokens at the opening rate."))}},
        {Text::tr("Engagement"),
         Phase::Engage,
         {{Text::tr("Each hero picks a level. Reserves: −5 to attack, 2d6 less damage, no duels. Engaged: duel on 1–2. "
                    "Thick of things: +5, 1d6 more damage, duel on 1–4.")},
          ours(rules.thickAlwaysHurts
                   ? Text::tr("The level may change each round, and the thick of things always costs at least 1d6.")
                   : Text::tr(
                         "The level may change each round, and 21 or more is unhurt even in the thick of things."))}},
        {Text::tr("Hero attacks"),
         Phase::Attack,
         {{Text::tr("Roll d20 + attack bonus + level. Up to 10: no bonus and 3d6 damage. 11–15: +1 to the battle roll "
                    "and 2d6. 16–20: +2 and 1d6. 21 or more: +2, unhurt.")},
          ours(rules.heroBonusCap
                   ? fill(Text::tr(
                              "A side's bonuses add up to %1 at most. A hero at 0 hp is down, but the bonus counts."),
                          *rules.heroBonusCap)
                   : Text::tr("Bonuses add up without limit. A hero at 0 hp is down, but the bonus counts."))}},
        {Text::tr("Duels"),
         Phase::Duels,
         {{Text::tr("Each PC rolls a d6 for the chance of meeting a random enemy NPC, and may pass or challenge. A "
                    "refusal costs the foe's side 1 morale for the battle.")},
          ours(Text::tr("One duel a hero a round. Each hero's refusal counts once, and winning adds nothing to the "
                        "battle roll."))}},
        {Text::tr("The calm"),
         Phase::Calm,
         {{Text::tr("Each hero may have one healing spell or one potion.")},
          ours(Text::tr("Healing stops at full hp, and can raise a hero who is down."))}},
        {Text::tr("Battle rolls"),
         Phase::BattleRoll,
         {{Text::tr("Roll d10 + half the general's fighter levels + Int + Wis + heroes' bonuses; +1 a token of lead, "
                    "−1 against an obstacle, +2 for magic, up to +2 for plans. The foe loses one token on 6–10, two on "
                    "11–15, and so on.")},
          ours(Text::tr("Losses are simultaneous. A deputy commands if the general is down. A side with no tokens is "
                        "destroyed."))}},
        {Text::tr("Morale"),
         Phase::Morale,
         {{Text::tr(
              "The side that lost more rolls 2d6, both on a tie, at or under morale + Cha − refused duels − tokens "
              "lost, +2 for an obstacle and +2 for homes. A miss by 1–4 withdraws, and by 5 or more routs.")},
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
         {{Text::tr("Roll a d6 for each lost token. It returns on 4+ for the winner, 5+ for the loser and 6 after a "
                    "rout. Troops are lost in proportion to the tokens that stay lost.")},
          ours(rules.destroyedCountsAsRouted ? Text::tr("After a draw it is 5+, and a destroyed side counts as routed.")
                                             : Text::tr("After a draw it is 5+, and for a destroyed side too."))}},
    };
}

std::vector<RuleSection> unitBook(const UnitRules& rules) {
    return {
        {Text::tr("Units"),
         std::nullopt,
         {{Text::tr("A unit has one creature's AC, HD, attack bonus and morale. Several of one type multiply the HD.")},
          ours(fill(Text::tr("They are one stack with one attack, of at least 1 HD. Ascending AC is %1 − descending "
                             "AC, and the attack bonus %1 − THAC0."),
                    rules.armourBase))}},
        {Text::tr("Who may attack whom"),
         std::nullopt,
         {{Text::tr("Foot and big monsters attack foot and big monsters, then archers, then siege engines. Archers and "
                    "flyers attack anyone. Cavalry, fast monsters and siege engines attack anyone but flyers.")},
          ours(rules.footReachCavalry ? Text::tr("Units in disarray still count. Last of all, foot and big monsters "
                                                 "reach cavalry and fast monsters.")
                                      : Text::tr("Units in disarray still count as on the field."))}},
        {Text::tr("Initiative"),
         Phase::Initiative,
         {{Text::tr("Each round opens with initiative, and the sides alternate until every unit has been used.")},
          ours(Text::tr("It is a d6 a side, the higher first and ties rolled again."))}},
        {Text::tr("A unit's turn"),
         Phase::Turns,
         {{Text::tr("A hit takes 1 HD, and the target checks morale on 2d6 + its hits, with its commander's Cha; a 12 "
                    "fails. A failure is disarray: the unit cannot act until it passes a check, and another hit routs "
                    "it. Mindless units never check.")},
          ours(Text::tr("A hit is d20 + bonus at or over ascending AC; a 20 hits and a 1 misses.")),
          ours(rules.rallyCostsAction ? Text::tr("Trying to rally uses the turn.")
                                      : Text::tr("A unit that rallies may attack at once.")),
          {rules.lastStand ? Text::tr("At 0 HD a unit makes a last stand until it fails a check.")
                           : Text::tr("At 0 HD a unit is wiped out.")}}},
        {Text::tr("Melee lock"),
         std::nullopt,
         {{rules.meleeLock
               ? Text::tr("A unit attacked in melee must pass a morale check to attack anyone else that round.")
               : Text::tr("This optional rule is not in use.")},
          ours(rules.meleeLock
                   ? Text::tr("The latest attacker counts, hit or miss. On a failure the unit attacks that one.")
                   : Text::tr("It is off unless the GM turns it on."))}},
        {Text::tr("Spells"),
         std::nullopt,
         {{Text::tr("A caster of level 9 or more spends one slot, of at least the spell's level, for each HD of the "
                    "target.")},
          ours(Text::tr("That is HD left, at least 1. One spell a caster a round, and the GM enters the effect."))}},
        {Text::tr("How it ends"),
         Phase::Deadlock,
         {{Text::tr("If the PCs achieve their part, their side should normally win.")},
          ours(fill(Text::tr("A side with no unit on the field loses. It is a draw when no unit that can still fight "
                             "has a target, or after round %1."),
                    rules.maxRounds))}},
        {Text::tr("Casualties"),
         Phase::Recovery,
         {ours(Text::tr("A unit loses its headcount in proportion to its lost HD.")),
          ours(rules.unitRecovery ? Text::tr("A d6 regains each lost HD: on 6 for a routed unit, else on 4+ for the "
                                             "winner and 5+ for the others.")
                                  : Text::tr("Nothing is regained."))}},
    };
}

QJsonObject valuesOf(System system, const HouseRules& rules) {
    return (system == System::Tokens ? codec::encode(rules.tokens) : codec::encode(rules.units)).toObject();
}

std::vector<HouseRule> describedRules(System system) {
    const HouseRule maxRounds{.key = "maxRounds",
                              .title = Text::tr("Rounds until nightfall"),
                              .explanation = Text::tr("After this many rounds the battle is a draw."),
                              .least = 1,
                              .most = limits::rounds};
    if (system == System::Tokens) {
        return {
            {"thickAlwaysHurts", Text::tr("The thick of things always hurts"),
             Text::tr("It costs 1d6 even on an attack of 21 or more.")},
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
             .options = {{"cumulative", Text::tr("All tokens lost so far")},
                         {"round", Text::tr("This round's losses")}}},
            {"destroyedCountsAsRouted", Text::tr("Destroyed counts as routed"),
             Text::tr("A destroyed side recovers on 6, not on 5+.")},
            maxRounds,
        };
    }
    return {
        {"lastStand", Text::tr("Last stand"), Text::tr("A unit at 0 HD fights on until it fails a morale check.")},
        {"meleeLock", Text::tr("Melee lock"),
         Text::tr("A unit attacked in melee must pass a check to attack anyone else.")},
        {"footReachCavalry", Text::tr("Foot reach cavalry"),
         Text::tr("With no other target left, foot and big monsters may attack cavalry and fast monsters.")},
        {"rallyCostsAction", Text::tr("Rallying uses the turn"),
         Text::tr("Otherwise a unit that rallies may attack at once.")},
        {"unitRecovery", Text::tr("Recovery after the battle"), Text::tr("A d6 for each lost HD may regain it.")},
        {.key = "armourBase",
         .title = Text::tr("Armour base"),
         .explanation = Text::tr("Ascending AC is this less descending AC; the attack bonus is this less THAC0."),
         .options = {{19, "19"}, {20, "20"}}},
        maxRounds,
    };
}

QString valueText(const HouseRule& rule) {
    if (const auto option = std::ranges::find(rule.options, rule.value, &HouseRule::Option::value);
        option != rule.options.end())
        return option->text;
    if (rule.value.isBool())
        return rule.value.toBool() ? Text::tr("Yes") : Text::tr("No");
    return rule.value.isNull() ? Text::tr("None") : QString::number(rule.value.toInt());
}

} // namespace

std::vector<RuleSection> ruleBook(System system, const HouseRules& rules) {
    return system == System::Tokens ? tokenBook(rules.tokens) : unitBook(rules.units);
}

std::vector<RuleSentence> ruleOfStep(System system, Phase phase, const HouseRules& rules) {
    const std::vector<RuleSection> book = ruleBook(system, rules);
    const Phase wanted = system == System::Units && phase == Phase::Over ? Phase::Deadlock : phase;
    const auto section = std::ranges::find(book, std::optional(wanted), &RuleSection::phase);
    return section == book.end() ? std::vector<RuleSentence>() : section->sentences;
}

std::vector<HouseRule> houseRuleList(System system, const HouseRules& rules) {
    const QJsonObject values = valuesOf(system, rules);
    const QJsonObject defaults = valuesOf(system, {});
    std::vector<HouseRule> list = describedRules(system);
    for (HouseRule& rule : list) {
        rule.value = values.contains(rule.key) ? values.value(rule.key) : QJsonValue();
        rule.isDefault = values.value(rule.key) == defaults.value(rule.key);
        rule.valueText = valueText(rule);
    }
    return list;
}

Status setHouseRule(HouseRules& rules, System system, const QString& key, const QJsonValue& value) {
    const bool tokens = system == System::Tokens;
    const QStringList& own = tokens ? fieldKeys<TokenRules>() : fieldKeys<UnitRules>();
    const QStringList& other = tokens ? fieldKeys<UnitRules>() : fieldKeys<TokenRules>();
    if (other.contains(key) && !own.contains(key)) {
        return fail(fill(tokens ? Text::tr("\"%1\" is a house rule of unit battles, and this is a token battle.")
                                : Text::tr("\"%1\" is a house rule of token battles, and this is a unit battle."),
                         key));
    }
    HouseRules changed = rules;
    const codec::Node node(QJsonObject{{key, value}});
    WL_TRY(codec::guarded([&] { tokens ? codec::read(node, changed.tokens) : codec::read(node, changed.units); }));
    WL_TRY(validate(changed));
    rules = changed;
    return {};
}

} // namespace warledger
