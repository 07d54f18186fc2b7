#include "ui/frame/MainWindow.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Battles.h"
#include "core/example/Example.h"
#include "core/storage/CampaignFile.h"
#include "ui/frame/CampaignFrame.h"
#include "ui/frame/InputGuard.h"
#include "ui/frame/Safety.h"
#include "ui/frame/Sections.h"
#include "ui/frame/Unsaved.h"
#include "ui/help/GeneratedPages.h"
#include "ui/help/HelpDialog.h"
#include "ui/help/Topics.h"
#include "ui/preferences/Preferences.h"
#include "ui/settings/SettingsDialog.h"
#include "ui/start/NewCampaign.h"
#include "ui/start/StartPage.h"
#include "ui/war/Questions.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Draft.h"
#include "ui/workspace/Background.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QCloseEvent>
#include <QFileDialog>
#include <QFileInfo>
#include <QLineEdit>
#include <QMenuBar>
#include <QScreen>
#include <QStackedWidget>

namespace warledger {
namespace {

constexpr int textSizeStep = 10;
constexpr QSize smallestWindow(800, 560);

template <class Run>
QAction* addItem(QMenu* menu, const QString& text, const QString& objectName, const QKeySequence& shortcut, Run run) {
    QAction* action = menu->addAction(text, menu, run);
    action->setObjectName(objectName);
    action->setShortcut(shortcut);
    return action;
}

} // namespace

MainWindow::MainWindow(QWidget* parent) : QMainWindow(parent) {
    Preferences& preferences = Preferences::instance();
    preferences.applyTheme();
    setWindowIcon(QIcon(":/icons/warledger.svg"));
    new InputGuard(this);
    m_stack = new QStackedWidget;
    m_start = new StartPage;
    m_stack->addWidget(m_start);
    setCentralWidget(m_stack);
    // Or the window would grow past the screen's edge for a page that needs more. Such a page scrolls.
    setMinimumSize(smallestWindow);
    // Queued, because opening a campaign rebuilds the list that was clicked.
    connect(m_start, &StartPage::fileChosen, this, &MainWindow::openCampaign, Qt::QueuedConnection);
    connect(m_start, &StartPage::newRequested, this, &MainWindow::newCampaign);
    connect(m_start, &StartPage::openRequested, this, &MainWindow::chooseCampaign);
    connect(m_start, &StartPage::exampleRequested, this, &MainWindow::openExample);

    makeFileMenu();
    makeEditMenu();
    makeViewMenu();
    m_campaignMenu = menuBar()->addMenu(tr("&Campaign"));
    endGroup(m_campaignMenu, MenuGroup::Campaign);
    makeHelpMenu();

    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* now) {
        if (qobject_cast<QLineEdit*>(now) != nullptr || qobject_cast<QAbstractSpinBox*>(now) != nullptr)
            now->installEventFilter(this);
    });
    if (!restoreGeometry(preferences.layout("window").toByteArray())) {
        const QSize wanted(theme::em(100), theme::em(62));
        const QSize room = screen()->availableSize();
        resize(wanted.boundedTo(room));
        if (size() != wanted)
            setWindowState(Qt::WindowMaximized);
    }
    showTitle();
    showUndo();
}

MainWindow::~MainWindow() {
    disconnect(qApp, nullptr, this, nullptr);
    releaseCampaign();
}

void MainWindow::makeFileMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    addItem(menu, tr("&New campaign…"), "newCampaignAction", QKeySequence::New, [this] { newCampaign(); });
    addItem(menu, tr("&Open…"), "openAction", QKeySequence::Open, [this] { chooseCampaign(); });
    QMenu* recent = menu->addMenu(tr("Open &recent"));
    recent->setObjectName("recentMenu");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecentMenu(recent); });
    addItem(menu, tr("Open the e&xample"), "exampleAction", {}, [this] { openExample(false); });
    menu->addSeparator();
    endGroup(menu, MenuGroup::FileExchange);
    endGroup(menu, MenuGroup::FilePrint);
    addItem(menu, tr("Restore a bac&kup…"), "restoreAction", {}, [this] { restoreBackup(*this); });
    endGroup(menu, MenuGroup::FileSafety);
    m_close = addItem(menu, tr("&Close campaign"), "closeAction", Qt::CTRL | Qt::Key_W, [this] { closeCampaign(); });
    addItem(menu, tr("&Quit"), "quitAction", Qt::CTRL | Qt::Key_Q, [this] { close(); })->setMenuRole(QAction::QuitRole);
}

