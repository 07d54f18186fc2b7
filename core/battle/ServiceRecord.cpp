#include "core/battle/ServiceRecord.h"

#include "core/battle/RuleSystem.h"

namespace warledger {

ServiceRecord::ServiceRecord(const Battle& battle)
    : m_houseRules(battle.setup().houseRules), m_forces(battle.forces()), m_parts(m_forces.heroes.size()),
      m_deedRound(m_parts.size()) {
    for (const BattleHero& hero : m_forces.heroes)
        m_hp.push_back(hero.supplies.hp);
    for (const Entry* entry : battle.entries()) {
        battle.rules().credit(*entry, *this);
        if (const auto* changed = entry->find<event::HpChanged>())
            setHp(changed->hero, changed->hp);
    }
}

void ServiceRecord::setHp(HeroIx hero, int hp) {
    constexpr int mostWounds = 1'000'000;
    HeroPart& part = m_parts[hero];
    const int before = std::exchange(m_hp[hero], hp);
    if (m_forces.heroes[hero].stats.tracked && hp < before)
        part.wounds = std::min(part.wounds + before - hp, mostWounds);
    part.fell = part.fell || (hp == 0 && before > 0);
}

void ServiceRecord::addDeed(HeroIx hero, Deed deed, int round) {
    std::vector<Deed>& deeds = m_parts[hero].deeds;
    if (std::exchange(m_deedRound[hero], round) == round && !deeds.empty())
        deeds.pop_back();
    deeds.push_back(deed);
}

} // namespace warledger
