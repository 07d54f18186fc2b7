#pragma once

#include "core/view/MapView.h"

namespace warledger {

/// A view that was made for the players. Only a PlayersViewer can make one and nobody can change it, so code that asks
/// for one does not compile with the GM's view, nor with the campaign.
template <class View>
class ForPlayers {
public:
    const View& operator*() const { return *m_view; }
    const View* operator->() const { return m_view.get(); }

private:
    friend class PlayersViewer;
    explicit ForPlayers(View view) : m_view(std::make_shared<const View>(std::move(view))) {}

    std::shared_ptr<const View> m_view;
};
using PlayersBattle = ForPlayers<BattleView>;

/// The projection for the players, of a campaign as it stood when this was made.
class PlayersViewer {
public:
    /// The GM's edition is taken as that of all the players.
    explicit PlayersViewer(const Campaign& campaign, Edition edition = Audience::Players);

    /// None for a battle that is hidden from them. See BattleViewer.
    std::optional<PlayersBattle> battle(BattleId id, const Battle& battle, int wordsFromRound = 1) const;
    bool knowsOf(BattleId id) const { return m_battles.knowsOf(id); }

    ForPlayers<CampaignView> war(Depth depth) const;
    /// As it is today.
    ForPlayers<MapView> map() const;

private:
    Campaign m_campaign;
    Edition m_edition;
    BattleViewer m_battles;
};

} // namespace warledger
