#include "ui/widgets/SheetView.h"

#include "core/base/Text.h"
#include "ui/widgets/Labels.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTimer>
#include <QVBoxLayout>

#include <QMouseEvent>
#include <algorithm>
#include <set>

namespace warledger {
namespace {

using theme::em;

bool isEnter(const QKeyEvent* key) {
    return key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter;
}

bool clipboardHoldsTable() {
    const QString text = QApplication::clipboard()->text().trimmed();
    return text.contains('\n') || text.contains('\t');
}

/// Under an editor, shows what its line is understood as and offers completions. It is no popup, so it never takes a
/// key that was meant for the line: the arrows or a click copy a suggestion into the editor, and Enter takes whatever
/// is there.
class Suggester : public QObject {
public:
    /// `id` is 0 in the row for a new entry.
    Suggester(QLineEdit* editor, const SheetModel* sheet, qint64 id, int column)
        : QObject(editor), m_id(id), m_column(column), m_editor(editor), m_sheet(sheet),
          m_list(new QListWidget(editor->window())) {
        named(m_list.data(), "suggestions", SheetView::tr("Suggestions"))->hide();
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->setAlternatingRowColors(true);
        m_list->setFrameShape(QFrame::Box);
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        editor->installEventFilter(this);
        connect(editor, &QLineEdit::textEdited, this, &Suggester::offer);
        connect(m_list, &QListWidget::currentItemChanged, this, [editor](const QListWidgetItem* item) {
            if (item == nullptr || !item->flags().testFlag(Qt::ItemIsSelectable))
                return;
            editor->setText(item->data(Qt::UserRole).toString());
            editor->setModified(true);
        });
    }
    ~Suggester() override { delete m_list; }
    Q_DISABLE_COPY_MOVE(Suggester)

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        if (!m_list || !m_list->isVisible())
            return false;
        if (event->type() == QEvent::Hide || event->type() == QEvent::Move)
            m_list->hide();
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if ((key != Qt::Key_Down && key != Qt::Key_Up) || m_suggestions == 0)
            return false;
        m_list->setCurrentRow(std::clamp(m_list->currentRow() + (key == Qt::Key_Down ? 1 : -1), 0, m_suggestions - 1));
        return true;
    }

private:
    void offer(const QString& typed) {
        m_list->clear();
        for (const SheetModel::Suggestion& suggestion :
             m_id == 0 ? m_sheet->suggest(typed) : m_sheet->complete(m_id, m_column, typed))
            (new QListWidgetItem(suggestion.text + "   —   " + suggestion.detail, m_list))
                ->setData(Qt::UserRole, suggestion.text);
        m_suggestions = m_list->count();
        // A name that is being completed is not yet worth explaining.
        const auto [summary, warnings] =
            m_suggestions == 0 && m_id == 0 ? m_sheet->understand(typed) : SheetModel::Understanding();
        if (!summary.isEmpty())
            remark(summary, "check", Tone::Muted);
        for (const QString& warning : warnings)
            remark(warning, "warning", Tone::Warning);
        const QWidget* window = m_editor->window();
        QRect place(m_editor->mapTo(window, QPoint(0, m_editor->height())),
                    QSize(std::min(m_list->sizeHintForColumn(0) + em(), std::max(m_editor->width(), em(20))),
                          m_list->sizeHintForRow(0) * m_list->count() + 2 * m_list->frameWidth()));
        if (place.bottom() > window->height())
            place.moveBottom(place.top() - m_editor->height() - 1);
        m_list->setGeometry(place);
        m_list->setVisible(m_list->count() > 0);
        m_list->raise();
    }

    void remark(const QString& text, const QString& icon, Tone tone) {
        (new QListWidgetItem(theme::icon(icon, tone), text, m_list))->setFlags(Qt::ItemIsEnabled);
    }

