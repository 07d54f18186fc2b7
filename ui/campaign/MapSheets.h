#pragma once

// The sheets beside the war map. Places and armies can be dragged onto it, and all work without a map too.

#include "ui/workspace/Workspace.h"

class QStackedWidget;
class QTabBar;

namespace warledger {

class ArmyPositions;
class MarchSheet;
class RuledSheet;
class SheetView;

/// Narrow, it lists where the armies are and the places. Opened, it has the whole sheets of places, routes and kinds of
/// route in their place.
class MapSheets : public QWidget {
    Q_OBJECT
public:
    enum Sheet : qint8 { Lists = -1, Places, Routes, Kinds };

    explicit MapSheets(Workspace& workspace);
    Sheet sheet() const { return m_sheet; }
    void showSheet(Sheet sheet);
    /// Call it after the campaign has changed, before showDay().
    void showCampaign();
    void showDay(const ArmyPositions& positions, Day day);
    void setHasMap(bool hasMap);

    void choosePlace(PlaceId place, int column = 0);
    void chooseRoute(RouteId route);
    /// Moves the keyboard to the chosen row, or with none to the row for a new one.
    void focusSheet(bool onNewRow);

signals:
    void sheetChanged();
    void placeChosen(warledger::PlaceId place);
    void routeChosen(warledger::RouteId route);
    void ordersWanted(warledger::PlaceId place, warledger::ArmyId army, QPoint where);
    void drawingWanted();

private:
    SheetView* viewInUse() const { return m_views[static_cast<std::size_t>(std::max(m_sheet, Places))]; }
    void connectViews();
    void removeRows(Sheet sheet);
    void showHint();

    Workspace& m_workspace;
    MarchSheet* m_marches;
    SheetView* m_armyList;
    std::array<RuledSheet*, 3> m_models;
    std::array<SheetView*, 3> m_views;
    QWidget* m_heading;
    QTabBar* m_tabs;
    QPushButton* m_draw;
    QStackedWidget* m_stack;
    PlainLabel* m_hint;
    ErrorLine* m_error;
    Sheet m_sheet = Lists;
    bool m_hasMap = false;
    bool m_isStale = true; ///< the campaign has changed since the sheets were filled
};

/// Puts the army at the place on that day, with no march. No place takes back that day's placing.
Status placeArmy(Document& document, ArmyId army, PlaceId place, Day day);
void removeRoutes(Workspace& workspace, const std::vector<qint64>& routes);

} // namespace warledger
