#include "core/exchange/roster/Roster.h"
#include "core/campaign/Document.h"
#include "core/campaign/Rosters.h"
#include "core/dice/DiceExpression.h"
#include "core/exchange/roster/CsvExport.h"
#include "core/exchange/roster/TypedLine.h"
#include "core/storage/CampaignFile.h"
#include "tests/support/Support.h"

#include <QFile>
#include <QJsonArray>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <rapidcheck.h>

using namespace warledger;
using namespace warledger::test;

namespace {

RosterImport read(const QString& text, const ImportOptions& options = {}) {
    return interpret(must(readSheetText(text)), options);
}

RosterImport readFixture(const QString& name) {
    return interpret(must(readSheet(readData("rosters/" + name))));
}

/// Each row's first cells, or all of them, with bars between.
QStringList shown(const RosterImport& roster, std::size_t cells = 99) {
    QStringList lines;
    for (const ImportRow& row : roster.rows) {
        QStringList texts;
        for (const ImportField field : shownFields(row.isHero))
            if (static_cast<std::size_t>(texts.size()) < cells)
                texts.append(row.text(field));
        lines.append(texts.join('|'));
    }
    return lines;
}

QString said(const RosterImport& roster, Severity severity) {
    return roster.texts(severity).join('\n');
}

Campaign imported(const QByteArray& csv, const QString& army) {
    const RosterImport roster = interpret(must(readSheet(csv)));
    const auto document = Document::inMemory();
    must(document->make("Import", [&](Campaign& campaign) { return addRows(campaign, roster.rows, army); }));
    return document->campaign();
}

int anyInt(int least, int most) {
    return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

std::optional<int> maybe(int least, int most) {
    return anyInt(0, 1) == 1 ? std::optional(anyInt(least, most)) : std::nullopt;
}

QString anyName() {
    static const QStringList parts{"=",   "+",     "-",       "@",    "'",   "\"",       ",",  ";",
                                   "|",   "Total", "Name",    "40 ",  "#",   "Jötunn",   "兵", "%1",
                                   "<b>", "n/a",   "Militia", "AC 5", "a b", "Skeletons"};
    QString name;
    for (int left = anyInt(1, 3); left > 0; --left)
        name += parts[anyInt(0, static_cast<int>(parts.size()) - 1)];
    return name.trimmed();
}

} // namespace

class RosterTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { QStandardPaths::setTestModeEnabled(true); }
    void cleanup() { QFile::remove(Catalogue::storagePath()); }

    void dice() {
        const std::tuple<const char*, qint64, qint64> cases[] = {
            {"2d6", 2, 12},        {"d%", 1, 100},        {"1d4+1", 2, 5},
            {"1d6 × 10", 10, 60},  {"2-8", 2, 8},         {"8-2", 6, 6},
            {"(1d4+1)*5", 10, 25}, {"2d6 - 1d4", -2, 11}, {"1d6x1,000", 1000, 6000},
            {"3–18", 3, 18},       {"(10-60)", 10, 60}};
        for (const auto& [text, lowest, highest] : cases) {
            const auto expression = DiceExpression::parse(QString(text));
            QVERIFY2(expression && expression->lowest == lowest && expression->highest == highest, text);
        }
        for (const char* text : {"", "d", "2d0", "1d6+", "(1d6", "9999999999d9999999999", "((((((((((1))))))))))"})
            QVERIFY2(!DiceExpression::parse(QString(text)), text);
    }

