#include "core/base/Codec.h"
#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/platform/Encodings.h"
#include "core/base/platform/FileSystem.h"
#include "core/battle/Setup.h"
#include "tests/support/Support.h"

#include <QTemporaryDir>

using namespace warledger;
using namespace warledger::test;

class BaseTest : public QObject {
    Q_OBJECT
private slots:
    void decimalsAreExact() {
        QCOMPARE((*Decimal::fromDouble(0.3) * 9).toString(), "2.7");
        QCOMPARE(Decimal::fromDouble(0.0001)->scaled(), 1);
        QVERIFY(!Decimal::fromDouble(0.00001));
        QCOMPARE(divideRounded(5, 2), 3);
        QCOMPARE(divideRounded(7, 5), 1);
        QVERIFY(Decimal::whole(1'000'000) * 1'000'000'000'000 > Decimal::whole(100'000'000'000'000));
    }

    void fillLeavesNamesAlone() { QCOMPARE(fill("%1 beats %2", QString("%2"), 7), "%2 beats 7"); }

    void jsonIsReadStrictly() {
        VERIFY_CONTAINS(refusal(parseJson(R"({"a": [{"b": 1, "b": 2}]})")), "a[0].b");
        VERIFY_CONTAINS(refusal(parseJson("{\n\"a\": }")), "line 2");
        VERIFY_CONTAINS(refusal(parseJson(QByteArray(100'000, '['))), "nested");
        VERIFY_CONTAINS(refusal(parseJson(" ")), "empty");
        QCOMPARE(must(parseJson("\xEF\xBB\xBF[1]"))[0].toInt(), 1);
        QCOMPARE(must(parseJson(QByteArray("\xFF\xFE[\0\x31\0]\0", 8)))[0].toInt(), 1);
        VERIFY_CONTAINS(refusal(parseJson("[\"Hr\xF6lf\"]")), "not in UTF-8");
        VERIFY_CONTAINS(refusal(parseJson("{“a”: 1}")), "straight double quote marks");
        VERIFY_CONTAINS(refusal(parseJson("// mine\n[1]")), "remove the comment");
    }

    void olderEncodingsAreReadOnEverySystem() {
        QCOMPARE(decodeText("J\xF6tunn\x92s \x80", "windows-1252"), "Jötunn’s €");
        QCOMPARE(decodeText("\xA4", "ISO-8859-15"), "€");
        QCOMPARE(decodeText("\xA4", "ISO-8859-1"), "¤");
        QCOMPARE(decodeText("\xC4\xF0\xF3\xE3", "Windows-1251"), "Друг");
        QCOMPARE(decodeText("\x9A", "macintosh"), "ö");
        QCOMPARE(decodeText("\x8C\x52", "Shift_JIS"), "軍");
        QCOMPARE(decodeText("\xEF\xBB\xBF\xC3\xB6", "UTF-8"), "ö");
        QVERIFY(!decodeText("J\xF6", "UTF-8"));
        QVERIFY(isKnownEncoding("windows-1252") && isKnownEncoding("UTF-16"));
        QVERIFY(!isKnownEncoding("windows-999") && !isKnownEncoding("Elvish"));
    }

    void aFileThatIsOpenElsewhereIsReplacedOrTheCauseIsNamed() {
        const QTemporaryDir folder;
        QFile viewer(folder.filePath("report.pdf"));
        must(writeFile(viewer.fileName(), "old"));
        QVERIFY(viewer.open(QIODevice::ReadOnly));
        VERIFY_CONTAINS(refusal(writeFile(viewer.fileName(), "new")),
                        openFilesCanBeReplaced ? "(accepted)" : "open in another program");
        QCOMPARE(must(readFile(viewer.fileName(), 10)), openFilesCanBeReplaced ? "new" : "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), QStringList{"report.pdf"});
        QVERIFY(!refusal(readFile(folder.filePath("missing"), 10)).endsWith(".."));
    }

    void codecKeepsValuesAndRefusesStrangers() {
        const BattleHero hero{.name = "Jon", .side = SecondSide, .engagement = Engagement::Thick, .origin = {7}};
        QVERIFY(must(codec::decode<BattleHero>(codec::encode(hero))) == hero);
        VERIFY_CONTAINS(refusal(codec::decode<BattleHero>(QJsonObject{{"nmae", "x"}})), "nmae");
        VERIFY_CONTAINS(refusal(codec::decode<BattleHero>(QJsonObject{{"side", 2}})), "side");
    }
};

QTEST_GUILESS_MAIN(BaseTest)
#include "BaseTest.moc"
