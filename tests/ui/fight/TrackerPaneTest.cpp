// The combat tracker in the window and on the player screen, and how the battle's screens use their room.

#include "core/base/Text.h"
#include "core/battle/Muster.h"
#include "core/battle/Tracker.h"
#include "core/example/Example.h"
#include "core/report/drawing/Timeline.h"
#include "tests/ui/fight/Battlefield.h"
#include "tests/ui/setup/Marches.h"
#include "ui/players/Canvas.h"
#include "ui/players/PlayerScreen.h"
#include "ui/players/PlayerScreenPresenter.h"
#include "ui/preferences/Preferences.h"
#include "ui/systems/units/UnitCard.h"
#include "ui/widgets/Inks.h"
#include "ui/widgets/SheetView.h"

#include <QPainter>
#include <QScrollBar>

using namespace warledger;
using namespace warledger::test;

namespace {

/// A unit battle on the screen. Leif is a PC, and Gorm commands the Horde.
struct Assault {
    explicit Assault(const std::function<void(BattleSetup&)>& adjust = {}) : id(begin(adjust)), desk(war.campaign) {
        desk.workspace().showBattle(id);
        settle();
    }
    BattleId begin(const std::function<void(BattleSetup&)>& adjust) {
        must(addHero(war.campaign, {.army = war.dale, .name = "Leif", .stats = {.maxHp = 24, .pc = true}}));
        must(addHero(war.campaign, {.army = war.horde, .name = "Gorm", .stats = {.maxHp = 30}, .general = true}));
        BattleSetup setup = war.setup(units::id);
        rescaleUnits(setup, Sizing::ByCreature, std::nullopt);
        setup.seed = 7;
        setup.mission = {"Open the gate", FirstSide};
        if (adjust)
            adjust(setup);
        return war.begin(setup);
    }

    Battle battle() const { return must(desk.document().battle(id)); }
    void act(const Action& action) const {
        must(desk.document().play(id, [&](Battle& fought) { return fought.act(action); }));
        settle();
    }
    QString fighters() const { return desk.find("fighters")->accessibleDescription(); }

    Marches war;
    BattleId id;
    Desk desk;
};

void keys(const QString& text) {
    for (const QChar key : text)
        type(key);
}

/// Brings Leif and an enemy face to face.
void meet(const Battlefield& field) {
    keys("\n2020r\n");
    const Battle battle = field.battle();
    const action::MeetFoe meeting{heroNamed(battle, "Leif"), heroNamed(battle, "Hrolf"), true};
    must(field.document().play(field.id(), [&](Battle& fought) { return fought.act(meeting); }));
    settle();
}

/// What the player screen writes, and what of that it has to cut.
std::pair<QString, QStringList> playersSee(const Desk& desk) {
    auto* presenter = desk.workspace().findChild<PlayerScreenPresenter*>();
    if (!presenter || !presenter->isOpen()) {
        desk.trigger("playerScreenAction");
        presenter = desk.workspace().findChild<PlayerScreenPresenter*>();
    }
    settle();
    QImage image(320, 180, QImage::Format_RGB32);
    QPainter painter(&image);
    Canvas canvas(painter, image.size(), desk.window().font());
    paintScene(canvas, std::get<BattleScene>(presenter->screen()->scene()), {});
    return {canvas.words().join('\n'), canvas.cutWords()};
}

/// The size and the text size of every named thing in view.
QStringList measuresOf(const QWidget& window) {
    for (int turn = 0; turn < 5; ++turn)
        settle();
    QStringList measures;
    for (const QWidget* widget : window.findChildren<QWidget*>(QRegularExpression("^(die|hp|total|deed|armySearch)"))) {
        if (widget->isVisible())
            measures << fill("%1 %2 %3 %4", widget->objectName(), widget->height(),
                             widget->mapTo(&window, QPoint()).y(), QFontInfo(widget->font()).pixelSize());
    }
    return measures;
}

} // namespace

class TrackerPaneTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { Preferences::instance().setTextPercent(100); }

    void theFightIsPlayedBesideTheField() {
        Assault assault;
        QVERIFY(!assault.desk.window().findChild<QWidget*>("tracker")->isVisible());
        keys("62t2 ogres\n\n15\n9\n12\n");
        QCOMPARE(assault.fighters(), "A Leif · initiative 15 · 24/24 · attack +0 · acting\n"
                                     "C Ogre 1 · initiative 12 · AC 14 · 18/18 · marked\n"
                                     "D Ogre 2 · initiative 12 · AC 14 · 18/18\n"
                                     "B Gorm · initiative 9 · 30/30 · attack +0");
        keys("-7\n-5d/stunned 1\n f");
        QCOMPARE(assault.battle().round(), 1);
        VERIFY_CONTAINS(assault.fighters(), "Ogre 1 · initiative 12 · AC 14 · 11/18 · acting");
        VERIFY_CONTAINS(assault.fighters(), "13/18 · stunned (1)");
        keys("t");
        QCOMPARE(Battlefield::focus(), "comingDie");
        // From the field, a wound to anybody takes four keys.
        keys("t-9a");
        QCOMPARE(assault.battle().suppliesOf(heroNamed(assault.battle(), "Leif")).hp, 15);
        keys("-30b");
        VERIFY_CONTAINS(assault.desk.text(), "Gorm has fallen");
        press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!assault.desk.text().contains("Gorm has fallen"));

        assault.desk.restart();
        assault.desk.workspace().showBattle(assault.id);
        settle();
        VERIFY_CONTAINS(assault.fighters(), "15/24");
        chooseFromMenu(assault.desk, "trackerMission", "Won, and that wins");
        QVERIFY(assault.battle().progress().ending == Ending::Mission);
    }

    void theAftermathAsksAboutTheMissionAndALostLeader() {
        const Assault assault([](BattleSetup& setup) { setLeader(setup.forces, UnitIx(0), "Leif"); });
        VERIFY_CONTAINS(assault.desk.find("unitCard0")->accessibleDescription(), "led by Leif");
        assault.act(action::SetUnit{UnitIx(0), 3, UnitCondition::Wiped});
        assault.act(action::Withdraw{SecondSide});
        assault.desk.click("next");
        VERIFY_CONTAINS(assault.desk.text(), "Say first whether the mission was won");
        assault.desk.click("missionAnswer.lost");
        assault.desk.click("next");
        VERIFY_CONTAINS(assault.desk.text(), "Leif led the Spears, which were wiped out");

        auto* fate = qobject_cast<QComboBox*>(QApplication::focusWidget());
        for (const auto& [key, text] : {std::pair(Qt::Key_F, "Fled"), {Qt::Key_D, "Dead"}, {Qt::Key_L, "Lives"}}) {
            fate->showPopup();
            QTest::keyClick(fate->view(), key);
            settle();
            QCOMPARE(fate->currentText(), text);
            QVERIFY(!fate->view()->isVisible());
        }
        fate->showPopup();
        QTest::keyClick(fate->view(), Qt::Key_Down);
        QTest::keyClick(fate->view(), Qt::Key_Return);
        QCOMPARE(fate->currentText(), "Fled");
        assault.desk.click("next");
        const Service leif = *std::ranges::find(assault.desk.campaign().service(), "Open the gate", &Service::mission);
        QVERIFY(!leif.missionWon);
        QCOMPARE(featTexts(leif), (QStringList{"Led Spears", "Lost all of Spears"}));
    }

    void aDuelTakesWoundsAndEnterFromAnywhere() {
        const Battlefield field;
        meet(field);
        const std::pair before(field.hero("Leif").hp, field.hero("Hrolf").hp);
        field.find("duelFoe")->setFocus();
        keys("\n");
        VERIFY_CONTAINS(field.log(), "fought a duel");
        press(Qt::Key_Z, Qt::ControlModifier);
        keys("-12\n-3b\n");
        QCOMPARE(std::pair(field.hero("Leif").hp + 12, field.hero("Hrolf").hp + 3), before);
        QVERIFY(field.state().meeting);
        const QString words = playersSee(field).first;
        VERIFY_CONTAINS(words, fill("Leif\n%1 hp", before.first - 12));
        VERIFY_CONTAINS(words, "Hrolf\nWounded");
    }

    void aNegativeNumberIsNeverSplitInTwo() {
        const Battlefield field;
        keys("\n-19\n");
        QCOMPARE(field.box(field.focus()), "-19");
        QVERIFY(!field.hero("Hrolf").now.attacked);
    }

    void thePlayersSeeWhoIsLeftAndEveryNameWhole() {
        const Assault assault([](BattleSetup& setup) {
            must(splitUnit(setup, UnitIx(2), 7));
            setup.forces.units[2].name = "Crossbowmen (Stonebridge Riders)";
        });
        assault.act(action::SetUnit{UnitIx(0), 1});
        const auto [words, cut] = playersSee(assault.desk);
        VERIFY_CONTAINS(words, "Spears\nattack +1 · AC 14\n40 left");
        QCOMPARE(cut, QStringList());
        QVERIFY(emblemOf(UnitKind::Big, "Young red dragon") != emblemOf(UnitKind::Big, "Trolls"));
        QVERIFY(emblemOf(UnitKind::Foot, "Dragon Guard") == emblemOf(UnitKind::Foot));
    }

    void theStartOfTheTimelineHasNoArrivals() {
        // How much more of round 1's column than of the Start column is covered by the units' lanes.
        const auto growth = [](const Battle& battle) {
            const BattleView view = viewOf(battle, Audience::Gm);
            QImage image(900, 400, QImage::Format_RGB32);
            image.fill(Qt::white);
            QPainter painter(&image);
            const Timeline timeline(view, inkFor(QWidget()), image.size());
            timeline.paint(painter);
            const int edge = qRound(timeline.areaOf(1).left());
            int more = 0;
            for (int y = 0; y < image.height(); ++y)
                more +=
                    int{image.pixelColor(edge + 3, y) != Qt::white} - int{image.pixelColor(edge - 3, y) != Qt::white};
            return more;
        };
        Battle battle = must(Battle::begin(Marches().setup(units::id)));
        QVERIFY(growth(battle) < 5);
        must(battle.act(action::Reinforce{{.troops = {{"Monks", FirstSide, 20}}}}));
        QVERIFY(growth(battle) > 15);
    }

    void theFieldAndItsKeysFillTheirRoom() {
        const Assault assault;
        QCOMPARE(assault.desk.find("callForHelp")->y(), assault.desk.find("rollNpcs")->y());
        for (const QSize size : {QSize(1366, 768), QSize(2560, 1400)}) {
            assault.desk.window().resize(size);
            measuresOf(assault.desk.window());
            int covered = 0;
            for (const UnitCard* card : assault.desk.window().findChildren<UnitCard*>())
                covered += card->width() * card->height();
            const QWidget* field = assault.desk.find("field");
            QVERIFY2(covered > field->width() * field->height() / 2, qPrintable(toText(covered)));
            QVERIFY(field->width() > size.width() / 2);
        }
    }

    void aNewTextSizeLooksAsIfItHadAlwaysBeen() {
        Battlefield field;
        keys("\n");
        field.workspace().showSection(Section::Armies);
        field.open();
        Preferences::instance().setTextPercent(130);
        const auto look = [&field] {
            QStringList measures = measuresOf(field.window());
            field.workspace().showSection(Section::Armies);
            return measures << measuresOf(field.window());
        };
        const QStringList changed = look();
        QVERIFY(changed.size() > 20);
        field.reopen();
        QCOMPARE(changed, look());
    }

    void armyNamesAreWholeInLargeText() {
        Preferences::instance().setTextPercent(150);
        Campaign war;
        for (const char* name : {"Bear and Wolf tribes", "Greywatch garrison", "Stonebridge Riders"})
            must(addTroop(war, must(addArmy(war, name)), {"Spears", 1200}));
        const Desk desk(war);
        desk.workspace().showSection(Section::Armies);
        measuresOf(desk.window());
        const auto* list = desk.find<QTableView>("armies");
        for (int row = 0; row < 3; ++row) {
            const QRect room(0, 0, list->columnWidth(0) - theme::em(2), list->rowHeight(row));
            const QString name = list->model()->index(row, 0).data().toString();
            QVERIFY2(room.contains(list->fontMetrics().boundingRect(room, Qt::TextWordWrap, name)), qPrintable(name));
        }
    }

    void theOverviewKeepsArmyNamesWholeInLargeText() {
        Preferences::instance().setTextPercent(150);
        const Desk desk(must(exampleCampaign()));
        desk.window().resize(1366, 700);
        desk.workspace().showSection(Section::Campaign);
        measuresOf(desk.window());
        const auto* table = desk.find<QTableView>("situation");
        QVERIFY(table->columnWidth(0) >= table->fontMetrics().horizontalAdvance("Bear and Wolf tribes") + theme::em(2));
        QCOMPARE(table->horizontalScrollBar()->maximum(), 0);
    }

    void aNewcomerIsToldOfPcsCommandAndColumns() {
        Marches war;
        must(addHero(war.campaign, {.army = war.horde, .name = "Gorm", .stats = {.maxHp = 30}}));
        const Desk desk(war.campaign);
        desk.trigger("newBattleAction");
        VERIFY_CONTAINS(desk.text(), "No hero here is marked as a PC");
        VERIFY_CONTAINS(desk.text(), "Horde: none of its heroes is in command");
        QVERIFY(!desk.text().contains("Dale: none"));

        desk.workspace().showSection(Section::Armies);
        settle();
        QString explained;
        for (const char* name : {"troops", "heroes"}) {
            auto* sheet = desk.find<QTableView>(name);
            for (int column = 0; column < sheet->model()->columnCount(); ++column) {
                sheet->setCurrentIndex(sheet->model()->index(0, column));
                explained += visibleText(sheet->parentWidget());
            }
        }
        for (const char* start :
             {"Worth: What", "Unit size: How", "Hp now: The", "Fighter level: Levels", "Slots: Spell slots"})
            VERIFY_CONTAINS(explained, start);
    }
};

QTEST_MAIN(TrackerPaneTest)
#include "TrackerPaneTest.moc"
