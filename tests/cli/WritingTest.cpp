// What the commands leave on the disk when something goes wrong on the way.

#include "core/base/Cut.h"
#include "core/campaign/Places.h"
#include "tests/core/storage/Scratch.h"

#include <QBuffer>
#include <QDirIterator>
#include <QThread>
#include <QXmlStreamReader>

#include <thread>

using namespace warledger;
using namespace warledger::test;

class WritingTest : public QObject {
    Q_OBJECT

    /// `shell` runs the command as "$@".
    static Run runIn(const QString& shell, const QStringList& arguments) {
        return runProgram("sh", QStringList{"-c", shell, "sh", WARLEDGER_CLI} + arguments);
    }
    static Run runOnFullDisk(const QStringList& arguments) {
        return runIn("trap '' XFSZ; ulimit -f 1; \"$@\"", arguments);
    }

    QString path(const QString& name) const { return m_scratch->path(name); }
    QMap<QString, QByteArray> everyFile() const {
        QMap<QString, QByteArray> files;
        for (QDirIterator each(m_scratch->folder().path(), QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                               QDirIterator::Subdirectories);
             each.hasNext();) {
            const QString file = each.next();
            files[file] = each.fileInfo().isDir() ? QByteArray() : bytesOf(file);
        }
        return files;
    }

    std::optional<Scratch> m_scratch;
    QString m_war;

private slots:
    void init() {
        m_war = m_scratch.emplace().path();
        must(writeCampaign(m_war, smallWar()));
    }
    void cleanup() { m_scratch.reset(); }

    void aFileIsWholeOrAsItWasWhereverTheRoomEnds() {
        SKIP_WITHOUT_FULL_DISK();
        must(writeFile(path("good.txt"), "good"));
        const auto before = everyFile();
        // On both sides of the size of Qt's buffer.
        for (const qsizetype size : {600, 16'000, 17'000, 100'000}) {
            for (const qsizetype room : {qsizetype{0}, qsizetype{512}, size - 1}) {
                const Status written = [&] {
                    const FullDisk full(room);
                    return writeFile(path("good.txt"), QByteArray(size, 'x'));
                }();
                VERIFY_CONTAINS(refusal(written), "too large");
                QCOMPARE(everyFile(), before);
            }
        }
    }

    void aRenameThatIsRefusedIsTriedAgain() {
        const OrdinaryUser user;
        const QTemporaryDir folder;
        must(writeFile(folder.filePath("part"), "new"));
        // Windows refuses while the file is open, and Linux while its folder is read-only.
        QFile held(folder.filePath("part"));
        QVERIFY(held.open(QIODevice::ReadOnly));
        QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::ExeOwner);
        std::thread letGo([&] {
            QThread::msleep(100);
            held.close();
            QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        });
        const Status renamed = renameFile(folder.filePath("part"), folder.filePath("whole"));
        letGo.join();
        QCOMPARE(refusal(renamed), "(accepted)");
        QCOMPARE(bytesOf(folder.filePath("whole")), "new");
    }

    void aReportThatRunsOutOfRoomReplacesNothing() {
        SKIP_WITHOUT_FULL_DISK();
        for (const QString format : {"pdf", "html", "markdown"}) {
            must(writeFile(path("good"), "good"));
            const auto before = everyFile();
            const Run run = runOnFullDisk({"report", m_war, "--battle", "Ford", "--" + format, path("good")});
            QCOMPARE(run.exitCode, 1);
            QCOMPARE(run.output, "");
            VERIFY_CONTAINS(run.errors, "too large");
            QCOMPARE(everyFile(), before);
        }
    }

    void severalReportsAreWrittenTogetherOrNotAtAll() {
        QVERIFY(m_scratch->folder().mkdir("folder"));
        must(writeFile(path("blocked-pictures"), "a file"));
        const auto before = everyFile();
        for (const QString& markdown :
             QStringList{"nofolder/r.md", "folder", "blocked.md", "war.warledger", QString(300, 'x')}) {
            QCOMPARE(
                runCli({"report", m_war, "--battle", "Ford", "--pdf", path("ok.pdf"), "--markdown", path(markdown)})
                    .exitCode,
                1);
            QCOMPARE(everyFile(), before);
        }
    }

    void aReportGoesThroughALinkAndKeepsThePermissions() {
        SKIP_ON_WINDOWS("Symbolic links need privileges there.");
        must(writeFile(path("real.html"), "old"));
        QVERIFY(QFile::setPermissions(path("real.html"), QFile::ReadOwner | QFile::WriteOwner));
        const QString link = m_scratch->folder().filePath("link.html");
        QVERIFY(QFile::link(path("real.html"), link));
        QCOMPARE(runCli({"report", m_war, "--html", link}).exitCode, 0);
        QVERIFY(QFileInfo(link).isSymLink() && bytesOf(path("real.html")).contains("Ford"));
        QVERIFY(!QFile::permissions(path("real.html")).testFlag(QFile::ReadOther));
    }

