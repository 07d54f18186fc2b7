#include "core/battle/Conduct.h"
#include "core/systems/rated/Actions.h"
#include "core/systems/rated/BattleState.h"
#include "core/systems/rated/System.h"

namespace warledger::rated {
namespace {

class RatedConduct : public Conduct {
public:
    std::unique_ptr<BattleState> emptyState(const BattleSetup& /*setup*/) const override { return rated::emptyState(); }
    std::vector<Modifiable> modifiable() const override { return {{sidesTotal}}; }
    bool isOverruling(const Action& action) const override { return action.is<action::SetLosses>(); }

    /// The set-up's own modifiers are the battle's first.
    QString modifierLabel(const BattleSetup& setup, const Action& /*action*/, std::size_t position) const override {
        for (const BattleSide& side : setup.sides) {
            const std::vector<SideModifier>& modifiers = side.options.get<RatedSide>().modifiers;
            if (position < modifiers.size())
                return modifiers[position].label;
            position -= modifiers.size();
        }
        return {};
    }

    bool mayRetype(Phase phase) const override { return phase == RatedPhase::Roll; }
    bool buildsOn(const Event& later, const RollKey& /*key*/) const override { return later.is<event::TotalsTied>(); }
    bool stillMeans(const Battle& now, const Entry& choice) const override {
        const auto* mercy = choice.find<event::MercyShown>();
        return !mercy || (stateOf(now).verdict && stateOf(now).verdict->winner == mercy->by);
    }
    bool changesOpenRolls(const Action& action) const override {
        return action.is<action::SetExploits, action::Reinforce>();
    }
};

} // namespace

const Conduct& conduct() {
    static const RatedConduct part;
    return part;
}

} // namespace warledger::rated
