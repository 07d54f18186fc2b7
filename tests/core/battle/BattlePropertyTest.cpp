// Random battles, played with a mix of dice, choices and overrulings, most of them legal and some not.

#include "core/battle/AutoPlay.h"
#include "core/battle/Mending.h"
#include "core/battle/Muster.h"
#include "core/battle/Outcome.h"
#include "core/battle/RuleBook.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Tracker.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "core/forecast/Runs.h"
#include "core/systems/Registry.h"
#include "core/systems/custom/System.h"
#include "core/systems/tokens/Runs.h"
#include "core/systems/units/Runs.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"

#include <QRandomGenerator>
#include <rapidcheck.h>

using namespace warledger;
using namespace warledger::test;
using namespace warledger::action;

namespace {

class RandomGm {
public:
    explicit RandomGm(quint32 seed) : m_random(seed) {}

    Battle begin(System system) {
        BattleSetup setup{.name = "Random", .system = system, .seed = m_random.generate()};
        setup.houseRules.edit<TokenRules>() = {
            {},     flip(),       flip() ? std::optional(between(0, 4)) : std::nullopt, flip(), any<MoralePenalty>(),
            flip(), between(1, 8)};
        setup.houseRules.edit<UnitRules>() = {19, flip(), flip(), flip(), flip(), flip(), between(1, 6)};
        if (flip())
            bendRules(setup);
        for (const Side side : bothSides) {
            setup.sides[side] = {.name = fresh(), .morale = between(5, 14)};
            setup.sides[side].options.edit<TokenSide>() = {.obstacle = flip(), .magicRounds = between(0, 2)};
            for (int lines = between(1, 3); lines > 0; --lines)
                setup.forces.troops.push_back(troop(side));
            for (int heroes = between(0, 3); heroes > 0; --heroes) {
                setup.sides[side].deputy = std::exchange(setup.sides[side].general, HeroIx(setup.forces.heroes.size()));
                setup.forces.heroes.push_back(hero(side));
            }
        }
        for (BattleSide& each : setup.sides)
            each.options.edit<rated::RatedSide>().modifiers.resize(system == rated::id ? below(3) : 0, {"Omens", 5});
        if (system == units::id) {
            setup.options.edit<UnitSetup>().sizing = Sizing::ByCreature;
            formUnits(setup);
            setup.mission = Mission{"Mission", side()};
        }
        if (system == custom::id) {
            setup.houseRules.edit<custom::CustomRules>().ruleSet =
                ruleset::presets()[below(ruleset::presets().size())].text;
            custom::formUnits(setup.forces);
        }
        return must(Battle::begin(setup));
    }

    /// Tries one thing, which may well be refused.
    Status move(Battle& battle) {
        const int kind = between(0, 99);
        const std::vector<PendingRoll> allPending = battle.pendingRolls();
        if (kind < 40 && !allPending.empty()) {
            const PendingRoll& pending = allPending[below(allPending.size())];
            return battle.act(Roll{pending.key, between(pending.dice.lowest(), pending.dice.highest())});
        }
        if (kind < 44) {
            const Entry* earlier =
                battle
                    .entries()[battle.entries().size() - 1 - below(std::min<std::size_t>(4, battle.entries().size()))];
            return earlier->awaited ? battle.act(Roll{earlier->awaited->key, between(1, 12)}) : Status();
        }
        if (kind < 56)
            return battle.act(Proceed{});
        if (kind < 60)
            return autoPlay(battle, flip() ? Reach::AllRolls : Reach::Turn);
        if (kind < 70)
            return battle.act(overruling(battle));
        if (kind < 78)
            return battle.act(trackerChoice(battle));
        if (battle.system() == rated::id)
            return battle.act(ratedChoice());
        return battle.act(battle.system() == tokens::id ? tokenChoice(battle) : unitChoice(battle));
    }

