#pragma once

#include "core/battle/Battle.h"

namespace warledger {

/// A change to a die that was rolled, however long ago.
struct Mend {
    std::size_t entry = 0; ///< its position in Battle::entries()
    int value = 0;
    int modifier = 0; ///< for this roll alone
    QString label;    ///< of the modifier
    /// The table's own dice for rolls that the battle did not need before. The app rolls any that are not here.
    std::vector<action::Roll> dice;
};

struct Mended {
    Battle battle;
    /// The later dice and choices that no longer apply, by their positions among the old battle's entries.
    std::vector<std::size_t> dropped;
    /// The dice that had to be rolled, by their positions among the new battle's.
    std::vector<std::size_t> added;
    /// Whether a step or a turn that the table never played was played automatically, to reach those that it did.
    bool filledIn = false;
};

/// Plays the battle again from that die. Every later die that the rules still call for is kept, and so is every choice
/// that they still allow. It goes no further than the old battle did.
Result<Mended> mend(const Battle& battle, const Mend& change);

/// Whether the GM's modifiers can apply to the roll.
bool takesModifier(const Battle& battle, const PendingRoll& pending);
/// "Round 2 · Leif: attack (d20)"
QString describeRoll(const Battle& battle, const Entry& entry);

} // namespace warledger
