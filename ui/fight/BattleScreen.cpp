// How the battle screen follows its battle. BattleScreenKeys.cpp has its keyboard.

#include "ui/fight/BattleScreen.h"

#include "core/base/Text.h"
#include "core/battle/Outcome.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Wording.h"
#include "ui/fight/BattleHeader.h"
#include "ui/fight/BattleRecordView.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/CardPanel.h"
#include "ui/fight/DieFocus.h"
#include "ui/fight/KeyRow.h"
#include "ui/fight/ToolRow.h"
#include "ui/fight/aftermath/AftermathSummary.h"
#include "ui/fight/aftermath/AftermathView.h"
#include "ui/fight/aftermath/RecoveryView.h"
#include "ui/fight/overrule/Overrulings.h"
#include "ui/fight/tracker/TrackerPane.h"
#include "ui/odds/OddsViews.h"
#include "ui/players/PlayerScreenControls.h"
#include "ui/preferences/Preferences.h"
#include "ui/report/Reports.h"
#include "ui/report/TimelineWidget.h"
#include "ui/theme/Zoom.h"
#include "ui/widgets/Room.h"
#include "ui/workspace/SystemUi.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QShowEvent>
#include <QSplitter>
#include <QTimer>

namespace warledger {

BattleScreen::BattleScreen(Workspace& workspace, BattleId id, const Battle& battle, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_session(new BattleSession(workspace.document(), id, battle, this)),
      m_viewer(workspace.campaign(), Audience::Gm), m_told(battle) {
    setObjectName("battleScreen");
    // Before any die field connects, so that a step's view is retired before its fields hear of the next step.
    connect(m_session, &BattleSession::changed, this, &BattleScreen::refresh);
    connect(m_session, &BattleSession::settled, this, &BattleScreen::focusNext);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(theme::em(0.3));
    m_header = new BattleHeader;
    m_odds = new OddsStrip;
    m_header->setCentre(m_odds);
    column->addWidget(m_header);
    m_tools = new ToolRow(*this);
    column->addWidget(m_tools);
    connectTools();
    auto* body = new QHBoxLayout;
    body->setSpacing(theme::em(0.8));
    column->addLayout(body, 1);

    m_split = new QSplitter(Qt::Vertical);
    m_split->setChildrenCollapsible(false);
    body->addWidget(m_split, 11);
    auto* table = new QWidget;
    m_split->addWidget(table);
    auto* rows = new QVBoxLayout(table);
    rows->setContentsMargins({});
    rows->setSpacing(theme::em(0.3));
    m_stageHost = new QWidget;
    m_stageHost->setFocusPolicy(Qt::ClickFocus);
    m_stageHost->installEventFilter(this);
    (new QVBoxLayout(m_stageHost))->setContentsMargins({});
    m_scroll = makeScrolling(m_stageHost);
    m_scroll->setObjectName("battleStage");
    m_scroll->setFocusPolicy(Qt::NoFocus);
    rows->addWidget(m_scroll, 1);
    m_panel = uiOf(battle.system()).makePanel(*m_session, m_stageHost);
    if (!m_panel)
        m_panel = new CardPanel(*m_session, m_stageHost);
    m_stageHost->layout()->addWidget(m_panel);
    connect(m_panel, &BattlePanel::choicesChanged, this, [this] {
        m_error->dismiss();
        refreshKeys();
    });
    m_error = new ErrorLine;
    m_error->setObjectName("battleError");
    rows->addWidget(m_error);
    m_keys = new KeyRow(*this, *m_session, *m_panel);
    m_keys->nextButton()->installEventFilter(this);
    connect(m_keys, &KeyRow::applyWanted, this, &BattleScreen::applyAftermath);
    rows->addWidget(m_keys);

    m_timeline = new TimelineWidget;
    m_split->addWidget(m_timeline);
    m_record = new BattleRecordView(*m_session);
    m_tracker = new TrackerPane(*m_session);
    m_column = new QWidget;
    m_column->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* beside = new QVBoxLayout(m_column);
    beside->setContentsMargins({});
    beside->addWidget(m_tracker);
    beside->addWidget(m_record, 1);
    body->addWidget(m_column, 4);
    connect(m_tracker, &TrackerPane::left, this, &BattleScreen::leaveTracker);
    connect(m_tracker, &TrackerPane::closeWanted, this, [this] {
        m_wantsTracker = false;
        arrangeColumn();
    });

    connect(m_split, &QSplitter::splitterMoved, this,
            [this] { Preferences::instance().setLayout(layoutKey("split"), m_split->saveState()); });
    connect(m_session, &BattleSession::refused, this, [this](const QString& reason) { m_error->showError(reason); });
    connect(&workspace.document(), &Document::changed, this, &BattleScreen::followCampaign);
    connect(&Preferences::instance(), &Preferences::changed, this, &BattleScreen::arrange);
    followRoom(this, [this](bool /*cramped*/) { arrange(); });
    refresh();
}

void BattleScreen::connectTools() {
    connect(m_tools, &ToolRow::backWanted, this, [this] { m_session->tell(m_session->stepBack()); });
    connect(m_tools, &ToolRow::forwardWanted, this, [this] { m_session->tell(m_session->stepForward()); });
    connect(m_tools, &ToolRow::partSwitched, this, [this](const QString& part, bool shown) {
        Preferences::instance().setLayout(layoutKey(part), shown);
        if (part == "rule")
            Preferences::instance().setShowRuleHelp(shown);
        arrange();
    });
    connect(m_tools, &ToolRow::trackerWanted, this, &BattleScreen::switchToTracker);
    connect(m_tools, &ToolRow::playersWanted, this, [this] { showPlayerScreen(m_workspace); });
    connect(m_tools, &ToolRow::overruleWanted, this, [this](QMenu& menu) {
        fillOverruleMenu(menu, *m_session, *m_panel, rollInHand(*m_stageHost, battle(), m_panel->rollToCome()));
    });
    connect(m_tools, &ToolRow::modifierWanted, this, [this] {
        if (!battle().isOver())
            askForModifier(*m_session, *m_panel, rollInHand(*m_stageHost, battle(), m_panel->rollToCome()));
    });
    connect(m_tools, &ToolRow::taleWanted, this, [this] { showTale(m_workspace, m_session->id()); });
    connect(m_tools, &ToolRow::reportWanted, this,
            [this] { showReport(m_workspace, {.kind = ReportKind::Battle, .battle = m_session->id()}); });
}

void BattleScreen::refreshKeys() {
    m_keys->refresh(m_stage.value_or(Stage::Fighting), *m_stageHost);
    const auto stepAt = [this](bool any, int position) {
        return any ? std::optional(describeStep(battle(), position)) : std::nullopt;
    };
    m_tools->showSteps(stepAt(battle().canUndo(), battle().cursor() - 1),
                       stepAt(battle().canRedo(), battle().cursor()));
}

BattleStage BattleScreen::stageNow() const {
    const BattleRecord* record = m_workspace.campaign().find(battleId());
    if (battle().isOver())
        return record && record->isDecided() ? Stage::Record : Stage::Aftermath;
    return battle().phase() == Phase::Recovery && !uiOf(battle().system()).panelShowsRecovery ? Stage::Recovery
                                                                                              : Stage::Fighting;
}

QString BattleScreen::layoutKey(const QString& part) const {
    const char* stage = m_stage == Stage::Record ? "record" : m_stage == Stage::Aftermath ? "aftermath" : "fighting";
    return fill(isCramped(*this) ? "battle/cramped/%1/%2" : "battle/%1/%2", QString(stage), part);
}

void BattleScreen::followCampaign() {
    const BattleRecord* record = m_workspace.campaign().find(battleId());
    m_stale = !isVisible();
    if (m_stale || !record || !record->hasLog())
        return;
    m_viewer = BattleViewer(m_workspace.campaign(), Audience::Gm);
    // The button that reopens a battle lies outside the screen, and goes away with the keyboard on it.
    const bool isReopened = m_stage == Stage::Record && stageNow() != Stage::Record;
    if (m_stage == Stage::Record)
        m_stage.reset();
    // Each edit of the aftermath is a change of the campaign, and must leave the keyboard where it is.
    const bool isEditing = m_stage == Stage::Aftermath && stageNow() == Stage::Aftermath;
    refresh();
    if (isReopened || (!isEditing && isAncestorOf(window()->focusWidget())))
        focusNext();
}

void BattleScreen::refresh() {
    m_error->dismiss();
    m_panel->refresh();
    if (m_stage != stageNow())
        enterStage(stageNow());
    m_header->showBattle(battle());
    m_odds->setVisible(m_stage == Stage::Fighting);
    if (m_stage == Stage::Fighting)
        m_odds->setBattle(battle());
    refreshStory();

    QStringList names;
    if (const std::optional<OwnSteps> own = battle().rules().ownSteps(battle())) {
        m_tools->steps().setSteps(battle().progress().ending ? m_view.headline : fill(tr("Round %1"), battle().round()),
                                  own->names, own->current);
    } else if (m_stage == Stage::Fighting) {
        for (const Phase step : stepsOf(battle()))
            names << label(step);
        m_tools->steps().setSteps(fill(tr("Round %1"), battle().round()), names,
                                  names.indexOf(label(battle().phase())));
    } else {
        if (m_stage != Stage::Record)
            names << (m_stage == Stage::Recovery ? label(Phase::Recovery) : tr("Aftermath"));
        m_tools->steps().setSteps(m_view.headline, names, names.size() - 1);
    }
    m_record->showModifiers();
    arrangeColumn();
    theme::setZoom(*this, zoomNow());
    refreshKeys();
}

void BattleScreen::enterStage(Stage stage) {
    if (std::exchange(m_stage, stage) != stage)
        m_wantsTracker.reset();
    if (QWidget* old = std::exchange(m_stageView, nullptr)) {
        retire(*old, *m_session);
        m_stageHost->layout()->removeWidget(old);
    }
    const Campaign& campaign = m_workspace.campaign();
    if (stage == Stage::Recovery)
        m_stageView = new RecoveryView(*m_session);
    else if (stage == Stage::Aftermath)
        m_stageView = new AftermathView(m_workspace, *m_session);
    else if (stage == Stage::Record)
        m_stageView = makeAftermathSummary(campaign, appliedAftermath(campaign, battleId(), battle().forces()));
    if (m_stageView && m_panel->isAncestorOf(window()->focusWidget()))
        m_stageHost->setFocus();
    m_panel->setVisible(!m_stageView);
    if (m_stageView) {
        m_stageHost->layout()->addWidget(m_stageView);
        m_stageView->show();
    }
    tabThrough(*m_stageHost);
    m_keys->setVisible(stage != Stage::Record);
    m_tools->setStage(stage);
    arrange();
}

void BattleScreen::arrange() {
    const Preferences& liked = Preferences::instance();
    const auto shown = [&](const QString& part, bool atFirst) {
        const QVariant stored = liked.layout(layoutKey(part));
        return stored.isValid() ? stored.toBool() : atFirst;
    };
    // With large text on a small screen, the dice need the room more.
    const bool roomy = window()->height() >= theme::em(42);
    const bool wide = !isCramped(*this);
    m_tools->setShown(
        {.rule = liked.showRuleHelp() && (wide || shown("rule", false)),
         .log = shown("log", wide && !battle().isOver()),
         .timeline = shown("timeline", m_stage == Stage::Record || (m_stage != Stage::Aftermath && roomy))});
    theme::setZoom(*this, zoomNow());
    arrangeColumn();

    if (m_tools->shown().timeline && m_timeline->isHidden() && !m_view.rounds.empty())
        m_timeline->setBattle(battle(), m_view);
    m_timeline->setVisible(m_tools->shown().timeline);
    const bool large = m_stage == Stage::Record;
    m_split->setStretchFactor(0, large ? 0 : 1);
    m_split->setStretchFactor(1, large ? 1 : 0);
    if (!m_split->restoreState(liked.layout(layoutKey("split")).toByteArray())) {
        const int summary = std::clamp(m_stageHost->heightForWidth(m_split->width()), theme::em(6), theme::em(9.5));
        const int small =
            large ? summary : theme::em(m_stage == Stage::Fighting ? uiOf(battle().system()).timelineEms : 11, *this);
        const int rest = std::max(theme::em(20), m_split->height() - small - m_split->handleWidth());
        // On a tall screen the timeline takes what the dice do not need, so that they stay near their sums.
        // A field of units can use more of it than a list of heroes can.
        const int needed =
            std::max(theme::em(battle().forces().units.empty() ? 33 : 42, *this), m_stageHost->sizeHint().height());
        const int spare = m_stage == Stage::Fighting ? std::max(0, rest - needed) : 0;
        m_split->setSizes(large ? QList{small, rest} : QList{rest - spare, small + spare});
    }
}

void BattleScreen::arrangeColumn() {
    const Tracker& tracker = battle().tracker();
    const bool hasKeyboard = m_tracker->isAncestorOf(window()->focusWidget());
    const bool tracks = m_stage != Stage::Record && !tracker.isDuel() &&
                        m_wantsTracker.value_or(m_stage == Stage::Fighting && !tracker.fight.members.empty());
    // The rule gives way to the tracker, and the log keeps what the fighters leave.
    const bool rule = m_tools->shown().rule && !battle().isOver() && !tracks;
    const int rows = static_cast<int>(tracker.fight.members.size());
    const int wanted = theme::em(11.5 + 2 * rows, *this);
    const bool log = m_tools->shown().log && (!tracks || m_column->height() >= wanted + theme::em(4));
    m_tracker->setMinimumHeight(rows > 0 && log ? wanted : 0);
    m_tracker->setSizePolicy(QSizePolicy::Preferred, rows > 0 ? QSizePolicy::Preferred : QSizePolicy::Maximum);
    static_cast<QBoxLayout*>(m_column->layout())->setStretchFactor(m_record, log || rule || rows == 0 ? 1 : 0);
    static_cast<QBoxLayout*>(m_column->layout())->setStretchFactor(m_tracker, log || rows == 0 ? 0 : 1);
    m_column->setMinimumWidth(theme::em(tracks ? 18 : 16));
    m_tracker->setVisible(tracks);
    m_record->showRule(rule);
    m_record->setLogVisible(log);
    m_column->setVisible(tracks || log || rule);
    if (hasKeyboard && !tracks)
        leaveTracker();
}

double BattleScreen::zoomNow() const {
    // A laptop's window is about 97 by 50 ems. The text grows more slowly than the room, so that more fits as well.
    const double room = std::min(window()->width() / 97.0, window()->height() / 50.0) / theme::em();
    return m_stage == Stage::Fighting ? std::clamp(1 + std::floor((room - 1) * 7) / 10, 1.0, 2.0) : 1;
}

void BattleScreen::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    // Afterwards, since the text's size and the room for it depend on each other.
    QTimer::singleShot(0, this,
                       [this] { qFuzzyCompare(zoomNow(), theme::zoomOf(*this)) ? arrangeColumn() : arrange(); });
}

void BattleScreen::refreshStory() {
    // The rounds before the first entry that has changed are the same, so their sentences are kept.
    const auto changed = std::ranges::mismatch(m_told.entries(), battle().entries()).in2;
    const int same = changed == battle().entries().begin() ? 0 : (*std::prev(changed))->round;
    m_told = battle();
    const int fresh = std::max(1, std::min(m_view.round, same) - 1);
    BattleView view = m_viewer(battleId(), battle(), fresh);
    for (std::size_t round = 0; round + 1 < static_cast<std::size_t>(fresh); ++round)
        view.rounds[round] = std::move(m_view.rounds[round]);
    m_view = std::move(view);
    m_record->showLog(m_view);
    if (m_tools->shown().timeline)
        m_timeline->setBattle(battle(), m_view);
}

void BattleScreen::applyAftermath() {
    if (auto* view = qobject_cast<AftermathView*>(m_stageView))
        m_session->tell(view->apply());
}

void BattleScreen::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    if (event->spontaneous())
        return;
    if (m_stale)
        followCampaign();
    m_workspace.setBattleOnScreen(battleId());
    // Once the page that holds the screen has been laid out and has placed the keyboard.
    QTimer::singleShot(0, this, [this] {
        arrange();
        focusNext();
    });
}

void BattleScreen::hideEvent(QHideEvent* event) {
    QWidget::hideEvent(event);
    // The table keeps its battle while the GM looks something up on another page.
    const BattleRecord* record = m_workspace.campaign().find(battleId());
    if (!event->spontaneous() && window()->isVisible() && m_workspace.battleOnScreen() == battleId() &&
        (record == nullptr || record->status != BattleStatus::UnderWay))
        m_workspace.setBattleOnScreen({});
}

} // namespace warledger
