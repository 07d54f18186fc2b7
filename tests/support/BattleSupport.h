#pragma once

#include "core/battle/Battle.h"

#include <QJsonObject>

namespace warledger::test {

/// The objects of a .jsonl file under tests/data.
std::vector<QJsonObject> readCases(const QString& name);
QJsonObject readObject(const QString& name);
Result<Battle> battleFrom(const QJsonObject& file);

HeroIx heroNamed(const Battle& battle, const QString& name);
UnitIx unitNamed(const Battle& battle, const QString& name);

} // namespace warledger::test
