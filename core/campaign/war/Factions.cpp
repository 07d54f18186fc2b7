#include "core/campaign/war/Factions.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/war/Entries.h"

namespace warledger {

QString factionNameOf(const Army& army) {
    return army.faction.trimmed().isEmpty() ? army.name : army.faction;
}

FactionId findFaction(const Campaign& campaign, const QString& name) {
    for (const Faction& faction : campaign.table<Faction>()) {
        if (isSameName(faction.name, name))
            return faction.id;
    }
    return {};
}

FactionId factionOf(const Campaign& campaign, ArmyId army) {
    const Army* row = campaign.find(army);
    return row ? findFaction(campaign, factionNameOf(*row)) : FactionId();
}

Result<FactionId> factionNamed(Campaign& campaign, const QString& name) {
    if (name.trimmed().isEmpty())
        return FactionId();
    WL_TRY(validateName(name.trimmed()));
    if (const FactionId known = findFaction(campaign, name))
        return known;
    return campaign.put(Faction{.name = name.trimmed(), .colour = factionColour(campaign, name)});
}

QStringList factionNames(const Campaign& campaign) {
    QStringList names;
    const auto add = [&names](const QString& name) {
        if (!names.contains(name.trimmed(), Qt::CaseInsensitive))
            names << name.trimmed();
    };
    for (const Army& army : campaign.armies()) {
        if (!army.retired)
            add(factionNameOf(army));
    }
    for (const Faction& faction : campaign.table<Faction>())
        add(faction.name);
    return names;
}

QString factionColour(const Campaign& campaign, const QString& name) {
    if (const Faction* faction = campaign.find(findFaction(campaign, name)))
        return faction->colour;
    for (const Army& army : campaign.armies()) {
        if (isSameName(factionNameOf(army), name))
            return army.colour;
    }
    return *std::ranges::min_element(armyColours(), {}, [&](const QString& colour) {
        return std::ranges::count(campaign.armies(), colour, &Army::colour) +
               std::ranges::count(campaign.table<Faction>(), colour, &Faction::colour);
    });
}

Status putFaction(Campaign& campaign, const Faction& faction) {
    const Campaign before = campaign;
    const Faction* old = before.find(faction.id);
    if (!old)
        return noLongerThere();
    WL_TRY(validateName(faction.name));
    if (!isSameName(old->name, faction.name) && factionNames(before).contains(faction.name, Qt::CaseInsensitive))
        return fail(fill(Text::tr("There is already a faction called %1."), faction.name));
    for (Army army : before.armies()) {
        if (old->name != faction.name && isSameName(factionNameOf(army), old->name)) {
            army.faction = faction.name;
            campaign.put(std::move(army));
        }
    }
    campaign.put(faction);
    return {};
}

Status putArmy(Campaign& campaign, const Army& army) {
    const Campaign before = campaign;
    if (!before.find(army.id))
        return noLongerThere();
    campaign.put(army);
    const Faction* left = before.find(factionOf(before, army.id));
    const QString name = factionNameOf(army).trimmed();
    if (!left || isSameName(left->name, name))
        return {};
    const bool wasLast = std::ranges::none_of(campaign.armies(), [&](const Army& other) {
        return !other.retired && isSameName(factionNameOf(other), left->name);
    });
    const FactionId joined = findFaction(campaign, name);
    if (wasLast && !joined) {
        Faction renamed = *left;
        renamed.name = name;
        campaign.put(renamed);
        return {};
    }
    for (const Troop* troop : before.troops().of(army.id)) {
        if (const Rate* wage = rateOn(before, {.kind = RateKind::Wage, .day = before.today(), .troop = troop->id})) {
            Rate paid = *wage;
            paid.day = before.today();
            WL_TRY(setRate(campaign, paid));
        }
    }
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
    const Holding* latest = nullptr;
    for (const Holding* holding : campaign.table<Holding>().of(place)) {
        if (holding->day <= day && (!latest || holding->day >= latest->day))
            latest = holding;
    }
    return latest ? latest->faction : FactionId();
}

Status setHolder(Campaign& campaign, PlaceId place, FactionId faction, Day day, BattleId battle) {
    if (!campaign.find(place) || (faction && !campaign.find(faction)))
        return noLongerThere();
    WL_TRY(validateDay(day));
    if (holderOf(campaign, place, day) == faction)
        return {};
    const Campaign before = campaign;
    for (const Holding* holding : before.table<Holding>().of(place)) {
        if (holding->day == day)
            campaign.erase<Holding>(holding->id);
    }
    if (holderOf(campaign, place, day) != faction)
        campaign.put(Holding{{}, place, day, faction, battle});
    return {};
}

std::map<FactionId, int> placesHeldOn(const Campaign& campaign, Day day) {
    std::map<FactionId, int> counts;
    for (const Place& place : campaign.places()) {
        if (const FactionId holder = holderOf(campaign, place.id, day))
            ++counts[holder];
    }
    return counts;
}

} // namespace warledger
