#include "ui/report/PagesToPrint.h"

#include <QPrintEngine>
#include <QPrinter>
#include <algorithm>

namespace warledger {

QList<int> takePagesToPrint(QPrinter& printer, int count) {
    // Qt keeps the options for CUPS under this key, as names and values in turn. Other engines have nothing there.
    const auto cupsOptions = static_cast<QPrintEngine::PrintEnginePropertyKey>(0xfe00);
    QStringList options = printer.printEngine()->property(cupsOptions).toStringList();
    if (const qsizetype at = options.indexOf("page-ranges"); at >= 0) {
        options.remove(at, 2);
        printer.printEngine()->setProperty(cupsOptions, options);
    }
    QList<int> chosen;
    for (int page = 0; page < count; ++page) {
        if (printer.printRange() != QPrinter::PageRange || printer.pageRanges().contains(page + 1))
            chosen << page;
    }
    if (printer.pageOrder() == QPrinter::LastPageFirst)
        std::ranges::reverse(chosen);
    return chosen;
}

} // namespace warledger
