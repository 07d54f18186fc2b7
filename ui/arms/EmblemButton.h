#pragma once

#include "core/view/Emblem.h"
#include "ui/workspace/Workspace.h"

#include <QPushButton>

namespace warledger {

/// An army's arms. A click opens their editor.
class ArmsButton : public QPushButton {
    Q_OBJECT
public:
    explicit ArmsButton(Workspace& workspace);
    void showArmy(const Army& army);

private:
    ArmyId m_army;
};

/// A hero's portrait. A click offers to choose another picture, or none.
class PortraitButton : public QPushButton {
    Q_OBJECT
public:
    explicit PortraitButton(Workspace& workspace);
    /// It hides without a hero.
    void showHero(const Hero* hero);

private:
    void choose();
    void store(const std::optional<QByteArray>& picture);

    Workspace& m_workspace;
    HeroId m_hero;
    bool m_hasPortrait = false;
};

/// Asks for a file, and reads it as a picture to store. None if the GM cancels.
Result<std::optional<QByteArray>> choosePicture(QWidget* parent);

} // namespace warledger
