#pragma once

// Who may attack whom, from the table in the house rules.

#include "core/battle/RuleField.h"
#include "core/systems/units/Words.h"

namespace warledger::units {

/// For each attacker, the sets of kinds that it attacks in turn, with a bit for each kind. An empty set ends them.
using TargetTiers = ByEnum<UnitKind, std::array<quint8, countOf<UnitKind> + 1>>;
TargetTiers tiersOf(const UnitRules& rules);

/// "foot and big monsters, then archers, then siege engines", "anyone but flyers".
QString targetsText(UnitKind attacker, const UnitRules& rules);
/// Why the target cannot be attacked while the kinds in `reach` can, in full and in brief.
std::pair<QString, QString> whyNotText(UnitKind attacker, UnitKind target, unsigned reach, const UnitRules& rules);
RuleField targetsRule();

} // namespace warledger::units
