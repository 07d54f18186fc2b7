// Whatever is typed survives leaving, closing and a failed write, or the GM is asked.

#include "core/campaign/war/Factions.h"
#include "core/example/Example.h"
#include "tests/core/storage/Scratch.h"
#include "tests/ui/support/Desk.h"
#include "ui/widgets/Dialogs.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QTabWidget>
#include <QTableView>
#include <QWindow>

using namespace warledger;
using namespace warledger::test;

namespace {

void showJournal(const Desk& desk) {
    desk.workspace().showSection(Section::Campaign);
    for (QTabWidget* tabs : desk.window().findChildren<QTabWidget*>()) {
        for (int tab = 0; tab < tabs->count(); ++tab) {
            if (tabs->widget(tab)->findChild<QWidget*>("noteText"))
                tabs->setCurrentIndex(tab);
        }
    }
    settle();
}

QStringList notesOf(const Desk& desk) {
    QStringList texts;
    for (const JournalNote& note : desk.campaign().journal())
        texts << (note.secret ? "secret " + note.text : note.text);
    return texts;
}

QPoint middleOf(const QTableView* table, int row) {
    return table->visualRect(table->model()->index(row, 0)).center();
}

/// While it lives, the campaign's file is somewhere else.
class MovedAway {
public:
    explicit MovedAway(const Desk& desk) : m_path(desk.campaignPath()) {
        must(desk.window().file()->finishBackups());
        QFile::rename(m_path, m_path + ".away");
    }
    ~MovedAway() { QFile::rename(m_path + ".away", m_path); }
    Q_DISABLE_COPY_MOVE(MovedAway)

private:
    QString m_path;
};

} // namespace

class DraftsTest : public QObject {
    Q_OBJECT

    const Campaign m_war = smallWar();
    const HeroId m_first = m_war.heroes().begin()->id;
    const HeroId m_second = std::next(m_war.heroes().begin())->id;

private slots:
    void aNoteThatIsNotAddedIsKept() {
        Desk desk;
        showJournal(desk);
        typeInto(desk.find("noteText"), "One");
        desk.click("addNote");
        type("Two");
        desk.click("addNote");
        QCOMPARE(notesOf(desk), (QStringList{"One", "Two"}));

        type("Three");
        desk.workspace().showSection(Section::Armies);
        showJournal(desk);
        auto* list = desk.find<QTableView>("journal");
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, middleOf(list, 1));
        QCOMPARE(desk.find<QPlainTextEdit>("noteText")->toPlainText(), "One");
        VERIFY_CONTAINS(desk.text(), "as a secret until");

