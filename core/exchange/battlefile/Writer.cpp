// Turns a battle's standing entries back into a file's rounds, and a finished battle into its result.

#include "core/base/Text.h"
#include "core/battle/Outcome.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "core/exchange/battlefile/ForcesJson.h"

#include <QJsonDocument>

#include <map>
#include <numeric>

namespace warledger {
namespace {

void setAt(QJsonArray& list, qsizetype position, const QJsonValue& value) {
    while (list.size() <= position)
        list.append(QJsonValue());
    list[position] = value;
}

template <class Fact>
const Fact* factIn(const Entry& entry) {
    for (const Event& event : entry.events) {
        if (const auto* fact = std::get_if<Fact>(&event))
            return fact;
    }
    return nullptr;
}

class Writer {
public:
    explicit Writer(const Battle& battle)
        : m_battle(battle), m_troops(std::ssize(battle.setup().forces.troops)),
          m_heroes(battle.setup().forces.heroes.size()) {}

    QJsonObject write() {
        for (const Entry* entry : m_battle.entries()) {
            if (entry->round != m_round || entry->phase != m_phase)
                closeStep();
            if (entry->round != m_round)
                closeRound();
            m_entry = entry;
            m_round = entry->round;
            m_phase = entry->phase;
            std::visit([this](const auto& said) { put(said); }, entry->action);
        }
        closeStep();
        closeRound();
        while (!m_rounds.isEmpty() && m_rounds.last().toObject().isEmpty())
            m_rounds.removeLast();

        QJsonObject file = battlefile::writeSetup(m_battle.setup());
        if (!m_rounds.isEmpty())
            file.insert("rounds", m_rounds);
        if (!m_recovery.empty() && m_battle.system() == System::Tokens)
            file.insert("recovery", QJsonArray{m_recovery["1"], m_recovery["2"]});
        else if (!m_recovery.empty())
            file.insert("recovery", std::accumulate(m_recovery.begin(), m_recovery.end(), QJsonObject(),
                                                    [](QJsonObject all, const auto& unit) {
                                                        all.insert(unit.first, unit.second);
                                                        return all;
                                                    }));
        return file;
    }

private:
    const QString& nameOf(HeroIx hero) const { return m_battle.forces().heroes[hero].name; }
    const QString& nameOf(UnitIx unit) const { return m_battle.forces().units[unit].name; }

    void closeStep() {
        for (const auto& [hero, roll] : std::exchange(m_chances, {}))
            m_lists["duels"].push_back({{"hero", nameOf(HeroIx(hero))}, {"chance", roll}});
        m_since.clear();
    }

    void closeRound() {
        for (const auto& [key, objects] : std::exchange(m_lists, {})) {
            QJsonArray list;
            for (const QJsonObject& object : objects)
                list.append(object);
            m_now.insert(key, list);
        }
        if (m_round > 0)
            setAt(m_rounds, m_round - 1, std::exchange(m_now, {}));
        m_heroesAtRoundStart = m_heroes;
    }

    void putPerHero(const QString& key, HeroIx hero, const QJsonValue& value) {
        QJsonObject entries = m_now.value(key).toObject();
        entries.insert(nameOf(hero), value);
        m_now.insert(key, entries);
        m_since << key + '.' + nameOf(hero);
    }

    void putPerSide(const QString& key, Side side, int value) {
        QJsonArray pair = m_now.value(key).toArray({QJsonValue(), QJsonValue()});
        pair[side] = value;
        m_now.insert(key, pair);
        m_since << fill("%1.%2", key, side + 1);
    }

    /// Into the latest duel or turn. Naming it implies all before it, so it is all that an action need follow.
    void putInLast(const QString& list, const QString& key, const QJsonValue& value) {
        std::vector<QJsonObject>& objects = m_lists[list];
        if (objects.empty())
            objects.emplace_back();
        objects.back().insert(key, value);
        m_since = {fill("%1.%2.%3", list, objects.size(), key)};
    }

    template <class Said>
    void put(const Said& /*said*/) {
        putAction();
    }

    void putAction() {
        QJsonObject json = battlefile::writeAction(m_entry->action, m_battle, m_troops);
        json.insert("step", enumKey(m_phase));
        if (!m_since.isEmpty())
            json.insert("after", QJsonArray::fromStringList(std::exchange(m_since, {})));
        m_lists["actions"].push_back(json);
    }

    void put(const action::Begin& /*begin*/) {}
    void put(const action::Proceed& /*proceed*/) {}

    void put(const action::Reinforce& arrival) {
        putAction();
        m_troops += std::ssize(arrival.forces.troops);
        m_heroes += arrival.forces.heroes.size();
    }

