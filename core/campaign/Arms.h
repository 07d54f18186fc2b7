#pragma once

// An army's arms, and the GM's own words for a battle. Both are members of rows.

#include "core/base/Reflection.h"

#include <QString>

namespace warledger {

WL_ENUM(Tincture, Gold, Silver, Red, Blue, Green, Purple, Tawny, Black);
WL_ENUM(Division, Plain, Pale, Fess, Bend, Quarterly, Chevron, Saltire, Cross, Chief, Border);
WL_ENUM(Charge, None, Wolf, Bear, Stag, Eagle, Horse, Dragon, Fish, Tree, Tower, Sword, Axe, Crown, Star, Sun, Moon,
        Flame, Snowflake, Skull);

struct Arms {
    Tincture field = Tincture::Blue;
    Division division = Division::Plain;
    Tincture second = Tincture::Black; ///< of the division
    Charge charge = Charge::None;
    Tincture metal = Tincture::Gold; ///< of the charge
    WL_FIELDS(Arms, field, division, second, charge, metal)
};

/// A battle's tale as the GM rewrote it. An edition whose text is empty is still told from the events.
struct RewrittenTale {
    QString text;
    QString playersText;
    QString basis; ///< see basisOfTale()
    WL_FIELDS(RewrittenTale, text, playersText, basis)
};

} // namespace warledger
