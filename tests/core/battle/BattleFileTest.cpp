#include "core/exchange/battlefile/BattleFile.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Outcome.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/Support.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace warledger;
using namespace warledger::test;

namespace {

/// A copy with the value at a path such as "rounds/0/attack/Jon" replaced, or removed if `json` is empty.
QJsonValue edited(const QJsonValue& value, const QString& path, const QByteArray& json) {
    const QString head = path.section('/', 0, 0);
    const QString rest = path.section('/', 1);
    const QJsonValue old = value.isArray() ? value[head.toInt()] : value[head];
    const QJsonValue fresh = rest.isEmpty() ? QJsonDocument::fromJson('[' + json + ']')[0] : edited(old, rest, json);
    if (!value.isArray()) {
        QJsonObject object = value.toObject();
        object.insert(head, fresh);
        return object;
    }
    QJsonArray array = value.toArray();
    if (!old.isUndefined())
        array.removeAt(head.toInt());
    if (!fresh.isUndefined())
        array.insert(head.toInt(), fresh);
    return array;
}

QByteArray compact(const QJsonValue& value) {
    return QJsonDocument(value.toObject()).toJson(QJsonDocument::Compact);
}

} // namespace

class BattleFileTest : public QObject {
    Q_OBJECT
private slots:
    void lonelyWoodGivesThePublishedFigures() {
        const Battle battle = must(loadBattleFile(dataPath("lonely-wood.json")));
        QVERIFY(battle.isOver());
        const QJsonValue result = battleResultJson(battle);
        QCOMPARE(result["sides"][0]["startTokens"].toInt(), 10);
        QCOMPARE(result["sides"][1]["startTokens"].toInt(), 7);
        QCOMPARE(result["rounds"][0]["battleTotal"].toArray(), (QJsonArray{18, 13}));
        QCOMPARE(result["rounds"][0]["moraleTarget"][1].toInt(), 8);
        QCOMPARE(result["sides"][1]["recovered"].toInt(), 3);
    }

    void aChoiceMayBeTypedInAnyCase() {
        const QJsonValue file =
            edited(readObject("lonely-wood-setup.json"), "sides/0/heroes/0/engagement", R"(" RESERVES ")");
        QCOMPARE(must(battleFrom(file.toObject())).forces().heroes.front().engagement, Engagement::Reserves);
    }

