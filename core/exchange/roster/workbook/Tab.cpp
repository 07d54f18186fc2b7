#include "core/exchange/roster/workbook/Tab.h"

#include "core/base/Text.h"

#include <limits>

namespace warledger::workbook {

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
        return refuse({Text::tr("The workbook is damaged: a cell has no proper address.")});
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

void TabBuilder::refuse(const Error& error) {
    if (m_status)
        m_status = tl::unexpected(error);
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
        tab.messages.push_back({Severity::Warning, fill(Text::tr("A number in a cell that is merged over several rows "
                                                                 "is taken for each of them: %1."),
                                                        listOfSome(repeated, 5))});
    tab.cells = m_status.map([this] {
        tables::Cells cells;
        cells.reserve(m_rows.size());
        for (auto& [number, texts] : m_rows)
            cells.push_back({number, std::move(texts)});
        return cells;
    });
}

} // namespace warledger::workbook
