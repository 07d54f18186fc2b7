#include "core/view/tale/Backdrop.h"

#include "core/campaign/Battles.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Atlas.h"
#include "core/campaign/war/Sieges.h"

#include <algorithm>

namespace warledger {
namespace {

bool shareAnArmy(const Knowledge& known, const RecordSide& one, const RecordSide& other) {
    return std::ranges::any_of(
        one.armies, [&](ArmyId army) { return std::ranges::count(other.armies, army) > 0 && known.knows(army); });
}

bool isKnownBefore(const Knowledge& known, const BattleRecord& other, const BattleRecord& battle) {
    return other.id != battle.id && other.isDecided() && isEarlier(other, battle) && known.lists(other);
}

std::optional<Backdrop::Meeting> lastMeetingOf(const Knowledge& known, const BattleRecord& battle) {
    const BattleRecord* last = nullptr;
    bool swapped = false;
    for (const BattleRecord& other : known.campaign().battles()) {
        for (const Side side : bothSides) {
            if (shareAnArmy(known, battle.sides[FirstSide], other.sides[side]) &&
                shareAnArmy(known, battle.sides[SecondSide], other.sides[foeOf(side)]) &&
                (!last || isEarlier(*last, other)) && isKnownBefore(known, other, battle)) {
                last = &other;
                swapped = side == SecondSide;
            }
        }
    }
    if (!last)
        return std::nullopt;
    const std::optional<Side> winner = last->winner();
    return Backdrop::Meeting{known.placeName(last->place), winner && swapped ? foeOf(*winner) : winner};
}

/// Of a hero who has fought in this war before, but never in command.
bool isFirstCommand(const Knowledge& known, const BattleRecord& battle, HeroId hero) {
    bool served = false;
    for (const Service* service : known.campaign().service().of(hero)) {
        const BattleRecord& other = *known.campaign().find(service->battle);
        if (!isKnownBefore(known, other, battle))
            continue;
        if (service->commanded)
            return false;
        served = true;
    }
    return served;
}

void addSiege(Backdrop& backdrop, const Knowledge& known, const BattleRecord& battle, const Siege& siege,
              const Atlas& atlas) {
    const auto isKnown = [&](FactionId faction) {
        return known.isGm() || std::ranges::any_of(known.campaign().armies(), [&](const Army& army) {
                   return known.knows(army.id) && atlas.factionOf(army.id) == faction;
               });
    };
    const auto besieges = [&](ArmyId army) { return atlas.factionOf(army) == siege.besieger; };
    const auto hasBesiegers = [&](const RecordSide& side) { return std::ranges::any_of(side.armies, besieges); };
    if (!isKnown(siege.besieger) || !isKnown(siege.defender) || std::ranges::none_of(battle.sides, hasBesiegers))
        return;
    const Clash clash = clashOf(atlas, siege, battle.sides[FirstSide].armies, battle.day);
    backdrop.siege = clash == Clash::Assault ? Backdrop::Siege::Assault
                     : clash == Clash::Sally ? Backdrop::Siege::Sally
                                             : Backdrop::Siege::Relief;
    backdrop.siegeDays = battle.day - siege.day;
}

} // namespace

Backdrop backdropOf(const Knowledge& known, const BattleRecord& battle, const BattleSetup& setup,
                    const std::function<const Atlas&()>& atlas) {
    const Campaign& campaign = known.campaign();
    Backdrop backdrop{.place = known.placeName(battle.place), .date = campaign.dateText(battle.day)};
    for (const Side side : bothSides) {
        for (const ArmyId army : battle.sides[side].armies) {
            if (known.knows(army))
                backdrop.armies[side] << known.clean(campaign.nameOf(army));
        }
        backdrop.namedForPlace[side] = known.knows(findPlace(campaign, battle.sides[side].name));
        if (const std::optional<HeroIx> general = setup.sides[side].general)
            backdrop.firstCommand[side] = isFirstCommand(known, battle, setup.forces.heroes[*general].origin);
    }
    backdrop.lastMeeting = lastMeetingOf(known, battle);
    if (const Siege* siege = backdrop.place.isEmpty() ? nullptr : siegeOf(campaign, battle))
        addSiege(backdrop, known, battle, *siege, atlas());
    return backdrop;
}

} // namespace warledger
