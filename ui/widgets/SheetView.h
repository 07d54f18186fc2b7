#pragma once

#include "ui/widgets/Controls.h"
#include "ui/widgets/SheetModel.h"

#include <QTableView>

namespace warledger {

class ErrorLine;

/// Shows a SheetModel. Typing replaces a cell, Enter moves down, Tab moves on, and Delete empties a cell or, on a
/// name, asks for the row's removal. What is refused stays in its editor, to be corrected or dropped with Escape.
/// The view's actions() are its context menu.
class SheetView : public QTableView {
    Q_OBJECT
public:
    /// `stretched` is the column that takes the spare width. The view takes the model as its child.
    SheetView(SheetModel* model, TableUse use, int stretched = 0, QWidget* parent = nullptr);

    SheetModel* sheet() const { return m_model; }
    void setErrorLine(ErrorLine* line) { m_error = line; }
    /// Returns the current row's id, or 0 if that row is not an entry.
    qint64 currentId() const { return m_model->idAt(currentIndex().row()); }
    void setCurrentId(qint64 id, int column = 0);
    /// Returns the ids of the selected rows, from the top. With a column, only rows whose cell in it is selected count.
    std::vector<qint64> selectedIds(std::optional<int> column = {}) const;
    /// Sends the cursor to this cell, and not to the next, once the edit that is being committed ends.
    void continueAt(qint64 id, int column);
    /// Moves the keyboard focus to the row for a new entry.
    void startNewEntry();
    /// Sizes the columns to what they hold. Call it after setRows().
    void fit();

signals:
    void currentIdChanged(qint64 id);
    /// Emitted for a double click or Enter on a cell that cannot be edited.
    void opened(qint64 id);
    void removalRequested(qint64 id);
    /// Emitted for the Paste key when the clipboard holds more than one cell.
    void tablePasted();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void commitData(QWidget* editor) override;
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;

private:
    void goTo(const QModelIndex& cell);
    void stretch();
    void enter();
    void paste();

    SheetModel* m_model;
    int m_stretched;
    std::vector<int> m_widths; ///< what each column would like; 0 for a hidden one
    ErrorLine* m_error = nullptr;
    bool m_refused = false;
    QPersistentModelIndex m_continueAt;
};

/// Returns a widget with the view on top, and under it why an edit was refused and what the column in hand means.
QWidget* withErrorLine(SheetView* view);

} // namespace warledger
