#include "core/campaign/Heroes.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Players.h"
#include "core/campaign/war/Upkeep.h"

#include <limits>

namespace warledger {
namespace {

constexpr qint64 endOfDay = std::numeric_limits<qint64>::max();

void fold(HeroCondition& condition, const HeroEntry& entry, const HeroStats& stats) {
    HeroSupplies& left = condition.supplies;
    if (stats.tracked)
        left.hp = std::clamp(left.hp + entry.hp, 0, stats.maxHp);
    left.potions = std::clamp(left.potions + entry.potions, 0, limits::supplies);
    if (entry.spellSlots) {
        for (std::size_t level = 0; level < left.spellSlots.size(); ++level)
            left.spellSlots[level] =
                std::clamp(left.spellSlots[level] + (*entry.spellSlots)[level], 0, stats.maxSlots[level]);
    }
    condition.status = entry.statusAfter(condition.status);
}

HeroCondition fresh(const HeroStats& stats) {
    return {{stats.maxHp, 0, stats.maxSlots}};
}

HeroCondition afterRest(HeroCondition condition, const HeroStats& stats, const RecoveryRules& rules, int nights) {
    if (nights <= 0 || condition.status == HeroStatus::Dead)
        return condition;
    const qint64 hp = condition.supplies.hp + qint64{rules.hpPerDay} * nights;
    condition.supplies.hp = static_cast<int>(std::min<qint64>(hp, stats.maxHp));
    if (rules.slotsReturn)
        condition.supplies.spellSlots = stats.maxSlots;
    return condition;
}

} // namespace

std::vector<const HeroEntry*> entriesOf(const Campaign& campaign, HeroId hero) {
    std::vector<const HeroEntry*> entries = campaign.heroLedger().of(hero);
    std::ranges::sort(entries, {},
                      [](const HeroEntry* entry) { return std::tuple(entry->day, entry->sequence, entry->id); });
    return entries;
}

HeroCondition conditionBefore(const Campaign& campaign, HeroId hero, Day day, qint64 sequence) {
    if (!campaign.find(hero))
        return {};
    const HeroStats stats = heroOn(campaign, hero, day).stats;
    const RecoveryRules& rules = campaign.settings().recovery;
    HeroCondition condition = fresh(stats);
    Day since = day;
    for (const HeroEntry* entry : entriesOf(campaign, hero)) {
        if (std::pair(entry->day, entry->sequence) >= std::pair(day, sequence)) {
            if (entry->kind != HeroChange::Rested || day > campaign.today())
                break;
            // The day lies within a rest, of which a part has passed.
            HeroCondition rested = afterRest(condition, stats, rules, day - since);
            rested.supplies.hp = std::min(rested.supplies.hp, condition.supplies.hp + entry->hp);
            return rested;
        }
        fold(condition, *entry, stats);
        since = entry->day;
    }
    return afterRest(condition, stats, rules, day - campaign.today());
}

HeroCondition conditionOf(const Campaign& campaign, HeroId hero, Day day) {
    return conditionBefore(campaign, hero, day, endOfDay);
}

HeroEntry entryBetween(HeroId hero, const HeroCondition& before, const HeroCondition& after) {
    HeroEntry entry{.hero = hero,
                    .hp = after.supplies.hp - before.supplies.hp,
                    .potions = after.supplies.potions - before.supplies.potions};
    if (after.supplies.spellSlots != before.supplies.spellSlots)
        std::ranges::transform(after.supplies.spellSlots, before.supplies.spellSlots,
                               entry.spellSlots.emplace().begin(), std::minus());
    if (after.status != before.status)
        entry.status = after.status;
    return entry;
}

QString label(HeroStatus status) {
    if (status == HeroStatus::Active)
        return Text::tr("Active");
    return status == HeroStatus::Captured ? Text::tr("Captured") : Text::tr("Dead");
}

void healSince(Campaign& campaign, HeroId hero, Day from) {
    const Campaign before = campaign;
    const HeroStats stats = heroOn(before, hero, before.today()).stats;
    const int rate = before.settings().recovery.hpPerDay;
    HeroCondition condition = fresh(stats);
    Day restedUntil = from;
    // Rest comes in the morning, with sequence 0, before whatever else happens that day.
    const auto rest = [&](Day day) {
        day = std::min(day, before.today());
        const HeroCondition rested = afterRest(condition, stats, before.settings().recovery, day - restedUntil);
        const Day began = std::exchange(restedUntil, std::max(restedUntil, day));
        if (rested == condition)
            return;
        HeroEntry entry = entryBetween(hero, std::exchange(condition, rested), rested);
        entry.day = began + (entry.hp > 0 ? (entry.hp + rate - 1) / rate : 1); // when there was no more to regain
        entry.kind = HeroChange::Rested;
        campaign.put(entry);
    };
    for (const HeroEntry* entry : entriesOf(before, hero)) {
        if (entry->kind == HeroChange::Rested && entry->day > from) {
            campaign.erase<HeroEntry>(entry->id);
        } else {
            rest(entry->day);
            fold(condition, *entry, stats);
        }
    }
    rest(before.today());
}

Result<HeroId> addHero(Campaign& campaign, const Hero& hero, const std::optional<HeroSupplies>& supplies) {
    Hero made = hero;
    made.id = {};
    made.name = hero.name.trimmed();
    made.joined = hero.joined.value_or(campaign.today());
    WL_TRY(validateName(made.name));
    WL_TRY(validate(made.stats));
    const HeroId id = campaign.put(made);
    if (supplies)
        WL_TRY(setCondition(campaign, id, {*supplies}));
    if (made.stats.pc)
        markFirstPlayers(campaign);
    return id;
}

Status setCondition(Campaign& campaign, HeroId hero, const HeroCondition& condition) {
    if (!campaign.find(hero))
        return noLongerThere();
    const Day today = campaign.today();
    const HeroStats stats = heroOn(campaign, hero, today).stats;
    HeroCondition wanted = condition;
    if (!stats.tracked)
        wanted.supplies.hp = stats.maxHp;
    WL_TRY(validate(wanted.supplies, stats));
    if (conditionOf(campaign, hero, today) == wanted)
        return {};
    // A run of edits makes one entry.
    if (const auto entries = entriesOf(campaign, hero);
        !entries.empty() && entries.back()->day == today &&
        (entries.back()->kind == HeroChange::Adjusted || entries.back()->kind == HeroChange::Raised))
        campaign.erase<HeroEntry>(entries.back()->id);
    if (const HeroCondition before = conditionOf(campaign, hero, today); before != wanted) {
        HeroEntry entry = entryBetween(hero, before, wanted);
        if (before.status == HeroStatus::Dead && entry.status)
            entry.kind = HeroChange::Raised;
        entry.day = today;
        entry.sequence = campaign.nextSequence();
        campaign.put(entry);
    }
    return {};
}

bool hasHistory(const Campaign& campaign, HeroId hero) {
    const Hero* who = campaign.find(hero);
    // Who is in a battle under way is in its log, so any such battle counts for a hero of no army.
    const auto mayBeFighting = [&](const BattleRecord& battle) {
        return battle.status == BattleStatus::UnderWay &&
               (!who->army || battle.sideOf(who->army) || battle.sideOf(heroOn(campaign, hero, battle.day).army));
    };
    const auto isFate = [&](const HeroEntry* entry) { return entry->status && entry->day < campaign.today(); };
    const auto isPast = [&](const HeroPast* past) { return past->day < campaign.today(); };
    const auto hasWritten = [hero](const Letter& letter) {
        return letter.sender == hero || letter.recipient == hero || letter.interceptor == hero;
    };
    return who && (!campaign.service().of(hero).empty() || !campaign.table<SentDispatch>().of(hero).empty() ||
                   std::ranges::any_of(campaign.table<Letter>(), hasWritten) ||
                   std::ranges::any_of(campaign.heroLedger().of(hero), isFate) ||
                   std::ranges::any_of(campaign.table<HeroPast>().of(hero), isPast) ||
                   std::ranges::any_of(campaign.battles(), mayBeFighting));
}

Status removeHero(Campaign& campaign, HeroId hero) {
    const Campaign before = campaign;
    if (!before.find(hero))
        return noLongerThere();
    if (hasHistory(before, hero)) {
        Hero retired = heroOn(before, hero, before.today());
        retired.retired = true;
        return putHero(campaign, retired, before.today());
    }
    for (const HeroEntry* entry : before.heroLedger().of(hero))
        campaign.erase<HeroEntry>(entry->id);
    campaign.erase<Hero>(hero);
    dropOrphans(campaign);
    pruneDrafts(campaign);
    return {};
}

Career careerOf(const Campaign& campaign, HeroId hero) {
    Career career;
    for (const Service* service : campaign.service().of(hero)) {
        career.battles.push_back(*service);
        const std::optional<Side> winner = campaign.find(service->battle)->winner();
        career.victories += winner == service->side ? 1 : 0;
        if (service->commanded && !winner)
            ++career.commandsDrawn;
        else if (service->commanded)
            ++(winner == service->side ? career.commandsWon : career.commandsLost);
        career.deeds += static_cast<int>(service->deeds.size());
        for (const Duel& duel : service->duels) {
            career.duelsFought += duel.outcome <= DuelOutcome::Drawn ? 1 : 0;
            career.duelsWon += duel.outcome == DuelOutcome::Won ? 1 : 0;
            career.duelsLost += duel.outcome == DuelOutcome::Lost ? 1 : 0;
        }
        career.spells += service->spells;
        career.wounds += service->wounds;
        career.falls += service->fell ? 1 : 0;
    }
    std::ranges::sort(career.battles, [&](const Service& a, const Service& b) {
        return isEarlier(*campaign.find(a.battle), *campaign.find(b.battle));
    });
    return career;
}

QString describe(const Campaign& campaign, const Duel& duel) {
    const QString foe = campaign.find(duel.foe) ? campaign.nameOf(duel.foe) : Text::tr("an enemy champion");
    switch (duel.outcome) {
    case DuelOutcome::Won: return fill(Text::tr("Won a duel with %1"), foe);
    case DuelOutcome::Lost: return fill(Text::tr("Lost a duel with %1"), foe);
    case DuelOutcome::Refused: return fill(Text::tr("Refused a challenge from %1"), foe);
    case DuelOutcome::FoeRefused: return fill(Text::tr("Challenged %1, who refused"), foe);
    case DuelOutcome::Drawn: break;
    }
    return fill(Text::tr("Fought %1 to a standstill"), foe);
}

QStringList featTexts(const Service& service) {
    const QStringList patterns{Text::tr("Led %1"),       Text::tr("Rallied %1"), Text::tr("Routed %1"),
                               Text::tr("Wiped out %1"), Text::tr("Felled %1"),  Text::tr("Lost all of %1")};
    QStringList texts;
    for (const FeatKind kind : allOf<FeatKind>()) {
        QStringList names;
        for (const Feat& feat : service.feats) {
            if (feat.kind == kind)
                names << feat.name;
        }
        names.removeDuplicates();
        if (!names.isEmpty())
            texts << fill(patterns[static_cast<qsizetype>(kind)], joinedInOrder(names, ", "));
    }
    return texts;
}

QString missionText(const Service& service) {
    if (service.mission.isEmpty())
        return {};
    return fill(service.missionWon ? Text::tr("Accomplished the mission: %1") : Text::tr("Failed in the mission: %1"),
                service.mission);
}

std::vector<FallenHero> fallenHeroes(const Campaign& campaign) {
    std::vector<FallenHero> fallen;
    for (const Hero& hero : campaign.heroes()) {
        FallenHero last{hero.id, HeroStatus::Active};
        for (const HeroEntry* entry : entriesOf(campaign, hero.id)) {
            if (entry->statusAfter(last.status) != last.status && entry->day <= campaign.today())
                last = {hero.id, entry->statusAfter(last.status), entry->day, entry->battle};
        }
        if (last.status != HeroStatus::Active)
            fallen.push_back(last);
    }
    std::ranges::sort(fallen, {}, [](const FallenHero& one) { return std::pair(one.day, one.hero); });
    return fallen;
}

} // namespace warledger
