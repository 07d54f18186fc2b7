#include "core/battle/AutoPlay.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Audit.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Corrections.h"
#include "core/campaign/Flags.h"
#include "core/campaign/Places.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Retirements.h"
#include "core/example/Example.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "core/forecast/Forecast.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"
#include "tests/support/WarSupport.h"

#include <QBuffer>
#include <QSignalSpy>

#include <set>

using namespace warledger;
using namespace warledger::test;

namespace {

/// Two armies on day 1. The lost are 25% wounded for 10 days, 25% captured for good, and heroes heal 2 hp a day.
struct War {
    Campaign campaign;
    ArmyId town = musterArmy(campaign, "Town", {"40 militia", "20 warriors"});
    ArmyId horde = musterArmy(campaign, "Horde", {"60 orcs"});
    TroopId militia = lineNamed(campaign, town, "Militia");
    HeroId leif =
        must(addHero(campaign, {.army = town, .name = "Leif", .stats = {.attack = 4, .maxHp = 24, .fighterLevel = 4}}));

    War() {
        Settings settings = campaign.settings();
        settings.recovery = {.wounded = {25, 10}, .captured = {25, {}}, .hpPerDay = 2};
        campaign.put(settings);
    }
    BattleSetup setup(const QString& name, Day day) const {
        BattleSetup made = newSetup(campaign, name, tokens::id, {{{town}, {horde}}}, day);
        made.seed = 1;
        return made;
    }
    /// The town loses these militia, and the battle.
    BattleId lose(const QString& name, Day day, Count lost, int leifsHp = 24) {
        const BattleId id = must(planBattle(campaign, setup(name, day), day));
        Aftermath aftermath = proposeResult(campaign, id, {Fate::Withdrew, Fate::Held});
        aftermath.troops[0].losses = divideLosses(lost, campaign.settings().recovery);
        aftermath.heroes[0].after.hp = leifsHp;
        must(applyResult(campaign, aftermath));
        return id;
    }
    Count militiaOn(Day day) const { return countOn(campaign, militia, day); }
    int hpOn(Day day) const { return conditionOf(campaign, leif, day).supplies.hp; }
};

Calendar ownCalendar() {
    return {CalendarKind::Custom,
            {412, 1, 29},
            {{"Frost", 30}, {"Lamb's Eve", 1, true}, {"Month 2", 20}, {"Month 21", 9}},
            "AR"};
}

QByteArray png(QSize size) {
    QImage image(size, QImage::Format_Mono);
    image.fill(0);
    QBuffer buffer;
    image.save(&buffer, "png");
    return buffer.data();
}

} // namespace

class CampaignTest : public QObject {
    Q_OBJECT

private slots:
    void calendarsWriteAndReadDates() {
        const Calendar own = ownCalendar();
        QCOMPARE(own.format(1), "29 Frost 412 AR");
        QCOMPARE(own.format(3), "Lamb's Eve 412 AR");
        QCOMPARE(own.format(-28), "9 Month 21 411 AR");
        const Calendar ordinary{CalendarKind::Ordinary, {1, 1, 30}};
        for (const Calendar& calendar : {Calendar(), own, ordinary}) {
            for (Day day = -100; day < 100; ++day)
                QCOMPARE(must(calendar.parse(calendar.format(day))), day);
        }
        QCOMPARE(must(ordinary.parse("3rd of feb")), 5);
        QCOMPARE(must(ordinary.parse("February 3, 1")), 5);
        QCOMPARE(must(own.parse("lamb")), 3);
        QCOMPARE(must(own.parse("+3", 10)), 13);
        VERIFY_CONTAINS(refusal(own.parse("31 Frost")), "its last is 30");
        VERIFY_CONTAINS(refusal(ordinary.parse("3 Ju")), "Write the date like");
        VERIFY_CONTAINS(refusal(own.parse("1 Frost 99999")), "within");
        VERIFY_CONTAINS(refusal(validate(Calendar{CalendarKind::Custom})), "at least one month");
    }

