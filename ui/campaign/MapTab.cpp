#include "ui/campaign/MapTab.h"

#include "core/base/Files.h"
#include "core/campaign/Places.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Marches.h"
#include "core/view/knowledge/Knowledge.h"
#include "ui/campaign/MapCanvas.h"
#include "ui/campaign/MapSheets.h"
#include "ui/campaign/WarDialogs.h"
#include "ui/preferences/Preferences.h"
#include "ui/war/Orders.h"
#include "ui/widgets/DateField.h"
#include "ui/widgets/SheetView.h"
#include "ui/workspace/Removal.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QMenu>
#include <QSlider>

namespace warledger {

MapTab::MapTab(Workspace& workspace, QWidget* parent)
    : EditionTab(workspace, parent), m_canvas(named(new MapCanvas, "warMap", tr("War map"))),
      m_empty(new EmptyHint("map", {}, {})), m_places(new PlaceSheet(workspace.document())),
      m_marches(new MarchSheet(workspace.document())),
      m_placeList(named(new SheetView(m_places, TableUse::Editing), "places", tr("Places"))),
      m_armyList(named(new SheetView(m_marches, TableUse::Editing), "marches", tr("Where the armies are"))),
      m_replay(makeButton(tr("Replay"), "replayWar", "play")),
      m_slider(named(new QSlider(Qt::Horizontal), "mapSlider", tr("Day of the war"))),
      m_date(named(new DateField, "mapDate", tr("Date on the map"))), m_imageTools(new QWidget), m_hint(makeHint({})),
      m_error(new ErrorLine) {
    auto* left = new QVBoxLayout;
    left->addWidget(m_canvas, 1);
    left->addWidget(m_empty, 1);
    m_empty->hide();
    left->addLayout(makeDateRow());
    left->addWidget(m_error);
    auto* row = new QHBoxLayout(this);
    row->setSpacing(theme::em(0.8));
    row->addLayout(left, 7);
    m_lists = new QWidget;
    m_lists->setLayout(makeLists());
    m_lists->layout()->setContentsMargins({});
    row->addWidget(m_lists, 3);

    connect(m_empty->addButton(tr("Load a map…"), "loadMap"), &QPushButton::clicked, this, &MapTab::chooseImage);
    connectCanvas();
}

QLayout* MapTab::makeDateRow() {
    auto* tools = new QHBoxLayout(m_imageTools);
    tools->setContentsMargins({});
    tools->setSpacing(0);
    QPushButton* more = makeIconButton("more", tr("Scale, routes, zoom, or another map"), "mapMenu");
    auto* menu = new QMenu(more);
    addOrder(menu, workspace(), tr("Set the scale…"), "setScale",
             [this] { m_canvas->setTool(MapCanvas::Tool::Ruler); });
    addOrder(menu, workspace(), tr("Draw a route…"), "drawRoute",
             [this] { m_canvas->setTool(MapCanvas::Tool::Route); });
    menu->addSeparator();
    menu->addAction(tr("Zoom in\t+"), this, [this] { m_canvas->zoomBy(1.5); });
    menu->addAction(tr("Zoom out\t−"), this, [this] { m_canvas->zoomBy(1 / 1.5); });
    menu->addAction(tr("Show the whole map"), m_canvas, &MapCanvas::showWhole);
    menu->addSeparator();
    menu->addAction(tr("Load another map…"), this, &MapTab::chooseImage);
    menu->addAction(tr("Remove the map"), this, [this] {
        removeWithNotice(workspace(), tr("the map"), false, [](Campaign& campaign) {
            campaign.erase<MapImage>({1});
            return Status();
        });
    });
    connect(more, &QPushButton::clicked, menu,
            [menu, more] { menu->popup(more->mapToGlobal(more->rect().bottomLeft())); });
    tools->addWidget(more);

    QPushButton* today = makeButton(tr("Today"), "mapToday");
    m_date->setErrorLine(m_error);
    m_date->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout;
    row->addWidget(m_replay);
    row->addWidget(m_slider, 1);
    row->addWidget(m_date);
    row->addWidget(today);
    row->addWidget(m_imageTools);

    connect(m_slider, &QSlider::valueChanged, this, &MapTab::showDay);
    connect(m_slider, &QSlider::sliderPressed, this, [this] { setReplaying(false); });
    connect(m_date, &DateField::dayEdited, this, &MapTab::showDay);
    connect(today, &QPushButton::clicked, this, [this] {
        setReplaying(false);
        showDay(campaign().today());
    });
    connect(m_replay, &QPushButton::clicked, this, [this] {
        if (!m_clock.isActive() && m_day >= campaign().today())
            showDay(m_slider->minimum());
        setReplaying(!m_clock.isActive());
    });
    m_clock.setInterval(200);
    connect(&m_clock, &QTimer::timeout, this, [this] {
        // However long the war, a replay takes half a minute at most.
        constexpr int mostSteps = 150;
        const Day last = campaign().today();
        showDay(std::min(last, m_day + 1 + (last - m_slider->minimum()) / mostSteps));
        setReplaying(m_day < last && isVisible());
    });
    return row;
}

QLayout* MapTab::makeLists() {
    auto* column = new QVBoxLayout;
    for (SheetView* list : {m_armyList, m_placeList}) {
        list->setDragDropMode(QAbstractItemView::DragOnly);
        list->setErrorLine(m_error);
        list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
        column->addWidget(list, 1);
    }
    column->addStrut(theme::em(20));
    column->addWidget(m_hint);

    for (SheetView* list : {m_armyList, m_placeList}) {
        list->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(list, &QWidget::customContextMenuRequested, this, [this, list](QPoint at) {
            const qint64 id = list->currentId();
            offerOrders({list == m_placeList ? id : 0}, {list == m_armyList ? id : 0},
                        list->viewport()->mapToGlobal(at));
        });
    }
    connect(m_placeList, &SheetView::removalRequested, this, [this](qint64 id) { remove({id}); });
    connect(m_placeList, &SheetView::currentIdChanged, this, [this](qint64 id) { m_canvas->selectPlace({id}); });
    connect(m_armyList, &SheetView::opened, this, [this](qint64 id) { workspace().showArmy({id}); });
    return column;
}

void MapTab::remove(PlaceId place) {
    if (place)
        askToRemovePlace(workspace(), place);
}

void MapTab::offerOrders(PlaceId place, ArmyId army, QPoint where) {
    if (!isGm() || (!place && !army))
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (army) {
        addArmyOrders(menu, workspace(), army);
    } else {
        addPlaceOrders(menu, workspace(), place);
        menu->addSeparator();
        addOrder(menu, workspace(), tr("Remove the place"), "removePlace", [this, place] { remove(place); });
    }
    menu->popup(where);
}

Status MapTab::sendArmy(ArmyId army, PlaceId place) {
    // Without any distance to go by, an army is simply put there.
    const bool hasDistances = campaign().settings().war.mapWidth > 0 || !campaign().table<Route>().isEmpty();
    if (!hasDistances || !ArmyPositions(campaign()).positionOn(army, m_day))
        return m_marches->march(army, place);
    askToMarch(workspace(), {army, place, m_day, true});
    return {};
}

void MapTab::showHint(bool ruler, bool route) {
    if (ruler || route)
        m_hint->setText(ruler ? tr("Drag between two points whose distance you know. Escape cancels.")
                              : tr("Drag from one place to another. Escape cancels."));
    else
        m_hint->setText(tr("Drag places onto the map, and armies to a place. Double-click for a new place, and "
                           "right-click a place or an army for more."));
    theme::setTone(m_hint, ruler || route ? Tone::Accent : Tone::Muted);
}

void MapTab::connectCanvas() {
    showHint(false, false);
    m_canvas->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_canvas, &QWidget::customContextMenuRequested, this, [this](QPoint at) {
        const WarMap::Hit hit = m_canvas->hitAt(at);
        offerOrders(hit.place, hit.army, m_canvas->mapToGlobal(at));
    });
    connect(m_canvas, &MapCanvas::toolChanged, this,
            [this](MapCanvas::Tool tool) { showHint(tool == MapCanvas::Tool::Ruler, tool == MapCanvas::Tool::Route); });
    connect(m_canvas, &MapCanvas::measured, this,
            [this](QPointF from, QPointF to) { askForScale(workspace(), from, to, m_canvas->aspect()); });
    connect(m_canvas, &MapCanvas::routeDrawn, this,
            [this](PlaceId from, PlaceId to) { askForRoute(workspace(), from, to); });
    const auto report = [this](const Status& status) {
        if (!m_error->check(status))
            showDay(m_day); // puts back what was dragged
    };
    connect(m_canvas, &MapCanvas::placeChosen, this, [this](PlaceId id) { m_placeList->setCurrentId(id.value); });
    connect(m_canvas, &MapCanvas::placeMoved, this,
            [this, report](PlaceId id, QPointF to) { report(m_places->moveTo(id, to)); });
    connect(m_canvas, &MapCanvas::armyMoved, this, [this, report](ArmyId id, PlaceId to) { report(sendArmy(id, to)); });
    connect(m_canvas, &MapCanvas::newPlaceRequested, this, [this](QPointF at) { addPlaceAt(workspace(), at); });
    connect(m_canvas, &MapCanvas::battleOpened, &workspace(), &Workspace::showBattle);
    connect(m_canvas, &MapCanvas::armyOpened, &workspace(), &Workspace::showArmy);
}

