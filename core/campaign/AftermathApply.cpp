// Applying an aftermath: its record, and from that the ledgers, the careers and the result.

#include "core/base/Text.h"
#include "core/battle/Feats.h"
#include "core/battle/ServiceRecord.h"
#include "core/battle/Tracker.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Decisions.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Upkeep.h"

#include <set>

namespace warledger {
namespace {

Feat featOf(const Battle& battle, const HeroFeat& feat, const std::vector<HeroId>& ids) {
    const Forces& forces = battle.forces();
    if (feat.unit) {
        const BattleUnit& unit = forces.units[*feat.unit];
        const auto isHidden = [&](const UnitShare& share) { return forces.troops[share.troop].hidden; };
        return {feat.kind, unit.name, unit.shares.empty() ? TroopId() : forces.troops[unit.shares.front().troop].origin,
                HeroId(), unit.hidden || std::ranges::any_of(unit.shares, isHidden)};
    }
    const Fighter& enemy = battle.tracker().fighters[feat.fighter.value_or(0)];
    return {feat.kind, nameOf(battle, enemy), TroopId(), enemy.hero ? ids[*enemy.hero] : HeroId(),
            enemy.hero ? forces.heroes[*enemy.hero].hidden : enemy.foe.hidden};
}

/// Each hero's part in the battle. `ids` are the heroes' own, by HeroIx.
std::vector<Service> serviceIn(const Battle& battle, const std::vector<HeroId>& ids) {
    const ServiceRecord record(battle);
    std::vector<Service> all;
    for (HeroIx hero; hero < ids.size(); ++hero) {
        const HeroPart& part = record.of(hero);
        all.push_back({.commanded = part.commanded,
                       .wounds = part.wounds,
                       .fell = part.fell,
                       .spells = part.spells,
                       .deeds = part.deeds});
        for (const auto& [foe, outcome] : part.duels)
            all.back().duels.push_back({ids[foe], outcome});
        const std::optional<Mission>& mission = battle.setup().mission;
        const BattleHero& who = battle.forces().heroes[hero];
        if (mission && record.mission() != MissionStatus::Open && who.stats.pc && who.side == mission->side) {
            all.back().mission = mission->name;
            all.back().missionWon = record.mission() == MissionStatus::Won;
        }
    }
    for (const HeroFeat& feat : featsIn(battle))
        all[feat.hero].feats.push_back(featOf(battle, feat, ids));
    return all;
}

/// It notes in `decisions` the line that each loss went to.
Status enterLosses(Campaign& campaign, BattleRecord& record, const Aftermath& aftermath, Decisions& decisions) {
    std::set<TroopId> touched;
    for (std::size_t position = 0; position < aftermath.troops.size(); ++position) {
        const TroopAftermath& line = aftermath.troops[position];
        const BattleTroop& troop = line.troop;
        const bool surrendered = aftermath.sides[troop.side].fate == Fate::Surrendered;
        record.sides[troop.side].casualties += surrendered ? std::max(std::min(line.casualties, line.losses.total()),
                                                                      line.losses.total() - line.losses.captured)
                                                           : casualtiesIn(line.losses, aftermath.sides[troop.side]);
        const bool isNewcomer = !campaign.find(troop.origin);
        if (troop.count == 0 || (isNewcomer && !line.joins))
            continue;
        const Result<TroopId> id = isNewcomer ? lineFor(campaign, line.joins, troop.name, troop.stats) : troop.origin;
        WL_TRY(id);
        decisions.troops[position].troop = *id;
        if (Troop made = *campaign.find(*id); troop.hidden && campaign.troopLedger().of(*id).empty()) {
            made.hidden = true;
            campaign.put(made);
        }
        const auto enter = [&](TroopChange kind, Count change, Day day, Count involved = 0) {
            campaign.put(TroopEntry{{}, *id, day, record.sequence, kind, change, involved, record.id});
        };
        if (isNewcomer)
            enter(TroopChange::Reinforced, troop.count, record.day);
        enter(TroopChange::Dead, -line.losses.dead, record.day, troop.count);
        for (const Absence& absence : absences) {
            const Count count = line.losses.*absence.count;
            if (count == 0)
                continue;
            enter(absence.loss, -count, record.day);
            if (const std::optional<int> days = aftermath.sides[troop.side].returns.*absence.days)
                enter(absence.back, count, std::min(record.day + *days, latestDay));
        }
        touched.insert(*id);
        // An army that sent reinforcements has fought too.
        if (const ArmyId army = campaign.find(*id)->army; !record.sideOf(army))
            record.sides[troop.side].armies.push_back(army);
    }
    for (const TroopId id : touched)
        settleLedger(campaign, id);
    return {};
}

/// The campaign's hero for each of the battle's, or none. Newcomers join their armies, once.
Result<std::vector<HeroId>> enlistHeroes(Campaign& campaign, const Aftermath& aftermath) {
    std::vector<HeroId> ids;
    for (const HeroAftermath& one : aftermath.heroes) {
        HeroId id = campaign.find(one.hero.origin) ? one.hero.origin : HeroId();
        if (!id && one.joins) {
            for (const Hero* member : campaign.heroes().of(one.joins))
                id = member->name == one.hero.name ? member->id : id;
            const Result<HeroId> joined = id ? id
                                             : addHero(campaign, {.army = one.joins,
                                                                  .name = one.hero.name,
                                                                  .stats = one.hero.stats,
                                                                  .hidden = one.hero.hidden});
            WL_TRY(joined);
            id = *joined;
        }
        ids.push_back(std::ranges::count(ids, id) > 0 ? HeroId() : id);
    }
    return ids;
}

void enterCondition(Campaign& campaign, const BattleRecord& record, HeroId hero, const HeroAftermath& one) {
    const HeroCondition before = conditionBefore(campaign, hero, record.day, record.sequence);
    // Living through a battle raises nobody from the dead, and frees no captive: such a battle is flagged instead.
    HeroEntry entry = entryBetween(hero, before, {one.after, before.status});
    if (one.fate == HeroFate::Dead)
        entry.status = HeroStatus::Dead;
    else if (one.fate == HeroFate::Captured && before.status != HeroStatus::Dead)
        entry.status = HeroStatus::Captured;
    entry.day = record.day;
    entry.sequence = record.sequence;
    entry.kind = HeroChange::Fought;
    entry.battle = record.id;
    if (!one.hero.stats.tracked)
        entry.hp = 0;
    if (entry.hp != 0 || entry.potions != 0 || entry.spellSlots || entry.status) {
        campaign.put(entry);
        healSince(campaign, hero, record.day);
    }
}

void enterLaterReturns(Campaign& campaign, const BattleRecord& record, const std::vector<LaterReturn>& returns) {
    for (const LaterReturn& later : returns) {
        // One that no longer fits the figures, as the GM has since changed them, is dropped whole.
        Campaign tried = campaign;
        if (bringBack(tried, {later.troop, later.count, record.day + later.days, later.note}, later.kind))
            campaign = std::move(tried);
    }
}

Status write(Campaign& campaign, BattleRecord record, Aftermath aftermath, const BattleSetup& setup,
             const Battle* battle) {
    WL_TRY(validate(campaign, aftermath));
    const Forces& forces = battle ? battle->forces() : setup.forces;
    if (!std::ranges::equal(aftermath.troops, forces.troops, {}, &TroopAftermath::troop) ||
        !std::ranges::equal(aftermath.heroes, forces.heroes, {}, &HeroAftermath::hero))
        return fail(Text::tr("The battle has changed since this aftermath was drawn up."));
    if (record.day > campaign.today())
        WL_TRY(advanceTo(campaign, record.day));
    if (record.sequence == 0)
        record.sequence = campaign.nextSequence();
    describeSides(record, setup, forces);
    for (const Side side : bothSides) {
        std::erase_if(record.sides[side].armies, [&](ArmyId army) { return !campaign.find(army); });
        record.sides[side].fate = aftermath.sides[side].fate;
    }
    for (HeroAftermath& one : aftermath.heroes) {
        const bool isTaken =
            aftermath.sides[one.hero.side].fate == Fate::Surrendered && survivorsAreCaptive(aftermath, one.hero.side);
        one.fate = one.fate.value_or(isTaken ? HeroFate::Captured : HeroFate::Lives);
    }
    Decisions decisions = decisionsOf(aftermath);
    decisions.confirmed = true;
    decisions.laterReturns.clear();
    WL_TRY(enterLosses(campaign, record, aftermath, decisions));

    const Result<std::vector<HeroId>> ids = enlistHeroes(campaign, aftermath);
    WL_TRY(ids);
    std::vector<Service> service = battle ? serviceIn(*battle, *ids) : std::vector<Service>(ids->size());
    for (HeroIx position; position < ids->size(); ++position) {
        const HeroId id = decisions.heroes[position].hero = (*ids)[position];
        if (!id)
            continue;
        const HeroAftermath& one = aftermath.heroes[position];
        enterCondition(campaign, record, id, one);
        Service& part = service[position];
        part.hero = id;
        part.battle = record.id;
        part.side = one.hero.side;
        part.commanded = part.commanded || setup.sides[part.side].general == position;
        part.fate = one.fate.value_or(HeroFate::Lives);
        part.fell = part.fell || part.fate == HeroFate::Dead;
        if (!battle && one.hero.stats.tracked)
            part.wounds = std::max(0, one.hero.supplies.hp - one.after.hp);
        campaign.put(part);
    }
    campaign.put(record);
    putDecisions(campaign, record.id, decisions);
    enterLaterReturns(campaign, record, aftermath.laterReturns);
    followBattle(campaign, record.id);
    return {};
}

} // namespace

Status applyAftermath(Campaign& campaign, const Aftermath& aftermath, const Battle& battle) {
    if (!campaign.find(aftermath.battle))
        return noLongerThere();
    BattleRecord record = *campaign.find(aftermath.battle);
    if (record.status != BattleStatus::UnderWay)
        return fail(fill(Text::tr("%1 is not under way."), campaign.nameOf(record.id)));
    if (!battle.isOver())
        return fail(fill(Text::tr("%1 is not over yet."), campaign.nameOf(record.id)));
    const Outcome outcome = outcomeOf(battle);
    record.status = BattleStatus::Applied;
    record.ending = outcome.ending;
    record.rounds = outcome.rounds;
    Aftermath decided = aftermath;
    for (const Side side : bothSides)
        decided.sides[side].fate = outcome.fates[side];
    return write(campaign, std::move(record), std::move(decided), battle.setup(), &battle);
}

Status applyResult(Campaign& campaign, const Aftermath& aftermath) {
    if (!campaign.find(aftermath.battle))
        return noLongerThere();
    BattleRecord record = *campaign.find(aftermath.battle);
    if (record.status != BattleStatus::Planned)
        return fail(fill(Text::tr("%1 has already begun."), campaign.nameOf(record.id)));
    record.status = BattleStatus::ResultOnly;
    record.ending = Ending::Declared;
    const BattleSetup setup = *record.draft;
    return write(campaign, std::move(record), aftermath, setup, nullptr);
}

void keepLaterReturns(Campaign& campaign, const BattleRecord& battle) {
    std::optional<Decisions> decisions = decisionsFor(campaign, battle.id);
    if (!decisions)
        return;
    for (const TroopEntry& entry : campaign.troopLedger()) {
        if (entry.battle == battle.id && isReturn(entry.kind) && entry.sequence != battle.sequence)
            decisions->laterReturns.push_back(
                {entry.troop, entry.kind, entry.change, entry.day - battle.day, entry.note});
    }
    putDecisions(campaign, battle.id, *decisions);
}

} // namespace warledger
