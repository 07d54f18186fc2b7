#pragma once

#include "ui/campaign/EditionTab.h"

#include <QTimer>

class QSlider;

namespace warledger {

class DateField;
class MapCanvas;
class MarchSheet;
class PlaceSheet;
class SheetView;

/// The war map on the day of its slider, with the lists of places and armies. Armies are moved on that day.
class MapTab : public EditionTab {
    Q_OBJECT
public:
    explicit MapTab(Workspace& workspace, QWidget* parent = nullptr);
    void loadImage(const QString& path);

protected:
    void refresh() override;

private:
    QLayout* makeDateRow();
    QLayout* makeLists();
    void connectCanvas();
    void offerOrders(PlaceId place, ArmyId army, QPoint where);
    void remove(PlaceId place);
    Status sendArmy(ArmyId army, PlaceId place);
    void showHint(bool ruler, bool route);
    void chooseImage();
    void showImage();
    void showDay(Day day);
    void setReplaying(bool replaying);

    MapCanvas* m_canvas;
    EmptyHint* m_empty;
    PlaceSheet* m_places;
    MarchSheet* m_marches;
    SheetView* m_placeList;
    SheetView* m_armyList;
    QPushButton* m_replay;
    QSlider* m_slider;
    DateField* m_date;
    QWidget* m_imageTools;
    QWidget* m_lists = nullptr;
    PlainLabel* m_hint;
    ErrorLine* m_error;
    QTimer m_clock;
    std::optional<QByteArray> m_imageBytes; ///< of what the canvas shows
    std::optional<Day> m_today;             ///< at the last refresh: the slider follows a change of date
    Day m_day = 1;
};

} // namespace warledger