void MapTab::chooseImage() {
    const QString path = QFileDialog::getOpenFileName(this, tr("Load a map"), Preferences::instance().folder(),
                                                      tr("Images (*.png *.jpg *.jpeg)"));
    if (!path.isEmpty())
        loadImage(path);
}

void MapTab::loadImage(const QString& path) {
    const Status loaded = readFile(path, limits::mapBytes).and_then([this](const QByteArray& bytes) {
        return document().change(tr("Load a map"), [&](Campaign& campaign) { return setMap(campaign, bytes); });
    });
    if (loaded)
        m_error->dismiss();
    else
        m_error->showError(QFileInfo(path).fileName() + ": " + loaded.error().message);
}

void MapTab::refresh() {
    showImage();
    m_date->setCalendar(campaign().settings().calendar);
    const Day today = campaign().today();
    if (std::exchange(m_today, today) != today)
        m_day = today;
    m_lists->setVisible(isGm());
    m_imageTools->setEnabled(isGm());
    m_canvas->setReadOnly(!isGm());
    const auto [first, latest] = spanOf(isGm() ? campaign() : knowledgeOf(campaign(), edition()).campaign());
    const Day last = isGm() ? latest : today;
    {
        const QSignalBlocker quiet(m_slider);
        m_slider->setRange(first, last);
    }
    m_replay->setEnabled(first < today);
    showDay(m_day);
    m_armyList->fit();
    m_placeList->fit();
}

