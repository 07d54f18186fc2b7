#include "core/view/tale/Tides.h"

#include "core/base/Text.h"
#include "core/view/tale/Phrases.h"

#include <algorithm>
#include <limits>

namespace warledger::tale {
namespace {

using Standing = TaleFacts::Standing;

/// For a battle that did not begin with either side plainly ahead.
Tide evenStart(const TaleFacts& facts) {
    const std::size_t rounds = facts.standings.size();
    return {.wordings = rounds >= 8 ? Text::tr("a long, grinding struggle followed|it was soon clear that neither side "
                                               "would be beaten quickly")
                        : rounds >= 4 ? Text::tr("the fighting grew fierce|a hard struggle followed")
                                      : Text::tr("the fighting was short and sharp|a brief, furious struggle followed"),
            .isLead = false};
}

std::vector<Tide> reversalTides(const TaleFacts& facts, Side winner) {
    const std::vector<Standing>& all = facts.standings;
    const Side loser = foeOf(winner);
    const auto first = std::ranges::find_if(all, [loser](const Standing& then) { return isWellAhead(then, loser); });
    const auto last = std::ranges::find(all.rbegin(), all.rend(), loser, &Standing::ahead);
    Tide turn{last->entry, winner, all.back().round,
              Text::tr("but {side} would not be beaten, and the tide began to turn|but {side} fought back, and the "
                       "tide began to turn")};
    turn.afterSuccess = Text::tr("slowly the tide turned in favour of {side}");
    if (first == all.begin())
        return {{0, loser, first->round,
                 Text::tr("at first {side} had the better of the fighting|at first things went badly for {foe}")},
                turn};
    return {{0, loser, first->round,
             Text::tr("for a time it looked as if the day would go to {side}|for a time things went badly for {foe}")},
            turn};
}

/// For a battle in which {side} was ahead at the end.
std::vector<Tide> leadTides(const TaleFacts& facts, Side side) {
    const std::vector<Standing>& all = facts.standings;
    const Standing& last = all.back();
    if (facts.plot() == Plot::LastStand && facts.attacker() == foeOf(side))
        return {{0, side, last.round, Text::tr("{foe} came on time after time, whatever it cost {foeThem}"), false}};
    if (facts.plot() == Plot::LastStand)
        return {{0, side, last.round,
                 Text::tr("{foe} held out through one clash after another|{foe} made {side} fight for every step, "
                          "through one clash after another"),
                 false}};
    const auto before = std::ranges::find_if(all.rbegin(), all.rend(),
                                             [side](const Standing& standing) { return standing.ahead() != side; });
    const bool isBreached = std::ranges::count(facts.moments, Moment::Kind::Breach, &Moment::kind) > 0;
    if (before == all.rend() && facts.hasRoles() && facts.sides[side].sheltered && facts.attacker() != side &&
        !isBreached)
        return {{0, side, last.round,
                 all.size() <= 2
                     ? Text::tr("{foe} rushed at the defences, and was thrown back|the attack broke against the "
                                "defences of {side} like a wave on a rock")
                     : Text::tr("wave after wave broke against the defences, and {side} never lost the upper "
                                "hand|time after time {foe} rushed at the defences, and time after time {foeIt} was "
                                "thrown back"),
                 true, true}};
    if (all.size() == 1)
        return {{0, side, last.round,
                 isWellAhead(last, side)
                     ? Text::tr("{foe} reeled from the shock|{foe} had much the worst of it|{side} struck the harder "
                                "blow by far")
                     : Text::tr("it was {side} that struck the harder blow|{foe} had the worst of it")}};
    if (before == all.rend())
        return {
            {0, side, last.round,
             facts.plot() == Plot::Walkover && isWellAhead(all.front(), side)
                 ? Text::tr(
                       "it was no contest: {foe} was outmatched from the first blow|from the moment the lines met, "
                       "the fight ran hard against {foe}|{side} drove {foe} back in the first clash, and never let up")
                 : Text::tr(
                       "from the first clash of arms, {side} had the upper hand|from the start the fight went against "
                       "{foe}|{side} seized the advantage as the lines met, and never let it go"),
             true, true}};
    if (before->round * 3 <= last.round)
        return {{0, side, last.round,
                 last.round >= 6 ? Text::tr("{side} soon had the upper hand, though {foe} held on for a long while")
                                 : Text::tr("{side} soon had the upper hand"),
                 true, false, before->round + 1}};
    const auto isUneven = [side](const Standing& then) {
        return std::abs(then.suffered[side] - then.suffered[foeOf(side)]) >= 0.15;
    };
    const Tide gain{
        before->entry, side, last.round,
        Text::tr("little by little, {side} gained the upper hand|at length the fight turned in favour of {side}")};
    const bool isGradual = all.size() >= 4 && before - all.rbegin() >= 2;
    if (std::any_of(before, all.rend(), isUneven) && isGradual)
        return {evenStart(facts), gain};
    // It was close only if the sides were of a size and both bled, and a gain must come before the last clash.
    const double odds = facts.oddsAgainst(side);
    if (odds < 0.75 || odds > 1.34 || facts.sides[side].lost.value == 0 || !isGradual)
        return isGradual ? std::vector{evenStart(facts), gain} : std::vector{evenStart(facts)};
    return {{0, side, before->round,
             Text::tr("for a while the fight was close|for a while there was little between the "
                      "two sides"),
             false},
            gain};
}

/// Whether the cost shows the side's lead. Those who were hurt may have recovered, and it would then seem a lie.
bool isBorneOut(const TaleFacts& facts, Side ahead) {
    const TaleFacts::Party& own = facts.sides[ahead];
    const TaleFacts::Party& other = facts.sides[foeOf(ahead)];
    return own.shareLost() <= other.shareLost() && (ahead == facts.winner() || own.lost.value < other.lost.value);
}

} // namespace

bool wonAgainstTheTide(const TaleFacts& facts) {
    const std::optional<Side> winner = facts.winner();
    return winner && !facts.standings.empty() && facts.standings.back().ahead() == foeOf(*winner) &&
           isBorneOut(facts, foeOf(*winner));
}

std::vector<Tide> tidesOf(const TaleFacts& facts) {
    if (facts.standings.empty())
        return {};
    if (facts.standings.back().suffered == PerSide<double>{})
        return {{.wordings = Text::tr("neither line could make any impression on the other"), .isLead = false}};
    const Standing& last = facts.standings.back();
    const Side winner = facts.winner().value_or(FirstSide);
    constexpr std::size_t atTheEnd = std::numeric_limits<std::size_t>::max() - 1;
    if (facts.plot() == Plot::Reversal)
        return reversalTides(facts, winner);
    if (facts.plot() == Plot::NearThing)
        return {evenStart(facts),
                {facts.lastBlow() && facts.standings.size() > 1 ? (&last - 1)->entry : atTheEnd, winner, last.round,
                 Text::tr("by now both sides were badly mauled, and the day might have gone either way"), false}};
    const std::optional<Side> ahead = last.ahead();
    if (!ahead && std::abs(facts.sides[FirstSide].shareLost() - facts.sides[SecondSide].shareLost()) <= 0.05)
        return {{0, winner, last.round,
                 Text::tr("each side gave as good as it got|there was little to choose between "
                          "the two sides"),
                 false}};
    if (!ahead || !isBorneOut(facts, *ahead))
        return {evenStart(facts)};
    if (ahead == facts.winner() && facts.plot() != Plot::Errand)
        return leadTides(facts, winner);
    return {{0, *ahead, last.round, Text::tr("it was {side} that struck the harder blows")}};
}

} // namespace warledger::tale
