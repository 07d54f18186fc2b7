#pragma once

#include "core/view/knowledge/KnownLetter.h"
#include "core/view/knowledge/Sight.h"
#include "core/view/knowledge/Viewpoint.h"

namespace warledger {

// How each kind of fact becomes known. A Learning starts with an empty campaign, and its steps add rows to that, one
// member at a time and never by copying a whole row. So a new table or column is secret until a step here names it.

struct Learning {
    explicit Learning(const Viewpoint& from);

    const Viewpoint& viewpoint;
    const Campaign& truth;
    const Day today;
    const std::shared_ptr<Observations> observations;
    const ArmyPositions& positions; ///< the true ones
    const std::vector<Sources> sources;
    std::vector<const BattleRecord*> battlesHeardOf; ///< in the order of the war
    std::map<ArmyId, Sight> sights;

    Day firstDay = never; ///< on which an army of theirs stood anywhere

    Campaign known;
    Censor placesCensor; ///< it has been told of every place, and of nothing else
    std::set<HeroId> heroesWithFigures;
    std::vector<KnownLetter> letters;

    /// Whether the news of what happened there on that day has reached them. Without a pace of rumour it does at once.
    bool hasHeard(const Position& where, Day day) const;
    bool hasHeard(PlaceId place, Day day) const { return hasHeard(positionOf(truth, place), day); }
    /// The same for how a place stood at first, which everybody knows if that was before they took the field.
    bool knowsFirst(PlaceId place, Day day) const { return day <= std::min(today, firstDay) || hasHeard(place, day); }
    /// The last day on which the army was theirs or spied on, or `beforeAll`.
    Day insideUntil(ArmyId army) const;
    bool showsStatistics(ArmyId army) const;

    /// Each gives the id if the audience knows that row, and otherwise none.
    template <class Key>
    Key ifKnown(Key id) const {
        return known.find(id) ? id : Key();
    }
    PlaceId ifKnown(PlaceId place) const { return viewpoint.hides(place) ? PlaceId() : place; }
    /// The audience learns that there is such a faction. A secret one gets a row with neither its name nor its colour.
    FactionId meet(FactionId faction);
    /// The same for a place that an army of theirs goes to or that they hold.
    PlaceId visit(PlaceId place);
};

// In this order, as each may refer to what those before it have added.
void learnWorld(Learning& learning);
void learnArmies(Learning& learning);
void learnBattles(Learning& learning);
void learnTroops(Learning& learning);
void learnMovements(Learning& learning);
void learnPolitics(Learning& learning);
void learnHeroes(Learning& learning);
void learnAccounts(Learning& learning);
void learnLetters(Learning& learning);
/// Takes the hidden names out of every text that has been learnt, and returns the censor that does so.
Censor censorTexts(Learning& learning);

} // namespace warledger
