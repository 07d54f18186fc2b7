#include "core/systems/rated/System.h"

#include "core/base/Kinds.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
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
        {RatedReason::Outclasses, "outclasses", Text::tr("better by class")},
        {RatedReason::Overflown, "overflown", Text::tr("defences overflown")},
        {RatedReason::Fatigue, "fatigue", Text::tr("fatigue")},
        {RatedReason::Siege, "siege", Text::tr("weeks of siege")},
        {RatedReason::Spared, "spared", Text::tr("once spared by this foe")},
        {RatedReason::Tactic, "tactic", Text::tr("tactics")},
    };
    const auto add = [&all](auto item) { all.push_back({reasonOf(item), enumKey(item), label(item)}); };
    std::ranges::for_each(allOf<Trait>(), add);
    std::ranges::for_each(allOf<Circumstance>(), add);
    std::ranges::for_each(allOf<Exploit>(), add);
    return all;
}

SystemWords ownWords() {
    using enum PhaseMeaning::Trait;
    return {
        .phases = {{RatedPhase::Exploits, "exploits", Text::tr("The PCs' part"), 0,
                    Text::tr("What have you done to tip the scales?")},
                   {RatedPhase::Tactics, "tactics", Text::tr("Tactics")},
                   {RatedPhase::Roll, "roll", Text::tr("The roll"), Retypable | Lingers, Text::tr("The armies clash")},
                   {RatedPhase::Mercy, "mercy", Text::tr("Mercy"), 0, Text::tr("Will the victor show mercy?")}},
        .rolls = {{hundred, "hundred", Text::tr("Battle roll"), RatedModified::Total, true}},
        .reasons = reasons(),
        .modified = {{RatedModified::Total, "total", Text::tr("The total")}},
        .actions = codec::kindsIn(OwnActions()),
        .events = codec::kindsIn(OwnEvents()),
        .houseRules = codec::kindOf<RatedRules>("rated"),
        .side = codec::kindOf<RatedSide>("rated"),
        .troop = codec::kindOf<RatedTroop>("rated"),
        .hero = codec::kindOf<RatedHero>("rated"),
        .army = codec::kindOf<Drill>("rated")};
}

SystemDescription description() {
    return {
        .id = id,
        .names = {.key = "rated",
                  .battle = Text::tr("rated battle"),
                  .battles = Text::tr("rated battles"),
                  .houseRules = Text::tr("Rated house rules"),
                  .goodFor =
                      Text::tr("For thousands of troops: each army gets a rating, and one d100 a side settles it."),
                  .leader = Text::tr("General"),
                  .oddsAssume = Text::tr("There are no tactics and no mercy beyond those already chosen."),
                  .oddsStep = Text::tr("The odds move a step of the numbers table at a time"),
                  .effects = {{effect::serious, Text::tr("Serious fatigue wears off on")},
                              {effect::moderate, Text::tr("All fatigue is gone on")},
                              {effect::spared, Text::tr("The mercy is forgotten on")}}},
        .words = ownWords(),
        .modifiable = {{RatedModified::Total}},
        .houseRules = houseRuleFields(),
        .heroFields = {{.key = "level", .title = Text::tr("The level"), .most = limits::modifier, .mayBeNone = true}},
        .hasRounds = false,
        .view = &systemView(),
        .file = &battleFile()};
}