    void aCommandThatCannotPrintChangesNothing() {
        SKIP_ON_WINDOWS("There is no /dev/full.");
        must(writeFile(path("war.json"), contentsOf(m_war)));
        const auto before = everyFile();
        for (const QStringList& command :
             QList<QStringList>{{"report", m_war, "--html", path("r.html"), "--markdown", path("r.md")},
                                {"restore", path("war.json"), path("new.warledger")},
                                {"play", dataPath("lonely-wood.json"), "--into", m_war, "--pdf", path("r.pdf")},
                                {"play", dataPath("lonely-wood.json"), "--into", path("new.warledger")},
                                {"import", m_war, dataPath("rosters/clean.csv"), "--army", "North"},
                                {"example", path("new.warledger")}}) {
            const Run run = runIn("\"$@\" >/dev/full", command);
            QCOMPARE(run.exitCode, 1);
            VERIFY_CONTAINS(run.errors, "Standard output");
            QCOMPARE(everyFile(), before);
        }
    }

    void aChangeThatCannotBeWrittenIsNotAnnounced() {
        SKIP_WITHOUT_FULL_DISK();
        const auto before = everyFile();
        const Run run = runOnFullDisk({"play", dataPath("lonely-wood.json"), "--into", m_war});
        QCOMPARE(run.exitCode, 1);
        QCOMPARE(run.output, "");
        QCOMPARE(everyFile(), before);
    }

    void aRefusedChangeLeavesAnOlderFormatAlone() {
        must(writeFile(m_war, readData("formats/v1-example.warledger")));
        const auto before = everyFile();
        QCOMPARE(runCli({"import", m_war, dataPath("rosters/bad-counts.csv"), "--army", "North"}).exitCode, 1);
        QCOMPARE(everyFile(), before);
        QCOMPARE(runCli({"play", dataPath("lonely-wood.json"), "--into", m_war}).exitCode, 0);
        QVERIFY(!isOfOlderFormat(m_war));
    }

    void aFailedBackupIsAWarning() {
        m_scratch->blockBackups();
        const Run run = runCli({"play", dataPath("lonely-wood.json"), "--into", m_war});
        QCOMPARE(run.exitCode, 0);
        VERIFY_CONTAINS(run.errors, "the backup failed");
    }

    void aHeroWhoseHpDifferIsWarnedOf() {
        Campaign campaign;
        must(addHero(campaign, {.name = "Leif", .stats = {.maxHp = 24}}, HeroSupplies{9}));
        must(writeCampaign(path("hurt.warledger"), campaign));
        const Run run = runCli({"play", dataPath("lonely-wood.json"), "--into", path("hurt.warledger")});
        QCOMPARE(run.exitCode, 0);
        VERIFY_CONTAINS(run.errors, "Leif began the battle with 24 hp, but had 9 hp in the campaign.");
        QCOMPARE(runCli({"play", dataPath("lonely-wood.json"), "--into", m_war}).errors, "");
    }

    void aControlCharacterInANameLeavesPicturesWellFormed() {
        Campaign campaign = smallWar();
        Army army = *campaign.armies().begin();
        army.name = QString("No\x01r\x1bth") + QChar(0xffff);
        campaign.put(army);
        must(writeCampaign(path("odd.warledger"), campaign));
        QCOMPARE(runCli({"report", path("odd.warledger"), "--markdown", path("r.md")}).exitCode, 0);
        QString words;
        for (const QFileInfo& picture : QDir(path("r-pictures")).entryInfoList(QDir::Files)) {
            QXmlStreamReader reader(bytesOf(picture.filePath()));
            while (!reader.atEnd())
                words += reader.readNext() == QXmlStreamReader::Characters ? reader.text().toString() : QString();
            QCOMPARE(reader.error(), QXmlStreamReader::NoError);
        }
        VERIFY_CONTAINS(words, "No r th");
    }

    void lettersThatNoFontHasAreWarnedOf() {
        const QStringList report{"report", m_war, "--pdf", path("r.pdf")};
        must(writeNote(must(CampaignFile::open(m_war))->document(), "Þórr’s\u00a0ford — “e\u0301”"));
        QCOMPARE(runCli(report).errors, "");
        must(writeNote(must(CampaignFile::open(m_war))->document(), "The rune \U0010FF00"));
        const Run run = runCli(report);
        QCOMPARE(run.exitCode, 0);
        VERIFY_CONTAINS(run.errors, "U+10FF00");
    }

    void namesAreCutBetweenCharacters() {
        const QString family = "👩\u200d👩\u200d👦";
        for (const QString& character : {QString("🐉"), QString("e\u0301"), family}) {
            for (qsizetype room = 0; room <= character.size(); ++room)
                QCOMPARE(cutTo("ab" + character + "cd", 2 + room), room < character.size() ? "ab" : "ab" + character);
        }
        const QString name = QString(49, 'x') + "🐉.warledger";
        must(must(CampaignFile::create(path(name)))->finishBackups());
        const Backups backups = Backups::of(path(name));
        QCOMPARE(backups.name(), QString(49, 'x'));

        // Backups made under another cut of the name are still found.
        const QString other = QString(backups.folder()).replace("x-", "x_-");
        QVERIFY(QDir().rename(backups.folder(), other));
        QCOMPARE(Backups::of(path(name)).list().size(), 1);
    }

    void aDeepMapWithinTheLimitsIsRead() {
        QBuffer png;
        {
            QImage image(6000, 6000, QImage::Format_RGBA64);
            image.fill(QColor(0x33, 0x66, 0x99));
            QVERIFY(image.save(&png, "PNG"));
        }
        QCOMPARE(must(decodeMap(png.data())).pixel(5999, 5999), 0xff336699);
    }
};

QTEST_GUILESS_MAIN(WritingTest)
#include "WritingTest.moc"
