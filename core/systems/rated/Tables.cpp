#include "core/systems/rated/Tables.h"

#include <algorithm>

namespace warledger::rated {
namespace {

template <class Enum>
bool isPair(Enum one, Enum other, Enum first, Enum second) {
    return (one == first && other == second) || (one == second && other == first);
}

} // namespace

std::vector<TraitShare> publishedShares() {
    using enum Trait;
    return {{Mounted, 20},  {Mounted, 50}, {Missiles, 20}, {LongRange, 20}, {Magical, 1}, {Magical, 20},
            {Magical, 100}, {Caster, 5},   {Caster, 30},   {Flying, 1},     {Flying, 20}, {Swift, 50}};
}

std::vector<RatioStep> publishedRatios() {
    constexpr auto whole = Decimal::whole;
    return {{Decimal::fromScaled(15'000), 15},
            {whole(2), 30},
            {whole(3), 45},
            {whole(4), 60},
            {whole(5), 70},
            {whole(6), 80},
            {whole(7), 90},
            {whole(8), 100},
            {whole(11), 110},
            {whole(16), 120},
            {whole(21), 130},
            {whole(31), 140}};
}

std::vector<MarginRow> publishedMargins() {
    using enum Fatigue;
    using enum Move;
    return {
        {1, {0}, {10, None, Retreats}},
        {9, {0}, {20, None, Retreats}},
        {16, {10}, {20, Moderate, Retreats}},
        {25, {10}, {30, Moderate, Retreats, 1}},
        {31, {20, Moderate, Retreats}, {40, Serious, Retreats}},
        {39, {0}, {30, Serious, Retreats, 2}},
        {51, {20, Moderate, Advances, 1}, {50, Serious, Retreats, 3}},
        {64, {30, Moderate, Advances, 1}, {60, Serious, Retreats, 3}},
        {81, {10, None, Advances, 3}, {50, Serious, Retreats, 2}},
        {91, {0, None, Advances, 3}, {30, Serious, Routs}},
        {101, {20, None, Advances, 3}, {70, Serious, Routs}},
        {121, {10, None, Advances, 3}, {70, Serious, Routs}},
        {151, {10, None, Advances, 5}, {100, Serious, Routs}},
    };
}

ForceClass RatedRules::classOf(int basicRating) const {
    const auto next = std::ranges::upper_bound(classes.values, basicRating, {}, &ClassRow::from);
    return static_cast<ForceClass>(std::max<std::ptrdiff_t>(0, next - classes.values.begin() - 1));
}

qint64 RatedRules::numbersBonus(Count own, Count foe) const {
    if (own <= foe)
        return 0;
    Decimal ratio = Decimal::fromScaled(own * Decimal::scale / foe);
    if (ratioRoundsUp)
        ratio = 2 * own <= 3 * foe ? Decimal::fromScaled(15'000) : Decimal::whole(divideRoundingUp(own, foe));
    const auto next = std::ranges::upper_bound(ratios, ratio, {}, &RatioStep::ratio);
    if (next != ratios.end())
        return next == ratios.begin() ? 0 : std::prev(next)->bonus;
    return ratios.back().bonus +
           (ratio.scaled() - ratios.back().ratio.scaled()) / (furtherRatio * Decimal::scale) * furtherBonus;
}

std::optional<Clash> RatedRules::clashOf(Tactic own, Tactic foe) const {
    if (own >= Tactic::Hold && foe >= Tactic::Hold)
        return std::nullopt;
    return Clash{tacticRolls[own][foe], tacticLosses[own][foe]};
}

const MarginRow& RatedRules::rowFor(qint64 margin) const {
    return *std::prev(std::ranges::upper_bound(margins.begin() + 1, margins.end(), margin, {}, &MarginRow::from));
}

int RatedRules::shareLost(int percent, bool besieged, bool spared) const {
    const qint64 share = qint64{std::clamp(percent, 0, 100)} * wholeShare * (besieged ? garrisonLosses : 100) *
                         (spared ? mercyLosses : 100);
    return static_cast<int>(divideRoundingUp(share, qint64{100} * 100 * 100));
}

Group groupOf(Circumstance circumstance) {
    using enum Circumstance;
    constexpr std::array firsts{Favourable, HigherGround, Holding, Immune};
    return static_cast<Group>(std::ranges::upper_bound(firsts, circumstance) - firsts.begin());
}

bool excludes(Circumstance one, Circumstance other) {
    using enum Circumstance;
    return isPair(one, other, Favourable, Unfavourable) || isPair(one, other, Immune, PartlyImmune);
}

bool hasDefences(const RatedSide& side) {
    return std::ranges::count(side.circumstances, Group::Defence, groupOf) > 0;
}

bool excludes(Exploit one, Exploit other) {
    using enum Exploit;
    return (one != other && one <= Misled && other <= Misled) || isPair(one, other, GeneralsDeed, GeneralsDeedFailed) ||
           isPair(one, other, ChampionsDeed, ChampionsDeedFailed);
}

} // namespace warledger::rated
