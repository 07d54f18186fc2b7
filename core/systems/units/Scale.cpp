#include "core/systems/units/Scale.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Muster.h"

#include <numeric>

namespace warledger {
namespace {

constexpr int comfortableHd = 10;
constexpr int comfortableSideHd = 30;

TroopStats statsOf(const Forces& forces, const BattleUnit& unit) {
    return unit.shares.empty() ? TroopStats() : forces.troops[unit.shares.front().troop].stats;
}

/// hd × count ÷ perStack, rounded exactly.
qint64 exactHd(Decimal hd, Count count, Count perStack) {
    return divideRounded(hd.scaled() * count, perStack * Decimal::scale);
}

/// count ÷ perStack to four places, on the side of the last digit that gives the same HD as the exact fraction.
Decimal stackOf(Decimal hd, Count count, Count perStack) {
    const qint64 nearest =
        std::clamp<qint64>(divideRounded(count * Decimal::scale, perStack), 1, limits::stack.scaled());
    const qint64 wanted = std::max<qint64>(1, exactHd(hd, count, perStack));
    const int got = stackHd(hd, Decimal::fromScaled(nearest));
    const qint64 nudge = got < wanted ? 1 : got > wanted ? -1 : 0;
    return Decimal::fromScaled(std::clamp<qint64>(nearest + nudge, 1, limits::stack.scaled()));
}

/// The sum of the HD of all the side's individuals. It stops growing far beyond what any unit size could bring down.
Decimal ownHd(const Forces& forces, Side side) {
    constexpr qint64 most = 1'000'000'000'000'000'000;
    qint64 sum = 0;
    for (const BattleTroop& troop : forces.troops) {
        if (troop.side == side)
            sum = std::min(most, sum + troop.stats.creature().hd.scaled() * troop.count);
    }
    return Decimal::fromScaled(sum);
}

QString againstText(Decimal first, Decimal second) {
    const int percent = qRound(100 * first.toDouble() / (first.toDouble() + second.toDouble()));
    return fill(Text::tr("%1 against %2 (%3% to %4%)"), first, second, percent, 100 - percent);
}

} // namespace

int defaultSize(const Forces& forces) {
    const Decimal stronger = std::max(ownHd(forces, FirstSide), ownHd(forces, SecondSide));
    for (int tens = 1; tens < limits::unitSize; tens *= 10) {
        for (const int size : {tens, 2 * tens, 5 * tens}) {
            if (stronger <= Decimal::whole(qint64{comfortableSideHd} * size))
                return size;
        }
    }
    return limits::unitSize;
}

int defaultScale(const Forces& forces) {
    // HD round to 10 or under while hd × count ÷ (size × scale) < 10.5.
    qint64 scale = 1;
    for (const BattleTroop& troop : forces.troops) {
        const qint64 twiceHd = 2 * troop.stats.creature().hd.scaled() * troop.count;
        scale = std::max(scale,
                         twiceHd / ((2 * comfortableHd + 1) * Decimal::scale * troop.stats.individualsPerUnit()) + 1);
    }
    return static_cast<int>(std::min<qint64>(scale, limits::unitSize));
}

Scale scaleOf(const BattleSetup& setup) {
    const auto& own = setup.options.get<UnitSetup>();
    if (own.sizing == Sizing::OneSize)
        return {Sizing::OneSize, std::max(1, own.unitSize ? *own.unitSize : defaultSize(setup.forces))};
    return {Sizing::ByCreature, std::max(1, own.scale ? *own.scale : defaultScale(setup.forces))};
}

std::vector<int> stacksWanted(const Forces& forces, Scale scale) {
    std::vector<int> wanted;
    for (const BattleTroop& troop : forces.troops) {
        const Count most = std::max<Count>(1, ((2 * comfortableHd + 1) * Decimal::scale * scale.figure - 1) /
                                                  std::max<qint64>(1, 2 * troop.stats.creature().hd.scaled()));
        wanted.push_back(static_cast<int>(std::clamp<Count>((troop.count + most - 1) / most, 1, limits::units + 1)));
    }
    if (scale.sizing == Sizing::ByCreature || std::accumulate(wanted.begin(), wanted.end(), 0) > limits::units)
        std::ranges::fill(wanted, 1);
    return wanted;
}

void restack(const Forces& forces, BattleUnit& unit, Scale scale) {
    if (!unit.typedOver)
        unit.stack =
            stackOf(unit.creature.hd, std::min(unit.count(), limits::count), scale.perStack(statsOf(forces, unit)));
}

Status typeOverHd(BattleSetup& setup, UnitIx which, std::optional<int> hd) {
    WL_TRY(figureWithin(Text::tr("The stack's HD"), hd.value_or(1), 1, limits::stackHitDice));
    BattleUnit& unit = setup.forces.units[which];
    unit.typedOver = hd.has_value();
    if (hd)
        unit.stack = stackOf(unit.creature.hd, *hd * Decimal::scale, unit.creature.hd.scaled());
    restack(setup.forces, unit, scaleOf(setup));
    return {};
}

QString stackWorking(const BattleSetup& setup, UnitIx which) {
    const BattleUnit& unit = setup.forces.units[which];
    const Scale scale = scaleOf(setup);
    BattleUnit fromRoster = unit;
    fromRoster.typedOver = false;
    restack(setup.forces, fromRoster, scale);
    if (unit.typedOver)
        return fill(Text::tr("%1 HD as typed, in place of %2"), unit.startHd(), fromRoster.startHd());
    QString stack = unit.stack.toString();
    if (fromRoster.stack == unit.stack && scale.sizing == Sizing::OneSize)
        stack = fill(Text::tr("%1 ÷ %2 a unit"), unit.count(), scale.figure);
    else if (fromRoster.stack == unit.stack)
        stack = fill(Text::tr("%1 ÷ (%2 a unit × scale %3)"), unit.count(),
                     statsOf(setup.forces, unit).individualsPerUnit(), scale.figure);
    const QString exact = twoPlaces(unit.stack.toDouble() * unit.creature.hd.toDouble());
    if (exact == QString::number(unit.startHd()))
        return fill(Text::tr("%1 × %2 HD = %3 HD"), stack, unit.creature.hd, exact);
    return fill(Text::tr("%1 × %2 HD = %3, so %4 HD"), stack, unit.creature.hd, exact, unit.startHd());
}

QString proportionsText(const Forces& forces) {
    PerSide<int> fielded{};
    for (const BattleUnit& unit : forces.units)
        fielded[unit.side] += unit.startHd();
    const PerSide<Decimal> own{ownHd(forces, FirstSide), ownHd(forces, SecondSide)};
    if (std::ranges::min(fielded) == 0 || std::ranges::min(own) == Decimal())
        return {};
    return fill(Text::tr("The troops' own HD are %1. On the field they are %2."),
                againstText(own[FirstSide], own[SecondSide]),
                againstText(Decimal::whole(fielded[FirstSide]), Decimal::whole(fielded[SecondSide])));
}

} // namespace warledger
