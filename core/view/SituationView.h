#pragma once

// Where everyone is, how long they can last, and what happens next, as one audience may know it. Players get their own
// side's orders, stores and coin, and of another army only where and when it was last seen.

#include "core/campaign/war/Due.h"
#include "core/view/Audience.h"
#include "core/view/Edition.h"

#include <QColor>

namespace warledger {

class Knowledge;

/// Stores or a treasury.
struct ReserveView {
    Outlook outlook;
    QString amount;      ///< "1,200 rations"
    QString lasts;       ///< "8 days, until 20 Seedtime"
    QStringList working; ///< each of the day's flows, and what they come to
    bool low = false;    ///< a week or less
};

struct ArmySituation {
    ArmyId id;
    Name name;
    QColor colour;
    QString faction;
    Headcount headcount;
    QString at; ///< the place, or empty
    Name marchingTo;
    std::optional<Day> arrives;
    std::optional<Day> seen; ///< for an army that is not followed: when it was last seen at `at`, or at all
    QString where;           ///< all of that in words: "At Otter Ford", or empty
    std::optional<ReserveView> food;
};

struct PlaceSituation {
    PlaceId id;
    Name name;
    Name holder;
    QColor colour; ///< the holder's, if any
    bool walls = false;
    bool besieged = false;
    std::optional<ReserveView> food;
};

struct FactionSituation {
    FactionId id;
    Name name;
    QColor colour;
    QStringList places;
    std::optional<ReserveView> coin;
};

struct SiegeSituation {
    SiegeId id;
    PlaceId placeId;
    QString place;
    QString besieger;
    QString defender;
    QColor colour; ///< the besieger's
    Day began = 1;
    int days = 0; ///< that have passed
    int assaults = 0;
    int sallies = 0;
    QString text; ///< "Besieged by The Northern Host for 5 days, 1 assault"
    std::optional<ReserveView> food;
};

struct SituationView {
    Audience audience = Audience::Gm;
    QString title;
    Calendar calendar;
    Day today = 1;
    std::vector<ArmySituation> armies;  ///< in the field
    std::vector<PlaceSituation> places; ///< that have a holder or stores
    std::vector<FactionSituation> factions;
    std::vector<SiegeSituation> sieges; ///< under way
    QStringList captives;               ///< "Leif is held by the Elk tribe at Rimegate, for 200 gp"
    std::vector<Due> due;               ///< see agendaOf()

    /// Null where the audience knows of none.
    const ArmySituation* find(ArmyId army) const;
};
SituationView situationOf(const Knowledge& known);
SituationView situationOf(const Campaign& campaign, Edition edition);
/// One army's part of the GM's view. Nothing for one that is not in the field.
std::optional<ArmySituation> situationOf(const Campaign& campaign, ArmyId army);
std::optional<ArmySituation> situationOf(const Knowledge& known, ArmyId army);
/// "Today", "Tomorrow", "In 3 days", "2 days ago".
QString whenText(Day day, Day today);

/// Something that happened between battles.
struct WarEvent {
    enum class Kind : quint8 {
        Return,
        Placing,
        Arrival,
        Allegiance,
        Home,
        Walls,
        Holder,
        SiegeEnd,
        Siege,
        Truce,
        TruceEnd,
        Life,
        Dealing,
        Supply,
        SupplyCut,
        Want,
        Hardship,
        Halt,
        March,
        Retirement,
        Sighting,
        Missed,
        Letter
    };
    Day day = 1;
    Kind kind = Kind::March;
    QString text; ///< a whole sentence: "Elk tribe set out from Rimegate for Otter Ford."
    QColor colour;
    qint64 row = 0; ///< the id of the row that it tells of; of the hero, for a life
    ArmyId army;
    PlaceId place;
    BattleId battle;    ///< that it came of, or none
    bool minor = false; ///< bookkeeping, which a history would leave out
    // For a march, an arrival or a placing. A march that starts on the road has no origin.
    Name origin;
    Name goal;
};
/// Up to that day, oldest first. Players get nothing after today.
std::vector<WarEvent> happeningsOf(const Knowledge& known, Day until);
std::vector<WarEvent> happeningsOf(const Campaign& campaign, Edition edition, Day until);
/// The GM's events that `before` has and `after` has not, each with its date.
QStringList eventsLostBetween(const Campaign& before, const Campaign& after);

} // namespace warledger
