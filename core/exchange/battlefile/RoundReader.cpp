#include "core/exchange/battlefile/RoundReader.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Referee.h"
#include "core/battle/RuleSystem.h"
#include "core/exchange/battlefile/ForcesJson.h"

namespace warledger::battlefile {
namespace {

template <class Member>
std::size_t positionOf(const Node& name, const std::vector<Member>& roster, const QString& unknown) {
    const auto found = std::ranges::find(roster, name.toString(), &Member::name);
    if (found == roster.end())
        name.refuse(fill(unknown, name.toString().left(limits::nameLength)));
    return static_cast<std::size_t>(found - roster.begin());
}

} // namespace

void RoundReader::play(const Node& round) {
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
}

void RoundReader::add(const QString& path, Phase phase, const Node& node, std::function<void(const Node&)> enter,
                      bool isTurn) {
    if (node.isAbsent())
        return;
    m_positions.insert(path, m_items.size());
    m_items.push_back({phase, node, std::move(enter), isTurn});
}

void RoundReader::addPerHero(const Node& round, const QString& key, Phase phase, const ForHero& enter) {
    const Node entries = round[key];
    if (entries.isAbsent())
        return;
    // In roster order, which is how the log should read. JSON's own order means nothing.
    QStringList names = entries.keys();
    if (names.size() > limits::heroes)
        entries.refuse(fill(Text::tr("a battle can have at most %1 heroes."), limits::heroes));
    const QStringList roster = namesOf(m_battle).rosters[codec::rosterOf<HeroIx>];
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

void RoundReader::addPerSide(const Node& round, const QString& key, Phase phase, const ForSide& enter) {
    if (round[key].isAbsent())
        return;
    const std::vector<Node> pair = round[key].items(2);
    for (const Side side : bothSides) {
        const Node node(pair[side].value(), round[key].place() + ", " + m_battle.setup().sides[side].name);
        add(fill("%1.%2", key, side + 1), phase, node, [side, enter](const Node& value) { enter(value, side); });
    }
}

void RoundReader::addRecoveryDice(const Node& dice, const QString& owner, const std::function<RollKey(int)>& keyOf) {
    for (int nth = 0; const Node& die : dice.isAbsent() ? std::vector<Node>() : dice.items()) {
        add(fill("recovery.%1.%2", owner, nth + 1), Phase::Recovery, die,
            [this, keyOf, nth](const Node& node) { roll(node, keyOf(nth)); });
        ++nth;
    }
}

RoundReader::ForHero RoundReader::heroRoll(RollKind kind) {
    return [this, kind](const Node& node, HeroIx who) { roll(node, {kind, m_round, who.value}); };
}

RoundReader::ForSide RoundReader::sideRoll(RollKind kind) {
    return [this, kind](const Node& node, Side side) { roll(node, {kind, m_round, side}); };
}

Phase RoundReader::firstPhase() const {
    return m_battle.system()->words.phases.front().word;
}

HeroIx RoundReader::hero(const Node& name) const {
    return HeroIx(positionOf(name, m_battle.forces().heroes, Text::tr("there is no hero named \"%1\".")));
}

UnitIx RoundReader::unit(const Node& name) const {
    return UnitIx(positionOf(name, m_battle.forces().units, Text::tr("there is no unit named \"%1\".")));
}

void RoundReader::act(const Node& node, const Action& action) {
    if (const Status done = actInPlace(m_battle, action); !done)
        node.refuse(done.error().message);
}

void RoundReader::notCalledFor(const Node& node, std::optional<RollKey> key) const {
    if (m_explainUnwanted)
        m_explainUnwanted(node, key);
    node.refuse(Text::tr("the rules do not call for this roll."));
}

void RoundReader::roll(const Node& node, const RollKey& key) {
    const int value = valueOf<int>(node);
    if (!m_battle.pendingRoll(key))
        notCalledFor(node, key);
    act(node, action::Roll{key, value});
}

void RoundReader::reach(Phase phase, const Node& node) {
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

void RoundReader::enter(Item& item) {
    if (std::exchange(item.entered, true))
        return;
    reach(item.phase, item.node);
    item.enter(item.node);
}

void RoundReader::enterBefore(Phase phase) {
    for (; m_next < m_items.size() && m_items[m_next].phase < phase; ++m_next)
        enter(m_items[m_next]);
}

void RoundReader::enterNamed(const Node& path) {
    if (!m_positions.contains(path.toString()))
        path.refuse(fill(Text::tr("this round has no entry \"%1\"."), path.toString().left(limits::nameLength)));
    const std::size_t position = m_positions.value(path.toString());
    enterBefore(m_items[position].phase);
    for (; m_items[position].isTurn && m_next < position; ++m_next)
        enter(m_items[m_next]);
    enter(m_items[position]);
}

void RoundReader::enterAction(const Node& node, Phase step) {
    reach(step, node);
    if (!node["step"].isAbsent() && m_battle.phase() != step && step != firstPhase())
        node["step"].refuse(fill(Text::tr("the battle is at the step \"%1\" here."), enumKey(m_battle.phase())));
    QJsonObject own = node.value().toObject();
    for (const char* key : {"step", "after"})
        own.remove(key);
    if (own.isEmpty() && !node["after"].isAbsent())
        return;
    m_enterListed ? m_enterListed(node, own) : enterListed(node, own);
}

void RoundReader::enterListed(const Node& node, const QJsonObject& own) {
    act(node, readAction(Node(own, node.place()), m_battle));
}

void playRounds(const Node& file, Battle& battle, const PlayRound& playRound, const std::vector<Phase>& unchosen) {
    std::vector<Node> rounds = file["rounds"].isAbsent() ? std::vector<Node>() : file["rounds"].items();
    if (std::ssize(rounds) > limits::rounds + 1)
        file["rounds"].refuse(fill(Text::tr("a battle can have at most %1 rounds."), limits::rounds));
    if (rounds.empty())
        rounds.emplace_back(QJsonObject());
    for (int number = 1; number <= std::ssize(rounds); ++number) {
        const Node round(rounds[static_cast<std::size_t>(number - 1)].value(), fill(Text::tr("round %1"), number));
        playRound(number, round, number == std::ssize(rounds) ? file["recovery"] : Node({}));
    }
    while (std::ranges::count(unchosen, battle.phase()) > 0 && battle.act(action::Proceed{})) {
    }
    if (battle.progress().ending && battle.round() < std::ssize(rounds))
        file.refuse(fill(Text::tr("round %1: the battle ended in round %2."), battle.round() + 1, battle.round()));
}

} // namespace warledger::battlefile
