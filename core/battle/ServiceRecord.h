#pragma once

#include "core/battle/Battle.h"
#include "core/battle/Deeds.h"

namespace warledger {

/// What one hero did in a battle.
struct HeroPart {
    bool commanded = false;
    int wounds = 0; ///< hp lost, before healing
    bool fell = false;
    int spells = 0;
    std::vector<Deed> deeds;
    std::vector<std::pair<HeroIx, DuelOutcome>> duels; ///< with each foe
};

/// Follows a battle's log for the heroes' careers. The battle's system tells it what each entry means.
class ServiceRecord {
public:
    explicit ServiceRecord(const Battle& battle);

    const HeroPart& of(HeroIx hero) const { return m_parts[hero]; }
    HeroPart& of(HeroIx hero) { return m_parts[hero]; }
    /// How the PCs' mission stands, if the battle has one.
    MissionStatus mission() const { return m_mission; }
    void setMission(MissionStatus status) { m_mission = status; }
    const HouseRules& houseRules() const { return m_houseRules; }
    void setHp(HeroIx hero, int hp);
    /// Notes a deed, in place of any that the hero did in the same round.
    void addDeed(HeroIx hero, Deed deed, int round);

private:
    const HouseRules& m_houseRules;
    const Forces& m_forces;
    std::vector<HeroPart> m_parts;
    std::vector<int> m_deedRound;
    std::vector<int> m_hp;
    MissionStatus m_mission = MissionStatus::Open;
};

} // namespace warledger
