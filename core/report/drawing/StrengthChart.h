#pragma once

#include "core/report/drawing/Ink.h"
#include "core/view/CampaignView.h"

#include <QRectF>

class QPainter;

namespace warledger {

enum class Measure : quint8 { Headcount, Strength, Food, Coin };
QString label(Measure measure);

/// Each army's numbers over time, named at the end of its line, with the battles marked by result and the
/// sieges shaded. For food and coin, the lines are the view's stores and treasuries.
/// It refers to the view, which must outlive it. To show fewer armies, take the others out of the view.
class StrengthChart {
public:
    StrengthChart(const CampaignView& view, Ink ink, QSizeF size, Measure measure = Measure::Headcount);

    /// Paints the chart at the painter's origin, without filling the background. With `stressedArmy`, the other armies
    /// are faded.
    void paint(QPainter& painter, BattleId stressedBattle = {}, ArmyId stressedArmy = {}) const;

    /// The battle whose mark is under the point, or none.
    BattleId battleAt(QPointF point) const;
    /// The army whose line or name is under the point, or none.
    ArmyId armyAt(QPointF point) const;
    /// What is under the point, in plain text for a tooltip; or empty.
    QString describe(QPointF point) const;
    /// Returns where the battle's mark is on the time axis.
    QPointF positionOf(BattleId battle) const;

private:
    struct Mark {
        const BattleSummary* battle;
        const ArmyView* army; ///< null for the mark on the time axis
        QPointF at;
    };
    struct Name {
        const ArmyView* army;
        QRectF area;
    };

    bool namesBattles() const;
    bool isAccount() const { return m_measure >= Measure::Food; }
    const ArmyView* lineOf(ArmyId id) const;
    double valueOn(const ArmyView& army, Day day) const;
    double xOf(Day day) const;
    double yOf(double value) const;
    double valueOf(const ArmyPoint& point) const;
    const ArmyPoint* pointOn(const ArmyView& army, Day day) const;
    Day dayAt(double x) const;
    void placeNames();
    void paintAxes(QPainter& painter) const;
    void paintSieges(QPainter& painter) const;
    void paintBattleNames(QPainter& painter, BattleId stressed) const;
    void paintBattles(QPainter& painter, BattleId stressedBattle, ArmyId stressedArmy) const;

    const CampaignView& m_view;
    const std::vector<ArmyView>& m_lines;
    Ink m_ink;
    QSizeF m_size;
    Measure m_measure;
    QRectF m_plot;
    double m_step = 1;
    double m_top = 1;
    std::vector<Mark> m_marks;
    std::vector<Name> m_names;
};

} // namespace warledger
