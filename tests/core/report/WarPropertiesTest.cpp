// Two things that hold of any war: a fact leaves the days before it alone, and a secret makes no difference to anybody
// who is not in on it.

#include "core/base/Text.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/NameForms.h"
#include "core/campaign/Places.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Players.h"
#include "core/campaign/war/Retirements.h"
#include "core/report/Compose.h"
#include "core/report/Markup.h"
#include "core/storage/Format.h"
#include "core/storage/Records.h"
#include "core/systems/rated/Words.h"
#include "core/view/CampaignView.h"
#include "core/view/MapView.h"
#include "core/view/knowledge/Knowledge.h"
#include "tests/support/RandomWar.h"
#include "tests/support/Support.h"

#include <QBuffer>
#include <QJsonDocument>
#include <QTest>

using namespace warledger;
using namespace warledger::test;

namespace {

constexpr Day lastOpenDay = 24;

/// With an even seed, armies have scouts and news takes time.
Campaign emptyWar(quint32 seed) {
    Campaign war;
    if (seed % 2 == 0)
        war.put(PostRules{.sight = Decimal::whole(15), .byRoutes = true, .rumourPace = Decimal::whole(12)});
    Settings settings = war.settings();
    settings.recovery = {.wounded = {30, 5}, .captured = {10, {}}};
    war.put(settings);
    return war;
}

std::vector<Edition> editionsOf(const RandomWar& cast) {
    return {Audience::Players,         Edition(cast.factions[0]), Edition(cast.factions[1]),
            Edition(cast.factions[2]), Edition(cast.heroes[0]),   Edition(cast.heroes[4])};
}

QString firstDifference(const QStringList& one, const QStringList& other) {
    for (qsizetype line = 0; line < std::max(one.size(), other.size()); ++line) {
        if (one.value(line) != other.value(line))
            return '\n' + one.value(line).left(300) + '\n' + other.value(line).left(300);
    }
    return {};
}

/// What the pages of that edition say had happened by the campaign's today. Forecasts and orders are left out.
QStringList pastOf(const Campaign& war, Edition edition) {
    const Day today = war.today();
    const CampaignView view = viewOf(war, edition);
    const auto held = [](const std::optional<ReserveView>& reserve) { return reserve ? reserve->amount : QString(); };
    QStringList lines;
    for (const WarEvent& event : view.happenings)
        lines << fill("%1 %2", event.day, event.text);
    for (const ScoreView& side : view.scores)
        lines << fill("%1 %2-%3-%4 %5 %6 %7 %8", side.name, side.won, side.drawn, side.lost, side.places,
                      side.headcount.text(), side.away.text(), side.dead.text());
    for (const ArmySituation& army : view.situation.armies) {
        if (musterDayOf(war, army.id) <= today)
            lines << QStringList{army.name, army.faction,    army.headcount.text(),
                                 army.at,   held(army.food), war.nameOf(homeOf(war, army.id, today))}
                         .join(' ');
    }
    for (const ArmyView& army : view.armies) {
        for (const RosterRow& row : army.roster) {
            if (row.count.value + row.dead.value > 0)
                lines << QStringList{army.name, row.name, row.count.text(), row.away.text(), row.dead.text(), row.wage}
                             .join(' ');
        }
    }
    for (const FactionSituation& faction : view.situation.factions)
        lines << faction.name + faction.places.join(',') + held(faction.coin);
    for (const PlaceSituation& place : view.situation.places)
        lines << place.name + held(place.food);
    for (const SiegeSituation& siege : view.situation.sieges)
        lines << siege.text;
    for (const CareerView& hero : view.heroes) {
        if (war.find(hero.id)->joined <= today)
            lines << QStringList{hero.name, hero.description, hero.condition,
                                 toText(hero.stats.value_or(HeroStats()).fighterLevel)}
                         .join(' ');
    }
    for (const MapView::Site& site : mapViewOf(war, edition, today).places) {
        lines << fill("%1 %2 %3 %4", site.name, int{site.walls}, site.holder, site.battles.size());
        for (const MapView::Force& force : site.armies)
            lines << force.name + force.headcount.text() + force.seen;
    }
    return lines + view.situation.captives;
}

Campaign setBackTo(Campaign war, Day day) {
    must(advanceTo(war, day));
    return war;
}

template <class Row, class Edit>
void editEach(Campaign& war, const Campaign& open, const Edit& edit) {
    const Table<Row> rows = war.table<Row>();
    for (Row row : rows) {
        edit(row, open.table<Row>().find(row.id) != nullptr);
        war.put(row);
    }
}

QByteArray pictureOf(int colour) {
    QImage image(4, 4, QImage::Format_RGB32);
    image.fill(colour);
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

/// Varies what no dated fact does: anything in a secret row, and in an open one what only the GM reads.
void varyUndated(Campaign& war, const Campaign& open, RandomWar& dice) {
    const auto flip = [&] { return dice.between(0, 1) == 0; };
    editEach<Army>(war, open, [&](Army& army, bool isOpen) {
        army.notes = dice.randomName();
        army.pace = Decimal::whole(dice.between(5, 30));
        army.options.bySystem.edit<rated::Drill>().trainingWeeks = dice.between(0, 9);
        if (isOpen)
            return;
        army.morale = dice.between(2, 12);
        army.hidden = flip();
        army.arms = Arms{.charge = static_cast<Charge>(dice.between(0, 9))};
        army.picture = pictureOf(dice.between(0, 0xffffff));
    });
    for (const Army& army : Table<Army>(war.armies())) {
        if (!open.find(army.id))
            setNameUsage(war, flip() ? NameKind::Force : NameKind::Battle, army.name,
                         {dice.randomName(), dice.randomName(), flip()});
    }
    editEach<Troop>(war, open, [&](Troop& troop, bool isOpen) {
        if (!isOpen) {
            troop.hidden = flip();
            troop.stats.ac = dice.between(10, 18);
            troop.position = dice.between(1, 9);
        }
    });
    editEach<Hero>(war, open, [&](Hero& hero, bool isOpen) {
        hero.notes = dice.randomName();
        if (!isOpen) {
            hero.hidden = flip();
            hero.position = dice.between(1, 9);
            hero.portrait = pictureOf(dice.between(0, 0xffffff));
        }
    });
    editEach<BattleRecord>(war, open, [&](BattleRecord& battle, bool /*isOpen*/) {
        battle.tale = RewrittenTale{dice.randomName(), {}, dice.randomName()};
        battle.acceptedFlags = {{.hero = dice.any(dice.heroes), .status = HeroStatus::Dead}};
        battle.rounds = open.find(battle.id) ? battle.rounds : dice.between(0, 9);
    });
    editEach<TroopEntry>(war, open, [&](TroopEntry& entry, bool /*isOpen*/) { entry.note = dice.randomName(); });
    editEach<AccountEntry>(war, open, [&](AccountEntry& entry, bool /*isOpen*/) { entry.note = dice.randomName(); });
    editEach<HeroEntry>(war, open, [&](HeroEntry& entry, bool isOpen) {
        if (!isOpen) {
            entry.potions = dice.between(0, 3);
            entry.spellSlots = SpellSlots{-dice.between(0, 3)};
        }
    });
    editEach<Service>(war, open, [&](Service& service, bool isOpen) {
        if (isOpen)
            return;
        service.fell = flip();
        service.spells = dice.between(0, 4);
        service.wounds = dice.between(0, 20);
        service.deeds = {{1, dice.between(1, 6)}};
        service.duels = {{dice.any(dice.heroes), DuelOutcome::Won}};
        service.mission = dice.randomName();
        service.missionWon = flip();
        service.feats = {{FeatKind::Felled, dice.randomName()}};
    });
    Settings settings = war.settings();
    settings.hardship = {{dice.between(1, 20), 1, 2}, {dice.between(1, 20), 1, 2}};
    war.put(settings);
    for (int made = 0; made < 3; ++made)
        war.put(Reminder{{},
                         dice.between(1, 40),
                         dice.randomName(),
                         static_cast<Repeat>(dice.between(0, 3)),
                         dice.between(1, 9),
                         dice.between(41, 90),
                         flip(),
                         true});
    const HeroId stranger = dice.any(dice.heroes);
    war.put(Commander{stranger, dice.randomName()});
    war.put(SentDispatch{{}, stranger, dice.between(1, 20), dice.randomName(), dice.randomName()});
    war.put(KeptRuleSet{{}, dice.randomName(), dice.between(1, 1000)});
    war.put(Dismissal{{}, dice.between(1, 40), {{{dice.armies[0]}, {dice.any(dice.armies)}}}});
    const auto first = static_cast<std::size_t>(dice.between(0, 2));
    declareRivals(war, dice.factions[first], dice.factions[first + 1], true);
}

/// A war, and the same with secrets of every kind: a second war that nobody has seen, and a future.
struct WarWithSecrets {
    WarWithSecrets(quint32 openSeed, quint32 secretSeed) : war(emptyWar(openSeed)), cast(war, openSeed) {

        cast.runUntil(lastOpenDay);
        open = war;

        // A side knows the marches that it has been given for days to come, so those are no secret.
        QStringList later = RandomWar::kinds();
        later.removeAll("march");
        later.removeAll("split");
        cast.reseed(secretSeed);
        cast.runUntil(lastOpenDay + 8, later);
        must(advanceTo(war, 1));
        RandomWar unseen(war, secretSeed, true);
        unseen.runUntil(lastOpenDay);
        varyUndated(war, open, unseen);
    }

    Campaign war;
    Campaign open;
    RandomWar cast;
};

using Rows = std::map<QString, std::vector<QJsonObject>>;

Rows rowsOf(const Campaign& campaign) {
    Rows tables;
    for (const auto& [table, rows] : recordsToJson(campaign)) {
        for (const QByteArray& row : rows)
            tables[table].push_back(QJsonDocument::fromJson(row).object());
    }
    return tables;
}

/// All that the edition knows, row by row.
QStringList knownTo(const Campaign& war, Edition edition) {
    QStringList lines;
    for (auto& [table, rows] : rowsOf(knowledgeOf(war, edition).campaign())) {
        for (QJsonObject& row : rows) {
            // A row that the knowledge makes up takes the next free number, which no page shows.
            row.remove("id");
            row.remove("sequence");
            lines << table + QJsonDocument(row).toJson(QJsonDocument::Compact);
        }
    }
    lines.sort();
    return lines;
}

QStringList handoutsOf(const Campaign& war, const RandomWar& cast, Edition edition) {
    std::vector<ReportOrder> orders{{ReportKind::Chronicle}, {ReportKind::Previously}, {ReportKind::Situation}};
    for (const ArmyId army : {cast.armies[0], cast.armies[2], cast.armies[4]})
        orders.push_back({.kind = ReportKind::Muster, .army = army});
    const auto document = Document::inMemory(war);
    QStringList lines;
    if (edition.commander)
        orders.push_back({ReportKind::Dispatch});
    for (const ReportOrder& order : orders) {
        const Result<Report> report = compose(*document, order.forEdition(edition));
        lines << (report ? must(htmlOf(*report)) : report.error().message).split('\n');
    }
    return lines;
}

// Every column of the schema, other than its id, is in one of these three lists.

/// Anybody may know these, or they are the marks that say what is secret.
constexpr const char* knownColumns =
    "settings: title calendar today houseRules descendingAc recovery playersSeeStatistics playersSeeOdds war;"
    "postRules: sight ridersSight flyersSight byRoutes courierPace rumourPace;"
    "map: bytes; places: hidden; factions: players; reminders: secret; revision: stamp";

/// These are secret in some rows or in all. The wars below must differ in each of them.
constexpr const char* secretColumns =
    "places: name onMap x y population highGround; junctions: x y; factions: name colour;"
    "armies: name colour morale notes hidden roughStrength pace options arms picture;"
    "troops: army name stats hidden retired mergedInto mergedOn sequence position;"
    "heroes: army name stats general notes hidden retired joined position portrait undercoverFor;"
    "battles: name system status day sequence place hidden sides ending rounds draft tale acceptedFlags;"
    "nameForms: kind name article shortForm plural;"
    "circumstances: name effects places;"
    "aftermaths: decisions; dismissals: day armies; ruleSets: text sequence;"
    "troopLedger: troop day sequence kind change involved battle other note;"
    "heroLedger: hero day sequence kind hp potions spellSlots status battle captivity;"
    "service: hero battle side commanded wounds fell spells deeds duels fate mission missionWon feats;"
    "marches: army day place; journal: day place text secret; pacts: first second day ends;"
    "routes: first second length days kind bends; orders: army day stops early battle byWater quiet shortOf;"
    " holdings: place day faction battle;"
    "sieges: place day besieger defender ends outcome battle; rates: kind day troop place faction amount period;"
    "accounts: day sequence kind amount fromArmy fromPlace fromFaction toArmy toPlace toFaction note;"
    "settings: hardship; supplyOrders: army day place getsThrough; hardships: army day want morale sequence;"
    "reminders: day text repeat every last stops; sightings: army day place toldTo toldToHero strength;"
    "commanders: line; missedSightings: observer army day last; dispatches: hero day text facts;"
    "letters: sender recipient day arrives text carriesNews lost interceptor marchTo marchOrder;"
    "heroPasts: hero day army stats retired undercoverFor; allegiances: army day faction; homes: army day place;"
    "walls: place day standing; retirements: army day ends mergedInto; rivalries: first second";

/// A battle's log is no part of a Knowledge. SecretsTest makes its secret differences in these.
constexpr const char* logColumns = "logs: battle stamp cursor; setups: battle setup; steps: battle number step";

QStringList columnsIn(const QString& list) {
    QStringList columns;
    for (const QString& table : list.split(';')) {
        for (const QString& column : table.section(':', 1).split(' ', Qt::SkipEmptyParts))
            columns << table.section(':', 0, 0).trimmed() + '.' + column;
    }
    return columns;
}

} // namespace

class WarPropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void aFactChangesNothingBeforeItsDay() {
        std::set<QString> tried;
        for (quint32 seed = 1; seed <= 4; ++seed) {
            Campaign war = emptyWar(seed);
            RandomWar cast(war, seed);
            cast.runUntil(lastOpenDay);
            std::vector<Edition> editions = editionsOf(cast);
            editions.emplace_back(Audience::Gm);
            for (const QString& kind : RandomWar::kinds()) {
                // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the cast changes the war
                const Campaign before = war;
                Day day = 1;
                bool hasHappened = false;
                for (int attempt = 0; attempt < 60 && !hasHappened; ++attempt)
                    hasHappened = cast.happen(kind, day = cast.between(3, lastOpenDay + 4));
                if (!hasHappened)
                    continue;
                tried.insert(kind);
                const Day earlier = std::min(lastOpenDay, day - cast.between(1, 2));
                for (const Edition edition : {Edition(Audience::Gm), cast.any(editions)}) {
                    const QString difference = firstDifference(pastOf(setBackTo(before, earlier), edition),
                                                               pastOf(setBackTo(war, earlier), edition));
                    QVERIFY2(difference.isEmpty(),
                             qUtf8Printable(
                                 fill("seed %1: a %2 on day %3 changes day %4 for %5:%6", seed, kind, day, earlier,
                                      edition.audience == Audience::Gm ? QString("the GM") : readerOf(war, edition),
                                      difference)));
                }
            }
        }
        QCOMPARE(QStringList(tried.begin(), tried.end()), RandomWar::kinds());
    }

