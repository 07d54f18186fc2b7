// Which kind of workbook a package is, and which of its sheets to read.

#include "core/exchange/roster/workbook/Workbook.h"

#include "core/exchange/roster/sources/Sources.h"
#include "core/exchange/roster/workbook/Tab.h"

namespace warledger {
namespace {

using workbook::Tab;

Result<std::vector<Tab>> tabsOf(const QByteArray& bytes) {
    auto package = workbook::Package::open(bytes);
    WL_TRY(package);
    if (package->read("META-INF/manifest.xml").value_or(QByteArray()).contains("encryption-data"))
        return fail(passwordRefusal());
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

bool hasHeadedFigures(const Tab& tab) {
    const auto layout = tab.cells ? tables::layoutOf(*tab.cells, tables::Evidence::Headed) : std::nullopt;
    return layout && std::ranges::any_of(*tab.cells, [&](const SourceRow& row) {
               return (layout->sideways || row.number == layout->firstRow) && &row != &tab.cells->back() &&
                      std::ranges::any_of(row.cells, isFigure, fieldOfHeading);
           });
}

Result<SourceSheet> readTab(const Tab& tab) {
    WL_TRY(tab.cells);
    return tab.cells->empty() ? fail(Text::tr("It is empty.")) : readGrid(*tab.cells);
}

QString onTab(const Tab& tab, const Error& error) {
    return fill(Text::tr("Sheet \"%1\": %2"), tab.name, error.message);
}

struct Choice {
    const Tab* tab = nullptr;
    Result<SourceSheet> sheet;
};

/// A sheet that is shown comes before one that is hidden, and one with known headings before one without.
Result<Choice> firstRoster(const std::vector<Tab>& tabs) {
    std::multimap<std::pair<bool, bool>, const Tab*> ranked;
    for (const Tab& tab : tabs)
        if (tab.cells && !tab.cells->empty())
            ranked.emplace(std::pair(tab.hidden, !hasHeadedFigures(tab)), &tab);
    QString cause;
    for (const auto& [rank, tab] : ranked) {
        Choice choice{tab, readTab(*tab)};
        if (choice.sheet)
            return choice;
        // A sheet with headings was more likely meant, so its fault is the one to tell.
        if (cause.isEmpty() || tables::layoutOf(*tab->cells, tables::Evidence::Headed))
            cause = onTab(*tab, choice.sheet.error());
    }
    if (const auto broken = std::ranges::find_if(tabs, [](const Tab& tab) { return !tab.cells; }); broken != tabs.end())
        return fail(onTab(*broken, broken->cells.error()));
    return fail(cause.isEmpty() ? Text::tr("There is nothing to import: the workbook is empty.")
                                : Text::tr("No sheet holds a roster.") + ' ' + cause);
}

Result<Choice> chosenTab(const std::vector<Tab>& tabs, const QStringList& names, const QString& wanted) {
    qsizetype at = names.indexOf(wanted);
    for (qsizetype other = 0; at < 0 && other < names.size(); ++other)
        at = names[other].compare(wanted, Qt::CaseInsensitive) == 0 ? other : -1;
    at = at >= 0 ? at : qsizetype{wanted.toInt()} - 1;
    if (at < 0 || at >= names.size())
        return fail(fill(Text::tr("There is no sheet \"%1\". The workbook has %2."), wanted, listOfSome(names)));
    return Choice{&tabs[at], readTab(tabs[at])};
}

void accountForTabs(SourceSheet& sheet, const std::vector<Tab>& tabs, const Tab& chosen, bool isWanted) {
    QStringList rosters;
    QStringList others;
    for (const Tab& tab : tabs) {
        if (!tab.cells && !isWanted)
            sheet.warn(onTab(tab, tab.cells.error()));
        else if (&tab != &chosen)
            (!isWanted && hasHeadedFigures(tab) ? rosters : others).append(tab.name);
    }
    if (!rosters.isEmpty())
        sheet.warn(Text::tr("Only the sheet \"%1\" is read. These seem to hold rosters too, and "
                            "can be chosen (--sheet on the command line): %2."),
                   chosen.name, listOfSome(rosters));
    if (!others.isEmpty())
        sheet.say(Severity::Note, fill(Text::tr("These sheets are not read: %1."), listOfSome(others)));
}

} // namespace

bool isPackage(const QByteArray& bytes) {
    return bytes.startsWith("PK\x03\x04");
}

QString passwordRefusal() {
    return Text::tr("This workbook has a password. Save a copy with none, or copy the cells and paste them.");
}

Result<SourceSheet> readWorkbook(const QByteArray& bytes, const QString& wanted) {
    const auto tabs = tabsOf(bytes);
    WL_TRY(tabs);
    QStringList names;
    for (const Tab& tab : *tabs)
        names.append(tab.name);
    auto choice = wanted.isEmpty() ? firstRoster(*tabs) : chosenTab(*tabs, names, wanted);
    WL_TRY(choice);
    const Tab& tab = *choice->tab;
    SourceSheet sheet;
    if (choice->sheet) {
        sheet = std::move(*choice->sheet);
        sheet.source().description =
            fill(Text::tr("%1 on the sheet \"%2\" of a workbook"), sheet.description(), tab.name);
        sheet.messages.insert(sheet.messages.end(), tab.messages.begin(), tab.messages.end());
        accountForTabs(sheet, *tabs, tab, !wanted.isEmpty());
    } else {
        sheet.source().description = Text::tr("a workbook");
        sheet.say(Severity::Error, onTab(tab, choice->sheet.error()));
    }
    sheet.sheetNames = names;
    sheet.sheetName = tab.name;
    return sheet;
}

} // namespace warledger
