#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Mending.h"
#include "core/battle/Muster.h"
#include "core/battle/Outcome.h"
#include "core/battle/Wording.h"
#include "core/campaign/Document.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/Plan.h"
#include "core/campaign/Rosters.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "core/exchange/roster/CsvExport.h"
#include "core/exchange/roster/TypedLine.h"
#include "core/forecast/Explanation.h"
#include "core/systems/units/AbilityChoices.h"
#include "core/view/BattleView.h"
#include "core/view/SystemView.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"

#include <random>

using namespace warledger;
using namespace warledger::test;
using namespace warledger::action;

namespace {

/// A unit of AC 13, attack +0, 5 HD and morale 8, in a battle file.
QString stack(const QString& name, const QString& kind = "foot", const QString& abilities = {}) {
    return fillExactly(
        R"({"name": "%1", "kind": "%2", "ac": 13, "attack": 0, "hd": 5, "count": 50, "morale": 8, "abilities": "%3"})",
        name, kind, abilities);
}

Result<Battle> fileOf(const QStringList& north, const QStringList& south,
                      const QString& rounds = R"({"initiative": [6, 1]})", const QString& northKeys = {},
                      const QString& southKeys = {}) {
    return readBattleFile(
        fillExactly(R"({"format": "warledger-battle", "version": 1, "name": "A field", "system": "units",
        "sides": [{%4"name": "North", "units": [%1]}, {%5"name": "South", "units": [%2]}], "rounds": [%3]})",
                    north.join(','), south.join(','), rounds, northKeys, southKeys)
            .toUtf8());
}

const units::UnitState& unitOf(const Battle& battle, const QString& name) {
    return unitState(battle)->units[unitNamed(battle, name)];
}

TargetOption optionOf(const Battle& battle, const QString& unit, const QString& target) {
    const std::vector<TargetOption> options = targetOptions(battle, unitNamed(battle, unit));
    return *std::ranges::find(options, unitNamed(battle, target), &TargetOption::target);
}

int needs(const Battle& battle, const QString& unit, const QString& target) {
    return optionOf(battle, unit, target).attack.needed();
}

int holdsOn(const Battle& battle, const QString& unit) {
    return pendingRally(battle, unitNamed(battle, unit)).needed();
}

void roll(Battle& battle, int value) {
    must(battle.act(Roll{battle.pendingRolls().at(0).key, value}));
}

/// Every unit that is left passes, and North wins the next initiative.
void toNextRound(Battle& battle) {
    while (battle.phase() == UnitPhase::Turns)
        must(battle.act({Activate{readyUnits(battle).at(0)}, Pass{}}));
    roll(battle, 6);
    roll(battle, 1);
}

QString toldOf(const Battle& battle, Audience audience = Audience::Gm) {
    QStringList lines;
    for (const RoundView& round : viewOf(battle, audience).rounds) {
        for (const LogLine& line : round.lines)
            lines << line.text << line.sum;
    }
    return lines.join('\n');
}

class Chance {
public:
    int below(int most) { return static_cast<int>(m_engine() % static_cast<unsigned>(most)); }
    std::optional<int> perhaps(int least) { return below(2) == 0 ? std::optional(least + below(3)) : std::nullopt; }

    Ability ability(const QString& name, AbilityOwner owner) {
        for (;;) {
            const Ability made =
                tidied({name, static_cast<AbilityTiming>(below(3)), static_cast<AbilityEffect>(below(11)), below(5) - 2,
                        static_cast<AbilityTarget>(below(3)), below(3), kinds(), perhaps(1), perhaps(1), perhaps(2),
                        below(2) == 0, 1 + below(9)},
                       owner);
            if (validate({made}, owner))
                return made;
        }
    }

