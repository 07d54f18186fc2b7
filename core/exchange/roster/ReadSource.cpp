// The way in: from files to bytes, from bytes to a workbook or text, and from text to the reader that it calls for.

#include "core/base/Files.h"
#include "core/base/platform/Encodings.h"
#include "core/exchange/roster/Roster.h"
#include "core/exchange/roster/sources/Sources.h"
#include "core/exchange/roster/workbook/Workbook.h"

#include <QDir>
#include <QStringConverter>

#include <set>

namespace warledger {
namespace {

Status refuseOtherPrograms(const QByteArray& bytes) {
    if (isPackage(bytes))
        return fail(Text::tr("This is a workbook or another packed file, not text."));
    if (bytes.startsWith("\xd0\xcf\x11\xe0"))
        return fail(bytes.contains(QByteArray("E\0n\0c\0r\0y\0p\0t\0e\0d\0P", 19))
                        ? passwordRefusal()
                        : Text::tr("This is an old Office file (.xls or .doc). Save it as .xlsx or .ods with no "
                                   "password, or copy the cells and paste them."));
    if (bytes.startsWith("%PDF"))
        return fail(Text::tr("This is a PDF. Copy the stat blocks in a PDF reader and paste them."));
    if (bytes.startsWith("SQLite format"))
        return fail(Text::tr("This is a campaign or another database, not a roster."));
    if (bytes.startsWith("{\\rtf"))
        return fail(Text::tr("This is a rich-text document. Copy its text and paste it, or save it as plain text."));
    if (bytes.startsWith("\x89PNG") || bytes.startsWith("\xff\xd8\xff") || bytes.startsWith("GIF8"))
        return fail(Text::tr("This is a picture. Warledger reads text and workbooks."));
    if (bytes.startsWith("\x1f\x8b") || bytes.startsWith("7z\xbc\xaf") || bytes.startsWith("Rar!\x1a"))
        return fail(Text::tr("This is a packed file. Unpack it, and import what is inside."));
    return {};
}

QString tooLarge() {
    return fill(Text::tr("The text is larger than the limit of %1 MB."), limits::importBytes / 1'000'000);
}

/// Text copied from a chat or a wiki may come inside a Markdown code block. Lines keep their numbers.
void removeCodeFence(QString& text) {
    const QStringView block = QStringView(text).trimmed();
    if (!block.startsWith(u"```") || block.startsWith(u"```statblock") || !block.endsWith(u"\n```") ||
        block.count(u"```") != 2)
        return;
    const qsizetype opening = block.indexOf('\n');
    const qsizetype start = block.begin() - QStringView(text).begin();
    text.truncate(start + block.size() - 3);
    text.remove(start, opening);
}

/// Gives each creature that is a copy the figures that it lacks, if its original is in the sheet.
Result<SourceSheet> fillCopies(SourceSheet sheet) {
    constexpr int longestChain = 8;
    const auto keyOf = [](const QString& name, const QString& book) { return (name + '|' + book).toLower(); };
    QHash<QString, const SourceRow*> originals;
    for (const SourceRow& row : sheet.rows)
        if (row.fifthEdition)
            originals.insert(keyOf(row.cells.value(sheet.column(Field::Name)), row.book), &row);
    for (SourceRow& row : sheet.rows) {
        for (int step = 0; step < longestChain && !row.copyOf.first.isEmpty(); ++step) {
            const SourceRow* original = originals.value(keyOf(row.copyOf.first, row.copyOf.second));
            if (!original)
                break;
            row.cells.resize(sheet.headings.size());
            for (qsizetype at = 0; at < original->cells.size(); ++at)
                row.cells[at] = row.cells[at].isEmpty() ? original->cells[at] : row.cells[at];
            row.copyOf = original->copyOf;
            sheet.parts[row.part].columns.clear();
        }
    }
    return sheet;
}

Result<SourceSheet> noticeOwnExport(SourceSheet sheet) {
    const auto hasFields = [&](std::initializer_list<ImportField> fields) {
        return std::ranges::all_of(fields, [&](ImportField field) { return sheet.column(field) >= 0; });
    };
    SourcePart& source = sheet.source();
    source.ownExport =
        source.format == ImportFormat::Table &&
        (hasFields({Field::AscendingAc, Field::Mindless, Field::Ranged, Field::UnitSize, Field::Hidden}) ||
         hasFields({Field::Tracked, Field::MaxSlots, Field::General, Field::Hidden}));
    if (source.ownExport && sheet.sheetNames.isEmpty())
        source.description = Text::tr("a table that Warledger exported");
    return sheet;
}

tl::unexpected<Error> tooManyFiles() {
    return fail(fill(Text::tr("Together the files are past the limit of %1 files or %2 MB. Choose fewer."),
                     limits::importFiles, limits::importBytes / 1'000'000));
}

struct FoundFile {
    QFileInfo info;
    QString shown;
    bool named = false; ///< by the GM, and not only found in a folder
};

/// Lists the text files and workbooks of a folder and its subfolders, in the order of their names. Other files go to
/// `others`. Links to folders are not followed, as they may run in a ring.
Status listFolder(const QDir& folder, const QDir& top, std::vector<FoundFile>& files, QStringList& others) {
    static const QStringList endings{"csv",  "tsv", "txt", "md",   "markdown", "json", "jsonl",
                                     "yaml", "yml", "xml", "xlsx", "xlsm",     "ods",  "db"};
    for (const QFileInfo& entry : folder.entryInfoList(QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot,
                                                       QDir::Name | QDir::IgnoreCase | QDir::DirsLast)) {
        if (std::ssize(files) + others.size() > 10 * limits::importFiles)
            return tooManyFiles();
        if (entry.fileName().startsWith('.') || entry.fileName().startsWith("~$"))
            continue;
        if (entry.isDir() && !entry.isSymLink())
            WL_TRY(listFolder(QDir(entry.filePath()), top, files, others));
        else if (entry.isFile() && endings.contains(entry.suffix(), Qt::CaseInsensitive))
            files.push_back({entry, top.relativeFilePath(entry.absoluteFilePath())});
        else
            others.append(top.relativeFilePath(entry.absoluteFilePath()));
    }
    return {};
}

Result<std::vector<FoundFile>> listFiles(const QStringList& paths, QStringList& others) {
    std::vector<FoundFile> files;
    for (const QString& path : paths) {
        if (const QFileInfo info(path); info.isDir())
            WL_TRY(listFolder(QDir(path), QDir(path), files, others));
        else
            files.push_back({info, info.fileName(), true});
    }
    std::set<QString> seen;
    std::erase_if(files, [&](const FoundFile& file) { return !seen.insert(file.info.absoluteFilePath()).second; });
    qint64 bytes = 0;
    for (const FoundFile& file : files)
        bytes += file.info.size();
    if (std::ssize(files) > limits::importFiles || (bytes > limits::importBytes && files.size() > 1))
        return tooManyFiles();
    return files;
}

Result<SourceSheet> readOneFile(const QString& path, const QString& encoding, const QString& sheetName, bool isAlone) {
    auto sheet = readFile(path, limits::importBytes).and_then([&](const QByteArray& bytes) {
        const bool keepsUtf8 = !isAlone && isKnownEncoding(encoding) && decodeSource(bytes, "UTF-8");
        return readSheet(bytes, keepsUtf8 ? "UTF-8" : encoding, sheetName);
    });
    // A note about one creature is often named by its file alone.
    if (sheet && sheet->rows.size() == 1 && sheet->rows.front().nameless) {
        SourceRow& row = sheet->rows.front();
        row.cells[sheet->column(Field::Name)] = QFileInfo(path).completeBaseName();
        row.doubts.erase(Field::Name);
        row.workings[Field::Name] = Text::tr("The name of its file.");
    }
    return sheet;
}

/// Among several files, one whose columns make no roster cannot be remapped on its own, and is left out.
Result<SourceSheet> asOneOfSeveral(SourceSheet sheet) {
    if (sheet.rows.empty() && !sheet.messages.empty())
        return fail(sheet.messages.back().text);
    const auto needsNoFigure = [](const SourceRow& row) { return row.hero || !row.copyOf.first.isEmpty(); };
    if (sheet.column(Field::Name) < 0 ||
        (std::ranges::none_of(sheet.fields, isFigure) && std::ranges::none_of(sheet.rows, needsNoFigure)))
        return fail(fill(Text::tr("It has no names with a count, worth, AC, HD or hp. Its columns are %1."),
                         listOfSome(sheet.headings, 10)));
    return sheet;
}

void appendFile(SourceSheet& all, SourceSheet sheet, const FoundFile& file) {
    SourcePart part = sheet.source();
    part.file = file.shown;
    part.isNamed = file.named;
    for (SourceRow& row : sheet.rows)
        row.part = static_cast<int>(all.parts.size());
    for (ImportMessage& message : sheet.messages)
        message.text.prepend(file.shown + ": ");
    part.columns = appendSection(all, std::move(sheet));
    all.parts.push_back(std::move(part));
}

} // namespace

QStringList importEncodings() {
    QStringList names{"UTF-8",        "UTF-16",       "windows-1252", "ISO-8859-1", "ISO-8859-15", "windows-1250",
                      "windows-1251", "windows-1253", "macintosh",    "Shift_JIS",  "GB18030",     "EUC-KR"};
    names.removeIf([](const QString& name) { return !isKnownEncoding(name); });
    return names;
}

Result<QString> decodeSource(const QByteArray& bytes, const QString& encoding) {
    if (bytes.size() > limits::importBytes)
        return fail(tooLarge());
    WL_TRY(refuseOtherPrograms(bytes));
    const auto marked = QStringConverter::encodingForData(bytes);
    const QString name = marked ? QString(QStringConverter::nameForEncoding(*marked)) : encoding;
    if (!isKnownEncoding(name))
        return fail(fill(Text::tr("There is no encoding \"%1\". Choose one such as %2."), encoding,
                         importEncodings().join(", ")));
    std::optional<QString> text = decodeText(bytes, name);
    if (text && !text->contains(QChar::Null))
        return std::move(*text);
    if (text && 10 * text->count(QChar::Null) < text->size())
        return fail(
            fill(Text::tr("Line %1 has a null character in it, which no text has. Remove it, or save the file again."),
                 QStringView(*text).first(text->indexOf(QChar::Null)).count('\n') + 1));
    if (marked)
        return fail(fill(Text::tr("The file begins as text in the encoding %1, but does not go on so. It may be "
                                  "damaged: save it again."),
                         name));
    return fail(fill(Text::tr("The file is not text in the encoding %1. Choose the encoding that it was saved in "
                              "(--encoding on the command line): Excel's CSV is often windows-1252."),
                     name));
}

Result<SourceSheet> readSheet(const QByteArray& bytes, const QString& encoding, const QString& sheet) {
    if (isPackage(bytes) && bytes.size() <= limits::importBytes)
        return readWorkbook(bytes, sheet).and_then(noticeOwnExport);
    return decodeSource(bytes, encoding).and_then(readSheetText);
}

Result<SourceSheet> readSheetText(QString text) {
    if (text.size() > limits::importBytes)
        return fail(tooLarge());
    text.remove(QChar::ByteOrderMark).replace("\r\n", "\n").replace('\r', '\n').replace(QChar::LineSeparator, '\n');
    // DOS programs end a file with this.
    if (text.endsWith(QChar(0x1a)))
        text.chop(1);
    removeCodeFence(text);
    if (QStringView(text).trimmed().isEmpty())
        return fail(Text::tr("There is nothing to import: it is empty."));
    return recogniseAndRead(text).and_then(noticeOwnExport).and_then(fillCopies);
}

Result<SourceSheet> readFiles(const QStringList& paths, const QString& encoding, const QString& sheet) {
    if (paths.size() == 1 && !QFileInfo(paths.first()).isDir())
        return readOneFile(paths.first(), encoding, sheet, true);
    QStringList others;
    const auto files = listFiles(paths, others);
    WL_TRY(files);
    SourceSheet all;
    all.parts.clear();
    QStringList passedOver;
    int refused = 0;
    for (const FoundFile& file : *files) {
        if (auto read = readOneFile(file.info.filePath(), encoding, sheet, false).and_then(asOneOfSeveral)) {
            appendFile(all, std::move(*read), file);
            WL_TRY(checkSize(std::ssize(all.rows), all.headings.size()));
        } else {
            // Before the notes on the files that were read, of which there may be thousands.
            all.messages.insert(all.messages.begin() + refused++, {file.named ? Severity::Error : Severity::Note,
                                                                   file.shown + ": " + read.error().message});
            if (!file.named)
                passedOver.append(file.shown);
        }
    }
    if (all.parts.empty()) {
        QStringList causes;
        for (std::size_t at = 0; at < std::min<std::size_t>(all.messages.size(), 3); ++at)
            causes.append(all.messages[at].text);
        return fail(causes.isEmpty() ? Text::tr("The folder holds no text files or workbooks.")
                                     : Text::tr("No file holds a roster.") + '\n' + causes.join('\n'));
    }
    if (!passedOver.isEmpty())
        all.warn(Text::tr("These files are left out, each for the reason in its note: %1."),
                 listOfSome(passedOver, 10));
    if (!others.isEmpty())
        all.say(Severity::Note,
                fill(Text::tr("These are neither text files nor workbooks: %1."), listOfSome(others, 10)));
    return fillCopies(std::move(all));
}

} // namespace warledger
