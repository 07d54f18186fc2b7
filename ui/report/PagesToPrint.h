#pragma once

#include <QList>

class QPrinter;

namespace warledger {

/// The pages that the print dialog asked for, counted from 0, in the order of printing. The printer will then print all
/// that it is given: on Linux the dialog also hands the range to CUPS, which would choose among the chosen pages again.
QList<int> takePagesToPrint(QPrinter& printer, int count);

} // namespace warledger