    void spellings_data() {
        QTest::addColumn<QString>("heading");
        QTest::addColumn<QString>("cell");
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<bool>("warns");
        const auto add = [](const char* heading, const char* field, const QString& cases) {
            for (const QString& each : cases.split(" | ")) {
                QString expected = each.section(" = ", 1);
                const bool warns = expected.endsWith('!');
                QTest::addRow("%s %s", heading, qPrintable(each))
                    << heading << each.section(" = ", 0, 0) << field << expected.remove('!') << warns;
            }
        };
        add("AC", "ac",
            "13 in bear form = 13 | 6 [13] = 13 | 7[12] = 12 | 15 (11) = 15 | 15 (m) = 15 | 7 [12] or 5 [14] = 12! | "
            "18 to 21 = 18! | "
            "−2 [21] = 21 | 5 = 14 | -1 = 20 | Can always be hit = 13! | 15 (+1 size), touch 12 = 15 | 14.0 = 14 | "
            "2026-01-02 = 13! | 17 junk = 13! | 17 natural armor = 17 | 14 armored, 11 unarmored = 14! | 14 [chain] = "
            "14!");
        add("HD", "hd",
            "1.5E+00 = 1.5 | 4E+00 = 4 | 2* = 2 | 10* (+9) = 10 | 1/2 = 0.5 | ½ (2hp) = 0.5 | 1-1 = 1 | 1–1 = 1 | 4+1 "
            "= 4 | 1 Hit Point = 0.5 | "
            "1d2 hit points = 0.5 | 7 to 9** = 7! | 3-5 = 3! | 2d8 = 2 | 1d4 = 0.5 | 1,5 = 1.5 | 02-Jan = 1! | 03.02. "
            "= 1! | 2d8 + 3d10 + 4 = 5 | 45 hp = 10! | ¼ d8 (1 hp) = 0.5 | (2d8+4) = 2 | 3† = 3");
        add("HD", "attack",
            "½ = +0 | 1 = +0 | 1+1 = +1 | 3-1 = +2 | 7 = +6 | 8 = +7 | 9 = +7 | 9+1 = +8 | 12 = +9 | 40 = +14 | 10* "
            "(+9) = +9");
        add("THAC0", "attack", "19 [0] = +0 | 15 [+4] = +4 | 17 = +2 | 20 = −1 | 17 [+2] or 15 [+4] = +4");
        add("To hit", "attack",
            "+8 x2 = +8 | 1d20+3 = +3 | +3 = +3 | −1 = −1 | +3/+5 = +5 | bite +4 (1d6+7), claw +2 = +4 | 2 claws = +0! "
            "| 4.0E+00 = +4 | +19 = +19 "
            "| 19 = +19!");
        add("Morale", "morale",
            "8 (10 with king) = 8 | 7 on first sighting, 12 after engaged = 7 | Varies = 7! | +1 = 7! | mindless = "
            "mindless");
        add("No. appearing", "unitSize",
            "6.0 = 6 | 1d8 (3d10) = 30 | 0 (1d6) = 6 | 2d4, Wild 3d6, Lair 10d6 = 60 | 1d6 × 10 = 60 | 2-8 = 8 | 2-8 "
            "(10-60) = "
            "60 | special = 20!");
        add("Move", "kind",
            "Fly 60' = Flyers | 90’ (30’) / 240’ (80’) flying = Flyers | 60' (20') = Foot | 180' (60') = Fast "
            "monsters");
        add("Size", "kind", "Large = Big monsters | Medium = Foot");
        add("Weapons", "kind", "longbow, dagger = Archers | spear = Foot");
        add("Qty", "count",
            "1,200 = 1200 | 1 200 = 1200 | 1'200 = 1200 | 1.200 = 1200! | 40.0 = 40 | 1.2E+03 = 1200 | 2d6 = 12! | "
            "30 men = 30 | x20 = 20 | 1.5k = 1500 | ~200 = 200! | about 1,200 = 1200! | 20+ = 20! | "
            "twenty-five = 25! | a dozen = 12! | two hundred = 200!");
        add("Worth", "worth",
            "0,5 = 0.5 | 1/2 = 0.5 | 1½ = 1.5 | 1 1/4 = 1.25 | 1.234,5 = 1234.5 | 1/3 = 0.3333! | "
            "x2 = 2 | 1.5 each = 1.5");
        add("Count\tHP", "hd", "5\t7 (2d6) = 2 | 5\t31 = 7 | 5\t3 = 0.5");
        add("Cha", "cha", "-1.0 = −1 | +2 = +2 | 16 (+3) = +3 | 16.0 = +2");
    }
    void spellings() {
        QFETCH(QString, heading);
        QFETCH(QString, cell);
        QFETCH(QString, field);
        QFETCH(QString, expected);
        QFETCH(bool, warns);
        const RosterImport roster = read("Name\t" + heading + "\nThing\t" + cell);
        const ImportField shownField = enumFromKey<ImportField>(field).value();
        QCOMPARE(said(roster, Severity::Error), "");
        QCOMPARE(roster.rows.at(0).text(shownField), expected);
        const CellMark* mark = roster.rows[0].mark(shownField);
        QCOMPARE(mark && mark->kind == CellMark::Doubt, warns);
    }

