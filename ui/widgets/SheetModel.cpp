#include "ui/widgets/SheetModel.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/EmblemIcon.h"
#include "ui/widgets/Labels.h"

#include <algorithm>

namespace warledger {

void SheetModel::setColumns(std::vector<SheetColumn> columns) {
    if (columns == m_columns)
        return;
    if (columns.size() == m_columns.size()) {
        m_columns = std::move(columns);
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
        return;
    }
    beginResetModel();
    m_columns = std::move(columns);
    m_rows.clear();
    endResetModel();
}

void SheetModel::setRows(std::vector<SheetRow> rows) {
    // Whatever lies between a common start and a common end is removed and inserted afresh.
    const auto sameId = [](const SheetRow& a, const SheetRow& b) { return a.id == b.id; };
    const auto [oldFirst, newFirst] = std::mismatch(m_rows.begin(), m_rows.end(), rows.begin(), rows.end(), sameId);
    const auto [oldLast, newLast] = std::mismatch(m_rows.rbegin(), std::make_reverse_iterator(oldFirst), rows.rbegin(),
                                                  std::make_reverse_iterator(newFirst), sameId);
    const int first = static_cast<int>(oldFirst - m_rows.begin());
    const int removed = static_cast<int>(oldLast.base() - oldFirst);
    const int inserted = static_cast<int>(newLast.base() - newFirst);
    if (removed > 0) {
        beginRemoveRows({}, first, first + removed - 1);
        m_rows.erase(m_rows.begin() + first, m_rows.begin() + first + removed);
        endRemoveRows();
    }
    if (inserted > 0)
        beginInsertRows({}, first, first + inserted - 1);
    m_rows = std::move(rows);
    if (inserted > 0)
        endInsertRows();
    if (!m_rows.empty())
        emit dataChanged(index(0, 0), index(entryCount() - 1, columnCount() - 1));
}

void SheetModel::setPrompt(const QString& prompt) {
    const int row = entryCount();
    if (prompt.isEmpty() == m_prompt.isEmpty()) {
        m_prompt = prompt;
    } else if (prompt.isEmpty()) {
        beginRemoveRows({}, row, row);
        m_prompt = prompt;
        endRemoveRows();
    } else {
        beginInsertRows({}, row, row);
        m_prompt = prompt;
        endInsertRows();
    }
}

qint64 SheetModel::idAt(int row) const {
    return row >= 0 && row < entryCount() ? m_rows[row].id : 0;
}

int SheetModel::rowOf(qint64 id) const {
    const auto found = std::find_if(m_rows.begin(), m_rows.end(), [id](const SheetRow& row) { return row.id == id; });
    return found == m_rows.end() ? -1 : static_cast<int>(found - m_rows.begin());
}

std::vector<SheetModel::Suggestion> SheetModel::suggest(const QString&) const {
    return {};
}

Status SheetModel::edit(qint64, int, const QVariant&) {
    return fail(tr("This table is only for reading."));
}

Status SheetModel::add(const QString&) {
    return fail(tr("This table is only for reading."));
}

int SheetModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : entryCount() + (m_prompt.isEmpty() ? 0 : 1);
}

int SheetModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant SheetModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    switch (role) {
    case Qt::DisplayRole: return column(section).title;
    case Qt::ToolTipRole: return toolTipText(column(section).tip);
    case Qt::TextAlignmentRole: return static_cast<int>(column(section).alignment | Qt::AlignVCenter);
    case Qt::FontRole: return theme::font(TextRole::Small);
    default: return {};
    }
}

Qt::ItemFlags SheetModel::flags(const QModelIndex& index) const {
    if (!index.isValid())
        return {};
    const Qt::ItemFlags plain = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    if (isNewRow(index.row()))
        return index.column() == 0 ? plain | Qt::ItemIsEditable : plain;
    if (m_readOnly || !column(index.column()).editable)
        return plain;
    return plain | (cellAt(index).checked ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable);
}

const SheetCell& SheetModel::cellAt(const QModelIndex& index) const {
    SheetRow& row = m_rows[index.row()];
    if (row.cells.empty())
        row.cells = cellsOf(row.id);
    return row.cells.at(index.column());
}

QVariant SheetModel::promptData(int column, int role) const {
    if (column != 0)
        return {};
    switch (role) {
    case Qt::DisplayRole: return m_prompt;
    case Qt::EditRole: return QString();
    case Qt::DecorationRole: return theme::icon("add", Tone::Accent);
    case Qt::ForegroundRole: return theme::colour(Tone::Muted);
    default: return {};
    }
}

QVariant SheetModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    if (isNewRow(index.row()))
        return promptData(index.column(), role);
    const SheetCell& cell = cellAt(index);
    switch (role) {
    case Qt::DisplayRole: return cell.text;
    case Qt::EditRole: return cell.value.value_or(cell.text);
    case Qt::TextAlignmentRole: return static_cast<int>(column(index.column()).alignment | Qt::AlignVCenter);
    case Qt::ForegroundRole: return theme::colour(cell.isDefault ? Tone::Muted : cell.tone);
    case Qt::AccessibleDescriptionRole: return cell.tip;
    case Qt::ToolTipRole: return toolTipText(cell.tip.isEmpty() && index.column() == 0 ? cell.text : cell.tip);
    case Qt::CheckStateRole: return cell.checked ? QVariant(*cell.checked ? Qt::Checked : Qt::Unchecked) : QVariant();
    case Qt::DecorationRole:
        if (!cell.emblem.isEmpty())
            return emblemIcon(cell.emblem);
        if (cell.swatch.isValid())
            return swatchIcon(cell.swatch);
        return cell.icon.isEmpty() ? QVariant() : theme::icon(cell.icon, Tone::Accent);
    case Qt::FontRole: {
        QFont italic;
        italic.setItalic(true);
        return cell.isDefault ? italic : QVariant();
    }
    default: return {};
    }
}

bool SheetModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const bool checking = role == Qt::CheckStateRole;
    if ((!checking && role != Qt::EditRole) ||
        !flags(index).testFlag(checking ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable))
        return false;
    Status status;
    if (checking)
        status = edit(idAt(index.row()), index.column(), value.toInt() == Qt::Checked);
    else if (!isNewRow(index.row()))
        status = edit(idAt(index.row()), index.column(), value);
    else if (!value.toString().trimmed().isEmpty())
        status = add(value.toString().trimmed());
    emit answered(status ? QString() : status.error().message);
    return status.has_value();
}

} // namespace warledger