    void quickEntry() {
        const TroopDraft militia = must(parseTroopLine(" 40  militia"));
        QCOMPARE(militia.name, "Militia");
        QCOMPARE(militia.count, 40);
        QCOMPARE(militia.stats.worth.toString(), "0.5");
        QCOMPARE(must(parseTroopLine("Dwarf veterans: 5")).stats.worth.toString(), "2");
        QCOMPARE(must(parseTroopLine("1,200 x orcs")).count, 1200);
        VERIFY_CONTAINS(refusal(parseTroopLine("-4 orcs")), "whole number");
        VERIFY_CONTAINS(refusal(parseTroopLine("2.5 orcs")), "whole number");
        VERIFY_CONTAINS(refusal(parseTroopLine("orcs")), "40 militia");
    }

    void typingOverACountCorrectsOrAdjusts() {
        War war;
        must(advanceTo(war.campaign, 3));
        must(setCount(war.campaign, war.militia, 44));
        QCOMPARE(war.militiaOn(1), 44);
        must(desert(war.campaign, {war.militia, 4, 2}));
        must(setCount(war.campaign, war.militia, 50));
        must(setCount(war.campaign, war.militia, 51));
        QCOMPARE(war.militiaOn(2), 40);
        QCOMPARE(war.militiaOn(3), 51);
        QCOMPARE(entriesOf(war.campaign, war.militia).size(), 3U);
        VERIFY_CONTAINS(refusal(desert(war.campaign, {war.militia, 52, 3})), "only 51");
    }

    void theLostReturnAndHeroesHeal() {
        War war;
        const BattleId battle = war.lose("Ford", 5, 20, 10);
        QCOMPARE(war.campaign.today(), 5);
        QCOMPARE(rosterOn(war.campaign, war.town, 5).lines[0].away, (Losses{10, 5, 5, 0}));
        QCOMPARE(war.militiaOn(14), 20);
        QCOMPARE(war.militiaOn(15), 25);
        const std::vector<Due> due = dueBy(war.campaign);
        QCOMPARE(due.size(), 2U);
        QCOMPARE(due[0].day, 12);
        QCOMPARE(due[1].text, "Town: 5 Militia recover");

        must(advanceTo(war.campaign, 20));
        QCOMPARE(war.hpOn(20), 24);
        must(advanceTo(war.campaign, 8));
        QCOMPARE(war.hpOn(8), 16);
        must(bringBack(war.campaign, {war.militia, 3, 8}, TroopChange::Released));
        must(bringBack(war.campaign, {war.militia, 2, 8}, TroopChange::Recovered));
        QCOMPARE(war.militiaOn(8), 25);
        QCOMPARE(war.militiaOn(15), 28);
        Campaign scratch = war.campaign;
        VERIFY_CONTAINS(refusal(bringBack(scratch, {war.militia, 3, 8}, TroopChange::Released)), "only 2");

        must(deleteBattle(war.campaign, battle));
        QCOMPARE(war.militiaOn(30), 40);
        QCOMPARE(war.hpOn(8), 24);
    }

    void returnsFollowAMerger() {
        War war;
        const BattleId battle = war.lose("Ford", 2, 20);
        const ArmyId allies = musterArmy(war.campaign, "Allies", {"10 militia"});
        must(mergeArmies(war.campaign, allies, war.town, 3));
        QCOMPARE(rosterOn(war.campaign, allies, 3).headcount, 50);
        QCOMPARE(rosterOn(war.campaign, allies, 12).headcount, 55);
        QCOMPARE(rosterOn(war.campaign, war.town, 12).headcount, 0);
        QCOMPARE(war.campaign.find(war.leif)->army, allies);
        must(deleteBattle(war.campaign, battle));
        QCOMPARE(rosterOn(war.campaign, allies, 3).headcount, 70);
        QCOMPARE(audit(war.campaign).errors + audit(war.campaign).warnings, QStringList());
    }

