#pragma once

#include "core/report/drawing/RollScale.h"

#include <QWidget>

namespace warledger {

/// A widget that paints a RollScale in the colours of a card.
class RollScaleView : public QWidget {
    Q_OBJECT
public:
    explicit RollScaleView(QWidget* parent = nullptr);
    void setScale(RollScale scale);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    RollScale m_scale;
};

} // namespace warledger
