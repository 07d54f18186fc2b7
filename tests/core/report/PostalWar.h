#pragma once

#include "core/campaign/Heroes.h"
#include "core/campaign/war/Letters.h"
#include "tests/core/campaign/SmallWar.h"

#include <QRandomGenerator>

namespace warledger::test {

/// Sends a letter today, which arrives when a courier can bring it.
inline Result<LetterId> post(Campaign& war, const ArmyPositions& positions, Letter letter) {
    letter.day = war.today();
    return proposeRide(positions, letter.sender, letter.recipient, letter.day).and_then([&](const CourierRide& ride) {
        letter.arrives = ride.arrives;
        return putLetter(war, letter);
    });
}

/// A war by post on a grid of places 30 miles apart. The first armies have commanders, and all wander along the roads.
struct PostalWar {
    static constexpr int spacing = 30;
    static constexpr int farthestSight = 25;
    static constexpr int quickestPace = 24;

    Campaign war;
    QRandomGenerator random;
    int columns;
    std::vector<PlaceId> places;
    std::vector<ArmyId> armies;
    std::vector<HeroId> commanders;
    std::vector<FactionId> factions;

    PostalWar(int across, int down, int armyCount, int commanderCount, quint32 seed) : random(seed), columns(across) {
        must(setScale(war, {0, 0}, {1, 0}, 1.0 * down / across, Decimal::whole(qint64{spacing} * across)));
        war.put(PostRules{.sight = Decimal::whole(15),
                          .ridersSight = Decimal::whole(farthestSight),
                          .courierPace = Decimal::whole(quickestPace),
                          .rumourPace = Decimal::whole(20)});
        for (const char* name : {"Crown", "League", "Horde", "Cult"}) {
            factions.push_back(must(factionNamed(war, name)));
            must(enterDealing(war, {EntryKind::Counted, Decimal::whole(5'000), {}, {.faction = factions.back()}, 1}));
        }
        for (int at = 0; at < across * down; ++at) {
            const int row = at / across;
            places.push_back(war.put(Place{.name = fillExactly("Town %1", at),
                                           .onMap = true,
                                           .x = (at % across + 0.5) / across,
                                           .y = (row + 0.5) / down}));
            war.put(Holding{{}, places.back(), 1, any(factions)});
            if (at % across > 0)
                war.put(Route{.first = places[at - 1], .second = places.back()});
            if (row > 0)
                war.put(Route{.first = places[at - across], .second = places.back()});
        }
        for (int number = 0; number < armyCount; ++number) {
            const ArmyId army = musterArmy(war, fillExactly("Host %1", number), {});
            must(addTroop(
                war, army,
                {"Soldiers", 300 + 17 * number, {.kind = number % 3 == 0 ? UnitKind::Cavalry : UnitKind::Foot}}));
            armies.push_back(army);
            must(setFaction(war, army, war.nameOf(factions[number % 4]), always));
            m_at.push_back(random.bounded(across * down));
            m_freeOn.push_back(1 + random.bounded(4));
            war.put(March{{}, army, 1, places[m_at.back()]});
            war.put(
                AccountEntry{.day = 1, .kind = EntryKind::Counted, .amount = Decimal::whole(900'000), .toArmy = army});
            const HeroId hero =
                must(addHero(war, {.army = army, .name = fillExactly("Captain %1", number), .general = true}));
            if (number < commanderCount)
                commanders.push_back(hero);
        }
        setCommanders(war, commanders);
    }

    template <class Item>
    Item any(const std::vector<Item>& items) {
        return items[random.bounded(static_cast<int>(items.size()))];
    }

    /// Advances day by day. Armies rest for up to `rest` days between marches, and so many letters with news leave each
    /// day.
    void runUntil(Day last, int rest, int lettersADay) {
        for (std::size_t army = 0; army < armies.size(); ++army) {
            for (Day& day = m_freeOn[army]; day <= last; day += 3 + random.bounded(rest)) {
                const int next = m_at[army] + any(std::vector{-1, 1, -columns, columns});
                if (next < 0 || next >= std::ssize(places) ||
                    (next % columns != m_at[army] % columns && next / columns != m_at[army] / columns))
                    continue;
                m_at[army] = next;
                war.put(MarchOrder{.army = armies[army], .day = day, .stops = {{places[next], day + 3}}});
            }
        }
        const ArmyPositions positions(war);
        while (war.today() < last) {
            must(advanceTo(war, war.today() + 1));
            for (int sent = 0; sent < lettersADay; ++sent) {
                if (const HeroId from = any(commanders), to = any(commanders); from != to)
                    must(post(war, positions,
                              {.sender = from,
                               .recipient = to,
                               .text = fillExactly("Letter of day %1", war.today()),
                               .carriesNews = true}));
            }
        }
    }

private:
    std::vector<int> m_at;     ///< each army's place after its last march
    std::vector<Day> m_freeOn; ///< and the day of its next
};

} // namespace warledger::test
