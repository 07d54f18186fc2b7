#pragma once

#include <QStringList>

#include "core/battle/Deeds.h"

namespace warledger {

/// "Leif, Jon and Ulla"
QString listed(const QStringList& items);
/// Returns `one` for 1, and otherwise `many` with the number as its %1.
QString counted(qint64 number, const QString& one, const QString& many);
/// "12,400"
QString grouped(qint64 number);
/// "7", or "−7" with a real minus sign.
QString figureText(qint64 number);
/// "sixty-five", "a hundred and two"
QString inWords(qint64 number);
/// The parts that are not empty, with a dot between them.
QString dotted(QStringList parts);
QString capitalised(QString text);

} // namespace warledger
