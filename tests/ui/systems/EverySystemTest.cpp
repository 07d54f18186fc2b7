// What every rule system must do. It runs on those that ship, and on a toy that leaves all it can to the defaults.
#include "core/battle/AutoPlay.h"
#include "core/battle/Mending.h"
#include "core/battle/Muster.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "core/forecast/Advice.h"
#include "core/forecast/Forecast.h"
#include "core/report/Contents.h"
#include "core/report/Export.h"
#include "core/report/Markup.h"
#include "tests/ui/setup/Marches.h"
#include "tests/ui/systems/Banners.h"
#include "ui/fight/DieField.h"
#include "ui/players/PlayerScreen.h"
#include "ui/players/PlayerScreenPresenter.h"

#include <QApplication>
#include <QLabel>

using namespace warledger;
using namespace warledger::test;

namespace {

System systemInHand() {
    return *std::ranges::find(systems(), QString(QTest::currentDataTag()), [](System one) { return one->names.key; });
}

BattleSetup ford() {
    BattleSetup setup = Marches().setup(systemInHand());
    setup.seed = 3;
    return setup;
}

/// Takes the first choice that the system offers, gives the first side a modifier, and plays to the end.
Battle fought(const BattleSetup& setup) {
    Battle battle = must(Battle::begin(setup));
    if (const std::vector<SideChoice> choices = battle.rules().choices(battle); !choices.empty())
        must(battle.act(choices.front().action));
    must(battle.act(action::AddModifier{"Omens", battle.rules().modifiable.front().what, FirstSide, {}, {}, 1}));
    while (!battle.isOver())
        must(autoPlay(battle, Reach::Round));
    return battle;
}

QString allPrinted(const Battle& battle, Audience audience) {
    const BattleView view = viewOf(battle, audience);
    return must(htmlOf(battleReport(view))) + must(htmlOf(unitCards(view))) + must(htmlOf(worksheet(view)));
}

QString paintedWords(const Desk& desk) {
    settle();
    PlayerScreen* screen = desk.workspace().findChild<PlayerScreenPresenter*>()->screen();
    screen->grab();
    return screen->accessibleDescription();
}

/// If WARLEDGER_PICTURES names a folder, leaves a picture of the widget there to look at.
void leavePicture(QWidget* widget, const QString& name) {
    if (const QString folder = qEnvironmentVariable("WARLEDGER_PICTURES"); !folder.isEmpty())
        QVERIFY(widget->grab().save(fill("%1/%2-%3.png", folder, QString(QTest::currentDataTag()), name)));
}

void everySystem() {
    QTest::addColumn<bool>("unused");
    for (const System system : systems())
        QTest::newRow(qPrintable(system->names.key)) << true;
}

} // namespace

class EverySystemTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        static const banners::BannerSystem toy;
        install(toy);
    }

    void playsAndUndoes_data() { everySystem(); }
    void playsAndUndoes() {
        Battle battle = fought(ford());
        const Battle end = battle;
        const Outcome outcome = outcomeOf(battle);
        QVERIFY(outcome.totalCasualties[FirstSide] + outcome.totalCasualties[SecondSide] > 0);
        for (const Side side : bothSides)
            QVERIFY(outcome.totalCasualties[side] <= battle.forces().headcount(side));
        QVERIFY(!battle.check(action::Proceed{}));
        while (battle.canUndo())
            battle.undo();
        QVERIFY(battle.state() == must(Battle::begin(ford())).state());
        while (battle.canRedo())
            battle.redo();
        QVERIFY(battle.state() == end.state());
    }

    void mendsADie_data() { everySystem(); }
    void mendsADie() {
        const Battle battle = fought(ford());
        const auto first =
            std::ranges::find_if(battle.entries(), [](const Entry* entry) { return entry->awaited.has_value(); });
        const auto position = static_cast<std::size_t>(first - battle.entries().begin());
        const int shown = (*first)->action.as<action::Roll>()->value;
        QVERIFY(must(mend(battle, {position, shown})).battle.state() == battle.state());

        const Dice dice = (*first)->awaited->dice;
        const int other = shown == dice.highest() ? dice.lowest() : dice.highest();
        const Battle mended = must(mend(battle, {position, other})).battle;
        QCOMPARE(mended.entries()[position]->action.as<action::Roll>()->value, other);
        must(Battle::resume(mended.setup(), mended.steps(), mended.cursor()));
    }

    void isStored_data() { everySystem(); }
    void isStored() {
        BattleSetup setup = ford();
        for (const RuleField& field : setup.system->sideFields) {
            const bool isSwitch = sideField({}, setup.system, field.key).isBool();
            if (field.key != "commanderCha") // a file has it only for a side with no hero in command
                must(setSideField(setup.sides[FirstSide], setup.system, field.key,
                                  isSwitch ? QJsonValue(true) : QJsonValue(field.least + 4)));
        }
        const Battle battle = fought(setup);
        Battle read = must(readBattleFile(writeBattleFile(battle)));
        QVERIFY(read.setup().sides[FirstSide].options == setup.sides[FirstSide].options);
        must(autoPlay(read, Reach::Battle, 99));
        QCOMPARE(battleResultJson(read), battleResultJson(battle));

        Campaign campaign;
        const BattleId id = must(recordBattle(campaign, read, true));
        Desk desk(campaign);
        desk.restart();
        QVERIFY(must(desk.document().battle(id)).state() == read.state());
    }

    void isForecast_data() { everySystem(); }
    void isForecast() {
        const Battle battle = must(Battle::begin(ford()));
        const Forecast odds = forecast(battle, {.runs = 2000, .threads = 1});
        constexpr int battles = 60;
        int wins = 0;
        for (qint64 run = 0; run < battles; ++run) {
            Battle played = battle;
            must(autoPlay(played, Reach::Battle, KeyedDice::seedOfRun(0, static_cast<quint64>(run))));
            wins += outcomeOf(played).winner == FirstSide ? 1 : 0;
        }
        if (odds.exact)
            QVERIFY(std::abs(odds.chances().win[FirstSide] * battles - wins) < 12);
        else
            QCOMPARE(forecast(battle, {.runs = battles}).sides[FirstSide].wins, wins);
        QVERIFY(!forecastAssumptions(battle).isEmpty());
    }

    void isPrinted_data() { everySystem(); }
    void isPrinted() {
        const Battle battle = fought(ford());
        const QString printed = allPrinted(battle, Audience::Gm);
        for (const QString& expected :
             {QString("Spears"), QString("Brand"), QString("Omens"), viewOf(battle, Audience::Gm).headline,
              battle.rules().ruleBook({}).front().title})
            VERIFY_CONTAINS(printed, expected);
        QVERIFY(!viewOf(battle, Audience::Gm).rounds.front().rolls.empty());

        const QTemporaryDir folder;
        const QString pictures = qEnvironmentVariable("WARLEDGER_PICTURES", folder.path());
        const QString path = fill("%1/%2", pictures, battle.rules().names.key);
        must(savePdf(reportOf(battle), path + "-report.pdf", Paper::A4));
        must(savePdf(worksheet(viewOf(battle.upTo(1), Audience::Gm)), path + "-worksheet.pdf", Paper::A4));
        VERIFY_CONTAINS(pdfText(path + "-report.pdf"), "Horde");
    }

    void keepsSecrets_data() { everySystem(); }
    void keepsSecrets() {
        BattleSetup setup = ford();
        std::vector<BattleTroop> troops = setup.forces.troops;
        troops.push_back({.name = "Zzwolves", .side = SecondSide, .count = 30, .hidden = true});
        setTroops(setup, troops);
        setup.sides[SecondSide].general = HeroIx(setup.forces.heroes.size());
        setup.forces.heroes.push_back({.name = "Zzgorm", .side = SecondSide, .hidden = true});
        setup.notes = "Zzplot";
        const Battle battle = fought(setup);
        for (const char* secret : {"Zzwolves", "Zzgorm", "Zzplot"})
            VERIFY_CONTAINS(allPrinted(battle, Audience::Gm), secret);
        for (const Battle& moment : {battle.upTo(1), battle.upTo(battle.entries().size() / 2), battle})
            QVERIFY(!allPrinted(moment, Audience::Players).contains(QRegularExpression("Zzwolves|Zzgorm|Zzplot")));
    }

    void showsInTheWindow_data() { everySystem(); }
    void showsInTheWindow() {
        const System system = systemInHand();
        const Marches war;
        Desk desk(war.campaign);
        desk.trigger("newBattleAction");
        desk.find<QAbstractButton>("system." + system->names.key)->click();
        settle();
        QVERIFY(!desk.find<QLabel>("figure1")->text().isEmpty());
        leavePicture(&desk.window(), "setup");
        desk.click("beginBattle");
        const BattleId id = desk.workspace().battleOnScreen();
        const auto battle = [&] { return must(desk.document().battle(id)); };
        QCOMPARE(battle().system(), system);

        while (battle().pendingRolls().empty())
            desk.click("next");
        settle();
        const PendingRoll first = battle().pendingRolls().front();
        type(toText(first.dice.highest()));
        QCOMPARE(battle().entryFor(first.key)->action.as<action::Roll>()->value, first.dice.highest());
        leavePicture(&desk.window(), "panel");

        desk.trigger("playerScreenAction");
        QWidget* players = desk.workspace().findChild<PlayerScreenPresenter*>()->screen();
        players->resize(960, 540);
        VERIFY_CONTAINS(paintedWords(desk), "Dale");
        leavePicture(players, "players");
        while (!battle().progress().ending)
            desk.click("finishRound");
        VERIFY_CONTAINS(paintedWords(desk), viewOf(battle(), Audience::Gm).headline);
    }

    void theDefaultsAskForWhatASystemDescribes() {
        const Marches war;
        Desk desk(war.campaign);
        desk.trigger("newBattleAction");
        desk.find<QAbstractButton>("system.banners")->click();
        settle();
        desk.find<QAbstractButton>("highGround1")->click();
        typeInto(desk.find("banners2"), "5\n");
        QCOMPARE(desk.find<QLabel>("figure2")->text(), "5 of 5 banners");
        desk.click("beginBattle");
        const auto battle = [&] { return must(desk.document().battle(desk.workspace().battleOnScreen())); };
        QCOMPARE(adviseWorth(battle().setup(), {.runs = 100}).front().what, "High ground");
        desk.click("horn.0");
        QCOMPARE(termsText(battle().pendingRolls().front().bonus, {}), "+1 high ground, +2 horn");
        type("2");
        QCOMPARE(battle().state()->track(SecondSide).left, 4);

        BattleSetup tooMany = battle().setup();
        tooMany.sides[FirstSide].options.edit<banners::BannerSide>().banners = 21;
        VERIFY_CONTAINS(refusal(validate(tooMany)), "Banners must be from 1 to 20, not 21.");
    }
};

QTEST_MAIN(EverySystemTest)
#include "EverySystemTest.moc"
