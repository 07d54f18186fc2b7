#include "core/campaign/Copies.h"

#include "core/battle/Muster.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Lives.h"

namespace warledger {
namespace {

template <class Key>
Status putInOrder(Campaign& campaign, const std::vector<Key>& ids) {
    std::vector<qint64> places;
    for (const Key id : ids) {
        if (!campaign.find(id))
            return noLongerThere();
        places.push_back(campaign.find(id)->rank().first);
    }
    std::ranges::sort(places);
    for (std::size_t each = 0; each < ids.size(); ++each) {
        if (auto row = *campaign.find(ids[each]); row.rank().first != places[each]) {
            row.position = places[each];
            campaign.put(row);
        }
    }
    return {};
}

template <class Row, class Key>
Result<Key> placeAfter(Campaign& campaign, Key made, const Row& original) {
    std::vector<Key> ids{made};
    for (const Row* row : campaign.table<Row>().of(original.army)) {
        if (row->id != made && row->rank() > original.rank())
            ids.push_back(row->id);
    }
    WL_TRY(putInOrder(campaign, ids));
    return made;
}

/// Its own name if nobody has it, whatever the case. Otherwise "Militia 2", and of that "Militia 3".
QString nameBeside(const QString& name, const std::function<bool(const QString&)>& isTaken) {
    if (!isTaken(name))
        return name;
    const QString stem = name.contains(' ') && name.section(' ', -1).toInt() > 0 ? name.section(' ', 0, -2) : name;
    QStringList tried{stem};
    do
        tried << unusedName(stem, tried);
    while (isTaken(tried.last()));
    return tried.last();
}

template <class Row>
auto borneBy(const Campaign& campaign, std::function<bool(const Row&)> counts) {
    return [&campaign, counts = std::move(counts)](const QString& name) {
        return std::ranges::any_of(campaign.table<Row>(),
                                   [&](const Row& row) { return isSameName(row.name, name) && counts(row); });
    };
}

Result<HeroId> copyHero(Campaign& campaign, const Campaign& from, const Hero& original, ArmyId army, bool general) {
    const Hero hero{
        .army = army,
        .name = nameBeside(original.name, borneBy<Hero>(campaign, [](const Hero& other) { return !other.retired; })),
        .stats = original.stats,
        .general = general,
        .notes = original.notes,
        .hidden = original.hidden,
        .portrait = original.portrait};
    return addHero(campaign, hero, conditionOf(from, original.id, from.today()).supplies);
}

} // namespace

Result<TroopId> duplicate(Campaign& campaign, TroopId troop) {
    if (!campaign.find(troop))
        return noLongerThere();
    Troop model = *campaign.find(troop);
    model.name = nameBeside(model.name, borneBy<Troop>(campaign, [&](const Troop& other) {
                                return !other.retired && other.army == model.army;
                            }));
    const Result<TroopId> made = lineLike(campaign, model.army, model, campaign.today());
    WL_TRY(made);
    WL_TRY(setCount(campaign, *made, countOn(campaign, troop, campaign.today())));
    return placeAfter(campaign, *made, model);
}

Result<HeroId> duplicate(Campaign& campaign, HeroId hero) {
    if (!campaign.find(hero))
        return noLongerThere();
    const Campaign before = campaign;
    const Hero original = heroOn(before, hero, before.today());
    const Result<HeroId> made = copyHero(campaign, before, original, original.army, false);
    WL_TRY(made);
    return placeAfter(campaign, *made, original);
}

Result<ArmyId> copyArmy(Campaign& campaign, const Campaign& from, ArmyId army) {
    const Army* original = from.find(army);
    if (!original)
        return noLongerThere();
    const auto isTaken = [&](const QString& name) { return armyNamed(campaign, name) != nullptr; };
    const Result<ArmyId> id = addArmy(campaign, nameBeside(original->name, isTaken));
    WL_TRY(id);
    Army made = *campaign.find(*id);
    if (std::ranges::count(campaign.armies(), original->colour, &Army::colour) == 0)
        made.colour = original->colour;

    made.morale = original->morale;
    made.notes = original->notes;
    made.arms = original->arms;
    made.picture = original->picture;
    made.hidden = original->hidden;
    made.roughStrength = original->roughStrength;
    WL_TRY(putArmy(campaign, made));
    WL_TRY(setFaction(campaign, *id, factionText(from, army, from.today()), always));
    for (const RosterLine& line : rosterOn(from, army, from.today()).lines) {
        const Result<TroopId> troop = addTroop(campaign, *id, {line.troop.name, line.count, line.troop.stats});
        WL_TRY(troop);
        Troop copy = *campaign.find(*troop);
        copy.hidden = line.troop.hidden;
        campaign.put(copy);
    }
    for (const Hero& hero : heroesOn(from, army, from.today())) {
        if (!hero.retired && conditionOf(from, hero.id, from.today()).status == HeroStatus::Active)
            WL_TRY(copyHero(campaign, from, hero, *id, hero.general));
    }
    return *id;
}

Status reorder(Campaign& campaign, const std::vector<TroopId>& troops) {
    return putInOrder(campaign, troops);
}

Status reorder(Campaign& campaign, const std::vector<HeroId>& heroes) {
    return putInOrder(campaign, heroes);
}

} // namespace warledger
