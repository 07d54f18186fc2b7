#include "core/systems/units/RoundsJson.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/exchange/battlefile/RoundReader.h"
#include "core/exchange/battlefile/RoundWriter.h"
#include "core/systems/units/Choices.h"

namespace warledger::units {
namespace {

using codec::Node;

class UnitReader : public battlefile::RoundReader {
public:
    using RoundReader::RoundReader;

private:
    void listRound(const Node& round) override {
        round.allowOnly({"initiative", "turns", "armyMorale", "actions"});
        addPerSide(round, "initiative", UnitPhase::Initiative, [this](const Node& node, Side side) {
            roll(node, {UnitRoll::Initiative, m_round, side});
            if (unitState(m_battle)->initiativeTies > 0)
                node.refuse(Text::tr("this is a tie. Give the dice after ties were rolled again."));
        });
        for (int number = 0;
             const Node& turn : round["turns"].isAbsent() ? std::vector<Node>() : round["turns"].items())
            listTurn(turn, fill("turns.%1.", ++number));
        addPerSide(round, "armyMorale", UnitPhase::ArmyMorale, sideRoll(UnitRoll::ArmyMorale));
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
            add(path + key, UnitPhase::Turns, turn[key], std::move(enter), true);
        };
        const auto passIfNoTarget = [this, undecided](const Node& node) {
            const units::State& state = *unitState(m_battle);
            if (undecided && state.stage == units::TurnStage::ChooseTarget && !automaticTarget(m_battle, state.active))
                act(node, action::Pass{});
        };
        step("unit", [this, passIfNoTarget](const Node& node) {
            act(node, action::Activate{unit(node)});
            passIfNoTarget(node);
        });
        step("rally", [this, passIfNoTarget](const Node& node) {
            rollAwaited(node, UnitRoll::Rally);
            passIfNoTarget(node);
        });
        if (passes)
            step("pass", [this](const Node& node) { act(node, action::Pass{}); });
        step("target", [this, turn](const Node& node) { act(node, action::Aim{unit(node), flag(turn["overrule"])}); });
        step("breakOff", [this](const Node& node) { rollAwaited(node, UnitRoll::BreakOff); });
        step("attack", [this](const Node& node) { rollAwaited(node, UnitRoll::Attack); });
        step("morale", [this](const Node& node) { rollAwaited(node, UnitRoll::Morale); });
    }

    /// A unit battle waits for one roll at a time, so its kind says which is meant.
    void rollAwaited(const Node& node, RollKind kind) {
        const std::vector<PendingRoll> asks = m_battle.progress().ending ? std::vector<PendingRoll>() : m_battle.asks();
        if (asks.empty() || asks.front().key.kind != kind)
            notCalledFor(node);
        roll(node, asks.front().key);
    }

    void listRecovery(const Node& recovery) override {
        for (const QString& name : recovery.keys()) {
            const Node owner(name, recovery.place());
            m_unitNames.push_back(owner);
            addRecoveryDice(recovery[name], name,
                            [this, owner](int nth) { return RollKey{UnitRoll::Recovery, 0, unit(owner).value, nth}; });
        }
    }

    void finish() override {
        for (const Node& name : m_unitNames)
            unit(name);
    }

    /// A spell may bring the target's morale roll with it.
    void enterListed(const Node& node, const QJsonObject& own) override {
        if (own.value("type") != "cast")
            return RoundReader::enterListed(node, own);
        QJsonObject spell = own;
        spell.remove("morale");
        RoundReader::enterListed(node, spell);
        if (!node["morale"].isAbsent())
            rollAwaited(node["morale"], UnitRoll::Morale);
    }

    void explainUnwanted(const Node& node, std::optional<RollKey> /*key*/) const override {
        if (m_battle.phase() != UnitPhase::Turns)
            return;
        if (!m_battle.asks().empty())
            node.refuse(m_battle.check(action::Proceed{}).error().message);
        if (unitState(m_battle)->stage == TurnStage::ChooseTarget)
            node.refuse(Text::tr("\"target\" is missing."));
    }

