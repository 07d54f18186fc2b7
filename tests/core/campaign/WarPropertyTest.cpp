// What must hold of any war, on wars made at random from a seed.

#include "core/campaign/Audit.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Statement.h"
#include "core/example/Example.h"
#include "core/report/Compose.h"
#include "core/report/Export.h"
#include "core/report/SituationReport.h"
#include "core/storage/CampaignFile.h"
#include "core/view/MapView.h"
#include "tests/core/campaign/SmallWar.h"

#include <QJsonArray>
#include <QRandomGenerator>
#include <QTemporaryDir>

using namespace warledger;
using namespace warledger::test;

namespace {

constexpr int wars = 25;
constexpr Day lastDay = 60;

struct RandomWar : SmallWar {
    QRandomGenerator dice;

    explicit RandomWar(quint32 seed) : dice(seed) {
        Settings settings = war.settings();
        settings.recovery = {.hpPerDay = between(0, 3), .slotsReturn = seed % 2 == 0};
        war.put(settings);
        for (const ArmyId army : {guard, orcs})
            must(addHero(war,
                         {.army = army, .name = "Hero", .stats = {.maxHp = 90, .pc = army == guard, .maxSlots = {2}}},
                         HeroSupplies{between(1, 90)}));
        for (int step = 0; step < 45; ++step)
            attempt([this] { return anyOrder(); });
    }

    int between(int least, int most) { return dice.bounded(least, most + 1); }
    template <class T>
    T any(const std::vector<T>& choices) {
        return choices[static_cast<std::size_t>(between(0, static_cast<int>(choices.size()) - 1))];
    }
    ArmyId anyArmy() { return any<ArmyId>({guard, riders, orcs}); }
    PlaceId anyPlace() { return any<PlaceId>({keep, ford, camp}); }
    Account anyStores() { return between(0, 1) == 0 ? Account{.army = anyArmy()} : Account{.place = anyPlace()}; }
    Account anyTreasury() { return {.faction = any<FactionId>({crown, horde})}; }

    /// What is refused changes nothing, as in a Document.
    bool attempt(const std::function<bool()>& edit) {
        const Campaign before = war;
        const bool good = edit() && validate(war, changesBetween(before, war));
        if (!good)
            war = before;
        return good;
    }

    bool anyOrder() {
        const Day day = between(1, lastDay - 10);
        const ArmyId army = anyArmy();
        const PlaceId place = anyPlace();
        const Account stores = anyStores();
        const Account treasury = anyTreasury();
        const int amount = between(1, 2'500);
        const int period = ratePeriods[static_cast<std::size_t>(between(0, 3))];
        const Decimal little = Decimal::whole(amount % 4);
        switch (between(0, 13)) {
        case 0:
        case 1: return march(army, day, {place}, true).has_value();
        case 2: return haltMarch(war, army, day).has_value();
        case 3: return deal(EntryKind::Counted, amount, {}, day % 3 == 0 ? treasury : stores, day).has_value();
        case 4: return deal(EntryKind::Resupply, amount, {}, stores, day).has_value();
        case 5: return deal(EntryKind::Transfer, amount / 4, anyStores(), stores, day).has_value();
        case 6:
            return setRate(war, {{},
                                 any<RateKind>({RateKind::Wage, RateKind::Ration}),
                                 day,
                                 lineOf(army),
                                 {},
                                 {},
                                 little,
                                 period})
                .has_value();
        case 7:
        case 8:
            return setRate(war, {{},
                                 any<RateKind>({RateKind::Income, RateKind::Harvest, RateKind::Mouths}),
                                 day,
                                 {},
                                 place,
                                 {},
                                 Decimal::whole(amount / 10),
                                 period})
                .has_value();
        case 9: return setHolder(war, place, treasury.faction, day).has_value();
        case 10:
            return putSiege(
                       war,
                       {{}, place, day, treasury.faction, anyTreasury().faction, day + between(0, 9), SiegeEnd::Lifted})
                .has_value();
        case 11: return desert(war, {lineOf(army), amount % 15, day}).has_value();
        case 12: return reinforce(war, {lineOf(army), amount % 15, day}).has_value();
        default: return static_cast<bool>(war.put(Reminder{{}, day, "Market", Repeat::Days, period}));
        }
    }
};

/// All that the audience is told of today.
QStringList storyOf(const Campaign& war, Audience audience) {
    const CampaignView view = viewOf(war, audience);
    QStringList lines;
    for (const Block& part : situationSections(view.situation)) {
        if (const auto* table = std::get_if<block::Table>(&part)) {
            for (const block::Row& row : table->rows)
                lines << row.cells.join('|');
        }
    }
    for (const WarEvent& happening : view.happenings)
        lines << happening.text;
    for (const CareerView& hero : view.heroes)
        lines << hero.condition;
    for (const MapView::Site& site : mapViewOf(war, audience, war.today()).places) {
        for (const MapView::Force& army : site.armies)
            lines << QStringList{site.name,  site.holder, site.besieger,          army.name,
                                 army.where, army.seen,   toText(army.way.size())}
                         .join('|');
    }
    return lines;
}

std::vector<HeroEntry> heroLedgerOf(const Campaign& war) {
    std::vector<HeroEntry> entries;
    for (const Hero& hero : war.heroes()) {
        for (const HeroEntry* entry : entriesOf(war, hero.id))
            entries.emplace_back(*entry).id = {};
    }
    return entries;
}

/// The books as a GM would keep them: every day, one line after another.
class Daybook {
public:
    explicit Daybook(const SupplyAccounts& supplies)
        : m_supplies(supplies), m_positions(supplies.positions()), m_war(m_positions.campaign()) {}

