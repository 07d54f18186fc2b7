#include "ui/campaign/RuledSheet.h"

#include "core/base/Text.h"
#include "core/campaign/war/Sorting.h"
#include "core/view/Words.h"
#include "ui/widgets/SheetView.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>

#include <set>

namespace warledger {

SheetView* RuledSheet::makeView(const QString& objectName, const QString& accessibleName) {
    setPrompt(m_rules.prompt());
    showDay(m_workspace.campaign().today());
    m_view = named(new SheetView(this, TableUse::Editing), objectName, accessibleName);
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_view->horizontalHeader()->setSectionsClickable(true);
    m_view->installEventFilter(this);
    connect(m_view->horizontalHeader(), &QHeaderView::sectionClicked, this, &RuledSheet::sortBy);
    connect(m_view, &SheetView::tablePasted, this, &RuledSheet::paste);
    return m_view;
}

void RuledSheet::showDay(Day day) {
    using Content = SheetRules::Content;
    const Campaign& now = m_workspace.campaign();
    SheetRules::Ids ids = m_rules.rows(now, day);
    if (!m_order.isEmpty())
        sortStably(ids, [this](qint64 id) { return m_order.value(id, std::numeric_limits<int>::max()); });
    m_campaign = now;
    m_day = day;
    m_columns = m_rules.columns(now);
    std::vector<SheetColumn> columns;
    for (const SheetRules::Column& one : m_columns) {
        const Qt::Alignment alignment = one.content == Content::Words  ? Qt::AlignLeft
                                        : one.content == Content::Tick ? Qt::AlignHCenter
                                                                       : Qt::AlignRight;
        columns.push_back({one.title, one.tip, alignment, one.isEditable, one.choices});
    }
    std::vector<SheetRow> rows;
    rows.reserve(ids.size());
    for (const qint64 id : ids)
        rows.push_back({id});
    setColumns(std::move(columns));
    setRows(std::move(rows));
}

std::vector<SheetCell> RuledSheet::cellsOf(qint64 id) const {
    std::vector<SheetCell> cells;
    for (const SheetRules::Column& one : m_columns) {
        const SheetRules::Value value = m_rules.valueOf(m_campaign, m_day, id, static_cast<int>(cells.size()));
        SheetCell& cell = cells.emplace_back(SheetCell{.text = value.text, .isDefault = value.isDefault});
        if (!value.colour.isEmpty())
            cell.swatch = QColor(value.colour);
        if (one.content == SheetRules::Content::Tick)
            cell = {.checked = !value.text.isEmpty()};
        else if (!one.choices.isEmpty())
            cell.value = one.choices.indexOf(value.text);
    }
    return cells;
}

SheetModel::Understanding RuledSheet::understand(const QString& typed) const {
    // Half a line is no mistake yet, and Enter says what is wrong with a whole one.
    const Result<SheetRules::Cells> cells = m_rules.readLine(m_campaign, typed);
    Campaign trial = m_campaign;
    SheetEdit edit{trial, m_day, localDecimalMark()};
    const Result<SheetRules::Ids> rows = cells && cells->size() > 1 ? enterLine(m_rules, edit, typed) : fail({});
    if (!rows)
        return {};
    QStringList parts;
    for (const auto& [at, text] : *cells) {
        const SheetRules::Column& one = m_columns[static_cast<std::size_t>(at)];
        const QString value = one.isKey ? text : m_rules.valueOf(trial, m_day, rows->front(), at).text;
        parts << (value.isEmpty() ? value : fill("%1: %2", one.title, value));
    }
    return {dotted(parts << (rows->size() > 1 ? fill(tr("%1 rows"), rows->size()) : QString())), edit.notes};
}

Result<SheetRules::Ids> RuledSheet::commit(const QString& step, const Change& change, const QString& news) {
    constexpr qsizetype mostNotes = 5;
    QStringList notes;
    Result<SheetRules::Ids> rows;
    WL_TRY(m_workspace.document().change(step, [&](Campaign& campaign) -> Status {
        SheetEdit edit{campaign, m_day, localDecimalMark()};
        rows = change(edit);
        notes = edit.notes;
        WL_TRY(rows);
        return {};
    }));
    if (notes.size() > mostNotes)
        notes = notes.first(mostNotes) << fill(tr("And %1 more."), notes.size() - mostNotes);
    if (!news.isEmpty())
        notes.prepend(fill(news, rows->size()));
    if (!notes.isEmpty())
        m_workspace.notify(notes.join(' '));
    return rows;
}

Status RuledSheet::edit(qint64 id, int column, const QVariant& value) {
    const SheetRules::Column& edited = m_columns.at(static_cast<std::size_t>(column));
    SheetRules::Ids ids = m_view->selectedIds(column);
    // No two rows are to have one name.
    if (column < m_rules.neededColumns() || std::ranges::find(ids, id) == ids.end())
        ids = {id};
    QString text = value.toString().simplified();
    if (!edited.choices.isEmpty())
        text = edited.choices.value(value.toInt());
    const QString what =
        ids.size() == 1 ? m_rules.valueOf(m_campaign, m_day, id, 0).text : fill(tr("%1 rows"), ids.size());
    WL_TRY(commit(fill(tr("Change %1"), what), [&](SheetEdit& change) -> Result<SheetRules::Ids> {
        for (const qint64 each : ids)
            WL_TRY(m_rules.set(change, each, column, text));
        return ids;
    }));
    return {};
}

Status RuledSheet::add(const QString& line) {
    WL_TRY(commit(fill(tr("Enter %1"), line), [&](SheetEdit& change) -> Result<SheetRules::Ids> {
        Result<SheetRules::Ids> rows = enterLine(m_rules, change, line);
        if (rows && changesBetween(m_campaign, change.campaign).isEmpty())
            return fail(tr("The sheet has that already."));
        return rows;
    }));
    return {};
}

void RuledSheet::paste() {
    const QModelIndex at = m_view->currentIndex();
    PasteTarget target{.column = std::max(0, at.column())};
    for (int row = at.row(); idAt(row) != 0; ++row)
        target.rows.push_back(idAt(row));
    const Result<SheetRules::Ids> rows = commit(
        tr("Paste"),
        [&](SheetEdit& change) { return enterTable(m_rules, change, QApplication::clipboard()->text(), target); },
        tr("Rows pasted: %1."));
    emit answered(rows ? QString() : fill(tr("Nothing was pasted. %1"), rows.error().message));
    if (rows && !rows->empty())
        m_view->setCurrentId(rows->front(), target.column);
}

void RuledSheet::copy() const {
    std::set<int> columns;
    for (const QItemSelectionRange& range : m_view->selectionModel()->selection()) {
        for (int column = range.left(); column <= range.right(); ++column)
            columns.insert(column);
    }
    if (!columns.empty())
        QApplication::clipboard()->setText(
            tableText(m_rules, m_campaign, m_day, m_view->selectedIds(), {columns.begin(), columns.end()}));
}

void RuledSheet::sortBy(int column) {
    std::vector<std::tuple<double, QString, qint64>> rows;
    for (int row = 0; row < entryCount(); ++row) {
        const SheetRules::Value value = m_rules.valueOf(m_campaign, m_day, idAt(row), column);
        rows.emplace_back(value.figure, value.text.normalized(QString::NormalizationForm_KD).toCaseFolded(), idAt(row));
    }
    std::ranges::sort(rows);
    if (std::exchange(m_ascending, m_ascending == column ? -1 : column) == column)
        std::ranges::reverse(rows);
    m_order.clear();
    for (const auto& [figure, text, id] : rows)
        m_order.insert(id, static_cast<int>(m_order.size()));
    showDay(m_day);
    m_view->fit();
    m_view->setCurrentId(idAt(0), column);
}

bool RuledSheet::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    // The window's own Paste would read the table as troops.
    if (event->type() == QEvent::ShortcutOverride && key->matches(QKeySequence::Paste))
        event->accept();
    else if (event->type() == QEvent::KeyPress && key->matches(QKeySequence::Copy))
        copy();
    else
        return false;
    return true;
}

} // namespace warledger
