#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/systems/units/System.h"
#include "core/view/Words.h"

namespace warledger::units {
namespace {

/// Attackers with the same targets share a sentence.
QString whoAttacksWhom(const UnitRules& rules) {
    const UnitRules byTable{.targets = rules.targets};
    std::vector<std::pair<QString, QStringList>> groups;
    for (const UnitKind kind : allOf<UnitKind>()) {
        const QString targets = targetsText(kind, byTable);
        auto group = std::ranges::find(groups, targets, &std::pair<QString, QStringList>::first);
        if (group == groups.end())
            group = groups.insert(group, {targets, {}});
        group->second << label(kind).toLower();
    }
    QStringList sentences;
    for (const auto& [targets, attackers] : groups)
        sentences << fill(Text::tr("%1 attack %2."), capitalised(listed(attackers)), targets);
    return sentences.join(' ');
}

QString whatAHitDoes(const UnitRules& rules) {
    return fill(
        Text::tr("A hit takes %1 HD, and the target checks morale on %2 + its hits, with its commander's Cha; a %3 "
                 "fails. A failure is disarray: the unit cannot act until it passes a check, and another hit routs "
                 "it. Mindless units never check."),
        rules.hitTakes, rules.moraleDice.toString(), rules.moraleDice.highest());
}

QString whoMayCast(const UnitRules& rules) {
    return fill(
        Text::tr("A caster of level %1 or more spends one slot, of at least the spell's level, for each HD of the "
                 "target."),
        rules.casterLevel);
}

} // namespace

std::vector<RuleSection> ruleSections(const UnitRules& rules) {
    const auto recovers = [&](int target) { return atLeastText(target, rules.recoveryDice); };
    return {
        {Text::tr("Units"),
         std::nullopt,
         {{Text::tr("A unit has one creature's AC, HD, attack bonus and morale. Several of one type multiply the HD.")},
          ours(fill(Text::tr("They are one stack with one attack, of at least 1 HD. Ascending AC is %1 − descending "
                             "AC, and the attack bonus %1 − THAC0."),
                    rules.armourBase))}},
        {Text::tr("Who may attack whom"),
         std::nullopt,
         {asPublished(rules, whoAttacksWhom),
          ours(rules.footReachCavalry ? Text::tr("Units in disarray still count. Last of all, foot and big monsters "
                                                 "reach cavalry and fast monsters.")
                                      : Text::tr("Units in disarray still count as on the field."))}},
        {Text::tr("Initiative"),
         UnitPhase::Initiative,
         {{Text::tr("Each round opens with initiative, and the sides alternate until every unit has been used.")},
          ours(fill(Text::tr("It is a %1 a side, the higher first and ties rolled again."),
                    rules.initiativeDice.toString()))}},
        {Text::tr("A unit's turn"),
         UnitPhase::Turns,
         {asPublished(rules, whatAHitDoes),
          ours(fill(Text::tr("A hit is %1 + bonus at or over ascending AC; a %2 hits and a %3 misses."),
                    rules.attackDice.toString(), rules.attackDice.highest(), rules.attackDice.lowest())),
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
         {asPublished(rules, whoMayCast),
          ours(Text::tr("That is HD left, at least 1. One spell a caster a round, and the GM enters the effect."))}},
        {Text::tr("Breaking off"),
         UnitPhase::ArmyMorale,
         {ours(rules.breakPoint
                   ? fill(Text::tr("At the end of each round, a side that has lost %1% of its HD rolls %2 against its "
                                   "best morale on the field, with its commander's Cha. On a failure or a %3 it "
                                   "withdraws, and loses. The mindless never check."),
                          *rules.breakPoint, rules.moraleDice.toString(), rules.moraleDice.highest())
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
          ours(rules.unitRecovery ? fill(Text::tr("A %1 regains each lost HD: on %2 for a routed unit, else on %3 for "
                                                  "the winner and %4 for the others."),
                                         rules.recoveryDice.toString(), recovers(rules.routedRecovers),
                                         recovers(rules.winnerRecovers), recovers(rules.loserRecovers))
                                  : Text::tr("Nothing is regained."))}},
    };
}

std::vector<RuleField> houseRuleFields() {
    std::vector<RuleField> all{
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
        {"unitRecovery", Text::tr("Recovery after the battle"), Text::tr("A roll for each lost HD may regain it.")},
        {.key = "armourBase",
         .title = Text::tr("Armour base"),
         .explanation = Text::tr("Ascending AC is this less descending AC; the attack bonus is this less THAC0."),
         .options = {{19, "19"}, {20, "20"}},
         .least = 19,
         .most = 20},
        nightfallRule(),
    };
    addSection(all, Text::tr("Dice"),
               {diceRule("initiativeDice", Text::tr("Initiative dice")),
                diceRule("attackDice", Text::tr("Attack dice"),
                         Text::tr("Their highest roll always hits, and their lowest misses.")),
                numberRule("hitTakes", Text::tr("HD that a hit takes"), 1, 100),
                diceRule("moraleDice", Text::tr("Morale dice"), Text::tr("Their highest roll always fails.")),
                numberRule("casterLevel", Text::tr("Lowest caster level"), 1, limits::modifier,
                           Text::tr("For a spell to affect a unit."))});
    addSection(all, Text::tr("Targets"), {targetsRule()});
    addSection(all, Text::tr("Recovery"), recoveryRules());
    return all;
}

} // namespace warledger::units
