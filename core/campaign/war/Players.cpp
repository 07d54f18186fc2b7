#include "core/campaign/war/Players.h"

#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Lives.h"

namespace warledger {

namespace {

/// The living PCs who are with an army today and are not undercover in it.
std::vector<Hero> pcsWithArmies(const Campaign& campaign) {
    std::vector<Hero> pcs;
    for (const Hero& row : campaign.heroes()) {
        if (!row.stats.pc)
            continue;
        Hero hero = heroOn(campaign, row.id, campaign.today());
        if (hero.army && !hero.retired && !hero.undercoverFor &&
            conditionOf(campaign, hero.id, campaign.today()).status != HeroStatus::Dead)
            pcs.push_back(std::move(hero));
    }
    return pcs;
}

const Rivalry* rivalryOf(const Campaign& campaign, FactionId one, FactionId other) {
    for (const Rivalry& rivalry : campaign.table<Rivalry>()) {
        if (std::minmax(rivalry.first, rivalry.second) == std::minmax(one, other))
            return &rivalry;
    }
    return nullptr;
}

} // namespace

std::set<FactionId> playersFactions(const Campaign& campaign) {
    std::set<FactionId> marked;
    for (const Faction& faction : campaign.table<Faction>()) {
        if (faction.players)
            marked.insert(faction.id);
    }
    return marked;
}

bool hasPlayersFaction(const Campaign& campaign) {
    return std::ranges::any_of(campaign.table<Faction>(), &Faction::players);
}

bool isPlayersArmy(const Campaign& campaign, ArmyId army) {
    const Faction* faction = campaign.find(factionOf(campaign, army, campaign.today()));
    return faction && faction->players;
}

Status markAsPlayers(Campaign& campaign, FactionId faction) {
    if (!campaign.find(faction))
        return noLongerThere();
    Faction marked = *campaign.find(faction);
    marked.players = true;
    campaign.put(marked);
    return {};
}

std::vector<Hero> servingPcs(const Campaign& campaign) {
    std::vector<Hero> pcs = pcsWithArmies(campaign);
    std::erase_if(pcs, [&](const Hero& hero) { return hero.hidden || campaign.find(hero.army)->hidden; });
    return pcs;
}

void markFirstPlayers(Campaign& campaign) {
    if (hasPlayersFaction(campaign))
        return;
    for (const Hero& hero : servingPcs(campaign)) {
        if (markAsPlayers(campaign, factionOf(campaign, hero.army, campaign.today())))
            return;
    }
}

std::vector<Hero> strayPcs(const Campaign& campaign) {
    std::vector<Hero> pcs = pcsWithArmies(campaign);
    std::erase_if(pcs, [&](const Hero& hero) { return isPlayersArmy(campaign, hero.army); });
    return pcs;
}

Status setUndercover(Campaign& campaign, HeroId hero, FactionId faction) {
    if (!campaign.find(hero) || (faction && !campaign.find(faction)))
        return noLongerThere();
    Hero spy = heroOn(campaign, hero, campaign.today());
    spy.undercoverFor = faction;
    return putHero(campaign, spy, campaign.today());
}

void revealArmy(Campaign& campaign, ArmyId army) {
    const auto saysSo = [&](const Sighting* seen) {
        return seen->day == campaign.today() && !seen->place && !seen->toldTo;
    };
    if (!isPlayersArmy(campaign, army) && std::ranges::none_of(campaign.table<Sighting>().of(army), saysSo))
        campaign.put(Sighting{.army = army, .day = campaign.today()});
}

bool areDeclaredRivals(const Campaign& campaign, FactionId one, FactionId other) {
    return rivalryOf(campaign, one, other) != nullptr;
}

void declareRivals(Campaign& campaign, FactionId one, FactionId other, bool rivals) {
    const Rivalry* known = rivalryOf(campaign, one, other);
    if (known && !rivals)
        campaign.erase<Rivalry>(known->id);
    else if (!known && rivals)
        campaign.put(Rivalry{{}, one, other});
}

std::set<FactionId> foesFoughtBy(const Campaign& campaign, FactionId faction, Day day) {
    std::set<FactionId> foes;
    for (const BattleRecord& battle : campaign.battles()) {
        if (battle.day > day || (battle.status == BattleStatus::Planned && battle.sequence == 0))
            continue;
        const auto isOurs = [&](ArmyId army) { return factionIn(campaign, army, battle) == faction; };
        for (const Side side : bothSides) {
            if (std::ranges::none_of(battle.sides[side].armies, isOurs))
                continue;
            for (const ArmyId army : battle.sides[foeOf(side)].armies)
                foes.insert(factionIn(campaign, army, battle));
        }
    }
    foes.erase(faction);
    return foes;
}

std::set<FactionId> confidantsOf(const Campaign& campaign, FactionId faction, Day day) {
    std::set<FactionId> confidants = playersFactions(campaign);
    if (!confidants.contains(faction) || confidants.size() == 1)
        return {faction};
    const std::set<FactionId> foes = foesFoughtBy(campaign, faction, day);
    std::erase_if(confidants,
                  [&](FactionId other) { return foes.contains(other) || areDeclaredRivals(campaign, faction, other); });
    return confidants;
}

} // namespace warledger
