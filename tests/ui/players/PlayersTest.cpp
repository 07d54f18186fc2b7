#include "core/battle/AutoPlay.h"
#include "core/battle/Muster.h"
#include "core/battle/Wording.h"
#include "core/example/Example.h"
#include "tests/support/Systems.h"
#include "tests/ui/fight/Battlefield.h"
#include "ui/players/PlayerScreen.h"
#include "ui/players/PlayerScreenPresenter.h"

#include <QDialog>

using namespace warledger;
using namespace warledger::test;

namespace {

PlayerScreenPresenter& openScreen(const Desk& desk) {
    desk.trigger("playerScreenAction");
    PlayerScreenPresenter& presenter = *desk.workspace().findChild<PlayerScreenPresenter*>();
    presenter.screen()->resize(480, 270);
    return presenter;
}

/// Every word that the screen paints now.
QString words(const PlayerScreenPresenter& presenter) {
    settle();
    presenter.screen()->grab();
    return presenter.screen()->accessibleDescription();
}

const BattleView& viewOn(const PlayerScreenPresenter& presenter) {
    settle();
    return *std::get<BattleScene>(presenter.screen()->scene()).view;
}

QString wholeRecap(PlayerScreenPresenter& presenter, BattleId battle) {
    QString all;
    presenter.startRecap(battle);
    for (int step = 0; step < presenter.recapSteps(); ++step) {
        presenter.setRecapStep(step);
        all += words(presenter) + '\n';
    }
    return all;
}

} // namespace

// Nothing of the GM's can be put on the screen.
static_assert(!std::is_constructible_v<TimelineScene, BattleView> && !std::is_default_constructible_v<BattleScene>);
static_assert(!std::is_assignable_v<decltype((std::declval<WarScene&>().war)), CampaignView>);

class PlayersTest : public QObject {
    Q_OBJECT

private slots:
    void followsTheBattleAndUndo() {
        const Battlefield field([](BattleSetup& setup) { setup.forces.heroes.front().name = "<b>R&D</b> %1"; });
        const PlayerScreenPresenter& presenter = openScreen(field);
        const QString opening = words(presenter);
        for (const QString& expected : {QString("Where do you fight?"), QString("<b>R&D</b> %1"),
                                        QString("+5 to attack\n1d6 more damage\nduel on 1–4")})
            VERIFY_CONTAINS(opening, expected);

        must(field.document().play(field.id(), [](Battle& battle) { return battle.act(action::Proceed{}); }));
        VERIFY_CONTAINS(words(presenter), "d20");
        VERIFY_CONTAINS(words(presenter), "+ for +1");

        must(field.document().play(field.id(), [](Battle& battle) { return autoPlay(battle, Reach::Battle); }));
        QVERIFY(tokenView(viewOn(presenter)).sides[SecondSide].tokens < 7);
        QVERIFY(presenter.screen()->isAnimating());
        VERIFY_CONTAINS(words(presenter), viewOn(presenter).headline);

        field.trigger("undoAction");
        QCOMPARE(tokenView(viewOn(presenter)).sides[SecondSide].tokens, 7);
        VERIFY_CONTAINS(words(presenter), "Round 1");

        field.workspace().showSection(Section::Armies);
        VERIFY_CONTAINS(words(presenter), "Round 1");

        field.workspace().showBattle(field.id());
        must(field.document().play(field.id(), [](Battle& battle) { return autoPlay(battle, Reach::Battle); }));
        settle();
        applyAftermathOn(field.window());
        field.workspace().showSection(Section::Armies);
        settle();
        QVERIFY(std::holds_alternative<WarScene>(presenter.screen()->scene()));
    }

    void tellsEachRollAndAsksOnlyForThoseThatCount() {
        const Battlefield field;
        field.click("showPlayers");
        const PlayerScreenPresenter& presenter = *field.workspace().findChild<PlayerScreenPresenter*>();
        const auto act = [&](const Action& action) {
            must(field.document().play(field.id(), [&](Battle& battle) { return battle.act(action); }));
        };
        const HeroIx jon = heroNamed(field.battle(), "Jon");
        act(action::Proceed{});
        VERIFY_CONTAINS(words(presenter), "The heroes attack");
        act(action::Roll{{TokenRoll::Attack, 1, static_cast<int>(jon)}, 8});
        VERIFY_CONTAINS(words(presenter), "8 + 5 attack bonus + 5 engagement = 18");
        QVERIFY(!words(presenter).contains("Deed"));
        act(action::ChooseDeed{jon, 5});
        VERIFY_CONTAINS(words(presenter), "Jon led a charge.");
        field.click("playersTimeline");
        QVERIFY(words(presenter).contains("Jon led a charge.") && !words(presenter).contains("d20"));
        field.click("playersFollow");

        must(field.document().play(field.id(), [](Battle& battle) { return autoPlay(battle, Reach::AllRolls); }));
        act(action::Proceed{});
        QCOMPARE(words(presenter).count("Chance of a duel"), 2); // Leif and Jon, and no NPC
    }

