// Workbooks, several files at once, the limits, heroes who are imported again, and typed lines.

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Players.h"
#include "core/exchange/roster/TypedLine.h"
#include "core/storage/CampaignFile.h"
#include "tests/core/exchange/Workbooks.h"
#include "tests/support/Support.h"

#include <QDir>
#include <QJsonArray>
#include <QTemporaryDir>

using namespace warledger;
using namespace warledger::test;

namespace {

QString cellsOf(const Result<SourceSheet>& sheet) {
    QStringList rows;
    for (const SourceRow& row : must(sheet).rows)
        rows.append(row.cells.join('|'));
    return rows.join("; ");
}

QString messagesOf(const Result<SourceSheet>& sheet, Severity severity) {
    return interpret(must(sheet)).texts(severity).join('\n');
}

Result<SourceSheet> readXlsx(const Parts& sheets, const QByteArray& strings = {}, const QString& wanted = {}) {
    return readSheet(zipped(xlsxParts(sheets, strings)), "UTF-8", wanted);
}

Result<SourceSheet> readOds(const QByteArray& rows) {
    return readSheet(zipped(odsParts(odsRows({{"Name", "Count", "HD"}}) + rows)));
}

std::vector<ImportRow> rowsOf(const QString& text) {
    return interpret(must(readSheetText(text))).rows;
}

QString understood(const Result<TypedLine>& line, TypedArmour armour = {}) {
    return line ? (QStringList(summaryOf(*line, armour)) + line->warnings).join(" ! ") : line.error().message;
}

} // namespace

class ImportFilesTest : public QObject {
    Q_OBJECT

private slots:
    void sheetsOfAWorkbook() {
        const Parts sheets{{"Index", xlsxRows({{"Name", "Notes"}, {"North", "see there"}})},
                           {"Old\" state=\"hidden", xlsxRows({{"Name", "Count"}, {"Ghosts", "1"}})},
                           {"North", xlsxRows({{"Name", "Count"}, {"Pikes", "30"}})},
                           {"South", xlsxRows({{"40 militia"}, {"5 knights"}})},
                           {"Blank", ""}};
        QCOMPARE(cellsOf(readXlsx(sheets)), "Pikes|30");
        VERIFY_CONTAINS(messagesOf(readXlsx(sheets), Severity::Warning),
                        "can be chosen (--sheet on the command line): Old");
        QCOMPARE(cellsOf(readXlsx(sheets, {}, "south")), "militia|40; knights|5");
        QCOMPARE(cellsOf(readXlsx(sheets, {}, "2")), "Ghosts|1");
        QCOMPARE(must(readXlsx(sheets, {}, "Blank")).sheetNames.size(), 5);
        QCOMPARE(messagesOf(readXlsx(sheets, {}, "Blank"), Severity::Error), "Sheet \"Blank\": It is empty.");
        VERIFY_CONTAINS(refusal(readXlsx(sheets, {}, "West")), "no sheet \"West\". The workbook has Index, Old");
        VERIFY_CONTAINS(refusal(readXlsx({{"Letter", xlsxRows({{"Dear all."}})}})), "No sheet holds a roster");
    }

    void cellsOfAnXlsx() {
        const auto sheet = readXlsx(
            {{"A",
              xlsxRows({{"Name", "Count", "HD", "Worth", "Army"}}) +
                  R"(<row r="3"><c r="A3" t="s"><v>0</v></c><c r="B3"><f>9*10</f><v>90</v></c><c r="C3" s="2"><v>0.5</v></c>)"
                  R"(<c r="D3"><v>1.125</v></c><c r="E3" t="str"><f>Z1</f><v>Van</v></c></row>)"
                  R"(<row r="4"><c r="A4" t="s"><v>1</v></c><c r="B4"><f>B3*2</f></c><c r="C4" s="1"><v>46024</v></c>)"
                  R"(<c r="D4" t="e"><v>#REF!</v></c></row><mergeCells><mergeCell ref="E3:E4"/></mergeCells>)"}},
            "<si><r><t>Jä</t></r><r><t>gers</t></r><rPh><t>ye</t></rPh></si><si><t>Old_x0020_Guard_x000D_</t></si>");
        QCOMPARE(cellsOf(sheet), "Jägers|90|0.5|1.1250|Van; Old Guard|=B3*2|2026-01-02|#REF!|Van");
        VERIFY_CONTAINS(messagesOf(sheet, Severity::Error),
                        "Row 4 (Old Guard), column Count: \"=B3*2\" is a formula with no stored");
        VERIFY_CONTAINS(messagesOf(sheet, Severity::Warning), "column Worth: \"#REF!\" cannot be read");
        VERIFY_CONTAINS(messagesOf(sheet, Severity::Warning), "column HD: \"2026-01-02\" cannot be read");
    }

