#include "ui/players/PlayerScreen.h"

#include "ui/players/Canvas.h"
#include "ui/preferences/Preferences.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScreen>

namespace warledger {
namespace {

constexpr int animationMs = 900;
constexpr int taleAfterMs = 6000;
const char* const layoutKey = "playerScreen";

} // namespace

PlayerScreen::PlayerScreen() {
    setObjectName("playerScreen");
    setWindowTitle(tr("Player screen"));
    setWindowIcon(QIcon(":/icons/warledger.svg"));
    setAccessibleName(windowTitle());
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAttribute(Qt::WA_QuitOnClose, false);
    setAttribute(Qt::WA_ShowWithoutActivating);
    setMinimumSize(theme::em(26), theme::em(15));
    resize(theme::em(56), theme::em(31.5));
    restoreGeometry(Preferences::instance().layout(layoutKey).toByteArray());
    m_untilTale.setSingleShot(true);
    m_untilTale.setInterval(taleAfterMs);
    connect(&m_untilTale, &QTimer::timeout, this, [this] {
        std::get<BattleScene>(m_scene).telling = true;
        update();
    });
    m_animation.setStartValue(0.0);
    m_animation.setEndValue(1.0);
    m_animation.setDuration(animationMs);
    connect(&m_animation, &QVariantAnimation::valueChanged, this, [this] { update(); });
    connect(&m_animation, &QAbstractAnimation::finished, this, [this] {
        m_before.reset();
        update();
    });
}

void PlayerScreen::setScene(PlayerScene scene) {
    auto* old = std::get_if<BattleScene>(&m_scene);
    auto* next = std::get_if<BattleScene>(&scene);
    m_animation.stop();
    m_before.reset();
    const bool goesOn = old && next && old->id == next->id && isVisible();
    const bool hasTale = next && !next->recap && !next->view->tale.paragraphs.isEmpty();
    if (hasTale)
        next->telling = !goesOn || old->telling;
    if (!hasTale || next->telling)
        m_untilTale.stop();
    else if (!m_untilTale.isActive())
        m_untilTale.start();
    if (goesOn) {
        // The last odds stand in until the next are known, so that the layout does not jump.
        if (next->view->showsOdds && !next->view->ending)
            next->odds = old->odds;
        m_isNews = old->newsFrom != next->newsFrom;
        m_before = old->view;
        m_animation.start();
    }
    m_scene = std::move(scene);
    update();
}

void PlayerScreen::setOdds(const Chances& odds) {
    if (auto* battle = std::get_if<BattleScene>(&m_scene); battle && battle->view->showsOdds && !battle->view->ending) {
        battle->odds = odds;
        update();
    }
}

void PlayerScreen::showOn(QScreen* display) {
    showNormal();
    if (!display)
        return;
    if (display != screen()) {
        setScreen(display);
        move(display->geometry().topLeft());
    }
    showFullScreen();
}

void PlayerScreen::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    Canvas canvas(painter, size(), font());
    const Transition transition =
        m_before ? Transition{&**m_before, m_animation.currentValue().toDouble(), m_isNews} : Transition();
    std::visit(Overloaded{[&](const BattleScene& battle) { paintScene(canvas, battle, transition); },
                          [&](const auto& other) { paintScene(canvas, other); }},
               m_scene);
    if (const QString words = canvas.words().join('\n'); words != accessibleDescription())
        setAccessibleDescription(words);
}

void PlayerScreen::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_F11: showOn(isFullScreen() ? nullptr : screen()); break;
    case Qt::Key_Escape: showOn(nullptr); break;
    case Qt::Key_Left:
    case Qt::Key_PageUp: emit stepRequested(-1); break;
    case Qt::Key_Right:
    case Qt::Key_PageDown:
    case Qt::Key_Space: emit stepRequested(1); break;
    default: QWidget::keyPressEvent(event);
    }
}

void PlayerScreen::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    showOn(isFullScreen() ? nullptr : screen());
}

void PlayerScreen::changeEvent(QEvent* event) {
    if (event->type() == QEvent::WindowStateChange) {
        setCursor(isFullScreen() ? Qt::BlankCursor : Qt::ArrowCursor);
        emit placementChanged();
    }
    QWidget::changeEvent(event);
}

void PlayerScreen::closeEvent(QCloseEvent* event) {
    Preferences::instance().setLayout(layoutKey, saveGeometry());
    QWidget::closeEvent(event);
    emit closed();
}

} // namespace warledger
