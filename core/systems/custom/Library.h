#pragma once

// The rule sets that a campaign keeps.

#include "core/campaign/Campaign.h"
#include "core/systems/custom/State.h"

namespace warledger::custom {

/// The presets, and then the campaign's own by name.
std::vector<std::shared_ptr<const RuleSet>> ruleSetsOf(const Campaign& campaign);
bool isPreset(const QString& text);
/// The one that was last chosen, or null.
std::shared_ptr<const RuleSet> latestRuleSet(const Campaign& campaign);
/// The same, but only while the campaign's latest battle is under a rule set. Its values are columns of the rosters.
std::shared_ptr<const RuleSet> ruleSetInUse(const Campaign& campaign);

/// Keeps the rule set in the campaign, as the one last chosen.
void chooseRuleSet(Campaign& campaign, const QString& text);
/// Puts an edited rule set in the place of `before`, in planned battles too. Battles that have begun keep their copies.
/// It refuses mistakes, and a name that another rule set has.
Status replaceRuleSet(Campaign& campaign, const QString& before, const QString& after);
/// Planned battles that have it go back to the rule set that was chosen before.
void removeRuleSet(Campaign& campaign, const QString& text);
/// The text under a name that no rule set of the campaign has.
QString copyOf(const Campaign& campaign, const RuleSet& rules);

} // namespace warledger::custom
