#pragma once

#include "core/campaign/Aftermath.h"

namespace warledger {

/// For a system whose rules go on after the battle. All that it proposes, the GM can change.
class SystemAftermath {
public:
    virtual ~SystemAftermath() = default;

    /// The battle is over, and was fought on that day.
    virtual SideTerms termsFor(const Battle& battle, Side side, const Calendar& calendar, Day day) const = 0;
    /// How the terms came about, with their dice, in a line or several.
    virtual QStringList working(const Battle& battle, Side side) const = 0;
    /// What stands before the day on which an effect is gone: "The fatigue wears off on".
    virtual QString label(const QString& effectKind) const = 0;
};

} // namespace warledger