    void cellsOfAnOds() {
        const auto sheet = readOds(
            R"(<t:table-row t:number-rows-repeated="1000000"><t:table-cell t:number-columns-repeated="16384"/></t:table-row>)"
            R"(<t:table-row t:number-rows-repeated="2"><t:table-cell><o:annotation><x:p>Ask Ulf</x:p></o:annotation>)"
            R"(<x:p>Old<x:s/><x:span>Guard</x:span></x:p></t:table-cell>)"
            R"(<t:table-cell t:number-columns-repeated="2" o:value="2"><x:p>2,00</x:p></t:table-cell></t:table-row>)");
        QCOMPARE(cellsOf(sheet), "Old Guard|2|2; Old Guard|2|2");
        QCOMPARE(sheet->rows.back().number, 1'000'003);
    }

    void whatTheSheetShowsComesIn() {
        const auto sheet =
            readOds(odsRows({{"Pikes", "30"}}) +
                    odsRows({{"Dead", "9"}}).replace("<t:table-row>", R"(<t:table-row t:visibility="collapse">)") +
                    odsRows({{"Away", "8"}})
                        .replace("<t:table-row>", R"(<t:table-row t:visibility="filter" t:number-rows-repeated="2">)"));
        QCOMPARE(cellsOf(sheet), "Pikes|30|");
        VERIFY_CONTAINS(messagesOf(sheet, Severity::Warning), "3 hidden or filtered rows are left out");
        // A 0 is a formula's value unless the workbook asks to be calculated.
        QCOMPARE(cellsOf(readXlsx({{"A", xlsxRows({{"Name", "Count"}}) +
                                             R"(<row><c t="str"><v>Pikes</v></c><c><f>1-1</f><v>0</v></c></row>)"}})),
                 "Pikes|0");
    }

    void aPasswordIsNamed() {
        for (const char* part : {"content.xml", "encrypted-package"})
            VERIFY_CONTAINS(refusal(readSheet(zipped(
                                {{part, "\x91\x02"}, {"META-INF/manifest.xml", "<manifest:encryption-data/>"}}))),
                            "has a password");
        const QByteArray stream(reinterpret_cast<const char*>(u"EncryptedPackage"), 32);
        VERIFY_CONTAINS(refusal(readSheet("\xd0\xcf\x11\xe0" + stream)), "has a password");
    }

    void filesOfAFolderDoNotSpoilEachOther() {
        const QTemporaryDir folder;
        const Parts files{
            {"a.csv", "Name,Count\nJägers,5"},
            {"b.csv", "Name,Count\nJ\xf6tunn,6"},
            {"c.json", R"({"monster": [{"name": "Chief", "_copy": {"name": "Raider", "source": "B"}}]})"},
            {"d.json", R"({"monster": [{"name": "Raider", "source": "B", "ac": [15], "str": 9, "con": 9}]})"},
            {"e.txt", "Pace: 6\nParry: 5"}};
        for (const auto& [name, bytes] : files)
            must(writeFile(folder.filePath(name), bytes));
        const auto sheet = readFiles({folder.path()}, "windows-1252");
        QStringList rows;
        for (const ImportRow& row : interpret(must(sheet)).rows)
            rows.append(row.name() + ' ' + row.text(ImportField::Ac));
        QCOMPARE(rows, (QStringList{"Jägers 13", "Jötunn 13", "Chief 15", "Raider 15"}));
        VERIFY_CONTAINS(messagesOf(sheet, Severity::Warning),
                        "e.txt is left out. This seems to be a creature's statistics");
        VERIFY_CONTAINS(messagesOf(readFiles({folder.filePath("c.json")}), Severity::Error), "is a copy of \"Raider\"");
    }

