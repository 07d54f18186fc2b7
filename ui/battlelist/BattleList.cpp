#include "ui/battlelist/BattleList.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Wording.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Flags.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/War.h"
#include "ui/battlelist/BattleCommands.h"
#include "ui/setup/FormParts.h"
#include "ui/widgets/Controls.h"

#include <QAbstractTableModel>
#include <QComboBox>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QShortcut>
#include <QTableView>

#include <algorithm>
#include <set>

namespace warledger {

namespace {

enum Column { DateColumn, NameColumn, PlaceColumn, FirstColumn, SecondColumn, SystemColumn, ResultColumn, ColumnCount };

} // namespace

enum StatusFilter { AnyStatus, Planned, UnderWay, Decided, Flagged };

/// The battles that pass the filters. It keeps its own copy of the campaign, so no later change can pull a row from
/// under the view.
class BattleTable : public QAbstractTableModel {
    Q_DECLARE_TR_FUNCTIONS(BattleTable)

public:
    struct Filter {
        QString words;
        StatusFilter status = AnyStatus;
        std::optional<System> system;
        ArmyId army;
    };
    using QAbstractTableModel::QAbstractTableModel;

    void show(const Campaign& campaign, const Filter& filter) {
        beginResetModel();
        m_campaign = campaign;
        const std::vector<BattleId> flagged = flaggedBattles(m_campaign);
        m_flagged = {flagged.begin(), flagged.end()};
        std::set<qint64> found;
        if (!filter.words.isEmpty())
            for (const SearchHit& hit : search(m_campaign, filter.words, SearchHit::Kind::Battle))
                found.insert(hit.id);
        m_rows = battlesInOrder(m_campaign);
        std::ranges::reverse(m_rows);
        std::erase_if(m_rows, [&](const BattleRecord* battle) {
            return !hasStatus(*battle, filter.status) || (filter.system && battle->system != *filter.system) ||
                   (filter.army && !battle->sideOf(filter.army)) ||
                   (!filter.words.isEmpty() && !found.contains(battle->id.value));
        });
        endResetModel();
    }

    qsizetype flaggedCount() const { return std::ssize(m_flagged); }
    BattleId battleAt(int row) const { return row >= 0 && row < rowCount() ? m_rows[row]->id : BattleId(); }
    int rowOf(BattleId battle) const {
        const auto found = std::ranges::find(m_rows, battle, &BattleRecord::id);
        return found == m_rows.end() ? -1 : static_cast<int>(found - m_rows.begin());
    }

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : ColumnCount; }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
            return {};
        return QStringList{tr("Date"), tr("Battle"), tr("Place"), tr("Side"), tr("Against"), tr("System"), tr("Result")}
            .value(section);
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const BattleRecord& battle = *m_rows[index.row()];
        const auto column = static_cast<Column>(index.column());
        const bool flag = column == ResultColumn && m_flagged.contains(battle.id);
        switch (role) {
        case Qt::DisplayRole: return flag ? fill(tr("Flagged · %1"), text(battle, column)) : text(battle, column);
        case Qt::ToolTipRole:
            return toolTipText(flag ? flagsOf(m_campaign, battle.id).join('\n') : text(battle, column));
        case Qt::DecorationRole: return flag ? theme::icon("warning", Tone::Warning) : decoration(battle, column);
        case Qt::FontRole: return column == NameColumn ? theme::font(TextRole::Strong) : QVariant();
        case Qt::ForegroundRole:
            return column == ResultColumn && !battle.isDecided() ? theme::colour(Tone::Accent) : QVariant();
        default: return {};
        }
    }

private:
    bool hasStatus(const BattleRecord& battle, StatusFilter status) const {
        switch (status) {
        case Planned: return battle.status == BattleStatus::Planned;
        case UnderWay: return battle.status == BattleStatus::UnderWay;
        case Decided: return battle.isDecided();
        case Flagged: return m_flagged.contains(battle.id);
        default: return true;
        }
    }

    QString text(const BattleRecord& battle, Column column) const {
        switch (column) {
        case DateColumn: return m_campaign.dateText(battle.day);
        case NameColumn: return battle.name;
        case PlaceColumn: return m_campaign.nameOf(battle.place);
        case FirstColumn: return battle.sides[FirstSide].name;
        case SecondColumn: return battle.sides[SecondSide].name;
        case SystemColumn: return battle.status == BattleStatus::ResultOnly ? tr("Result only") : label(battle.system);
        default: return resultText(battle);
        }
    }

    static QVariant decoration(const BattleRecord& battle, Column column) {
        if (column == NameColumn && battle.hidden)
            return theme::icon("hidden", Tone::Muted);
        if (column != FirstColumn && column != SecondColumn)
            return {};
        return swatchIcon(QColor(battle.sides[column == FirstColumn ? FirstSide : SecondSide].colour));
    }

    Campaign m_campaign;
    std::vector<const BattleRecord*> m_rows;
    std::set<BattleId> m_flagged;
};

