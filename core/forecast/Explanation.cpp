#include "core/forecast/Explanation.h"

#include "core/base/Text.h"
#include "core/battle/Arrivals.h"
#include "core/forecast/Advice.h"
#include "core/forecast/Percents.h"

#include <cmath>

namespace warledger {
namespace {

std::optional<Forecast> forecastAfter(BattleSetup setup, const std::function<void(BattleSetup&)>& change,
                                      const RunOptions& options) {
    change(setup);
    const Result<Battle> battle = Battle::begin(setup);
    return battle ? std::optional(forecast(*battle, options)) : std::nullopt;
}

/// How far ahead the side is. Its chance alone would say nothing where it stays at 100%, so the ratio of the losses
/// counts too.
double leadOf(const Forecast& forecast, Side side) {
    constexpr double slight = 0.002;
    constexpr double weightOfLosses = 0.1;
    const double ratio = (forecast.meanCasualties(foeOf(side)) + slight) / (forecast.meanCasualties(side) + slight);
    return forecast.chances().win[side] + weightOfLosses * std::log(ratio);
}

std::vector<SetupChange> possibleCauses(const BattleSetup& setup, Side favourite) {
    std::vector<SetupChange> causes = setup.system->causes(setup, favourite);
    for (const Advantage& advantage : allAdvantages(setup, favourite))
        causes.push_back({fillClause(Text::tr("%1 has “%2” on its side"), forceName(setup, favourite), advantage.what),
                          advantage.remove});
    std::erase_if(causes, [&](const SetupChange& cause) {
        BattleSetup changed = setup;
        cause.apply(changed);
        return changed == setup;
    });
    return causes;
}

} // namespace

QString verdictOf(const Battle& battle, const Forecast& forecast) {
    const Chances chances = forecast.chances();
    const OddsText odds = oddsText(chances);
    const Side ahead = chances.win[FirstSide] >= chances.win[SecondSide] ? FirstSide : SecondSide;
    if (chances.draw > chances.win[ahead])
        return fill(Text::tr("It is a draw %1 of the time."), odds.draw);
    if (odds.win[FirstSide] == odds.win[SecondSide])
        return fill(Text::tr("It is even: each side wins %1 of the time."), odds.win[ahead]);
    return fill(Text::tr("%1 wins %2 of the time."), battle.nameOf(ahead), odds.win[ahead]);
}

QString costOf(const Battle& battle, const Forecast& forecast) {
    const Forces forces = withThoseToCome(battle);
    const auto lossOf = [&](Side side) {
        const Count all = forces.headcount(side);
        return fill(Text::tr("%1 of %2"), std::llround(forecast.meanCasualties(side) * static_cast<double>(all)), all);
    };
    const QString losses = fill(Text::tr("On average, %1 loses %2, and %3 loses %4"), battle.nameOf(FirstSide),
                                lossOf(FirstSide), battle.nameOf(SecondSide), lossOf(SecondSide));
    const qint64 rounds = std::llround(forecast.meanRounds());
    if (!battle.system()->hasRounds)
        return losses + '.';
    return rounds <= 1 ? fill(Text::tr("%1, in one round."), losses)
                       : fill(Text::tr("%1, in %2 rounds."), losses, rounds);
}

QString whyLopsided(const BattleSetup& given, Side favourite, const RunOptions& options) {
    constexpr double leastShift = 0.01;
    constexpr std::size_t mostNamed = 2;
    BattleSetup setup = given;
    std::optional<Forecast> standing = forecastAfter(setup, [](BattleSetup&) {}, options);
    QStringList clauses;
    // A second cause is named only where the battle would be lopsided even without the first.
    while (standing && standing->overwhelming() == favourite && std::cmp_less(clauses.size(), mostNamed)) {
        std::optional<SetupChange> weightiest;
        double lowest = leadOf(*standing, favourite) - leastShift;
        for (const SetupChange& cause : possibleCauses(setup, favourite)) {
            const std::optional<Forecast> without =
                clauses.contains(cause.text) ? std::nullopt : forecastAfter(setup, cause.apply, options);
            if (without && leadOf(*without, favourite) < lowest) {
                lowest = leadOf(*without, favourite);
                weightiest = cause;
                standing = without;
            }
        }
        if (!weightiest || options.isCancelled())
            break;
        weightiest->apply(setup);
        clauses << weightiest->text;
    }
    if (clauses.isEmpty())
        return {};
    const QString chance = percentText(standing->chances().win[favourite]);
    if (clauses.size() == 1)
        return fill(Text::tr("The main cause is that %1. Without that, the chance would be %2."), clauses[0], chance);
    if (standing->overwhelming() == favourite)
        return fill(Text::tr("It has many causes, above all that %1, and that %2."), clauses[0], clauses[1]);
    return fill(Text::tr("The main causes are that %1, and that %2. Without those, the chance would be %3."),
                clauses[0], clauses[1], chance);
}

bool isRuinous(const Forecast& forecast) {
    constexpr double most = 0.5;
    return forecast.winnersCasualties() > most;
}

std::vector<MeasuredRemedy> remediesFor(const BattleSetup& setup, const RunOptions& options) {
    constexpr double leastGain = 0.01;
    const std::optional<Forecast> usual = forecastAfter(setup, [](BattleSetup&) {}, options);
    std::vector<MeasuredRemedy> remedies;
    for (const SetupChange& change : setup.system->remedies(setup)) {
        const std::optional<Forecast> with = forecastAfter(setup, change.apply, options);
        if (usual && with && with->winnersCasualties() < usual->winnersCasualties() - leastGain)
            remedies.push_back({change, with->winnersCasualties()});
    }
    return remedies;
}

} // namespace warledger
