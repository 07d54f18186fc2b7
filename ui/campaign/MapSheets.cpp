#include "ui/campaign/MapSheets.h"

#include "core/base/Text.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/ArmyPositions.h"
#include "core/campaign/war/Retirements.h"
#include "core/campaign/war/Routes.h"
#include "core/view/Words.h"
#include "ui/campaign/MapCanvas.h"
#include "ui/campaign/RuledSheet.h"
#include "ui/war/Orders.h"
#include "ui/widgets/SheetView.h"
#include "ui/workspace/Removal.h"

#include <QBoxLayout>
#include <QStackedWidget>
#include <QTabBar>

namespace warledger {
namespace {

/// A sheet whose first column can be dragged onto the map.
template <class Base, class Key>
class Draggable : public Base {
public:
    using Base::Base;
    Qt::ItemFlags flags(const QModelIndex& index) const override {
        const bool isName = index.column() == 0 && this->idAt(index.row()) != 0;
        return Base::flags(index) | (isName ? Qt::ItemIsDragEnabled : Qt::NoItemFlags);
    }
    QStringList mimeTypes() const override { return {MapCanvas::mimeType()}; }
    QMimeData* mimeData(const QModelIndexList& indexes) const override {
        const qint64 id = this->idAt(indexes.value(0).row());
        return std::is_same_v<Key, PlaceId> ? MapCanvas::dragData({id}, {}) : MapCanvas::dragData({}, {id});
    }
};

} // namespace

/// Where each army is on one day. Choosing another place puts it there on that day, with no march.
class MarchSheet : public SheetModel {
public:
    explicit MarchSheet(Document& document) : m_document(document) {}

    void showPlaces() {
        m_choices = {PlaceId()};
        QStringList names{Text::tr("Not placed that day")};
        for (const Place& place : m_document.campaign().places()) {
            m_choices.push_back(place.id);
            names << place.name;
        }
        setColumns({{Text::tr("Army")}, {.title = Text::tr("Is at"), .editable = true, .choices = names}});
    }