    void aCorrectionFlagsLaterBattles() {
        War war;
        const BattleId first = war.lose("Ford", 2, 0);
        const BattleId second = war.lose("Hill", 4, 36);
        must(reopenBattle(war.campaign, first));
        Aftermath worse = proposeResult(war.campaign, first, {Fate::Routed, Fate::Held});
        worse.troops[0].losses.dead = 10;
        const Consequences told = must(preview(war.campaign, [&](Campaign& c) { return applyResult(c, worse); }));
        QCOMPARE(told.rosters, QStringList{"Militia of Town: 4 → 0"});
        QCOMPARE(told.warnings,
                 QStringList{"Hill will be flagged. Militia of Town: 10 more took the field than the roster had."});

        must(applyResult(war.campaign, worse));
        QCOMPARE(flaggedBattles(war.campaign), std::vector{second});
        QCOMPARE(audit(war.campaign).errors, QStringList());
        QCOMPARE(audit(war.campaign).warnings.size(), 1);
        QCOMPARE(war.campaign.find(second)->sides[FirstSide].headcount, 60);
        must(redateBattle(war.campaign, second, 1));
        QCOMPARE(flaggedBattles(war.campaign), std::vector{first});
    }

    void removingRetiresWhatHasHistory() {
        War war;
        const BattleId planned = must(planBattle(war.campaign, war.setup("Ford", 1), 1));
        Campaign fresh = war.campaign;
        must(removeArmy(fresh, war.town));
        must(validate(fresh));
        QVERIFY(!fresh.find(war.town));
        QCOMPARE(fresh.find(planned)->draft->forces.troops.size(), 1U);

        war.lose("Hill", 1, 4);
        must(removeArmy(war.campaign, war.town));
        must(removeHero(war.campaign, war.leif));
        QVERIFY(isRetired(war.campaign, war.town) && war.campaign.find(war.leif)->retired);
        QCOMPARE(careerOf(war.campaign, war.leif).commandsLost, 1);
        QCOMPARE(war.campaign.nameOf(warScore(war.campaign).front().faction), "Horde");
    }

    void aPlannedBattleFollowsTheRosters() {
        War war;
        BattleSetup setup = war.setup("Ford", 1);
        setup.forces.troops[1].count = 15;
        setup.forces.troops[1].limited = true;
        must(addTroop(war.campaign, war.town, must(parseTroopLine("5 militia"))));
        refreshSetup(war.campaign, setup, 1);
        QCOMPARE(setup.forces.headcount(FirstSide), 60);
        setArmies(war.campaign, setup, SecondSide, {war.horde, war.town}, 1);
        QCOMPARE(setup.forces.headcount(FirstSide), 0);
        QCOMPARE(setup.sides[SecondSide].name, "Horde and Town");
        QVERIFY(!setup.sides[FirstSide].general);
    }

    void alliesAndNewcomersTakeTheirOwnLosses() {
        War war;
        const ArmyId allies = musterArmy(war.campaign, "Allies", {"30 militia"});
        const BattleId id = must(planBattle(war.campaign, war.setup("Ford", 1), 1));
        must(beginBattle(war.campaign, id));
        Battle battle = must(Battle::begin(war.setup("Ford", 1)));
        Forces arrivals = reinforcementsFrom(war.campaign, allies, FirstSide, battle, 1);
        arrivals.troops.push_back({.name = "Hunters", .count = 8});
        must(battle.act({action::Reinforce{arrivals}, action::Surrender{FirstSide}}));
        must(autoPlay(battle, Reach::Battle));
        Aftermath aftermath = proposeAftermath(war.campaign, id, battle);
        QCOMPARE(aftermath.troops[3].losses.captured, 30);
        captureSurvivors(aftermath, FirstSide, false, war.campaign.settings().recovery);
        aftermath.troops[3].losses = {.dead = 7};
        aftermath.troops[4].losses = {.dead = 9};
        VERIFY_CONTAINS(refusal(validate(war.campaign, aftermath)), "Hunters");
        aftermath.troops[4].losses = {.wounded = 3};
        must(applyAftermath(war.campaign, aftermath, battle));
        QCOMPARE(rosterOn(war.campaign, allies, 1).headcount, 23);
        QCOMPARE(rosterOn(war.campaign, war.town, 1).headcount, 65);
        QCOMPARE(honoursOf(war.campaign, allies).size(), 1U);
        QCOMPARE(appliedAftermath(war.campaign, id, battle.forces()).troops[4].losses.wounded, 3);
    }

