#include "core/view/knowledge/Viewpoint.h"

#include "core/base/Text.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Players.h"
#include "core/view/Words.h"

namespace warledger {

Viewpoint::Viewpoint(const Campaign& truth, Edition edition, Day day) : m_truth(truth), m_edition(edition), m_day(day) {
    const std::set<FactionId> players = playersFactions(truth);
    if (edition.faction && !players.contains(edition.faction))
        m_outsider = edition.faction;
    m_isForPlayers = !m_outsider;
    if (truth.find(edition.commander)) {
        const Hero hero = heroOn(truth, edition.commander, day);
        const FactionId side = hero.undercoverFor ? hero.undercoverFor : factionOf(truth, hero.army, day);
        m_commandersArmy = hero.army;
        m_isForPlayers = hero.stats.pc || players.contains(side) || truth.table<Commander>().find(hero.id);
        m_pools.insert(side ? std::set{side} : std::set<FactionId>());
    } else {
        for (const FactionId reader : edition.faction ? std::set{edition.faction} : players)
            m_pools.insert(confidantsOf(truth, reader, day));
    }
    if (m_pools.empty())
        m_pools.emplace();
    m_isWholeParty =
        !m_outsider && !edition.commander && std::ranges::all_of(players, [this](FactionId one) { return owns(one); });

    for (const Army& army : truth.armies()) {
        if (hides(army.id))
            m_secretFactions.insert(factionOf(truth, army.id, day));
    }
    for (const Allegiance& allegiance : truth.table<Allegiance>()) {
        if (allegiance.day <= day && (!hides(allegiance.army) || owns(allegiance.faction)))
            m_secretFactions.erase(allegiance.faction);
    }
    m_hidesAnyPlace = std::ranges::any_of(truth.places(), &Place::hidden);
    if (m_hidesAnyPlace && (m_outsider || m_commandersArmy))
        findOwnSecretPlaces();
}

void Viewpoint::findOwnSecretPlaces() {
    const auto isOwn = [this](const auto& row) {
        return row.day <= m_day && (row.army == m_commandersArmy || isOutsiders(row.army));
    };
    for (const Holding& holding : m_truth.table<Holding>()) {
        if (m_outsider && holding.day <= m_day && holding.faction == m_outsider)
            m_ownSecretPlaces.insert(holding.place);
    }
    for (const March& placing : m_truth.marches()) {
        if (isOwn(placing))
            m_ownSecretPlaces.insert(placing.place);
    }
    for (const MarchOrder& order : m_truth.table<MarchOrder>()) {
        for (const Waypoint& stop : isOwn(order) ? order.stops : std::vector<Waypoint>())
            m_ownSecretPlaces.insert(stop.place);
    }
}

bool Viewpoint::owns(FactionId faction) const {
    return std::ranges::all_of(m_pools, [faction](const std::set<FactionId>& pool) { return pool.contains(faction); });
}

bool Viewpoint::owns(ArmyId army, Day day) const {
    return m_edition.commander ? army == m_commandersArmy : owns(factionOf(m_truth, army, day)) && !hides(army);
}

bool Viewpoint::isOutsiders(ArmyId army) const {
    return m_outsider && factionOf(m_truth, army, m_day) == m_outsider;
}

bool Viewpoint::hides(ArmyId army) const {
    const Army* row = m_truth.find(army);
    return row && row->hidden && army != m_commandersArmy && !isOutsiders(army);
}

bool Viewpoint::hides(const Troop& troop) const {
    return hides(troop.army) || (troop.hidden && !isOutsiders(troop.army));
}

bool Viewpoint::hides(HeroId hero, Day day) const {
    if (!m_truth.find(hero) || hero == m_edition.commander)
        return false;
    const Hero then = heroOn(m_truth, hero, day);
    return hides(then.army) ||
           (then.hidden && (then.undercoverFor ? then.undercoverFor != m_outsider : !isOutsiders(then.army)));
}

bool Viewpoint::hides(PlaceId place) const {
    const Place* row = m_hidesAnyPlace ? m_truth.find(place) : nullptr;
    return row && row->hidden && !m_ownSecretPlaces.contains(place);
}

bool Viewpoint::hides(const BattleRecord& battle) const {
    const auto isOutsidersSide = [&](const RecordSide& side) {
        return m_outsider && std::ranges::any_of(side.armies, [&](ArmyId army) {
                   return factionIn(m_truth, army, battle) == m_outsider;
               });
    };
    return battle.hidden && std::ranges::none_of(battle.sides, isOutsidersSide);
}

bool Viewpoint::isRough(ArmyId army) const {
    const Army* row = m_truth.find(army);
    return row && row->roughStrength && army != m_commandersArmy && !isOutsiders(army);
}

bool Viewpoint::isPublic(const BattleRecord& battle) const {
    const auto isHidden = [this](const RecordSide& side) {
        return !side.armies.empty() && std::ranges::all_of(side.armies, [this](ArmyId army) { return hides(army); });
    };
    return battle.status != BattleStatus::Planned && battle.day <= m_day && !hides(battle) &&
           !std::ranges::all_of(battle.sides, isHidden);
}

SideSecrets Viewpoint::sideOf(const std::vector<ArmyId>& armies, const Censor& censor) const {
    SideSecrets side;
    QStringList names;
    for (const ArmyId army : armies) {
        if (hides(army) || !m_truth.find(army))
            continue;
        names << censor(m_truth.nameOf(army));
        side.rough = side.rough || isRough(army);
    }
    side.hidden = names.isEmpty() && !armies.empty();
    // An army that has been renamed since may be in the side's name under the old one.
    side.renamed = std::ssize(armies) != names.size();
    side.publicName = listed(names);
    return side;
}

QString Viewpoint::colourOf(const std::vector<ArmyId>& armies, const QString& given) const {
    if (armies.empty() || !hides(armies.front()))
        return given;
    const auto shown = std::ranges::find_if(armies, [this](ArmyId army) { return m_truth.find(army) && !hides(army); });
    return shown == armies.end() ? QString(unknownColour) : m_truth.find(*shown)->colour;
}

} // namespace warledger
