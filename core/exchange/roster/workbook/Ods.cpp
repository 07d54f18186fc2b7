// OpenDocument spreadsheets: every sheet is in one part, and runs of equal rows or cells are written once with a count.

#include "core/exchange/roster/XmlCursor.h"
#include "core/exchange/roster/workbook/Tab.h"

#include <QSet>

namespace warledger::workbook {
namespace {

qint64 timesOf(const XmlCursor& xml, QStringView attribute) {
    return std::clamp<qint64>(xml.attribute(attribute).toLongLong(), 1, 10'000'000);
}

/// The paragraphs of a cell, without the comment that may hang on it.
QString paragraphsOf(XmlCursor& xml) {
    QString text;
    int paragraph = 0; // its depth, while inside one
    for (const int depth = xml.depth(); xml.depth() >= depth && xml.next();) {
        if (xml.depth() < paragraph)
            paragraph = 0;
        if (xml.reader().isCharacters() && paragraph > 0)
            text += xml.reader().text();
        if (!xml.reader().isStartElement())
            continue;
        if (xml.is(u"p") && paragraph == 0) {
            paragraph = xml.depth();
            text += '\n';
        } else if (xml.is(u"annotation") || paragraph == 0) {
            xml.skip();
        } else if (xml.is(u"s") || xml.is(u"tab") || xml.is(u"line-break")) {
            text += xml.is(u"line-break") ? '\n' : ' ';
        }
    }
    return text.trimmed();
}

/// The stored value, and not the way that it is shown: 1200 for "1.200" and 0.5 for "1/2".
QString storedText(XmlCursor& xml) {
    // A formula's error has a value too, which only LibreOffice's own type shows to be none.
    const bool isError =
        std::ranges::any_of(xml.reader().attributes(), [](const auto& each) { return each.value() == u"error"; });
    const QString number = xml.attribute(u"value");
    const QString date = xml.attribute(u"date-value");
    const QString flag = xml.attribute(u"boolean-value");
    const QString formula = xml.attribute(u"formula");
    const QString stored = xml.attribute(u"string-value");
    const bool isTyped = !xml.attribute(u"value-type").isEmpty();
    const QString shown = paragraphsOf(xml);
    if (isError)
        return shown;
    if (!date.isEmpty())
        return date.left(10);
    if (!flag.isEmpty())
        return flag == "true" ? "yes" : "no";
    if (!number.isEmpty())
        return values::numberText(number.toDouble());
    if (shown.isEmpty() && !isTyped && !formula.isEmpty() && !formula.contains("\"\""))
        return '=' + formula.section('=', 1);
    return shown.isEmpty() ? stored.trimmed() : shown;
}

/// Returns how many rows it stands for.
qint64 readOdsRow(XmlCursor& xml, qint64 row, TabBuilder& builder) {
    const qint64 rows = timesOf(xml, u"number-rows-repeated");
    const bool isHidden = xml.attribute(u"visibility") == "collapse" || xml.attribute(u"visibility") == "filter";
    std::vector<std::pair<qint64, QString>> filled;
    qint64 column = 1;
    for (const int depth = xml.depth(); xml.nextWithin(depth);) {
        const qint64 columns = timesOf(xml, u"number-columns-repeated");
        if (xml.is(u"table-cell")) {
            builder.merge(row, column, timesOf(xml, u"number-rows-spanned"));
            const QString text = storedText(xml);
            // One past the limit is enough to be refused for it.
            for (qint64 at = 0; !text.isEmpty() && at < columns && std::ssize(filled) <= limits::importColumns; ++at)
                filled.emplace_back(column + at, text);
        } else {
            xml.skip();
        }
        column += columns;
    }
    builder.require(checkSize(filled.empty() ? 0 : rows, std::ssize(filled)));
    for (qint64 at = 0; !filled.empty() && at < rows && builder.status(); ++at) {
        for (const auto& [place, text] : filled)
            builder.set(row + at, place, text);
        if (isHidden)
            builder.hide(row + at);
    }
    return rows;
}

} // namespace

Result<std::vector<Tab>> readOds(Package& package) {
    const auto bytes = package.read("content.xml");
    WL_TRY(bytes);
    XmlCursor xml(*bytes);
    std::vector<Tab> tabs;
    Allowance allowance;
    QSet<QString> hiddenStyles;
    QString style;
    bool isSpreadsheet = false;
    while (xml.nextWithin(0)) {
        isSpreadsheet = isSpreadsheet || xml.is(u"spreadsheet");
        if (xml.is(u"style"))
            style = xml.attribute(u"name");
        if (xml.is(u"table-properties") && xml.attribute(u"display") == "false")
            hiddenStyles.insert(style);
        if (!xml.is(u"table") || !isSpreadsheet)
            continue;
        Tab tab{xml.attribute(u"name"), hiddenStyles.contains(xml.attribute(u"style-name"))};
        TabBuilder builder(allowance);
        qint64 row = 1;
        for (const int depth = xml.depth(); xml.nextWithin(depth);) {
            if (xml.is(u"table-row") && builder.status())
                row += readOdsRow(xml, row, builder);
            else if (xml.is(u"shapes") || !builder.status())
                xml.skip();
        }
        builder.finish(tab);
        tabs.push_back(std::move(tab));
        WL_TRY(checkTabs(tabs));
    }
    WL_TRY(xml.status());
    if (!isSpreadsheet)
        return fail(Text::tr("This is a text document or a presentation, not a workbook. Copy its text and paste it."));
    return tabs;
}

} // namespace warledger::workbook
