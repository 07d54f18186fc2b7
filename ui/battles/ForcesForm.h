#pragma once

#include "ui/battles/Plan.h"

#include <QWidget>

#include <vector>

class QComboBox;
class QGridLayout;
class QMenu;
class QPushButton;

namespace warledger {

class ErrorLine;
class Sheet;

/// Who takes the field on one side, the same under both systems: its armies, how many of each troop line, and which
/// heroes.
class ForcesForm : public QWidget {
    Q_OBJECT

public:
    ForcesForm(Plan& plan, Side side, QWidget* parent = nullptr);
    void refresh();

private:
    struct TroopRow {
        TroopIx troop;
        Count available = 0;
    };
    struct HeroRow {
        BattleHero hero;
        std::optional<HeroIx> position; ///< none for one who stays behind
    };

    /// Those that are on neither side.
    std::vector<const Army*> freeArmies() const;
    void showArmies();
    void showTroops();
    void showHeroes();
    void offerAllies(QMenu& menu);
    void offerHeroes(QMenu& menu);
    /// `position` may be one past the last, and `army` none.
    void chooseArmy(std::size_t position, ArmyId army);
    void setCount(int row, Count count);
    void typeCount(int row, const QString& text);
    void enlist(BattleHero hero);
    void tickHero(int row, bool on);
    void settle(const Status& status);

    Plan& m_plan;
    Side m_side;
    QGridLayout* m_armies;
    QPushButton* m_addAlly;
    QPushButton* m_addHero;
    Sheet* m_troops;
    Sheet* m_heroes;
    ErrorLine* m_error;
    std::vector<QComboBox*> m_armyBoxes;
    std::vector<TroopRow> m_troopRows;
    std::vector<HeroRow> m_heroRows;
};

} // namespace warledger
