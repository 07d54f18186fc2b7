#include "core/storage/Format.h"
#include "core/base/Kinds.h"
#include "core/base/Text.h"
#include "core/battle/Outcome.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Decisions.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Players.h"
#include "core/campaign/war/Retirements.h"
#include "tests/core/storage/Everything.h"

#include <QJsonDocument>

#include <set>

using namespace warledger;
using namespace warledger::test;

namespace {

using Words = std::set<QString>;

QString fixture(qsizetype version, const QString& suffix) {
    return dataPath("formats/v" + QString::number(version) + '.' + suffix);
}

qsizetype currentVersion() {
    return std::ssize(format::migrations());
}

QByteArray vocabulary() {
    Words words;
    codec::addStoredNames<Step>(words, {});
    Campaign().forEachTable([&]<class Row>(const Table<Row>&) { codec::addStoredNames<Row>(words, {}); });
    return QStringList(words.begin(), words.end()).join('\n').toUtf8() + '\n';
}

template <class Family>
QStringList kindsNotIn(const Words& seen, const SystemValue<Family>& /*family*/) {
    QStringList missing;
    for (const Kind& kind : kindsOf<Family>()) {
        if (!seen.contains(kind.key))
            missing << kind.key;
    }
    return missing;
}

/// The tables, kinds of action and event, and states of a battle that the campaign has none of.
QStringList lackingFrom(const Campaign& campaign) {
    Words actions;
    Words events;
    for (const auto& [id, log] : campaign.attachedLogs()) {
        for (const auto& step : log->steps) {
            for (const Entry& entry : step->entries) {
                actions.insert(entry.action.kind()->key);
                for (const Event& event : entry.events)
                    events.insert(event.kind()->key);
            }
        }
    }
    QStringList lacking = enumKeys<BattleStatus>();
    for (const BattleRecord& battle : campaign.battles())
        lacking.removeAll(enumKey(battle.status));
    campaign.forEachTable([&]<class Row>(const Table<Row>& table) {
        if (table.isEmpty())
            lacking += codec::nameOfType<Row>();
    });
    return lacking + kindsNotIn(actions, Action()) + kindsNotIn(events, Event());
}

/// The places of the values that `now` lacks or has changed. It may have more keys, and more rows at the end.
QStringList whatIsLost(const QJsonValue& was, const QJsonValue& now, const QString& place) {
    QStringList lost;
    if (was.isObject()) {
        for (const QString& key : was.toObject().keys())
            lost += whatIsLost(was[key], now[key], place + '.' + key);
    } else if (was.isArray() && now.isArray()) {
        for (qsizetype item = 0; item < was.toArray().size(); ++item)
            lost += whatIsLost(was[item], now[item], place + '#' + QString::number(item));
    } else if (was != now) {
        lost += place;
    }
    return lost;
}

void compareHouseRules(const QJsonValue& old, const HouseRules& now) {
    for (const System system : {tokens::id, units::id}) {
        for (const RuleField& rule : houseRuleList(system, now)) {
            const QJsonValue was = old[system->names.key][rule.key];
            if (rule.section.isEmpty())
                QCOMPARE(rule.value, was.isUndefined() ? QJsonValue() : was);
            else
                QVERIFY(rule.isDefault);
        }
    }
}

/// Holds a set-up to what its JSON of format 1 or 2 meant.
void compareSetups(const QJsonValue& old, const BattleSetup& now, bool hasBegun) {
    const bool hasUnits = now.system == units::id;
    for (const Side side : bothSides) {
        const QJsonValue was = old["sides"][side];
        const auto number = was["tokens"].isDouble() ? std::optional(was["tokens"].toInt()) : std::nullopt;
        QVERIFY(now.sides[side].options.get<TokenSide>() ==
                (TokenSide{was["obstacle"].toBool(), was["homes"].toBool(), was["magicRounds"].toInt(), number}));
        QCOMPARE(now.sides[side].options.get<UnitSide>().commanderCha, was["commanderCha"].toInt());
        QCOMPARE(now.sides[side].deputy.has_value(),
                 was["deputy"].isDouble() && (!hasUnits || !hasBegun || was["deputySucceeds"].toBool()));
    }
    const auto& own = now.options.get<UnitSetup>();
    QCOMPARE(own.scale.value_or(0), old["scale"].toInt());
    QCOMPARE(own.unitSize.value_or(0), old["unitSize"].toInt());
    if (hasUnits)
        QCOMPARE(enumKey(own.sizing), old["sizing"].toString("byCreature"));
    compareHouseRules(old["houseRules"], now.houseRules);
}

format::Migrations migrationsAnd(const QString& script) {
    format::Migrations migrations = format::migrations();
    migrations.emplace_back([script](sql::Database& database) { database.runScript(script); });
    return migrations;
}

} // namespace

