// Office Open XML spreadsheets: a list of sheets, a part for each, and parts for the strings and styles they share.

#include "core/exchange/roster/XmlCursor.h"
#include "core/exchange/roster/workbook/Tab.h"

#include <QDateTime>
#include <QDir>

#include <functional>

namespace warledger::workbook {
namespace {

/// "AB12" is row 12 and column 28. What is missing is 0.
std::pair<qint64, qint64> addressOf(QStringView reference) {
    qint64 column = 0;
    qsizetype at = 0;
    for (; at < std::min<qsizetype>(reference.size(), 6) && reference[at] >= 'A' && reference[at] <= 'Z'; ++at)
        column = column * 26 + (reference[at].unicode() - 'A' + 1);
    return {reference.sliced(at).toInt(), column};
}

/// The runs of a string, without the phonetic guides between them.
QString richText(XmlCursor& xml) {
    static const Pattern escaped("_x([0-9A-Fa-f]{4})_");
    QString text;
    for (const int depth = xml.depth(); xml.nextWithin(depth);) {
        if (xml.is(u"t"))
            text += xml.text();
        else if (xml.is(u"rPh"))
            xml.skip();
    }
    if (!text.contains(u"_x"))
        return text.trimmed();
    QString plain;
    qsizetype from = 0;
    for (const auto& match : escaped.globalMatch(text)) {
        plain += QStringView(text).sliced(from, match.capturedStart() - from);
        if (const QChar character(match.capturedView(1).toUShort(nullptr, 16));
            character != '\r' && !character.isNull())
            plain += character;
        from = match.capturedEnd();
    }
    return (plain + text.sliced(from)).trimmed();
}

bool isSet(const XmlCursor& xml, QStringView attribute) {
    return xml.attribute(attribute) == "1" || xml.attribute(attribute) == "true";
}

bool isDateFormat(int id, QString code) {
    static const Pattern literal(R"("[^"]*"|\[[^\]]*\]|[\\_*].|General|E[+-])", anyCase);
    static const Pattern part("[dmyhs]", anyCase);
    if (!code.isEmpty())
        return code.remove(literal).contains(part);
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
}

class XlsxReader {
public:
    explicit XlsxReader(Package& package) : m_package(package) {}

    Result<std::vector<Tab>> read() {
        if (m_package.has("_rels/.rels"))
            WL_TRY(readRelations("_rels/.rels", {}));
        const QString book = m_byType.value("officeDocument", "xl/workbook.xml");
        const QString folder = book.left(book.lastIndexOf('/') + 1);
        WL_TRY(readRelations(folder + "_rels/" + book.sliced(folder.size()) + ".rels", folder));
        WL_TRY(walk(book, [this](XmlCursor& xml) { return readBookElement(xml); }));
        if (m_byType.contains("sharedStrings"))
            WL_TRY(walk(m_byType["sharedStrings"], [this](XmlCursor& xml) { return readString(xml); }));
        if (m_byType.contains("styles"))
            WL_TRY(walk(m_byType["styles"], [this](XmlCursor& xml) { return readStyle(xml); }));
        for (std::size_t at = 0; at < m_tabs.size(); ++at) {
            TabBuilder builder(m_allowance);
            builder.require(readCells(m_parts[at], builder));
            builder.finish(m_tabs[at]);
        }
        return std::move(m_tabs);
    }

private:
    /// Visits each element of a part, until one visit fails.
    Status walk(const QString& part, const std::function<Status(XmlCursor&)>& visit) {
        const auto bytes = m_package.read(part);
        WL_TRY(bytes);
        XmlCursor xml(*bytes);
        while (xml.nextWithin(0))
            WL_TRY(visit(xml));
        return xml.status();
    }

    Status readRelations(const QString& part, const QString& folder) {
        return walk(part, [&](const XmlCursor& xml) {
            const QString target = xml.attribute(u"Target");
            m_byId[xml.attribute(u"Id")] = m_byType[xml.attribute(u"Type").section('/', -1)] =
                target.startsWith('/') ? target.sliced(1) : QDir::cleanPath(folder + target);
            return Status();
        });
    }

