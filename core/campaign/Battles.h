#pragma once

// A battle's way through a campaign: Planned, UnderWay, and with its aftermath Applied.

#include "core/campaign/Campaign.h"

namespace warledger {

/// An army's troops, and its heroes who are free to fight, as they stand on that day. It has no units, and
/// no hero who is undercover.
Forces forcesOf(const Campaign& campaign, ArmyId army, Side side, Day day);
BattleHero battleHeroOf(const Campaign& campaign, HeroId hero, Side side, Day day);

/// With the campaign's house rules and a fresh random seed. A side may have no army yet.
BattleSetup newSetup(const Campaign& campaign, const QString& name, System system,
                     const PerSide<std::vector<ArmyId>>& armies, Day day);
/// Makes these the side's armies. Those who were there already stay as they are; the side's name, colour, morale and
/// general follow its armies.
void setArmies(const Campaign& campaign, BattleSetup& setup, Side side, const std::vector<ArmyId>& armies, Day day);
/// Takes everybody's figures from the rosters again, keeping the GM's choices: command, engagement, heroes left out,
/// lines left out (a count of 0), and splits and merges of stacks while the lines are the same.
void refreshSetup(const Campaign& campaign, BattleSetup& setup, Day day);
/// What an army could still send into a battle under way, for action::Reinforce: trim it to what the GM picks.
Forces reinforcementsFrom(const Campaign& campaign, ArmyId army, Side side, const Battle& battle, Day day);

/// Whether the rosters keep it from the players, whatever the battle says.
bool rosterHides(const Campaign& campaign, const BattleTroop& troop);
bool rosterHides(const Campaign& campaign, const Forces& forces, UnitIx unit);

Result<BattleId> planBattle(Campaign& campaign, const BattleSetup& setup, Day day, PlaceId place = {});
/// Replaces a planned battle's set-up. It need only pass validateDraft(). Its date, place, name and `hidden` are
/// plain columns.
Status updatePlan(Campaign& campaign, BattleId battle, const BattleSetup& setup);
/// Opens a planned battle's log. The date advances to the battle's if that is still to come.
Status beginBattle(Campaign& campaign, BattleId battle);

/// Records a battle from a file, today, as under way. A side is the army of its name, which must have those troops,
/// or else a new army. With `apply`, one that is over has its aftermath applied as proposed.
Result<BattleId> recordBattle(Campaign& campaign, const Battle& battle, bool apply);

/// In the order of the war: by day, and within a day as they were decided.
std::vector<const BattleRecord*> battlesInOrder(const Campaign& campaign);
bool isEarlier(const BattleRecord& a, const BattleRecord& b);
QString label(BattleStatus status);
/// "Bear and Wolf tribes won", "A draw", "Planned", "Under way".
QString resultText(const BattleRecord& battle);

// Corrections of the past, for Document::correct(). Later battles keep their own forces and dice.

/// Takes back a decided battle's aftermath: it is under way again at its last die, or planned if it had none.
Status reopenBattle(Campaign& campaign, BattleId battle);
/// Takes a battle under way back to its set-up, dropping its dice. `setup` is Battle::setup().
Status replanBattle(Campaign& campaign, BattleId battle, const BattleSetup& setup);
/// For a battle of any status. Its losses and returns move with it.
Status redateBattle(Campaign& campaign, BattleId battle, Day day);
Status deleteBattle(Campaign& campaign, BattleId battle);

} // namespace warledger
