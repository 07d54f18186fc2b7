#include "ui/frame/CampaignFrame.h"

#include "core/base/Text.h"
#include "ui/battlelist/BattlesPage.h"
#include "ui/frame/Sections.h"
#include "ui/frame/Unsaved.h"
#include "ui/preferences/Preferences.h"
#include "ui/theme/Zoom.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Draft.h"

#include <QAbstractButton>
#include <QAction>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QEvent>
#include <QPainter>
#include <QScrollArea>
#include <QStackedWidget>
#include <QTabWidget>

#include <algorithm>
#include <chrono>

namespace warledger {
namespace {

using theme::em;

constexpr std::chrono::seconds noticeLifetime{12};

class Sidebar : public QWidget {
protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(rect(), theme::colour(Tone::Sunken));
        painter.fillRect(width() - 1, 0, 1, height(), theme::colour(Tone::Line));
    }
};

class SidebarButton : public QAbstractButton {
public:
    SidebarButton(const QString& text, const QIcon& icon, const QIcon& checkedIcon = {}) : m_checkedIcon(checkedIcon) {
        setText(text);
        setIcon(icon);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        theme::setTextRole(this, TextRole::Small);
    }

    QSize sizeHint() const override {
        return {std::max(em(5.2), fontMetrics().horizontalAdvance(text()) + em(0.8)), em(4.1)};
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        if (isChecked() || underMouse() || hasFocus()) {
            painter.setPen(theme::colour(hasFocus() ? Tone::Accent : Tone::Line));
            painter.setBrush(theme::colour(isChecked() ? Tone::Card : Tone::Paper));
            painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), em(0.55), em(0.55));
        }
        (isChecked() ? m_checkedIcon : icon()).paint(&painter, QRect(0, em(0.6), width(), em(1.7)));
        painter.setPen(theme::colour(isChecked() ? Tone::Accent : Tone::Muted));
        painter.drawText(rect().adjusted(0, em(2.4), 0, 0), Qt::AlignHCenter | Qt::AlignTop, text());
    }

private:
    QIcon m_checkedIcon;
};

/// Scrolls a page that cannot shrink to the window, as with large text on a small screen. Unlike a resizable
/// QScrollArea, it squeezes the page to its minimum first.
class PageArea : public QScrollArea {
public:
    explicit PageArea(QWidget* pages) {
        setObjectName("pageArea");
        setFrameShape(QFrame::NoFrame);
        setFocusPolicy(Qt::NoFocus);
        setWidget(pages);
        setAlignment(Qt::AlignHCenter | Qt::AlignTop);
    }

    QSize minimumSizeHint() const override { return widget()->minimumSizeHint(); }

protected:
    bool viewportEvent(QEvent* event) override {
        if (widget() != nullptr && (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)) {
            const QSize least = minimumSizeHint();
            const QSize room = maximumViewportSize();
            // Any wider, and the eye loses its way from a name to its figures.
            const QWidget* battle = widget()->findChild<QWidget*>("battleScreen");
            const QSize widest(em(battle && battle->isVisible() ? 112 * theme::zoomOf(*battle) : 112), QWIDGETSIZE_MAX);
            widget()->resize(
                least.expandedTo((least.boundedTo(room) == least ? room : viewport()->size()).boundedTo(widest)));
            if (event->type() == QEvent::LayoutRequest)
                updateGeometry();
        }
        return QScrollArea::viewportEvent(event);
    }
};

} // namespace

/// What the GM has in view.
struct CampaignFrame::Scene {
    Section section = Section::Campaign;
    ArmyId army;
    BattleId battle;
    std::vector<std::pair<QPointer<QTabWidget>, int>> tabs;
    bool operator==(const Scene&) const = default;
};

