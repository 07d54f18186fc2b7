#include "core/base/Cut.h"
#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Factions.h"
#include "core/exchange/sheets/CellText.h"

#include <QBuffer>
#include <QImageReader>

namespace warledger {
namespace {

Rate rateOfPlace(PlaceId place, int column, Day day) {
    const RateKind kind = column == placeColumn::Income  ? RateKind::Income
                          : column == placeColumn::Grows ? RateKind::Harvest
                                                         : RateKind::Mouths;
    return {.kind = kind, .day = day, .place = place, .period = kind == RateKind::Income ? 30 : 1};
}

std::set<ArmyId> armiesAtHome(const Campaign& campaign, PlaceId place, Day day) {
    std::set<ArmyId> armies;
    for (const Home& home : campaign.table<Home>()) {
        if (home.place == place && homeOf(campaign, home.army, day) == place)
            armies.insert(home.army);
    }
    return armies;
}

Status setHomes(SheetEdit& edit, PlaceId place, const QString& text) {
    Campaign& campaign = edit.campaign;
    const auto armyNamed = [&](const QString& name) {
        for (const Army* army : campaign.armies().of(hashOfName(name))) {
            if (isSameName(army->name, name))
                return army->id;
        }
        return ArmyId();
    };
    std::set<ArmyId> leaving = armiesAtHome(campaign, place, edit.day);
    // An army's name may have a comma in it.
    for (const QString& group : values::isBlank(text) ? QStringList() : text.split(';', Qt::SkipEmptyParts)) {
        for (const QString& name : armyNamed(group) ? QStringList{group} : cells::partsOf(group)) {
            const ArmyId army = armyNamed(name);
            if (!army)
                return fail(fill(Text::tr("There is no army called %1."), cutTo(name, 40)));
            if (leaving.erase(army) == 0)
                WL_TRY(setHome(campaign, army, place, edit.day));
        }
    }
    for (const ArmyId army : leaving)
        WL_TRY(setHome(campaign, army, {}, edit.day));
    return {};
}

Status setHolderNamed(SheetEdit& edit, PlaceId place, const QString& text) {
    const bool isKnown = static_cast<bool>(findFaction(edit.campaign, text));
    const bool isNobody =
        !isKnown && (values::isBlank(text) || isSameName(text, Text::tr("nobody")) || isSameName(text, "none"));
    const Result<FactionId> faction = factionNamed(edit.campaign, isNobody ? QString() : text);
    WL_TRY(faction);
    if (!isKnown && !isNobody)
        edit.notes << fill(Text::tr("%1 is a new faction."), text);
    return setHolder(edit.campaign, place, *faction, edit.day);
}

Status setOwnColumn(const SheetEdit& edit, Place& place, int column, const QString& text) {
    if (column == placeColumn::Name) {
        if (const PlaceId other = findPlace(edit.campaign, text); other && other != place.id)
            return fail(fill(Text::tr("There is already a place called %1."), text));
        place.name = text;
        return validateName(text);
    }
    if (column == placeColumn::People) {
        const values::Reading<Count> people = values::readCount(text, edit.mark);
        if (!values::isBlank(text) && (!people.value || *people.value < 0 || *people.value > limits::population))
            return fail(fill(Text::tr("“%1” is not a number of people."), cutTo(text, 40)));
        place.population = people.value.value_or(0);
        return {};
    }
    const Result<bool> ticked = cells::readTick(text);
    WL_TRY(ticked);
    (column == placeColumn::OnMap ? place.onMap : place.hidden) = *ticked;
    if (place.onMap && place.x == 0 && place.y == 0)
        place.x = place.y = 0.5;
    return {};
}

QSize sizeOfPicture(const MapImage& map) {
    QBuffer buffer;
    buffer.setData(map.bytes);
    const QImageReader reader(&buffer);
    return reader.transformation().testFlag(QImageIOHandler::TransformationRotate90) ? reader.size().transposed()
                                                                                     : reader.size();
}

/// In pixels of the map's picture, or in percent of it. An empty cell leaves the place where it is.
Status setCoordinate(SheetEdit& edit, Place& place, bool isAcross, const QString& text) {
    const auto figure = cells::readFigure(QString(text).remove('%').remove("px"), Text::tr("pixels"), edit.mark);
    WL_TRY(figure);
    if (!*figure)
        return {};
    if (!edit.picture.isValid()) {
        edit.picture = sizeOfPicture(*edit.campaign.map());
        edit.notes << Text::tr("X and Y are counted from the top left of the map, in pixels or with % in percent.");
    }
    const bool isPercent = text.contains('%');
    const int pixels = isAcross ? edit.picture.width() : edit.picture.height();
    const double value = (*figure)->toDouble();
    const double share = value / (isPercent ? 100 : std::max(1, pixels));
    // 0.35 more likely means 35% than a third of a pixel.
    if (share < 0 || share > 1 || (!isPercent && value > 0 && value < 1))
        return fail(fill(Text::tr("“%1” is no spot on the map. Give pixels from 1 to %2, or a share such as 35%."),
                         cutTo(text, 40), pixels));
    if (!std::exchange(place.onMap, true))
        place.x = place.y = 0.5;
    (isAcross ? place.x : place.y) = share;
    return {};
}

class PlaceRules : public SheetRules {
public:
    std::vector<Column> columns(const Campaign& campaign) const override {
        const WarRules& war = campaign.settings().war;
        return {{Text::tr("Place"),
                 {},
                 {"name", "places", "placename", "town", "city", "settlement", "location", "burg"},
                 Content::Words,
                 true},
                {Text::tr("Held by"),
                 Text::tr("A faction"),
                 {"holder", "faction", "owner", "ownedby", "controlledby", "state", "realm"}},
                {Text::tr("Walls"),
                 Text::tr("It has walls, or another obstacle to defend"),
                 {"walled", "wall", "fortified"},
                 Content::Tick},
                {Text::tr("People"),
                 Text::tr("Where names are crowded, the map shows those of the largest places"),
                 {"population", "pop", "inhabitants", "importance"},
                 Content::Figure},
                {Text::tr("Income"),
                 fill(Text::tr("In %1, to its holder. A siege stops it."), war.coinUnit),
                 {"tax", "taxes", "revenue"},
                 Content::Rate},
                {Text::tr("Grows"),
                 fill(Text::tr("In %1. A siege stops it."), war.foodUnit),
                 {"harvest", "foodgrown"},
                 Content::Rate},
                {Text::tr("Eats"),
                 fill(Text::tr("What its own people eat, in %1"), war.foodUnit),
                 {"mouths", "foodeaten"},
                 Content::Rate},
                {Text::tr("Home of"), Text::tr("The armies whose home it is"), {"home"}},
                {Text::tr("On map"), {}, {}, Content::Tick},
                {Text::tr("Secret"), Text::tr("Kept from the players"), {"hidden"}, Content::Tick}};
    }

