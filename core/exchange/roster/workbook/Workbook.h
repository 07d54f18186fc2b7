#pragma once

#include "core/exchange/roster/Sheet.h"

namespace warledger {

/// Whether it is a zip file, as .xlsx and .ods are.
bool isPackage(const QByteArray& bytes);
QString passwordRefusal();

/// Reads the sheet of that name or number, or else the first that holds a roster. A chosen sheet that holds none comes
/// back with no rows and an error, so that another can be chosen.
Result<SourceSheet> readWorkbook(const QByteArray& bytes, const QString& wanted);

} // namespace warledger
