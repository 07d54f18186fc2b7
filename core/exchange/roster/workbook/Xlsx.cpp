// Office Open XML spreadsheets: a list of sheets, a part for each, and parts for the strings and styles they share.

#include "core/base/Text.h"
#include "core/exchange/roster/XmlCursor.h"
#include "core/exchange/roster/workbook/Tab.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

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
    static const QRegularExpression escaped("_x([0-9A-Fa-f]{4})_");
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

bool isDateFormat(int id, QString code) {
    static const QRegularExpression literal(R"("[^"]*"|\[[^\]]*\]|[\\_*].|General|E[+-])",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression part("[dmyhs]", QRegularExpression::CaseInsensitiveOption);
    if (!code.isEmpty())
        return code.remove(literal).contains(part);
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
}

class XlsxReader {
public:
    explicit XlsxReader(Package& package) : m_package(package) {}

    Result<std::vector<Tab>> read() {
        QString book = "xl/workbook.xml";
        if (m_package.has("_rels/.rels")) {
            WL_TRY(readRelations("_rels/.rels", {}));
            book = m_byType.value("officeDocument", book);
        }
        const QString folder = book.left(book.lastIndexOf('/') + 1);
        WL_TRY(readRelations(folder + "_rels/" + book.sliced(folder.size()) + ".rels", folder));
        WL_TRY(walk(book, &XlsxReader::readBookElement));
        if (m_byType.contains("sharedStrings"))
            WL_TRY(walk(m_byType["sharedStrings"], &XlsxReader::readString));
        if (m_byType.contains("styles"))
            WL_TRY(walk(m_byType["styles"], &XlsxReader::readStyle));
        for (std::size_t at = 0; at < m_tabs.size(); ++at) {
            TabBuilder builder(m_allowance);
            if (const Status read = readCells(m_parts[at], builder); !read)
                builder.refuse(read.error());
            builder.finish(m_tabs[at]);
        }
        return std::move(m_tabs);
    }

private:
    Status walk(const QString& part, Status (XlsxReader::*visit)(XmlCursor&)) {
        const auto bytes = m_package.read(part);
        WL_TRY(bytes);
        XmlCursor xml(*bytes);
        while (xml.nextWithin(0))
            WL_TRY((this->*visit)(xml));
        return xml.status();
    }

    Status readRelations(const QString& part, const QString& folder) {
        m_folder = folder;
        return walk(part, &XlsxReader::readRelation);
    }

    Status readRelation(XmlCursor& xml) {
        const QString target = xml.attribute(u"Target");
        const QString part = target.startsWith('/') ? target.sliced(1) : QDir::cleanPath(m_folder + target);
        m_byId.insert(xml.attribute(u"Id"), part);
        m_byType.insert(xml.attribute(u"Type").section('/', -1), part);
        return {};
    }

    Status readBookElement(XmlCursor& xml) {
        if (xml.is(u"workbookPr") && xml.depth() == 2)
            m_from1904 = xml.attribute(u"date1904") == "1" || xml.attribute(u"date1904") == "true";
        if (!xml.is(u"sheet"))
            return {};
        if (std::ssize(m_tabs) == limits::workbookSheets)
            return fail(fill(Text::tr("There are more than the limit of %1 sheets."), limits::workbookSheets));
        m_tabs.push_back({xml.attribute(u"name"), xml.attribute(u"state").contains("hidden", Qt::CaseInsensitive)});
        m_parts.push_back(m_byId.value(xml.attribute(u"id")));
        return {};
    }

    Status readString(XmlCursor& xml) {
        if (xml.is(u"si"))
            m_strings.append(richText(xml));
        return Allowance{.cells = limits::importCells - m_strings.size()}.status();
    }

    Status readStyle(XmlCursor& xml) {
        if (xml.is(u"numFmts"))
            for (const int depth = xml.depth(); xml.nextWithin(depth);)
                m_formats.insert(
                    xml.attribute(u"numFmtId").toInt(),
                    isDateFormat(xml.attribute(u"numFmtId").toInt(), xml.attribute(u"formatCode").left(300)));
        else if (xml.is(u"cellXfs"))
            for (const int depth = xml.depth(); xml.nextWithin(depth);)
                if (const int id = xml.attribute(u"numFmtId").toInt(); xml.is(u"xf"))
                    m_dateStyles.push_back(m_formats.value(id, isDateFormat(id, {})));
        return {};
    }

    Status readCells(const QString& part, TabBuilder& builder) {
        const auto bytes = m_package.read(part);
        WL_TRY(bytes);
        XmlCursor xml(*bytes);
        qint64 row = 0;
        qint64 column = 0;
        // An address may be left out, and then it is the next.
        while (builder.isGood() && xml.nextWithin(0)) {
            if (xml.is(u"c")) {
                const auto [ownRow, ownColumn] = addressOf(xml.attribute(u"r"));
                column = ownColumn > 0 ? ownColumn : column + 1;
                builder.set(ownRow > 0 ? ownRow : row, column, cellText(xml));
            } else if (xml.is(u"row")) {
                const int own = xml.attribute(u"r").toInt();
                row = own > 0 ? own : row + 1;
                column = 0;
            } else if (xml.is(u"mergeCell")) {
                const QString range = xml.attribute(u"ref");
                const auto [top, left] = addressOf(range.section(':', 0, 0));
                builder.merge(top, left, addressOf(range.section(':', 1)).first - top + 1);
            }
        }
        return xml.status();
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
        if (value.isEmpty())
            return formula && type != "str" ? '=' + *formula : QString();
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
    QString m_folder;
    QHash<QString, QString> m_byId;
    QHash<QString, QString> m_byType;
    std::vector<Tab> m_tabs;
    std::vector<QString> m_parts;
    QStringList m_strings;
    QHash<int, bool> m_formats; ///< whether each is a date's
    std::vector<bool> m_dateStyles;
    bool m_from1904 = false;
    Allowance m_allowance;
};

} // namespace

Result<std::vector<Tab>> readXlsx(Package& package) {
    return XlsxReader(package).read();
}

} // namespace warledger::workbook
