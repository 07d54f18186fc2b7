#include "ui/fight/tracker/TrackerPane.h"

#include "core/base/Text.h"
#include "core/campaign/Document.h"
#include "core/view/Words.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/MissionChoices.h"
#include "ui/fight/tracker/FighterList.h"
#include "ui/widgets/Controls.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QScrollArea>

namespace warledger {

TrackerPane::TrackerPane(BattleSession& session)
    : Card(tr("The heroes' fight")), m_session(session), m_list(new FighterList(session, false)),
      m_area(makeScrolling(m_list)), m_mission(makeButton({}, "trackerMission")),
      m_line(named(new QLineEdit, "trackerLine", tr("Foes or heroes who join the fight"))),
      m_nextTurn(makeButton(tr("Next turn"), "nextTurn")), m_hint(makeNote()) {
    setObjectName("tracker");
    layout()->setContentsMargins(theme::em(0.4), theme::em(0.2), theme::em(0.4), theme::em(0.4));
    body()->setSpacing(theme::em(0.2));
    const auto giveMenu = [](QPushButton* button, const std::function<void(QMenu&)>& offer) {
        auto* menu = new QMenu(button);
        button->setMenu(menu);
        button->setFocusPolicy(Qt::TabFocus);
        connect(menu, &QMenu::aboutToShow, menu, [menu, offer] {
            menu->clear();
            offer(*menu);
        });
    };
    QPushButton* more = makeIconButton("more", tr("Add a hero, or end the fight"), "trackerMore");
    giveMenu(more, [this](QMenu& menu) { offerMore(menu); });
    giveMenu(m_mission, [this](QMenu& menu) { addMissionChoices(menu, m_session); });
    theme::setTextRole(m_mission, TextRole::Small);
    QPushButton* close = makeIconButton("close", tr("Hide the tracker. T brings it back."), "closeTracker");
    close->setFocusPolicy(Qt::TabFocus);
    addHeaderWidget(more);
    addHeaderWidget(close);

    m_area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_area->setMinimumHeight(theme::em(5));
    m_line->setPlaceholderText(tr("Add: 4 ogres"));
    m_line->setMaxLength(400);
    m_line->installEventFilter(this);
    m_list->installEventFilter(this);
    m_nextTurn->setFocusPolicy(Qt::NoFocus);
    m_nextTurn->setToolTip(tr("Next turn (Space)"));
    m_hint->setObjectName("trackerHint");
    auto* row = new QHBoxLayout;
    row->addWidget(m_line, 1);
    row->addWidget(m_nextTurn);
    body()->addWidget(m_area, 1);
    body()->addLayout(row);
    body()->addWidget(m_hint);
    body()->addWidget(m_mission);
    setTabOrder(m_list, m_line);

    connect(close, &QPushButton::clicked, this, &TrackerPane::closeWanted);
    connect(m_list, &FighterList::left, this, &TrackerPane::left);
    connect(m_list, &FighterList::cursorMoved, this,
            [this](const QRect& at) { m_area->ensureVisible(0, at.center().y(), 0, at.height()); });
    connect(m_nextTurn, &QPushButton::clicked, this, [this] {
        m_list->setFocus();
        m_list->passTurn();
    });
    connect(m_line, &QLineEdit::textChanged, this, &TrackerPane::showHint);
    connect(&session, &BattleSession::changed, this, &TrackerPane::refresh);
    refresh();
}

void TrackerPane::enter() {
    if (battle().tracker().fight.members.empty())
        m_line->setFocus(Qt::TabFocusReason);
    else
        m_list->enter(false);
}

void TrackerPane::refresh() {
    const Fight& fight = battle().tracker().fight;
    const bool isEmpty = fight.members.empty();
    setHeading(isEmpty ? tr("The heroes' fight") : fill(tr("Fight · round %1"), fight.round));
    if (isEmpty && m_area->isAncestorOf(window()->focusWidget()))
        m_line->setFocus();
    m_area->setVisible(!isEmpty);
    m_nextTurn->setVisible(!isEmpty);
    m_nextTurn->setEnabled(!fight.isRoundDone);
    m_mission->setVisible(hasMission(battle()));
    if (hasMission(battle())) {
        const MissionStatus status = missionStatusOf(battle());
        m_mission->setText(status == MissionStatus::Won    ? tr("The mission is won")
                           : status == MissionStatus::Lost ? tr("The mission is lost")
                                                           : tr("Mission won or lost?"));
        m_mission->setToolTip(toolTipText(battle().setup().mission.value_or(Mission()).name));
        theme::setPrimary(m_mission, status == MissionStatus::Open && winnerOfFight(battle()));
    }
    showHint();
}

Result<TypedFighters> TrackerPane::typed() const {
    const bool isFirst = battle().tracker().fight.members.empty();
    const std::vector<HeroIx> likely = isFirst ? likelyFighters(battle()) : std::vector<HeroIx>();
    Result<TypedFighters> read = m_line->text().trimmed().isEmpty() && !likely.empty()
                                     ? TypedFighters()
                                     : readTypedFighters(m_line->text(), battle(), Catalogue::current(),
                                                         typedArmourOf(m_session.document().campaign().settings()));
    if (!read || !read->joining.heroes.empty() || likely.empty())
        return read;
    read->joining.heroes = likely;
    QStringList names;
    for (const HeroIx hero : likely)
        names << battle().forces().heroes[hero].name;
    read->summary = read->summary.isEmpty()
                        ? fill(tr("Enter brings in %1, with any foes that you type. To pick others, type their names."),
                               listed(names))
                        : fill(tr("%1, with %2"), read->summary, listed(names));
    return read;
}

void TrackerPane::showHint() {
    const Tracker& tracker = battle().tracker();
    QString hint = tr("-7 or +4, then Enter or a fighter's letter. Space: next turn. / condition. T: the battle.");
    Tone tone = Tone::Muted;
    if (tracker.fight.members.empty() || !m_line->text().isEmpty()) {
        const Result<TypedFighters> read = typed();
        hint = read ? read->summary : read.error().message;
    } else if (m_line->hasFocus()) {
        hint = tr("Type more foes or a hero's name, or press Enter to go on to the initiatives.");
    } else if (tracker.fight.isRoundDone) {
        hint = tr("Everybody here has had a turn. Press T, and finish the armies' round.");
        tone = Tone::Warning;
    } else if (tracker.sharesRounds && tracker.fight.round < battle().round()) {
        hint = fill(tr("The armies have begun round %1, so finish this one here. Space: next turn."), battle().round());
        tone = Tone::Warning;
    } else if (!m_list->hasFocus() && !m_list->isAncestorOf(window()->focusWidget())) {
        hint = tr("Press T to type here, and T again to go back to the battle.");
    }
    m_hint->setText(hint);
    theme::setTone(m_hint, tone);
    // Two lines always, so that the fighters do not move.
    m_hint->setMinimumHeight(2 * m_hint->fontMetrics().lineSpacing());
}

void TrackerPane::addTyped() {
    if (m_line->text().trimmed().isEmpty() && !battle().tracker().fight.members.empty())
        return m_list->enter(true);
    const Status done = typed().and_then([this](const TypedFighters& read) { return m_session.act(read.joining); });
    if (m_session.tell(done))
        m_line->clear();
}

void TrackerPane::offerMore(QMenu& menu) {
    const auto offer = [&](const QString& text, const Action& action, const QIcon& icon) {
        if (battle().check(action))
            menu.addAction(icon, menuText(text), this, [this, action] { m_session.tell(m_session.act(action)); });
    };
    for (HeroIx hero; hero < battle().forces().heroes.size(); ++hero) {
        const BattleHero& who = battle().forces().heroes[hero];
        offer(fill(tr("%1 joins"), who.name), action::JoinFight{{hero}}, swatchIcon(sideColour(battle(), who.side)));
    }
    menu.addSeparator();
    offer(tr("End the fight: everybody leaves"), action::LeaveFight{}, {});
}

bool TrackerPane::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        QMetaObject::invokeMethod(this, &TrackerPane::showHint, Qt::QueuedConnection);
    const int key = watched == m_line && event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        addTyped();
    } else if (key == Qt::Key_Up && m_area->isVisible()) {
        m_list->enter(false);
    } else if (key == Qt::Key_Escape) {
        m_line->clear();
        if (battle().tracker().fight.members.empty())
            emit closeWanted();
        else
            emit left();
    } else {
        return Card::eventFilter(watched, event);
    }
    return true;
}

} // namespace warledger
