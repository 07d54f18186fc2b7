#pragma once

#include "core/base/Decimal.h"

#include <vector>

namespace warledger {

/// Whom a view is made for. A players' view holds no secret, so nothing that is built from it can show one.
enum class Audience : quint8 { Gm, Players };

/// A number of soldiers as the audience knows it.
struct Headcount {
    Count value = 0; ///< already rounded when it is rough
    bool rough = false;

    static Headcount of(Count count, bool roughly);
    /// Of figures as they are shown, so that it cannot contradict them. It is rough if any of them is.
    static Headcount sum(const std::vector<Headcount>& parts);
    /// The exact parts of this figure, as roughly as it is, so that they add up to it.
    std::vector<Headcount> divided(const std::vector<Count>& parts) const;
    /// "1,240", "about a hundred", "a handful". A rough figure is never in digits.
    QString text() const;
    /// The same with an exact figure in words too.
    QString words() const;
    bool operator==(const Headcount&) const = default;
};

/// Those who fought, were lost and are left. However rough, the last two add up to the first.
struct Toll {
    Headcount fought;
    Headcount lost;
    Headcount left;

    static Toll of(Count fought, Count lost, bool roughly);
    static Toll sum(const std::vector<Toll>& parts);
};

} // namespace warledger