void MainWindow::makeEditMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    m_undo = addItem(menu, {}, "undoAction", QKeySequence::Undo, [this] { travel(true); });
    m_redo = addItem(menu, {}, "redoAction", {}, [this] { travel(false); });
    m_redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addSeparator();
    endGroup(menu, MenuGroup::Edit);
    m_settings = addItem(menu, tr("&Settings…"), "settingsAction", Qt::CTRL | Qt::Key_Comma,
                         [this] { SettingsDialog(m_file ? &m_file->document() : nullptr, this).exec(); });
    m_settings->setMenuRole(QAction::PreferencesRole);
    m_settings->setIconText(tr("Settings"));
    m_settings->setIcon(theme::icon("settings", Tone::Muted));
    m_settings->setIconVisibleInMenu(false);
}

void MainWindow::makeViewMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    endGroup(menu, MenuGroup::View);
    Preferences* preferences = &Preferences::instance();
    const auto addSwitch = [&](const QString& text, const QString& name, auto get, auto set) {
        QAction* action = addItem(menu, text, name, {}, set);
        action->setCheckable(true);
        action->setChecked(get());
        connect(preferences, &Preferences::changed, action, [action, get] { action->setChecked(get()); });
    };
    addSwitch(
        tr("Show the &odds"), "showOddsAction", [preferences] { return preferences->showOdds(); },
        [preferences](bool on) { preferences->setShowOdds(on); });
    addSwitch(
        tr("Show each step’s &rule"), "showRuleHelpAction", [preferences] { return preferences->showRuleHelp(); },
        [preferences](bool on) { preferences->setShowRuleHelp(on); });
    menu->addSeparator();
    addSwitch(
        tr("&Dark theme"), "darkAction", [preferences] { return preferences->appearance() == Appearance::Dark; },
        [preferences](bool on) { preferences->setAppearance(on ? Appearance::Dark : Appearance::Light); });
    const auto grow = [preferences](int step) {
        return [preferences, step] { preferences->setTextPercent(preferences->textPercent() + step); };
    };
    addItem(menu, tr("&Larger text"), "largerTextAction", {}, grow(textSizeStep))
        ->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    addItem(menu, tr("&Smaller text"), "smallerTextAction", QKeySequence::ZoomOut, grow(-textSizeStep));
    addItem(menu, tr("&Usual text size"), "usualTextAction", Qt::CTRL | Qt::Key_0,
            [preferences] { preferences->setTextPercent(100); });
}

void MainWindow::makeHelpMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    m_help = addItem(menu, tr("&Help for this page"), "helpAction", Qt::Key_F1, [this] { showHelp(topicOnScreen()); });
    const auto addPage = [&](const QString& address, const QString& text, const QString& name) {
        return addItem(menu, text, name, {}, [this, address] { showHelp(address); });
    };
    addPage(Manual::contents, tr("&Manual"), "manualAction");
    menu->addSeparator();
    for (const System system : systemsWithOwnRules())
        addPage(rulesPage(system), fill(tr("Rules of &%1"), system->names.battles), "rulesAction." + enumKey(system));
    addPage(shortcutsPage, tr("Keyboard &shortcuts"), "shortcutsAction");
    menu->addSeparator();
    addPage(aboutPage, tr("&About Warledger"), "aboutAction")->setMenuRole(QAction::AboutRole);
    m_help->setIconText(tr("Help"));
    m_help->setIcon(theme::icon("help", Tone::Muted));
    m_help->setIconVisibleInMenu(false);
    // A menu's keys do not reach into a dialog.
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* now) {
        auto* dialog = now != nullptr ? qobject_cast<QDialog*>(now->window()) : nullptr;
        if (dialog != nullptr && qobject_cast<HelpDialog*>(dialog) == nullptr && !dialog->actions().contains(m_help))
            dialog->addAction(m_help);
    });
}

