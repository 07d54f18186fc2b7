#include "ui/widgets/RuleGrid.h"

#include "core/base/Text.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"
#include "ui/widgets/SheetView.h"

#include <QApplication>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QVBoxLayout>

namespace warledger {
namespace {

class RuleGridModel : public SheetModel {
public:
    std::function<Status(int row, int column, const QVariant& value)> editCell;

protected:
    Status edit(qint64 id, int column, const QVariant& value) override { return editCell(rowOf(id), column, value); }
};

class RuleGridView : public SheetView {
public:
    using SheetView::SheetView;

    QSize sizeHint() const override {
        const int rows = sheet()->entryCount() * verticalHeader()->defaultSectionSize();
        const int bar = horizontalScrollBar()->maximum() > 0 ? horizontalScrollBar()->sizeHint().height() : 0;
        return {theme::em(18), horizontalHeader()->sizeHint().height() + rows + bar + 2 * frameWidth()};
    }
    QSize minimumSizeHint() const override { return sizeHint(); }
};

SheetColumn sheetColumnOf(const RuleField& field) {
    const bool isWords = field.type == RuleField::Type::Text || !field.options.empty();
    SheetColumn column{field.title, field.explanation, isWords ? Qt::AlignLeft : Qt::AlignHCenter, true};
    for (const RuleField::Option& option : field.options)
        column.choices << option.text;
    return column;
}

/// The row's name, or else its first text or choice, or else the last column.
int stretchedColumn(const RuleField& table) {
    auto found = std::ranges::find(table.columns, RuleField::Type::Text, &RuleField::type);
    if (found == table.columns.end())
        found = std::ranges::find_if(table.columns, [](const RuleField& column) { return !column.options.empty(); });
    return table.rows.empty() ? static_cast<int>(std::min(found, table.columns.end() - 1) - table.columns.begin()) : 0;
}

} // namespace

RuleGrid::RuleGrid(RuleField table, Store store, QWidget* parent)
    : QWidget(parent), m_table(std::move(table)), m_store(std::move(store)), m_error(new ErrorLine) {
    auto* model = new RuleGridModel;
    std::vector<SheetColumn> columns(static_cast<std::size_t>(namesColumns()));
    std::ranges::transform(m_table.columns, std::back_inserter(columns), sheetColumnOf);
    model->setColumns(std::move(columns));
    model->editCell = [this](int row, int column, const QVariant& value) {
        return withCell(row, column, value).and_then([&](const RuleCells& cells) {
            return this->store(cells, static_cast<std::size_t>(row));
        });
    };
    m_sheet = named(new RuleGridView(model, TableUse::Editing, stretchedColumn(m_table)), m_table.key, m_table.title);
    m_sheet->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_sheet->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_sheet->setErrorLine(m_error);
    m_error->setObjectName(m_table.key + ".error");
    setFocusProxy(m_sheet);
    connect(m_sheet->horizontalScrollBar(), &QScrollBar::rangeChanged, m_sheet, &QWidget::updateGeometry);
    connect(m_sheet, &SheetView::currentIdChanged, this, &RuleGrid::showButtons);
    connect(m_sheet, &QTableView::clicked, this, [this](const QModelIndex& cell) {
        if (!m_sheet->sheet()->column(cell.column()).choices.isEmpty() && !m_sheet->indexWidget(cell))
            m_sheet->edit(cell);
    });
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*old*/, QWidget* now) {
        auto* editor = qobject_cast<QLineEdit*>(now);
        if (!editor || !m_sheet->isAncestorOf(editor))
            return;
        disconnect(editor, &QLineEdit::textEdited, this, nullptr);
        connect(editor, &QLineEdit::textEdited, this, [this, at = m_sheet->currentIndex()](const QString& text) {
            if (const Result<RuleCells> cells = withCell(at.row(), at.column(), text))
                emit typed(tableOf(m_table, *cells));
        });
    });

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(theme::em(0.3));
    column->addWidget(m_sheet);
    column->addWidget(m_error);
    if (m_table.rows.empty()) {
        auto* buttons = new QHBoxLayout;
        column->addLayout(buttons);
        addButtons(buttons);
        buttons->addStretch();
    }
}

