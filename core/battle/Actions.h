#pragma once

// What the table can tell a battle. The struct and member names are keys of the battle file's "actions".

#include "core/base/SystemValue.h"
#include "core/battle/Modifier.h"
#include "core/battle/Setup.h"

namespace warledger::action {

struct Family;
template <class Own>
Family* familyOf(const Own& own);

/// Opens the log. Only Battle::begin() makes it.
struct Begin {
    WL_FIELDS(Begin, )
};
/// Answers a PendingRoll with what the dice showed. Where the system allows it, it may replace a roll already
/// entered in the open step.
struct Roll {
    RollKey key;
    int value = 0;
    bool byApp = false;
    WL_FIELDS(Roll, key, value, byApp)
};
/// Clears a roll that could be replaced, with the damage and deed that followed from it.
struct TakeBack {
    RollKey key;
    WL_FIELDS(TakeBack, key)
};
/// Ends the step.
struct Proceed {
    WL_FIELDS(Proceed, )
};
/// Adds a modifier. The open step's rolls that it covers are worked out again, if they could be retyped.
struct AddModifier {
    QString label;
    Modified what;
    Side side = FirstSide; ///< taken from the hero or unit where there is one
    std::optional<HeroIx> hero;
    std::optional<UnitIx> unit;
    int value = 0;
    std::optional<int> rounds; ///< this one included; none for the rest of the battle
    bool once = false;
    WL_FIELDS(AddModifier, label, what, side, hero, unit, value, rounds, once)
};
struct EndModifier {
    int modifier = 0; ///< its position in Battle::modifiers()
    WL_FIELDS(EndModifier, modifier)
};
/// Sets a hero's hp. At 0 the hero is down, whether or not their hp are tracked.
struct SetHp {
    HeroIx hero;
    int hp = 0;
    WL_FIELDS(SetHp, hero, hp)
};
struct SetPotions {
    HeroIx hero;
    int potions = 0;
    WL_FIELDS(SetPotions, hero, potions)
};
/// New troops, heroes or both. Units' shares count from the first of these troops. A system that
/// fights in units forms them for troops that come without any.
struct Reinforce {
    Forces forces;
    std::optional<int> planned; ///< its position among the set-up's arrivals, which only the battle itself brings in
    WL_FIELDS(Reinforce, forces, planned)
};
struct Surrender {
    Side side = FirstSide;
    WL_FIELDS(Surrender, side)
};
struct Declare {
    PerSide<Fate> fates{};
    QString reason;
    WL_FIELDS(Declare, fates, reason)
};
/// A line of the GM's own for the log and the report.
struct Note {
    QString text;
    bool secret = false;
    WL_FIELDS(Note, text, secret)
};

/// Keeps a unit from the players from now on, or reveals it. It changes no rule.
struct HideUnit {
    UnitIx unit;
    bool hidden = true;
    WL_FIELDS(HideUnit, unit, hidden)
};

/// The GM's order to leave the field.
struct Withdraw {
    Side side = FirstSide;
    WL_FIELDS(Withdraw, side)
};

} // namespace warledger::action

namespace warledger {

/// Holds any one action: one of those above, or one that a rule system has added.
using Action = SystemValue<action::Family*>;
using SharedActions = TypeList<action::Begin, action::Roll, action::TakeBack, action::Proceed, action::AddModifier,
                               action::EndModifier, action::SetHp, action::SetPotions, action::Reinforce,
                               action::Surrender, action::Declare, action::Note, action::HideUnit, action::Withdraw>;

} // namespace warledger
