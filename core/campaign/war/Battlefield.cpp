#include "core/campaign/war/Battlefield.h"

#include "core/base/Cut.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Muster.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/CampaignCircumstances.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Sorting.h"

namespace warledger {
namespace {

bool isAmong(const std::vector<ArmyId>& armies, ArmyId army) {
    return std::ranges::find(armies, army) != armies.end();
}

/// The stretch in which the army stands where it is, even on the day that it marches off.
const Stretch* stayOf(const ArmyPositions& positions, ArmyId army, Day day) {
    const Stretch* stretch = positions.stretchOn(army, day);
    const bool isLeaving =
        stretch && stretch->moving && stretch->begins == day && stretch != positions.trackOf(army).data();
    return isLeaving ? stretch - 1 : stretch;
}

/// Those with soldiers, the first to come first.
std::vector<ArmyId> armiesAt(const ArmyPositions& positions, PlaceId place, Day day) {
    std::vector<ArmyId> armies;
    for (const auto& [army, track] : positions.tracks()) {
        if (place && positions.positionOn(army, day).place() == place &&
            rosterOn(positions.campaign(), army, day).headcount > 0)
            armies.push_back(army);
    }
    sortStably(armies, [&](ArmyId army) { return stayOf(positions, army, day)->begins; });
    return armies;
}

/// Whether the army is among those whose place it is.
bool belongsAt(const ArmyPositions& positions, ArmyId army, PlaceId place, Day day) {
    const Campaign& campaign = positions.campaign();
    if (const Siege* siege = siegeAt(campaign, place, day))
        return positions.isInside(army, *siege, day);
    const FactionId holder = holderOf(campaign, place, day);
    return holder ? !positions.areHostile(positions.factionOf(army, day), holder, day)
                  : homeOf(campaign, army, day) == place;
}

Result<BattleId> planAt(Campaign& campaign, const QString& name, const Sides& sides, PlaceId place, Day day) {
    const std::vector<const BattleRecord*> battles = battlesInOrder(campaign);
    QStringList taken;
    for (const BattleRecord* battle : battles)
        taken << battle->name;
    constexpr int roomForNumber = 8;
    BattleSetup setup = newSetup(campaign, unusedName(cutTo(name, limits::nameLength - roomForNumber), taken),
                                 battles.empty() ? systems().front() : battles.back()->system, sides, day);
    applySituation(campaign, setup, place, day);
    return planBattle(campaign, setup, day, place);
}

} // namespace

Sides sidesOf(const BattleSetup& setup) {
    return {setup.sides[FirstSide].armies, setup.sides[SecondSide].armies};
}

Sides sidesAt(const ArmyPositions& positions, PlaceId place, Day day, const Sides& known) {
    const std::vector<ArmyId> present = armiesAt(positions, place, day);
    const FactionId holder = holderOf(positions.campaign(), place, day);
    Sides sides = known;
    const auto join = [&](Side side, const auto& belongs) {
        for (const ArmyId army : present) {
            if (!isAmong(sides[FirstSide], army) && !isAmong(sides[SecondSide], army) && belongs(army))
                sides[side].push_back(army);
        }
    };
    const auto joinComrades = [&] {
        for (const Side side : bothSides)
            join(side, [&](ArmyId army) {
                return !sides[side].empty() && positions.areComrades(army, sides[side].front(), day);
            });
    };
    joinComrades();
    for (const Side side : {SecondSide, FirstSide}) {
        const std::vector<ArmyId>& foes = sides[foeOf(side)];
        const auto mayLead = [&](ArmyId army) {
            return sides[side].empty() && (foes.empty() || positions.areHostile(army, foes.front(), day));
        };
        join(side, [&](ArmyId army) { return holder && positions.factionOf(army, day) == holder && mayLead(army); });
        join(side, mayLead);
        joinComrades();
    }
    return sides;
}

Situation situationAt(const ArmyPositions& positions, PlaceId place, Day day, const Sides& sides) {
    const Campaign& campaign = positions.campaign();
    const FactionId holder = holderOf(campaign, place, day);
    const Siege* siege = siegeAt(campaign, place, day);
    const auto any = [&](Side side, const auto& test) { return std::ranges::any_of(sides[side], test); };
    const auto isWithin = [&](ArmyId army) { return belongsAt(positions, army, place, day); };

    Situation situation;
    for (const Side side : bothSides) {
        SideSituation& own = situation[side];
        own.besieged = siege && any(side, isWithin);
        own.siegeDays = own.besieged ? day - siege->day : 0;
        own.atHome = place && any(side, [&](ArmyId army) { return homeOf(campaign, army, day) == place; });
        own.onTheMarch = any(side, [&](ArmyId army) {
            const Stretch* stay = stayOf(positions, army, day);
            return stay && (stay->moving || (stay->begins == day && positions.marchOn(army, day - 1)));
        });
        // Those who sally leave their walls, and so do those who come out to meet a relieving army.
        const bool defends = any(side, isWithin) ? !(own.besieged && side == FirstSide) && !any(foeOf(side), isWithin)
                                                 : !holder && side == SecondSide && !any(FirstSide, isWithin);
        own.behindWalls = hasWalls(campaign, place, day) && defends;
        own.onHighGround = campaign.find(place) && campaign.find(place)->highGround &&
                           side == defenderAt(positions, place, day, sides);
    }
    return situation;
}

Side defenderAt(const ArmyPositions& positions, PlaceId place, Day day, const Sides& sides) {
    const auto belongs = [&](Side side) {
        return place &&
               std::ranges::any_of(sides[side], [&](ArmyId army) { return belongsAt(positions, army, place, day); });
    };
    return belongs(FirstSide) && !belongs(SecondSide) ? FirstSide : SecondSide;
}

std::vector<Latecomer> comingTo(const ArmyPositions& positions, PlaceId place, Day day) {
    std::vector<Latecomer> coming;
    for (const auto& [army, track] : positions.tracks()) {
        const auto stay = std::ranges::find_if(track, [&](const Stretch& stretch) {
            return stretch.begins > day && !stretch.moving && stretch.start.place() == place;
        });
        if (place && stay != track.end() && stay->order && positions.positionOn(army, day).place() != place)
            coming.push_back({army, stay->begins});
    }
    sortStably(coming, &Latecomer::arrives);
    return coming;
}

QStringList remarksOnField(const ArmyPositions& positions, PlaceId place, Day day, const Sides& sides) {
    const Campaign& campaign = positions.campaign();
    const auto fights = [&](ArmyId army) {
        return isAmong(sides[FirstSide], army) || isAmong(sides[SecondSide], army);
    };
    QStringList late;
    QStringList elsewhere;
    QStringList idle;
    std::vector<ArmyId> told;
    for (const auto& [army, arrives] : comingTo(positions, place, day)) {
        late << fill("%1 (%2)", campaign.nameOf(army), campaign.settings().calendar.formatShort(arrives));
        told.push_back(army);
    }
    for (const auto& [army, track] : positions.tracks()) {
        const Position position = positions.positionOn(army, day);
        if (place && position && position.place() != place && fights(army) && !isAmong(told, army))
            elsewhere << fill("%1 (%2)", campaign.nameOf(army), describe(campaign, position));
    }
    for (const ArmyId army : armiesAt(positions, place, day)) {
        if (!fights(army))
            idle << campaign.nameOf(army);
    }
    constexpr qsizetype mostNamed = 3;
    QStringList remarks;
    for (const auto& [pattern, names] :
         {std::pair(Text::tr("Elsewhere that day: %1."), elsewhere),
          std::pair(Text::tr("Not there in time: %1."), late), std::pair(Text::tr("Also there: %1."), idle)}) {
        if (!names.isEmpty())
            remarks << fill(pattern, names.mid(0, mostNamed).join(", ") +
                                         (names.size() > mostNamed ? Text::tr(" and others") : QString()));
    }
    return remarks;
}

void applySituation(const Campaign& campaign, BattleSetup& setup, PlaceId place, Day day) {
    const ArmyPositions positions(campaign);
    setup.system->meet(setup, situationAt(positions, place, day, sidesOf(setup)));
    followPlace(campaign, setup, {}, place, defenderAt(positions, place, day, sidesOf(setup)));
}

void followField(const Campaign& campaign, BattleSetup& setup, Field to, const BattleSetup& old, Field from) {
    const ArmyPositions positions(campaign);
    if (const std::vector<ArmyId> present = armiesAt(positions, to.place, to.day);
        present != armiesAt(positions, from.place, from.day)) {
        Sides there = sidesOf(setup);
        for (std::vector<ArmyId>& side : there)
            std::erase_if(side, [&](ArmyId army) { return !isAmong(present, army); });
        const Sides sides = sidesAt(positions, to.place, to.day, there);
        for (const Side side : bothSides) {
            if (!sides[FirstSide].empty() && !sides[SecondSide].empty())
                setArmies(campaign, setup, side, sides[side], to.day);
        }
    }
    if (const Side defender = defenderAt(positions, to.place, to.day, sidesOf(setup));
        to.place != from.place || defender != defenderAt(positions, from.place, from.day, sidesOf(old)))
        followPlace(campaign, setup, from.place, to.place, defender);
    const Situation situation = situationAt(positions, to.place, to.day, sidesOf(setup));
    if (situation !=
        (setup.system == old.system ? situationAt(positions, from.place, from.day, sidesOf(old)) : Situation()))
        setup.system->meet(setup, situation);
}

void rememberGround(Campaign& campaign, const BattleSetup& setup, const BattleSetup& old, Field field) {
    const auto isHigh = [](const BattleSetup& one, Side side) { return one.system->hasHighGround(one.sides[side]); };
    for (const Side side : bothSides) {
        if (!campaign.find(field.place) || isHigh(setup, side) == isHigh(old, side) ||
            side != defenderAt(ArmyPositions(campaign), field.place, field.day, sidesOf(setup)))
            continue;
        Place place = *campaign.find(field.place);
        place.highGround = isHigh(setup, side);
        campaign.put(place);
    }
}

Result<BattleId> planBattleOf(Campaign& campaign, const Meeting& meeting) {
    WL_TRY(haltFor(campaign, meeting));
    const Day day = std::max(meeting.day, campaign.today());
    const PlaceId place = meeting.where.place();
    const ArmyPositions positions(campaign);
    Sides sides = sidesAt(positions, place, day, meeting.armies);
    // Those inside a siege join only if the GM says so.
    if (const Siege* siege = siegeAt(campaign, place, day)) {
        for (std::vector<ArmyId>& side : sides)
            std::erase_if(side, [&](ArmyId army) { return positions.isInside(army, *siege, day); });
    }
    return planAt(campaign,
                  place ? fill(Text::tr("Battle of %1"), campaign.nameOf(place))
                        : fill(Text::tr("Battle on the road to %1"), campaign.nameOf(meeting.where.to)),
                  sides, place, day);
}

Result<BattleId> planBattleOf(Campaign& campaign, SiegeId siege, Clash kind) {
    const ArmyPositions positions(campaign);
    const Siege* row = positions.campaign().table<Siege>().find(siege);
    if (!row)
        return noLongerThere();
    const Day day = campaign.today();
    const Side besiegers = kind == Clash::Assault ? FirstSide : SecondSide;
    Sides sides;
    for (const ArmyId army : armiesAt(positions, row->place, day)) {
        if (positions.factionOf(army, day) == row->besieger)
            sides[besiegers].push_back(army);
        else if (positions.isInside(army, *row, day))
            sides[foeOf(besiegers)].push_back(army);
    }
    return planAt(campaign,
                  fill(kind == Clash::Assault ? Text::tr("Assault on %1") : Text::tr("Sally from %1"),
                       campaign.nameOf(row->place)),
                  sides, row->place, day);
}

BattleConsequences consequencesOf(const Campaign& campaign, BattleId battle) {
    const BattleRecord* record = campaign.find(battle);
    if (!record || !record->winner())
        return {};
    const ArmyPositions positions(campaign);
    const Day today = std::max(campaign.today(), record->day);
    const RecordSide& winner = record->sides[*record->winner()];
    const RecordSide& loser = record->sides[foeOf(*record->winner())];
    const Siege* siege = siegeAt(campaign, record->place, record->day);
    const auto hasFoughtSince = [&](const auto& concerns) {
        return std::ranges::any_of(campaign.battles(), [&](const BattleRecord& other) {
            return other.isDecided() && isEarlier(*record, other) && concerns(other);
        });
    };
    BattleConsequences consequences;
    for (const ArmyId army : loser.armies) {
        const Stretch* stretch = positions.stretchOn(army, today);
        const bool hasOrders =
            stretch && stretch->moving ? stretch->order->day >= record->day : stretch && stretch->begins > record->day;
        if (stretch && !hasOrders && campaign.places().size() > 1 && loser.fate != Fate::Surrendered &&
            rosterOn(campaign, army, today).headcount > 0 &&
            !hasFoughtSince([army](const BattleRecord& other) { return other.sideOf(army).has_value(); }))
            consequences.retreats.emplace_back(army, likelyRefuge(positions, army, record->day));
    }
    const auto isLater = [&](const Holding* holding) { return holding->day > record->day; };
    if (!record->place || winner.armies.empty() || (siege && siege->ends) ||
        std::ranges::any_of(campaign.table<Holding>().of(record->place), isLater) ||
        hasFoughtSince([&](const BattleRecord& other) { return other.place == record->place; }))
        return consequences;
    const FactionId victor = factionIn(campaign, winner.armies.front(), *record);
    const auto besieges = [&](ArmyId army) { return factionIn(campaign, army, *record) == siege->besieger; };
    if (siege && std::ranges::any_of(loser.armies, besieges)) {
        consequences.siege = siege->id;
        const bool isRelief = clashOf(positions, *siege, winner.armies, record->day) == Clash::Relief;
        consequences.siegeEnd = isRelief ? SiegeEnd::Relief : SiegeEnd::Lifted;
    } else if (siege) {
        if (std::ranges::any_of(winner.armies, besieges) &&
            clashOf(positions, *siege, loser.armies, record->day) == Clash::Sally)
            consequences = {consequences.retreats, siege->besieger, siege->id};
    } else if (positions.areHostile(victor, holderOf(campaign, record->place, record->day), record->day)) {
        consequences.taker = victor;
    }
    return consequences;
}

Status takeAfter(Campaign& campaign, BattleId battle) {
    const BattleConsequences consequences = consequencesOf(campaign, battle);
    if (!consequences.siege && !consequences.taker)
        return noLongerThere();
    const BattleRecord record = *campaign.find(battle);
    if (consequences.siege)
        return endSiege(campaign, consequences.siege, consequences.siegeEnd, record.day, battle);
    return setHolder(campaign, record.place, consequences.taker, record.day, battle);
}

} // namespace warledger
