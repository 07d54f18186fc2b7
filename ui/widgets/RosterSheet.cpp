#include "ui/widgets/RosterSheet.h"

#include "core/base/Text.h"
#include "core/campaign/Document.h"
#include "ui/widgets/SheetView.h"

#include <QAction>
#include <QHeaderView>

#include <algorithm>

namespace warledger {
namespace {

/// Ticks and figures by their value, with an empty cell as 0, and after them words, whatever their case.
std::tuple<bool, double, QString> sortKeyOf(const QModelIndex& cell, bool isChoice) {
    if (const QVariant tick = cell.data(Qt::CheckStateRole); tick.isValid())
        return {false, tick.toInt() == Qt::Checked ? 0.0 : 1.0, {}};
    const QString text = cell.data(isChoice ? Qt::DisplayRole : Qt::EditRole).toString();
    bool isFigure = false;
    const double figure = QString(text).replace(QChar(0x2212), '-').toDouble(&isFigure);
    if (cell.column() > 0 && (isFigure || text.isEmpty()))
        return {false, figure, {}};
    return {true, 0, text.normalized(QString::NormalizationForm_KD).toCaseFolded()};
}

} // namespace

void RosterSheet::bringForward(int first, int after) {
    for (int column = first; m_view && column < columnCount(); ++column)
        m_view->horizontalHeader()->moveSection(m_view->horizontalHeader()->visualIndex(column),
                                                after + column - first);
}

void RosterSheet::equip(SheetView* view) {
    m_view = view;
    view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    view->horizontalHeader()->setSectionsClickable(true);
    connect(view->horizontalHeader(), &QHeaderView::sectionClicked, this, &RosterSheet::sortBy);
    const auto add = [&](const QString& text, const QString& name, const QKeySequence& key, auto run) {
        QAction* action = view->addAction(text, key, this, run);
        action->setObjectName(view->objectName() + '.' + name);
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setShortcutVisibleInContextMenu(true);
    };
    add(tr("D&uplicate"), "duplicate", Qt::CTRL | Qt::SHIFT | Qt::Key_D, [this] { duplicateSelected(); });
    add(tr("Move up"), "moveUp", Qt::ALT | Qt::Key_Up, [this] { moveSelected(-1); });
    add(tr("Move down"), "moveDown", Qt::ALT | Qt::Key_Down, [this] { moveSelected(1); });
    add(tr("&Sort by this column"), "sort", {}, [this] { sortBy(std::max(0, m_view->currentIndex().column())); });
}

RosterSheet::Ids RosterSheet::allIds() const {
    Ids ids;
    for (int row = 0; row < entryCount(); ++row)
        ids.push_back(idAt(row));
    return ids;
}

RosterSheet::Ids RosterSheet::selectedIds(std::optional<int> column) const {
    return m_view ? m_view->selectedIds(column) : Ids();
}

QString RosterSheet::stepName(const QString& pattern, const Ids& ids) const {
    return fill(pattern,
                ids.size() == 1 ? index(rowOf(ids.front()), 0).data().toString() : fill(tr("%1 rows"), ids.size()));
}

Status RosterSheet::edit(qint64 id, int column, const QVariant& value) {
    Ids ids = selectedIds(column);
    // No two rows are to have one name.
    if (column == 0 || std::ranges::find(ids, id) == ids.end())
        ids = {id};
    return m_document.change(stepName(tr("Change %1"), ids), [&](Campaign& campaign) -> Status {
        for (const qint64 each : ids)
            WL_TRY(editRow(campaign, each, column, value));
        return {};
    });
}

void RosterSheet::sortBy(int column) {
    std::vector<std::pair<std::tuple<bool, double, QString>, int>> rows;
    for (int row = 0; row < entryCount(); ++row)
        rows.emplace_back(sortKeyOf(index(row, column), !this->column(column).choices.isEmpty()), row);
    const bool downwards = std::ranges::is_sorted(rows);
    std::ranges::sort(rows, [downwards](const auto& one, const auto& other) {
        return downwards && one.first != other.first ? other < one : one < other;
    });
    Ids ids;
    for (const auto& [key, row] : rows)
        ids.push_back(idAt(row));
    if (!ids.empty())
        commit(fill(tr("Sort by %1"), this->column(column).title), {ids.front()},
               [&](Campaign& campaign) { return reorderRows(campaign, ids); });
}

void RosterSheet::moveSelected(int step) {
    const Ids moving = selectedIds();
    Ids ids = allIds();
    if (step > 0)
        std::ranges::reverse(ids);
    const auto moves = [&](qint64 id) { return std::ranges::find(moving, id) != moving.end(); };
    if (moving.empty() || moves(ids.front()))
        return;
    for (std::size_t row = 1; row < ids.size(); ++row) {
        if (moves(ids[row]))
            std::swap(ids[row - 1], ids[row]);
    }
    if (step > 0)
        std::ranges::reverse(ids);
    commit(stepName(tr("Move %1"), moving), moving, [&](Campaign& campaign) { return reorderRows(campaign, ids); });
}

void RosterSheet::duplicateSelected() {
    Ids ids = selectedIds();
    if (ids.empty())
        return;
    commit(stepName(tr("Duplicate %1"), ids), ids, [&](Campaign& campaign) -> Status {
        for (qint64& id : ids) {
            const Result<qint64> made = duplicateRow(campaign, id);
            WL_TRY(made);
            id = *made;
        }
        return {};
    });
}

void RosterSheet::commit(const QString& label, const Ids& chosen, const std::function<Status(Campaign&)>& edit) {
    if (isReadOnly())
        return;
    const int column = std::max(0, m_view->currentIndex().column());
    const Status status = m_document.change(label, edit);
    emit answered(status ? QString() : status.error().message);
    if (!status)
        return;
    m_view->setCurrentId(chosen.front(), column);
    for (const qint64 id : chosen)
        m_view->selectionModel()->select(index(rowOf(id), column), QItemSelectionModel::Select);
}

} // namespace warledger
