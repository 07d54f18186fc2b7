#include "ui/widgets/RollScaleView.h"

#include "ui/theme/Theme.h"
#include "ui/theme/Zoom.h"
#include "ui/widgets/Inks.h"

#include <QPainter>

namespace warledger {

RollScaleView::RollScaleView(QWidget* parent) : QWidget(parent) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void RollScaleView::setScale(RollScale scale) {
    m_scale = std::move(scale);
    setAccessibleDescription(m_scale.description());
    update();
}

QSize RollScaleView::sizeHint() const {
    return {theme::em(16, *this), theme::em(2.8, *this)};
}

void RollScaleView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    m_scale.paint(painter, inkFor(*this), QRectF(rect()).adjusted(0, 1, 0, 0));
}

} // namespace warledger