class FormatTest : public QObject {
    Q_OBJECT

    QString copyOfFixture(qsizetype version) {
        const QString path = m_scratch->path("v" + QString::number(version) + ".warledger");
        must(writeFile(path, bytesOf(fixture(version, "warledger"))));
        return path;
    }

    std::optional<Scratch> m_scratch;

private slots:
    void initTestCase() {
        if (!qEnvironmentVariableIsSet("WARLEDGER_WRITE_FIXTURE"))
            return;
        const Campaign campaign = Everything::make();
        QCOMPARE(lackingFrom(campaign).join(' '), "");
        QVERIFY2(!QFile::exists(fixture(currentVersion(), "warledger")), "Delete it first, unless it is released.");
        must(writeCampaign(fixture(currentVersion(), "warledger"), campaign));
        must(writeFile(fixture(currentVersion(), "json"), must(exportCampaign(campaign))));
        must(writeFile(fixture(currentVersion(), "keys"), vocabulary()));
    }
    void init() { m_scratch.emplace(); }
    void cleanup() { m_scratch.reset(); }

    void everyVersionOpensWithItsValues() {
        for (qsizetype version = 1; version <= currentVersion(); ++version) {
            const QString path = copyOfFixture(version);
            const auto file = must(CampaignFile::open(path));
            const Campaign& campaign = file->document().campaign();
            QCOMPARE(campaign.settings().title, "The <b>R&D</b> war %1");
            QCOMPARE(campaign.dateText(campaign.today()), "21 Frost 412 AR");
            QCOMPARE(must(decodeMap(campaign.map()->bytes)).pixel(3, 2), 0xff336699);
            QCOMPARE(campaign.places().begin()->name, "Þórr's Ford");
            QVERIFY(campaign.places().begin()->y == 2.0 / 3);
            const ArmyRoster north = rosterOn(campaign, armyNamed(campaign, "North")->id, campaign.today());
            QCOMPARE(north.lines.at(1).troop.stats.worth.toString(), "0.3333");
            QCOMPARE(north.lines.back().count, 10);

            const Battle tokens = must(file->document().battle(battleNamed(campaign, "Tokens")));
            QCOMPARE(tokens.setup().seed, 0xfedcba9876543210);
            QCOMPARE(outcomeOf(tokens).winner, FirstSide);
            QCOMPARE(outcomeOf(tokens).heroes.at(1).potions, 2);
            Battle unfinished = must(file->document().battle(battleNamed(campaign, "Deadlock")));
            QCOMPARE(unfinished.progress().ending, std::nullopt);
            unfinished.redo();
            QCOMPARE(unfinished.progress().ending, Ending::Declared);

            // Every other value, by way of the export that was made with the file.
            QCOMPARE(contentsOf(path), must(exportCampaign(must(restoreCampaign(bytesOf(fixture(version, "json")))))));
        }
    }

    // Each release made these with its own `example` and `export`, and the first with `play --into` too.
    void eachReleasesFilesOpenWhole_data() {
        QTest::addColumn<int>("version");
        QTest::newRow("1") << 1;
        QTest::newRow("2") << 2;
    }

    void eachReleasesFilesOpenWhole() {
        QFETCH(const int, version);
        const QString path = m_scratch->path();
        const QByteArray original = readData(fill("formats/v%1-example.warledger", version));
        const QByteArray exported = readData(fill("formats/v%1-example.json", version));
        must(writeFile(path, original));

        const QByteArray read = contentsOf(path);
        QVERIFY(bytesOf(path) == original);
        const QJsonObject old = QJsonDocument::fromJson(exported).object();
        QStringList lost = whatIsLost(old, QJsonDocument::fromJson(read).object(), {});
        // These have become dated rows, or follow from them.
        const QRegularExpression moved(
            R"(armies#\d+\.(faction|retired|retiredOn|home)$|\.walls$|rates#\d+\.faction$|\.players$)");
        lost.removeIf([&](const QString& place) { return place.contains(moved); });
        // And these have gone under their system's key: see oldSetupsAreConverted().
        const QRegularExpression options(
            R"(\.houseRules\.|\.(setup|draft)\.(scale|sizing|unitSize|sides#\d\.(obstacle|homes|magicRounds|tokens|commanderCha|deputy)))");
        lost.removeIf([&](const QString& place) { return place.contains(options); });
        QCOMPARE(lost, QStringList{".version"});
        const Campaign now = checkedCampaign(path);
        for (const auto& row : old["tables"]["armies"].toArray()) {
            const QJsonObject army = row.toObject();
            const ArmyId id{army["id"].toInteger()};
            QCOMPARE(factionText(now, id, always), army["faction"].toString());
            QCOMPARE(isRetired(now, id), army["retired"].toBool());
            QCOMPARE(homeOf(now, id, always).value, army["home"].toInteger());
        }
        for (const auto& place : old["tables"]["places"].toArray())
            QCOMPARE(hasWalls(now, {place.toObject()["id"].toInteger()}, always), place.toObject()["walls"].toBool());
        QVERIFY(playersFactions(now).contains(findFaction(now, "The Lake Towns")));
        QVERIFY(!playersFactions(now).contains(findFaction(now, "The Northern Host")));

        QCOMPARE(contentsOf(must(CampaignFile::open(path))->document()), read);
        QCOMPARE(sql::Database(path).value("PRAGMA user_version").toInt(), currentVersion());
        QCOMPARE(contentsOf(path), read);
        QCOMPARE(must(exportCampaign(must(restoreCampaign(exported)))), read);

        const Backup backup = Backups::of(path).list().back();
        QCOMPARE(backup.reason, BackupReason::Migration);
        QCOMPARE(sql::Database(backup.path).value("PRAGMA user_version").toInt(), version);
        QCOMPARE(contentsOf(backup.path), read);
    }

