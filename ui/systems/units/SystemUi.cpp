#include "ui/systems/units/SystemUi.h"

#include "core/base/Text.h"
#include "core/systems/units/Wording.h"
#include "ui/systems/units/UnitPanel.h"

namespace warledger::units {
namespace {

class UnitUi : public SystemUi {
public:
    System system() const override { return id; }
    SideRules* makeSideRules(Plan& plan, Side side) const override { return units::makeSideRules(plan, side); }
    BattlePanel* makePanel(BattleSession& session, QWidget* parent) const override {
        return new UnitPanel(session, parent);
    }
    const SystemScene& scene() const override { return units::scene(); }
    SetupOptions* makeSetupOptions(Plan& plan) const override { return units::makeSetupOptions(plan); }

    QString recoveryTally(const Battle& battle, const RollKey& key) const override {
        const UnitState& unit = unitState(battle)->units[key.unit()];
        return fill(Text::tr("%1: %2 of %3 HD regained"), rollerName(battle, key), unit.recovered, unit.hdLost());
    }
};

} // namespace

const SystemUi& systemUi() {
    static const UnitUi part;
    return part;
}

} // namespace warledger::units
