#pragma once

#include "core/systems/tokens/Actions.h"
#include "core/systems/tokens/Events.h"
#include "core/view/Narrator.h"

namespace warledger {

class TokenNarrator : public Narrator {
public:
    using Narrator::Narrator;

private:
    using Narrator::tellOwn;
    void tellOwn(const Event& event) override;
    void finishStory() override;

    void tell(const event::TokensChanged& changed);
    void tell(const event::EngagementChosen& chosen);
    void tell(const event::PlansAwarded& awarded);
    void tell(const event::HeroAttacked& attack);
    void tell(const event::HeroHurt& hurt);
    void tell(const event::DeedDone& deed);
    void tell(const event::ShotTaken& shot);
    void tell(const event::DuelChanceRolled& chance);
    void tell(const event::FoeMet& met);
    void tell(const event::DuelSettled& duel);
    void tell(const event::HeroHealed& healed);
    void tell(const event::SideRolled& rolled);
    void tell(const event::TokensLost& losses);
    void tell(const event::MoraleChecked& check);
    void tell(const event::WithdrawalBegan& withdrawal);
    void tell(const event::TokenRecoveryRolled& die);
    QString heroesSummary() const;

    template <class Other>
    void tell(const Other& /*event*/) {}

    // Of the round in hand
    qsizetype m_heroesAt = -1;
    PerSide<std::array<QStringList, 3>> m_heroesByBonus;
    PerSide<int> m_totals{};
};

} // namespace warledger