BattleList::BattleList(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent), m_header(new PageHeader(tr("Battles"))), m_filters(new QWidget),
      m_model(new BattleTable(this)), m_table(named(new QTableView, "battleList", tr("Battles"))),
      m_empty(new EmptyHint("battles", tr("No battles yet"),
                            tr("Set one up from two of your armies, or import a battle file."))),
      m_noMatch(new EmptyHint("search", tr("No battle matches"), tr("Try fewer words, or clear the filters."))) {
    QPushButton* importButton = makeButton(tr("Import…"), "importBattle", "import");
    importButton->setToolTip(tr("Bring in a battle file"));
    QPushButton* newButton = makePrimaryButton(tr("New battle"), "newBattle", "add");
    m_header->addWidget(importButton);
    m_header->addWidget(newButton);
    connect(importButton, &QPushButton::clicked, this, [&workspace] { chooseBattleToImport(workspace); });
    m_first = m_empty->addButton(tr("Set up a battle"), "firstBattle");
    for (QPushButton* button : {newButton, m_first})
        connect(button, &QPushButton::clicked, this, [&workspace] { workspace.newBattle(); });
    connect(m_noMatch->addButton(tr("Show every battle"), "clearFilters"), &QPushButton::clicked, this, [this] {
        for (QComboBox* filter : {m_status, m_system, m_army})
            filter->setCurrentIndex(0);
        m_search->clear();
        applyFilters();
    });

    m_filters->setLayout(makeFilters());
    m_table->setModel(m_model);
    styleTable(m_table);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    m_table->viewport()->setCursor(Qt::PointingHandCursor);
    QHeaderView* columns = m_table->horizontalHeader();
    columns->setResizeContentsPrecision(30);
    for (const Column column : {NameColumn, FirstColumn, SecondColumn, ResultColumn})
        columns->setSectionResizeMode(column, QHeaderView::Stretch);
    connect(m_table, &QTableView::clicked, this, &BattleList::openCurrent);
    connect(m_table, &QTableView::activated, this, &BattleList::openCurrent);
    connect(m_table, &QTableView::customContextMenuRequested, this, &BattleList::showMenu);
    new QShortcut(
        QKeySequence::Delete, m_table, this, [this] { askToDeleteBattle(this->workspace(), current()); },
        Qt::WidgetShortcut);

    QVBoxLayout* page = makePageLayout(this);
    page->addWidget(m_header);
    page->addWidget(m_filters);
    for (QWidget* body : std::initializer_list<QWidget*>{m_table, m_empty, m_noMatch})
        page->addWidget(body, 1);
}

QLayout* BattleList::makeFilters() {
    m_search = makeSearchField(tr("Search by name, side, place, date or result"), "battleSearch");
    m_status = makeChoice("statusFilter", tr("Show battles that are"));
    m_status->addItems({tr("Any state"), tr("Planned"), tr("Under way"), tr("Decided"), tr("Flagged")});
    m_system = makeChoice("systemFilter", tr("Rule system"));
    m_system->addItem(tr("Any system"));
    for (const System system : systems())
        m_system->addItem(label(system));
    m_army = makeChoice("armyFilter", tr("Army that took part"));
    connect(m_search, &QLineEdit::textChanged, this, &BattleList::applyFilters);
    connect(m_search, &QLineEdit::returnPressed, this, &BattleList::openCurrent);

    auto* row = new QHBoxLayout;
    row->setContentsMargins({});
    row->addWidget(m_search, 3);
    for (QComboBox* filter : {m_status, m_system, m_army}) {
        connect(filter, &QComboBox::activated, this, &BattleList::applyFilters);
        row->addWidget(filter, 1);
    }
    return row;
}

void BattleList::select(BattleId battle) {
    m_table->setCurrentIndex(m_model->index(std::max(0, m_model->rowOf(battle)), NameColumn));
}

void BattleList::refresh() {
    showArmies();
    applyFilters();
}

void BattleList::resizeEvent(QResizeEvent* event) {
    Page::resizeEvent(event);
    for (const Column column : {PlaceColumn, SystemColumn})
        m_table->setColumnHidden(column, width() < theme::em(70));
}

void BattleList::showArmies() {
    const QVariant chosen = m_army->currentData();
    m_army->clear();
    m_army->addItem(tr("Any army"));
    for (const Army& army : campaign().armies())
        m_army->addItem(swatchIcon(QColor(army.colour)), army.name, army.id.value);
    m_army->setCurrentIndex(std::max(0, m_army->findData(chosen)));
}

void BattleList::applyFilters() {
    const BattleId selected = current();
    BattleTable::Filter filter{.words = m_search->text().trimmed(),
                               .status = static_cast<StatusFilter>(m_status->currentIndex()),
                               .army = {m_army->currentData().toLongLong()}};
    if (m_system->currentIndex() > 0)
        filter.system = systems()[static_cast<std::size_t>(m_system->currentIndex() - 1)];
    m_model->show(campaign(), filter);
    for (const Column column : {DateColumn, PlaceColumn, SystemColumn}) {
        m_table->resizeColumnToContents(column);
        m_table->setColumnWidth(column, std::min(m_table->columnWidth(column), theme::em(11)));
    }
    select(selected);

    const qsizetype all = campaign().battles().size();
    const int shown = m_model->rowCount();
    QString tally = all == 1 ? tr("1 battle") : fill(tr("%1 battles"), all);
    if (shown < all)
        tally = fill(tr("%1 of %2"), shown, tally);
    if (m_model->flaggedCount() > 0)
        tally =
            fill(tr("%1 · %2 flagged for using troops or heroes who were not there"), tally, m_model->flaggedCount());
    m_header->setSubtitle(all == 0 ? QString() : tally);
    m_filters->setVisible(all > 0);
    m_table->setVisible(shown > 0);
    m_empty->setVisible(all == 0);
    m_noMatch->setVisible(all > 0 && shown == 0);
    setFocusProxy(shown > 0 ? static_cast<QWidget*>(m_table) : all > 0 ? static_cast<QWidget*>(m_search) : m_first);
}

BattleId BattleList::current() const {
    return m_model->battleAt(m_table->currentIndex().row());
}

void BattleList::openCurrent() {
    if (const BattleId battle = current())
        workspace().showBattle(battle);
}

void BattleList::showMenu(const QPoint& position) {
    if (!current())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Open"), this, &BattleList::openCurrent);
    menu->addSeparator();
    addBattleCommands(*menu, workspace(), current());
    menu->popup(m_table->viewport()->mapToGlobal(position));
}

} // namespace warledger
