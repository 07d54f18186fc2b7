#include "core/battle/Conduct.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Muster.h"
#include "core/battle/Referee.h"
#include "core/battle/ServiceRecord.h"
#include "core/systems/units/BattleState.h"
#include "core/systems/units/Choices.h"
#include "core/systems/units/Rules.h"
#include "core/systems/units/System.h"

namespace warledger::units {
namespace {

Status playTurn(AutoPlayer& player) {
    Battle& battle = player.battle();
    const auto state = [&]() -> const State& { return *unitState(battle); };
    if (state().stage == TurnStage::ChooseUnit && !state().checking)
        WL_TRY(battle.act(action::Activate{nextUnit(state(), state().turn).value_or(UnitIx())}));
    WL_TRY(player.rollAwaited());
    if (state().stage == TurnStage::ChooseTarget) {
        const std::optional<UnitIx> target = pickTarget(state(), state().active);
        WL_TRY(battle.act(target ? Action(action::Aim{*target}) : Action(action::Pass{})));
        if (target)
            WL_TRY(player.rollAwaited());
    }
    // Only a log that was edited by hand can be left with a turn that nothing ends.
    return state().stage == TurnStage::Done ? battle.act(action::Proceed{}) : Status();
}

class UnitConduct : public Conduct {
public:
    std::unique_ptr<BattleState> emptyState(const BattleSetup& setup) const override {
        return units::emptyState(setup);
    }

    std::vector<Modifiable> modifiable() const override {
        return {{Modified::Attack, Roller::Unit},
                {UnitModified::Armour, Roller::Unit},
                {Modified::Morale, Roller::Unit},
                {UnitModified::Initiative},
                {Modified::Recovery, Roller::Unit}};
    }

    bool isOverruling(const Action& action) const override {
        const auto* aim = action.as<action::Aim>();
        const auto* spell = action.as<action::Cast>();
        return (aim && aim->overrule) || (spell && spell->overrule) || action.is<action::SetUnit, action::FightOn>();
    }

    void annotate(const Action& action, Forces& forces) const override {
        if (const auto* hiding = action.as<action::HideUnit>())
            setUnitHidden(forces, hiding->unit, hiding->hidden);
    }

    QString modifierLabel(const BattleSetup& /*setup*/, const Action& action, std::size_t /*position*/) const override {
        const auto* spell = action.as<action::Cast>();
        return spell ? spell->name : QString();
    }

    void credit(const Entry& entry, ServiceRecord& record) const override {
        if (const auto* spell = entry.action.as<action::Cast>(); spell && spell->caster)
            ++record.of(*spell->caster).spells;
        if (const auto* marked = entry.find<event::MissionMarked>())
            record.setMission(marked->status);
        for (const Event& event : entry.events) {
            if (const auto* appointed = event.as<event::CommanderAppointed>(); appointed && appointed->hero)
                record.of(*appointed->hero).commanded = true;
        }
    }

    Status advance(AutoPlayer& player) const override {
        return player.battle().phase() == UnitPhase::Turns ? playTurn(player) : Conduct::advance(player);
    }

    Status takeTurn(AutoPlayer& player) const override {
        return player.battle().phase() == UnitPhase::Turns ? playTurn(player) : player.rollAwaited();
    }
};

} // namespace

const Conduct& conduct() {
    static const UnitConduct part;
    return part;
}

} // namespace warledger::units

namespace warledger {

Status autoPlayUnit(Battle& battle, UnitIx unit) {
    const units::State* state = unitState(battle);
    if (!state)
        return wrongSystem(battle);
    const bool isInHand = state->stage != units::TurnStage::ChooseUnit && state->active == unit;
    return battle.together([&](Battle&) -> Status {
        if (!isInHand)
            WL_TRY(battle.act(action::Activate{unit}));
        AutoPlayer player(battle, battle.setup().seed);
        return units::playTurn(player);
    });
}

Status autoPlaySide(Battle& battle, Side side) {
    if (!unitState(battle))
        return wrongSystem(battle);
    return battle.together([&](Battle&) -> Status {
        AutoPlayer player(battle, battle.setup().seed);
        WL_TRY(player.rollAll([&](const PendingRoll& ask) { return ask.side == side; }));
        return player.advanceWhile(
            [&] { return battle.phase() == UnitPhase::Turns && unitState(battle)->turn == side; });
    });
}

} // namespace warledger
