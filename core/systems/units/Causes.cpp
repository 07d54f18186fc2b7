#include "core/systems/units/Causes.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/systems/units/Ground.h"
#include "core/systems/units/Stacks.h"
#include "core/view/Words.h"

namespace warledger::units {
namespace {

using CreatureEdit = std::function<void(Creature&)>;

std::function<void(BattleSetup&)> forEachUnitOf(Side side, const CreatureEdit& edit) {
    return [=](BattleSetup& setup) {
        for (BattleUnit& unit : setup.forces.units) {
            if (unit.side == side)
                edit(unit.creature);
        }
    };
}

/// A side's figures, each a mean in which a unit counts for its HD.
struct Means {
    int units = 0;
    int hd = 0;
    int ac = 0;
    int attack = 0;
    int morale = 0;
    bool isMindless = false; ///< most of its HD are
};

Means meansOf(const Forces& forces, Side side) {
    constexpr int neverFails = 12;
    Means means;
    std::array<qint64, 4> sums{};
    for (const BattleUnit& unit : forces.units) {
        if (unit.side != side)
            continue;
        const Creature& creature = unit.creature;
        const std::array figures{creature.ac, creature.attack, creature.mindless ? neverFails : creature.morale,
                                 creature.mindless ? 1 : 0};
        ++means.units;
        means.hd += unit.startHd();
        for (std::size_t each = 0; each < sums.size(); ++each)
            sums[each] += qint64{figures[each]} * unit.startHd();
    }
    const auto mean = [&](std::size_t each) { return qRound(static_cast<double>(sums[each]) / std::max(1, means.hd)); };
    return {means.units, means.hd, mean(0), mean(1), mean(2), mean(3) > 0};
}

/// The favourite's units that most of the foe's could never harm.
std::optional<SetupChange> outOfReach(const BattleSetup& setup, Side favourite) {
    const std::vector<BattleUnit>& all = setup.forces.units;
    const TargetTiers tiers = tiersOf(setup.houseRules.get<UnitRules>());
    const int foes = meansOf(setup.forces, foeOf(favourite)).units;
    Ability reach{Text::tr("Reach"), AbilityTiming::Standing, AbilityEffect::Reach, 1, AbilityTarget::Self};
    qsizetype mostAble = 0;
    for (const BattleUnit& unit : all) {
        const qsizetype able = std::ranges::count_if(all, [&](const BattleUnit& foe) {
            return foe.side != favourite && couldHarm(foe.creature, unit.creature, tiers);
        });
        if (unit.side == favourite && 2 * able <= foes) {
            reach.kinds.push_back(unit.creature.kind);
            mostAble = std::max(mostAble, able);
        }
    }
    reach = tidied(reach, AbilityOwner::Troops);
    QStringList names;
    for (const UnitKind kind : reach.kinds)
        names << label(kind).toLower();
    if (names.isEmpty())
        return std::nullopt;
    return SetupChange{
        fillClause(mostAble == 0 ? Text::tr("no unit of %1 can reach the %2 of %3")
                                 : Text::tr("few units of %1 can reach the %2 of %3"),
                   forceName(setup, foeOf(favourite)), listed(names), forceName(setup, favourite)),
        forEachUnitOf(foeOf(favourite), [reach](Creature& creature) { creature.abilities.push_back(reach); })};
}

/// Halves the side's largest stacks until it has `wanted`, or none can be split.
void splitUpTo(BattleSetup& setup, Side side, int wanted) {
    std::vector<BattleUnit>& all = setup.forces.units;
    while (std::ranges::count(all, side, &BattleUnit::side) < wanted) {
        const auto largest = std::ranges::max_element(
            all, {}, [&](const BattleUnit& unit) { return unit.side == side ? unit.startHd() : 0; });
        const Decimal half = Decimal::fromScaled(std::max<qint64>(1, largest->stack.scaled() / 2));
        const auto position = static_cast<std::size_t>(largest - all.begin());
        if (largest->startHd() < 2 || !splitUnit(setup, UnitIx(position), 2))
            return;
        all[position].stack = all[position + 1].stack = half;
    }
}

} // namespace

std::vector<Advantage> advantagesOf(const BattleSetup& setup, Side side) {
    std::vector<Advantage> all;
    if (const std::optional<HeroIx> commander = setup.sides[side].general)
        all.push_back(heroAdvantage(setup, *commander));
    else
        all.push_back({Text::tr("The commander"), [side](BattleSetup& changed) {
                           changed.sides[side].options.edit<UnitSide>().commanderCha = 0;
                       }});
    for (const ShippedCircumstance& ground : grounds()) {
        all.push_back({ground.name, [side, ground](BattleSetup& changed) {
                           for (const Side each : bothSides) {
                               if (each == side || ground.isForBoth)
                                   std::ignore = setSideField(changed.sides[each], id, ground.key, false);
                           }
                       }});
    }
    constexpr qsizetype mostWeighed = 6;
    QStringList names;
    for (const BattleUnit& unit : setup.forces.units) {
        for (const Ability& ability : unit.creature.abilities) {
            if (unit.side == side && ability.effect != AbilityEffect::NightSight && !names.contains(ability.name))
                names << ability.name;
        }
    }
    for (const QString& name : names.mid(0, mostWeighed))
        all.push_back({name, forEachUnitOf(side, [name](Creature& creature) {
                           std::erase_if(creature.abilities, [&](const Ability& each) { return each.name == name; });
                       })});
    return all;
}

std::vector<SetupChange> causesOf(const BattleSetup& setup, Side favourite) {
    const Side underdog = foeOf(favourite);
    const Means ours = meansOf(setup.forces, favourite);
    const Means theirs = meansOf(setup.forces, underdog);
    const Name name = forceName(setup, favourite);
    std::vector<SetupChange> causes;
    if (const std::optional<SetupChange> safe = outOfReach(setup, favourite))
        causes.push_back(*safe);
    // Fewer troops also make fewer stacks, so a slight lead in HD would be blamed for what an extra attack does.
    constexpr double clearLead = 1.2;
    if (ours.hd >= clearLead * theirs.hd)
        causes.push_back(
            {fillClause(Text::tr("%1 has %2 HD against %3"), name, ours.hd, theirs.hd),
             [=](BattleSetup& changed) { scaleTroops(changed, favourite, static_cast<double>(theirs.hd) / ours.hd); }});
    if (ours.units > theirs.units)
        causes.push_back({fillClause(Text::tr("%1 has %2 attacks a round against %3"), name, ours.units, theirs.units),
                          [=](BattleSetup& changed) { splitUpTo(changed, underdog, ours.units); }});
    if (const int lead = ours.ac - theirs.ac; lead > 0)
        causes.push_back({fillClause(Text::tr("the AC of %1 is better by %2"), name, lead),
                          forEachUnitOf(favourite, [lead](Creature& creature) { creature.ac -= lead; })});
    if (const int lead = ours.attack - theirs.attack; lead > 0)
        causes.push_back({fillClause(Text::tr("the attacks of %1 are better by %2"), name, lead),
                          forEachUnitOf(favourite, [lead](Creature& creature) { creature.attack -= lead; })});
    if (ours.morale > theirs.morale || (ours.isMindless && !theirs.isMindless))
        causes.push_back({ours.isMindless
                              ? fillClause(Text::tr("the troops of %1 are mindless, and never check morale"), name)
                              : fillClause(Text::tr("%1 has morale %2 against %3"), name, ours.morale, theirs.morale),
                          forEachUnitOf(favourite, [theirs](Creature& creature) {
                              creature.mindless = creature.mindless && theirs.isMindless;
                              creature.morale = theirs.morale;
                          })});
    return causes;
}

std::vector<SetupChange> remediesOf(const BattleSetup& setup) {
    constexpr int half = 50;
    const auto& rules = setup.houseRules.get<UnitRules>();
    std::vector<SetupChange> remedies;
    if (!rules.breakPoint || *rules.breakPoint > half)
        remedies.push_back({Text::tr("Sides may break off at half their HD"), [=](BattleSetup& changed) {
                                changed.houseRules.edit<UnitRules>().breakPoint = int{half};
                            }});
    if (!rules.unitRecovery)
        remedies.push_back({Text::tr("Roll to recover lost HD"),
                            [](BattleSetup& changed) { changed.houseRules.edit<UnitRules>().unitRecovery = true; }});
    return remedies;
}

} // namespace warledger::units
