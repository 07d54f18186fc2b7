// The chronicle as a book.

#include "core/example/Example.h"
#include "core/report/ChronicleHeroes.h"
#include "core/report/Compose.h"
#include "core/report/Contents.h"
#include "core/report/Export.h"
#include "core/report/Markup.h"
#include "core/report/drawing/Sketch.h"
#include "core/view/knowledge/Knowledge.h"
#include "tests/core/campaign/SmallWar.h"

#include <QTemporaryDir>
#include <QXmlStreamReader>

using namespace warledger;
using namespace warledger::test;

namespace {

QStringList marchesIn(const Campaign& war) {
    const CampaignView view = viewOf(war, Audience::Gm);
    QStringList told;
    for (const ChronicleEntry& entry : chronicleEntriesOf(view, {}))
        told << (entry.battle ? QString(entry.battle->name) : entry.lead + ' ' + entry.text);
    return told;
}

} // namespace

class BookTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    const std::unique_ptr<Document> m_example = Document::inMemory(must(exampleCampaign()));
    const std::array<Report, 2> m_books{must(compose(*m_example, {})),
                                        must(compose(*m_example, {.audience = Audience::Players}))};

    QStringList pagesOf(const Report& report, Paper paper) const {
        const QString path = m_folder.filePath("book.pdf");
        must(savePdf(report, path, paper));
        return QString::fromUtf8(
                   runProgram("pdftotext", {"-layout", "-enc", "UTF-8", "-eol", "unix", path, "-"}).output)
            .chopped(1)
            .split('\f');
    }

