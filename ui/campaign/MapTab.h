#pragma once

#include "core/report/drawing/WarMap.h"
#include "core/view/knowledge/Knowledge.h"
#include "ui/campaign/EditionTab.h"

#include <QTimer>

class QBoxLayout;
class QMenu;
class QSlider;

namespace warledger {

class DateField;
class MapCanvas;
class MapFinder;
class MapSheets;
class MapTools;

/// The war map on the day of its slider, with its sheets. Armies are moved, and places changed, on that day.
class MapTab : public EditionTab {
    Q_OBJECT
public:
    explicit MapTab(Workspace& workspace, QWidget* parent = nullptr);
    void loadImage(const QString& path);
    /// Opens the sheet of places or of routes.
    void open(const Destination& destination) override;

protected:
    void refresh() override;

private:
    QLayout* makeDateRow();
    QPushButton* makeMenu();
    void connectParts();
    void offerOrders(const WarMap::Hit& hit, QPoint where);
    void addRouteOrders(QMenu* menu, RouteId route);
    Status sendArmy(ArmyId army, PlaceId place);
    void arrange();
    void chooseImage();
    void showImage();
    void showDay(Day day);
    void setReplaying(bool replaying);

    MapCanvas* m_canvas;
    MapCanvas* m_trueCanvas; ///< the GM's own map, beside another edition's
    EmptyHint* m_empty;
    MapFinder* m_finder;
    MapTools* m_tools;
    MapSheets* m_sheets;
    QPushButton* m_replay;
    QPushButton* m_besideTruth;
    QSlider* m_slider;
    DateField* m_date;
    QPushButton* m_menu = nullptr;
    QBoxLayout* m_row;
    ErrorLine* m_error;
    QTimer m_clock;
    std::optional<Knowledge> m_truth;       ///< kept, so that moving the slider does not work the marches out again
    std::optional<QByteArray> m_imageBytes; ///< of what the canvas shows
    std::optional<Day> m_today;             ///< at the last refresh: the slider follows a change of date
    Edition m_shownEdition;
    Day m_day = 1;
};

} // namespace warledger