    void limitsAreKept() {
        const QByteArray cell =
            "<t:table-cell t:number-columns-repeated=\"%1\"><x:p>a</x:p></t:table-cell></t:table-row>";
        VERIFY_CONTAINS(refusal(readOds("<t:table-row t:number-rows-repeated=\"999999999\">" +
                                        QByteArray(cell).replace("%1", "1"))),
                        "limit of 100000 rows");
        VERIFY_CONTAINS(refusal(readOds("<t:table-row>" + QByteArray(cell).replace("%1", "999999999"))),
                        "limit of 200 columns");
        VERIFY_CONTAINS(refusal(readXlsx({{"A", R"(<row><c r="XFD1"><v>1</v></c></row>)"}})), "limit of 200 columns");
        VERIFY_CONTAINS(refusal(readXlsx({{"A", QByteArray("<row><c t=\"s\"><v>0</v></c></row>").repeated(600)}},
                                         "<si><t>" + QByteArray(100'000, 'a') + "</t></si>")),
                        "limit of 50 MB of text");

        // The size that the directory states for the only part is raised past the limit, and then lowered.
        const QByteArray honest = zipped(odsParts(odsRows({{"Name", "Count"}, {"Pikes", "30"}})));
        const qsizetype stated = honest.lastIndexOf("PK\x01\x02") + 24;
        VERIFY_CONTAINS(refusal(readSheet(QByteArray(honest).replace(stated + 3, 1, "\x7f"))), "limit of 200 MB");
        VERIFY_CONTAINS(refusal(readSheet(QByteArray(honest).replace(stated, 2, QByteArray("\x01\0", 2)))), "damaged");
        VERIFY_CONTAINS(refusal(readSheet(honest.left(honest.size() / 2))), "damaged or incomplete");
        VERIFY_CONTAINS(refusal(readSheet(zipped({{"word/document.xml", "x"}}))), "a text document");
        VERIFY_CONTAINS(refusal(readSheet(zipped({{"orcs.csv", "x"}}))), "Unpack it");

        VERIFY_CONTAINS(messagesOf(readSheetText("5 Eels: AC 12, HD 2" + QString(50'000, ' ') + "6 Imps: AC 13"),
                                   Severity::Warning),
                        "Line 1 is read only to its first 40000");
        QString laughs = "- name: Orcs\n  count: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1]\n";
        for (int level = 1; level < 12; ++level)
            laughs += QString("  k%1: &a%1 [").arg(level) + QString("*a%1, ").arg(level - 1).repeated(9) + "]\n";
        VERIFY_CONTAINS(refusal(readSheetText(laughs)), "with its aliases written out");
        VERIFY_CONTAINS(refusal(readSheetText("- name: Orcs\n  count: &a [*a]")), "alias stands inside");
        VERIFY_CONTAINS(refusal(readSheetText("- name: Orcs\n  count: " + QString(500, '['))), "limit of 64 levels");
        VERIFY_CONTAINS(refusal(readSheetText(QString("<a>").repeated(500))), "limit of 64 levels");
        VERIFY_CONTAINS(refusal(readSheetText("<!DOCTYPE a [<!ENTITY b \"c\">]><a>&b;</a>")), "declares entities");
    }

    void aFolderIsReadFileByFile() {
        const QTemporaryDir folder;
        QVERIFY(QDir(folder.path()).mkpath("old/.trash"));
        const Parts files{{"new.csv", "Name,Count,AC\nPikes,30,14\nBows,20,12"},
                          {"old/school.csv", "Name;AC;HD;Worth\nToad;7;2;1,250"},
                          {"old/Ghoul.md", "---\nac: 13\nhd: 2\n---\n"},
                          {"old/.trash/gone.txt", "40 militia"},
                          {"diary.md", "We went on our way to the hills."},
                          {"map.png", "x"}};
        for (const auto& [name, bytes] : files)
            must(writeFile(folder.filePath(name), bytes));
        const auto sheet = readFiles({folder.path()});
        QStringList rows;
        for (const ImportRow& row : interpret(must(sheet)).rows)
            rows.append(sheet->place(sheet->rows[row.source]) + ' ' + row.name() + ' ' + row.text(ImportField::Ac) +
                        ' ' + row.text(ImportField::Worth));
        QCOMPARE(rows, (QStringList{"new.csv: Row 2 Pikes 14 1", "new.csv: Row 3 Bows 12 1",
                                    "old/Ghoul.md: Line 2 Ghoul 13 2", "old/school.csv: Row 2 Toad 12 1.25"}));
        VERIFY_CONTAINS(messagesOf(sheet, Severity::Warning), "left out, each for the reason in its note: diary.md.");
        QVERIFY(!messagesOf(sheet, Severity::Warning).contains("no count"));
        VERIFY_CONTAINS(messagesOf(sheet, Severity::Note), "nor workbooks: map.png");

        const Run named = runCli({"roster", folder.filePath("new.csv"), folder.filePath("diary.md")});
        QCOMPARE(named.exitCode, 1);
        VERIFY_CONTAINS(named.errors, "diary.md: No troops or heroes were found. This seems to be running text");
    }

    void heroesAreUpdatedWithWhatTheSourceGives() {
        Campaign campaign;
        must(addRows(campaign, rowsOf("Hero,Attack,hp,Potions,Notes,Level\nLeif,+4,20/24,2,Limps,4\nCaptain,+1,9,0,,1"),
                     "Town"));
        must(addRows(campaign, rowsOf("Hero,Attack,hp\nCaptain,+2,12"), "Tribes"));
        const auto again = rowsOf("Hero,Attack,hp\nLEIF,+5,30\nCaptain,+3,\nHilda,+2,18");
        const ImportTotals totals = must(addRows(campaign, again, "Tribes", Namesakes::Update));
        QCOMPARE(totals.toString(), "3 heroes (2 updated)");
        QStringList heroes;
        for (const Hero& hero : campaign.heroes()) {
            const HeroSupplies left = conditionOf(campaign, hero.id, campaign.today()).supplies;
            heroes.append(fillExactly("%1 of %2 +%3 %4/%5 L%6 P%7%8", hero.name, campaign.nameOf(hero.army),
                                      hero.stats.attack, left.hp, hero.stats.maxHp, hero.stats.fighterLevel,
                                      left.potions, hero.notes));
        }
        QCOMPARE(heroes, (QStringList{"Leif of Town +5 30/30 L4 P2Limps", "Captain of Town +1 9/9 L1 P0",
                                      "Captain of Tribes +3 12/12 L0 P0", "Hilda of Tribes +2 18/18 L0 P0"}));
    }

    void aTableMakesItsArmiesInTheirFactions() {
        const auto armiesOf = [](const Campaign& campaign) {
            QStringList armies;
            for (const Army& army : campaign.armies())
                armies.append(fill("%1 [%2] %3", army.name, factionText(campaign, army.id, campaign.today()),
                                   rosterOn(campaign, army.id, campaign.today()).headcount));
            return armies.join(", ");
        };
        const auto made = [&](const char* table, const QString& army = {}) {
            Campaign campaign;
            must(addArmy(campaign, Army{.name = "Old"}, "Guild"));
            must(addRows(campaign, rowsOf(table), army));
            return armiesOf(campaign);
        };
        const char* wide =
            "Army,Faction,Spearmen,Archers\nNorth,Crown,900,400\nFleet,Crown,,5\nFleet,Horde,30,0\nOld,Horde,1,";
        QCOMPARE(made(wide), "Old [Guild] 1, North [Crown] 1300, Fleet [Crown] 5, Fleet (Horde) [Horde] 30");
        QCOMPARE(made(wide, "Host"), "Old [Guild] 0, Host [] 1336");
        QCOMPARE(made("Army,Side,Unit,Count\nNorth,,Pikes,3\n,Crown,Bows,2\nSouth,,Orcs,7"),
                 "Old [Guild] 0, North [Crown] 5, South [] 7");
        QCOMPARE(made("Faction,Unit,Count\nCrown,Pikes,3\nHorde,Orcs,7"), "Old [Guild] 0, Crown [] 3, Horde [] 7");

        const QTemporaryDir folder;
        const QString path = folder.filePath("War.warledger");
        must(writeCampaign(path, {}));
        must(writeFile(folder.filePath("armies.csv"), wide));
        const Run nameless = runCli({"import", path, dataPath("rosters/clean.csv")});
        QCOMPARE(nameless.exitCode, 2);
        VERIFY_CONTAINS(nameless.errors, "--army is needed");
        const Run run = runCli({"import", path, folder.filePath("armies.csv"), "--json"});
        QCOMPARE(run.json().value("armies")[2].toObject(),
                 (QJsonObject{{"name", "Fleet (Horde)"}, {"faction", "Horde"}}));
        QCOMPARE(armiesOf(must(CampaignFile::open(path))->document().campaign()),
                 "North [Crown] 1300, Fleet [Crown] 5, Fleet (Horde) [Horde] 30, Old [Horde] 1");
    }

    void aHeroWithoutHpIsAPcOnlyAmongThePlayers() {
        Campaign campaign;
        const auto isPc = [&](const char* table, const QString& army) {
            Campaign after = campaign;
            must(addRows(after, rowsOf(table), army));
            return after.heroes().begin()->stats.pc;
        };
        const char* herald = "Name,Class,Level\nHerald,Wizard,7";
        must(addArmy(campaign, Army{.name = "Town"}, "Free Folk"));
        must(addArmy(campaign, "Host"));
        QVERIFY(isPc(herald, "Host"));
        must(markAsPlayers(campaign, findFaction(campaign, "Free Folk")));
        QVERIFY(isPc(herald, "Town"));
        QVERIFY(!isPc(herald, "Host") && !isPc(herald, "Newcomers") && !isPc(herald, {}));
        QVERIFY(isPc("Name,Class,PC\nSpy,Thief,yes", "Host") && !isPc("Name,Class,PC\nCook,Thief,no", "Town"));
        QVERIFY(isPc("Name,Class,Army,Faction\nAda,Bard,Scouts,Free Folk", {}));

        const QTemporaryDir folder;
        const QString path = folder.filePath("War.warledger");
        must(writeCampaign(path, campaign));
        must(writeFile(folder.filePath("herald.csv"), herald));
        const Run run = runCli({"import", path, folder.filePath("herald.csv"), "--army", "Host", "--json"});
        QCOMPARE(run.json().value("heroes")[0]["pc"], QJsonValue(false));
        QVERIFY(!must(CampaignFile::open(path))->document().campaign().heroes().begin()->stats.pc);
    }

    void anUpdateLeavesThePastAlone() {
        Campaign campaign;
        must(addRows(campaign, rowsOf("Hero,Attack,hp\nLeif,+4,24"), {}));
        const Day joined = campaign.today();
        Settings settings = campaign.settings();
        settings.today += 10;
        campaign.put(settings);
        must(addRows(campaign, rowsOf("Hero,Attack\nLeif,+5"), {}, Namesakes::Update));
        const HeroId leif = campaign.heroes().begin()->id;
        QCOMPARE(heroOn(campaign, leif, joined).stats.attack, 4);
        QCOMPARE(heroOn(campaign, leif, campaign.today()).stats.attack, 5);
    }

    void anUpdateDoesNotHealTheDead() {
        Campaign campaign;
        must(addRows(campaign, rowsOf("Hero,hp,Status\nGrim,0/22,dead"), {}));
        must(addRows(campaign, rowsOf("Hero,hp\nGrim,30"), {}, Namesakes::Update));
        QCOMPARE(conditionOf(campaign, campaign.heroes().begin()->id, campaign.today()),
                 (HeroCondition{{0}, HeroStatus::Dead}));
    }

    void theCommandLineOffersToUpdateHeroes() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("War.warledger");
        must(writeCampaign(path, {}));
        must(writeFile(folder.filePath("party.csv"), "Hero,Attack,hp\nLeif,+4,24"));
        const QStringList import{"import", path, folder.filePath("party.csv"), "--army", "Town", "--json"};
        QCOMPARE(runCli(import).json()["source"].toString(), "a table with commas");
        QCOMPARE(runCli(import + QStringList{"--update-heroes"}).json()["updated"].toArray(), QJsonArray{"Leif"});
        VERIFY_CONTAINS(runCli(import).json()["warnings"].toArray().last().toString(), "second: Leif");
        const auto file = must(CampaignFile::open(path));
        QCOMPARE(std::ranges::distance(file->document().campaign().heroes()), 2);
    }

    void typedHeroes() {
        const std::pair<const char*, const char*> cases[] = {
            {"Hilda THAC0 17 hp 28", "Hilda · attack +2 · hp 28"},
            {"Leif +4 24 pc general level 4", "Leif · attack +4 · hp 24 · PC · general · level 4"},
            {"Leif the Red, 4, 24 hp", "Leif the Red · attack +4 · hp 24"},
            {"Leif −1 hp 9/24 2 potions", "Leif · attack −1 · hp 9/24 · potions 2"},
            {"Leif +4 24 potions 2", "Leif · attack +4 · hp 24 · potions 2"},
            {"Leif hp 24 +4 npc", "Leif · attack +4 · hp 24 · NPC"},
            {"Leif level 3 hp 24", "Leif · hp 24 · level 3"},
            {"Guard 2", "Guard 2 · hp not tracked"},
            {"Guard 2 +1 8", "Guard 2 · attack +1 · hp 8"},
            {"The Old General +2 hidden", "The Old General · attack +2 · hp not tracked · hidden"},
            {"Mira wizard 5 +2 12 int +2 slots 4/3/2",
             "Mira · attack +2 · hp 12 · caster level 5 · Int +2 · slots 4/3/2"},
            {"Ulf +3 AC 16 20 very brave",
             "Ulf · attack +3 · hp 20 ! \"AC 16 very brave\" is not understood, and is left out."},
            {"Ulf +3 30/20", "hp: \"30/20\" is more than the full hp, 20."}};
        for (const auto& [line, expected] : cases)
            QCOMPARE(understood(readTypedHero(line)), expected);
        QCOMPARE(must(readTypedHero("Hilda THAC0 17", {true, 20})).row.hero.stats.attack, 3);
    }

    void typedTroops() {
        const QString plain = " · not in the catalogue, so an ordinary soldier's AC 13 and HD 1";
        const std::pair<const char*, QString> cases[] = {
            {"30 shrikes flying", "30 × shrikes · worth 1 · Flyers" + plain},
            {"30 shrikes AC 12 HD 3 flying hidden",
             "30 × shrikes · worth 3 · Flyers · AC 12 · HD 3 · attack +2 · hidden"},
            {"12 reavers +2, worth 2", "12 × reavers · worth 2 · attack +2" + plain},
            {"20 husks, mindless", "20 × husks · worth 1 · mindless" + plain},
            {"6 hulks HD 4", "6 × hulks · worth 4 · HD 4 · attack +3 · an ordinary soldier's AC 13"},
            {"8 reavers ML 9 unless hungry",
             "8 × reavers · worth 1 · morale 9" + plain + " ! \"unless hungry\" is not understood, and is left out."},
            {"8 reavers led by Ulf",
             "8 × reavers · worth 1" + plain + " ! \"led by Ulf\" is not understood, and is left out."},
            {"-4 reavers", "Count: \"-4\" is negative."}};
        for (const auto& [line, expected] : cases)
            QCOMPARE(understood(readTypedTroop(line, {})), expected);
        const TypedArmour old{true, 19};
        QCOMPARE(understood(readTypedTroop("5 eels AC 10 THAC0 17", {}, old), old),
                 "5 × eels · worth 1 · AC 10 · THAC0 17 · not in the catalogue, so an ordinary soldier's HD 1");
    }
};

QTEST_GUILESS_MAIN(ImportFilesTest)
#include "ImportFilesTest.moc"
