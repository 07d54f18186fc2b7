#pragma once

#include "core/report/drawing/StrengthChart.h"

#include <QWidget>

namespace warledger {

/// The strength chart. A click opens a battle or an army; the arrow keys pick a battle, and Enter opens it.
class ChartWidget : public QWidget {
    Q_OBJECT
public:
    explicit ChartWidget(QWidget* parent = nullptr);
    void setView(CampaignView view, Measure measure);
    QPoint positionOf(BattleId battle);
    QSize minimumSizeHint() const override;

signals:
    void battleOpened(warledger::BattleId battle);
    void armyOpened(warledger::ArmyId army);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const StrengthChart& chart();
    void stress(BattleId battle, ArmyId army);

    CampaignView m_view;
    Measure m_measure = Measure::Headcount;
    std::optional<StrengthChart> m_chart;
    BattleId m_battle;
    ArmyId m_army;
};

} // namespace warledger
