#pragma once

#include "ui/campaign/MapCanvas.h"
#include "ui/workspace/Workspace.h"

class QComboBox;
class QLineEdit;

namespace warledger {

/// Makes the changes to places and routes that the canvas asks for. It is also the bar that is shown while a tool is in
/// hand, with what to do and the kind of route that is drawn.
class MapTools : public QWidget {
    Q_OBJECT
public:
    MapTools(Workspace& workspace, MapCanvas* canvas);
    /// Call it after the campaign has changed.
    void showKinds();

signals:
    /// Emitted after every attempt at a change, with the reason that it was refused or an empty string.
    void answered(const QString& refusal);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool change(const QString& step, const Document::Edit& edit);
    void showTool(MapCanvas::Tool tool);
    void askName(QPointF position);
    void addPlace();

    Workspace& m_workspace;
    MapCanvas* m_canvas;
    PlainLabel* m_hint;
    QComboBox* m_kind;
    QLineEdit* m_name; ///< on the canvas, where the new place will be
    QPointF m_position;
};

} // namespace warledger
