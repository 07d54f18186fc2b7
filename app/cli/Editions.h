#pragma once

#include "app/cli/Command.h"
#include "core/base/Text.h"
#include "core/view/Edition.h"

namespace warledger::cli {

/// The edition that --players or --for asks for, and otherwise the GM's. The campaign's path is the first argument.
inline Edition editionOf(const Invocation& call, const Campaign& campaign) {
    if (call.has("players") && call.has("for"))
        wrongUsage(Text::tr("Choose one of --players and --for."));
    if (call.has("for"))
        return orRefuse(editionFor(campaign, call.required("for")), call.argument(0));
    return call.has("players") ? Audience::Players : Audience::Gm;
}

} // namespace warledger::cli
