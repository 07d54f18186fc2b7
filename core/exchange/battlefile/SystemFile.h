#pragma once

#include "core/battle/Battle.h"
#include "core/exchange/battlefile/Json.h"

namespace warledger {

namespace battlefile {
/// A kind of action that a file lists under a round's "actions", with the keys that it must have.
struct ListedAction {
    QString type;
    QStringList needed; ///< a default must never stand in for who is meant, or for how much
};
} // namespace battlefile

/// The keys that a system allows in a battle file, beside those that every system has.
struct FileKeys {
    QStringList file;
    QString bodies = "troops";  ///< of a side's list of troops or units
    QString leader = "general"; ///< of the side's leader
    /// Shared code reads and writes the leader, "deputy", "morale" and any member of the system's side options.
    QStringList side;
    std::vector<battlefile::ListedAction> actions;
    /// If set, it gives what the file calls each level of engagement.
    QStringList (*levels)(const HouseRules& rules) = nullptr;
    QStringList hero; ///< those that SystemFile::readHero() reads
};

/// A rule system's part of a battle file. The defaults give a side its troop lines and `sideFields`, and a round a key
/// for each roll that has a `step`; all else goes among the round's "actions". The readers throw as codec::Node does.
class SystemFile {
public:
    explicit SystemFile(FileKeys keys = {}) : m_keys(std::move(keys)) {}
    virtual ~SystemFile() = default;
    Q_DISABLE_COPY_MOVE(SystemFile)

    static const SystemFile& of(System system);
    static FileKeys keysOf(System system);

    /// Reads what the sides depend on. `folder` is the file's own.
    virtual void readRules(const codec::Node& /*file*/, const QString& /*folder*/, HouseRules& /*rules*/) const {}
    virtual void readHero(const codec::Node& /*hero*/, const HouseRules& /*rules*/, HeroStats& /*stats*/) const {}
    /// Adds to a side's troops and heroes as they have been written.
    virtual void addToForces(QJsonObject& /*json*/, const Forces& /*forces*/, Side /*side*/,
                             const HouseRules& /*rules*/) const {}
    virtual void readBodies(const codec::Node& list, Side side, const HouseRules& rules, Forces& forces) const;
    /// Writes the side's troops or units. `lineNames` are by TroopIx.
    virtual QJsonArray writeBodies(const Forces& forces, Side side, const QStringList& lineNames) const;
    /// Reads the keys of the file and of its sides that shared code has left.
    virtual void readSetup(const codec::Node& /*file*/, const PerSide<codec::Node>& /*sides*/,
                           BattleSetup& /*setup*/) const {}
    /// Enters the file's rolls and choices: see playRounds().
    virtual void play(const codec::Node& file, Battle& battle) const;
    /// Adds what readSetup() and play() read: see RoundWriter.
    virtual void write(QJsonObject& file, PerSide<QJsonObject>& sides, const Battle& battle) const;
    /// All of a finished battle's result but "winner".
    virtual QJsonObject result(const Battle& battle, const Outcome& outcome) const;

private:
    FileKeys m_keys;
};

} // namespace warledger
