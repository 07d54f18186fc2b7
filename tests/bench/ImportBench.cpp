// What ten times the rows cost, in each dialect. See docs/import-formats.md.

#include "core/exchange/roster/TypedLine.h"
#include "tests/core/exchange/RosterWriters.h"
#include "tests/support/Support.h"

#include <QCoreApplication>

#include <algorithm>
#include <cstdio>
#include <ctime>

using namespace warledger;
using namespace warledger::test;

namespace {

/// Each has a name of its own, in letters alone.
Soldiers manySoldiers(int count) {
    Soldiers soldiers;
    for (int at = 0; at < count; ++at) {
        QString name = "Men of Ka";
        for (int rest = at; rest > 0; rest /= 26)
            name += QChar('a' + rest % 26);
        soldiers.append({name + "ia", toText(2 + at % 900), toText(11 + at % 9), toText(1 + at % 8), toText(at % 7),
                         toText(5 + at % 7)});
    }
    return soldiers;
}

/// The least processor time of three runs, in milliseconds.
template <class Work>
double bestTime(Work work) {
    double best = 1e99;
    for (int run = 0; run < 3; ++run) {
        const std::clock_t start = std::clock();
        work();
        best = std::min(best, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return best;
}

double importTime(const RosterWriter& writer, int rows, const Catalogue& catalogue) {
    const QByteArray bytes = writer.write(manySoldiers(rows), [](int choices) { return choices > 1 ? 1 : 0; });
    return bestTime([&] {
        const RosterImport roster = interpret(must(readSheet(bytes)), {}, catalogue);
        if (std::ssize(roster.rows) != rows)
            qFatal("%s: %d rows came back as %d.", writer.name, rows, static_cast<int>(roster.rows.size()));
    });
}

} // namespace

int main(int count, char** arguments) {
    const QCoreApplication application(count, arguments);
    const int rows = std::clamp(QCoreApplication::arguments().value(1, "5000").toInt(), 1, limits::importRows / 10);
    const Catalogue catalogue;
    std::printf("%-20s %8d rows %8d rows   ratio\n", "", rows, 10 * rows);
    for (const RosterWriter& writer : rosterWriters()) {
        if (QByteArray(writer.name) == "sentence") // which is one line, of a limited length
            continue;
        const double few = importTime(writer, rows, catalogue);
        const double many = importTime(writer, 10 * rows, catalogue);
        std::printf("%-20s %10.0f ms %10.0f ms %7.1f\n", writer.name, few, many, many / few);
        std::fflush(stdout);
    }
    const double typed = bestTime([&] {
        for (int line = 0; line < 500; ++line) {
            must(readTypedTroop("30 harpies AC 12 HD 3 flying", catalogue));
            must(readTypedHero("Leif +4 24 pc general level 4"));
        }
    });
    std::printf("One typed line: %.3f ms\n", typed / 1000);
    return 0;
}
