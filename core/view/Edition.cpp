#include "core/view/Edition.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Players.h"

namespace warledger {

QString readerOf(const Campaign& campaign, Edition edition) {
    return edition.commander ? campaign.nameOf(edition.commander) : campaign.nameOf(edition.faction);
}

Result<HeroId> heroNamed(const Campaign& campaign, const QString& name) {
    std::vector<HeroId> namesakes;
    for (const Hero& hero : campaign.heroes()) {
        if (isSameName(hero.name, name))
            namesakes.push_back(hero.id);
    }
    if (namesakes.size() > 1)
        std::erase_if(namesakes, [&](HeroId hero) { return !campaign.table<Commander>().find(hero); });
    else if (namesakes.empty())
        return HeroId();
    if (namesakes.size() != 1)
        return fail(fill(Text::tr("Several heroes are called “%1”. Rename one of them."), name));
    return namesakes.front();
}

Result<Edition> editionFor(const Campaign& campaign, const QString& name) {
    if (const FactionId faction = findFaction(campaign, name))
        return Edition(faction);
    const Result<HeroId> hero = heroNamed(campaign, name);
    WL_TRY(hero);
    if (*hero)
        return Edition(*hero);
    constexpr qsizetype mostListed = 20;
    const QStringList names = factionNames(campaign).mid(0, mostListed);
    return fail(names.isEmpty() ? fill(Text::tr("It has no faction or hero called “%1”, nor any other."), name)
                                : fill(Text::tr("It has no faction or hero called “%1”. Its factions are: %2"), name,
                                       names.join(", ")));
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
