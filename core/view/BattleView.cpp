#include "core/view/BattleView.h"

#include "core/base/Text.h"
#include "core/battle/Muster.h"
#include "core/battle/Outcome.h"
#include "core/battle/Wording.h"
#include "core/view/Narrator.h"
#include "core/view/Words.h"

#include <algorithm>

namespace warledger {

namespace {

/// Folds a battle's events into its figures round by round.
class RoundKeeper {
public:
    RoundKeeper(const Battle& battle, const Veil& veil, BattleView& view, int wordsFromRound)
        : m_battle(battle), m_veil(veil), m_view(view), m_narrator(battle, veil), m_wordsFrom(wordsFromRound) {}

    /// Returns each unit's rounds, by UnitIx.
    std::vector<std::vector<UnitRoundView>> run() {
        openRound(fill(Text::tr("Round %1"), 1));
        const std::vector<const Entry*>& entries = m_battle.entries();
        for (std::size_t position = 0; position < entries.size(); ++position) {
            const bool words = round().number >= m_wordsFrom;
            if (words)
                m_narrator.open(position, *entries[position], round());
            for (const Event& event : entries[position]->events) {
                if (words)
                    m_narrator.hear(event, round());
                std::visit([this](const auto& fact) { this->note(fact); }, event);
            }
        }
        closeRound();
        return std::move(m_lanes);
    }

private:
    RoundView& round() { return m_view.rounds.back(); }

    void openRound(const QString& title) {
        const int number = static_cast<int>(m_view.rounds.size()) + 1;
        m_view.rounds.push_back({.number = number, .title = title});
        if (!m_over)
            m_view.round = number;
        for (const Side side : bothSides)
            round().sides[side] = {.tokens = m_tokens[side], .retreating = m_retreat[side] == number && !m_over};
    }
    void closeRound() {
        m_narrator.close(round());
        if (m_over)
            return;
        for (std::size_t unit = 0; unit < m_units.size(); ++unit) {
            UnitRoundView& now = m_units[unit];
            m_lanes[unit].resize(m_view.rounds.size() - 1);
            m_lanes[unit].push_back(now);
            now = {.present = true, .hd = now.hd, .condition = now.condition};
        }
    }
    void setTokens(Side side, int tokens) { round().sides[side].tokens = m_tokens[side] = tokens; }

    void note(const event::RoundBegan& began) {
        if (began.round <= round().number || m_over)
            return;
        closeRound();
        openRound(fill(Text::tr("Round %1"), began.round));
    }
    void note(const event::BattleEnded& /*ended*/) {
        if (m_over)
            return;
        closeRound();
        m_over = true;
        openRound(Text::tr("Aftermath"));
    }
    void note(const event::TokenSideFormed& formed) {
        m_view.sides[formed.side].openingTokens = formed.tokens;
        setTokens(formed.side, formed.tokens);
    }
    void note(const event::TokensChanged& changed) {
        round().sides[changed.side].gained += changed.tokens - m_tokens[changed.side];
        setTokens(changed.side, changed.tokens);
    }
    void note(const event::SideRolled& rolled) { round().sides[rolled.side].total = rolled.total; }
    void note(const event::TokensLost& losses) {
        for (const Side side : bothSides) {
            round().sides[side].lost += losses.lost[side];
            setTokens(side, losses.tokens[side]);
        }
    }
    void note(const event::MoraleChecked& check) {
        MoraleView morale{.round = round().number, .roll = check.roll, .verdict = check.verdict};
        if (m_veil.showsStatistics(check.side))
            morale.target = check.target;
        round().sides[check.side].morale = m_view.sides[check.side].morale = morale;
    }
    void note(const event::WithdrawalBegan& withdrawal) {
        m_retreat[withdrawal.side] = withdrawal.lastRound;
        round().sides[withdrawal.side].retreating = withdrawal.lastRound == round().number;
    }
    void note(const event::TokenRecoveryRolled& die) {
        m_view.sides[die.side].recovery.push_back({die.roll, die.recovered});
    }
    void note(const event::UnitJoined& joined) {
        UnitRoundView unit{.present = true};
        if (m_veil.showsStatistics(joined.side))
            unit.hd = joined.startHd;
        m_units.push_back(unit);
        m_startHd.push_back(joined.startHd);
        m_lanes.emplace_back();
    }
    void note(const event::HitsChanged& changed) {
        UnitRoundView& unit = m_units[changed.unit];
        unit.hitsTaken += std::max(0, changed.change);
        if (unit.hd)
            unit.hd = std::max(0, m_startHd[changed.unit] - changed.hits);
    }
    void note(const event::UnitChecked& check) {
        ++(check.passed ? m_units[check.unit].checksPassed : m_units[check.unit].checksFailed);
    }
    void note(const event::ConditionChanged& changed) {
        UnitRoundView& unit = m_units[changed.unit];
        unit.rallied =
            unit.rallied || (changed.condition == UnitCondition::Steady && unit.condition != UnitCondition::Steady);
        unit.condition = changed.condition;
    }
    template <class Other>
    void note(const Other& /*event*/) {}

