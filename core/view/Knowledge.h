#pragma once

#include "core/view/BattleSecrets.h"
#include "core/view/CampaignView.h"

namespace warledger {

/// What an audience knows of a campaign. Only the projection in this folder uses it.
class Knowledge {
public:
    Knowledge(const Campaign& campaign, Audience audience);

    const Campaign& campaign() const { return m_campaign; }
    const Secrets& secrets() const { return m_secrets; }
    bool isGm() const { return m_secrets.audience == Audience::Gm; }

    bool knows(ArmyId army) const;
    bool knows(TroopId troop) const { return !m_secrets.troops.contains(troop.value); }
    bool knows(HeroId hero) const { return !m_secrets.heroes.contains(hero.value); }
    bool knows(PlaceId place) const;
    bool knows(const BattleRecord& battle) const { return isGm() || !battle.hidden; }
    /// In lists and on the map, players also miss the battles that are only planned.
    bool lists(const BattleRecord& battle) const;
    bool isFriendly(ArmyId army) const { return m_friendly.contains(army.value); }
    bool showsStatistics(ArmyId army) const { return isGm() || m_secrets.enemyStatistics || isFriendly(army); }
    bool isRough(ArmyId army) const;

    QString clean(const QString& text) const { return m_secrets.censor(text); }
    QString placeName(PlaceId place) const { return knows(place) ? clean(m_campaign.nameOf(place)) : QString(); }
    SideSecrets sideOf(const std::vector<ArmyId>& armies) const;
    BattleSummary summaryOf(const BattleRecord& battle) const;
    /// Of the first of them that has one and is known.
    Emblem emblemFor(const std::vector<ArmyId>& armies) const;
    /// Of a battle that was recorded by its result alone.
    PerSide<std::vector<TroopView>> recordedTroops(const BattleRecord& battle) const;

    /// The campaign less the ledgers of hidden troops and the results of hidden battles, so that sums over it are
    /// public. Its names are not.
    Campaign countable() const;

private:
    Campaign m_campaign;
    Secrets m_secrets;
    QSet<qint64> m_friendly;
};

} // namespace warledger
