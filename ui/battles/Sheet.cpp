#include "ui/battles/Sheet.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QHeaderView>
#include <QScopedValueRollback>

#include <algorithm>

namespace warledger {

namespace {

constexpr int mostRowsShown = 12;

Qt::Alignment alignmentOf(int column) {
    return Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight);
}

void showCell(QTableWidgetItem& item, const Sheet::Cell& cell) {
    Qt::ItemFlags flags = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    flags.setFlag(Qt::ItemIsEditable, cell.editable);
    flags.setFlag(Qt::ItemIsUserCheckable, cell.ticked.has_value());
    if (flags != item.flags())
        item.setFlags(flags);
    item.setText(cell.text);
    item.setData(Qt::CheckStateRole, cell.ticked ? QVariant(*cell.ticked ? Qt::Checked : Qt::Unchecked) : QVariant());
    item.setData(Qt::ForegroundRole, cell.muted ? QVariant(theme::colour(Tone::Muted)) : QVariant());
    item.setToolTip(cell.tip.isEmpty() ? QString() : toolTipText(cell.tip));
}

} // namespace

Sheet::Sheet(const QStringList& headings, QWidget* parent)
    : QTableWidget(0, static_cast<int>(headings.size()), parent) {
    setHorizontalHeaderLabels(headings);
    for (int column = 0; column < columnCount(); ++column)
        horizontalHeaderItem(column)->setData(Qt::TextAlignmentRole, alignmentOf(column).toInt());
    styleTable(this, TableUse::Editing);
    setTabKeyNavigation(false);
    setSelectionMode(QAbstractItemView::SingleSelection);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    connect(this, &QTableWidget::itemChanged, this, &Sheet::report);
    connect(this, &QTableWidget::itemClicked, this, [this](QTableWidgetItem* item) {
        if (item->column() > 0 && item->flags().testFlag(Qt::ItemIsEditable))
            editItem(item);
    });
}

void Sheet::setRows(const std::vector<Row>& rows) {
    const QScopedValueRollback filling(m_filling, true);
    m_rows = rows;
    setRowCount(static_cast<int>(rows.size()));
    for (int row = 0; row < rowCount(); ++row) {
        for (int column = 0; column < std::ssize(rows[row]); ++column) {
            if (!item(row, column)) {
                setItem(row, column, new QTableWidgetItem);
                item(row, column)->setData(Qt::TextAlignmentRole, alignmentOf(column).toInt());
            }
            showCell(*item(row, column), rows[row][column]);
        }
    }
    for (int column = 1; column < columnCount(); ++column)
        resizeColumnToContents(column);
    updateGeometry();
}

QSize Sheet::sizeHint() const {
    const int rowsHeight = std::min(rowCount(), mostRowsShown) * verticalHeader()->defaultSectionSize();
    return {theme::em(20), horizontalHeader()->sizeHint().height() + rowsHeight + 2 * frameWidth()};
}

QSize Sheet::minimumSizeHint() const {
    return sizeHint();
}

void Sheet::report(QTableWidgetItem* item) {
    if (m_filling)
        return;
    const Cell was = m_rows[item->row()][item->column()];
    const bool on = item->checkState() == Qt::Checked;
    if (was.ticked && on != *was.ticked)
        emit ticked(item->row(), item->column(), on);
    else if (item->text() != was.text)
        emit typed(item->row(), item->column(), item->text().trimmed());
}

} // namespace warledger
