#pragma once

#include "core/report/Report.h"

namespace warledger {

/// The families of the book typeface, the best first. On Windows it is loaded from the folder "fonts" beside the
/// program.
QStringList bookFamilies();
/// Gives every text of the report curly quotes and apostrophes, those in its figures included.
void curlQuotes(Report& report);

} // namespace warledger
