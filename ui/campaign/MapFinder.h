#pragma once

#include "core/view/MapView.h"

#include <QObject>

class QLineEdit;
class QListWidget;

namespace warledger {

class MapViewport;

/// A field to go to a place or an army by its name. It knows only what the map shows.
/// On a small map it stays hidden until it is asked for.
class MapFinder : public QObject {
    Q_OBJECT
public:
    explicit MapFinder(MapViewport* map);
    /// For a layout above the map. The matches drop down over the map.
    QWidget* field() const;
    void begin(const QString& text);
    /// Empties the field. Call it when the map shows something else.
    void reset();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void offer();
    void go(int row);

    MapViewport* m_map;
    QLineEdit* m_field;
    QListWidget* m_list;
    std::vector<MapMatch> m_matches;
};

} // namespace warledger
