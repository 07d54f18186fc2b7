#include "ui/players/PlayerScreenControls.h"

#include "core/base/Text.h"
#include "core/view/Words.h"
#include "ui/players/PlayerScreen.h"
#include "ui/players/PlayerScreenPresenter.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/EditionChoice.h"
#include "ui/workspace/Workspace.h"

#include <QAction>
#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QRadioButton>
#include <QScreen>
#include <QSlider>

namespace warledger {

using Programme = PlayerScreenPresenter::Programme;

PlayerScreenControls::PlayerScreenControls(Workspace& workspace, PlayerScreenPresenter& presenter)
    : QDialog(workspace.window()), m_workspace(workspace), m_presenter(presenter), m_status(makeHint({})),
      m_display(named(new QComboBox, "playersDisplay", tr("Where the player screen is"))),
      m_power(makeButton({}, "playersPower", "screen")),
      m_reader(named(new EditionChoice, "playersEdition", tr("Whom the screen is for"))),
      m_odds(named(new QCheckBox(tr("Show the &odds")), "playersOdds", tr("Show players the odds"))),
      m_statistics(named(new QCheckBox(tr("Show the &enemy’s statistics")), "playersStatistics",
                         tr("Show players the enemy’s statistics"))) {
    setObjectName("playersRemote");
    QVBoxLayout* layout = makeDialogLayout(this, tr("Player screen controls"));
    m_status->setObjectName("playersStatus");
    layout->addWidget(m_status);
    auto* where = new QHBoxLayout;
    layout->addLayout(where);
    where->addWidget(m_display, 1);
    where->addWidget(m_power);
    layout->addWidget(m_reader);

    connect(m_reader, &QComboBox::activated, this, [this] {
        m_presenter.setReader(m_reader->edition());
        showCampaign();
    });
    layout->addLayout(makeProgrammes());
    auto* secrets = new QVBoxLayout;
    layout->addLayout(secrets);
    secrets->setSpacing(theme::em(0.3));
    secrets->addWidget(new PlainLabel(tr("Secrets, here and in handouts"), TextRole::Strong));
    secrets->addWidget(m_odds);
    secrets->addWidget(m_statistics);
    addDialogButtons(this, tr("Done"), false);

    const auto allow = [this](bool Settings::* what) {
        return [this, what](bool allowed) {
            Settings settings = m_workspace.campaign().settings();
            settings.*what = allowed;
            m_workspace.check(m_workspace.document().put(tr("Change what players see"), settings));
            showCampaign();
        };
    };
    connect(m_odds, &QCheckBox::clicked, this, allow(&Settings::playersSeeOdds));
    connect(m_statistics, &QCheckBox::clicked, this, allow(&Settings::playersSeeStatistics));
    connect(m_power, &QPushButton::clicked, this,
            [this] { m_presenter.isOpen() ? m_presenter.close() : m_presenter.open(); });
    connect(m_display, &QComboBox::activated, this, [this](int index) {
        m_presenter.open();
        m_presenter.screen()->showOn(QGuiApplication::screens().value(index - 1));
        showState();
    });
    connect(qGuiApp, &QGuiApplication::screenAdded, this, &PlayerScreenControls::listDisplays);
    connect(qGuiApp, &QGuiApplication::screenRemoved, this, &PlayerScreenControls::listDisplays, Qt::QueuedConnection);
    connect(&presenter, &PlayerScreenPresenter::changed, this, &PlayerScreenControls::showState);
    connect(&workspace.document(), &Document::changed, this, &PlayerScreenControls::showCampaign);
    showCampaign();
    listDisplays();
}

QLayout* PlayerScreenControls::makeProgrammes() {
    auto* column = new QVBoxLayout;
    column->setSpacing(theme::em(0.3));
    column->addWidget(new PlainLabel(tr("What it shows"), TextRole::Strong));
    m_programmes = new QButtonGroup(this);
    const std::tuple<Programme, QString, const char*> choices[] = {
        {Programme::Follow, tr("The &battle that I have open, and the war between battles"), "playersFollow"},
        {Programme::Timeline, tr("That battle’s time&line"), "playersTimeline"},
        {Programme::Map, tr("The war &map"), "playersMap"},
        {Programme::Chart, tr("The &chart of the war"), "playersChart"},
        {Programme::Curtain, tr("Only the &title, while I prepare"), "playersCurtain"},
        {Programme::Recap, tr("A &recap of a battle, step by step"), "playersRecap"}};
    for (const auto& [programme, text, name] : choices) {
        auto* button = named(new QRadioButton(text), name, QString(text).remove('&'));
        m_programmes->addButton(button, static_cast<int>(programme));
        column->addWidget(button);
    }
    column->addLayout(makeRecapControls());
    connect(m_programmes, &QButtonGroup::idClicked, this, [this](int id) {
        if (static_cast<Programme>(id) == Programme::Recap)
            m_presenter.startRecap({m_battle->currentData().toLongLong()});
        else
            m_presenter.setProgramme(static_cast<Programme>(id));
    });
    return column;
}

QLayout* PlayerScreenControls::makeRecapControls() {
    m_battle = named(new QComboBox, "recapBattle", tr("The battle to recap"));
    m_battle->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_battle->setPlaceholderText(tr("No battle has been fought yet"));
    m_back = makeIconButton("back", tr("Step back"), "recapBack");
    m_play = makeButton({}, "recapPlay");
    m_next = makeIconButton("forward", tr("Next step"), "recapNext");
    m_position = named(new QSlider(Qt::Horizontal), "recapPosition", tr("Step of the recap"));
    auto* row = new QHBoxLayout;
    for (QWidget* control : std::initializer_list<QWidget*>{m_back, m_play, m_next, m_position})
        row->addWidget(control);
    auto* column = new QVBoxLayout;
    column->setContentsMargins(theme::em(1.6), 0, 0, 0);
    column->addWidget(m_battle);
    column->addLayout(row);
    connect(m_battle, &QComboBox::activated, this,
            [this] { m_presenter.startRecap({m_battle->currentData().toLongLong()}); });
    connect(m_back, &QPushButton::clicked, this, [this] { m_presenter.setRecapStep(m_presenter.recapStep() - 1); });
    connect(m_next, &QPushButton::clicked, this, [this] { m_presenter.setRecapStep(m_presenter.recapStep() + 1); });
    connect(m_play, &QPushButton::clicked, this, [this] { m_presenter.setPlaying(!m_presenter.isPlaying()); });
    connect(m_position, &QSlider::valueChanged, &m_presenter, &PlayerScreenPresenter::setRecapStep);
    return column;
}

void PlayerScreenControls::listDisplays() {
    m_display->clear();
    m_display->addItem(tr("In a window, to share in a call"));
    for (const QScreen* display : QGuiApplication::screens())
        m_display->addItem(fill(tr("Full screen on display %1 (%2×%3)"), m_display->count(),
                                qRound(display->size().width() * display->devicePixelRatio()),
                                qRound(display->size().height() * display->devicePixelRatio())));
    showState();
}

void PlayerScreenControls::showCampaign() {
    const Campaign& campaign = m_workspace.campaign();
    m_odds->setChecked(campaign.settings().playersSeeOdds);
    m_statistics->setChecked(campaign.settings().playersSeeStatistics);
    m_reader->showEditions(campaign, {{tr("For all the players"), Audience::Players}}, m_presenter.reader());
    m_reader->setVisible(m_reader->count() > 1);

    const BattleId wanted = m_presenter.recapBattle() ? m_presenter.recapBattle() : m_workspace.battleOnScreen();
    m_battle->clear();
    for (const BattleId id : m_presenter.recapChoices())
        m_battle->addItem(dotted({campaign.nameOf(id), campaign.dateText(campaign.find(id)->day)}), id.value);
    m_battle->setCurrentIndex(std::max(m_battle->findData(wanted.value), 0));
    m_battle->setEnabled(m_battle->count() > 0);
    m_programmes->button(static_cast<int>(Programme::Recap))->setEnabled(m_battle->count() > 0);
    m_programmes->button(static_cast<int>(Programme::Map))->setEnabled(campaign.map() != nullptr);
}

void PlayerScreenControls::showState() {
    const bool isOpen = m_presenter.isOpen();
    const PlayerScreen* screen = m_presenter.screen();
    m_status->setText(m_presenter.status());
    m_power->setText(isOpen ? tr("Close the &screen") : tr("Open the &screen"));
    m_display->setCurrentIndex(screen && screen->isFullScreen()
                                   ? static_cast<int>(QGuiApplication::screens().indexOf(screen->screen())) + 1
                                   : 0);
    m_programmes->button(static_cast<int>(m_presenter.programme()))->setChecked(true);
    const bool recapping = isOpen && m_presenter.programme() == Programme::Recap && m_presenter.recapSteps() > 1;
    for (QWidget* control : std::initializer_list<QWidget*>{m_back, m_play, m_next, m_position})
        control->setEnabled(recapping);
    m_play->setText(m_presenter.isPlaying() ? tr("&Pause") : tr("&Play"));
    const QSignalBlocker quiet(m_position);
    m_position->setRange(0, std::max(m_presenter.recapSteps() - 1, 0));
    m_position->setValue(m_presenter.recapStep());
}

void addPlayerActions(Workspace& workspace) {
    auto* presenter = new PlayerScreenPresenter(workspace);
    workspace.addAction(
        MenuGroup::View, Text::tr("&Player screen…"), "playerScreenAction",
        [&workspace, presenter, controls = std::make_shared<QPointer<PlayerScreenControls>>()] {
            presenter->open();
            if (!*controls) {
                *controls = new PlayerScreenControls(workspace, *presenter);
                (*controls)->setAttribute(Qt::WA_DeleteOnClose);
                QObject::connect(presenter, &QObject::destroyed, *controls, [controls] { delete *controls; });
            }
            (*controls)->show();
            (*controls)->raise();
            (*controls)->activateWindow();
        },
        Qt::Key_F9);
}

void showPlayerScreen(const Workspace& workspace) {
    if (auto* action = workspace.findChild<QAction*>("playerScreenAction"))
        action->trigger();
}

} // namespace warledger
