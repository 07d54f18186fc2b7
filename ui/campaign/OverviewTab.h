#pragma once

#include "ui/workspace/Page.h"

class QComboBox;

namespace warledger {

class ChartWidget;
class SheetView;

/// The armies' strength over time, the score, and what falls due next.
class OverviewTab : public Page {
    Q_OBJECT
public:
    explicit OverviewTab(Workspace& workspace, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    QWidget* makeWar();
    void showChart();
    void showScore();
    void showComing();
    void showFlags();

    Notice* m_flags;
    EmptyHint* m_empty;
    QComboBox* m_faction;
    QComboBox* m_measure;
    ChartWidget* m_chart;
    SheetView* m_score;
    SheetView* m_coming;
    PlainLabel* m_nothingComing;
    QWidget* m_war;
    std::vector<Destination> m_comingLeadsTo; ///< by row
};

} // namespace warledger