    void put(const action::Engage& choice) {
        if (choice.hero >= m_heroesAtRoundStart)
            return putAction();
        putPerHero("engagement", choice.hero, enumKey(choice.level));
    }

    void put(const action::AwardPlans& award) { putPerSide("plans", award.side, award.plans); }
    void put(const action::ChooseDeed& choice) { putPerHero("deeds", choice.hero, choice.deed); }
    void put(const action::Heal& healing) {
        putPerHero(healing.remedy == Remedy::Potion ? "potions" : "heal", healing.hero, healing.hp);
    }

    void put(const action::MeetFoe& meeting) {
        std::vector<QJsonObject>& duels = m_lists["duels"];
        if (duels.empty() || !duels.back().contains("foe") || duels.back().contains("result"))
            duels.push_back({{"hero", nameOf(meeting.hero)}});
        if (const auto chance = m_chances.extract(meeting.hero))
            duels.back().insert("chance", chance.mapped());
        if (meeting.overrule)
            duels.back().insert("overrule", true);
        putInLast("duels", "foe", nameOf(meeting.foe));
    }

    void put(const action::SettleDuel& duel) {
        putInLast("duels", "result", enumKey(duel.result));
        if (duel.result == DuelResult::Fought)
            m_lists["duels"].back().insert("hp", QJsonArray{duel.hp[0], duel.hp[1]});
    }

    /// A chance that was won is written with the duel that it leads to. One that was lost stands alone, before any
    /// duel that is still open.
    void putChance(const action::Roll& roll) {
        if (const auto* chance = factIn<event::DuelChanceRolled>(*m_entry); chance && chance->success) {
            m_chances[roll.key.hero()] = roll.value;
            return;
        }
        std::vector<QJsonObject>& duels = m_lists["duels"];
        const QJsonObject failed{{"hero", nameOf(roll.key.hero())}, {"chance", roll.value}};
        if (!duels.empty() && duels.back().contains("foe") && !duels.back().contains("result")) {
            duels.insert(duels.end() - 1, failed);
            m_since = {fill("duels.%1.foe", duels.size())};
        } else {
            duels.push_back(failed);
            m_since = {fill("duels.%1.chance", duels.size())};
        }
    }

    void put(const action::Activate& choice) {
        m_lists["turns"].emplace_back();
        putInLast("turns", "unit", nameOf(choice.unit));
    }

    void put(const action::Aim& choice) {
        putInLast("turns", "target", nameOf(choice.target));
        if (choice.overrule)
            m_lists["turns"].back().insert("overrule", true);
    }

    void put(const action::Pass& /*pass*/) {
        if (const auto* passed = factIn<event::UnitPassed>(*m_entry); passed && passed->hadTarget)
            putInLast("turns", "pass", true);
    }

    void put(const action::Cast& /*spell*/) {
        putAction();
        if (factIn<event::CheckCalled>(*m_entry))
            m_spellToCheck = m_lists["actions"].size() - 1;
    }

    void putRecovery(const QString& owner, const action::Roll& roll) {
        setAt(m_recovery[owner], roll.key.nth, roll.value);
        m_since << fill("recovery.%1.%2", owner, roll.key.nth + 1);
    }

    void put(const action::Roll& roll) {
        const RollKey& key = roll.key;
        switch (key.kind) {
        case RollKind::Attack: return putPerHero("attack", key.hero(), roll.value);
        case RollKind::Damage: return putPerHero("damage", key.hero(), roll.value);
        case RollKind::Deed: return putPerHero("deeds", key.hero(), roll.value);
        case RollKind::DuelChance: return putChance(roll);
        case RollKind::DuelFoe: return;
        case RollKind::BattleRoll: return putPerSide("battle", key.side(), roll.value);
        case RollKind::Morale: return putPerSide("morale", key.side(), roll.value);
        case RollKind::Recovery: return putRecovery(toText(key.who + 1), roll);
        case RollKind::UnitRecovery: return putRecovery(nameOf(key.unit()), roll);
        case RollKind::Rally: return putInLast("turns", "rally", roll.value);
        case RollKind::BreakOff: return putInLast("turns", "breakOff", roll.value);
        case RollKind::UnitAttack: return putInLast("turns", "attack", roll.value);
        case RollKind::Initiative: return putInitiative(roll);
        case RollKind::UnitMorale:
            if (const auto spell = std::exchange(m_spellToCheck, {}); spell && *spell < m_lists["actions"].size())
                m_lists["actions"][*spell].insert("morale", roll.value);
            else
                putInLast("turns", "morale", roll.value);
        }
    }