    void typedRostersAgree() {
        const RosterImport clean = readFixture("clean.csv");
        QCOMPARE(shown(clean, 3),
                 (QStringList{"Warriors|20|1", "Militia|40|0.5", "Veterans|5|2", "Jötunn-born|1200|4.5"}));
        for (const char* name : {"european-excel.csv", "pasted-cells.tsv", "list.txt"}) {
            QCOMPARE(shown(readFixture(name)), shown(clean));
            QCOMPARE(said(readFixture(name), Severity::Warning), "");
        }
        VERIFY_CONTAINS(said(readFixture("european-excel.csv"), Severity::Note), "Row 9 is a total");
    }

    void shapesOfTablesAndLists() {
        for (
            const char* text :
            {"| Unit | Qty |\n|---|--:|\n| **Pikes** | 30 |\n| Bows | 1,200 |",
             "sep=;\rName;No.\rPikes;30\rBows;1200\r;1230",
             "Pikes,30\nBows,1200",
             "30\tPikes\n1200\tBows",
             "Name,Count\n\"Pikes\",30\nName,Count\nBows,\"1,200\"",
             "Type,Strength\nPikes,30\nBows,1200\nGrand total:,1230",
             "Garrison:\n- 30 x Pikes\n- Bows: 1,200",
             "30 Pikes and 1,200 Bows",
             "1. Pikes (30)\n2. Bows ×1200",
             "Compagnie,Effectif\nPikes,30\nBows,1200",
             "Beast,AC,HD,Qty\nPikes,12,1,30\nBows,12,1,1200",
             "Name,Count,,Name,Count\nPikes,30,,Bows,1200",
             "Name,Pikes,Bows\nCount,30,1200",
             "Name   Count\nPikes  30\nBows   1,200",
             "Name Count Worth\nPikes 30 1\nBows 1200 2",
             "Pikes 30 1\nBows 1200 0.5",
             "1,Pikes,30\n2,Bows,1200",
             "Name,Count,Count\nPikes,30,1\nBows,1200,2",
             "thirty Pikes\n~1200 Bows",
             "```csv\nName,Count\nPikes,30\nBows,1200\n```\n",
             "```json\n[\"30 Pikes\", \"1200 Bows\"]\n```",
             R"([["Name", "Count"], ["Pikes", 30], ["Bows", 1200]])",
             R"({"1": {"name": "Pikes", "count": 30}, "Bows": {"count": 1200}})",
             R"([{"name": "Pikes", "stats": {"count": 30}}, {"name": "Bows", "stats": {"count": 1200}}])",
             R"({"foot": [{"name": "Pikes", "count": 30}], "shot": [{"unit": "Bows", "qty": 1200}], "tags": [{"name": "x"}]})",
             R"({"results": [{"Name": "Pikes", "qty": 30}, {"Name": "Bows", "qty": "1,200"}]})",
             "{\"name\": \"Pikes\", \"count\": 30}\n{\"name\": \"Bows\", \"count\": 1200}\n"})
            QCOMPARE(shown(read(text), 2).join(' ') + text, "Pikes|30 Bows|1200" + QString(text));
    }

    void worthInAList() {
        const RosterImport roster = read("5 Imps (2 each)\n6 Eels, 4 each\n7 Rats = 3\n8 Bats x 2,5\n9 Moths (0.5)");
        QCOMPARE(shown(roster, 3), (QStringList{"Imps|5|2", "Eels|6|4", "Rats|7|3", "Bats|8|2.5", "Moths|9|0.5"}));
        QCOMPARE(said(roster, Severity::Warning),
                 "Line 5 (Moths), column Worth: \"0.5\" has no label, and is taken for the worth.");
    }

    void aMergedCellNamesTheArmyOfTheRowsBesideIt() {
        const Campaign campaign = imported("Army,Unit,Count\nNorth,Pikes,30\n,Bows,20\nSouth,Pikes,10\n,Horse,5", {});
        QCOMPARE(rosterOn(campaign, armyNamed(campaign, "North")->id, 1).headcount, 50);
        QCOMPARE(rosterOn(campaign, armyNamed(campaign, "South")->id, 1).headcount, 15);
    }

