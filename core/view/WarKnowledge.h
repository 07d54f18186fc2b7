#pragma once

#include "core/campaign/war/Sightings.h"
#include "core/campaign/war/SupplyAccounts.h"
#include "core/view/Knowledge.h"

namespace warledger {

/// What an audience knows of the war between battles. Only the projection in this folder uses it.
class WarKnowledge {
public:
    /// It refers to `known`, which must outlive it.
    explicit WarKnowledge(const Knowledge& known);
    Q_DISABLE_COPY_MOVE(WarKnowledge)

    const Knowledge& known() const { return m_known; }
    /// For players, without what is dated after today, other than their own armies' orders. Its names are not public.
    const Campaign& campaign() const { return m_positions.campaign(); }
    const ArmyPositions& positions() const { return m_positions; }
    const SupplyAccounts& supplies() const { return m_supplies; }

    /// False for a faction whose armies are all hidden.
    bool knows(FactionId faction) const { return !m_unknownFactions.contains(faction); }
    bool knows(const Siege& siege) const;
    /// Whether the audience knows its orders and its stores.
    bool commands(ArmyId army) const { return m_known.isGm() || m_ownArmies.contains(army); }
    bool commands(FactionId faction) const { return m_known.isGm() || m_ownFactions.contains(faction); }
    bool commands(const Account& account) const;
    /// Whether it knows where the army is, and not only where it was last seen.
    bool follows(ArmyId army) const;
    std::map<ArmyId, LastSeen> lastSeenOn(Day day) const;
    /// None where the holder is a secret.
    FactionId holderOn(PlaceId place, Day day) const;

private:
    const Knowledge& m_known;
    std::set<ArmyId> m_ownArmies;
    std::set<FactionId> m_ownFactions;
    std::set<FactionId> m_unknownFactions;
    ArmyPositions m_positions;
    SupplyAccounts m_supplies;
};

// The parts of a view that come from it.
SituationView situationFrom(const WarKnowledge& war);
std::vector<WarEvent> happeningsFrom(const WarKnowledge& war, Day until);
/// Its stores, treasuries and sieges over time.
void addWarHistory(const WarKnowledge& war, CampaignView& view);

} // namespace warledger
