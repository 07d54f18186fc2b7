#pragma once

#include "core/base/Reflection.h"
#include "core/base/Result.h"
#include "core/base/SystemValue.h"
#include "core/dice/Dice.h"

namespace warledger {

/// Dice among the house rules, which are stored as the GM types them: "d12", "2d6".
struct RuleDice : Dice {
    static Result<RuleDice> fromText(const QString& text);
};

/// Every die, threshold and table, and our rulings: a struct for each system, stored under the system's key. Its
/// member names are the keys of a battle file's "houseRules".
struct HouseRules {
    Options<HouseRules> bySystem;
    WL_FIELDS(HouseRules, bySystem)

    template <class Rules>
    const Rules& get() const {
        return bySystem.get<Rules>();
    }
    template <class Rules>
    Rules& edit() {
        return bySystem.edit<Rules>();
    }
};

constexpr int usualArmourBase = 19;
/// The number from which ascending AC and the attack bonus are taken to give descending AC and THAC0.
int armourBase(const HouseRules& rules);

} // namespace warledger