    int m_suggestions = 0;
    qint64 m_id;
    int m_column;
    QLineEdit* m_editor;
    const SheetModel* m_sheet;
    QPointer<QListWidget> m_list;
};

class SheetDelegate : public QStyledItemDelegate {
public:
    explicit SheetDelegate(SheetView* view) : QStyledItemDelegate(view), m_view(view) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& index) const override {
        const SheetColumn& column = m_view->sheet()->column(index.column());
        if (!column.choices.isEmpty()) {
            QComboBox* choice = named(new QComboBox(parent), "cellEditor", column.title);
            choice->addItems(column.choices);
            return choice;
        }
        QLineEdit* line = named(new QLineEdit(parent), "cellEditor", column.title);
        if (m_view->sheet()->isNewRow(index.row()))
            line->setPlaceholderText(index.data().toString());
        else
            line->setAlignment(column.alignment | Qt::AlignVCenter);
        new Suggester(line, m_view->sheet(), m_view->sheet()->idAt(index.row()), index.column());
        return line;
    }

    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        if (auto* choice = qobject_cast<QComboBox*>(editor))
            choice->setCurrentIndex(index.data(Qt::EditRole).toInt());
        else if (auto* line = qobject_cast<QLineEdit*>(editor); line != nullptr && !line->isModified())
            line->setText(index.data(Qt::EditRole).toString());
    }

    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override {
        if (auto* choice = qobject_cast<QComboBox*>(editor)) {
            if (choice->currentIndex() != index.data(Qt::EditRole).toInt())
                model->setData(index, choice->currentIndex());
        } else if (auto* line = qobject_cast<QLineEdit*>(editor); line != nullptr && line->isModified()) {
            if (model->setData(index, line->text()))
                line->setModified(false);
        }
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option, const QModelIndex&) const override {
        QRect rect = option.rect;
        rect.setWidth(std::max(rect.width(), editor->inherits("QComboBox") ? editor->sizeHint().width() : 0));
        editor->setGeometry(rect);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& original, const QModelIndex& index) const override {
        QStyleOptionViewItem option = original;
        initStyleOption(&option, index);
        const bool isCheck = option.features.testFlag(QStyleOptionViewItem::HasCheckIndicator);
        option.features.setFlag(QStyleOptionViewItem::HasCheckIndicator, false);
        option.palette.setBrush(QPalette::HighlightedText, option.palette.text());
        if (m_view->selectionBehavior() == QAbstractItemView::SelectItems) {
            // A tint marks the row that the buttons act on, and the selection shows only where typing would go.
            const bool marked = index.row() == m_view->currentIndex().row() && m_view->currentId() != 0;
            painter->fillRect(option.rect, marked ? option.palette.alternateBase() : option.palette.base());
            if (!m_view->hasFocus())
                option.state.setFlag(QStyle::State_Selected, false);
        } else if (option.state.testFlag(QStyle::State_Selected))
            option.state.setFlag(QStyle::State_HasFocus, false);
        m_view->style()->drawControl(QStyle::CE_ItemViewItem, &option, painter, m_view);
        if (isCheck) {
            option.rect = QStyle::alignedRect(option.direction, Qt::AlignCenter, {em(1.1), em(1.1)}, option.rect);
            option.state.setFlag(QStyle::State_On, option.checkState == Qt::Checked);
            option.state.setFlag(QStyle::State_Enabled, index.flags().testFlag(Qt::ItemIsUserCheckable));
            m_view->style()->drawPrimitive(QStyle::PE_IndicatorItemViewItemCheck, &option, painter, m_view);
        }
    }

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem&,
                     const QModelIndex& index) override {
        const bool clicked =
            event->type() == QEvent::MouseButtonRelease && static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton;
        const bool spaced = event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space;
        if (!index.flags().testFlag(Qt::ItemIsUserCheckable) || !(clicked || spaced))
            return false;
        const bool wasChecked = index.data(Qt::CheckStateRole).toInt() == Qt::Checked;
        model->setData(index, wasChecked ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
        return true;
    }

    bool eventFilter(QObject* object, QEvent* event) override {
        if (event->type() == QEvent::KeyPress) {
            auto* editor = static_cast<QWidget*>(object);
            const auto* key = static_cast<QKeyEvent*>(event);
            // Qt would commit later, after a fast typist's next key.
            if (isEnter(key)) {
                emit commitData(editor);
                emit closeEditor(editor, SubmitModelCache);
                return true;
            }
            if (key->matches(QKeySequence::Paste) && clipboardHoldsTable()) {
                emit closeEditor(editor, RevertModelCache);
                QTimer::singleShot(0, m_view, &SheetView::tablePasted);
                return true;
            }
        }
        return QStyledItemDelegate::eventFilter(object, event);
    }

private:
    SheetView* m_view;
};

/// A line that says what a column means: the one under the pointer, or else the one that the cursor is in.
class ColumnLegend : public ElidingLabel {
public:
    explicit ColumnLegend(SheetView& view) : ElidingLabel({}, TextRole::Small, Tone::Muted), m_view(view) {
        setObjectName("columnLegend");
        for (QWidget* part : {view.viewport(), view.horizontalHeader()->viewport()}) {
            part->setMouseTracking(true);
            part->installEventFilter(this);
        }
        connect(view.selectionModel(), &QItemSelectionModel::currentChanged, this,
                [this](const QModelIndex& cell) { explain(cell.column()); });
        explain(-1);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::MouseMove)
            explain(m_view.columnAt(static_cast<QMouseEvent*>(event)->pos().x()));
        else if (event->type() == QEvent::Leave)
            explain(m_view.currentIndex().column());
        return false;
    }

