#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Circumstances.h"
#include "core/battle/RuleBook.h"
#include "core/battle/ServiceRecord.h"
#include "core/campaign/Battles.h"
#include "core/campaign/CampaignCircumstances.h"
#include "core/campaign/CampaignRules.h"
#include "core/campaign/Places.h"
#include "core/campaign/Plan.h"
#include "core/campaign/Rosters.h"
#include "core/exchange/HouseRulesFile.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "core/forecast/Advice.h"
#include "core/forecast/Balancer.h"
#include "core/forecast/OneRoll.h"
#include "core/systems/rated/Rules.h"
#include "core/systems/tokens/Choices.h"
#include "core/systems/tokens/Wording.h"
#include "core/systems/units/Choices.h"
#include "core/view/BattleView.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/Support.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace warledger;
using namespace warledger::test;

namespace {

Result<Battle> battleOf(const QString& system, const QString& rules, const QString& north, const QString& south,
                        const QString& more = {}) {
    return readBattleFile(
        QString(R"({"format": "warledger-battle", "version": 1, "name": "Ford", "system": "%1", "houseRules": {%2},
        "sides": [{"name": "North", %3}, {"name": "South", %4}] %5})")
            .arg(system, rules, north, south, more.isEmpty() ? more : ", " + more)
            .toUtf8());
}

Result<Battle> tokenBattle(const QString& rules, const QString& more = {}) {
    return battleOf("tokens", rules,
                    R"("troops": [{"name": "Spears", "count": 100}], "general": "Leif",
           "heroes": [{"name": "Leif", "attack": 4, "hp": 60, "fighterLevel": 6, "pc": true}])",
                    R"("troops": [{"name": "Axes", "count": 75}], "obstacle": true, "homes": true, "magicRounds": 1)",
                    more);
}

Result<Battle> unitBattle(const QString& rules, const QString& more = {}) {
    const QString units =
        R"("units": [{"name": "%1 foot", "kind": "foot", "ac": 13, "attack": 1, "hd": 4, "morale": 8, "count": 80},
        {"name": "%1 bows", "kind": "archer", "ac": 12, "attack": 1, "hd": 3, "morale": 7, "count": 60}])";
    return battleOf("units", rules, units.arg("North"), units.arg("South"), more);
}

Result<Battle> ratedBattle(const QString& rules, const QString& more = {}) {
    return battleOf(
        "rated", rules,
        R"("troops": [{"name": "Spears", "count": 1300}], "class": "good", "circumstances": ["higherGround"])",
        R"("troops": [{"name": "Axes", "count": 1000}], "class": "good")", more);
}

const QString fourLevels =
    R"("levels": [{"name": "Reserves", "attack": -5, "damageDice": -2}, {"name": "Engaged", "duelOn": 2},
    {"name": "Thick of things", "attack": 5, "damageDice": 1, "duelOn": 4}, {"name": "Forlorn hope", "attack": 9, "damageDice": 3, "duelOn": 6}])";
const QString ownDeeds = R"("deeds": [{"bonus": 2, "name": "Steals the colours", "told": "stole the {colours|flag}"},
    {"bonus": 2, "name": "Calls out the chief", "effect": "vengeance"}, {"bonus": 2, "name": "Holds the line"}])";

QString bookText(System system, const HouseRules& rules) {
    QString text;
    for (const RuleSection& section : ruleBook(system, rules)) {
        for (const RuleSentence& sentence : section.sentences)
            text += (sentence.ours ? "◆" : "") + sentence.text + '\n';
    }
    return text;
}

/// The next value within the field's bounds, for a number or for dice.
QJsonValue nextValue(const RuleField& rule) {
    if (rule.type == RuleField::Type::Dice)
        return "d14";
    return rule.value.toInt() + (rule.value.toInt() < rule.most ? 1 : -1);
}

QString highGround(const QString& effect) {
    return fill(R"("circumstances": [{"name": "Crags", "side": "South", "effects": [%1]}])", effect);
}

double southWins(const Battle& battle) {
    return forecast(battle, {.runs = 3000}).chances().win[SecondSide];
}

