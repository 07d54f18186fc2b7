// Feeds the workbook readers a zip file as it comes, or XML that is packed here, so that no checksum is in the way.
// An input with "table-row" in it is the rows of an .ods. Any other is an .xlsx's sheet, and after a form feed each of
// its shared strings, its styles, its list of sheets and its relations.

#include "core/exchange/roster/workbook/Workbook.h"
#include "tests/core/exchange/Workbooks.h"
#include "tests/fuzz/Fuzzing.h"

using namespace warledger;
using namespace warledger::fuzzing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    QByteArray bytes = bytesOf(data, size);
    if (!isPackage(bytes) && bytes.contains("table-row")) {
        bytes = test::zipped(test::odsParts(bytes), false);
    } else if (!isPackage(bytes)) {
        const QList<QByteArray> pieces = bytes.split('\f');
        test::Parts parts = test::xlsxParts({{"Roster", pieces[0]}}, pieces.value(1));
        const QList<QByteArray> replaced{"xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"};
        for (auto& [name, content] : parts)
            if (const qsizetype at = replaced.indexOf(name); at >= 0 && at + 2 < pieces.size())
                content = pieces[at + 2];
        bytes = test::zipped(parts, false);
    }
    checkReading(readWorkbook(bytes, size % 8 == 0 ? "1" : ""));
    return 0;
}
