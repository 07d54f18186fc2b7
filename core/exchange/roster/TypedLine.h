#pragma once

// One line as a GM types it into a roster. Reading one is cheap enough to do after every key.

#include "core/exchange/roster/Roster.h"

namespace warledger {

struct TypedLine {
    ImportRow row;
    QStringList warnings; ///< words that were left over, and figures that are in doubt
};

/// How the campaign writes armour class and attacks.
struct TypedArmour {
    bool descending = false;
    int base = 19;
};
TypedArmour typedArmourOf(const Settings& settings);

/// Reads "30 harpies flying", "Veterans x5, worth 2", "6 Orcs: AC 14, HD 1, ML 8". Without a count it is 1.
Result<TypedLine> readTypedTroop(const QString& text, const Catalogue& catalogue, TypedArmour armour = {});
/// Reads "Hilda THAC0 17 hp 28", "Leif +4 24 pc general level 4". Without hp, they are not tracked.
Result<TypedLine> readTypedHero(const QString& text, TypedArmour armour = {});

/// Writes what was understood, without the defaults: "Leif · attack +4 · hp 24 · PC · general · level 4".
QString summaryOf(const TypedLine& line, TypedArmour armour = {});

} // namespace warledger
