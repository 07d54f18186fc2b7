#pragma once

// The words and options of rated battles. System.cpp and Wording.cpp have their labels.

#include "core/base/Decimal.h"
#include "core/battle/Setup.h"
#include "core/battle/Sum.h"

#include <algorithm>

namespace warledger::rated {

constexpr System id{"rated"};

/// A battle is one round.
WL_EXTEND(Phase, RatedPhase, Exploits, Tactics, Roll, Mercy);
WL_EXTEND(Modified, RatedModified, Total);
/// `RollKey::nth` counts the ties before it.
constexpr RollKind hundred = RollKind("hundred", Roller::Side).withStream(16);

WL_ENUM(ForceClass, Untrained, Poor, BelowAverage, Fair, Average, Good, Excellent, Elite);
WL_ENUM(Weapons, Ordinary, Good, Excellent);
WL_ENUM(Trait, Mounted, Missiles, LongRange, Magical, Caster, Flying, Swift, Special);
WL_ENUM(Circumstance, Homeland, BeatenFoe, FoeOnMarch, AllyRouted, Favourable, Unfavourable, NightSight, HigherGround,
        OwnGround, Woodcraft, MountsHampered, Mire, SnowOrSand, Holding, Defile, DeepWater, RoughOrWall, Stronghold,
        Immune, PartlyImmune);
WL_ENUM(Exploit, PlanKnown, ThoroughScouting, SomeScouting, Misled, Ambush, GuardsSilenced, GeneralRemoved,
        OfficerRemoved, GeneralsDeed, GeneralsDeedFailed, ChampionsDeed, ChampionsDeedFailed);
WL_ENUM(Fatigue, None, Moderate, Serious);
WL_ENUM(Tactic, Overrun, Attack, Envelop, Trap, Hold, Withdraw);
WL_ENUM(Move, Holds, Advances, Retreats, Routs);

template <class Item>
bool has(const std::vector<Item>& list, Item item) {
    return std::ranges::find(list, item) != list.end();
}

WL_EXTEND(Reason, RatedReason, GeneralLevel, GeneralAbilities, Generalship, Champions, Officers, TroopHd, Victories,
          Routs, Training, WithGeneral, Together, Weapons, SecondWeapon, GoodArmour, Kindred, Monsters, NeverBelowZero,
          ByClass, AsTyped, BasicRating, BattleRating, Numbers, Outclasses, Overflown, Fatigue, Siege, Spared, Tactic);

/// A trait, a circumstance or an exploit as the reason for a term.
template <NamedEnum E>
Reason reasonOf(E item) {
    return Reason(enumKey(item).toStdString());
}

/// An army's training and equipment, which it keeps from battle to battle.
struct Drill {
    std::optional<ForceClass> forceClass; ///< picked, in place of working the rating out
    std::optional<int> basicRating;       ///< or typed
    Decimal officerLevel;
    int trainingWeeks = 0;
    int weeksWithGeneral = 0;
    int monthsTogether = 0;
    Weapons weapons = Weapons::Ordinary;
    bool secondWeapon = false;
    bool goodArmour = false;
    bool kindred = false;
    WL_FIELDS(Drill, forceClass, basicRating, officerLevel, trainingWeeks, weeksWithGeneral, monthsTogether, weapons,
              secondWeapon, goodArmour, kindred)
};

/// What a campaign can know of a side from its heroes and its earlier battles.
struct Past {
    Count champions = 0;
    int victories = 0;
    int routs = 0;
    Fatigue fatigue = Fatigue::None;
    bool spared = false; ///< shown mercy by this foe within the year
    WL_FIELDS(Past, champions, victories, routs, fatigue, spared)
};

/// What the campaign last said. A figure that still equals this follows the campaign; any other was typed over.
struct Known {
    ArmyId army; ///< that leads the side
    Drill drill;
    Past past;
    bool beatenFoe = false;
    WL_FIELDS(Known, army, drill, past, beatenFoe)
};

struct SideModifier {
    QString label;
    int value = 0;
    WL_FIELDS(SideModifier, label, value)
};

/// In BattleSide::options.
struct RatedSide {
    Drill drill;
    Past past;
    std::optional<int> generalship; ///< typed over the general's level and modifiers
    std::optional<Decimal> meanHd;  ///< typed over the troops' own
    std::vector<Circumstance> circumstances;
    bool besieged = false;
    int siegeWeeks = 0;
    std::vector<SideModifier> modifiers;
    Known known;
    WL_FIELDS(RatedSide, drill, past, generalship, meanHd, circumstances, besieged, siegeWeeks, modifiers, known)
};

/// In TroopStats::options.
struct RatedTroop {
    std::optional<std::vector<Trait>> traits; ///< otherwise see traitsOf()
    WL_FIELDS(RatedTroop, traits)
};

/// In HeroStats::options.
struct RatedHero {
    std::optional<int> level; ///< otherwise see levelOf()
    WL_FIELDS(RatedHero, level)
};

constexpr int mostBasicRating = 100'000;
constexpr int mostWeeks = 10'000;

} // namespace warledger::rated
