#include "ui/fight/BattleHeader.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/theme/Zoom.h"

#include <QHBoxLayout>
#include <QPainter>

namespace warledger {

class BattleHeader::Banner : public QWidget {
public:
    explicit Banner(Side side) : m_side(side) {
        setObjectName(fill("standing.%1", +side));
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    }

    void set(const QString& name, const QColor& colour, const StrengthTrack& standing) {
        if (name == accessibleName() && standing.text == m_standing.text && standing.left == m_standing.left &&
            colour == m_colour)
            return;
        m_colour = colour;
        m_standing = standing;
        setAccessibleName(name);
        setAccessibleDescription(standing.text);
        setToolTip(toolTipText(fill("%1\n%2", name, standing.text)));
        update();
    }

    QSize sizeHint() const override { return {theme::em(12, *this), nameHeight() + theme::em(1.5, *this)}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setLayoutDirection(Qt::LeftToRight);
        const QColor colour = theme::legible(m_colour);
        const auto outer = static_cast<int>(Qt::AlignVCenter | (m_side == FirstSide ? Qt::AlignLeft : Qt::AlignRight));
        painter.setFont(theme::font(TextRole::Heading, *this));
        painter.setPen(colour);
        painter.drawText(QRect(0, 0, width(), nameHeight()), outer,
                         painter.fontMetrics().elidedText(accessibleName(), Qt::ElideRight, width()));

        painter.setFont(theme::font(TextRole::Body, *this));
        const double gap = theme::em(0.5, *this);
        const double room =
            std::max<double>(width() - painter.fontMetrics().horizontalAdvance(m_standing.text) - gap, width() / 3.0);
        const double used = drawStrength(painter, colour, room) + gap;
        painter.setPen(theme::colour(Tone::Ink));
        const QRectF rest =
            mirrored({used, static_cast<double>(nameHeight()), width() - used, 1.0 * theme::em(1.5, *this)});
        painter.drawText(
            rest, outer,
            painter.fontMetrics().elidedText(m_standing.text, Qt::ElideRight, static_cast<int>(rest.width()) + 1));
    }

private:
    int nameHeight() const { return QFontMetrics(theme::font(TextRole::Heading, *this)).height(); }

    QRectF mirrored(QRectF box) const {
        if (m_side == SecondSide)
            box.moveLeft(width() - box.right());
        return box;
    }

    /// Pips where each can be counted, or else a bar. Returns the width used.
    double drawStrength(QPainter& painter, const QColor& colour, double room) const {
        const double middle = nameHeight() + theme::em(0.75, *this);
        const int count = std::max({1, m_standing.start, m_standing.left});
        const double pitch = std::min<double>(theme::em(1.3, *this), room / count);
        painter.setPen(QPen(colour, 1.2));
        if (pitch >= theme::em(0.7, *this)) {
            const double size = pitch * 0.78;
            for (int pip = 0; pip < count; ++pip) {
                QColor inside = colour;
                inside.setAlphaF(pip < m_standing.left ? 1 : pip < m_standing.left + m_standing.recovered ? 0.4F : 0);
                painter.setBrush(inside);
                painter.drawEllipse(mirrored({1 + pip * pitch, middle - size / 2, size, size}));
            }
            return pitch * count;
        }
        QRectF bar(1, middle - theme::em(0.35, *this), std::min<double>(room, theme::em(14, *this)) - 2,
                   theme::em(0.7, *this));
        const double whole = bar.width();
        painter.drawRect(mirrored(bar));
        bar.setWidth(whole * m_standing.left / count);
        painter.fillRect(mirrored(bar), colour);
        return whole;
    }

    Side m_side;
    QColor m_colour;
    StrengthTrack m_standing;
};

BattleHeader::BattleHeader(QWidget* parent) : QWidget(parent), m_row(new QHBoxLayout(this)) {
    m_row->setContentsMargins({});
    m_row->setSpacing(theme::em(1.5));
    for (const Side side : bothSides) {
        m_banners[side] = new Banner(side);
        m_row->addWidget(m_banners[side], 4);
    }
}

void BattleHeader::showBattle(const Battle& battle) {
    for (const Side side : bothSides) {
        StrengthTrack standing = battle.state()->track(side);
        if (battle.progress().ending)
            standing.text = fill("%1 · %2", label(battle.progress().fates[side]), standing.text);
        m_banners[side]->set(sideName(battle, side), sideColour(battle, side), standing);
    }
}

void BattleHeader::setCentre(QWidget* widget) {
    m_row->insertWidget(1, widget, 4);
}

StepBar::StepBar(QWidget* parent) : QWidget(parent) {
    setObjectName("steps");
    setAccessibleName(tr("Step"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void StepBar::setSteps(const QString& title, const QStringList& steps, qsizetype current) {
    if (title == m_title && steps == m_steps && current == m_current)
        return;
    m_title = title;
    m_steps = steps;
    m_current = current;
    setAccessibleDescription(current < 0 ? title : fill("%1: %2", title, steps[current]));
    update();
}

QSize StepBar::sizeHint() const {
    return {theme::em(30, *this), theme::em(2, *this)};
}

QSize StepBar::minimumSizeHint() const {
    return {theme::em(12, *this), theme::em(2, *this)};
}

void StepBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(theme::font(TextRole::Heading, *this));
    painter.setPen(theme::colour(Tone::Ink));
    QRect used;
    painter.drawText(rect(), Qt::AlignVCenter, painter.fontMetrics().elidedText(m_title, Qt::ElideRight, width()),
                     &used);

    const int padding = theme::em(0.5, *this);
    const int arrow = theme::em(0.7, *this);
    const auto widthOf = [&](qsizetype step) {
        return QFontMetrics(theme::font(step == m_current ? TextRole::Strong : TextRole::Body, *this))
                   .horizontalAdvance(m_steps[step]) +
               (step == m_current ? 3 : 1) * padding;
    };
    int x = used.right() + theme::em(0.8, *this);
    int needed = 0;
    for (qsizetype step = 0; step < m_steps.size(); ++step)
        needed += widthOf(step) + (step > 0 ? arrow : 0);
    const bool all = x + needed <= width();

    for (qsizetype step = 0; step < m_steps.size(); ++step) {
        const bool current = step == m_current;
        if (!all && (!current || x + widthOf(step) > width()))
            continue;
        painter.setFont(theme::font(current ? TextRole::Strong : TextRole::Body, *this));
        if (all && step > 0) {
            painter.setPen(theme::colour(Tone::Muted));
            painter.drawText(QRect(x, 0, arrow, height()), Qt::AlignCenter, QStringLiteral("›"));
            x += arrow;
        }
        const QRectF box(x, theme::em(0.2, *this), widthOf(step), height() - 2 * theme::em(0.2, *this));
        if (current) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(theme::colour(Tone::Accent));
            painter.drawRoundedRect(box.adjusted(2, 0, -2, 0), box.height() / 2, box.height() / 2);
        }
        painter.setPen(theme::colour(current ? Tone::OnAccent : step < m_current ? Tone::Ink : Tone::Muted));
        painter.drawText(box, Qt::AlignCenter, m_steps[step]);
        x += widthOf(step);
    }
}

} // namespace warledger
