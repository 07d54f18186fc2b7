#include "ui/campaign/MapFinder.h"

#include "core/view/Words.h"
#include "ui/campaign/MapViewport.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/Controls.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>

namespace warledger {

MapFinder::MapFinder(MapViewport* map)
    : QObject(map), m_map(map), m_field(makeSearchField(tr("Go to a name"), "mapFinder")),
      m_list(named(new QListWidget(map), "mapMatches", tr("Matching names"))) {
    m_field->setMaximumWidth(theme::em(13));
    m_list->setCursor(Qt::ArrowCursor);
    m_list->setAttribute(Qt::WA_NoMousePropagation);
    // A click on a match leaves the keyboard in the field, which would otherwise empty the list first.
    m_list->setFocusPolicy(Qt::ClickFocus);
    m_list->setFocusProxy(m_field);
    m_list->setFrameShape(QFrame::Box);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_field->installEventFilter(this);
    connect(m_field, &QLineEdit::textChanged, this, &MapFinder::offer);
    connect(m_list, &QListWidget::clicked, this, [this](const QModelIndex& index) { go(index.row()); });
    m_field->hide();
    m_list->hide();
}

QWidget* MapFinder::field() const {
    return m_field;
}

void MapFinder::begin(const QString& text) {
    m_field->show();
    m_field->setFocus();
    m_field->setText(text);
    offer();
}

void MapFinder::reset() {
    constexpr std::size_t fewPlaces = 30;
    m_field->clear();
    offer();
    m_field->setVisible(m_field->hasFocus() || (m_map->view().places.size() > fewPlaces && !m_map->isHidden()));
}

void MapFinder::offer() {
    constexpr std::size_t most = 6;
    const QString text = m_field->text().trimmed();
    m_matches = findOnMap(m_map->view(), text, most);
    m_list->clear();
    for (const MapMatch& match : m_matches)
        m_list->addItem(dotted({match.name, match.detail}));
    if (m_matches.empty() && !text.isEmpty())
        (new QListWidgetItem(tr("No such name on the map"), m_list))->setFlags({});
    m_list->setCurrentRow(m_matches.empty() ? -1 : 0);
    m_list->setVisible(m_list->count() > 0);
    m_list->resize(std::min(theme::em(22), m_map->width()),
                   m_list->sizeHintForRow(0) * m_list->count() + 2 * m_list->frameWidth());
}

void MapFinder::go(int row) {
    if (row < 0 || row >= std::ssize(m_matches))
        return;
    const MapMatch match = m_matches[static_cast<std::size_t>(row)];
    m_map->goTo(match.position, match.place);
    m_map->setFocus();
}

bool MapFinder::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason)
        reset();
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        go(m_list->currentRow());
    else if (key == Qt::Key_Escape)
        m_map->setFocus();
    else if (key == Qt::Key_Down || key == Qt::Key_Up)
        QCoreApplication::sendEvent(m_list, event);
    else
        return false;
    return true;
}

} // namespace warledger
