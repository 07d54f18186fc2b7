#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/systems/units/System.h"

namespace warledger::units {
std::vector<RuleSection> ruleSections(const UnitRules& rules) {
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
         UnitPhase::Initiative,
         {{Text::tr("Each round opens with initiative, and the sides alternate until every unit has been used.")},
          ours(Text::tr("It is a d6 a side, the higher first and ties rolled again."))}},
        {Text::tr("A unit's turn"),
         UnitPhase::Turns,
         {{Text::tr("A hit takes 1 HD, and the target checks morale on 2d6 + its hits, with its commander's Cha; a 12 "
                    "fails. A failure is disarray: the unit cannot act until it passes a check, and another hit routs "
                    "it. Mindless units never check.")},
          ours(Text::tr("A hit is d20 + bonus at or over ascending AC; a 20 hits and a 1 misses.")),
          ours(rules.rallyCostsAction ? Text::tr("Trying to rally uses the turn.")
                                      : Text::tr("A unit that rallies may attack at once.")),
          {rules.lastStand ? Text::tr("At 0 HD a unit makes a last stand until it fails a check.")
                           : Text::tr("At 0 HD a unit is wiped out.")}}},
        {Text::tr("A hero who leads a unit"),
         std::nullopt,
         {ours(
             Text::tr("The unit uses the better of its leader's and the commander's Cha. The leader's player rolls its "
                      "dice. If it is wiped out, the GM decides the leader's fate."))}},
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
        {Text::tr("Breaking off"),
         UnitPhase::ArmyMorale,
         {ours(rules.breakPoint
                   ? fill(Text::tr("At the end of each round, a side that has lost %1% of its HD rolls 2d6 against its "
                                   "best morale on the field, with its commander's Cha. On a failure or a 12 it "
                                   "withdraws, and loses. The mindless never check."),
                          *rules.breakPoint)
                   : Text::tr("A side withdraws only when the GM orders it."))}},
        {Text::tr("How it ends"),
         UnitPhase::Deadlock,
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

std::vector<RuleField> houseRuleFields() {
    return {
        {"lastStand", Text::tr("Last stand"), Text::tr("A unit at 0 HD fights on until it fails a morale check.")},
        {.key = "breakPoint",
         .title = Text::tr("Break off at % of HD lost"),
         .explanation = Text::tr("From then on a side checks morale after each round, and withdraws if it fails."),
         .least = 1,
         .most = 100,
         .mayBeNone = true},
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
         .options = {{19, "19"}, {20, "20"}},
         .least = 19,
         .most = 20},
        nightfallRule(),
    };
}

} // namespace warledger::units