CampaignFrame::CampaignFrame(Workspace& workspace, const QList<QAction*>& extras, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_buttons(new QButtonGroup(this)), m_stack(new QStackedWidget),
      m_banners(new QVBoxLayout), m_notice(new Notice) {
    m_notice->setObjectName("notice");
    m_notice->setParent(this);
    m_notice->hide();
    auto* column = new QVBoxLayout;
    column->addLayout(m_banners);
    column->addWidget(m_area = new PageArea(m_stack), 1);
    m_area->installEventFilter(this);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(makeSidebar(extras));
    row->addLayout(column, 1);

    m_noticeTimer.setSingleShot(true);
    connect(&m_noticeTimer, &QTimer::timeout, m_notice, &QWidget::hide);
    connect(&workspace, &Workspace::navigationRequested, this, &CampaignFrame::go);
    connect(&workspace, &Workspace::noticePosted, this,
            [this](const QString& text, NoticeKind kind, const QString& verb, const std::function<void()>& action) {
                m_notice->showNotice(text, kind, verb, action);
                placeNotice();
                if (kind == NoticeKind::Information || kind == NoticeKind::Success)
                    m_noticeTimer.start(noticeLifetime);
                else
                    m_noticeTimer.stop();
            });
    // A notice speaks of the last change. After another, its "Undo" would take back the wrong one.
    const auto hideNotice = [this] {
        if (m_notice->kind() != NoticeKind::Warning)
            m_notice->hide();
    };
    connect(&workspace.document(), &Document::changed, m_notice, hideNotice);
    connect(&workspace.document(), &Document::battleChanged, m_notice, [this, hideNotice] {
        // One with nothing to press stays, so that nothing moves while dice are typed.
        if (m_notice->hasAction())
            hideNotice();
    });
    connect(&Preferences::instance(), &Preferences::changed, this, [this, size = em(100)]() mutable {
        if (std::exchange(size, em(100)) != em(100))
            remakePages();
    });
    workspace.document().setSceneHook([this] { return scene(); });
    connect(&workspace.document(), &Document::travelled, this, &CampaignFrame::showAct);
}

CampaignFrame::~CampaignFrame() {
    m_workspace.document().setSceneHook({});
}

CampaignFrame::Scene CampaignFrame::scene() const {
    Scene now{.section = m_section, .army = m_workspace.armyOnScreen()};
    const Page* page = m_pages.at(static_cast<std::size_t>(m_section));
    if (const auto* battles = qobject_cast<const BattlesPage*>(page)) {
        now.battle = battles->openBattle();
    } else if (page != nullptr) {
        for (QTabWidget* tabs : page->findChildren<QTabWidget*>())
            now.tabs.emplace_back(tabs, tabs->currentIndex());
    }
    return now;
}

void CampaignFrame::showAct(const Act& act, bool undone, const ChangeSet& changes) {
    const Scene before = scene();
    Scene then = act.scene.has_value() ? std::any_cast<Scene>(act.scene) : Scene{.section = Section::Battles};
    const bool isMove = changes.isEmpty();
    // What was done in the list of battles is seen in the list.
    if (isMove || (then.section == Section::Battles && m_workspace.campaign().find(act.battle) && then != before))
        then = {.section = Section::Battles, .battle = act.battle};
    Destination destination{.section = then.section, .army = then.army, .battle = then.battle};
    for (const HeroEntry& entry : changes.of<HeroEntry>().written)
        destination.hero = entry.hero;
    for (const Hero& hero : changes.of<Hero>().written)
        destination.hero = hero.id;
    if (then != before) {
        go(destination);
        for (const auto& [tabs, index] : then.tabs) {
            if (tabs)
                tabs->setCurrentIndex(index);
        }
    } else if (then.section == Section::Heroes && destination.hero) {
        m_pages.at(static_cast<std::size_t>(m_section))->open(destination);
    }
    if (scene() != before || changes.touches<Settings>() ||
        (m_notice->isVisible() && m_notice->kind() == NoticeKind::Information))
        m_workspace.notify(fill(undone ? tr("Undone: %1") : tr("Redone: %1"), act.label));
}

void CampaignFrame::remakePages() {
    if (isAncestorOf(window()->focusWidget()))
        finishTyping();
    const Scene now = scene();
    const auto* battles = qobject_cast<const BattlesPage*>(m_pages.at(static_cast<std::size_t>(Section::Battles)));
    const BattleId battle = battles ? battles->openBattle() : BattleId();
    for (Page*& page : m_pages) {
        // A page stays if it holds text that could not be stored.
        if (page == nullptr || !keepDrafts(*page, Draft::Occasion::Closing).isEmpty())
            continue;
        m_stack->removeWidget(page);
        page->setParent(nullptr);
        delete std::exchange(page, nullptr);
    }
    if (battle)
        go({.section = Section::Battles, .battle = battle});
    go({.section = now.section, .army = now.army, .battle = now.battle});
    const Page* page = m_pages.at(static_cast<std::size_t>(m_section));
    const QList<QTabWidget*> tabs = page ? page->findChildren<QTabWidget*>() : QList<QTabWidget*>();
    for (std::size_t each = 0; each < now.tabs.size() && std::cmp_less(each, tabs.size()); ++each)
        tabs[static_cast<qsizetype>(each)]->setCurrentIndex(now.tabs[each].second);
}

void CampaignFrame::addBanner(QWidget* banner) {
    m_banners->setSpacing(em(0.4));
    m_banners->addWidget(banner);
    banner->installEventFilter(this);
}

void CampaignFrame::placeNotice() {
    const QRect room = m_area->geometry().adjusted(em(1.4), 0, -em(1.4), -em(0.7));
    const int oneLine =
        m_notice->fontMetrics().horizontalAdvance(m_notice->text()) + m_notice->minimumSizeHint().width();
    const int width = std::min({oneLine, em(46), room.width()});
    const int height = m_notice->heightForWidth(width);
    m_notice->setGeometry(room.left(), room.bottom() - height, width, height);
    m_notice->raise();
}

bool CampaignFrame::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_area && (event->type() == QEvent::Resize || event->type() == QEvent::Move))
        placeNotice();
    if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent)
        m_banners->setContentsMargins(m_banners->isEmpty() ? QMargins() : QMargins(em(1.4), em(0.7), em(1.4), 0));
    return false;
}

