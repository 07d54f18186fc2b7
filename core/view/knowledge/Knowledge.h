#pragma once

#include "core/campaign/Ledger.h"
#include "core/campaign/war/Sieges.h"
#include "core/campaign/war/SupplyAccounts.h"
#include "core/view/BattleSecrets.h"
#include "core/view/BattleView.h"
#include "core/view/Edition.h"
#include "core/view/knowledge/KnownLetter.h"
#include "core/view/knowledge/Sight.h"
#include <set>

namespace warledger {

struct BattleSummary;

/// An army's lines and its whole number, as an audience knows them. Every page takes an army's size from here, so
/// that rough figures agree with each other and with the army's last battle.
struct ArmySize {
    ArmyRoster roster;
    std::vector<Headcount>
        lines; ///< one for each line of the roster, which has none if scouts have seen the army since
    Headcount total;
};

/// What one edition knows on one day. Every view of a campaign is made from this and from nothing else.
class Knowledge {
public:
    /// For the GM, the campaign itself. For anybody else, one that holds only what they own, saw or were told, with
    /// the hidden names taken out of its texts. Its today is the day of this knowledge.
    const Campaign& campaign() const { return m_known; }
    /// Both are worked out from campaign() when they are first wanted.
    const ArmyPositions& positions() const;
    const SupplyAccounts& supplies() const;

    Audience audience() const { return m_viewpoint ? Audience::Players : Audience::Gm; }
    bool isGm() const { return !m_viewpoint; }
    Edition edition() const;
    /// The name of the faction or the commander whose edition this is, or empty.
    QString reader() const;

    // A secret place or faction that bears on their own affairs has a row without a name. These are false for it.
    bool knows(PlaceId place) const;
    bool knows(FactionId faction) const;
    bool knows(const Siege& siege) const {
        return knows(siege.place) && knows(siege.besieger) && knows(siege.defender);
    }
    Name placeName(PlaceId place) const { return knows(place) ? m_known.nameOf(place) : Name(); }
    FactionId holderOn(PlaceId place, Day day) const;

    bool owns(FactionId faction) const;
    bool owns(const Account& account, Day day) const;
    /// Whether they know its orders and stores today, as it is theirs or has their spy in it.
    bool isInside(ArmyId army) const;
    bool isInside(const Account& account) const { return isInside(account.army) || owns(account, m_known.today()); }
    /// Whether they know where it is, and not only where it was last seen.
    bool follows(ArmyId army) const { return isInside(army) || m_known.settings().war.openMap; }
    /// For an army of campaign(), and not for the GM.
    const Sight& sightOf(ArmyId army) const { return m_sights.at(army); }
    /// A commander's letters, oldest first.
    const std::vector<KnownLetter>& letters() const { return m_letters; }
    bool showsStatistics(ArmyId army) const;
    bool showsStatistics(HeroId hero) const { return isGm() || m_heroesWithFigures.contains(hero); }
    bool isRough(ArmyId army) const;
    ArmySize sizeOf(ArmyId army, Day day) const;
    /// The same as they last counted it by that day, whatever scouts have seen since.
    ArmySize countedSizeOf(ArmyId army, Day day) const;

    // For a battle of campaign()
    BattleSummary summaryOf(const BattleRecord& battle) const;
    /// What kind of fight it was, if it belongs to that siege and the besiegers took part in it.
    std::optional<Clash> clashIn(const BattleRecord& battle, const Siege& siege) const;
    /// Its troops and their losses, if it was recorded by its result alone.
    PerSide<std::vector<TroopView>> recordedTroops(BattleId battle) const;

private:
    friend Knowledge knowledgeOf(const Campaign& campaign, Edition edition, std::optional<Day> day);
    /// A battle is told from its log, which holds its secrets, so its viewer needs the GM's marks.
    friend class BattleViewer;

    Knowledge() = default;
    const Campaign& truth() const;
    SideSecrets sideOf(const std::vector<ArmyId>& armies) const;

    Campaign m_known;
    std::shared_ptr<const Viewpoint> m_viewpoint; ///< null for the GM
    std::map<ArmyId, Sight> m_sights;
    std::set<HeroId> m_heroesWithFigures;
    std::vector<KnownLetter> m_letters;
    Censor m_censor;
    mutable std::shared_ptr<const ArmyPositions> m_positions;
    std::shared_ptr<const ArmyPositions> m_truePositions;
    mutable std::shared_ptr<const SupplyAccounts> m_supplies;
};

/// What the edition knows at the end of that day, which is today at the latest. The GM knows everything on any day.
Knowledge knowledgeOf(const Campaign& campaign, Edition edition, std::optional<Day> day = {});

} // namespace warledger
