#include "tests/core/storage/Scratch.h"

#include <QJsonArray>

using namespace warledger;
using namespace warledger::test;

class WorldCommandTest : public QObject {
    Q_OBJECT

private slots:
    void itMakesTheCampaignAndThenAddsToIt() {
        const Scratch scratch;
        const QJsonObject made = runCli({"world", scratch.path(), dataPath("worlds/azgaar.json"), "--states",
                                         "west, East", "--least-population", "1000", "--json"})
                                     .json();
        QCOMPARE(made["places"], 3);
        QCOMPARE(made["soldiers"], 420);
        const Run calendar = runCli({"world", scratch.path(), dataPath("worlds/fantasy-calendar.json")});
        VERIFY_CONTAINS(QString::fromUtf8(calendar.output), "Today is Saturday, 29 February 1896.");
        VERIFY_CONTAINS(QString::fromUtf8(calendar.output), "Not used: moons (1).");
        QCOMPARE(runCli({"status", scratch.path(), "--json"}).json().value("armies").toArray().size(), 2);
        QCOMPARE(runCli({"check", scratch.path()}).exitCode, 0);
    }

    void aRefusalLeavesNoCampaign() {
        const Scratch scratch;
        const QString world = dataPath("worlds/azgaar.json");
        const Run picture = runCli({"world", scratch.path(), world, "--map", dataPath("worlds/burgs.csv")});
        QCOMPARE(picture.exitCode, 1);
        VERIFY_CONTAINS(picture.errors, "burgs.csv: A map must be a PNG or JPEG");
        const Run state = runCli({"world", scratch.path(), world, "--states", "North"});
        QCOMPARE(state.exitCode, 2);
        VERIFY_CONTAINS(state.errors, "East, Islands, West");
        QVERIFY(!QFile::exists(scratch.path()));
    }
};

QTEST_GUILESS_MAIN(WorldCommandTest)
#include "WorldCommandTest.moc"