    /// Any of the battle's dice, as it fell.
    std::optional<Mend> anyDie(const Battle& battle) {
        std::vector<Mend> dice;
        for (std::size_t position = 0; position < battle.entries().size(); ++position) {
            if (const auto* roll = battle.entries()[position]->action.as<Roll>())
                dice.push_back({position, roll->value});
        }
        return dice.empty() ? std::nullopt : std::optional(dice[below(dice.size())]);
    }
    int face(Dice dice) { return between(dice.lowest(), dice.highest()); }

private:
    /// Changes many of the published dice, numbers and tables, and adds some circumstances.
    void bendRules(BattleSetup& setup) {
        for (const RuleField& rule : houseRuleList(setup.system, setup.houseRules)) {
            if (!rule.section.isEmpty() && flip())
                std::ignore = setHouseRule(setup.houseRules, setup.system, rule.key, changed(rule, rule.value));
        }
        for (int count = between(0, 2); count > 0; --count) {
            const Modifiable& what = setup.system->modifiable[below(setup.system->modifiable.size())];
            setup.circumstances.push_back({fresh(),
                                           side(),
                                           {{setup.system, what.what, between(-3, 3), any<Affected>(),
                                             what.byKind && flip() ? std::optional(any<UnitKind>()) : std::nullopt,
                                             flip() ? std::optional(between(1, 2)) : std::nullopt}}});
        }
    }

    QJsonValue changed(const RuleField& rule, const QJsonValue& value) {
        if (rule.isTable()) {
            RuleCells cells = cellsOf(rule, value);
            if (rule.rows.empty() && flip())
                addRowAfter(rule, cells, below(cells.size()));
            else if (rule.rows.empty())
                cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(below(cells.size())));
            for (std::vector<QJsonValue>& row : cells) {
                const std::size_t at = below(row.size());
                row[at] = changed(rule.columns[at], row[at]);
            }
            return tableOf(rule, cells);
        }
        if (!rule.options.empty())
            return rule.options[below(rule.options.size())].value;
        if (rule.type == RuleField::Type::Dice)
            return Dice{between(1, 2), between(2, 20)}.toString();
        if (rule.type == RuleField::Type::Text)
            return fresh();
        return value.isBool() ? QJsonValue(flip()) : std::clamp(value.toInt() + between(-2, 2), rule.least, rule.most);
    }

    int between(int least, int most) { return m_random.bounded(least, most + 1); }
    std::size_t below(std::size_t count) {
        return static_cast<std::size_t>(between(0, std::max(1, static_cast<int>(count)) - 1));
    }
    bool flip() { return between(0, 1) == 1; }
    bool rarely() { return between(0, 7) == 0; }
    Side side() { return flip() ? FirstSide : SecondSide; }
    QString fresh() { return "Name " + QString::number(++m_names); }
    template <class Enum>
    Enum any() {
        return static_cast<Enum>(between(0, static_cast<int>(enumKeys<Enum>().size()) - 1));
    }
    HeroIx anyHero(const Battle& battle) { return HeroIx(below(battle.forces().heroes.size())); }
    UnitIx anyUnit(const Battle& battle) { return UnitIx(below(battle.forces().units.size())); }

