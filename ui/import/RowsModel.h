#pragma once

#include "core/exchange/roster/Roster.h"

#include <QAbstractTableModel>
#include <QStyledItemDelegate>

class QTableView;

namespace warledger {

/// How the campaign shows armour class.
struct ArmourDisplay {
    bool descending = false;
    int base = 19;
};

/// Troops or heroes as an import understood them, with every mark on its cell. It shows the rows that match a search.
class RowsModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Role { FieldRole = Qt::UserRole, MarkRole };

    struct Entry {
        ImportRow row;
        bool ticked = true;
        QString origin; ///< the last column: "Row 3" with its army, or a catalogue's group
    };

    /// Without `tickable` there are no ticks and no counts.
    RowsModel(bool heroes, bool tickable, ArmourDisplay armour, QObject* parent);

    void setEntries(std::vector<Entry> entries);
    const std::vector<Entry>& entries() const { return m_entries; }
    const Entry& entryAt(int shownRow) const { return m_entries[m_shown[shownRow]]; }
    /// Gives the row that shows the entry from that place in the sheet, or -1.
    int rowOfSource(int source) const;
    void setSearch(const QString& text);
    /// Faulty rows stay unticked.
    void tickShown(bool ticked);
    /// Shows who would be a PC in that army: see settlePc().
    void settlePcs(const Campaign& campaign, const QString& army);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    /// `typed` can be passed to ImportRow::set().
    void edited(const warledger::ImportRow& before, const warledger::ImportRow& after, warledger::ImportField field,
                const QString& typed);
    void refused(const QString& message);
    void ticksChanged();

private:
    void filter();
    QString textOf(const ImportRow& row, ImportField field) const;

    std::vector<ImportField> m_fields;
    bool m_tickable;
    ArmourDisplay m_armour;
    std::vector<Entry> m_entries;
    std::vector<std::size_t> m_shown;
    QString m_search;
};

/// Draws a RowsModel's marks so that none depends on colour alone, and offers lists for kinds and PCs.
class RowsDelegate : public QStyledItemDelegate {
    Q_OBJECT
public:
    using QStyledItemDelegate::QStyledItemDelegate;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;
};

/// Makes a table to edit the model in, with a RowsDelegate.
QTableView* makeRowsTable(RowsModel* model, const QString& objectName, const QString& accessibleName);

} // namespace warledger
