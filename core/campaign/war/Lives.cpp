#include "core/campaign/war/Lives.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Players.h"
#include "core/campaign/war/Sorting.h"
#include "core/campaign/war/SupplyAccounts.h"

#include <set>

namespace warledger {
namespace {

/// A spell that is written down is no event in a life.
HeroStats withoutSpells(HeroStats stats) {
    stats.spells.clear();
    return stats;
}

std::vector<const HeroPast*> pastsOf(const Campaign& campaign, HeroId hero) {
    std::vector<const HeroPast*> pasts = campaign.table<HeroPast>().of(hero);
    sortStably(pasts, &HeroPast::day);
    return pasts;
}

/// The part of a Hero or a HeroPast that changes with the date.
template <class State>
auto stateOf(State& state) {
    return std::tie(state.army, state.stats, state.retired, state.undercoverFor);
}

template <class From, class To>
void copyState(const From& from, To& to) {
    stateOf(to) = stateOf(from);
}

/// The name of whoever beat the hero in that battle, or empty.
Name foeIn(const Campaign& campaign, HeroId hero, const BattleRecord& battle) {
    for (const Service* service : campaign.service().of(hero)) {
        const RecordSide& foe = battle.sides[foeOf(service->side)];
        if (service->battle == battle.id)
            return foe.armies.empty() ? campaign.nameOf(NameKind::Force, foe.name)
                                      : campaign.nameOf(factionIn(campaign, foe.armies.front(), battle));
    }
    return {};
}

/// Unless the GM has named a prison, the captive stays at the battle's place for as long as the captors have it: they
/// hold it, or nobody does and they were not beaten there.
Captivity captivityIn(const Campaign& campaign, const HeroEntry& entry, Day day) {
    const BattleRecord* battle = campaign.find(entry.battle);
    if (entry.captivity || !battle)
        return entry.captivity.value_or(Captivity());
    const FactionId captor = findFaction(campaign, foeIn(campaign, entry.hero, *battle));
    const FactionId holder = holderOf(campaign, battle->place, day);
    const bool captorsLost = std::ranges::any_of(campaign.service().of(entry.hero), [&](const Service* service) {
        return service->battle == battle->id && service->side == battle->winner();
    });
    return {captor, (holder ? holder == captor : !captorsLost) ? battle->place : PlaceId()};
}

QString captiveText(const Campaign& campaign, const HeroEntry& entry, const Name& name, bool isNew) {
    const Captivity held = captivityIn(campaign, entry, entry.day);
    const BattleRecord* battle = campaign.find(entry.battle);
    const Name captor = held.captor || !battle ? campaign.nameOf(held.captor) : foeIn(campaign, entry.hero, *battle);
    QString text = fill(isNew ? Text::tr("%1 was taken captive") : Text::tr("%1 was held"), name);
    if (!captor.isEmpty())
        text = fill(Text::tr("%1 by %2"), text, captor);
    if (battle || held.place)
        text = fill(isNew && !battle ? Text::tr("%1, and held at %2") : Text::tr("%1 at %2"), text,
                    battle ? campaign.nameOf(battle->id) : campaign.nameOf(held.place));
    if (held.ransom > Decimal())
        text = fill(Text::tr("%1, for a ransom of %2"), text, amountText(campaign, held.ransom, true));
    return text;
}

QString freedText(const Campaign& campaign, const HeroEntry& entry, const Name& name, HeroStatus was) {
    if (was == HeroStatus::Dead)
        return fill(Text::tr("%1 came back to life"), name);
    if (entry.kind == HeroChange::Ransomed && entry.captivity)
        return fill(Text::tr("%1 was ransomed for %2"), name, amountText(campaign, entry.captivity->ransom, true));
    return fill(entry.kind == HeroChange::Escaped ? Text::tr("%1 escaped") : Text::tr("%1 was set free"), name);
}

void addChanges(const Campaign& campaign, const HeroPast& past, std::vector<LifeEvent>& life) {
    using Kind = LifeEvent::Kind;
    const Hero after = heroOn(campaign, past.hero, past.day);
    const auto add = [&](Kind kind, const QString& text) { life.push_back({kind, past.day, text, {}, past.id}); };
    const Name from = campaign.nameOf(past.army);
    const Name to = campaign.nameOf(after.army);
    if (past.army && after.army && past.army != after.army)
        add(Kind::Moved, fill(Text::tr("%1 left %2 for %3"), campaign.nameOf(after.id), from, to));
    else if (past.army != after.army)
        add(Kind::Moved, fill(after.army ? Text::tr("%1 joined %2") : Text::tr("%1 left %2"), campaign.nameOf(after.id),
                              after.army ? to : from));
    if (after.stats.fighterLevel > past.stats.fighterLevel)
        add(Kind::Levelled, fill(Text::tr("%1 reached level %2"), campaign.nameOf(after.id), after.stats.fighterLevel));
    else if (after.stats.casterLevel > past.stats.casterLevel)
        add(Kind::Levelled,
            fill(Text::tr("%1 reached caster level %2"), campaign.nameOf(after.id), after.stats.casterLevel));
    else if (withoutSpells(after.stats) != withoutSpells(past.stats))
        add(Kind::Changed, fill(Text::tr("The figures of %1 changed"), campaign.nameOf(after.id)));
    if (past.undercoverFor != after.undercoverFor && (after.undercoverFor || past.army == after.army))
        add(Kind::Undercover, after.undercoverFor
                                  ? fill(Text::tr("%1 went undercover for %2"), campaign.nameOf(after.id),
                                         campaign.nameOf(after.undercoverFor))
                                  : fill(Text::tr("%1 stopped spying"), campaign.nameOf(after.id)));
    if (past.retired != after.retired)
        add(Kind::Retired, fill(after.retired ? Text::tr("%1 left the war") : Text::tr("%1 came back to the war"),
                                campaign.nameOf(after.id)));
}

Status enterFate(Campaign& campaign, HeroEntry entry) {
    WL_TRY(validateDay(entry.day));
    entry.sequence = entry.sequence != 0 ? entry.sequence : campaign.nextSequence();
    campaign.put(entry);
    if (entry.status == HeroStatus::Dead && entry.day < campaign.today())
        healSince(campaign, entry.hero, entry.day);
    return {};
}

Status checkOwnEvent(const Campaign& campaign, HeroId hero, const LifeEvent& event) {
    if (!campaign.find(hero) || (event.past && !campaign.table<HeroPast>().find(event.past)) ||
        (event.entry && !campaign.heroLedger().find(event.entry)))
        return noLongerThere();
    if (event.battle)
        return fail(Text::tr("This comes from a battle. Reopen the battle to change it."));
    return {};
}

} // namespace

Hero heroOn(const Campaign& campaign, HeroId hero, Day day) {
    Hero then = *campaign.find(hero);
    for (const HeroPast* past : pastsOf(campaign, hero)) {
        if (past->day > day) {
            copyState(*past, then);
            break;
        }
    }
    return then;
}

std::vector<Hero> heroesOn(const Campaign& campaign, ArmyId army, Day day) {
    std::set<HeroId> candidates;
    for (const Hero* hero : campaign.heroes().of(army))
        candidates.insert(hero->id);
    for (const HeroPast& past : campaign.table<HeroPast>()) {
        if (past.army == army && past.day > day)
            candidates.insert(past.hero);
    }
    std::vector<Hero> heroes;
    for (const HeroId id : candidates) {
        // Like a troop line, a hero who joins later is on today's roster, to be seen and edited.
        if (Hero hero = heroOn(campaign, id, day);
            hero.army == army && (hero.joined.value_or(day) <= day || day >= campaign.today()))
            heroes.push_back(std::move(hero));
    }
    std::ranges::sort(heroes, {}, &Hero::rank);
    return heroes;
}

Status putHero(Campaign& campaign, const Hero& edited, Day day) {
    const Campaign before = campaign;
    if (!before.find(edited.id))
        return noLongerThere();
    Hero was = heroOn(before, edited.id, day);
    Hero hero = edited;
    if (hero.army != was.army && hero.undercoverFor == was.undercoverFor)
        hero.undercoverFor = {};
    // Whose character it is has no date, as it is no event in a life.
    const bool becomesPc = !std::exchange(was.stats.pc, hero.stats.pc) && hero.stats.pc;
    const auto carryOn = [&](auto& later) {
        const auto follow = [](auto& value, const auto& old, const auto& now) { value = value == old ? now : value; };
        follow(later.army, was.army, hero.army);
        follow(later.stats, was.stats, hero.stats);
        follow(later.retired, was.retired, hero.retired);
        follow(later.undercoverFor, was.undercoverFor, hero.undercoverFor);
    };
    const auto pasts = pastsOf(before, hero.id);
    for (const HeroPast* row : pasts) {
        HeroPast past = *row;
        past.stats.pc = hero.stats.pc;
        if (past.day > day)
            carryOn(past);
        if (past.day == day && stateOf(past) == stateOf(hero))
            campaign.erase<HeroPast>(past.id);
        else
            campaign.put(past);
    }
    const bool isNew = was.joined && *was.joined >= day;
    if (!isNew && stateOf(was) != stateOf(hero) && std::ranges::count(pasts, day, &HeroPast::day) == 0) {
        HeroPast ended{.hero = hero.id, .day = day};
        copyState(was, ended);
        campaign.put(ended);
    }
    Hero latest = hero;
    copyState(*before.find(hero.id), latest);
    latest.stats.pc = hero.stats.pc;
    carryOn(latest);
    campaign.put(latest);
    if (becomesPc || (hero.stats.pc && (hero.army != was.army || hero.hidden != was.hidden)))
        markFirstPlayers(campaign);
    return {};
}

std::optional<Captivity> captivityOn(const Campaign& campaign, HeroId hero, Day day) {
    std::optional<Captivity> held;
    HeroStatus status = HeroStatus::Active;
    for (const HeroEntry* entry : entriesOf(campaign, hero)) {
        if (entry->day > day)
            break;
        status = entry->statusAfter(status);
        if (status != HeroStatus::Captured)
            held.reset();
        else if (entry->status || entry->captivity)
            held = captivityIn(campaign, *entry, day);
    }
    return held;
}

Status holdCaptive(Campaign& campaign, HeroId hero, const Captivity& captivity, Day day) {
    if (!campaign.find(hero))
        return noLongerThere();
    WL_TRY(validateAmount(captivity.ransom));
    if (captivity.due && *captivity.due < day)
        return fail(Text::tr("The ransom cannot be due before it is asked."));
    const HeroStatus status = conditionOf(campaign, hero, day).status;
    if (status == HeroStatus::Dead)
        return fail(fill(Text::tr("%1 is dead on %2."), campaign.nameOf(hero), campaign.dateText(day)));
    HeroEntry entry{.hero = hero, .day = day, .kind = HeroChange::Held};
    for (const HeroEntry* old : entriesOf(campaign, hero)) {
        if (status == HeroStatus::Captured && old->day == day && old->kind == HeroChange::Held)
            entry = *old;
    }
    if (status != HeroStatus::Captured)
        entry.status = HeroStatus::Captured;
    entry.captivity = captivity;
    return enterFate(campaign, entry);
}

Status freeCaptive(Campaign& campaign, HeroId hero, HeroChange how, Day day, Decimal ransom, FactionId payer) {
    std::optional<Captivity> held = captivityOn(campaign, hero, day);
    if (!held)
        return fail(fill(Text::tr("%1 is no captive on %2."), campaign.nameOf(hero), campaign.dateText(day)));
    WL_TRY(validateAmount(ransom));
    HeroEntry entry{.hero = hero, .day = day, .sequence = campaign.nextSequence(), .kind = how};
    entry.status = HeroStatus::Active;
    if (how == HeroChange::Ransomed && ransom > Decimal()) {
        entry.captivity = Captivity{.captor = held->captor, .ransom = ransom};
        const ArmyPositions positions(campaign);
        const SupplyAccounts supplies(positions);
        const auto kept = [&](FactionId faction) {
            return supplies.balanceOf({.faction = faction}) ? Account{.faction = faction} : Account();
        };
        if (kept(payer) != kept(held->captor))
            WL_TRY(enterDealing(
                campaign, {EntryKind::Ransom, ransom, kept(payer), kept(held->captor), day, campaign.nameOf(hero)},
                entry.sequence));
    }
    return enterFate(campaign, entry);
}

Status killHero(Campaign& campaign, HeroId hero, Day day) {
    if (!campaign.find(hero))
        return noLongerThere();
    if (conditionOf(campaign, hero, day).status == HeroStatus::Dead)
        return fail(fill(Text::tr("%1 is dead on %2."), campaign.nameOf(hero), campaign.dateText(day)));
    return enterFate(campaign, {.hero = hero, .day = day, .status = HeroStatus::Dead});
}

std::vector<LifeEvent> lifeOf(const Campaign& campaign, HeroId hero) {
    using Kind = LifeEvent::Kind;
    const Hero& who = *campaign.find(hero);
    std::vector<LifeEvent> life;
    if (who.joined) {
        const ArmyId army = heroOn(campaign, hero, *who.joined).army;
        life.push_back({Kind::Joined, *who.joined,
                        army ? fill(Text::tr("%1 joined %2"), campaign.nameOf(who.id), campaign.nameOf(army))
                             : fill(Text::tr("%1 came into the war"), campaign.nameOf(who.id))});
    }
    for (const HeroPast* past : pastsOf(campaign, hero))
        addChanges(campaign, *past, life);
    HeroStatus status = HeroStatus::Active;
    for (const HeroEntry* entry : entriesOf(campaign, hero)) {
        const HeroStatus was = std::exchange(status, entry->statusAfter(status));
        const auto add = [&](Kind kind, const QString& text) {
            life.push_back({kind, entry->day, text, entry->battle, {}, entry->id});
        };
        if (status == HeroStatus::Captured && (was != status || entry->captivity))
            add(was == status ? Kind::Held : Kind::Captured,
                captiveText(campaign, *entry, campaign.nameOf(who.id), was != status));
        else if (status == HeroStatus::Dead && was != status)
            add(Kind::Died,
                entry->battle ? fill(Text::tr("%1 died at %2"), campaign.nameOf(who.id), campaign.nameOf(entry->battle))
                              : fill(Text::tr("%1 died"), campaign.nameOf(who.id)));
        else if (was != status)
            add(Kind::Freed, freedText(campaign, *entry, campaign.nameOf(who.id), was));
    }
    sortStably(life, &LifeEvent::day);
    return life;
}

Status redateLifeEvent(Campaign& campaign, HeroId hero, const LifeEvent& event, Day day) {
    WL_TRY(checkOwnEvent(campaign, hero, event));
    WL_TRY(validateDay(day));
    for (const LifeEvent& other : lifeOf(campaign, hero)) {
        const bool isSame = other.past == event.past && other.entry == event.entry;
        const bool isKin = event.kind == LifeEvent::Kind::Joined || other.kind == LifeEvent::Kind::Joined ||
                           static_cast<bool>(other.past) == static_cast<bool>(event.past);
        const bool passes = (other.day < event.day && day < other.day) || (other.day > event.day && day > other.day) ||
                            (other.past && event.past && other.day == day);
        if (!isSame && isKin && passes)
            return fail(fill(Text::tr("That would put it out of order with %1: %2."), campaign.dateText(other.day),
                             other.text));
    }
    if (event.past) {
        HeroPast past = *campaign.table<HeroPast>().find(event.past);
        past.day = day;
        campaign.put(past);
    } else if (event.entry) {
        HeroEntry entry = *campaign.heroLedger().find(event.entry);
        entry.day = day;
        campaign.put(entry);
        movePayment(campaign, entry.sequence, day);
        if (event.kind == LifeEvent::Kind::Died)
            healSince(campaign, hero, std::min(day, event.day));
    } else {
        Hero who = *campaign.find(hero);
        who.joined = day;
        campaign.put(who);
    }
    return {};
}

Status removeLifeEvent(Campaign& campaign, HeroId hero, const LifeEvent& event) {
    WL_TRY(checkOwnEvent(campaign, hero, event));
    if (event.past) {
        // One row may stand for a new army and a new level, and only one of them goes.
        HeroPast past = *campaign.table<HeroPast>().find(event.past);
        const Hero after = heroOn(campaign, hero, past.day);
        if (event.kind == LifeEvent::Kind::Moved)
            past.army = after.army;
        else if (event.kind == LifeEvent::Kind::Undercover)
            past.undercoverFor = after.undercoverFor;
        else if (event.kind == LifeEvent::Kind::Retired)
            past.retired = after.retired;
        else
            past.stats = after.stats;
        campaign.erase<HeroPast>(past.id);
        if (stateOf(std::as_const(past)) != stateOf(after))
            campaign.put(past);
    } else if (event.entry) {
        HeroEntry entry = *campaign.heroLedger().find(event.entry);
        movePayment(campaign, entry.sequence, std::nullopt);
        campaign.erase<HeroEntry>(entry.id);
        entry.status.reset();
        if (entry.hp != 0 || entry.potions != 0 || entry.spellSlots)
            campaign.put(entry);
        if (event.kind == LifeEvent::Kind::Died)
            healSince(campaign, hero, event.day);
    } else {
        Hero who = *campaign.find(hero);
        who.joined.reset();
        campaign.put(who);
    }
    return {};
}

} // namespace warledger