    void nothingIsMisreadInSilence() {
        QCOMPARE(readFixture("bad-counts.csv").texts(Severity::Error),
                 (QStringList{"Row 3 (Militia), column Count: \"lots\" is not a number.",
                              "Row 4 (Veterans), column Count: \"-5\" is negative."}));
        const std::pair<const char*, const char*> errors[] = {
            {"Name,Count,Worth\nOrcs,1,200,2", "Row 2 (Orcs): it has 4 cells under 3 headings"},
            {"Name\tCount\tWorth\nOrcs\t5\t1,250", "could be 1.250 or 1250"},
            {"Name,Count\nOrcs,2.5", "not a whole number"},
            {"Name,Count\nOrcs,99999999999", "is not from 0 to"},
            {"Name,Count\nOrcs,2026-01-02", "\"2026-01-02\" is not a number"},
            {"Name,Count\nOrcs,3\n,5", "Row 3, column Name"},
            {"Count,Worth,Kind,AC,HD\n20,1,2,14,1", "No column holds the names"},
            {"Name,Orcs,Elves\nCount,5,lots", "Column 3 (Elves), row Count"},
            {"Name,Attack,hp\nLeif,4,30/24", "more than the full hp"}};
        for (const auto& [text, message] : errors)
            VERIFY_CONTAINS(said(read(text), Severity::Error), message);
        VERIFY_CONTAINS(said(read("Name,Count\nLeft wing,\nOrcs,5"), Severity::Warning), "Row 2: \"Left wing\"");
        VERIFY_CONTAINS(said(read("Name,AC\n3 Headed Dog,15"), Severity::Warning), "taken for one: 3 Headed Dog");
        VERIFY_CONTAINS(said(read("5 orcs\nsome trolls"), Severity::Warning), "Line 2 (some trolls)");
        VERIFY_CONTAINS(said(read("Name,Count,Banner\nOrcs,5,red"), Severity::Warning), "not used: Banner");
        VERIFY_CONTAINS(said(read("Name,Count,Count\nOrcs,5,6"), Severity::Warning), "not used: Count");
        VERIFY_CONTAINS(said(read("Name,Count\nOrcs,5\nSum of fears,3"), Severity::Warning),
                        "It says 3, but the rows above it add up to 5");
        QCOMPARE(said(read("Name,Count\nA,5\nSubtotal,5\nB,3\nSubtotal,3\nTotal,8"), Severity::Warning), "");
        VERIFY_CONTAINS(said(read("Name  Count  Worth\nOrcs         2"), Severity::Warning), "fewer cells");
    }

    void refusals() {
        VERIFY_CONTAINS(refusal(readSheet("PK\x03\x04 workbook")), "damaged or incomplete");
        VERIFY_CONTAINS(refusal(readSheet(" \n")), "empty");
        VERIFY_CONTAINS(refusal(readSheet(QByteArray("Name,Count\nOr\0cs,5", 18))), "Line 2 has a null");
        VERIFY_CONTAINS(refusal(readSheet("troops:\n\t- name: Orcs\n\t  count: 5")), "not tabs");
        VERIFY_CONTAINS(refusal(readSheet("Nothing but a sentence.")), "No troops or heroes");
        VERIFY_CONTAINS(refusal(readSheet("Name,Count\n\"Orcs,5\nElves,6\n")), "Row 2, column 1: a quote mark");
        VERIFY_CONTAINS(refusal(readSheet("[\n{\"name\": \"Orc\"},\n]")), "line 3, column 1: remove the comma");
        VERIFY_CONTAINS(refusal(readSheet("// mine\n[{\"name\": \"Orc\"}]")), "not valid JSON: line 1");
        VERIFY_CONTAINS(refusal(readSheet("Name,Count\n" + QByteArray("a,1\n").repeated(limits::importRows + 100))),
                        "limit of 100000 rows");
        VERIFY_CONTAINS(refusal(readSheet(QByteArray(limits::importBytes + 1, 'a'))), "50 MB");
    }