QString MainWindow::topicOnScreen() const {
    const BattleRecord* battle = m_workspace ? m_workspace->campaign().find(m_workspace->battleOnScreen()) : nullptr;
    const QWidget* active = QApplication::activeWindow();
    return topicOf(active != nullptr ? active : this, battle != nullptr ? battle->system : System());
}

void MainWindow::showHelp(const QString& address) {
    HelpDialog::showFor(this, address, m_workspace ? m_workspace->campaign().settings().houseRules : HouseRules());
}

void MainWindow::endGroup(QMenu* menu, MenuGroup group) {
    m_groupEnds[group] = {menu, menu->addSeparator()};
}

void MainWindow::placeAction(MenuGroup group, QAction* action) {
    const auto& [menu, end] = m_groupEnds.at(group);
    menu->insertAction(end, action);
}

void MainWindow::fillRecentMenu(QMenu* menu) {
    menu->clear();
    for (const QString& path : Preferences::instance().recentFiles())
        menu->addAction(menuText(QFileInfo(path).completeBaseName()), this, [this, path] { openCampaign(path); });
    if (menu->isEmpty())
        menu->addAction(tr("None yet"))->setEnabled(false);
}

void MainWindow::newCampaign() {
    NewCampaignDialog dialog(this);
    if (dialog.exec() == QDialog::Accepted)
        adopt(dialog.takeFile());
}

void MainWindow::chooseCampaign() {
    const QString path = QFileDialog::getOpenFileName(this, tr("Open a campaign"), Preferences::instance().folder(),
                                                      tr("Warledger campaigns (*.warledger);;All files (*)"));
    if (!path.isEmpty() && openCampaign(path))
        Preferences::instance().rememberFolderOf(path);
}

void MainWindow::openExample(bool fight) {
    if (const QString path = latestExamplePath(); !fight && !path.isEmpty()) {
        if (openCampaign(path))
            m_workspace->showSection(Section::Campaign);
        return;
    }
    auto file = createExample(fight);
    if (!file)
        return tell(fill(tr("The example could not be made. %1"), file.error().message));
    const BattleId battle = lonelyWoodIn((*file)->document().campaign());
    adopt(std::move(*file), fight ? Destination{.section = Section::Battles, .battle = battle} : Destination());
}

bool MainWindow::openCampaign(const QString& path) {
    if (m_file && QFileInfo(m_file->path()) == QFileInfo(path))
        return true;
    return receive(path, CampaignFile::open(path, Access::Write));
}

std::unique_ptr<MainWindow> MainWindow::launch(const QString& path) {
    const auto finishOpening = path.isEmpty() ? nullptr : CampaignFile::beginOpening(path);
    auto window = std::make_unique<MainWindow>();
    window->show();
    if (!finishOpening)
        return window;
    // The odds and the backup would take the cores from the first picture.
    const BackgroundPause pause;
    if (window->receive(path, finishOpening())) {
        QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
        if (window->file() != nullptr)
            window->file()->backUpInBackground();
    }
    return window;
}

bool MainWindow::receive(const QString& path, CampaignFile::Opened file) {
    if (!file) {
        const WayOut way = wayOutOf(*this, path, file.error());
        tell(way.message, way.actionText, way.action);
        return false;
    }
    adopt(std::move(*file));
    return true;
}

void MainWindow::adopt(std::unique_ptr<CampaignFile> file, std::optional<Destination> destination) {
    if (m_file && !m_unsaved->mayClose())
        return;
    releaseCampaign();
    m_file = std::move(file);
    m_workspace = std::make_unique<Workspace>(m_file->document(), this);
    m_workspace->setParent(this);
    connect(m_workspace.get(), &Workspace::actionAdded, this, &MainWindow::placeAction);
    connect(&m_file->document(), &Document::historyChanged, this, &MainWindow::showUndo);
    connect(&m_file->document(), &Document::changed, this, &MainWindow::showTitle);
    m_frame = std::make_unique<CampaignFrame>(*m_workspace, QList{m_settings, m_help});
    m_unsaved = new Unsaved(*m_file, *m_frame);
    addCampaignActions(*m_workspace);
    auto* questions = new WarQuestions(*m_workspace);
    m_frame->addBanner(questions);
    guardCampaign(*this);
    connect(m_file.get(), &CampaignFile::pathChanged, this, &MainWindow::showTitle);
    m_stack->addWidget(m_frame.get());
    m_stack->setCurrentWidget(m_frame.get());
    m_start->dismissError();
    Preferences::instance().addRecentFile(m_file->path());
    m_workspace->go(destination.value_or(whereLeft()));
    if (m_file->wasUpgraded())
        questions->tellPlayersSides();
    showTitle();
    showUndo();
}

