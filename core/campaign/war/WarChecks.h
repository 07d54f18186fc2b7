#pragma once

// The war's part of validate() and audit(): see Audit.h.

#include "core/campaign/Audit.h"

namespace warledger {

Status check(const Campaign& campaign, const WarRules& rules);
Status check(const Campaign& campaign, const HardshipRule& rule);
Status check(const Campaign& campaign, const Captivity& captivity);

Status check(const Campaign& campaign, const Faction& faction);
Status check(const Campaign& campaign, const Pact& pact);
Status check(const Campaign& campaign, const Dismissal& dismissal);
Status check(const Campaign& campaign, const Junction& junction);
Status check(const Campaign& campaign, const Route& route);
Status check(const Campaign& campaign, const MarchOrder& order);
Status check(const Campaign& campaign, const Holding& holding);
Status check(const Campaign& campaign, const Siege& siege);
Status check(const Campaign& campaign, const Rate& rate);
Status check(const Campaign& campaign, const AccountEntry& entry);
Status check(const Campaign& campaign, const SupplyOrder& order);
Status check(const Campaign& campaign, const Hardship& hardship);
Status check(const Campaign& campaign, const Reminder& reminder);
Status check(const Campaign& campaign, const Sighting& sighting);
Status check(const Campaign& campaign, const HeroPast& past);
Status check(const Campaign& campaign, const Allegiance& allegiance);
Status check(const Campaign& campaign, const Home& home);
Status check(const Campaign& campaign, const Walls& walls);
Status check(const Campaign& campaign, const Retirement& retirement);
Status check(const Campaign& campaign, const Rivalry& rivalry);
Status check(const Campaign& campaign, const PostRules& rules);
Status check(const Campaign& campaign, const Commander& commander);
Status check(const Campaign& campaign, const Letter& letter);
Status check(const Campaign& campaign, const MissedSighting& missed);
Status check(const Campaign& campaign, const SentDispatch& dispatch);

/// What the window's forms refuse, but a file may hold without harm, such as two places of one name. audit() warns of
/// these and `restore` refuses them. They are no part of validate(), so that a file which has them still opens.
QStringList brokenRulesOf(const Campaign& campaign);

/// For a campaign that is valid.
void auditWar(const Campaign& campaign, Audit& result);

} // namespace warledger
