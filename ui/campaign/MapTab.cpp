#include "ui/campaign/MapTab.h"

#include "core/base/Files.h"
#include "core/campaign/Places.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Marches.h"
#include "core/campaign/war/Routes.h"
#include "core/exchange/sheets/SheetRules.h"
#include "core/report/drawing/FramedMap.h"
#include "ui/campaign/MapCanvas.h"
#include "ui/campaign/MapFinder.h"
#include "ui/campaign/MapSheets.h"
#include "ui/campaign/MapTools.h"
#include "ui/preferences/Preferences.h"
#include "ui/war/Orders.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/DateField.h"
#include "ui/workspace/Removal.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QMenu>
#include <QSlider>

namespace warledger {

MapTab::MapTab(Workspace& workspace, QWidget* parent)
    : EditionTab(workspace, parent), m_canvas(named(new MapCanvas, "warMap", tr("War map"))),
      m_trueCanvas(named(new MapCanvas, "trueMap", tr("The true map"))), m_empty(new EmptyHint("map", {}, {})),
      m_finder(new MapFinder(m_canvas)), m_tools(new MapTools(workspace, m_canvas)), m_sheets(new MapSheets(workspace)),
      m_replay(makeButton(tr("Replay"), "replayWar", "play")),
      m_besideTruth(makeButton(tr("Compare with mine"), "besideTruth")),
      m_slider(named(new QSlider(Qt::Horizontal), "mapSlider", tr("Day of the war"))),
      m_date(named(new DateField, "mapDate", tr("Date on the map"))), m_row(new QHBoxLayout), m_error(new ErrorLine) {
    m_empty->hide();
    m_row->setSpacing(theme::em(0.8));
    m_row->addWidget(m_canvas);
    m_row->addWidget(m_trueCanvas);
    m_trueCanvas->setReadOnly(true);
    m_trueCanvas->moveWith(m_canvas);
    m_row->addWidget(m_empty);
    m_row->addWidget(m_sheets);
    // The slider is at the top, as the window's notices appear at the bottom.
    auto* column = new QVBoxLayout(this);
    column->addLayout(makeDateRow());
    column->addWidget(m_tools);
    column->addLayout(m_row, 1);
    column->addWidget(m_error);

    connect(m_empty->addButton(tr("Load a map…"), "loadMap"), &QPushButton::clicked, this, &MapTab::chooseImage);
    connectParts();
}

QPushButton* MapTab::makeMenu() {
    QPushButton* more = makeIconButton("more", tr("Scale, routes, zoom, or another map"), "mapMenu");
    auto* menu = new QMenu(more);
    addOrder(menu, workspace(), tr("Set the scale…"), "setScale",
             [this] { m_canvas->setTool(MapCanvas::Tool::Ruler); });
    addOrder(menu, workspace(), tr("Draw routes"), "drawRoute", [this] { m_canvas->setTool(MapCanvas::Tool::Route); });
    addOrder(menu, workspace(), tr("Sheets of places and routes"), "mapSheets",
             [this] { editPlace(workspace(), {}, m_day); });
    menu->addSeparator();
    QList<QAction*> forGm = menu->actions();
    addOrder(menu, workspace(), tr("Go to a name"), "findOnMap", [this] { m_finder->begin({}); });
    menu->addAction(tr("Zoom in\t+"), this, [this] { m_canvas->zoomBy(1.5); });
    menu->addAction(tr("Zoom out\t−"), this, [this] { m_canvas->zoomBy(1 / 1.5); });
    addOrder(menu, workspace(), tr("Show the theatre of the war"), "showTheatre",
             [this] { m_canvas->showPart(theatreOf(m_canvas->view())); });
    menu->addAction(tr("Show the whole map"), m_canvas, &MapCanvas::showWhole);
    QAction* key = menu->addAction(tr("Key and scale"));
    key->setCheckable(true);
    connect(key, &QAction::toggled, m_canvas, &MapCanvas::setKeyShown);
    menu->addSeparator();
    forGm << menu->addAction(tr("Load another map…"), this, &MapTab::chooseImage);
    forGm << menu->addAction(tr("Remove the map"), this, [this] {
        removeWithNotice(workspace(), tr("the map"), false, [](Campaign& campaign) {
            campaign.erase<MapImage>({1});
            return Status();
        });
    });
    connect(more, &QPushButton::clicked, menu, [this, menu, more, forGm] {
        for (QAction* action : forGm)
            action->setVisible(isGm());
        menu->popup(more->mapToGlobal(more->rect().bottomLeft()));
    });
    return more;
}

QLayout* MapTab::makeDateRow() {
    m_menu = makeMenu();
    QPushButton* today = makeButton(tr("Today"), "mapToday");
    m_date->setErrorLine(m_error);
    m_date->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout;
    row->addWidget(m_finder->field());
    row->addWidget(m_replay);
    row->addWidget(m_slider, 1);
    row->addWidget(m_date);
    row->addWidget(today);
    row->addWidget(m_besideTruth);
    row->addWidget(m_menu);
    m_besideTruth->setCheckable(true);
    m_besideTruth->setToolTip(tr("Shows your own map, with all its secrets, on the right of theirs"));
    connect(m_besideTruth, &QPushButton::clicked, this, [this] {
        arrange();
        showDay(m_day);
    });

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

void MapTab::open(const Destination& destination) {
    const bool isRoutes = destination.sheet == WarSheet::Routes;
    if (isRoutes && !m_canvas->isHidden() && pointOf(campaign(), destination.place)) {
        m_canvas->setTool(MapCanvas::Tool::Route);
        return m_canvas->drawFrom(destination.place);
    }
    m_sheets->showSheet(isRoutes ? MapSheets::Routes : MapSheets::Places);
    showDay(destination.day.value_or(destination.place ? m_day : campaign().today()));
    if (!isRoutes && destination.place)
        m_sheets->choosePlace(destination.place, placeColumn::Holder);
    m_sheets->focusSheet(isRoutes || !destination.place);
}

void MapTab::offerOrders(const WarMap::Hit& hit, QPoint where) {
    if (!isGm() || (!hit.place && !hit.army && !hit.route))
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (hit.army) {
        addArmyOrders(menu, workspace(), hit.army);
    } else if (hit.route) {
        addRouteOrders(menu, hit.route);
    } else {
        addPlaceOrders(menu, workspace(), hit.place);
        menu->addSeparator();
        addOrder(menu, workspace(), tr("Remove the place"), "removePlace",
                 [this, place = hit.place] { askToRemovePlaces(workspace(), {place}); });
    }
    menu->popup(where);
}

void MapTab::addRouteOrders(QMenu* menu, RouteId route) {
    m_canvas->selectRoute(route);
    addOrder(menu, workspace(), tr("Kind, length and days"), "editRoute", [this, route] {
        m_sheets->showSheet(MapSheets::Routes);
        m_sheets->chooseRoute(route);
        m_sheets->focusSheet(false);
    });
    addOrder(menu, workspace(), tr("Straighten it"), "straightenRoute",
             [this, route] { emit m_canvas->routeBent(route, {}); });
    menu->addSeparator();
    addOrder(menu, workspace(), tr("Remove the route"), "removeRoute",
             [this, route] { removeRoutes(workspace(), {route.value}); });
}

Status MapTab::sendArmy(ArmyId army, PlaceId place) {
    // Without any distance to go by, an army is simply put there.
    const bool hasDistances = campaign().settings().war.mapWidth > 0 || !campaign().table<Route>().isEmpty();
    if (!hasDistances || !ArmyPositions(campaign()).positionOn(army, m_day))
        return placeArmy(document(), army, place, m_day);
    askToMarch(workspace(), {army, place, m_day, true});
    return {};
}

void MapTab::connectParts() {
    m_canvas->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_canvas, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { offerOrders(m_canvas->hitAt(at), m_canvas->mapToGlobal(at)); });
    connect(m_sheets, &MapSheets::ordersWanted, this,
            [this](PlaceId place, ArmyId army, QPoint where) { offerOrders({place, army}, where); });
    connect(m_tools, &MapTools::answered, this, [this](const QString& refusal) {
        m_error->showError(refusal);
        if (!refusal.isEmpty())
            showDay(m_day); // puts back what was dragged
    });
    connect(m_sheets, &MapSheets::sheetChanged, this, &MapTab::arrange);
    connect(m_sheets, &MapSheets::drawingWanted, this, [this] { m_canvas->setTool(MapCanvas::Tool::Route); });
    connect(m_sheets, &MapSheets::placeChosen, m_canvas, &MapCanvas::selectPlace);
    connect(m_sheets, &MapSheets::routeChosen, m_canvas, &MapCanvas::selectRoute);
    connect(m_canvas, &MapCanvas::placeChosen, this, [this](PlaceId id) { m_sheets->choosePlace(id); });
    connect(m_canvas, &MapCanvas::routeChosen, m_sheets, &MapSheets::chooseRoute);
    connect(m_canvas, &MapCanvas::nameTyped, m_finder, &MapFinder::begin);
    connect(m_canvas, &MapCanvas::armyMoved, this, [this](ArmyId id, PlaceId to) { m_error->check(sendArmy(id, to)); });
    connect(m_canvas, &MapCanvas::battleOpened, &workspace(), &Workspace::showBattle);
    connect(m_canvas, &MapCanvas::armyOpened, &workspace(), &Workspace::showArmy);
}

void MapTab::arrange() {
    // Shares of twenty, for the lists and for each sheet.
    constexpr std::array shares{6, 15, 10, 8};
    const int share = shares.at(static_cast<std::size_t>(m_sheets->sheet() + 1));
    m_row->setStretchFactor(m_canvas, 20 - share);
    m_row->setStretchFactor(m_trueCanvas, 20 - share);
    m_besideTruth->setVisible(!isGm() && !m_canvas->isHidden());
    m_trueCanvas->setVisible(m_besideTruth->isChecked() && !m_besideTruth->isHidden());
    m_row->setStretchFactor(m_empty, 20 - share);
    m_row->setStretchFactor(m_sheets, share);
    m_empty->setVisible(m_canvas->isHidden() && (m_sheets->sheet() == MapSheets::Lists || !isGm()));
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
    m_truth = knowledgeOf(campaign(), Audience::Gm);
    // The window may be turned to a player, so each edition starts without the truth.
    if (std::exchange(m_shownEdition, edition()) != edition())
        m_besideTruth->setChecked(false);
    m_sheets->setVisible(isGm());
    m_sheets->showCampaign();
    m_tools->showKinds();
    arrange();
    m_canvas->setReadOnly(!isGm());
    const auto [first, latest] = spanOf(isGm() ? campaign() : knowledgeOf(campaign(), edition()).campaign());
    const Day last = isGm() ? latest : today;
    {
        const QSignalBlocker quiet(m_slider);
        m_slider->setRange(first, last);
    }
    m_replay->setEnabled(first < today);
    showDay(m_day);
    m_finder->reset();
}

void MapTab::showImage() {
    const QByteArray bytes = campaign().map() ? campaign().map()->bytes : QByteArray();
    if (std::exchange(m_imageBytes, bytes) == bytes)
        return;
    const Result<QImage> image = decodeMap(bytes);
    m_canvas->setImage(image.value_or(QImage()));
    m_trueCanvas->shareImage(*m_canvas);
    m_canvas->setVisible(image.has_value());
    m_sheets->setHasMap(image.has_value());
    m_menu->setVisible(!bytes.isEmpty());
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
    if (isGm())
        m_sheets->showDay(m_truth->positions(), day);
    m_canvas->setView(isGm() ? mapViewOf(*m_truth, day) : mapViewOf(campaign(), edition(), day));
    if (!m_trueCanvas->isHidden())
        m_trueCanvas->setView(mapViewOf(*m_truth, day));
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
