#pragma once

// What the table can tell the combat tracker, under any rule system. Most of these name one fighter, by either `hero`
// or `foe`.

#include "core/battle/Actions.h"

namespace warledger {

/// A creature that exists only in the tracker. No two in a battle have the same name.
struct Foe {
    QString name;
    Side side = SecondSide;
    std::optional<int> hp; ///< without any, the tracker adds up the damage that it takes
    std::optional<int> ac; ///< ascending
    bool hidden = false;
    bool commands = false; ///< it is the commander of a side that no hero commands
    WL_FIELDS(Foe, name, side, hp, ac, hidden, commands)
};

namespace action {

struct JoinFight {
    std::vector<HeroIx> heroes;
    std::vector<Foe> foes;
    WL_FIELDS(JoinFight, heroes, foes)
};
/// Has either `change`, which is negative for a wound, or the new `hp`. At 0 the fighter is down.
struct ChangeHp {
    std::optional<HeroIx> hero;
    std::optional<QString> foe;
    std::optional<int> change;
    std::optional<int> hp;
    std::optional<HeroIx> by; ///< who struck the blow
    WL_FIELDS(ChangeHp, hero, foe, change, hp, by)
};
/// Changes whichever of these it has. Only a foe can be hidden here.
struct SetFighter {
    std::optional<HeroIx> hero;
    std::optional<QString> foe;
    std::optional<int> initiative;
    std::optional<int> ac;
    std::optional<bool> hidden;
    WL_FIELDS(SetFighter, hero, foe, initiative, ac, hidden)
};
/// It runs out `rounds` later, at the same place in the order. With 0 it ends now, and with none it lasts.
struct MarkCondition {
    std::optional<HeroIx> hero;
    std::optional<QString> foe;
    QString name;
    std::optional<int> rounds;
    WL_FIELDS(MarkCondition, hero, foe, name, rounds)
};
/// It is now this fighter's turn. With no fighter, everybody has had this round's turn.
struct GiveTurn {
    std::optional<HeroIx> hero;
    std::optional<QString> foe;
    WL_FIELDS(GiveTurn, hero, foe)
};
/// With no fighter, everybody leaves.
struct LeaveFight {
    std::optional<HeroIx> hero;
    std::optional<QString> foe;
    WL_FIELDS(LeaveFight, hero, foe)
};

} // namespace action

using TrackerActions = TypeList<action::JoinFight, action::ChangeHp, action::SetFighter, action::MarkCondition,
                                action::GiveTurn, action::LeaveFight>;

inline bool isForTracker(const Action& action) {
    return action.visit(TrackerActions(), [](const auto& /*said*/) {});
}

} // namespace warledger
