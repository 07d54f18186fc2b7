// Plays a battle file's rounds. Each roll or choice becomes an Item, which is entered when the battle reaches its
// step. The battle's own referee does the refusing, so a file can do nothing that the table could not.

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Choices.h"
#include "core/battle/Referee.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "core/exchange/battlefile/ForcesJson.h"

#include <QHash>

namespace warledger {
namespace {

using codec::Node;

struct Item {
    Phase phase;
    Node node;
    std::function<void(const Node&)> enter;
    bool isTurn = false; ///< then all the items before it come first
    bool entered = false;
};

template <class T>
T valueOf(const Node& node) {
    T value{};
    codec::read(node, value);
    return value;
}

class RoundReader {
public:
    RoundReader(Battle& battle, int round) : m_battle(battle), m_round(round) {}

    void play(const Node& round, const Node& recovery) {
        m_battle.system() == System::Tokens ? listTokenRound(round) : listUnitRound(round);
        listRecovery(recovery);
        const std::vector<Node> actions = round["actions"].isAbsent() ? std::vector<Node>() : round["actions"].items();
        for (const Node& action : actions) {
            const Phase step = action["step"].isAbsent() ? firstPhase() : valueOf<Phase>(action["step"]);
            enterBefore(step);
            for (const Node& path : action["after"].isAbsent() ? std::vector<Node>() : action["after"].items())
                enterNamed(path);
            enterAction(action, step);
        }
        for (Item& item : m_items)
            enter(item);
        for (const Node& name : m_unitNames)
            unit(name);
    }

private:
    // Listing

    void add(const QString& path, Phase phase, const Node& node, std::function<void(const Node&)> enter,
             bool isTurn = false) {
        if (node.isAbsent())
            return;
        m_positions.insert(path, m_items.size());
        m_items.push_back({phase, node, std::move(enter), isTurn});
    }

    void addPerHero(const Node& round, const QString& key, Phase phase,
                    const std::function<void(const Node&, HeroIx)>& enter) {
        const Node entries = round[key];
        if (entries.isAbsent())
            return;
        // In roster order, which is how the log should read. JSON's own order means nothing.
        QStringList names = entries.keys();
        if (names.size() > limits::heroes)
            entries.refuse(fill(Text::tr("a battle can have at most %1 heroes."), limits::heroes));
        const QStringList roster = battlefile::namesOf(m_battle).rosters[codec::rosterOf<HeroIx>];
        std::ranges::sort(names, {}, [&](const QString& name) {
            return std::pair(static_cast<std::size_t>(roster.indexOf(name)), name);
        });
        for (const QString& name : names) {
            if (entries[name].isAbsent())
                entries[name].refuse(Text::tr("a value is needed here, not null."));
            add(key + '.' + name, phase, entries[name],
                [this, name, enter](const Node& node) { enter(node, hero(Node(name, node.place()))); });
        }
    }

    void addPerSide(const Node& round, const QString& key, Phase phase,
                    const std::function<void(const Node&, Side)>& enter) {
        if (round[key].isAbsent())
            return;
        const std::vector<Node> pair = round[key].items(2);
        for (const Side side : bothSides) {
            const Node node(pair[side].value(), round[key].place() + ", " + m_battle.setup().sides[side].name);
            add(fill("%1.%2", key, side + 1), phase, node, [side, enter](const Node& value) { enter(value, side); });
        }
    }

    std::function<void(const Node&, HeroIx)> heroRoll(RollKind kind) {
        return [this, kind](const Node& node, HeroIx who) { roll(node, {kind, m_round, who.value}); };
    }

    std::function<void(const Node&, Side)> sideRoll(RollKind kind) {
        return [this, kind](const Node& node, Side side) { roll(node, {kind, m_round, side}); };
    }

