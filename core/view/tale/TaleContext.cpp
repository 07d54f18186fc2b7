#include "core/view/tale/TaleContext.h"

#include "core/campaign/Battles.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/ArmyPositions.h"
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

std::optional<TaleContext::Meeting> lastMeetingOf(const Knowledge& known, const BattleRecord& battle) {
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
    return TaleContext::Meeting{known.placeName(last->place), winner && swapped ? foeOf(*winner) : winner};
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

void addSiege(TaleContext& context, const Knowledge& known, const BattleRecord& battle, const Siege& siege,
              const ArmyPositions& positions) {
    const auto isKnown = [&](FactionId faction) {
        return known.isGm() || std::ranges::any_of(known.campaign().armies(), [&](const Army& army) {
                   return known.knows(army.id) && positions.factionOf(army.id) == faction;
               });
    };
    const auto besieges = [&](ArmyId army) { return positions.factionOf(army) == siege.besieger; };
    const auto hasBesiegers = [&](const RecordSide& side) { return std::ranges::any_of(side.armies, besieges); };
    if (!isKnown(siege.besieger) || !isKnown(siege.defender) || std::ranges::none_of(battle.sides, hasBesiegers))
        return;
    const Clash clash = clashOf(positions, siege, battle.sides[FirstSide].armies, battle.day);
    context.siege = clash == Clash::Assault ? TaleContext::Siege::Assault
                    : clash == Clash::Sally ? TaleContext::Siege::Sally
                                            : TaleContext::Siege::Relief;
    context.siegeDays = battle.day - siege.day;
}

} // namespace

TaleContext taleContextOf(const Knowledge& known, const BattleRecord& battle, const BattleSetup& setup,
                          const std::function<const ArmyPositions&()>& positions) {
    const Campaign& campaign = known.campaign();
    TaleContext context{.place = known.placeName(battle.place), .date = campaign.dateText(battle.day)};
    for (const Side side : bothSides) {
        for (const ArmyId army : battle.sides[side].armies) {
            if (known.knows(army))
                context.armies[side] << known.clean(campaign.nameOf(army));
        }
        context.namedForPlace[side] = known.knows(findPlace(campaign, battle.sides[side].name));
        if (const std::optional<HeroIx> general = setup.sides[side].general)
            context.firstCommand[side] = isFirstCommand(known, battle, setup.forces.heroes[*general].origin);
    }
    context.lastMeeting = lastMeetingOf(known, battle);
    if (const Siege* siege = context.place.isEmpty() ? nullptr : siegeOf(campaign, battle))
        addSiege(context, known, battle, *siege, positions());
    return context;
}

} // namespace warledger
