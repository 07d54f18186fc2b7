#pragma once

// An aftermath as it is stored. Each figure stands beside what it was decided on, so that after a battle is reopened
// the decisions that still apply can be told from those that do not. Pages read it through Aftermath.h.

#include "core/campaign/Aftermath.h"

namespace warledger {

/// See TroopAftermath.
struct LineDecision {
    QString name;
    Side side = FirstSide;
    TroopId troop; ///< in the campaign, if it is there
    Count count = 0;
    Count casualties = 0;
    Losses proposed;
    Losses losses;
    ArmyId joins;
    WL_FIELDS(LineDecision, name, side, troop, count, casualties, proposed, losses, joins)
};

/// See HeroAftermath.
struct HeroDecision {
    QString name;
    Side side = FirstSide;
    HeroId hero; ///< in the campaign, if they are there
    HeroSupplies left;
    HeroSupplies after;
    std::optional<HeroFate> proposed;
    std::optional<HeroFate> fate;
    ArmyId joins;
    WL_FIELDS(HeroDecision, name, side, hero, left, after, proposed, fate, joins)
};

struct Decisions {
    /// The GM has applied these very figures, so those that were left as proposed are decisions too.
    bool confirmed = false;
    PerSide<SideAftermath> sides;
    std::vector<LineDecision> troops; ///< by TroopIx
    std::vector<HeroDecision> heroes; ///< by HeroIx
    std::vector<LaterReturn> laterReturns;
    WL_FIELDS(Decisions, confirmed, sides, troops, heroes, laterReturns)
};

Decisions decisionsOf(const Aftermath& aftermath);
void putDecisions(Campaign& campaign, BattleId battle, const Decisions& decisions);
/// What comes from a file may be damaged, and is refused with the place.
Result<Decisions> unpack(const Packed<Decisions>& packed);
/// None if the battle has none, or they are damaged, which audit() reports.
std::optional<Decisions> decisionsFor(const Campaign& campaign, BattleId battle);
/// Whether they can be read, and, for a decided battle, whether its result, ledgers and careers say the same.
Status auditDecisions(const Campaign& campaign, const AftermathRecord& aftermath);

/// What a decided battle's ledgers and heroes' entries say was applied to `fresh`.
Decisions decisionsInLedgers(const Campaign& campaign, const Aftermath& fresh);
/// Gives each decided battle of a campaign from format 1 its stored aftermath. One whose log cannot be read gets none.
void recoverAftermaths(Campaign& campaign, const std::function<Result<BattleLog>(BattleId)>& logOf);

} // namespace warledger