    void listTokenRound(const Node& round) {
        round.allowOnly({"engagement", "plans", "attack", "damage", "deeds", "duels", "heal", "potions", "battle",
                         "morale", "actions"});
        addPerHero(round, "engagement", Phase::Engage,
                   [this](const Node& node, HeroIx who) { act(node, action::Engage{who, valueOf<Engagement>(node)}); });
        addPerSide(round, "plans", Phase::Engage,
                   [this](const Node& node, Side side) { act(node, action::AwardPlans{side, valueOf<int>(node)}); });
        addPerHero(round, "attack", Phase::Attack, heroRoll(RollKind::Attack));
        addPerHero(round, "damage", Phase::Attack, heroRoll(RollKind::Damage));
        addPerHero(round, "deeds", Phase::Attack,
                   [this](const Node& node, HeroIx who) { act(node, action::ChooseDeed{who, valueOf<int>(node)}); });
        for (int number = 0;
             const Node& duel : round["duels"].isAbsent() ? std::vector<Node>() : round["duels"].items())
            listDuel(duel, fill("duels.%1.", ++number));
        for (const auto& [key, remedy] : {std::pair("heal", Remedy::Spell), std::pair("potions", Remedy::Potion)})
            addPerHero(round, key, Phase::Calm, [this, by = remedy](const Node& node, HeroIx who) {
                act(node, action::Heal{who, valueOf<int>(node), by});
            });
        addPerSide(round, "battle", Phase::BattleRoll, sideRoll(RollKind::BattleRoll));
        addPerSide(round, "morale", Phase::Morale, sideRoll(RollKind::Morale));
    }

    void listDuel(const Node& duel, const QString& path) {
        duel.allowOnly({"hero", "chance", "foe", "result", "hp", "overrule"});
        duel.required("hero");
        if (duel["chance"].isAbsent() || !duel["result"].isAbsent() || !duel["overrule"].isAbsent())
            duel.required("foe");
        const bool fought = !duel["result"].isAbsent() && valueOf<DuelResult>(duel["result"]) == DuelResult::Fought;
        if (fought)
            duel.required("hp");
        else if (!duel["hp"].isAbsent())
            duel["hp"].refuse(Text::tr("hp are given only after a duel that was fought."));

        add(path + "chance", Phase::Duels, duel["chance"],
            [this, duel](const Node& node) { roll(node, {RollKind::DuelChance, m_round, hero(duel["hero"]).value}); });
        add(path + "foe", Phase::Duels, duel["foe"], [this, duel](const Node& node) {
            const HeroIx who = hero(duel["hero"]);
            const tokens::State& state = *m_battle.tokenState();
            if (!duel["chance"].isAbsent() && state.heroes[who].now.duel != tokens::DuelStage::HasChance)
                duel.refuse(fill(Text::tr("a %1 gives no chance of a duel at that level of engagement."),
                                 valueOf<int>(duel["chance"])));
            act(node, action::MeetFoe{who, hero(node), flag(duel["overrule"])});
        });
        add(path + "result", Phase::Duels, duel["result"], [this, duel, fought](const Node& node) {
            act(duel, action::SettleDuel{valueOf<DuelResult>(node),
                                         fought ? valueOf<std::array<int, 2>>(duel["hp"]) : std::array<int, 2>{}});
        });
    }

    void listUnitRound(const Node& round) {
        round.allowOnly({"initiative", "turns", "actions"});
        addPerSide(round, "initiative", Phase::Initiative, [this](const Node& node, Side side) {
            roll(node, {RollKind::Initiative, m_round, side});
            if (m_battle.unitState()->initiativeTies > 0)
                node.refuse(Text::tr("this is a tie. Give the dice after ties were rolled again."));
        });
        for (int number = 0;
             const Node& turn : round["turns"].isAbsent() ? std::vector<Node>() : round["turns"].items())
            listTurn(turn, fill("turns.%1.", ++number));
    }

    void listTurn(const Node& given, const QString& path) {
        given.allowOnly({"unit", "rally", "target", "breakOff", "attack", "morale", "pass", "overrule"});
        const Node turn(given.value(),
                        fill("%1 (%2)", given.place(), given.required("unit").toString().left(limits::nameLength)));
        const bool passes = flag(turn["pass"]);
        if (passes && !turn["target"].isAbsent())
            turn.refuse(Text::tr("give \"pass\" or \"target\", not both."));
        if (!turn["overrule"].isAbsent())
            turn.required("target");
        const bool undecided = !passes && turn["target"].isAbsent();
        const auto step = [&](const QString& key, std::function<void(const Node&)> enter) {
            add(path + key, Phase::Turns, turn[key], std::move(enter), true);
        };
        const auto passIfNoTarget = [this, undecided](const Node& node) {
            const units::State& state = *m_battle.unitState();
            if (undecided && state.stage == units::TurnStage::ChooseTarget && !automaticTarget(m_battle, state.active))
                act(node, action::Pass{});
        };
        step("unit", [this, passIfNoTarget](const Node& node) {
            act(node, action::Activate{unit(node)});
            passIfNoTarget(node);
        });
        step("rally", [this, passIfNoTarget](const Node& node) {
            rollAwaited(node, RollKind::Rally);
            passIfNoTarget(node);
        });
        if (passes)
            step("pass", [this](const Node& node) { act(node, action::Pass{}); });
        step("target", [this, turn](const Node& node) { act(node, action::Aim{unit(node), flag(turn["overrule"])}); });
        step("breakOff", [this](const Node& node) { rollAwaited(node, RollKind::BreakOff); });
        step("attack", [this](const Node& node) { rollAwaited(node, RollKind::UnitAttack); });
        step("morale", [this](const Node& node) { rollAwaited(node, RollKind::UnitMorale); });
    }

