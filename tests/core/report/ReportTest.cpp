#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Muster.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/Pictures.h"
#include "core/campaign/Places.h"
#include "core/example/Example.h"
#include "core/forecast/Percents.h"
#include "core/report/Compose.h"
#include "core/report/Contents.h"
#include "core/report/Export.h"
#include "core/report/Markup.h"
#include "core/report/drawing/Emblems.h"
#include "core/storage/CampaignFile.h"
#include "core/systems/units/Lanes.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"
#include "tests/support/WarSupport.h"

#include <QBuffer>
#include <QDirIterator>
#include <QRandomGenerator>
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
                 {"Page 2 of 2", "Victory for the Bear and Wolf tribes", "18 against 13", "Militia 40 23 17",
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

    void previouslyIsOnePageOfTheDatesChosen() {
        Campaign war = must(exampleCampaign());
        const CampaignView view = viewOf(war, Audience::Gm);
        const BattleSummary& ford = *std::ranges::find(view.battles, QString("Otter Ford"), &BattleSummary::name);
        const auto previously = [&war](DayRange range) {
            return compose(*Document::inMemory(war), {.kind = ReportKind::Previously, .range = range});
        };
        const QString day = pagesOf(must(previously({ford.day, ford.day}))).join('\f');
        QVERIFY(day.contains("Otter Ford · " + ford.date) && !day.contains("Barrow Field ·"));
        VERIFY_CONTAINS(refusal(previously({ford.day, ford.day - 1})), "is before the first");
        for (int notes = 0; notes < 120; notes += 8) {
            for (const Paper paper : {Paper::A4, Paper::Letter})
                QCOMPARE(must(Pages::of(must(previously({ford.day + (notes % 16), {}})), paper)).count(), 1);
            for (int more = 0; more < 8; ++more)
                war.put(JournalNote{.day = war.today(),
                                    .text = QString("The snow lay deep. ").repeated(1 + notes * more % 13)});
        }
    }

    void markdownKeepsItsTitleAndParagraphs() {
        const Report report{
            "War",
            {},
            {block::Cover{"The chronicle of", "The Long Winter"}, block::Paragraph{"One.\n\nTwo,\nthree.", "Day 1."}}};
        QVERIFY(must(markdownOf(report, "p"))
                    .text.startsWith("# The chronicle of the Long Winter\n\n**Day 1.** One.\n\nTwo,  \nthree.\n\n"));
    }

    void theTimelineKeepsTheOrderOfEventsAndWholeNames() {
        const auto example = Document::inMemory(must(exampleCampaign()));
        int ralliesAfterDisarray = 0;
        for (const BattleRecord& record : example->campaign().battles()) {
            if (!record.hasLog())
                continue;
            const BattleView view =
                viewOf(example->campaign(), record.id, must(example->battle(record.id)), Audience::Gm);
            QVERIFY2(!QString::fromUtf8(svgOf(timelineFigure(view), 800)).contains("…"), qUtf8Printable(record.name));
            for (const RoundView& round : view.rounds)
                QVERIFY(std::ranges::is_sorted(timeline::momentsOf(round), {}, &LogLine::entry));
            for (const UnitView& unit :
                 record.system == units::id ? unitViews(view)[FirstSide] : std::vector<UnitView>()) {
                bool shaken = false;
                for (const UnitRoundView& round : unit.rounds) {
                    for (const Symbol mark : timeline::marksOf(round)) {
                        QVERIFY(mark != Symbol::Rise || shaken);
                        ralliesAfterDisarray += mark == Symbol::Rise ? 1 : 0;
                        shaken = mark == Symbol::BrokenShield || (shaken && mark != Symbol::Rise);
                    }
                }
            }
        }
        QVERIFY(ralliesAfterDisarray > 0);
        QVERIFY(!QString::fromUtf8(svgOf(*must(compose(*example, {})).picture, 800)).contains("…"));
    }

    void anArrivalCanTurnABattleAndAWalkoverHasNoTurn() {
        BattleSetup setup = must(battleFrom(readObject("lonely-wood-setup.json"))).setup();
        setup.seed = 3;
        setup.forces.troops.front().count = 2000;
        Battle walkover = must(Battle::begin(setup));
        Battle relieved = walkover;
        must(autoPlay(walkover, Reach::Battle));
        QVERIFY(!turningPoints(walkover).swing);
        must(relieved.act(action::Reinforce{{.troops = {{.name = "Dragoons", .side = SecondSide, .count = 6000}}}}));
        must(autoPlay(relieved, Reach::Battle));
        BattleView view = viewOf(relieved, Audience::Gm);
        addOdds(view, turningPoints(relieved));
        VERIFY_CONTAINS(view.odds->turningPoint, "Help came to Lonely Wood");
    }

    void oddsAddUpToAHundred() {
        QRandomGenerator random(5);
        for (int tried = 0; tried < 2000; ++tried) {
            const double first = random.generateDouble();
            const double second = (1 - first) * random.generateDouble();
            const OddsText text = oddsText({{first, second}, 1 - first - second});
            int sum = 0;
            for (const QString& each : {text.win[FirstSide], text.win[SecondSide], text.draw})
                sum += each == "<1%" ? 0 : each == ">99%" ? 100 : each.chopped(1).toInt();
            QCOMPARE(sum, 100);
        }
        const OddsText thirds = oddsText({{1.0 / 3, 1.0 / 3}, 1.0 / 3}, true);
        QCOMPARE(QStringList({thirds.win[FirstSide], thirds.win[SecondSide], thirds.draw}),
                 QStringList({"33.4%", "33.3%", "33.3%"}));
    }

    void theLogUsesDescendingAcIfTheGmDoes() {
        Campaign war;
        const ArmyId ours = musterArmy(war, "Marchers", {"100 Pikemen"});
        const ArmyId theirs = musterArmy(war, "Reavers", {"100 Reavers"});
        Settings settings = war.settings();
        settings.descendingAc = true;
        war.put(settings);
        BattleSetup setup = newSetup(war, "Clash", units::id, {std::vector{ours}, {theirs}}, 1);
        setup.seed = 5;
        for (BattleUnit& unit : setup.forces.units)
            unit.creature = {.ac = 14, .attack = 2};
        const auto document = Document::inMemory(war);
        const BattleId id = must(fightBattle(*document, setup, 1));
        const QString page = must(htmlOf(must(compose(*document, {ReportKind::Battle, Audience::Gm, id}))));
        VERIFY_CONTAINS(page, "against THAC0 17 − AC 5 = 12");
        QVERIFY(!page.contains("AC 14") && !page.contains("attack bonus ="));
    }

    void everyEmblemIsItsOwnInBlackAndWhite() {
        QList<Emblem> all;
        for (int each = 0; each < enumKeys<Charge>().size(); ++each)
            all << Emblem{.arms = Arms{.charge = static_cast<Charge>(each)}};
        for (int each = 1; each < enumKeys<Division>().size(); ++each)
            all << Emblem{.arms = Arms{Tincture::Red, static_cast<Division>(each), Tincture::Blue}};
        for (int each = 0; each < enumKeys<UnitKind>().size(); ++each)
            all << emblemOf(static_cast<UnitKind>(each));
        QList<QImage> seen;
        for (const Emblem& emblem : all) {
            QImage image(64, 64, QImage::Format_RGB32);
            image.fill(Qt::white);
            {
                QPainter painter(&image);
                paintEmblem(painter, image.rect(), emblem);
            }
            image.convertTo(QImage::Format_Mono, Qt::ThresholdDither);
            QVERIFY2(!seen.contains(image), qPrintable(toText(seen.size())));
            seen << image;
        }
    }

    void picturesAreKeptSmallAndWithinTheirLimits() {
        QImage large(1600, 900, QImage::Format_ARGB32);
        large.fill(Qt::darkCyan);
        large.setText("Comment", "Zzcaption");
        QBuffer file;
        QVERIFY(large.save(&file, "PNG") && file.data().contains("Zzcaption"));
        const QByteArray stored = must(pictureFrom(file.data()));
        QCOMPARE(decodePicture(stored).size(), QSize(320, 180));
        QVERIFY(!stored.contains("Zzcaption") && decodePicture(file.data()).isNull());
        VERIFY_CONTAINS(refusal(pictureFrom("GIF89a")), "A picture must be a PNG or JPEG");
        VERIFY_CONTAINS(refusal(pictureFrom(file.data().left(200))), "damaged");

        Campaign war;
        const QByteArray largest(limits::pictureBytes, 'x');
        const auto another = [&war] { return must(addHero(war, {.name = fill("Hero %1", war.heroes().size())})); };
        VERIFY_CONTAINS(refusal(setPortrait(war, another(), largest + 'x')), "500 kB at most");
        for (int each = 0; each < limits::picturesBytes / limits::pictureBytes; ++each)
            must(setPortrait(war, another(), largest));
        VERIFY_CONTAINS(refusal(setPortrait(war, another(), stored)), "50 MB in all");
    }

    void aWorksheetHasTheRulesOnItsBack() {
        const auto example = Document::inMemory(must(exampleCampaign()));
        const QStringList pages = pagesOf(
            must(compose(*example, {.kind = ReportKind::Worksheet, .battle = lonelyWoodIn(example->campaign())})),
            Paper::Letter);
        QCOMPARE(pages.size(), 2);
        VERIFY_CONTAINS(pages[0].simplified(), "2d6 at or under 7 morale");
        VERIFY_CONTAINS(pages[1], "The rules of token battles");
    }

    void referencesAndMustersTakeOnePage() {
        const auto example = Document::inMemory(must(exampleCampaign()));
        std::vector<ReportOrder> orders{{.kind = ReportKind::Rules, .system = tokens::id},
                                        {.kind = ReportKind::Rules, .system = units::id}};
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

    void theCommandPrintsAllThatTheWindowDoes() {
        const QString campaign = m_folder.filePath("all.warledger");
        must(writeCampaign(campaign, must(m_war.document->withLogs())));
        const QString page = m_folder.filePath("all.md");
        for (const auto& [options, title] : std::vector<std::pair<QStringList, QString>>{
                 {{"--muster", "marchers", "--png", m_folder.filePath("all.png")}, "Muster of "},
                 {{"--battle", "First clash", "--cards"}, "Cards for "},
                 {{"--battle", "First clash", "--worksheet"}, "Worksheet for "},
                 {{"--battle", "Second clash", "--rules"}, "The rules of unit battles"},
                 {{"--rules", "--system", "Rated"}, "The rules of rated battles"},
                 {{"--battle", "First clash", "--svg", m_folder.filePath("all.svg")}, "First clash"}}) {
            const Run run = runCli(QStringList{"report", campaign, "--markdown", page, "--json"} + options);
            QVERIFY2(run.json()["title"].toString().startsWith(title), qUtf8Printable(run.errors));
        }
        QVERIFY(!QImage(m_folder.filePath("all.png")).isNull() && QSvgRenderer(m_folder.filePath("all.svg")).isValid());
        for (const QStringList& options : QList<QStringList>{
                 {"--cards"}, {"--rules"}, {"--rules", "--system", "chess"}, {"--muster", "Marchers", "--situation"}})
            QCOMPARE(runCli(QStringList{"report", campaign, "--markdown", page} + options).exitCode, 2);
        VERIFY_CONTAINS(runCli({"report", campaign, "--situation", "--png", page}).errors, "no timeline, chart or map");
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
        QCOMPARE(runCli({"report", campaign, "--previously", "--from", "6", "--to", "7", "--pdf", pdf}).errors, "");
        QVERIFY(pdfText(pdf).contains("Day 7") && !pdfText(pdf).contains("Day 4"));
        VERIFY_CONTAINS(runCli({"report", campaign, "--from", "someday", "--pdf", pdf}).errors, "--from");
        QCOMPARE(runCli({"report", campaign, "--situation", "--to", "7", "--pdf", pdf}).exitCode, 2);
        QCOMPARE(runCli({"report", campaign, "--html", campaign}).exitCode, 1);
        QCOMPARE(runCli({"check", campaign}).exitCode, 0);
    }
};

QTEST_MAIN(ReportTest)
#include "ReportTest.moc"
