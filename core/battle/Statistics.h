#pragma once

// What a roster knows of a kind of soldier or of a hero, under any rule system.

#include "core/base/Decimal.h"
#include "core/base/SystemValue.h"
#include "core/battle/Ability.h"
#include "core/battle/Vocabulary.h"

namespace warledger {

/// Descending AC to ascending, THAC0 to attack bonus, and each back again.
constexpr int flipArmourScale(int value, int armourBase) {
    return armourBase - value;
}

constexpr bool isRangedByDefault(UnitKind kind) {
    return kind == UnitKind::Archer || kind == UnitKind::Siege;
}

/// One creature. The defaults are an ordinary soldier's.
struct Creature {
    UnitKind kind = UnitKind::Foot;
    int ac = 13; ///< ascending
    int attack = 0;
    Decimal hd = Decimal::whole(1);
    int morale = 7;
    bool mindless = false;
    bool ranged = false;
    Abilities abilities;
    WL_FIELDS(Creature, kind, ac, attack, hd, morale, mindless, ranged, abilities)
};

constexpr int defaultUnitSize = 20;

/// A troop line's statistics. What is absent takes an ordinary soldier's value and is shown as a default.
struct TroopStats {
    Decimal worth = Decimal::whole(1);
    std::optional<UnitKind> kind;
    std::optional<int> ac; ///< ascending
    std::optional<int> attack;
    std::optional<Decimal> hd;
    std::optional<int> morale;
    bool mindless = false;
    std::optional<bool> ranged;
    std::optional<int> unitSize;
    Options<TroopStats> options;
    Abilities abilities;
    WL_FIELDS(TroopStats, worth, kind, ac, attack, hd, morale, mindless, ranged, unitSize, options, abilities)

    Creature creature() const {
        const Creature soldier;
        const UnitKind known = kind.value_or(soldier.kind);
        return {known,
                ac.value_or(soldier.ac),
                attack.value_or(soldier.attack),
                hd.value_or(soldier.hd),
                morale.value_or(soldier.morale),
                mindless,
                ranged.value_or(isRangedByDefault(known)),
                abilities};
    }
    int individualsPerUnit() const { return unitSize.value_or(defaultUnitSize); }
};

/// A hero's figures that do not change in a battle. Intelligence, wisdom and charisma are modifiers, not scores.
struct HeroStats {
    int attack = 0;
    int maxHp = 1;
    bool tracked = true; ///< false for a PC whose hp stay on the player's sheet: then any hp above 0 mean "standing"
    bool pc = false;
    int fighterLevel = 0;
    int intelligence = 0;
    int wisdom = 0;
    int charisma = 0;
    int casterLevel = 0;
    SpellSlots maxSlots{};
    Options<HeroStats> options;
    Abilities spells;
    WL_FIELDS(HeroStats, attack, maxHp, tracked, pc, fighterLevel, intelligence, wisdom, charisma, casterLevel,
              maxSlots, options, spells)
};

/// What a hero uses up.
struct HeroSupplies {
    int hp = 1;
    int potions = 0;
    SpellSlots spellSlots{};
    WL_FIELDS(HeroSupplies, hp, potions, spellSlots)
};

} // namespace warledger
