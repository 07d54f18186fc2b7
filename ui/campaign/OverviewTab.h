#pragma once

#include "ui/campaign/EditionTab.h"

class QComboBox;

namespace warledger {

class ChartWidget;
class DueCard;
class SheetView;
class SituationTable;
class Knowledge;
struct SituationView;

/// Where everyone is or else their strength over time, the score, and what falls due next.
class OverviewTab : public EditionTab {
    Q_OBJECT
public:
    explicit OverviewTab(Workspace& workspace, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    QWidget* makeWar();
    void showTop();
    void showChart();
    void showScore(const Knowledge& known, const SituationView& war);
    void showFlags();

    Notice* m_flags;
    EmptyHint* m_empty;
    Card* m_top;
    QComboBox* m_faction;
    QComboBox* m_measure;
    QPushButton* m_orders;
    QPushButton* m_switch;
    ChartWidget* m_chart;
    SituationTable* m_situation;
    SheetView* m_score;
    DueCard* m_due;
    QWidget* m_war;
    bool m_hasSituation = false;
    bool m_wantsChart = false;
};

} // namespace warledger
