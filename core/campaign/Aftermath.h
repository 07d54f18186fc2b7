#pragma once

// What a battle does to the rosters: proposed from its outcome, edited by the GM, applied in one step.

#include "core/campaign/Heroes.h"
#include "core/campaign/Ledger.h"

namespace warledger {

struct TroopAftermath {
    BattleTroop troop;
    Count casualties = 0; ///< by the rules, for comparison
    Losses losses;        ///< what is applied
    /// For a line that came from no roster, the army that it now joins; none to leave it out.
    ArmyId joins;
    Count left() const { return troop.count - losses.total(); }
};

struct HeroAftermath {
    BattleHero hero; ///< as at the start
    HeroCondition after;
    bool down = false; ///< at the end: the GM is to say whether the hero lives
    /// For a hero who came from no roster, the army that they now join; none to leave them out.
    ArmyId joins;
};

struct SideAftermath {
    Fate fate = Fate::Held;
    // The dates of return; none for not until the GM says so.
    std::optional<Day> woundedReturn;
    std::optional<Day> capturedReturn;
    std::optional<Day> scatteredReturn;
};

struct Aftermath {
    BattleId battle;
    PerSide<SideAftermath> sides;
    std::vector<TroopAftermath> troops; ///< by TroopIx
    std::vector<HeroAftermath> heroes;  ///< by HeroIx
};

/// Divides casualties by the campaign's percentages, each share rounded down and the rest dead.
Losses divideLosses(Count casualties, const RecoveryRules& rules);

/// Dividing the losses by hand keeps their sum: the other parts come out of the dead, and go back to them.
void setLoss(TroopAftermath& line, Count Losses::* part, Count count);

/// For a battle that is over. A side that surrendered has its survivors captured.
Aftermath proposeAftermath(const Campaign& campaign, BattleId id, const Battle& battle);
/// For a planned battle that is to be recorded by its result alone: no losses, until the GM enters them.
Aftermath proposeResult(const Campaign& campaign, BattleId id, PerSide<Fate> fates);
/// Makes the side's survivors and heroes captives, or with false sets them free again.
void captureSurvivors(Aftermath& aftermath, Side side, bool captured, const RecoveryRules& rules);
/// The message names the line or hero.
Status validate(const Campaign& campaign, const Aftermath& aftermath);

/// Writes the ledgers, the careers and the result. reopenBattle() takes it all back.
Status applyAftermath(Campaign& campaign, const Aftermath& aftermath, const Battle& battle);
Status applyResult(Campaign& campaign, const Aftermath& aftermath);

/// What was applied for a decided battle, read back from the ledgers. `forces` are the battle's, or its draft's.
Aftermath appliedAftermath(const Campaign& campaign, BattleId id, const Forces& forces);

} // namespace warledger
