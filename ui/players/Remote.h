#pragma once

#include <QDialog>

class QButtonGroup;
class QCheckBox;
class QComboBox;
class QPushButton;
class QSlider;

namespace warledger {

class Director;
class PlainLabel;
class Workspace;

/// The GM's controls for the player screen. They stay in the GM's own window, and the screen carries on without them.
class Remote : public QDialog {
    Q_OBJECT
public:
    Remote(Workspace& workspace, Director& director);

private:
    QLayout* makeProgrammes();
    QLayout* makeRecapControls();
    void listDisplays();
    void showCampaign();
    void showState();

    Workspace& m_workspace;
    Director& m_director;
    PlainLabel* m_status;
    QComboBox* m_display;
    QPushButton* m_power;
    QButtonGroup* m_programmes = nullptr;
    QComboBox* m_battle = nullptr;
    QPushButton* m_back = nullptr;
    QPushButton* m_play = nullptr;
    QPushButton* m_next = nullptr;
    QSlider* m_position = nullptr;
    QCheckBox* m_odds;
    QCheckBox* m_statistics;
};

/// The View menu's Player screen and its controls.
void addPlayerActions(Workspace& workspace);
/// Does what that menu item does.
void showPlayerScreen(const Workspace& workspace);

} // namespace warledger
