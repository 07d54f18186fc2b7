#include "core/base/Text.h"
#include "core/exchange/battlefile/RoundReader.h"
#include "core/exchange/battlefile/RoundWriter.h"
#include "core/exchange/battlefile/SystemFile.h"
#include "core/systems/rated/System.h"

namespace warledger::rated {
namespace {

using namespace battlefile;

/// Calls `visit(key, figure)` for each key of a side's "record".
template <class Own, class Visit>
void forEachInRecord(Own& side, const Visit& visit) {
    visit("champions", side.past.champions);
    visit("officerLevel", side.drill.officerLevel);
    visit("victories", side.past.victories);
    visit("routs", side.past.routs);
    visit("trainingWeeks", side.drill.trainingWeeks);
    visit("weeksWithGeneral", side.drill.weeksWithGeneral);
    visit("monthsTogether", side.drill.monthsTogether);
    visit("weapons", side.drill.weapons);
    visit("secondWeapon", side.drill.secondWeapon);
    visit("goodArmour", side.drill.goodArmour);
    visit("kindred", side.drill.kindred);
    visit("generalship", side.generalship);
    visit("meanHd", side.meanHd);
}

void readRating(const Node& node, RatedSide& own) {
    const Node record = node["record"];
    if (int{!node["class"].isAbsent()} + int{!node["basicRating"].isAbsent()} + int{!record.isAbsent()} > 1)
        node.refuse(Text::tr("give at most one of \"class\", \"basicRating\" and \"record\"."));
    own.drill.forceClass = get<std::optional<ForceClass>>(node["class"]);
    own.drill.basicRating = get<std::optional<int>>(node["basicRating"]);
    if (record.isAbsent())
        return;
    QStringList keys;
    forEachInRecord(own, [&](const char* key, auto& figure) {
        keys << key;
        figure = get(record[key], figure);
    });
    record.allowOnly(keys);
}

std::vector<Trait> readTraitList(const Node& node) {
    std::vector<Trait> traits;
    for (const Trait trait : get<std::vector<Trait>>(node)) {
        if (has(traits, trait))
            node.refuse(fill(Text::tr("\"%1\" is given twice."), enumKey(trait)));
        traits.push_back(trait);
    }
    return traits;
}

/// A rated battle's file is its own one round.
class RatedReader : public RoundReader {
public:
    RatedReader(Battle& battle, Node file) : RoundReader(battle, 1), m_file(std::move(file)) {
        m_enterListed = [this](const Node& node, const QJsonObject& own) {
            refuseTie();
            enterListed(node, own);
        };
        m_explainUnwanted = [&battle](const Node& node, std::optional<RollKey> /*key*/) {
            if (stateOf(battle).sides[FirstSide].tactic && !stateOf(battle).verdict && battle.isOver())
                node.refuse(Text::tr("with these tactics there is no battle, so nobody rolls."));
        };
    }

    void read() {
        add("tactics", RatedPhase::Tactics, m_file["tactics"], [this](const Node& node) {
            if (node.value().toArray().contains(QJsonValue()))
                node.refuse(Text::tr("both sides pick a tactic, or neither does."));
            act(node, action::RevealTactics{valueOf<PerSide<Tactic>>(node)});
        });
        addPerSide(m_file, "roll", RatedPhase::Roll, sideRoll(hundred));
        const Node mercy = m_file["mercy"];
        if (!m_file["roll"].isAbsent() && !m_file["roll"].value().toArray().contains(QJsonValue()))
            add("mercy", RatedPhase::Roll, mercy, [this](const Node& node) {
                readRoll();
                if (node.toBool())
                    act(node, action::ShowMercy{});
            });
        else if (flag(mercy))
            mercy.refuse(Text::tr("mercy needs a \"roll\", as only its winner can show any."));
        play(m_file);
        readRoll();
        if (!mercy.isAbsent() && m_battle.phase() == RatedPhase::Mercy)
            act(mercy, action::Proceed{});
    }

private:
    void readRoll() {
        if (m_battle.phase() == RatedPhase::Roll && m_battle.pendingRolls().empty())
            act(m_file["roll"], action::Proceed{});
        refuseTie();
    }

    void refuseTie() const {
        if (stateOf(m_battle).ties > 0)
            m_file["roll"].refuse(Text::tr("these dice give a tie. Give the dice after ties were rolled again."));
    }