    void theTollMountsAndTheTaleEndsIt() {
        const Battlefield field;
        PlayerScreenPresenter& presenter = openScreen(field);
        VERIFY_CONTAINS(words(presenter), "65 strong");
        must(field.document().play(field.id(),
                                   [](Battle& battle) { return battle.act(action::SetTokens{SecondSide, 3}); }));
        VERIFY_CONTAINS(words(presenter), "28 left · 37 lost");

        must(field.document().play(field.id(), [](Battle& battle) { return autoPlay(battle, Reach::Battle); }));
        const QString opening = viewOn(presenter).tale.paragraphs.value(0, "no tale");
        QVERIFY(!words(presenter).contains(opening));
        QTRY_VERIFY_WITH_TIMEOUT(words(presenter).contains(opening), 60'000);
        QVERIFY(wholeRecap(presenter, field.id()).trimmed().endsWith(viewOn(presenter).tale.paragraphs.last()));
    }

    void theNumberNeededDoesNotGiveAwayTheArmour() {
        const auto screenAgainst = [](int armour, bool shown) {
            const Battlefield field([armour](BattleSetup& setup) {
                changeSystem(setup, units::id);
                for (BattleUnit& unit : setup.forces.units)
                    unit.creature = {.ac = unit.side == FirstSide ? armour : 13, .attack = 1};
            });
            Settings settings = field.campaign().settings();
            settings.playersSeeStatistics = shown;
            settings.descendingAc = true;
            must(field.document().put("Show", settings));
            must(field.document().play(field.id(), [](Battle& battle) -> Status {
                for (const PendingRoll& pending : battle.pendingRolls())
                    WL_TRY(battle.act(action::Roll{pending.key, pending.side == SecondSide ? 6 : 1}));
                const auto ours = std::ranges::find(battle.forces().units, SecondSide, &BattleUnit::side);
                return battle.act(
                    {action::Activate{UnitIx(static_cast<std::size_t>(ours - battle.forces().units.begin()))},
                     action::Aim{UnitIx(0)}});
            }));
            return words(openScreen(field));
        };
        const QString hidden = screenAgainst(15, false);
        VERIFY_CONTAINS(hidden, "Attack on");
        VERIFY_CONTAINS(hidden, "THAC0 18 · AC 6");
        QCOMPARE(hidden, screenAgainst(12, false));
        VERIFY_CONTAINS(screenAgainst(15, true), "14 or over");
    }

    void oddsOnlyIfTheGmShowsThem() {
        const Battlefield field;
        const PlayerScreenPresenter& presenter = openScreen(field);
        QVERIFY(!viewOn(presenter).showsOdds && !words(presenter).contains("to win"));
        field.click("playersOdds");
        QTRY_VERIFY_WITH_TIMEOUT(words(presenter).contains("% to win"), 120'000);
        field.click("playersOdds");
        QVERIFY(!words(presenter).contains("to win"));
    }

    void secretsStaySecret() {
        Campaign campaign = must(exampleCampaign());
        QStringList secrets;
        // Every other NPC, so that both systems' battles have some of each.
        int turn = 0;
        const Campaign original = campaign;
        for (Hero hero : original.heroes()) {
            if (!hero.stats.pc && ++turn % 2 == 0) {
                hero.hidden = true;
                campaign.put(hero);
                secrets.append(hero.name);
            }
        }
        QVERIFY(secrets.size() > 1);
        Desk desk(campaign);
        PlayerScreenPresenter& presenter = openScreen(desk);
        QString seen = words(presenter);
        QStringList told;
        for (const BattleId id : presenter.recapChoices()) {
            const QString recap = wholeRecap(presenter, id);
            const BattleView gm = viewOf(desk.campaign(), id, must(desk.document().battle(id)), Audience::Gm);
            VERIFY_CONTAINS(recap, gm.name);
            for (const SideView& side : gm.sides)
                for (const HeroView& hero : side.heroes)
                    told.append(hero.name);
            seen += recap;
        }
        for (const QString& secret : secrets)
            QVERIFY2(!seen.contains(secret), qPrintable(secret));
        QVERIFY(std::ranges::any_of(secrets, [&](const QString& secret) { return told.contains(secret); }));
        for (const Hero& hero : campaign.heroes())
            if (hero.stats.pc && told.contains(hero.name))
                VERIFY_CONTAINS(seen, hero.name);
    }

    void hiddenUnitsNotesArmiesAndBattles() {
        Battlefield field([](BattleSetup& setup) {
            setup.system = units::id;
            setup.options.edit<UnitSetup>().sizing = Sizing::ByCreature;
            setup.forces.troops.push_back({.name = "Lurkers", .side = FirstSide, .count = 37, .hidden = true});
            formUnits(setup);
        });
        PlayerScreenPresenter& presenter = openScreen(field);
        must(field.document().play(field.id(), [](Battle& battle) -> Status {
            WL_TRY(battle.act(action::Note{"The ford is trapped", true}));
            WL_TRY(battle.act(action::Note{"Rain sets in", false}));
            return autoPlay(battle, Reach::Round);
        }));
        const QString recap = wholeRecap(presenter, field.id());
        VERIFY_CONTAINS(recap, "Militia");
        VERIFY_CONTAINS(recap, "Rain sets in");
        QVERIFY(!recap.contains("Lurkers") && !recap.contains("trapped"));

        Army tribes = *field.campaign().find(field.army("Bear and Wolf tribes"));
        field.click("playersChart");
        VERIFY_CONTAINS(words(presenter), tribes.name);
        tribes.hidden = true;
        must(field.document().put("Hide", tribes));
        QVERIFY(!words(presenter).contains(tribes.name));
        field.click("playersFollow");
        QVERIFY(!words(presenter).contains(tribes.name));

        BattleRecord record = *field.campaign().find(field.id());
        record.hidden = true;
        must(field.document().put("Hide", record));
        settle();
        QVERIFY(!std::holds_alternative<BattleScene>(presenter.screen()->scene()));
        QVERIFY(presenter.recapChoices().empty());
        field.window().closeCampaign();
        QVERIFY(std::ranges::none_of(QApplication::topLevelWidgets(),
                                     [](const QWidget* window) { return window->objectName().startsWith("player"); }));
    }
};

QTEST_MAIN(PlayersTest)
#include "PlayersTest.moc"
