#include "ui/campaign/MapSheets.h"

#include "core/base/Text.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/ArmyPositions.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Retirements.h"
#include "ui/campaign/MapCanvas.h"

namespace warledger {

Qt::ItemFlags MapSheet::flags(const QModelIndex& index) const {
    return SheetModel::flags(index) |
           (index.column() == 0 && idAt(index.row()) != 0 ? Qt::ItemIsDragEnabled : Qt::NoItemFlags);
}

QStringList MapSheet::mimeTypes() const {
    return {MapCanvas::mimeType()};
}

PlaceSheet::PlaceSheet(Document& document) : MapSheet(document) {
    setColumns({{.title = tr("Place"), .editable = true},
                {.title = tr("On map"), .editable = true},
                {.title = tr("Secret"), .tip = tr("Kept from the players"), .editable = true}});
    setPrompt(tr("Add a place"));
}

void PlaceSheet::showDay(Day day) {
    std::vector<SheetRow> rows;
    const Campaign& campaign = document().campaign();
    for (const Place& place : campaign.places()) {
        const Faction* holder = campaign.find(holderOf(campaign, place.id, day));
        rows.push_back({place.id.value,
                        {{.text = place.name,
                          .swatch = holder ? QColor(holder->colour) : QColor(),
                          .tip = holder ? fill(tr("%1\nHeld by %2"), place.name, holder->name) : place.name},
                         {.checked = place.onMap},
                         {.checked = place.hidden}}});
    }
    setRows(std::move(rows));
}

QMimeData* PlaceSheet::mimeData(const QModelIndexList& indexes) const {
    return MapCanvas::dragData({idAt(indexes.value(0).row())}, {});
}

Status PlaceSheet::moveTo(PlaceId id, QPointF position) {
    const Place* old = document().campaign().find(id);
    if (!old)
        return {};
    Place moved = *old;
    moved.onMap = true;
    moved.x = position.x();
    moved.y = position.y();
    return document().put(fill(tr("Move %1"), old->name), moved);
}

Status PlaceSheet::edit(qint64 id, int column, const QVariant& value) {
    Place place = *document().campaign().find(PlaceId{id});
    const QString step = fill(tr("Edit %1"), place.name);
    if (column == 0)
        place.name = value.toString().simplified();
    else
        (column == 1 ? place.onMap : place.hidden) = value.toBool();
    if (column == 1 && place.x == 0 && place.y == 0)
        place.x = place.y = 0.5;
    return document().put(step, place);
}

Status PlaceSheet::add(const QString& line) {
    const qsizetype known = document().campaign().places().size();
    WL_TRY(document().make(tr("Add a place"),
                           [&](Campaign& campaign) { return placeNamed(campaign, line.simplified()); }));
    if (document().campaign().places().size() == known)
        return fail(fill(tr("There is already a place called %1."), line.simplified()));
    return {};
}

void MarchSheet::showDay(Day day) {
    const Campaign& campaign = document().campaign();
    m_day = day;
    m_choices = {PlaceId()};
    QStringList names{tr("Not put anywhere that day")};
    for (const Place& place : campaign.places()) {
        m_choices.push_back(place.id);
        names << place.name;
    }
    setColumns({{tr("Army")}, {.title = tr("Is at"), .editable = true, .choices = names}});
    const ArmyPositions positions(campaign);
    std::vector<SheetRow> rows;
    for (const Army& army : campaign.armies()) {
        const Position position = positions.positionOn(army.id, day);
        const PlaceId place = position.place();
        const QString elsewhere = position ? fill(tr("to %1"), campaign.nameOf(position.to)) : tr("nowhere yet");
        if (isRetired(campaign, army.id, day))
            continue;
        const auto choice = static_cast<int>(std::ranges::find(m_choices, place) - m_choices.begin());
        rows.push_back({army.id.value,
                        {{.text = army.name, .swatch = QColor(army.colour), .tip = army.name},
                         {.text = place ? campaign.nameOf(place) : elsewhere,
                          .isDefault = !place,
                          .value = choice,
                          .tip = describe(campaign, position)}}});
    }
    setRows(std::move(rows));
}

QMimeData* MarchSheet::mimeData(const QModelIndexList& indexes) const {
    return MapCanvas::dragData({}, {idAt(indexes.value(0).row())});
}

Status MarchSheet::march(ArmyId army, PlaceId place) {
    return document().change(fill(tr("Move %1"), document().campaign().nameOf(army)),
                             [&](Campaign& campaign) -> Status {
                                 for (const March* made : document().campaign().marches().of(army)) {
                                     if (made->day == m_day && made->place != place)
                                         campaign.erase<March>(made->id);
                                 }
                                 const std::map<ArmyId, PlaceId> places = armyPlacesOn(campaign, m_day);
                                 const bool isThere = places.contains(army) && places.at(army) == place;
                                 return place && !isThere ? moveArmy(campaign, army, place, m_day) : Status();
                             });
}

Status MarchSheet::edit(qint64 id, int /*column*/, const QVariant& value) {
    return march({id}, m_choices.at(static_cast<std::size_t>(std::max(0, value.toInt()))));
}

} // namespace warledger
