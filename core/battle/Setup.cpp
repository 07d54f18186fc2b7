#include "core/battle/Setup.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Arrivals.h"
#include "core/battle/Circumstances.h"
#include "core/battle/RuleBook.h"
#include "core/battle/RuleSystem.h"

#include <QRegularExpression>
#include <QSet>

namespace warledger {
namespace {

template <class Number>
Status within(const QString& figure, Number value, Number least, Number most) {
    if (value < least || value > most)
        return fail(fill(Text::tr("%1 must be from %2 to %3, not %4."), figure, least, most, value));
    return {};
}

Status withinModifier(const QString& figure, int value) {
    return within(figure, value, -limits::modifier, limits::modifier);
}

Status atMost(const QString& things, std::size_t count, int most) {
    if (count > static_cast<std::size_t>(most))
        return fail(fill(Text::tr("A battle can have at most %1 %2, not %3."), most, things, count));
    return {};
}

Status claimName(QSet<QString>& taken, const QString& name) {
    WL_TRY(validateName(name));
    if (taken.contains(name))
        return fail(Text::tr("This name is used twice in the battle."));
    taken.insert(name);
    return {};
}

Status validate(const Creature& creature) {
    WL_TRY(withinModifier(Text::tr("AC"), creature.ac));
    WL_TRY(withinModifier(Text::tr("The attack bonus"), creature.attack));
    WL_TRY(within(Text::tr("HD"), creature.hd, Decimal::fromScaled(1), limits::hitDice));
    WL_TRY(validate(creature.abilities, AbilityOwner::Troops));
    return within(Text::tr("Morale"), creature.morale, 0, limits::modifier);
}

Status validate(const SpellSlots& spellSlots) {
    for (const int count : spellSlots)
        WL_TRY(within(Text::tr("Spell slots"), count, 0, limits::supplies));
    return {};
}

/// `unassigned` is how many of each troop line are not yet in a unit.
Status validate(const BattleUnit& unit, const Forces& forces, std::vector<Count>& unassigned) {
    WL_TRY(validate(unit.creature));
    WL_TRY(within(Text::tr("The stack"), unit.stack, Decimal::fromScaled(1), limits::stack));
    for (const UnitShare& share : unit.shares) {
        WL_TRY(validateCount(share.count));
        if (share.troop >= forces.troops.size() || forces.troops[share.troop].side != unit.side)
            return fail(Text::tr("The unit draws on a troop line that its side does not have."));
        if ((unassigned[share.troop] -= share.count) < 0)
            return fail(fill(Text::tr("The units hold more %1 than there are."), forces.troops[share.troop].name));
    }
    return validateCount(unit.count());
}

Status validateSide(const BattleSetup& setup, Side side) {
    const BattleSide& own = setup.sides[side];
    for (const std::optional<HeroIx>& leader : {own.general, own.deputy}) {
        if (leader && (*leader >= setup.forces.heroes.size() || setup.forces.heroes[*leader].side != side))
            return fail(Text::tr("The general and the deputy must be heroes of this side."));
    }
    if (own.general && own.general == own.deputy)
        return fail(Text::tr("The general cannot also be the deputy."));
    static const QRegularExpression colour(QRegularExpression::anchoredPattern("(#[0-9a-fA-F]{6})?"));
    if (!colour.match(own.colour).hasMatch())
        return fail(Text::tr("A colour is written as #rrggbb."));
    return within(Text::tr("Morale"), own.morale, 0, limits::modifier);
}

/// Whether the sides can fight both with their reinforcements and before they come.
Status validateOpening(const BattleSetup& setup) {
    if (setup.arrivals.empty() && !hasLateComers(setup))
        return {};
    BattleSetup whole = setup;
    rejoinArrivals(whole);
    const BattleSetup opening = withArrivalsApart(whole);
    for (const Side side : bothSides) {
        for (const std::optional<HeroIx>& leader : {whole.sides[side].general, whole.sides[side].deputy}) {
            if (leader && whole.forces.heroes[*leader].arrives)
                return fail(fill(Text::tr("%1 cannot both arrive late and hold a command."),
                                 Name(NameKind::Hero, whole.forces.heroes[*leader].name)));
        }
        WL_TRY(setup.system->canFight(whole, side));
        if (!setup.system->canFight(opening, side))
            return fail(fill(Text::tr("%1 needs some troops who are there from the start."),
                             Name(NameKind::Force, setup.sides[side].name)));
    }
    return {};
}

} // namespace

Status about(const QString& owner, const Status& status) {
    return status ? status : fail(owner.left(limits::nameLength) + ": " + status.error().message);
}

Status figureWithin(const QString& figure, qint64 value, qint64 least, qint64 most) {
    return within(figure, value, least, most);
}

Count BattleUnit::count() const {
    Count sum = 0;
    for (const UnitShare& share : shares)
        sum += share.count;
    return sum;
}

Count Forces::headcount(Side side) const {
    Count sum = 0;
    for (const BattleTroop& troop : troops)
        sum += troop.side == side ? troop.count : 0;
    return sum;
}

Decimal Forces::strength(Side side) const {
    Decimal sum;
    for (const BattleTroop& troop : troops) {
        if (troop.side == side)
            sum += troop.stats.worth * troop.count;
    }
    return sum;
}

std::optional<Side> Forces::sideOfPcs() const {
    const auto pc = std::ranges::find_if(heroes, [](const BattleHero& hero) { return hero.stats.pc; });
    return pc == heroes.end() ? std::nullopt : std::optional(pc->side);
}

QString colourOf(const BattleSetup& setup, Side side) {
    const QString& chosen = setup.sides[side].colour;
    return !chosen.isEmpty() ? chosen : side == FirstSide ? "#a8402f" : "#2f6690";
}

Status validateName(const QString& name) {
    if (name.trimmed().isEmpty())
        return fail(Text::tr("A name is needed."));
    if (name.size() > limits::nameLength)
        return fail(fill(Text::tr("A name can have at most %1 characters."), limits::nameLength));
    return {};
}

Status validateCount(Count count) {
    return within<Count>(Text::tr("The count"), count, 0, limits::count);
}

Status validate(const TroopStats& stats) {
    WL_TRY(within(Text::tr("Worth"), stats.worth, Decimal(), limits::worth));
    WL_TRY(validate(stats.creature()));
    return within(Text::tr("The unit size"), stats.individualsPerUnit(), 1, limits::unitSize);
}

Status validate(const HeroStats& stats) {
    WL_TRY(withinModifier(Text::tr("The attack bonus"), stats.attack));
    WL_TRY(within(Text::tr("Full hp"), stats.maxHp, 1, limits::hp));
    WL_TRY(within(Text::tr("Fighter levels"), stats.fighterLevel, 0, limits::modifier));
    WL_TRY(withinModifier(Text::tr("Int"), stats.intelligence));
    WL_TRY(withinModifier(Text::tr("Wis"), stats.wisdom));
    WL_TRY(withinModifier(Text::tr("Cha"), stats.charisma));
    WL_TRY(within(Text::tr("The caster level"), stats.casterLevel, 0, limits::modifier));
    for (const System system : systems()) {
        if (const std::optional<Kind>& kind = system->words.hero)
            WL_TRY(validateFields(*kind, stats.options.valueOf(*kind), system->heroFields));
    }
    WL_TRY(validate(stats.spells, AbilityOwner::Hero));
    return validate(stats.maxSlots);
}

Status validate(const HeroSupplies& supplies, const HeroStats& stats) {
    WL_TRY(within(Text::tr("Hp"), supplies.hp, 0, stats.maxHp));
    WL_TRY(within(Text::tr("Potions"), supplies.potions, 0, limits::supplies));
    return validate(supplies.spellSlots);
}

Status validate(const HouseRules& rules) {
    for (const System system : systems()) {
        const Kind& kind = system->words.houseRules;
        WL_TRY(validateFields(kind, rules.bySystem.valueOf(kind), system->houseRules, &RuleField::key));
    }
    return {};
}

Status validate(const Forces& forces) {
    WL_TRY(atMost(Text::tr("troop lines"), forces.troops.size(), limits::troops));
    WL_TRY(atMost(Text::tr("heroes"), forces.heroes.size(), limits::heroes));
    WL_TRY(atMost(Text::tr("units"), forces.units.size(), limits::units));
    std::vector<Count> unassigned;
    for (const BattleTroop& troop : forces.troops) {
        WL_TRY(validateName(troop.name));
        WL_TRY(about(troop.name, validateCount(troop.count)));
        WL_TRY(about(troop.name, validate(troop.stats)));
        unassigned.push_back(troop.count);
    }
    for (const Side side : bothSides) {
        if (forces.strength(side) > limits::strength)
            return fail(fill(Text::tr("A side's strength can be at most %1."), limits::strength));
    }
    QSet<QString> names;
    for (const BattleHero& hero : forces.heroes) {
        WL_TRY(about(hero.name, claimName(names, hero.name)));
        WL_TRY(about(hero.name, validate(hero.stats)));
        WL_TRY(about(hero.name, validate(hero.supplies, hero.stats)));
    }
    names.clear();
    for (const BattleUnit& unit : forces.units) {
        WL_TRY(about(unit.name, claimName(names, unit.name)));
        WL_TRY(about(unit.name, validate(unit, forces, unassigned)));
    }
    return {};
}

Status validateDraft(const BattleSetup& setup) {
    WL_TRY(validate(setup.houseRules));
    WL_TRY(validate(setup.forces));
    WL_TRY(validateArrivals(setup));
    WL_TRY(validateCircumstances(setup));
    for (const Side side : bothSides)
        WL_TRY(about(setup.sides[side].name, validateSide(setup, side)));
    for (const System system : systems()) {
        for (const BattleSide& side : setup.sides) {
            if (const std::optional<Kind>& kind = system->words.side)
                WL_TRY(about(side.name, validateFields(*kind, side.options.valueOf(*kind), system->sideFields)));
        }
        WL_TRY(system->validateOptions(setup));
    }
    if (setup.mission && setup.mission->name.size() > limits::nameLength)
        return validateName(setup.mission->name);
    if (setup.notes.size() > limits::notesLength)
        return fail(fill(Text::tr("Notes can have at most %1 characters."), limits::notesLength));
    return {};
}

Status validate(const BattleSetup& setup) {
    WL_TRY(validateDraft(setup));
    WL_TRY(about(Text::tr("The battle"), validateName(setup.name)));
    for (const Side side : bothSides) {
        const QString& name = setup.sides[side].name;
        WL_TRY(about(side == FirstSide ? Text::tr("The first side") : Text::tr("The second side"), validateName(name)));
        WL_TRY(setup.system->canFight(setup, side));
    }
    WL_TRY(validateOpening(setup));
    if (setup.sides[FirstSide].name == setup.sides[SecondSide].name)
        return fail(fill(Text::tr("Both sides are named %1."), setup.sides[FirstSide].name));
    return {};
}

} // namespace warledger
