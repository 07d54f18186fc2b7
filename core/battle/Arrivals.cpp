#include "core/battle/Arrivals.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Muster.h"
#include "core/battle/Referee.h"
#include "core/battle/RuleSystem.h"

#include <set>

namespace warledger {
namespace {

/// The lines and heroes that `belongs` picks, without their marks, and the units that they fill.
template <class Belongs>
Forces partOf(const Forces& all, const Belongs& belongs) {
    Forces part;
    std::vector<TroopIx> moved(all.troops.size());
    for (TroopIx line; line < all.troops.size(); ++line) {
        moved[line] = TroopIx(part.troops.size());
        if (belongs(all.troops[line]))
            part.troops.emplace_back(all.troops[line]).arrives.reset();
    }
    for (const BattleHero& hero : all.heroes) {
        if (belongs(hero))
            part.heroes.emplace_back(hero).arrives.reset();
    }
    for (BattleUnit unit : all.units) {
        if (!belongs(unit.shares.empty() ? BattleTroop{.side = unit.side} : all.troops[unit.shares.front().troop]))
            continue;
        std::erase_if(unit.shares, [&](const UnitShare& share) { return !belongs(all.troops[share.troop]); });
        for (UnitShare& share : unit.shares)
            share.troop = moved[share.troop];
        part.units.push_back(std::move(unit));
    }
    return part;
}

/// Somebody whom the GM has brought in meanwhile may have taken a name.
Forces namedApart(Forces more, const Forces& present) {
    const auto rename = [](auto& newcomers, const auto& others) {
        QStringList taken;
        for (const auto& other : others)
            taken << other.name;
        for (auto& newcomer : newcomers)
            taken << (newcomer.name = unusedName(newcomer.name, taken));
    };
    rename(more.heroes, present.heroes);
    rename(more.units, present.units);
    return more;
}

} // namespace

bool hasLateComers(const BattleSetup& setup) {
    const auto isLate = [](const auto& member) { return member.arrives.has_value(); };
    return setup.system->hasRounds &&
           (std::ranges::any_of(setup.forces.troops, isLate) || std::ranges::any_of(setup.forces.heroes, isLate));
}

BattleSetup withArrivalsApart(BattleSetup setup) {
    if (!hasLateComers(setup))
        return setup;
    rejoinArrivals(setup);
    const Forces all = setup.forces;
    std::set<std::pair<int, Side>> occasions;
    for (const BattleTroop& troop : all.troops) {
        if (troop.arrives && troop.count > 0)
            occasions.emplace(*troop.arrives, troop.side);
    }
    for (std::size_t hero = all.heroes.size(); hero-- > 0;) {
        if (const BattleHero& who = all.heroes[hero]; who.arrives) {
            occasions.emplace(*who.arrives, who.side);
            removeHero(setup, HeroIx(hero));
        }
    }
    setup.forces = partOf(all, [](const auto& member) { return !member.arrives; });
    for (const std::pair<int, Side>& occasion : occasions)
        setup.arrivals.push_back({occasion.first, occasion.second, partOf(all, [&](const auto& member) {
                                      return member.arrives == occasion.first && member.side == occasion.second;
                                  })});
    return setup;
}

void rejoinArrivals(BattleSetup& setup) {
    for (Arrival& arrival : std::exchange(setup.arrivals, {})) {
        for (BattleTroop& troop : arrival.forces.troops)
            troop.arrives = arrival.round;
        for (BattleHero& hero : arrival.forces.heroes)
            hero.arrives = arrival.round;
        appendForces(setup.forces, arrival.forces);
    }
}

Status validateArrivals(const BattleSetup& setup) {
    const auto checkRound = [](std::optional<int> round) {
        return figureWithin(Text::tr("The round of arrival"), round.value_or(earliestArrival), earliestArrival,
                            limits::rounds);
    };
    for (const BattleTroop& troop : setup.forces.troops)
        WL_TRY(troop.arrives ? about(troop.name, checkRound(troop.arrives)) : Status());
    for (const BattleHero& hero : setup.forces.heroes)
        WL_TRY(hero.arrives ? about(hero.name, checkRound(hero.arrives)) : Status());
    if (setup.arrivals.empty())
        return {};
    if (!std::ranges::is_sorted(setup.arrivals, {}, &Arrival::round) ||
        std::ssize(setup.arrivals) > 2 * qint64{limits::rounds})
        return fail(Text::tr("Reinforcements are listed in the order of their rounds, two a round at most."));
    Forces all = setup.forces;
    for (const Arrival& arrival : setup.arrivals) {
        const Forces& more = arrival.forces;
        const auto isOurs = [&](const auto& member) { return member.side == arrival.side; };
        WL_TRY(checkRound(arrival.round));
        WL_TRY(validate(more));
        if ((more.troops.empty() && more.heroes.empty()) || !std::ranges::all_of(more.troops, isOurs) ||
            !std::ranges::all_of(more.heroes, isOurs) || !std::ranges::all_of(more.units, isOurs))
            return fail(Text::tr("Reinforcements need troops or a hero, all of one side."));
        appendForces(all, more);
        if (all.troops.size() > limits::troops)
            break;
    }
    return validate(all);
}

std::vector<Arrival> stillToCome(const Battle& battle) {
    std::vector<Arrival> later = battle.setup().arrivals;
    std::erase_if(later, [&](const Arrival& arrival) { return arrival.round <= battle.round(); });
    return later;
}

Forces withThoseToCome(const Battle& battle) {
    Forces all = battle.forces();
    for (const Arrival& arrival : stillToCome(battle))
        appendForces(all, arrival.forces);
    return all;
}

QString describe(const BattleSetup& setup, const Arrival& arrival) {
    QStringList who;
    for (const BattleTroop& troop : arrival.forces.troops)
        who << fill("%1 × %2", troop.count, troop.name);
    for (const BattleHero& hero : arrival.forces.heroes)
        who << hero.name;
    return fill(Text::tr("Round %1, %2: %3"), arrival.round, setup.sides[arrival.side].name, who.join(", "));
}

Status actWithArrivals(Battle& battle, const Action& action, const std::function<Status(const Action&)>& act) {
    // A log that is played again has them, but they have come by themselves already.
    if (const auto* help = action.as<action::Reinforce>(); help && help->planned)
        return {};
    const std::vector<Arrival>& arrivals = battle.setup().arrivals;
    const int next = battle.round() + 1;
    if (std::ranges::count(arrivals, next, &Arrival::round) == 0)
        return act(action);
    return battle.together([&](Battle&) -> Status {
        WL_TRY(act(action));
        for (int position = 0; const Arrival& arrival : arrivals) {
            // Those for whom the battle has no room left stay away, and do not hold up the round.
            if (arrival.round == next && battle.round() == next)
                std::ignore = act(action::Reinforce{namedApart(arrival.forces, battle.forces()), position});
            ++position;
        }
        return {};
    });
}

} // namespace warledger
