// Random battles, played with a mix of dice, choices and overrulings, most of them legal and some not.

#include "core/battle/AutoPlay.h"
#include "core/battle/Choices.h"
#include "core/battle/Muster.h"
#include "core/battle/Outcome.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "core/forecast/Runs.h"
#include "tests/support/Support.h"

#include <QRandomGenerator>
#include <rapidcheck.h>

using namespace warledger;
using namespace warledger::test;
using namespace warledger::action;

namespace {

class Table {
public:
    explicit Table(quint32 seed) : m_random(seed) {}

    Battle begin(System system) {
        BattleSetup setup{.name = "Random", .system = system, .seed = m_random.generate()};
        setup.houseRules = {{flip(), flip() ? std::optional(between(0, 4)) : std::nullopt, flip(), any<MoralePenalty>(),
                             flip(), between(1, 8)},
                            {19, flip(), flip(), flip(), flip(), flip(), between(1, 6)}};
        for (const Side side : bothSides) {
            setup.sides[side] = {
                .name = fresh(), .morale = between(5, 14), .obstacle = flip(), .magicRounds = between(0, 2)};
            for (int lines = between(1, 3); lines > 0; --lines)
                setup.forces.troops.push_back(troop(side));
            for (int heroes = between(0, 3); heroes > 0; --heroes) {
                setup.sides[side].deputy = std::exchange(setup.sides[side].general, HeroIx(setup.forces.heroes.size()));
                setup.forces.heroes.push_back(hero(side));
            }
        }
        if (system == System::Units) {
            formUnits(setup);
            setup.mission = Mission{"Mission", side()};
        }
        return must(Battle::begin(setup));
    }

    /// Tries one thing, which may well be refused.
    Status move(Battle& battle) {
        const int kind = between(0, 99);
        const std::vector<Ask> asks = battle.asks();
        if (kind < 40 && !asks.empty()) {
            const Ask& ask = asks[below(asks.size())];
            return battle.act(Roll{ask.key, between(ask.dice.lowest(), ask.dice.highest())});
        }
        if (kind < 44) {
            const Entry* earlier =
                battle
                    .entries()[battle.entries().size() - 1 - below(std::min<std::size_t>(4, battle.entries().size()))];
            return earlier->ask ? battle.act(Roll{earlier->ask->key, between(1, 12)}) : Status();
        }
        if (kind < 56)
            return battle.act(Proceed{});
        if (kind < 60)
            return autoPlay(battle, flip() ? Reach::AllRolls : Reach::Turn);
        if (kind < 70)
            return battle.act(overruling(battle));
        return battle.act(battle.system() == System::Tokens ? tokenChoice(battle) : unitChoice(battle));
    }

private:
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
                .engagement = any<Engagement>()};
    }

    Action overruling(const Battle& battle) {
        switch (between(0, 9)) {
        case 0: return SetHp{anyHero(battle), between(0, 8)};
        case 1: return EndModifier{between(0, 3)};
        case 2: return Reinforce{{.troops = {troop(side())}}};
        case 3: return Reinforce{{.heroes = {hero(side())}}};
        case 4: return rarely() ? Action(Declare{{any<Fate>(), any<Fate>()}}) : Action(Note{"Rain"});
        case 5: return rarely() ? Action(Withdraw{side()}) : Action(SetTokens{side(), between(0, 12)});
        default:
            return AddModifier{.label = "Luck",
                               .what = any<Modified>(),
                               .side = side(),
                               .value = between(-4, 4),
                               .rounds = between(1, 3),
                               .once = flip()};
        }
    }

    Action tokenChoice(const Battle& battle) {
        switch (battle.phase()) {
        case Phase::Engage: return Engage{anyHero(battle), any<Engagement>()};
        case Phase::Attack:
            return flip() ? Action(ChooseDeed{anyHero(battle), between(3, 4)})
                          : Action(ShootGeneral{anyHero(battle), between(0, 9)});
        case Phase::Duels:
            return flip() ? Action(MeetFoe{anyHero(battle), anyHero(battle), rarely()})
                          : Action(SettleDuel{any<DuelResult>(), {between(0, 3), between(0, 3)}});
        case Phase::Calm: return Heal{anyHero(battle), between(1, 8), any<Remedy>()};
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
        case 4:
        case 5:
            return Cast{.name = "Spell",
                        .caster = anyHero(battle),
                        .target = anyUnit(battle),
                        .effect = any<SpellEffect>(),
                        .what = any<Modified>(),
                        .rounds = 2,
                        .overrule = flip()};
        default: return flip() ? Action(Activate{anyUnit(battle)}) : Action(Aim{anyUnit(battle), rarely()});
        }
    }

    QRandomGenerator m_random;
    int m_names = 0;
};

