#include "core/battle/Deeds.h"

#include "core/base/Text.h"

#include <algorithm>
#include <array>

namespace warledger {
namespace {

struct DeedWords {
    QString present;
    QString past;
    QString brief;
};

const DeedWords& wordsOf(int bonus, int deed) {
    static const std::array<DeedWords, 2 * deedsPerBonus> table{{
        {Text::tr("Takes up the banner"), Text::tr("took up the banner"), Text::tr("took the banner")},
        {Text::tr("Strikes at the supporting troops"), Text::tr("struck at the supporting troops"),
         Text::tr("hit the support")},
        {Text::tr("Rescues a wounded comrade"), Text::tr("rescued a wounded comrade"), Text::tr("a rescue")},
        {Text::tr("Spares a wounded enemy"), Text::tr("spared a wounded enemy"), Text::tr("spared a foe")},
        {Text::tr("Turns the flank"), Text::tr("turned the flank"), Text::tr("turned a flank")},
        {Text::tr("Holds the line"), Text::tr("held the line"), Text::tr("held the line")},
        {Text::tr("Captures the enemy banner"), Text::tr("captured the enemy banner"), Text::tr("won a banner")},
        {Text::tr("Swears vengeance"), Text::tr("swore vengeance"), Text::tr("vengeance")},
        {Text::tr("Holds a strong point"), Text::tr("held a strong point"), Text::tr("held a point")},
        {Text::tr("Has a clear shot at the enemy general"), Text::tr("had a clear shot at the enemy general"),
         Text::tr("a clear shot")},
        {Text::tr("Leads a charge"), Text::tr("led a charge"), Text::tr("led a charge")},
        {Text::tr("Stands firm when cut off"), Text::tr("stood firm when cut off"), Text::tr("stood firm")},
    }};
    return table[(std::clamp(bonus, 1, 2) - 1) * deedsPerBonus + std::clamp(deed, 1, deedsPerBonus) - 1];
}

} // namespace

QString deedText(int bonus, int deed) {
    return wordsOf(bonus, deed).present;
}

QString deedClause(const Deed& deed) {
    return deed.told.value_or(wordsOf(deed.bonus, deed.deed).past);
}

QString deedInBrief(const Deed& deed) {
    return deed.told.value_or(wordsOf(deed.bonus, deed.deed).brief);
}

} // namespace warledger
