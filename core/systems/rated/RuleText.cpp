#include "core/base/Text.h"
#include "core/systems/rated/System.h"

namespace warledger::rated {

std::vector<RuleSection> RatedSystem::ruleBook(const HouseRules& rules) const {
    return {
        {Text::tr("Basic rating"),
         std::nullopt,
         {{Text::tr("Add the general's level, Int, Wis and Cha; 2 a percent of champions; 3 × the officers' level; "
                    "2 × the troops' HD; "
                    "victories less routs, up to 10 each; weeks of training and weeks with the general, up to 20 "
                    "each; months together, up to 12; "
                    "5, 10 or 15 for weapons; 5 each for a second weapon and good armour; 15 if all are elves or "
                    "dwarves; 2 a percent of special monsters.")},
          ours(Text::tr("Each term is rounded up, and the sum is never below 0. The GM may pick a class instead, "
                        "or type the rating."))}},
        {Text::tr("Battle rating"),
         std::nullopt,
         {{Text::tr("Add a tenth of the basic rating, rounded up, for each share reached: mounted 20% and 50%, "
                    "missiles 20%, long range 20%, "
                    "magical 1%, 20% and 100%, casters 5% and 30%, flying 1% and 20%.")},
          ours(Text::tr("And one more if half the force is swift. Shares are compared exactly."))}},
        {Text::tr("The situation"),
         std::nullopt,
         {{Text::tr("The larger force gains by the ratio. Only one side has defence bonuses, halved if 5% of the "
                    "foe fly and void if all do. "
                    "A besieged garrison counts four times, takes half losses and never gives way; its besieger "
                    "gains 5 a week.")},
          rules.get<RatedRules>().ratioRoundsUp
              ? RuleSentence{Text::tr("Any ratio over 1 counts as 1.5, and any over that as the next whole number.")}
              : ours(Text::tr("A ratio must be reached, and is not rounded up."))}},
        {Text::tr("What the PCs did"),
         RatedPhase::Exploits,
         {{Text::tr("Scouting, an ambush, an officer removed or a heroic deed changes the side's total. A champion "
                    "is of level 9 or more.")}}},
        {Text::tr("Tactics"),
         RatedPhase::Tactics,
         {{Text::tr("Each side may pick one in secret. Against the foe's, it changes the side's roll or its own "
                    "losses. If neither side attacks, there is no battle.")},
          ours(Text::tr("Both pick, or neither. A garrison cannot withdraw."))}},
        {Text::tr("The roll"),
         RatedPhase::Roll,
         {{Text::tr("Each side rolls d100 and adds its battle rating, the situation and its tactic. The margin "
                    "between the totals gives both sides' losses, fatigue and moves.")},
          ours(Text::tr("A tie is rolled again. The roll's winner holds the field, and a garrison holds its walls."))}},
        {Text::tr("Mercy and losses"),
         RatedPhase::Mercy,
         {{Text::tr("Mercy halves the loser's losses, and gives it −20 against that winner for a year. Losses "
                    "round up, and never include a hero. "
                    "Half are wounded: left behind in a retreat, or else back in 1d4 months. Each level of fatigue "
                    "lasts 1d4 days, and the routed reach home in 1d10 weeks.")},
          ours(Text::tr("A tactic's percentage is added before any halving. The odd one is dead, and the wounded "
                        "left behind are captured."))}},
    };
}

} // namespace warledger::rated
