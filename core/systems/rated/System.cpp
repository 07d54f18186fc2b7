#include "core/systems/rated/System.h"

#include "core/base/Kinds.h"
#include "core/base/Text.h"
#include "core/systems/rated/Actions.h"
#include "core/systems/rated/Events.h"
#include "core/systems/rated/Wording.h"

namespace warledger::rated {
namespace {

std::vector<ReasonMeaning> reasons() {
    std::vector<ReasonMeaning> all{
        {RatedReason::GeneralLevel, "generalLevel", Text::tr("general's level")},
        {RatedReason::GeneralAbilities, "generalAbilities", Text::tr("general's Int, Wis and Cha")},
        {RatedReason::Generalship, "generalship", Text::tr("general, as typed")},
        {RatedReason::Champions, "champions", Text::tr("champions")},
        {RatedReason::Officers, "officers", Text::tr("officers' level")},
        {RatedReason::TroopHd, "troopHd", Text::tr("troops' HD")},
        {RatedReason::Victories, "victories", Text::tr("victories")},
        {RatedReason::Routs, "routs", Text::tr("routs")},
        {RatedReason::Training, "training", Text::tr("weeks of training")},
        {RatedReason::WithGeneral, "withGeneral", Text::tr("weeks with the general")},
        {RatedReason::Together, "together", Text::tr("months together")},
        {RatedReason::Weapons, "weapons", Text::tr("weapons")},
        {RatedReason::SecondWeapon, "secondWeapon", Text::tr("second weapon")},
        {RatedReason::GoodArmour, "goodArmour", Text::tr("good armour")},
        {RatedReason::Kindred, "kindred", Text::tr("all elves or all dwarves")},
        {RatedReason::Monsters, "monsters", Text::tr("special monsters")},
        {RatedReason::NeverBelowZero, "neverBelowZero", Text::tr("never below 0")},
        {RatedReason::ByClass, "byClass", Text::tr("by its class"), {}, true},
        {RatedReason::AsTyped, "asTyped", Text::tr("as typed"), {}, true},
        {RatedReason::BasicRating, "basicRating", Text::tr("basic rating"), {}, true},
        {RatedReason::BattleRating, "battleRating", Text::tr("battle rating"), {}, true},
        {RatedReason::Numbers, "numbers", Text::tr("numbers")},
        {RatedReason::Outclasses, "outclasses", Text::tr("two classes better")},
        {RatedReason::Overflown, "overflown", Text::tr("defences overflown")},
        {RatedReason::Fatigue, "fatigue", Text::tr("fatigue")},
        {RatedReason::Siege, "siege", Text::tr("weeks of siege")},
        {RatedReason::Spared, "spared", Text::tr("once spared by this foe")},
        {RatedReason::Tactic, "tactic", Text::tr("tactics")},
    };
    for (const Trait trait : allOf<Trait>())
        all.push_back({RatedReason::of(trait), enumKey(trait), label(trait)});
    for (const Circumstance circumstance : allOf<Circumstance>())
        all.push_back({RatedReason::of(circumstance), enumKey(circumstance), label(circumstance)});
    for (const Exploit exploit : allOf<Exploit>())
        all.push_back({RatedReason::of(exploit), enumKey(exploit), label(exploit)});
    return all;
}

SystemWords words() {
    return {.phases = {{RatedPhase::Exploits, "exploits", Text::tr("The PCs' part")},
                       {RatedPhase::Tactics, "tactics", Text::tr("Tactics")},
                       {RatedPhase::Roll, "roll", Text::tr("The roll")},
                       {RatedPhase::Mercy, "mercy", Text::tr("Mercy")}},
            .rolls = {{hundred, "hundred", Text::tr("Battle roll"), sidesTotal, true}},
            .reasons = reasons(),
            .modified = {{sidesTotal, "total", Text::tr("The total")}},
            .actions = codec::kindsIn(OwnActions()),
            .events = codec::kindsIn(OwnEvents()),
            .houseRules = codec::kindOf<RatedRules>(Kind::UnderIfSet, "rated"),
            .side = codec::kindOf<RatedSide>(Kind::UnderIfSet, "rated"),
            .troop = codec::kindOf<RatedTroop>(Kind::UnderIfSet, "rated"),
            .hero = codec::kindOf<RatedHero>(Kind::UnderIfSet, "rated"),
            .army = codec::kindOf<Drill>(Kind::UnderIfSet, "rated")};
}

} // namespace

const RuleSystem& ruleSystem() {
    static const RuleSystem system{
        id,
        {"rated", Text::tr("rated battle"), Text::tr("rated battles"), Text::tr("Rated house rules"),
         Text::tr("For thousands of troops: each army gets a rating, and one d100 a side settles it.")},
        words(),
        mustering(),
        conduct(),
        ruleText(),
        odds(),
        battleFile(),
        view(),
        paper(),
        &aftermath()};
    return system;
}

} // namespace warledger::rated
