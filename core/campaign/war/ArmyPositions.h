#pragma once

// Where every army is on any day, from its placings, battles and orders.

#include "core/campaign/war/Paths.h"

namespace warledger {

/// At a place, when `from` and `to` are the same; on the way between two; or nowhere, with neither.
struct Position {
    PlaceId from; ///< none for an army that set out from nowhere
    PlaceId to;
    double share = 0;             ///< of the way
    std::optional<QPointF> point; ///< on the map, if it can be drawn there

    explicit operator bool() const { return static_cast<bool>(to); }
    PlaceId place() const { return from == to ? to : PlaceId(); }
    PlaceId nearest() const { return from && share < 0.5 ? from : to; }
};
Position positionOf(const Campaign& campaign, PlaceId place);
/// "at Otter Ford", "between Otter Ford and Greywatch", or empty.
QString describe(const Campaign& campaign, const Position& position);

/// A time of standing still, or one leg of a march. An army that passes through a place stands there for no days.
struct Stretch {
    Day begins = 1;
    Day ends = never; ///< when the next begins
    Position start;
    Position finish;                   ///< on the same road as `start`
    Day arrives = 1;                   ///< at `finish`, unless the stretch ends first
    const MarchOrder* order = nullptr; ///< that it follows, or that brought it here
    bool moving = false;
    const Waypoint* stop = nullptr; ///< that a leg leads to
    Day setsOut = 1;                ///< on a leg: before `begins` only if the army was retired on the way
    Position origin;                ///< where it was then
    QSizeF extent;                  ///< see extentOf()
    double reaches = 1;             ///< the share of the leg that is done before a halt

    /// `time` is in days, and a whole number is the end of that day.
    Position at(double time) const;
    /// Of a leg: the share of it that is done by then, where the army is after such a share, and the whole leg on the
    /// map. The path is empty where it cannot be drawn.
    double doneBy(double time) const;
    Position after(double done) const;
    Path path() const;
    /// Whether this is where its order led, and not a stop on the way.
    bool isArrival() const;
};
/// In order. It has a gap only while the army is retired.
using Track = std::vector<Stretch>;

class ArmyPositions {
public:
    explicit ArmyPositions(const Campaign& campaign);
    Q_DISABLE_COPY_MOVE(ArmyPositions)

    const Campaign& campaign() const { return m_campaign; }
    const std::map<ArmyId, Track>& tracks() const { return m_tracks; }
    const Track& trackOf(ArmyId army) const;
    /// At the end of that day. Null while the army is nowhere.
    const Stretch* stretchOn(ArmyId army, Day day) const;
    Position positionOn(ArmyId army, Day day) const;
    /// The order that the army is following at the end of that day, or null.
    const MarchOrder* marchOn(ArmyId army, Day day) const;

    /// What is left of that march on the map, without the point where the army is.
    Path wayAhead(ArmyId army, Day day) const;

    FactionId factionOf(ArmyId army, Day day) const;
    bool areComrades(ArmyId one, ArmyId other, Day day) const;
    bool areHostile(ArmyId one, ArmyId other, Day day) const;
    bool areHostile(FactionId one, FactionId other, Day day) const;
    /// Whether the army stands within the besieged place. One that marched up during the siege is outside.
    bool isInside(ArmyId army, const Siege& siege, Day day) const;

private:
    const Campaign m_campaign;
    std::map<ArmyId, Track> m_tracks;
    std::map<ArmyId, std::vector<const Allegiance*>> m_allegiances; ///< each in order
};

} // namespace warledger
