#pragma once

#include "core/battle/Feats.h"
#include "core/battle/Tracker.h"

namespace warledger {

class TaleRecorder;

/// Notes what a tale may tell of the combat tracker and of the units that heroes led.
class FightMoments {
public:
    explicit FightMoments(TaleRecorder& recorder);

    /// Call it with each entry in order. It returns true where a hero's fall in that entry is told in other words.
    bool hear(const Entry& entry);

private:
    bool noteFeat(const HeroFeat& feat);

    TaleRecorder& m_recorder;
    std::vector<HeroFeat> m_feats;
    Tracker m_tracker;
    bool m_hasToldOfFoe = false;
};

} // namespace warledger
