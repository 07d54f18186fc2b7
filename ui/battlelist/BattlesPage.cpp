#include "ui/battlelist/BattlesPage.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Flags.h"
#include "ui/battlelist/BattleCommands.h"
#include "ui/battlelist/BattleList.h"
#include "ui/fight/BattleScreen.h"
#include "ui/setup/FormParts.h"
#include "ui/setup/ResultForm.h"
#include "ui/setup/SetupForm.h"
#include "ui/war/AfterBattle.h"
#include "ui/widgets/Controls.h"

#include <QHBoxLayout>
#include <QMenu>
#include <QPointer>
#include <QStackedLayout>

namespace warledger {

BattlesPage::BattlesPage(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent), m_stack(new QStackedLayout(this)), m_list(new BattleList(workspace)),
      m_opened(new QWidget), m_flag(new Notice) {
    setObjectName("battlesPage");
    m_flag->setObjectName("battleFlag");
    auto* column = new QVBoxLayout(m_opened);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeBar());
    m_stack->addWidget(m_list);
    m_stack->addWidget(m_opened);
    workspace.setBattleInView(
        [page = QPointer(this)] { return page && page->isVisible() ? page->m_battle : BattleId(); });
}

QWidget* BattlesPage::makeBar() {
    QPushButton* back = makeButton(tr("All battles"), "allBattles", "back");
    back->setShortcut(QKeySequence::Back);
    connect(back, &QPushButton::clicked, this, [this] { showBattle({}); });
    m_name = new ElidingLabel({}, TextRole::Strong);
    m_name->setObjectName("openBattleName");
    m_occasion = new ElidingLabel({}, TextRole::Body, Tone::Muted);
    m_occasion->setObjectName("battleOccasion");
    m_reopen = makeButton(tr("Reopen…"), "reopen", "undo");
    connect(m_reopen, &QPushButton::clicked, this, [this] { askToReopenBattle(workspace(), m_battle); });
    QPushButton* commands = makeButton(tr("This battle"), "battleMenu");
    auto* menu = new QMenu(commands);
    commands->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        addBattleCommands(*menu, workspace(), m_battle);
        if (const BattleRecord* record = campaign().find(m_battle); record && !record->acceptedFlags.empty())
            menu->addAction(tr("Flag it again"), &workspace(), [&place = workspace(), id = m_battle] {
                place.check(place.document().change(tr("Flag the battle again"),
                                                    [id](Campaign& war) { return restoreFlags(war, id); }));
            });
    });

    auto* bar = new QWidget;
    QVBoxLayout* column = makePageLayout(bar);
    const int margin = column->contentsMargins().left();
    column->setContentsMargins(margin, theme::em(0.3), margin, theme::em(0.2));
    column->setSpacing(theme::em(0.2));
    auto* row = new QHBoxLayout;
    row->setSpacing(theme::em(0.7));
    column->addLayout(row);
    row->addWidget(back);
    row->addWidget(m_name);
    row->addWidget(m_occasion);
    row->addStretch();
    row->addWidget(m_reopen);
    row->addWidget(commands);
    column->addWidget(m_flag);
    m_consequences = new AfterBattle(workspace(), bar);
    column->addWidget(m_consequences);
    for (QPushButton* button : {back, m_reopen, commands})
        button->setFlat(true);
    return bar;
}

void BattlesPage::open(const Destination& destination) {
    if (destination.newBattle) {
        const Result<BattleId> planned = Plan::create(document(), destination.army);
        if (workspace().check(planned))
            showBattle(*planned);
    } else if (destination.battle) {
        showBattle(destination.battle);
    } else if (!m_battle) {
        m_list->setFocus();
    }
}

void BattlesPage::showBattle(BattleId battle) {
    if (battle == m_battle)
        return;
    const BattleId left = m_battle;
    showView(View::None);
    m_battle = battle;
    m_flaggedBefore.reset();
    refresh();
    if (!m_battle) {
        m_list->select(left);
        m_list->setFocus();
    }
}

