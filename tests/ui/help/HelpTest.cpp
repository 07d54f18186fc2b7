#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/RuleSystem.h"
#include "core/example/Example.h"
#include "tests/ui/support/Desk.h"
#include "ui/help/HelpDialog.h"
#include "ui/help/ManualView.h"
#include "ui/help/Topics.h"

#include <QApplication>
#include <QDirIterator>
#include <QLineEdit>
#include <QListWidget>
#include <QTextBlock>
#include <QTextTable>

#include <set>

using namespace warledger;
using namespace warledger::test;

namespace {

const QDir sourceTree(QDir::cleanPath(dataPath("../..")));

QString sourceText(const QString& path) {
    QFile file(sourceTree.filePath(path));
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// Every address that leads somewhere: each page, and each of its headings.
std::set<QString> addressesIn(const Manual& manual) {
    std::set<QString> addresses;
    for (const ManualPage& page : manual.pages()) {
        QTextDocument document;
        page.readInto(document);
        for (const ManualSection& section : sectionsOf(document, page.name))
            addresses.insert({page.name, section.address()});
    }
    return addresses;
}

/// What a page links to and shows, as it is written.
QStringList targetsOf(const ManualPage& page) {
    QTextDocument document;
    page.readInto(document);
    QStringList targets;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next())
        for (const QTextLayout::FormatRange& run : block.textFormats())
            targets << (run.format.isImageFormat() ? run.format.toImageFormat().name() : run.format.anchorHref());
    targets.removeAll(QString());
    return targets;
}

HelpDialog* awaitHelp(const QWidget* owner) {
    auto* help = find<HelpDialog>(owner, "helpDialog");
    if (!QTest::qWaitForWindowActive(help))
        throw std::runtime_error("the manual did not get the keyboard");
    settle();
    return help;
}

/// Presses F1 in that window, and closes the manual again.
QString helpFor(QWidget* window) {
    window->activateWindow();
    if (!QTest::qWaitForWindowActive(window))
        throw std::runtime_error("the window did not get the keyboard");
    QTest::keyClick(window, Qt::Key_F1);
    HelpDialog* help = awaitHelp(window);
    QString address = help->address();
    help->close();
    settle();
    return address;
}

struct Reader {
    Reader() {
        desk.trigger("manualAction");
        help = awaitHelp(&desk.window());
        view = find<ManualView>(help, "helpText");
        list = find<QListWidget>(help, "helpList");
    }
    QString topLine() const { return view->cursorForPosition({40, 18}).block().text(); }

    Desk desk;
    HelpDialog* help = nullptr;
    ManualView* view = nullptr;
    QListWidget* list = nullptr;
};

} // namespace

class HelpTest : public QObject {
    Q_OBJECT
private slots:
    void everyPageIsBuiltInAndListed() {
        const Desk desk;
        const Manual manual({}, &desk.window());
        QStringList listed;
        for (const ManualPage& page : manual.pages())
            if (page.isMarkdown()) {
                listed << page.name;
                QVERIFY2(page.source.startsWith("# "), qUtf8Printable(page.name));
            }
        listed.sort();
        QCOMPARE(listed.join(' '),
                 QDir(sourceTree.filePath("docs")).entryList({"*.md"}, QDir::Files, QDir::Name).join(' '));
    }

    void everyLinkAndPictureLeadsSomewhereAndEveryPictureIsUsed() {
        const Desk desk;
        const Manual manual({}, &desk.window());
        const std::set<QString> addresses = addressesIn(manual);
        QStringList unused = QDir(manualFile("images")).entryList(QDir::Files);
        QVERIFY(!unused.isEmpty());
        QStringList dead;
        const auto follow = [&](const QString& page, const QString& target) {
            const bool isPicture = target.startsWith("images/") && !QImage(manualFile(target)).isNull();
            if (isPicture)
                unused.removeAll(target.section('/', 1));
            else if (!target.startsWith("https://") &&
                     !addresses.contains(target.startsWith('#') ? page + target : target))
                dead << page + " → " + target;
        };
        for (const ManualPage& page : manual.pages())
            for (const QString& target : targetsOf(page))
                follow(page.name, target);
        const QStringList fromReadme = targetsOf({.name = "README.md", .source = sourceText("README.md")});
        QVERIFY(fromReadme.size() > 10);
        for (const QString& target : fromReadme)
            if (target.startsWith("docs/") || !sourceTree.exists(target))
                follow("the README", target.section("docs/", -1));
        QVERIFY2(dead.isEmpty(), qUtf8Printable(dead.join('\n')));
        QVERIFY2(unused.isEmpty(), qUtf8Printable(unused.join(' ')));
    }

    void everyTopicNamesAWidgetAndAHeading() {
        const Desk desk;
        const std::set<QString> addresses = addressesIn(Manual({}, &desk.window()));
        QString headers;
        for (QDirIterator file(sourceTree.filePath("ui"), {"*.h"}, QDir::Files, QDirIterator::Subdirectories);
             file.hasNext();)
            headers += sourceText(file.next());
        for (const Topic& topic : helpTopics()) {
            const QRegularExpression declaration(fill(R"(class %1 :[^{]+\{\s+Q_OBJECT)", QString(topic.widget)));
            QVERIFY2(headers.contains(declaration), topic.widget);
            QVERIFY2(topic.address == nullptr || addresses.contains(topic.address), topic.address);
        }
        for (const System system : systems())
            QVERIFY2(addresses.contains(playingPage(system)), qUtf8Printable(playingPage(system)));
    }

