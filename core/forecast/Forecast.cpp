#include "core/forecast/Forecast.h"

#include "core/base/Text.h"
#include "core/rules/Casualties.h"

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

/// Tallies finished runs.
class Counter {
public:
    Counter(const Forces& forces, int maxRounds)
        : m_headcount{forces.headcount(FirstSide), forces.headcount(SecondSide)} {
        for (const BattleUnit& unit : forces.units)
            m_unitCounts.push_back(unit.count());
        m_tally.rounds.resize(static_cast<std::size_t>(maxRounds) + 2);
        m_tally.falls.resize(forces.heroes.size());
    }

    const Forecast& tally() const { return m_tally; }

    void count(const tokens::State& end) {
        const auto perMille = [&](Side side) {
            const LostShare share = lostShare(end.sides[side]);
            return (share.forGood() * 1000 + share.start / 2) / share.start;
        };
        count(end, {perMille(FirstSide), perMille(SecondSide)});
        for (std::size_t hero = 0; hero < end.heroes.size(); ++hero)
            m_tally.falls[hero] += end.heroes[hero].isStanding() ? 0 : 1;
    }

    void count(const units::State& end) {
        PerSide<Count> lost{};
        for (std::size_t unit = 0; unit < end.units.size(); ++unit)
            lost[end.units[unit].side] += lostShare(end.units[unit]).of(m_unitCounts[unit]);
        const auto perMille = [&](Side side) {
            return static_cast<int>(divideRounded(lost[side] * 1000, std::max<Count>(1, m_headcount[side])));
        };
        count(end, {perMille(FirstSide), perMille(SecondSide)});
        for (std::size_t hero = 0; hero < end.heroes.size(); ++hero)
            m_tally.falls[hero] += end.heroes[hero].supplies.hp > 0 ? 0 : 1;
    }

private:
    void count(const Progress& end, PerSide<int> perMilleLost) {
        ++m_tally.runs;
        ++m_tally.rounds[std::min(static_cast<std::size_t>(end.round), m_tally.rounds.size() - 1)];
        for (const Side side : bothSides) {
            Forecast::SideTally& own = m_tally.sides[side];
            own.wins += winnerOf(end.fates) == side ? 1 : 0;
            own.routs += end.fates[side] == Fate::Routed ? 1 : 0;
            own.perMilleLost += perMilleLost[side];
            ++own.casualties[static_cast<std::size_t>(perMilleLost[side] + 99) / 100];
            ++own.grades[static_cast<std::size_t>(gradeOf(end.fates, side, perMilleLost[side]))];
        }
    }

    PerSide<Count> m_headcount;
    std::vector<Count> m_unitCounts;
    Forecast m_tally;
};

template <class State>
Forecast forecastFrom(const State& start, const Forces& forces, const RunOptions& options) {
    const Counter empty(forces, start.rules.maxRounds);
    Forecast total = empty.tally();
    std::mutex totalMutex;
    shareOut(options, [&](qint64 first, qint64 last) {
        Counter counter = empty;
        State scratch;
        for (qint64 run = first; run < last && (run % 64 != 63 || !options.isCancelled()); ++run) {
            playRun(start, scratch, diceOfRun(options.seed, run));
            counter.count(scratch);
        }
        const std::scoped_lock lock(totalMutex);
        total += counter.tally();
    });
    return total;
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
    for (const Side side : bothSides) {
        sides[side].wins += more.sides[side].wins;
        sides[side].routs += more.sides[side].routs;
        sides[side].perMilleLost += more.sides[side].perMilleLost;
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
    const Chances all = chances();
    double widest = 0;
    for (const double chance : {all.win[FirstSide], all.win[SecondSide], all.draw})
        widest = std::max(widest, chance * (1 - chance));
    return runs > 0 ? 1.96 * std::sqrt(widest / static_cast<double>(runs)) : 1;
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
    return std::visit([&](const auto& state) { return forecastFrom(state, forces, options); }, start);
}

QString forecastAssumptions(const Battle& battle) {
    if (battle.system() == System::Units)
        return Text::tr("Units act in roster order and attack the weakest legal target, one in disarray first. No "
                        "spells are cast, no commander falls, and the mission is left out.");
    const QString usual = Text::tr("Heroes keep their level of engagement. There are no duels, healing, deeds with "
                                   "effects or plans beyond those entered.");
    const bool untracked =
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
