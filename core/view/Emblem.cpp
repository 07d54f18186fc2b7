#include "core/view/Emblem.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/campaign/Campaign.h"
#include "core/campaign/Rows.h"
#include <QRegularExpression>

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

Emblem emblemOf(UnitKind kind, const QString& name) {
    static const QRegularExpression beasts(
        R"(\b(?:(dragon|wyrm|drake|wyvern)|(wolf|wolve|warg|worg|hound|dog)|(bear)|(eagle|griffon|griffin|hippogriff|roc)|)"
        R"((stag|elk)|(treant|ent)|(skeleton|zombie|ghoul|wraith|wight|dead|undead)|(fire elemental|salamander))s?)"
        R"((?: riders?)?(?: \d+)?(?: \(.*)?$)",
        QRegularExpression::CaseInsensitiveOption);
    constexpr std::array charges{Charge::None, Charge::Dragon, Charge::Wolf,  Charge::Bear, Charge::Eagle,
                                 Charge::Stag, Charge::Tree,   Charge::Skull, Charge::Flame};
    // Only the last word counts, so that the Dragon Guard and the Bear tribe stay soldiers.
    const int group = std::max(0, beasts.match(name).lastCapturedIndex());
    return {.beast = charges.at(static_cast<std::size_t>(group)), .kind = kind};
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
