#pragma once

#include "core/campaign/Calendar.h"

namespace warledger {

/// The number of leap years before that year, from a fixed point. The rule must pass validate().
qint64 leapYearsBefore(const LeapRule& rule, qint64 year);
Status validate(const LeapRule& rule);

/// "every 4, not every 100, but every 400". A cycle that is not counted from the year 0 reads "every 4 from 2".
/// Exceptions go on from a rule that is written elsewhere, so the first of them has its "but" too.
QString leapText(const LeapRule& rule, bool areExceptions = false);
/// Reads what leapText() writes. Empty text is an empty rule.
Result<LeapRule> readLeapRule(const QString& text);

} // namespace warledger
