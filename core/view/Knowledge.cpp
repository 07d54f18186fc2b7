#include "core/view/Knowledge.h"

#include "core/base/Text.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/war/Sightings.h"
#include "core/view/Words.h"

namespace warledger {

Knowledge::Knowledge(const Campaign& campaign, Audience audience) : m_campaign(campaign) {
    m_secrets.audience = audience;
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

BattleViewer::BattleViewer(const Campaign& campaign, Audience audience)
    : m_knowledge(std::make_shared<Knowledge>(campaign, audience)) {}

bool BattleViewer::knowsOf(BattleId id) const {
    const BattleRecord* record = m_knowledge->campaign().find(id);
    return record && m_knowledge->knows(*record);
}

BattleView BattleViewer::operator()(BattleId id, const Battle& battle, int wordsFromRound) const {
    const Campaign& campaign = m_knowledge->campaign();
    const BattleRecord* record = campaign.find(id);
    PerSide<SideSecrets> sides;
    for (const Side side : bothSides) {
        const std::vector<ArmyId>& armies = battle.setup().sides[side].armies;
        sides[side] = m_knowledge->sideOf(armies.empty() && record ? record->sides[side].armies : armies);
    }
    // Reinforcements may come from an army that is none of the side's own.
    for (const BattleTroop& troop : battle.forces().troops) {
        if (const Troop* line = campaign.find(troop.origin); line && m_knowledge->isRough(line->army))
            sides[troop.side].rough = true;
    }
    const Veil veil(battle, m_knowledge->secrets(), sides);
    std::optional<Aftermath> aftermath = standingAftermath(campaign, id, battle);
    // The table learns a hero's fate when it is settled, and not while the GM weighs it.
    if (aftermath && !m_knowledge->isGm() && !record->isDecided()) {
        for (HeroAftermath& one : aftermath->heroes)
            one.fate.reset();
    }
    BattleView view = project(battle, veil, wordsFromRound, aftermath ? &*aftermath : nullptr);
    view.descendingAc = campaign.settings().descendingAc;
    if (record) {
        view.name = veil.clean(record->name);
        view.date = campaign.dateText(record->day);
        view.place = m_knowledge->placeName(record->place);
    }
    return view;
}

BattleView viewOf(const Campaign& campaign, BattleId id, const Battle& battle, Audience audience, int wordsFromRound) {
    return BattleViewer(campaign, audience)(id, battle, wordsFromRound);
}

} // namespace warledger