    BattleTroop troop(Side side) {
        return {.name = fresh(),
                .side = side,
                .count = between(1, 90),
                .stats = {.worth = Decimal::fromScaled(between(1, 30'000)),
                          .kind = any<UnitKind>(),
                          .ac = between(8, 16),
                          .hd = Decimal::fromScaled(between(1, 4) * qint64{5000}),
                          .morale = between(5, 12),
                          .mindless = rarely()}};
    }

    BattleHero hero(Side side) {
        const int hp = between(1, 40);
        return {.name = fresh(),
                .side = side,
                .stats = {.attack = between(-1, 9),
                          .maxHp = hp,
                          .tracked = !rarely(),
                          .pc = flip(),
                          .fighterLevel = between(0, 6),
                          .charisma = between(-2, 2),
                          .casterLevel = between(8, 12)},
                .supplies = {hp, between(0, 2), {9, 9, 9}},
                .engagement = static_cast<Engagement>(between(0, 2))};
    }

    Action overruling(const Battle& battle) {
        switch (between(0, 9)) {
        case 0: return SetHp{anyHero(battle), between(0, 8)};
        case 1: return EndModifier{between(0, 3)};
        case 2: {
            Forces more{.troops = {troop(side())}};
            if (battle.system() == custom::id && !rarely())
                battle.system()->formReinforcements(battle.setup(), battle.forces(), more);
            return Reinforce{more};
        }
        case 3: return Reinforce{{.heroes = {hero(side())}}};
        case 4: return rarely() ? Action(Declare{{any<Fate>(), any<Fate>()}}) : Action(Note{"Rain"});
        case 5: return rarely() ? Action(Withdraw{side()}) : Action(SetTokens{side(), between(0, 12)});
        default:
            return AddModifier{.label = "Luck",
                               .what = dictionary<Modified>()[below(dictionary<Modified>().size())].word,
                               .side = side(),
                               .value = between(-4, 4),
                               .rounds = between(1, 3),
                               .once = flip()};
        }
    }

    Action trackerChoice(const Battle& battle) {
        const Tracker& tracker = battle.tracker();
        if (tracker.fight.members.empty() || rarely())
            return flip() ? JoinFight{{anyHero(battle)}}
                          : JoinFight{{}, {{fresh(), side(), between(1, 9), {}, flip(), flip()}}};
        const Fighter& who = tracker.fighters[tracker.fight.members[below(tracker.fight.members.size())].fighter];
        switch (between(0, 6)) {
        case 0: return who.named(SetFighter{.initiative = between(1, 6)});
        case 1: return who.named(MarkCondition{.name = "dazed", .rounds = between(0, 2)});
        case 2: return rarely() ? Action(who.named<LeaveFight>()) : Action(nextTurn(battle));
        case 3: return who.named(ChangeHp{.hp = between(0, 3)});
        default: return who.named(ChangeHp{.change = between(-12, 3)});
        }
    }

    Action tokenChoice(const Battle& battle) {
        switch (battle.phase()) {
        case TokenPhase::Engage: return Engage{anyHero(battle), static_cast<Engagement>(between(0, 3))};
        case TokenPhase::Attack:
            return flip() ? Action(ChooseDeed{anyHero(battle), between(3, 4)})
                          : Action(ShootGeneral{anyHero(battle), between(0, 9)});
        case TokenPhase::Duels:
            return flip() ? Action(MeetFoe{anyHero(battle), anyHero(battle), rarely()})
                          : Action(SettleDuel{any<DuelResult>(), {between(0, 3), between(0, 3)}});
        case TokenPhase::Calm: return Heal{anyHero(battle), between(1, 8), any<Remedy>()};
        default: return AwardPlans{side(), between(0, 2)};
        }
    }

    Action unitChoice(const Battle& battle) {
        switch (between(0, 14)) {
        case 0: return Pass{};
        case 1: return SetUnit{anyUnit(battle), between(0, 2), any<UnitCondition>()};
        case 2:
            return flip() ? Action(SetCommander{side(), any<CommanderStatus>()})
                          : Action(HideUnit{anyUnit(battle), flip()});
        case 3: return rarely() ? Action(MarkMission{any<MissionStatus>(), flip()}) : Action(FightOn{});
        case 6: return Lead{anyUnit(battle), anyHero(battle)};
        case 4:
        case 5:
            return Cast{.name = "Spell",
                        .caster = anyHero(battle),
                        .target = anyUnit(battle),
                        .effect = any<SpellEffect>(),
                        .what = dictionary<Modified>()[below(dictionary<Modified>().size())].word,
                        .rounds = 2,
                        .overrule = flip()};
        default: return flip() ? Action(Activate{anyUnit(battle)}) : Action(Aim{anyUnit(battle), rarely()});
        }
    }

    Action ratedChoice() {
        switch (between(0, 3)) {
        case 0: return SetExploits{side(), {any<rated::Exploit>(), any<rated::Exploit>()}};
        case 1: return RevealTactics{{any<rated::Tactic>(), any<rated::Tactic>()}};
        case 2: return ShowMercy{flip()};
        default: return SetLosses{side(), flip() ? std::optional(between(0, 100)) : std::nullopt};
        }
    }

    QRandomGenerator m_random;
    int m_names = 0;
};

template <class W>
QStringList clashesIn() {
    QStringList clashes;
    for (const auto& meaning : dictionary<W>()) {
        if (&meaningOf(meaning.word) != &meaning || enumKeys<W>().count(meaning.key) > 1)
            clashes << meaning.key;
    }
    return clashes;
}

std::string trackerText(const Battle& battle) {
    const Tracker& tracker = battle.tracker();
    QStringList parts;
    for (const FighterIx each : tracker.fight.order()) {
        parts << nameOf(battle, tracker.fighters[each]) << QString::number(tracker.fighters[each].damage);
        for (const FightCondition& condition : tracker.fight.find(each)->conditions)
            parts << conditionText(tracker.fight, condition);
    }
    return parts.join(' ').toStdString();
}

constexpr int movesPerBattle = 120;

/// Checks a property of a battle that has been played at random for a while.
bool holdsFor(const std::string& property, const std::function<void(Battle&, RandomGm&)>& check) {
    return rc::check(property, [&] {
        RandomGm table(*rc::gen::resize(100, rc::gen::arbitrary<quint32>()));
        Battle battle = table.begin(*rc::gen::resize(100, rc::gen::elementOf(systems())));
        for (int moves = *rc::gen::inRange(0, battle.system() == rated::id ? movesPerBattle / 3 : movesPerBattle);
             moves > 0; --moves)
            std::ignore = table.move(battle);
        check(battle, table);
    });
}

} // namespace

class BattlePropertyTest : public QObject {
    Q_OBJECT
private slots:
    void everyBattleEndsWithinItsMeans() {
        QVERIFY(holdsFor("tokens, hp and casualties stay in range, and the battle ends", [](Battle& battle, RandomGm&) {
            RC_ASSERT(refusal(autoPlay(battle, Reach::Battle)).toStdString() == "(accepted)");
            RC_ASSERT(battle.isOver());
            for (; battle.canUndo(); battle.undo()) {
                const Outcome outcome = outcomeOf(battle);
                for (std::size_t line = 0; line < outcome.casualties.size(); ++line)
                    RC_ASSERT(outcome.casualties[line] >= 0 &&
                              outcome.casualties[line] <= battle.forces().troops[line].count);
                for (const HeroSupplies& hero : outcome.heroes)
                    RC_ASSERT(hero.hp >= 0 && hero.potions >= 0);
                for (const Side side : bothSides)
                    RC_ASSERT((tokenState(battle) ? tokenState(battle)->sides[side].tokens : 0) >= 0);
            }
        }));
    }

