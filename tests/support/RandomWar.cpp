#include "tests/support/RandomWar.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Audit.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/Places.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Hardships.h"
#include "core/campaign/war/Letters.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Marches.h"
#include "core/campaign/war/Players.h"
#include "core/campaign/war/Retirements.h"
#include "core/campaign/war/Sieges.h"
#include "tests/support/Support.h"

namespace warledger::test {
namespace {

template <class T>
Status done(const Result<T>& result) {
    return result ? Status() : fail(result.error().message);
}

Status editHero(Campaign& war, HeroId id, Day day, const std::function<void(Hero&)>& edit) {
    Hero hero = heroOn(war, id, day);
    edit(hero);
    return hero.joined >= day ? fail("Too early") : putHero(war, hero, day);
}

} // namespace

RandomWar::RandomWar(Campaign& war, quint32 seed, bool isSecret) : m_war(war), m_random(seed), m_isSecret(isSecret) {
    const auto named = [&](const QString& name) { return isSecret ? randomName() : name; };
    for (const char* name : {"Keep", "Ford", "Camp", "Mill", "Moor"}) {
        places.push_back(war.put(Place{{},
                                       named(name),
                                       between(0, 5) > 0,
                                       m_random.generateDouble(),
                                       m_random.generateDouble(),
                                       isSecret,
                                       qint64{100} * std::ssize(places),
                                       places.size() == 1}));
        if (places.size() > 1) {
            const std::optional length = Decimal::whole(between(2, 30));
            const bool byDays = between(0, 3) == 0;
            must(putRoute(war, {{},
                                places.back(),
                                places[places.size() - 2],
                                byDays ? std::nullopt : length,
                                byDays ? std::optional(Decimal::whole(between(1, 3))) : std::nullopt,
                                static_cast<int>(places.size() % 2),
                                {{0.2 * static_cast<double>(places.size()), 0.5}}}));
        }
    }
    if (isSecret)
        war.put(CampaignCircumstance{{},
                                     randomName(),
                                     {{.what = Modified::Morale, .value = static_cast<int>(seed % 1000)}},
                                     {places.begin(), places.begin() + 1 + seed % 5}});
    const PlaceId fork = war.put(Junction{{}, war.find(places[1])->x / 2, war.find(places[3])->y / 2});
    for (const PlaceId place : {places[0], places[2], places[4]})
        must(putRoute(war, {{}, fork, place, Decimal::whole(20)}));
    for (const char* name : {"Crown", "League", "Horde", "Cult"}) {
        const QString faction = named(name);
        for (const char* part : {" foot", " horse"}) {
            const ArmyId army =
                must(addArmy(war, {.name = named(faction + part), .roughStrength = between(0, 3) == 0}, faction));
            armies.push_back(army);
            for (const char* line : {"Pikes", "Bows"})
                must(addTroop(war, army, {named(line), between(200, 900)}));
            must(moveArmy(war, army, any(places), war.today()));
            heroes.push_back(must(addHero(war, {.army = army,
                                                .name = named(fill("Captain %1", heroes.size())),
                                                .stats = {.maxHp = 40},
                                                .general = between(0, 1) == 0})));
        }
        factions.push_back(findFaction(war, faction));
        must(setHolder(war, places[factions.size() - 1], factions.back(), war.today()));
        for (const Account& stores : {Account{.place = places[factions.size() - 1]}, Account{.army = armies.back()}})
            must(enterDealing(war,
                              {EntryKind::Counted, Decimal::whole(between(5'000, 40'000)), {}, stores, war.today()}));
        if (!isSecret && factions.size() <= 2) {
            must(markAsPlayers(war, factions.back()));
            heroes.push_back(must(addHero(war, {.army = armies.back(),
                                                .name = fill("Player %1", factions.size()),
                                                .stats = {.maxHp = 30, .pc = true}})));
        }
    }
}

QString RandomWar::randomName() {
    QString name = "Zz";
    for (int letters = 0; letters < 8; ++letters)
        name += QChar('a' + between(0, 25));
    return name;
}

TroopId RandomWar::anyLine(const Campaign& war) {
    return any(war.troops().of(any(armies)))->id;
}

Account RandomWar::anyStores() {
    return between(0, 1) == 0 ? Account{.army = any(armies)} : Account{.place = any(places)};
}

Status RandomWar::fight(RandomWar& w, Campaign& war, Day day) {
    const ArmyId one = w.any(w.armies);
    const ArmyId other = w.any(w.armies);
    if (factionOf(war, one, day) == factionOf(war, other, day) || isRetired(war, one, day) ||
        isRetired(war, other, day))
        return fail("No battle");
    BattleSetup setup =
        newSetup(war, fill("Battle %1", w.between(1, 9'999)), w.any(systems()), {std::vector{one}, {other}}, day);
    setup.seed = 1;
    const PlaceId place = w.between(0, 4) == 0 ? PlaceId() : w.any(w.places);
    const Result<BattleId> id = planBattle(war, setup, day, place);
    WL_TRY(id);
    BattleRecord record = *war.find(*id);
    record.hidden = w.m_isSecret || w.between(0, 7) == 0;
    war.put(record);
    if (w.between(0, 7) == 0)
        return {};
    Aftermath result = proposeResult(war, *id, {Fate::Held, w.between(0, 4) == 0 ? Fate::Held : Fate::Routed});
    for (TroopAftermath& line : result.troops)
        line.losses = divideLosses(line.troop.count * w.between(0, 4) / 10, war.settings().recovery);
    for (HeroAftermath& hero : result.heroes) {
        hero.after.hp = std::min(hero.after.hp, w.between(1, 40));
        hero.fate =
            w.any(std::vector{HeroFate::Lives, HeroFate::Lives, HeroFate::Lives, HeroFate::Fled, HeroFate::Captured});
    }
    WL_TRY(applyResult(war, result));
    if (!place || !war.find(*id)->winner() || w.between(0, 1) == 0)
        return {};
    if (const Result<MarchPlan> way = planMarch(ArmyPositions(war), other, day, {w.any(w.places)}, paceOf(war, other)))
        war.put(MarchOrder{{}, other, day, way->stops, 0, *id});
    const FactionId victor = factionOf(war, one, day);
    if (const Siege* siege = siegeAt(war, place, day); siege && siege->day < day)
        return endSiege(war, siege->id, siege->besieger == victor ? SiegeEnd::Storm : SiegeEnd::Relief, day, *id);
    return setHolder(war, place, victor, day, *id);
}

RandomWar::Facts RandomWar::factsOfArmiesAndPlaces() {
    return {{"battle", fight},
            {"battle again", fight},
            {"march",
             [](RandomWar& w, Campaign& war, Day day) {
                 const ArmyId army = w.any(w.armies);
                 return done(planMarch(ArmyPositions(war), army, day, {w.any(w.places)}, paceOf(war, army))
                                 .and_then([&](const MarchPlan& plan) {
                                     return orderMarch(
                                         war, {{}, army, day, plan.stops, 0, {}, day % 2 == 0, day % 3 == 0}, true);
                                 }));
             }},
            {"halt",
             [](RandomWar& w, Campaign& war, Day day) {
                 const ArmyPositions positions(war);
                 const auto army =
                     std::ranges::find_if(w.armies, [&](ArmyId one) { return positions.marchOn(one, day) != nullptr; });
                 if (army == w.armies.end())
                     return Status(fail("Nobody marches"));
                 const PlaceId shortOf = day % 2 == 0 ? positions.marchOn(*army, day)->stops.back().place : PlaceId();
                 return haltMarch(war, *army, day, w.between(0, 1) * 0.25, shortOf);
             }},
            {"placing",
             [](RandomWar& w, Campaign& war, Day day) {
                 const ArmyId army = w.any(w.armies);
                 return moveArmy(war, army, w.any(w.places), day);
             }},
            {"change of sides",
             [](RandomWar& w, Campaign& war, Day day) {
                 const ArmyId army = w.any(w.armies);
                 return musterDayOf(war, army) >= day ? fail("Too early")
                                                      : setFaction(war, army, war.nameOf(w.any(w.factions)), day);
             }},
            {"home",
             [](RandomWar& w, Campaign& war, Day day) {
                 const ArmyId army = w.any(w.armies);
                 return musterDayOf(war, army) >= day ? fail("Too early") : setHome(war, army, w.any(w.places), day);
             }},
            {"walls",
             [](RandomWar& w, Campaign& war, Day day) {
                 const PlaceId place = w.places[w.between(0, 1)];
                 return setWalls(war, place, !hasWalls(war, place, day), day);
             }},
            {"retirement",
             [](RandomWar& w, Campaign& war, Day day) -> Status {
                 const ArmyId army = w.any(w.armies);
                 if (isRetired(war, army, day - 1))
                     return fail("Retired already");
                 WL_TRY(retireArmy(war, army, day));
                 return returnArmy(war, army, day + w.between(1, 6));
             }},
            {"merger",
             [](RandomWar& w, Campaign& war, Day day) {
                 const ArmyId absorbed = w.armies[w.between(5, static_cast<int>(w.armies.size()) - 1)];
                 const ArmyId kept = w.any(w.armies);
                 return isRetired(war, absorbed, day - 1) || retiresForGood(war, absorbed) || retiresForGood(war, kept)
                            ? fail("Retired")
                            : mergeArmies(war, kept, absorbed, day);
             }},
            {"split",
             [](RandomWar& w, Campaign& war, Day day) {
                 const Troop line = *war.find(w.anyLine(war));
                 return done(splitArmy(war, line.army, w.randomName(), {{line.id, w.between(10, 60)}}, {}, day)
                                 .map([&](ArmyId made) { w.armies.push_back(made); }));
             }},
            {"recruits",
             [](RandomWar& w, Campaign& war, Day day) {
                 const Movement recruits{w.anyLine(war), w.between(1, 200), day, w.randomName()};
                 return recruit(war, recruits, Decimal::whole(w.between(0, 50)));
             }},
            {"desertion",
             [](RandomWar& w, Campaign& war, Day day) { return desert(war, {w.anyLine(war), w.between(1, 80), day}); }},
            {"holder",
             [](RandomWar& w, Campaign& war, Day day) {
                 const PlaceId place = w.any(w.places);
                 return setHolder(war, place, w.any(w.factions), day);
             }},
            {"siege",
             [](RandomWar& w, Campaign& war, Day day) {
                 const PlaceId place = w.any(w.places);
                 if (const Siege* siege = siegeAt(war, place, day))
                     return siege->ends ? fail("Ended")
                                        : endSiege(war, siege->id, static_cast<SiegeEnd>(w.between(0, 3)), day);
                 return done(putSiege(war, {{}, place, day, w.any(w.factions), holderOf(war, place, day)}));
             }},
            {"truce", [](RandomWar& w, Campaign& war, Day day) {
                 return putPact(war, {{}, w.any(w.factions), w.any(w.factions), day, day + w.between(1, 9)});
             }}};
}

RandomWar::Facts RandomWar::factsOfBooksAndPeople() {
    return {
        {"food",
         [](RandomWar& w, Campaign& war, Day day) {
             const EntryKind kind =
                 w.any(std::vector{EntryKind::Counted, EntryKind::Counted, EntryKind::Plunder, EntryKind::Transfer});
             const bool isCount = kind == EntryKind::Counted;
             return done(enterDealing(war, {kind, Decimal::whole(w.between(1, isCount ? 30'000 : 300)),
                                            isCount ? Account() : w.anyStores(), w.anyStores(), day, w.randomName()}));
         }},
        {"standing order",
         [](RandomWar& w, Campaign& war, Day day) {
             const ArmyId army = w.any(w.armies);
             const PlaceId place = w.between(0, 4) == 0 ? PlaceId() : w.any(w.places);
             return orderSupply(war, {{}, army, day, place, w.between(0, 3) == 0});
         }},
        {"hardship",
         [](RandomWar& w, Campaign& war, Day day) {
             const Troop line = *war.find(w.anyLine(war));
             return suffer(war, {.army = line.army,
                                 .want = static_cast<Want>(w.between(0, 1)),
                                 .day = day,
                                 .deserters = {{line.id, w.between(1, 30)}},
                                 .morale = w.between(0, 2)});
         }},
        {"coin",
         [](RandomWar& w, Campaign& war, Day day) {
             return done(enterDealing(war, {EntryKind::Loot,
                                            Decimal::whole(w.between(1, 900)),
                                            {.faction = w.any(w.factions)},
                                            {.faction = w.any(w.factions)},
                                            day}));
         }},
        {"rate",
         [](RandomWar& w, Campaign& war, Day day) {
             Rate rate{.kind = static_cast<RateKind>(w.between(0, 6)),
                       .day = day,
                       .amount = Decimal::whole(w.between(1, 9)),
                       .period = w.between(0, 1) == 0 ? 1 : 7};
             if (rate.kind <= RateKind::Ration)
                 rate.troop = w.anyLine(war);
             else if (rate.kind <= RateKind::Mouths)
                 rate.place = w.any(w.places);
             else
                 rate.faction = w.any(w.factions);
             return setRate(war, rate);
         }},
        {"sighting",
         [](RandomWar& w, Campaign& war, Day day) {
             war.put(Sighting{
                 {}, w.any(w.armies), day, w.any(w.places), w.between(0, 1) == 0 ? w.any(w.factions) : FactionId()});
             return Status();
         }},
        {"word for one hero",
         [](RandomWar& w, Campaign& war, Day day) {
             war.put(Sighting{{}, w.any(w.armies), day, w.any(w.places), {}, w.any(w.heroes), w.between(1, 900)});
             return Status();
         }},
        {"missed sighting",
         [](RandomWar& w, Campaign& war, Day day) {
             war.put(MissedSighting{{}, w.any(w.armies), w.any(w.armies), day, day + w.between(0, 3)});
             return Status();
         }},
        {"letter",
         [](RandomWar& w, Campaign& war, Day day) {
             return done(putLetter(war, {{},
                                         w.any(w.heroes),
                                         w.any(w.heroes),
                                         day,
                                         day + w.between(0, 3),
                                         w.randomName(),
                                         w.between(0, 2) > 0,
                                         w.between(0, 4) == 0,
                                         w.between(0, 3) == 0 ? w.any(w.heroes) : HeroId(),
                                         w.between(0, 2) == 0 ? w.any(w.places) : PlaceId()}));
         }},
        {"note",
         [](RandomWar& w, Campaign& war, Day day) {
             war.put(JournalNote{{}, day, w.any(w.places), w.randomName(), w.m_isSecret || w.between(0, 1) == 0});
             return Status();
         }},
        {"new hero",
         [](RandomWar& w, Campaign& war, Day day) {
             return done(
                 addHero(war, {.army = w.any(w.armies), .name = w.randomName(), .joined = day}).map([&](HeroId made) {
                     w.heroes.push_back(made);
                 }));
         }},
        {"hero's move",
         [](RandomWar& w, Campaign& war, Day day) {
             return editHero(war, w.any(w.heroes), day, [&](Hero& hero) { hero.army = w.any(w.armies); });
         }},
        {"hero's level",
         [](RandomWar& w, Campaign& war, Day day) {
             return editHero(war, w.any(w.heroes), day, [](Hero& hero) { ++hero.stats.fighterLevel; });
         }},
        {"hero's retirement",
         [](RandomWar& w, Campaign& war, Day day) {
             return editHero(war, w.heroes[w.between(5, 6)], day, [](Hero& hero) { hero.retired = !hero.retired; });
         }},
        {"spy",
         [](RandomWar& w, Campaign& war, Day day) {
             return editHero(war, w.any(w.heroes), day, [&](Hero& hero) { hero.undercoverFor = w.any(w.factions); });
         }},
        {"captivity",
         [](RandomWar& w, Campaign& war, Day day) {
             const HeroId hero = w.any(w.heroes);
             if (war.find(hero)->joined >= day)
                 return Status(fail("Too early"));
             if (captivityOn(war, hero, day))
                 return freeCaptive(war, hero, HeroChange::Ransomed, day, Decimal::whole(w.between(1, 99)),
                                    w.any(w.factions));
             return holdCaptive(war, hero,
                                {w.any(w.factions), w.any(w.places), Decimal::whole(w.between(0, 99)), day + 5}, day);
         }},
        {"death", [](RandomWar& w, Campaign& war, Day day) { return killHero(war, w.heroes[w.between(6, 7)], day); }}};
}

const RandomWar::Facts& RandomWar::facts() {
    static const Facts all = [] {
        Facts both = factsOfArmiesAndPlaces();
        both.merge(factsOfBooksAndPeople());
        return both;
    }();
    return all;
}

QStringList RandomWar::kinds() {
    QStringList names;
    for (const auto& [name, fact] : facts())
        names << name;
    return names;
}

bool RandomWar::happen(const QString& kind, Day day) {
    Campaign after = m_war;
    const auto cast = std::pair(armies, heroes);
    if (!facts().at(kind)(*this, after, day) || after.today() != m_war.today() ||
        changesBetween(m_war, after).isEmpty() || !validate(after, changesBetween(m_war, after))) {
        std::tie(armies, heroes) = cast;
        return false;
    }
    m_war = after;
    return true;
}

void RandomWar::runUntil(Day last, const QStringList& ofKinds) {
    while (m_war.today() < last) {
        must(advanceTo(m_war, m_war.today() + 1));
        for (int tried = 0; tried < 5; ++tried)
            happen(ofKinds[between(0, static_cast<int>(ofKinds.size()) - 1)], m_war.today());
    }
}

} // namespace warledger::test