    std::vector<Node> m_unitNames; ///< checked last, since a name without dice is entered nowhere
};

class UnitWriter : public battlefile::RoundWriter {
public:
    using RoundWriter::RoundWriter;

private:
    void put(const Entry& entry) override {
        const auto writeOwn = [this](const auto& said) { this->write(said); };
        if (!entry.action.visit(TypeList<action::Roll, action::Activate, action::Aim, action::Pass, action::Cast>(),
                                writeOwn))
            putAction();
    }

    /// Into the latest turn. Naming it implies all before it, so it is all that an action need follow.
    void putInTurn(const QString& key, const QJsonValue& value) {
        std::vector<QJsonObject>& objects = m_lists["turns"];
        if (objects.empty())
            objects.emplace_back();
        objects.back().insert(key, value);
        m_since = {fill("turns.%1.%2", objects.size(), key)};
    }

    void write(const action::Activate& choice) {
        m_lists["turns"].emplace_back();
        putInTurn("unit", nameOf(choice.unit));
    }

    void write(const action::Aim& choice) {
        putInTurn("target", nameOf(choice.target));
        if (choice.overrule)
            m_lists["turns"].back().insert("overrule", true);
    }

    void write(const action::Pass& /*pass*/) {
        // Having no target needs no key, unless an action came in the middle of the turn.
        if (const auto* passed = m_entry->find<event::UnitPassed>(); m_since.isEmpty() || (passed && passed->hadTarget))
            putInTurn("pass", true);
    }

    void write(const action::Cast& /*spell*/) {
        putAction();
        if (m_entry->find<event::CheckCalled>())
            m_spellToCheck = m_lists["actions"].size() - 1;
    }

    /// A file has no ties, so it is as if they had never been rolled.
    void putInitiative(const action::Roll& roll) {
        if (!m_entry->find<event::InitiativeTied>())
            return putPerSide("initiative", roll.key.side(), roll.value);
        m_now.remove("initiative");
        m_since.clear();
        if (const auto actions = m_lists.find("actions"); actions != m_lists.end()) {
            for (QJsonObject& action : actions->second)
                action.remove("after");
        }
    }

    void write(const action::Roll& roll) {
        switch (roll.key.kind) {
        case UnitRoll::Recovery: return putRecovery(nameOf(roll.key.unit()), roll);
        case UnitRoll::Rally: return putInTurn("rally", roll.value);
        case UnitRoll::BreakOff: return putInTurn("breakOff", roll.value);
        case UnitRoll::Attack: return putInTurn("attack", roll.value);
        case UnitRoll::Initiative: return putInitiative(roll);
        case UnitRoll::ArmyMorale: return putPerSide("armyMorale", roll.key.side(), roll.value);
        default:
            if (const auto spell = std::exchange(m_spellToCheck, {}); spell && *spell < m_lists["actions"].size())
                m_lists["actions"][*spell].insert("morale", roll.value);
            else
                putInTurn("morale", roll.value);
        }
    }

    std::optional<std::size_t> m_spellToCheck;
};

} // namespace

void readRounds(const Node& file, Battle& battle) {
    battlefile::playRounds(file, battle, [&](int round) { return std::make_unique<UnitReader>(battle, round); },
                           {Phase::Recovery});
}

void writeRounds(QJsonObject& file, const Battle& battle) {
    UnitWriter writer(battle);
    if (const QJsonArray rounds = writer.writeRounds(); !rounds.isEmpty())
        file.insert("rounds", rounds);
    QJsonObject recovery;
    for (const auto& [unit, dice] : writer.recovery())
        recovery.insert(unit, dice);
    if (!recovery.isEmpty())
        file.insert("recovery", recovery);
}

} // namespace warledger::units
