#pragma once

#include "core/base/Result.h"
#include "core/view/Emblem.h"
#include "ui/theme/Theme.h"

#include <QAbstractTableModel>
#include <QColor>

#include <optional>
#include <vector>

namespace warledger {

struct SheetColumn {
    QString title;
    QString tip;
    Qt::Alignment alignment = Qt::AlignLeft;
    bool editable = false;
    QStringList choices; ///< if any, a cell is edited by picking one, and its value is the position
    bool operator==(const SheetColumn&) const = default;
};

struct SheetCell {
    QString text;
    Tone tone = Tone::Ink;
    bool isDefault = false; ///< nobody typed it: shown in muted italics
    std::optional<bool> checked;
    std::optional<QVariant> value; ///< what an editor starts from, where that is not the text
    QColor swatch;
    QString icon;
    QString tip;
    Emblem emblem; ///< in place of the swatch
};

struct SheetRow {
    qint64 id = 0;
    std::vector<SheetCell> cells; ///< or none, to have SheetModel::cellsOf() make them when they are needed
};

/// A table model that is given its cells already formatted. By itself it is read-only. A subclass that overrides edit()
/// and add() makes it a spreadsheet, whose last row takes a new entry as one line of text.
class SheetModel : public QAbstractTableModel {
    Q_OBJECT
public:
    struct Suggestion {
        QString text;
        QString detail;
    };

    /// A preview of how the line being typed in the new row will be read.
    struct Understanding {
        QString summary;
        QStringList warnings;
    };

    using QAbstractTableModel::QAbstractTableModel;

    const SheetColumn& column(int index) const { return m_columns.at(index); }
    void setColumns(std::vector<SheetColumn> columns);
    /// Replaces the rows. Those whose ids remain keep their indexes, and so their selection and any open editor.
    void setRows(std::vector<SheetRow> rows);
    /// Sets the placeholder text of the row for a new entry. Without a prompt there is no such row.
    void setPrompt(const QString& prompt);
    void setReadOnly(bool readOnly) { m_readOnly = readOnly; }
    bool isReadOnly() const { return m_readOnly; }

    bool isNewRow(int row) const { return !m_prompt.isEmpty() && row == entryCount(); }
    int entryCount() const { return static_cast<int>(m_rows.size()); }
    /// Returns the row's id, or 0 if the row is not an entry.
    qint64 idAt(int row) const;
    /// Returns the row with that id, or -1.
    int rowOf(qint64 id) const;

    /// Completions of what is being typed into the new row.
    virtual std::vector<Suggestion> suggest(const QString& typed) const;
    virtual Understanding understand(const QString& /*typed*/) const { return {}; }
    /// Completions of what is being typed into a cell of an entry.
    virtual std::vector<Suggestion> complete(qint64 /*id*/, int /*column*/, const QString& /*typed*/) const {
        return {};
    }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    /// Emitted after every attempt at an edit, with the reason that it was refused or an empty string.
    void answered(const QString& refusal);

protected:
    /// Stores an edited cell. `value` is the typed text, the position of a choice, or a check box's bool. An emptied
    /// cell gives "".
    virtual Status edit(qint64 id, int column, const QVariant& value);
    virtual Status add(const QString& line);
    /// The cells of a row that was given without any. A long sheet so makes only the rows that are looked at.
    virtual std::vector<SheetCell> cellsOf(qint64 /*id*/) const { return {}; }

private:
    QVariant promptData(int column, int role) const;
    const SheetCell& cellAt(const QModelIndex& index) const;

    std::vector<SheetColumn> m_columns;
    mutable std::vector<SheetRow> m_rows;
    QString m_prompt;
    bool m_readOnly = false;
};

} // namespace warledger
