#pragma once

// One battle as JSON: see docs/battle-file.md.

#include "core/battle/Battle.h"

#include <QJsonObject>

namespace warledger {

/// The battle as far as the file's rolls go, each entry one step of undo. `seed` replaces the file's own.
/// Its troops and heroes have no origin. A message names the round and the entry, but not the file.
Result<Battle> readBattleFile(const QByteArray& text, std::optional<quint64> seed = {}, const QString& folder = {});
Result<Battle> loadBattleFile(const QString& path, std::optional<quint64> seed = {});

/// The forces and everything entered up to the cursor.
QByteArray writeBattleFile(const Battle& battle);

/// The result of a battle that is over, as `play --json` prints it.
QJsonObject battleResultJson(const Battle& battle);

} // namespace warledger
