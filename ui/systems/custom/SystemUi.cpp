#include "ui/systems/custom/SystemUi.h"

#include "core/systems/custom/Library.h"
#include "ui/systems/custom/RuleSetPanel.h"

namespace warledger::custom {
namespace {

class RuleSetUi : public SystemUi {
public:
    RuleSetUi() {
        timelineEms = 8;
        panelShowsRecovery = true;
    }

    SideRules* makeSideRules(Plan& plan, Side side) const override { return makeSideValues(plan, side); }
    SetupOptions* makeSetupOptions(Plan& plan) const override { return makeRuleSetPicker(plan); }
    BattlePanel* makePanel(BattleSession& session, QWidget* parent) const override {
        return new RuleSetPanel(session, parent);
    }
    bool paintSide(Canvas& canvas, QRectF box, const PlayersBattle& view, Side side, const Transition& transition,
                   bool /*compact*/) const override {
        paintField(canvas, box, *view, side, transition);
        return true;
    }
    RosterColumns rosterColumns(const Campaign& campaign) const override {
        const std::shared_ptr<const RuleSet> rules = ruleSetInUse(campaign);
        return rules ? RosterColumns{troopColumnsOf(rules), heroColumnsOf(rules)} : RosterColumns();
    }
};

} // namespace

const SystemUi& systemUi() {
    static const RuleSetUi part;
    return part;
}

} // namespace warledger::custom