    std::map<Account, Quantity> held;

    void enter(Day day) {
        for (const AccountEntry& entry : m_war.table<AccountEntry>()) {
            if (entry.day != day)
                continue;
            const Quantity amount = m_supplies.siegeCutting(entry) ? Quantity() : Quantity(entry.amount);
            held[entry.to()] = amount + (entry.kind == EntryKind::Counted ? Quantity() : held[entry.to()]);
            if (entry.from())
                held[entry.from()] = std::max(Quantity(), held[entry.from()] - amount);
        }
    }

    void passNight(Day day) {
        std::map<Account, Quantity> places;
        for (const Place& place : m_war.places()) {
            const bool isCutOff = siegeAt(m_war, place.id, day) != nullptr;
            const auto daily = [&](RateKind kind) { return dailyOf({.kind = kind, .day = day, .place = place.id}); };
            places[{.place = place.id}] = (isCutOff ? Quantity() : daily(RateKind::Harvest)) - daily(RateKind::Mouths);
            if (const FactionId holder = holderOf(m_war, place.id, day); holder && !isCutOff)
                held[{.faction = holder}] += daily(RateKind::Income);
        }
        for (const Troop& troop : m_war.troops()) {
            const Count count = countOn(m_war, troop.id, day);
            const FactionId faction = factionOf(m_war, troop.army, day);
            held[{.faction = faction}] += -dailyOf({.kind = RateKind::Wage, .day = day, .troop = troop.id}) * count;
            Quantity& food = held[{.army = troop.army}];
            food += -dailyOf({.kind = RateKind::Ration, .day = day, .troop = troop.id}) * count;
            if (food >= Quantity())
                continue;
            const PlaceId place =
                m_positions.marchOn(troop.army, day) ? PlaceId() : m_positions.positionOn(troop.army, day).place();
            const Siege* siege = siegeAt(m_war, place, day);
            if (holderOf(m_war, place, day) == faction && (!siege || m_positions.isInside(troop.army, *siege, day)))
                places[{.place = place}] += food;
            food = {};
        }
        for (const auto& [place, change] : places)
            held[place] = std::max(Quantity(), held[place] + change);
    }

private:
    Quantity dailyOf(const Rate& like) const {
        const Rate* rate = rateOn(m_war, like);
        return rate ? Quantity(rate->amount, rate->period)
                    : Quantity(Decimal::whole(like.kind == RateKind::Ration ? 1 : 0));
    }

    const SupplyAccounts& m_supplies;
    const ArmyPositions& m_positions;
    const Campaign& m_war;
};

/// Troops, food and coin, over everybody.
std::array<qint64, 3> totalsOn(const Campaign& war, Day day) {
    const ArmyPositions positions(war);
    const SupplyAccounts supplies(positions);
    std::array<qint64, 3> totals{};
    for (const Army& army : war.armies())
        totals[0] += rosterOn(war, army.id, day).headcount;
    std::array<Quantity, 2> goods;
    for (const Account& account : supplies.accounts())
        goods[account.faction ? 1 : 0] += supplies.balanceOf(account)->on(day);
    return {totals[0], goods[0].value().scaled(), goods[1].value().scaled()};
}

QJsonObject namedIn(const QJsonValue& list, const QString& name) {
    for (const auto& item : list.toArray()) {
        if (item.toObject()["name"] == name)
            return item.toObject();
    }
    throw std::runtime_error("nothing is called " + name.toStdString());
}

} // namespace

class WarPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void fortyDaysAtOnceEqualFortySingleDays() {
        qsizetype fellDue = 0;
        for (quint32 seed = 1; seed <= wars; ++seed) {
            RandomWar atOnce(seed);
            SmallWar singly = atOnce;
            QStringList due;
            for (Day day = 2; day <= 41; ++day) {
                due << singly.due(day);
                must(advanceTo(singly.war, day));
            }
            QCOMPARE(atOnce.due(41), due);
            must(advanceTo(atOnce.war, 41));
            QCOMPARE(storyOf(atOnce.war, Audience::Gm), storyOf(singly.war, Audience::Gm));
            QVERIFY(heroLedgerOf(atOnce.war) == heroLedgerOf(singly.war));
            fellDue += due.size();
        }
        QVERIFY(fellDue > 10 * wars);
    }