constexpr int movesPerBattle = 120;

/// Checks a property of a battle that has been played at random for a while.
bool holdsFor(const std::string& property, const std::function<void(Battle&, Table&)>& check) {
    return rc::check(property, [&](bool isTokens) {
        Table table(*rc::gen::resize(100, rc::gen::arbitrary<quint32>()));
        Battle battle = table.begin(isTokens ? System::Tokens : System::Units);
        for (int moves = *rc::gen::inRange(0, movesPerBattle); moves > 0; --moves)
            std::ignore = table.move(battle);
        check(battle, table);
    });
}

} // namespace

class BattlePropertyTest : public QObject {
    Q_OBJECT
private slots:
    void everyBattleEndsWithinItsMeans() {
        QVERIFY(holdsFor("tokens, hp and casualties stay in range, and the battle ends", [](Battle& battle, Table&) {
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
                    RC_ASSERT((battle.tokenState() ? battle.tokenState()->sides[side].tokens : 0) >= 0);
            }
        }));
    }

    void undoThenRedoIsTheIdentity() {
        QVERIFY(holdsFor("a move is one step of undo, and a refusal is none", [](Battle& battle, Table& table) {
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
        QVERIFY(holdsFor("the log survives JSON", [](Battle& battle, Table&) {
            Battle::Steps steps;
            for (const auto& step : battle.steps())
                steps.push_back(std::make_shared<const Step>(must(stepFromJson(toJson(*step)))));
            const Battle resumed =
                must(Battle::resume(must(setupFromJson(toJson(battle.setup()))), steps, battle.cursor()));
            RC_ASSERT(resumed.state() == battle.state() && resumed.asks() == battle.asks());
        }));
    }

    void anExportPlaysOutTheSame() {
        QVERIFY(holdsFor("a battle file holds all that was entered", [](Battle& battle, Table&) {
            must(autoPlay(battle, Reach::Battle));
            const QByteArray file = writeBattleFile(battle);
            RC_LOG() << file.toStdString();
            Battle read = must(readBattleFile(file));
            must(autoPlay(read, Reach::Battle, 1));
            RC_ASSERT(battleResultJson(read) == battleResultJson(battle));
        }));
    }

    void aForecastsRunIsAutomaticPlay() {
        QVERIFY(holdsFor("the same dice give the same end with and without a log", [](Battle& battle, Table&) {
            Battle::State quick = battle.state();
            std::visit([&](auto& scratch) { playRun(std::decay_t<decltype(scratch)>(scratch), scratch, KeyedDice(7)); },
                       quick);
            must(autoPlay(battle, Reach::Battle, 7));
            const Progress& end =
                std::visit([](const Progress& progress) -> const Progress& { return progress; }, quick);
            RC_ASSERT(end == battle.progress());
            if (const auto* state = std::get_if<units::State>(&quick))
                RC_ASSERT(state->units == battle.unitState()->units);
            else
                RC_ASSERT(std::get<tokens::State>(quick).sides == battle.tokenState()->sides);
        }));
    }
};

QTEST_GUILESS_MAIN(BattlePropertyTest)
#include "BattlePropertyTest.moc"
