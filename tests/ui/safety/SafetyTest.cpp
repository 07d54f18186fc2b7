#include "tests/core/storage/Scratch.h"
#include "tests/ui/support/Desk.h"
#include "ui/preferences/Preferences.h"

#include <QDialog>
#include <QTableWidget>

using namespace warledger;
using namespace warledger::test;

class SafetyTest : public QObject {
    Q_OBJECT

    static QString banner(const Desk& desk) { return desk.find<Notice>("troubleBanner")->text(); }
    static bool isTroubled(const Desk& desk) { return desk.window().findChild<Notice*>("troubleBanner")->isVisible(); }

    static bool isBackedUp(const Desk& desk) { return !Backups::of(desk.campaignPath()).list().empty(); }

    static void makeFileAt(QDialog* dialog, const QString& path) {
        typeInto(find(dialog, "newFilePath"), path);
        click(dialog, "accept");
    }

private slots:
    void aFailedWriteIsToldAndTheGmCarriesOnInACopy() {
        SKIP_WITHOUT_FULL_DISK();
        const Scratch scratch;
        const Desk desk(smallWar());
        QTRY_VERIFY_WITH_TIMEOUT(isBackedUp(desk), 60'000);
        must(writeNote(desk.document(), "Saved"));
        const Status refused = [&] {
            const FullDisk full(0);
            return writeNote(desk.document(), "Refused");
        }();
        QVERIFY(!refused);
        VERIFY_CONTAINS(banner(desk), "Changes cannot be saved to Test.warledger.");
        QCOMPARE(desk.campaign().journal().size(), 1);

        QString complaint;
        inDialog([&] { click(desk.find("troubleBanner"), "noticeAction"); },
                 [&](QDialog* dialog) {
                     makeFileAt(dialog, desk.campaignPath());
                     complaint = visibleText(dialog);
                     makeFileAt(dialog, scratch.path("elsewhere"));
                 });
        VERIFY_CONTAINS(complaint, "already exists");
        QVERIFY(!isTroubled(desk));
        const QString copy = scratch.path("elsewhere.warledger");
        QCOMPARE(Preferences::instance().recentFiles().value(0), copy);
        must(writeNote(desk.document(), "Carried on"));
        QCOMPARE(checkedCampaign(copy).journal().size(), 2);
        QCOMPARE(checkedCampaign(desk.campaignPath()).journal().size(), 1);
    }

    void aReplacedFileIsNoticedUnaskedAndNeitherVersionIsLost() {
        const Scratch scratch;
        const Desk desk;
        must(writeNote(desk.document(), "Mine"));
        must(writeCampaign(scratch.path(), smallWar()));
        must(writeFile(desk.campaignPath(), bytesOf(scratch.path())));
        QTRY_VERIFY_WITH_TIMEOUT(isTroubled(desk), 60'000);
        VERIFY_CONTAINS(banner(desk), "replaced");

        desk.click("openReplacement");
        QTRY_COMPARE(desk.campaign().battles().size(), 2);
        QVERIFY(!isTroubled(desk));
        const std::vector<Backup> backups = Backups::of(desk.campaignPath()).list();
        const auto rescued = std::ranges::find(backups, BackupReason::Rescue, &Backup::reason);
        QVERIFY(rescued != backups.end());
        QCOMPARE(checkedCampaign(rescued->path).journal().begin()->text, "Mine");
    }

    void aCampaignThatIsOpenElsewhereCanBeCopied() {
        const Scratch scratch;
        const auto elsewhere = must(CampaignFile::create(scratch.path(), smallWar()));
        const Desk desk;
        QVERIFY(!desk.window().openCampaign(scratch.path()));
        VERIFY_CONTAINS(desk.text(), "open in another Warledger window");
        inDialog([&] { desk.click("noticeAction"); }, [](QDialog* dialog) { click(dialog, "accept"); });
        QTRY_COMPARE(desk.window().file()->path(), scratch.path("war (copy).warledger"));
        QCOMPARE(desk.campaign().battles().size(), 2);
    }

    void aDamagedFileIsLeftAloneAndItsBackupOffered() {
        const Scratch scratch;
        must(writeNote(must(CampaignFile::create(scratch.path(), smallWar()))->document(), "Last words"));
        const QByteArray contents = contentsOf(scratch.path());
        const QByteArray wreck = bytesOf(scratch.path()).left(20'000);
        overwrite(scratch.path(), wreck);

        const Desk desk;
        desk.trigger("closeAction");
        QVERIFY(!desk.window().openCampaign(scratch.path()));
        VERIFY_CONTAINS(desk.text(), "left untouched. Its newest good backup is from");
        inDialog([&] { desk.click("noticeAction"); }, [](QDialog* dialog) { click(dialog, "accept"); });
        QTRY_VERIFY(desk.window().file());
        QCOMPARE(desk.window().file()->path(), scratch.path("war (restored).warledger"));
        QCOMPARE(contentsOf(desk.document()), contents);
        QCOMPARE(bytesOf(scratch.path()), wreck);
    }

    void anOlderBackupIsRestoredIntoANewFile() {
        const Scratch scratch;
        const Desk desk;
        QTRY_VERIFY_WITH_TIMEOUT(isBackedUp(desk), 60'000);
        for (const QString note : {"One", "Two"}) {
            must(writeNote(desk.document(), note));
            desk.trigger("backUpAction");
        }
        inDialog([&] { desk.trigger("restoreAction"); },
                 [&](QDialog* dialog) {
                     find<QTableWidget>(dialog, "backups")->selectRow(1);
                     makeFileAt(dialog, scratch.path());
                 });
        QTRY_COMPARE(desk.window().file()->path(), scratch.path());
        QCOMPARE(desk.campaign().journal().size(), 1);
        QCOMPARE(checkedCampaign(desk.campaignPath()).journal().size(), 2);
    }

    void damageIsToldAndTheDiceAreTakenFromABackup() {
        const Scratch scratch;
        const Campaign war = smallWar();
        const BattleId bridge = battleNamed(war, "Bridge");
        must(CampaignFile::create(scratch.path(), war));
        damageLog(scratch.path(), bridge);
        const Desk desk;
        QVERIFY(desk.window().openCampaign(scratch.path()));
        QTRY_VERIFY_WITH_TIMEOUT(desk.text().contains("The dice of “Bridge” are damaged, but the backup of"), 60'000);
        desk.workspace().showBattle(bridge);
        VERIFY_CONTAINS(desk.text(), "This battle cannot be opened");
        must(writeNote(desk.document(), "Since the damage"));

        click(desk.find("damageBanner"), "noticeAction");
        QTRY_VERIFY_WITH_TIMEOUT(!desk.text().contains("damaged"), 60'000);
        QVERIFY(!desk.text().contains("This battle cannot be opened"));
        QCOMPARE(checkedCampaign(scratch.path()).journal().size(), 1);

        desk.trigger("undoAction");
        QTRY_VERIFY_WITH_TIMEOUT(desk.text().contains("The dice of “Bridge” are damaged"), 60'000);
    }

    void aDamagedBackupIsMarkedAndRestoredOnlyByChoice() {
        const Scratch scratch;
        const Desk desk(smallWar());
        QTRY_VERIFY_WITH_TIMEOUT(isBackedUp(desk), 60'000);
        must(writeNote(desk.document(), "Latest"));
        editByHand(desk.campaignPath(), "UPDATE troopLedger SET change = change - 1 WHERE kind = 'dead'");
        desk.trigger("backUpAction");
        VERIFY_CONTAINS(desk.text(), "marked as damaged");
        QTRY_VERIFY_WITH_TIMEOUT(desk.text().contains("This campaign is damaged."), 60'000);
        QStringList marks;
        inDialog([&] { click(desk.find("damageBanner"), "noticeAction"); },
                 [&](QDialog* dialog) {
                     auto* table = find<QTableWidget>(dialog, "backups");
                     marks << table->selectedItems().at(1)->text() << table->item(0, 1)->text();
                     table->selectRow(0);
                     makeFileAt(dialog, scratch.path());
                 });
        QCOMPARE(marks.at(0), "Automatic");
        VERIFY_CONTAINS(marks.at(1), "damaged");
        QTRY_COMPARE(desk.window().file()->path(), scratch.path());
        QCOMPARE(desk.campaign().journal().size(), 1);
    }

    void aFailedBackupIsTold() {
        const Scratch scratch;
        scratch.blockBackups();
        const Desk desk;
        QTRY_VERIFY_WITH_TIMEOUT(desk.text().contains("The automatic backup failed."), 60'000);
        QVERIFY(QFile::remove(scratch.outside("data")));
        click(desk.find("backupBanner"), "noticeAction");
        QTRY_VERIFY_WITH_TIMEOUT(!desk.text().contains("The automatic backup failed."), 60'000);
        QCOMPARE(Backups::of(desk.campaignPath()).list().size(), 1);
    }
};

QTEST_MAIN(SafetyTest)
#include "SafetyTest.moc"
