#pragma once

#include "core/view/Edition.h"
#include "ui/workspace/Page.h"

class QTabWidget;

namespace warledger {

/// How the war stands, and its date.
class CampaignPage : public Page {
    Q_OBJECT
public:
    explicit CampaignPage(Workspace& workspace, QWidget* parent = nullptr);
    void open(const Destination& destination) override;
    /// Goes to the orders sheet, in the GM's view.
    void showOrders();

protected:
    void refresh() override;

private:
    void listEditions();
    void viewAs(Edition edition);

    PageHeader* m_header;
    QTabWidget* m_tabs;
    QPushButton* m_nextEvent = nullptr;
    QPushButton* m_viewAs = nullptr;
    Notice* m_viewing = nullptr;
    Edition m_edition;
    int m_ordersTab = 0;
    QAction* m_letter = nullptr;
    int m_dispatchTab = 0;
    int m_eventsTab = 0;
    int m_wagesTab = 0;
    bool m_showsWages = false; ///< only once it has been asked for
    int m_accountsTab = 0;
};

/// The menu items for the date, the calendar, recovery and searching.
void addWarActions(Workspace& workspace);

} // namespace warledger
