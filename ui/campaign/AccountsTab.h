#pragma once

#include "core/campaign/war/Statement.h"
#include "ui/workspace/Page.h"

namespace warledger {

class SheetView;

/// Every treasury and store, with the chosen one's steady flows and its entries.
class AccountsTab : public Page {
    Q_OBJECT
public:
    explicit AccountsTab(Workspace& workspace);

protected:
    void refresh() override;

private:
    Account account() const;
    const StatementLine* currentLine() const;
    void showAccount();
    void enableButtons();
    void enter(AccountEntryId corrected);
    void editRates();
    void remove();

    SheetView* m_list;
    SheetView* m_flows;
    SheetView* m_statement;
    ElidingLabel* m_summary;
    QPushButton* m_rates;
    QPushButton* m_change;
    QPushButton* m_remove;
    std::optional<ArmyPositions> m_positions;
    std::optional<SupplyAccounts> m_supplies;
    std::map<qint64, Account> m_accounts; ///< by the id of its row
    std::vector<StatementLine> m_lines;
};

} // namespace warledger
