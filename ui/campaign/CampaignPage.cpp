#include "ui/campaign/CampaignPage.h"

#include "core/base/Text.h"
#include "core/campaign/war/Letters.h"
#include "core/view/knowledge/Knowledge.h"
#include "ui/campaign/AccountsTab.h"
#include "ui/campaign/CalendarDialog.h"
#include "ui/campaign/DispatchTab.h"
#include "ui/campaign/EventsTab.h"
#include "ui/campaign/JournalTab.h"
#include "ui/campaign/MapTab.h"
#include "ui/campaign/OrdersTab.h"
#include "ui/campaign/OverviewTab.h"
#include "ui/campaign/SearchTab.h"
#include "ui/campaign/WagesTab.h"
#include "ui/campaign/WarDialogs.h"
#include "ui/import/WorldDialog.h"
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

void showOrdersSheet(Workspace& workspace) {
    workspace.showSection(Section::Campaign);
    if (auto* page = workspace.window()->findChild<CampaignPage*>())
        page->showOrders();
}

std::vector<WarOrder> warOrders() {
    return {{Text::tr("&Every army’s orders"), "orderAll", showOrdersSheet},
            {Text::tr("&March…"), "orderMarch", [](Workspace& at) { askToMarch(at, {}); }},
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

/// Whether any row of these tables was not always so.
template <class... Rows>
bool hasChanges(const Campaign& campaign) {
    return (std::ranges::any_of(campaign.table<Rows>(), [](const Rows& row) { return row.day != always; }) || ...);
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
    addOrder(orders->menu(), workspace, tr("&Letter…"), "orderLetter", [&workspace] { askForLetter(workspace); });
    m_letter = orders->menu()->actions().last();
    orders->menu()->addSeparator();
    addOrder(orders->menu(), workspace, tr("Situation re&port…"), "situationReport",
             [this, &workspace] { showReport(workspace, ReportOrder{ReportKind::Situation}.forEdition(m_edition)); });
    m_header->addWidget(orders);
    QPushButton* chronicle = makeButton(tr("Chronicle…"), "chronicle", "print");
    addButton(chronicle, [this, &workspace] { showReport(workspace, ReportOrder().forEdition(m_edition)); });
    QPushButton* rules = makeButton(tr("Set up"), "campaignSetUp", "settings");
    auto* menu = new QMenu(rules);
    addOrder(menu, workspace, tr("Bring in a world or a calendar…"), "setUpWorld",
             [&workspace] { bringInWorld(workspace); });
    menu->addAction(tr("Calendar…"), this, [&workspace] { CalendarDialog(workspace).exec(); });
    menu->addAction(tr("Recovery between battles…"), this, [&workspace] { editRecovery(workspace); });
    addOrder(menu, workspace, tr("Hunger and unpaid wages…"), "setUpHardship",
             [&workspace] { editHardshipRules(workspace); });
    menu->addSeparator();
    addOrder(menu, workspace, tr("Places"), "setUpPlaces", [&workspace] { editPlace(workspace); });
    addOrder(menu, workspace, tr("Routes"), "setUpRoutes", [&workspace] { editRoutes(workspace); });
    addOrder(menu, workspace, tr("Wages and rations"), "setUpWages", [&workspace] { editWages(workspace); });
    addOrder(menu, workspace, tr("A faction…"), "setUpFaction", [&workspace] { editFaction(workspace); });
    addOrder(menu, workspace, tr("Units and pace…"), "setUpMeasures", [&workspace] { editMeasures(workspace); });
    addOrder(menu, workspace, tr("Commanders, scouts and couriers…"), "setUpCommanders",
             [&workspace] { editCommanders(workspace); });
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
    m_ordersTab = m_tabs->addTab(new OrdersTab(workspace), tr("Orders"));
    m_eventsTab = m_tabs->addTab(new EventsTab(workspace), tr("Events"));
    m_accountsTab = m_tabs->addTab(new AccountsTab(workspace), tr("Food and coin"));
    m_wagesTab = m_tabs->addTab(new WagesTab(workspace), tr("Wages"));
    m_dispatchTab = m_tabs->addTab(new DispatchTab(workspace), tr("Dispatches"));
    m_tabs->addTab(search, tr("Search"));
    for (int tab = 0; tab < m_tabs->count(); ++tab)
        m_tabs->widget(tab)->layout()->setContentsMargins(0, theme::em(0.8), 0, 0);
    // A tab that was never shown still has all its controls, and would set the width of the page.
    const auto fitCurrentTab = [this] {
        for (int tab = 0; tab < m_tabs->count(); ++tab)
            m_tabs->widget(tab)->setSizePolicy(
                tab == m_tabs->currentIndex() ? QSizePolicy::Preferred : QSizePolicy::Ignored, QSizePolicy::Preferred);
    };
    fitCurrentTab();
    connect(m_tabs, &QTabWidget::currentChanged, this, fitCurrentTab);
    connect(search, &SearchTab::noteChosen, this, [this, journal](NoteId id) {
        m_tabs->setCurrentWidget(journal);
        journal->showNote(id);
    });

    m_viewAs = makeButton(tr("View as…"), "viewAs", "hidden");
    m_viewAs->setFlat(true);
    m_viewAs->setMenu(new QMenu(m_viewAs));
    connect(m_viewAs->menu(), &QMenu::aboutToShow, this, &CampaignPage::listEditions);
    m_tabs->setCornerWidget(m_viewAs);
    m_viewing = named(new Notice, "viewingAs", {});
    m_viewing->setClosable(false);

    QVBoxLayout* column = makePageLayout(this);
    column->addWidget(m_header);
    column->addWidget(m_viewing);
    column->addWidget(m_tabs, 1);
}

void CampaignPage::open(const Destination& destination) {
    if (destination.sheet != WarSheet::None) {
        const bool isWages = destination.sheet == WarSheet::Wages;
        m_showsWages = m_showsWages || isWages;
        viewAs(Audience::Gm);
        Page* tab = isWages ? static_cast<Page*>(findChild<WagesTab*>()) : findChild<MapTab*>();
        m_tabs->setCurrentWidget(tab);
        return tab->open(destination);
    }
    // Left to Qt, the focus would land on "Next day", where a stray key moves the date.
    m_tabs->setFocus();
}

void CampaignPage::showOrders() {
    viewAs(Audience::Gm);
    m_tabs->setTabVisible(m_ordersTab, true);
    m_tabs->setCurrentIndex(m_ordersTab);
    findChild<OrdersTab*>()->startOrders();
}

void CampaignPage::listEditions() {
    QMenu* menu = m_viewAs->menu();
    menu->clear();
    const auto add = [&](QMenu* to, const QString& text, Edition edition, const QIcon& icon = {}) {
        QAction* action = to->addAction(icon, menuText(text), this, [this, edition] { viewAs(edition); });
        action->setCheckable(true);
        action->setChecked(edition == m_edition);
    };
    add(menu, tr("The GM"), Audience::Gm);
    add(menu, tr("All the players"), Audience::Players);
    menu->addSeparator();
    for (const Faction* faction : factionsWithEditions(campaign()))
        add(menu, faction->name, Edition(faction->id), swatchIcon(QColor(faction->colour)));
    menu->addSeparator();
    qDeleteAll(menu->findChildren<QMenu*>());
    auto* others = new QMenu(commandersOf(campaign()).empty() ? tr("One hero") : tr("Another hero"), menu);
    for (const Hero& hero : campaign().heroes()) {
        if (!hero.retired)
            add(campaign().table<Commander>().find(hero.id) ? menu : others, hero.name, Edition(hero.id));
    }
    if (!others->isEmpty())
        menu->addMenu(others);
}

void CampaignPage::viewAs(Edition edition) {
    m_edition = edition;
    invalidate();
}

void CampaignPage::refresh() {
    const QString reader = readerOf(campaign(), m_edition);
    if ((m_edition.faction || m_edition.commander) && reader.isEmpty())
        m_edition = Audience::Players;
    const bool isGm = m_edition.audience == Audience::Gm;
    const QString title = knowledgeOf(campaign(), m_edition).campaign().settings().title;
    m_header->setTitle(title.isEmpty() ? tr("Campaign") : title);
    m_header->setSubtitle(fill(tr("Today is %1"), campaign().settings().calendar.formatLong(campaign().today())));
    const QString viewing = !reader.isEmpty() ? fill(tr("This is the war as %1 knows it."), reader)
                                              : tr("This is the war as all the players know it.");
    m_viewing->showNotice(isGm ? QString() : viewing, NoticeKind::Information, tr("Back to the GM’s view"),
                          [this] { viewAs(Audience::Gm); });
    m_viewAs->setVisible(!isGm || hasAny<Commander>(campaign()) || !factionsWithEditions(campaign()).empty());

    const bool hasEvents = hasAny<MarchOrder, SupplyOrder, Hardship, Holding, Siege, Pact, Sighting, Letter,
                                  MissedSighting, Dismissal, Reminder, Retirement>(campaign()) ||
                           hasChanges<Allegiance, Home, Walls>(campaign());
    const bool hasMarches = hasAny<MarchOrder, Route>(campaign()) || m_tabs->currentIndex() == m_ordersTab;
    const bool hasAccounts = hasAny<AccountEntry, Rate, SupplyOrder>(campaign());
    for (int index = 0; index < m_tabs->count(); ++index) {
        auto* tab = dynamic_cast<EditionTab*>(m_tabs->widget(index));
        if (tab)
            tab->setEdition(m_edition);
        const bool isInUse = index == m_ordersTab   ? hasMarches
                             : index == m_eventsTab ? hasEvents || !isGm
                                                    : index != m_accountsTab || hasAccounts;
        if (!isGm && !tab && m_tabs->currentIndex() == index)
            m_tabs->setCurrentIndex(0);
        m_tabs->setTabVisible(index, isInUse && (isGm || tab) && (index != m_wagesTab || m_showsWages) &&
                                         (index != m_dispatchTab || hasAny<Commander>(campaign())));
    }
    m_letter->setVisible(hasAny<Commander, Letter>(campaign()));
    m_nextEvent->setVisible(hasEvents || hasAccounts);
}

void addWarActions(Workspace& workspace) {
    workspace.addAction(
        MenuGroup::Campaign, Text::tr("Advance the &date…"), "advanceDateAction",
        [&workspace] { askToAdvance(workspace); }, Qt::CTRL | Qt::Key_D);
    workspace.addAction(
        MenuGroup::Campaign, Text::tr("Advance to the next &event"), "nextEventAction",
        [&workspace] { advanceToNextEvent(workspace); }, Qt::Key_F8);
    workspace.addAction(
        MenuGroup::Campaign, Text::tr("Every army’s &orders"), "ordersSheetAction",
        [&workspace] { showOrdersSheet(workspace); }, Qt::CTRL | Qt::Key_M);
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
