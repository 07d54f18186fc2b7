#include "core/systems/rated/Rating.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"

namespace warledger::rated {
namespace {

const HeroStats* generalOf(const BattleSetup& setup, Side side) {
    const std::optional<HeroIx> general = setup.sides[side].general;
    return general ? &setup.forces.heroes[*general].stats : nullptr;
}

int abilitiesOf(const HeroStats& stats) {
    return stats.intelligence + stats.wisdom + stats.charisma;
}

int timesRoundedUp(int times, Decimal number) {
    return static_cast<int>(divideRoundingUp(times * number.scaled(), Decimal::scale));
}

int percentRoundedUp(Count some, Count all) {
    return all > 0 ? static_cast<int>(divideRoundingUp(100 * std::min(some, all), all)) : 0;
}

bool reaches(Count some, Count all, int percent) {
    return all > 0 && 100 * some >= percent * all;
}

// 1. Basic rating

Itemised basicRating(const BattleSetup& setup, const Forces& forces, Side side) {
    const auto& own = setup.sides[side].options.get<RatedSide>();
    const RatedRules& rules = rulesOf(setup);
    const Drill& drill = own.drill;
    const Count headcount = forces.headcount(side);
    Itemised sum;
    if (drill.forceClass || drill.basicRating) {
        sum.add(drill.forceClass ? RatedReason::ByClass : RatedReason::AsTyped,
                drill.forceClass ? rules.ratingOf(*drill.forceClass) : *drill.basicRating);
        return sum;
    }
    if (own.generalship) {
        sum.add(RatedReason::Generalship, *own.generalship);
    } else if (const HeroStats* general = generalOf(setup, side)) {
        sum.add(RatedReason::GeneralLevel, levelOf(*general));
        sum.add(RatedReason::GeneralAbilities, abilitiesOf(*general));
    }
    sum.add(RatedReason::Champions, rules.championPoints * percentRoundedUp(own.past.champions, headcount));

    sum.add(RatedReason::Officers, timesRoundedUp(rules.officerPoints, drill.officerLevel));
    sum.add(RatedReason::TroopHd, timesRoundedUp(rules.hdPoints, own.meanHd.value_or(meanHdOf(forces, side))));
    sum.add(RatedReason::Victories, std::min(own.past.victories, rules.mostVictories));
    sum.add(RatedReason::Routs, -std::min(own.past.routs, rules.mostVictories));

    sum.add(RatedReason::Training, std::min(drill.trainingWeeks, rules.mostTraining));
    sum.add(RatedReason::WithGeneral, std::min(drill.weeksWithGeneral, rules.mostTraining));
    sum.add(RatedReason::Together, std::min(drill.monthsTogether, rules.mostMonths));

    sum.add(RatedReason::Weapons, rules.bonusOf(drill.weapons));
    sum.add(RatedReason::SecondWeapon, drill.secondWeapon ? rules.secondWeapon : 0);
    sum.add(RatedReason::GoodArmour, drill.goodArmour ? rules.goodArmour : 0);

    sum.add(RatedReason::Kindred, drill.kindred ? rules.kindred : 0);
    sum.add(RatedReason::Monsters,
            rules.monsterPoints * percentRoundedUp(countWith(forces, side, Trait::Special), headcount));
    sum.add(RatedReason::NeverBelowZero, std::max(0, -sum.total));
    return sum;
}

// 2. Battle rating

Itemised battleRating(const RatedRules& rules, const Forces& forces, Side side, int basic) {
    const auto step = static_cast<int>(divideRoundingUp(qint64{basic} * rules.traitStep, 100));
    const Count headcount = forces.headcount(side);
    Itemised sum;
    sum.add(RatedReason::BasicRating, basic);
    for (const Trait trait : allOf<Trait>()) {
        const Count count = countWith(forces, side, trait);
        const auto reached = std::ranges::count_if(rules.traitShares, [&](const TraitShare& share) {
            return share.trait == trait && reaches(count, headcount, share.percent);
        });
        sum.add(reasonOf(trait), step * static_cast<int>(reached));
    }
    return sum;
}

// 3. The situation

void addSituation(Rating& rating, const Rating& foe, const BattleSetup& setup, const Forces& forces, Side side) {
    const auto& own = setup.sides[side].options.get<RatedSide>();
    const RatedRules& rules = rulesOf(setup);
    const auto counted = [&rules](const Rating& force) {
        return force.headcount * (force.besieged ? rules.garrisonCountsAs : 1);
    };
    Itemised& sum = rating.situation;
    const qint64 numbers = foe.headcount > 0 ? rules.numbersBonus(counted(rating), counted(foe)) : 0;
    rating.surplus = std::max<qint64>(0, numbers - mostNumbersTerm);
    sum.add(RatedReason::Numbers, static_cast<int>(numbers - rating.surplus));
    sum.add(RatedReason::Outclasses,
            static_cast<int>(rating.forceClass) - static_cast<int>(foe.forceClass) >= rules.outclassBy
                ? rules.outclassBonus
                : 0);
    int defence = 0;
    for (const Circumstance circumstance : own.circumstances) {
        sum.add(reasonOf(circumstance), rules.bonusOf(circumstance));
        defence += groupOf(circumstance) == Group::Defence ? rules.bonusOf(circumstance) : 0;
    }
    const Count flyers = countWith(forces, foeOf(side), Trait::Flying);
    if (reaches(flyers, foe.headcount, rules.flyersPercent))
        sum.add(RatedReason::Overflown, flyers == foe.headcount ? -defence : -defence / 2);
    sum.add(RatedReason::Fatigue, rules.bonusOf(own.past.fatigue));
    sum.add(RatedReason::Siege, rules.bonusPerSiegeWeek * own.siegeWeeks);
    sum.add(RatedReason::Spared, own.past.spared ? rules.sparedPenalty : 0);
}

} // namespace

Status validate(const Drill& drill) {
    if (drill.forceClass && drill.basicRating)
        return fail(Text::tr("A force has a class that was picked or a basic rating that was typed, not both."));
    if (drill.officerLevel < Decimal() || drill.officerLevel > limits::hitDice)
        return fail(
            fill(Text::tr("The officers' level must be from 0 to %1, not %2."), limits::hitDice, drill.officerLevel));
    WL_TRY(figureWithin(Text::tr("The basic rating"), drill.basicRating.value_or(0), 0, mostBasicRating));
    WL_TRY(figureWithin(Text::tr("Weeks of training"), drill.trainingWeeks, 0, mostWeeks));
    WL_TRY(figureWithin(Text::tr("Weeks with the general"), drill.weeksWithGeneral, 0, mostWeeks));
    return figureWithin(Text::tr("Months together"), drill.monthsTogether, 0, mostWeeks);
}

std::vector<Trait> traitsOf(const TroopStats& stats) {
    if (const auto& own = stats.options.get<RatedTroop>().traits)
        return *own;
    const Creature creature = stats.creature();
    const UnitKind kind = creature.kind;
    std::vector<Trait> traits;
    if (kind == UnitKind::Cavalry)
        traits.push_back(Trait::Mounted);
    if (creature.ranged)
        traits.push_back(isRangedByDefault(kind) ? Trait::LongRange : Trait::Missiles);
    if (kind == UnitKind::Flyer)
        traits.push_back(Trait::Flying);
    if (kind == UnitKind::Cavalry || kind == UnitKind::Fast || kind == UnitKind::Flyer)
        traits.push_back(Trait::Swift);
    return traits;
}

int levelOf(const HeroStats& stats) {
    return stats.options.get<RatedHero>().level.value_or(std::max(stats.fighterLevel, stats.casterLevel));
}

Count countWith(const Forces& forces, Side side, Trait trait) {
    Count count = 0;
    for (const BattleTroop& troop : forces.troops) {
        if (troop.side != side)
            continue;
        const std::vector<Trait> traits = traitsOf(troop.stats);
        if (has(traits, trait) || (trait == Trait::Missiles && has(traits, Trait::LongRange)))
            count += troop.count;
    }
    return count;
}

Decimal meanHdOf(const Forces& forces, Side side) {
    const Count headcount = forces.headcount(side);
    if (headcount == 0)
        return {};
    // Divided line by line, as the whole sum could overflow.
    qint64 whole = 0;
    qint64 rest = 0;
    for (const BattleTroop& troop : forces.troops) {
        if (troop.side == side) {
            rest += troop.count * troop.stats.creature().hd.scaled();
            whole += rest / headcount;
            rest %= headcount;
        }
    }
    return Decimal::fromScaled(whole + (rest > 0 ? 1 : 0));
}

int generalshipOf(const BattleSetup& setup, Side side) {
    const HeroStats* general = generalOf(setup, side);
    return general ? levelOf(*general) + abilitiesOf(*general) : 0;
}

PerSide<Rating> rate(const BattleSetup& setup, const Forces& forces) {
    PerSide<Rating> ratings;
    for (const Side side : bothSides) {
        const auto& own = setup.sides[side].options.get<RatedSide>();
        Rating& rating = ratings[side];
        rating = {.headcount = forces.headcount(side),
                  .basic = basicRating(setup, forces, side),
                  .besieged = own.besieged,
                  .fatigue = own.past.fatigue};
        rating.forceClass = rulesOf(setup).classOf(rating.basic.total);
        rating.battle = battleRating(rulesOf(setup), forces, side, rating.basic.total);
    }
    for (const Side side : bothSides)
        addSituation(ratings[side], ratings[foeOf(side)], setup, forces, side);
    return ratings;
}

} // namespace warledger::rated
