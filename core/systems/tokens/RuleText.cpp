#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/systems/tokens/System.h"

namespace warledger::tokens {
std::vector<RuleSection> ruleSections(const TokenRules& rules) {
    return {
        {Text::tr("Tokens"),
         std::nullopt,
         {{Text::tr("Strength is count × worth, summed: militia 0.5, warriors 1, veterans 2. The stronger side has 10 "
                    "tokens and the other its share.")},
          ours(Text::tr("The share is rounded, and at least 1. Reinforcements bring tokens at the opening rate."))}},
        {Text::tr("Engagement"),
         TokenPhase::Engage,
         {{Text::tr("Each hero picks how near the front to stand. Reserves: −5 to attack, 2d6 less damage, no duels. "
                    "Engaged: duel on 1–2. "
                    "Thick of things: +5, 1d6 more damage, duel on 1–4.")},
          ours(rules.thickAlwaysHurts
                   ? Text::tr("That may change each round, and the thick of things always costs at least 1d6.")
                   : Text::tr("That may change each round, and 21 or more is unhurt even in the thick of things."))}},
        {Text::tr("Hero attacks"),
         TokenPhase::Attack,
         {{Text::tr("Roll d20 + attack bonus, −5 in Reserves and +5 in the thick of things. Up to 10: no bonus and 3d6 "
                    "damage. 11–15: +1 to the battle roll "
                    "and 2d6. 16–20: +2 and 1d6. 21 or more: +2, unhurt.")},
          ours(rules.heroBonusCap
                   ? fill(Text::tr(
                              "A side's bonuses add up to %1 at most. A hero at 0 hp is down, but the bonus counts."),
                          *rules.heroBonusCap)
                   : Text::tr("Bonuses add up without limit. A hero at 0 hp is down, but the bonus counts."))}},
        {Text::tr("Duels"),
         TokenPhase::Duels,
         {{Text::tr("Each PC rolls a d6 for the chance of meeting a random enemy NPC, and may pass or challenge. A "
                    "refusal costs the foe's side 1 morale for the battle.")},
          ours(Text::tr("One duel a hero a round. Each hero's refusal counts once, and winning adds nothing to the "
                        "battle roll."))}},
        {Text::tr("The calm"),
         TokenPhase::Calm,
         {{Text::tr("Each hero may have one healing spell or one potion.")},
          ours(Text::tr("Healing stops at full hp, and can raise a hero who is down."))}},
        {Text::tr("Battle rolls"),
         TokenPhase::BattleRoll,
         {{Text::tr("Roll d10 + half the general's fighter levels + Int + Wis + heroes' bonuses; +1 a token of lead, "
                    "−1 against an obstacle, +2 for magic, up to +2 for plans. The foe loses one token on 6–10, two on "
                    "11–15, and so on.")},
          ours(Text::tr("Losses are simultaneous. A deputy commands if the general is down. A side with no tokens is "
                        "destroyed."))}},
        {Text::tr("Morale"),
         TokenPhase::Morale,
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

std::vector<RuleField> houseRuleFields() {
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
         .options = {{"cumulative", Text::tr("All tokens lost so far")}, {"round", Text::tr("This round's losses")}}},
        {"destroyedCountsAsRouted", Text::tr("Destroyed counts as routed"),
         Text::tr("A destroyed side recovers on 6, not on 5+.")},
        nightfallRule(),
    };
}

} // namespace warledger::tokens
