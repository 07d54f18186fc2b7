#pragma once

#include "core/systems/units/Actions.h"
#include "core/systems/units/Events.h"
#include "core/view/Narrator.h"

namespace warledger {

class UnitNarrator : public Narrator {
public:
    using Narrator::Narrator;

private:
    void tellOwn(const Action& action) override;
    void tellOwn(const Event& event) override;
    void beforeEnding() override;
    void finishStory() override;
    bool addsOwnFigures(const RollKey& key) const override { return key.kind == UnitRoll::Attack; }
    bool tellsFallItself() const override { return acting<action::SetCommander>() != nullptr; }
    bool hidesTarget() const override;
    QString arithmetic(const PendingRoll& ask, int roll) const override;

    void tell(const action::Cast& cast);
    void tell(const action::FightOn& order);
    void tell(const event::CommanderAppointed& appointed);
    void tell(const event::ArmyChecked& check);
    void tell(const event::CommanderChanged& changed);
    void tell(const event::InitiativeRolled& rolled);
    void tell(const event::InitiativeTied& tie);
    void tell(const event::InitiativeWon& won);
    void tell(const event::UnitPassed& passed);
    void tell(const event::TargetChosen& chosen);
    void tell(const event::BreakOffTried& tried);
    void tell(const event::RallyTried& tried);
    void tell(const event::UnitAttacked& attack);
    void tell(const event::HitsChanged& changed);
    void tell(const event::UnitChecked& check);
    void tell(const event::ConditionChanged& changed);
    void tell(const event::MissionMarked& marked);
    void tell(const event::UnitRecoveryRolled& die);
    /// As the entry in hand began.
    std::optional<HeroIx> commanderOf(Side side) const;
    QString missesSummary() const;

    template <class Other>
    void tell(const Other& /*event*/) {}

    // Of the round in hand
    PerSide<int> m_totals{};
    struct Blow {
        UnitIx unit;
        UnitIx target;
        qsizetype sentence = 0;
    };
    std::optional<Blow> m_blow; ///< the hit whose outcome is still to be told
    QStringList m_missed;
};

} // namespace warledger
