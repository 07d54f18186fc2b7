// The combat tracker, and heroes who lead units.

#include "core/battle/AutoPlay.h"
#include "core/battle/Feats.h"
#include "core/battle/Mending.h"
#include "core/battle/Muster.h"
#include "core/battle/Outcome.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Heroes.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "core/exchange/roster/TypedFighters.h"
#include "core/report/Contents.h"
#include "core/report/Markup.h"
#include "core/view/knowledge/Knowledge.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"

using namespace warledger;
using namespace warledger::test;
using namespace warledger::action;

namespace {

constexpr HeroIx leif(0);
constexpr HeroIx mira(1);
constexpr HeroIx hrolf(2);
constexpr UnitIx pikes(0);
constexpr UnitIx bows(1);
constexpr UnitIx orcs(2);

/// Mira's hp stay on her player's sheet. Hrolf commands the Horde, and nobody Dale.
BattleSetup gate(System system = units::id) {
    BattleSetup setup{
        .name = "The gate", .sides = {{{.name = "Dale"}, {.name = "Horde", .general = hrolf}}}, .seed = 3};
    setup.forces.troops = {
        {"Pikes", FirstSide, 60}, {"Bows", FirstSide, 40}, {"Orcs", SecondSide, 20}, {"Goblins", SecondSide, 80}};
    setup.forces.heroes = {{"Leif", FirstSide, {.maxHp = 24, .pc = true, .charisma = 2}, {24}},
                           {"Mira", FirstSide, {.tracked = false, .pc = true, .charisma = -1}},
                           {"Hrolf", SecondSide, {.maxHp = 30, .charisma = 3}, {30}}};
    setup.options.edit<UnitSetup>().unitSize = 20;
    changeSystem(setup, system);
    return setup;
}

/// A battle, and what a GM types into its tracker.
struct Sitting {
    explicit Sitting(const BattleSetup& setup = gate()) : battle(must(Battle::begin(setup))) {}

    const Tracker& tracker() const { return battle.tracker(); }
    FighterIx ix(const QString& name) const {
        for (FighterIx each = 0; each < tracker().fighters.size(); ++each) {
            if (nameOf(battle, tracker().fighters[each]) == name)
                return each;
        }
        throw std::runtime_error("no fighter is named " + name.toStdString());
    }
    const Fighter& who(const QString& name) const { return tracker().fighters[ix(name)]; }
    void act(const Action& action) { must(battle.act(action)); }
    void add(const QString& typed) { act(must(readTypedFighters(typed, battle, {})).joining); }
    void hp(const QString& name, const QString& typed) { act(must(readTypedHp(typed, battle, ix(name)))); }
    void condition(const QString& name, const QString& typed) { act(must(readTypedCondition(typed, who(name)))); }
    void initiative(const QString& name, int value) { act(who(name).named(SetFighter{.initiative = value})); }
    void next() { act(nextTurn(battle)); }
    QString acting() const {
        const std::optional<FighterIx> now = actingFighter(battle);
        return fill("%1 %2", tracker().fight.round, now ? nameOf(battle, tracker().fighters[*now]) : "-");
    }
    qsizetype conditions(const QString& name) const { return std::ssize(tracker().fight.find(ix(name))->conditions); }
    void roll(int value) { act(Roll{battle.pendingRolls().at(0).key, value}); }
    QString log(Audience audience) const {
        QStringList lines;
        for (const RoundView& round : viewOf(battle, audience).rounds) {
            for (const LogLine& line : round.lines)
                lines << line.text << line.sum;
        }
        return lines.join('\n');
    }
    QString report(Audience audience) const {
        return must(markdownOf(battleReport(viewOf(battle, audience)), {})).text;
    }
    int morale(UnitIx unit) const { return pendingRally(battle, unit).target.total; }

    Battle battle;
};

} // namespace

