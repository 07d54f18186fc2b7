#include "core/systems/units/Stacks.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Muster.h"
#include "core/battle/Outcome.h"
#include "core/systems/units/Figures.h"

#include <QHash>
#include <functional>
#include <numeric>

namespace warledger {
namespace {

/// One stack of these individuals, with the statistics of their line.
BattleUnit makeUnit(const Forces& forces, const QString& name, UnitShare share, Scale scale) {
    const BattleTroop& line = forces.troops[share.troop];
    BattleUnit unit{
        .name = name, .side = line.side, .creature = line.stats.creature(), .shares = {share}, .hidden = line.hidden};
    restack(forces, unit, scale);
    return unit;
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

/// By line: the name that its stack has until the GM changes it. With `emptyToo`, a line with nobody in it has one.
QStringList lineNames(const Forces& forces, const PerSide<BattleSide>& sides, QStringList taken, bool emptyToo) {
    QHash<QString, int> bearers;
    for (const BattleTroop& troop : forces.troops)
        bearers[troop.name] += emptyToo || troop.count > 0 ? 1 : 0;
    QStringList names;
    for (const BattleTroop& troop : forces.troops) {
        const bool isShared = taken.contains(troop.name) || bearers[troop.name] > 1;
        const QString& owner = troop.army.isEmpty() ? sides[troop.side].name : troop.army;
        names << (emptyToo || troop.count > 0
                      ? unusedName(isShared ? fillExactly("%1 (%2)", troop.name, owner) : troop.name, taken)
                      : QString());
        taken << names.last();
    }
    return names;
}

QStringList usualNames(const BattleSetup& setup) {
    return lineNames(setup.forces, setup.sides, {}, true);
}

/// Equal parts of a stack, numbered, with names that are then added to `taken`.
std::vector<BattleUnit> piecesOf(const Forces& forces, BattleUnit rest, int parts, Scale scale, QStringList& taken) {
    rest.typedOver = false;
    std::vector<BattleUnit> pieces;
    for (int left = parts; left > 0; --left) {
        std::vector<Count> counts;
        counts.reserve(rest.shares.size());
        for (const UnitShare& share : rest.shares)
            counts.push_back(share.count);
        counts = apportion(counts, 1, left);
        BattleUnit piece = rest;
        for (std::size_t each = 0; each < counts.size(); ++each) {
            piece.shares[each].count = counts[each];
            rest.shares[each].count -= counts[each];
        }
        if (parts > 1)
            taken << (piece.name = unusedName(fillExactly("%1 %2", rest.name, pieces.size() + 1), taken));
        restack(forces, piece, scale);
        pieces.push_back(piece);
        rest.leader.reset();
    }
    return pieces;
}

/// By line: the units that draw on it.
std::vector<std::vector<const BattleUnit*>> stacksByLine(const Forces& forces) {
    std::vector<std::vector<const BattleUnit*>> stacks(forces.troops.size());
    for (const BattleUnit& unit : forces.units) {
        for (const UnitShare& share : unit.shares)
            stacks[share.troop].push_back(&unit);
    }
    return stacks;
}

/// The lines whose stacks the GM has split, merged or typed over.
std::vector<BattleTroop> shapedLines(const BattleSetup& setup) {
    const std::vector<int> wanted = stacksWanted(setup.forces, scaleOf(setup));
    std::vector<BattleTroop> shaped;
    for (TroopIx line; const std::vector<const BattleUnit*>& stacks : stacksByLine(setup.forces)) {
        const Count least = setup.forces.troops[line].count / wanted[line];
        const auto isUsual = [least](const BattleUnit* unit) {
            return unit->shares.size() == 1 && !unit->typedOver && unit->count() >= least && unit->count() <= least + 1;
        };
        if (!stacks.empty() && (std::ssize(stacks) != wanted[line] || !std::ranges::all_of(stacks, isUsual)))
            shaped.push_back(setup.forces.troops[line]);
        ++line;
    }
    return shaped;
}

bool isSameLine(const BattleTroop& before, const BattleTroop& now) {
    return before.side == now.side && before.origin == now.origin && (now.origin || before.name == now.name);
}

/// Cuts every other line into as many equal stacks as it now wants. Where their number stays, so do their names.
void recut(BattleSetup& setup, const std::vector<BattleTroop>& shaped) {
    Forces& forces = setup.forces;
    const Scale scale = scaleOf(setup);
    const std::vector<int> wanted = stacksWanted(forces, scale);
    const std::vector<std::vector<const BattleUnit*>> stacks = stacksByLine(forces);
    const QStringList usual = usualNames(setup);
    QStringList taken = unitNames(forces);
    std::vector<BattleUnit> units;
    for (const BattleUnit& unit : forces.units) {
        const TroopIx line = unit.shares.empty() ? TroopIx() : unit.shares.front().troop;
        if (unit.shares.size() != 1 || std::ranges::any_of(shaped, std::bind_front(isSameLine, forces.troops[line]))) {
            units.push_back(unit);
            continue;
        }
        const std::vector<const BattleUnit*>& own = stacks[line];
        // The other stacks of a line that has dwindled may be gone already.
        const bool wasCut = own.size() > 1 || unit.name == usual[line.value] + " 1";
        const bool stays = !wasCut && wanted[line] == 1;
        if (stays)
            units.push_back(unit);
        if (stays || &unit != own.front())
            continue;
        BattleUnit whole = unit;
        whole.shares.front().count = forces.troops[line].count;
        whole.hidden = std::ranges::any_of(own, &BattleUnit::hidden);
        for (const BattleUnit* stack : own)
            whole.leader = whole.leader ? whole.leader : stack->leader;
        const bool asMany = wanted[line] > 1 && std::ssize(own) == wanted[line];
        for (std::size_t each = 0; !asMany && each < own.size(); ++each)
            taken.removeOne(own[each]->name);
        if (wasCut)
            whole.name = unusedName(usual[line.value], taken);
        QStringList unused;
        for (std::size_t each = 0;
             BattleUnit & piece : piecesOf(forces, whole, wanted[line], scale, asMany ? unused : taken)) {
            if (asMany) {
                piece.name = own[each]->name;
                piece.leader = own[each]->leader;
                piece.hidden = own[each++]->hidden;
            }
            units.push_back(std::move(piece));
        }
    }
    forces.units = std::move(units);
}

bool canShareAStack(const BattleTroop& one, const BattleTroop& other, Scale scale) {
    return one.stats.creature() == other.stats.creature() && scale.perStack(one.stats) == scale.perStack(other.stats) &&
           one.arrives == other.arrives;
}

/// The stacks of `before` whose lines are still in `now`, at their old counts. A merged stack comes apart where its
/// lines no longer agree.
std::vector<BattleUnit> carriedUnits(const BattleSetup& before, const BattleSetup& now) {
    const std::vector<BattleTroop>& troops = now.forces.troops;
    const QStringList oldNames = usualNames(before);
    const QStringList newNames = usualNames(now);
    const Scale scale = scaleOf(now);
    std::vector<BattleUnit> units;
    for (const BattleUnit& old : before.forces.units) {
        const std::size_t first = units.size();
        for (const UnitShare& share : old.shares) {
            const auto found =
                std::ranges::find_if(troops, std::bind_front(isSameLine, before.forces.troops[share.troop]));
            if (found == troops.end() || share.count == 0)
                continue;
            const UnitShare moved{TroopIx(static_cast<std::size_t>(found - troops.begin())), share.count};
            if (units.size() > first && canShareAStack(troops[units[first].shares.front().troop], *found, scale)) {
                units[first].shares.push_back(moved);
                continue;
            }
            QString name = newNames[moved.troop.value];
            if (const QString& usual = oldNames[share.troop.value]; &share == &old.shares.front())
                name = old.name == usual || old.name.startsWith(usual + ' ') ? name + old.name.mid(usual.size())
                                                                             : old.name;
            BattleUnit& unit = units.emplace_back(makeUnit(now.forces, name, moved, scale));
            unit.hidden = unit.hidden || old.hidden;
            unit.leader = units.size() == first + 1 ? old.leader : std::nullopt;
            if (old.typedOver && units.size() == first + 1 && unit.creature.hd == old.creature.hd) {
                unit.typedOver = true;
                unit.stack = old.stack;
            }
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

/// Changes a line's headcount, and its share in each stack in proportion.
void resizeShares(BattleSetup& setup, TroopIx troop, Count count) {
    Forces& forces = setup.forces;
    const Scale scaleBefore = scaleOf(setup);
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
        forces.units.push_back(makeUnit(forces, name, {troop, count}, scaleBefore));
    } else {
        counts = apportion(counts, count, std::accumulate(counts.begin(), counts.end(), Count{0}));
        for (std::size_t each = 0; each < shares.size(); ++each)
            shares[each]->count = counts[each];
    }
    for (const BattleUnit& unit : forces.units) {
        if (count == 0 && drawsOn(troop, unit) && unit.hidden)
            forces.troops[troop].hidden = true;
    }
    std::erase_if(forces.units, [&](const BattleUnit& unit) { return drawsOn(troop, unit) && unit.count() == 0; });
    const Scale scale = scaleOf(setup);
    for (BattleUnit& unit : forces.units) {
        if (scale != scaleBefore || drawsOn(troop, unit))
            restack(forces, unit, scale);
    }
}

} // namespace

void addUnitsFor(Forces& forces, Scale scale, QStringList taken, const PerSide<BattleSide>& sides) {
    const QStringList names = lineNames(forces, sides, taken, false);
    const std::vector<int> wanted = stacksWanted(forces, scale);
    taken << names;
    for (TroopIx line; line < forces.troops.size(); ++line) {
        if (const Count count = forces.troops[line].count; count > 0)
            std::ranges::move(
                piecesOf(forces, makeUnit(forces, names[line.value], {line, count}, scale), wanted[line], scale, taken),
                std::back_inserter(forces.units));
    }
}

void formUnits(BattleSetup& setup) {
    setup.forces.units.clear();
    addUnitsFor(setup.forces, scaleOf(setup), {}, setup.sides);
}

void rescaleUnits(BattleSetup& setup, Sizing sizing, std::optional<int> figure) {
    const std::vector<BattleTroop> shaped = shapedLines(setup);
    auto& own = setup.options.edit<UnitSetup>();
    own.sizing = sizing;
    (sizing == Sizing::OneSize ? own.unitSize : own.scale) = figure;
    const Scale scale = scaleOf(setup);
    for (BattleUnit& unit : setup.forces.units)
        restack(setup.forces, unit, scale);
    recut(setup, shaped);
}

void carryStacks(BattleSetup& setup, std::vector<BattleTroop> troops) {
    if (setup.forces.troops == troops)
        return;
    const std::vector<BattleTroop> shaped = shapedLines(setup);
    const auto differsInCountAlone = [](BattleTroop old, const BattleTroop& now) {
        old.count = now.count;
        return old == now;
    };
    Forces& forces = setup.forces;
    if (std::ranges::equal(forces.troops, troops, differsInCountAlone)) {
        for (TroopIx line; line < troops.size(); ++line) {
            if (forces.troops[line].count != troops[line].count)
                resizeShares(setup, line, troops[line].count);
        }
        if (!std::ranges::all_of(troops, [](const BattleTroop& line) { return validateCount(line.count).has_value(); }))
            return;
    } else {
        const BattleSetup before = setup;
        forces.troops = std::move(troops);
        forces.units = carriedUnits(before, setup);
        const QStringList names = usualNames(setup);
        for (TroopIx line; line < forces.troops.size(); ++line) {
            if (std::ranges::none_of(forces.units, std::bind_front(drawsOn, line)))
                forces.units.push_back(makeUnit(forces, names[line.value], {line, 1}, {}));
            resizeShares(setup, line, forces.troops[line].count);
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
    recut(setup, shaped);
}

Status splitUnit(BattleSetup& setup, UnitIx which, int parts) {
    Forces& forces = setup.forces;
    const BattleUnit& rest = forces.units[which];
    if (parts < 2 || parts > rest.count())
        return fail(fill(Text::tr("%1 cannot be split into %2 parts."), Name(NameKind::Troops, rest.name), parts));
    if (std::ssize(forces.units) + parts - 1 > limits::units)
        return fail(fill(Text::tr("A battle can have at most %1 units."), limits::units));
    QStringList taken = unitNames(forces);
    const std::vector<BattleUnit> pieces = piecesOf(forces, rest, parts, scaleOf(setup), taken);
    forces.units.insert(forces.units.erase(forces.units.begin() + which.value), pieces.begin(), pieces.end());
    return {};
}

Status mergeUnits(BattleSetup& setup, UnitIx kept, UnitIx absorbed) {
    Forces& forces = setup.forces;
    BattleUnit& unit = forces.units[kept];
    const BattleUnit& other = forces.units[absorbed];
    if (kept == absorbed || unit.side != other.side)
        return fail(Text::tr("Only two different units of one side can be merged."));
    if (!unit.shares.empty() && !other.shares.empty() &&
        forces.troops[unit.shares.front().troop].arrives != forces.troops[other.shares.front().troop].arrives)
        return fail(fill(Text::tr("%1 and %2 do not arrive together."), Name(NameKind::Troops, unit.name),
                         Name(NameKind::Troops, other.name)));
    if (unit.creature != other.creature || unit.shares.empty() || other.shares.empty() ||
        !canShareAStack(forces.troops[unit.shares.front().troop], forces.troops[other.shares.front().troop],
                        scaleOf(setup)))
        return fail(fill(Text::tr("%1 and %2 have different statistics, so they cannot be one stack."),
                         Name(NameKind::Troops, unit.name), Name(NameKind::Troops, other.name)));
    WL_TRY(validateCount(unit.count() + other.count()));
    for (const UnitShare& share : other.shares) {
        if (const auto same = std::ranges::find(unit.shares, share.troop, &UnitShare::troop); same != unit.shares.end())
            same->count += share.count;
        else
            unit.shares.push_back(share);
    }
    unit.hidden = unit.hidden || other.hidden;
    unit.leader = unit.leader ? unit.leader : other.leader;
    unit.typedOver = false;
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

bool couldHarm(const Creature& attacker, const Creature& target, const units::TargetTiers& tiers) {
    const auto helps = [&](const Ability& ability) {
        const bool reaches = isHarm(ability.effect) || ability.effect == AbilityEffect::Reach ||
                             (ability.effect == AbilityEffect::StrikeBack && !target.ranged);
        return reaches && (ability.kinds.empty() || std::ranges::count(ability.kinds, target.kind) > 0);
    };
    return !units::reach(attacker.kind, {target.kind}, tiers).isEmpty() ||
           std::ranges::any_of(attacker.abilities, helps);
}

QStringList unitWarnings(const BattleSetup& setup) {
    const Forces& forces = setup.forces;
    const units::TargetTiers tiers = units::tiersOf(setup.houseRules.get<UnitRules>());
    const PerSide<units::Kinds> kinds{kindsOf(forces, FirstSide), kindsOf(forces, SecondSide)};
    QStringList warnings;
    for (const BattleUnit& unit : forces.units) {
        const Side foe = foeOf(unit.side);
        const UnitKind kind = unit.creature.kind;
        const auto isInReach = [&](const BattleUnit& enemy) {
            return enemy.side == foe && couldHarm(unit.creature, enemy.creature, tiers);
        };
        if (!kinds[foe].isEmpty() && std::ranges::none_of(forces.units, isInReach))
            warnings << fill(Text::tr("%1 has nobody that it may attack."), Name(NameKind::Troops, unit.name));
        const bool reachable = std::ranges::any_of(forces.units, [&](const BattleUnit& enemy) {
            return enemy.side == foe && couldHarm(enemy.creature, unit.creature, tiers);
        });
        if (!kinds[foe].isEmpty() && !reachable) {
            warnings << fill(units::riders.has(kind)
                                 ? Text::tr("No unit of %2 can ever attack %1, which could grind down the whole army. "
                                            "The house rule \"Foot reach cavalry\" changes that.")
                                 : Text::tr("No unit of %2 can ever attack %1."),
                             Name(NameKind::Troops, unit.name), Name(NameKind::Force, setup.sides[foe].name));
        }
        if (const double exact = unit.stack.toDouble() * unit.creature.hd.toDouble(); exact < 0.5 && !unit.typedOver)
            warnings << fill(
                Text::tr("%1: only %2 HD, raised to the minimum of 1, which makes them much stronger than they are."),
                unit.name, twoPlaces(std::max(exact, 0.01)));
    }
    return warnings;
}

} // namespace warledger
