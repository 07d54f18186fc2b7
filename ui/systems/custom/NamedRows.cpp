#include "ui/systems/custom/NamedRows.h"

#include <QHeaderView>
#include <QScrollBar>

namespace warledger::custom {

class NamedRows::Model : public SheetModel {
public:
    explicit Model(Edit edit) : m_edit(std::move(edit)) {}

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation == Qt::Vertical && role == Qt::DisplayRole)
            return QFontMetrics(theme::font(TextRole::Small))
                .elidedText(names.value(section), Qt::ElideRight, theme::em(8));
        if (orientation == Qt::Vertical && role == Qt::FontRole)
            return theme::font(TextRole::Small);
        return SheetModel::headerData(section, orientation, role);
    }

    QStringList names;

protected:
    Status edit(qint64 row, int column, const QVariant& value) override { return m_edit(rowOf(row), column, value); }

private:
    Edit m_edit;
};

// No column is stretched, as none holds the names.
NamedRows::NamedRows(Edit edit)
    : SheetView(new Model(std::move(edit)), TableUse::Editing, std::numeric_limits<int>::max()) {
    setTabKeyNavigation(false);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setHorizontalScrollMode(ScrollPerPixel);
    connect(horizontalScrollBar(), &QScrollBar::rangeChanged, this, [this] { updateGeometry(); });
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& cell) {
        if (cell.flags().testFlag(Qt::ItemIsEditable) && state() != EditingState)
            QTableView::edit(cell);
    });
}

void NamedRows::showCells(const std::vector<SheetColumn>& columns, const QStringList& names,
                          std::vector<std::vector<SheetCell>> rows) {
    auto* own = static_cast<Model*>(sheet());
    own->names = names;
    own->setColumns(columns);
    std::vector<SheetRow> numbered;
    for (std::vector<SheetCell>& cells : rows)
        numbered.push_back({std::ssize(numbered) + 1, std::move(cells)});
    own->setRows(std::move(numbered));
    if (!rows.empty())
        emit own->headerDataChanged(Qt::Vertical, 0, own->entryCount() - 1);
    verticalHeader()->setVisible(!names.isEmpty());
    setVisible(!rows.empty() && !columns.empty());
    for (int column = 0; column < own->columnCount(); ++column)
        setColumnWidth(
            column, std::max({sizeHintForColumn(column), horizontalHeader()->sectionSizeHint(column), theme::em(3)}));
    updateGeometry();
}

QSize NamedRows::sizeHint() const {
    constexpr int mostRows = 14;
    const int rows = std::min(sheet()->entryCount(), mostRows) * verticalHeader()->defaultSectionSize();
    const int bar = horizontalScrollBar()->maximum() > 0 ? horizontalScrollBar()->sizeHint().height() : 0;
    return {theme::em(18), horizontalHeader()->sizeHint().height() + rows + bar + 2 * frameWidth()};
}

} // namespace warledger::custom
