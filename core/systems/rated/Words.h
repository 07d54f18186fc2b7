#pragma once

// The words and options of rated battles. System.cpp and Wording.cpp have their labels.

#include "core/base/Decimal.h"
#include "core/battle/Setup.h"
#include "core/battle/Sum.h"

#include <algorithm>

namespace warledger::rated {

constexpr System id{2};

/// A battle is one round.
struct RatedPhase {
    static constexpr Phase Exploits{16};
    static constexpr Phase Tactics{17};
    static constexpr Phase Roll{18};
    static constexpr Phase Mercy{19};
};
/// `RollKey::nth` counts the ties before it.
constexpr RollKind hundred{16, Roller::Side};
constexpr Modified sidesTotal{30};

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

/// Every value of one of these enums, in order.
template <NamedEnum E>
std::vector<E> allOf() {
    std::vector<E> all;
    for (qsizetype value = 0; value < enumKeys<E>().size(); ++value)
        all.push_back(static_cast<E>(value));
    return all;
}

template <class Item>
bool has(const std::vector<Item>& list, Item item) {
    return std::ranges::find(list, item) != list.end();
}

struct RatedReason {
    static constexpr Reason GeneralLevel{40};
    static constexpr Reason GeneralAbilities{41};
    static constexpr Reason Generalship{42};
    static constexpr Reason Champions{43};
    static constexpr Reason Officers{44};
    static constexpr Reason TroopHd{45};
    static constexpr Reason Victories{46};
    static constexpr Reason Routs{47};
    static constexpr Reason Training{48};
    static constexpr Reason WithGeneral{49};
    static constexpr Reason Together{50};
    static constexpr Reason Weapons{51};
    static constexpr Reason SecondWeapon{52};
    static constexpr Reason GoodArmour{53};
    static constexpr Reason Kindred{54};
    static constexpr Reason Monsters{55};
    static constexpr Reason NeverBelowZero{56};
    static constexpr Reason ByClass{57};
    static constexpr Reason AsTyped{58};
    static constexpr Reason BasicRating{59};
    static constexpr Reason BattleRating{60};
    static constexpr Reason Numbers{61};
    static constexpr Reason Outclasses{62};
    static constexpr Reason Overflown{63};
    static constexpr Reason Fatigue{64};
    static constexpr Reason Siege{65};
    static constexpr Reason Spared{66};
    static constexpr Reason Tactic{67};

    static constexpr Reason of(Trait trait) { return Reason(static_cast<quint8>(80 + static_cast<int>(trait))); }
    static constexpr Reason of(Circumstance circumstance) {
        return Reason(static_cast<quint8>(90 + static_cast<int>(circumstance)));
    }
    static constexpr Reason of(Exploit exploit) { return Reason(static_cast<quint8>(120 + static_cast<int>(exploit))); }
};

struct RatedRules {
    bool ratioRoundsUp = false;
    WL_FIELDS(RatedRules, ratioRoundsUp)
};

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