    void oldSetupsAreConverted() {
        int battles = 0;
        for (const char* name : {"v1", "v2", "v1-example", "v2-example"}) {
            const QByteArray exported = readData(fill("formats/%1.json", QString(name)));
            const QJsonObject old = QJsonDocument::fromJson(exported).object();
            const Campaign now = must(restoreCampaign(exported));
            compareHouseRules(old["tables"]["settings"][0]["houseRules"], now.settings().houseRules);
            for (const auto& log : old["logs"].toArray()) {
                compareSetups(log.toObject()["setup"],
                              now.attachedLogs().at({log.toObject()["battle"].toInteger()})->setup, true);
                ++battles;
            }
            for (const auto& row : old["tables"]["battles"].toArray()) {
                if (const std::optional<BattleSetup>& draft =
                        now.find(BattleId{row.toObject()["id"].toInteger()})->draft)
                    compareSetups(row.toObject()["draft"], *draft, false);
            }
        }
        QVERIFY(battles > 10);
    }

    // v2-example-status.json is what that release's `status --json` said of its example.
    void aMigratedWarStandsAsItDid() {
        must(writeFile(m_scratch->path(), readData("formats/v2-example.warledger")));
        const QJsonObject was = QJsonDocument::fromJson(readData("formats/v2-example-status.json")).object();
        const QJsonObject now = runCli({"status", m_scratch->path(), "--json"}).json();
        for (const char* part : {"armies", "factions", "places", "sieges"}) {
            QVERIFY(!was[part].toArray().isEmpty());
            QCOMPARE(whatIsLost(was[part], now[part], part), QStringList());
        }
    }

    void theCurrentFixtureHoldsOneOfEverything() {
        const QString path = copyOfFixture(currentVersion());
        QCOMPARE(lackingFrom(checkedCampaign(path)).join(' '), "");
        QCOMPARE(contentsOf(path), bytesOf(fixture(currentVersion(), "json")));
        sql::Database database(path);
        for (sql::Statement tables = database.run("SELECT name FROM sqlite_schema WHERE type = 'table'");
             tables.next();)
            QVERIFY2(database.value("SELECT count(*) FROM " + tables[0].toString()).toInt() > 0,
                     qPrintable(tables[0].toString()));
    }

    void noStoredNameChangesWithoutANewVersion() {
        QCOMPARE(vocabulary().split('\n'), bytesOf(fixture(currentVersion(), "keys")).split('\n'));
    }

    void everythingSurvivesAFile() {
        const Campaign campaign = Everything::make();
        must(writeCampaign(m_scratch->path(), campaign));
        const Campaign read = checkedCampaign(m_scratch->path());
        const Campaign restored = must(restoreCampaign(must(exportCampaign(read))));
        ChangeSet changes = changesBetween(campaign, restored);
        for (const auto& [id, log] : std::exchange(changes.logs, {})) {
            const BattleLog& original = *campaign.attachedLogs().at(id);
            QVERIFY(log->setup == original.setup && log->cursor == original.cursor);
            QVERIFY(std::ranges::equal(log->steps, original.steps, [](auto& a, auto& b) { return *a == *b; }));
        }
        QVERIFY(changes.isEmpty());
    }

