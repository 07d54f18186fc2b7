// The sheet of routes, and that of their kinds.

#include "core/base/Cut.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Routes.h"
#include "core/exchange/roster/Sheet.h"
#include "core/exchange/sheets/CellText.h"

#include <QRegularExpression>

#include <cmath>

namespace warledger {
namespace {

QString endText(const Campaign& campaign, PlaceId end) {
    return isJunction(campaign, end) ? fillExactly(Text::tr("Junction %1"), end.value) : campaign.nameOf(end);
}

PlaceId findEnd(const Campaign& campaign, const QString& name) {
    const PlaceId junction{name.section(' ', -1).toLongLong()};
    const PlaceId place = findPlace(campaign, name);
    return !place && isJunction(campaign, junction) && endText(campaign, junction) == name ? junction : place;
}

Result<PlaceId> endNamed(SheetEdit& edit, const QString& name) {
    if (const PlaceId known = findEnd(edit.campaign, name))
        return known;
    edit.notes << fill(Text::tr("%1 is a new place."), name);
    return placeNamed(edit.campaign, name);
}

QStringList kindNames(const Campaign& campaign) {
    QStringList names;
    for (const RouteKind& kind : campaign.settings().war.routeKinds)
        names << kind.name;
    return names;
}

/// An empty name is the first kind.
Result<int> kindNamed(const Campaign& campaign, const QString& name) {
    if (const std::optional<int> kind = values::isBlank(name) ? 0 : findRouteKind(campaign, name))
        return *kind;
    return fail(fill(Text::tr("“%1” is no kind of route. Add it under Kinds, or write one of these: %2."),
                     cutTo(name, 40), kindNames(campaign).join(", ")));
}

SheetRules::Value givenOrWorkedOut(std::optional<Decimal> given, std::optional<double> workedOut) {
    if (given)
        return {cells::figureText(*given), given->toDouble()};
    return {workedOut ? QString::number(std::round(*workedOut * 10) / 10, 'g', 12) : QString(), workedOut.value_or(0),
            true};
}

/// Splits "Ford to Keep" or "Ford - Keep". A name may hold such a word too, so a split into known places comes first.
QStringList endsIn(const Campaign& campaign, const QString& text) {
    static const QRegularExpression link(R"(\s+(?:to|-+|and)\s+|\s*(?:<?-+>|[–—→↔>])\s*|(-))");
    QStringList best;
    int mostKnown = -1;
    for (const QRegularExpressionMatch& found : link.globalMatch(text)) {
        const QStringList ends{text.first(found.capturedStart()), text.sliced(found.capturedEnd())};
        const int known = (findEnd(campaign, ends[0]) ? 1 : 0) + (findEnd(campaign, ends[1]) ? 1 : 0);
        if (known > mostKnown && (known == 2 || found.capturedLength(1) == 0)) {
            mostKnown = known;
            best = ends;
        }
    }
    return best;
}

class RouteRules : public SheetRules {
public:
    std::vector<Column> columns(const Campaign& campaign) const override {
        const QString& unit = campaign.settings().war.distanceUnit;
        return {
            {Text::tr("From"),
             {},
             {"start", "origin", "source", "between", "first", "place1", "placea"},
             Content::Words,
             true},
            {Text::tr("To"),
             {},
             {"end", "destination", "target", "and", "second", "place2", "placeb"},
             Content::Words,
             true},
            {Text::tr("Kind"), {}, {"type", "routetype", "by", "via"}, Content::Words, true, true, kindNames(campaign)},
            {Text::tr("Length"),
             fill(Text::tr("In %1. Left empty, it is measured along the route on the map."), unit),
             {"distance", "miles", "km", "kilometres", "kilometers", "leagues", "hexes", headingKey(unit)},
             Content::Figure},
            {Text::tr("Days"),
             Text::tr("What it takes at any pace. Left empty, it follows from the length and the pace."),
             {"time", "traveltime", "traveldays", "duration"},
             Content::Figure}};
    }

