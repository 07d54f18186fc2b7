#include "core/campaign/Decisions.h"

#include "core/base/Codec.h"
#include "core/base/Text.h"

#include <QJsonDocument>

namespace warledger {

Packed<Decisions> pack(const Decisions& decisions) {
    return {QJsonDocument(codec::encode(decisions).toObject()).toJson(QJsonDocument::Compact)};
}

Result<Decisions> unpack(const Packed<Decisions>& packed) {
    const QJsonDocument json = QJsonDocument::fromJson(packed.json);
    if (!json.isObject())
        return fail(Text::tr("It is not a JSON object."));
    Result<Decisions> decisions = codec::decode<Decisions>(json.object());
    WL_TRY(decisions);
    for (const LineDecision& line : decisions->troops) {
        for (const Losses& losses : {line.proposed, line.losses}) {
            for (const Count count : {losses.dead, losses.wounded, losses.captured, losses.scattered})
                WL_TRY(validateCount(count));
        }
    }
    return decisions;
}

} // namespace warledger
