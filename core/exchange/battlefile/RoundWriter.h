#pragma once

#include "core/battle/Battle.h"

#include <QJsonArray>
#include <QJsonObject>

#include <map>

namespace warledger::battlefile {

/// Turns a battle's standing entries back into a file's rounds. What a system has no key for goes into "actions".
class RoundWriter {
public:
    explicit RoundWriter(const Battle& battle);
    virtual ~RoundWriter() = default;
    Q_DISABLE_COPY_MOVE(RoundWriter)

    /// Without the empty ones at the end.
    QJsonArray writeRounds();
    /// Each owner's recovery dice, once the rounds have been written.
    const std::map<QString, QJsonArray>& recovery() const { return m_recovery; }

protected:
    /// The entry in hand, unless it is Begin, Proceed or Reinforce. putAction() will do for any.
    virtual void put(const Entry& entry) = 0;
    /// Whether rolls of that step come in any order, so that it must be kept which of them used up a modifier.
    virtual bool isInAnyOrder(Phase phase) const { return phase == Phase::Recovery; }
    /// Writes what it has been holding back, before an action or the end of a step.
    virtual void flush() {}
    virtual void forgetStep() {}

    const QString& nameOf(HeroIx hero) const { return m_battle.forces().heroes[hero].name; }
    const QString& nameOf(UnitIx unit) const { return m_battle.forces().units[unit].name; }
    void putPerHero(const QString& key, HeroIx hero, const QJsonValue& value);
    void putPerSide(const QString& key, Side side, const QJsonValue& value);
    void putRecovery(const QString& owner, const action::Roll& roll);
    void putAction();

    const Battle& m_battle;
    const Entry* m_entry = nullptr;
    std::size_t m_heroesAtRoundStart = 0;
    // The round in hand
    QJsonObject m_now;
    std::map<QString, std::vector<QJsonObject>> m_lists; ///< its lists of objects, "actions" among them
    QStringList m_since;                                 ///< this step's entries since its last action

private:
    void closeStep();
    void closeRound();
    void putHere(QJsonObject json);

    int m_round = 0;
    Phase m_phase = Phase::Over;
    qsizetype m_troops;
    std::size_t m_heroes;
    QJsonArray m_rounds;
    std::map<QString, QJsonArray> m_recovery;
};

} // namespace warledger::battlefile
