#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Muster.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/Places.h"
#include "core/example/Example.h"
#include "core/report/Compose.h"
#include "core/report/Contents.h"
#include "core/report/Export.h"
#include "core/storage/CampaignFile.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"
#include "tests/support/WarSupport.h"

#include <QDirIterator>
#include <QSvgRenderer>
#include <QTemporaryDir>
#include <QTextDocument>

using namespace warledger;
using namespace warledger::test;

namespace {

constexpr auto oddName = "<b>R&D</b> %1";

template <class Key, class Edit>
void edit(Campaign& campaign, Key id, const Edit& change) {
    auto row = *campaign.find(id);
    change(row);
    campaign.put(row);
}

/// Every secret in it is one made-up word that starts with "Zz".
struct SecretWar {
    std::unique_ptr<Document> document;
    ArmyId ours;
    ArmyId theirs;
    ArmyId ghosts;
    std::vector<BattleId> battles;

    SecretWar() {
        Campaign war;
        ours = musterArmy(war, "Marchers", {"700 Pikemen", "600 Bowmen"});
        theirs = musterArmy(war, oddName, {"937 Reavers", "80 Zzwraiths"});
        ghosts = musterArmy(war, "Zzlegion", {"300 Zzknights"});
        edit(war, ghosts, [](Army& army) { army.hidden = true; });
        edit(war, theirs, [](Army& army) {
            army.roughStrength = true;
            army.notes = "Zzbribe";
        });
        edit(war, lineNamed(war, theirs, "Zzwraiths"), [](Troop& troop) { troop.hidden = true; });
        const HeroStats stats{.attack = 4, .maxHp = 60, .fighterLevel = 5};
        HeroStats player = stats;
        player.pc = true;
        must(addHero(war, {.army = ours, .name = "Åsa", .stats = player, .general = true, .notes = "Zzcurse"}));
        must(addHero(war, {.army = theirs, .name = "Zzmaster", .stats = stats, .general = true, .hidden = true}));
        must(addHero(war, {.army = theirs, .name = "Gorm", .stats = stats}));
        must(setMap(war, must(exampleCampaign()).map()->bytes));
        const PlaceId ford = war.put(Place{.name = "Fordham", .onMap = true, .x = 0.3, .y = 0.3});
        const PlaceId lair = war.put(Place{.name = "Zzlair", .onMap = true, .x = 0.7, .y = 0.7, .hidden = true});
        must(moveArmy(war, ours, ford, 1));
        must(moveArmy(war, ghosts, ford, 1));
        must(moveArmy(war, theirs, lair, 1));
        war.put(JournalNote{.text = "Bells rang."});
        war.put(JournalNote{.text = "Zzplot", .secret = true});
        document = Document::inMemory(war);
        fight("First clash", tokens::id, {theirs});
        fight("Second clash", units::id, {theirs, ghosts});
        fight("Zzambush", tokens::id, {ghosts});
        must(document->change("Hide", [this](Campaign& campaign) {
            edit(campaign, battles.back(), [](BattleRecord& battle) { battle.hidden = true; });
            return Status();
        }));
    }

    void fight(const QString& name, System system, const std::vector<ArmyId>& foes) {
        const Day day = document->campaign().today() + 3;
        BattleSetup setup = newSetup(document->campaign(), name, system, {std::vector{ours}, foes}, day);
        setup.seed = 11;
        if (system == units::id)
            rescaleUnits(setup, Sizing::ByCreature, 5);
        setup.notes = "Zzplan";
        // One round, so that everybody lives to fight the next battle.
        setup.houseRules.edit<TokenRules>().maxRounds = setup.houseRules.edit<UnitRules>().maxRounds = 1;
        battles.push_back(must(fightBattle(*document, setup, day)));
    }