QWidget* CampaignFrame::makeSidebar(const QList<QAction*>& extras) {
    auto* sidebar = new Sidebar;
    auto* column = new QVBoxLayout(sidebar);
    column->setContentsMargins(em(0.45), em(0.8), em(0.5), em(0.5));
    column->setSpacing(em(0.3));
    const std::array<std::pair<QString, QString>, 4> sections{
        {{tr("Campaign"), "campaign"}, {tr("Armies"), "armies"}, {tr("Heroes"), "heroes"}, {tr("Battles"), "battles"}}};
    int index = 0;
    for (const auto& [title, name] : sections) {
        auto* button = new SidebarButton(title, theme::icon(name, Tone::Muted), theme::icon(name, Tone::Accent));
        button->setCheckable(true);
        m_buttons->addButton(named(button, name + "Section", title), index);
        column->addWidget(button);
        const auto section = static_cast<Section>(index);
        const QKeySequence shortcut(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index++));
        button->setToolTip(shortcut.toString(QKeySequence::NativeText));
        QAction* action = m_workspace.addAction(
            MenuGroup::View, '&' + title, name + "Action", [this, section] { m_workspace.showSection(section); },
            shortcut);
        connect(button, &QAbstractButton::clicked, action, &QAction::trigger);
    }
    column->addStretch();
    for (QAction* action : extras) {
        auto* button = new SidebarButton(action->iconText(), action->icon());
        column->addWidget(named(button, action->objectName() + "Button", action->iconText()));
        connect(button, &QAbstractButton::clicked, action, &QAction::trigger);
    }
    return sidebar;
}

void CampaignFrame::go(const Destination& destination) {
    // So that what is being typed belongs to the page that it was typed on.
    if (destination.section != m_section && isAncestorOf(window()->focusWidget()))
        finishTyping();
    m_section = destination.section;
    m_buttons->button(static_cast<int>(m_section))->setChecked(true);
    Page*& page = m_pages.at(static_cast<std::size_t>(m_section));
    if (page == nullptr) {
        page = makePage(m_section, m_workspace);
        if (page == nullptr)
            return;
        m_stack->addWidget(page);
    }
    // Only the page in view has a say in how much room is needed.
    for (Page* other : m_pages)
        if (other != nullptr) {
            const QSizePolicy::Policy policy = other == page ? QSizePolicy::Preferred : QSizePolicy::Ignored;
            other->setSizePolicy(policy, policy);
        }
    m_stack->setCurrentWidget(page);
    page->open(destination);
}

} // namespace warledger