    void aMigrationIsBackedUpAndRunsOnce() {
        const QString path = copyOfFixture(currentVersion());
        const QByteArray before = bytesOf(path);
        const auto migrations = migrationsAnd("ALTER TABLE armies ADD COLUMN motto TEXT;\n"
                                              "UPDATE settings SET today = today + 1");
        QCOMPARE(must(CampaignFile::open(path, Access::Read, migrations))->document().campaign().today(), 51);
        QVERIFY(bytesOf(path) == before);
        for (int opening = 0; opening < 2; ++opening)
            QCOMPARE(must(CampaignFile::open(path, Access::Write, migrations))->document().campaign().today(), 51);
        const Backup oldest = Backups::of(path).list().back();
        QCOMPARE(oldest.reason, BackupReason::Migration);
        QCOMPARE(checkedCampaign(oldest.path).today(), 50);

        const QByteArray newer = bytesOf(path);
        const CampaignFile::Opened refused = CampaignFile::open(path);
        VERIFY_CONTAINS(refusal(refused), "newer Warledger");
        QCOMPARE(refused.error().problem, FileProblem::Newer);
        QVERIFY(bytesOf(path) == newer);
    }

    void aMigrationThatFailsChangesNothing() {
        const QString path = copyOfFixture(currentVersion());
        const QByteArray before = bytesOf(path);
        VERIFY_CONTAINS(
            refusal(CampaignFile::open(path, Access::Write,
                                       migrationsAnd("ALTER TABLE armies ADD COLUMN motto TEXT;\n"
                                                     "DELETE FROM journal;\n"
                                                     "UPDATE armies SET name = NULL WHERE name = 'South'"))),
            "could not be updated");
        QVERIFY(bytesOf(path) == before);

        m_scratch->blockBackups();
        VERIFY_CONTAINS(refusal(CampaignFile::open(path, Access::Write, migrationsAnd("DELETE FROM journal"))),
                        "must be backed up");
        QVERIFY(bytesOf(path) == before);
    }

    void aBadExportIsRefusedWithThePlace_data() {
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* from, const char* to, const char* words) {
            QTest::newRow(words) << QByteArray(from) << QByteArray(to) << words;
        };
        row("warledger-campaign", "battle", "not a campaign");
        row("\"version\": ", "\"version\": 9", "newer Warledger");
        row("\"morale\":9", "\"morale\":\"high\"", "armies #1, morale");
        row("\"marches\"", "\"walks\"", "\"marches\" is missing");
        row("\"journal\": [", R"("journal": [{"id": 900}, {"id": 900},)", "used twice");
        row("\"journal\": [", R"("journal": [{"text": "x"},)", "\"id\" is missing");
        row("{\"battle\": ", "{\"battle\": 9", "has not begun");
        row("\"cursor\": ", "\"cursor\": 9", "Tokens");
        row("\"shootGeneral\"", "\"shootAdmiral\"", "logs #1, steps #");
    }
    void aBadExportIsRefusedWithThePlace() {
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        QFETCH(QString, words);
        QByteArray json = bytesOf(fixture(currentVersion(), "json"));
        QVERIFY(json.contains(from));
        VERIFY_CONTAINS(refusal(restoreCampaign(json.replace(json.indexOf(from), from.size(), to))), words);
    }

    void theCommandsExportRestoreAndCheck() {
        const QString original = copyOfFixture(currentVersion());
        const auto openInAWindow = must(CampaignFile::open(original));
        const Run exported = runCli({"export", original});
        QCOMPARE(exported.exitCode, 0);
        const QString json = m_scratch->path("war.json");
        const QString restored = m_scratch->path();
        must(writeFile(json, exported.output));
        QCOMPARE(runCli({"restore", json, restored}).exitCode, 0);
        QCOMPARE(contentsOf(restored), contentsOf(original));
        VERIFY_CONTAINS(runCli({"restore", json, restored}).errors,
                        "war.warledger: A file of this name already exists");

        const Run sound = runCli({"check", restored, "--json"});
        QCOMPARE(sound.exitCode, 0);
        QCOMPARE(sound.json()["battles"].toInt(), 8);
        must(must(CampaignFile::open(restored))->document().correct({}, [](Campaign& campaign) {
            TroopEntry mustered = *campaign.troopLedger().begin();
            mustered.change = 1;
            campaign.put(mustered);
            settleLedger(campaign, mustered.troop);
            return Status();
        }));
        const Run flagged = runCli({"check", restored});
        QCOMPARE(flagged.exitCode, 0);
        VERIFY_CONTAINS(QString::fromUtf8(flagged.output), "Warning: ");

        editByHand(restored, "DELETE FROM troopLedger WHERE kind = 'mustered'");
        const Run unsound = runCli({"check", restored});
        QCOMPARE(unsound.exitCode, 1);
        VERIFY_CONTAINS(unsound.errors, "Spears");
        VERIFY_CONTAINS(unsound.errors, "newest good backup");

        must(writeFile(json, exported.output.left(5000)));
        QCOMPARE(runCli({"restore", json, m_scratch->path("half.warledger")}).exitCode, 1);
        QVERIFY(!QFile::exists(m_scratch->path("half.warledger")));
    }
};

QTEST_GUILESS_MAIN(FormatTest)
#include "FormatTest.moc"
