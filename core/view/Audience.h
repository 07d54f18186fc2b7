#pragma once

#include "core/base/Decimal.h"

namespace warledger {

/// Whom a view is made for. A players' view holds no secret, so nothing that is built from it can show one.
enum class Audience : quint8 { Gm, Players };

/// A number of soldiers as the audience knows it.
struct Headcount {
    Count value = 0; ///< already rounded when it is rough
    bool rough = false;

    static Headcount of(Count count, bool roughly);
    /// "1,240", "about a hundred", "a handful".
    QString text() const;
    bool operator==(const Headcount&) const = default;
};

} // namespace warledger