    const Battle& m_battle;
    const Veil& m_veil;
    BattleView& m_view;
    Narrator m_narrator;
    int m_wordsFrom;
    bool m_over = false;
    PerSide<int> m_tokens{};
    PerSide<int> m_retreat{};
    std::vector<UnitRoundView> m_units;
    std::vector<int> m_startHd;
    std::vector<std::vector<UnitRoundView>> m_lanes;
};

void addTroops(BattleView& view, const Battle& battle, const Veil& veil, const Outcome& outcome) {
    const Forces& forces = battle.forces();
    std::vector<Count> counts;
    for (const BattleTroop& troop : forces.troops)
        counts.push_back(troop.count);
    std::vector<Count> losses = outcome.casualties;
    // Part of a public line may stand in a hidden unit.
    for (UnitIx unit; unit < forces.units.size(); ++unit) {
        if (!veil.hides(unit))
            continue;
        const std::vector<UnitShare>& shares = forces.units[unit].shares;
        std::vector<Count> parts;
        for (const UnitShare& share : shares)
            parts.push_back(share.count);
        const std::vector<Count> lost =
            apportion(parts, outcome.unitCasualties[unit], std::max<Count>(1, forces.units[unit].count()));
        for (std::size_t i = 0; i < shares.size(); ++i) {
            counts[shares[i].troop] -= parts[i];
            losses[shares[i].troop] -= lost[i];
        }
    }
    for (const Side side : bothSides) {
        SideView& shown = view.sides[side];
        const bool rough = veil.isRough(side);
        const bool figures = veil.showsStatistics(side);
        Count headcount = 0;
        Count casualties = 0;
        Decimal strength;
        QSet<QString> armies;
        for (TroopIx ix; ix < forces.troops.size(); ++ix) {
            const BattleTroop& troop = forces.troops[ix];
            if (troop.side != side || veil.hides(ix))
                continue;
            headcount += counts[ix];
            casualties += losses[ix];
            strength += troop.stats.worth * counts[ix];
            armies << troop.army;
            shown.troops.push_back({veil.clean(troop.name), veil.clean(troop.army), Headcount::of(counts[ix], rough),
                                    Headcount::of(losses[ix], rough), Headcount::of(counts[ix] - losses[ix], rough),
                                    figures ? std::optional(troop.stats.worth) : std::nullopt});
        }
        if (armies.size() < 2) {
            for (TroopView& troop : shown.troops)
                troop.army.clear();
        }
        shown.headcount = Headcount::of(headcount, rough);
        shown.casualties = Headcount::of(casualties, rough);
        if (figures && !rough)
            shown.strength = strength;
        if (veil.showsWorking(side) && outcome.ending) {
            for (const QString& line : casualtyWorking(battle, side))
                shown.casualtyWorking << veil.clean(line);
        }
    }
}

void addHeroes(BattleView& view, const Battle& battle, const Veil& veil) {
    const tokens::State* state = battle.tokenState();
    for (HeroIx ix; ix < battle.forces().heroes.size(); ++ix) {
        if (veil.hides(ix))
            continue;
        const BattleHero& hero = battle.forces().heroes[ix];
        const BattleSide& side = battle.setup().sides[hero.side];
        const int hp = battle.suppliesOf(ix).hp;
        HeroView shown{.index = ix, .name = veil.name(ix), .pc = hero.stats.pc, .down = hp == 0};
        if (side.general == ix) {
            shown.role = state ? Text::tr("General") : Text::tr("Commander");
            view.sides[hero.side].commander = shown.name;
        } else if (state && side.deputy == ix) {
            shown.role = Text::tr("Deputy");
        }
        if (veil.showsStatistics(hero.side)) {
            shown.stats = hero.stats;
            if (hero.stats.tracked) {
                shown.startHp = hero.supplies.hp;
                shown.hp = hp;
            }
        }
        if (state) {
            const tokens::HeroRound& now = state->heroes[ix].now;
            shown.engagement = state->heroes[ix].engagement;
            if (now.attacked)
                shown.bonus = now.bonus;
            if (now.deed != 0)
                shown.deed = deedText(now.bonus, now.deed);
        }
        view.sides[hero.side].heroes.push_back(std::move(shown));
    }
}

void addTokens(BattleView& view, const Battle& battle, const Veil& veil, const tokens::State& state) {
    const TokenDeal deal = dealTokens(battle.setup());
    for (const Side side : bothSides) {
        SideView& shown = view.sides[side];
        const BattleSide& given = battle.setup().sides[side];
        shown.startTokens = state.sides[side].startTokens;
        shown.tokens = state.sides[side].tokens;
        shown.recovered = state.sides[side].recovered;
        shown.withdrawing = state.sides[side].isWithdrawing();
        if (given.obstacle)
            shown.circumstances << Text::tr("behind an obstacle");
        if (given.homes)
            shown.circumstances << Text::tr("defending their homes");
        if (veil.showsStatistics(side)) {
            shown.baseMorale = given.morale;
            if (given.magicRounds > 0)
                shown.circumstances << counted(given.magicRounds, Text::tr("with magic for 1 round"),
                                               Text::tr("with magic for %1 rounds"));
        }
        if (veil.showsSums(side))
            shown.battleBonus = termsText(deal.battleBonus[side], {});
    }
    if (const auto& met = state.meeting; met && !(veil.hides(met->hero) && veil.hides(met->foe)))
        view.duel = sentence(fill(Text::tr("%1 faces %2"), veil.name(met->hero), veil.name(met->foe)));
}

void addUnits(BattleView& view, const Battle& battle, const Veil& veil, const Outcome& outcome,
              std::vector<std::vector<UnitRoundView>> lanes) {
    const units::State& state = *battle.unitState();
    const bool inTurn = state.phase == Phase::Turns && state.stage != units::TurnStage::ChooseUnit;
    const bool aimed = inTurn && state.stage > units::TurnStage::ChooseTarget;
    for (UnitIx ix; ix < state.units.size(); ++ix) {
        if (veil.hides(ix))
            continue;
        const units::UnitState& unit = state.units[ix];
        const bool rough = veil.isRough(unit.side);
        UnitView shown{.index = ix,
                       .name = veil.name(ix),
                       .kind = unit.kind,
                       .condition = unit.condition,
                       .count = Headcount::of(battle.forces().units[ix].count(), rough),
                       .lost = Headcount::of(outcome.unitCasualties[ix], rough),
                       .hits = unit.hits,
                       .recovered = unit.recovered,
                       .acted = unit.acted,
                       .active = inTurn && state.active == ix,
                       .targeted = aimed && state.target == ix,
                       .rounds = std::move(lanes[ix])};
        shown.rounds.resize(static_cast<std::size_t>(view.round));
        if (veil.showsStatistics(unit.side)) {
            shown.creature = battle.forces().units[ix].creature;
            shown.startHd = unit.startHd;
            shown.hd = unit.hdLeft();
        }
        view.sides[unit.side].units.push_back(std::move(shown));
    }
    if (state.phase == Phase::Turns)
        view.turn = state.turn;
    if (battle.setup().mission)
        view.mission = veil.clean(battle.setup().mission->name);
    view.missionStatus = state.mission;
}

void addPrompts(BattleView& view, const Battle& battle, const Veil& veil) {
    for (const Ask& ask : battle.asks()) {
        if (veil.hidesRoller(ask.key))
            continue;
        RollPrompt prompt{ask.key, ask.side,    veil.rollerName(ask.key), label(ask.key.kind), ask.dice.toString(),
                          {},      ask.optional};
        if (veil.showsStatistics(ask.side))
            prompt.needed = neededText(ask);
        if (ask.key.kind == RollKind::UnitAttack)
            prompt.what = fill(Text::tr("Attack on %1"), veil.name(battle.unitState()->target));
        view.prompts.push_back(std::move(prompt));
    }
}

QString aftermathText(const BattleView& view, const SideView& side) {
    QStringList clauses;
    if (const int lost = side.startTokens - side.tokens; view.system == System::Tokens && lost > 0)
        clauses << fill(Text::tr("recovered %1 of %2 lost"),
                        side.recovered == 0 ? Text::tr("none") : toText(side.recovered), tokensText(lost));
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

void addResult(BattleView& view, const Battle& battle, const Veil& veil, const Outcome& outcome) {
    view.ending = outcome.ending;
    if (!outcome.ending) {
        view.headline = view.rounds.back().title;
        view.result = Text::tr("The battle is still being fought.");
        return;
    }
    view.winner = outcome.winner;
    view.headline = view.winner ? fill(Text::tr("Victory for %1"), veil.name(*view.winner)) : Text::tr("A draw");
    view.result = endingText(veil, battle, *outcome.ending, outcome.fates);
    QStringList closing;
    for (const Side side : bothSides) {
        SideView& shown = view.sides[side];
        shown.fate = outcome.fates[side];
        closing << aftermathText(view, shown);
        QStringList dice;
        for (const RecoveryDie& die : shown.recovery)
            dice << toText(die.roll);
        if (!dice.isEmpty())
            view.rounds.back().rolls.push_back({side, shown.name, label(RollKind::Recovery), "d6: " + dice.join(", "),
                                                fill(Text::tr("%1 back"), tokensText(shown.recovered))});
    }
    closing.removeAll(QString());
    if (battle.isOver() && !closing.isEmpty())
        view.rounds.back().story.prepend(closing.join(' '));
}

} // namespace

BattleView project(const Battle& battle, const Veil& veil, int wordsFromRound) {
    const BattleSetup& setup = battle.setup();
    BattleView view{.audience = veil.audience(),
                    .name = veil.clean(setup.name),
                    .notes = veil.isGm() ? setup.notes : QString(),
                    .system = setup.system,
                    .houseRules = setup.houseRules,
                    .phase = battle.phase(),
                    .showsOdds = veil.showsOdds()};
    for (const Side side : bothSides) {
        view.sides[side].name = veil.name(side);
        view.sides[side].colour = QColor(colourOf(setup, side));
        view.sides[side].showsStatistics = veil.showsStatistics(side);
    }
    auto lanes = RoundKeeper(battle, veil, view, wordsFromRound).run();
    const Outcome outcome = outcomeOf(battle);
    addTroops(view, battle, veil, outcome);
    addHeroes(view, battle, veil);
    if (const tokens::State* state = battle.tokenState())
        addTokens(view, battle, veil, *state);
    else
        addUnits(view, battle, veil, outcome, std::move(lanes));
    addPrompts(view, battle, veil);
    addResult(view, battle, veil, outcome);
    return view;
}

BattleView viewOf(const Battle& battle, Audience audience, int wordsFromRound) {
    return project(battle, Veil(battle, {.audience = audience}), wordsFromRound);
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
                 chanceText(swing->before.win[swing->favours]), chanceText(swing->after.win[swing->favours]));
        for (const RoundView& round : view.rounds) {
            const auto line = std::ranges::find(round.lines, swing->entry, &LogLine::entry);
            if (line != round.lines.end() && odds.turningRound == 0) {
                odds.turningRound = round.number;
                odds.turningPoint = fill(Text::tr("The roll that mattered most came in round %1. %2 %3"), round.number,
                                         line->text, moved);
            }
        }
    }
    view.odds = std::move(odds);
}

} // namespace warledger