    void encodings() {
        const QByteArray western = "Name;Count\nJ\xf6tunn\x92s;5";
        VERIFY_CONTAINS(refusal(readSheet(western)), "Choose the encoding");
        VERIFY_CONTAINS(refusal(readSheet("5 J\xc3")), "Choose the encoding");
        VERIFY_CONTAINS(refusal(readSheet(western, "runic")), "no encoding");
        QCOMPARE(shown(interpret(must(readSheet(western, "windows-1252"))), 1), QStringList{"Jötunn’s"});
        QCOMPARE(shown(interpret(must(readSheet(QByteArray("\xff\xfe"
                                                           "5\0 \0\xf6\0x\0",
                                                           10),
                                                "UTF-16"))),
                       2),
                 QStringList{"öx|5"});
    }

    void armourAndRemapping() {
        const QString text = "Name,AC,HD\nOrc,6,1\nTroll,4,6\nPeasant,10,1";
        const auto acs = [](const RosterImport& roster) {
            return roster.rows[0].text(ImportField::Ac) + ' ' + roster.rows[2].text(ImportField::Ac);
        };
        QCOMPARE(acs(read(text)), "13 9");
        VERIFY_CONTAINS(said(read(text), Severity::Warning), "read as descending");
        QCOMPARE(acs(read(text, {.armourBase = 20})), "14 10");
        QCOMPARE(acs(read(text, {.armour = ArmourScale::Ascending})), "6 10");
        QCOMPARE(acs(read("Name,AC,THAC0\nPeasant,10,20\nOrc,14,\nElf,15,")), "9 15");
        QCOMPARE(acs(read("Name,AC\nLevy,0\nFoot,5\nGuard,7", {.armour = ArmourScale::FromZero})), "10 17");
        VERIFY_CONTAINS(said(read(text), Severity::Warning), "from 0");
        QVERIFY(!said(read("Name,AC,THAC0\nOrc,6,19"), Severity::Warning).contains("from 0"));
        using F = ImportField;
        QCOMPARE(shown(read(text, {.fields = {F::Name, F::Count, F::Ignored}}), 2).at(1), "Troll|4");
        QCOMPARE(read("name,ac,level,hd\neel,17,18,10\nmonk,10,2,8").rows[0].text(F::Hd), "18");
    }

    void statBlocks() {
        QCOMPARE(shown(readFixture("one-line.txt")),
                 (QStringList{"Fen Raiders|12|1|Foot|14|1|+0|8|20", "Reed Witch|1|3|Archers|12|3|+3|9|20",
                              "Bog Imps|8|0.5|Flyers|13|0.5|+0|6|20", "Drowned Men|6|2|Foot|12|2|+1|12|60"}));
        QCOMPARE(shown(readFixture("labelled.md")), (QStringList{"Grey Hound|1|2|Fast monsters|12|2|+2|6|18",
                                                                 "Barrow Hound|1|10|Big monsters|16|10|+9|7|12"}));
        QCOMPARE(shown(readFixture("fifth-edition.txt")),
                 (QStringList{"Mire Spinner|1|4|Big monsters|14|4|+5|7|20", "Ditch Scout|1|1|Archers|8|1|+4|7|20"}));
        QCOMPARE(shown(read("2 Imps: AC 13, HD 1, ML 6, XP 10 ea. 3 Eels: AC 12, HD 2, ML 8"), 3),
                 (QStringList{"Imps|2|1", "Eels|3|2"}));
        QCOMPARE(shown(read("30 imps\n4 knights\n\nImp\nAC 13, HD 2"), 3), (QStringList{"knights|4|4", "Imp|30|2"}));
    }

    void statBlocksOfOtherGames() {
        QCOMPARE(shown(read("Imps (6): Init +0; Atk claw +1 melee (1d4) or fork +2 melee (1d8); AC 11; HD 1d8+1")),
                 QStringList{"Imps|6|1|Foot|11|1|+2|7|20"});
        QCOMPARE(shown(read("Fen chief (AC 3; HD 4+1; THAC0 15; SZ L; ML steady (11))")),
                 QStringList{"Fen chief|1|4|Big monsters|16|4|+4|7|20"});
        QCOMPARE(shown(read("Sir Ulf: AC 17, hp 31, ML 10")), QStringList{"Sir Ulf|1|7|Foot|17|7|+6|10|20"});
        QCOMPARE(shown(read("name: Imp\nac: 13\nhd: 2\ncount: 30"), 3), QStringList{"Imp|30|2"});
    }