private:
    void explain(int position) {
        const SheetColumn column = position < 0 ? SheetColumn() : m_view.sheet()->column(position);
        setText(column.tip.isEmpty() ? Text::tr("Point at a column, or move into it, to read here what it means.")
                                     : fill("%1: %2", column.title, column.tip));
    }

    SheetView& m_view;
};

} // namespace

SheetView::SheetView(SheetModel* model, TableUse use, int stretched, QWidget* parent)
    : QTableView(parent), m_model(model), m_stretched(stretched) {
    model->setParent(this);
    styleTable(this, use);
    setModel(model);
    setItemDelegate(new SheetDelegate(this));
    setContextMenuPolicy(Qt::ActionsContextMenu);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setResizeContentsPrecision(100);
    connect(model, &SheetModel::answered, this, [this](const QString& refusal) {
        m_refused = !refusal.isEmpty();
        if (m_error != nullptr)
            m_error->showError(refusal, indexWidget(currentIndex()));
    });
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (m_model->isNewRow(index.row()) && state() != EditingState)
            edit(index.siblingAtColumn(0));
    });
    connect(this, &QTableView::doubleClicked, this, [this](const QModelIndex& index) {
        if (currentId() != 0 && !index.flags().testAnyFlags(Qt::ItemIsEditable | Qt::ItemIsUserCheckable))
            emit opened(currentId());
    });
    connect(itemDelegate(), &QAbstractItemDelegate::closeEditor, viewport(), qOverload<>(&QWidget::update));
}

void SheetView::goTo(const QModelIndex& cell) {
    // Otherwise it would stretch the selection while Shift or Ctrl is down, as in Shift+Tab.
    const SelectionMode mode = selectionMode();
    setSelectionMode(SingleSelection);
    setCurrentIndex(cell);
    setSelectionMode(mode);
}

void SheetView::setCurrentId(qint64 id, int column) {
    goTo(m_model->index(m_model->rowOf(id), column));
}

std::vector<qint64> SheetView::selectedIds(std::optional<int> column) const {
    std::set<int> rows;
    for (const QModelIndex& cell : selectedIndexes()) {
        if (m_model->idAt(cell.row()) != 0 && cell.column() == column.value_or(cell.column()))
            rows.insert(cell.row());
    }
    std::vector<qint64> ids;
    for (const int row : rows)
        ids.push_back(m_model->idAt(row));
    return ids;
}

void SheetView::continueAt(qint64 id, int column) {
    m_continueAt = m_model->index(m_model->rowOf(id), column);
}

void SheetView::startNewEntry() {
    goTo(m_model->index(m_model->entryCount(), 0));
    setFocus();
}

void SheetView::fit() {
    clearSpans();
    const int last = m_model->entryCount();
    if (m_model->isNewRow(last) && m_model->columnCount() > 1)
        setSpan(last, 0, 1, m_model->columnCount());
    m_widths.assign(m_model->columnCount(), 0);
    for (int column = 0; column < m_model->columnCount(); ++column)
        if (!isColumnHidden(column)) {
            const int title = horizontalHeader()->isHidden() ? 0 : horizontalHeader()->sectionSizeHint(column);
            const int wanted = std::max(sizeHintForColumn(column), title);
            m_widths[column] = std::clamp(wanted + 2, em(2.9), em(20));
        }
    stretch();
}

void SheetView::stretch() {
    if (std::cmp_less_equal(m_widths.size(), m_stretched))
        return;
    // Columns of long names give way, down to a point, so that the figures stay in view. After that the table scrolls.
    // The first column gives way least, since it says whose row it is.
    const auto widthOf = [this](int column, int most) {
        return std::min(m_widths[column], column == 0 ? std::max(most, em(13)) : most);
    };
    const auto others = [&](int most) {
        int sum = 0;
        for (int column = 0; std::cmp_less(column, m_widths.size()); ++column)
            sum += column == m_stretched ? 0 : widthOf(column, most);
        return sum;
    };
    const int room = viewport()->width();
    int most = em(20);
    while (most > em(9) && others(most) + std::min(m_widths[m_stretched], most * 3 / 2) > room)
        most -= em(0.5);
    for (int column = 0; std::cmp_less(column, m_widths.size()); ++column)
        if (column != m_stretched && m_widths[column] > 0)
            setColumnWidth(column, widthOf(column, most));
    const int taken = horizontalHeader()->length() - columnWidth(m_stretched);
    // On a wide screen a short name stays near its figures.
    const bool isName = m_stretched < m_model->columnCount() - 1 && m_widths[m_stretched] < em(20);
    const int spare = isName && room - taken > em(40) ? em(24) : room - taken;
    setColumnWidth(m_stretched, std::max(spare, em(m_model->columnCount() > 2 ? 10 : 5)));
}

