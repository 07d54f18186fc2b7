// Which kind of workbook a package is, and which of its sheets to read.

#include "core/exchange/roster/workbook/Workbook.h"

#include "core/base/Text.h"
#include "core/exchange/roster/sources/Recognise.h"
#include "core/exchange/roster/workbook/Tab.h"

#include <algorithm>

namespace warledger {
namespace {

using workbook::Tab;

Result<std::vector<Tab>> tabsOf(const QByteArray& bytes) {
    auto package = workbook::Package::open(bytes);
    WL_TRY(package);
    if (package->has("content.xml"))
        return workbook::readOds(*package);
    if (package->has("word/document.xml") || package->has("ppt/presentation.xml"))
        return fail(Text::tr("This is a text document or a presentation, not a workbook. Copy its text and paste it."));
    if (package->has("xl/workbook.bin") || package->has("Index/Document.iwa"))
        return fail(Text::tr("This is a binary Excel workbook (.xlsb) or one of Apple's Numbers. Save it as .xlsx."));
    if (package->has("_rels/.rels") || package->has("xl/workbook.xml"))
        return workbook::readXlsx(*package);
    return fail(Text::tr("This is a packed file, but no workbook. Unpack it, and import the folder."));
}

/// How sure it is that the sheet holds a roster.
enum class Promise : quint8 { None, Bare, Headed };

Promise promiseOf(const Tab& tab) {
    if (!tab.cells)
        return Promise::None;
    const auto layout = tables::layoutOf(*tab.cells, tables::Evidence::Headed);
    const auto namesFigure = [&](const SourceRow& row) {
        return (layout->sideways || row.number == layout->firstRow) && &row != &tab.cells->back() &&
               std::ranges::any_of(row.cells, isFigure, fieldOfHeading);
    };
    if (layout && std::ranges::any_of(*tab.cells, namesFigure))
        return Promise::Headed;
    return tab.cells->empty() ? Promise::None : Promise::Bare;
}

/// A sheet that is no table may be a list or stat blocks, pasted into cells.
Result<SourceSheet> readTab(const Tab& tab) {
    WL_TRY(tab.cells);
    if (tab.cells->empty())
        return fail(Text::tr("It is empty."));
    if (const auto layout = tables::layoutOf(*tab.cells, tables::Evidence::Headed))
        return tables::readCells(*tab.cells, *layout).map([](SourceSheet sheet) {
            sheet.source().description = Text::tr("a table");
            return sheet;
        });
    QString text;
    int number = 1;
    for (const SourceRow& row : *tab.cells) {
        text += QString(std::min(row.number - std::exchange(number, row.number), 20), '\n');
        for (const QString& cell : row.cells)
            text += cell.simplified() + (&cell == &row.cells.back() ? "" : "\t");
    }
    return recognise(text).and_then(readRecognised);
}

struct Choice {
    std::size_t tab = 0;
    Result<SourceSheet> sheet;
};

/// One with known headings comes before one without, and one that is shown before one that is hidden.
Result<Choice> firstRoster(const std::vector<Tab>& tabs, const std::vector<Promise>& promises) {
    std::optional<Choice> first;
    for (const bool hidden : {false, true}) {
        for (const Promise promise : {Promise::Headed, Promise::Bare}) {
            for (std::size_t at = 0; at < tabs.size(); ++at) {
                if (tabs[at].hidden != hidden || promises[at] != promise)
                    continue;
                Choice choice{at, readTab(tabs[at])};
                if (choice.sheet)
                    return choice;
                // A sheet with headings was more likely meant, so its fault is the one to tell.
                if (!first || tables::layoutOf(*tabs[at].cells, tables::Evidence::Headed))
                    first = choice;
            }
        }
    }
    const auto broken = std::ranges::find_if(tabs, [](const Tab& tab) { return !tab.cells; });
    if (broken != tabs.end())
        return fail(fill(Text::tr("Sheet \"%1\": %2"), broken->name, broken->cells.error().message));
    if (!first)
        return fail(Text::tr("There is nothing to import: the workbook is empty."));
    return fail(fill(Text::tr("No sheet holds a roster. Sheet \"%1\": %2"), tabs[first->tab].name,
                     first->sheet.error().message));
}

Result<Choice> chosenTab(const std::vector<Tab>& tabs, const QStringList& names, const QString& wanted) {
    qsizetype at = names.indexOf(wanted);
    for (qsizetype other = 0; at < 0 && other < names.size(); ++other)
        at = names[other].compare(wanted, Qt::CaseInsensitive) == 0 ? other : -1;
    at = at >= 0 ? at : qsizetype{wanted.toInt()} - 1;
    if (at < 0 || at >= names.size())
        return fail(fill(Text::tr("There is no sheet \"%1\". The workbook has %2."), wanted, listOfSome(names)));
    return Choice{static_cast<std::size_t>(at), readTab(tabs[at])};
}

void accountForTabs(SourceSheet& sheet, const std::vector<Tab>& tabs, const std::vector<Promise>& promises,
                    std::size_t chosen, bool isWanted) {
    QStringList rosters;
    QStringList others;
    for (std::size_t at = 0; at < tabs.size(); ++at) {
        if (at == chosen)
            continue;
        if (!tabs[at].cells && !isWanted)
            sheet.say(Severity::Warning,
                      fill(Text::tr("Sheet \"%1\": %2"), tabs[at].name, tabs[at].cells.error().message));
        else
            (promises[at] == Promise::Headed && !isWanted ? rosters : others).append(tabs[at].name);
    }
    if (!rosters.isEmpty())
        sheet.say(Severity::Warning, fill(Text::tr("Only the sheet \"%1\" is read. These seem to hold rosters too, and "
                                                   "can be chosen (--sheet on the command line): %2."),
                                          tabs[chosen].name, listOfSome(rosters)));
    if (!others.isEmpty())
        sheet.say(Severity::Note, fill(Text::tr("These sheets are not read: %1."), listOfSome(others)));
}

} // namespace

bool isPackage(const QByteArray& bytes) {
    return bytes.startsWith("PK\x03\x04");
}

Result<SourceSheet> readWorkbook(const QByteArray& bytes, const QString& wanted) {
    const auto tabs = tabsOf(bytes);
    WL_TRY(tabs);
    QStringList names;
    std::vector<Promise> promises;
    for (const Tab& tab : *tabs) {
        names.append(tab.name);
        promises.push_back(promiseOf(tab));
    }
    auto choice = wanted.isEmpty() ? firstRoster(*tabs, promises) : chosenTab(*tabs, names, wanted);
    WL_TRY(choice);
    const Tab& tab = (*tabs)[choice->tab];
    SourceSheet sheet;
    if (choice->sheet) {
        sheet = std::move(*choice->sheet);
        sheet.source().description =
            fill(Text::tr("%1 on the sheet \"%2\" of a workbook"), sheet.description(), tab.name);
        sheet.messages.insert(sheet.messages.end(), tab.messages.begin(), tab.messages.end());
        accountForTabs(sheet, *tabs, promises, choice->tab, !wanted.isEmpty());
    } else {
        sheet.source().description = Text::tr("a workbook");
        sheet.say(Severity::Error, fill(Text::tr("Sheet \"%1\": %2"), tab.name, choice->sheet.error().message));
    }
    sheet.sheetNames = names;
    sheet.sheetName = tab.name;
    return sheet;
}

} // namespace warledger