    void everyColumnIsClassedAsKnownOrSecret() {
        sql::Database database;
        format::migrate(database, format::migrations());
        QStringList columns;
        for (sql::Statement rows = database.run("SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) "
                                                "c WHERE t.type = 'table' AND c.name <> 'id'");
             rows.next();)
            columns << rows[0].toString() + '.' + rows[1].toString();
        QStringList classed = columnsIn(knownColumns) + columnsIn(secretColumns) + columnsIn(logColumns);
        columns.sort();
        classed.sort();
        QVERIFY2(columns == classed, qUtf8Printable(firstDifference(columns, classed)));
    }

    void secretsInAnyColumnMakeNoDifference() {
        std::map<QString, std::set<QByteArray>> secretValues;
        for (quint32 seed = 1; seed <= 8; ++seed) {
            const WarWithSecrets twin(seed, 100 + seed);
            const std::vector<Edition> editions = editionsOf(twin.cast);
            for (const Edition edition : editions) {
                const QString difference = firstDifference(knownTo(twin.open, edition), knownTo(twin.war, edition));
                QVERIFY2(difference.isEmpty(),
                         qUtf8Printable(fill("seed %1, for %2:%3", seed, readerOf(twin.war, edition), difference)));
            }
            const Edition reader = editions[seed % editions.size()];
            const QString difference =
                firstDifference(handoutsOf(twin.open, twin.cast, reader), handoutsOf(twin.war, twin.cast, reader));
            QVERIFY2(difference.isEmpty(), qUtf8Printable(fill("seed %1:%2", seed, difference)));

            Rows open = rowsOf(twin.open);
            for (const auto& [table, rows] : rowsOf(twin.war)) {
                std::map<qint64, QJsonObject> was;
                for (const QJsonObject& row : open[table])
                    was[row["id"].toInteger()] = row;
                for (const QJsonObject& row : rows) {
                    const QJsonObject& old = was[row["id"].toInteger()];
                    for (const QString& column :
                         columnsIn(secretColumns).filter(QRegularExpression('^' + table + R"(\.)"))) {
                        if (const QString key = column.section('.', 1); old.isEmpty() || old[key] != row[key])
                            secretValues[column].insert(QJsonDocument(QJsonObject{{key, row[key]}}).toJson());
                    }
                }
            }
        }
        QStringList unvaried = columnsIn(secretColumns);
        unvaried.removeIf([&](const QString& column) { return secretValues[column].size() > 1; });
        QCOMPARE(unvaried.join(' '), "");
    }

