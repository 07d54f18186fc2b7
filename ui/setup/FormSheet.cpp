#include "ui/setup/FormSheet.h"

#include <QHeaderView>

#include <algorithm>

namespace warledger {

namespace {

constexpr int mostRowsShown = 12;

class FormModel : public SheetModel {
public:
    explicit FormModel(FormSheet::Edit edit) : m_edit(std::move(edit)) {}

protected:
    Status edit(qint64 id, int column, const QVariant& value) override { return m_edit(rowOf(id), column, value); }

private:
    FormSheet::Edit m_edit;
};

} // namespace

FormSheet::FormSheet(std::vector<SheetColumn> columns, int stretched, Edit edit)
    : SheetView(new FormModel(std::move(edit)), TableUse::Editing, stretched) {
    sheet()->setColumns(std::move(columns));
    setTabKeyNavigation(false);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalHeader()->setSectionResizeMode(stretched, QHeaderView::Stretch);
    connect(this, &QTableView::clicked, this, [this, stretched](const QModelIndex& cell) {
        if (cell.column() != stretched && cell.flags().testFlag(Qt::ItemIsEditable) && state() != EditingState)
            QTableView::edit(cell);
    });
}

void FormSheet::showRows(std::vector<std::vector<SheetCell>> rows) {
    std::vector<SheetRow> numbered;
    for (std::vector<SheetCell>& cells : rows)
        numbered.push_back({std::ssize(numbered) + 1, std::move(cells)});
    sheet()->setRows(std::move(numbered));
    setVisible(!rows.empty());
    fit();
    updateGeometry();
}

QSize FormSheet::sizeHint() const {
    const int rows = std::min(sheet()->entryCount(), mostRowsShown) * verticalHeader()->defaultSectionSize();
    return {theme::em(18), horizontalHeader()->sizeHint().height() + rows + 2 * frameWidth()};
}

} // namespace warledger
