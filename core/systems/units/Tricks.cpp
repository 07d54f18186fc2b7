#include "core/systems/units/Tricks.h"

#include "core/systems/units/Rules.h"

namespace warledger::units {
namespace {

constexpr std::size_t kindCount = std::tuple_size_v<decltype(SideState::onField)>;
constexpr std::size_t figureCount = 3;

constexpr std::size_t auraIndex(Side side, AbilityEffect figure, std::size_t kind) {
    const auto nth = static_cast<std::size_t>(figure) - static_cast<std::size_t>(AbilityEffect::Attack);
    return (side * figureCount + nth) * kindCount + kind;
}

/// The lower, the sooner it is picked. Hits go where an attack would, healing to the most hurt, and all else to the
/// strongest.
std::pair<qint64, int> claimOf(const State& state, const Power& power, UnitIx target) {
    const UnitState& unit = state.units[target];
    if (power.effect == AbilityEffect::Hits)
        return {rankOf(unit, target), 0};
    return {power.effect == AbilityEffect::Restore ? -unit.hits : -unit.hdLeft(), target.value};
}

bool hasTarget(const State& state, const Power& power) {
    if (power.on == AbilityTarget::Self)
        return suits(state, power, power.owner);
    for (UnitIx each; each < state.units.size(); ++each) {
        if (suits(state, power, each))
            return true;
    }
    return false;
}

} // namespace

std::span<const Power> powersOf(const State& state, UnitIx who) {
    const Power* first = state.powers.data() + state.units[who].firstPower;
    const Power* last = first;
    while (last != state.powers.data() + state.powers.size() && last->owner == who)
        ++last;
    return {first, last};
}

void addPowers(State& state, const Abilities& abilities) {
    static_assert(limits::units * limits::abilities <= std::numeric_limits<quint16>::max());
    UnitState& unit = state.units.back();
    state.hasTricks = true;
    for (const Ability& ability : abilities) {
        Power power{.owner = UnitIx(state.units.size() - 1),
                    .timing = ability.timing,
                    .effect = ability.effect,
                    .on = ability.on,
                    .isFree = ability.isFree,
                    .amount = ability.amount,
                    .targets = ability.targets == Ability::all ? limits::units : ability.targets,
                    .rounds = ability.rounds.value_or(Power::unlimited),
                    .recharge = ability.recharge.value_or(1),
                    .usesLeft = ability.uses.value_or(Power::unlimited)};
        for (const UnitKind kind : ability.kinds)
            power.kinds |= bitOf(kind);
        if (power.timing == AbilityTiming::Standing)
            power.lastRound = power.lastRoundFrom(std::max(1, state.round));
        if (power.effect == AbilityEffect::Reach)
            unit.alsoReaches |= power.kinds;
        if (power.effect == AbilityEffect::StrikeBack)
            unit.strikesBackAt |= power.kinds;
        unit.seesInTheDark = unit.seesInTheDark || power.effect == AbilityEffect::NightSight;
        state.powers.push_back(power);
        if (power.isAura()) {
            state.auras.resize(bothSides.size() * figureCount * kindCount);
            gatherAuras(state);
        }
    }
}

void gatherAuras(State& state) {
    std::ranges::fill(state.auras, Auras());
    for (const Power& power : state.powers) {
        const UnitState& owner = state.units[power.owner];
        if (!power.isAura() || !owner.isOnField() || power.lastRound < state.round)
            continue;
        const bool isFriendly = power.on == AbilityTarget::Friends;
        for (std::size_t kind = 0; kind < kindCount; ++kind) {
            Auras& auras = state.auras[auraIndex(isFriendly ? owner.side : foeOf(owner.side), power.effect, kind)];
            int& strongest = isFriendly ? auras.ofFriends : auras.ofFoes;
            if (power.worksOn(static_cast<UnitKind>(kind)) && std::abs(power.amount) > std::abs(strongest))
                strongest = power.amount;
        }
    }
}

Auras aurasOn(const State& state, const UnitState& unit, AbilityEffect figure) {
    return state.auras.empty() ? Auras()
                               : state.auras[auraIndex(unit.side, figure, static_cast<std::size_t>(unit.kind))];
}

int standingBonus(const State& state, UnitIx who, AbilityEffect figure, std::optional<UnitIx> foe) {
    int sum = 0;
    for (const Power& power : powersOf(state, who)) {
        if (power.effect == figure && power.timing == AbilityTiming::Standing && !power.isAura() &&
            state.round <= power.lastRound && (foe ? power.worksOn(state.units[*foe].kind) : power.kinds == 0))
            sum += power.amount;
    }
    return sum;
}

bool suits(const State& state, const Power& power, UnitIx target) {
    const UnitState& unit = state.units[target];
    const bool isFriend = unit.side == state.units[power.owner].side;
    const bool isMeant =
        power.on == AbilityTarget::Self ? target == power.owner : isFriend == (power.on == AbilityTarget::Friends);
    if (!isMeant || !unit.isOnField() || !power.worksOn(unit.kind))
        return false;
    switch (power.effect) {
    case AbilityEffect::Restore: return unit.hits > 0;
    case AbilityEffect::Rally: return unit.condition == UnitCondition::Disarray;
    case AbilityEffect::Disarray: return unit.condition == UnitCondition::Steady && !unit.mindless;
    case AbilityEffect::Morale: return !unit.mindless;
    default: return true;
    }
}

std::vector<UnitIx> targetsFor(const State& state, const Power& power, std::optional<UnitIx> first) {
    std::vector<UnitIx> targets;
    if (power.on == AbilityTarget::Self)
        return suits(state, power, power.owner) ? std::vector{power.owner} : targets;
    for (UnitIx each; each < state.units.size(); ++each) {
        if (suits(state, power, each))
            targets.push_back(each);
    }
    const auto last = targets.begin() + std::min<std::ptrdiff_t>(power.targets, std::ssize(targets));
    std::partial_sort(targets.begin(), last, targets.end(), [&](UnitIx one, UnitIx other) {
        if (one == first || other == first)
            return other != first;
        return claimOf(state, power, one) < claimOf(state, power, other);
    });
    targets.erase(last, targets.end());
    return targets;
}

std::optional<int> automaticAction(const State& state, UnitIx who) {
    std::optional<int> takesTurn;
    int position = -1;
    for (const Power& power : powersOf(state, who)) {
        ++position;
        if (power.timing != AbilityTiming::Action || !power.isReady(state.round) || !hasTarget(state, power))
            continue;
        if (isModifier(power.effect)) {
            // One that took every turn would leave the unit no attack, so a round passes before it is renewed.
            const bool isFresh = power.readyIn > 0 && power.lastRound >= state.round - (power.isFree ? 0 : 1);
            const auto most = std::min<std::ptrdiff_t>(power.targets, std::ssize(state.units));
            if (isFresh || std::ssize(state.modifiers) + most > limits::modifiers)
                continue;
        }
        if (power.isFree)
            return position;
        takesTurn = takesTurn.value_or(position);
    }
    return takesTurn;
}

bool keepsBattleGoing(const State& state, UnitIx who, bool couldAct) {
    return std::ranges::any_of(powersOf(state, who), [&](const Power& power) {
        const bool comes = power.timing == AbilityTiming::EachRound ||
                           (power.timing == AbilityTiming::Action && couldAct && power.usesLeft > 0);
        return comes && !isModifier(power.effect) && hasTarget(state, power);
    });
}

void queueCheck(State& state, UnitIx who) {
    if (state.checking != who && std::ranges::count(state.checksDue, who) == 0)
        state.checksDue.push_back(who);
}

void callNextCheck(State& state) {
    state.checking.reset();
    if (state.checksDue.empty())
        return;
    state.checking = state.checksDue.front();
    state.checksDue.erase(state.checksDue.begin());
}

void followCondition(State& state, UnitIx who) {
    if (std::ranges::any_of(powersOf(state, who), &Power::isAura))
        gatherAuras(state);
    if (state.units[who].isOnField())
        return;
    std::erase(state.checksDue, who);
    if (state.checking == who)
        callNextCheck(state);
}

bool mayBatter(const State& state, UnitIx who) {
    const UnitState& unit = state.units[who];
    return unit.kind == UnitKind::Siege && state.sides[foeOf(unit.side)].wall > 0 && !lockedBy(state, unit);
}

bool wouldBatter(const State& state, UnitIx who) {
    return mayBatter(state, who) &&
           !Kinds::onField(state.sides[state.units[who].side]).without({UnitKind::Flyer, UnitKind::Siege}).isEmpty();
}

} // namespace warledger::units
