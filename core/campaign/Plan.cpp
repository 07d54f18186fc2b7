#include "core/campaign/Plan.h"

#include "core/base/Cut.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Muster.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/Places.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/war/Battlefield.h"
#include "core/campaign/war/Hardships.h"
#include "core/campaign/war/Retirements.h"

#include <QRegularExpression>

#include <algorithm>

namespace warledger {

namespace {

QString suggestedName(const Campaign& campaign, const BattleSetup& setup, PlaceId place) {
    const auto& [first, second] = setup.sides;
    QString name = Text::tr("New battle");
    if (place)
        name = fill(Text::tr("Battle of %1"), campaign.nameOf(place));
    else if (!first.armies.empty() && !second.armies.empty())
        name = fill(Text::tr("%1 against %2"), first.name, campaign.nameOf(NameKind::Force, second.name));
    constexpr int roomForNumber = 8;
    return cutTo(name, limits::nameLength - roomForNumber);
}

bool hasSuggestedName(const Campaign& campaign, const BattleSetup& setup, PlaceId place) {
    static const QRegularExpression number(QRegularExpression::anchoredPattern("( [0-9]+)?"));
    const QString suggested = suggestedName(campaign, setup, place);
    return setup.name.startsWith(suggested) && number.match(setup.name.mid(suggested.size())).hasMatch();
}

QString freeName(const Campaign& campaign, const QString& wanted, BattleId own) {
    QStringList taken;
    for (const BattleRecord& battle : campaign.battles())
        if (battle.id != own && battle.name.startsWith(wanted))
            taken << battle.name;
    return unusedName(wanted, taken);
}

/// Those who can take the field: the armies of the latest battle first, and the empty ones last.
std::vector<const Army*> likelyArmies(const Campaign& campaign, const BattleRecord* latest) {
    std::vector<std::pair<int, const Army*>> ranked;
    for (const Army& army : campaign.armies()) {
        if (isRetired(campaign, army.id))
            continue;
        const std::optional<Side> side = latest ? latest->sideOf(army.id) : std::nullopt;
        const bool empty = rosterOn(campaign, army.id, campaign.today()).headcount == 0;
        ranked.emplace_back(empty ? 3 : side ? static_cast<int>(*side) : 2, &army);
    }
    std::ranges::sort(ranked, {}, [](const auto& entry) { return std::pair(entry.first, entry.second->id); });
    std::vector<const Army*> armies;
    for (const auto& entry : ranked)
        armies.push_back(entry.second);
    return armies;
}

Sides likelySides(const ArmyPositions& positions, const BattleRecord* latest, ArmyId wanted) {
    const Campaign& campaign = positions.campaign();
    const Day today = campaign.today();
    if (const std::vector<Meeting> meetings = wanted ? std::vector<Meeting>() : meetingsOf(positions, today, today);
        !meetings.empty())
        return meetings.front().armies;
    std::vector<const Army*> armies = likelyArmies(campaign, latest);
    if (armies.empty())
        return {};
    const Army* first = campaign.find(wanted) ? campaign.find(wanted) : armies.front();
    std::erase(armies, first);
    if (armies.empty())
        return {{{first->id}, {}}};
    if (const ArmyId near = likelyFoes(positions, first->id, today).front();
        positions.areHostile(first->id, near, today) && areBoundTogether(positions, first->id, near, today))
        return {{{first->id}, {near}}};
    const auto isFoe = [&](const Army* army) {
        const bool foughtBeside =
            latest && latest->sideOf(first->id) && latest->sideOf(first->id) == latest->sideOf(army->id);
        return !foughtBeside && positions.areHostile(army->id, first->id, today);
    };
    const auto foe = std::ranges::find_if(armies, isFoe);
    return {{{first->id}, {(foe == armies.end() ? armies.front() : *foe)->id}}};
}

} // namespace

Result<BattleId> Plan::create(Document& document, ArmyId army) {
    return document.make(Text::tr("New battle"), [army](Campaign& campaign) {
        const std::vector<const BattleRecord*> battles = battlesInOrder(campaign);
        const BattleRecord* latest = battles.empty() ? nullptr : battles.back();
        const ArmyPositions positions(campaign);
        const Day today = campaign.today();
        Sides sides = likelySides(positions, latest, army);
        const auto placeOfSide = [&](Side side) {
            return sides[side].empty() ? PlaceId() : positions.positionOn(sides[side].front(), today).place();
        };
        const PlaceId place = placeOfSide(FirstSide) == placeOfSide(SecondSide) ? placeOfSide(FirstSide) : PlaceId();
        sides = sidesAt(positions, place, today, sides);
        BattleSetup setup =
            newSetup(campaign, Text::tr("New battle"), latest ? latest->system : systems().front(), sides, today);
        applySituation(campaign, setup, place, today);
        setup.name = freeName(campaign, suggestedName(campaign, setup, place), {});
        return planBattle(campaign, setup, today);
    });
}

bool Plan::reload() {
    const BattleRecord* record = campaign().find(m_id);
    if (!record || record->status != BattleStatus::Planned || !record->draft)
        return false;
    m_setup = *record->draft;
    m_setup.name = record->name;
    m_day = record->day;
    m_place = record->place;
    refreshSetup(campaign(), m_setup, m_day);
    return true;
}

Status Plan::store(Campaign& campaign, BattleSetup setup, PlaceId place) const {
    const BattleRecord* found = campaign.find(m_id);
    if (!found)
        return fail(Text::tr("This battle is no longer in the campaign."));
    if (place != m_place || found->day != m_day || sidesOf(setup) != sidesOf(m_setup) || setup.system != m_setup.system)
        followField(campaign, setup, {place, found->day}, m_setup, {m_place, m_day});
    else
        rememberGround(campaign, setup, m_setup, {place, m_day});
    // Until the GM names the battle, its name follows its place and sides.
    if (setup.name == m_setup.name && hasSuggestedName(campaign, m_setup, m_place))
        setup.name = freeName(campaign, suggestedName(campaign, setup, place), m_id);
    BattleRecord record = *found;
    record.name = setup.name;
    record.place = place;
    campaign.put(record);
    setup.system->writeCampaign(campaign, setup);
    return updatePlan(campaign, m_id, setup);
}

Status Plan::edit(const QString& label, const Edit& edit) {
    BattleSetup setup = m_setup;
    WL_TRY(edit(setup));
    if (setup == m_setup)
        return {};
    return m_document.change(label, [&](Campaign& campaign) { return store(campaign, setup, m_place); });
}

Status Plan::set(const QString& label, const std::function<void(BattleSetup&)>& edit) {
    return this->edit(label, [&](BattleSetup& setup) {
        edit(setup);
        return Status();
    });
}

Count Plan::available(TroopIx troop) const {
    const BattleTroop& line = m_setup.forces.troops[troop];
    return line.origin ? countOn(campaign(), line.origin, m_day) : line.count;
}

Status Plan::setCount(TroopIx troop, Count count, void (*apply)(BattleSetup&, TroopIx, Count)) {
    if (count == m_setup.forces.troops[troop].count)
        return {};
    BattleSetup setup = m_setup;
    const TroopId origin = setup.forces.troops[troop].origin;
    const Count lacking = origin ? count - available(troop) : 0;
    setup.forces.troops[troop].limited = lacking < 0;
    apply(setup, troop, count);
    return m_document.change(Text::tr("Change who takes part"), [&](Campaign& campaign) -> Status {
        if (lacking > 0)
            WL_TRY(reinforce(campaign, {origin, lacking, m_day}));
        return store(campaign, setup, m_place);
    });
}

Status Plan::setStats(const QString& label, TroopIx troop, const TroopStats& stats) {
    std::vector<BattleTroop> troops = m_setup.forces.troops;
    if (std::exchange(troops[troop].stats, stats) == stats)
        return {};
    BattleSetup setup = m_setup;
    setTroops(setup, troops);
    return m_document.change(label, [&](Campaign& campaign) {
        if (const Troop* found = campaign.find(troops[troop].origin)) {
            Troop line = *found;
            line.stats = stats;
            campaign.put(line);
        }
        return store(campaign, setup, m_place);
    });
}

Status Plan::chooseArmy(Side side, std::size_t position, ArmyId army) {
    return set(Text::tr("Change the armies"), [&](BattleSetup& setup) {
        std::vector<ArmyId> ours = setup.sides[side].armies;
        std::vector<ArmyId> theirs = setup.sides[foeOf(side)].armies;
        ours.resize(std::max(ours.size(), position + 1));
        if (ours[position] == army)
            return;
        // Picking one of the foe's armies makes the two change sides.
        std::ranges::replace(theirs, army, ours[position]);
        ours[position] = army;
        std::erase(ours, ArmyId());
        std::erase(theirs, ArmyId());
        if (theirs != setup.sides[foeOf(side)].armies) {
            std::vector<ArmyId> staying = ours;
            std::erase(staying, army);
            setArmies(campaign(), setup, side, staying, m_day);
            setArmies(campaign(), setup, foeOf(side), theirs, m_day);
        }
        setArmies(campaign(), setup, side, ours, m_day);
    });
}

Status Plan::enlist(BattleHero hero) {
    return set(Text::tr("Add a hero to the battle"), [&](BattleSetup& setup) {
        QStringList taken;
        for (const BattleHero& other : setup.forces.heroes)
            taken << other.name;
        hero.name = unusedName(hero.name, taken);
        const Hero* roster = campaign().find(hero.origin);
        if (roster && roster->general && !setup.sides[hero.side].general)
            setup.sides[hero.side].general = HeroIx(setup.forces.heroes.size());
        setup.forces.heroes.push_back(hero);
    });
}

QString Plan::caution() const {
    const Campaign& campaign = this->campaign();
    for (const BattleRecord& other : campaign.battles()) {
        const auto isThere = [&](ArmyId army) { return other.sideOf(army).has_value(); };
        const auto sharesAnArmy = [&](const BattleSide& side) { return std::ranges::any_of(side.armies, isThere); };
        if (other.status == BattleStatus::UnderWay && std::ranges::any_of(m_setup.sides, sharesAnArmy))
            return fill(Text::tr("“%1” is still under way, so its losses are not in these rosters."), other.name);
    }
    constexpr qsizetype mostRemarks = 2;
    const ArmyPositions positions(campaign);
    const SupplyAccounts supplies(positions);
    QStringList lines;
    for (const BattleSide& side : m_setup.sides) {
        QStringList wants;
        for (const ArmyId army : side.armies)
            wants << remarksOnWant(supplies, army, m_day);
        lines << wants.mid(0, mostRemarks);
        if (wants.size() > mostRemarks)
            lines << fill(Text::tr("More of %1 are in want."), campaign.nameOf(NameKind::Force, side.name));
    }
    if (m_place)
        lines << remarksOnField(positions, m_place, m_day, sidesOf(m_setup)).mid(0, mostRemarks);
    if (m_day > campaign.today())
        lines << fill(Text::tr("Beginning it moves the calendar on to %1."), campaign.dateText(m_day));
    else if (m_day < campaign.today())
        lines << Text::tr("Its date has passed: the forces are as they stood then.");
    return lines.join(' ');
}

Status Plan::setPlace(const QString& name) {
    if (name == campaign().nameOf(m_place))
        return {};
    return m_document.change(Text::tr("Change the battle's place"), [&](Campaign& campaign) -> Status {
        const Result<PlaceId> place = placeNamed(campaign, name);
        WL_TRY(place);
        return store(campaign, m_setup, *place);
    });
}

Status Plan::setDay(Day day) {
    return m_document.change(Text::tr("Change the battle's date"), [&](Campaign& campaign) -> Status {
        WL_TRY(redateBattle(campaign, m_id, day));
        return m_place && day != m_day ? store(campaign, m_setup, m_place) : Status();
    });
}

Status Plan::storeAnd(const QString& label, const Document::Edit& step) {
    return m_document.change(label, [&](Campaign& campaign) -> Status {
        WL_TRY(store(campaign, m_setup, m_place));
        return step(campaign);
    });
}

} // namespace warledger
