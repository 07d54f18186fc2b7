// What a rated battle takes from its campaign, and what it leaves there: the wounded, the scattered, fatigue and the
// debt of mercy.
#include "core/campaign/Decisions.h"
#include "core/systems/rated/System.h"
#include "core/systems/rated/Wording.h"

namespace warledger::rated {
namespace {

constexpr int daysAWeek = 7;

bool overlap(const std::vector<ArmyId>& some, const std::vector<ArmyId>& others) {
    return std::ranges::find_first_of(some, others) != some.end();
}

/// Adds what is left of a battle's effects that many days after it.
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

/// What earlier battles have left on one army: fatigue, a debt of mercy, and a victory over this foe.
Known marksOn(const Campaign& campaign, ArmyId army, const std::vector<ArmyId>& foes, Day day) {
    Known known;
    for (const BattleRecord& battle : campaign.battles()) {
        const std::optional<Side> was = battle.isDecided() && battle.day <= day ? battle.sideOf(army) : std::nullopt;
        if (!was)
            continue;
        const bool sameFoe = overlap(battle.sides[foeOf(*was)].armies, foes);
        known.beatenFoe = known.beatenFoe || (sameFoe && battle.winner() == was);
        if (const std::optional<Decisions> decided =
                battle.system == id ? decisionsFor(campaign, battle.id) : std::nullopt)
            feel(known.past, decided->sides[*was].terms.effects, day - battle.day, sameFoe);
    }
    return known;
}

/// Gives the side each of those marks that at least half of its troops bear.
void addMarks(Known& known, const Campaign& campaign, const BattleSetup& setup, Side side, Day day) {
    const std::vector<ArmyId>& armies = setup.sides[side].armies;
    std::vector<std::pair<Known, Count>> allies;
    Count all = 0;
    for (const ArmyId army : armies) {
        Count troops = 0;
        for (const BattleTroop& troop : setup.forces.troops) {
            const Troop* line = campaign.find(troop.origin);
            troops += troop.side == side && line && line->army == army ? troop.count : 0;
        }
        allies.emplace_back(marksOn(campaign, army, setup.sides[foeOf(side)].armies, day), troops);
        all += troops;
    }
    const auto halfAre = [&](const std::function<bool(const Known&)>& marked) {
        Count some = 0;
        for (const auto& [marks, troops] : allies)
            some += marked(marks) ? troops : 0;
        return all > 0 ? 2 * some >= all : marked(allies.front().first);
    };
    for (const Fatigue level : {Fatigue::Moderate, Fatigue::Serious}) {
        if (halfAre([level](const Known& marks) { return marks.past.fatigue >= level; }))
            known.past.fatigue = level;
    }
    known.past.spared = halfAre([](const Known& marks) { return marks.past.spared; });
    known.beatenFoe = halfAre([](const Known& marks) { return marks.beatenFoe; });
}

/// What the campaign knows of the side on that day. The drill, victories and routs are those of its first army.
Known knownOf(const Campaign& campaign, const BattleSetup& setup, Side side, Day day) {
    Known known;
    for (const BattleHero& hero : setup.forces.heroes)
        known.past.champions += hero.side == side && levelOf(hero.stats) >= rulesOf(setup).championsLevel ? 1 : 0;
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
    }
    addMarks(known, campaign, setup, side, day);
    known.past.victories = std::min(known.past.victories, mostWeeks);
    known.past.routs = std::min(known.past.routs, mostWeeks);
    return known;
}

/// Brings up to date all that the GM has not typed over. Under another army, nothing typed is kept.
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

/// The app's dice for how long things last. They are keyed like the battle's own, so they never change.
struct Spans {
    int woundedMonths = 0;
    int scatteredWeeks = 0;
    int seriousDays = 0;
    int moderateDays = 0;
};
Spans spansOf(const Battle& battle, Side side) {
    const RatedRules& rules = rulesOf(battle.setup());
    const KeyedDice dice(battle.setup().seed);
    const auto roll = [&](int nth, Dice kind) { return dice.roll({hundred, 0, side, nth}, kind); };
    return {roll(0, rules.woundedMonths), roll(1, rules.routedWeeks), roll(2, rules.fatigueDays),
            roll(3, rules.fatigueDays)};
}

bool wasSpared(const State& state, Side side) {
    return state.mercy && state.verdict && state.verdict->winner != side;
}

bool keepsItsWounded(const State& state, Side side) {
    return state.fates[side] == Fate::Held || wasSpared(state, side);
}

} // namespace