    void everyCaseMatchesAndSurvivesExport_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<int>("count");
        QTest::newRow("tokens") << "tokens.jsonl" << 140;
        QTest::newRow("units") << "units.jsonl" << 123;
    }
    void everyCaseMatchesAndSurvivesExport() {
        QFETCH(QString, file);
        QFETCH(int, count);
        int line = 0;
        for (const QJsonObject& each : readCases(file)) {
            ++line;
            Result<Battle> battle = battleFrom(each["battle"].toObject());
            QVERIFY2(battle, qPrintable(QString::number(line) + ": " + refusal(battle)));
            must(autoPlay(*battle, Reach::Battle));
            QCOMPARE(compact(battleResultJson(*battle)), compact(each["expect"]));
            Battle again = must(readBattleFile(writeBattleFile(*battle), 99));
            must(autoPlay(again, Reach::Battle));
            QVERIFY2(again.state() == battle->state(), qPrintable(QString::number(line)));
        }
        QCOMPARE(line, count);
    }

    void aFileMayStopAnywhere() {
        for (const QJsonObject& file :
             {readObject("lonely-wood.json"), readCases("units.jsonl")[29]["battle"].toObject()}) {
            Battle battle = must(battleFrom(file));
            for (; battle.canUndo(); battle.undo()) {
                Battle stopped = must(readBattleFile(writeBattleFile(battle)));
                Battle direct = battle;
                must(autoPlay(stopped, Reach::Battle));
                must(autoPlay(direct, Reach::Battle));
                QVERIFY(outcomeOf(stopped) == outcomeOf(direct));
            }
        }
    }

    void badFilesAreRefusedWithPlaceAndCause_data() {
        QTest::addColumn<bool>("units");
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("json");
        QTest::addColumn<QString>("message");
        const auto row = [](bool units, const char* path, const char* json, const char* message) {
            QTest::addRow("%s %s %s", units ? "units" : "tokens", path, json) << units << path << json << message;
        };
        row(false, "format", R"("other")", "not a battle file");
        row(false, "version", "2", "version 1");
        row(false, "colour", "1", "unknown key \"colour\"");
        row(false, "houseRules/lastStand", "true", "house rule of unit battles");
        row(false, "houseRules/maxRounds", "0", "maxRounds must be from 1 to 1000");
        row(false, "sides/1/name", R"("Bear and Wolf tribes")", "Both sides");
        row(false, "sides/1/troops", "[]", "Lonely Wood has no troops");
        row(false, "sides/1/troops/1/count", "-5", "(Militia), count");
        row(false, "sides/1/troops/1/count", "2.5", "whole number");
        row(false, "sides/1/troops/1/worth", "0.00001", "four decimal places");
        row(false, "sides/1/troops/1/name", R"("Warriors")", "two troop lines");
        row(false, "sides/1/general", R"("Hrolf")", "not one of this side's heroes");
        row(false, "sides/1/heroes/1/name", R"("Ulla")", "used twice");
        row(false, "sides/1/heroes/1/hp", "0", "\"maxHp\" is needed");
        row(false, "sides/1/heroes/1/maxHp", "5", "below the hero's hp");
        row(false, "rounds/0/attack/Jon", "21", "round 1, attack, Jon: 21 is not a roll of d20");
        row(false, "rounds/0/attack/John", "5", "no hero named \"John\"");
        row(false, "rounds/0/attack/Jon", "", "round 1, damage, Jon: this depends on the hero's attack roll");
        row(false, "rounds/0/damage/Jon", "", "still missing: Jon, damage");
        row(false, "rounds/0/damage/Hrolf", "7", "not a roll of d6");
        row(false, "rounds/1/damage/Hrolf", "3", "do not call for");
        row(false, "rounds/1/attack/Ulla", "3", "do not call for");
        row(false, "rounds/0/plans", "[3, 0]", "Plans must be from 0 to 2");
        row(false, "rounds/0/duels/0/chance", "3", "gives no chance");
        row(false, "rounds/0/duels/0/foe", R"("Jon")", "same side");
        row(false, "rounds/0/duels/0/hp", "[1, 1]", "only after a duel that was fought");
        row(false, "rounds/0/duels/0/result", "", "has no result");
        row(false, "rounds/0/duels/1/hp", "[29, 0]", "from 0 to 28");
        row(false, "rounds/0/duels/2", R"({"hero": "Kiernan", "foe": "Hrolf", "result": "passed"})", "reserves");
        row(false, "rounds/0/potions/Jon", "3", "already had a spell or a potion");
        row(false, "rounds/0/battle/1", "null", "still missing: Lonely Wood, battle roll");
        row(false, "rounds/0/morale/0", "7", "round 1, morale, Bear and Wolf tribes: the rules do not call");
        row(false, "rounds/0/morale", "", "round 2");
        row(false, "rounds/1/morale", "[7, 7]", "do not call for");
        row(false, "rounds/2", R"({"battle": [1, 1]})", "ended in round 2");
        row(false, "rounds/1", "", "not over after round 1");
        row(false, "recovery/0/3", "6", "recovery, Bear and Wolf tribes #4");
        row(false, "rounds/0/actions", R"([{"type": "surrender"}])", "\"side\" is missing");
        row(false, "rounds/0/actions", R"([{"type": "note", "text": "x", "after": ["attack.Bob"]}])", "no entry");
        row(true, "houseRules/heroBonusCap", "2", "house rule of token battles");
        row(true, "sides/0/units/0/ac", "10", "not both");
        row(true, "sides/0/units/0/mindless", "true", "not both");
        row(true, "sides/0/units/0/thac0", "", "is needed");
        row(true, "sides/0/units/0/kind", R"("dragon")", "It can be: foot");
        row(true, "rounds/0/initiative", "[3, 3]", "tie");
        row(true, "rounds/0/initiative", "[4, 3]", "it is the turn of North");
        row(true, "rounds/0/turns/1/breakOff", "", "still missing: North big 1, break away");
        row(true, "rounds/0/turns/1/target", R"("South cavalry 1")", "must be attacked first");
        row(true, "rounds/0/turns/0/rally", "5", "round 1, turns #1 (South foot 4), rally");
        row(true, "rounds/0/turns/0/pass", "true", "not both");
        row(true, "rounds/0/turns/4/morale", "5", "do not call for");
        row(true, "rounds/0/turns/4", "", "South foot 2 have yet to act");
        row(true, "recovery/Nobody", "[]", "no unit named");
    }
    void badFilesAreRefusedWithPlaceAndCause() {
        QFETCH(bool, units);
        QFETCH(QString, path);
        QFETCH(QString, json);
        QFETCH(QString, message);
        static const QJsonValue unitFile = readCases("units.jsonl")[29].value("battle");
        const QJsonValue file = units ? unitFile : readObject("lonely-wood.json");
        VERIFY_CONTAINS(refusal(battleFrom(edited(file, path, json.toUtf8()).toObject())), message);
    }

    void actionsTakeEffectWhereTheyStand() {
        const QJsonValue file = edited(readObject("lonely-wood.json"), "rounds/0/actions", R"([
            {"type": "addModifier", "label": "Old hatred", "what": "morale", "side": "Lonely Wood", "value": -1},
            {"type": "setHp", "hero": "Kiernan", "hp": 11, "step": "attack", "after": ["attack.Kiernan", "damage.Kiernan"]}])");
        const QJsonValue result = battleResultJson(must(battleFrom(file.toObject())));
        QCOMPARE(result["rounds"][0]["moraleTarget"][1].toInt(), 7);
        QCOMPARE(result["sides"][1]["hp"]["Kiernan"].toInt(), 8);
    }

    void alliesTroopsAreToldApartByArmy() {
        BattleSetup setup = must(loadBattleFile(dataPath("lonely-wood-setup.json"))).setup();
        setup.forces.troops[0].army = "Bears";
        setup.forces.troops[1] = {.name = "Warriors", .count = 20, .army = "Wolves"};
        const Battle again = must(readBattleFile(writeBattleFile(must(Battle::begin(setup)))));
        QCOMPARE(again.forces().troops[0].name, "Warriors (Bears)");
        QCOMPARE(again.forces().troops[1].name, "Warriors (Wolves)");
        QCOMPARE(again.forces().troops[2].name, "Warriors");
    }
};

QTEST_GUILESS_MAIN(BattleFileTest)
#include "BattleFileTest.moc"