    BattleSetup setup() {
        BattleSetup setup{.name = "Any", .sides = {{{.name = "North"}, {.name = "South"}}}, .seed = m_engine()};
        for (int line = 0; line < 6; ++line) {
            TroopStats stats{.kind = static_cast<UnitKind>(below(7)), .attack = 3, .mindless = below(5) == 0};
            for (int nth = below(3); nth > 0; --nth)
                stats.abilities.push_back(ability(fillExactly("Trick %1", nth), AbilityOwner::Troops));
            setup.forces.troops.push_back({.name = fillExactly("Line %1", line),
                                           .side = static_cast<Side>(line / 3),
                                           .count = 2 + below(4),
                                           .stats = stats,
                                           .arrives = line == 5 ? perhaps(2) : std::nullopt});
        }
        for (BattleSide& side : setup.sides)
            side.options.edit<UnitSide>() = {0, below(3) == 0, below(3) == 0, below(4) == 0, below(3) == 0};
        auto& rules = setup.houseRules.edit<UnitRules>();
        rules.maxRounds = 8;
        rules.meleeLock = below(2) == 0;
        rules.lastStand = below(2) == 0;
        rules.rallyCostsAction = below(2) == 0;
        rules.unitRecovery = below(3) == 0;
        rules.surpriseRounds = 1 + below(2);
        changeSystem(setup, units::id);
        return setup;
    }

private:
    std::vector<UnitKind> kinds() {
        std::vector<UnitKind> some;
        for (int left = below(4) - 1; left > 0; --left)
            some.push_back(static_cast<UnitKind>(below(7)));
        return some;
    }
    std::mt19937 m_engine{25};
};

BattleSetup setupOfLines(const QStringList& north, const QStringList& south) {
    BattleSetup setup{.name = "Typed", .sides = {{{.name = "North"}, {.name = "South"}}}};
    for (const Side side : bothSides) {
        for (const QString& line : side == FirstSide ? north : south) {
            const ImportedTroop troop = must(readTypedTroop(line, {})).row.troop;
            setup.forces.troops.push_back({troop.name, side, troop.count, troop.stats});
        }
    }
    changeSystem(setup, units::id);
    return setup;
}

double chanceOf(const BattleSetup& setup, Side side) {
    return forecast(must(Battle::begin(setup)), {.runs = 1500}).chances().win[side];
}

} // namespace

