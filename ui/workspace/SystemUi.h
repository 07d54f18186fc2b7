#pragma once

#include "core/view/ForPlayers.h"
#include "ui/widgets/SheetModel.h"

namespace warledger {

class BattlePanel;
class Campaign;
class Canvas;
class BattleSession;
class Plan;
class SetupOptions;
class SideRules;
struct Transition;

/// A column that a system adds to set-up's sheet of troop lines or of heroes.
template <class Member>
struct ForcesColumn {
    SheetColumn column;
    std::function<SheetCell(const Member&)> cell;
    QString editLabel; ///< for the Edit menu
    std::function<Status(Member&, const QVariant&)> edit;
    /// For a heroes' column whose choices depend on the set-up: the cell of each. `cell` then gives only a position.
    std::function<std::vector<SheetCell>(const BattleSetup&)> choices;
};

/// Columns that the rosters have while a system is in use.
struct RosterColumns {
    std::vector<ForcesColumn<BattleTroop>> troops;
    std::vector<ForcesColumn<BattleHero>> heroes;
};

/// The parts of the window that a rule system replaces. Where a function gives null or false, the window uses a default
/// that is made from the system's description, so a system need not have a SystemUi at all.
class SystemUi {
public:
    virtual ~SystemUi() = default;

    /// What set-up asks about one side. By default: its leaders and its `sideFields`.
    virtual SideRules* makeSideRules(Plan& /*plan*/, Side /*side*/) const { return nullptr; }
    /// A row of set-up over both sides. By default there is none.
    virtual SetupOptions* makeSetupOptions(Plan& /*plan*/) const { return nullptr; }
    /// By default a CardPanel.
    virtual BattlePanel* makePanel(BattleSession& /*session*/, QWidget* /*parent*/) const { return nullptr; }
    /// Paints one side's half of the player screen, under its banner. It is `compact` while the players are choosing.
    /// By default: its part in the view's contest, or else its track and its heroes.
    virtual bool paintSide(Canvas& /*canvas*/, QRectF /*box*/, const PlayersBattle& /*view*/, Side /*side*/,
                           const Transition& /*transition*/, bool /*compact*/) const {
        return false;
    }
    /// Paints what the players have to choose from, while BattleView::playersChoose.
    virtual void paintChoice(Canvas& /*canvas*/, QRectF /*box*/, const PlayersBattle& /*view*/) const {}

    virtual RosterColumns rosterColumns(const Campaign& /*campaign*/) const { return {}; }

    std::vector<ForcesColumn<BattleTroop>> troopColumns;
    std::vector<ForcesColumn<BattleHero>> heroColumns;
    bool panelShowsRecovery = false; ///< its panel stays after the fighting, in place of the rows of recovery dice
    double timelineEms = 11;         ///< how high the timeline starts under its panel
    double footHeight = 250;         ///< the player screen's room under the sides, for the news and the rolls
};

/// Gives the window a system's own parts, once: see installSystemUis().
void install(System system, const SystemUi& ui);
const SystemUi& uiOf(System system);
/// Those of every system.
RosterColumns rosterColumnsOf(const Campaign& campaign);

} // namespace warledger
