#pragma once

#include "core/campaign/Plan.h"
#include "ui/workspace/Page.h"

#include <vector>

class QBoxLayout;
class QButtonGroup;
class QComboBox;

namespace warledger {

class DateField;
class ForcesForm;
class BattleRulesCard;
class CircumstancesCard;
class SetupOdds;
class SetupOptions;
class SideRules;
class TextField;
struct OneRollTable;

/// A planned battle's form, for any system. Every edit is committed at once, so leaving it plans the battle for
/// later.
class SetupForm : public Page {
    Q_OBJECT

public:
    SetupForm(Workspace& workspace, BattleId battle, QWidget* parent = nullptr);

signals:
    void leftForLater();

protected:
    void refresh() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct SideCard {
        Card* card = nullptr;
        PlainLabel* figure = nullptr;
        ForcesForm* forces = nullptr;
        std::vector<SideRules*> rules;
    };

    QLayout* makeOccasion();
    QLayout* makeSystemChoice();
    QWidget* makeSide(Side side);
    QWidget* makeOdds();

    QWidget* makeNotes();
    QLayout* makeFooter();

    /// Side by side, or where they have no room for that, one above the other.
    void arrangeSides();
    void showOccasion();
    void showWarnings();
    void showSide(Side side);
    void scrollTo(QWidget* card);
    void showReadiness();

    void takeBalance(TroopIx troop, Count count);
    bool begin();
    void settleInOneRoll(const OneRollTable& table, int roll);
    void settle(const Status& status, QWidget* field);

    Plan m_plan;
    TextField* m_name = nullptr;
    DateField* m_date = nullptr;
    QComboBox* m_place = nullptr;
    QButtonGroup* m_system = nullptr;
    PlainLabel* m_goodFor = nullptr;
    ErrorLine* m_error = nullptr;
    std::vector<std::pair<System, SetupOptions*>> m_options;
    Notice* m_warnings = nullptr;
    PerSide<SideCard> m_sides;
    QBoxLayout* m_sideRow = nullptr;
    /// The odds stay in view beside the form, or in a narrow window go under the sides.
    QBoxLayout* m_oddsBeside = nullptr;
    QBoxLayout* m_oddsUnder = nullptr;
    QScrollArea* m_oddsArea = nullptr;
    QScrollArea* m_formArea = nullptr;
    SetupOdds* m_odds = nullptr;
    CircumstancesCard* m_circumstances = nullptr;
    BattleRulesCard* m_rules = nullptr;
    TextField* m_notes = nullptr;
    PlainLabel* m_readiness = nullptr;
    QPushButton* m_record = nullptr;
    QPushButton* m_begin = nullptr;
};

} // namespace warledger
