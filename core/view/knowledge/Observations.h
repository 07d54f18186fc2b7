#pragma once

#include "core/campaign/war/Distances.h"
#include "core/campaign/war/SupplyAccounts.h"

namespace warledger {

/// What each army has come across, seen from afar and heard, up to today. It is true and complete, and is shared by all
/// the editions of a campaign. Each part is worked out when it is first wanted.
class Observations {
public:
    /// This thread's last one, if the campaign has not changed since, or else a new one.
    static std::shared_ptr<Observations> of(const Campaign& campaign);
    explicit Observations(const Campaign& campaign);
    Q_DISABLE_COPY_MOVE(Observations)

    const ArmyPositions& positions() const { return m_positions; }
    const SupplyAccounts& supplies();

    /// An army, and days on which it was there or in sight.
    struct Presence {
        ArmyId army;
        DaySpan days;
        PlaceId place; ///< or none
    };
    /// The armies that have stood at the place. The day on which one marches off counts.
    const std::vector<Presence>& staysAt(PlaceId place) { return m_stays[place]; }
    /// The armies that have been at the same place as this one, or at the same spot on a road.
    const std::vector<Presence>& companyOf(ArmyId army);
    /// What its scouts have seen, less what the GM has struck out.
    const std::vector<Presence>& scoutedBy(ArmyId army);

    /// The days on which a hero has been with an army, and neither dead, captive nor retired.
    struct Posting {
        HeroId hero;
        ArmyId army;
        DaySpan days;
        bool undercover = false;
    };
    const std::vector<Posting>& postingsOf(HeroId hero);
    const std::vector<Posting>& postingsIn(ArmyId army);
    /// The letters with news that the hero gets, or will get.
    const std::vector<const Letter*>& newsFor(HeroId hero) { return m_letters[hero]; }

    /// Whether the rumour of what happened there on that day has reached the army, or the place, by the day `by`.
    bool hasReached(const Position& where, Day day, ArmyId army, Day by);
    bool hasReached(const Position& where, Day day, PlaceId place, Day by);

private:
    struct Spot;
    /// From that day on, the army sees so far and has soldiers or none.
    struct Watchfulness {
        Day day = 1;
        double range = 0;
        bool isManned = false;
    };

    Watchfulness watchfulnessOn(ArmyId army, Day day);
    void scanDays();
    void scanSpots(std::vector<Spot>& spots, DaySpan days);
    void findPostings();
    bool isWithinEarshot(const Position& where, int days, const Position& listener, double sight);

    const ArmyPositions m_positions;
    const Campaign& m_campaign;
    const PostRules m_rules;
    Distances m_distances;
    std::optional<SupplyAccounts> m_supplies;
    std::map<PlaceId, std::vector<Presence>> m_stays;
    std::map<ArmyId, std::vector<Presence>> m_company;
    std::map<ArmyId, std::vector<Presence>> m_marchedWith;
    std::map<ArmyId, std::vector<Presence>> m_scouted;
    std::map<ArmyId, std::vector<Watchfulness>> m_watchfulness;
    std::map<HeroId, std::vector<Posting>> m_postingsOf;
    std::map<ArmyId, std::vector<Posting>> m_postingsIn;
    std::map<HeroId, std::vector<const Letter*>> m_letters;
    std::map<std::tuple<PlaceId, PlaceId, double, Day, ArmyId>, Day> m_firstHeard;
    bool m_hasScanned = false;
    bool m_hasPostings = false;
};

/// The days that both spans have. It may end before it begins.
inline DaySpan overlapOf(DaySpan one, DaySpan other) {
    return {std::max(one.begins, other.begins), std::min(one.ends, other.ends)};
}

} // namespace warledger
