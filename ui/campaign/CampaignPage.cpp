#include "ui/campaign/CampaignPage.h"

#include "core/base/Text.h"
#include "ui/campaign/AccountsTab.h"
#include "ui/campaign/CalendarDialog.h"
#include "ui/campaign/EventsTab.h"
#include "ui/campaign/JournalTab.h"
#include "ui/campaign/MapTab.h"
#include "ui/campaign/OverviewTab.h"
#include "ui/campaign/SearchTab.h"
#include "ui/campaign/WarDialogs.h"
#include "ui/report/Reports.h"
#include "ui/war/Orders.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Room.h"

#include <QBoxLayout>
#include <QMenu>
#include <QTabWidget>

namespace warledger {
namespace {

struct WarOrder {
    QString text;
    QString name;
    std::function<void(Workspace&)> ask;
};

std::vector<WarOrder> warOrders() {
    return {{Text::tr("&March…"), "orderMarch", [](Workspace& at) { askToMarch(at, {}); }},
            {Text::tr("&Food…"), "orderFood", [](Workspace& at) { askForFood(at); }},
            {Text::tr("&Coin…"), "orderCoin", [](Workspace& at) { askForCoin(at); }},
            {Text::tr("&Siege…"), "orderSiege", [](Workspace& at) { askToBesiege(at); }},
            {Text::tr("&Truce or alliance…"), "orderPact", [](Workspace& at) { askForPact(at); }},
            {Text::tr("Si&ghting…"), "orderSighting", [](Workspace& at) { askForSighting(at); }},
            {Text::tr("&Reminder…"), "orderReminder", [](Workspace& at) { askForReminder(at); }}};
}

template <class... Rows>
bool hasAny(const Campaign& campaign) {
    return (!campaign.table<Rows>().isEmpty() || ...);
}

} // namespace

CampaignPage::CampaignPage(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent), m_header(new PageHeader), m_tabs(makeTabs("campaignTabs", tr("Views of the campaign"))) {
    setObjectName("campaignPage");
    const auto addButton = [this](QPushButton* button, const std::function<void()>& run) {
        connect(button, &QPushButton::clicked, this, run);
        m_header->addWidget(button);
    };
    m_nextEvent = makeButton(tr("Next event"), "nextEvent", "play");
    m_nextEvent->setToolTip(tr("Advance to the next thing that needs a decision (F8)"));
    addButton(m_nextEvent, [&workspace] { advanceToNextEvent(workspace); });
    addButton(makeButton(tr("Next day"), "nextDay", "forward"),
              [&workspace] { workspace.check(advanceDate(workspace, workspace.campaign().today() + 1)); });
    QPushButton* advance = makeButton(tr("Advance…"), "advanceDate", "calendar");
    addButton(advance, [&workspace] { askToAdvance(workspace); });
    QPushButton* orders = makeButton(tr("Orders"), "campaignOrders", "campaign");
    orders->setMenu(new QMenu(orders));
    for (const auto& [text, name, ask] : warOrders())
        addOrder(orders->menu(), workspace, text, name, [&workspace, run = ask] { run(workspace); });
    orders->menu()->addSeparator();
    addOrder(orders->menu(), workspace, tr("Situation re&port…"), "situationReport",
             [&workspace] { showReport(workspace, {.kind = ReportKind::Situation}); });
    m_header->addWidget(orders);
    QPushButton* chronicle = makeButton(tr("Chronicle…"), "chronicle", "print");
    addButton(chronicle, [&workspace] { showReport(workspace, {}); });
    QPushButton* rules = makeButton(tr("Set up"), "campaignSetUp", "settings");
    auto* menu = new QMenu(rules);
    menu->addAction(tr("Calendar…"), this, [&workspace] { CalendarDialog(workspace).exec(); });
    menu->addAction(tr("Recovery between battles…"), this, [&workspace] { editRecovery(workspace); });
    menu->addSeparator();
    addOrder(menu, workspace, tr("A place: holder, walls and yield…"), "setUpPlace",
             [&workspace] { editPlace(workspace, {}); });
    addOrder(menu, workspace, tr("A route…"), "setUpRoute", [&workspace] { askForRoute(workspace); });
    addOrder(menu, workspace, tr("A faction…"), "setUpFaction", [&workspace] { editFaction(workspace); });
    addOrder(menu, workspace, tr("Units and pace…"), "setUpMeasures", [&workspace] { editMeasures(workspace); });
    menu->addSeparator();
    menu->addAction(tr("Rename the campaign…"), this, [&workspace] { renameCampaign(workspace); });
    rules->setMenu(menu);
    m_header->addWidget(rules);
    for (QPushButton* button : {advance, chronicle, rules})
        shedTextWhenCramped(button);

    auto* journal = new JournalTab(workspace);
    auto* search = new SearchTab(workspace);
    m_tabs->addTab(new OverviewTab(workspace), tr("Overview"));
    m_tabs->addTab(new MapTab(workspace), tr("War map"));
    m_tabs->addTab(journal, tr("Journal"));
    m_eventsTab = m_tabs->addTab(new EventsTab(workspace), tr("Events"));
    m_accountsTab = m_tabs->addTab(new AccountsTab(workspace), tr("Food and coin"));
    m_tabs->addTab(search, tr("Search"));
    for (int tab = 0; tab < m_tabs->count(); ++tab)
        m_tabs->widget(tab)->layout()->setContentsMargins(0, theme::em(0.8), 0, 0);
    connect(search, &SearchTab::noteChosen, this, [this, journal](NoteId id) {
        m_tabs->setCurrentWidget(journal);
        journal->showNote(id);
    });

    QVBoxLayout* column = makePageLayout(this);
    column->addWidget(m_header);
    column->addWidget(m_tabs, 1);
}

void CampaignPage::open(const Destination&) {
    // Left to Qt, the focus would land on "Next day", where a stray key moves the date.
    m_tabs->setFocus();
}

void CampaignPage::refresh() {
    const QString& title = campaign().settings().title;
    m_header->setTitle(title.isEmpty() ? tr("Campaign") : title);
    m_header->setSubtitle(fill(tr("Today is %1"), campaign().settings().calendar.formatLong(campaign().today())));
    const bool hasEvents = hasAny<MarchOrder, Holding, Siege, Pact, Sighting, Reminder>(campaign());
    const bool hasAccounts = hasAny<AccountEntry, Rate>(campaign());
    m_tabs->setTabVisible(m_eventsTab, hasEvents);
    m_tabs->setTabVisible(m_accountsTab, hasAccounts);
    m_nextEvent->setVisible(hasEvents || hasAccounts);
}

bool CampaignPage::dependsOn(const ChangeSet& changes) const {
    return changes.touches<Settings, MarchOrder, Holding, Siege, Pact, Sighting, Reminder, AccountEntry, Rate>();
}

void addWarActions(Workspace& workspace) {
    workspace.addAction(
        MenuGroup::Campaign, Text::tr("Advance the &date…"), "advanceDateAction",
        [&workspace] { askToAdvance(workspace); }, Qt::CTRL | Qt::Key_D);
    workspace.addAction(
        MenuGroup::Campaign, Text::tr("Advance to the next &event"), "nextEventAction",
        [&workspace] { advanceToNextEvent(workspace); }, Qt::Key_F8);
    workspace.addAction(MenuGroup::Campaign, Text::tr("Ca&lendar…"), "calendarAction",
                        [&workspace] { CalendarDialog(workspace).exec(); });
    workspace.addAction(MenuGroup::Campaign, Text::tr("Reco&very between battles…"), "recoveryAction",
                        [&workspace] { editRecovery(workspace); });
    workspace.addAction(
        MenuGroup::Edit, Text::tr("&Find in the campaign"), "findAction",
        [&workspace] {
            workspace.showSection(Section::Campaign);
            auto* tabs = workspace.window()->findChild<QTabWidget*>("campaignTabs");
            if (auto* search = tabs ? tabs->findChild<SearchTab*>() : nullptr) {
                tabs->setCurrentWidget(search);
                search->setFocus();
            }
        },
        QKeySequence::Find);
}

} // namespace warledger
