// What a commander knows, and what their dispatches tell.

#include "core/base/Files.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Retirements.h"
#include "core/report/Chat.h"
#include "core/report/DispatchReport.h"
#include "core/report/Export.h"
#include "core/storage/CampaignFile.h"
#include "core/view/knowledge/Knowledge.h"
#include "tests/core/report/PostalWar.h"

#include <QTemporaryDir>

using namespace warledger;
using namespace warledger::test;

namespace {

/// Ada has the Guard at the Keep, Bo the Riders at the Ford, and Gor the Orcs at the Camp.
struct Rivals : SmallWar {
    HeroId ada = must(addHero(war, {.army = guard, .name = "Ada", .general = true}));
    HeroId bo = must(addHero(war, {.army = riders, .name = "Bo", .general = true}));
    HeroId gor = must(addHero(war, {.army = orcs, .name = "Gor", .general = true}));

    explicit Rivals(const PostRules& rules = {}) {
        war.put(rules);
        setCommanders(war, {ada, bo, gor});
    }
    void goTo(Day day) { must(advanceTo(war, day)); }
    bool knows(HeroId hero, ArmyId army) const {
        return knowledgeOf(war, Edition(hero)).campaign().find(army) != nullptr;
    }
    QString dispatch(HeroId hero) const { return dispatchFor(war, hero).text(); }
    SentDispatch send(HeroId hero) {
        must(markAsSent(war, dispatchFor(war, hero)));
        return *war.table<SentDispatch>().of(hero).back();
    }
    LetterId write(const Letter& letter) { return must(post(war, ArmyPositions(war), letter)); }
};

Decimal miles(int count) {
    return Decimal::whole(count);
}

/// Something that the army does or suffers on that day, where it is.
Status diverge(Campaign& war, PostalWar& world, ArmyId army, Day day, int kind) {
    const ArmyPositions positions(war);
    const PlaceId place = positions.positionOn(army, day).place();
    const FactionId faction = factionOf(war, army, day);
    const FactionId other = world.factions[faction == world.factions[0] ? 1 : 0];
    const auto done = [](const auto& result) { return result ? Status() : fail(result.error().message); };
    const HeroId leader = std::ranges::find(war.heroes(), army, &Hero::army)->id;
    switch (kind) {
    case 0: return desert(war, {war.troops().of(army).front()->id, 200, day});
    case 1: return setFaction(war, army, war.nameOf(other), day);
    case 2: return killHero(war, leader, day);
    case 3: return done(enterDealing(war, {EntryKind::Loot, miles(700), {}, {.faction = faction}, day}));
    case 4: return retireArmy(war, army, day);
    default: break;
    }
    if (!place)
        return fail("On the road");
    const FactionId holder = holderOf(war, place, day);
    const FactionId taker = holder == faction ? other : faction;
    switch (kind) {
    case 5: return setHolder(war, place, taker, day);
    case 6: return done(putSiege(war, {{}, place, day, taker, holder}));
    case 7: return setWalls(war, place, true, day);
    case 8: war.put(JournalNote{{}, day, place, "A comet was seen."}); return {};
    default: break;
    }
    const ArmyId raiders = musterArmy(war, "Raiders", {"90 orcs"});
    WL_TRY(moveArmy(war, raiders, place, day));
    const Result<BattleId> battle =
        planBattle(war, newSetup(war, "The raid", systems().front(), {std::vector{raiders}, {army}}, day), day, place);
    WL_TRY(battle);
    Aftermath result = proposeResult(war, *battle, {Fate::Held, Fate::Routed});
    for (TroopAftermath& line : result.troops)
        line.losses = {.dead = line.troop.count / 2};
    return done(applyResult(war, result));
}
constexpr int kindsOfDivergence = 10;

} // namespace

class CommandersTest : public QObject {
    Q_OBJECT

private slots:
    void alliesShareNothingUntilTheyAreTogether() {
        Rivals w;
        QVERIFY(w.knows(w.ada, w.guard) && !w.knows(w.ada, w.riders));
        must(w.march(w.orcs, 1, {w.ford}));
        must(w.march(w.riders, 4, {w.keep}));
        w.goTo(5);
        QVERIFY(w.knows(w.bo, w.orcs) && !w.knows(w.ada, w.orcs));
        w.goTo(6);
        QVERIFY(w.knows(w.ada, w.orcs));
        VERIFY_CONTAINS(w.dispatch(w.ada), w.war.dateText(4) + ": Orcs (Horde), 200, at Ford.");
        w.goTo(5);
        QVERIFY(!w.knows(w.ada, w.orcs));
    }

