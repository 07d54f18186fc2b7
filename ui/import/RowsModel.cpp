#include "ui/import/RowsModel.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QComboBox>
#include <QHeaderView>
#include <QTableView>

#include <algorithm>

namespace warledger {
namespace {

/// The names take the room that the figures leave, but never so little that they cannot be read.
class RowsTable : public QTableView {
protected:
    void updateGeometries() override {
        const int figures = horizontalHeader()->length() - columnWidth(0);
        setColumnWidth(0, std::max(theme::em(12), viewport()->width() - figures));
        QTableView::updateGeometries();
    }
};

} // namespace

RowsModel::RowsModel(bool heroes, bool tickable, ArmourDisplay armour, QObject* parent)
    : QAbstractTableModel(parent), m_fields(shownFields(heroes)), m_tickable(tickable), m_armour(armour) {
    if (!tickable)
        std::erase(m_fields, ImportField::Count);
    m_fields.push_back(ImportField::Ignored); // the origin, which also bears the marks of a whole row
}

void RowsModel::setEntries(std::vector<Entry> entries) {
    beginResetModel();
    m_entries = std::move(entries);
    filter();
    endResetModel();
}

void RowsModel::setSearch(const QString& text) {
    beginResetModel();
    m_search = text.trimmed();
    filter();
    endResetModel();
}

void RowsModel::filter() {
    m_shown.clear();
    for (std::size_t at = 0; at < m_entries.size(); ++at)
        if (m_entries[at].row.name().contains(m_search, Qt::CaseInsensitive) ||
            (!m_tickable && m_entries[at].origin.contains(m_search, Qt::CaseInsensitive)))
            m_shown.push_back(at);
}

int RowsModel::rowOfSource(int source) const {
    const auto found = std::ranges::find(m_shown, source, [this](std::size_t at) { return m_entries[at].row.source; });
    return found == m_shown.end() ? -1 : static_cast<int>(found - m_shown.begin());
}

void RowsModel::tickShown(bool ticked) {
    if (m_shown.empty())
        return;
    for (const std::size_t at : m_shown)
        m_entries[at].ticked = ticked && !m_entries[at].row.isFaulty();
    emit dataChanged(index(0, 0), index(rowCount() - 1, 0), {Qt::CheckStateRole});
    emit ticksChanged();
}

void RowsModel::settlePcs(const Campaign& campaign, const QString& army) {
    for (Entry& entry : m_entries)
        settlePc(entry.row, campaign, army);
    if (!m_shown.empty())
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1), {Qt::DisplayRole});
}

int RowsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
}

int RowsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_fields.size());
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const ImportField field = m_fields[section];
    if (role == Qt::TextAlignmentRole)
        return QVariant::fromValue(Qt::AlignVCenter | (section == 0 ? Qt::AlignLeft : Qt::AlignHCenter));
    if (role != Qt::DisplayRole)
        return {};
    if (field == ImportField::Ac && m_armour.descending)
        return label(ImportField::DescendingAc);
    return field == ImportField::Ignored        ? (m_tickable ? tr("From") : tr("Group"))
           : field == ImportField::Attack       ? tr("Attack")
           : field == ImportField::FighterLevel ? tr("Fighter")
           : field == ImportField::CasterLevel  ? tr("Caster")
                                                : label(field);
}

QString RowsModel::textOf(const ImportRow& row, ImportField field) const {
    const CellMark* mark = row.mark(field);
    if (field != ImportField::Name && ((mark && mark->kind == CellMark::Error) || row.mark(ImportField::Ignored)))
        return "?";
    if (field == ImportField::Ac && m_armour.descending)
        return toText(flipArmourScale(row.troop.stats.creature().ac, m_armour.base));
    return row.text(field);
}

QVariant RowsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Entry& entry = entryAt(index.row());
    const ImportField field = m_fields[index.column()];
    const CellMark* mark = entry.row.mark(field);
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole: return field == ImportField::Ignored ? entry.origin : textOf(entry.row, field);
    case Qt::CheckStateRole:
        return m_tickable && index.column() == 0 ? QVariant(entry.ticked ? Qt::Checked : Qt::Unchecked) : QVariant();
    case Qt::TextAlignmentRole:
        return QVariant::fromValue(Qt::AlignVCenter | (index.column() == 0 ? Qt::AlignLeft : Qt::AlignHCenter));
    case Qt::ToolTipRole:
        return mark ? toolTipText(mark->why) : index.column() == 0 ? toolTipText(entry.row.name()) : QVariant();
    case Qt::AccessibleDescriptionRole: return mark ? mark->why : QVariant();
    case FieldRole: return static_cast<int>(field);
    case MarkRole: return mark ? QVariant(static_cast<int>(mark->kind)) : QVariant();
    default: return {};
    }
}

