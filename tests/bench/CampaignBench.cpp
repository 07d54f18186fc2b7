// How the program's speed follows the length of a campaign. Linux only.
//
//   CampaignBench [--battles 1000] [--folder DIR] [--no-chronicle]
//
// It generates campaigns of that many battles and of a tenth of it, and keeps them if it is given a folder. They should
// be on a real disk.

#include "core/campaign/Places.h"
#include "core/campaign/War.h"
#include "tests/core/storage/Scratch.h"
#include "tests/support/Systems.h"
#include "tests/ui/support/Desk.h"

#include <QApplication>
#include <QBuffer>
#include <QCommandLineParser>
#include <QLineEdit>
#include <QProcess>
#include <QRandomGenerator>
#include <QTabBar>

#include <chrono>
#include <cstdio>
#include <sys/syscall.h>
#include <unistd.h>

using namespace warledger;
using namespace warledger::test;

namespace {

using Times = std::vector<double>;

template <class Work>
double millisecondsOf(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

thread_local double syncMilliseconds = 0;

int timedSync(long call, int file) {
    long result = 0;
    syncMilliseconds += millisecondsOf([&] { result = syscall(call, file); });
    return static_cast<int>(result);
}

} // namespace

// These take the place of the C library's, so that SQLite's waits for the disk can be shown apart.
extern "C" int fsync(int file) {
    return timedSync(SYS_fsync, file);
}
extern "C" int fdatasync(int file) {
    return timedSync(SYS_fdatasync, file);
}

namespace {

double percentile(Times times, std::size_t percent) {
    std::ranges::sort(times);
    return times.at(times.size() * percent / 100);
}

double median(const Times& times) {
    return percentile(times, 50);
}

// Generating

constexpr int armyCount = 50;
constexpr int heroesEach = 4;

void muster(Campaign& campaign, int armies, QRandomGenerator& random) {
    Settings settings = campaign.settings();
    settings.title = "The long war";
    settings.recovery = {{50, 7}, {10, 20}, {30, 3}, 5, true};
    campaign.put(settings);
    QImage map(2000, 1400, QImage::Format_RGB32);
    map.fill(0xe8dcc0);
    QBuffer png;
    map.save(&png, "PNG");
    must(setMap(campaign, png.data()));

    for (int number = 1; number <= armies; ++number) {
        const QString suffix = ' ' + QString::number(number);
        campaign.put(
            Place{.name = "Place" + suffix, .onMap = true, .x = random.generateDouble(), .y = random.generateDouble()});
        const Army army = *campaign.find(
            must(addArmy(campaign, {.name = "Army" + suffix}, "Faction " + QString::number(number % 5 + 1))));
        must(addTroop(campaign, army.id, {"Militia", 400, {.worth = Decimal::fromScaled(5000)}}));
        must(addTroop(campaign, army.id, {"Spears", 400}));
        must(addTroop(campaign, army.id, {"Veterans", 200, {.worth = Decimal::whole(2)}}));
        must(addTroop(campaign, army.id, {"Bows", 200, {.kind = UnitKind::Archer}}));
        for (int hero = 1; hero <= heroesEach; ++hero)
            must(addHero(campaign, {.army = army.id,
                                    .name = "Hero" + suffix + '.' + QString::number(hero),
                                    .stats = {.attack = 2 + hero, .maxHp = 40, .fighterLevel = 3},
                                    .general = hero == 1}));
    }
}

/// As at a table, where each die is a step of its own.
void fight(Battle& battle) {
    while (!battle.isOver()) {
        const std::vector<PendingRoll> allPending = battle.pendingRolls();
        if (const auto pending = std::ranges::find(allPending, false, &PendingRoll::optional);
            pending != allPending.end())
            must(battle.act(battle.appRoll(*pending)));
        else if (battle.phase() == UnitPhase::Turns)
            must(autoPlay(battle, Reach::Turn));
        else if (!battle.act(action::Proceed{}))
            must(autoPlay(battle, Reach::Round));
    }
}

template <class Row>
auto anyOf(const Table<Row>& table, int position) {
    return std::next(table.begin(), position % table.size())->id;
}

/// Three token battles to each unit battle, two days apart, and at the end one that waits for its first die.
Campaign generate(int battles) {
    QRandomGenerator random(1);
    Campaign campaign;
    muster(campaign, battles == 0 ? 2 : armyCount, random);
    for (int number = 1; number <= battles; ++number) {
        const Day day = campaign.today();
        const int first = random.bounded(armyCount);
        const PerSide<std::vector<ArmyId>> armies{
            {{anyOf(campaign.armies(), first)}, {anyOf(campaign.armies(), first + 1 + random.bounded(armyCount - 1))}}};
        const PlaceId place = anyOf(campaign.places(), number);
        BattleSetup setup = newSetup(campaign, "Battle " + QString::number(number),
                                     number % 4 == 0 ? units::id : tokens::id, armies, day);
        setup.seed = static_cast<quint64>(number);
        const BattleId id = must(planBattle(campaign, setup, day, place));
        must(beginBattle(campaign, id));
        Battle battle = must(Battle::begin(campaign.attachedLogs().at(id)->setup));
        fight(battle);
        campaign.attachLog(id, logOf(battle));
        const Aftermath aftermath = proposeAftermath(campaign, id, battle);
        must(applyAftermath(campaign, aftermath, battle));
        for (const TroopAftermath& line : aftermath.troops) {
            if (line.losses.dead > 0)
                must(reinforce(campaign, {line.troop.origin, line.losses.dead, day + 1}));
        }
        must(moveArmy(campaign, armies[FirstSide].front(), anyOf(campaign.places(), number + 1), day + 1));
        if (number % 2 == 0)
            campaign.put(JournalNote{.day = day, .place = place, .text = "The rivers rose, and the roads were shut."});
        must(advanceTo(campaign, day + 2));
    }
    must(advanceTo(campaign, campaign.today() + 30));
    const BattleId id = must(joinBattle(campaign, "Tonight", 7));
    Battle tonight = must(Battle::begin(campaign.attachedLogs().at(id)->setup));
    must(tonight.act(action::Proceed{}));
    campaign.attachLog(id, logOf(tonight));
    return campaign;
}

// The start

/// What app/main.cpp does. It says when the campaign has been painted, and then its peak memory once the first backup
/// is done and every page has been seen.
int runWindow(const QString& path) {
    const std::unique_ptr<MainWindow> launched = MainWindow::launch(path);
    MainWindow& window = *launched;
    if (window.file() == nullptr)
        return 1;
    QSignalSpy backedUp(window.file(), &CampaignFile::backupFinished);
    if (!QTest::qWaitForWindowExposed(&window))
        return 1;
    settle();
    std::puts("painted");
    std::fflush(stdout);
    for (const Section section : {Section::Campaign, Section::Armies, Section::Heroes, Section::Battles}) {
        window.workspace()->showSection(section);
        settle();
    }
    if (backedUp.isEmpty())
        backedUp.wait(120'000);
    std::puts(bytesOf("/proc/self/status").constData());
    return 0;
}

struct Start {
    Times milliseconds;
    double mebibytes = 0;
};

void start(Start& result, const QString& program, const QStringList& arguments) {
    QProcess process;
    result.milliseconds.push_back(millisecondsOf([&] {
        process.start(program, arguments);
        if (!process.waitForReadyRead(120'000))
            throw std::runtime_error(program.toStdString() + " did not start");
    }));
    process.waitForFinished(-1);
    const QString peak = QString::fromUtf8(process.readAll()).section("VmHWM:", 1).section("kB", 0, 0);
    result.mebibytes = std::max(result.mebibytes, peak.toDouble() / 1024);
}

void measureStart(const QStringList& paths) {
    Start empty;
    std::array<Start, 3> starts;
    for (int round = 0; round < 5; ++round) {
        start(empty, QCoreApplication::applicationDirPath() + "/EmptyWindow", {});
        for (std::size_t size = 0; size < starts.size(); ++size)
            start(starts[size], QCoreApplication::applicationFilePath(),
                  {"--window", paths[static_cast<qsizetype>(size)]});
    }
    const double yardstick = median(empty.milliseconds);
    std::printf("%-44s%10.1f%10.1f%10.1f   an empty Qt window: %.1f\n", "Start, to a painted battle (ms)",
                median(starts[0].milliseconds), median(starts[1].milliseconds), median(starts[2].milliseconds),
                yardstick);
    std::printf("%-44s%10.2f%10.2f%10.2f   goal: 5\n", "  against the empty window",
                median(starts[0].milliseconds) / yardstick, median(starts[1].milliseconds) / yardstick,
                median(starts[2].milliseconds) / yardstick);
    std::printf("%-44s%10.1f%10.1f%10.1f   goal: 100\n", "Peak memory, every page seen (MiB)", starts[0].mebibytes,
                starts[1].mebibytes, starts[2].mebibytes);
}

// In the window

/// Samples by name, in the order of their first appearance, for each size of campaign.
class Figures {
public:
    void add(const QString& name, qsizetype size, double value) {
        if (!m_names.contains(name))
            m_names += name;
        m_samples[name].at(static_cast<std::size_t>(size)).push_back(value);
    }
    double at(const QString& name, std::size_t size, std::size_t percent = 50) const {
        const Times& times = m_samples.at(name).at(size);
        return times.empty() ? 0 : percentile(times, percent);
    }
    void print() const {
        for (const QString& name : m_names)
            std::printf("%-44s%10.1f%10.1f%10.1f\n", qPrintable(name), at(name, 0), at(name, 1), at(name, 2));
    }

private:
    QStringList m_names;
    std::map<QString, std::array<Times, 3>> m_samples;
};

/// A window on a copy of the campaign, so that every sitting starts alike.
class Sitting {
public:
    explicit Sitting(const QString& path) : m_copy(path + ".copy") {
        QFile::remove(m_copy);
        QFile::copy(path, m_copy);
        window.setWindowState(Qt::WindowNoState);
        window.resize(1366, 768);
        window.show();
        window.activateWindow();
        if (!window.openCampaign(m_copy) || !firstBackupOf(*window.file()).isEmpty() ||
            !QTest::qWaitForWindowActive(&window))
            throw std::runtime_error("the campaign did not open");
    }
    ~Sitting() {
        window.closeCampaign();
        QFile::remove(m_copy);
    }
    Q_DISABLE_COPY_MOVE(Sitting)

    /// Until the window has been painted again, once what went before has come to rest.
    template <class Work>
    double time(const Work& work) {
        QTest::qWait(restMilliseconds);
        syncMilliseconds = 0;
        return millisecondsOf([&] {
            work();
            settle();
        });
    }

    MainWindow window;

private:
    static constexpr int restMilliseconds = 120;
    QString m_copy;
};

void measureDice(Figures& figures, Sitting& sitting, qsizetype size) {
    Document& document = sitting.window.workspace()->document();
    const BattleId id = battleNamed(document.campaign(), "Tonight");
    const int cursor = must(document.battle(id)).cursor();
    for (int die = 0; die < 15; ++die) {
        auto* box = find<QLineEdit>(&sitting.window, "die.attack.0");
        box->setFocus();
        const double whole = sitting.time([&] { QTest::keyClick(box, '9'); });
        if (must(document.battle(id)).cursor() != cursor + 1 || syncMilliseconds == 0)
            throw std::runtime_error("the die was not entered and synced");
        figures.add("A die, with commit and repaint (ms)", size, whole);
        figures.add("  the disk's sync", size, syncMilliseconds);
        figures.add("  the rest", size, whole - syncMilliseconds);
        must(document.undo());
        settle();
    }
}

void measurePages(Figures& figures, Sitting& sitting, qsizetype size) {
    Workspace& workspace = *sitting.window.workspace();
    Document& document = workspace.document();
    const auto measure = [&](const QString& name, const auto& work) { figures.add(name, size, sitting.time(work)); };
    const std::array<std::pair<Section, QString>, 4> sections{{{Section::Campaign, "Campaign"},
                                                               {Section::Armies, "Armies"},
                                                               {Section::Heroes, "Heroes"},
                                                               {Section::Battles, "Battles"}}};
    const TroopId line = document.campaign().troops().begin()->id;
    for (const auto& entry : sections) {
        const QString& name = entry.second;
        measure(name + " page (ms)", [&] { workspace.showSection(entry.first); });
        if (entry.first == Section::Battles)
            measure("  the list", [&] { click(&sitting.window, "allBattles"); });
        measure("  an edit, with " + name + " in view", [&] {
            must(document.change({}, [&](Campaign& war) { return reinforce(war, {line, 1, war.today()}); }));
        });
        for (QTabBar* tabs : sitting.window.findChildren<QTabBar*>()) {
            for (int tab = 1; tabs->isVisible() && tab < tabs->count(); ++tab)
                measure("  " + name + ": " + tabs->tabText(tab).remove('&'), [&] { tabs->setCurrentIndex(tab); });
        }
    }
    const BattleId past = battleNamed(document.campaign(), "Battle 2");
    if (past) {
        measure("A past battle (ms)", [&] { workspace.showBattle(past); });
        measure("Correcting it, with its backup (ms)",
                [&] { must(document.correct({}, [&](Campaign& war) { return redateBattle(war, past, 4); })); });
    }
    measure("A new battle's set-up (ms)", [&] { workspace.newBattle(); });
}

void measureWindow(const QStringList& paths) {
    Figures dice;
    Figures pages;
    for (int round = 0; round < 3; ++round) {
        for (qsizetype size = 0; size < paths.size(); ++size) {
            Sitting sitting(paths[size]);
            measureDice(dice, sitting, size);
            measurePages(pages, sitting, size);
        }
    }
    dice.print();
    for (const QString name : {"A die, with commit and repaint (ms)", "  the rest"})
        std::printf("  %s: %.2f times a new campaign's (goal: 1.2); nine in ten within %.1f ms\n",
                    name.startsWith(' ') ? "without the sync" : "with the sync", dice.at(name, 2) / dice.at(name, 0),
                    dice.at(name, 2, 90));
    std::puts("Goals: a die within 16 ms apart from the sync, and any page within 100 ms.");
    pages.print();
}

void measureCommand(const char* name, const QStringList& paths, const QString& command, const QStringList& options) {
    Times seconds;
    for (const QString& path : paths) {
        seconds.push_back(millisecondsOf([&] {
                              if (const Run run = runCli(QStringList{command, path} + options); run.exitCode != 0)
                                  throw std::runtime_error(run.errors.toStdString());
                          }) /
                          1000);
    }
    std::printf("%-44s%10.2f%10.2f%10.2f   %.1f times for 10 times the battles\n", name, seconds[0], seconds[1],
                seconds[2], seconds[2] / seconds[1]);
}

} // namespace

int main(int argc, char** argv) {
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM") && !qEnvironmentVariableIsSet("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QApplication::setApplicationName("Warledger");
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addOptions({{"battles", "In the larger campaign.", "N", "1000"},
                       {"folder", "Keep the campaigns here, and use those that are here.", "DIR"},
                       {"no-chronicle", "Leave out the slowest part."},
                       {"window", "Only start a window, as the benchmark does.", "CAMPAIGN"}});
    parser.process(application);
    if (parser.isSet("window"))
        return runWindow(parser.value("window"));

    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    const QTemporaryDir scratch;
    qputenv("XDG_DATA_HOME", scratch.path().toLocal8Bit());
    qputenv("XDG_CONFIG_HOME", scratch.path().toLocal8Bit());
    const QDir folder(parser.isSet("folder") ? parser.value("folder") : scratch.path());
    const int most = std::max(20, parser.value("battles").toInt());
    QStringList paths;
    for (const int battles : {0, most / 10, most}) {
        paths += folder.filePath(QString::number(battles) + ".warledger");
        if (!QFile::exists(paths.last()))
            must(writeCampaign(paths.last(), generate(battles)));
    }
    const auto megabytes = [&](qsizetype size) { return static_cast<double>(QFileInfo(paths[size]).size()) / 1e6; };
    std::printf("Medians, on the %s platform, with %d armies and %d heroes (a new campaign has 2 and %d).\n",
                qPrintable(QApplication::platformName()), armyCount, armyCount * heroesEach, 2 * heroesEach);
    std::printf("%-44s%10s%10d%10d\n", "Battles", "new", most / 10, most);
    std::printf("%-44s%10.1f%10.1f%10.1f\n", "File (MB)", megabytes(0), megabytes(1), megabytes(2));
    measureStart(paths);
    measureWindow(paths);
    measureCommand("check (s)", paths, "check", {});
    if (!parser.isSet("no-chronicle"))
        measureCommand("The chronicle as a PDF (s)", paths, "report", {"--pdf", scratch.filePath("chronicle.pdf")});
    return 0;
}
