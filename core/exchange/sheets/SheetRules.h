#pragma once

// What the cells of the sheets of places, routes and wages say, and what typing in them does. Every cell is text, so
// that a typed cell, a typed line and a pasted table are read alike.

#include "core/campaign/Campaign.h"
#include "core/exchange/roster/Values.h"

#include <QSize>

#include <memory>

namespace warledger {

/// One change that is being made through a sheet.
struct SheetEdit {
    Campaign& campaign;
    Day day = 1; ///< from which dated figures hold
    values::DecimalMark mark = values::DecimalMark::Unknown;
    QStringList notes; ///< what the GM should hear of: what was left out, and what was made on the way
    QSize picture;     ///< the map's in pixels, once a cell has needed it
};

class SheetRules {
public:
    enum class Content : quint8 { Words, Figure, Rate, Tick };
    struct Column {
        QString title;
        QString tip;
        QStringList headings; ///< others that mean the same, as headingKey() gives them
        Content content = Content::Words;
        bool isKey = false; ///< it tells which row is meant
        bool isEditable = true;
        QStringList choices;
    };
    struct Value {
        QString text;           ///< for a tick, "yes" or nothing
        double figure = 0;      ///< to sort by
        bool isDefault = false; ///< worked out, as nobody has typed one
        QString colour;
    };
    /// The texts of one row, by column.
    using Cells = std::map<int, QString>;
    using Ids = std::vector<qint64>;

    virtual ~SheetRules() = default;

    virtual std::vector<Column> columns(const Campaign& campaign) const = 0;
    /// What a table with headings may have besides. They are numbered on from the sheet's own.
    virtual std::vector<Column> pastedColumns(const Campaign& /*campaign*/) const { return {}; }
    /// How many of the first columns a row cannot do without.
    virtual int neededColumns() const { return 1; }
    /// An example of a typed line.
    virtual QString prompt() const = 0;
    virtual Ids rows(const Campaign& campaign, Day day) const = 0;
    virtual Value valueOf(const Campaign& campaign, Day day, qint64 row, int column) const = 0;

    virtual Result<Cells> readLine(const Campaign& campaign, const QString& line) const = 0;
    /// The rows that the key cells name. A row that is not there yet is added, where the sheet can do that.
    virtual Result<Ids> rowsFor(SheetEdit& edit, const Cells& cells) const = 0;
    /// Empty text takes the value away.
    virtual Status set(SheetEdit& edit, qint64 row, int column, const QString& text) const = 0;
};

namespace placeColumn {
enum : quint8 { Name, Holder, Walled, People, Income, Grows, Eats, HomeOf, OnMap, Secret, X, Y };
}
namespace routeColumn {
enum : quint8 { From, To, Kind, Length, Days };
}
namespace kindColumn {
enum : quint8 { Name, Pace, Water };
}
namespace wageColumn {
enum : quint8 { Troops, OfArmy, Number, Wage, Eats };
}

const SheetRules& placeRules();
const SheetRules& routeRules();
/// A row's id is one more than the kind's position.
const SheetRules& routeKindRules();
const SheetRules& wageRules();

} // namespace warledger
