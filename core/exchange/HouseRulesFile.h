#pragma once

// A campaign's house rules and circumstances as a file, to carry them to another campaign: see docs/house-rules.md.

#include "core/campaign/Campaign.h"

namespace warledger {

constexpr qint64 mostHouseRulesBytes = 2'000'000;

/// It holds only what differs from the published rules. Circumstances go without their places.
QByteArray writeHouseRules(const Campaign& campaign);
/// Replaces the campaign's house rules with the file's, and adds its circumstances. One whose name the campaign has
/// already gets the file's effects, and keeps its places.
Status readHouseRules(Campaign& campaign, const QByteArray& text);

} // namespace warledger
