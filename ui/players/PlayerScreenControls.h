#pragma once

#include <QDialog>

class QButtonGroup;
class QCheckBox;
class QComboBox;
class QPushButton;
class QSlider;

namespace warledger {

class PlayerScreenPresenter;
class EditionChoice;
class PlainLabel;
class Workspace;

/// The GM's controls for the player screen. They stay in the GM's own window, and the screen carries on without them.
class PlayerScreenControls : public QDialog {
    Q_OBJECT
public:
    PlayerScreenControls(Workspace& workspace, PlayerScreenPresenter& presenter);

private:
    QLayout* makeProgrammes();
    QLayout* makeRecapControls();
    void listDisplays();
    void showCampaign();
    void showState();

    Workspace& m_workspace;
    PlayerScreenPresenter& m_presenter;
    PlainLabel* m_status;
    QComboBox* m_display;
    QPushButton* m_power;
    EditionChoice* m_reader;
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