    void listRecovery(const Node& recovery) {
        if (recovery.isAbsent())
            return;
        const auto addDice = [&](const Node& dice, const QString& owner, const std::function<RollKey(int)>& keyOf) {
            for (int nth = 0; const Node& die : dice.isAbsent() ? std::vector<Node>() : dice.items()) {
                add(fill("recovery.%1.%2", owner, nth + 1), Phase::Recovery, die,
                    [this, keyOf, nth](const Node& node) { roll(node, keyOf(nth)); });
                ++nth;
            }
        };
        if (m_battle.system() == System::Tokens) {
            const std::vector<Node> pair = recovery.items(2);
            for (const Side side : bothSides) {
                const Node dice(pair[side].value(), "recovery, " + m_battle.setup().sides[side].name);
                addDice(dice, toText(side + 1), [side](int nth) { return RollKey{RollKind::Recovery, 0, side, nth}; });
            }
            return;
        }
        for (const QString& name : recovery.keys()) {
            const Node owner(name, recovery.place());
            m_unitNames.push_back(owner);
            addDice(recovery[name], name,
                    [this, owner](int nth) { return RollKey{RollKind::UnitRecovery, 0, unit(owner).value, nth}; });
        }
    }

    // Entering

    Phase firstPhase() const { return m_battle.system() == System::Tokens ? Phase::Engage : Phase::Initiative; }

    static bool flag(const Node& node) { return !node.isAbsent() && node.toBool(); }

    template <class Member>
    static std::size_t positionOf(const Node& name, const std::vector<Member>& roster, const QString& unknown) {
        const auto found = std::ranges::find(roster, name.toString(), &Member::name);
        if (found == roster.end())
            name.refuse(fill(unknown, name.toString().left(limits::nameLength)));
        return static_cast<std::size_t>(found - roster.begin());
    }
    HeroIx hero(const Node& name) const {
        return HeroIx(positionOf(name, m_battle.forces().heroes, Text::tr("there is no hero named \"%1\".")));
    }
    UnitIx unit(const Node& name) const {
        return UnitIx(positionOf(name, m_battle.forces().units, Text::tr("there is no unit named \"%1\".")));
    }

    void act(const Node& node, const Action& action) {
        if (const Status done = actInPlace(m_battle, action); !done)
            node.refuse(done.error().message);
    }

    [[noreturn]] void notCalledFor(const Node& node) const {
        const std::vector<Ask> asks = m_battle.asks();
        if (m_battle.phase() == Phase::Turns && !asks.empty())
            node.refuse(m_battle.check(action::Proceed{}).error().message);
        if (m_battle.phase() == Phase::Turns && m_battle.unitState()->stage == units::TurnStage::ChooseTarget)
            node.refuse(Text::tr("\"target\" is missing."));
        node.refuse(Text::tr("the rules do not call for this roll."));
    }

    void roll(const Node& node, const RollKey& key) {
        const int value = valueOf<int>(node);
        if (key.kind == RollKind::Damage && m_battle.askFor({RollKind::Attack, key.round, key.who}))
            node.refuse(Text::tr("this depends on the hero's attack roll, which is missing."));
        if (!m_battle.askFor(key))
            notCalledFor(node);
        act(node, action::Roll{key, value});
    }

    /// A unit battle waits for one roll at a time, so its kind says which is meant.
    void rollAwaited(const Node& node, RollKind kind) {
        const std::vector<Ask> asks = m_battle.progress().ending ? std::vector<Ask>() : m_battle.asks();
        if (asks.empty() || asks.front().key.kind != kind)
            notCalledFor(node);
        roll(node, asks.front().key);
    }

