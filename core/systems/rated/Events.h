#pragma once

#include "core/battle/Events.h"
#include "core/systems/rated/Rating.h"

namespace warledger::event {

/// At the start, and again after reinforcements.
struct ForceRated {
    Side side = FirstSide;
    rated::Rating rating;
    WL_FIELDS(ForceRated, side, rating)
};
struct ExploitsDone {
    Side side = FirstSide;
    std::vector<rated::Exploit> exploits;
    Itemised bonus;
    WL_FIELDS(ExploitsDone, side, exploits, bonus)
};
struct TacticsMet {
    PerSide<rated::Tactic> tactics{};
    std::optional<PerSide<rated::Clash>> clashes; ///< none with no battle
    WL_FIELDS(TacticsMet, tactics, clashes)
};
struct HundredRolled {
    Side side = FirstSide;
    int roll = 0;
    qint64 total = 0;
    WL_FIELDS(HundredRolled, side, roll, total)
};
struct TotalsTied {
    WL_FIELDS(TotalsTied, )
};
struct MarginRead {
    Side winner = FirstSide; ///< of the roll, which need not win the battle
    qint64 margin = 0;
    PerSide<rated::Lot> lots;
    WL_FIELDS(MarginRead, winner, margin, lots)
};
struct MercyShown {
    Side by = FirstSide;
    bool shown = true;
    WL_FIELDS(MercyShown, by, shown)
};
struct LossesOverruled {
    Side side = FirstSide;
    std::optional<int> percent;
    WL_FIELDS(LossesOverruled, side, percent)
};
/// After each of the three above.
struct LossesCounted {
    PerSide<int> shares{}; ///< of rated::wholeShare
    PerSide<rated::Fatigue> fatigue{};
    WL_FIELDS(LossesCounted, shares, fatigue)
};

} // namespace warledger::event

namespace warledger::rated {

using OwnEvents =
    TypeList<event::ForceRated, event::ExploitsDone, event::TacticsMet, event::HundredRolled, event::TotalsTied,
             event::MarginRead, event::MercyShown, event::LossesOverruled, event::LossesCounted>;

} // namespace warledger::rated
