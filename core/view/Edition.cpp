#include "core/view/Edition.h"

#include "core/base/Text.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Players.h"

namespace warledger {

Result<Edition> editionFor(const Campaign& campaign, const QString& name) {
    if (const FactionId faction = findFaction(campaign, name))
        return Edition(faction);
    constexpr qsizetype mostListed = 20;
    const QStringList names = factionNames(campaign).mid(0, mostListed);
    return fail(names.isEmpty()
                    ? fill(Text::tr("It has no faction called “%1”, nor any other."), name)
                    : fill(Text::tr("It has no faction called “%1”. Its factions are: %2"), name, names.join(", ")));
}

std::vector<const Faction*> factionsWithEditions(const Campaign& campaign) {
    const auto hasFaction = [&](const Army& army) {
        return !factionText(campaign, army.id, campaign.today()).isEmpty();
    };
    const bool isSimple = playersFactions(campaign).size() < 2 && campaign.places().size() < 2 &&
                          campaign.armies().size() < 3 && std::ranges::none_of(campaign.armies(), hasFaction);
    return isSimple ? std::vector<const Faction*>() : factionsInOrder(campaign);
}

} // namespace warledger
