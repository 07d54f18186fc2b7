#pragma once

#include "ui/players/Scenes.h"

#include <QTimer>
#include <QVariantAnimation>
#include <QWidget>

namespace warledger {

/// The window that the players watch. It knows nothing but the scene that it is given.
/// Its accessible description is all the words last painted.
class PlayerScreen : public QWidget {
    Q_OBJECT
public:
    PlayerScreen();

    /// A later state of the same battle is animated.
    void setScene(PlayerScene scene);
    const PlayerScene& scene() const { return m_scene; }
    void setOdds(const Chances& odds);
    bool isAnimating() const { return m_animation.state() == QAbstractAnimation::Running; }

    /// Full screen on that display, or with null in a window.
    void showOn(QScreen* display);

signals:
    /// The arrow keys or the space bar were pressed: -1 or 1.
    void stepRequested(int direction);
    void placementChanged();
    void closed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void changeEvent(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    PlayerScene m_scene;
    std::optional<PlayersBattle> m_before;
    QTimer m_untilTale; ///< while the last roll and the result sink in
    bool m_isNews = false;
    QVariantAnimation m_animation;
};

} // namespace warledger