    void undoThenRedoIsTheIdentity() {
        QVERIFY(holdsFor("a move is one step of undo, and a refusal is none", [](Battle& battle, RandomGm& table) {
            for (int moves = 0; moves < 25; ++moves) {
                const Battle before = battle;
                const bool accepted = table.move(battle).has_value();
                const Battle after = battle;
                RC_ASSERT(after.cursor() - before.cursor() <= (accepted ? 1 : 0));
                battle.seek(before.cursor());
                RC_ASSERT(battle.state() == before.state() && battle.forces() == before.forces());
                battle.seek(after.cursor());
                RC_ASSERT(battle.state() == after.state() && battle.forces() == after.forces());
            }
        }));
    }

    void aStoredLogResumesAtTheSameDie() {
        QVERIFY(holdsFor("the log survives JSON", [](Battle& battle, RandomGm&) {
            Battle::Steps steps;
            for (const auto& step : battle.steps())
                steps.push_back(std::make_shared<const Step>(must(stepFromJson(toJson(*step)))));
            const Battle resumed =
                must(Battle::resume(must(setupFromJson(toJson(battle.setup()))), steps, battle.cursor()));
            RC_ASSERT(resumed.state() == battle.state() && resumed.pendingRolls() == battle.pendingRolls());
        }));
    }

    void anExportPlaysOutTheSame() {
        QVERIFY(holdsFor("a battle file holds all that was entered", [](Battle& battle, RandomGm&) {
            must(autoPlay(battle, Reach::Battle));
            const QByteArray file = writeBattleFile(battle);
            RC_LOG() << file.toStdString();
            Battle read = must(readBattleFile(file));
            must(autoPlay(read, Reach::Battle, 1));
            RC_ASSERT(battleResultJson(read) == battleResultJson(battle));
            RC_ASSERT(trackerText(read) == trackerText(battle));
        }));
    }

    void aForecastsRunIsAutomaticPlay() {
        QVERIFY(holdsFor("the same dice give the same end with and without a log", [](Battle& battle, RandomGm&) {
            RC_PRE(!battle.state()->runLimits().exact);
            RunEnds quick;
            battle.state()->playRuns(battle.forces(), {.seed = 7, .first = 3, .last = 4}, quick);
            const Battle before = battle;
            must(autoPlay(battle, Reach::Battle, KeyedDice::seedOfRun(7, 3)));
            RC_ASSERT(quick.runs.at(0).fates == battle.progress().fates && quick.runs.at(0).round == battle.round());
            for (HeroIx hero; hero < battle.forces().heroes.size(); ++hero)
                RC_ASSERT((quick.fallen.at(hero) != 0) == (battle.suppliesOf(hero).hp == 0));
            if (const units::State* start = unitState(before)) {
                units::State end;
                playRun(*start, end, diceOfRun(7, 3));
                RC_ASSERT(static_cast<const Progress&>(end) == battle.progress());
                RC_ASSERT(end.units == unitState(battle)->units && end.heroes == unitState(battle)->heroes);
            } else if (tokenState(before)) {
                tokens::State end;
                playRun(*tokenState(before), end, diceOfRun(7, 3));
                RC_ASSERT(static_cast<const Progress&>(end) == battle.progress());
                RC_ASSERT(end.sides == tokenState(battle)->sides);
                for (HeroIx hero; hero < end.heroes.size(); ++hero)
                    RC_ASSERT(end.heroes[hero].hp == battle.suppliesOf(hero).hp);
            }
        }));
    }

