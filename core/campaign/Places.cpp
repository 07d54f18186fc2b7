#include "core/campaign/Places.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/war/ArmyPositions.h"
#include "core/campaign/war/Dated.h"
#include "core/campaign/war/Retirements.h"
#include "core/campaign/war/Upkeep.h"

#include <QBuffer>
#include <QHash>
#include <QImageReader>

namespace warledger {

NameHash hashOfName(const QString& name) {
    return {static_cast<qint64>(qHash(name.trimmed().toCaseFolded()))};
}

PlaceId findPlace(const Campaign& campaign, const QString& name) {
    for (const Place* place : campaign.places().of(hashOfName(name))) {
        if (isSameName(place->name, name))
            return place->id;
    }
    return {};
}

Result<PlaceId> placeNamed(Campaign& campaign, const QString& name) {
    if (name.trimmed().isEmpty())
        return PlaceId();
    WL_TRY(validateName(name.trimmed()));
    if (const PlaceId known = findPlace(campaign, name))
        return known;
    return campaign.put(Place{.name = name.trimmed()});
}

std::optional<Day> firstDayAt(const Campaign& campaign, PlaceId place) {
    Day first = never;
    const auto note = [&](PlaceId where, Day day) { first = where == place ? std::min(first, day) : first; };
    const auto scan = [&]<class Row, class... More>(PlaceId Row::* column, More... more) {
        for (const Row& row : campaign.table<Row>()) {
            for (const PlaceId where : {row.*column, row.*more...})
                note(where, row.day);
        }
    };
    scan(&March::place);
    scan(&BattleRecord::place);
    scan(&JournalNote::place);
    const auto noteOwn = [&](const auto& rows) {
        for (const auto* row : rows)
            note(row->place, row->day);
    };
    noteOwn(campaign.table<Holding>().of(place));
    noteOwn(campaign.table<Siege>().of(place));
    noteOwn(campaign.table<Rate>().of(Rate{.kind = RateKind::Income, .place = place}.owner()));
    scan(&AccountEntry::fromPlace, &AccountEntry::toPlace);
    scan(&Sighting::place);
    scan(&SupplyOrder::place);
    for (const MarchOrder& order : campaign.table<MarchOrder>()) {
        for (const Waypoint& stop : order.stops)
            note(stop.place, stop.day);
    }
    for (const HeroEntry& entry : campaign.heroLedger())
        note(entry.captivity ? entry.captivity->place : PlaceId(), entry.day);
    return first == never ? std::nullopt : std::optional(first);
}

Status removePlace(Campaign& campaign, PlaceId place) {
    const Campaign before = campaign;
    if (!before.find(place))
        return noLongerThere();
    for (const March& march : before.marches()) {
        if (march.place == place)
            campaign.erase<March>(march.id);
    }
    const auto unplace = [&](const auto& table) {
        for (const auto& row : table) {
            if (row.place != place)
                continue;
            auto moved = row;
            moved.place = {};
            campaign.put(std::move(moved));
        }
    };
    unplace(before.battles());
    unplace(before.journal());
    campaign.erase<Place>(place);
    dropOrphans(campaign);
    return {};
}

bool hasWalls(const Campaign& campaign, PlaceId place, Day day) {
    return valueOn<Walls>(campaign, place, day);
}

Status setWalls(Campaign& campaign, PlaceId place, bool standing, Day day) {
    if (!campaign.find(place))
        return noLongerThere();
    WL_TRY(validateDay(day));
    if (hasWalls(campaign, place, day) == standing)
        return {};
    putDated(campaign, Walls{{}, place, day, standing});
    if (firstDayAt(campaign, place).value_or(day) >= day && day <= campaign.today())
        makeAlwaysSo<Walls>(campaign, place, day);
    return {};
}

PlaceId homeOf(const Campaign& campaign, ArmyId army, Day day) {
    return valueOn<Home>(campaign, army, day);
}

Status setHome(Campaign& campaign, ArmyId army, PlaceId place, Day day) {
    if (!campaign.find(army) || (place && !campaign.find(place)))
        return noLongerThere();
    WL_TRY(validateDay(day));
    putDated(campaign, Home{{}, army, day, place});
    if (dateOfChange(campaign, army, day) == always)
        makeAlwaysSo<Home>(campaign, army, day);
    return {};
}

Status moveArmy(Campaign& campaign, ArmyId army, PlaceId place, Day day) {
    if (!campaign.find(army) || !campaign.find(place))
        return noLongerThere();
    WL_TRY(validateDay(day));
    // A new id puts the march after the day's battles so far.
    eraseRowsOfDay<March>(campaign, army, day);
    campaign.put(March{{}, army, day, place});
    return {};
}

std::map<ArmyId, PlaceId> armyPlacesOn(const Campaign& campaign, Day day) {
    const ArmyPositions positions(campaign);
    std::map<ArmyId, PlaceId> places;
    for (const auto& [army, track] : positions.tracks()) {
        if (const PlaceId place = positions.positionOn(army, day).place())
            places[army] = place;
    }
    return places;
}

std::map<Day, PlaceId> itineraryOf(const Campaign& campaign, ArmyId army) {
    const ArmyPositions positions(campaign);
    std::map<Day, PlaceId> itinerary;
    for (const Stretch& stretch : positions.trackOf(army))
        itinerary[stretch.begins + (stretch.moving ? 1 : 0)] = stretch.moving ? PlaceId() : stretch.start.place();
    return itinerary;
}

PlaceId placeOf(const Campaign& campaign, const TroopEntry& entry, const std::map<Day, PlaceId>& itinerary) {
    if (const BattleRecord* battle = campaign.find(entry.battle); battle && battle->place && !isReturn(entry.kind))
        return battle->place;
    const auto after = itinerary.upper_bound(entry.day);
    return after == itinerary.begin() ? PlaceId() : std::prev(after)->second;
}

Result<QImage> decodeMap(const QByteArray& bytes) {
    return decodeImage(bytes, Text::tr("map"));
}

Result<QImage> decodeImage(const QByteArray& bytes, const QString& what) {
    if (bytes.size() > limits::mapBytes)
        return fail(fill(Text::tr("A %1 can be %2 MB at most."), what, limits::mapBytes / 1'000'000));
    QBuffer buffer;
    buffer.setData(bytes);
    const QByteArray format = buffer.open(QIODevice::ReadOnly) ? QImageReader::imageFormat(&buffer) : QByteArray();
    if (format != "png" && format != "jpeg")
        return fail(fill(Text::tr("A %1 must be a PNG or JPEG image."), what));
    QImageReader reader(&buffer, format);
    reader.setAutoTransform(true);
    const QSize size = reader.size();
    if (size.width() > limits::mapSide || size.height() > limits::mapSide)
        return fail(fill(Text::tr("The image is %1 × %2 pixels, and a %4 can be %3 × %3 at most."), size.width(),
                         size.height(), limits::mapSide, what));
    // Qt refuses to decode more than its allocation limit, which is lower than the largest map at 16 bits a
    // colour.
    constexpr int megabytes = limits::mapSide * limits::mapSide / 1024 * 8 / 1024 + 1;
    QImageReader::setAllocationLimit(std::max(QImageReader::allocationLimit(), megabytes));
    QImage image = size.isEmpty() ? QImage() : reader.read();
    if (image.isNull())
        return fail(Text::tr("The image is damaged and cannot be read."));
    if (image.depth() > 32)
        image.convertTo(image.hasAlphaChannel() ? QImage::Format_ARGB32 : QImage::Format_RGB32);
    return image;
}

Status setMap(Campaign& campaign, const QByteArray& bytes) {
    WL_TRY(decodeMap(bytes));
    campaign.put(MapImage{.bytes = bytes});
    return {};
}

} // namespace warledger