bool SheetView::event(QEvent* event) {
    if (event->type() == QEvent::FontChange)
        QTimer::singleShot(0, this, &SheetView::fit);
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->matches(QKeySequence::Paste) &&
        !clipboardHoldsTable() && currentIndex().flags().testFlag(Qt::ItemIsEditable)) {
        event->accept();
        return true;
    }
    return QTableView::event(event);
}

void SheetView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    stretch();
}

void SheetView::keyPressEvent(QKeyEvent* event) {
    const bool deleting = event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace;
    if (state() == EditingState)
        return QTableView::keyPressEvent(event);
    if (isEnter(event))
        enter();
    else if (event->matches(QKeySequence::Paste))
        paste();
    else if (event->key() == Qt::Key_Delete && currentId() != 0 &&
             (currentIndex().column() == 0 || selectionBehavior() == SelectRows))
        emit removalRequested(currentId());
    else if (deleting && currentId() != 0 && currentIndex().column() != 0)
        m_model->setData(currentIndex(), QString(), Qt::EditRole);
    else
        QTableView::keyPressEvent(event);
}

void SheetView::enter() {
    if (currentIndex().flags().testFlag(Qt::ItemIsEditable))
        edit(currentIndex());
    else if (currentId() != 0)
        emit opened(currentId());
}

void SheetView::paste() {
    const QString text = QApplication::clipboard()->text().trimmed();
    if (clipboardHoldsTable())
        emit tablePasted();
    else if (currentIndex().isValid() && !text.isEmpty() && m_model->column(currentIndex().column()).choices.isEmpty())
        m_model->setData(currentIndex(), text, Qt::EditRole);
}

bool SheetView::focusNextPrevChild(bool next) {
    // Tab leaves at either end, so that the keyboard is never trapped.
    const QModelIndex at = currentIndex();
    const bool atEnd = next ? m_model->isNewRow(at.row()) || !moveCursor(MoveNext, {}).isValid()
                            : !moveCursor(MovePrevious, {}).isValid();
    return atEnd
               ? parentWidget() != nullptr && QWidget::focusNextPrevChild(next) // NOLINT(bugprone-parent-virtual-call)
               : QTableView::focusNextPrevChild(next);
}

QModelIndex SheetView::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) {
    if ((action != MoveNext && action != MovePrevious) || !currentIndex().isValid())
        return QTableView::moveCursor(action, modifiers);
    const int columns = m_model->columnCount();
    const int step = action == MoveNext ? 1 : -1;
    for (int at = currentIndex().row() * columns + currentIndex().column() + step;
         at >= 0 && at < m_model->rowCount() * columns; at += step) {
        const QModelIndex cell = m_model->index(at / columns, at % columns);
        if (!isColumnHidden(cell.column()) && cell.flags().testAnyFlags(Qt::ItemIsEditable | Qt::ItemIsUserCheckable))
            return cell;
    }
    return {};
}

void SheetView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    if (m_model->isNewRow(current.row()) && current.column() != 0)
        return setCurrentIndex(current.siblingAtColumn(0));
    viewport()->update();
    if (current.row() != previous.row())
        emit currentIdChanged(currentId());
}

void SheetView::commitData(QWidget* editor) {
    m_refused = false;
    QTableView::commitData(editor);
}

void SheetView::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) {
    using Delegate = QAbstractItemDelegate;
    const bool movingOn = hint != Delegate::NoHint && hint != Delegate::RevertModelCache;
    if (std::exchange(m_refused, false) && movingOn)
        return;
    if (hint == Delegate::RevertModelCache && m_error != nullptr)
        m_error->dismiss();
    QTableView::closeEditor(editor, Delegate::NoHint);

    QModelIndex next = std::exchange(m_continueAt, {});
    if (!movingOn)
        return;
    if (!next.isValid() && hint != Delegate::SubmitModelCache)
        next = moveCursor(hint == Delegate::EditNextItem ? MoveNext : MovePrevious, {});
    else if (!next.isValid() && selectionBehavior() == SelectItems)
        next = currentIndex().siblingAtRow(currentIndex().row() + 1);
    if (next.isValid())
        goTo(next);
    scrollTo(currentIndex());
}

QWidget* withErrorLine(SheetView* view) {
    auto* error = new ErrorLine;
    view->setErrorLine(error);
    auto* both = new QWidget;
    auto* column = new QVBoxLayout(both);
    column->setContentsMargins({});
    column->addWidget(view);
    column->addWidget(error);
    column->addWidget(new ColumnLegend(*view));
    return both;
}

} // namespace warledger