    void scoutsGiveARoughStrengthAndAHeading() {
        Rivals w({.sight = miles(12)});
        must(recruit(w.war, {w.lineOf(w.orcs), 13, 1}, {}));
        must(w.march(w.orcs, 1, {w.keep}));
        QVERIFY(!w.knows(w.bo, w.orcs));
        w.goTo(2);
        const QString text = w.dispatch(w.bo);
        VERIFY_CONTAINS(text, "Orcs (Horde), about two hundred");
        VERIFY_CONTAINS(text, "heading west.");
        QVERIFY(!text.contains("213") && !text.contains("Keep"));
        QVERIFY(!w.knows(w.ada, w.orcs));
    }

    void ridersSeeFartherAndRoutesMayBeLonger() {
        Rivals w({.sight = miles(5), .ridersSight = miles(24)});
        must(addTroop(w.war, w.riders, {"Lancers", 10, {.kind = UnitKind::Cavalry}}));
        QVERIFY(w.knows(w.bo, w.orcs) && w.knows(w.bo, w.guard) && !w.knows(w.gor, w.riders));
        for (Route route : Table<Route>(w.war.table<Route>())) {
            route.length = miles(route.second == w.camp ? 40 : 24);
            w.war.put(route);
        }
        w.war.put(PostRules{.ridersSight = miles(24), .byRoutes = true});
        QVERIFY(!w.knows(w.bo, w.orcs) && w.knows(w.bo, w.guard));
    }