void RatedSystem::meet(BattleSetup& setup, const Situation& situation) const {

    for (const Side side : bothSides) {
        const SideSituation& ours = situation[side];
        const SideSituation& theirs = situation[foeOf(side)];
        auto& own = setup.sides[side].options.edit<RatedSide>();
        own.besieged = ours.besieged && ours.behindWalls;
        own.siegeWeeks = theirs.besieged && theirs.behindWalls ? std::min(theirs.siegeDays / daysAWeek, mostWeeks) : 0;
        tick(own.circumstances, Circumstance::Homeland, ours.atHome);
        tick(own.circumstances, Circumstance::FoeOnMarch, theirs.onTheMarch && !ours.onTheMarch);
        tick(own.circumstances, Circumstance::RoughOrWall, ours.behindWalls);
    }
}

void RatedSystem::readCampaign(BattleSetup& setup, const Campaign& campaign, qint64 day) const {
    for (const Side side : bothSides)
        follow(setup.sides[side].options.edit<RatedSide>(), knownOf(campaign, setup, side, static_cast<Day>(day)));
}

/// Gives the drill that the GM has typed to the side's first army, whose drill the side shows, and to each ally that
/// had the same. An ally with a drill of its own keeps it.
void RatedSystem::writeCampaign(Campaign& campaign, BattleSetup& setup) const {
    for (BattleSide& side : setup.sides) {
        const RatedSide own = side.options.get<RatedSide>();
        if (side.armies.empty() || side.armies.front() != own.known.army || own.drill == own.known.drill)
            continue;
        for (const ArmyId ally : side.armies) {
            const Army* found = campaign.find(ally);
            if (!found || (ally != own.known.army && found->options.bySystem.get<Drill>() != own.known.drill))
                continue;
            Army army = *found;
            army.options.bySystem.edit<Drill>() = own.drill;
            campaign.put(army);
        }
        side.options.edit<RatedSide>().known.drill = own.drill;
    }
}

void RatedSystem::proposeTerms(SideTerms& terms, const Battle& battle, Side side, const Calendar& calendar,
                               qint64 day) const {

    const State& state = stateOf(battle);
    const Spans spans = spansOf(battle, side);
    const auto daysIn = [&](int months) {
        return static_cast<int>(calendar.monthsLater(static_cast<Day>(day), months) - day);
    };
    RecoveryRules rules;
    rules.wounded.days = daysIn(spans.woundedMonths);
    rules.scattered.days = daysAWeek * spans.scatteredWeeks;
    (keepsItsWounded(state, side) ? rules.wounded : rules.captured).percent = state.rules->woundedPercent;
    terms = {rules, state.fates[side] == Fate::Routed};

    const auto lasts = [&](QLatin1String kind, int days) { terms.effects.push_back({kind, days, days}); };
    const Fatigue fatigue = state.fates[side] == Fate::Destroyed ? Fatigue::None : fatigueOf(state, side);
    const int serious = fatigue == Fatigue::Serious ? spans.seriousDays : 0;
    if (fatigue == Fatigue::Serious)
        lasts(effect::serious, serious);
    if (fatigue != Fatigue::None)
        lasts(effect::moderate, serious + spans.moderateDays);
    if (wasSpared(state, side))
        lasts(effect::spared, daysIn(calendar.monthsInYear()));
}

QStringList RatedSystem::termsWorking(const Battle& battle, Side side) const {
    const State& state = stateOf(battle);
    const Spans spans = spansOf(battle, side);
    const Fatigue fatigue = state.fates[side] == Fate::Destroyed ? Fatigue::None : fatigueOf(state, side);
    QStringList lines;
    const RatedRules& rules = *state.rules;
    const auto rolled = [](Dice dice, int roll, const QString& one, const QString& many) {
        return fill("%1 = %2", countedDice(dice), counted(roll, one, many));
    };
    const QString wounded = fill(Text::tr("%1 are wounded"), fractionText(rules.woundedPercent));
    if (state.sides[side].share > 0 && rules.woundedPercent > 0)
        lines << (keepsItsWounded(state, side) ? fill(Text::tr("%1, and return in %2"), wounded,
                                                      rolled(rules.woundedMonths, spans.woundedMonths,
                                                             Text::tr("1 month"), Text::tr("%1 months")))
                                               : fill(Text::tr("%1, and left behind as captives"), wounded));
    if (state.fates[side] == Fate::Routed)
        lines << fill(Text::tr("the survivors reach home in %1"),
                      rolled(rules.routedWeeks, spans.scatteredWeeks, Text::tr("1 week"), Text::tr("%1 weeks")));
    if (fatigue == Fatigue::Serious)
        lines << fill(Text::tr("each level of fatigue lasts %1 days: %2, then %3"), countedDice(rules.fatigueDays),
                      spans.seriousDays, spans.moderateDays);
    else if (fatigue == Fatigue::Moderate)
        lines << fill(Text::tr("the fatigue lasts %1"),
                      rolled(rules.fatigueDays, spans.moderateDays, Text::tr("1 day"), Text::tr("%1 days")));
    if (state.verdict && state.ending != Ending::Declared && state.verdict->lots[side].move != Move::Holds)
        lines << fill(Text::tr("the force %1"), moveText(state, side));
    return lines;
}

} // namespace warledger::rated
