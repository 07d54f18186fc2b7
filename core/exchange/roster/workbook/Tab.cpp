#include "core/exchange/roster/workbook/Tab.h"

#include <limits>

namespace warledger::workbook {

Status checkTabs(const std::vector<Tab>& tabs) {
    if (std::ssize(tabs) > limits::workbookSheets)
        return fail(fill(Text::tr("There are more than the limit of %1 sheets."), limits::workbookSheets));
    return {};
}

Status Allowance::status() const {
    if (cells < 0)
        return checkSize(limits::importCells / limits::importColumns + 1, limits::importColumns);
    if (characters < 0)
        return fail(
            fill(Text::tr("The cells hold more than the limit of %1 MB of text."), limits::importBytes / 1'000'000));
    return {};
}

void TabBuilder::set(qint64 row, qint64 column, const QString& text) {
    if (!m_status || text.isEmpty())
        return;
    if (row < 1 || column < 1 || row > std::numeric_limits<int>::max())
        return require(fail(Text::tr("The workbook is damaged: a cell has no proper address.")));
    m_status = checkSize(std::ssize(m_rows) - tables::mostTitleRows, 1).and_then([&] { return checkSize(1, column); });
    if (!m_status)
        return;
    QStringList& cells = m_rows[static_cast<int>(row)];
    m_allowance.cells -= std::max<qint64>(column - cells.size(), 1);
    m_allowance.characters -= text.size();
    m_status = m_allowance.status();
    if (cells.size() < column)
        cells.resize(column);
    cells[column - 1] = text;
}

void TabBuilder::merge(qint64 row, qint64 column, qint64 rows) {
    if (rows > 1 && row > 0 && row <= std::numeric_limits<int>::max() && column > 0 &&
        std::ssize(m_merges) < limits::importCells)
        m_merges.push_back({row, column, rows});
}

void TabBuilder::finish(Tab& tab) {
    QStringList repeated;
    for (const Merge& merge : m_merges) {
        auto row = m_rows.find(static_cast<int>(merge.row));
        const QString text = row == m_rows.end() ? QString() : row->second.value(merge.column - 1);
        bool isShared = false;
        while (!text.isEmpty() && m_status && ++row != m_rows.end() && row->first - merge.row < merge.rows) {
            set(row->first, merge.column, text);
            isShared = true;
        }
        if (isShared && tables::isNumber(text))
            repeated.append(fill(Text::tr("row %1, column %2"), merge.row, merge.column));
    }
    if (!repeated.isEmpty())
        tab.messages.push_back(warning(Text::tr("A number in a cell that is merged over several rows "
                                                "is taken for each of them: %1."),
                                       listOfSome(repeated, 5)));
    std::size_t hidden = 0;
    for (const qint64 row : m_hidden)
        hidden += m_rows.erase(static_cast<int>(row));
    const QString leftOut = fill(hidden == 1 ? Text::tr("%1 hidden or filtered row is left out.")
                                             : Text::tr("%1 hidden or filtered rows are left out."),
                                 hidden);
    if (hidden > 0 && m_rows.size() < 2)
        require(fail(Text::tr("It shows no troops.") + ' ' + leftOut));
    else if (hidden > 0)
        tab.messages.push_back({Severity::Warning, leftOut});
    tab.cells = m_status.map([] { return tables::Cells(); });
    for (auto row = m_rows.begin(); tab.cells && row != m_rows.end(); ++row)
        tab.cells->push_back({row->first, std::move(row->second)});
}

} // namespace warledger::workbook
