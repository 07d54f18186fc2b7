// What one battle tells the players: nothing that is hidden, and nothing that is false.
#include "core/view/BattleSecrets.h"
#include "core/battle/Muster.h"
#include "core/battle/Outcome.h"
#include "core/battle/Referee.h"
#include "core/battle/RuleSystem.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "core/forecast/Forecast.h"
#include "tests/core/report/Skirmishes.h"
#include "tests/support/BattleSupport.h"

#include <QJsonArray>

using namespace warledger;
using namespace warledger::test;

namespace {

BattleSetup ford(System system) {
    BattleSetup setup{.name = "Ford", .sides = {{{.name = "Dale"}, {.name = "Horde"}}}};
    setup.forces.troops = {{"Pikes", FirstSide, 60}, {"Orcs", SecondSide, 60}, {"Zzwolves", SecondSide, 200}};
    setup.forces.heroes = {{.name = "Leif", .stats = {.pc = true}}, {.name = "Zzgorm", .side = SecondSide}};
    changeSystem(setup, system);
    return setup;
}

/// The wins of each side in the players' forecast.
PerSide<qint64> playersOdds(const Battle& battle) {
    const BattleView view = project(battle, BattleSecrets(battle, {.audience = Audience::Players, .odds = true}), 1);
    const Forecast odds = forecast(view.asKnown ? view.asKnown(battle) : battle, {.runs = 400, .threads = 1});
    return {odds.sides[FirstSide].wins, odds.sides[SecondSide].wins};
}

/// Two even sides, whose tokens and scale stay the same whoever else comes.
BattleSetup evenFord(System system, const Forces& more = {}) {
    BattleSetup setup = ford(tokens::id);
    setup.forces.troops.pop_back();
    setup.forces.heroes.pop_back();
    appendForces(setup.forces, more);
    for (BattleSide& side : setup.sides)
        side.options.edit<TokenSide>().tokens = 10;
    setup.options.edit<UnitSetup>().unitSize = 20;
    setup.houseRules.edit<UnitRules>().breakPoint = 50;
    if (!more.heroes.empty())
        setup.sides[SecondSide].general = HeroIx(1);
    changeSystem(setup, system);
    return setup;
}

/// Whether the sentence says which figure is the greater, or that they are equal.
bool compares(const QString& sentence) {
    static const QRegularExpression claims(
        "(had|with|muster|lost) only| to one|weight of numbers|heavier|as dearly|same number|cheaply|small price");
    return sentence.contains(claims);
}

} // namespace

class BattleSecretsTest : public QObject {
    Q_OBJECT

private slots:
    void aHiddenUnitStaysHiddenWhateverIsChanged() {
        using Change = std::function<void(BattleSetup&)>;
        const Change andBack = [](BattleSetup& setup) {
            changeSystem(setup, tokens::id);
            changeSystem(setup, units::id);
        };
        const Change toNobodyAndBack = [](BattleSetup& setup) {
            setTroopCount(setup, TroopIx(2), 0);
            setTroopCount(setup, TroopIx(2), 200);
        };
        for (const Change& change :
             {andBack, toNobodyAndBack, Change([](BattleSetup& setup) { changeSystem(setup, rated::id); })}) {
            BattleSetup setup = ford(units::id);
            for (BattleUnit& unit : setup.forces.units)
                unit.hidden = unit.name.startsWith("Zz");
            change(setup);
            const BattleView view = viewOf(must(Battle::begin(setup)), Audience::Players);
            QCOMPARE(view.sides[SecondSide].troops.size(), 1U);
            QCOMPARE(view.sides[SecondSide].headcount.value, 60);
        }
    }

