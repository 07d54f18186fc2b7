#include "ui/systems/units/SystemUi.h"

#include "ui/systems/units/UnitPanel.h"

namespace warledger::units {
namespace {

class UnitUi : public SystemUi {
public:
    UnitUi() { timelineEms = 9; }

    SideRules* makeSideRules(Plan& plan, Side side) const override { return units::makeSideRules(plan, side); }
    SetupOptions* makeSetupOptions(Plan& plan) const override { return units::makeSetupOptions(plan); }
    BattlePanel* makePanel(BattleSession& session, QWidget* parent) const override {
        return new UnitPanel(session, parent);
    }
    bool paintSide(Canvas& canvas, QRectF box, const PlayersBattle& view, Side side, const Transition& transition,
                   bool /*compact*/) const override {
        paintUnits(canvas, box, *view, side, transition);
        return true;
    }
};

} // namespace

const SystemUi& systemUi() {
    static const UnitUi part;
    return part;
}

} // namespace warledger::units
