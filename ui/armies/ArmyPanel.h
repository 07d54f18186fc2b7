#pragma once

#include "ui/armies/ArmyTabs.h"

class QSpinBox;
class QStringListModel;
class QTabWidget;

namespace warledger {

class ArmsButton;
class ColourButton;
class Statistic;
class TextField;

/// One army: its name, colour and figures over its roster, ledger and honours.
class ArmyPanel : public ArmyTab {
    Q_OBJECT
public:
    explicit ArmyPanel(Workspace& workspace);
    /// Takes the keyboard to the row for new troops.
    void startTyping();
    void remove();

signals:
    void secondArmyWanted();

protected:
    void showArmy(const Army& army) override;

private:
    QLayout* makeTitleRow();
    QLayout* makeFactsRow();
    QPushButton* makeMenu();
    void changeFaction(const QString& faction);
    void change(QWidget* field, const std::function<void(Army&)>& edit);

    ArmsButton* m_arms;
    ColourButton* m_colour;
    TextField* m_name;
    Statistic* m_headcount;
    Statistic* m_strength;
    Statistic* m_record;
    TextField* m_faction;
    QStringListModel* m_factions;
    PlainLabel* m_factionCaption = nullptr;
    QSpinBox* m_morale;
    QComboBox* m_secrecy;
    QPushButton* m_fight;
    QAction* m_orders = nullptr;
    QAction* m_split = nullptr;
    QAction* m_merge = nullptr;
    QAction* m_remove = nullptr;
    ElidingLabel* m_whereabouts;
    ErrorLine* m_error;
    Notice* m_retired;
    QTabWidget* m_tabs;
    RosterTab* m_roster;
};

} // namespace warledger