    Status readBookElement(XmlCursor& xml) {
        if (xml.is(u"workbookPr") && xml.depth() == 2)
            m_from1904 = isSet(xml, u"date1904");
        if (xml.is(u"calcPr"))
            m_isUncalculated = isSet(xml, u"fullCalcOnLoad");
        if (xml.is(u"sheet")) {
            m_tabs.push_back({xml.attribute(u"name"), xml.attribute(u"state").contains("hidden", Qt::CaseInsensitive)});
            m_parts.push_back(m_byId.value(xml.attribute(u"id")));
        }
        return checkTabs(m_tabs);
    }

    Status readString(XmlCursor& xml) {
        if (xml.is(u"si"))
            m_strings.append(richText(xml));
        return Allowance{.cells = limits::importCells - m_strings.size()}.status();
    }

    Status readStyle(XmlCursor& xml) {
        const bool areFormats = xml.is(u"numFmts");
        if (!areFormats && !xml.is(u"cellXfs"))
            return {};
        for (const int depth = xml.depth(); xml.nextWithin(depth);) {
            if (const int id = xml.attribute(u"numFmtId").toInt(); areFormats)
                m_formats.insert(id, isDateFormat(id, xml.attribute(u"formatCode").left(300)));
            else if (xml.is(u"xf"))
                m_dateStyles.push_back(m_formats.value(id, isDateFormat(id, {})));
        }
        return {};
    }

    Status readCells(const QString& part, TabBuilder& builder) {
        qint64 row = 0;
        qint64 column = 0;
        // An address may be left out, and then it is the next.
        return walk(part, [&](XmlCursor& xml) {
            if (xml.is(u"c")) {
                const auto [ownRow, ownColumn] = addressOf(xml.attribute(u"r"));
                column = ownColumn > 0 ? ownColumn : column + 1;
                builder.set(ownRow > 0 ? ownRow : row, column, cellText(xml));
            } else if (xml.is(u"row")) {
                const int own = xml.attribute(u"r").toInt();
                row = own > 0 ? own : row + 1;
                column = 0;
                if (isSet(xml, u"hidden") || xml.attribute(u"ht") == "0")
                    builder.hide(row);
            } else if (xml.is(u"mergeCell")) {
                const QString range = xml.attribute(u"ref");
                const auto [top, left] = addressOf(range.section(':', 0, 0));
                builder.merge(top, left, addressOf(range.section(':', 1)).first - top + 1);
            }
            return builder.status();
        });
    }

    QString cellText(XmlCursor& xml) const {
        const QString type = xml.attribute(u"t");
        const uint style = xml.attribute(u"s").toUInt();
        QString value;
        std::optional<QString> formula;
        for (const int depth = xml.depth(); xml.nextWithin(depth);) {
            if (xml.is(u"v"))
                value = xml.text().trimmed();
            else if (xml.is(u"is"))
                value = richText(xml);
            else if (xml.is(u"f"))
                formula = xml.text();
        }
        if (formula && (value.isEmpty() ? type != "str" : m_isUncalculated && value == "0"))
            return '=' + *formula;
        if (value.isEmpty())
            return {};
        if (type == "s")
            return m_strings.value(value.toInt(), "#REF!");
        if (type == "b")
            return value == "0" ? "no" : "yes";
        if (type == "d")
            return value.left(10);
        bool isNumber = false;
        const double number = value.toDouble(&isNumber);
        if (!isNumber || (!type.isEmpty() && type != "n"))
            return value;
        return style < m_dateStyles.size() && m_dateStyles[style] ? dateText(number) : values::numberText(number);
    }

    /// So that a "1/2" which the spreadsheet made a date is seen to be one, and is not read as 46,000.
    QString dateText(double days) const {
        constexpr double lastDay = 2'958'465;
        if (!(days >= 0 && days <= lastDay))
            return values::numberText(days);
        const QDate start = m_from1904 ? QDate(1904, 1, 1) : QDate(1899, 12, days < 61 ? 31 : 30);
        return start.addDays(static_cast<qint64>(days)).toString(Qt::ISODate);
    }

    Package& m_package;

    QHash<QString, QString> m_byId;
    QHash<QString, QString> m_byType;
    std::vector<Tab> m_tabs;
    std::vector<QString> m_parts;
    QStringList m_strings;
    QHash<int, bool> m_formats; ///< whether each is a date's
    std::vector<bool> m_dateStyles;
    bool m_from1904 = false;
    bool m_isUncalculated = false; ///< the program that wrote it stores 0 for every formula
    Allowance m_allowance;
};

} // namespace

Result<std::vector<Tab>> readXlsx(Package& package) {
    return XlsxReader(package).read();
}

} // namespace warledger::workbook
