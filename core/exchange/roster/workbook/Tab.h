#pragma once

#include "core/exchange/roster/sources/Table.h"
#include "core/exchange/roster/workbook/Package.h"

namespace warledger::workbook {

/// One sheet of a workbook, as text cells.
struct Tab {
    QString name;
    bool hidden = false;
    Result<tables::Cells> cells; ///< or why it cannot be read, which need not trouble the other sheets
    std::vector<ImportMessage> messages;
};

Status checkTabs(const std::vector<Tab>& tabs);
Result<std::vector<Tab>> readXlsx(Package& package);
Result<std::vector<Tab>> readOds(Package& package);

/// The cells and characters that a workbook's sheets may still use before they reach the limits.
struct Allowance {
    qint64 cells = limits::importCells;
    qint64 characters = limits::importBytes;
    Status status() const;
};

/// Gathers a sheet's cells within the limits. Rows and columns count from 1. Empty cells cost nothing, however many.
class TabBuilder {
public:
    explicit TabBuilder(Allowance& allowance) : m_allowance(allowance) {}

    void set(qint64 row, qint64 column, const QString& text);
    /// A cell that is merged downwards holds for each of its rows.
    void merge(qint64 row, qint64 column, qint64 rows);
    /// Leaves out a row that the sheet does not show.
    void hide(qint64 row) { m_hidden.push_back(row); }
    /// Spoils the sheet if the status is an error. The first error is the one that is kept.
    void require(const Status& status) { m_status = m_status ? status : m_status; }
    const Status& status() const { return m_status; }
    void finish(Tab& tab);

private:
    struct Merge {
        qint64 row;
        qint64 column;
        qint64 rows;
    };

    Allowance& m_allowance;
    Status m_status;
    std::map<int, QStringList> m_rows;
    std::vector<Merge> m_merges;
    std::vector<qint64> m_hidden;
};

} // namespace warledger::workbook
