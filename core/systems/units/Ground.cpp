#include "core/systems/units/Ground.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/view/Words.h"

namespace warledger::units {
namespace {

QString wallsEffect(const UnitRules& rules) {
    return fill(Text::tr("%1 AC, except against flyers and siege engines, and %2 morale. Siege engines breach the wall "
                         "with %3 on AC %4."),
                signedText(rules.wallArmour), signedText(rules.wallMorale),
                counted(rules.wallHits, Text::tr("1 hit"), Text::tr("%1 hits")), rules.wallAc);
}

QString surpriseEffect(const UnitRules& rules) {
    return counted(rules.surpriseRounds, Text::tr("The foe's units lose their turns in the first round."),
                   Text::tr("The foe's units lose their turns in the first %1 rounds."));
}

QString nightEffect(const UnitRules& rules) {
    return fill(Text::tr("%1 to ranged attacks and %2 morale, except for those who see in the dark."),
                signedText(rules.nightRanged), signedText(rules.nightMorale));
}

QString highGroundEffect(const UnitRules& rules) {
    return fill(Text::tr("%1 to attacks, except those by or on flyers."), signedText(rules.highGroundAttack));
}

template <QString (*effect)(const UnitRules&)>
QString underHouseRules(const HouseRules& rules) {
    return effect(rules.get<UnitRules>());
}

} // namespace

std::vector<ShippedCircumstance> grounds() {
    return {{"walls", Text::tr("Walls"), underHouseRules<wallsEffect>},
            {"surprise", Text::tr("Surprise"), underHouseRules<surpriseEffect>},
            {"highGround", Text::tr("High ground"), underHouseRules<highGroundEffect>},
            {"night", Text::tr("Night"), underHouseRules<nightEffect>, true}};
}

void layGround(State& state, const BattleSetup& setup) {
    for (const Side side : bothSides) {
        const auto& given = setup.sides[side].options.get<UnitSide>();
        SideState& own = state.sides[side];
        own.wall = given.walls ? state.rules.wallHits : 0;
        own.surprises = given.surprise;
        own.hasHighGround = given.highGround;
        state.isNight = state.isNight || given.night;
        state.hasTricks = state.hasTricks || given.walls || given.surprise || given.highGround || given.night;
    }
}

QStringList groundNotes(const State& state, const BattleSetup& setup, Side side) {
    const SideState& own = state.sides[side];
    QStringList notes;
    if (own.wall > 0)
        notes << counted(own.wall, Text::tr("behind a wall that 1 hit will breach"),
                         Text::tr("behind a wall that %1 hits will breach"));
    else if (setup.sides[side].options.get<UnitSide>().walls)
        notes << Text::tr("behind a breached wall");
    if (own.surprises)
        notes << Text::tr("with surprise");
    if (own.hasHighGround)
        notes << Text::tr("on high ground");
    if (state.isNight)
        notes << Text::tr("by night");
    return notes;
}

std::vector<RuleField> withGroundRules(std::vector<RuleField> fields) {
    constexpr int most = 20;
    const QString unlessSeeing = Text::tr("Unless the unit sees in the dark.");
    addSection(
        fields, Text::tr("The ground"),
        {numberRule("wallArmour", Text::tr("Walls add to AC"), 0, most,
                    Text::tr("Not against flyers or siege engines.")),
         numberRule("wallMorale", Text::tr("Walls add to morale"), 0, most),
         numberRule("wallAc", Text::tr("A wall's AC"), 0, 100, Text::tr("Ascending. Only siege engines attack it.")),
         numberRule("wallHits", Text::tr("Hits to breach a wall"), 1, 100),
         numberRule("surpriseRounds", Text::tr("Rounds of surprise"), 1, 10),
         numberRule("nightRanged", Text::tr("Night adds to ranged attacks"), -most, most, unlessSeeing),
         numberRule("nightMorale", Text::tr("Night adds to morale"), -most, most, unlessSeeing),
         numberRule("highGroundAttack", Text::tr("High ground adds to attacks"), -most, most),
         numberRule("flankAttack", Text::tr("A flank adds to the attack"), -most, most)});
    return fields;
}

std::vector<RuleSection> withTrickSections(std::vector<RuleSection> sections, const UnitRules& rules) {
    const std::vector<RuleSection> own{
        {Text::tr("Abilities"),
         std::nullopt,
         {ours(Text::tr("An action needs no roll, and takes the turn unless it is free. What happens each round "
                        "does so as the round begins, from the second on."))}},
        {Text::tr("The ground"),
         std::nullopt,
         {ours(fill(Text::tr("Walls: %1 Surprise: %2 High ground: %3 Night: %4 A flank attack has %5."),
                    wallsEffect(rules), surpriseEffect(rules), highGroundEffect(rules), nightEffect(rules),
                    signedText(rules.flankAttack)))}}};
    sections.insert(sections.end(), own.begin(), own.end());
    return sections;
}

} // namespace warledger::units