    std::vector<ReportOrder> publicOrders(Audience audience) const {
        std::vector<ReportOrder> orders{{ReportKind::Chronicle, audience}};
        for (const ArmyId army : {ours, theirs})
            orders.push_back({ReportKind::Muster, audience, {}, army});
        for (const ReportKind kind : {ReportKind::Battle, ReportKind::Cards, ReportKind::Worksheet}) {
            orders.push_back({kind, audience, battles[0]});
            orders.push_back({kind, audience, battles[1]});
        }
        return orders;
    }
};

QString contentsOf(const QString& path) {
    return QString::fromUtf8(must(readFile(path, 100'000'000)));
}

QStringList pagesOf(const Report& report, Paper paper = Paper::A4) {
    const QTemporaryDir folder;
    must(savePdf(report, folder.filePath("report.pdf"), paper));
    return pdfText(folder.filePath("report.pdf")).chopped(1).split('\f');
}

/// What a reader gets from each format, by its suffix.
QMap<QString, QString> wordsOf(const Document& document, const std::vector<ReportOrder>& orders) {
    static const QRegularExpression bitmaps("base64,[A-Za-z0-9+/=]*");
    QMap<QString, QString> words;
    for (const ReportOrder& order : orders) {
        const QTemporaryDir folder;
        const Report report = must(compose(document, order));
        words["pdf"] += pagesOf(report).join('\n').simplified();
        must(saveHtml(report, folder.filePath("report.html")));
        must(saveMarkdown(report, folder.filePath("report.md")));
        if (report.picture)
            must(saveSvg(*report.picture, folder.filePath("picture.svg")));
        for (QDirIterator files(folder.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            const QFileInfo file = files.nextFileInfo();
            words[file.suffix()] += contentsOf(file.filePath()).remove(bitmaps);
        }
    }
    return words;
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    const SecretWar m_war;

private slots:
    void lonelyWoodFitsTwoPages() {
        for (const Paper paper : {Paper::A4, Paper::Letter}) {
            const QString path = m_folder.filePath("wood.pdf");
            must(saveBattlePdf(must(battleFrom(readObject("lonely-wood.json"))), path, paper));
            const QString text = pdfText(path).simplified();
            for (const char* expected :
                 {"Page 2 of 2", "Victory for Bear and Wolf tribes", "18 against 13", "Militia 40 23 17",
                  "recovered 3 of 7", "Turning point", "House rules in force"})
                VERIFY_CONTAINS(text, expected);
        }
    }

    void playersGetNoSecretInAnyFormat() {
        const QMap<QString, QString> words = wordsOf(*m_war.document, m_war.publicOrders(Audience::Players));
        QCOMPARE(words.keys(), QStringList({"html", "md", "pdf", "svg"}));
        for (const auto& [format, text] : words.asKeyValueRange()) {
            const qsizetype leak = text.indexOf("zz", 0, Qt::CaseInsensitive);
            QVERIFY2(leak < 0, qUtf8Printable(format + ": " + text.mid(leak - 100, 200)));
            QVERIFY2(!text.contains(QRegularExpression(R"((^|[ >])937[ <])")), qUtf8Printable(format));
            for (const char* known : {"Marchers", "Fordham", "Reavers"})
                VERIFY_CONTAINS(text, known);
            if (format != "svg")
                for (const char* known : {"Åsa", "Gorm", "Bells rang", "about"})
                    VERIFY_CONTAINS(text, known);
        }
    }

    void theGmGetsEverySecret() {
        const QMap<QString, QString> words = wordsOf(*m_war.document, m_war.publicOrders(Audience::Gm));
        for (const char* secret : {"Zzlegion", "Zzlair", "Zzwraiths"})
            VERIFY_CONTAINS(words["svg"], secret);
        for (const char* format : {"html", "md", "pdf"})
            for (const char* secret : {"Zzlegion", "Zzwraiths", "Zzknights", "Zzbribe", "Zzcurse", "Zzmaster", "Zzlair",
                                       "Zzplot", "Zzambush", "Zzplan", "937"})
                VERIFY_CONTAINS(words[format], secret);
    }

    void whatIsHiddenHasNoPlayersEdition() {
        VERIFY_CONTAINS(refusal(compose(*m_war.document, {ReportKind::Battle, Audience::Players, m_war.battles[2]})),
                        "hidden from the players");
        VERIFY_CONTAINS(refusal(compose(*m_war.document, {ReportKind::Muster, Audience::Players, {}, m_war.ghosts})),
                        "hidden from the players");
    }

    void namesStayText() {
        const QMap<QString, QString> words =
            wordsOf(*m_war.document, {{ReportKind::Battle, Audience::Gm, m_war.battles[0]}});
        VERIFY_CONTAINS(words["pdf"], oddName);
        for (const char* format : {"html", "svg", "md"})
            QVERIFY2(!words[format].contains("<b>"), format);
        VERIFY_CONTAINS(words["svg"], QString(oddName).toHtmlEscaped());
        QTextDocument read;
        read.setHtml(words["html"]);
        VERIFY_CONTAINS(read.toPlainText(), oddName);
        read.setMarkdown(words["md"]);
        VERIFY_CONTAINS(read.toPlainText(), oddName);
    }

    void aLaterExportLeavesNoPictureOfAnEarlierOne() {
        const QString path = m_folder.filePath("war.md");
        must(saveMarkdown(must(compose(*m_war.document, {})), path));
        const QDir pictures(m_folder.filePath("war-pictures"));
        QCOMPARE(pictures.entryList(QDir::Files).size(), 5);
        must(saveMarkdown(must(compose(*m_war.document, {.audience = Audience::Players})), path));
        QCOMPARE(pictures.entryList(QDir::Files).size(), 4);
    }

    void aRowStaysWholeUnderItsHeader() {
        block::Table table{{{"Heading"}, {"Words"}}};
        for (int row = 0; row < 90; ++row)
            table.rows.push_back({{fill("begin%1.", row), fill("%1end%2.", QString("word\n").repeated(row % 7), row)}});
        const QStringList pages = pagesOf({"Rows", {}, {table}});
        QVERIFY(pages.size() > 3);
        int found = 0;
        for (qsizetype page = 0; page < pages.size(); ++page) {
            VERIFY_CONTAINS(pages[page], "Heading");
            VERIFY_CONTAINS(pages[page], fill("Page %1 of %2", page + 1, pages.size()));
            for (int row = 0; row < 90; ++row) {
                const bool here = pages[page].contains(fill("begin%1.", row));
                QCOMPARE(pages[page].contains(fill("end%1.", row)), here);
                found += here ? 1 : 0;
            }
        }
        QCOMPARE(found, 90);
    }

    void aCellLongerThanAPageLosesNothing() {
        const block::Table table{{{"Notes"}}, {{{QString("line\n").repeated(300) + "finis"}}}};
        const QString text = pagesOf({"Long", {}, {table}}).join('\n');
        QCOMPARE(text.count("line"), 300);
        VERIFY_CONTAINS(text, "finis");
    }

    void aCardStaysWhole() {
        block::Cards cards;
        for (int card = 0; card < 30; ++card)
            cards.cards.push_back(
                {.title = fill("top%1.", card), .boxesLabel = fill("foot%1.", card), .boxes = 1 + 2 * card});
        const QStringList pages = pagesOf({"Cards", {}, {cards}}, Paper::Letter);
        QCOMPARE(pages.join(' ').count("top"), 30);
        for (const QString& page : pages)
            for (int card = 0; card < 30; ++card)
                QCOMPARE(page.contains(fill("top%1.", card)), page.contains(fill("foot%1.", card)));
    }

    void referencesAndMustersTakeOnePage() {
        const auto example = Document::inMemory(must(exampleCampaign()));
        std::vector<ReportOrder> orders{{.kind = ReportKind::Rules, .system = tokens::id},
                                        {.kind = ReportKind::Rules, .system = units::id},
                                        {.kind = ReportKind::Worksheet, .battle = lonelyWoodIn(example->campaign())}};
        for (const Army& army : example->campaign().armies())
            orders.push_back({.kind = ReportKind::Muster, .army = army.id});
        for (const ReportOrder& order : orders) {
            const Report report = must(compose(*example, order));
            for (const Paper paper : {Paper::A4, Paper::Letter})
                QVERIFY2(must(Pages::of(report, paper)).count() == 1, qUtf8Printable(report.title));
        }
    }

    void picturesOpen() {
        const Report report = must(compose(*m_war.document, {ReportKind::Battle, Audience::Gm, m_war.battles[1]}));
        must(savePng(*report.picture, m_folder.filePath("timeline.png")));
        must(saveSvg(*report.picture, m_folder.filePath("timeline.svg")));
        QCOMPARE(QImage(m_folder.filePath("timeline.png")).width(), 2000);
        QVERIFY(QSvgRenderer(m_folder.filePath("timeline.svg")).isValid());
    }

    void aCancelledOrFailedSaveWritesNothing() {
        const Report report = must(compose(*m_war.document, {}));
        const QString path = m_folder.filePath("cancelled.pdf");
        const OnProgress stopLate = [](qsizetype done, qsizetype total) { return done < total * 2 / 3; };
        QCOMPARE(refusal(savePdf(report, path, Paper::A4, stopLate)), cancellation().message);
        QCOMPARE(refusal(compose(*m_war.document, {}, stopLate)), cancellation().message);
        QVERIFY(!QFile::exists(path));
        QVERIFY(!savePdf(report, m_folder.filePath("no/such/folder.pdf"), Paper::A4));
    }

    void anEmptyCampaignHasAChronicle() {
        VERIFY_CONTAINS(pagesOf(must(compose(*Document::inMemory(), {}))).join(' '), "No army has been mustered yet");
    }

    void theCommandWritesEachEdition() {
        const QString campaign = m_folder.filePath("war.warledger");
        const QString pdf = m_folder.filePath("command.pdf");
        Campaign war = must(m_war.document->withLogs());
        edit(war, m_war.battles[1], [](BattleRecord& battle) { battle.name = "First clash"; });
        must(writeCampaign(campaign, war));
        QCOMPARE(runCli({"report", campaign, "--pdf", pdf}).errors, "");
        VERIFY_CONTAINS(pdfText(pdf), "Zzplot");
        QCOMPARE(runCli({"report", campaign, "--players", "--pdf", pdf, "--json"}).json().value("edition"), "players");
        QVERIFY(!pdfText(pdf).contains("Zz"));

        VERIFY_CONTAINS(runCli({"report", campaign, "--battle", "first clash", "--pdf", pdf}).errors, "First clash #2");
        QCOMPARE(runCli({"report", campaign, "--battle", "first clash #2", "--pdf", pdf}).exitCode, 0);
        VERIFY_CONTAINS(pdfText(pdf), "Unit battle");
        QCOMPARE(runCli({"report", campaign, "--battle", "Waterloo", "--pdf", pdf}).exitCode, 1);
        QCOMPARE(runCli({"report", campaign}).exitCode, 2);
        QCOMPARE(runCli({"report", campaign, "--html", campaign}).exitCode, 1);
        QCOMPARE(runCli({"check", campaign}).exitCode, 0);
    }
};

QTEST_MAIN(ReportTest)
#include "ReportTest.moc"