Status validate(const RatedSide& side) {
    WL_TRY(validate(side.drill));
    WL_TRY(figureWithin(Text::tr("Champions"), side.past.champions, 0, limits::count));
    WL_TRY(figureWithin(Text::tr("Victories"), side.past.victories, 0, mostWeeks));
    WL_TRY(figureWithin(Text::tr("Routs"), side.past.routs, 0, mostWeeks));
    WL_TRY(figureWithin(Text::tr("Weeks of siege"), side.siegeWeeks, 0, mostWeeks));
    WL_TRY(figureWithin(Text::tr("The general's level and modifiers"), side.generalship.value_or(0), -limits::modifier,
                        limits::modifier));
    if (side.meanHd && (*side.meanHd < Decimal() || *side.meanHd > limits::hitDice))
        return fail(fill(Text::tr("The mean HD must be from 0 to %1, not %2."), limits::hitDice, *side.meanHd));
    constexpr int mostModifiers = 100;
    WL_TRY(figureWithin(Text::tr("The number of modifiers"), std::ssize(side.modifiers), 0, mostModifiers));
    for (const SideModifier& modifier : side.modifiers) {
        WL_TRY(about(Text::tr("A modifier's label"), validateName(modifier.label)));
        WL_TRY(figureWithin(Text::tr("A modifier"), modifier.value, -limits::modifier, limits::modifier));
    }
    for (auto one = side.circumstances.begin(); one != side.circumstances.end(); ++one) {
        for (auto other = side.circumstances.begin(); other != one; ++other) {
            if (*other == *one)
                return fail(fill(Text::tr("The circumstance \"%1\" is given twice."), enumKey(*one)));
            if (excludes(*one, *other))
                return fail(fill(Text::tr("A side is \"%1\" or \"%2\", not both."), enumKey(*other), enumKey(*one)));
        }
    }
    return {};
}

Status addsUp(const RatedSide& own, const RatedSide& foe, Count headcount) {
    if (own.siegeWeeks > 0 && !foe.besieged)
        return fail(Text::tr("Weeks of siege (\"siegeWeeks\") count only against a foe that is besieged."));
    if (own.drill.forceClass || own.drill.basicRating)
        return {};
    if (own.drill.weeksWithGeneral > own.drill.trainingWeeks)
        return fail(fill(Text::tr("It has more weeks with the general (\"weeksWithGeneral\", %1) than weeks of "
                                  "training (\"trainingWeeks\", %2)."),
                         own.drill.weeksWithGeneral, own.drill.trainingWeeks));
    if (own.past.champions > headcount)
        return fail(fill(Text::tr("It has more champions (%1) than troops (%2)."), own.past.champions, headcount));
    return {};
}

} // namespace

RatedSystem::RatedSystem() : RuleSystem(description()) {}

Status RatedSystem::validateOptions(const BattleSetup& setup) const {
    for (const BattleSide& side : setup.sides)
        WL_TRY(about(side.name, validate(side.options.get<RatedSide>())));
    return {};
}

Status RatedSystem::canFight(const BattleSetup& setup, Side side) const {
    const auto& own = setup.sides[side].options.get<RatedSide>();
    const auto& foe = setup.sides[foeOf(side)].options.get<RatedSide>();
    WL_TRY(RuleSystem::canFight(setup, side));
    if (hasDefences(own) && hasDefences(foe))
        return fail(Text::tr("Both sides have defence bonuses, and only one side can defend."));
    // With the largest bonus for numbers on top of this, a total still fits in a stored battle.
    constexpr qint64 mostBonus = 350'000;
    const RatedRules& rules = rulesOf(setup);
    if (qint64{rate(setup, setup.forces)[side].basic.total} * (100 + rules.traitStep * std::ssize(rules.traitShares)) /
                100 +
            qint64{rules.bonusPerSiegeWeek} * own.siegeWeeks >
        mostBonus)
        return about(
            setup.sides[side].name,
            fail(fill(Text::tr("Under these house rules its bonus could pass %1, which is the limit."), mostBonus)));
    if (own.besieged && foe.besieged)
        return fail(Text::tr("Both sides are besieged, and only one can be."));
    return about(setup.sides[side].name, addsUp(own, foe, setup.forces.headcount(side)));
}

QString RatedSystem::formReinforcements(const BattleSetup& /*setup*/, const Forces& /*present*/, Forces& more) const {
    more.units.clear();
    return Text::tr("Both sides are rated again, with these troops among them.");
}

