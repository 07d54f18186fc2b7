#pragma once

#include "core/view/BattleSecrets.h"
#include "core/view/tale/TaleFacts.h"

namespace warledger {

/// Takes down what a rule system finds worth telling, and drops or disguises whatever the audience may not know.
/// By itself it notes arrivals, falls by event::HpChanged, the ending and the cost.
class TaleRecorder {
public:
    TaleRecorder(const Battle& battle, const BattleSecrets& secrets, TaleFacts& facts)
        : m_battle(battle), m_secrets(secrets), m_facts(facts) {}

    const Battle& battle() const { return m_battle; }
    const BattleSecrets& secrets() const { return m_secrets; }

    /// Calls `hear` with each event of the battle and its entry, in order. A system calls it once, and notes what it
    /// hears.
    void read(const std::function<void(const Entry&, const Event&)>& hear);
    /// The position in Battle::entries() of the entry that is being read.
    std::size_t position() const { return m_entry; }
    void note(Moment moment);
    /// How much each side has suffered so far, from 0 to 1, by nothing but what happened in the open. The last word
    /// in a round stands for it. Without any, the tale says nothing of the battle's course or length.
    void weigh(PerSide<double> suffered);
    void defends(Side side, bool sheltered, bool atHome);

private:
    bool hides(const Actor& actor) const;
    QString nameOf(const Actor& actor) const;
    int weightOf(const Moment& moment) const;
    void noteArrival(const Forces& arrived);

    const Battle& m_battle;
    const BattleSecrets& m_secrets;
    TaleFacts& m_facts;
    std::size_t m_entry = 0;
    int m_round = 1;
    std::size_t m_troops = m_battle.setup().forces.troops.size();
    std::size_t m_heroes = m_battle.setup().forces.heroes.size();
};

struct Aftermath;
/// Gathers what the tale is made from. `view` is of the same battle and secrets, and has its ending.
TaleFacts taleFactsOf(const Battle& battle, const BattleSecrets& secrets, const BattleView& view,
                      const Aftermath* aftermath);
/// Fills in a side's numbers and its troops.
void muster(TaleFacts::Party& party, std::vector<TroopView> troops);

} // namespace warledger