void RuleGrid::addButtons(QLayout* layout) {
    // `change` edits the cells at the current row, and says which row is current afterwards.
    const auto add = [&](const QString& text, const QString& name, const std::function<bool(int)>& mayUse,
                         const std::function<std::size_t(RuleCells&, std::size_t)>& change) {
        QPushButton* button = makeButton(text, m_table.key + '.' + name);
        theme::setTextRole(button, TextRole::Small);
        connect(button, &QPushButton::clicked, this, [this, change] {
            RuleCells cells = m_cells;
            const int current = m_sheet->currentIndex().row();
            const std::size_t row = change(cells, current < 0 ? cells.size() - std::min<std::size_t>(1, cells.size())
                                                              : static_cast<std::size_t>(current));
            if (m_error->check(store(cells, row)))
                m_sheet->setFocus();
        });
        layout->addWidget(button);
        m_buttons.emplace_back(button, mayUse);
        return button;
    };
    add(
        tr("Add a row"), "add", [this](int /*row*/) { return std::ssize(m_cells) < m_table.most; },
        [this](RuleCells& cells, std::size_t row) {
            addRowAfter(m_table, cells, row);
            return std::min(row + 1, cells.size() - 1);
        });
    QPushButton* remove = add(
        tr("Remove"), "remove", [this](int row) { return row >= 0 && std::ssize(m_cells) > m_table.least; },
        [](RuleCells& cells, std::size_t row) {
            cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(row));
            return row - (row > 0 && row == cells.size() ? 1 : 0);
        });
    connect(m_sheet, &SheetView::removalRequested, remove, &QPushButton::click);
    // Only rows with names have an order that is the GM's to choose.
    if (std::ranges::count(m_table.columns, RuleField::Type::Text, &RuleField::type) == 0)
        return;
    const auto swapWith = [](RuleCells& cells, std::size_t row, std::size_t other) {
        std::swap(cells[row], cells[other]);
        return other;
    };
    add(
        tr("Up"), "up", [](int row) { return row > 0; },
        [=](RuleCells& cells, std::size_t row) { return swapWith(cells, row, row - 1); });
    add(
        tr("Down"), "down", [this](int row) { return row >= 0 && row + 1 < std::ssize(m_cells); },
        [=](RuleCells& cells, std::size_t row) { return swapWith(cells, row, row + 1); });
}

void RuleGrid::showButtons() {
    for (const auto& [button, mayUse] : m_buttons)
        button->setEnabled(mayUse(m_sheet->currentIndex().row()));
}

void RuleGrid::showTable(const QJsonValue& value, const QJsonValue& usual) {
    m_cells = cellsOf(m_table, value);
    m_usual = usual;
    const RuleCells before = usual.isNull() ? m_cells : cellsOf(m_table, usual);
    std::vector<SheetRow> rows;
    for (std::size_t row = 0; row < m_cells.size(); ++row) {
        std::vector<SheetCell>& cells = rows.emplace_back(SheetRow{std::ssize(rows) + 1}).cells;
        if (!m_table.rows.empty())
            cells.push_back({m_table.rows[row].text});
        // A row that has only moved is not marked.
        const bool isKept = m_table.rows.empty() && std::ranges::count(before, m_cells[row]) > 0;
        for (std::size_t at = 0; at < m_table.columns.size(); ++at) {
            const RuleField& field = m_table.columns[at];
            SheetCell& cell = cells.emplace_back(SheetCell{ruleText(field, m_cells[row][at])});
            if (!field.options.empty())
                cell.value =
                    static_cast<int>(std::ranges::find(field.options, m_cells[row][at], &RuleField::Option::value) -
                                     field.options.begin());
            if (isKept || (row < before.size() && before[row][at] == m_cells[row][at]))
                continue;
            cell.tone = Tone::Accent;
            if (before.size() == m_cells.size())
                cell.tip = fill(tr("Changed from: %1"), ruleText(field, before[row][at]));
        }
    }
    m_sheet->sheet()->setRows(std::move(rows));
    m_sheet->fit();
    m_sheet->updateGeometry();
    showButtons();
}

Result<RuleCells> RuleGrid::withCell(int row, int column, const QVariant& value) const {
    const auto at = static_cast<std::size_t>(column - namesColumns());
    const RuleField& field = m_table.columns.at(at);
    const Result<QJsonValue> cell =
        field.options.empty() ? readRule(field, value.toString()) : field.options.at(value.toUInt()).value;
    WL_TRY(cell);
    RuleCells cells = m_cells;
    cells.at(static_cast<std::size_t>(row))[at] = *cell;
    return cells;
}

Status RuleGrid::store(const RuleCells& cells, std::size_t row) {
    const QJsonValue value = tableOf(m_table, cells);
    WL_TRY(checkRule(m_table, value));
    WL_TRY(m_store(value));
    showTable(value, m_usual);
    if (row >= cells.size() || m_cells.size() != cells.size())
        return {};
    const auto now = m_cells[row] == cells[row] ? static_cast<qint64>(row)
                                                : std::ranges::find(m_cells, cells[row]) - m_cells.begin();
    if (const QModelIndex at = m_sheet->currentIndex(); !m_sheet->indexWidget(at))
        m_sheet->setCurrentId(now + 1, std::max(0, at.column()));
    else if (now != at.row())
        m_sheet->continueAt(now + 1, at.column());
    return {};
}

} // namespace warledger