void BattlesPage::refresh() {
    const BattleRecord* record = campaign().find(m_battle);
    if (!record) {
        m_battle = {};
        showView(View::None);
        m_stack->setCurrentWidget(m_list);
        return;
    }
    showBar(*record);
    m_consequences->showBattle(m_battle);
    tellOfNewFlags(*record);
    m_stack->setCurrentWidget(m_opened);
    showView(record->hasLog() ? View::Screen : record->isDecided() ? View::Result : View::Setup);
}

void BattlesPage::showView(View view) {
    if (view == m_view)
        return;
    m_view = view;
    // Later, since the change may have come from one of its own buttons.
    if (QWidget* old = std::exchange(m_content, nullptr)) {
        old->hide();
        old->deleteLater();
    }
    switch (view) {
    case View::None: return;
    case View::Screen: m_content = makeScreen(); break;
    case View::Result: m_content = new ResultView(workspace(), m_battle, m_opened); break;
    case View::Setup: {
        auto* form = new SetupForm(workspace(), m_battle, m_opened);
        connect(form, &SetupForm::leftForLater, this, [this] { showBattle({}); });
        m_content = form;
    }
    }
    static_cast<QVBoxLayout*>(m_opened->layout())->addWidget(m_content, 1);
    m_content->show();
    if (view != View::Screen)
        m_content->setFocus();
}

QWidget* BattlesPage::makeScreen() {
    const Result<Battle> battle = document().battle(m_battle);
    if (!battle) {
        auto* hint = new EmptyHint("warning", tr("This battle cannot be opened"), battle.error().message, m_opened);
        const auto tryAgain = [this] {
            showView(View::None);
            refresh();
        };
        connect(&document(), &Document::battleChanged, hint, tryAgain, Qt::QueuedConnection);
        return hint;
    }
    auto* screen = new BattleScreen(workspace(), m_battle, *battle, m_opened);
    screen->setContentsMargins(theme::em(1), 0, theme::em(1), theme::em(0.5));
    return screen;
}

void BattlesPage::showBar(const BattleRecord& record) {
    QStringList parts;
    if (record.status == BattleStatus::Planned)
        parts << tr("Setting up: every change is saved as you make it");
    else
        parts << campaign().dateText(record.day) << campaign().nameOf(record.place) << label(record.status);
    if (record.hidden)
        parts << tr("Hidden from the players");
    parts.removeAll(QString());
    m_name->setText(record.name);
    m_name->setVisible(record.hasLog()); // the other views show it themselves
    m_occasion->setText(parts.join(" · "));
    m_reopen->setVisible(record.isDecided());

    const QStringList flags = flagsOf(campaign(), record.id);
    if (flags.isEmpty())
        return m_flag->hide();
    const auto accept = [this, flags, id = record.id] {
        if (confirm(window(), tr("Let this battle stand as it is?"),
                    firstLines(flags, 20) + "\n\n" +
                        tr("It keeps its forces, dice and losses. It is flagged again only if a later change causes a "
                           "new problem."),
                    tr("Accept")))
            workspace().check(
                document().change(tr("Accept the flag"), [id](Campaign& war) { return acceptFlags(war, id); }));
    };
    m_flag->showNotice(fill(tr("Flagged, because you changed something before it. %1"), flags.first()),
                       NoticeKind::Warning,
                       flags.size() > 1 ? fill(tr("See or accept all %1…"), flags.size()) : tr("Accept…"), accept);
}

void BattlesPage::tellOfNewFlags(const BattleRecord& record) {
    if (!record.isDecided()) {
        m_flaggedBefore = flaggedBattles(campaign());
        return;
    }
    const std::optional<std::vector<BattleId>> before = std::exchange(m_flaggedBefore, std::nullopt);
    QStringList names;
    for (const BattleId other : before ? flaggedBattles(campaign()) : std::vector<BattleId>())
        if (other != record.id && std::ranges::count(*before, other) == 0)
            names << campaign().nameOf(other);
    if (!names.isEmpty())
        workspace().notify(
            fill(tr("After this, later battles used troops or heroes who were not there. Now flagged: %1."),
                 names.join(", ")),
            NoticeKind::Warning);
}

} // namespace warledger
