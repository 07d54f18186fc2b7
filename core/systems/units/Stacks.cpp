#include "core/systems/units/Stacks.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Muster.h"
#include "core/battle/Outcome.h"
#include "core/systems/units/Figures.h"

#include <functional>
#include <numeric>

namespace warledger {
namespace {

constexpr int comfortableHd = 10;

int unitSizeOf(const Forces& forces, const BattleUnit& unit) {
    return unit.shares.empty() ? defaultUnitSize : forces.troops[unit.shares.front().troop].stats.individualsPerUnit();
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

void restack(const Forces& forces, BattleUnit& unit, int scale) {
    unit.stack =
        stackOf(unit.creature.hd, std::min(unit.count(), limits::count), Count{unitSizeOf(forces, unit)} * scale);
}

QStringList unitNames(const Forces& forces) {
    QStringList names;
    for (const BattleUnit& unit : forces.units)
        names << unit.name;
    return names;
}

bool drawsOn(TroopIx line, const BattleUnit& unit) {
    return std::ranges::count(unit.shares, line, &UnitShare::troop) > 0;
}

/// By line: the name that its stack has until the GM changes it.
QStringList usualNames(BattleSetup setup) {
    for (BattleTroop& troop : setup.forces.troops)
        troop.count = std::max<Count>(troop.count, 1);
    formUnits(setup);
    return unitNames(setup.forces);
}

bool isSameLine(const BattleTroop& before, const BattleTroop& now) {
    return before.side == now.side && before.origin == now.origin && (now.origin || before.name == now.name);
}

bool canShareAStack(const TroopStats& one, const TroopStats& other) {
    return one.creature() == other.creature() && one.individualsPerUnit() == other.individualsPerUnit();
}

/// The stacks of `before` whose lines are still in `now`, at their old counts. A merged stack comes apart where its
/// lines no longer agree.
std::vector<BattleUnit> carriedUnits(const BattleSetup& before, const BattleSetup& now) {
    const std::vector<BattleTroop>& troops = now.forces.troops;
    const QStringList oldNames = usualNames(before);
    const QStringList newNames = usualNames(now);
    std::vector<BattleUnit> units;
    for (const BattleUnit& old : before.forces.units) {
        const std::size_t first = units.size();
        for (const UnitShare& share : old.shares) {
            const auto found =
                std::ranges::find_if(troops, std::bind_front(isSameLine, before.forces.troops[share.troop]));
            if (found == troops.end() || share.count == 0)
                continue;
            const UnitShare moved{TroopIx(static_cast<std::size_t>(found - troops.begin())), share.count};
            if (units.size() > first && canShareAStack(troops[units[first].shares.front().troop].stats, found->stats)) {
                units[first].shares.push_back(moved);
                continue;
            }
            QString name = newNames[moved.troop.value];
            if (const QString& usual = oldNames[share.troop.value]; &share == &old.shares.front())
                name = old.name == usual || old.name.startsWith(usual + ' ') ? name + old.name.mid(usual.size())
                                                                             : old.name;
            units.push_back(makeUnit(now.forces, name, {moved}, 1));
            units.back().hidden = units.back().hidden || old.hidden;
        }
    }
    return units;
}

units::Kinds kindsOf(const Forces& forces, Side side) {
    units::SideState tally;
    for (const BattleUnit& unit : forces.units)
        tally.onField[static_cast<std::size_t>(unit.creature.kind)] += unit.side == side ? 1 : 0;
    return units::Kinds::onField(tally);
}

} // namespace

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

int scaleOf(const BattleSetup& setup) {
    const std::optional<int> chosen = setup.options.get<UnitSetup>().scale;
    return chosen ? *chosen : defaultScale(setup.forces);
}

BattleUnit makeUnit(const Forces& forces, const QString& name, std::vector<UnitShare> shares, int scale) {
    const BattleTroop& first = forces.troops[shares.front().troop];
    BattleUnit unit{.name = name,
                    .side = first.side,
                    .creature = first.stats.creature(),
                    .shares = std::move(shares),
                    .hidden = first.hidden};
    restack(forces, unit, scale);
    return unit;
}

QString stackWorking(const BattleSetup& setup, UnitIx which) {
    const BattleUnit& unit = setup.forces.units[which];
    const int size = unitSizeOf(setup.forces, unit);
    const int scale = scaleOf(setup);
    BattleUnit fromRoster = unit;
    restack(setup.forces, fromRoster, scale);
    const QString stack = fromRoster.stack == unit.stack
                              ? fill(Text::tr("%1 ÷ (%2 a unit × scale %3)"), unit.count(), size, scale)
                              : unit.stack.toString();
    const QString exact = twoPlaces(unit.stack.toDouble() * unit.creature.hd.toDouble());
    if (exact == QString::number(unit.startHd()))
        return fill(Text::tr("%1 × %2 HD = %3 HD"), stack, unit.creature.hd, exact);
    return fill(Text::tr("%1 × %2 HD = %3, so %4 HD"), stack, unit.creature.hd, exact, unit.startHd());
}

void addUnitsFor(Forces& forces, int scale, QStringList taken, const PerSide<BattleSide>& sides) {
    for (TroopIx line; line < forces.troops.size(); ++line) {
        const BattleTroop& troop = forces.troops[line];
        if (troop.count == 0)
            continue;
        const bool isShared =
            taken.contains(troop.name) || std::ranges::any_of(forces.troops, [&](const BattleTroop& other) {
                return &other != &troop && other.count > 0 && other.name == troop.name;
            });
        const QString& owner = troop.army.isEmpty() ? sides[troop.side].name : troop.army;
        taken << unusedName(isShared ? fill("%1 (%2)", troop.name, owner) : troop.name, taken);
        forces.units.push_back(makeUnit(forces, taken.last(), {{line, troop.count}}, scale));
    }
}

void formUnits(BattleSetup& setup) {
    setup.forces.units.clear();
    addUnitsFor(setup.forces, scaleOf(setup), {}, setup.sides);
}

void rescaleUnits(BattleSetup& setup, std::optional<int> scale) {
    setup.options.edit<UnitSetup>().scale = scale;
    const int inForce = std::max(1, scaleOf(setup));
    for (BattleUnit& unit : setup.forces.units)
        restack(setup.forces, unit, inForce);
}

void resizeStacks(BattleSetup& setup, TroopIx troop, Count count) {
    Forces& forces = setup.forces;
    const int scaleBefore = scaleOf(setup);
    forces.troops[troop].count = count;
    if (!validateCount(count))
        return;
    std::vector<UnitShare*> shares;
    std::vector<Count> counts;
    for (BattleUnit& unit : forces.units) {
        for (UnitShare& share : unit.shares) {
            if (share.troop == troop && share.count > 0) {
                shares.push_back(&share);
                counts.push_back(share.count);
            }
        }
    }
    if (shares.empty()) {
        const QString name = unusedName(forces.troops[troop].name, unitNames(forces));
        forces.units.push_back(makeUnit(forces, name, {{troop, count}}, scaleBefore));
    } else {
        counts = apportion(counts, count, std::accumulate(counts.begin(), counts.end(), Count{0}));
        for (std::size_t each = 0; each < shares.size(); ++each)
            shares[each]->count = counts[each];
    }
    std::erase_if(forces.units, [&](const BattleUnit& unit) { return drawsOn(troop, unit) && unit.count() == 0; });
    const int scale = scaleOf(setup);
    for (BattleUnit& unit : forces.units) {
        if (scale != scaleBefore || drawsOn(troop, unit))
            restack(forces, unit, scale);
    }
}

void carryStacks(BattleSetup& setup, std::vector<BattleTroop> troops) {
    const auto differsInCountAlone = [](BattleTroop old, const BattleTroop& now) {
        old.count = now.count;
        return old == now;
    };
    Forces& forces = setup.forces;
    if (std::ranges::equal(forces.troops, troops, differsInCountAlone)) {
        for (TroopIx line; line < troops.size(); ++line) {
            if (forces.troops[line].count != troops[line].count)
                resizeStacks(setup, line, troops[line].count);
        }
    } else {
        const BattleSetup before = setup;
        forces.troops = std::move(troops);
        forces.units = carriedUnits(before, setup);
        const QStringList names = usualNames(setup);
        for (TroopIx line; line < forces.troops.size(); ++line) {
            if (std::ranges::none_of(forces.units, std::bind_front(drawsOn, line)))
                forces.units.push_back(makeUnit(forces, names[line.value], {{line, 1}}, 1));
            resizeStacks(setup, line, forces.troops[line].count);
        }
        const std::vector<BattleUnit> unordered = std::exchange(forces.units, {});
        for (TroopIx line; line < forces.troops.size(); ++line) {
            for (BattleUnit unit : unordered) {
                if (unit.shares.front().troop != line)
                    continue;
                unit.name = unusedName(unit.name, unitNames(forces));
                forces.units.push_back(std::move(unit));
            }
        }
    }
}

Status splitUnit(BattleSetup& setup, UnitIx which, int parts) {
    Forces& forces = setup.forces;
    BattleUnit rest = forces.units[which];
    if (parts < 2 || parts > rest.count())
        return fail(fill(Text::tr("%1 cannot be split into %2 parts."), rest.name, parts));
    if (std::ssize(forces.units) + parts - 1 > limits::units)
        return fail(fill(Text::tr("A battle can have at most %1 units."), limits::units));
    QStringList taken = unitNames(forces);
    std::vector<BattleUnit> pieces;
    for (int left = parts; left > 0; --left) {
        std::vector<Count> counts;
        for (const UnitShare& share : rest.shares)
            counts.push_back(share.count);
        counts = apportion(counts, 1, left);
        BattleUnit piece = rest;
        for (std::size_t each = 0; each < counts.size(); ++each) {
            piece.shares[each].count = counts[each];
            rest.shares[each].count -= counts[each];
        }
        taken << (piece.name = unusedName(fill("%1 %2", rest.name, pieces.size() + 1), taken));
        restack(forces, piece, scaleOf(setup));
        pieces.push_back(piece);
    }
    forces.units.insert(forces.units.erase(forces.units.begin() + which.value), pieces.begin(), pieces.end());
    return {};
}

Status mergeUnits(BattleSetup& setup, UnitIx kept, UnitIx absorbed) {
    Forces& forces = setup.forces;
    BattleUnit& unit = forces.units[kept];
    const BattleUnit& other = forces.units[absorbed];
    if (kept == absorbed || unit.side != other.side)
        return fail(Text::tr("Only two different units of one side can be merged."));
    if (unit.creature != other.creature || unitSizeOf(forces, unit) != unitSizeOf(forces, other))
        return fail(
            fill(Text::tr("%1 and %2 have different statistics, so they cannot be one stack."), unit.name, other.name));
    WL_TRY(validateCount(unit.count() + other.count()));
    for (const UnitShare& share : other.shares) {
        if (const auto same = std::ranges::find(unit.shares, share.troop, &UnitShare::troop); same != unit.shares.end())
            same->count += share.count;
        else
            unit.shares.push_back(share);
    }
    unit.hidden = unit.hidden || other.hidden;
    restack(forces, unit, scaleOf(setup));
    // A line that is whole again gets its own name back.
    if (unit.shares.size() == 1) {
        const BattleTroop& line = forces.troops[unit.shares.front().troop];
        if (unit.count() == line.count && !unitNames(forces).contains(line.name))
            unit.name = line.name;
    }
    forces.units.erase(forces.units.begin() + absorbed.value);
    return {};
}

QStringList unitWarnings(const BattleSetup& setup) {
    const Forces& forces = setup.forces;
    const UnitRules& rules = setup.houseRules.get<UnitRules>();
    const PerSide<units::Kinds> kinds{kindsOf(forces, FirstSide), kindsOf(forces, SecondSide)};
    QStringList warnings;
    for (const BattleUnit& unit : forces.units) {
        const Side foe = foeOf(unit.side);
        const UnitKind kind = unit.creature.kind;
        if (!kinds[foe].isEmpty() && units::reach(kind, kinds[foe], rules).isEmpty())
            warnings << fill(Text::tr("%1 has nobody that it may attack."), unit.name);
        const bool reachable = std::ranges::any_of(forces.units, [&](const BattleUnit& enemy) {
            return enemy.side == foe && !units::reach(enemy.creature.kind, {kind}, rules).isEmpty();
        });
        if (!kinds[foe].isEmpty() && !reachable) {
            warnings << fill(units::riders.has(kind)
                                 ? Text::tr("No unit of %2 can ever attack %1, which could grind down the whole army. "
                                            "The house rule \"Foot reach cavalry\" changes that.")
                                 : Text::tr("No unit of %2 can ever attack %1."),
                             unit.name, setup.sides[foe].name);
        }
        if (const double exact = unit.stack.toDouble() * unit.creature.hd.toDouble(); exact < 0.5)
            warnings << fill(Text::tr("%1 comes to %2 HD, so the 1 HD minimum flatters it."), unit.name,
                             twoPlaces(std::max(exact, 0.01)));
    }
    return warnings;
}

} // namespace warledger
