#pragma once

#include "core/battle/RuleField.h"

#include <QWidget>

#include <functional>

class QPushButton;

namespace warledger {

class ErrorLine;
class SheetView;

/// Edits any table that a RuleField describes, as a sheet that is as tall as its rows. A list has buttons to add,
/// remove and move rows.
class RuleGrid : public QWidget {
    Q_OBJECT

public:
    /// Takes the whole table after an edit, or refuses it.
    using Store = std::function<Status(const QJsonValue& table)>;

    RuleGrid(RuleField table, Store store, QWidget* parent = nullptr);
    /// Cells that differ from those of `usual`, if it is given, are marked.
    void showTable(const QJsonValue& value, const QJsonValue& usual = {});

signals:
    /// The table as it would be with what is being typed, whenever that is good.
    void typed(const QJsonValue& table);

private:
    Result<RuleCells> withCell(int row, int column, const QVariant& value) const;
    /// Stores the cells, and puts the cursor on the row that was at `row` among them.
    Status store(const RuleCells& cells, std::size_t row);
    void addButtons(QLayout* layout);
    void showButtons();
    /// How many columns come before the values.
    int namesColumns() const { return m_table.rows.empty() ? 0 : 1; }

    RuleField m_table;
    Store m_store;
    RuleCells m_cells;
    QJsonValue m_usual;
    SheetView* m_sheet;
    ErrorLine* m_error;
    std::vector<std::pair<QPushButton*, std::function<bool(int row)>>> m_buttons; ///< each with when it can be used
};

} // namespace warledger
