#pragma once

// An aftermath as it is stored. Each figure stands beside what it was decided on, so that after a battle is reopened
// the decisions that still apply can be told from those that do not. Pages read it through Aftermath.h.

#include "core/campaign/Ledger.h"

namespace warledger {

// A hero who has fled is free, like one who lives.
WL_ENUM(HeroFate, Lives, Fled, Captured, Dead);

struct LineDecision {
    QString name;
    Side side = FirstSide;
    Count count = 0;      ///< who took the field
    Count casualties = 0; ///< by the dice
    Losses proposed;
    Losses losses;
    ArmyId joins;
    WL_FIELDS(LineDecision, name, side, count, casualties, proposed, losses, joins)
};

struct HeroDecision {
    QString name;
    Side side = FirstSide;
    HeroId hero;       ///< in the campaign, once the aftermath is applied
    HeroSupplies left; ///< by the dice
    HeroSupplies after;
    std::optional<HeroFate> proposed;
    std::optional<HeroFate> fate; ///< none while the GM has yet to choose
    ArmyId joins;
    WL_FIELDS(HeroDecision, name, side, hero, left, after, proposed, fate, joins)
};

/// The days from the battle to each return; none for not until the GM says so.
struct ReturnDays {
    std::optional<int> wounded;
    std::optional<int> captured;
    std::optional<int> scattered;
    WL_FIELDS(ReturnDays, wounded, captured, scattered)
};

struct SideDecision {
    Fate fate = Fate::Held;
    ReturnDays proposed;
    ReturnDays returns;
    WL_FIELDS(SideDecision, fate, proposed, returns)
};

struct Decisions {
    /// The GM has applied these very figures, so those that were left as proposed are decisions too.
    bool confirmed = false;
    PerSide<SideDecision> sides;
    std::vector<LineDecision> troops; ///< by TroopIx
    std::vector<HeroDecision> heroes; ///< by HeroIx
    WL_FIELDS(Decisions, confirmed, sides, troops, heroes)
};

Packed<Decisions> pack(const Decisions& decisions);
/// What comes from a file may be damaged, and is refused with the place.
Result<Decisions> unpack(const Packed<Decisions>& packed);

} // namespace warledger
