#include "core/view/Knowledge.h"

#include "core/base/Text.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/war/Sightings.h"
#include "core/view/Words.h"

namespace warledger {

Knowledge::Knowledge(const Campaign& campaign, Audience audience) : m_campaign(campaign) {
    m_secrets.audience = audience;
    m_secrets.descendingAc = campaign.settings().descendingAc;
    if (isGm())
        return;
    m_secrets.enemyStatistics = campaign.settings().playersSeeStatistics;
    m_secrets.odds = campaign.settings().playersSeeOdds;
    for (const ArmyId army : playersArmies(campaign))
        m_friendly << army.value;
    Censor& censor = m_secrets.censor;
    for (const Army& army : campaign.armies()) {
        if (army.hidden) {
            censor.hideName(army.name);
            censor.hideKind(army.faction);
        } else {
            censor.allow(army.name);
            censor.allow(army.faction);
        }
    }
    for (const Troop& troop : campaign.troops()) {
        if (isRough(troop.army))
            m_secrets.roughTroops << troop.id.value;
        if (troop.hidden || !knows(troop.army)) {
            m_secrets.troops << troop.id.value;
            censor.hideKind(troop.name);
        } else {
            censor.allow(troop.name);
        }
    }
    for (const Hero& hero : campaign.heroes()) {
        if (hero.hidden || (hero.army && !knows(hero.army))) {
            m_secrets.heroes << hero.id.value;
            censor.hideName(hero.name);
        }
    }
    // An army or a battle often shares its name with a place, and stays public when the place is not.
    for (const Place& place : campaign.places()) {
        if (place.hidden)
            censor.hideKind(place.name);
        else
            censor.allow(place.name);
    }
}

bool Knowledge::knows(ArmyId army) const {
    const Army* row = m_campaign.find(army);
    return row && (isGm() || !row->hidden);
}

bool Knowledge::knows(PlaceId place) const {
    const Place* row = m_campaign.find(place);
    return row && (isGm() || !row->hidden);
}

bool Knowledge::lists(const BattleRecord& battle) const {
    const auto isHidden = [this](const RecordSide& side) { return sideOf(side.armies).hidden; };
    return isGm() ||
           (knows(battle) && battle.status != BattleStatus::Planned && !std::ranges::all_of(battle.sides, isHidden));
}

bool Knowledge::isRough(ArmyId army) const {
    const Army* row = m_campaign.find(army);
    return !isGm() && row && row->roughStrength;
}

SideSecrets Knowledge::sideOf(const std::vector<ArmyId>& armies) const {
    SideSecrets side;
    if (isGm())
        return side;
    QStringList names;
    for (const ArmyId army : armies) {
        if (!knows(army))
            continue;
        names << clean(m_campaign.nameOf(army));
        side.friendly = side.friendly || isFriendly(army);
        side.rough = side.rough || isRough(army);
    }
    side.hidden = names.isEmpty() && !armies.empty();
    // An army that has been renamed since may be in the side's name under the old one.
    side.renamed = std::ssize(armies) != names.size();
    side.publicName = listed(names);
    return side;
}

BattleSummary Knowledge::summaryOf(const BattleRecord& battle) const {
    BattleSummary summary{.id = battle.id,
                          .name = clean(battle.name),
                          .day = battle.day,
                          .date = m_campaign.dateText(battle.day),
                          .place = placeName(battle.place),
                          .system = battle.system,
                          .status = battle.status,
                          .decided = battle.isDecided(),
                          .winner = battle.winner()};
    for (const Side side : bothSides) {
        const RecordSide& recorded = battle.sides[side];
        BattleSummary::Party& party = summary.sides[side];
        party.name = sideOf(recorded.armies).nameFor(recorded.name, m_secrets.censor);
        party.colour = QColor(recorded.colour);
        party.emblem = emblemFor(recorded.armies);
        std::ranges::copy_if(recorded.armies, std::back_inserter(party.armies),
                             [this](ArmyId army) { return knows(army); });
    }
    summary.result = !summary.decided ? label(battle.status)
                     : summary.winner ? fill(Text::tr("Victory for %1"), summary.sides[*summary.winner].name)
                                      : Text::tr("A draw");
    return summary;
}

Campaign Knowledge::countable() const {
    Campaign counted = m_campaign;
    if (isGm())
        return counted;
    for (const qint64 troop : m_secrets.troops) {
        for (const TroopEntry* entry : m_campaign.troopLedger().of(TroopId{troop}))
            counted.erase<TroopEntry>(entry->id);
    }
    for (Army army : m_campaign.armies()) {
        if (army.hidden) {
            army.faction.clear();
            counted.put(army);
        }
    }
    for (const BattleRecord& battle : m_campaign.battles()) {
        if (!lists(battle)) {
            BattleRecord blank = battle;
            blank.name = Text::tr("[unknown]");
            blank.status = BattleStatus::Planned;
            blank.place = {};
            counted.put(blank);
        }
    }
    return counted;
}

Emblem Knowledge::emblemFor(const std::vector<ArmyId>& armies) const {
    for (const ArmyId army : armies) {
        if (Emblem emblem = knows(army) ? emblemOf(*m_campaign.find(army)) : Emblem(); !emblem.isEmpty())
            return emblem;
    }
    return {};
}

PerSide<std::vector<TroopView>> Knowledge::recordedTroops(const BattleRecord& battle) const {
    PerSide<std::vector<TroopView>> troops;
    if (!battle.draft)
        return troops;
    for (const TroopAftermath& row : appliedAftermath(m_campaign, battle.id, battle.draft->forces).troops) {
        const std::vector<ArmyId>& armies = battle.sides[row.troop.side].armies;
        const SideSecrets side = sideOf(armies);
        if (!isGm() && (row.troop.hidden || side.hidden || !knows(row.troop.origin)))
            continue;
        const Toll toll =
            Toll::of(row.troop.count, row.losses.total(),
                     row.troop.origin ? m_secrets.roughTroops.contains(row.troop.origin.value) : side.rough);
        const bool allied = std::ranges::count_if(armies, [this](ArmyId army) { return knows(army); }) > 1;
        troops[row.troop.side].push_back(
            {clean(row.troop.name), allied ? clean(row.troop.army) : QString(), toll.fought, toll.lost, toll.left});
    }
    return troops;
}

} // namespace warledger
