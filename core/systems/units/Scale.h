#pragma once

// How many individuals make a hit die's worth of a stack, and what that does to the sides' proportions.

#include "core/battle/Setup.h"
#include "core/systems/units/Words.h"

namespace warledger {

struct Scale {
    Sizing sizing = Sizing::OneSize;
    int figure = 1; ///< the one unit size, or what each creature's own is multiplied by
    bool operator==(const Scale&) const = default;

    /// How many of them make a stack of 1.
    Count perStack(const TroopStats& stats) const {
        return Count{figure} * (sizing == Sizing::OneSize ? 1 : stats.individualsPerUnit());
    }
};

/// The lowest of 1, 2, 5, 10, 20, 50… that leaves the stronger side 30 HD or fewer.
int defaultSize(const Forces& forces);
/// The lowest whole number that keeps every line's stack at 10 HD or under.
int defaultScale(const Forces& forces);
Scale scaleOf(const BattleSetup& setup);

/// By line: how many equal stacks keep each at 10 HD or under. By creature that is always 1, and so it is where a
/// battle could not hold so many.
std::vector<int> stacksWanted(const Forces& forces, Scale scale);
/// Works out the unit's stack from its headcount, unless the GM has typed over its HD.
void restack(const Forces& forces, BattleUnit& unit, Scale scale);
/// Gives a stack the HD that the GM typed. With none, the stack follows its headcount again.
Status typeOverHd(BattleSetup& setup, UnitIx unit, std::optional<int> hd);

/// "40 ÷ 20 a unit × 1 HD = 2 HD"
QString stackWorking(const BattleSetup& setup, UnitIx unit);
/// "The troops' own HD are 5000 against 4000 (56% to 44%). On the field they are 24 against 20 (55% to 45%)."
QString proportionsText(const Forces& forces);

} // namespace warledger
