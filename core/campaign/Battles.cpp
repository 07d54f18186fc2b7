#include "core/campaign/Battles.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Hardships.h"
#include "core/campaign/war/Upkeep.h"

#include <limits>
#include <set>

namespace warledger {
namespace {

Result<BattleRecord> recordIn(const Campaign& campaign, BattleId battle, BattleStatus status) {
    const BattleRecord* record = campaign.find(battle);
    if (!record)
        return noLongerThere();
    if (record->status != status)
        return fail(
            fill(status == BattleStatus::Planned ? Text::tr("%1 has already begun.") : Text::tr("%1 is not under way."),
                 campaign.nameOf(record->id)));
    return *record;
}

void setDraft(BattleRecord& record, const BattleSetup& setup) {
    record.name = setup.name;
    record.system = setup.system;
    record.status = BattleStatus::Planned;
    record.draft = setup;
    describeSides(record, setup, setup.forces);
}

/// Moves what the battle wrote in the ledgers by some days, or with none takes it out.
void shiftEntries(Campaign& campaign, const BattleRecord& battle, std::optional<int> days) {
    const Campaign before = campaign;
    const auto shift = [&]<class Entry>(Entry entry) {
        entry.day += days.value_or(0);
        if (days)
            campaign.put(entry);
        else
            campaign.erase<Entry>(entry.id);
    };
    std::set<TroopId> troops;
    for (const TroopEntry& entry : before.troopLedger()) {
        if (entry.battle == battle.id) {
            troops.insert(entry.troop);
            shift(entry);
        }
    }
    for (const TroopId troop : troops)
        settleLedger(campaign, troop);
    for (const HeroEntry& entry : before.heroLedger()) {
        if (entry.battle == battle.id) {
            shift(entry);
            healSince(campaign, entry.hero, battle.day + std::min(0, days.value_or(0)));
        }
    }
}

void unapply(Campaign& campaign, const BattleRecord& battle) {
    shiftEntries(campaign, battle, std::nullopt);
    const Campaign before = campaign;
    for (const Service& service : before.service()) {
        if (service.battle == battle.id)
            campaign.erase<Service>(service.id);
    }
}

/// Gives the troops of one side of a file their lines in the campaign, and returns the armies.
Result<std::vector<ArmyId>> adoptTroops(Campaign& campaign, BattleSetup& setup, Side side) {
    const BattleSide& named = setup.sides[side];
    std::vector<ArmyId> armies;
    std::set<ArmyId> founded;
    std::map<TroopId, Count> used;
    for (BattleTroop& troop : setup.forces.troops) {
        if (troop.side != side)
            continue;
        const QString armyName = troop.army.isEmpty() || armyNamed(campaign, named.name) ? named.name : troop.army;
        if (!armyNamed(campaign, armyName)) {
            const Result<ArmyId> made = addArmy(campaign, armyName);
            WL_TRY(made);
            Army army = *campaign.find(*made);
            army.morale = named.morale;
            if (!named.colour.isEmpty() && armies.empty())
                army.colour = named.colour;
            WL_TRY(putArmy(campaign, army));
            founded.insert(army.id);
        }
        const Army army = *armyNamed(campaign, armyName);
        if (std::ranges::count(setup.sides[foeOf(side)].armies, army.id) > 0)
            return fail(fill(Text::tr("%1 cannot be on both sides."), campaign.nameOf(army.id)));
        if (std::ranges::count(armies, army.id) == 0)
            armies.push_back(army.id);
        troop.army = army.name;
        if (founded.contains(army.id)) {
            const Result<TroopId> made = addTroop(campaign, army.id, {troop.name, troop.count, troop.stats});
            WL_TRY(made);
            troop.origin = *made;
            Troop line = *campaign.find(*made);
            line.hidden = troop.hidden;
            campaign.put(line);
            continue;
        }
        const ArmyRoster roster = rosterOn(campaign, army.id, campaign.today());
        auto line = std::ranges::find(roster.lines, troop.name, [](const RosterLine& one) { return one.troop.name; });
        if (line == roster.lines.end())
            line = std::ranges::find_if(roster.lines,
                                        [&](const RosterLine& one) { return isSameName(one.troop.name, troop.name); });
        if (line == roster.lines.end())
            return fail(fill(Text::tr("The army %1 has no troops called %2."), army.name, troop.name));
        troop.origin = line->troop.id;
        if (const Count needed = used[troop.origin] += troop.count; needed > line->count)
            return fail(fill(Text::tr("The army %1 has %2 %3, and the battle needs %4."), campaign.nameOf(army.id),
                             line->count, line->troop.name, needed));
    }
    return armies;
}

Status adoptHeroes(Campaign& campaign, BattleSetup& setup) {
    std::set<HeroId> used;
    for (HeroIx position; position < setup.forces.heroes.size(); ++position) {
        BattleHero& hero = setup.forces.heroes[position];
        const BattleSide& side = setup.sides[hero.side];
        const auto known = std::ranges::find_if(campaign.heroes(), [&](const Hero& one) {
            return !one.retired && !used.contains(one.id) && isSameName(one.name, hero.name) &&
                   (!one.army || std::ranges::count(side.armies, one.army) > 0);
        });
        const Result<HeroId> id = known != campaign.heroes().end()
                                      ? known->id
                                      : addHero(campaign,
                                                {.army = side.armies.empty() ? ArmyId() : side.armies.front(),
                                                 .name = hero.name,
                                                 .stats = hero.stats,
                                                 .general = side.general == position,
                                                 .hidden = hero.hidden},
                                                hero.supplies);
        WL_TRY(id);
        hero.origin = *id;
        used.insert(*id);
    }
    return {};
}

} // namespace

bool isInBattle(const Campaign& campaign, ArmyId army, BattleStatus status) {
    return std::ranges::any_of(
        campaign.battles(), [&](const BattleRecord& battle) { return battle.status == status && battle.sideOf(army); });
}

void describeSides(BattleRecord& record, const BattleSetup& setup, const Forces& forces) {
    for (const Side side : bothSides)
        record.sides[side] = {setup.sides[side].name, colourOf(setup, side), setup.sides[side].armies,
                              forces.headcount(side)};
}

Result<BattleId> planBattle(Campaign& campaign, const BattleSetup& setup, Day day, PlaceId place) {
    WL_TRY(validateDraft(setup));
    WL_TRY(validateDay(day));
    BattleRecord record{.day = day, .place = place};
    setDraft(record, setup);
    return campaign.put(std::move(record));
}

Status updatePlan(Campaign& campaign, BattleId battle, const BattleSetup& setup) {
    Result<BattleRecord> record = recordIn(campaign, battle, BattleStatus::Planned);
    WL_TRY(record);
    WL_TRY(validateDraft(setup));
    // A rename of the record holds, unless the set-up brings a new name itself.
    BattleSetup named = setup;
    if (setup.name == record->draft->name)
        named.name = record->name;
    setDraft(*record, named);
    campaign.put(std::move(*record));
    return {};
}

Status beginBattle(Campaign& campaign, BattleId battle) {
    Result<BattleRecord> record = recordIn(campaign, battle, BattleStatus::Planned);
    WL_TRY(record);
    record->draft->name = record->name;
    Result<Battle> begun = Battle::begin(*record->draft);
    WL_TRY(begun);
    WL_TRY(bringHardships(campaign, *begun, record->day));
    if (record->day > campaign.today())
        WL_TRY(advanceTo(campaign, record->day));
    record->status = BattleStatus::UnderWay;
    record->draft.reset();
    campaign.put(std::move(*record));
    campaign.attachLog(battle, logOf(*begun));
    return {};
}

Result<BattleId> recordBattle(Campaign& campaign, const Battle& battle, bool apply) {
    BattleSetup setup = battle.setup();
    for (const Side side : bothSides)
        setup.sides[side].armies.clear();
    for (const Side side : bothSides) {
        const Result<std::vector<ArmyId>> armies = adoptTroops(campaign, setup, side);
        WL_TRY(armies);
        setup.sides[side].armies = *armies;
        if (setup.sides[side].colour.isEmpty() && !armies->empty())
            setup.sides[side].colour = campaign.find(armies->front())->colour;
    }
    WL_TRY(adoptHeroes(campaign, setup));
    const Result<Battle> adopted = Battle::resume(setup, battle.steps(), battle.cursor());
    WL_TRY(adopted);
    BattleRecord record{
        .name = setup.name, .system = setup.system, .status = BattleStatus::UnderWay, .day = campaign.today()};
    describeSides(record, setup, adopted->forces());
    const BattleId id = campaign.put(std::move(record));
    campaign.attachLog(id, logOf(*adopted));
    if (apply && adopted->isOver())
        WL_TRY(applyAftermath(campaign, proposeAftermath(campaign, id, *adopted), *adopted));
    return id;
}

bool isEarlier(const BattleRecord& a, const BattleRecord& b) {
    const auto key = [](const BattleRecord& battle) {
        return std::tuple(battle.day, battle.sequence == 0 ? std::numeric_limits<qint64>::max() : battle.sequence,
                          battle.id);
    };
    return key(a) < key(b);
}

std::vector<const BattleRecord*> battlesInOrder(const Campaign& campaign) {
    std::vector<const BattleRecord*> battles;
    for (const BattleRecord& battle : campaign.battles())
        battles.push_back(&battle);
    std::ranges::sort(battles, [](const BattleRecord* a, const BattleRecord* b) { return isEarlier(*a, *b); });
    return battles;
}

QString label(BattleStatus status) {
    switch (status) {
    case BattleStatus::Planned: return Text::tr("Planned");
    case BattleStatus::UnderWay: return Text::tr("Under way");
    case BattleStatus::Applied: return Text::tr("Fought");
    case BattleStatus::ResultOnly: break;
    }
    return Text::tr("Result only");
}

QString resultText(const BattleRecord& battle) {
    if (!battle.isDecided())
        return label(battle.status);
    const std::optional<Side> winner = battle.winner();
    return winner ? fill(Text::tr("%1 won"), Name(NameKind::Force, battle.sides[*winner].name)) : Text::tr("A draw");
}

Status reopenBattle(Campaign& campaign, BattleId battle) {
    if (!campaign.find(battle))
        return noLongerThere();
    BattleRecord record = *campaign.find(battle);
    if (!record.isDecided())
        return fail(fill(Text::tr("%1 is still open."), campaign.nameOf(record.id)));
    keepLaterReturns(campaign, record);
    unapply(campaign, record);
    record.status = record.hasLog() ? BattleStatus::UnderWay : BattleStatus::Planned;
    record.ending.reset();
    record.rounds = 0;
    for (RecordSide& side : record.sides) {
        side.casualties = 0;
        side.fate = Fate::Held;
    }
    campaign.put(std::move(record));
    return {};
}

Status replanBattle(Campaign& campaign, BattleId battle, const BattleSetup& setup) {
    Result<BattleRecord> record = recordIn(campaign, battle, BattleStatus::UnderWay);
    WL_TRY(record);
    BattleSetup named = setup;
    named.name = record->name;
    setDraft(*record, named);
    campaign.put(std::move(*record));
    pruneDrafts(campaign);
    return {};
}

Status redateBattle(Campaign& campaign, BattleId battle, Day day) {
    if (!campaign.find(battle))
        return noLongerThere();
    WL_TRY(validateDay(day));
    BattleRecord record = *campaign.find(battle);
    if (day == record.day)
        return {};
    if (record.status != BattleStatus::Planned && day > campaign.today())
        WL_TRY(advanceTo(campaign, day));
    shiftEntries(campaign, record, day - record.day);
    record.day = day;
    campaign.put(std::move(record));
    followBattle(campaign, battle);
    return {};
}

Status deleteBattle(Campaign& campaign, BattleId battle) {
    if (!campaign.find(battle))
        return noLongerThere();
    unapply(campaign, BattleRecord(*campaign.find(battle)));
    campaign.erase<AftermathRecord>(battle);
    campaign.erase<BattleRecord>(battle);
    followBattle(campaign, battle);
    BattleLogs logs = campaign.attachedLogs();
    logs.erase(battle);
    campaign.setAttachedLogs(std::move(logs));
    return {};
}

} // namespace warledger
