#include "core/systems/rated/Tables.h"

#include <array>

namespace warledger::rated {
namespace {

template <class Table, class Enum>
typename Table::value_type at(const Table& table, Enum value) {
    return table.at(static_cast<std::size_t>(value));
}

template <class Enum>
bool isPair(Enum one, Enum other, Enum first, Enum second) {
    return (one == first && other == second) || (one == second && other == first);
}

constexpr std::array classTops{20, 35, 55, 70, 80, 100, 125};

struct Figures {
    Group group;
    int bonus;
};
constexpr std::array<Figures, 20> circumstances{{
    {Group::Morale, 10},       // homeland
    {Group::Morale, 10},       // beatenFoe
    {Group::Morale, 30},       // foeOnMarch
    {Group::Morale, -10},      // allyRouted
    {Group::Environment, 25},  // favourable
    {Group::Environment, -25}, // unfavourable
    {Group::Environment, 20},  // nightSight
    {Group::Ground, 20},       // higherGround
    {Group::Ground, 20},       // ownGround
    {Group::Ground, 10},       // woodcraft
    {Group::Ground, -20},      // mountsHampered
    {Group::Ground, -20},      // mire
    {Group::Ground, -10},      // snowOrSand
    {Group::Defence, 10},      // holding
    {Group::Defence, 50},      // defile
    {Group::Defence, 40},      // deepWater
    {Group::Defence, 20},      // roughOrWall
    {Group::Defence, 50},      // stronghold
    {Group::Immunity, 150},    // immune
    {Group::Immunity, 50},     // partlyImmune
}};

} // namespace

ForceClass classOf(int basicRating) {
    return static_cast<ForceClass>(std::ranges::lower_bound(classTops, basicRating) - classTops.begin());
}

int ratingOf(ForceClass forceClass) {
    return at(std::array{10, 28, 45, 63, 75, 90, 112, 140}, forceClass);
}

int topOf(ForceClass forceClass) {
    return at(classTops, forceClass);
}

int bonusOf(Weapons weapons) {
    return at(std::array{5, 10, 15}, weapons);
}

std::vector<int> sharesOf(Trait trait) {
    switch (trait) {
    case Trait::Mounted: return {20, 50};
    case Trait::Missiles:
    case Trait::LongRange: return {20};
    case Trait::Magical: return {1, 20, 100};
    case Trait::Caster: return {5, 30};
    case Trait::Flying: return {1, 20};
    case Trait::Swift: return {50};
    case Trait::Special: break; // it counts towards the basic rating
    }
    return {};
}

std::span<const RatioStep> ratioSteps() {
    static constexpr std::array<RatioStep, 12> steps{{{3, 15},
                                                      {4, 30},
                                                      {6, 45},
                                                      {8, 60},
                                                      {10, 70},
                                                      {12, 80},
                                                      {14, 90},
                                                      {16, 100},
                                                      {22, 110},
                                                      {32, 120},
                                                      {42, 130},
                                                      {62, 140}}};
    return steps;
}

qint64 numbersBonus(Count own, Count foe, const RatedRules& rules) {
    if (own <= foe)
        return 0;
    qint64 halves = 2 * own / foe;
    if (rules.ratioRoundsUp)
        halves = 2 * own <= 3 * foe ? 3 : 2 * divideRoundingUp(own, foe);
    const RatioStep& last = ratioSteps().back();
    if (halves >= last.halves)
        return last.bonus + (halves - last.halves) / 20 * 10;
    const auto next = std::ranges::upper_bound(ratioSteps(), halves, {}, &RatioStep::halves);
    return next == ratioSteps().begin() ? 0 : std::prev(next)->bonus;
}

int bonusOf(Circumstance circumstance) {
    return at(circumstances, circumstance).bonus;
}

Group groupOf(Circumstance circumstance) {
    return at(circumstances, circumstance).group;
}

bool excludes(Circumstance one, Circumstance other) {
    using enum Circumstance;
    return isPair(one, other, Favourable, Unfavourable) || isPair(one, other, Immune, PartlyImmune);
}

bool hasDefences(const RatedSide& side) {
    return std::ranges::count(side.circumstances, Group::Defence, groupOf) > 0;
}

int bonusOf(Fatigue fatigue) {
    return at(std::array{0, -10, -30}, fatigue);
}

int bonusOf(Exploit exploit) {
    return at(std::array{50, 20, 10, -25, 40, 20, 30, 10, 20, -20, 10, -10}, exploit);
}

bool excludes(Exploit one, Exploit other) {
    using enum Exploit;
    return (one != other && one <= Misled && other <= Misled) || isPair(one, other, GeneralsDeed, GeneralsDeedFailed) ||
           isPair(one, other, ChampionsDeed, ChampionsDeedFailed);
}

std::optional<Clash> clashOf(Tactic own, Tactic foe) {
    if (own >= Tactic::Hold && foe >= Tactic::Hold)
        return std::nullopt;
    constexpr auto roll = [](int bonus) { return Clash{.toRoll = bonus}; };
    constexpr auto loss = [](int points) { return Clash{.toLosses = points}; };
    // clang-format off
    static constexpr std::array<std::array<Clash, 6>, 6> table{{
        // overrun    attack     envelop    trap       hold       withdraw
        {loss(20),  loss(20),  roll(10),  loss(20),  loss(20),  roll(20)},
        {roll(-20), loss(10),  loss(10),  loss(10),  Clash(),   roll(10)},
        {loss(10),  roll(-10), Clash(),   loss(-10), roll(20),  roll(10)},
        {roll(20),  roll(10),  roll(-20), Clash(),   roll(-20), loss(-10)},
        {roll(-25), loss(-10), loss(20),  loss(-10)},
        {loss(30),  loss(20),  loss(-10), loss(-10)},
    }};
    // clang-format on
    return at(at(table, own), foe);
}

std::span<const MarginRow> marginRows() {
    using enum Fatigue;
    using enum Move;
    static constexpr std::array<MarginRow, 13> rows{{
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
    }};
    return rows;
}

const MarginRow& rowFor(qint64 margin) {
    return *std::prev(std::ranges::upper_bound(marginRows(), std::max<qint64>(margin, 1), {}, &MarginRow::from));
}

int shareLost(int percent, bool besieged, bool spared) {
    return std::clamp(percent, 0, 100) * wholeShare / 100 / (besieged ? 2 : 1) / (spared ? 2 : 1);
}

} // namespace warledger::rated
