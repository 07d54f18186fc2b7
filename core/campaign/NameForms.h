#pragma once

// What the GM says of how a name is used in a sentence.

#include "core/campaign/Campaign.h"

namespace warledger {

/// Null where the GM has said nothing of that name.
const NameForm* nameFormOf(const Table<NameForm>& forms, NameKind kind, const QString& name);
/// An empty usage leaves the name to be guessed again.
void setNameUsage(Campaign& campaign, NameKind kind, const QString& name, const NameUsage& usage);

} // namespace warledger
