#pragma once

// What the table can do in a rated battle, what can happen in one, and the state that those events lead to.

#include "core/base/Shared.h"
#include "core/battle/Actions.h"
#include "core/battle/Progress.h"
#include "core/systems/rated/Rating.h"

namespace warledger::action {

/// All that the PCs did for the side, in place of what was said before. At any time until the roll is read.
struct SetExploits {
    Side side = FirstSide;
    std::vector<rated::Exploit> exploits;
    WL_FIELDS(SetExploits, side, exploits)
};
/// Reveals both sides' tactics at once, so that nothing stored is secret.
struct RevealTactics {
    PerSide<rated::Tactic> tactics{};
    WL_FIELDS(RevealTactics, tactics)
};
struct ShowMercy {
    bool shown = true;
    WL_FIELDS(ShowMercy, shown)
};
/// The GM's figure in place of the table's, once the roll has been read. With none, the table's again.
struct SetLosses {
    Side side = FirstSide;
    std::optional<int> percent;
    WL_FIELDS(SetLosses, side, percent)
};

} // namespace warledger::action

namespace warledger::event {

/// A side was rated, at the start or again after reinforcements.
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
/// The losses were worked out, after the margin was read, mercy shown or a figure overruled.
struct LossesCounted {
    PerSide<int> shares{}; ///< of rated::wholeShare
    PerSide<rated::Fatigue> fatigue{};
    WL_FIELDS(LossesCounted, shares, fatigue)
};

} // namespace warledger::event

namespace warledger::rated {

using OwnActions = TypeList<action::SetExploits, action::RevealTactics, action::ShowMercy, action::SetLosses>;
using OwnEvents =
    TypeList<event::ForceRated, event::ExploitsDone, event::TacticsMet, event::HundredRolled, event::TotalsTied,
             event::MarginRead, event::MercyShown, event::LossesOverruled, event::LossesCounted>;

struct SideState {
    Rating rating;
    std::vector<Exploit> exploits;
    Itemised exploitBonus;
    std::optional<Tactic> tactic;
    Clash clash;
    std::optional<int> roll;
    qint64 total = 0;             ///< good with a roll
    std::optional<int> overruled; ///< the GM's percentage
    int share = 0;                ///< of its troops lost, out of wholeShare
    Fatigue fatigue = Fatigue::None;

    bool operator==(const SideState&) const = default;
};

/// A rated battle at one moment.
struct State : PlainState {
    Shared<RatedRules> rules;
    PerSide<SideState> sides;

    int ties = 0;
    std::optional<event::MarginRead> verdict;
    bool mercy = false;

    bool operator==(const State&) const = default;
};

/// A force that has routed counts as seriously fatigued, even by the GM's word.
inline Fatigue fatigueOf(const State& state, Side side) {
    return state.ending && state.fates[side] == Fate::Routed ? Fatigue::Serious : state.sides[side].fatigue;
}

} // namespace warledger::rated