    int neededColumns() const override { return 2; }
    QString prompt() const override { return Text::tr("Add a route: type “Otter Ford to Greywatch, trail, 18”"); }

    Ids rows(const Campaign& campaign, Day /*day*/) const override {
        Ids ids;
        for (const Route& route : campaign.table<Route>())
            ids.push_back(route.id.value);
        return ids;
    }

    Value valueOf(const Campaign& campaign, Day /*day*/, qint64 row, int column) const override {
        const Route& route = *campaign.table<Route>().find({row});
        switch (column) {
        case routeColumn::From: return {endText(campaign, route.first)};
        case routeColumn::To: return {endText(campaign, route.second)};
        case routeColumn::Kind: return {kindOf(campaign, route).name};
        case routeColumn::Length: return givenOrWorkedOut(route.length, lengthOf(campaign, route));
        default: return givenOrWorkedOut(route.days, daysOn(campaign, route, campaign.settings().war.pace));
        }
    }

    Result<Cells> readLine(const Campaign& campaign, const QString& line) const override {
        static const QRegularExpression days(R"(\bdays?$)", QRegularExpression::CaseInsensitiveOption);
        QStringList parts = cells::partsOf(line);
        const QStringList ends = findEnd(campaign, parts.value(0)) ? QStringList() : endsIn(campaign, parts.value(0));
        if (!ends.isEmpty())
            parts = ends + parts.mid(1);
        if (parts.size() < 2)
            return fail(Text::tr("Name both ends, as in “Otter Ford to Greywatch”."));
        Cells read{{routeColumn::From, parts[0]}, {routeColumn::To, parts[1]}};
        for (const QString& part : parts.mid(2)) {
            const bool isFigure = !part.front().isLetter() && !findRouteKind(campaign, part);
            const int column = !isFigure             ? routeColumn::Kind
                               : part.contains(days) ? routeColumn::Days
                                                     : routeColumn::Length;
            if (!read.emplace(column, part).second)
                return fail(fill(Text::tr("“%1” is one too many. A route has a kind, a length and so many days."),
                                 cutTo(part, 40)));
        }
        return read;
    }

    Result<Ids> rowsFor(SheetEdit& edit, const Cells& cells) const override {
        const Result<PlaceId> from = endNamed(edit, cells.at(routeColumn::From));
        WL_TRY(from);
        const Result<PlaceId> to = endNamed(edit, cells.at(routeColumn::To));
        WL_TRY(to);
        const QString name = cells.contains(routeColumn::Kind) ? cells.at(routeColumn::Kind) : QString();
        const Result<int> kind = kindNamed(edit.campaign, name);
        WL_TRY(kind);
        if (const Route* old =
                routeBetween(edit.campaign, *from, *to, name.isEmpty() ? std::nullopt : std::optional(*kind)))
            return Ids{old->id.value};
        return putRoute(edit.campaign, {.first = *from, .second = *to, .kind = *kind}).map([](RouteId id) {
            return Ids{id.value};
        });
    }

    Status set(SheetEdit& edit, qint64 row, int column, const QString& text) const override {
        Campaign& campaign = edit.campaign;
        Route route = *campaign.table<Route>().find({row});
        if (column == routeColumn::From || column == routeColumn::To) {
            WL_TRY(validateName(text));
            WL_TRY(endNamed(edit, text).map([&](PlaceId end) {
                (column == routeColumn::From ? route.first : route.second) = end;
            }));
        } else if (column == routeColumn::Kind) {
            WL_TRY(kindNamed(campaign, text).map([&](int kind) { route.kind = kind; }));
        } else {
            const bool isLength = column == routeColumn::Length;
            const auto figure =
                cells::readFigure(text, isLength ? campaign.settings().war.distanceUnit : Text::tr("days"), edit.mark);
            WL_TRY(figure);
            if (*figure && **figure <= Decimal())
                return fail(Text::tr("This must be more than 0, or left empty."));
            (isLength ? route.length : route.days) = *figure;
        }
        if (const Route* other = routeBetween(campaign, route.first, route.second, route.kind);
            other && other->id != route.id && column <= routeColumn::Kind)
            return fail(fill(Text::tr("%1 and %2 already have a route of that kind."), endText(campaign, route.first),
                             endText(campaign, route.second)));
        WL_TRY(putRoute(campaign, route));
        if (column < routeColumn::Kind)
            dropLoneJunctions(campaign);
        return {};
    }
};

class RouteKindRules : public SheetRules {
public:
    std::vector<Column> columns(const Campaign& /*campaign*/) const override {
        return {{Text::tr("Kind"), {}, {"name", "type"}, Content::Words, true},
                {Text::tr("Pace"),
                 Text::tr("“75%” of an army's own pace, or a distance a day for every army. On water, a "
                          "percentage is of the usual pace."),
                 {"speed"},
                 Content::Figure},
                {Text::tr("By water"),
                 Text::tr("Only an army that is ordered by water takes it"),
                 {"water"},
                 Content::Tick}};
    }

