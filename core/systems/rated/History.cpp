#include "core/systems/rated/History.h"

#include "core/campaign/Decisions.h"
#include "core/systems/rated/Rating.h"

namespace warledger::rated {
namespace {

bool overlap(const std::vector<ArmyId>& some, const std::vector<ArmyId>& others) {
    return std::ranges::find_first_of(some, others) != some.end();
}

/// What is left of a battle's effects that many days after it.
void feel(Past& past, const std::vector<Aftereffect>& effects, int daysSince, bool sameFoe) {
    for (const Aftereffect& one : effects) {
        if (daysSince >= one.days)
            continue;
        if (one.kind == effect::spared)
            past.spared = past.spared || sameFoe;
        else
            past.fatigue = std::max(past.fatigue, one.kind == effect::serious ? Fatigue::Serious : Fatigue::Moderate);
    }
}

} // namespace

Known knownOf(const Campaign& campaign, const BattleSetup& setup, Side side, Day day) {
    Known known;
    for (const BattleHero& hero : setup.forces.heroes)
        known.past.champions += hero.side == side && levelOf(hero.stats) >= championsLevel ? 1 : 0;
    known.past.champions = std::min(known.past.champions, setup.forces.headcount(side));
    const std::vector<ArmyId>& ours = setup.sides[side].armies;
    const Army* leader = ours.empty() ? nullptr : campaign.find(ours.front());
    if (!leader)
        return known;
    known.army = leader->id;
    if (const auto& kept = leader->options.bySystem.get<Drill>(); validate(kept))
        known.drill = kept;

    constexpr int yearsRemembered = 10;
    const Calendar& calendar = campaign.settings().calendar;
    for (const BattleRecord& battle : campaign.battles()) {
        if (!battle.isDecided() || battle.day > day)
            continue;
        if (const std::optional<Side> was = battle.sideOf(leader->id);
            was && calendar.monthsLater(battle.day, yearsRemembered * calendar.monthsInYear()) > day) {
            known.past.victories += battle.winner() == was ? 1 : 0;
            known.past.routs += battle.sides[*was].fate == Fate::Routed ? 1 : 0;
        }
        for (const Side was : bothSides) {
            if (!overlap(battle.sides[was].armies, ours))
                continue;
            const bool sameFoe = overlap(battle.sides[foeOf(was)].armies, setup.sides[foeOf(side)].armies);
            known.beatenFoe = known.beatenFoe || (sameFoe && battle.winner() == was);
            if (const std::optional<Decisions> decided =
                    battle.system == id ? decisionsFor(campaign, battle.id) : std::nullopt)
                feel(known.past, decided->sides[was].terms.effects, day - battle.day, sameFoe);
        }
    }
    known.past.victories = std::min(known.past.victories, mostWeeks);
    known.past.routs = std::min(known.past.routs, mostWeeks);
    return known;
}

void follow(RatedSide& side, const Known& now) {
    const Known was = std::exchange(side.known, now);
    const bool isAnother = was.army && was.army != now.army;
    const auto update = [&](auto& figure, const auto& before, const auto& after) {
        if (isAnother || figure == before)
            figure = after;
    };
    update(side.drill, was.drill, now.drill);
    update(side.past.champions, was.past.champions, now.past.champions);
    update(side.past.victories, was.past.victories, now.past.victories);
    update(side.past.routs, was.past.routs, now.past.routs);
    update(side.past.fatigue, was.past.fatigue, now.past.fatigue);
    update(side.past.spared, was.past.spared, now.past.spared);
    if (isAnother || was.beatenFoe != now.beatenFoe)
        tick(side.circumstances, Circumstance::BeatenFoe, now.beatenFoe);
    if (isAnother) {
        side.generalship.reset();
        side.meanHd.reset();
    }
}

void keepDrill(Campaign& campaign, BattleSide& side) {
    const RatedSide own = side.options.get<RatedSide>();
    const Army* found = side.armies == std::vector{own.known.army} ? campaign.find(own.known.army) : nullptr;
    if (!found || own.drill == own.known.drill)
        return;
    Army army = *found;
    army.options.bySystem.edit<Drill>() = own.drill;
    campaign.put(army);
    side.options.edit<RatedSide>().known.drill = own.drill;
}

} // namespace warledger::rated