    void reach(Phase phase, const Node& node) {
        while (!m_battle.isOver() && std::pair(m_battle.round(), m_battle.phase()) < std::pair(m_round, phase)) {
            if (m_battle.progress().ending && m_battle.round() < m_round)
                break;
            if (const Status done = m_battle.act(action::Proceed{}); !done)
                node.refuse(fill(Text::tr("this depends on something that round %1 lacks. %2"), m_battle.round(),
                                 done.error().message));
        }
        if (m_battle.round() < m_round)
            node.refuse(fill(Text::tr("the battle ended in round %1."), m_battle.round()));
        if (m_battle.round() > m_round) {
            node.refuse(phase >= Phase::Recovery
                            ? fill(Text::tr("the battle is not over after round %1."), m_round)
                            : fill(Text::tr("the rules do not call for this: round %1 was already over."), m_round));
        }
    }

    void enter(Item& item) {
        if (std::exchange(item.entered, true))
            return;
        reach(item.phase, item.node);
        item.enter(item.node);
    }

    void enterBefore(Phase phase) {
        for (; m_next < m_items.size() && m_items[m_next].phase < phase; ++m_next)
            enter(m_items[m_next]);
    }

    void enterNamed(const Node& path) {
        if (!m_positions.contains(path.toString()))
            path.refuse(fill(Text::tr("this round has no entry \"%1\"."), path.toString().left(limits::nameLength)));
        const std::size_t position = m_positions.value(path.toString());
        enterBefore(m_items[position].phase);
        for (; m_items[position].isTurn && m_next < position; ++m_next)
            enter(m_items[m_next]);
        enter(m_items[position]);
    }

    void enterAction(const Node& node, Phase step) {
        reach(step, node);
        if (!node["step"].isAbsent() && m_battle.phase() != step && step != firstPhase())
            node["step"].refuse(fill(Text::tr("the battle is at the step \"%1\" here."), enumKey(m_battle.phase())));
        QJsonObject own = node.value().toObject();
        for (const char* key : {"step", "after"})
            own.remove(key);
        if (own.isEmpty() && !node["after"].isAbsent())
            return;
        const bool isSpell = own.value("type") == "cast";
        if (isSpell)
            own.remove("morale");
        act(node, battlefile::readAction(Node(own, node.place()), m_battle));
        if (isSpell && !node["morale"].isAbsent())
            rollAwaited(node["morale"], RollKind::UnitMorale);
    }

    Battle& m_battle;
    int m_round;
    std::vector<Item> m_items;               ///< in the order of their steps
    QHash<QString, std::size_t> m_positions; ///< by the path that an action's "after" uses
    std::size_t m_next = 0;                  ///< all before it are entered
    std::vector<Node> m_unitNames;           ///< checked last, since a name without dice is entered nowhere
};

/// Closes the steps that are complete and leave nothing to choose.
void closeFinishedSteps(Battle& battle) {
    while (
        (battle.phase() == Phase::BattleRoll || battle.phase() == Phase::Morale || battle.phase() == Phase::Recovery) &&
        battle.act(action::Proceed{})) {
    }
}

} // namespace

Result<Battle> readBattleFile(const QByteArray& text, std::optional<quint64> seed) {
    const Result<QJsonValue> json = parseJson(text);
    WL_TRY(json);
    return codec::guarded([&] {
        const Node file(*json);
        BattleSetup setup = battlefile::readSetup(file);
        setup.seed = seed.value_or(setup.seed);
        Result<Battle> battle = Battle::begin(setup);
        if (!battle)
            file.refuse(battle.error().message);

        std::vector<Node> rounds = file["rounds"].isAbsent() ? std::vector<Node>() : file["rounds"].items();
        if (std::ssize(rounds) > limits::rounds + 1)
            file["rounds"].refuse(fill(Text::tr("a battle can have at most %1 rounds."), limits::rounds));
        if (rounds.empty())
            rounds.emplace_back(QJsonObject());
        for (int number = 1; number <= std::ssize(rounds); ++number) {
            const Node round(rounds[static_cast<std::size_t>(number - 1)].value(), fill(Text::tr("round %1"), number));
            RoundReader(*battle, number).play(round, number == std::ssize(rounds) ? file["recovery"] : Node({}));
        }
        closeFinishedSteps(*battle);
        if (battle->progress().ending && battle->round() < std::ssize(rounds))
            file.refuse(
                fill(Text::tr("round %1: the battle ended in round %2."), battle->round() + 1, battle->round()));
        return std::move(*battle);
    });
}

Result<Battle> loadBattleFile(const QString& path, std::optional<quint64> seed) {
    return readFile(path, limits::battleFileBytes).and_then([&](const QByteArray& text) {
        return readBattleFile(text, seed);
    });
}

} // namespace warledger
