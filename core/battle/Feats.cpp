#include "core/battle/Feats.h"

#include "core/battle/RuleSystem.h"
#include "core/battle/Tracker.h"

namespace warledger {

std::vector<HeroFeat> featsIn(const Battle& battle) {
    std::vector<HeroFeat> feats = battle.rules().featsOfLeaders(battle);
    if (battle.tracker().fighters.empty())
        return feats;
    Tracker tracker;
    for (std::size_t position = 0; position < battle.entries().size(); ++position) {
        const Entry& entry = *battle.entries()[position];
        const auto* blow = entry.action.as<action::ChangeHp>();
        const std::optional<FighterIx> victim = blow ? tracker.find(*blow) : std::nullopt;
        const bool foeWasDown = victim && tracker.fighters[*victim].foeIsDown;
        tracker.follow(battle, entry);
        // A duel has a place of its own in a career.
        if (!victim || tracker.isDuel())
            continue;
        const auto* changed = entry.find<event::HpChanged>();
        if (blow->hero ? !changed || changed->hp > 0 : foeWasDown || !tracker.fighters[*victim].foeIsDown)
            continue;
        std::erase_if(feats, [&](const HeroFeat& old) { return old.fighter == victim; });
        if (blow->by && isDown(battle, battle.tracker().fighters[*victim]))
            feats.push_back({*blow->by, FeatKind::Felled, position, std::nullopt, victim});
    }
    return feats;
}

} // namespace warledger