private slots:
    void eachPartStartsAPageAndTheContentsFindIt() {
        for (const auto& [report, paper] : {std::pair(&m_books[0], Paper::A4), std::pair(&m_books[1], Paper::Letter)}) {
            const QStringList pages = pagesOf(*report, paper);
            const auto& entries = std::get<block::Contents>(report->blocks[2]).entries;
            QCOMPARE(entries.front().text, "The map");
            std::map<int, QString> opens;
            std::map<int, QString> leaves;
            for (const block::Contents::Entry& entry : entries) {
                const QString title = QRegularExpression::escape(entry.text);
                const int page =
                    QRegularExpression(title + R"( +(?:\S.*\S +)?(\d+)\n)").match(pages[1]).captured(1).toInt();
                const QStringList lines = pages.value(page - 1).split('\n', Qt::SkipEmptyParts);
                const qsizetype at = lines.indexOf(QRegularExpression(" *" + title + " *"));
                QVERIFY2(page > 2 && at > 0 && (entry.level > 1 || at == 1), qUtf8Printable(entry.text));
                if (at == 1)
                    opens[page] = entry.text;
                leaves[page] = entry.text;
            }
            // The running head names what the page begins with.
            QString under;
            for (int page = 4; page <= pages.size(); ++page) { // the map lies on its side
                const QString head = pages[page - 1].trimmed().section('\n', 0, 0);
                QVERIFY2(head.startsWith(report->title) && head.endsWith(opens.contains(page) ? opens[page] : under),
                         qUtf8Printable(head));
                under = leaves.contains(page) ? leaves[page] : under;
            }
            const QString whole = pages.join(' ');
            QVERIFY(!whole.contains('\'') && !whole.contains('"') && whole.contains("’"));
            for (const char* elsewhere : {"Dice and modifiers", "What falls due", "Food over time"})
                QVERIFY2(!whole.contains(elsewhere), elsewhere);
        }
    }

    void theStoryIsInTheOrderOfItsDays() {
        const CampaignView view = viewOf(m_example->campaign(), Audience::Gm);
        const std::vector<ChronicleEntry> thread = chronicleEntriesOf(view, {});
        QVERIFY(std::ranges::is_sorted(thread, {}, &ChronicleEntry::day));
        const QString whole = must(markdownOf(m_books[0], "p")).text;
        qsizetype at = whole.indexOf("## The story of the war");
        for (const ChronicleEntry& passage : thread) {
            at = whole.indexOf(curled(passage.battle ? "### " + passage.battle->name : passage.lead), at);
            QVERIFY2(at >= 0, qUtf8Printable(passage.lead));
        }
        VERIFY_CONTAINS(must(markdownOf(must(compose(*m_example, {.rolls = true})), "p")).text, "Dice and modifiers");
    }

    void aPageIsFullUnlessAPartEndsAndEndsWithNoHeading() {
        for (const Report& report : m_books) {
            // Each height moves every break.
            for (int points = 640; points <= 740; points += 25) {
                const pages::Room room{480 * pages::point, points * pages::point, 1, true};
                std::vector<pages::Strips> parts;
                for (const Block& block : report.blocks) {
                    pages::Strips strips = pages::stripsOf(block, room);
                    if (!strips.empty() && strips.front().startsPage)
                        parts.emplace_back();
                    pages::append(parts.back(), std::move(strips));
                }
                for (const pages::Strips& part : parts) {
                    const pages::Strips broken = pages::brokenAt(room.height, part);
                    for (const pages::Strip& page : broken) {
                        const double share = page.height / room.height;
                        QVERIFY2((share > 0.55 || &page == &broken.back()) && share < 1.001 && !page.keepWithNext,
                                 qPrintable(fill("at %1 points, a page is %2% full", points, qRound(100 * share))));
                    }
                }
            }
        }
    }

    void aFigureThatShrinksToFitKeepsItsCaption() {
        const auto resized = [](double) { return [](QPainter&) {}; };
        for (int step = 0; step < 1000; ++step) {
            const pages::Strips strips{
                {.height = 400 + step * 0.0371},
                {.height = 300.3, .gap = 4.1, .keepWithNext = true, .give = 90.7, .resized = resized},
                {.height = 11.9 + step * 0.0013, .gap = 2.3}};
            QCOMPARE(pages::brokenAt(690, strips).size(), 1);
        }
    }

    void headingsSkipNoLevelAndContentsAreLinks() {
        const BattleId battle = m_example->campaign().battles().begin()->id;
        std::vector<Report> reports{m_books[0]};
        for (const ReportKind kind : {ReportKind::Battle, ReportKind::Cards, ReportKind::Worksheet,
                                      ReportKind::Situation, ReportKind::Previously})
            reports.push_back(must(compose(*m_example, {.kind = kind, .battle = battle})));
        for (const Report& report : reports) {
            for (const QString& text : {must(htmlOf(report)), must(markdownOf(report, "p")).text}) {
                int before = 0;
                for (const QRegularExpressionMatch& heading :
                     QRegularExpression(R"(<h(\d)|^(#+) )", QRegularExpression::MultilineOption).globalMatch(text)) {
                    const int level = heading.captured(1).toInt() + static_cast<int>(heading.capturedLength(2));
                    QVERIFY2(level <= std::exchange(before, level) + 1, qUtf8Printable(report.title));
                }
                QVERIFY(before > 0);
            }
        }
        const Report twins{"War",
                           {},
                           {block::Contents{{{1, "Åsa’s ford"}, {1, "Åsa’s ford"}}},
                            block::Heading{.text = "Åsa’s ford", .anchor = 1},
                            block::Heading{.text = "Åsa’s ford", .anchor = 2}}};
        QVERIFY(
            must(markdownOf(twins, "p")).text.startsWith("- [Åsa’s ford](#åsas-ford)\n- [Åsa’s ford](#åsas-ford-1)\n"));
    }

    void quotesCurlTheRightWay() {
        QCOMPARE(curled(R"("It's 'nothing'," said the Reavers' O'Neill ("5'10" tall"), 'tis true.)"),
                 "“It’s ‘nothing’,” said the Reavers’ O’Neill (“5'10\" tall”), ’tis true.");
    }

    void marchesAreToldTogetherAndMapped() {
        SmallWar w;
        must(w.march(w.orcs, 1, {w.ford}));
        must(w.march(w.orcs, 4, {w.keep}));
        must(w.march(w.riders, 2, {w.camp}));
        must(advanceTo(w.war, 7));
        const BattleId battle = w.fight(w.guard, w.orcs, w.keep);
        QCOMPARE(marchesIn(w.war), (QStringList{"Day 1 to Day 6. The Orcs marched from Camp to Keep by way of Ford. "
                                                "The Riders marched from Ford to Camp.",
                                                "Battle 1"}));

        const auto around = [&](Edition edition) {
            const Knowledge known = knowledgeOf(w.war, edition);
            const MapView whole = mapViewOf(known, 7);
            return SurroundingsFinder(known, whole)
                .around(known.summaryOf(*known.campaign().find(battle)))
                .value()
                .caption;
        };
        QCOMPARE(around(Audience::Gm), "The march of the Orcs from Ford.");
        QCOMPARE(around(Edition(w.crown)), "The country around Keep.");
    }

    void careersAndTheFallenKeepToTheDates() {
        const CampaignView view = viewOf(m_example->campaign(), Audience::Gm);
        const CareerView& leif = *std::ranges::find(view.heroes, QString("Leif"), &CareerView::name);
        const Day ford = leif.battles.front().day;
        VERIFY_CONTAINS(lifeText(leif, {}),
                        "Leif fought in three battles, and was on the winning side in them all. At Otter Ford, Leif ");
        QVERIFY(!lifeText(leif, {ford, ford}).contains("Barrow Field") &&
                !lifeText(leif, {ford + 1, {}}).contains("Otter Ford"));
        const auto fallen = [&](DayRange range) {
            return must(markdownOf({.blocks = heroesParts(view, range)}, "p")).text.section("# The fallen", 1);
        };
        QVERIFY(fallen({ford, ford}).contains("Grim Half-hand") && !fallen({ford, ford}).contains("Tancred"));
        QVERIFY(!fallen({ford + 1, {}}).contains("Grim Half-hand") && fallen({ford + 1, {}}).contains("Tancred"));
    }

    void aTimelinesLabelKeepsItsOwnersName() {
        const Campaign& war = m_example->campaign();
        const BattleId ford = std::ranges::find(war.battles(), QString("Otter Ford"), &BattleRecord::name)->id;
        const BattleView view = viewOf(war, ford, must(m_example->battle(ford)), Audience::Gm);
        QStringList briefs;
        for (const RoundView& round : view.rounds) {
            for (const LogLine& line : round.lines)
                briefs << line.brief.toLower();
        }
        block::Figure squeezed = timelineFigure(view);
        int named = 0;
        for (int width = 500; width < 1'000; width += 70) {
            for (const double share : {0.7, 0.85, 1.0}) {
                squeezed.height = [&](const Ink& ink, double across) {
                    return share * timelineFigure(view).height(ink, across);
                };
                for (QXmlStreamReader svg(svgOf(squeezed, width)); !svg.atEnd();) {
                    const QString label =
                        svg.readNext() == QXmlStreamReader::Characters ? svg.text().toString().trimmed() : QString();
                    QVERIFY2(label.isEmpty() || !briefs.contains(label.toLower()), qUtf8Printable(label));
                    named += label.startsWith("Eyvind") ? 1 : 0;
                }
            }
        }
        QVERIFY(named > 0);
    }
};

QTEST_MAIN(BookTest)
#include "BookTest.moc"
