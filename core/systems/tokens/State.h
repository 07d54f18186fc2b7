#pragma once

#include "core/battle/Casualties.h"
#include "core/battle/Progress.h"
#include "core/systems/tokens/Events.h"

namespace warledger::tokens {

WL_ENUM(DuelStage, Open, NoChance, HasChance, Done);

/// What a hero has done this round.
struct HeroRound {
    int total = 0;
    int bonus = 0;
    int damageDice = 0;
    int deed = 0; ///< its row among those of the bonus, from 1; or 0 for none
    bool attacked = false;
    bool damaged = false;
    bool shot = false;
    bool fought = false; ///< a duel, as challenger or as foe
    bool healed = false;
    DuelStage duel = DuelStage::Open;
    DeedEffect deedEffect = DeedEffect::None;

    bool operator==(const HeroRound&) const = default;
};

struct HeroState {
    Side side = FirstSide;
    Engagement engagement = Engagement::Engaged;
    bool tracked = true;
    bool pc = false;
    bool refused = false; ///< has refused a duel in this battle
    int attack = 0;
    int hp = 0;
    int maxHp = 0;
    int potions = 0;
    int fighterLevel = 0;
    int intelligence = 0;
    int wisdom = 0;
    int charisma = 0;
    HeroRound now;

    constexpr bool isStanding() const { return hp > 0; }
    bool operator==(const HeroState&) const = default;
};

/// What a side has done this round.
struct SideRound {
    int plans = 0;
    int heroBonuses = 0;
    int total = 0;
    int inflicts = 0;
    int lost = 0;
    bool rolled = false;
    bool mustCheck = false;
    bool checked = false;
    Verdict verdict = Verdict::Holds;

    bool operator==(const SideRound&) const = default;
};

struct SideState {
    int startTokens = 0;
    int tokens = 0;
    int morale = 7;
    int magicRounds = 0;
    int refusals = 0;
    int recovered = 0;
    int lastRound = 0; ///< of its withdrawal, or 0
    bool obstacle = false;
    bool homes = false;
    std::optional<HeroIx> general;
    std::optional<HeroIx> deputy;
    SideRound now;
    std::vector<int> recoveryRolls; ///< by die; 0, or no element, where it is still to roll

    constexpr int tokensLost() const { return startTokens - tokens; }
    constexpr bool isWithdrawing() const { return lastRound != 0; }
    bool operator==(const SideState&) const = default;
};

inline LostShare lostShare(const SideState& side) {
    return {side.tokensLost(), side.recovered, side.startTokens};
}

/// Planned reinforcements, as a forecast brings them in.
struct Help {
    int round = 0;
    Side side = FirstSide;
    int tokens = 0;
    std::vector<event::HeroJoined> heroes;
    bool operator==(const Help&) const = default;
};

/// A token battle at one moment. It holds no text, so a forecast can copy it cheaply.
struct State : Progress {
    Shared<PreparedRules> rules;
    PerSide<SideState> sides;
    std::vector<HeroState> heroes;
    std::optional<event::FoeMet> meeting; ///< the duel that the table is deciding or fighting

    std::vector<Help> help;
    bool operator==(const State&) const = default;
};

} // namespace warledger::tokens