struct TwoArmies {
    Campaign war;
    ArmyId north = must(addArmy(war, "North"));
    ArmyId south = must(addArmy(war, "South"));
    TroopId spears = must(addTroop(war, north, {"Spears", 100}));
    TroopId axes = must(addTroop(war, south, {"Axes", 80}));
    PlaceId pass = war.put(Place{.name = "Pass"});
    CircumstanceId crags = war.put(CampaignCircumstance{
        {}, "Crags", {{tokens::id, TokenModified::BattleRoll, 2}, {units::id, Modified::Attack, 1}}, {pass}});
};

} // namespace

class HouseRulesTest : public QObject {
    Q_OBJECT
private slots:
    void aTokenBattleFollowsTheGmsDiceLevelsAndDeeds() {
        const QString rules =
            R"("battleDice": "d12", "fullTokens": 12, "damageDie": "d4", "firstTokenAt": 5, "pointsPerToken": 4, "levelsPerPoint": 3,
            "leadBonus": 2, "obstaclePenalty": 4, "magicBonus": 3, "moraleDice": "3d6", "homesMorale": 5, "lossPenalty": 2, "routsOnMissBy": 9, )" +
            fourLevels + ',' + ownDeeds;
        const Battle battle = must(tokenBattle(
            rules, R"("rounds": [{"engagement": {"Leif": "forlorn hope"}, "attack": {"Leif": 3}, "damage": {"Leif": 16},
            "deeds": {"Leif": 1}, "battle": [12, 1], "morale": [null, 13]}])"));
        // 3 + 4 + 9 = 16 gives +2 and 1 + 3 dice. 12 tokens stand against 9.
        const HeroIx leif = heroNamed(battle, "Leif");
        QCOMPARE(battle.entryFor({TokenRoll::Damage, 1, leif.value})->awaited->dice, (Dice{4, 4}));
        QCOMPARE(battle.suppliesOf(leif).hp, 44);
        // North has 12 + 2 levels + 2 hero + 6 lead − 4 = 18, which takes 4. South has 1 + 3, which takes none.
        // South needs 7 + 2 + 5 − 2 × 4 = 6, and its miss by 7 is a withdrawal.
        QCOMPARE(
            battleResultJson(battle)["rounds"][0],
            QJsonValue(QJsonDocument::fromJson(
                           R"({"battleTotal": [18, 4], "lost": [0, 4], "tokens": [12, 5], "moraleTarget": [null, 6]})")
                           .object()));
        QVERIFY(tokenState(battle)->sides[SecondSide].isWithdrawing());

        QCOMPARE(ServiceRecord(battle).of(leif).deeds.at(0).told, "stole the {colours|flag}");
        Battle ended = battle;
        must(autoPlay(ended, Reach::Battle));
        const BattleView view = viewOf(ended, Audience::Gm);
        VERIFY_CONTAINS(view.rounds.front().story.join(' '), "Leif stole the {colours|flag}.");
        VERIFY_CONTAINS(view.tale.paragraphs.join(' '), "stole the {colours|flag}");
        QCOMPARE(must(readBattleFile(writeBattleFile(ended))).state(), ended.state());
        VERIFY_CONTAINS(QString::fromUtf8(writeBattleFile(ended)), R"("Leif": "Forlorn hope")");
    }

    void aDeedIsWhatItsRowSays() {
        Battle battle = must(tokenBattle(ownDeeds, R"("rounds": [{"attack": {"Leif": 20}}])"));
        const HeroIx leif(0);
        QCOMPARE(battle.pendingRoll({TokenRoll::Deed, 1, 0}).value().dice, (Dice{1, 3}));
        VERIFY_CONTAINS(refusal(battle.act(action::ChooseDeed{leif, 4})), "from 1 to 3");
        QCOMPARE(tokenRules(battle).deed(2, 3), (Deed{1, 6})); // a published deed keeps its own tale wherever it stands
        for (const int row : {1, 2}) {
            Battle chosen = battle;
            must(chosen.act({action::ChooseDeed{leif, row}, action::Proceed{}}));
            QCOMPARE(mayDuel(chosen, leif), row == 2);
        }
        const Battle lesser = must(tokenBattle(ownDeeds, R"("rounds": [{"attack": {"Leif": 8}}])"));
        QVERIFY(!lesser.pendingRoll({TokenRoll::Deed, 1, 0}));
    }

    void aHeroBeyondTheLastLevelTakesTheLast() {
        BattleSetup setup =
            must(tokenBattle(R"("levels": [{"name": "Rear", "attack": -2}, {"name": "Front", "attack": 3, "duelOn": 3}],
            "attackBands": [{"from": 1, "bonus": -1, "damageDice": 2}, {"from": 10, "bonus": 0}, {"from": 20, "bonus": 3}])"))
                .setup();
        setup.forces.heroes.front().engagement = Engagement::Thick;
        Battle battle = must(Battle::begin(setup));
        VERIFY_CONTAINS(refusal(battle.act(action::Engage{HeroIx(0), Engagement::Thick})), "only 2 levels");
        must(battle.act(action::Proceed{}));
        QCOMPARE(neededText(battle, battle.pendingRolls().front()), "any roll for −1, 3+ for +0, 13+ for +3");
        QCOMPARE(must(readBattleFile(writeBattleFile(battle))).forces().heroes.front().engagement, Engagement::Engaged);
    }

    void aUnitBattleFollowsTheGmsDiceAndTargets() {
        const Battle battle =
            must(unitBattle(R"("attackDice": "2d6", "moraleDice": "d8", "initiativeDice": "d10", "hitTakes": 2,
            "targets": {"foot": {"archer": 1, "foot": 2}, "archer": {"archer": 0}})"));
        QCOMPARE(battle.pendingRolls().front().dice, d10);
        const std::vector<TargetOption> byFoot = targetOptions(battle, unitNamed(battle, "North foot"));
        QCOMPARE(byFoot[0].whyNot, "The enemy's big monsters and archers must be attacked first.");
        QVERIFY(byFoot[1].legal);
        QCOMPARE(neededText(byFoot[1].attack), "11 or over");
        QCOMPARE(targetOptions(battle, unitNamed(battle, "North bows"))[1].whyNot,
                 "By the house rules, archers cannot attack archers.");
        QCOMPARE(neededText(pendingRally(battle, UnitIx(0))), "7 or under"); // its morale is 8, but an 8 fails

        Battle played = battle;
        for (const Side side : bothSides)
            must(played.act(action::Roll{{UnitRoll::Initiative, 1, side}, 10 - side}));
        must(played.act(
            {action::Activate{UnitIx(0)}, action::Aim{UnitIx(3)}, action::Roll{{UnitRoll::Attack, 1, 0}, 11}}));
        QCOMPARE(unitState(played)->units[3].hits, 2);
    }

    void aRatedBattleFollowsTheGmsTables() {
        const QString rules =
            R"("dice": "2d6", "classes": {"good": {"rating": 85}}, "circumstances": {"higherGround": 3}, "mercyLosses": 25,
            "ratios": [{"ratio": 1.25, "bonus": 2}], "tacticRolls": {"attack": {"attack": 1}},
            "margins": [{"from": 1, "loser": {"percent": 5}}, {"from": 6, "winner": {"percent": 2}, "loser": {"percent": 70, "move": "routs"}}])";
        const QJsonObject result = battleResultJson(
            must(ratedBattle(rules, R"("tactics": ["attack", "attack"], "roll": [8, 7], "mercy": true)")));
        // 8 + 85 + 2 + 3 + 1 against 7 + 85 + 1. Attack against attack still costs each 10 points.
        QCOMPARE(result["margin"], 6);
        QCOMPARE(result["sides"][0]["casualties"]["Spears"], 156);
        QCOMPARE(result["sides"][1]["casualties"]["Axes"], 200);
        QCOMPARE(result["sides"][1]["fate"], "routed");
        VERIFY_CONTAINS(refusal(ratedBattle(rules, R"("roll": [13, 7])")), "2d6");

        // North is 5 ahead. It routs South whenever its dice are the higher, and a loser that holds makes a draw.
        const Battle battle = must(ratedBattle(rules));
        int higher = 0;
        int ties = 0;
        for (int all = 0; all < 6 * 6 * 6 * 6; ++all) {
            const int difference = all % 6 + all / 6 % 6 - all / 36 % 6 - all / 216;
            higher += difference > 0 ? 1 : 0;
            ties += difference == -5 ? 1 : 0;
        }
        QCOMPARE(rated::chancesOf(rated::stateOf(battle)).win[FirstSide], static_cast<double>(higher) / (1296 - ties));
        // After a 4 for North, South needs under 4 to be routed, and with a 9 both roll again.
        Battle half = battle;
        must(half.act({action::Proceed{}, action::Proceed{}, action::Roll{{rated::hundred, 1, FirstSide}, 4}}));
        QCOMPARE(rated::chancesOf(rated::stateOf(half)).win[FirstSide], (3 + 4.0 * higher / (1296 - ties)) / 36);
    }

    void everyDieAndNumberIsInTheRuleBook() {
        // These are printed with the table of ratios.
        const QStringList inTables{"furtherRatio", "furtherBonus"};
        for (const System system : {tokens::id, units::id, rated::id}) {
            HouseRules usual;
            usual.edit<UnitRules>().unitRecovery = true;
            for (const RuleField& rule : houseRuleList(system, usual)) {
                if (rule.section.isEmpty() || rule.isTable() || rule.value.isBool() || inTables.contains(rule.key))
                    continue;
                HouseRules rules = usual;
                must(setHouseRule(rules, system, rule.key, nextValue(rule)));
                const QStringList before = bookText(system, usual).split('\n');
                QVERIFY2(bookText(system, rules) != bookText(system, usual), qPrintable(rule.key));
                for (const QString& sentence : bookText(system, rules).split('\n'))
                    QVERIFY2(before.contains(sentence) || sentence.startsWith("◆"), qPrintable(sentence));
            }
        }
    }

    void everyTokenDieAndNumberMovesTheOdds() {
        // Automatic play has no duels and no plans.
        const QStringList unused{"duelDice", "refusalCost", "mostPlans"};
        const Battle usual = must(tokenBattle({}));
        const Forecast before = forecast(usual, {.runs = 2000, .threads = 1});
        for (const RuleField& rule : houseRuleList(tokens::id, {})) {
            if (rule.section.isEmpty() || rule.isTable())
                continue;
            BattleSetup setup = usual.setup();

            must(setHouseRule(setup.houseRules, tokens::id, rule.key, nextValue(rule)));
            QVERIFY2((forecast(must(Battle::begin(setup)), {.runs = 2000, .threads = 1}) == before) ==
                         unused.contains(rule.key),
                     qPrintable(rule.key));
        }
    }

    void manyDiceAreAllRolled() {
        qint64 sum = 0;
        for (int round = 0; round < 1000; ++round)
            sum += KeyedDice(1).roll({TokenRoll::Damage, round}, {20, 64});
        QVERIFY2(std::abs(sum - 650'000) < 10'000, qPrintable(toText(sum)));
    }

    void badRulesAreRefusedWithTheCause_data() {
        QTest::addColumn<QString>("system");
        QTest::addColumn<QString>("rules");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* system, const char* rules, const char* cause) {
            QTest::newRow(rules) << system << rules << cause;
        };
        row("tokens", R"("battleDice": "twelve")", "battleDice: Dice are written like d12 or 2d6, and not “twelve”");
        row("tokens", R"("battleDice": "d1")", "from 2 to 100, not 1");
        row("tokens", R"("damageDie": "2d4")", "damageDie: This is one die");
        row("tokens", R"("pointsPerToken": 0)", "pointsPerToken must be from 1");
        row("tokens", R"("levels": [{"name": "Only"}])", "levels must have from 2 to 6 rows, not 1");
        row("tokens", R"("levels": [{"name": "Rear"}, {"name": "rear"}])", "levels, row 2: Two rows have “rear”");
        row("tokens", R"("levels": [{"name": "Rear"}, {}])", "levels, row 2: A name is needed");
        row("tokens", R"("attackBands": [{"from": 9}, {"from": 3}])", "attackBands, row 2: The rows must rise");
        row("tokens", R"("attackBands": [])", "from 1 to 12 rows");
        row("units", R"("targets": {"foot": {"archer": 9}})", "targets, foot: archer must be from 0 to 7, not 9");
        row("units", R"("targets": {"feet": {}})", "unknown key \"feet\"");
        row("rated", R"("dice": "2d100")", "at most 1296 ways");
        row("rated", R"("classes": {"poor": {"from": 90}})", "The rows must rise");
        row("rated", R"("margins": [{"winner": {"move": "routs"}}])", "winner.move cannot be \"routs\"");
    }
    void badRulesAreRefusedWithTheCause() {
        QFETCH(QString, system);
        QFETCH(QString, rules);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(refusal(system == "tokens"  ? tokenBattle(rules)
                                : system == "units" ? unitBattle(rules)
                                                    : ratedBattle(rules)),
                        cause);
    }

    void aCircumstanceIsInTheSumsForWhomAndWhileItLasts() {
        Battle battle = must(tokenBattle(
            {},
            highGround(
                R"({"what": "battleRoll", "value": -3, "whom": "foe", "rounds": 1}, {"what": "morale", "value": 9, "whom": "both"})")));
        const auto terms = [&](const Itemised& sum) { return termsText(sum, battle.modifierLabels()); };
        VERIFY_CONTAINS(terms(battleBonusOf(battle, FirstSide)), "−3 Crags");
        QVERIFY(!terms(battleBonusOf(battle, SecondSide)).contains("Crags"));
        must(autoPlay(battle, Reach::Round));
        QCOMPARE(battle.round(), 2);
        QVERIFY(!terms(battleBonusOf(battle, FirstSide)).contains("Crags"));
        for (const Side side : bothSides)
            VERIFY_CONTAINS(terms(moraleTargetOf(battle, side)), "+9 Crags");
        QCOMPARE(viewOf(battle, Audience::Gm).sides[SecondSide].circumstances.last(),
                 "Crags (the foe's battle roll −3 in round 1; both sides' morale +9)");
        QVERIFY(!viewOf(battle, Audience::Players).sides[SecondSide].circumstances.join(' ').contains("Crags"));

        const Battle units = must(unitBattle({}, highGround(R"({"what": "attack", "value": 4, "kind": "archer"})")));
        QCOMPARE(targetOptions(units, unitNamed(units, "South bows")).front().attack.bonus.total, 5);
        QCOMPARE(targetOptions(units, unitNamed(units, "South foot")).front().attack.bonus.total, 1);
        VERIFY_CONTAINS(refusal(tokenBattle({}, highGround(R"({"what": "initiative", "value": 1})"))),
                        "Crags: Initiative plays no part in a token battle");
    }

    void aCircumstanceCountsInTheOddsTheBalancerAndOneRoll() {
        const std::vector<std::pair<Battle, Battle>> pairs{
            {must(tokenBattle({})), must(tokenBattle({}, highGround(R"({"what": "battleRoll", "value": 5})")))},
            {must(unitBattle({})), must(unitBattle({}, highGround(R"({"what": "armour", "value": 5})")))},
            {must(ratedBattle({})), must(ratedBattle({}, highGround(R"({"what": "total", "value": 40})")))}};
        for (const auto& [plain, helped] : pairs) {
            const double gain = southWins(helped) - southWins(plain);
            QVERIFY(gain > 0.15);
            const std::vector<Worth> worths = adviseWorth(helped.setup(), {.runs = 3000});
            QVERIFY(std::abs(worths.back().win.change - gain) < 1e-9 && worths.back().what == "Crags");
            const auto firstVictory = [](const Battle& battle) {
                const OneRollTable table = oneRollTable(forecast(battle, {.runs = 3000}), SecondSide);
                return std::ranges::find_if(table.rows,
                                            [](const OneRollTable::Row& row) { return row.grade > Grade::Draw; })
                    ->from;
            };
            QVERIFY(firstVictory(helped) < firstVictory(plain) - 10);
        }
        const auto needed = [](const Battle& battle) {
            return must(balance(battle.setup(), TroopIx(1), SecondSide, 0.5, {.runs = 1000})).best.count;
        };
        QVERIFY(needed(pairs[0].second) < needed(pairs[0].first));
    }

    void aPlaceCarriesItsCircumstancesForTheDefender() {
        TwoArmies w;
        must(setHome(w.war, w.north, w.pass, 1));
        const std::unique_ptr<Document> document = Document::inMemory(w.war);
        Plan plan(*document, must(Plan::create(*document, w.north)));
        const auto holders = [&] {
            plan.reload();
            return PerSide<bool>{hasCircumstance(plan.setup(), w.crags, FirstSide),
                                 hasCircumstance(plan.setup(), w.crags, SecondSide)};
        };
        std::ignore = holders();
        must(plan.setPlace("Plain"));
        QCOMPARE(holders(), (PerSide<bool>{false, false}));
        must(plan.setPlace("Pass"));
        QCOMPARE(holders(), (PerSide<bool>{true, false}));
        must(plan.chooseArmy(FirstSide, 0, w.south));
        QCOMPARE(holders(), (PerSide<bool>{false, true}));

        // A plan follows the campaign's circumstance, and a battle that has begun keeps its own copy.
        const auto change = [&](int value) {
            must(document->put({}, CampaignCircumstance{
                                       w.crags, "Cliffs", {{tokens::id, TokenModified::BattleRoll, value}}, {w.pass}}));
            plan.reload();
        };
        change(3);
        must(plan.storeAnd({}, [&](Campaign& war) { return beginBattle(war, plan.id()); }));
        change(7);
        const Battle battle = must(document->battle(plan.id()));
        QCOMPARE(termsText(battleBonusOf(battle, SecondSide), battle.modifierLabels()), "+2 lead in tokens, +3 Cliffs");

        must(document->change({}, [&](Campaign& war) { return removePlace(war, w.pass); }));
        QVERIFY(document->campaign().table<CampaignCircumstance>().find(w.crags)->places.empty());
        VERIFY_CONTAINS(refusal(document->put({}, CampaignCircumstance{{}, "cliffs"})),
                        "already a circumstance named Cliffs");
    }

    void aPlanFollowsTheCampaignsRulesUnlessItHasItsOwn() {
        TwoArmies w;
        BattleSetup setup = newSetup(w.war, "Ford", tokens::id, {{{w.north}, {w.south}}}, 1);
        setup.houseRules.edit<UnitRules>().lastStand = true;
        const BattleId planned = must(planBattle(w.war, setup, 1));
        HouseRules rules;
        rules.edit<TokenRules>().fullTokens = 12;
        rules.edit<UnitRules>().hitTakes = 2;
        setHouseRules(w.war, rules);
        const HouseRules& now = w.war.find(planned)->draft.value().houseRules;
        QCOMPARE(now.get<TokenRules>().fullTokens, 12);
        QVERIFY(now.get<UnitRules>() == setup.houseRules.get<UnitRules>());
    }

    void aChangedTableIsWordedByWhatDiffers() {
        const auto text = [](const Result<Battle>& battle, const QString& key) {
            const std::vector<RuleField> rules = houseRuleList(must(battle).system(), battle->setup().houseRules);
            return std::ranges::find(rules, key, &RuleField::key)->valueText;
        };
        QCOMPARE(text(tokenBattle(fourLevels), "levels"), "Forlorn hope (attack +9, damage dice +3, duel on 6)");
        QCOMPARE(text(tokenBattle(R"("deeds": [{"name": "Sings"}])"), "deeds"),
                 "Sings (bonus 1); without 12 of the published rows");
        QCOMPARE(text(unitBattle(R"("targets": {"foot": {"flyer": 4}})"), "targets"), "Foot (flyers 4)");
    }

    void houseRulesTravelInAFile() {
        TwoArmies w;
        Settings settings = w.war.settings();
        settings.houseRules = must(tokenBattle(fourLevels + ',' + ownDeeds)).setup().houseRules;
        must(setHouseRule(settings.houseRules, rated::id, "dice", "3d6"));
        w.war.put(settings);
        const QByteArray file = writeHouseRules(w.war);

        Campaign other;
        const PlaceId hill = other.put(Place{.name = "Hill"});
        const CircumstanceId own = other.put(CampaignCircumstance{{}, "crags", {}, {hill}});
        Settings theirs = other.settings();
        theirs.houseRules.edit<UnitRules>().lastStand = true;
        other.put(theirs);
        must(readHouseRules(other, "\xEF\xBB\xBF" + QByteArray(file).replace("\n", "\r\n")));
        QVERIFY(other.settings().houseRules == settings.houseRules);
        QVERIFY(
            *other.table<CampaignCircumstance>().find(own) ==
            (CampaignCircumstance{own, "crags", w.war.table<CampaignCircumstance>().find(w.crags)->effects, {hill}}));

        Campaign untouched;
        VERIFY_CONTAINS(refusal(readHouseRules(untouched, QByteArray(file).replace("\"attack\",", "\"luck\","))),
                        "(Crags), effects, units #1, what");
        QVERIFY(untouched.settings().houseRules == HouseRules());
        VERIFY_CONTAINS(refusal(readHouseRules(untouched, readData("lonely-wood.json"))), "not a file of house rules");
    }
};

QTEST_GUILESS_MAIN(HouseRulesTest)
#include "HouseRulesTest.moc"