        desk.click("newNote");
        type("Four");
        desk.restart();
        QCOMPARE(notesOf(desk), (QStringList{"One", "Two", "secret Three", "secret Four"}));
    }

    void notesThatCouldNotBeSavedAreTriedAgain() {
        const Desk desk(m_war);
        desk.workspace().showHero(m_first);
        {
            const MovedAway away(desk);
            typeInto(desk.find("heroNotes"), "Owes a ransom");
            desk.workspace().showHero(m_second);
            QCOMPARE(desk.find<QPlainTextEdit>("heroNotes")->toPlainText(), "");
            settle();
            desk.workspace().showHero(m_first);
            QCOMPARE(desk.find<QPlainTextEdit>("heroNotes")->toPlainText(), "Owes a ransom");
            QCOMPARE(desk.find("heroNotes")->toolTip(), "Not saved yet");
            QCOMPARE(desk.campaign().find(m_first)->notes, "");
        }
        desk.window().file()->inspect();
        settle();
        const Campaign stored = checkedCampaign(desk.campaignPath());
        QCOMPARE(stored.find(m_first)->notes, "Owes a ransom");
        QCOMPARE(stored.find(m_second)->notes, "");
        QCOMPARE(desk.find("heroNotes")->toolTip(), "");
    }

    void aBattlesNotesOutlastAFailedWrite() {
        const Desk desk(must(exampleCampaign()));
        const BattleId id =
            std::ranges::find(desk.campaign().battles(), BattleStatus::Planned, &BattleRecord::status)->id;
        desk.workspace().showBattle(id);
        {
            const MovedAway away(desk);
            typeInto(desk.find("battleNotes"), "Fog until noon\n");
            QCOMPARE(desk.find<QLineEdit>("battleNotes")->text(), "Fog until noon");
        }
        desk.window().file()->inspect();
        settle();
        type("\n");
        QCOMPARE(desk.campaign().find(id)->draft->notes, "Fog until noon");
    }

    void closingOverWhatIsNotSavedIsAskedAbout() {
        const Desk desk(m_war);
        const MovedAway away(desk);
        desk.workspace().showHero(m_first);
        typeInto(desk.find("heroNotes"), "Owes a ransom");
        showJournal(desk);
        typeInto(desk.find("noteText"), "Half a thought");
        desk.workspace().showArmy(m_war.armies().begin()->id);
        typeInto(desk.find("faction"), "Crown");

        QString asked;
        inDialog([&] { desk.window().close(); },
                 [&](QDialog* dialog) {
                     asked = visibleText(dialog);
                     click(dialog, "accept");
                 });
        for (const QString words : {"Owes a ransom", "Half a thought", "Change North"})
            VERIFY_CONTAINS(asked, words);
        QVERIFY(desk.window().isVisible() && desk.window().file());
        inDialog([&] { desk.trigger("closeAction"); }, [](QDialog* dialog) { click(dialog, "discard"); });
        QVERIFY(!desk.window().file());
    }

    void whatIsBeingTypedIsSavedOnClosing() {
        Desk desk(m_war);
        const ArmyId north = m_war.armies().begin()->id;
        desk.workspace().showHero(m_first);
        typeInto(desk.find("heroNotes"), "Bold");
        desk.restart();
        desk.workspace().showArmy(north);
        typeInto(desk.find("faction"), "Crown");
        desk.restart();
        desk.workspace().showArmy(north);
        auto* heroes = desk.find<QTableView>("heroes");
        heroes->setFocus();
        heroes->setCurrentIndex(heroes->model()->index(0, 0));
        type("Leif");
        desk.restart();
        QCOMPARE(factionText(desk.campaign(), north, latestDay), "Crown");
        QCOMPARE(desk.campaign().find(m_first)->notes, "Bold");
        QCOMPARE(desk.campaign().nameOf(m_first), "Leif");
    }

    void pastingNothingDoesNothing() {
        const Desk desk(m_war);
        desk.workspace().showHero(m_first);
        typeInto(desk.find("heroNotes"), "Bold");
        QGuiApplication::clipboard()->setMimeData(new QMimeData);
        press(Qt::Key_V, Qt::ControlModifier);
        press(Qt::Key_Insert, Qt::ShiftModifier);
        QGuiApplication::clipboard()->setText(" and brave");
        press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(desk.find<QPlainTextEdit>("heroNotes")->toPlainText(), "Bold and brave");
    }

    void aDoubleClickOpensABattleAndTouchesNothingThere() {
        const Desk desk(must(exampleCampaign()));
        const QByteArray before = contentsOf(desk.document());
        desk.workspace().showSection(Section::Battles);
        settle();
        auto* list = desk.find<QTableView>("battleList");
        const QModelIndexList found = list->model()->match(list->model()->index(0, 1), Qt::DisplayRole, "Lonely Wood");
        const int y = middleOf(list, found.at(0).row()).y();
        int strays = 0;
        struct Watch : QObject {
            int* count = nullptr;
            bool eventFilter(QObject*, QEvent* event) override {
                *count +=
                    event->type() == QEvent::MouseButtonDblClick || event->type() == QEvent::MouseButtonRelease ? 1 : 0;
                return false;
            }
        } watch;
        watch.count = &strays;
        for (int x = 20; x < list->viewport()->width(); x += 250) {
            const QPoint point = list->viewport()->mapTo(&desk.window(), QPoint(x, y));
            // The page is laid out between the two clicks, as it is for a person.
            const auto opened = connect(list, &QTableView::clicked, this, [&] {
                settle();
                for (QWidget* widget : desk.find("setupForm")->findChildren<QWidget*>())
                    widget->installEventFilter(&watch);
            });
            QTest::mouseDClick(desk.window().windowHandle(), Qt::LeftButton, {}, point);
            disconnect(opened);
            settle();
            desk.click("allBattles");
        }
        QCOMPARE(strays, 0);
        QCOMPARE(contentsOf(desk.document()), before);
    }

    void aNameWithAFullStopStillGetsItsSuffix() {
        const Desk desk;
        const auto choose = [&](const QString& typed) {
            QString path;
            inDialog([&] { path = chooseFileToSave(&desk.window(), "Save", "Report", "PDF", "pdf"); },
                     [&](QDialog* dialog) {
                         find<QLineEdit>(dialog, "fileNameEdit")->setText(desk.path(typed));
                         dialog->accept();
                     });
            return QFileInfo(path).fileName();
        };
        QCOMPARE(choose("St. Olaf"), "St. Olaf.pdf");
        QCOMPARE(choose("Olaf"), "Olaf.pdf");
        QCOMPARE(choose("St. Olaf.PDF"), "St. Olaf.PDF");
    }
};

QTEST_MAIN(DraftsTest)
#include "DraftsTest.moc"