    void f1FollowsWhatIsOnScreen() {
        Desk desk(must(exampleCampaign()));
        QWidget* window = &desk.window();
        desk.workspace().showSection(Section::Armies);
        QCOMPARE(helpFor(window), "rosters.md");
        desk.workspace().showSection(Section::Heroes);
        QCOMPARE(helpFor(window), "rosters.md#heroes");

        const BattleId battle = lonelyWoodIn(desk.campaign());
        desk.workspace().showBattle(battle);
        QCOMPARE(helpFor(window), "setting-up.md");
        desk.click("beginBattle");
        QCOMPARE(helpFor(window), "token-battles.md");
        must(desk.document().play(battle, [](Battle& fought) { return autoPlay(fought, Reach::Battle); }));
        settle();
        QCOMPARE(helpFor(window), "dice.md#the-aftermath");
        desk.workspace().showSection(Section::Campaign);
        QCOMPARE(helpFor(window), "campaigns.md");
        desk.trigger("closeAction");
        QCOMPARE(helpFor(window), "guide.md");
    }

    void f1WorksInAModalDialogAndTheManualClosesWithIt() {
        Desk desk;
        desk.trigger("manualAction");
        QPointer<HelpDialog> help;
        inDialog([&] { desk.trigger("settingsAction"); },
                 [&](QDialog* dialog) {
                     press(Qt::Key_F1);
                     help = awaitHelp(dialog);
                     QCOMPARE(help->address(), "settings.md");
                     QCOMPARE(desk.window().findChildren<HelpDialog*>().size(), 1);
                     dialog->reject();
                     QVERIFY(!help->isVisible());
                 });
        QVERIFY(help.isNull());
    }

    void aLinkLandsOnItsHeadingAndBackReturnsToThePlace() {
        const Reader reader;
        QVERIFY(!find(reader.help, "helpBack")->isEnabled());
        emit reader.view->anchorClicked(QUrl("rules.md#5-duels"));
        QTRY_COMPARE(reader.topLine(), "5. Duels");
        QCOMPARE(reader.list->currentItem()->data(Qt::UserRole).toString(), "rules.md");
        reader.help->resize(reader.help->size() - QSize(60, 60));
        QTRY_COMPARE(reader.topLine(), "5. Duels");
        emit reader.view->anchorClicked(QUrl("#melee-lock"));
        QTRY_COMPARE(reader.topLine(), "Melee lock");
        emit reader.view->anchorClicked(QUrl("no-such-page.md"));
        click(reader.help, "helpBack");
        QTRY_COMPARE(reader.topLine(), "5. Duels");
        click(reader.help, "helpBack");
        QCOMPARE(reader.help->address(), Manual::contents);
    }

    void searchPutsHeadingsFirstAndMarksTheWords() {
        const Reader reader;
        const int pages = reader.list->count();
        type("MELEE locks");
        QCOMPARE(reader.help->address(), "rules.md#melee-lock");
        QVERIFY(reader.list->count() > 1 && reader.list->count() < pages);
        QVERIFY(!reader.view->extraSelections().isEmpty());
        for (const QTextEdit::ExtraSelection& mark : reader.view->extraSelections())
            QVERIFY(QStringList({"melee", "lock"}).contains(mark.cursor.selectedText().toLower()));
        press(Qt::Key_Down);
        QCOMPARE(reader.list->currentRow(), 1);
        QCOMPARE(reader.help->address(), reader.list->currentItem()->data(Qt::UserRole).toString());

        type(" ([\\*");
        VERIFY_CONTAINS(visibleText(reader.list), "No page has");
        find<QLineEdit>(reader.help, "helpSearch")->clear();
        QCOMPARE(reader.list->count(), pages);
        QVERIFY(reader.view->extraSelections().isEmpty());
    }

    void aWordMatchesFromItsStartWithEitherApostrophe() {
        const auto matches = [](const QString& query, const QString& text) {
            return text.contains(searchPatterns(query).front());
        };
        QVERIFY(matches("ac", "its AC is"));
        QVERIFY(!matches("ac", "each"));
        QVERIFY(matches("players'", "the players’ edition"));
        QVERIFY(matches("general’s", "the general"));
        QVERIFY(matches("Ctrl+Z", "press Ctrl+Z."));
        QVERIFY(searchPatterns(" ? ").isEmpty());
    }

    void noPageIsWiderThanTheWindowOrJoinsCells() {
        const Reader reader;
        const Manual manual({}, &reader.desk.window());
        reader.help->resize(1000, 600);
        for (const ManualPage& page : manual.pages()) {
            reader.help->go(page.name);
            settle();
            const int overhang = qRound(reader.view->document()->size().width()) - reader.view->viewport()->width();
            QVERIFY2(overhang <= 0, qUtf8Printable(fill("%1, by %2", page.name, overhang)));
            for (QTextFrame* frame : reader.view->document()->rootFrame()->childFrames())
                if (const auto* table = qobject_cast<QTextTable*>(frame))
                    for (int cell = 0; cell < table->rows() * table->columns(); ++cell)
                        QCOMPARE(table->cellAt(cell / table->columns(), cell % table->columns()).columnSpan(), 1);
        }
    }

    void theGeneratedPagesMarkOurRulingsAndListTheMenusKeys() {
        const Desk desk;
        desk.trigger("rulesAction.tokens");
        QVERIFY(visibleText(desk.find("helpText")).count("◆") > 3);
        desk.trigger("shortcutsAction");
        VERIFY_CONTAINS(visibleText(desk.find("helpText")), "Ctrl+B\nNew battle");
    }
};

QTEST_MAIN(HelpTest)
#include "HelpTest.moc"