class TrackerTest : public QObject {
    Q_OBJECT

private slots:
    void foesAreTypedAsOnARoster_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("summary");
        QTest::newRow("catalogue") << "4 ogres" << "4 × Ogre · AC 14 · 18 hp";
        QTest::newRow("own hp") << "2 Ogres hp 25" << "2 × Ogre · AC 14 · 25 hp";
        QTest::newRow("own AC") << "2 ogres AC 17" << "2 × Ogre · AC 17 · 18 hp";
        QTest::newRow("figures") << "Zorvath, AC 17, 40 hp, hidden" << "Zorvath · AC 17 · 40 hp · hidden";
        QTest::newRow("HD") << "3 gloomwolves HD 2 ally" << "3 × Gloomwolf · 9 hp · ally";
        QTest::newRow("unknown") << "quorl" << "Quorl · no hp known, so damage is added up";
    }
    void foesAreTypedAsOnARoster() {
        QFETCH(QString, typed);
        QFETCH(QString, summary);
        QCOMPARE(must(readTypedFighters(typed, Sitting().battle, {})).summary, summary);
    }

    void whatCannotJoinIsRefused() {
        Sitting table;
        table.add("leif, MIRA");
        table.add("2 ogres");
        table.add("1 Ogre");
        QCOMPARE(table.who("Ogre 3").foe.side, SecondSide);
        VERIFY_CONTAINS(refusal(table.battle.act(JoinFight{{leif}})), "Leif is in the fight already");
        VERIFY_CONTAINS(refusal(readTypedFighters("500 orcs", table.battle, {})), "From 1 to 100");
        VERIFY_CONTAINS(refusal(table.battle.act(ChangeHp{hrolf, {}, -1})), "Hrolf is not in the fight");
        VERIFY_CONTAINS(refusal(table.battle.act(ChangeHp{{}, "Troll", -1})), "Troll is not in the fight");
        VERIFY_CONTAINS(refusal(readTypedHp("--2", table.battle, 0)), "Type -7");
    }

    void hpChangeByWhatIsTyped() {
        Sitting table;
        table.add("Leif, Mira");
        table.add("ogre");
        table.add("quorl");
        for (const auto& [typed, left] : {std::pair("-7", 17), {"+4", 21}, {"+40", 24}, {"9", 9}, {"−99", 0}}) {
            table.hp("Leif", typed);
            QCOMPARE(table.battle.suppliesOf(leif).hp, left);
        }
        for (const auto& [typed, left] : {std::pair("30", 30), {"-7", 23}, {"+40", 30}, {"-99", 0}, {"+2", 2}}) {
            table.hp("Ogre", typed);
            QCOMPARE(table.who("Ogre").foeHp(), left);
            QCOMPARE(table.who("Ogre").foeIsDown, left == 0);
        }
        for (const char* name : {"Mira", "Quorl"}) {
            table.hp(name, "-50");
            QVERIFY(!isDown(table.battle, table.who(name)));
            table.hp(name, "0");
            QVERIFY(isDown(table.battle, table.who(name)));
            table.hp(name, "+3");
            QVERIFY(!isDown(table.battle, table.who(name)));
        }
        QCOMPARE(table.who("Quorl").damage, 47);
        table.battle.undo();
        QVERIFY(table.who("Quorl").foeIsDown);
    }

    void theFightSharesTheFieldsRounds() {
        Sitting table;
        table.add("Leif, Hrolf");
        table.add("ogre");
        table.initiative("Ogre", 9);
        table.initiative("Hrolf", 15);
        table.hp("Ogre", "0");
        QCOMPARE(table.acting(), "1 Hrolf");
        table.next();
        QCOMPARE(table.acting(), "1 Leif");
        table.next();
        QCOMPARE(table.acting(), "1 -");
        VERIFY_CONTAINS(refusal(table.battle.act(nextTurn(table.battle))), "Finish the round on the field");
        must(autoPlay(table.battle, Reach::Round));
        QCOMPARE(table.acting(), "2 Hrolf");
        // The field may finish first, and then nobody here loses a turn.
        must(autoPlay(table.battle, Reach::Round));
        QCOMPARE(table.acting(), "2 Hrolf");
        table.next();
        table.next();
        QCOMPARE(table.acting(), "3 Hrolf");
    }

    void conditionsRunOutWhereTheyBegan() {
        Sitting table(gate(tokens::id));
        table.add("Leif, Mira, Hrolf");
        table.next();
        table.condition("Leif", "stunned 1");
        table.condition("Hrolf", "prone");
        for (int turn = 0; turn < 3; ++turn) {
            QCOMPARE(table.conditions("Leif"), 1);
            table.next();
        }
        QCOMPARE(table.acting(), "2 Mira");
        QCOMPARE(table.conditions("Leif"), 0);
        VERIFY_CONTAINS(table.log(Audience::Players), "Leif: no longer stunned.");
        QCOMPARE(table.conditions("Hrolf"), 1);
        table.condition("Hrolf", "-Prone");
        QCOMPARE(table.conditions("Hrolf"), 0);
    }

    void aCommanderWhoDropsFallsInTheBattle() {
        Sitting table;
        table.act(JoinFight{likelyFighters(table.battle)});
        table.add("Old Tam hp 5 commander ally");
        QCOMPARE(table.morale(orcs), 10);
        table.initiative("Leif", 20);
        table.hp("Hrolf", "-30");
        QCOMPARE(table.morale(orcs), 7);
        QCOMPARE(table.log(Audience::Players).count(QRegularExpression("Hrolf fell|felled Hrolf")), 1);
        table.hp("Old Tam", "-5");
        QVERIFY(unitState(table.battle)->sides[FirstSide].commanderStatus == CommanderStatus::Fallen);
        table.act(Withdraw{SecondSide});
        VERIFY_CONTAINS(table.report(Audience::Players), "Felled by Leif");
        const QString tale = viewOf(table.battle, Audience::Players).tale.paragraphs.join(' ');
        QVERIFY2(tale.contains(QRegularExpression("Leif[^.]*Hrolf")), qUtf8Printable(tale));
    }

    void thePlayersLearnNoSecretFromIt() {
        const auto told = [](bool withSecrets, int hp) {
            Sitting table;
            table.add("Leif");
            table.add(fill("2 ogres AC %1 hp %2", hp / 5, hp));
            table.initiative("Leif", 20);
            if (withSecrets) {
                table.add("2 Zzassassins hp 9 hidden");
                table.condition("Zzassassin 1", "invisible 1");
                table.hp("Zzassassin 2", "-9");
            }
            table.hp("Ogre 1", "-7");
            table.hp("Ogre 2", "0");
            table.act(Withdraw{SecondSide});
            QString text = table.log(Audience::Players) + table.report(Audience::Players);
            for (const FighterView& fighter : viewOf(table.battle, Audience::Players).fight.order)
                text += fill("%1 %2 %3", fighter.name, fighter.hp.value_or(-1), fighter.ac.value_or(-1));
            return text;
        };
        QCOMPARE(told(true, 90), told(false, 60));
        VERIFY_CONTAINS(told(false, 60), "Leif wounded Ogre 1.");
    }

    void aHiddenFoesTurnAndWoundsMoveNothingOnThePlayersScreen() {
        Sitting table;
        table.add("Leif");
        table.initiative("Leif", 20);
        table.roll(6);
        table.add("assassin hp 9 hidden");
        table.hp("Assassin", "-2");
        table.next();
        const FightView fight = viewOf(table.battle, Audience::Players).fight;
        QVERIFY(!fight.hasLatestWord && fight.order.size() == 1 && fight.order.front().acting);
        QVERIFY(viewOf(table.battle, Audience::Gm).fight.hasLatestWord);
    }

    void aDuelHasTheTrackerToItself() {
        Sitting table(gate(tokens::id));
        table.add("2 ogres");
        while (table.battle.phase() != TokenPhase::Duels) {
            for (const PendingRoll& pending : table.battle.pendingRolls()) {
                if (!pending.optional)
                    table.act(Roll{pending.key, pending.dice.highest()});
            }
            std::ignore = table.battle.act(Proceed{});
        }
        table.act(MeetFoe{leif, hrolf, true});
        QCOMPARE(table.tracker().fight.members.size(), 2U);
        table.hp("Hrolf", "-99");
        VERIFY_CONTAINS(refusal(table.battle.act(SettleDuel{DuelResult::Passed})), "Blows have been struck");
        must(autoPlay(table.battle, Reach::Round));
        QCOMPARE(table.acting(), "1 Ogre 1");
        VERIFY_CONTAINS(table.log(Audience::Gm), "Leif fought a duel with Hrolf.");
        QCOMPARE(table.log(Audience::Gm).count("Hrolf fell."), 1);
    }

    void mendingKeepsEveryBlow() {
        Sitting table;
        table.roll(6);
        table.roll(1);
        table.add("Leif, Hrolf");
        must(autoPlay(table.battle, Reach::Turn));
        table.hp("Leif", "-7");
        const Battle mended = must(mend(table.battle, {.entry = 1, .value = 1})).battle;
        QCOMPARE(mended.suppliesOf(leif).hp, 17);
    }

    void aUnitUsesTheBetterCha() {
        BattleSetup setup = gate();
        setup.sides[FirstSide].options.edit<UnitSide>().commanderCha = 1;
        setLeader(setup.forces, pikes, "Leif");
        setLeader(setup.forces, bows, "Mira");
        Sitting table(setup);
        QCOMPARE(std::pair(table.morale(pikes), table.morale(bows)), std::pair(9, 8));
        table.act(SetCommander{FirstSide, CommanderStatus::Fallen});
        QCOMPARE(std::pair(table.morale(pikes), table.morale(bows)), std::pair(9, 6));
        table.act(Lead{bows, leif});
        QCOMPARE(std::pair(table.morale(pikes), table.morale(bows)), std::pair(7, 9));
        table.act(SetHp{leif, 0});
        QCOMPARE(table.morale(bows), 7);
        VERIFY_CONTAINS(refusal(table.battle.act(Lead{orcs, mira})), "not on the same side");
        QVERIFY(must(readBattleFile(writeBattleFile(table.battle))).state() == table.battle.state());
        setup.forces.units[orcs].leader = "Leif";
        VERIFY_CONTAINS(refusal(Battle::begin(setup)), "Orcs: its leader must be a hero of its side");
    }

    void aLeaderStaysWithTheStackThroughSetUp() {
        BattleSetup setup = gate();
        setLeader(setup.forces, pikes, "Leif");
        const auto led = [&] { return std::ranges::count(setup.forces.units, QString("Leif"), &BattleUnit::leader); };
        for (const Count count : {900, 400, 60}) {
            setTroopCount(setup, TroopIx(0), count);
            QCOMPARE(led(), 1);
        }
        must(splitUnit(setup, pikes, 2));
        must(mergeUnits(setup, UnitIx(1), pikes));
        QCOMPARE(led(), 1);
        setup.forces.heroes[leif].arrives = 2;
        Sitting table(setup);
        QCOMPARE(table.morale(pikes), 7);
        must(autoPlay(table.battle, Reach::Round));
        QCOMPARE(table.morale(pikes), 9);
        removeHero(setup, leif);
        QCOMPARE(led(), 0);
    }

    void thePlayerRollsForTheUnit() {
        Sitting table;
        table.act(Lead{pikes, leif});
        table.roll(6);
        table.roll(1);
        must(autoPlaySide(table.battle, FirstSide));
        QVERIFY(unitState(table.battle)->units[bows].acted && !unitState(table.battle)->units[pikes].acted);
        must(autoPlaySide(table.battle, SecondSide));
        table.act(Activate{pikes});
        table.act(Aim{*automaticTarget(table.battle, pikes)});
        QCOMPARE(viewOf(table.battle, Audience::Players).prompts.at(0).player, "Leif");
        QVERIFY(isPlayersRoll(table.battle, table.battle.pendingRolls().at(0)));
    }

    void aUnitsDeedsAndItsEndAreItsLeaders() {
        Sitting table;
        table.act(Lead{pikes, leif});
        table.roll(6);
        table.roll(1);
        table.act(Activate{pikes});
        table.act(Aim{orcs});
        table.roll(20);
        table.add("Mira");
        table.add("Zzspy hp 3 hidden");
        table.add("ogre");
        table.initiative("Mira", 9);
        table.hp("Zzspy", "-3");
        table.hp("Ogre", "0");
        table.act(SetUnit{pikes, 3, UnitCondition::Wiped});
        table.act(Withdraw{SecondSide});

        Campaign campaign;
        const BattleId id = must(recordBattle(campaign, table.battle, false));
        const Battle& battle = table.battle;
        const Aftermath aftermath = proposeAftermath(campaign, id, battle);
        QVERIFY(!aftermath.heroes[leif].fate && aftermath.heroes[mira].fate);
        must(applyAftermath(campaign, aftermath, battle));
        const auto careers = [](const Campaign& war) {
            QStringList texts;
            for (const Service& service : war.service())
                texts << featTexts(service);
            return texts.join("; ");
        };
        QCOMPARE(careers(campaign), "Led Pikes; Wiped out Orcs; Lost all of Pikes; Felled Zzspy, Ogre");
        QCOMPARE(careers(knowledgeOf(campaign, Audience::Players).campaign()),
                 "Led Pikes; Wiped out Orcs; Lost all of Pikes; Felled Ogre");
    }
};

QTEST_MAIN(TrackerTest)
#include "TrackerTest.moc"
