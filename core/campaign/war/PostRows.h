#pragma once

#include "core/campaign/war/WarRows.h"

namespace warledger {

// The rows of a war that is played by post: who commands, how word travels, and what was sent. See Letters.h.

using LetterId = Id<struct LetterTag>;
using MissedSightingId = Id<struct MissedSightingTag>;
using DispatchId = Id<struct DispatchTag>;

/// How far armies see, and how fast word travels. A campaign has this row only once the GM has set any of it.
struct PostRules {
    static constexpr std::string_view tableName = "postRules";
    SingleId id{1};
    Decimal sight;                            ///< a distance; with 0, an army sees only what is where it stands
    Decimal ridersSight;                      ///< of an army with cavalry or fast monsters, if it is farther
    Decimal flyersSight;                      ///< of an army with flyers, if it is farther
    bool byRoutes = false;                    ///< sight and rumour follow the routes, and do not go as the crow flies
    Decimal courierPace = Decimal::whole(48); ///< distance a day
    std::optional<Decimal> rumourPace;        ///< with none, news is known everywhere at once
    WL_FIELDS(PostRules, id, sight, ridersSight, flyersSight, byRoutes, courierPace, rumourPace)
};

/// This hero is a player's commander, and gets dispatches.
struct Commander {
    static constexpr std::string_view tableName = "commanders";
    HeroId id;
    QString line; ///< the GM's own line for the next dispatch
    WL_FIELDS(Commander, id, line)
};

struct Letter {
    static constexpr std::string_view tableName = "letters";
    LetterId id;
    HeroId sender;
    HeroId recipient;
    Day day = 1;
    Day arrives = 1; ///< or is lost or intercepted
    QString text;
    bool carriesNews = false; ///< whoever gets it learns all that the sender knew on its day
    bool lost = false;
    HeroId interceptor; ///< who gets it in place of the recipient, or none
    PlaceId marchTo;    ///< where it tells the recipient's army to go, or none
    OrderId marchOrder; ///< the march that this gave on its arrival. The GM may have taken that back since.
    WL_FIELDS(Letter, id, sender, recipient, day, arrives, text, carriesNews, lost, interceptor, marchTo, marchOrder)

    /// Who gets it, or none.
    HeroId reader() const { return lost ? HeroId() : interceptor ? interceptor : recipient; }
};

/// The GM has struck out what one army's scouts saw of another on these days.
struct MissedSighting {
    static constexpr std::string_view tableName = "missedSightings";
    MissedSightingId id;
    ArmyId observer;
    ArmyId army;
    Day day = 1;
    Day last = 1;
    WL_FIELDS(MissedSighting, id, observer, army, day, last)
    ArmyId owner() const { return observer; }
};

/// A dispatch as it was sent.
struct SentDispatch {
    static constexpr std::string_view tableName = "dispatches";
    DispatchId id;
    HeroId hero;
    Day day = 1;
    QString text;
    QString facts; ///< a digest of each thing that it told, with spaces between them
    WL_FIELDS(SentDispatch, id, hero, day, text, facts)
    HeroId owner() const { return hero; }
};

} // namespace warledger
