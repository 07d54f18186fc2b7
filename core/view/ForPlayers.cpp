#include "core/view/ForPlayers.h"

namespace warledger {

PlayersViewer::PlayersViewer(const Campaign& campaign, Edition edition)
    : m_campaign(campaign), m_edition(edition.audience == Audience::Gm ? Audience::Players : edition),
      m_battles(campaign, m_edition) {}

std::optional<PlayersBattle> PlayersViewer::battle(BattleId id, const Battle& battle, int wordsFromRound) const {
    if (!knowsOf(id))
        return std::nullopt;
    return PlayersBattle(m_battles(id, battle, wordsFromRound));
}

ForPlayers<CampaignView> PlayersViewer::war(Depth depth) const {
    return ForPlayers(viewOf(m_campaign, m_edition, depth));
}

ForPlayers<MapView> PlayersViewer::map() const {
    return ForPlayers(mapViewOf(m_campaign, m_edition, m_campaign.today()));
}

} // namespace warledger
