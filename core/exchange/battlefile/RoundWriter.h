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
    Q_DISABLE_COPY_MOVE(RoundWriter)

    /// Adds "rounds" to the file, without the empty ones at the end. `put` is given each entry but Begin, Proceed and
    /// Reinforce, and putAction() will do for any.
    void writeRounds(QJsonObject& file, const std::function<void(const Entry&)>& put);
    /// Each owner's recovery dice, once the rounds have been written.
    const std::map<QString, QJsonArray>& recovery() const { return m_recovery; }

    const QString& nameOf(HeroIx hero) const { return m_battle.forces().heroes[hero].name; }
    const QString& nameOf(UnitIx unit) const { return m_battle.forces().units[unit].name; }
    /// With `isItem`, a later action of the step says that it comes after this key.
    void putValue(const QString& key, const QJsonValue& value, bool isItem);
    void putPerHero(const QString& key, HeroIx hero, const QJsonValue& value);
    void putPerSide(const QString& key, Side side, const QJsonValue& value);
    void putRecovery(const QString& owner, const action::Roll& roll);
    void putAction();

protected:
    /// The steps whose rolls come in any order, so that the file must keep which of them used up a modifier.
    std::vector<Phase> m_inAnyOrder{Phase::Recovery};
    /// If set, it writes what the system has been holding back, before an action or the end of a step.
    std::function<void(bool endsStep)> m_flush;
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
