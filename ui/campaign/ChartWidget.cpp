#include "ui/campaign/ChartWidget.h"

#include "ui/widgets/Inks.h"
#include "ui/widgets/Labels.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

namespace warledger {

ChartWidget::ChartWidget(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ChartWidget::setView(CampaignView view, Measure measure) {
    m_chart.reset();
    m_view = std::move(view);
    m_measure = measure;
    m_battle = {};
    m_army = {};
    update();
}

const StrengthChart& ChartWidget::chart() {
    if (!m_chart)
        m_chart.emplace(m_view, inkFor(*this), size(), m_measure);
    return *m_chart;
}

QPoint ChartWidget::positionOf(BattleId battle) {
    return chart().positionOf(battle).toPoint();
}

QSize ChartWidget::minimumSizeHint() const {
    return {theme::em(24), theme::em(17)};
}

void ChartWidget::stress(BattleId battle, ArmyId army) {
    if (battle == m_battle && army == m_army)
        return;
    m_battle = battle;
    m_army = army;
    update();
}

bool ChartWidget::event(QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::Resize || type == QEvent::PaletteChange || type == QEvent::FontChange) {
        m_chart.reset();
    } else if (type == QEvent::Leave || type == QEvent::FocusOut) {
        stress({}, {});
    } else if (const auto* help = dynamic_cast<QHelpEvent*>(event); help && type == QEvent::ToolTip) {
        const QString text = chart().describe(help->pos());
        QToolTip::showText(help->globalPos(), text.isEmpty() ? text : toolTipText(text), this);
        return true;
    }
    return QWidget::event(event);
}

void ChartWidget::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    chart().paint(painter, m_battle, m_army);
    if (hasFocus()) {
        painter.setPen(theme::colour(Tone::Accent));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }
}

void ChartWidget::mouseMoveEvent(QMouseEvent* event) {
    const BattleId battle = chart().battleAt(event->position());
    stress(battle, battle ? ArmyId() : chart().armyAt(event->position()));
    setCursor(m_battle || m_army ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void ChartWidget::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    if (const BattleId battle = chart().battleAt(event->position()))
        emit battleOpened(battle);
    else if (const ArmyId army = chart().armyAt(event->position()))
        emit armyOpened(army);
}

void ChartWidget::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const std::vector<BattleSummary>& battles = m_view.battles;
    if ((key == Qt::Key_Return || key == Qt::Key_Enter) && m_battle) {
        emit battleOpened(m_battle);
    } else if ((key == Qt::Key_Left || key == Qt::Key_Right) && !battles.empty()) {
        const auto now = std::ranges::find(battles, m_battle, &BattleSummary::id) - battles.begin();
        const BattleSummary& next =
            battles[std::clamp<std::ptrdiff_t>(now + (key == Qt::Key_Left ? -1 : 1), 0, std::ssize(battles) - 1)];
        stress(next.id, {});
        const QPoint mark = positionOf(next.id);
        setAccessibleDescription(chart().describe(mark));
        QToolTip::showText(mapToGlobal(mark), toolTipText(accessibleDescription()), this);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace warledger
