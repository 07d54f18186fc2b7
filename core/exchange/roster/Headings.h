#pragma once

#include "core/exchange/roster/Sheet.h"

namespace warledger {

/// Without case, spaces or punctuation.
QString headingKey(const QString& heading);

struct Synonym {
    ImportField field = ImportField::Ignored;
    int rank = 0; ///< of two headings with one meaning, the lower is the surer
};
Synonym synonymOf(const QString& heading);

} // namespace warledger