std::vector<Advantage> RatedSystem::advantages(const BattleSetup& setup, Side side) const {
    std::vector<Advantage> all;
    const auto add = [&](const QString& what, const std::function<void(RatedSide&)>& remove) {
        all.push_back(
            {capitalised(what), [=](BattleSetup& changed) { remove(changed.sides[side].options.edit<RatedSide>()); }});
    };
    const auto& own = setup.sides[side].options.get<RatedSide>();
    for (const Circumstance circumstance : own.circumstances)
        add(label(circumstance),
            [circumstance](RatedSide& changed) { tick(changed.circumstances, circumstance, false); });
    add(label(own.past.fatigue), [](RatedSide& changed) { changed.past.fatigue = Fatigue::None; });
    add(meaningOf<Reason>(RatedReason::Siege).label, [](RatedSide& changed) { changed.siegeWeeks = 0; });
    if (const std::optional<HeroIx> general = setup.sides[side].general;
        general && !own.drill.forceClass && !own.drill.basicRating && !own.generalship)
        all.push_back({setup.forces.heroes[*general].name,
                       [side](BattleSetup& changed) { changed.sides[side].general.reset(); }});
    return all;
}

std::vector<SetupChange> RatedSystem::causes(const BattleSetup& setup, Side favourite) const {
    const PerSide<Rating> ratings = rate(setup, setup.forces);
    const Rating& ours = ratings[favourite];
    const Rating& theirs = ratings[foeOf(favourite)];
    const Name name = forceName(setup, favourite);
    std::vector<SetupChange> all;
    if (ours.headcount > theirs.headcount)
        all.push_back({fillClause(Text::tr("%1 has %2 troops against %3"), name, ours.headcount, theirs.headcount),
                       [=, share = static_cast<double>(theirs.headcount) / static_cast<double>(ours.headcount)](
                           BattleSetup& changed) { scaleTroops(changed, favourite, share); }});
    if (ours.basic.total > theirs.basic.total)
        all.push_back(
            {fillClause(Text::tr("%1 has a basic rating of %2 against %3"), name, ours.basic.total, theirs.basic.total),
             [favourite, rating = theirs.basic.total](BattleSetup& changed) {
                 changed.sides[favourite].options.edit<RatedSide>().drill = {.basicRating = rating};
             }});
    if (ours.besieged)
        all.push_back({fillClause(Text::tr("%1 stays behind its walls"), name), [favourite](BattleSetup& changed) {
                           changed.sides[favourite].options.edit<RatedSide>().besieged = false;
                           changed.sides[foeOf(favourite)].options.edit<RatedSide>().siegeWeeks = 0;
                       }});
    return all;
}

bool RatedSystem::defends(const BattleSide& side) const {
    const auto& own = side.options.get<RatedSide>();
    return own.besieged || hasDefences(own);
}

ActionTraits RatedSystem::traitsOf(const Action& action, const BattleSetup& setup, int /*round*/) const {
    ActionTraits traits{.overrules = action.is<action::SetLosses>(),
                        .changesOpenRolls = action.is<action::SetExploits, action::Reinforce>()};
    // The opening entry adds the set-up's own modifiers.
    for (const BattleSide& side : setup.sides) {
        for (const SideModifier& modifier : side.options.get<RatedSide>().modifiers)
            traits.modifierLabels << modifier.label;
    }
    return traits;
}

std::vector<SideChoice> RatedSystem::choices(const Battle& battle) const {
    std::vector<SideChoice> all;
    for (const Side side : bothSides) {
        for (const Exploit exploit :
             battle.phase() == RatedPhase::Exploits ? allOf<Exploit>() : std::vector<Exploit>()) {
            action::SetExploits set{side, stateOf(battle).sides[side].exploits};
            const bool isDone = has(set.exploits, exploit);
            tick(set.exploits, exploit, !isDone);
            all.push_back({side, enumKey(exploit), withBonus(exploit, *stateOf(battle).rules), set, isDone});
        }
    }
    return all;
}

bool RatedSystem::stillMeans(const Battle& now, const Entry& choice) const {
    const auto* mercy = choice.find<event::MercyShown>();
    return !mercy || (stateOf(now).verdict && stateOf(now).verdict->winner == mercy->by);
}

const RuleSystem& ruleSystem() {
    static const RatedSystem system;
    return system;
}

} // namespace warledger::rated
