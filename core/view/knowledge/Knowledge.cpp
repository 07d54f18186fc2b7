#include "core/view/knowledge/Knowledge.h"

#include "core/base/Text.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/war/Factions.h"
#include "core/view/CampaignView.h"
#include "core/view/knowledge/Learning.h"

namespace warledger {

namespace {

/// Those who fought and were lost, if the last thing that happened to the line is a battle which all of it fought in.
Toll latestTollOf(const Campaign& campaign, const RosterLine& line, Day day) {
    std::vector<const TroopEntry*> entries = entriesOf(campaign, line.troop.id);
    std::erase_if(entries, [day](const TroopEntry* entry) { return entry->day > day; });
    Count fought = 0;
    Count lost = 0;
    for (auto entry = entries.rbegin(); entry != entries.rend() && (*entry)->battle == entries.back()->battle &&
                                        (*entry)->battle && isLoss((*entry)->kind);
         ++entry) {
        fought += (*entry)->involved;
        lost -= (*entry)->change;
    }
    return fought - lost == line.count ? Toll::of(fought, lost, true) : Toll::of(line.count, 0, true);
}

} // namespace

Knowledge knowledgeOf(const Campaign& campaign, Edition edition, std::optional<Day> day) {
    Knowledge knowledge;
    if (edition.audience == Audience::Gm) {
        knowledge.m_known = campaign;
        return knowledge;
    }
    knowledge.m_viewpoint =
        std::make_shared<const Viewpoint>(campaign, edition, std::min(day.value_or(never), campaign.today()));
    Learning learning(*knowledge.m_viewpoint);
    for (const auto step : {learnWorld, learnArmies, learnBattles, learnTroops, learnMovements, learnPolitics,
                            learnHeroes, learnAccounts, learnLetters})
        step(learning);
    knowledge.m_censor = censorTexts(learning);
    knowledge.m_known = std::move(learning.known);
    knowledge.m_sights = std::move(learning.sights);
    knowledge.m_letters = std::move(learning.letters);
    knowledge.m_truePositions = {learning.observations, &learning.positions};
    knowledge.m_heroesWithFigures = std::move(learning.heroesWithFigures);
    return knowledge;
}

const Campaign& Knowledge::truth() const {
    return isGm() ? m_known : m_viewpoint->truth();
}

const ArmyPositions& Knowledge::positions() const {
    if (!m_positions)
        m_positions = std::make_shared<const ArmyPositions>(m_known);
    return *m_positions;
}

const SupplyAccounts& Knowledge::supplies() const {
    if (!m_supplies)
        m_supplies = std::make_shared<const SupplyAccounts>(positions());
    return *m_supplies;
}

Edition Knowledge::edition() const {
    return isGm() ? Edition() : m_viewpoint->edition();
}

QString Knowledge::reader() const {
    return readerOf(truth(), edition());
}

bool Knowledge::knows(PlaceId place) const {
    const Place* row = m_known.find(place);
    return row && (isGm() || !row->hidden);
}

bool Knowledge::knows(FactionId faction) const {
    return m_known.find(faction) && (isGm() || !m_viewpoint->hides(faction));
}

FactionId Knowledge::holderOn(PlaceId place, Day day) const {
    const FactionId holder = holderOf(m_known, place, day);
    return knows(holder) ? holder : FactionId();
}

bool Knowledge::owns(FactionId faction) const {
    return isGm() || m_viewpoint->owns(faction);
}

bool Knowledge::owns(const Account& account, Day day) const {
    if (account.place)
        return knows(account.place) && owns(holderOn(account.place, day));
    return owns(account.army ? factionOf(m_known, account.army, day) : account.faction);
}

bool Knowledge::isInside(ArmyId army) const {
    return isGm() || (m_sights.contains(army) && m_sights.at(army).insideUntil == m_known.today());
}

bool Knowledge::showsStatistics(ArmyId army) const {
    return isGm() || m_known.settings().playersSeeStatistics ||
           (m_sights.contains(army) && m_sights.at(army).insideUntil != beforeAll);
}

bool Knowledge::isRough(ArmyId army) const {
    const Army* row = m_known.find(army);
    return !isGm() && row && row->roughStrength;
}

ArmySize Knowledge::sizeOf(ArmyId army, Day day) const {
    if (!isGm() && !isInside(army)) {
        const Sight& sight = sightOf(army);
        if (const Seen& last = sight.latest.back(); last.strength && sight.close.lastBy(last.day) != last.day)
            return {.total = *last.strength};
    }
    return countedSizeOf(army, day);
}

ArmySize Knowledge::countedSizeOf(ArmyId army, Day day) const {
    ArmySize size{rosterOn(m_known, army, day)};
    std::vector<Toll> tolls;
    for (const RosterLine& line : size.roster.lines) {
        tolls.push_back(isRough(army) ? latestTollOf(m_known, line, day) : Toll::of(line.count, 0, false));
        size.lines.push_back(line.count == 0 ? Headcount() : tolls.back().left);
    }
    size.total = size.roster.headcount == 0 ? Headcount() : Toll::sum(tolls).left;
    return size;
}

SideSecrets Knowledge::sideOf(const std::vector<ArmyId>& armies) const {
    return isGm() ? SideSecrets() : m_viewpoint->sideOf(armies, m_censor);
}

BattleSummary Knowledge::summaryOf(const BattleRecord& battle) const {
    BattleSummary summary{.id = battle.id,
                          .name = m_known.nameOf(NameKind::Battle, battle.name),
                          .day = battle.day,
                          .date = m_known.dateText(battle.day),
                          .place = placeName(battle.place),
                          .system = battle.system,
                          .status = battle.status,
                          .decided = battle.isDecided(),
                          .winner = battle.winner()};
    for (const Side side : bothSides) {
        const RecordSide& recorded = battle.sides[side];
        summary.sides[side] = {m_known.nameOf(NameKind::Force, recorded.name),
                               QColor(recorded.colour),
                               recorded.armies,
                               {},
                               emblemOf(m_known, recorded.armies)};
    }
    summary.result = !summary.decided ? label(battle.status)
                     : summary.winner ? fill(Text::tr("Victory for %1"), summary.sides[*summary.winner].name)
                                      : Text::tr("A draw");
    return summary;
}

std::optional<Clash> Knowledge::clashIn(const BattleRecord& battle, const Siege& siege) const {
    const Siege* its = battle.status == BattleStatus::Planned ? nullptr : siegeOf(m_known, battle);
    const auto hasBesiegers = [&](const RecordSide& side) {
        return std::ranges::any_of(side.armies,
                                   [&](ArmyId army) { return factionIn(m_known, army, battle) == siege.besieger; });
    };
    if (!its || its->id != siege.id || std::ranges::none_of(battle.sides, hasBesiegers))
        return std::nullopt;
    // Anybody at the battle can tell whether the attackers came out of the gates.

    return clashOf(isGm() ? positions() : *m_truePositions, siege, battle.sides[FirstSide].armies, battle.day);
}

PerSide<std::vector<TroopView>> Knowledge::recordedTroops(BattleId battle) const {
    PerSide<std::vector<TroopView>> troops;
    const BattleRecord* record = m_known.find(battle) ? truth().find(battle) : nullptr;
    if (!record || record->status != BattleStatus::ResultOnly || !record->draft)
        return troops;
    for (const TroopAftermath& row : appliedAftermath(truth(), battle, record->draft->forces).troops) {
        const SideSecrets side = sideOf(record->sides[row.troop.side].armies);
        const Troop* line = truth().find(row.troop.origin);
        if (!isGm() && (row.troop.hidden || side.hidden || (line && m_viewpoint->hides(*line))))
            continue;
        const Toll toll = Toll::of(row.troop.count, row.losses.total(), line ? isRough(line->army) : side.rough);
        const bool allied = m_known.find(battle)->sides[row.troop.side].armies.size() > 1;
        troops[row.troop.side].push_back({m_censor(truth().nameOf(NameKind::Troops, row.troop.name)),
                                          allied ? m_censor(row.troop.army) : QString(), toll.fought, toll.lost,
                                          toll.left});
    }
    return troops;
}

} // namespace warledger
