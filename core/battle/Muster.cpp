#include "core/battle/Muster.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Outcome.h"
#include "core/battle/Referee.h"
#include "core/rules/tokens/Figures.h"
#include "core/rules/units/Figures.h"

#include <functional>
#include <numeric>

namespace warledger {
namespace {

constexpr int comfortableHd = 10;

QString twoPlaces(double value) {
    return Decimal::fromScaled(qRound64(value * 100) * 100).toString();
}

QString strengthWorking(const Forces& forces, Side side) {
    QStringList products;
    for (const BattleTroop& troop : forces.troops) {
        if (troop.side == side && troop.count > 0)
            products << fill("%1 × %2", troop.count, troop.stats.worth);
    }
    return products.isEmpty() ? Text::tr("no troops") : products.join(" + ") + " = " + forces.strength(side).toString();
}

QString tokenWorking(Decimal strength, Decimal stronger) {
    if (strength == Decimal())
        return Text::tr("A side with no strength cannot fight.");
    if (strength == stronger)
        return fill(Text::tr("The stronger side has %1."), tokens::fullTokens);
    const int dealt = tokens::tokensFor(strength, stronger);
    const QString exact = twoPlaces(tokens::fullTokens * strength.toDouble() / stronger.toDouble());
    const QString working = fill("%1 × %2 ÷ %3 = %4", tokens::fullTokens, strength, stronger, exact);
    if (exact == QString::number(dealt))
        return working;
    return fill(exact.toDouble() < 0.5 ? Text::tr("%1, raised to %2") : Text::tr("%1, rounded to %2"), working, dealt);
}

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
    const int got = units::stackHd(hd, Decimal::fromScaled(nearest));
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

TokenDeal dealTokens(const BattleSetup& setup) {
    TokenDeal deal;
    deal.strength = {setup.forces.strength(FirstSide), setup.forces.strength(SecondSide)};
    const Decimal stronger = std::max(deal.strength[FirstSide], deal.strength[SecondSide]);
    for (const Side side : bothSides) {
        deal.dealt[side] = deal.strength[side] == Decimal() ? 0 : tokens::tokensFor(deal.strength[side], stronger);
        deal.tokens[side] = setup.sides[side].tokens.value_or(deal.dealt[side]);
        deal.strengthWorking[side] = strengthWorking(setup.forces, side);
        deal.tokenWorking[side] = tokenWorking(deal.strength[side], stronger);
    }
    tokens::State opening{.rules = setup.houseRules.tokens};
    EventLog log;
    openBattle(opening, log, setup, deal.tokens);
    for (const Side side : bothSides) {
        deal.battleBonus[side] = tokens::battleBonus<Itemised>(opening, side);
        deal.morale[side] = tokens::moraleTarget<Itemised>(opening, side);
    }
    return deal;
}

int reinforcementTokens(const BattleSetup& setup, Decimal strength) {
    const PerSide<Decimal> opening{setup.forces.strength(FirstSide), setup.forces.strength(SecondSide)};
    const Side stronger = opening[FirstSide] >= opening[SecondSide] ? FirstSide : SecondSide;
    const qint64 whole = opening[stronger].scaled();
    if (whole == 0 || strength <= Decimal())
        return 0;
    // Adds the remainder once a token, since multiplying it could overflow.
    const int perWhole = setup.sides[stronger].tokens.value_or(tokens::fullTokens);
    qint64 result = std::min<qint64>(strength.scaled() / whole, limits::tokens + 1) * perWhole;
    qint64 remainder = 0;
    for (int token = 0; token < perWhole; ++token) {
        remainder += strength.scaled() % whole;
        result += remainder / whole;
        remainder %= whole;
    }
    return static_cast<int>(result + divideRounded(remainder, whole));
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

int scaleOf(const BattleSetup& setup) {
    return setup.scale ? *setup.scale : defaultScale(setup.forces);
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
    setup.scale = scale;
    const int inForce = std::max(1, scaleOf(setup));
    for (BattleUnit& unit : setup.forces.units)
        restack(setup.forces, unit, inForce);
}

void setTroopCount(BattleSetup& setup, TroopIx troop, Count count) {
    Forces& forces = setup.forces;
    const int scaleBefore = scaleOf(setup);
    forces.troops[troop].count = count;
    if (setup.system != System::Units || !validateCount(count))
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

void setTroops(BattleSetup& setup, std::vector<BattleTroop> troops) {
    const auto differsInCountAlone = [](BattleTroop old, const BattleTroop& now) {
        old.count = now.count;
        return old == now;
    };
    Forces& forces = setup.forces;
    if (setup.system != System::Units) {
        forces.troops = std::move(troops);
        forces.units.clear();
    } else if (std::ranges::equal(forces.troops, troops, differsInCountAlone)) {
        for (TroopIx line; line < troops.size(); ++line) {
            if (forces.troops[line].count != troops[line].count)
                setTroopCount(setup, line, troops[line].count);
        }
    } else {
        const BattleSetup before = setup;
        forces.troops = std::move(troops);
        forces.units = carriedUnits(before, setup);
        const QStringList names = usualNames(setup);
        for (TroopIx line; line < forces.troops.size(); ++line) {
            if (std::ranges::none_of(forces.units, std::bind_front(drawsOn, line)))
                forces.units.push_back(makeUnit(forces, names[line.value], {{line, 1}}, 1));
            setTroopCount(setup, line, forces.troops[line].count);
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

void removeHero(BattleSetup& setup, HeroIx hero) {
    setup.forces.heroes.erase(setup.forces.heroes.begin() + hero.value);
    for (BattleSide& side : setup.sides) {
        for (std::optional<HeroIx>* leader : {&side.general, &side.deputy}) {
            if (*leader == hero)
                leader->reset();
            else if (*leader && (*leader)->value > hero.value)
                --(*leader)->value;
        }
    }
}

QStringList unitWarnings(const BattleSetup& setup) {
    const Forces& forces = setup.forces;
    const UnitRules& rules = setup.houseRules.units;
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

QString unusedName(const QString& wanted, const QStringList& taken) {
    QString name = wanted.left(limits::nameLength);
    for (int number = 2; taken.contains(name); ++number) {
        const QString suffix = ' ' + QString::number(number);
        name = wanted.left(limits::nameLength - suffix.size()) + suffix;
    }
    return name;
}

} // namespace warledger
