#pragma once

#include "core/view/BattleSecrets.h"
#include "core/view/Edition.h"
#include <set>

namespace warledger {

/// The grey of a force that the audience cannot name.
constexpr const char* unknownColour = "#7d7d7d";

/// Whose side an edition is on, and what the GM's marks keep from it. What is marked hidden or rough is so in every
/// edition, except that a faction which is not the players' knows its own, and a commander knows their own army.
///
/// It holds the whole campaign, so only the code that builds a Knowledge, and BattleViewer, may use it.
class Viewpoint {
public:
    Viewpoint(const Campaign& truth, Edition edition, Day day);

    const Campaign& truth() const { return m_truth; }
    Edition edition() const { return m_edition; }
    Day day() const { return m_day; }

    /// Each pool is a set of factions that share what they know. The edition holds only what every pool knows.
    const std::set<std::set<FactionId>>& pools() const { return m_pools; }
    /// Whether the faction is in every pool. A commander's only pool is their own faction.
    bool owns(FactionId faction) const;
    /// A commander owns no army but their own.
    bool owns(ArmyId army, Day day) const;
    /// The army that the commander is with, or none.
    ArmyId commandersArmy() const { return m_commandersArmy; }
    /// Whether this is an edition for players, and not that of one of the GM's own factions.
    bool isForPlayers() const { return m_isForPlayers; }
    /// Whether it is for players who have no rivals, so that every PC is one of them.
    bool isForWholeParty() const { return m_isWholeParty; }

    bool hides(ArmyId army) const;
    bool hides(const Troop& troop) const;
    /// By the hero's own mark, or that of the army which the hero was with on that day.
    bool hides(HeroId hero, Day day) const;
    bool hides(PlaceId place) const;
    bool hidesAnyPlace() const { return m_hidesAnyPlace; }
    bool hides(const BattleRecord& battle) const;
    /// A faction is a secret while all its armies are.
    bool hides(FactionId faction) const { return m_secretFactions.contains(faction); }
    bool isRough(ArmyId army) const;
    /// Whether the battle has begun by now, is not hidden, and has a side that is not.
    bool isPublic(const BattleRecord& battle) const;

    /// What the marks make of a side with these armies. `friendly` is left to the caller.
    SideSecrets sideOf(const std::vector<ArmyId>& armies, const Censor& censor) const;
    /// The side's own colour, unless that is a hidden army's.
    QString colourOf(const std::vector<ArmyId>& armies, const QString& given) const;

private:
    bool isOutsiders(ArmyId army) const;
    void findOwnSecretPlaces();

    Campaign m_truth;
    Edition m_edition;
    Day m_day;
    FactionId m_outsider; ///< the reader, if it is not a faction of the players'
    ArmyId m_commandersArmy;
    bool m_isForPlayers = true;
    bool m_isWholeParty = false;
    bool m_hidesAnyPlace = false;
    std::set<std::set<FactionId>> m_pools;
    std::set<FactionId> m_secretFactions;
    std::set<PlaceId> m_ownSecretPlaces;
};

} // namespace warledger