Qt::ItemFlags RowsModel::flags(const QModelIndex& index) const {
    Qt::ItemFlags result = QAbstractTableModel::flags(index);
    if (index.isValid() && m_fields[index.column()] != ImportField::Ignored)
        result |= Qt::ItemIsEditable;
    if (index.isValid() && m_tickable && index.column() == 0)
        result |= Qt::ItemIsUserCheckable;
    return result;
}

bool RowsModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (!index.isValid())
        return false;
    Entry& entry = m_entries[m_shown[index.row()]];
    const ImportField field = m_fields[index.column()];
    if (role == Qt::CheckStateRole) {
        if (entry.row.isFaulty()) {
            emit refused(std::ranges::find(entry.row.marks, CellMark::Error, &CellMark::kind)->why);
            return false;
        }
        entry.ticked = value.toInt() == Qt::Checked;
    } else if (role == Qt::EditRole) {
        QString typed = value.toString();
        if (typed == textOf(entry.row, field) && (field != ImportField::Count || typed == "?"))
            return true;
        if (const auto ac = values::readCount(typed).value; ac && field == ImportField::Ac && m_armour.descending)
            typed = toText(m_armour.base - *ac);
        const ImportRow before = entry.row;
        if (const Status status = entry.row.set(field, typed); !status) {
            emit refused(status.error().message);
            return false;
        }
        // Giving a creature a count picks it, and so does mending its last error.
        if (field == ImportField::Count || before.isFaulty())
            entry.ticked = !entry.row.isFaulty();
        emit edited(before, entry.row, field, typed);
    } else {
        return false;
    }
    emit dataChanged(index.siblingAtColumn(0), index.siblingAtColumn(columnCount() - 1));
    emit ticksChanged();
    return true;
}

void RowsDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const {
    QStyledItemDelegate::initStyleOption(option, index);
    const auto setInk = [&](Tone tone) {
        option->palette.setColor(QPalette::Text, theme::colour(tone));
        option->palette.setColor(QPalette::HighlightedText, theme::colour(tone));
    };
    if (index.data(RowsModel::FieldRole).toInt() == static_cast<int>(ImportField::Ignored))
        setInk(Tone::Muted);
    const QVariant mark = index.data(RowsModel::MarkRole);
    if (!mark.isValid())
        return;
    if (mark == int{CellMark::Default}) {
        option->text = '(' + option->text + ')';
        setInk(Tone::Muted);
    } else if (mark == int{CellMark::Guess}) {
        option->text.prepend("≈ ");
    } else {
        option->text += " !";
        option->font.setBold(true);
        option->backgroundBrush =
            theme::wash(theme::colour(mark == int{CellMark::Error} ? Tone::Danger : Tone::Warning));
    }
}

QWidget* RowsDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                                    const QModelIndex& index) const {
    const auto field = static_cast<ImportField>(index.data(RowsModel::FieldRole).toInt());
    if (field != ImportField::Kind && field != ImportField::Pc)
        return QStyledItemDelegate::createEditor(parent, option, index);
    auto* list = new QComboBox(parent);
    list->setAccessibleName(label(field));
    if (field == ImportField::Pc) {
        list->addItem(Text::tr("PC"), "yes");
        list->addItem(Text::tr("NPC"), "no");
    } else {
        for (const QString& key : enumKeys<UnitKind>())
            list->addItem(label(static_cast<UnitKind>(list->count())), key);
    }
    connect(list, &QComboBox::activated, this, [self = const_cast<RowsDelegate*>(this), list] {
        emit self->commitData(list);
        emit self->closeEditor(list);
    });
    return list;
}

void RowsDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const {
    if (auto* list = qobject_cast<QComboBox*>(editor))
        list->setCurrentText(index.data().toString());
    else
        QStyledItemDelegate::setEditorData(editor, index);
}

void RowsDelegate::setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const {
    auto* list = qobject_cast<QComboBox*>(editor);
    if (!list)
        QStyledItemDelegate::setModelData(editor, model, index);
    else if (list->currentText() != index.data().toString())
        model->setData(index, list->currentData(), Qt::EditRole);
}

QTableView* makeRowsTable(RowsModel* model, const QString& objectName, const QString& accessibleName) {
    QTableView* table = named(new RowsTable, objectName, accessibleName);
    table->setModel(model);
    table->setItemDelegate(new RowsDelegate(table));
    styleTable(table, TableUse::Editing);
    table->setTabKeyNavigation(false);
    fitColumns(table);
    table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Fixed);
    return table;
}

} // namespace warledger
