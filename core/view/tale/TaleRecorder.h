#pragma once

#include "core/view/BattleSecrets.h"
#include "core/view/tale/TaleFacts.h"

namespace warledger {

/// Takes down what a rule system finds worth telling, and drops or disguises whatever the audience may not know.
/// By itself it notes arrivals, the tracker, falls by event::HpChanged, the ending and the cost.
class TaleRecorder {
public:
    TaleRecorder(const Battle& battle, const BattleSecrets& secrets, TaleFacts& facts);

    const Battle& battle() const { return m_battle; }
    const BattleSecrets& secrets() const { return m_secrets; }

    /// Calls `hear` with each event of the battle and its entry, in order. A system calls it once, and notes what it
    /// hears.
    void read(const std::function<void(const Entry&, const Event&)>& hear);
    /// The position in Battle::entries() of the entry that is being read.
    std::size_t position() const { return m_entry; }
    void note(Moment moment);
    /// For a change of hp by an event of the system's own. It notes a fall, unless a moment of this entry tells of it.
    void noteHp(HeroIx hero, int hp);
    /// Takes back the unit's flight or destruction, where the GM has.
    void restore(UnitIx unit);
    /// How much each side has suffered so far, from 0 to 1, by nothing that is secret. The last word in a round stands
    /// for it. Without any, the tale goes by the sides' tracks, if the view has them.
    void weigh(PerSide<double> suffered);
    void defends(Side side, bool sheltered, bool atHome, bool walled = false);
    void surprises(Side side) { m_facts.surpriser = side; }
    void atNight() { m_facts.isNight = true; }
    /// The sides parted without fighting.
    void noBlows() { m_facts.cameToBlows = false; }

private:
    bool hides(const Actor& actor) const;
    Name nameOf(const Actor& actor) const;
    void noteArrival(const Forces& arrived);

    const Battle& m_battle;
    const BattleSecrets& m_secrets;
    TaleFacts& m_facts;
    std::size_t m_entry = 0;
    int m_round = 1;
    std::size_t m_troops = m_battle.setup().forces.troops.size();
    std::size_t m_heroes = m_battle.setup().forces.heroes.size();
    std::vector<bool> m_isDown;
};

struct Aftermath;
/// Gathers what the tale is made from. `view` is of the same battle and secrets, and has its ending.
TaleFacts taleFactsOf(const Battle& battle, const BattleSecrets& secrets, const BattleView& view,
                      const Aftermath* aftermath);
/// Fills in a side's numbers and its troops.
void muster(TaleFacts::Party& party, const std::vector<TroopView>& troops);

} // namespace warledger
