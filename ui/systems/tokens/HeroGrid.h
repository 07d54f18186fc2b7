#pragma once

#include "ui/systems/tokens/StepView.h"
#include "ui/widgets/Labels.h"

class QCheckBox;
class QGridLayout;
class QVBoxLayout;

namespace warledger {

class NumberBox;

/// A step in which every hero has a row, grouped by side. It fills the first two columns, name and hp.
class HeroGrid : public StepView {
    Q_OBJECT
public:
    void refresh() override;

protected:
    static constexpr int firstColumn = 2;

    explicit HeroGrid(BattleSession& session);
    /// Call it at the end of the constructor.
    void build();
    virtual void addRow(HeroIx hero, int row) = 0;
    virtual void refreshRow(HeroIx hero) = 0;
    /// What stands after the side's name.
    virtual QString summaryOf(Side /*side*/) const { return {}; }

    void addHeading(int column, const QString& text, int stretch = 0);
    /// Adds, under the grid, a line for each hero who has a clear shot at the enemy general.
    void offerShots() { m_offersShots = true; }
    QGridLayout* grid() const { return m_grid; }
    /// In the order of the rows.
    const std::vector<HeroIx>& heroes() const { return m_order; }

    void paintEvent(QPaintEvent* event) override;

private:
    struct Row {
        int position = 0;
        ElidingLabel* name = nullptr;
        PlainLabel* marks = nullptr; ///< apart from the name, so that a long one does not hide them
        PlainLabel* hp = nullptr;
        QCheckBox* down = nullptr; ///< in place of `hp`, for a PC whose hp are not tracked
        QWidget* shot = nullptr;
        std::optional<bool> standing;
    };
    struct SideRow {
        int position = 0;
        int lastPosition = 0;
        ElidingLabel* label = nullptr;
    };
    void addHero(HeroIx hero, int position);
    void refreshHero(HeroIx hero);
    QWidget* makeShot(HeroIx hero);

    QGridLayout* m_grid;
    QVBoxLayout* m_shots;
    std::vector<Row> m_rows;
    std::vector<HeroIx> m_order;
    PerSide<SideRow> m_sides;
    bool m_offersShots = false;
};

/// A box for an amount that is no die, which waits for Enter. A refusal is shown in `note`.
NumberBox* makeAmountBox(const QString& objectName, const QString& accessibleName, QLabel* note,
                         std::function<Status(int)> take);

} // namespace warledger
