#pragma once

#include "core/campaign/Campaign.h"

namespace warledger {

/// A letter that a commander has sent or got. A sender does not learn whether it arrived.
struct KnownLetter {
    enum class How : quint8 { Sent, Received, Intercepted };
    How how = How::Sent;
    QString sender;
    QString recipient;
    Day written = 1;
    Day day = 1; ///< when it left or reached the commander
    QString text;
    bool carriesNews = false;
    QString marchTo; ///< the place that it orders a march to, or empty
};

} // namespace warledger
