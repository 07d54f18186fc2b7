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
            // Where rolls come in any order, which of them used up a modifier must be kept.
            const bool inAnyOrder = m_phase == Phase::Attack || m_phase == Phase::Duels || m_phase == Phase::Recovery;
            if (inAnyOrder && entry->ask && factIn<event::ModifierEnded>(*entry))
                putHere({});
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
        putKeptChances();
        m_openDuel.reset();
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

    /// Into the latest turn. Naming it implies all before it, so it is all that an action need follow.
    void putInTurn(const QString& key, const QJsonValue& value) {
        std::vector<QJsonObject>& objects = m_lists["turns"];
        if (objects.empty())
            objects.emplace_back();
        objects.back().insert(key, value);
        m_since = {fill("turns.%1.%2", objects.size(), key)};
    }

    template <class Said>
    void put(const Said& /*said*/) {
        putAction();
    }

    void putAction() { putHere(battlefile::writeAction(m_entry->action, m_battle, m_troops)); }

    void putHere(QJsonObject json) {
        putKeptChances();
        json.insert("step", enumKey(m_phase));
        m_since.removeDuplicates();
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

    QJsonObject& openDuel() {
        std::vector<QJsonObject>& duels = m_lists["duels"];
        if (!m_openDuel || *m_openDuel >= duels.size()) {
            m_openDuel = duels.size();
            duels.emplace_back();
        }
        return duels[*m_openDuel];
    }

    void putInDuel(const QString& key, const QJsonValue& value) {
        openDuel().insert(key, value);
        m_since << fill("duels.%1.%2", m_openDuel.value_or(0) + 1, key);
    }

    void put(const action::MeetFoe& meeting) {
        if (const auto foesChance = m_chances.extract(meeting.foe); foesChance)
            putLoneChance(meeting.foe, foesChance.mapped());
        // A change of foe replaces the first one, unless something came in between.
        if (m_openDuel && (m_since.isEmpty() || m_since.last() != fill("duels.%1.foe", *m_openDuel + 1)))
            m_openDuel.reset();
        openDuel().insert("hero", nameOf(meeting.hero));
        if (const auto chance = m_chances.extract(meeting.hero))
            putInDuel("chance", chance.mapped());
        if (meeting.overrule)
            openDuel().insert("overrule", true);
        putInDuel("foe", nameOf(meeting.foe));
    }

    void put(const action::SettleDuel& duel) {
        putInDuel("result", enumKey(duel.result));
        if (duel.result == DuelResult::Fought)
            openDuel().insert("hp", QJsonArray{duel.hp[0], duel.hp[1]});
        m_openDuel.reset();
    }

    /// A chance that was won is kept for the duel that it leads to.
    void putChance(const action::Roll& roll) {
        if (const auto* chance = factIn<event::DuelChanceRolled>(*m_entry); chance && chance->success && !m_openDuel)
            m_chances[roll.key.hero()] = roll.value;
        else
            putLoneChance(roll.key.hero(), roll.value);
    }

    void putLoneChance(HeroIx hero, int roll) {
        m_lists["duels"].push_back({{"hero", nameOf(hero)}, {"chance", roll}});
        m_since << fill("duels.%1.chance", m_lists["duels"].size());
    }

    /// Before anything that could take a kept chance away.
    void putKeptChances() {
        for (const auto& [hero, roll] : std::exchange(m_chances, {}))
            putLoneChance(HeroIx(hero), roll);
    }

    void put(const action::Activate& choice) {
        m_lists["turns"].emplace_back();
        putInTurn("unit", nameOf(choice.unit));
    }

    void put(const action::Aim& choice) {
        putInTurn("target", nameOf(choice.target));
        if (choice.overrule)
            m_lists["turns"].back().insert("overrule", true);
    }

    void put(const action::Pass& /*pass*/) {
        // Having no target needs no key, unless an action came in the middle of the turn.
        if (const auto* passed = factIn<event::UnitPassed>(*m_entry);
            m_since.isEmpty() || (passed && passed->hadTarget))
            putInTurn("pass", true);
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
        case RollKind::Rally: return putInTurn("rally", roll.value);
        case RollKind::BreakOff: return putInTurn("breakOff", roll.value);
        case RollKind::UnitAttack: return putInTurn("attack", roll.value);
        case RollKind::Initiative: return putInitiative(roll);
        case RollKind::UnitMorale:
            if (const auto spell = std::exchange(m_spellToCheck, {}); spell && *spell < m_lists["actions"].size())
                m_lists["actions"][*spell].insert("morale", roll.value);
            else
                putInTurn("morale", roll.value);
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
    std::optional<std::size_t> m_openDuel;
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
