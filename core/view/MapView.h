#pragma once

#include "core/view/CampaignView.h"

#include <QPointF>
#include <QSizeF>

namespace warledger {

/// The war on the map at the end of one day. The image is not part of it: see decodeMap().
struct MapView {
    struct Force {
        ArmyId id;
        QString name;
        QColor colour;
        Headcount headcount;
        QString where;
        QString seen;             ///< "seen 3 Thaw", where it may have left since
        std::vector<QPointF> way; ///< the bends and stops that it has still to reach
        Emblem emblem;
        QString faction;
        QString initials; ///< the faction's, which no other faction has
        QColor factionColour;
    };
    /// A place, or with no id and no name, a spot on the road where armies are.
    struct Site {
        PlaceId id;
        QString name;
        QPointF position; ///< 0 to 1 each way
        std::vector<Force> armies;
        std::vector<BattleSummary> battles; ///< up to that day, oldest first
        bool walls = false;
        Name holder;
        QString initials; ///< the holder's
        QColor colour;    ///< the holder's, if any
        Name besieger;
        QColor besiegerColour;
        qint64 population = 0;

        bool isAtWar() const { return !armies.empty() || !battles.empty() || !besieger.isEmpty(); }
    };
    struct Way {
        RouteId id;
        std::vector<QPointF> path; ///< both ends included
        int kind = 0;              ///< a position in `kinds`
    };
    struct Fork {
        PlaceId id; ///< a junction's
        QPointF position;
    };
    /// A letter on its way. Only the GM's map has them.
    struct Rider {
        QPointF position;
        QPointF goal;
        QString text;
    };
    Day day = 1;
    QString date;
    std::vector<Site> places;
    std::vector<Way> routes;
    std::vector<RouteKind> kinds;
    std::vector<Fork> junctions;
    std::vector<Rider> couriers;
    QSizeF extent; ///< the map's width and height as distances; empty without a scale
    QString unit;  ///< of distance
};

/// Anybody but the GM gets the map as they knew it on that day, which is today at the latest.
MapView mapViewOf(const Campaign& campaign, Edition edition, Day day);
/// The same from knowledge that is at hand. Only the GM's serves for any day: another's is drawn on its own day.
MapView mapViewOf(const Knowledge& known, Day day);

struct MapMatch {
    QString name;
    QString detail; ///< a place's holder, or where an army is
    QPointF position;
    PlaceId place; ///< none for an army on the road
};
/// The places and armies whose names hold every word of the text, ignoring case and accents. Whole names come first,
/// then those that begin with the text, and among equals armies and the largest places.
std::vector<MapMatch> findOnMap(const MapView& view, const QString& text, std::size_t most);

} // namespace warledger