class AbilityTest : public QObject {
    Q_OBJECT

private slots:
    void theShortFormIsReadAsItIsTyped_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* typed, const char* expected) { QTest::newRow(typed) << typed << expected; };
        row("Breath: 2 HITS on 3 enemies, Recharge 5–6", "Breath: 2 hits on 3 foes, every 3 rounds");
        row("regenerate;fear", "Regeneration: restore 1 HD each round; Fear: -1 morale to all foes");
        row("pikes +2 against cavalry", "pikes: +2 attack against cavalry");
        row("Hedge: strikes back at riders, fast", "Hedge: strikes back at cavalry or fast monsters");
        row("Lances: +3 to hit in round 1", "Lances: +3 attack in the first round");
        row("Horn: rally a friend, once a battle, free", "Horn: rally on a friend, once, free");
        row("Curse: −1 AC for 2 rounds", "Curse: -1 AC to a foe for 2 rounds");
        row("Breath: 2 hits on tuesdays", "Breath: \"on tuesdays\" is not understood.");
        row("Breath: 2 hits on 2 friends", "Breath: Harm is done to foes.");
        row("Breath: 0 hits", "Breath: The number of HD must be from 1 to 10000, not 0.");
        row("Breath: 1 hit for 2 rounds", "Breath: Only a modifier lasts for some rounds.");
        row("Heal: restore 1 each round, once", "Heal: Only an action has uses or a recharge, or is free.");
        row("A: 1 hit; a: disarray", "Two actions are named A.");
    }
    void theShortFormIsReadAsItIsTyped() {
        QFETCH(QString, typed);
        QFETCH(QString, expected);
        const Result<Abilities> read = readAbilities(typed);
        QCOMPARE(read ? shortForm(*read) : read.error().message, expected);
    }

    void everyAbilityComesBackFromItsShortForm() {
        Chance chance;
        for (int trial = 0; trial < 600; ++trial) {
            const AbilityOwner owner = trial % 4 == 0 ? AbilityOwner::Hero : AbilityOwner::Troops;
            const Abilities made{chance.ability("Once %1, free", owner)};
            QVERIFY2(readAbilities(shortForm(made), owner).value_or(Abilities()) == made, qPrintable(shortForm(made)));
        }
    }

    void aBreathHitsSeveralAndRecharges() {
        Battle battle = must(fileOf({stack("Dragon", "flyer", "Breath: 2 hits on 2 foes, every 2 rounds, 2 uses")},
                                    {stack("A"), stack("B"), stack("C")}));
        const UseAbility breath{"breath", {unitNamed(battle, "C"), unitNamed(battle, "A")}};
        must(battle.act(Activate{UnitIx(0)}));
        VERIFY_CONTAINS(refusal(battle.act(UseAbility{"Breath", {UnitIx(1), UnitIx(2), UnitIx(3)}})), "only 2");
        VERIFY_CONTAINS(refusal(battle.act(UseAbility{"Breath", {UnitIx(0)}})), "can do nothing to the Dragon");
        VERIFY_CONTAINS(refusal(battle.act(UseAbility{"Bite"})), "no action named");
        must(battle.act(breath));
        roll(battle, 6);
        QCOMPARE(rollerName(battle, battle.pendingRolls().at(0).key), "A");
        roll(battle, 6);
        QCOMPARE(unitOf(battle, "A").hits + unitOf(battle, "C").hits, 4);
        QCOMPARE(unitState(battle)->turn, SecondSide);
        VERIFY_CONTAINS(toldOf(battle), "Dragon used Breath on ");

        toNextRound(battle);
        VERIFY_CONTAINS(refusal(battle.act({Activate{UnitIx(0)}, breath})), "ready in round 3");
        QVERIFY(automaticChoice(battle, UnitIx(0)).is<Aim>());
        toNextRound(battle);
        must(battle.act({Activate{UnitIx(0)}, UseAbility{"Breath", {unitNamed(battle, "B")}}}));
        VERIFY_CONTAINS(abilityNotes(battle, UnitIx(0)).join(' '), "(used up)");
    }

    void trollsRegenerateAndFearGoesWithItsCause() {
        Battle battle = must(fileOf({stack("Trolls", "big", "regenerate"), stack("Wraiths", "flyer", "fear"),
                                     stack("Ghosts", "flyer", "Dread: -2 morale to foes")},
                                    {stack("Men")}));
        QCOMPARE(holdsOn(battle, "Men"), 6);
        must(battle.act({SetUnit{UnitIx(0), 2}, SetUnit{UnitIx(2), 0, UnitCondition::Routed}}));
        QCOMPARE(holdsOn(battle, "Men"), 7);
        QCOMPARE(holdsOn(battle, "Wraiths"), 8);
        toNextRound(battle);
        QCOMPARE(unitOf(battle, "Trolls").hits, 1);
        VERIFY_CONTAINS(toldOf(battle), "Trolls regained 1 HD.");
        must(battle.act(SetUnit{UnitIx(0), 5, UnitCondition::Wiped}));
        toNextRound(battle);
        QCOMPARE(unitOf(battle, "Trolls").hits, 5);
    }

    void pikesStrikeBackAtACharge() {
        Battle battle =
            must(fileOf({stack("Knights", "cavalry", "charge"), stack("Squires")},
                        {stack("Pikes", "foot", "Pikes: +2 against cavalry; Pikes: strikes back at cavalry")}));
        QCOMPARE(needs(battle, "Knights", "Pikes"), 11);
        QVERIFY(!optionOf(battle, "Pikes", "Knights").legal);
        must(battle.act({Activate{UnitIx(0)}, Aim{UnitIx(2)}}));
        roll(battle, 1);
        QVERIFY(optionOf(battle, "Pikes", "Knights").legal);
        QCOMPARE(needs(battle, "Pikes", "Knights"), 11);
        QCOMPARE(needs(battle, "Pikes", "Squires"), 13);
        toNextRound(battle);
        QCOMPARE(needs(battle, "Knights", "Pikes"), 13);
        QVERIFY(abilitiesInPlay(battle, UnitIx(0)).empty() && abilitiesInPlay(battle, UnitIx(2)).size() == 2);

        const auto lastCard = [&](Audience audience) {
            return battle.system()->view->print(viewOf(battle, audience)).cards.back().text;
        };
        VERIFY_CONTAINS(lastCard(Audience::Gm), "Pikes: strikes back at cavalry.");
        QVERIFY(!lastCard(Audience::Players).contains("strikes back"));
    }

    void aWallStandsUntilItIsBreached() {
        Battle battle = must(fileOf({stack("Rams", "siege"), stack("Orcs"), stack("Bats", "flyer")}, {stack("Guard")},
                                    R"({"initiative": [6, 1]})", {}, R"("walls": true,)"));
        QCOMPARE(needs(battle, "Orcs", "Guard"), 17);
        QCOMPARE(needs(battle, "Bats", "Guard"), 13);
        QCOMPARE(holdsOn(battle, "Guard"), 10);
        VERIFY_CONTAINS(refusal(battle.act({Activate{UnitIx(1)}, Batter{}})), "Only a siege engine");
        for (int left = 4; left > 0; --left) {
            QCOMPARE(unitState(battle)->sides[SecondSide].wall, left);
            must(battle.act({Activate{UnitIx(0)}, automaticChoice(battle, UnitIx(0))}));
            roll(battle, 13);
            toNextRound(battle);
        }
        QCOMPARE(needs(battle, "Orcs", "Guard"), 13);
        QCOMPARE(holdsOn(battle, "Guard"), 8);
        VERIFY_CONTAINS(toldOf(battle, Audience::Players), "was breached.");
    }

    void aPlaceKeepsItsHighGround() {
        const auto document = Document::inMemory();
        const auto planAt = [&](const QString& place) {
            auto plan = std::make_unique<Plan>(*document, must(Plan::create(*document, {})));
            plan->reload();
            must(plan->set({}, [](BattleSetup& setup) { changeSystem(setup, units::id); }));
            plan->reload();
            must(plan->setPlace(place));
            plan->reload();
            return plan;
        };
        const auto isHigh = [&](const QString& place, Side side) {
            return planAt(place)->setup().sides[side].options.get<UnitSide>().highGround;
        };
        must(planAt("Crag")->set(
            {}, [](BattleSetup& setup) { setup.sides[SecondSide].options.edit<UnitSide>().highGround = true; }));
        QVERIFY(isHigh("Crag", SecondSide) && !isHigh("Crag", FirstSide) && !isHigh("Ford", SecondSide));
    }

    void surpriseNightHighGroundAndAFlank() {
        Battle battle = must(fileOf({stack("Bows", "archer"), stack("Elves", "archer", "sees in the dark")},
                                    {stack("Men"), stack("Bats", "flyer")}, {}, R"("surprise": true,)",
                                    R"("night": true, "highGround": true,)"));
        QCOMPARE(needs(battle, "Bows", "Men"), 17);
        QCOMPARE(needs(battle, "Elves", "Men"), 13);
        QCOMPARE(needs(battle, "Men", "Bows"), 11);
        QCOMPARE(needs(battle, "Bats", "Bows"), 13);
        QCOMPARE(holdsOn(battle, "Bows"), 7);
        must(battle.act({Activate{UnitIx(1)}, Aim{UnitIx(2), false, true}}));
        roll(battle, 10);
        VERIFY_CONTAINS(toldOf(battle), "10 + 2 flank = 12 against AC 13");
        QCOMPARE(needs(battle, "Elves", "Men"), 13);
        must(battle.act({Activate{UnitIx(0)}, Pass{}}));
        QCOMPARE(battle.round(), 2);
        QVERIFY(battle.phase() == UnitPhase::Initiative);
        QCOMPARE(writeBattleFile(must(readBattleFile(writeBattleFile(battle)))), writeBattleFile(battle));
    }

    void aFileSaysAllOfIt() {
        const QStringList north{stack("Dragon", "flyer", "Breath: 1 hit on 2 foes, free; Heat: 1 hit each round")};
        const QStringList south{stack("A"), stack("B")};
        const QString mage = R"("heroes": [{"name": "Mira", "attack": 0, "hp": 9, "casterLevel": 9, "slots": [0, 0, 9],
                                "spells": ["Healing: restore 2, level 3"]}],)";
        const QString rounds = R"({"initiative": [6, 1], "turns": [
            {"unit": "Dragon", "abilities": [{"name": "Breath", "morale": [2, 3]}], "target": "B", "flank": true, "attack": 11, "morale": 4},
            {"unit": "A"}, {"unit": "B"}]},
            {"morale": 12, "actions": [{"type": "cast", "caster": "Mira", "name": "healing", "target": "B", "after": ["morale.1"]}]})";
        const Battle battle = must(fileOf(north, south, rounds, {}, mage));
        QCOMPARE(unitOf(battle, "A").hits, 1);
        QCOMPARE(unitOf(battle, "B").hits, 1);
        QVERIFY(unitOf(battle, "B").condition == UnitCondition::Disarray);
        QVERIFY(must(readBattleFile(writeBattleFile(battle))).state() == battle.state());
        QVERIFY(knownSpells(battle, HeroIx(0)).size() == 1);
        VERIFY_CONTAINS(refusal(fileOf({stack("X", "foot", "Bite: hard")}, south)),
                        "abilities: Bite: Say what it does");
    }

    void anyBattleOfTricksIsTheSameInAForecastAFileAndAStore() {
        Chance chance;
        for (int trial = 0; trial < 60; ++trial) {
            const Battle opening = must(Battle::begin(chance.setup()));
            RunEnds ends;
            opening.state()->playRuns(opening.forces(), {5, trial, trial + 1}, ends);
            Battle played = opening;
            must(autoPlay(played, Reach::Battle, KeyedDice::seedOfRun(5, static_cast<quint64>(trial))));
            QVERIFY(ends.runs.at(0).fates == played.progress().fates);
            QCOMPARE(ends.runs.at(0).round, played.round());
            for (const Side side : bothSides)
                QCOMPARE(
                    ends.runs.at(0).perMilleLost[side],
                    divideRounded(outcomeOf(played).totalCasualties[side] * 1000, played.forces().headcount(side)));
            QVERIFY(must(Battle::resume(played.setup(), played.steps(), played.cursor())).state() == played.state());
            QCOMPARE(battleResultJson(must(readBattleFile(writeBattleFile(played)))), battleResultJson(played));
            QVERIFY(!toldOf(played, Audience::Players).isEmpty());

            const auto die =
                std::ranges::find_if(played.entries(), [](const Entry* entry) { return entry->awaited.has_value(); });
            if (trial % 6 == 0 && die != played.entries().end()) {
                const Mend same{static_cast<std::size_t>(die - played.entries().begin()),
                                (*die)->action.as<Roll>()->value};
                QVERIFY(must(mend(played, same)).battle.state() == played.state());
            }
        }
    }

    void aHiddenUnitsAbilityIsNotNamed() {
        Battle battle = must(fileOf({stack("Wyrm", "flyer", "Dragonfire: 1 hit"), stack("Orcs")}, {stack("Men")}));
        must(battle.act({HideUnit{UnitIx(0)}, Activate{UnitIx(0)}, UseAbility{"Dragonfire"}}));
        VERIFY_CONTAINS(toldOf(battle, Audience::Players), "An unseen force used an ability on the Men.");
        QVERIFY(!toldOf(battle, Audience::Players).contains("Dragonfire"));
    }

    void aTypedLineFindsTheNearestType_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* typed, const char* expected) { QTest::newRow(typed) << typed << expected; };
        row("1 dragon", "AC 20 · HD 12");
        row("1 young red dragon", "as the catalogue's Young dragons");
        row("1 dragon AC 17", "AC 17 · HD 12");
        row("12 trolls regenerate", "12 × trolls · worth 8");
        row("12 cave trolls of the north", "HD 6");
        row("12 trolls attack", "HD 6");
        row("5 hags that regenerate and cause fear", "Regeneration, Fear");
        row("2 hydras: AC 15, HD 8; Bite: 1 hit on 3 foes", "HD 8 · attack +7 · Bite");
        row("30 dragon cultists", "not in the catalogue, so an ordinary soldier's AC 13 and HD 1");
        row("9 giant rats", "ordinary soldier's");
        row("1 kraken AC 18", "ordinary soldier's HD 1");
    }
    void aTypedLineFindsTheNearestType() {
        QFETCH(QString, typed);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(summaryOf(must(readTypedTroop(typed, {}))), expected);
    }

    void exportAndImportKeepAbilitiesAndSpells() {
        Campaign campaign;
        const ArmyId army = must(addArmy(campaign, "North"));
        const TroopStats dragon = Catalogue().find("Dragons")->stats;
        const HeroStats mage{.spells =
                                 must(readAbilities("Fire \"ball\": 2 hits, level 3; Bless: +1", AbilityOwner::Hero))};
        must(addTroop(campaign, army, {"Wyrms", 2, dragon}));
        must(addTroop(campaign, army, {"Trolls", 9, {}}));
        must(addHero(campaign, {.army = army, .name = "Mira", .stats = mage}));
        for (const QByteArray& table : {troopsCsv(campaign, army, 1), ledgerCsv(campaign, army)}) {
            const RosterImport read = interpret(must(readSheet(table)));
            QVERIFY(!dragon.abilities.empty() && read.rows.at(0).troop.stats == dragon);
            QVERIFY(read.rows.at(1).troop.stats.abilities.empty());
        }
        QVERIFY(interpret(must(readSheet(heroesCsv(campaign, army)))).rows.at(0).hero.stats.spells == mage.spells);
    }

    void theOddsCountAbilitiesAndWalls() {
        BattleSetup setup = setupOfLines({"100 Orcs: AC 13, HD 1, ML 8"}, {"100 Men: AC 13, HD 1, ML 8"});
        QVERIFY(std::abs(chanceOf(setup, SecondSide) - 0.5) < 0.05);
        setup.system->meet(setup, {SideSituation(), SideSituation{.behindWalls = true}});
        QVERIFY(chanceOf(setup, SecondSide) > 0.85);
        VERIFY_CONTAINS(whyLopsided(setup, SecondSide, {.runs = 500}), "Walls");
        QVERIFY(chanceOf(setupOfLines({"100 Orcs: AC 13, HD 1, ML 8; regenerate"}, {"100 Men: AC 13, HD 1, ML 8"}),
                         FirstSide) > 0.7);
    }

    void theOddsNameTheCauseThatMatters_data() {
        QTest::addColumn<QString>("favourite");
        QTest::addColumn<QString>("cause");
        QTest::newRow("reach") << "100 Light cavalry: AC 14, HD 1, ML 8"
                               << "cause is that no unit of South can reach the cavalry of North.";
        QTest::newRow("armour") << "100 Guards: AC 21, HD 1, ML 8" << "cause is that the AC of North is better by 8.";
        QTest::newRow("numbers") << "300 Guards: AC 14, HD 1, ML 8" << "North has 30 HD against 10";
    }
    void theOddsNameTheCauseThatMatters() {
        QFETCH(QString, favourite);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(
            whyLopsided(setupOfLines({favourite}, {"100 Men: AC 13, HD 1, ML 8"}), FirstSide, {.runs = 500}), cause);
    }

    void aWalkoverHasItsCausesToo() {
        const BattleSetup setup = setupOfLines({"200 orcs", "12 trolls", "1 dragon", "3 catapults", "40 wolf riders"},
                                               {"111 warriors", "26 slingers"});
        VERIFY_CONTAINS(whyLopsided(setup, FirstSide, {.runs = 300}), "above all that");
    }

    void theRemediesSpareTheWinner() {
        BattleSetup setup = setupOfLines({"100 Orcs: AC 13, HD 1, mindless"}, {"100 Men: AC 13, HD 1, mindless"});
        setup.options.edit<UnitSetup>().unitSize = 10;
        formUnits(setup);
        const auto now = [&] { return forecast(must(Battle::begin(setup)), {.runs = 500}); };
        QVERIFY(isRuinous(now()));
        const std::vector<MeasuredRemedy> remedies = remediesFor(setup, {.runs = 500});
        QVERIFY(!remedies.empty());
        for (const MeasuredRemedy& remedy : remedies)
            remedy.change.apply(setup);
        QVERIFY(!isRuinous(now()));
        QVERIFY(remediesFor(setup, {.runs = 500}).empty());
    }
};

QTEST_GUILESS_MAIN(AbilityTest)
#include "AbilityTest.moc"
