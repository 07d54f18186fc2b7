#pragma once

// Workbooks made in memory, for the tests, the benchmark and the fuzzer.

#include <QByteArray>
#include <QList>
#include <QStringList>
#include <zip.h>

#include <stdexcept>

namespace warledger::test {

using Parts = QList<std::pair<QByteArray, QByteArray>>;
using TextRows = QList<QStringList>;

inline QByteArray zipped(const Parts& parts, bool packed = true) {
    zip_source_t* buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_source_keep(buffer);
    zip_t* archive = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
    for (const auto& [name, bytes] : parts) {
        zip_source_t* part = zip_source_buffer(archive, bytes.constData(), static_cast<zip_uint64_t>(bytes.size()), 0);
        const auto index = static_cast<zip_uint64_t>(zip_file_add(archive, name.constData(), part, 0));
        zip_set_file_compression(archive, index, packed ? ZIP_CM_DEFLATE : ZIP_CM_STORE, 1);
    }
    zip_stat_t whole;
    if (zip_close(archive) != 0 || zip_source_stat(buffer, &whole) != 0 || zip_source_open(buffer) != 0)
        throw std::runtime_error("The zip file cannot be made.");
    QByteArray bytes(static_cast<qsizetype>(whole.size), '\0');
    zip_source_read(buffer, bytes.data(), whole.size);
    zip_source_close(buffer);
    zip_source_free(buffer);
    return bytes;
}

/// Each sheet is its name and what stands inside its <worksheet>. Cell style 1 is a date, and 2 a fraction.
inline Parts xlsxParts(const Parts& sheets, const QByteArray& strings = {}) {
    QByteArray list;
    QByteArray relations = R"(<Relationship Id="s" Type="x/sharedStrings" Target="sharedStrings.xml"/>)"
                           R"(<Relationship Id="t" Type="x/styles" Target="/xl/styles.xml"/>)";
    Parts parts;
    for (const auto& [name, content] : sheets) {
        const QByteArray id = QByteArray::number(parts.size());
        list += "<sheet name=\"" + name + "\" r:id=\"r" + id + "\"/>";
        relations += "<Relationship Id=\"r" + id + "\" Type=\"x/worksheet\" Target=\"worksheets/" + id + ".xml\"/>";
        parts.append({"xl/worksheets/" + id + ".xml", "<worksheet>" + content + "</worksheet>"});
    }
    return parts + Parts{{"xl/workbook.xml", "<workbook xmlns:r=\"r\"><sheets>" + list + "</sheets></workbook>"},
                         {"xl/_rels/workbook.xml.rels", "<Relationships>" + relations + "</Relationships>"},
                         {"xl/sharedStrings.xml", "<sst>" + strings + "</sst>"},
                         {"xl/styles.xml",
                          R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="d\-mmm"/>)"
                          R"(<numFmt numFmtId="165" formatCode="# ?/? &quot;HD&quot;"/></numFmts><cellXfs>)"
                          R"(<xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>)"}};
}

inline bool isStoredAsNumber(const QString& cell) {
    return QString::number(cell.toDouble(), 'g', 15) == cell;
}

inline QByteArray xlsxRows(const TextRows& table) {
    QString xml;
    for (const QStringList& row : table) {
        xml += "<row>";
        for (const QString& cell : row)
            xml += isStoredAsNumber(cell) ? "<c><v>" + cell + "</v></c>"
                                          : "<c t=\"inlineStr\"><is><t>" + cell.toHtmlEscaped() + "</t></is></c>";
        xml += "</row>";
    }
    return "<sheetData>" + xml.toUtf8() + "</sheetData>";
}

inline Parts odsParts(const QByteArray& rows) {
    return {{"content.xml", R"(<o:document-content xmlns:o="o" xmlns:t="t" xmlns:x="x"><o:body><o:spreadsheet>)"
                            R"(<t:table t:name="Roster">)" +
                                rows + "</t:table></o:spreadsheet></o:body></o:document-content>"}};
}

inline QByteArray odsRows(const TextRows& table) {
    QString xml;
    for (const QStringList& row : table) {
        xml += "<t:table-row>";
        for (const QString& cell : row)
            xml += "<t:table-cell" + (isStoredAsNumber(cell) ? " o:value=\"" + cell + '"' : QString()) + "><x:p>" +
                   cell.toHtmlEscaped() + "</x:p></t:table-cell>";
        xml += "<t:table-cell t:number-columns-repeated=\"16000\"/></t:table-row>";
    }
    return xml.toUtf8();
}

} // namespace warledger::test
