#include "core/view/ForPlayers.h"

namespace warledger {

PlayersViewer::PlayersViewer(const Campaign& campaign) : m_campaign(campaign), m_battles(campaign, Audience::Players) {}

std::optional<PlayersBattle> PlayersViewer::battle(BattleId id, const Battle& battle, int wordsFromRound) const {
    if (!knowsOf(id))
        return std::nullopt;
    return PlayersBattle(m_battles(id, battle, wordsFromRound));
}

ForPlayers<CampaignView> PlayersViewer::war(Depth depth) const {
    return ForPlayers(viewOf(m_campaign, Audience::Players, depth));
}

ForPlayers<MapView> PlayersViewer::map() const {
    return ForPlayers(mapViewOf(m_campaign, Audience::Players, m_campaign.today()));
}

} // namespace warledger
