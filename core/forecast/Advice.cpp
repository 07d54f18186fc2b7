#include "core/forecast/Advice.h"

#include "core/base/Text.h"
#include "core/battle/Choices.h"

#include <mutex>

namespace warledger {
namespace {

/// Runs in which something happened with the alternative alone, and without it alone.
struct Disagreements {
    qint64 gained = 0;
    qint64 lost = 0;

    void count(bool asItStands, bool otherwise) {
        gained += otherwise && !asItStands ? 1 : 0;
        lost += asItStands && !otherwise ? 1 : 0;
    }
    void add(const Disagreements& more) {
        gained += more.gained;
        lost += more.lost;
    }
    Shift shift(qint64 runs) const {
        const auto all = static_cast<double>(std::max<qint64>(1, runs));
        const double mean = static_cast<double>(gained - lost) / all;
        const double variance = static_cast<double>(gained + lost) / all - mean * mean;
        return {mean, 1.96 * std::sqrt(std::max(0.0, variance) / all)};
    }
};

struct Alternative {
    Battle::State state;
    Side side = FirstSide;
    std::optional<HeroIx> hero;
    bool isSame = false; ///< as the battle stands, so it needs no runs of its own
};

struct Comparison {
    Disagreements win;
    Disagreements fall;
    qint64 falls = 0;
};

template <class State>
bool hasFallen(const State& end, std::optional<HeroIx> hero) {
    if constexpr (std::is_same_v<State, tokens::State>)
        return hero && !end.heroes[*hero].isStanding();
    else
        return false;
}

template <class State>
std::vector<Comparison> compareFrom(const State& start, const std::vector<Alternative>& alternatives,
                                    const RunOptions& options) {
    std::vector<Comparison> total(alternatives.size());
    std::mutex totalMutex;
    shareOut(options, [&](qint64 first, qint64 last) {
        std::vector<Comparison> batch(alternatives.size());
        State usual;
        State other;
        for (qint64 run = first; run < last && !options.isCancelled(); ++run) {
            const KeyedDice dice = diceOfRun(options.seed, run);
            playRun(start, usual, dice);
            for (std::size_t each = 0; each < alternatives.size(); ++each) {
                const Alternative& alternative = alternatives[each];
                if (!alternative.isSame)
                    playRun(std::get<State>(alternative.state), other, dice);
                const State& end = alternative.isSame ? usual : other;
                batch[each].win.count(winnerOf(usual.fates) == alternative.side,
                                      winnerOf(end.fates) == alternative.side);
                batch[each].fall.count(hasFallen(usual, alternative.hero), hasFallen(end, alternative.hero));
                batch[each].falls += hasFallen(end, alternative.hero) ? 1 : 0;
            }
        }
        const std::scoped_lock lock(totalMutex);
        for (std::size_t each = 0; each < alternatives.size(); ++each) {
            total[each].win.add(batch[each].win);
            total[each].fall.add(batch[each].fall);
            total[each].falls += batch[each].falls;
        }
    });
    return total;
}

std::vector<Comparison> compare(const Battle& battle, const std::vector<Alternative>& alternatives,
                                const RunOptions& options) {
    if (alternatives.empty())
        return {};
    return std::visit([&](const auto& start) { return compareFrom(start, alternatives, options); }, battle.state());
}

} // namespace

QString Shift::toString() const {
    const double points = std::abs(change) * 100;
    if (isNone() || points < 0.05)
        return "±0";
    return (change < 0 ? QChar(0x2212) : QChar('+')) + QString::number(points, 'f', points < 9.95 ? 1 : 0);
}

std::vector<EngagementAdvice> adviseEngagement(const Battle& battle, const RunOptions& options) {
    const tokens::State* state = battle.tokenState();
    std::vector<EngagementAdvice> advice;
    std::vector<Alternative> alternatives;
    for (HeroIx hero; state && hero < state->heroes.size(); ++hero) {
        for (const Engagement level : {Engagement::Reserves, Engagement::Engaged, Engagement::Thick}) {
            Battle trial = battle;
            if (!state->heroes[hero].isStanding() || !trial.act(action::Engage{hero, level}))
                continue;
            advice.push_back({hero, level});
            alternatives.push_back(
                {trial.state(), state->heroes[hero].side, hero, level == state->heroes[hero].engagement});
        }
    }
    for (std::size_t each = 0; const Comparison& result : compare(battle, alternatives, options)) {
        advice[each].win = result.win.shift(options.runs);
        advice[each].fall = result.fall.shift(options.runs);
        advice[each++].fallChance = static_cast<double>(result.falls) / static_cast<double>(options.runs);
    }
    return advice;
}

std::vector<Worth> adviseWorth(const BattleSetup& setup, const RunOptions& options) {
    const Result<Battle> battle = Battle::begin(setup);
    if (!battle)
        return {};
    std::vector<Worth> worths;
    std::vector<Alternative> alternatives;
    const auto without = [&](Side side, const QString& what, const std::function<void(BattleSetup&)>& remove) {
        BattleSetup changed = setup;
        remove(changed);
        if (const Result<Battle> trial = Battle::begin(changed); trial && changed != setup) {
            worths.push_back({what, side});
            alternatives.push_back({trial->state(), side});
        }
    };
    const bool isTokens = setup.system == System::Tokens;
    for (const Side side : bothSides) {
        if (isTokens) {
            without(side, Text::tr("The obstacle"),
                    [side](BattleSetup& changed) { changed.sides[side].obstacle = false; });
            without(side, Text::tr("Defending homes"),
                    [side](BattleSetup& changed) { changed.sides[side].homes = false; });
            without(side, Text::tr("The magic"), [side](BattleSetup& changed) { changed.sides[side].magicRounds = 0; });
        } else if (!setup.sides[side].general) {
            without(side, Text::tr("The commander"),
                    [side](BattleSetup& changed) { changed.sides[side].commanderCha = 0; });
        }
        // A hero who is down does nothing, and leaves the others their places, and so their dice.
        for (HeroIx hero; hero < setup.forces.heroes.size(); ++hero) {
            if (setup.forces.heroes[hero].side == side && (isTokens || setup.sides[side].general == hero))
                without(side, setup.forces.heroes[hero].name,
                        [hero](BattleSetup& changed) { changed.forces.heroes[hero].supplies.hp = 0; });
        }
    }
    for (std::size_t each = 0; const Comparison& result : compare(*battle, alternatives, options)) {
        const Shift lacking = result.win.shift(options.runs);
        worths[each++].win = {-lacking.change, lacking.margin};
    }
    return worths;
}

std::vector<TargetAdvice> adviseTargets(const Battle& battle, UnitIx unit, const RunOptions& options) {
    const units::State* state = battle.unitState();
    Battle ready = battle;
    if (!state ||
        ((state->stage == units::TurnStage::ChooseUnit || state->active != unit) && !ready.act(action::Activate{unit})))
        return {};
    const std::optional<UnitIx> usual = automaticTarget(ready, unit);
    std::vector<TargetAdvice> advice;
    std::vector<Alternative> alternatives;
    for (const TargetOption& option : targetOptions(ready, unit)) {
        if (Battle trial = ready; trial.act(action::Aim{option.target})) {
            advice.push_back({option.target});
            alternatives.push_back({trial.state(), state->units[unit].side, std::nullopt, option.target == usual});
        }
    }
    for (std::size_t each = 0; const Comparison& result : compare(ready, alternatives, options))
        advice[each++].win = result.win.shift(options.runs);
    std::ranges::sort(advice, {}, [&](const TargetAdvice& each) {
        return std::tuple(each.win.isNone() ? 0.0 : -each.win.change, each.target != usual, each.target.value);
    });
    return advice;
}

} // namespace warledger
