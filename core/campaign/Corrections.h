#pragma once

#include "core/campaign/Campaign.h"
#include <functional>

namespace warledger {

// What a correction of the past does to everything after it.

/// A fact in a hero's life that what comes before it no longer allows, such as the ransom of somebody who is dead.
struct Misfit {
    HeroId hero;
    Day day = 1;
    QString text;      ///< "Leif was ransomed for 200 gp on 3 Thaw 412, but was dead by then."
    HeroEntryId entry; ///< one of these two is its row
    HeroPastId past;
};
/// Those of a campaign. What follows a reopened battle is not judged until the battle is decided again.
std::vector<Misfit> misfitsIn(const Campaign& campaign);
/// Those that `after` has and `before` had not.
std::vector<Misfit> newMisfits(const Campaign& before, const Campaign& after);
/// Takes these facts back, with whatever was paid for them.
Status takeBack(Campaign& campaign, const std::vector<Misfit>& misfits);

/// What an edit changes downstream, in sentences for the GM. All may be empty.
struct Consequences {
    QStringList rosters;  ///< "Militia of Lonely Wood: 17 → 40"
    QStringList heroes;   ///< "Leif: 9 hp → 24 hp"
    QStringList accounts; ///< "The Lake Towns: 679 gp → −11 gp"
    QStringList warnings; ///< battles that would be flagged, and other shortfalls
    QStringList cleared;  ///< battles that would no longer be
    std::vector<Misfit> misfits;
};
Consequences consequencesBetween(const Campaign& before, const Campaign& after);
/// The consequences of an edit, which is tried on a copy.
Result<Consequences> preview(const Campaign& campaign, const std::function<Status(Campaign&)>& edit);

} // namespace warledger
