#include "core/battle/Log.h"

#include "core/base/Codec.h"

namespace warledger {

QJsonValue toJson(const Step& step) {
    return codec::encode(step);
}

Result<Step> stepFromJson(const QJsonValue& json) {
    return codec::decode<Step>(json);
}

QJsonValue toJson(const BattleSetup& setup) {
    return codec::encode(setup);
}

Result<BattleSetup> setupFromJson(const QJsonValue& json) {
    return codec::decode<BattleSetup>(json);
}

} // namespace warledger
