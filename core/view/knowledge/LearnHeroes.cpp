#include "core/view/knowledge/Learning.h"

#include "core/campaign/Heroes.h"
#include "core/campaign/war/Dated.h"
#include "core/campaign/war/Lives.h"

namespace warledger {

// Their own heroes are known in full. Any other is known as they were when last seen: with their army, in a battle, or
// as a captive.

namespace {

struct Acquaintance {
    Day closeUntil = beforeAll; ///< the last day on which the hero was one of them
    Day seenUntil = beforeAll;
};

bool isHeldByThem(const Learning& learning, HeroId hero, Day day) {
    const std::optional<Captivity> held = captivityOn(learning.truth, hero, day);
    return held && learning.viewpoint.owns(held->captor) && !learning.viewpoint.edition().commander;
}

/// Nothing for a hero whom they have never met.
std::optional<Acquaintance> acquaintanceWith(const Learning& learning, const Hero& row) {
    const Campaign& truth = learning.truth;
    const Viewpoint& viewpoint = learning.viewpoint;
    Acquaintance so;
    bool hasMet = false;
    const auto meet = [&](Day day) {
        hasMet = true;
        so.seenUntil = std::max(so.seenUntil, day);
    };
    const auto isAbout = [&](Day day) {
        return conditionOf(truth, row.id, day).status == HeroStatus::Active && !heroOn(truth, row.id, day).retired;
    };

    std::set<Day> lastDays{learning.today};
    for (const HeroPast* past : truth.table<HeroPast>().of(row.id))
        lastDays.insert(std::min(learning.today, past->day - 1));
    Day next = row.joined.value_or(always);
    for (const Day last : lastDays) {
        const Day first = std::exchange(next, std::max(next, last + 1));
        const Hero hero = heroOn(truth, row.id, last);
        if (first > last || viewpoint.hides(row.id, last))
            continue;
        const bool isTheirs = viewpoint.edition().commander ? hero.id == viewpoint.edition().commander
                              : hero.undercoverFor          ? viewpoint.owns(hero.undercoverFor)
                                                            : hero.stats.pc && viewpoint.isForWholeParty();
        if (const Day close = isTheirs ? last : std::min(last, learning.insideUntil(hero.army)); close >= first) {
            so.closeUntil = close;
            meet(close);
        }
        const auto sight = learning.sights.find(hero.army);
        if (const Day seen =
                sight == learning.sights.end() ? beforeAll : sight->second.close.lastBy(last).value_or(beforeAll);
            seen >= first) {
            so.seenUntil = std::max(so.seenUntil, seen);
            hasMet = hasMet || isAbout(seen) || isAbout(sight->second.close.firstFrom(first).value_or(seen));
        }
    }
    for (const Service* service : truth.service().of(row.id)) {
        if (const BattleRecord* battle = learning.known.find(service->battle);
            battle && !viewpoint.hides(row.id, battle->day))
            meet(battle->day);
    }
    for (const HeroEntry* entry : truth.heroLedger().of(row.id)) {
        if (entry->status && entry->day <= learning.today && !viewpoint.hides(row.id, entry->day) &&
            (isHeldByThem(learning, row.id, entry->day) || isHeldByThem(learning, row.id, entry->day - 1)))
            meet(isHeldByThem(learning, row.id, learning.today) ? learning.today : entry->day);
    }
    return hasMet ? std::optional(so) : std::nullopt;
}

void learnStates(Learning& learning, const Hero& row, const Acquaintance& so) {
    const Campaign& truth = learning.truth;
    const bool isClose = so.closeUntil != beforeAll;
    const bool figures = isClose || truth.settings().playersSeeStatistics;
    const auto stateOn = [&](Day day) {
        const Hero then = heroOn(truth, row.id, day);
        const HeroStats stats = heroOn(truth, row.id, isClose ? std::min(day, so.closeUntil) : day).stats;
        return HeroPast{.hero = row.id,
                        .army = learning.ifKnown(then.army),
                        .stats = figures ? stats : HeroStats{.pc = stats.pc},
                        .retired = then.retired,
                        .undercoverFor =
                            learning.viewpoint.owns(then.undercoverFor) ? then.undercoverFor : FactionId()};
    };
    const auto endOn = [&](Day day, HeroPastId id, HeroPast state) {
        state.id = id;
        state.day = day;
        learning.known.put(state);
    };

    HeroPast latest = stateOn(so.seenUntil);
    for (const HeroPast* past : truth.table<HeroPast>().of(row.id)) {
        if (past->day <= so.closeUntil)
            endOn(past->day, past->id, stateOn(past->day - 1));
    }
    if (isClose && so.closeUntil < learning.today) {
        // They know that one of their own has left, but not where to until they see the hero again.
        const bool mayTell = !learning.viewpoint.edition().commander ||
                             learning.insideUntil(heroOn(truth, row.id, so.closeUntil).army) > so.closeUntil;
        const bool hasLeft =
            mayTell && heroOn(truth, row.id, so.closeUntil + 1).army != heroOn(truth, row.id, so.closeUntil).army;
        if (hasLeft && so.seenUntil == so.closeUntil)
            latest.army = {};
        endOn(hasLeft ? so.closeUntil + 1 : std::max(so.closeUntil + 1, so.seenUntil), {}, stateOn(so.closeUntil));
    }
    learning.known.put(Hero{.id = row.id,
                            .army = latest.army,
                            .name = row.name,
                            .stats = latest.stats,
                            .general = row.general,
                            .retired = latest.retired,
                            .joined = isClose ? row.joined : std::nullopt,
                            .position = row.position,
                            .portrait = row.portrait,
                            .undercoverFor = latest.undercoverFor});
    if (figures)
        learning.heroesWithFigures.insert(row.id);
}

void learnLedger(Learning& learning, HeroId hero, const Acquaintance& so) {
    for (const HeroEntry* entry : learning.truth.heroLedger().of(hero)) {
        if (entry->day > so.seenUntil)
            continue;
        const bool isClose = entry->day <= so.closeUntil;
        const bool figures = isClose || learning.truth.settings().playersSeeStatistics;
        const bool terms =
            isClose || ((entry->status || entry->captivity) &&
                        (isHeldByThem(learning, hero, entry->day) || isHeldByThem(learning, hero, entry->day - 1)));
        HeroEntry told{entry->id, hero, entry->day, entry->sequence, entry->kind};
        told.status = entry->status;
        if (!learning.viewpoint.hides(hero, entry->day))
            told.battle = learning.ifKnown(entry->battle);
        if (figures) {
            told.hp = entry->hp;
            told.potions = entry->potions;
            told.spellSlots = entry->spellSlots;
        }
        if (terms && entry->captivity) {
            const auto& [captor, place, ransom, due] = *entry->captivity;
            told.captivity = {learning.viewpoint.hides(captor) ? FactionId() : learning.meet(captor),
                              learning.ifKnown(place), ransom, due};
        } else if (!terms && (entry->kind == HeroChange::Ransomed || entry->kind == HeroChange::Escaped)) {
            told.kind = HeroChange::Freed;
        }
        if (figures || told.status || told.captivity)
            learning.known.put(told);
    }
}

void learnService(Learning& learning, const Service& service) {
    const BattleRecord* battle = learning.known.find(service.battle);
    if (!battle || !learning.known.find(service.hero) || learning.viewpoint.hides(service.hero, battle->day))
        return;
    Service told{.id = service.id,
                 .hero = service.hero,
                 .battle = service.battle,
                 .side = service.side,
                 .commanded = service.commanded,
                 .wounds =
                     learning.heroesWithFigures.contains(service.hero) ? service.wounds : std::min(service.wounds, 1),
                 .fell = service.fell,
                 .spells = service.spells,
                 .deeds = service.deeds,
                 .fate = service.fate,
                 .mission = service.mission,
                 .missionWon = service.missionWon};
    for (const Duel& duel : service.duels)
        told.duels.push_back(
            {learning.viewpoint.hides(duel.foe, battle->day) ? HeroId() : learning.ifKnown(duel.foe), duel.outcome});
    for (const Feat& feat : service.feats) {
        const Troop* troop = learning.truth.find(feat.troop);
        if (!feat.secret && !(troop && learning.viewpoint.hides(*troop)) &&
            !learning.viewpoint.hides(feat.hero, battle->day))
            told.feats.push_back({feat.kind, feat.name});
    }
    learning.known.put(std::move(told));
}

} // namespace

void learnHeroes(Learning& learning) {
    for (const Hero& hero : learning.truth.heroes()) {
        if (const std::optional<Acquaintance> so = acquaintanceWith(learning, hero)) {
            learnStates(learning, hero, *so);
            learnLedger(learning, hero.id, *so);
        }
    }
    for (const Service& service : learning.truth.service())
        learnService(learning, service);
}

} // namespace warledger