    /// A file has no ties, so it is as if they had never been rolled.
    void putInitiative(const action::Roll& roll) {
        if (!factIn<event::InitiativeTied>(*m_entry))
            return putPerSide("initiative", roll.key.side(), roll.value);
        m_now.remove("initiative");
        m_since.clear();
        if (const auto actions = m_lists.find("actions"); actions != m_lists.end()) {
            for (QJsonObject& action : actions->second)
                action.remove("after");
        }
    }

    const Battle& m_battle;
    const Entry* m_entry = nullptr;
    int m_round = 0;
    Phase m_phase = Phase::Over;
    qsizetype m_troops;
    std::size_t m_heroes;
    std::size_t m_heroesAtRoundStart = 0;
    QJsonArray m_rounds;
    std::map<QString, QJsonArray> m_recovery;
    // The round in hand
    QJsonObject m_now;
    std::map<QString, std::vector<QJsonObject>> m_lists; ///< duels, turns and actions
    QStringList m_since;                                 ///< this step's entries since its last action
    std::map<std::size_t, int> m_chances;                ///< won by these heroes, and not yet used
    std::optional<std::size_t> m_spellToCheck;
};

QJsonArray tokenRounds(const Battle& battle) {
    std::vector<QJsonObject> rounds;
    PerSide<int> totals{};
    const auto pair = [](const PerSide<int>& values) { return QJsonArray{values[FirstSide], values[SecondSide]}; };
    for (const Entry* entry : battle.entries()) {
        if (const auto* rolled = factIn<event::SideRolled>(*entry))
            totals[rolled->side] = rolled->total;
        if (const auto* losses = factIn<event::TokensLost>(*entry))
            rounds.push_back({{"battleTotal", pair(totals)},
                              {"lost", pair(losses->lost)},
                              {"tokens", pair(losses->tokens)},
                              {"moraleTarget", QJsonArray{QJsonValue(), QJsonValue()}}});
        if (const auto* check = factIn<event::MoraleChecked>(*entry); check && !rounds.empty()) {
            QJsonArray targets = rounds.back().value("moraleTarget").toArray();
            targets[check->side] = check->target;
            rounds.back().insert("moraleTarget", targets);
        }
    }
    QJsonArray list;
    for (const QJsonObject& round : rounds)
        list.append(round);
    return list;
}

QJsonObject sideResult(const Battle& battle, const Outcome& outcome, Side side) {
    const Forces& forces = battle.forces();
    QJsonObject hp;
    for (HeroIx hero; hero < forces.heroes.size(); ++hero) {
        if (forces.heroes[hero].side == side)
            hp.insert(forces.heroes[hero].name, outcome.heroes[hero].hp);
    }
    QJsonObject json{{"name", battle.setup().sides[side].name}};
    if (const tokens::State* state = battle.tokenState()) {
        const QStringList names = battlefile::troopNames(forces);
        QJsonObject casualties;
        for (TroopIx troop; troop < forces.troops.size(); ++troop) {
            if (forces.troops[troop].side == side)
                casualties.insert(names[troop.value], outcome.casualties[troop]);
        }
        const tokens::SideState& own = state->sides[side];
        return {{"name", json.value("name")},
                {"fate", enumKey(outcome.fates[side])},
                {"startTokens", own.startTokens},
                {"endTokens", own.tokens},
                {"recovered", own.recovered},
                {"casualties", casualties},
                {"hp", hp}};
    }
    QJsonObject results;
    for (UnitIx each; each < forces.units.size(); ++each) {
        if (const units::UnitState& unit = battle.unitState()->units[each]; unit.side == side)
            results.insert(forces.units[each].name, QJsonObject{{"state", enumKey(unit.condition)},
                                                                {"startHd", unit.startHd},
                                                                {"hits", unit.hits},
                                                                {"recovered", unit.recovered},
                                                                {"casualties", outcome.unitCasualties[each]}});
    }
    json.insert("units", results);
    if (!hp.isEmpty())
        json.insert("hp", hp);
    return json;
}

} // namespace

QByteArray writeBattleFile(const Battle& battle) {
    return QJsonDocument(Writer(battle).write()).toJson();
}

QJsonObject battleResultJson(const Battle& battle) {
    const Outcome outcome = outcomeOf(battle);
    QJsonObject result{
        {"winner", outcome.winner ? QJsonValue(battle.setup().sides[*outcome.winner].name) : QJsonValue()},
        {"sides", QJsonArray{sideResult(battle, outcome, FirstSide), sideResult(battle, outcome, SecondSide)}}};
    if (battle.system() == System::Tokens)
        result.insert("rounds", tokenRounds(battle));
    else
        result.insert("roundsFought", outcome.rounds);
    return result;
}

} // namespace warledger
