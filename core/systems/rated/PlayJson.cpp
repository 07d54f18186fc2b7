#include "core/systems/rated/PlayJson.h"

#include "core/base/Text.h"
#include "core/exchange/battlefile/RoundReader.h"
#include "core/exchange/battlefile/RoundWriter.h"
#include "core/systems/rated/Actions.h"
#include "core/systems/rated/BattleState.h"

namespace warledger::rated {
namespace {

using battlefile::valueOf;
using codec::Node;

class RatedReader : public battlefile::RoundReader {
public:
    RatedReader(Battle& battle, Node file) : RoundReader(battle, 1), m_file(std::move(file)) {}

private:
    void listRound(const Node& file) override {
        add("tactics", RatedPhase::Tactics, file["tactics"], [this](const Node& node) {
            if (node.value().toArray().contains(QJsonValue()))
                node.refuse(Text::tr("both sides pick a tactic, or neither does."));
            act(node, action::RevealTactics{valueOf<PerSide<Tactic>>(node)});
        });
        addPerSide(file, "roll", RatedPhase::Roll,
                   [this](const Node& node, Side side) { roll(node, {hundred, m_round, side}); });
        const bool hasRoll = !file["roll"].isAbsent() && !file["roll"].value().toArray().contains(QJsonValue());
        if (flag(file["mercy"]) && !hasRoll)
            file["mercy"].refuse(Text::tr("mercy needs a \"roll\", as only its winner can show any."));
        if (!hasRoll)
            return;
        add("mercy", RatedPhase::Roll, file["mercy"], [this](const Node& node) {
            readRoll();
            if (node.toBool())
                act(node, action::ShowMercy{});
        });
    }

    void enterListed(const Node& node, const QJsonObject& own) override {
        refuseTie();
        RoundReader::enterListed(node, own);
    }

    void explainUnwanted(const Node& node, std::optional<RollKey> /*key*/) const override {
        const std::optional<Tactic> tactic = stateOf(m_battle).sides[FirstSide].tactic;
        if (tactic && !stateOf(m_battle).verdict && m_battle.isOver())
            node.refuse(Text::tr("with these tactics there is no battle, so nobody rolls."));
    }

    void finish() override {
        readRoll();
        if (!m_file["mercy"].isAbsent() && m_battle.phase() == RatedPhase::Mercy)
            act(m_file["mercy"], action::Proceed{});
    }

    void readRoll() {
        if (m_battle.phase() == RatedPhase::Roll && m_battle.asks().empty())
            act(m_file["roll"], action::Proceed{});
        refuseTie();
    }

    void refuseTie() const {
        if (stateOf(m_battle).ties > 0)
            m_file["roll"].refuse(Text::tr("these dice give a tie. Give the dice after ties were rolled again."));
    }

    Node m_file;
};

class RatedWriter : public battlefile::RoundWriter {
public:
    using RoundWriter::RoundWriter;

private:
    void put(const Entry& entry) override {
        if (const auto* roll = entry.action.as<action::Roll>()) {
            // A file has no ties, so it is as if they had never been rolled.
            const auto& [first, second] = stateOf(m_battle).sides;
            const bool isTied = first.roll && second.roll && first.total == second.total;
            if (roll->key.nth == stateOf(m_battle).ties && !isTied)
                putPerSide("roll", roll->key.side(), roll->value);
        } else if (const auto* reveal = entry.action.as<action::RevealTactics>()) {
            m_now.insert("tactics", codec::encode(reveal->tactics));
        } else if (const auto* mercy = entry.action.as<action::ShowMercy>()) {
            m_now.insert("mercy", mercy->shown);
            m_since << "mercy";
        } else {
            putAction();
        }
    }
};

} // namespace

void readPlay(const Node& file, Battle& battle) {
    RatedReader(battle, file).play(file, Node({}));
}

void writePlay(QJsonObject& file, const Battle& battle) {
    const QJsonObject round = RatedWriter(battle).writeRounds().at(0).toObject();
    for (const QString& key : round.keys())
        file.insert(key, round.value(key));
    // Naming it says that the choice has been made.
    const bool ranItsCourse = stateOf(battle).verdict && std::ranges::any_of(battle.entries(), [](const Entry* entry) {
                                  return entry->phase == RatedPhase::Mercy && entry->action.is<action::Proceed>();
                              });
    if (ranItsCourse && !file.contains("mercy"))
        file.insert("mercy", false);
}

} // namespace warledger::rated
