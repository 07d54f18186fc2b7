#include "ui/campaign/MapTools.h"

#include "core/base/Text.h"
#include "ui/campaign/MapSheets.h"
#include "ui/war/Orders.h"
#include "ui/widgets/Controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>

namespace warledger {

MapTools::MapTools(Workspace& workspace, MapCanvas* canvas)
    : m_workspace(workspace), m_canvas(canvas), m_hint(makeHint({})),
      m_kind(named(new QComboBox, "routeKind", tr("Kind of route"))),
      m_name(named(new QLineEdit(canvas), "newPlaceName", tr("Name of the new place"))) {
    QPushButton* done = makeButton(tr("Done"), "putToolDown");
    theme::setTone(m_hint, Tone::Accent);
    m_kind->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_kind->setMinimumContentsLength(7);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_hint, 1);
    row->addWidget(m_kind);
    row->addWidget(done);
    hide();
    m_name->setPlaceholderText(tr("Its name, then Enter"));
    m_name->installEventFilter(this);
    m_name->hide();

    connect(done, &QPushButton::clicked, canvas, [canvas] { canvas->setTool(MapCanvas::Tool::Hand); });
    connect(m_kind, &QComboBox::activated, canvas, [canvas] { canvas->setFocus(); });
    connect(canvas, &MapCanvas::toolChanged, this, &MapTools::showTool);
    connect(canvas, &MapCanvas::newPlaceRequested, this, &MapTools::askName);
    connect(canvas, &MapCanvas::measured, this,
            [this](QPointF from, QPointF to) { askForScale(m_workspace, from, to, m_canvas->aspect()); });
    connect(canvas, &MapCanvas::placeMoved, this, [this](PlaceId end, QPointF to) {
        const Name name = m_workspace.campaign().nameOf(end);
        change(name.isEmpty() ? tr("Move a junction") : fill(tr("Move %1"), name),
               [&](Campaign& campaign) { return moveOnMap(campaign, end, to); });
    });
    connect(canvas, &MapCanvas::routeDrawn, this,
            [this](const RouteEnd& from, const Path& bends, const RouteEnd& to, bool goesOn) {
                PlaceId end;
                const bool isDrawn = change(tr("Draw a route"), [&](Campaign& campaign) {
                    return drawRoute(campaign, from, bends, to, m_kind->currentIndex()).map([&](PlaceId made) {
                        end = made;
                    });
                });
                if (isDrawn && goesOn)
                    m_canvas->drawFrom(end);
            });
    connect(canvas, &MapCanvas::routeBent, this, [this](RouteId route, const Path& bends) {
        change(tr("Bend a route"), [&](Campaign& campaign) { return setBends(campaign, route, bends); });
    });
    connect(canvas, &MapCanvas::routeRemovalRequested, this,
            [this](RouteId route) { removeRoutes(m_workspace, {route.value}); });
    // The junction that a route was to begin at may be gone.
    connect(&workspace.document(), &Document::travelled, canvas, [canvas] { canvas->drawFrom({}); });
}

bool MapTools::change(const QString& step, const Document::Edit& edit) {
    const Status status = m_workspace.document().change(step, edit);
    emit answered(status ? QString() : status.error().message);
    return status.has_value();
}

void MapTools::showKinds() {
    const QString chosen = m_kind->currentText();
    m_kind->clear();
    for (const RouteKind& kind : m_workspace.campaign().settings().war.routeKinds)
        m_kind->addItem(kind.name);
    m_kind->setCurrentIndex(std::max(0, m_kind->findText(chosen)));
}

void MapTools::showTool(MapCanvas::Tool tool) {
    m_hint->setText(
        tool == MapCanvas::Tool::Ruler
            ? tr("Drag between two points whose distance you know.")
            : tr("Click a place, then any bends, then the next place or a route to join. Escape starts a new route."));
    m_kind->setVisible(tool == MapCanvas::Tool::Route);
    setVisible(tool != MapCanvas::Tool::Hand);
}

void MapTools::askName(QPointF position) {
    m_position = position;
    const QSize size(theme::em(12), m_name->sizeHint().height());
    const QPoint point = m_canvas->pointOf(position);
    m_name->setGeometry({{std::max(0, std::min(point.x(), m_canvas->width() - size.width())),
                          std::max(0, std::min(point.y(), m_canvas->height() - size.height()))},
                         size});
    m_name->clear();
    m_name->show();
    m_name->setFocus();
}

void MapTools::addPlace() {
    const QString name = m_name->text().simplified();
    if (name.isEmpty() ||
        change(fill(tr("Add %1"), name), [&](Campaign& campaign) { return putOnMap(campaign, name, m_position); })) {
        m_name->clear();
        if (m_name->hasFocus())
            m_canvas->setFocus();
    }
}

bool MapTools::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut) {
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        if (reason != Qt::PopupFocusReason && reason != Qt::ActiveWindowFocusReason) {
            addPlace();
            m_name->hide();
        }
    }
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_Escape && key != Qt::Key_Return && key != Qt::Key_Enter)
        return false;
    if (key == Qt::Key_Escape) {
        m_name->clear();
        emit answered({});
    }
    addPlace();
    return true;
}

} // namespace warledger
