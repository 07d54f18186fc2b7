#include "core/exchange/battlefile/RoundWriter.h"

#include "core/base/Text.h"
#include "core/exchange/battlefile/ForcesJson.h"

namespace warledger::battlefile {
namespace {

void setAt(QJsonArray& list, qsizetype position, const QJsonValue& value) {
    while (list.size() <= position)
        list.append(QJsonValue());
    list[position] = value;
}

} // namespace

RoundWriter::RoundWriter(const Battle& battle)
    : m_battle(battle), m_troops(std::ssize(battle.setup().forces.troops)),
      m_heroes(battle.setup().forces.heroes.size()) {}

void RoundWriter::writeRounds(QJsonObject& file, const std::function<void(const Entry&)>& put) {
    for (const Entry* entry : m_battle.entries()) {
        if (entry->round != m_round || entry->phase != m_phase)
            closeStep();
        if (entry->round != m_round)
            closeRound();
        m_entry = entry;
        m_round = entry->round;
        m_phase = entry->phase;
        if (const auto* arrival = entry->action.as<action::Reinforce>()) {
            if (!arrival->planned)
                putAction();
            m_troops += std::ssize(arrival->forces.troops);
            m_heroes += arrival->forces.heroes.size();
        } else if (!entry->action.is<action::Begin, action::Proceed>()) {
            put(*entry);
        }
        if (std::ranges::count(m_inAnyOrder, m_phase) > 0 && entry->awaited && entry->find<event::ModifierEnded>())
            putHere({});
    }
    closeStep();
    closeRound();
    while (!m_rounds.isEmpty() && m_rounds.last().toObject().isEmpty())
        m_rounds.removeLast();
    if (!m_rounds.isEmpty())
        file.insert("rounds", m_rounds);
}

void RoundWriter::closeStep() {
    if (m_flush)
        m_flush(true);
    m_since.clear();
}

void RoundWriter::closeRound() {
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

void RoundWriter::putValue(const QString& key, const QJsonValue& value, bool isItem) {
    m_now.insert(key, value);
    if (isItem)
        m_since << key;
}

void RoundWriter::putPerHero(const QString& key, HeroIx hero, const QJsonValue& value) {
    QJsonObject entries = m_now.value(key).toObject();
    entries.insert(nameOf(hero), value);
    m_now.insert(key, entries);
    m_since << key + '.' + nameOf(hero);
}

void RoundWriter::putPerSide(const QString& key, Side side, const QJsonValue& value) {
    QJsonArray pair = m_now.value(key).toArray({QJsonValue(), QJsonValue()});
    pair[side] = value;
    m_now.insert(key, pair);
    m_since << fill("%1.%2", key, side + 1);
}

void RoundWriter::putRecovery(const QString& owner, const action::Roll& roll) {
    setAt(m_recovery[owner], roll.key.nth, roll.value);
    m_since << fill("recovery.%1.%2", owner, roll.key.nth + 1);
}

void RoundWriter::putAction() {
    putHere(writeAction(m_entry->action, m_battle, m_troops));
}

void RoundWriter::putHere(QJsonObject json) {
    if (m_flush)
        m_flush(false);
    json.insert("step", enumKey(m_phase));
    m_since.removeDuplicates();
    if (!m_since.isEmpty())
        json.insert("after", QJsonArray::fromStringList(std::exchange(m_since, {})));
    m_lists["actions"].push_back(json);
}

} // namespace warledger::battlefile