    QString prompt() const override { return Text::tr("Add a kind: type “Mountain pass, 50%”"); }

    Ids rows(const Campaign& campaign, Day /*day*/) const override {
        Ids ids(campaign.settings().war.routeKinds.size());
        std::iota(ids.begin(), ids.end(), 1);
        return ids;
    }

    Value valueOf(const Campaign& campaign, Day /*day*/, qint64 row, int column) const override {
        const WarRules& war = campaign.settings().war;
        const RouteKind& kind = war.routeKinds.at(static_cast<std::size_t>(row - 1));
        if (column != kindColumn::Pace)
            return column == kindColumn::Name ? Value{kind.name} : cells::tickValue(kind.water);
        return {kind.pace ? fill(Text::tr("%1 %2 a day"), cells::figureText(*kind.pace), war.distanceUnit)
                          : toText(kind.percent) + '%',
                paceOn(campaign, kind, war.pace)};
    }

    Result<Cells> readLine(const Campaign& campaign, const QString& line) const override {
        const QStringList parts = cells::partsOf(line);
        Cells read{{kindColumn::Name, parts.value(0)}};
        for (const QString& part : parts.mid(1)) {
            const auto [column, text] =
                cells::headedPart(columns(campaign), part).value_or(std::pair(int{kindColumn::Pace}, part));
            read[column] = text;
        }
        return read;
    }

    Result<Ids> rowsFor(SheetEdit& edit, const Cells& cells) const override {
        const QString& name = cells.at(kindColumn::Name);
        if (const std::optional<int> known = findRouteKind(edit.campaign, name))
            return Ids{*known + 1};
        return putRouteKind(edit.campaign, {name}).map([](int position) { return Ids{position + 1}; });
    }

    Status set(SheetEdit& edit, qint64 row, int column, const QString& text) const override {
        const WarRules war = edit.campaign.settings().war;
        RouteKind kind = war.routeKinds.at(static_cast<std::size_t>(row - 1));
        if (column == kindColumn::Name) {
            kind.name = text;
        } else if (column == kindColumn::Water) {
            WL_TRY(cells::readTick(text).map([&](bool water) { kind.water = water; }));
        } else {
            QString rest = QString(text).remove('%');
            if (cells::takePeriod(rest).value_or(1) != 1)
                return fail(Text::tr("A pace is for one day."));
            const auto figure = cells::readFigure(rest, war.distanceUnit, edit.mark);
            WL_TRY(figure);
            kind.pace = text.contains('%') ? std::nullopt : *figure;
            if (!kind.pace)
                kind.percent = qRound(std::clamp(figure->value_or(Decimal::whole(100)).toDouble(), -1e6, 1e6));
        }
        WL_TRY(putRouteKind(edit.campaign, kind, static_cast<int>(row - 1)));
        return {};
    }
};

} // namespace

const SheetRules& routeRules() {
    static const RouteRules rules;
    return rules;
}

const SheetRules& routeKindRules() {
    static const RouteKindRules rules;
    return rules;
}

} // namespace warledger
