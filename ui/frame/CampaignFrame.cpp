#include "ui/frame/CampaignFrame.h"

#include "ui/frame/Sections.h"
#include "ui/widgets/Controls.h"

#include <QAbstractButton>
#include <QAction>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QEvent>
#include <QPainter>
#include <QScrollArea>
#include <QStackedWidget>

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
    }

    QSize minimumSizeHint() const override { return widget()->minimumSizeHint(); }

protected:
    bool viewportEvent(QEvent* event) override {
        if (widget() != nullptr && (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)) {
            const QSize least = minimumSizeHint();
            const QSize room = maximumViewportSize();
            widget()->resize(least.expandedTo(least.boundedTo(room) == least ? room : viewport()->size()));
            if (event->type() == QEvent::LayoutRequest)
                updateGeometry();
        }
        return QScrollArea::viewportEvent(event);
    }
};

} // namespace

CampaignFrame::CampaignFrame(Workspace& workspace, const QList<QAction*>& extras, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_buttons(new QButtonGroup(this)), m_stack(new QStackedWidget),
      m_banners(new QVBoxLayout), m_notice(new Notice) {
    m_notice->setObjectName("notice");
    addBanner(m_notice);
    auto* column = new QVBoxLayout;
    column->addLayout(m_banners);
    column->addWidget(new PageArea(m_stack), 1);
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
                if (kind == NoticeKind::Information || kind == NoticeKind::Success)
                    m_noticeTimer.start(noticeLifetime);
                else
                    m_noticeTimer.stop();
            });
    // A notice speaks of the last change. After another, its "Undo" would take back the wrong one.
    connect(&workspace.document(), &Document::changed, m_notice, [this] {
        if (m_notice->kind() != NoticeKind::Warning)
            m_notice->hide();
    });
}

void CampaignFrame::addBanner(QWidget* banner) {
    m_banners->setSpacing(em(0.4));
    m_banners->addWidget(banner);
    banner->installEventFilter(this);
}

bool CampaignFrame::eventFilter(QObject*, QEvent* event) {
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
