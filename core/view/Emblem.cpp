#include "core/view/Emblem.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/campaign/Campaign.h"
#include "core/campaign/Rows.h"

namespace warledger {

Emblem emblemOf(const Army& army) {
    return {army.picture.value_or(QByteArray()), army.arms};
}

Emblem emblemOf(const Hero& hero) {
    return {hero.portrait.value_or(QByteArray())};
}

Emblem emblemOf(const Campaign& campaign, const std::vector<ArmyId>& armies) {
    for (const ArmyId army : armies) {
        if (Emblem emblem = campaign.find(army) ? emblemOf(*campaign.find(army)) : Emblem(); !emblem.isEmpty())
            return emblem;
    }
    return {};
}

QString label(Tincture tincture) {
    return pick(tincture, Text::tr("Gold|Silver|Red|Blue|Green|Purple|Tawny|Black").split('|'));
}

QString label(Division division) {
    return pick(division,
                Text::tr("Plain|Side by side|Above and below|Diagonal|Quartered|Chevron|Saltire|Cross|Chief|Border")
                    .split('|'));
}

QString label(Charge charge) {
    return pick(charge,
                Text::tr("No charge|Wolf|Bear|Stag|Eagle|Horse|Dragon|Fish|Tree|Tower|Sword|Axe|Crown|Star|Sun|Moon|"
                         "Flame|Snowflake|Skull")
                    .split('|'));
}

} // namespace warledger
