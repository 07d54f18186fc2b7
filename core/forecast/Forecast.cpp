#include "core/forecast/Forecast.h"

#include "core/base/Text.h"
#include "core/battle/Outcome.h"
#include "core/battle/RuleSystem.h"

#include <cmath>
#include <mutex>

namespace warledger {
namespace {

constexpr int costlyFromPerMille = 333;
constexpr int triumphUpToPerMille = 200;

template <class Counts>
void addTo(Counts& sums, const Counts& more) {
    if constexpr (requires { sums.resize(0); })
        sums.resize(std::max(sums.size(), more.size()));
    for (std::size_t each = 0; each < more.size(); ++each)
        sums[each] += more[each];
}

Grade gradeOf(PerSide<Fate> fates, Side side, int perMilleLost) {
    const std::optional<Side> winner = winnerOf(fates);
    if (!winner)
        return Grade::Draw;
    if (*winner != side)
        return fates[side] == Fate::Routed      ? Grade::Routed
               : fates[side] == Fate::Destroyed ? Grade::Destroyed
                                                : Grade::Defeat;
    if (perMilleLost >= costlyFromPerMille)
        return Grade::CostlyVictory;
    return perMilleLost <= triumphUpToPerMille && fates[foeOf(side)] != Fate::Withdrew ? Grade::Triumph
                                                                                       : Grade::Victory;
}

void count(Forecast& tally, const RunEnds& ends, const Progress& start) {
    auto fallen = ends.fallen.begin();
    for (const RunEnds::Run& end : ends.runs) {
        const qint64 weight = end.weight;
        tally.runs += weight;
        tally.rounds[std::min(static_cast<std::size_t>(end.round), tally.rounds.size() - 1)] += weight;
        for (const Side side : bothSides) {
            Forecast::SideTally& own = tally.sides[side];
            const int perMilleLost = isDeclaredDestroyed(start, side) ? 1000 : end.perMilleLost[side];
            own.wins += winnerOf(end.fates) == side ? weight : 0;
            own.routs += end.fates[side] == Fate::Routed ? weight : 0;
            own.perMilleLost += perMilleLost * weight;
            own.perMilleLostInWins += winnerOf(end.fates) == side ? perMilleLost * weight : 0;
            own.casualties[static_cast<std::size_t>(perMilleLost + 99) / 100] += weight;
            own.grades[static_cast<std::size_t>(gradeOf(end.fates, side, perMilleLost))] += weight;
        }
        for (qint64& falls : tally.falls)
            falls += *fallen++ * weight;
    }
}

} // namespace

QString label(Grade grade) {
    const QStringList labels{Text::tr("Rout"),           Text::tr("Destruction"), Text::tr("Defeat"), Text::tr("Draw"),
                             Text::tr("Costly victory"), Text::tr("Victory"),     Text::tr("Triumph")};
    return labels[static_cast<qsizetype>(grade)];
}

QString explanation(Grade grade) {
    const QStringList texts{Text::tr("The side breaks and flees."),
                            Text::tr("The side is cut down where it stands."),
                            Text::tr("The side gives up the field in good order."),
                            Text::tr("Neither side alone holds the field."),
                            Text::tr("The field is won, for a third of the troops or more."),
                            Text::tr("The field is won."),
                            Text::tr("The foe is routed or destroyed, for a fifth of the troops at most.")};
    return texts[static_cast<qsizetype>(grade)];
}

Forecast& Forecast::operator+=(const Forecast& more) {
    runs += more.runs;
    exact = more.exact;
    for (const Side side : bothSides) {
        sides[side].wins += more.sides[side].wins;
        sides[side].routs += more.sides[side].routs;
        sides[side].perMilleLost += more.sides[side].perMilleLost;
        sides[side].perMilleLostInWins += more.sides[side].perMilleLostInWins;
        addTo(sides[side].casualties, more.sides[side].casualties);
        addTo(sides[side].grades, more.sides[side].grades);
    }
    addTo(rounds, more.rounds);
    addTo(falls, more.falls);
    return *this;
}

Chances Forecast::chances() const {
    const qint64 first = sides[FirstSide].wins;
    const qint64 second = sides[SecondSide].wins;
    return {{share(first), share(second)}, share(runs - first - second)};
}

double Forecast::margin() const {
    if (exact)
        return 0;
    const Chances all = chances();
    double widest = 0;
    for (const double chance : {all.win[FirstSide], all.win[SecondSide], all.draw})
        widest = std::max(widest, chance * (1 - chance));
    return runs > 0 ? 1.96 * std::sqrt(widest / static_cast<double>(runs)) : 1;
}

double Forecast::winnersCasualties() const {
    const auto& [first, second] = sides;
    return static_cast<double>(first.perMilleLostInWins + second.perMilleLostInWins) /
           static_cast<double>(1000 * std::max<qint64>(1, first.wins + second.wins));
}

double Forecast::meanRounds() const {
    qint64 sum = 0;
    for (std::size_t round = 0; round < rounds.size(); ++round)
        sum += static_cast<qint64>(round) * rounds[round];
    return share(sum);
}

std::optional<Side> Forecast::overwhelming() const {
    for (const Side side : bothSides) {
        if (runs > 0 && sides[side].wins * 10 >= runs * 9)
            return side;
    }
    return std::nullopt;
}

Forecast forecast(const Battle& battle, const RunOptions& options) {
    return forecast(battle.state(), battle.forces(), options);
}

Forecast forecast(const Battle::State& start, const Forces& forces, const RunOptions& options) {
    Forecast empty{.exact = start->runLimits().exact};
    empty.rounds.resize(static_cast<std::size_t>(start->runLimits().maxRounds) + 2);
    empty.falls.resize(forces.heroes.size());
    Forecast total = empty;
    if (total.exact) {
        RunEnds ends;
        start->playRuns(forces, {}, ends);
        count(total, ends, start->progress());
        return total;
    }
    std::mutex totalMutex;
    shareOut(options, [&](qint64 first, qint64 last) {
        constexpr qint64 betweenAskings = 64;
        Forecast tally = empty;
        RunEnds ends;
        for (; first < last && !options.isCancelled(); first += betweenAskings) {
            ends.clear();
            start->playRuns(forces, {options.seed, first, std::min(last, first + betweenAskings)}, ends);
            count(tally, ends, start->progress());
        }
        const std::scoped_lock lock(totalMutex);
        total += tally;
    });
    return total;
}

QString forecastAssumptions(const Battle& battle) {
    const QString& usual = battle.rules().names.oddsAssume;
    const bool untracked =
        battle.rules().hasRollsBy(Roller::Hero) && battle.rules().usesHeroStatistics &&
        std::ranges::any_of(battle.forces().heroes, [](const BattleHero& hero) { return !hero.stats.tracked; });
    return untracked ? usual + ' ' + Text::tr("A PC whose hp are not tracked never falls.") : usual;
}

QString percentText(double chance) {
    const int percent = qRound(chance * 100);
    if (percent == 0 && chance > 0)
        return "<1%";
    return percent == 100 && chance < 1 ? QString(">99%") : QString::number(percent) + '%';
}

} // namespace warledger
