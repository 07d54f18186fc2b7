#pragma once

#include "core/battle/Feats.h"
#include "core/battle/Tracker.h"
#include "core/view/tale/Moment.h"

namespace warledger {

class TaleRecorder;

/// Notes what a tale may tell of the combat tracker and of the units that heroes led.
class FightMoments {
public:
    explicit FightMoments(TaleRecorder& recorder);

    /// Call it with each entry in order. It returns true for a blow in a duel.
    bool hear(const Entry& entry);
    /// Gives each victory of a unit the hero who led it.
    void creditLeaders(std::vector<Moment>& moments) const;

private:
    void noteFeat(const HeroFeat& feat);

    TaleRecorder& m_recorder;
    std::vector<HeroFeat> m_feats;
    Tracker m_tracker;
};

} // namespace warledger