void MapTab::showImage() {
    const QByteArray bytes = campaign().map() ? campaign().map()->bytes : QByteArray();
    if (std::exchange(m_imageBytes, bytes) == bytes)
        return;
    const Result<QImage> image = decodeMap(bytes);
    m_canvas->setImage(image.value_or(QImage()));
    m_canvas->setVisible(image.has_value());
    m_hint->setVisible(image.has_value());
    m_imageTools->setVisible(!bytes.isEmpty());
    m_empty->setVisible(!image);
    if (bytes.isEmpty())
        m_empty->setTexts(tr("No map yet"),
                          fill(tr("Load your own PNG or JPEG, up to %1 pixels a side and %2 MB. It is kept in the "
                                  "campaign. Places and marches work without one too."),
                               limits::mapSide, limits::mapBytes / 1'000'000));
    else if (!image)
        m_empty->setTexts(tr("The map cannot be shown"), image.error().message);
}

void MapTab::showDay(Day day) {
    m_day = day = isGm() ? day : std::min(day, campaign().today());
    const QSignalBlocker quiet(m_slider);
    m_slider->setValue(day);
    m_date->setDay(day);
    m_places->showDay(day);
    m_marches->showDay(day);
    m_canvas->setView(mapViewOf(campaign(), edition(), day));
}

void MapTab::setReplaying(bool replaying) {
    if (replaying)
        m_clock.start();
    else
        m_clock.stop();
    m_replay->setText(replaying ? tr("Pause") : tr("Replay"));
    m_replay->setAccessibleName(m_replay->text());
}

} // namespace warledger
