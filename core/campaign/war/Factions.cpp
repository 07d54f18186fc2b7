#include "core/campaign/war/Factions.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/war/Dated.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Players.h"
#include "core/campaign/war/Retirements.h"

namespace warledger {

namespace {

bool hasOnly(const Campaign& campaign, FactionId faction, ArmyId army) {
    return std::ranges::none_of(campaign.table<Allegiance>(),
                                [&](const Allegiance& row) { return row.faction == faction && row.army != army; });
}

/// Runs an edit of an army's allegiances, and then clears away the factions that only they referred to.
template <class Edit>
void editAllegiances(Campaign& campaign, ArmyId army, const Edit& edit) {
    const std::vector<Allegiance> before = copyOfHistory<Allegiance>(campaign, army);
    edit();
    for (const Allegiance& old : before)
        dropIfUnused(campaign, old.faction);
}

} // namespace

QString leastUsedColour(const Campaign& campaign) {
    return *std::ranges::min_element(armyColours(), {}, [&](const QString& colour) {
        return std::ranges::count(campaign.armies(), colour, &Army::colour) +
               std::ranges::count(campaign.table<Faction>(), colour, &Faction::colour);
    });
}

FactionId findFaction(const Campaign& campaign, const QString& name) {
    for (const Faction* faction : campaign.table<Faction>().of(hashOfName(name))) {
        if (isSameName(faction->name, name))
            return faction->id;
    }
    return {};
}

Result<FactionId> factionNamed(Campaign& campaign, const QString& name, const QString& colour) {
    if (name.trimmed().isEmpty())
        return FactionId();
    WL_TRY(validateName(name.trimmed()));
    if (const FactionId known = findFaction(campaign, name))
        return known;
    return campaign.put(
        Faction{.name = name.trimmed(), .colour = colour.isEmpty() ? leastUsedColour(campaign) : colour});
}

std::set<FactionId> factionsInUse(const Campaign& campaign) {
    std::set<FactionId> used;
    const auto note = [&]<class Row, class... More>(FactionId Row::* column, More... more) {
        for (const Row& row : campaign.table<Row>())
            used.insert({row.*column, row.*more...});
    };
    note(&Pact::first, &Pact::second);
    note(&Rivalry::first, &Rivalry::second);
    note(&Holding::faction);
    note(&Siege::besieger, &Siege::defender);
    note(&Rate::faction);
    note(&AccountEntry::fromFaction, &AccountEntry::toFaction);
    note(&Sighting::toldTo);
    note(&Hero::undercoverFor);
    note(&HeroPast::undercoverFor);
    for (const HeroEntry& entry : campaign.heroLedger()) {
        if (entry.captivity)
            used.insert(entry.captivity->captor);
    }
    used.erase(FactionId());
    return used;
}

std::vector<const Faction*> factionsInOrder(const Campaign& campaign) {
    std::vector<const Faction*> factions;
    std::set<FactionId> taken{FactionId()};
    const auto add = [&](FactionId id) {
        if (taken.insert(id).second)
            factions.push_back(campaign.find(id));
    };
    for (const Army& army : campaign.armies()) {
        if (!isRetired(campaign, army.id))
            add(factionOf(campaign, army.id, campaign.today()));
    }
    const std::set<FactionId> used = factionsInUse(campaign);
    for (const Faction& faction : campaign.table<Faction>()) {
        if (faction.players || used.contains(faction.id))
            add(faction.id);
    }
    return factions;
}

QStringList factionNames(const Campaign& campaign) {
    QStringList names;
    for (const Faction* faction : factionsInOrder(campaign))
        names << faction->name;
    return names;
}

Status putFaction(Campaign& campaign, const Faction& faction) {
    if (!campaign.find(faction.id))
        return noLongerThere();
    WL_TRY(validateName(faction.name));
    if (const FactionId namesake = findFaction(campaign, faction.name); namesake && namesake != faction.id)
        return fail(fill(Text::tr("There is already a faction called %1."), faction.name));
    campaign.put(faction);
    return {};
}

void dropIfUnused(Campaign& campaign, FactionId faction) {
    const Faction* row = campaign.find(faction);
    if (!row || !hasOnly(campaign, faction, {}) || factionsInUse(campaign).contains(faction))
        return;
    const bool wasPlayers = row->players;
    campaign.erase<Faction>(faction);
    if (wasPlayers)
        markFirstPlayers(campaign);
}

FactionId factionOf(const Campaign& campaign, ArmyId army, Day day) {
    return valueOn<Allegiance>(campaign, army, day);
}

FactionId factionIn(const Campaign& campaign, ArmyId army, const BattleRecord& battle) {
    for (const Allegiance* row : campaign.table<Allegiance>().of(army)) {
        if (row->day == battle.day && battle.sequence != 0 && row->id.value > battle.sequence)
            return factionOf(campaign, army, battle.day - 1);
    }
    return factionOf(campaign, army, battle.day);
}

QString factionText(const Campaign& campaign, ArmyId army, Day day) {
    const Name name = campaign.nameOf(factionOf(campaign, army, day));
    return isSameName(name, campaign.nameOf(army)) ? Name() : name;
}

Status setFaction(Campaign& campaign, ArmyId army, const QString& name, Day day) {
    if (!campaign.find(army))
        return noLongerThere();
    WL_TRY(validateDay(day));
    const Army row = *campaign.find(army);
    const QString wanted = name.trimmed().isEmpty() ? row.name : name.trimmed();
    const Faction* present = campaign.find(factionOf(campaign, army, day));
    const FactionId named = findFaction(campaign, wanted);
    if (present && (!named || named == present->id) && hasOnly(campaign, present->id, army) &&
        campaign.table<Allegiance>().of(army).size() == 1) {
        Faction renamed = *present;
        renamed.name = wanted;
        return putFaction(campaign, renamed);
    }
    const Day since = present ? dateOfChange(campaign, army, day) : always;
    const Result<FactionId> faction = factionNamed(campaign, wanted, row.colour);
    WL_TRY(faction);
    editAllegiances(campaign, army, [&] {
        putDated(campaign, Allegiance{{}, army, day, *faction});
        if (since == always)
            makeAlwaysSo<Allegiance>(campaign, army, day);
    });
    return {};
}

Status backdateFaction(Campaign& campaign, ArmyId army, Day day) {
    if (!campaign.find(army))
        return noLongerThere();
    editAllegiances(campaign, army, [&] { makeAlwaysSo<Allegiance>(campaign, army, day); });
    return {};
}

Status redateAllegiance(Campaign& campaign, AllegianceId allegiance, std::optional<Day> day) {
    const Allegiance* found = campaign.table<Allegiance>().find(allegiance);
    if (!found || found->day == always)
        return noLongerThere();
    const Allegiance row = *found;
    editAllegiances(campaign, row.army, [&] { redate(campaign, row, day); });
    return {};
}

Status putArmy(Campaign& campaign, const Army& army) {
    const Campaign before = campaign;
    const Army* old = before.find(army.id);
    if (!old)
        return noLongerThere();
    campaign.put(army);
    if (old->hidden && !army.hidden)
        revealArmy(campaign, army.id);

    const Faction* own = before.find(findFaction(before, old->name));
    if (!own || own->id != factionOf(before, army.id, before.today()) || !hasOnly(before, own->id, army.id))
        return {};
    Faction followed = *own;
    if (const FactionId namesake = findFaction(before, army.name); !namesake || namesake == own->id)
        followed.name = army.name.trimmed();
    if (own->colour == old->colour)
        followed.colour = army.colour;
    campaign.put(followed);
    return {};
}

Status putPact(Campaign& campaign, const Pact& pact) {
    if (!pact.first || !pact.second || pact.first == pact.second)
        return fail(Text::tr("Choose two different factions."));
    if (pact.ends && *pact.ends <= pact.day)
        return fail(Text::tr("A truce must end after it begins."));
    campaign.put(pact);
    return {};
}

FactionId holderOf(const Campaign& campaign, PlaceId place, Day day) {
    return valueOn<Holding>(campaign, place, day);
}

Status setHolder(Campaign& campaign, PlaceId place, FactionId faction, Day day, BattleId battle) {
    if (!campaign.find(place) || (faction && !campaign.find(faction)))
        return noLongerThere();
    WL_TRY(validateDay(day));
    if (holderOf(campaign, place, day) == faction)
        return {};
    eraseRowsOfDay<Holding>(campaign, place, day);
    if (holderOf(campaign, place, day) != faction)
        campaign.put(Holding{{}, place, day, faction, battle});
    return {};
}

} // namespace warledger