    void mendingADieToItselfChangesNothing() {
        QVERIFY(holdsFor("every later die and choice is kept", [](Battle& battle, RandomGm& table) {
            const std::optional<Mend> same = table.anyDie(battle);
            RC_PRE(same.has_value());
            const Mended mended = must(mend(battle, *same));
            RC_ASSERT(mended.dropped.empty() && mended.added.empty() && !mended.filledIn);
            RC_ASSERT(mended.battle.state() == battle.state() && mended.battle.forces() == battle.forces());
            RC_ASSERT(trackerText(mended.battle) == trackerText(battle));
        }));
    }

    void mendingAccountsForEveryDie() {
        QVERIFY(holdsFor("each die is kept as it fell, or is listed", [](Battle& battle, RandomGm& table) {
            std::optional<Mend> change = table.anyDie(battle);
            RC_PRE(change.has_value());
            const PendingRoll pending = *battle.entries()[change->entry]->awaited;
            change->value = table.face(pending.dice);
            change->modifier = takesModifier(battle, pending) ? table.face(d6) - 3 : 0;
            change->label = "Forgotten";
            const Mended mended = must(mend(battle, *change));
            const auto dieIn = [](const Battle& one, const RollKey& key) {
                for (const Entry* entry : one.entries()) {
                    if (entry->awaited && entry->awaited->key == key)
                        return entry;
                }
                return static_cast<const Entry*>(nullptr);
            };
            std::size_t kept = 0;
            for (std::size_t position = 0; position < battle.entries().size(); ++position) {
                const Entry& old = *battle.entries()[position];
                if (position < change->entry)
                    RC_ASSERT(old == *mended.battle.entries()[position]);
                if (!old.awaited || std::ranges::count(mended.dropped, position) > 0)
                    continue;
                ++kept;
                const Entry* now = dieIn(mended.battle, old.awaited->key);
                RC_ASSERT(now != nullptr);
                RC_ASSERT(now->action.as<Roll>()->value ==
                          (position == change->entry ? change->value : old.action.as<Roll>()->value));
            }
            const auto dice = std::ranges::count_if(mended.battle.entries(),
                                                    [](const Entry* entry) { return entry->awaited.has_value(); });
            RC_ASSERT(static_cast<std::size_t>(dice) == kept + mended.added.size());
            const PendingRoll now = *dieIn(mended.battle, pending.key)->awaited;
            const int added = now.bonus.total + now.target.total - pending.bonus.total - pending.target.total;
            // Under a rule set, one die of several has no sum of its own. The modifier goes to the whole roll.
            const auto isMended = [&](const Modifier& modifier) {
                return modifier.once && modifier.value == change->modifier;
            };
            RC_ASSERT(added == change->modifier ||
                      (battle.system() == custom::id && now.test == Test::Table && added == 0 &&
                       std::ranges::any_of(mended.battle.progress().modifiers, isMended)));
            RC_ASSERT(must(Battle::resume(battle.setup(), mended.battle.steps(), mended.battle.cursor())).state() ==
                      mended.battle.state());
        }));
    }

    void noTwoSystemsClaimOneWord() {
        QCOMPARE(clashesIn<System>() + clashesIn<Phase>() + clashesIn<RollKind>() + clashesIn<Reason>() +
                     clashesIn<Modified>(),
                 QStringList());
        for (const std::vector<Kind>* kinds : {&kindsOf<action::Family*>(), &kindsOf<event::Family*>()}) {
            for (const Kind& kind : *kinds)
                QVERIFY2(std::ranges::count(*kinds, kind.key, &Kind::key) == 1, qPrintable(kind.key));
        }
    }

    void everySystemDescribesItsHouseRules() {
        for (const System system : systems()) {
            QStringList described;
            for (const RuleField& rule : houseRuleList(system, {}))
                described << rule.key;
            QStringList stored = system->words.houseRules.members;
            stored.removeAll("ruleSet"); // has an editor of its own
            described.sort();
            stored.sort();
            QCOMPARE(described, stored);
        }
    }
};

QTEST_GUILESS_MAIN(BattlePropertyTest)
#include "BattlePropertyTest.moc"
