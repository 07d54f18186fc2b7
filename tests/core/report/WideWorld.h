#pragma once

#include "tests/core/campaign/SmallWar.h"

#include <QBuffer>
#include <QPainter>
#include <QRandomGenerator>

namespace warledger::test {

inline QByteArray pictureOfLand(QSize size) {
    QImage image(size, QImage::Format_RGB32);
    image.fill(QColor(0xdd, 0xd6, 0xb4));
    QPainter painter(&image);
    QRandomGenerator random(1);
    painter.setPen(Qt::NoPen);
    for (int patch = 0; patch < 60; ++patch) {
        painter.setBrush(patch % 4 == 0 ? QColor(0xa5, 0xc3, 0xd6) : QColor(0xb4, 0xc4, 0x92));
        painter.drawEllipse(QPoint(random.bounded(size.width()), random.bounded(size.height())),
                            random.bounded(size.width() / 12), random.bounded(size.height() / 12));
    }
    painter.end();
    QBuffer buffer;
    image.save(&buffer, "png");
    return buffer.data();
}

/// Places all over the map, each joined to its neighbours by bending routes, and held by one of twelve factions.
/// The armies stand in the part `theatre`, and march from place to place for 60 days. It is day 30.
inline Campaign wideWorld(int placeCount, int armyCount, quint32 seed = 1, QRectF theatre = {0, 0, 1, 1}) {
    static const QStringList heads{"Ash",  "Black", "Cold",    "Dun",   "Elder", "Fen",    "Grey",
                                   "High", "Iron",  "King's ", "Long",  "Mill",  "Nether", "Oak",
                                   "Pen",  "Red",   "Stone",   "Thorn", "West",  "Yew"};
    static const QStringList middles{"", "en", "ing", "ar", "ol", "wick", "er", "ham", "by", "ock", "is", "ling", "et"};
    static const QStringList tails{"ford",  "ton",   "bury", "mouth", "wall",  "dale", "mere",
                                   " Keep", "stead", "gate", "holm",  "field", "wood", " Cross",
                                   "haven", "moor",  "well", "cliff", "march", "port"};
    Campaign war;
    QRandomGenerator random(seed);
    must(setScale(war, {0, 0}, {1, 0}, 0.625, Decimal::whole(qRound(30 * std::sqrt(placeCount)))));
    std::vector<FactionId> factions;
    for (int number = 0; number < 12; ++number)
        factions.push_back(
            must(factionNamed(war, heads[number * 3 % 20].trimmed() + (number < 7 ? " League" : " Crown"))));
    const int columns = qCeil(std::sqrt(1.6 * placeCount));
    const int rows = (placeCount + columns - 1) / columns;
    std::vector<Place> places;
    std::vector<int> inTheatre;
    for (int number = 0; number < placeCount; ++number) {
        const int row = number / columns;
        const int word = number * 7'919 % 5'200;
        Place place{.name = heads[word % 20] + middles[word / 400] + tails[word / 20 % 20],
                    .onMap = true,
                    .x = (number % columns + 0.1 + 0.8 * random.generateDouble()) / columns,
                    .y = (row + 0.1 + 0.8 * random.generateDouble()) / rows,
                    .population = 100'000 / (1 + random.bounded(1'000))};
        place.id = war.put(place);
        const int region = qFloor(place.x * 4) + 4 * qFloor(place.y * 3);
        war.put(Holding{{}, place.id, 1, factions.at(static_cast<std::size_t>(region))});
        if (random.bounded(5) == 0)
            war.put(Walls{{}, place.id});
        for (const int other :
             {number % columns > 0 ? number - 1 : -1, random.bounded(2) == 0 ? number - columns : -1}) {
            if (other < 0)
                continue;
            const Place& from = places[static_cast<std::size_t>(other)];
            Route route{.first = from.id, .second = place.id, .kind = std::max(0, random.bounded(-4, 4))};
            for (const double share : {0.33, 0.66})
                route.bends.push_back(
                    {std::lerp(from.x, place.x, share) + (random.generateDouble() - 0.5) * 0.18 / columns,
                     std::lerp(from.y, place.y, share) + (random.generateDouble() - 0.5) * 0.18 / rows});
            war.put(route);
        }
        if (theatre.contains(place.x, place.y))
            inTheatre.push_back(number);
        places.push_back(place);
    }
    for (int number = 0; number < armyCount; ++number) {
        int at = inTheatre.at(static_cast<std::size_t>(random.bounded(static_cast<int>(inTheatre.size()))));
        const auto here = [&] { return places[static_cast<std::size_t>(at)].id; };
        const FactionId faction = holderOf(war, here(), 1);
        const ArmyId army =
            musterArmy(war, fillExactly("Host %1", number + 1), {fillExactly("%1 spears", 100 + 10 * number)});
        Army armed = *war.find(army);
        armed.arms =
            Arms{.field = static_cast<Tincture>(2 + number % 5), .charge = static_cast<Charge>(1 + number % 18)};
        war.put(armed);
        must(setFaction(war, army, war.nameOf(faction), always));
        war.put(March{{}, army, 1, here()});
        if (number % 5 == 1 && !siegeAt(war, here(), 2))
            war.put(Siege{{}, here(), 2, factions[faction == factions[0] ? 1 : 0], faction});
        for (Day day = 1 + number % 12; day < 60 && number % 5 > 1; day += 15) {
            MarchOrder order{.army = army, .day = day};
            const int step = at % columns < columns / 2 ? 1 : -1;
            for (int leg = 1; leg <= 2 && at + step >= 0 && at + step < placeCount; ++leg) {
                at += step;
                order.stops.push_back({here(), day + 5 * leg});
            }
            war.put(order);
        }
    }
    must(advanceTo(war, 30));
    return war;
}

} // namespace warledger::test
