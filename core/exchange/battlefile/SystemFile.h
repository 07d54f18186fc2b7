#pragma once

#include "core/battle/Battle.h"
#include "core/exchange/battlefile/Json.h"

namespace warledger {

namespace battlefile {
/// An action that a round's own keys cannot say, or cannot say at the right moment.
struct ListedAction {
    QString type;
    QStringList needed; ///< a default must never stand in for who is meant, or for how much
};
} // namespace battlefile

/// A rule system's part of a battle file. The readers throw as codec::Node does.
class SystemFile {
public:
    /// What it allows beside the keys that every system has.
    struct Keys {
        QStringList file;
        QString bodies; ///< of a side's list of troops or units
        QStringList side;
        QStringList hero;
        std::vector<battlefile::ListedAction> actions;
    };

    virtual ~SystemFile() = default;
    virtual const Keys& keys() const = 0;

    virtual void readBodies(const codec::Node& list, Side side, const HouseRules& rules, Forces& forces) const = 0;
    /// `lineNames` are by TroopIx.
    virtual QJsonArray writeBodies(const Forces& forces, Side side, const QStringList& lineNames) const = 0;
    virtual void readHero(const codec::Node& /*node*/, BattleHero& /*hero*/) const {}
    virtual void writeHero(QJsonObject& /*json*/, const BattleHero& /*hero*/) const {}
    /// After the side's forces.
    virtual void readSide(const codec::Node& node, Side side, BattleSetup& setup) const = 0;
    virtual void writeSide(QJsonObject& json, const BattleSetup& setup, Side side) const = 0;
    /// After both sides.
    virtual void readOptions(const codec::Node& /*file*/, BattleSetup& /*setup*/) const {}
    virtual void writeOptions(QJsonObject& /*file*/, const BattleSetup& /*setup*/) const {}

    /// Enters the file's rolls and choices: see playRounds().
    virtual void play(const codec::Node& file, Battle& battle) const = 0;
    /// Adds all that has been entered: see RoundWriter.
    virtual void writePlay(QJsonObject& file, const Battle& battle) const = 0;
    /// All of a finished battle's result but "winner".
    virtual QJsonObject result(const Battle& battle, const Outcome& outcome) const = 0;
};

} // namespace warledger