    void aBattleFileIsRecorded() {
        const Battle battle = must(loadBattleFile(dataPath("lonely-wood.json")));
        Campaign campaign;
        const BattleId id = must(recordBattle(campaign, battle, true));
        QCOMPARE(resultText(*campaign.find(id)), "The Bear and Wolf tribes won");
        QCOMPARE(rosterOn(campaign, armyNamed(campaign, "lonely wood")->id, 1).headcount, 65 - 37);
        QCOMPARE(campaign.heroes().size(), 8);
        QCOMPARE(audit(campaign).errors, QStringList());
        VERIFY_CONTAINS(refusal(recordBattle(campaign, battle, true)), "and the battle needs");
    }

    void undoBringsBackABattleWithItsDice() {
        const War war;
        const auto document = Document::inMemory(war.campaign);
        const BattleId id = must(fightBattle(*document, war.setup("Ford", 1), 1));
        const Campaign applied = document->campaign();
        const int cursor = must(document->battle(id)).cursor();
        const auto back = [](Battle& battle) {
            battle.undo();
            return Status();
        };
        VERIFY_CONTAINS(refusal(document->play(id, back)), "Reopen");

        int backups = 0;
        document->setBackupHook([&] {
            ++backups;
            return Status();
        });
        must(document->correct("Reopen", [id](Campaign& campaign) { return reopenBattle(campaign, id); }));
        must(document->play(id, back));
        must(document->correct("Delete", [id](Campaign& campaign) { return deleteBattle(campaign, id); }));
        QVERIFY(!document->store().loadLog(id));
        QCOMPARE(backups, 2);
        must(document->undo());
        QCOMPARE(must(document->battle(id)).cursor(), cursor - 1);
        must(document->undo());
        QCOMPARE(must(document->battle(id)).cursor(), cursor);
        must(document->undo());
        QVERIFY(changesBetween(applied, document->campaign()).isEmpty());
    }

    void whatIsNotStoredIsNotShown() {
        const War war;
        const auto document = Document::inMemory(war.campaign);
        const QSignalSpy changed(document.get(), &Document::changed);
        const QSignalSpy failed(document.get(), &Document::writeFailed);
        Army army = *war.campaign.find(war.town);
        army.name = "HORDE";
        VERIFY_CONTAINS(refusal(document->put("Rename", army)), "already an army");
        army.name = "Village";
        dynamic_cast<MemoryStore&>(document->store()).refuseWrites("The disk is full.");
        QCOMPARE(refusal(document->put("Rename", army)), "The disk is full.");
        QCOMPARE(document->campaign().nameOf(war.town), "Town");
        QVERIFY(changed.isEmpty() && !document->canUndo());
        QCOMPARE(failed.size(), 1);
        document->replaceStore(std::make_unique<MemoryStore>());
        must(document->put("Rename", army));
        QCOMPARE(changed.size(), 1);
    }

    void editedFilesAreCaught() {
        War war;
        war.lose("Ford", 2, 20);
        must(transfer(war.campaign, {war.militia, 5, 3}, war.horde));
        const auto damaged = [&](TroopChange kind, const std::function<void(TroopEntry&)>& damage) {
            Campaign copy = war.campaign;
            TroopEntry entry = *std::ranges::find(copy.troopLedger(), kind, &TroopEntry::kind);
            damage(entry);
            copy.put(entry);
            return audit(copy).errors.join('\n');
        };
        VERIFY_CONTAINS(damaged(TroopChange::Mustered, [](TroopEntry& entry) { entry.change = 3; }), "would number");
        VERIFY_CONTAINS(damaged(TroopChange::Transferred, [](TroopEntry& entry) { ++entry.change; }), "out by 1");
        VERIFY_CONTAINS(damaged(TroopChange::Recovered, [](TroopEntry& entry) { ++entry.change; }), "more return");
        VERIFY_CONTAINS(damaged(TroopChange::Dead, [](TroopEntry& entry) { entry.troop = {999}; }),
                        "not in the campaign");
    }

