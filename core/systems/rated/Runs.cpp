// Exact odds. Only the difference of the two dice matters, so with d100s 199 cases stand for the 10,000 pairs.

#include "core/systems/rated/Rules.h"

namespace warledger::rated {
namespace {

using Weights = std::map<qint64, qint64>;

/// In how many ways the dice can show each roll, from the lowest.
std::vector<qint64> waysOf(Dice dice) {
    std::vector<qint64> ways{1};
    for (int die = 0; die < dice.count; ++die) {
        const std::vector<qint64> before =
            std::exchange(ways, std::vector<qint64>(ways.size() + static_cast<std::size_t>(dice.sides) - 1));
        for (std::size_t sum = 0; sum < before.size(); ++sum) {
            for (std::size_t face = 0; std::cmp_less(face, dice.sides); ++face)
                ways[sum + face] += before[sum];
        }
    }
    return ways;
}

/// How often each difference of the totals comes up with both dice still to roll. Ties are rolled again, so they drop
/// out.
Weights afresh(const State& state) {
    const qint64 lead = wholeBonusOf(state, FirstSide) - wholeBonusOf(state, SecondSide);
    Weights weights;
    // Dice are symmetrical, so the difference of two rolls is spread as their sum is.
    const Dice dice = state.rules->dice;
    for (int difference = dice.lowest() - dice.highest(); const qint64 ways : waysOf({2 * dice.count, dice.sides}))
        weights[lead + difference++] = ways;
    weights.erase(0);
    return weights;
}

/// The same with the dice that have fallen. Their tie stands for a whole fresh pair.
Weights differences(const State& state) {
    Weights fresh = afresh(state);
    const auto& [first, second] = state.sides;
    if (!first.roll && !second.roll)
        return fresh;
    qint64 pairs = 0;
    for (const auto& [difference, weight] : fresh)
        pairs += weight;
    const PerSide<qint64> bonus{wholeBonusOf(state, FirstSide), wholeBonusOf(state, SecondSide)};
    Weights weights;
    int roll = state.rules->dice.lowest();
    for (const qint64 ways : first.roll&& second.roll ? std::vector<qint64>{1} : waysOf(state.rules->dice)) {
        weights[(first.roll ? first.total : bonus[FirstSide] + roll) -
                (second.roll ? second.total : bonus[SecondSide] + roll)] = ways;
        ++roll;
    }
    const qint64 ties = weights.contains(0) ? weights[0] : 0;
    for (auto& [difference, weight] : weights)
        weight *= pairs;
    if (weights.erase(0) > 0) {
        for (const auto& [difference, weight] : fresh)
            weights[difference] += ties * weight;
    }
    return weights;
}

double weightOf(const std::vector<Case>& cases) {
    qint64 all = 0;
    for (const Case& one : cases)
        all += one.weight;
    return static_cast<double>(all);
}

} // namespace

std::vector<Case> casesOf(const State& state) {
    const PerSide<int> shares{state.sides[FirstSide].share, state.sides[SecondSide].share};
    if (state.ending)
        return {{1, state.fates, shares}};
    if (state.verdict)
        return {{1, fatesAfter(state, *state.verdict, shares), shares}};
    std::vector<Case> cases;
    for (const auto& [difference, weight] : differences(state)) {
        const event::MarginRead verdict = readMargin(*state.rules, difference);
        const PerSide<int> lost = countLosses(state, verdict).shares;
        cases.push_back({weight, fatesAfter(state, verdict, lost), lost});
    }
    return cases;
}

Chances chancesOf(const State& state) {
    const std::vector<Case> cases = casesOf(state);
    PerSide<qint64> wins{};
    qint64 draws = 0;
    for (const Case& one : cases) {
        const std::optional<Side> winner = winnerOf(one.fates);
        (winner ? wins[*winner] : draws) += one.weight;
    }
    const auto share = [all = weightOf(cases)](qint64 some) { return static_cast<double>(some) / all; };
    return {{share(wins[FirstSide]), share(wins[SecondSide])}, share(draws)};
}

std::map<int, double> lossChances(const State& state, Side side) {
    const std::vector<Case> cases = casesOf(state);
    std::map<int, double> chances;
    for (const Case& one : cases)
        chances[one.shares[side]] += static_cast<double>(one.weight);
    for (auto& [share, chance] : chances)
        chance /= weightOf(cases);
    return chances;
}

double meanLoss(const State& state, Side side) {
    double mean = 0;
    for (const auto& [share, chance] : lossChances(state, side))
        mean += chance * share / wholeShare;
    return mean;
}

} // namespace warledger::rated
