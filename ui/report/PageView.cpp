#include "ui/report/PageView.h"

#include "ui/theme/Theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace warledger {

PageView::PageView(QWidget* parent) : QAbstractScrollArea(parent) {
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void PageView::showPages(std::optional<Pages> pages) {
    m_pages = std::move(pages);
    fitScrollBar();
    verticalScrollBar()->setValue(0);
}

void PageView::setWholePage(bool whole) {
    m_wholePage = whole;
    fitScrollBar();
}

QSize PageView::sheetSize() const {
    const QSizeF room(viewport()->width() - theme::em(2), m_wholePage ? viewport()->height() - theme::em(2) : 1e6);
    return m_pages->size().scaled(room.expandedTo({1, 1}), Qt::KeepAspectRatio).toSize();
}

void PageView::fitScrollBar() {
    QScrollBar* bar = verticalScrollBar();
    const double place = static_cast<double>(bar->value()) / (bar->maximum() + bar->pageStep());
    const int length = m_pages ? m_pages->count() * (sheetSize().height() + theme::em()) + theme::em() : 0;
    bar->setRange(0, std::max(0, length - viewport()->height()));
    bar->setPageStep(std::max(1, viewport()->height() - theme::em()));
    bar->setSingleStep(theme::em(2.5));
    bar->setValue(qRound(place * (bar->maximum() + bar->pageStep())));
    viewport()->update();
}

void PageView::resizeEvent(QResizeEvent* /*event*/) {
    fitScrollBar();
}

void PageView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Home || event->key() == Qt::Key_End)
        verticalScrollBar()->setValue(event->key() == Qt::Key_Home ? 0 : verticalScrollBar()->maximum());
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void PageView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme::colour(Tone::Sunken));
    if (!m_pages)
        return;
    const QSize sheet = sheetSize();
    const int pitch = sheet.height() + theme::em();
    const int top = verticalScrollBar()->value();
    const double scale = sheet.width() / m_pages->size().width();
    for (int page = top / pitch; page < m_pages->count() && page * pitch - top < viewport()->height(); ++page) {
        const QRect area({(viewport()->width() - sheet.width()) / 2, theme::em() + page * pitch - top}, sheet);
        painter.fillRect(area.adjusted(-1, -1, 1, 1), theme::colour(Tone::Edge));
        painter.fillRect(area, Qt::white);
        painter.save();
        painter.translate(area.topLeft());
        painter.scale(scale, scale);
        m_pages->paint(painter, page);
        painter.restore();
    }
}

} // namespace warledger
