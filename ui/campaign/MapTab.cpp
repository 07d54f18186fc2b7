#include "ui/campaign/MapTab.h"

#include "core/base/Files.h"
#include "core/campaign/Places.h"
#include "core/campaign/War.h"
#include "ui/campaign/MapCanvas.h"
#include "ui/campaign/MapSheets.h"
#include "ui/campaign/WarDialogs.h"
#include "ui/preferences/Preferences.h"
#include "ui/widgets/DateField.h"
#include "ui/widgets/SheetView.h"
#include "ui/workspace/Removal.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QMenu>
#include <QSlider>

namespace warledger {

MapTab::MapTab(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent), m_canvas(named(new MapCanvas, "warMap", tr("War map"))),
      m_empty(new EmptyHint("map", {}, {})), m_places(new PlaceSheet(workspace.document())),
      m_marches(new MarchSheet(workspace.document())),
      m_placeList(named(new SheetView(m_places, TableUse::Editing), "places", tr("Places"))),
      m_armyList(named(new SheetView(m_marches, TableUse::Editing), "marches", tr("Where the armies are"))),
      m_replay(makeButton(tr("Replay"), "replayWar", "play")),
      m_slider(named(new QSlider(Qt::Horizontal), "mapSlider", tr("Day of the war"))),
      m_date(named(new DateField, "mapDate", tr("Date on the map"))), m_imageTools(new QWidget),
      m_hint(makeHint(tr("Drag places onto the map, and armies to a place to move them on this date. Double-click the "
                         "map for a new place."))),
      m_error(new ErrorLine) {
    auto* left = new QVBoxLayout;
    left->addWidget(m_canvas, 1);
    left->addWidget(m_empty, 1);
    left->addLayout(makeDateRow());
    left->addWidget(m_error);
    auto* row = new QHBoxLayout(this);
    row->setSpacing(theme::em(0.8));
    row->addLayout(left, 7);
    row->addLayout(makeLists(), 3);

    connect(m_empty->addButton(tr("Load a map…"), "loadMap"), &QPushButton::clicked, this, &MapTab::chooseImage);
    connectCanvas();
}

QLayout* MapTab::makeDateRow() {
    auto* tools = new QHBoxLayout(m_imageTools);
    tools->setContentsMargins({});
    tools->setSpacing(0);
    QPushButton* more = makeIconButton("more", tr("Zoom, or change the map"), "mapMenu");
    auto* menu = new QMenu(more);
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

    const auto remove = [this](qint64 id) {
        if (const PlaceId place{id})
            removeWithNotice(workspace(), campaign().nameOf(place), false,
                             [place](Campaign& campaign) { return removePlace(campaign, place); });
    };
    auto* removal = new QAction(tr("Remove the place"), m_placeList);
    m_placeList->addAction(removal);
    connect(removal, &QAction::triggered, this, [this, remove] { remove(m_placeList->currentId()); });
    connect(m_placeList, &SheetView::removalRequested, this, remove);
    connect(m_placeList, &SheetView::currentIdChanged, this, [this](qint64 id) { m_canvas->selectPlace({id}); });
    connect(m_armyList, &SheetView::opened, this, [this](qint64 id) { workspace().showArmy({id}); });
    return column;
}

void MapTab::connectCanvas() {
    const auto report = [this](const Status& status) {
        if (!m_error->check(status))
            showDay(m_day); // puts back what was dragged
    };
    connect(m_canvas, &MapCanvas::placeChosen, this, [this](PlaceId id) { m_placeList->setCurrentId(id.value); });
    connect(m_canvas, &MapCanvas::placeMoved, this,
            [this, report](PlaceId id, QPointF to) { report(m_places->moveTo(id, to)); });
    connect(m_canvas, &MapCanvas::armyMoved, this,
            [this, report](ArmyId id, PlaceId to) { report(m_marches->march(id, to)); });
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
    m_places->refresh();
    m_placeList->fit();
    m_date->setCalendar(campaign().settings().calendar);
    const Day today = campaign().today();
    if (std::exchange(m_today, today) != today)
        m_day = today;
    const auto [first, last] = spanOf(campaign());
    {
        const QSignalBlocker quiet(m_slider);
        m_slider->setRange(first, last);
    }
    m_replay->setEnabled(first < today);
    showDay(m_day);
    m_armyList->fit();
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
    m_day = day;
    const QSignalBlocker quiet(m_slider);
    m_slider->setValue(day);
    m_date->setDay(day);
    m_marches->showDay(day);
    m_canvas->setView(mapViewOf(campaign(), Audience::Gm, day));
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
