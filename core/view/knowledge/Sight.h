#pragma once

#include "core/view/Audience.h"
#include "core/view/knowledge/Sources.h"

namespace warledger {

/// One time that an army was seen or reported.
struct Seen {
    Day day = beforeAll;
    Day since = beforeAll;             ///< it had been in sight from then on
    Position where;                    ///< nowhere, if they did not learn that
    std::optional<QPointF> heading;    ///< its way over the last day, for one that was seen on the march
    std::optional<Headcount> strength; ///< for one that was seen only from afar
    ArmyId scouts;                     ///< the army whose scouts saw it, or none
};

/// Days in order and apart.
struct KnownDays {
    std::vector<DaySpan> spans;

    /// The first of them from `day` on, and the last of them up to `day`.
    std::optional<Day> firstFrom(Day day) const;
    std::optional<Day> lastBy(Day day) const;
};

/// What an audience has seen of one army, and when.
struct Sight {
    /// The last day on which they knew it from within. They know its whole past up to then.
    Day insideUntil = beforeAll;
    KnownDays close;          ///< when they could count its troops. This includes all days up to `insideUntil`.
    KnownDays noticed;        ///< those days, and the others on which they saw its banners from afar
    std::vector<Seen> latest; ///< the last few times, oldest first. It is never empty.
    Seen placed;              ///< the last time that they learnt where it was
};

/// The armies that the audience has known from within or seen. They can count an army's troops in a battle that they
/// have heard of, where one of theirs stands, at a place that they hold, in a sighting that the GM gives the players or
/// a faction, and every day on an open map. Their scouts give them only a rough number.
std::map<ArmyId, Sight> sightsFrom(const Viewpoint& viewpoint, const std::vector<Sources>& sources,
                                   Observations& observations, const std::vector<const BattleRecord*>& heardOf);
/// Whether the sighting is one that the audience has been given by now.
bool wasTold(const Viewpoint& viewpoint, const std::vector<Sources>& sources, const Sighting& sighting);

} // namespace warledger