    void goingBackAndOnAgainChangesNothing() {
        for (quint32 seed = 1; seed <= wars; ++seed) {
            RandomWar w(seed);
            const Day early = w.between(1, 30);
            must(advanceTo(w.war, early));
            const Campaign then = w.war;
            must(advanceTo(w.war, lastDay));
            const Campaign later = w.war;
            for (const Hero& hero : later.heroes())
                QVERIFY(conditionOf(later, hero.id, early) == conditionOf(then, hero.id, early));
            for (const Campaign& wanted : {then, later}) {
                must(advanceTo(w.war, wanted.today()));
                QCOMPARE(storyOf(w.war, Audience::Gm), storyOf(wanted, Audience::Gm));
                QVERIFY(heroLedgerOf(w.war) == heroLedgerOf(wanted));
            }
        }
    }

    void theBooksAgreeWithADaybook() {
        for (quint32 seed = 1; seed <= wars; ++seed) {
            RandomWar w(seed);
            must(advanceTo(w.war, w.between(1, lastDay)));
            QCOMPARE(audit(w.war).errors, QStringList());
            const ArmyPositions positions(w.war);
            const SupplyAccounts supplies(positions);
            Daybook daybook(supplies);
            for (Day day = 1; day <= lastDay; daybook.passNight(day++)) {
                daybook.enter(day);
                for (const Account& account : supplies.accounts()) {
                    const Balance& balance = *supplies.balanceOf(account);
                    QCOMPARE(balance.on(day).value().toString(), daybook.held[account].value().toString());
                    const bool isShort = day >= balance.opens() && (balance.on(day) < Quantity() ||
                                                                    balance.on(day) + balance.flowOn(day) < Quantity());
                    QCOMPARE(std::ranges::any_of(balance.shortages(),
                                                 [day](DaySpan span) { return span.begins <= day && day < span.ends; }),
                             isShort);
                }
            }
            for (const Account& account : supplies.accounts()) {
                double sum = 0;
                for (const StatementLine& line : statementOf(supplies, account)) {
                    sum += line.change.value_or(Decimal()).toDouble();
                    QVERIFY(!line.balance || std::abs(sum - line.balance->toDouble()) < 0.01);
                }
            }
        }
    }

    void transfersConserveTroopsFoodAndCoin() {
        int made = 0;
        for (quint32 seed = 1; seed <= wars; ++seed) {
            RandomWar w(seed);
            const auto before = totalsOn(w.war, lastDay);
            const auto transfers = std::to_array<std::function<bool()>>(
                {[&] {
                     return w.deal(EntryKind::Transfer, w.between(1, 90), w.anyStores(), w.anyStores(), lastDay)
                         .has_value();
                 },
                 [&] {
                     return w.deal(EntryKind::Loot, w.between(1, 900), w.anyTreasury(), w.anyTreasury(), lastDay)
                         .has_value();
                 },
                 [&] { return transfer(w.war, {w.lineOf(w.anyArmy()), 3, lastDay}, w.anyArmy()).has_value(); },
                 [&] { return splitArmy(w.war, w.orcs, "Band", {{w.lineOf(w.orcs), 37}}, {}, lastDay).has_value(); },
                 [&] { return mergeArmies(w.war, w.guard, w.riders, lastDay).has_value(); }});
            for (const auto& one : transfers) {
                made += w.attempt(one) ? 1 : 0;
                QVERIFY(totalsOn(w.war, lastDay) == before);
            }
        }
        QVERIFY(made > 3 * wars);
    }

