#include "core/base/Text.h"
#include "core/forecast/SystemOdds.h"
#include "core/systems/units/Actions.h"
#include "core/systems/units/System.h"
#include "core/systems/units/Words.h"

namespace warledger::units {
namespace {

class UnitOdds : public SystemOdds {
public:
    QString assumptions(const Battle& /*battle*/) const override {
        return Text::tr("Units act in roster order and attack the weakest legal target, one in disarray first. No "
                        "spells are cast, no commander falls, and the mission is left out.");
    }

    std::vector<Advantage> advantages(const BattleSetup& setup, Side side) const override {
        if (const std::optional<HeroIx> commander = setup.sides[side].general)
            return {heroAdvantage(setup, *commander)};
        return {{Text::tr("The commander"),
                 [side](BattleSetup& changed) { changed.sides[side].options.edit<UnitSide>().commanderCha = 0; }}};
    }

    QString stairText() const override { return Text::tr("The odds move a hit die at a time"); }

    /// A miss cannot.
    bool couldTurnByChoice(const Action& action) const override {
        return action.is<action::Cast, action::MarkMission, action::SetCommander>();
    }
    bool couldTurn(const Entry& entry) const override {
        return entry.ask->key.kind != UnitRoll::Attack || entry.ask->succeeds(entry.action.as<action::Roll>()->value);
    }
};

} // namespace

const SystemOdds& odds() {
    static const UnitOdds part;
    return part;
}

} // namespace warledger::units