    void aColumnForEachCreature() {
        const QStringList eels{"Eel, Mud|1|1|Foot|12|1|+0|8|20", "King Eel|1|5|Foot|15|5|+4|8|20"};
        QCOMPARE(shown(read("Eel\n\tMud\tKing Eel\nArmor Class:\t12\t15\nHit Dice:\t1\t5*\nMorale:\t8")), eels);
        QCOMPARE(shown(read(
                     "## Eel\n\n| | Mud | King Eel |\n|-|-|-|\n| **AC** | 12 | 15 |\n| HD | 1 | 5 |\n| ML | 8 | 8 |")),
                 eels);
    }

    void jsonSources() {
        QCOMPARE(shown(readFixture("foundry.json")),
                 (QStringList{"Toll Guard|1|5|Foot|18|5|+8|7|20", "Sigrun|PC|+7|20/38|3|−1|+1|+2|2",
                              "Crag Hawk|1|3|Flyers|14|3|+3|8|60", "Brother Ketil|PC|+3|9/14|0|−1|+2|+0|5"}));
        QCOMPARE(shown(read(R"([{"name": "Moth", "size": "Tiny", "armor_class": [{"value": 9}, {"value": 15}],
            "hit_dice": "1d4", "speed": {"fly": "30 ft."}, "actions": [{"attack_bonus": 2}, {"attack_bonus": 4}]}])")),
                 QStringList{"Moth|1|1|Flyers|9|1|+4|7|20"});
    }

    void heroesAndMarks() {
        const QString text =
            "Name,Count\nOrcs,5\n\nHero,Class,Level,To hit,HP,INT,WIS,CHA,Player\nLeif,Fighter,4,+5,20/24,12,16,8,Ann";
        QCOMPARE(shown(read(text)).at(1), "Leif|PC|+5|20/24|4|+0|+2|−1|0");
        QCOMPARE(shown(read(text, {.abilities = AbilityScale::Fifth})).at(1), "Leif|PC|+5|20/24|4|+1|+3|−1|0");

        ImportRow row = read("Name,HD,Morale\nEel,3,8").rows.at(0);
        QCOMPARE(row.mark(ImportField::Worth)->kind, CellMark::Guess);
        QCOMPARE(row.mark(ImportField::Ac)->kind, CellMark::Default);
        QVERIFY(!row.mark(ImportField::Hd) && !row.troop.stats.ac);
        QVERIFY(!row.set(ImportField::Count, "-1") && row.set(ImportField::Ac, "15") && !row.mark(ImportField::Ac));
    }

    void catalogue() {
        QVERIFY(Catalogue().types().size() >= 40);
        QCOMPARE(Catalogue().find("wolf")->name, "Wolves");
        QCOMPARE(Catalogue().suggest("arch").front()->name, "Archers");
        QCOMPARE(must(readTypedTroop("40 militia", {})).row.troop.stats.worth.toString(), "0.5");
        must(Catalogue::store({{"militia", "Mine", {.worth = Decimal::whole(3)}}}));
        QCOMPARE(must(readTypedTroop("40 Militia", must(Catalogue::load()))).row.troop.stats.worth.toString(), "3");
        must(Catalogue::store({}, {"MILITIA"}));
        QCOMPARE(Catalogue::current().find("militia")->group, "Foot");

        QFile file(Catalogue::storagePath());
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write("{cut") == 4 && file.flush());
        VERIFY_CONTAINS(refusal(Catalogue::store({})), "cannot be used");
        QCOMPARE(QFile(Catalogue::storagePath()).size(), 4);
    }

    void exportsImportBackUnchanged() {
        QVERIFY(rc::check([] {
            Campaign campaign;
            const ArmyId army = must(addArmy(campaign, anyName()));
            QStringList names;
            for (int left = anyInt(1, 4); left > 0; --left) {
                const QString name = anyName();
                if (names.contains(name))
                    continue;
                names.append(name);
                TroopStats stats{.worth = Decimal::fromScaled(anyInt(0, 20'000'000) / 10 * 10),
                                 .ac = maybe(-5, 30),
                                 .attack = maybe(-5, 20),
                                 .morale = maybe(2, 14),
                                 .mindless = anyInt(0, 1) == 1,
                                 .unitSize = maybe(1, 5000)};
                if (anyInt(0, 1) == 1) {
                    stats.kind = static_cast<UnitKind>(anyInt(0, 6));
                    stats.hd = Decimal::fromScaled(anyInt(1, 200'000));
                    stats.ranged = anyInt(0, 1) == 1;
                }
                const TroopId troop = must(addTroop(campaign, army, {name, anyInt(5, 1'000'000), stats}));
                must(desert(campaign, {troop, anyInt(1, 5), campaign.today(), anyName()}));
                const HeroStats hero{anyInt(-3, 12), anyInt(9, 99),    true,          anyInt(0, 1) == 1,
                                     anyInt(0, 20),  anyInt(-3, 9),    anyInt(-3, 9), anyInt(-3, 9),
                                     anyInt(0, 20),  {3, anyInt(0, 3)}};
                must(addHero(campaign,
                             {.army = army, .name = name, .stats = hero, .notes = anyName() + "\n" + anyName()},
                             HeroSupplies{anyInt(0, 9), anyInt(0, 3), {anyInt(0, 3)}}));
            }
            const QByteArray troops = troopsCsv(campaign, army, campaign.today());
            for (const QByteArray& csv : {troops, ledgerCsv(campaign, army)}) {
                const Campaign back = imported(csv, "Back");
                const ArmyRoster roster = rosterOn(back, back.armies().begin()->id, back.today());
                const ArmyRoster original = rosterOn(campaign, army, campaign.today());
                RC_ASSERT(roster.lines.size() == original.lines.size());
                for (std::size_t at = 0; at < roster.lines.size(); ++at) {
                    const auto &one = roster.lines[at], &other = original.lines[at];
                    RC_ASSERT(one.troop.name == other.troop.name && one.count == other.count &&
                              one.troop.stats == other.troop.stats);
                }
                RC_ASSERT(csv == troops || ledgerCsv(back, back.armies().begin()->id) == csv);
            }
            RC_ASSERT(heroesCsv(imported(heroesCsv(campaign), {})).toStdString() == heroesCsv(campaign).toStdString());
        }));
    }

    void formulasStayText() {
        Campaign campaign;
        const ArmyId army = must(addArmy(campaign, "Host"));
        for (const char* name : {"=1+1", "+x", "-x", "@x"}) {
            must(addTroop(campaign, army, {name, 1, {}}));
            VERIFY_CONTAINS(QString::fromUtf8(troopsCsv(campaign, army, 1)), "\r\n\"'" + QString(name) + "\",1,");
        }
    }

    void commandLine() {
        const Run roster = runCli({"roster", dataPath("rosters/european-excel.csv"), "--json"});
        QCOMPARE(roster.json()["troops"].toArray()[3].toObject()["worth"].toDouble(), 4.5);
        QCOMPARE(runCli({"roster", dataPath("rosters/clean.csv"), "--armour", "sideways"}).exitCode, 2);
        const Run remapped = runCli({"roster", dataPath("rosters/clean.csv"), "--columns", "worth=hd", "--json"});
        QCOMPARE(remapped.json()["troops"].toArray()[3].toObject()["hd"].toDouble(), 4.5);

        const QTemporaryDir folder;
        const QString path = folder.filePath("War.warledger");
        must(writeCampaign(path, {}));
        const Run bad = runCli({"import", path, dataPath("rosters/bad-counts.csv"), "--army", "Town"});
        QCOMPARE(bad.exitCode, 1);
        VERIFY_CONTAINS(bad.errors, "bad-counts.csv: Row 4");
        QCOMPARE(runCli({"import", path, dataPath("rosters/list.txt"), "--army", "Town"}).exitCode, 0);
        const auto file = must(CampaignFile::open(path));
        const Campaign& campaign = file->document().campaign();
        QCOMPARE(rosterOn(campaign, armyNamed(campaign, "Town")->id, campaign.today()).headcount, 1265);
    }
};

QTEST_GUILESS_MAIN(RosterTest)
#include "RosterTest.moc"
