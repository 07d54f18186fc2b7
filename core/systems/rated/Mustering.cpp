#include "core/battle/Mustering.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/systems/rated/History.h"
#include "core/systems/rated/Rating.h"
#include "core/systems/rated/System.h"
#include "core/systems/rated/Wording.h"

namespace warledger::rated {
namespace {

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

Status fitsTheFoe(const RatedSide& own, const RatedSide& foe) {
    if (hasDefences(own) && hasDefences(foe))
        return fail(Text::tr("Both sides have defence bonuses, and only one side can defend."));
    if (own.besieged && foe.besieged)
        return fail(Text::tr("Both sides are besieged, and only one can be."));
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

class RatedMustering : public Mustering {
public:
    Status validateOptions(const BattleSetup& setup) const override {
        for (const BattleSide& side : setup.sides)
            WL_TRY(about(side.name, validate(side.options.get<RatedSide>())));
        return {};
    }

    Status validateHero(const HeroStats& stats) const override {
        return figureWithin(Text::tr("The level"), levelOf(stats), 0, limits::modifier);
    }

    Status canFight(const BattleSetup& setup, Side side) const override {
        const QString& name = setup.sides[side].name;
        const auto& own = setup.sides[side].options.get<RatedSide>();
        const auto& foe = setup.sides[foeOf(side)].options.get<RatedSide>();
        if (setup.forces.headcount(side) == 0)
            return fail(fill(Text::tr("%1 has no troops, and so cannot fight."), name));
        WL_TRY(fitsTheFoe(own, foe));
        return about(name, addsUp(own, foe, setup.forces.headcount(side)));
    }

    void meet(BattleSetup& setup, const Situation& situation) const override {
        constexpr int daysAWeek = 7;
        for (const Side side : bothSides) {
            const SideSituation& ours = situation[side];
            const SideSituation& theirs = situation[foeOf(side)];
            auto& own = setup.sides[side].options.edit<RatedSide>();
            own.besieged = ours.besieged && ours.behindWalls;
            own.siegeWeeks =
                theirs.besieged && theirs.behindWalls ? std::min(theirs.siegeDays / daysAWeek, mostWeeks) : 0;
            tick(own.circumstances, Circumstance::Homeland, ours.atHome);
            tick(own.circumstances, Circumstance::FoeOnMarch, theirs.onTheMarch && !ours.onTheMarch);
            tick(own.circumstances, Circumstance::RoughOrWall, ours.behindWalls);
        }
    }

    void consult(BattleSetup& setup, const Campaign& campaign, qint64 day) const override {
        for (const Side side : bothSides)
            follow(setup.sides[side].options.edit<RatedSide>(), knownOf(campaign, setup, side, static_cast<Day>(day)));
    }

    void teach(Campaign& campaign, BattleSetup& setup) const override {
        for (BattleSide& side : setup.sides)
            keepDrill(campaign, side);
    }

    QString reinforcementText(const BattleSetup& /*setup*/, const Forces& /*more*/) const override {
        return Text::tr("Both sides are rated again, with these troops among them.");
    }
};

} // namespace

const Mustering& mustering() {
    static const RatedMustering part;
    return part;
}

} // namespace warledger::rated