bool MainWindow::closeCampaign() {
    if (m_file && !m_unsaved->mayClose())
        return false;
    releaseCampaign();
    showTitle();
    showUndo();
    return true;
}

void MainWindow::releaseCampaign() {
    if (!m_file)
        return;
    finishTyping();
    Preferences::instance().setLayout("battle", m_workspace->battleOnScreen().value);
    m_workspace->disconnect(this);
    m_file->document().disconnect(this);
    m_frame.reset();
    m_workspace.reset();
    m_file.reset();
}

Destination MainWindow::whereLeft() const {
    const Campaign& campaign = m_workspace->campaign();
    const BattleId last{Preferences::instance().layout("battle").toLongLong()};
    BattleId underWay;
    for (const BattleRecord& battle : campaign.battles())
        if (battle.status == BattleStatus::UnderWay && (!underWay || underWay != last))
            underWay = battle.id;
    if (underWay)
        return {.section = Section::Battles, .battle = underWay};
    return {.section = campaign.battles().isEmpty() ? Section::Armies : Section::Campaign};
}

void MainWindow::tell(const QString& message, const QString& actionText, const std::function<void()>& action) {
    if (m_workspace)
        m_workspace->notify(message, NoticeKind::Error, actionText, action);
    else
        m_start->showError(message, actionText, action);
}

void MainWindow::showTitle() {
    QString title;
    if (m_file) {
        title = m_workspace->campaign().settings().title;
        if (title.isEmpty())
            title = QFileInfo(m_file->path()).completeBaseName();
    }
    // Qt takes "[*]" for the place of an "unsaved" mark, unless it is doubled.
    setWindowTitle(title.replace("[*]", "[*][*]"));
    m_close->setEnabled(m_file != nullptr);
    m_campaignMenu->menuAction()->setVisible(m_file != nullptr);
}

void MainWindow::travel(bool back) {
    // Notes that wait for a pause in the typing are the last thing that the GM did.
    if (auto* draft = dynamic_cast<Draft*>(focusWidget()))
        draft->keep(Draft::Occasion::Retry);
    m_workspace->check(back ? m_workspace->document().undo() : m_workspace->document().redo());
}

void MainWindow::showUndo() {
    const auto describe = [this](QAction* action, const QString& verb, const std::optional<Act>& what) {
        const QString brief = fontMetrics().elidedText(what ? what->label : QString(), Qt::ElideRight, theme::em(24));
        action->setEnabled(what.has_value());
        action->setText(brief.isEmpty() ? verb : fill(tr("%1: %2"), verb, menuText(brief)));
    };
    describe(m_undo, tr("&Undo"), m_workspace ? m_workspace->document().lastAct() : std::nullopt);
    describe(m_redo, tr("&Redo"), m_workspace ? m_workspace->document().nextAct() : std::nullopt);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    Preferences::instance().setLayout("window", saveGeometry());
    event->setAccepted(closeCampaign());
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    // A field keeps Undo and Redo for itself only while it holds typing that is not yet committed.
    if (event->type() != QEvent::ShortcutOverride || static_cast<QWidget*>(watched)->window() != this)
        return false;
    const QKeySequence pressed(static_cast<QKeyEvent*>(event)->keyCombination());
    if (!m_undo->shortcuts().contains(pressed) && !m_redo->shortcuts().contains(pressed))
        return false;
    const auto* field =
        watched->inherits("QLineEdit") ? static_cast<QLineEdit*>(watched) : watched->findChild<QLineEdit*>();
    return field != nullptr && !field->isModified();
}

} // namespace warledger
