#pragma once

#include "core/battle/Battle.h"
#include "ui/widgets/SheetModel.h"

namespace warledger {

class BattlePanel;
class BattleSession;
class Plan;
class SetupOptions;
class SideRules;
class SystemScene;

/// A column that a system adds to set-up's sheet of troop lines or of heroes.
template <class Member>
struct ForcesColumn {
    SheetColumn column;
    std::function<SheetCell(const Member&)> cell;
    QString editLabel; ///< for the Edit menu
    std::function<Status(Member&, const QVariant&)> edit;
};

/// All that the window knows of a rule system.
class SystemUi {
public:
    virtual ~SystemUi() = default;
    virtual System system() const = 0;

    // Setting up
    virtual std::vector<ForcesColumn<BattleTroop>> troopColumns() const { return {}; }
    virtual std::vector<ForcesColumn<BattleHero>> heroColumns() const { return {}; }
    virtual SideRules* makeSideRules(Plan& plan, Side side) const = 0;
    /// A row over both sides, or null.
    virtual SetupOptions* makeSetupOptions(Plan& /*plan*/) const { return nullptr; }

    // At the table
    virtual BattlePanel* makePanel(BattleSession& session, QWidget* parent) const = 0;
    /// How the recovery dice of that roller have gone so far.
    virtual QString recoveryTally(const Battle& /*battle*/, const RollKey& /*key*/) const { return {}; }
    /// Whether a side's casualties are one short sum, which can stand under its recovery dice.
    virtual bool hasShortWorking() const { return false; }
    virtual const SystemScene& scene() const = 0;
};

/// Hands the window its systems, once: see installSystemUis().
void install(std::vector<const SystemUi*> all);
const SystemUi& uiOf(System system);

} // namespace warledger
