#include "ui/campaign/CampaignPage.h"

#include "core/base/Text.h"
#include "ui/campaign/CalendarDialog.h"
#include "ui/campaign/JournalTab.h"
#include "ui/campaign/MapTab.h"
#include "ui/campaign/OverviewTab.h"
#include "ui/campaign/SearchTab.h"
#include "ui/campaign/WarDialogs.h"
#include "ui/report/Reports.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"

#include <QBoxLayout>
#include <QMenu>
#include <QTabWidget>

namespace warledger {

CampaignPage::CampaignPage(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent), m_header(new PageHeader), m_tabs(makeTabs("campaignTabs", tr("Views of the campaign"))) {
    setObjectName("campaignPage");
    const auto addButton = [this](QPushButton* button, const std::function<void()>& run) {
        connect(button, &QPushButton::clicked, this, run);
        m_header->addWidget(button);
    };
    addButton(makeButton(tr("Next day"), "nextDay", "forward"),
              [&workspace] { workspace.check(advanceDate(workspace, workspace.campaign().today() + 1)); });
    addButton(makeButton(tr("Advance…"), "advanceDate", "calendar"), [&workspace] { askToAdvance(workspace); });
    addButton(makeButton(tr("Chronicle…"), "chronicle", "print"), [&workspace] { showReport(workspace, {}); });
    QPushButton* rules = makeButton(tr("Set up"), "campaignSetUp", "settings");
    auto* menu = new QMenu(rules);
    menu->addAction(tr("Calendar…"), this, [&workspace] { CalendarDialog(workspace).exec(); });
    menu->addAction(tr("Recovery between battles…"), this, [&workspace] { editRecovery(workspace); });
    menu->addAction(tr("Rename the campaign…"), this, [&workspace] { renameCampaign(workspace); });
    rules->setMenu(menu);
    m_header->addWidget(rules);

    auto* journal = new JournalTab(workspace);
    auto* search = new SearchTab(workspace);
    m_tabs->addTab(new OverviewTab(workspace), tr("Overview"));
    m_tabs->addTab(new MapTab(workspace), tr("War map"));
    m_tabs->addTab(journal, tr("Journal"));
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
    m_header->setSubtitle(fill(tr("Today is %1"), campaign().dateText(campaign().today())));
}

bool CampaignPage::dependsOn(const ChangeSet& changes) const {
    return changes.touches<Settings>();
}

void addWarActions(Workspace& workspace) {
    workspace.addAction(
        MenuGroup::Campaign, Text::tr("Advance the &date…"), "advanceDateAction",
        [&workspace] { askToAdvance(workspace); }, Qt::CTRL | Qt::Key_D);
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
