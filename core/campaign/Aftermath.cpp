#include "core/campaign/Aftermath.h"

#include "core/base/Text.h"
#include "core/battle/Outcome.h"
#include "core/battle/ServiceRecord.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/War.h"

#include <set>

namespace warledger {
namespace {

/// The losses that need not be for good, with their entries and their dates of return.
struct Absence {
    TroopChange loss;
    TroopChange back;
    Count Losses::* count;
    std::optional<Day> SideAftermath::* until;
    LossRule RecoveryRules::* rule;
};
constexpr std::array<Absence, 3> absences{{
    {TroopChange::Wounded, TroopChange::Recovered, &Losses::wounded, &SideAftermath::woundedReturn,
     &RecoveryRules::wounded},
    {TroopChange::Captured, TroopChange::Released, &Losses::captured, &SideAftermath::capturedReturn,
     &RecoveryRules::captured},
    {TroopChange::Scattered, TroopChange::Regrouped, &Losses::scattered, &SideAftermath::scatteredReturn,
     &RecoveryRules::scattered},
}};

/// Everybody as they came, with no losses.
Aftermath unscathed(const Campaign& campaign, const BattleRecord& record, const Forces& forces, PerSide<Fate> fates) {
    Aftermath aftermath{record.id};
    for (const Side side : bothSides) {
        aftermath.sides[side].fate = fates[side];
        for (const Absence& absence : absences) {
            if (const std::optional<int> days = (campaign.settings().recovery.*absence.rule).days)
                aftermath.sides[side].*absence.until = std::min(record.day + *days, latestDay);
        }
    }
    const auto homeOf = [&](const auto& member) {
        const std::vector<ArmyId>& armies = record.sides[member.side].armies;
        return campaign.find(member.origin) || armies.empty() ? ArmyId() : armies.front();
    };
    for (const BattleTroop& troop : forces.troops)
        aftermath.troops.push_back({.troop = troop, .joins = homeOf(troop)});
    for (const BattleHero& hero : forces.heroes)
        aftermath.heroes.push_back({.hero = hero, .after = {hero.supplies}, .joins = homeOf(hero)});
    return aftermath;
}

void captureWhoSurrendered(const Campaign& campaign, Aftermath& aftermath) {
    for (const Side side : bothSides) {
        if (aftermath.sides[side].fate == Fate::Surrendered)
            captureSurvivors(aftermath, side, true, campaign.settings().recovery);
    }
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
    }
    return all;
}

Status enterLosses(Campaign& campaign, BattleRecord& record, const Aftermath& aftermath) {
    std::set<TroopId> touched;
    for (const TroopAftermath& line : aftermath.troops) {
        const BattleTroop& troop = line.troop;
        const bool surrendered = aftermath.sides[troop.side].fate == Fate::Surrendered;
        record.sides[troop.side].casualties += surrendered ? std::max(std::min(line.casualties, line.losses.total()),
                                                                      line.losses.total() - line.losses.captured)
                                                           : line.losses.total();
        const bool isNewcomer = !campaign.find(troop.origin);
        if (troop.count == 0 || (isNewcomer && !line.joins))
            continue;
        const Result<TroopId> id = isNewcomer ? lineFor(campaign, line.joins, troop.name, troop.stats) : troop.origin;
        WL_TRY(id);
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
            if (const std::optional<Day> until = aftermath.sides[troop.side].*absence.until)
                enter(absence.back, count, *until);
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

Status write(Campaign& campaign, BattleRecord record, const Aftermath& aftermath, const BattleSetup& setup,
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
    WL_TRY(enterLosses(campaign, record, aftermath));

    const Result<std::vector<HeroId>> ids = enlistHeroes(campaign, aftermath);
    WL_TRY(ids);
    std::vector<Service> service = battle ? serviceIn(*battle, *ids) : std::vector<Service>(ids->size());
    for (HeroIx position; position < ids->size(); ++position) {
        const HeroId id = (*ids)[position];
        if (!id)
            continue;
        const HeroAftermath& one = aftermath.heroes[position];
        HeroEntry entry = entryBetween(id, conditionBefore(campaign, id, record.day, record.sequence), one.after);
        entry.day = record.day;
        entry.sequence = record.sequence;
        entry.kind = HeroChange::Fought;
        entry.battle = record.id;
        if (!one.hero.stats.tracked)
            entry.hp = 0;
        if (entry.hp != 0 || entry.potions != 0 || entry.spellSlots || entry.status) {
            campaign.put(entry);
            healSince(campaign, id, record.day);
        }
        Service& part = service[position];
        part.hero = id;
        part.battle = record.id;
        part.side = one.hero.side;
        part.commanded = part.commanded || setup.sides[part.side].general == position;
        part.fell = part.fell || one.after.status == HeroStatus::Dead;
        if (!battle && one.hero.stats.tracked)
            part.wounds = std::max(0, one.hero.supplies.hp - one.after.supplies.hp);
        campaign.put(part);
    }
    campaign.put(std::move(record));
    return {};
}

} // namespace

Losses divideLosses(Count casualties, const RecoveryRules& rules) {
    Losses losses;
    for (const Absence& absence : absences)
        losses.*absence.count = casualties * (rules.*absence.rule).percent / 100;
    const Count rest = casualties - losses.total();
    // With no share for the dead, rounding must not kill anybody.
    const auto largest =
        std::ranges::max_element(absences, {}, [&](const Absence& one) { return (rules.*one.rule).percent; });
    const bool noneDie = rules.wounded.percent + rules.captured.percent + rules.scattered.percent == 100;
    (noneDie ? losses.*largest->count : losses.dead) += rest;
    return losses;
}

void setLoss(TroopAftermath& line, Count Losses::* part, Count count) {
    if (part != &Losses::dead)
        line.losses.dead = std::clamp<Count>(line.losses.dead + line.losses.*part - count, 0, line.troop.count);
    line.losses.*part = count;
}

Aftermath proposeAftermath(const Campaign& campaign, BattleId id, const Battle& battle) {
    const BattleRecord* record = campaign.find(id);
    if (!record)
        return {};
    const Outcome outcome = outcomeOf(battle);
    Aftermath aftermath = unscathed(campaign, *record, battle.forces(), outcome.fates);
    for (std::size_t position = 0; position < aftermath.troops.size(); ++position) {
        TroopAftermath& line = aftermath.troops[position];
        line.casualties = outcome.casualties[position];
        line.losses = divideLosses(line.casualties, campaign.settings().recovery);
    }
    for (std::size_t position = 0; position < aftermath.heroes.size(); ++position) {
        HeroAftermath& one = aftermath.heroes[position];
        one.after.supplies = outcome.heroes[position];
        one.down = one.after.supplies.hp == 0;
    }
    captureWhoSurrendered(campaign, aftermath);
    return aftermath;
}

Aftermath proposeResult(const Campaign& campaign, BattleId id, PerSide<Fate> fates) {
    const BattleRecord* record = campaign.find(id);
    if (!record || !record->draft)
        return {};
    Aftermath aftermath = unscathed(campaign, *record, record->draft->forces, fates);
    captureWhoSurrendered(campaign, aftermath);
    return aftermath;
}

void captureSurvivors(Aftermath& aftermath, Side side, bool captured, const RecoveryRules& rules) {
    for (TroopAftermath& line : aftermath.troops) {
        if (line.troop.side != side)
            continue;
        if (captured)
            line.losses.captured += std::max<Count>(0, line.left());
        else
            line.losses.captured = std::min(line.losses.captured, divideLosses(line.casualties, rules).captured);
    }
    for (HeroAftermath& one : aftermath.heroes) {
        if (one.hero.side == side && one.after.status != HeroStatus::Dead)
            one.after.status = captured ? HeroStatus::Captured : HeroStatus::Active;
    }
}

Status validate(const Campaign& campaign, const Aftermath& aftermath) {
    const BattleRecord* record = campaign.find(aftermath.battle);
    if (!record)
        return noLongerThere();
    for (const TroopAftermath& line : aftermath.troops) {
        for (const Count count : {line.losses.dead, line.losses.wounded, line.losses.captured, line.losses.scattered}) {
            if (const Status good = validateCount(count); !good)
                return fail(line.troop.name + ": " + good.error().message);
        }
        if (line.left() < 0)
            return fail(fill(Text::tr("%1: the losses come to %2, but only %3 took the field."), line.troop.name,
                             line.losses.total(), line.troop.count));
    }
    for (const HeroAftermath& one : aftermath.heroes) {
        if (const Status good = validate(one.after.supplies, one.hero.stats); !good)
            return fail(one.hero.name + ": " + good.error().message);
    }
    for (const SideAftermath& side : aftermath.sides) {
        for (const Absence& absence : absences) {
            const Day until = (side.*absence.until).value_or(record->day);
            WL_TRY(validateDay(until));
            if (until < record->day)
                return fail(
                    fill(Text::tr("Nobody can return before the battle, on %1."), campaign.dateText(record->day)));
        }
    }
    return {};
}

Status applyAftermath(Campaign& campaign, const Aftermath& aftermath, const Battle& battle) {
    if (!campaign.find(aftermath.battle))
        return noLongerThere();
    BattleRecord record = *campaign.find(aftermath.battle);
    if (record.status != BattleStatus::UnderWay)
        return fail(fill(Text::tr("%1 is not under way."), record.name));
    if (!battle.isOver())
        return fail(fill(Text::tr("%1 is not over yet."), record.name));
    const Outcome outcome = outcomeOf(battle);
    record.status = BattleStatus::Applied;
    record.ending = outcome.ending;
    record.rounds = outcome.rounds;
    Aftermath decided = aftermath;
    for (const Side side : bothSides)
        decided.sides[side].fate = outcome.fates[side];
    return write(campaign, std::move(record), decided, battle.setup(), &battle);
}

Status applyResult(Campaign& campaign, const Aftermath& aftermath) {
    if (!campaign.find(aftermath.battle))
        return noLongerThere();
    BattleRecord record = *campaign.find(aftermath.battle);
    if (record.status != BattleStatus::Planned)
        return fail(fill(Text::tr("%1 has already begun."), record.name));
    record.status = BattleStatus::ResultOnly;
    record.ending = Ending::Declared;
    const BattleSetup setup = *record.draft;
    return write(campaign, std::move(record), aftermath, setup, nullptr);
}

Aftermath appliedAftermath(const Campaign& campaign, BattleId id, const Forces& forces) {
    const BattleRecord* record = campaign.find(id);
    if (!record)
        return {};
    Aftermath aftermath = unscathed(campaign, *record, forces, {});
    for (const Side side : bothSides)
        aftermath.sides[side] = {record->sides[side].fate};

    // A line's entries were written in one run, which its Dead entry opens.
    std::set<TroopEntryId> claimed;
    const auto readRun = [&](TroopAftermath& line, TroopId troop) {
        bool isOpen = false;
        for (const TroopEntry* entry : campaign.troopLedger().of(troop)) {
            if (entry->battle != id || entry->sequence != record->sequence)
                continue;
            if (entry->kind == TroopChange::Dead) {
                if (isOpen)
                    break;
                isOpen = entry->involved == line.troop.count && claimed.insert(entry->id).second;
                line.losses.dead = isOpen ? -entry->change : 0;
            }
            for (const Absence& absence : absences) {
                if (isOpen && entry->kind == absence.loss)
                    line.losses.*absence.count = -entry->change;
                else if (isOpen && entry->kind == absence.back)
                    aftermath.sides[line.troop.side].*absence.until = entry->day;
            }
        }
        line.casualties = line.losses.total();
        return isOpen;
    };
    for (TroopAftermath& line : aftermath.troops) {
        if (std::exchange(line.joins, {}) == ArmyId()) {
            readRun(line, line.troop.origin);
            continue;
        }
        for (const ArmyId army : record->sides[line.troop.side].armies) {
            for (const Troop* troop : campaign.troops().of(army)) {
                if (!line.joins && troop->name.startsWith(line.troop.name, Qt::CaseInsensitive) &&
                    readRun(line, troop->id))
                    line.joins = army;
            }
        }
    }
    for (HeroAftermath& one : aftermath.heroes) {
        HeroId hero = one.hero.origin;
        if (std::exchange(one.joins, {})) {
            for (const Service& service : campaign.service()) {
                if (service.battle == id && campaign.nameOf(service.hero) == one.hero.name) {
                    hero = service.hero;
                    one.joins = campaign.find(hero)->army;
                }
            }
        }
        if (campaign.find(hero))
            one.after = conditionBefore(campaign, hero, record->day, record->sequence + 1);
        one.down = one.after.supplies.hp == 0;
    }
    return aftermath;
}

} // namespace warledger
