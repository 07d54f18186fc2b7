#pragma once

// The short names that the readers share. Only this folder and those under it include this.

#include "core/base/Cut.h"
#include "core/exchange/roster/Sheet.h"

#include <QRegularExpression>

#include <algorithm>

namespace warledger {

using Field = ImportField;
using Pattern = QRegularExpression;
constexpr auto anyCase = Pattern::CaseInsensitiveOption;

} // namespace warledger
