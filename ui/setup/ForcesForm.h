#pragma once

#include "core/campaign/Plan.h"
#include "ui/workspace/SystemUi.h"

#include <QWidget>

#include <vector>

class QComboBox;
class QGridLayout;
class QMenu;
class QPushButton;

namespace warledger {

class ErrorLine;
class FormSheet;

/// Who takes the field on one side, the same under every system: its armies, how many of each troop line, and which
/// heroes.
class ForcesForm : public QWidget {
    Q_OBJECT

public:
    ForcesForm(Plan& plan, Side side, QWidget* parent = nullptr);
    void refresh();

private:
    struct HeroRow {
        BattleHero hero;
        std::optional<HeroIx> position; ///< none for one who stays behind
    };

    /// The armies that are on neither side.
    std::vector<const Army*> freeArmies() const;
    void showArmies();
    void showTroops();
    void showHeroes();
    void offerAllies(QMenu& menu);
    void offerHeroes(QMenu& menu);
    Status editTroop(int row, int column, const QVariant& value);
    Status editHero(int row, int column, const QVariant& value);
    /// Shows the column of arrivals once it is wanted.
    void showArrivals();
    /// Shows the plan as it now stands, and why an edit was refused.
    void settle(const Status& status);

    Plan& m_plan;
    Side m_side;
    // Every system's own columns, of which only those in force are shown
    std::vector<std::pair<System, ForcesColumn<BattleTroop>>> m_troopColumns;
    std::vector<std::pair<System, ForcesColumn<BattleHero>>> m_heroColumns;
    QGridLayout* m_armies;
    QPushButton* m_addAlly;
    QPushButton* m_addHero;
    FormSheet* m_troops;
    FormSheet* m_heroes;
    ErrorLine* m_error;
    QPushButton* m_planHelp;
    bool m_plansHelp = false;
    std::vector<QComboBox*> m_armyBoxes;
    std::vector<TroopIx> m_troopRows;
    std::vector<HeroRow> m_heroRows;
};

} // namespace warledger
