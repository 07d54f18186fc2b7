#include "tests/support/BattleSupport.h"

#include "core/exchange/battlefile/BattleFile.h"
#include "tests/support/Support.h"

#include <QJsonDocument>

namespace warledger::test {
namespace {

template <class Member>
std::size_t positionOf(const std::vector<Member>& roster, const QString& name) {
    const auto found = std::ranges::find(roster, name, &Member::name);
    if (found == roster.end())
        throw std::runtime_error("Nobody is named " + name.toStdString());
    return static_cast<std::size_t>(found - roster.begin());
}

} // namespace

std::vector<QJsonObject> readCases(const QString& name) {
    std::vector<QJsonObject> cases;
    for (const QByteArray& line : readData(name).trimmed().split('\n'))
        cases.push_back(QJsonDocument::fromJson(line).object());
    return cases;
}

QJsonObject readObject(const QString& name) {
    return QJsonDocument::fromJson(readData(name)).object();
}

Result<Battle> battleFrom(const QJsonObject& file) {
    return readBattleFile(QJsonDocument(file).toJson());
}

HeroIx heroNamed(const Battle& battle, const QString& name) {
    return HeroIx(positionOf(battle.forces().heroes, name));
}

UnitIx unitNamed(const Battle& battle, const QString& name) {
    return UnitIx(positionOf(battle.forces().units, name));
}

} // namespace warledger::test