    Node m_file;
};

void writePlay(QJsonObject& file, const Battle& battle) {
    const State& state = stateOf(battle);
    const auto& [first, second] = state.sides;
    const bool isTied = first.roll && second.roll && first.total == second.total;
    RoundWriter writer(battle);
    QJsonObject rounds;
    writer.writeRounds(rounds, [&](const Entry& entry) {
        if (const auto* roll = entry.action.as<action::Roll>()) {
            // A file has no ties, so it is as if they had never been rolled.
            if (roll->key.nth == state.ties && !isTied)
                writer.putPerSide("roll", roll->key.side(), roll->value);
        } else if (const auto* reveal = entry.action.as<action::RevealTactics>()) {
            writer.putValue("tactics", codec::encode(reveal->tactics), false);
        } else if (const auto* mercy = entry.action.as<action::ShowMercy>()) {
            writer.putValue("mercy", mercy->shown, true);
        } else {
            writer.putAction();
        }
    });
    const QJsonObject round = rounds.value("rounds")[0].toObject();
    for (const QString& key : round.keys())
        file.insert(key, round.value(key));
    // Naming it says that the choice has been made.
    const auto endsMercy = [](const Entry* one) {
        return one->phase == RatedPhase::Mercy && one->action.is<action::Proceed>();
    };
    if (state.verdict && std::ranges::any_of(battle.entries(), endsMercy) && !file.contains("mercy"))
        file.insert("mercy", false);
}

class RatedFile : public SystemFile {
public:
    RatedFile()
        : SystemFile({.file = {"tactics", "roll", "mercy", "actions"},
                      .side = {"general", "class", "basicRating", "record", "circumstances", "fatigue", "spared",
                               "besieged", "siegeWeeks", "modifiers"},
                      .actions = {{"setExploits", {"side", "exploits"}}, {"setLosses", {"side"}}}}) {}

    void readBodies(const Node& list, Side side, const HouseRules& /*rules*/, Forces& forces) const override {
        readTroopLines(list, side, forces, {"hd", "traits"}, [](const Node& node, TroopStats& stats) {
            stats.hd = get<std::optional<Decimal>>(node["hd"]);
            if (!node["traits"].isAbsent())
                stats.options.edit<RatedTroop>().traits = readTraitList(node["traits"]);
        });
    }

    QJsonArray writeBodies(const Forces& forces, Side side, const QStringList& lineNames) const override {
        return writeTroopLines(forces, side, lineNames, [](QJsonObject& json, const TroopStats& stats) {
            putUnless(json, "hd", stats.creature().hd, Creature().hd);
            putUnless(json, "traits", traitsOf(stats));
        });
    }

    void readSetup(const Node& /*file*/, const PerSide<Node>& sides, BattleSetup& setup) const override {
        for (const Side side : bothSides) {
            const Node& node = sides[side];
            auto& own = setup.sides[side].options.edit<RatedSide>();
            readRating(node, own);
            own.past.fatigue = get<Fatigue>(node["fatigue"]);
            own.past.spared = get<bool>(node["spared"]);
            for (const Node& modifier : own.modifiers.empty() ? std::vector<Node>() : node["modifiers"].items()) {
                modifier.required("label");
                modifier.required("value");
            }
        }
    }

    void play(const Node& file, Battle& battle) const override { RatedReader(battle, file).read(); }

    void write(QJsonObject& file, PerSide<QJsonObject>& sides, const Battle& battle) const override {
        for (const Side side : bothSides) {
            const auto& own = battle.setup().sides[side].options.get<RatedSide>();
            QJsonObject record;
            forEachInRecord(own, [&](const char* key, const auto& figure) { putUnless(record, key, figure); });
            if (!own.drill.forceClass && !own.drill.basicRating)
                sides[side].insert("record", record);
            putUnless(sides[side], "class", own.drill.forceClass);
            putUnless(sides[side], "basicRating", own.drill.basicRating);
            putUnless(sides[side], "fatigue", own.past.fatigue);
            putUnless(sides[side], "spared", own.past.spared);
        }
        writePlay(file, battle);
    }

    QJsonObject result(const Battle& battle, const Outcome& outcome) const override {
        const State& state = stateOf(battle);
        const auto figures = [&state](Side side) {
            const Rating& rating = state.sides[side].rating;
            return QJsonObject{{"basicRating", rating.basic.total},
                               {"class", enumKey(rating.forceClass)},
                               {"battleRating", rating.battle.total},
                               {"total", state.verdict ? QJsonValue(state.sides[side].total) : QJsonValue()},
                               {"fatigue", enumKey(fatigueOf(state, side))}};
        };
        return {{"sides", sideResults(battle, outcome, {figures(FirstSide), figures(SecondSide)})},
                {"margin", state.verdict ? QJsonValue(state.verdict->margin) : QJsonValue()}};
    }
};

} // namespace

const SystemFile& battleFile() {
    static const RatedFile part;
    return part;
}

} // namespace warledger::rated
