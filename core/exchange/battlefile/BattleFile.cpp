#include "core/exchange/battlefile/BattleFile.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/battle/Outcome.h"
#include "core/battle/RuleSystem.h"
#include "core/exchange/battlefile/ForcesJson.h"
#include "core/exchange/battlefile/SystemFile.h"

#include <QFileInfo>
#include <QJsonDocument>

namespace warledger {

Result<Battle> readBattleFile(const QByteArray& text, std::optional<quint64> seed, const QString& folder) {
    const Result<QJsonValue> json = parseJson(text);
    WL_TRY(json);
    return codec::guarded([&] {
        const codec::Node file(*json);
        BattleSetup setup = battlefile::readSetup(file, folder);
        setup.seed = seed.value_or(setup.seed);
        Result<Battle> battle = Battle::begin(setup);
        if (!battle)
            file.refuse(battle.error().message);
        SystemFile::of(setup.system).play(file, *battle);
        return std::move(*battle);
    });
}

Result<Battle> loadBattleFile(const QString& path, std::optional<quint64> seed) {
    return readFile(path, limits::battleFileBytes).and_then([&](const QByteArray& text) {
        return readBattleFile(text, seed, QFileInfo(path).absolutePath());
    });
}

QByteArray writeBattleFile(const Battle& battle) {
    return QJsonDocument(battlefile::writeBattle(battle)).toJson();
}

QJsonObject battleResultJson(const Battle& battle) {
    const Outcome outcome = outcomeOf(battle);
    QJsonObject result = SystemFile::of(battle.system()).result(battle, outcome);
    result.insert("winner", outcome.winner ? QJsonValue(battle.setup().sides[*outcome.winner].name) : QJsonValue());
    return result;
}

} // namespace warledger