    void theEnemysOrdersStoresAndCoinAreSecret() {
        for (quint32 seed = 1; seed <= wars; ++seed) {
            RandomWar w(seed);
            const Day today = w.between(5, 40);
            must(advanceTo(w.war, today));
            const Campaign plain = w.war;
            w.attempt([&] { return w.march(w.orcs, today + 1, {w.anyPlace()}, true).has_value(); });
            w.count({.army = w.orcs}, w.between(1, 9'000), today);
            w.count({.faction = w.horde}, w.between(1, 9'000), today - 1);
            w.wage(w.orcs, 5, 1);
            w.attempt([&] { return putSiege(w.war, {{}, w.keep, today + 1, w.horde, w.crown}).has_value(); });
            must(setHolder(w.war, w.keep, w.horde, today + 2));
            w.war.put(Reminder{{}, today + 1, "The traitor acts"});
            w.war.put(Sighting{{}, w.orcs, today + 1, w.keep});
            QCOMPARE(storyOf(w.war, Audience::Players), storyOf(plain, Audience::Players));
            QVERIFY(storyOf(w.war, Audience::Gm) != storyOf(plain, Audience::Gm));
        }
    }

    void theSituationReportDropsNoArmy() {
        const QTemporaryDir folder;
        const auto textOf = [&](const Campaign& war, Audience audience) {
            const auto document = Document::inMemory(war);
            must(savePdf(must(compose(*document, {ReportKind::Situation, audience})), folder.filePath("s.pdf"),
                         Paper::Letter));
            return pdfText(folder.filePath("s.pdf")).simplified() +
                   QString(pdfText(folder.filePath("s.pdf")).count('\f'), '#');
        };
        const Campaign example = must(exampleCampaign());
        const QString gm = textOf(example, Audience::Gm);
        const QString players = textOf(example, Audience::Players);
        for (const char* secret : {"cutthroats", "lantern", "Marching"})
            QVERIFY2(gm.contains(secret) && !players.contains(secret), secret);
        VERIFY_CONTAINS(players, "Besieged by the Northern Host for 4 days");

        SmallWar crowded;
        for (int number = 0; number < 60; ++number) {
            const ArmyId army = crowded.muster("The long-named company number " + toText(number),
                                               "Side " + toText(number % 20), "9 men", crowded.camp);
            must(crowded.march(army, 1, {crowded.keep}));
            crowded.count({.army = army}, 99);
            crowded.wage(army, 1, 1);
        }
        for (const char* part : {"What falls due", "Food over time", "Coin over time"})
            VERIFY_CONTAINS(gm, part);
        const QString armies = textOf(crowded.war, Audience::Gm).section("Places and coin", 0, 0);
        QCOMPARE(armies.count("The long-named"), 60);
    }

    void theCommandLineTellsAndAdvances() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("war.warledger");
        must(writeCampaign(path, must(exampleCampaign())));
        const QJsonObject status = runCli({"status", path, "--json"}).json();
        QCOMPARE(status["today"].toInt(), 51);
        const QJsonObject court = namedIn(status["armies"], "The Rime Court");
        QVERIFY(court["at"].isNull());
        QCOMPARE(court["marchingTo"].toString(), "Harrowmere");
        QCOMPARE(court["arrives"].toInt(), 59);
        QCOMPARE(namedIn(status["armies"], "Bear and Wolf tribes")["foodDays"].toInt(), 6);
        QVERIFY(namedIn(status["factions"], "The Northern Host")["coin"].toDouble() > 0);
        QCOMPARE(namedIn(status["factions"], "The Northern Host")["places"].toInt(), 4);
        QCOMPARE(status["sieges"][0]["days"].toInt(), 4);

        const QJsonObject known = runCli({"status", path, "--players", "--json"}).json();
        const QJsonObject rumoured = namedIn(known["armies"], "The Rime Court");
        QCOMPARE(rumoured["at"].toString(), "Rimegate");
        QVERIFY(rumoured["marchingTo"].isNull() && rumoured["arrives"].isNull() && rumoured["foodDays"].isNull());
        QVERIFY(namedIn(known["factions"], "The Northern Host")["coin"].isNull());

        QCOMPARE(runCli({"advance", path, "--days", "-1"}).exitCode, 2);
        QCOMPARE(runCli({"advance", path}).exitCode, 2);
        const Run tooFar = runCli({"advance", path, "--days", "500000"});
        QCOMPARE(tooFar.exitCode, 1);
        VERIFY_CONTAINS(tooFar.errors, "within 500000 days");
        const QString told = QString::fromUtf8(runCli({"advance", path, "--days", "40"}).output);
        VERIFY_CONTAINS(told, "The stores of Harrowmere run out");
        const QJsonObject later = runCli({"status", path, "--json"}).json();
        QCOMPARE(later["today"].toInt(), 91);
        QCOMPARE(later["sieges"][0]["days"].toInt(), 44);
        QCOMPARE(namedIn(later["armies"], "Bear and Wolf tribes")["headcount"].toInt(), 60);
        QCOMPARE(runCli({"check", path}).exitCode, 0);
    }

    void anOldCampaignGainsNoCostsAndNoHunger() {
        const QJsonObject status = runCli({"status", dataPath("formats/v1-example.warledger"), "--json"}).json();
        QVERIFY(namedIn(status["armies"], "Elk tribe")["foodDays"].isNull());
        QCOMPARE(namedIn(status["armies"], "Elk tribe")["at"].toString(), "Stonebridge");
        QVERIFY(namedIn(status["factions"], "The Lake Towns")["coin"].isNull());
        QVERIFY(status["sieges"].toArray().isEmpty());
    }
};

QTEST_MAIN(WarPropertyTest)
#include "WarPropertyTest.moc"
