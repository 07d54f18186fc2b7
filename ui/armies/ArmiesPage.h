#pragma once

#include "ui/workspace/Page.h"

class QCheckBox;
class QLineEdit;

namespace warledger {

class ArmyPanel;
class SheetView;

/// The list of armies beside the one that is selected.
class ArmiesPage : public Page {
    Q_OBJECT
public:
    explicit ArmiesPage(Workspace& workspace);

    /// None while there is no army.
    ArmyId currentArmy() const { return m_army; }
    void open(const Destination& destination) override;
    /// Opens the list's last row for a name.
    void startNewArmy();

protected:
    void refresh() override;

private:
    void select(ArmyId army);

    ArmyId m_army;
    bool m_refreshing = false;
    QLineEdit* m_search;
    QCheckBox* m_showRetired;
    SheetView* m_list;
    ArmyPanel* m_panel;
    EmptyHint* m_empty;
};

/// The Campaign menu's New army.
void addArmyActions(Workspace& workspace);

} // namespace warledger