    std::vector<Column> pastedColumns(const Campaign& campaign) const override {
        if (!campaign.map())
            return {};
        return {{"X", {}, {"posx", "positionx", "mapx"}, Content::Figure},
                {"Y", {}, {"posy", "positiony", "mapy"}, Content::Figure}};
    }

    QString prompt() const override { return Text::tr("Add a place: type “Otter Ford, walled, held by the Crown”"); }

    Ids rows(const Campaign& campaign, Day /*day*/) const override {
        Ids ids;
        for (const Place& place : campaign.places())
            ids.push_back(place.id.value);
        return ids;
    }

    Value valueOf(const Campaign& campaign, Day day, qint64 row, int column) const override {
        const Place& place = *campaign.find(PlaceId{row});
        switch (column) {
        case placeColumn::Name:
        case placeColumn::Holder: {
            const Faction* holder = campaign.find(holderOf(campaign, place.id, day));
            if (column == placeColumn::Name)
                return {.text = place.name, .colour = holder ? holder->colour : QString()};
            return {holder ? holder->name : QString()};
        }
        case placeColumn::Walled: return cells::tickValue(hasWalls(campaign, place.id, day));
        case placeColumn::People:
            return {place.population > 0 ? toText(place.population) : QString(), static_cast<double>(place.population)};
        case placeColumn::HomeOf: {
            QStringList names;
            for (const ArmyId army : armiesAtHome(campaign, place.id, day))
                names << campaign.nameOf(army);
            return {names.join("; ")};
        }
        case placeColumn::OnMap: return cells::tickValue(place.onMap);
        case placeColumn::Secret: return cells::tickValue(place.hidden);
        default: return cells::rateValue(campaign, rateOfPlace(place.id, column, day));
        }
    }

    Result<Cells> readLine(const Campaign& campaign, const QString& line) const override {
        const QStringList parts = findPlace(campaign, line) ? QStringList{line} : cells::partsOf(line);
        const std::vector<Column> all = columns(campaign);
        Cells read{{placeColumn::Name, parts.value(0)}};
        for (const QString& part : parts.mid(1)) {
            if (findFaction(campaign, part))
                read[placeColumn::Holder] = part;
            else if (const auto headed = cells::headedPart(all, part))
                read[headed->first] = headed->second;
            else if (cells::columnHeaded(all, part.section(' ', -1)) == placeColumn::People)
                read[placeColumn::People] = part.section(' ', 0, -2);
            else
                return fail(fill(Text::tr("“%1” is not understood. After the name, write such as “held by the Crown”, "
                                          "“walled”, “400 people” or “income 900 a month”."),
                                 cutTo(part, 40)));
        }
        return read;
    }

    Result<Ids> rowsFor(SheetEdit& edit, const Cells& cells) const override {
        return placeNamed(edit.campaign, cells.at(placeColumn::Name)).map([](PlaceId id) { return Ids{id.value}; });
    }

    Status set(SheetEdit& edit, qint64 row, int column, const QString& text) const override {
        const WarRules war = edit.campaign.settings().war;
        Place place = *edit.campaign.find(PlaceId{row});
        switch (column) {
        case placeColumn::Holder: return setHolderNamed(edit, place.id, text);
        case placeColumn::Walled:
            return cells::readTick(text).and_then(
                [&](bool standing) { return setWalls(edit.campaign, place.id, standing, edit.day); });
        case placeColumn::HomeOf: return setHomes(edit, place.id, text);
        case placeColumn::Income:
        case placeColumn::Grows:
        case placeColumn::Eats:
            return cells::setRateFrom(edit, rateOfPlace(place.id, column, edit.day), text,
                                      column == placeColumn::Income ? war.coinUnit : war.foodUnit);
        case placeColumn::X:
        case placeColumn::Y: WL_TRY(setCoordinate(edit, place, column == placeColumn::X, text)); break;
        default: WL_TRY(setOwnColumn(edit, place, column, text));
        }
        edit.campaign.put(place);
        return {};
    }
};

} // namespace

const SheetRules& placeRules() {
    static const PlaceRules rules;
    return rules;
}

} // namespace warledger