    void mapsHaveLimitsAndArmiesMarch() {
        War war;
        must(setMap(war.campaign, png({40, 30})));
        VERIFY_CONTAINS(refusal(decodeMap(png({8'001, 2}))), "8001 × 2");
        VERIFY_CONTAINS(refusal(decodeMap("no picture")), "PNG or JPEG");
        const PlaceId ford = must(placeNamed(war.campaign, "Ford"));
        QCOMPARE(must(placeNamed(war.campaign, " ford")), ford);
        must(moveArmy(war.campaign, war.town, ford, 4));
        QVERIFY(armyPlacesOn(war.campaign, 3).empty());
        QCOMPARE(armyPlacesOn(war.campaign, 4).at(war.town), ford);
        must(removePlace(war.campaign, ford));
        QVERIFY(war.campaign.marches().isEmpty());
        QVERIFY(matchesSearch("Éowyn's riders", "RIDERS eow"));
    }

    void theExampleTellsItsStory() {
        const Campaign war = must(exampleCampaign());
        QCOMPARE(audit(war).errors + audit(war).warnings, QStringList());
        QStringList results;
        for (const BattleRecord* battle : battlesInOrder(war))
            results << resultText(*battle);
        QCOMPARE(results, (QStringList{"The Harrowmere Guard won", "The Elk tribe won", "The Lake Towns won",
                                       "The coast muster won", "The Elk tribe won", "The Tarn Keep watch won",
                                       "Planned", "Planned"}));
        const Career jon = careerOf(war, {search(war, "jon pc", SearchHit::Kind::Hero).at(0).id});
        QVERIFY(jon.duelsWon > 0 && jon.deeds > 0);
        std::set<UnitKind> kinds;
        for (const BattleUnit& unit : battlesInOrder(war).back()->draft->forces.units)
            kinds.insert(unit.creature.kind);
        QCOMPARE(std::ssize(kinds), enumKeys<UnitKind>().size());

        Campaign again = must(exampleCampaign());
        again.setAttachedLogs({});
        QVERIFY(changesBetween(war, again).isEmpty());
    }

    void theExamplesUnitBattlesCouldGoEitherWay() {
        const auto document = Document::inMemory(must(exampleCampaign()));
        const BattleId siege = battlesInOrder(document->campaign()).back()->id;
        must(document->change("Begin", [siege](Campaign& war) { return beginBattle(war, siege); }));
        int battles = 0;
        for (const BattleRecord& record : document->campaign().battles()) {
            // Tarn Keep is meant to be lost without the PCs' mission, which no forecast can know of.
            if (record.system != units::id || record.name == "Tarn Keep")
                continue;
            const Forecast odds = forecast(must(document->battle(record.id)).upTo(1), {.runs = 500});
            for (const Side side : bothSides)
                QVERIFY2(odds.share(odds.sides[side].wins) > 0.3, qUtf8Printable(record.name));
            ++battles;
        }
        QCOMPARE(battles, 2);
    }

    void aLedgerEntryHasAPlace() {
        const Campaign war = must(exampleCampaign());
        const ArmyId guard = armyNamed(war, "Harrowmere Guard")->id;
        const auto itinerary = itineraryOf(war, guard);
        QStringList places;
        for (const LedgerLine& line : ledgerOf(war, guard)) {
            const QString place = war.nameOf(placeOf(war, line.entry, itinerary));
            if (places.isEmpty() || places.back() != place)
                places << place;
        }
        QCOMPARE(places, (QStringList{"Harrowmere", "Otter Ford", "Barrow Field", "Harrowmere"}));
    }

    void theExampleHasLonelyWoodAsPublished() {
        const Campaign war = must(exampleCampaign());
        BattleSetup ours = *war.find(lonelyWoodIn(war))->draft;
        refreshSetup(war, ours, war.today());
        const BattleSetup published = must(loadBattleFile(dataPath("lonely-wood-setup.json"))).setup();
        for (BattleTroop& troop : ours.forces.troops)
            troop = {troop.name, troop.side, troop.count, troop.stats};
        for (BattleHero& hero : ours.forces.heroes)
            hero.origin = {};
        for (BattleSide& side : ours.sides) {
            side.armies.clear();
            side.colour.clear();
        }
        QVERIFY(ours.forces == published.forces);
        QVERIFY(ours.sides == published.sides);
    }
};

QTEST_MAIN(CampaignTest)
#include "CampaignTest.moc"
