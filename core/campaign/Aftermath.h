#pragma once

// What a battle does to the rosters: proposed from its outcome, edited by the GM, stored at each edit, and applied in
// one step. Aftermath.cpp proposes and edits, AftermathStore.cpp keeps and recalls, and AftermathApply.cpp applies.

#include "core/battle/Outcome.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/Ledger.h"

namespace warledger {

struct TroopAftermath {
    BattleTroop troop;
    Count casualties = 0; ///< by the dice, or by the side's fate
    Losses proposed;
    Losses losses; ///< what is applied
    /// For a line that came from no roster, the army that it now joins; none to leave it out.
    ArmyId joins;
    Count left() const { return troop.count - losses.total(); }
    bool operator==(const TroopAftermath&) const = default;
};

struct HeroAftermath {
    BattleHero hero;   ///< as at the start
    HeroSupplies left; ///< by the dice
    HeroSupplies after;
    std::optional<HeroFate> proposed; ///< none for a hero who is down, or whose unit was wiped out
    std::optional<HeroFate> fate;     ///< none until the GM chooses
    /// For a hero who came from no roster, the army that they now join; none to leave them out.
    ArmyId joins;
    QString lostUnit; ///< the unit that they led, if it was wiped out
    bool isDown() const { return left.hp == 0; }
    bool operator==(const HeroAftermath&) const = default;
};

/// The days from the battle to each return; none for not until the GM says so.
struct ReturnDays {
    std::optional<int> wounded;
    std::optional<int> captured;
    std::optional<int> scattered;
    WL_FIELDS(ReturnDays, wounded, captured, scattered)
};

/// Something of a rule system's own that stays with a side for a while, such as fatigue.
struct Aftereffect {
    QString kind;
    int proposed = 0;
    int days = 0; ///< from the battle to the day on which it is gone
    WL_FIELDS(Aftereffect, kind, proposed, days)
};

/// What a rule system says of one side after a battle: see RuleSystem::proposeTerms().
struct SideTerms {
    std::optional<RecoveryRules> rules; ///< in place of the campaign's
    bool survivorsScatter = false;      ///< the scattered are then no casualties
    std::vector<Aftereffect> effects;
    WL_FIELDS(SideTerms, rules, survivorsScatter, effects)
};

struct SideAftermath {
    Fate fate = Fate::Held;
    ReturnDays proposed;
    ReturnDays returns;
    SideTerms terms;
    WL_FIELDS(SideAftermath, fate, proposed, returns, terms)
};

/// Troops whom the GM had brought back by hand when the battle was reopened. Applying it again brings them back too.
struct LaterReturn {
    TroopId troop;
    TroopChange kind = TroopChange::Recovered;
    Count count = 0;
    int days = 0; ///< after the battle
    QString note;
    WL_FIELDS(LaterReturn, troop, kind, count, days, note)
};

struct Aftermath {
    BattleId battle;
    PerSide<SideAftermath> sides;
    std::vector<TroopAftermath> troops; ///< by TroopIx
    std::vector<HeroAftermath> heroes;  ///< by HeroIx
    std::vector<LaterReturn> laterReturns;
    QStringList lapsed; ///< the GM's earlier decisions that no longer apply, each with the reason
    bool operator==(const Aftermath&) const = default;
};

/// A way of being lost that need not be for good: its entries, its figures and its rule.
struct Absence {
    TroopChange loss;
    TroopChange back;
    Count Losses::* count;
    std::optional<int> ReturnDays::* days;
    LossRule RecoveryRules::* rule;
};
constexpr std::array<Absence, 3> absences{{
    {TroopChange::Wounded, TroopChange::Recovered, &Losses::wounded, &ReturnDays::wounded, &RecoveryRules::wounded},
    {TroopChange::Captured, TroopChange::Released, &Losses::captured, &ReturnDays::captured, &RecoveryRules::captured},
    {TroopChange::Scattered, TroopChange::Regrouped, &Losses::scattered, &ReturnDays::scattered,
     &RecoveryRules::scattered},
}};

// Proposing

/// Divides casualties by the campaign's percentages, each share rounded down and the rest dead.
Losses divideLosses(Count casualties, const RecoveryRules& rules);
/// The same for the sum of a side's lines, with each share spread over them by largest remainders.
std::vector<Losses> divideLosses(const std::vector<Count>& casualties, const RecoveryRules& rules);

/// For a battle that is over, before the GM has decided anything. A side that surrendered has its survivors captured,
/// and one that was declared destroyed has lost everybody.
Aftermath freshAftermath(const Campaign& campaign, BattleId id, const Battle& battle);
/// The same for a battle without dice: no losses but those that the fates call for.
Aftermath freshResult(const Campaign& campaign, BattleId id, const Forces& forces, PerSide<Fate> fates);
/// How a side's casualties came about, in a line or several.
QStringList proposalWorking(const Battle& battle, Side side);

// The stored record

/// freshAftermath(), with each of the GM's stored decisions that still applies.
Aftermath proposeAftermath(const Campaign& campaign, BattleId id, const Battle& battle);
/// freshResult() likewise, for a planned battle.
Aftermath proposeResult(const Campaign& campaign, BattleId id, PerSide<Fate> fates);
/// The fates of the stored aftermath, if there is one.
std::optional<PerSide<Fate>> storedFates(const Campaign& campaign, BattleId id);
/// Stores it for a battle that is not decided. It need not pass validate().
Status keepDraft(Campaign& campaign, const Aftermath& aftermath);
/// What was applied for a decided battle. `forces` are the battle's, or its draft's.
Aftermath appliedAftermath(const Campaign& campaign, BattleId id, const Forces& forces);
/// What every report and picture tells of a battle: as applied, or else as drafted. None before it is over.
std::optional<Aftermath> standingAftermath(const Campaign& campaign, BattleId id, const Battle& battle);
/// The battle's outcome with the aftermath's figures in place of the dice's.
Outcome outcomeOf(const Battle& battle, const Aftermath& aftermath);

// Editing

/// Divides a line's losses afresh, so that its side's shares stay as near the percentages as they can.
void setLost(Aftermath& aftermath, TroopIx troop, Count lost, const RecoveryRules& usual);
/// Dividing the losses by hand keeps their sum: the others come out of the dead, and go back to them.
void setLoss(TroopAftermath& line, Count Losses::* part, Count count);
/// Makes the side's survivors and heroes captives, or with false sets them free again.
void captureSurvivors(Aftermath& aftermath, Side side, bool captured, const RecoveryRules& rules);
/// Whether the side has captives, and nobody left besides.
bool survivorsAreCaptive(const Aftermath& aftermath, Side side);
Losses lossesOf(const Aftermath& aftermath, Side side);
/// All of the side's or a line's losses, but for survivors whom the rules scatter.
Count casualtiesIn(const Losses& losses, const SideAftermath& side);
/// "30 dead" and "7 wounded", with each number as `wording` has it.
QStringList partsOf(const Losses& losses, const std::function<QString(Count)>& wording);
QString label(HeroFate fate);
/// For a career: "Died", "Fell, and fled". Empty for a hero who stood to the end and is free.
QString fateText(const Service& service);

Status validate(const TroopAftermath& line);
/// The message names the line or hero.
Status validate(const Campaign& campaign, const Aftermath& aftermath);
/// A sentence for each hero who began the battle with other hp, potions or slots than the campaign has for that
/// moment. Applying the aftermath books the difference to the battle.
QStringList heroDifferences(const Campaign& campaign, BattleId id, const Forces& forces);

// Applying

/// Stores the aftermath, and writes the ledgers, the careers and the result from it. A hero whose fate is not chosen
/// lives, as a captive if the survivors are. reopenBattle() takes back all but the stored aftermath.
Status applyAftermath(Campaign& campaign, const Aftermath& aftermath, const Battle& battle);
Status applyResult(Campaign& campaign, const Aftermath& aftermath);

} // namespace warledger
