#pragma once

// What the tests of storage share: a folder of their own, a small war, and ways to harm a file.

#include "core/base/Files.h"
#include "core/battle/AutoPlay.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Rosters.h"
#include "core/storage/Archive.h"
#include "core/storage/CampaignFile.h"
#include "core/storage/Sql.h"
#include "tests/support/Platform.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"

#include <QDir>
#include <QSignalSpy>
#include <QTemporaryDir>

namespace warledger::test {

/// An empty folder for campaigns, and while it lives an empty one for backups.
class Scratch {
public:
    Scratch() : m_dataHome(qgetenv("XDG_DATA_HOME")) {
        QDir(m_root.path()).mkdir("campaigns");
        qputenv("XDG_DATA_HOME", m_root.filePath("data").toLocal8Bit());
    }
    ~Scratch() { qputenv("XDG_DATA_HOME", m_dataHome); }
    Q_DISABLE_COPY_MOVE(Scratch)

    QString path(const QString& name = "war.warledger") const {
        return canonicalPath(m_root.filePath("campaigns/" + name));
    }
    QDir folder() const { return {m_root.filePath("campaigns")}; }
    QString outside(const QString& name) const { return canonicalPath(m_root.filePath(name)); }
    QStringList files() const { return folder().entryList(QDir::Files | QDir::Hidden); }
    /// Puts a file where the backups' folder should be, which stops even root.
    void blockBackups() const {
        QDir(outside("data")).removeRecursively();
        must(writeFile(outside("data"), "in the way"));
    }

private:
    QTemporaryDir m_root;
    QByteArray m_dataHome;
};

inline QByteArray bytesOf(const QString& path) {
    return must(readFile(path, 100'000'000));
}

/// Writes into the file that is there, as cp does, and not into a new one.
inline void overwrite(const QString& path, const QByteArray& bytes) {
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        throw std::runtime_error("cannot overwrite " + path.toStdString());
}

/// As somebody with the sqlite3 shell would.
inline void editByHand(const QString& path, const QString& script) {
    must(catchFileError([&] {
        sql::Database database(path);
        database.run("PRAGMA foreign_keys = OFF");
        database.runScript(script);
    }));
}

/// Makes one step of a battle's log unreadable, and leaves the file's stamp as it was.
inline void damageLog(const QString& path, BattleId battle) {
    editByHand(path, "UPDATE steps SET step = 'X' WHERE number = 1 AND battle = " + QString::number(battle.value));
}

inline QByteArray contentsOf(const Document& document) {
    return must(exportCampaign(must(document.withLogs())));
}

/// Ends the test unless the file passes the check.
inline Campaign checkedCampaign(const QString& path) {
    const CheckedCampaign checked = must(checkCampaign(path));
    if (!checked.audit.errors.isEmpty())
        throw std::runtime_error(checked.audit.errors.join('\n').toStdString());
    return checked.campaign;
}

inline QByteArray contentsOf(const QString& path) {
    return must(exportCampaign(checkedCampaign(path)));
}

/// Waits for the backup that opening starts, and returns its failure, if any.
inline QString firstBackupOf(CampaignFile& file) {
    QSignalSpy finished(&file, &CampaignFile::backupFinished);
    return finished.wait(120'000) ? finished.first().first().toString() : "(never finished)";
}

inline Status writeNote(Document& document, const QString& text) {
    return document.put("Note", JournalNote{.text = text});
}

/// Between the campaign's first two armies.
inline Result<BattleId> joinBattle(Campaign& campaign, const QString& name, quint64 seed) {
    auto army = campaign.armies().begin();
    const ArmyId first = army->id;
    const ArmyId second = (++army)->id;
    BattleSetup setup = newSetup(campaign, name, tokens::id, {{{first}, {second}}}, campaign.today());
    setup.seed = seed;
    const Result<BattleId> id = planBattle(campaign, setup, campaign.today());
    WL_TRY(id);
    WL_TRY(beginBattle(campaign, *id));
    return id;
}

inline Status playOn(Document& document, BattleId id, Reach reach) {
    return document.play(id, [&](Battle& battle) { return autoPlay(battle, reach); });
}

inline Status applyLosses(Document& document, BattleId id) {
    const Battle battle = must(document.battle(id));
    return document.change("Aftermath", [&](Campaign& campaign) {
        return applyAftermath(campaign, proposeAftermath(campaign, id, battle), battle);
    });
}

inline BattleId battleNamed(const Campaign& campaign, const QString& name) {
    const auto battle = std::ranges::find(campaign.battles(), name, &BattleRecord::name);
    return battle == campaign.battles().end() ? BattleId() : battle->id;
}

/// North and South, who have fought "Ford" and are a round into "Bridge".
inline Campaign smallWar() {
    Campaign campaign;
    for (const QString name : {"North", "South"}) {
        const ArmyId army = must(addArmy(campaign, name));
        must(addTroop(campaign, army, {"Spears", 5000}));
        must(addHero(campaign, {.army = army, .name = "Captain of the " + name, .stats = {.maxHp = 90}}));
    }
    const std::unique_ptr<Document> document = Document::inMemory(campaign);
    const BattleId ford = must(document->make("Ford", [](Campaign& war) { return joinBattle(war, "Ford", 1); }));
    must(playOn(*document, ford, Reach::Battle));
    must(applyLosses(*document, ford));
    const BattleId bridge = must(document->make("Bridge", [](Campaign& war) { return joinBattle(war, "Bridge", 2); }));
    must(playOn(*document, bridge, Reach::Round));
    return must(document->withLogs());
}

} // namespace warledger::test
