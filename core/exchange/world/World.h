#pragma once

// Bringing in a world that another tool made: readWorld() recognises a file and reads it into plain values, and
// addWorlds() makes a campaign's rows from those. Both are safe to call on any thread.

#include "core/campaign/Rosters.h"

#include <QPointF>
#include <QSizeF>

#include <set>

namespace warledger {

namespace limits {
constexpr int worldStates = 500;
constexpr int worldRoutePoints = 1'000'000;
} // namespace limits

/// What one file holds. No two of its states, towns or regiments share a name. Points are in the map's own pixels.
struct World {
    struct State {
        QString name;
        QString colour; ///< "#rrggbb", or empty
        std::set<QString> enemies;
    };
    struct Town {
        QString name;
        QString state; ///< or empty for nobody's
        std::optional<QPointF> at;
        std::optional<qint64> cell; ///< by which routes find it
        qint64 population = 0;
        bool walls = false;
        bool capital = false;
    };
    /// It may pass through towns, and meets other routes wherever they share a cell.
    struct Way {
        QString kind;
        bool water = false;
        std::vector<std::pair<qint64, QPointF>> cells;
    };
    struct Regiment {
        QString name;
        QString state;
        std::optional<QPointF> at;
        std::vector<TroopDraft> troops;
    };

    QString source; ///< what it was recognised as
    QString name;
    std::vector<State> states;
    bool knowsWars = false;
    std::vector<Town> towns;
    std::vector<Way> ways;
    std::vector<Regiment> regiments;
    std::optional<QSizeF> size;
    QSizeF leastSize{0, 0}; ///< for a file that gives no size: what its map must at least cover
    double scale = 0;       ///< units to a pixel, or 0
    QString unit;
    std::optional<Calendar> calendar; ///< whose start is today
    QStringList warnings;
    QStringList unused;
};

Result<World> readWorld(const QByteArray& bytes);
/// Its messages do not repeat the path.
Result<World> readWorldFile(const QString& path);
/// Whether a file that begins so is meant for readWorld() and not for the import of rosters.
bool looksLikeWorld(const QByteArray& opening);

struct WorldChoice {
    std::set<QString> statesLeftOut; ///< with their towns and regiments. An empty name stands for nobody's
    qint64 leastPopulation = 0;      ///< capitals are kept whatever their size
    QByteArray picture;              ///< or empty
    QSize pictureSize;

    /// Refuses what decodeMap() does.
    Status setPicture(const QByteArray& bytes);
    bool keeps(const World::Town& town) const {
        return !statesLeftOut.contains(town.state) && (town.capital || town.population >= leastPopulation);
    }
};

/// What was added, without what the campaign had already.
struct WorldTotals {
    int factions = 0;
    int places = 0;
    int walled = 0;
    int routes = 0;
    int junctions = 0;
    int armies = 0;
    Count soldiers = 0;
    QString scale; ///< "2 miles a pixel", or empty
    QString today; ///< if a calendar was set
    QStringList warnings;
    QStringList unused;
    /// "5 factions, 90 places (24 walled), 131 routes and 66 armies with 177,834 soldiers. The scale is ..."
    QString toString() const;
};

/// A faction, place or army whose name the campaign has is taken for the same, so a file can be brought in twice.
/// Without any picture, the campaign gets a blank map.
Result<WorldTotals> addWorlds(Campaign& campaign, const std::vector<World>& worlds, const WorldChoice& choice = {});

} // namespace warledger