    void thePlayersOddsRestOnNoSecret() {
        const Forces ambush{.troops = {{.name = "Zzwolves", .side = SecondSide, .count = 200, .hidden = true}}};
        const Forces late{.troops = {{.name = "Wolves", .side = SecondSide, .count = 200, .arrives = 2}}};
        const Forces warlord{.heroes = {{.name = "Zzgorm",
                                         .side = SecondSide,
                                         .stats = {.attack = 9, .maxHp = 90, .fighterLevel = 12, .charisma = 3},
                                         .supplies = {90},
                                         .hidden = true}}};
        for (const System system : {tokens::id, units::id, rated::id}) {
            Battle battle = must(Battle::begin(evenFord(system)));
            const PerSide<qint64> even = playersOdds(battle);
            QVERIFY(even[FirstSide] > 0 && even[SecondSide] > 0);
            QCOMPARE(playersOdds(must(Battle::begin(evenFord(system, ambush)))), even);
            QCOMPARE(playersOdds(must(Battle::begin(evenFord(system, warlord)))), even);
            if (system != rated::id)
                QCOMPARE(playersOdds(must(Battle::begin(evenFord(system, late)))), even);

            const Modified what = battle.rules().modifiable.front().what;
            must(battle.act(action::AddModifier{"Curse", what, SecondSide, {}, {}, 3}));
            std::ignore = battle.act(action::SetExploits{SecondSide, {rated::Exploit::Ambush}});
            QCOMPARE(playersOdds(battle), even);
            must(battle.act(action::AddModifier{"Blessing", what, FirstSide, {}, {}, 3}));
            QVERIFY(playersOdds(battle)[FirstSide] > even[FirstSide]);
        }
    }

    void thePlayersOddsCanBeHadAtEveryMoment() {
        for (const System system : systems()) {
            for (quint32 seed = 1; seed <= 12; ++seed) {
                const Battle battle = Skirmishes(seed).fight(system);
                const Unknowns unknowns = BattleSecrets(battle, {.audience = Audience::Players}).unknowns();
                for (std::size_t count = 1; count <= std::min<std::size_t>(60, battle.entries().size()); ++count)
                    QVERIFY(forecast(battle.upTo(count).without(unknowns), {.runs = 4, .threads = 1}).runs > 0);
            }
        }
    }

    void aTaleComparesNoRoughFigures() {
        int comparisonsForTheGm = 0;
        for (const System system : systems()) {
            for (quint32 seed = 1; seed <= 25; ++seed) {
                const Battle battle = Skirmishes(seed).fight(system);
                const BattleSecrets secrets(battle, {.audience = Audience::Players},
                                            {{{.rough = seed % 2 == 0}, {.rough = true}}});
                for (const TaleSentence& said : project(battle, secrets, 1000).tale.sentences)
                    QVERIFY2(!compares(said.text), qUtf8Printable(said.text));
                comparisonsForTheGm += compares(viewOf(battle, Audience::Gm, 1000).tale.paragraphs.join(' ')) ? 1 : 0;
            }
        }
        QVERIFY(comparisonsForTheGm > 10);
    }

    void aSideDeclaredDestroyedHasLostEverybody() {
        for (const System system : systems()) {
            Battle battle = must(Battle::begin(ford(system)));
            must(battle.act(action::Declare{{Fate::Destroyed, Fate::Held}, "Flood"}));
            must(autoPlay(battle, Reach::Battle));
            QCOMPARE(outcomeOf(battle).totalCasualties, (PerSide<Count>{60, 0}));
            QCOMPARE(forecast(battle, {.runs = 10}).meanCasualties(FirstSide), 1.0);
            const BattleView view = viewOf(battle, Audience::Gm);
            QCOMPARE(view.sides[FirstSide].casualties.value, 60);
            QCOMPARE(view.sides[FirstSide].casualtyWorking, QStringList{"declared destroyed, so all 60"});
            VERIFY_CONTAINS(view.tale.paragraphs.join(' '), "every soldier");

            const QJsonValue side = battleResultJson(battle).value("sides")[0];
            qint64 lost = side["casualties"]["Pikes"].toInteger();
            for (const QString& unit : side["units"].toObject().keys())
                lost += side["units"][unit]["casualties"].toInteger();
            QCOMPARE(lost, 60);
        }
    }
};

QTEST_MAIN(BattleSecretsTest)
#include "BattleSecretsTest.moc"
