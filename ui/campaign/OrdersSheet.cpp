#include "ui/campaign/OrdersSheet.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/SupplyAccounts.h"
#include "core/view/Words.h"
#include "ui/widgets/Inputs.h"

namespace warledger {
namespace {

QString supplyWarning(const Campaign& campaign, const OrderLine& line) {
    if (!line.trouble)
        return {};
    return fill(OrdersSheet::tr("From %1 its standing order brings nothing: %2."),
                campaign.dateText(line.trouble->days.begins), troubleText(campaign, *line.trouble));
}

SheetCell supplierCell(const Campaign& campaign, const OrderLine& line) {
    return {.text = campaign.nameOf(line.supplier),
            .tone = line.trouble ? Tone::Warning : Tone::Ink,
            .icon = line.trouble ? "warning" : "",
            .tip = supplyWarning(campaign, line)};
}

SheetCell foodLeftCell(const Campaign& campaign, const OrderLine& line) {
    if (!line.foodLeft)
        return {.tip = OrdersSheet::tr("Its food is not counted")};
    const QString amount = amountText(campaign, *line.foodLeft, false);
    if (line.runsOut)
        return {.text =
                    *line.runsOut <= campaign.today()
                        ? OrdersSheet::tr("none left")
                        : fill(OrdersSheet::tr("runs out %1"), campaign.settings().calendar.formatShort(*line.runsOut)),
                .tone = Tone::Danger};
    if (line.isFedThere)
        return {.text = OrdersSheet::tr("fed there"),
                .tip = OrdersSheet::tr("It has none of its own, and eats the stores of the place")};
    if (!line.daysLeft)
        return {.text = amount};
    return {.text = *line.daysLeft == 1 ? OrdersSheet::tr("1 day") : fill(OrdersSheet::tr("%1 days"), *line.daysLeft),
            .tip = amount};
}

} // namespace

OrdersSheet::OrdersSheet(Document& document) : m_document(document) {
    setColumns(
        {{tr("Army")},
         {.title = tr("Is now"), .editable = true},
         {tr("Goes to"), tr("The first letters of a place are enough. Delete halts the army."), Qt::AlignLeft, true},
         {tr("By water"), tr("It may take rivers and seas, where they are quicker"), Qt::AlignHCenter, true},
         {tr("Arrives"),
          tr("A date, or +3 for three days after it sets out. Delete goes back to the date from its pace."),
          Qt::AlignLeft, true},
         {tr("Stop"), tr("Tick it to have Next event stop when this army arrives"), Qt::AlignHCenter, true},
         {tr("Load food"), tr("How many days of food it loads today"), Qt::AlignRight, true},
         {tr("From"), tr("The place that the food is taken from. Press Delete to take it from no place's stores."),
          Qt::AlignLeft, true},
         {tr("Supplied by"),
          tr("Its food is sent from this place every day, unless an enemy blocks the way. Delete ends the order."),
          Qt::AlignLeft, true},
         {tr("Food left"), tr("On arrival, or today if it stays"), Qt::AlignRight}});
}

void OrdersSheet::refresh() {
    if (std::exchange(m_day, campaign().today()) != campaign().today())
        m_waiting.clear();
    const ArmyPositions positions(campaign());
    std::vector<SheetRow> rows;
    m_lines.clear();
    for (const OrderLine& line : orderLinesOf(SupplyAccounts(positions))) {
        m_lines[line.army] = line;
        rows.push_back(rowFor(line));
    }
    setRows(std::move(rows));
}

OrdersSheet::Waiting OrdersSheet::waitingFor(ArmyId army) const {
    const auto found = m_waiting.find(army);
    Waiting waiting = found == m_waiting.end() ? Waiting() : found->second;
    if (!campaign().find(waiting.goal))
        waiting.goal = {};
    if (waiting.source && *waiting.source && !campaign().find(*waiting.source))
        waiting.source.reset();
    return waiting;
}

Sending OrdersSheet::sendingOf(const OrderLine& line) const {
    const Waiting waiting = waitingFor(line.army);
    return {waiting.goal || !line.march ? waiting.goal : line.march->stops.back().place,
            waiting.byWater.value_or(line.march && line.march->byWater),
            waiting.quiet.value_or(line.march && line.march->quiet)};
}

QStringList OrdersSheet::warningsOf(const OrderLine& line) const {
    if (const PlaceId goal = waitingFor(line.army).goal)
        return {
            fill(tr("The distance to %1 is unknown, so it has no orders to go there until you type when it arrives."),
                 campaign().nameOf(goal))};
    if (const auto warned = m_warned.find(line.army);
        warned != m_warned.end() && line.march && warned->second.stops == line.march->stops)
        return warned->second.warnings;
    QStringList warnings;
    for (const PlaceId place : line.walls)
        warnings << fill(tr("Its way passes the walls of %1, which the enemy holds."), campaign().nameOf(place));
    return warnings;
}

QString OrdersSheet::notesOn(ArmyId army) const {
    const auto line = m_lines.find(army);
    if (line == m_lines.end())
        return {};
    constexpr qsizetype mostStops = 8;
    QStringList notes = warningsOf(line->second);
    if (line->second.trouble)
        notes << supplyWarning(campaign(), line->second);
    if (const std::optional<MarchOrder>& march = line->second.march) {
        QStringList stops;
        for (const Waypoint& stop : march->stops) {
            if (stop.day > m_day)
                stops << fill(tr("%1 on %2"), campaign().nameOf(stop.place),
                              campaign().settings().calendar.formatShort(stop.day));
        }
        if (stops.size() > mostStops)
            stops = stops.first(mostStops - 2) + QStringList{"…", stops.last()};
        notes.prepend(march->day > m_day ? fill(tr("It sets out on %1, and reaches %2."),
                                                campaign().dateText(march->day), joinedInOrder(stops, ", "))
                                         : fill(tr("It reaches %1."), joinedInOrder(stops, ", ")));
    }
    return notes.isEmpty() ? QString() : fill("%1: %2", campaign().nameOf(army), notes.join(' '));
}

SheetRow OrdersSheet::rowFor(const OrderLine& line) const {
    const Campaign& war = campaign();
    const Army& army = *war.find(line.army);
    const Sending sending = sendingOf(line);
    const QStringList warnings = warningsOf(line);
    const QString where = line.position.place() ? war.nameOf(line.position.to) : describe(war, line.position);
    SheetCell arrives{.value = QString()};
    if (waitingFor(army.id).goal) {
        arrives = {.text = tr("when?"), .tone = Tone::Warning, .value = QString()};
    } else if (line.march) {
        const Day day = line.march->stops.back().day;
        arrives = {
            .text = fill("%1 (+%2)", war.settings().calendar.formatShort(day), day - std::max(m_day, line.march->day)),
            .value = war.dateText(day)};
    }
    const bool isLoaded = line.loaded > Decimal();
    const PlaceId source = isLoaded ? line.source : waitingFor(army.id).source.value_or(line.source);
    return {
        army.id.value,
        {{.text = army.name, .swatch = QColor(army.colour)},
         {.text = line.position ? where : tr("nowhere yet"),
          .isDefault = !line.position,
          .value = QString(),
          .tip = where},
         {.text = sending.goal ? war.nameOf(sending.goal) : tr("stays"),
          .tone = warnings.isEmpty() ? Tone::Ink : Tone::Warning,
          .isDefault = !sending.goal,
          .value = war.nameOf(sending.goal),
          .icon = warnings.isEmpty() ? "" : "warning",
          .tip = warnings.join('\n')},
         {.checked = sending.byWater},
         arrives,
         {.checked = !sending.quiet},
         {.text = isLoaded ? toText(line.loadedDays) : QString(),
          .tip = isLoaded ? amountText(war, line.loaded, false) : QString()},
         {.text = source ? war.nameOf(source) : tr("elsewhere"), .isDefault = !isLoaded, .value = war.nameOf(source)},
         supplierCell(war, line),
         foodLeftCell(war, line)}};
}

Qt::ItemFlags OrdersSheet::flags(const QModelIndex& index) const {
    // Only an army that is nowhere is put at a place from here, so that a slip of the hand moves none.
    const auto line = m_lines.find({idAt(index.row())});
    const bool isFixed = index.column() == Where && line != m_lines.end() && line->second.position;
    return SheetModel::flags(index) & ~(isFixed ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

std::vector<SheetModel::Suggestion> OrdersSheet::complete(qint64 id, int column, const QString& typed) const {
    constexpr std::size_t most = 6;
    const auto line = m_lines.find({id});
    std::vector<Suggestion> suggestions;
    if (line == m_lines.end() || (column != Where && column != Goal && column != Source && column != Supplier))
        return suggestions;
    for (const PlaceId place : placesLike(campaign(), typed, line->second.position)) {
        const auto distance = distanceBetween(campaign(), line->second.position, positionOf(campaign(), place));
        suggestions.push_back({campaign().nameOf(place),
                               distance ? fill(tr("%1 away"), distanceText(campaign(), *distance)) : tr("a place")});
        if (suggestions.size() == most)
            break;
    }
    return suggestions;
}

/// None for no text.
Result<PlaceId> OrdersSheet::placeMeant(const OrderLine& line, const QString& text) const {
    const std::vector<PlaceId> places = placesLike(campaign(), text, line.position);
    if (places.empty() && !text.trimmed().isEmpty())
        return fail(fill(tr("No place is called %1, or begins so."), text.simplified()));
    return places.empty() ? PlaceId() : places.front();
}

Status OrdersSheet::order(const Document::Edit& edit) {
    return m_document.extend(fill(tr("Orders for %1"), campaign().dateText(campaign().today())), edit);
}

Status OrdersSheet::send(const OrderLine& line, const Sending& sending) {
    MarchPlan plan;
    WL_TRY(order([&](Campaign& war) {
        return sendArmy(war, line.army, sending).map([&](MarchPlan made) { plan = std::move(made); });
    }));
    Waiting& waiting = m_waiting[line.army];
    if (!plan.unknown.empty()) {
        waiting = {sending.goal, sending.byWater, sending.quiet, waiting.source};
        emit arrivalNeeded(line.army.value);
        return {};
    }
    waiting = {.source = waiting.source};
    m_warned[line.army] = {plan.stops, plan.warnings};
    return {};
}

Status OrdersSheet::editMarch(const OrderLine& line, int column, const QVariant& value) {
    Sending sending = sendingOf(line);
    const bool isOrdered = line.march && !waitingFor(line.army).goal;
    if (column == Goal) {
        const Result<PlaceId> goal = placeMeant(line, value.toString());
        WL_TRY(goal);
        sending.goal = *goal;
        if (*goal)
            return send(line, sending);
        m_waiting[line.army] = {.source = waitingFor(line.army).source};
        return isOrdered ? order([&](Campaign& war) { return stopArmy(war, line.army); }) : Status();
    }
    if (column == Arrives) {
        if (value.toString().trimmed().isEmpty())
            return sending.goal ? send(line, sending) : Status();
        if (!sending.goal)
            return fail(tr("First say where it goes."));
        const Result<Day> day = campaign().settings().calendar.parse(
            value.toString(), std::max(m_day, line.march ? line.march->day : m_day));
        WL_TRY(day);
        sending.arrives = *day;
        return send(line, sending);
    }
    if (column == ByWater) {
        sending.byWater = value.toBool();
        if (sending.goal)
            return send(line, sending);
        m_waiting[line.army].byWater = sending.byWater;
        return {};
    }
    if (!isOrdered) {
        m_waiting[line.army].quiet = !value.toBool();
        return {};
    }
    return order([&](Campaign& war) {
        MarchOrder march = *line.march;
        march.quiet = !value.toBool();
        war.put(std::move(march));
        return Status();
    });
}

Status OrdersSheet::editFood(const OrderLine& line, int column, const QString& text) {
    const bool isLoaded = line.loaded > Decimal();
    PlaceId source = isLoaded ? line.source : waitingFor(line.army).source.value_or(line.source);
    Decimal days = line.loadedDays;
    if (column == Source) {
        const Result<PlaceId> place = placeMeant(line, text);
        WL_TRY(place);
        source = *place;
    } else {
        const auto typed = readDecimal(text, tr("The days of food"));
        WL_TRY(typed);
        days = typed->value_or(Decimal());
    }
    WL_TRY(order([&](Campaign& war) { return loadFood(war, line.army, days, source); }));
    m_waiting[line.army].source = source;
    return {};
}

Status OrdersSheet::edit(qint64 id, int column, const QVariant& value) {
    if (!m_lines.contains({id}))
        return noLongerThere();
    // A change refreshes the sheet, and so ends the life of its lines.
    const OrderLine line = m_lines.at({id});
    const auto put = [&](PlaceId place) {
        return place ? order([&](Campaign& war) { return moveArmy(war, line.army, place, m_day); }) : Status();
    };
    const auto supply = [&](PlaceId place) {
        return place == line.supplier
                   ? Status()
                   : order([&](Campaign& war) { return orderSupply(war, {{}, line.army, m_day, place}); });
    };
    if (column == Where)
        WL_TRY(placeMeant(line, value.toString()).and_then(put));
    else if (column == Supplier)
        WL_TRY(placeMeant(line, value.toString()).and_then(supply));
    else
        WL_TRY(column >= Load ? editFood(line, column, value.toString()) : editMarch(line, column, value));
    emit waitingChanged();
    return {};
}

} // namespace warledger