    void showDay(const ArmyPositions& positions, Day day) {
        const Campaign& campaign = positions.campaign();
        m_day = day;
        std::vector<SheetRow> rows;
        for (const Army& army : campaign.armies()) {
            if (isRetired(campaign, army.id, day))
                continue;
            const Position position = positions.positionOn(army.id, day);
            const PlaceId place = position.place();
            const QString where = place      ? campaign.nameOf(place)
                                  : position ? fill(Text::tr("to %1"), campaign.nameOf(position.to))
                                             : Text::tr("nowhere yet");
            const auto choice = static_cast<int>(std::ranges::lower_bound(m_choices, place) - m_choices.begin());
            rows.push_back(
                {army.id.value,
                 {{.text = army.name, .swatch = QColor(army.colour), .tip = army.name},
                  {.text = where, .isDefault = !place, .value = choice, .tip = describe(campaign, position)}}});
        }
        setRows(std::move(rows));
    }

protected:
    Status edit(qint64 id, int /*column*/, const QVariant& value) override {
        return placeArmy(m_document, {id}, m_choices.at(static_cast<std::size_t>(std::max(0, value.toInt()))), m_day);
    }

private:
    Document& m_document;
    Day m_day = 1;
    std::vector<PlaceId> m_choices;
};

Status placeArmy(Document& document, ArmyId army, PlaceId place, Day day) {
    return document.change(fill(Text::tr("Move %1"), document.campaign().nameOf(army)),
                           [&](Campaign& campaign) -> Status {
                               for (const March* made : document.campaign().marches().of(army)) {
                                   if (made->day == day && made->place != place)
                                       campaign.erase<March>(made->id);
                               }
                               const bool isThere = ArmyPositions(campaign).positionOn(army, day).place() == place;
                               return place && !isThere ? moveArmy(campaign, army, place, day) : Status();
                           });
}

void removeRoutes(Workspace& workspace, const std::vector<qint64>& routes) {
    removeWithNotice(workspace, counted(std::ssize(routes), Text::tr("the route"), Text::tr("%1 routes")), false,
                     [&](Campaign& campaign) {
                         for (const qint64 route : routes)
                             campaign.erase<Route>({route});
                         dropLoneJunctions(campaign);
                         return Status();
                     });
}

MapSheets::MapSheets(Workspace& workspace)
    : m_workspace(workspace), m_marches(new Draggable<MarchSheet, ArmyId>(workspace.document())),
      m_armyList(named(new SheetView(m_marches, TableUse::Editing), "marches", tr("Where the armies are"))),
      m_models{new Draggable<RuledSheet, PlaceId>(workspace, placeRules()), new RuledSheet(workspace, routeRules()),
               new RuledSheet(workspace, routeKindRules())},
      m_views{m_models[Places]->makeView("places", tr("Places")), m_models[Routes]->makeView("routes", tr("Routes")),
              m_models[Kinds]->makeView("routeKinds", tr("Kinds"))},
      m_heading(new QWidget), m_tabs(named(new QTabBar, "mapSheetTabs", tr("Sheets"))),
      m_draw(makeButton(tr("Draw"), "drawRoutes", "edit")), m_stack(new QStackedWidget), m_hint(makeHint({})),
      m_error(new ErrorLine) {
    QPushButton* close = makeIconButton("close", tr("Close the sheets"), "closeMapSheets");
    m_tabs->setDrawBase(false);
    auto* row = new QHBoxLayout(m_heading);
    row->setContentsMargins({});
    row->addWidget(m_tabs);
    row->addStretch();
    row->addWidget(m_draw);
    row->addWidget(close);
    for (SheetView* view : m_views) {
        m_tabs->addTab(view->accessibleName());
        m_stack->addWidget(view);
    }
    for (SheetView* view : {m_armyList, m_views[Places], m_views[Routes], m_views[Kinds]}) {
        view->setErrorLine(m_error);
        view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_heading);
    column->addWidget(m_armyList, 1);
    column->addWidget(m_stack, 1);
    column->addWidget(m_error);
    column->addStrut(theme::em(20));
    column->addWidget(m_hint);

    connect(m_tabs, &QTabBar::currentChanged, this, [this](int tab) { showSheet(static_cast<Sheet>(tab)); });
    connect(close, &QPushButton::clicked, this, [this] { showSheet(Lists); });
    connect(m_draw, &QPushButton::clicked, this, &MapSheets::drawingWanted);
    connectViews();
    showSheet(Lists);
}

void MapSheets::connectViews() {
    for (SheetView* list : {m_armyList, m_views[Places]}) {
        list->setDragDropMode(QAbstractItemView::DragOnly);
        list->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(list, &QWidget::customContextMenuRequested, this, [this, list](QPoint at) {
            const qint64 id = list->currentId();
            emit ordersWanted({list == m_armyList ? 0 : id}, {list == m_armyList ? id : 0},
                              list->viewport()->mapToGlobal(at));
        });
    }
    for (const Sheet sheet : {Places, Routes, Kinds}) {
        SheetView* view = m_views[static_cast<std::size_t>(sheet)];
        connect(view, &SheetView::removalRequested, this, [this, sheet] { removeRows(sheet); });
        view->addAction(tr("Remove"), this, [this, sheet] { removeRows(sheet); });
    }
    // A row that becomes current because another was removed is not the GM's choice.
    connect(m_views[Places], &SheetView::currentIdChanged, this, [this](qint64 id) {
        if (!m_isStale)
            emit placeChosen({id});
    });
    connect(m_views[Routes], &SheetView::currentIdChanged, this, [this](qint64 id) {
        if (!m_isStale)
            emit routeChosen({id});
    });
    connect(m_armyList, &SheetView::opened, this, [this](qint64 id) { m_workspace.showArmy({id}); });
}

void MapSheets::removeRows(Sheet sheet) {
    const SheetView* view = m_views[static_cast<std::size_t>(sheet)];
    std::vector<qint64> ids = view->selectedIds();
    if (ids.empty() && view->currentId() != 0)
        ids = {view->currentId()};
    if (ids.empty())
        return;
    if (sheet == Routes)
        return removeRoutes(m_workspace, ids);
    if (sheet == Places) {
        std::vector<PlaceId> places;
        for (const qint64 id : ids)
            places.push_back({id});
        return askToRemovePlaces(m_workspace, places);
    }
    // Removing a kind moves up those after it.
    std::ranges::sort(ids, std::greater());
    m_error->check(m_workspace.document().change(tr("Remove a kind of route"), [&](Campaign& campaign) -> Status {
        for (const qint64 id : ids)
            WL_TRY(removeRouteKind(campaign, static_cast<int>(id - 1)));
        return {};
    }));
}

void MapSheets::showSheet(Sheet sheet) {
    m_sheet = sheet;
    const QSignalBlocker quiet(m_tabs);
    m_tabs->setCurrentIndex(std::max(sheet, Places));
    m_stack->setCurrentWidget(viewInUse());
    m_heading->setVisible(sheet != Lists);
    m_armyList->setVisible(sheet == Lists);
    for (int column = placeColumn::Holder; column < placeColumn::OnMap; ++column)
        m_views[Places]->setColumnHidden(column, sheet == Lists);
    m_models[Places]->setPrompt(sheet == Lists ? tr("Add a place") : placeRules().prompt());
    m_error->dismiss();
    viewInUse()->fit();
    showHint();
    emit sheetChanged();
}

void MapSheets::setHasMap(bool hasMap) {
    m_hasMap = hasMap;
    showHint();
}

void MapSheets::showHint() {
    const std::array hints{
        m_hasMap
            ? tr("Drag places onto the map, and armies to a place. Double-click for a new place, and right-click a "
                 "place or an army for more.")
            : QString(),
        tr("Paste a table, or select several cells and type once. Changes to holders, walls, homes, income and food "
           "apply from the date above."),
        tr("Paste a table, or select several cells and type once. Figures in italics are worked out from the map and "
           "the usual pace."),
        tr("A pace is a percentage of the army’s own, or a distance a day.")};
    m_hint->setText(hints.at(static_cast<std::size_t>(m_sheet + 1)));
    m_hint->setVisible(!m_hint->text().isEmpty());
    m_draw->setVisible(m_hasMap && m_sheet == Routes);
}

void MapSheets::showCampaign() {
    m_isStale = true;
    m_marches->showPlaces();
}

void MapSheets::showDay(const ArmyPositions& positions, Day day) {
    m_marches->showDay(positions, day);
    m_models[Places]->showDay(day);
    if (!m_isStale)
        return;
    m_models[Routes]->showDay(day);
    m_models[Kinds]->showDay(day);
    m_armyList->fit();
    viewInUse()->fit();
    m_isStale = false;
}

void MapSheets::choosePlace(PlaceId place, int column) {
    m_views[Places]->setCurrentId(place.value, column);
}

void MapSheets::chooseRoute(RouteId route) {
    m_views[Routes]->setCurrentId(route.value);
}

void MapSheets::focusSheet(bool onNewRow) {
    if (onNewRow)
        viewInUse()->startNewEntry();
    viewInUse()->setFocus();
}

} // namespace warledger
