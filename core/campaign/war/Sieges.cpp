#include "core/campaign/war/Sieges.h"

#include "core/base/Text.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/war/ArmyPositions.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Spans.h"

#include <span>

namespace warledger {
namespace {

/// Each stay of one of the besieger's armies at the besieged place. It ends on the day on which the army sets out.
std::vector<DaySpan> besiegersStays(const ArmyPositions& positions, const Siege& siege) {
    std::vector<DaySpan> stays;
    for (const auto& [army, track] : positions.tracks()) {
        const auto first = std::ranges::lower_bound(track, siege.day, {}, &Stretch::ends);
        const auto last =
            std::ranges::upper_bound(first, track.end(), siege.ends.value_or(never), {}, &Stretch::begins);
        for (const Stretch& stretch : std::span(first, last)) {
            if (stretch.moving || stretch.start.place() != siege.place)
                continue;
            const MannedDays manned(positions.campaign(), army);
            const auto besieges = [&, who = army](Day day) {
                return manned.contains(day) && positions.factionOf(who, day) == siege.besieger;
            };
            std::vector<Day> changes = allegianceDaysOf(positions.campaign(), army);
            std::ranges::copy(manned.changes(), std::back_inserter(changes));
            std::ranges::copy(spansWhere(changes, {stretch.begins, stretch.ends}, besieges), std::back_inserter(stays));
        }
    }
    std::erase_if(stays, [&](DaySpan stay) { return stay.ends < siege.day; });
    return stays;
}

} // namespace

const Siege* siegeAt(const Campaign& campaign, PlaceId place, Day day) {
    for (const Siege* siege : campaign.table<Siege>().of(place)) {
        if (siege->covers(day))
            return siege;
    }
    return nullptr;
}

const Siege* siegeOf(const Campaign& campaign, const BattleRecord& battle) {
    for (const Siege* siege : campaign.table<Siege>().of(battle.place)) {
        if (siege->day <= battle.day && battle.day <= siege->ends.value_or(never))
            return siege;
    }
    return nullptr;
}

Result<SiegeId> putSiege(Campaign& campaign, const Siege& siege) {
    if (!campaign.find(siege.place))
        return fail(Text::tr("Say which place is besieged."));
    if (!siege.besieger || !siege.defender || siege.besieger == siege.defender)
        return fail(Text::tr("A siege needs two different factions."));
    if (!holderOf(campaign, siege.place, siege.day))
        WL_TRY(setHolder(campaign, siege.place, siege.defender, siege.day));
    return campaign.put(siege);
}

Status endSiege(Campaign& campaign, SiegeId siege, SiegeEnd outcome, Day day, BattleId battle) {
    WL_TRY(resumeSiege(campaign, siege));
    Siege ended = *campaign.table<Siege>().find(siege);
    if (day < ended.day)
        return fail(fill(Text::tr("The siege cannot end before it began, on %1."), campaign.dateText(ended.day)));
    ended.ends = day;
    ended.outcome = outcome;
    ended.battle = battle;
    campaign.put(ended);
    return outcome <= SiegeEnd::Surrender ? setHolder(campaign, ended.place, ended.besieger, day, battle) : Status();
}

Status resumeSiege(Campaign& campaign, SiegeId siege) {
    const Campaign before = campaign;
    const Siege* old = before.table<Siege>().find(siege);
    if (!old)
        return noLongerThere();
    for (const Holding* holding : before.table<Holding>().of(old->place)) {
        if (old->outcome && *old->outcome <= SiegeEnd::Surrender && holding->day == old->ends &&
            holding->faction == old->besieger)
            campaign.erase<Holding>(holding->id);
    }
    campaign.put(Siege{old->id, old->place, old->day, old->besieger, old->defender});
    return {};
}

std::pair<QString, QString> likelySiege(const ArmyPositions& positions, PlaceId place, ArmyId army, Day day) {
    const Campaign& campaign = positions.campaign();
    QString besieger = campaign.nameOf(positions.factionOf(army, day));
    QString defender = campaign.nameOf(holderOf(campaign, place, day));
    std::multimap<Day, QString> present;
    for (const auto& [other, track] : positions.tracks()) {
        if (place && positions.positionOn(other, day).place() == place)
            present.emplace(positions.stretchOn(other, day)->begins, campaign.nameOf(positions.factionOf(other, day)));
    }
    for (const auto& [since, faction] : present) {
        if (defender.isEmpty() && !isSameName(faction, besieger))
            defender = faction;
        else if (besieger.isEmpty() && !isSameName(faction, defender))
            besieger = faction;
    }
    return {besieger, defender};
}

std::vector<SiegeLapse> lapsesOf(const ArmyPositions& positions, const Siege& siege) {
    using Cause = SiegeLapse::Cause;
    const Campaign& campaign = positions.campaign();
    const std::vector<DaySpan> stays = besiegersStays(positions, siege);
    std::vector<Day> changes = pactDaysOf(campaign);
    for (const DaySpan stay : stays)
        changes.insert(changes.end(), {stay.begins, stay.ends});
    for (const Holding* holding : campaign.table<Holding>().of(siege.place))
        changes.push_back(holding->day);
    const auto causeOn = [&](Day day) -> std::optional<Cause> {
        const FactionId holder = holderOf(campaign, siege.place, day);
        if (!positions.areHostile(siege.besieger, holder ? holder : siege.defender, day))
            return holder == siege.besieger ? Cause::Taken : Cause::Truce;
        const bool anyHasLeft = std::ranges::any_of(stays, [day](DaySpan stay) { return stay.ends <= day; });
        const bool anyStays =
            std::ranges::any_of(stays, [day](DaySpan stay) { return stay.begins <= day && day < stay.ends; });
        return anyHasLeft && !anyStays ? std::optional(Cause::NoBesieger) : std::nullopt;
    };
    std::vector<SiegeLapse> lapses;
    for (const DaySpan days : spansWhere(changes, {siege.day, siege.ends.value_or(never)},
                                         [&](Day day) { return causeOn(day).has_value(); }))
        lapses.push_back({days, *causeOn(days.begins)});
    return lapses;
}

Clash clashOf(const ArmyPositions& positions, const Siege& siege, const std::vector<ArmyId>& attackers, Day day) {
    if (std::ranges::any_of(attackers, [&](ArmyId army) { return positions.factionOf(army, day) == siege.besieger; }))
        return Clash::Assault;
    const auto wasInside = [&](ArmyId army) { return positions.isInside(army, siege, std::max(siege.day, day - 1)); };
    return std::ranges::all_of(attackers, wasInside) ? Clash::Sally : Clash::Relief;
}

std::vector<SiegeBattle> battlesOf(const ArmyPositions& positions, const Siege& siege) {
    const Campaign& campaign = positions.campaign();
    std::vector<SiegeBattle> battles;
    for (const BattleRecord& battle : campaign.battles()) {
        if (battle.place != siege.place || battle.status == BattleStatus::Planned)
            continue;
        if (const Siege* its = siegeOf(campaign, battle); its && its->id == siege.id)
            battles.push_back({battle.id, clashOf(positions, siege, battle.sides[FirstSide].armies, battle.day)});
    }
    std::ranges::sort(battles, [&](const SiegeBattle& a, const SiegeBattle& b) {
        return isEarlier(*campaign.find(a.battle), *campaign.find(b.battle));
    });
    return battles;
}

QString label(SiegeEnd outcome) {
    static constexpr std::array names{QT_TRANSLATE_NOOP("Text", "Taken by storm"),
                                      QT_TRANSLATE_NOOP("Text", "Surrendered"), QT_TRANSLATE_NOOP("Text", "Relieved"),
                                      QT_TRANSLATE_NOOP("Text", "Lifted")};
    return Text::tr(names.at(static_cast<std::size_t>(outcome)));
}

} // namespace warledger
