#include "core/systems/units/System.h"

#include "core/base/Kinds.h"
#include "core/base/Text.h"
#include "core/systems/units/Actions.h"
#include "core/systems/units/Figures.h"

namespace warledger::units {
namespace {

QString initiativeNeeds(const PendingRoll& /*ask*/) {
    return Text::tr("the higher goes first");
}

SystemWords words() {
    return {
        .phases = {{UnitPhase::Initiative, "initiative", Text::tr("Initiative")},
                   {UnitPhase::Turns, "turns", Text::tr("Turns")},
                   {UnitPhase::ArmyMorale, "armyMorale", Text::tr("Army morale")},
                   {UnitPhase::Deadlock, "deadlock", Text::tr("Deadlock"), true}},
        .rolls = {{UnitRoll::Initiative, "initiative", Text::tr("Initiative"), UnitModified::Initiative, true, nullptr,
                   initiativeNeeds},
                  {UnitRoll::Attack, "unitAttack", Text::tr("Attack"), Modified::Attack, true, attackNeeds},
                  {UnitRoll::Morale, "unitMorale", Text::tr("Morale"), Modified::Morale, false, checkNeeds},
                  {UnitRoll::Rally, "rally", Text::tr("Rally"), Modified::Morale, false, checkNeeds},
                  {UnitRoll::BreakOff, "breakOff", Text::tr("Break away"), Modified::Morale, false, checkNeeds},
                  {UnitRoll::ArmyMorale, "armyMorale", Text::tr("Army morale"), Modified::Morale, false, checkNeeds},
                  {UnitRoll::Recovery, "unitRecovery", Text::tr("Recovery"), Modified::Recovery}},
        .reasons = {{UnitReason::Hits, "hits", Text::tr("hits"), Text::tr("hit")},
                    {UnitReason::Commander, "commander", Text::tr("commander")},
                    {UnitReason::ArmourClass, "armourClass", Text::tr("AC"), {}, true, true}},
        .modified = {{UnitModified::Initiative, "initiative", Text::tr("Initiative")},
                     {UnitModified::Armour, "armour", Text::tr("Armour class")}},
        .actions = codec::kindsIn(OwnActions()),
        .events = codec::kindsIn(OwnEvents()),
        .houseRules = codec::kindOf<UnitRules>(Kind::Under, "units"),
        .setup = codec::kindOf<UnitSetup>(),
        .side = codec::kindOf<UnitSide>()};
}

} // namespace

const RuleSystem& ruleSystem() {
    static const RuleSystem system{
        id,
        {"units", Text::tr("unit battle"), Text::tr("unit battles"), Text::tr("Unit house rules"),
         Text::tr("For a great battle: stacks of troops fight with ordinary monster statistics.")},
        words(),
        mustering(),
        conduct(),
        ruleText(),
        odds(),
        battleFile(),
        view(),
        paper()};
    return system;
}

} // namespace warledger::units