    void aStandingOrderShowsNoStoresFromAfar() {
        Rivals w;
        must(moveArmy(w.war, w.riders, w.keep, 1));
        must(w.march(w.riders, 1, {w.ford}));
        w.count({.place = w.keep}, 9'000);
        w.count({.army = w.riders}, 300);
        w.war.put(SupplyOrder{{}, w.riders, 1, w.keep});
        w.goTo(6);
        const auto knowsStores = [&](HeroId hero, const Account& stores) {
            return knowledgeOf(w.war, Edition(hero)).supplies().outlookOn(stores, 6).has_value();
        };
        QVERIFY(knowsStores(w.bo, {.army = w.riders}) && !knowsStores(w.ada, {.army = w.riders}));
        QVERIFY(!knowsStores(w.bo, {.place = w.keep}));
    }

    void theGmStrikesOutASightingOrPlantsOne() {
        Rivals w({.sight = miles(24)});
        const DispatchView draft = dispatchFor(w.war, w.gor);
        const auto sightings = std::ranges::find(draft.sections, "Sightings", &DispatchView::Section::title);
        QVERIFY(sightings != draft.sections.end());
        QCOMPARE(sightings->lines.front().seen, w.riders);
        must(strikeOut(w.war, w.gor, sightings->lines.front()));
        QVERIFY(!w.knows(w.gor, w.riders) && w.knows(w.ada, w.riders));

        w.war.put(Sighting{.army = w.guard, .day = 1, .place = w.ford, .toldToHero = w.gor, .strength = 3'000});
        VERIFY_CONTAINS(w.dispatch(w.gor), "Guard (Crown), about three thousand, at Ford.");
        QVERIFY(!w.dispatch(w.bo).contains("thousand"));
        w.goTo(2);
        QVERIFY(w.knows(w.gor, w.riders));
    }

    void aCourierRidesToWhereTheRecipientWillBe() {
        Rivals w({.courierPace = miles(13)});
        const auto arrival = [&] { return must(proposeRide(ArmyPositions(w.war), w.ada, w.bo, 1)).arrives; };
        QCOMPARE(arrival(), 3);
        must(w.march(w.riders, 1, {w.camp}));
        QCOMPARE(arrival(), 5);
        const HeroId hermit = must(addHero(w.war, {.name = "Hermit"}));
        VERIFY_CONTAINS(refusal(proposeRide(ArmyPositions(w.war), w.ada, hermit, 1)), "type the day of arrival");
    }

    void aLetterCarriesWhatWasKnownWhenItLeft() {
        Rivals w({.sight = miles(24), .courierPace = miles(12)});
        w.write({.sender = w.bo, .recipient = w.ada, .text = "Orcs!", .carriesNews = true});
        must(recruit(w.war, {w.lineOf(w.orcs), 5'000, 2}, {}));
        w.goTo(2);
        QVERIFY(!w.knows(w.ada, w.orcs) && !w.dispatch(w.ada).contains("Orcs!"));
        QCOMPARE(mapViewOf(w.war, Audience::Gm, 2).couriers.size(), 1U);
        QVERIFY(mapViewOf(w.war, Edition(w.bo), 2).couriers.empty());
        QCOMPARE(w.due(3), QStringList{"3 A letter from Bo reaches Ada"});
        w.goTo(3);
        const QString text = w.dispatch(w.ada);
        VERIFY_CONTAINS(text, "“Orcs!”");
        VERIFY_CONTAINS(text, w.war.dateText(1) + ": Orcs (Horde), about two hundred, at Camp.");
    }

    void anOrderTakesEffectOnlyIfItsLetterArrives() {
        Rivals w({.courierPace = miles(12)});
        Letter letter = *w.war.table<Letter>().find(
            w.write({.sender = w.ada, .recipient = w.bo, .text = "Attack", .marchTo = w.camp}));
        QCOMPARE(w.where(w.riders, 3), "at Ford");
        QCOMPARE(w.where(w.riders, 5), "at Camp");
        w.goTo(2);
        QVERIFY(knowledgeOf(w.war, Edition(w.bo)).campaign().table<MarchOrder>().isEmpty());

        letter.interceptor = w.gor;
        must(putLetter(w.war, letter));
        w.goTo(5);
        QCOMPARE(w.where(w.riders, 5), "at Ford");
        VERIFY_CONTAINS(w.dispatch(w.gor), "Taken from a courier: from Ada to Bo");
        QVERIFY(!w.dispatch(w.bo).contains("Attack") && !w.dispatch(w.ada).contains("Gor"));

        letter.lost = true;
        must(putLetter(w.war, letter));
        QVERIFY(!w.dispatch(w.gor).contains("Attack"));
    }

    void newsSpreadsAtThePaceOfRumour() {
        Rivals w({.rumourPace = miles(12)});
        w.goTo(2);
        const ArmyId wolves = w.muster("Wolves", "Wild", "30 wolves", w.camp);
        w.fight(wolves, w.orcs, w.camp);
        must(setHolder(w.war, w.camp, findFaction(w.war, "Wild"), 2));
        for (const auto& [hero, heard] : {std::pair(w.gor, 2), std::pair(w.bo, 4), std::pair(w.ada, 6)}) {
            for (Day day = 2; day < 8; ++day) {
                w.goTo(day);
                QCOMPARE(w.dispatch(hero).contains("The Wolves beat the Orcs at Camp."), day >= heard);
                QCOMPARE(knowledgeOf(w.war, Edition(hero)).holderOn(w.camp, day) != w.horde, day >= heard);
            }
        }
    }

    void aDispatchTellsEachThingOnce() {
        Rivals w;
        w.count({.army = w.guard}, 500);
        w.count({.faction = w.crown}, 80);
        w.fight(w.riders, w.orcs, w.ford);
        w.war.put(Commander{w.ada, "It rains."});
        const QString first = w.send(w.ada).text;
        for (const char* part :
             {"Guard, 100 strong. At Keep.", "Food: 500", "Treasury: 80 gp", "The Riders beat the Orcs at Ford.",
              "The food runs out", "The army has no orders", "It rains."})
            VERIFY_CONTAINS(first, part);
        w.goTo(2);
        const DispatchView second = dispatchFor(w.war, w.ada);
        QCOMPARE(second.news, 0);
        VERIFY_CONTAINS(second.text(), "Food: 400");
        QVERIFY(!second.text().contains("It rains."));
    }

    void aCorrectionFlagsWhatItMakesUntrue() {
        Rivals w({.sight = miles(12)});
        const OrderId raid = must(w.march(w.orcs, 1, {w.ford}));
        w.goTo(2);
        const SentDispatch forBo = w.send(w.bo);
        const SentDispatch forAda = w.send(w.ada);
        must(w.march(w.riders, 2, {w.keep}));
        must(recruit(w.war, {w.lineOf(w.riders), 40, 2}, {}));
        w.goTo(9);
        QVERIFY(isStillTrue(w.war, forBo) && isStillTrue(w.war, forAda));
        w.war.erase<MarchOrder>(raid);
        QVERIFY(!isStillTrue(w.war, forBo) && isStillTrue(w.war, forAda));
    }

    void chatMessagesAreShortAndStayText() {
        QCOMPARE(chatMessagesOf("@everyone **run** <@1> `x` [a](b) :skull:\n# Big\n1. one"),
                 QStringList{
                     "@\u200beveryone \\*\\*run\\*\\* \\<@\u200b1\\> \\`x\\` \\[a\\](b) \\:skull:\n\\# Big\n1\\. one"});
        QRandomGenerator random(1);
        const QStringList pieces{"word", " ", "\n", "*", "@", "\\", "😀", "everyone"};
        for (int round = 0; round < 200; ++round) {
            QString text;
            while (text.size() < 300)
                text += pieces[round % 2 == 0 ? random.bounded(8) : random.bounded(3, 8)];
            QString shown;
            for (QString message : chatMessagesOf(text, 50)) {
                QVERIFY(message.size() <= 50 && message.isValidUtf16() && !message.contains("@everyone"));
                shown += message.replace(QRegularExpression(R"(\\(.)|([*\\]))"), "\\1");
            }
            const QRegularExpression blank("[\\s\u200b]");
            QCOMPARE(shown.remove(blank), text.remove(blank));
        }
    }

    void theCommandWritesOneForAnyHeroAndMarksNothing() {
        SmallWar w;
        must(addHero(w.war, {.army = w.guard, .name = "Ada <b>"}));
        const QTemporaryDir folder;
        const QString path = folder.filePath("war.warledger");
        must(CampaignFile::create(path, w.war));
        const QByteArray before = must(readFile(path, 1 << 24));
        const Run run = runCli({"report", path, "--for", "ada <B>", "--dispatch", "--html", folder.filePath("d.html"),
                                "--pdf", folder.filePath("d.pdf"), "--json"});
        QCOMPARE(run.errors, "");
        QCOMPARE(run.json()["edition"].toString(), "commander");
        const QString html = QString::fromUtf8(must(readFile(folder.filePath("d.html"), 1 << 24)));
        VERIFY_CONTAINS(html, "Dispatch for Ada &lt;b&gt;");
        QVERIFY(!html.contains("Orcs") && !html.contains("Riders"));
        VERIFY_CONTAINS(pdfText(folder.filePath("d.pdf")), "Guard, 100 strong. At Keep.");
        QCOMPARE(must(readFile(path, 1 << 24)), before);
        VERIFY_CONTAINS(
            runCli({"report", path, "--for", "Crown", "--dispatch", "--html", folder.filePath("e.html")}).errors,
            "is a faction");
    }

    /// Word leaves a spot no faster than the quickest traveller, after one look from as far as anybody sees.
    void nothingArrivesSoonerThanItCouldTravel() {
        constexpr Day fork = 6;
        int outside = 0;
        std::set<int> noticed;
        for (int round = 0; round < 2 * kindsOfDivergence; ++round) {
            PostalWar world(8, 2, 8, 8, static_cast<quint32>(round));
            world.runUntil(fork + 6, 3, 3);
            Campaign& one = world.war;
            must(advanceTo(one, fork));
            Campaign other = one;
            const int kind = round % kindsOfDivergence;
            const auto source = std::ranges::find_if(
                world.armies, [&](ArmyId army) { return diverge(other = one, world, army, fork, kind).has_value(); });
            QVERIFY(source != world.armies.end());
            const ArmyPositions positions(one);
            for (const int days : {0, 2, 5}) {
                std::array<std::vector<DispatchView>, 2> told;
                for (Campaign* war : {&one, &other}) {
                    must(advanceTo(*war, fork + days));
                    for (const HeroId hero : world.commanders)
                        told[war == &other].push_back(dispatchFor(*war, hero));
                }
                for (std::size_t at = 0; at < world.commanders.size(); ++at) {
                    const double distance = *distanceBetween(one, positions.positionOn(*source, fork),
                                                             positions.positionOn(world.armies[at], fork + days));
                    if (distance <= PostalWar::farthestSight + PostalWar::quickestPace * days + 0.001) {
                        if (told[0][at].text() != told[1][at].text())
                            noticed.insert(kind);
                        continue;
                    }
                    QCOMPARE(told[0][at].text(), told[1][at].text());
                    if (++outside % 4 == 0)
                        QCOMPARE(imageOf(*dispatchFigure(told[0][at], {}), 400),
                                 imageOf(*dispatchFigure(told[1][at], {}), 400));
                }
            }
        }
        QVERIFY(outside > 100);
        QVERIFY(noticed.size() >= kindsOfDivergence - 2);
    }
};

QTEST_MAIN(CommandersTest)
#include "CommandersTest.moc"
