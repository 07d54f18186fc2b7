#pragma once

// The three views of one army.

#include "ui/armies/RosterDialogs.h"
#include "ui/workspace/Page.h"

#include <map>

class QComboBox;

namespace warledger {

class DateField;
class HeroSheet;
class NotesField;
class SheetView;
class TroopSheet;

class ArmyTab : public Page {
    Q_OBJECT
public:
    using Page::Page;
    void setArmy(ArmyId army) {
        if (std::exchange(m_army, army) != army)
            invalidate();
    }

protected:
    ArmyId armyId() const { return m_army; }
    virtual void showArmy(const Army& army) = 0;
    void refresh() final {
        if (const Army* army = campaign().find(m_army))
            showArmy(*army);
    }

private:
    ArmyId m_army;
};

/// Its troops and heroes, today or on any other date.
class RosterTab : public ArmyTab {
    Q_OBJECT
public:
    explicit RosterTab(Workspace& workspace);
    void startTyping();

protected:
    void showArmy(const Army& army) override;

private:
    void addTroopActions();
    void enableTroopActions();
    void setDay(Day day);

    std::optional<Day> m_day; ///< none while it follows today
    bool m_editable = true;
    TroopSheet* m_troopSheet;
    HeroSheet* m_heroSheet;
    SheetView* m_troops;
    SheetView* m_heroes;
    DateField* m_date;
    QPushButton* m_today;
    QPushButton* m_lineMenu;
    ElidingLabel* m_legend;
    std::map<TroopMove, QAction*> m_moves;
    std::vector<QAction*> m_lineActions;
    QAction* m_remove = nullptr;
};

/// Where every soldier came from and went.
class LedgerTab : public ArmyTab {
    Q_OBJECT
public:
    explicit LedgerTab(Workspace& workspace);

protected:
    void showArmy(const Army& army) override;

private:
    std::optional<TroopEntry> currentEntry() const;
    void enableButtons();

    QComboBox* m_line;
    PlainLabel* m_summary;
    SheetView* m_entries;
    QPushButton* m_open;
    QPushButton* m_redate;
    QPushButton* m_remove;
};

/// Its battles, and the GM's notes.
class HonoursTab : public ArmyTab {
    Q_OBJECT
public:
    explicit HonoursTab(Workspace& workspace);

protected:
    void showArmy(const Army& army) override;

private:
    SheetView* m_battles;
    EmptyHint* m_untried;
    NotesField* m_notes;
};

} // namespace warledger