    void whatTheyAreToldIsTrue() {
        int foreign = 0;
        for (quint32 seed = 11; seed <= 18; ++seed) {
            Campaign war = emptyWar(seed);
            RandomWar cast(war, seed);
            cast.runUntil(lastOpenDay);
            const SituationView truth = situationOf(war, Audience::Gm);
            for (const Edition edition : editionsOf(cast)) {
                const Knowledge known = knowledgeOf(war, edition);
                const CampaignView view = viewOf(known);
                for (const ArmySituation& army : view.situation.armies) {
                    const bool isInside = known.isInside(army.id);
                    const Day seen =
                        isInside ? war.today() : known.sightOf(army.id).close.lastBy(war.today()).value_or(beforeAll);
                    foreign += isInside ? 0 : 1;
                    QCOMPARE(rosterOn(known.campaign(), army.id, war.today()).headcount,
                             rosterOn(war, army.id, seen).headcount);
                    QCOMPARE(view.find(army.id)->headcount, army.headcount);
                    if (!isInside)
                        continue;
                    QCOMPARE(army.at, truth.find(army.id)->at);
                    if (army.food)
                        QCOMPARE(amountText(army.food->outlook.held),
                                 amountText(truth.find(army.id)->food->outlook.held));
                }
                // A commander only reckons the rest.
                if (edition.commander)
                    continue;
                for (const FactionSituation& faction : view.situation.factions) {
                    const auto& real = *std::ranges::find(truth.factions, faction.id, &FactionSituation::id);
                    QCOMPARE(faction.coin ? faction.coin->amount : QString(),
                             known.owns(faction.id) && real.coin ? real.coin->amount : QString());
                }
                for (const ScoreView& side : scoresOf(knowledgeOf(war, Audience::Gm))) {
                    const auto told = std::ranges::find(view.scores, side.faction, &ScoreView::faction);
                    if (known.owns(side.faction) && !told->away.rough && !told->headcount.rough)
                        QCOMPARE(std::pair(told->headcount.value, told->away.value),
                                 std::pair(side.headcount.value, side.away.value));
                }
                for (const PlaceSituation& place : view.situation.places) {
                    if (place.food)
                        QCOMPARE(place.food->amount,
                                 std::ranges::find(truth.places, place.id, &PlaceSituation::id)->food->amount);
                }
            }
        }
        QVERIFY(foreign > 20);
    }
};

QTEST_MAIN(WarPropertiesTest)
#include "WarPropertiesTest.moc"
