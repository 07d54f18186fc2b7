#include "ui/import/ImportJob.h"

#include "core/base/Cut.h"
#include "core/base/Files.h"

#include <algorithm>

namespace warledger {
namespace {

Result<SourceSheet> readSource(const ImportJob& job, ImportPreview& preview) {
    if (job.paths.isEmpty())
        return readSheetText(job.text);
    if (job.paths.size() == 1) {
        const auto text = readFile(job.paths.first(), longestEditableText).and_then([&](const QByteArray& bytes) {
            return decodeSource(bytes, job.encoding);
        });
        if (text)
            preview.text = *text;
    }
    return readFiles(job.paths, job.encoding, job.sheetName);
}

} // namespace

std::shared_ptr<ImportPreview> runImportJob(const ImportJob& job) {
    auto preview = std::make_shared<ImportPreview>();
    preview->sheet = job.sheet;
    if (!job.sheet) {
        auto sheet = readSource(job, *preview);
        if (!sheet) {
            preview->error = sheet.error().message;
            return preview;
        }
        preview->sheet = std::make_shared<const SourceSheet>(std::move(*sheet));
    }
    const SourceSheet& sheet = *preview->sheet;
    ImportOptions options = job.options;
    if (sheet.headings != job.headings)
        options.fields.clear();
    RosterImport& roster = preview->roster = interpret(sheet, options, job.catalogue);

    for (ImportMessage& message : roster.messages)
        message.index = message.index < 0 ? -1 : roster.rows[message.index].source;
    constexpr std::size_t handful = 12;
    preview->isBestiary = roster.rows.size() > handful && std::ranges::all_of(roster.rows, [](const ImportRow& row) {
                              const CellMark* mark = row.mark(ImportField::Count);
                              return !row.isHero && (row.isFaulty() || (mark && mark->kind == CellMark::Default));
                          });
    for (ImportRow& row : roster.rows) {
        for (auto edit = job.edits.lower_bound({row.source, ImportField::Ignored});
             edit != job.edits.end() && edit->first.first == row.source; ++edit)
            row.set(edit->first.second, edit->second); // one that no longer fits leaves the cell as it was read
        const auto tick = job.ticks.find(row.source);
        const bool ticked = !row.isFaulty() && (tick != job.ticks.end() ? tick->second : !preview->isBestiary);
        QString origin = sheet.place(sheet.rows[row.source]).section('/', -1); // without a file's folders
        if (!row.army.isEmpty()) {
            origin += " · " + cutTo(row.army, 24);
            if (!row.faction.isEmpty() && !row.army.contains(row.faction))
                origin += " · " + cutTo(row.faction, 24);
            preview->namesArmies = true;
        }
        auto& entries = row.isHero ? preview->heroes : preview->troops;
        entries.push_back({std::move(row), ticked, origin});
    }
    roster.rows.clear();
    return preview;
}

} // namespace warledger
