#include "core/view/BattleView.h"

#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Circumstances.h"
#include "core/battle/Outcome.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Wording.h"
#include "core/campaign/Aftermath.h"
#include "core/forecast/Percents.h"
#include "core/view/FightView.h"
#include "core/view/SystemView.h"
#include "core/view/Words.h"
#include "core/view/tale/TaleRecorder.h"

#include <algorithm>
#include <numeric>

namespace warledger {

namespace {

void addRounds(BattleView& view, const Battle& battle) {
    view.round = static_cast<int>(eventsByRound(battle).size()) - (battle.progress().ending ? 1 : 0);
    for (int number = 1; number <= view.round; ++number)
        view.rounds.push_back({.number = number, .title = fill(Text::tr("Round %1"), number)});
    if (battle.progress().ending)
        view.rounds.push_back({.number = view.round + 1, .title = Text::tr("Aftermath")});
}

void addTroops(BattleView& view, const Battle& battle, const BattleSecrets& secrets, const Outcome& outcome) {
    const Forces& forces = battle.forces();
    std::vector<Count> counts;
    for (const BattleTroop& troop : forces.troops)
        counts.push_back(troop.count);
    std::vector<Count> losses = outcome.casualties;
    // Part of a public line may stand in a hidden unit.
    for (UnitIx unit; unit < forces.units.size(); ++unit) {
        if (!secrets.hides(unit))
            continue;
        const std::vector<UnitShare>& shares = forces.units[unit].shares;
        std::vector<Count> parts;
        for (const UnitShare& share : shares)
            parts.push_back(share.count);
        const std::vector<Count> lost =
            apportion(parts, outcome.unitCasualties[unit], std::max<Count>(1, forces.units[unit].count()));
        for (std::size_t i = 0; i < shares.size(); ++i) {
            counts[shares[i].troop] -= parts[i];
            losses[shares[i].troop] = std::clamp<Count>(losses[shares[i].troop] - lost[i], 0, counts[shares[i].troop]);
        }
    }
    for (const Side side : bothSides) {
        SideView& shown = view.sides[side];
        const bool rough = secrets.isRough(side);
        const bool figures = secrets.showsStatistics(side);

        Decimal strength;
        QSet<QString> armies;
        for (TroopIx ix; ix < forces.troops.size(); ++ix) {
            const BattleTroop& troop = forces.troops[ix];
            if (troop.side != side || secrets.hides(ix))
                continue;
            const Toll toll = Toll::of(counts[ix], losses[ix], secrets.isRough(ix));
            strength += troop.stats.worth * counts[ix];
            armies << troop.army;
            shown.troops.push_back(
                {secrets.name(NameKind::Troops, troop.name), secrets.clean(troop.army), toll.fought, toll.lost,
                 toll.left, figures ? std::optional(troop.stats.worth) : std::nullopt,
                 figures && troop.stats.kind ? emblemOf(*troop.stats.kind, secrets.clean(troop.name)) : Emblem()});
        }
        if (armies.size() < 2) {
            for (TroopView& troop : shown.troops)
                troop.army.clear();
        }
        const Toll toll = tollOf(shown.troops);
        shown.headcount = toll.fought;
        shown.casualties = toll.lost;
        shown.left = toll.left;
        if (figures && !rough)
            shown.strength = strength;
        if (secrets.showsWorking(side) && outcome.ending) {
            for (const QString& line : casualtyWorking(battle, side))
                shown.casualtyWorking << secrets.clean(line);
        }
    }
}

/// How the aftermath divides a side's losses, and where it departs from the dice.
void addDecided(SideView& shown, Side side, const Battle& battle, const BattleSecrets& secrets,
                const Aftermath& aftermath) {
    Losses losses;
    Count byDice = 0;
    Count proposed = 0;
    for (TroopIx troop; troop < aftermath.troops.size(); ++troop) {
        const TroopAftermath& line = aftermath.troops[troop];
        if (line.troop.side == side && !secrets.hides(troop)) {
            losses += line.losses;
            byDice += line.casualties;
            proposed += casualtiesIn(line.proposed, aftermath.sides[side]);
        }
    }
    if (losses.dead < losses.total() && !secrets.hidesPartOfLine(side)) {
        const std::vector<Count> parts{losses.dead, losses.wounded, losses.captured, losses.scattered};
        std::vector<Headcount> told = shown.casualties.divided(parts);
        shown.captured = told[2];
        std::erase(told, Headcount());
        auto next = told.begin();
        shown.applied = listed(partsOf(losses, [&next](Count /*count*/) { return (next++)->text(); }));
    }
    if (!secrets.showsWorking(side))
        return;
    shown.casualtyWorking.clear();
    for (const QString& line : proposalWorking(battle, side))
        shown.casualtyWorking << secrets.clean(line);
    if (const Count lost = casualtiesIn(losses, aftermath.sides[side]); lost != byDice)
        shown.casualtyWorking << fill(
            lost == proposed ? Text::tr("With those who surrendered, %1.") : Text::tr("The GM made it %1."), lost);
}

void addHeroes(BattleView& view, const Battle& battle, const BattleSecrets& secrets, const Outcome& outcome,
               const Aftermath* aftermath) {
    for (HeroIx ix; ix < battle.forces().heroes.size(); ++ix) {
        if (secrets.hides(ix))
            continue;
        const BattleHero& hero = battle.forces().heroes[ix];
        const BattleSide& side = battle.setup().sides[hero.side];
        const int hp = outcome.heroes[ix].hp;
        HeroView shown{
            .index = ix, .name = secrets.name(ix), .pc = hero.stats.pc, .down = hp == 0, .engagement = hero.engagement};
        const HeroFate fate = aftermath ? aftermath->heroes[ix].fate.value_or(HeroFate::Lives) : HeroFate::Lives;
        if (fate != HeroFate::Lives)
            shown.state = label(fate).toLower();
        else if (shown.down)
            shown.state = Text::tr("down");
        if (side.general == ix) {
            shown.role = battle.rules().names.leader;
            view.sides[hero.side].commander = shown.name;
        } else if (side.deputy == ix) {
            shown.role = battle.rules().names.deputy;
        }
        if (secrets.showsStatistics(hero.side)) {
            shown.stats = hero.stats;
            for (Ability& spell : shown.stats->spells)
                spell.name = secrets.clean(spell.name);
            shown.supplies = {0, hero.supplies.potions, hero.supplies.spellSlots};
            if (hero.stats.tracked) {
                shown.startHp = hero.supplies.hp;
                shown.hp = hp;
            }
        }
        view.sides[hero.side].heroes.push_back(std::move(shown));
    }
}

void addPrompts(BattleView& view, const Battle& battle, const BattleSecrets& secrets) {
    for (const PendingRoll& pending : battle.pendingRolls()) {
        if (secrets.hidesRoller(pending.key))
            continue;
        RollPrompt prompt{pending.key,
                          pending.side,
                          secrets.rollerName(pending.key),
                          label(pending.key.kind),
                          pending.dice.toString(),
                          {},
                          pending.optional};
        if (pending.key.isByHero() ? secrets.showsStatistics(pending.side) : secrets.showsSums(pending.side))
            prompt.needed = neededText(battle, pending);
        if (pending.key.isByUnit() && isLedByPc(battle, pending.key.unit())) {
            const HeroIx leader = battle.rules().leaderOf(battle, pending.key.unit()).value_or(HeroIx());
            prompt.player = secrets.hides(leader) ? QString() : secrets.name(leader);
        }
        view.prompts.push_back(std::move(prompt));
    }
}

QString aftermathText(const SideView& side, const QString& recovery) {
    QStringList clauses;
    if (!recovery.isEmpty())
        clauses << recovery;
    if (side.casualties.rough)
        clauses << fill(Text::tr("counted %1 among the lost"), side.casualties.text());
    else if (side.casualties.value > 0)
        clauses << fill(Text::tr("counted %1 out of %2"),
                        counted(side.casualties.value, Text::tr("1 casualty"), Text::tr("%1 casualties")),
                        side.headcount.text());
    else if (!side.troops.empty())
        clauses << Text::tr("had no casualties");
    return clauses.isEmpty() ? QString() : fill("%1 %2.", side.name, listed(clauses));
}

void addResult(BattleView& view, const Battle& battle, const BattleSecrets& secrets, const Outcome& outcome) {
    view.ending = outcome.ending;
    if (!outcome.ending) {
        view.headline = view.rounds.back().title;
        view.result = Text::tr("The battle is still being fought.");
        return;
    }
    view.winner = outcome.winner;
    view.headline = view.winner ? fill(Text::tr("Victory for %1"), secrets.name(*view.winner)) : Text::tr("A draw");
    view.result = endingText(secrets, battle, *outcome.ending, outcome.fates);
    QStringList closing;
    for (const Side side : bothSides) {
        SideView& shown = view.sides[side];
        shown.fate = outcome.fates[side];
        closing << aftermathText(shown, isDeclaredDestroyed(battle.progress(), side) ? QString() : shown.recovery);
    }
    closing.removeAll(QString());
    if (battle.isOver() && !closing.isEmpty())
        view.rounds.back().story.prepend(closing.join(' '));
}

} // namespace

int ContestView::Party::bonus() const {
    return std::transform_reduce(terms.begin(), terms.end(), 0, std::plus(),
                                 [](const SumLine& term) { return term.value; });
}

Toll tollOf(const std::vector<TroopView>& troops) {
    std::vector<Toll> lines;
    lines.reserve(troops.size());
    for (const TroopView& troop : troops)
        lines.push_back({troop.count, troop.lost, troop.left});
    return Toll::sum(lines);
}

BattleView project(const Battle& battle, const BattleSecrets& secrets, int wordsFromRound, const Aftermath* aftermath,
                   const std::function<TaleContext()>& context) {
    const BattleSetup& setup = battle.setup();
    BattleView view{.audience = secrets.audience(),
                    .name = secrets.name(NameKind::Battle, setup.name),
                    .notes = secrets.isGm() ? setup.notes : QString(),
                    .system = setup.system,
                    .houseRules = setup.houseRules,
                    .phase = battle.phase(),
                    .step = stepName(battle),
                    .showsOdds = secrets.showsOdds()};
    for (const Side side : bothSides) {
        view.sides[side].name = secrets.name(side);
        view.sides[side].colour = QColor(colourOf(setup, side));
        view.sides[side].showsStatistics = secrets.showsStatistics(side);
    }
    addRounds(view, battle);
    const Outcome outcome = aftermath ? outcomeOf(battle, *aftermath) : outcomeOf(battle);
    addTroops(view, battle, secrets, outcome);
    for (const Side side : bothSides) {
        if (aftermath)
            addDecided(view.sides[side], side, battle, secrets, *aftermath);
    }
    addHeroes(view, battle, secrets, outcome, aftermath);
    addPrompts(view, battle, secrets);
    view.fight = fightViewOf(battle, secrets);
    if (!secrets.isGm()) {
        view.showsOdds =
            view.showsOdds && !view.sides[FirstSide].troops.empty() && !view.sides[SecondSide].troops.empty();
        view.asKnown = [unknowns = secrets.unknowns()](const Battle& whole) { return whole.without(unknowns); };
    }
    setup.system->view->describe({battle, secrets, outcome, view, wordsFromRound});
    for (const BattleCircumstance& one : setup.circumstances) {
        if (const QString effects = effectsText(one.effects, setup.system);
            !effects.isEmpty() && secrets.showsStatistics(one.side))
            view.sides[one.side].circumstances << fill("%1 (%2)", secrets.clean(one.name), effects);
    }
    addResult(view, battle, secrets, outcome);
    if (battle.isOver()) {
        TaleFacts facts = taleFactsOf(battle, secrets, view, aftermath);
        if (context)
            facts.context = context();
        view.tale = tell(facts);
    }
    return view;
}

BattleView viewOf(const Battle& battle, Audience audience, int wordsFromRound) {
    return project(battle, BattleSecrets(battle, {.audience = audience}), wordsFromRound);
}

std::vector<LogLine> BattleView::latest(std::size_t most) const {
    std::vector<LogLine> found;
    for (auto which = rounds.rbegin(); which != rounds.rend(); ++which) {
        for (auto line = which->lines.rbegin(); line != which->lines.rend() && found.size() < most; ++line) {
            if (line->what != Happening::Routine)
                found.push_back(*line);
        }
    }
    std::ranges::reverse(found);
    return found;
}

void addOdds(BattleView& view, const TurningPoints& points) {
    if (!view.showsOdds || points.byRound.empty())
        return;
    OddsView odds{.byRound = points.byRound};
    if (const auto& swing = points.swing) {
        const QString moved =
            fill(Text::tr("It moved the chance of victory for %1 from %2 to %3."), view.sides[swing->favours].name,
                 oddsText(swing->before).win[swing->favours], oddsText(swing->after).win[swing->favours]);
        for (const RoundView& round : view.rounds) {
            const auto line = std::ranges::find(round.lines, swing->entry, &LogLine::entry);
            if (line != round.lines.end() && odds.turningRound == 0) {
                odds.turningRound = round.number;
                odds.turningPoint = fill(Text::tr("Round %1: %2 %3"), round.number, line->text, moved);
            }
        }
    }
    view.odds = std::move(odds);
}

} // namespace warledger
