#pragma once

// A hero's life by date: joining, changing army, new levels, captivity and death.

#include "core/campaign/Campaign.h"

namespace warledger {

/// The hero as they were on that day. The hero must be in the campaign.
Hero heroOn(const Campaign& campaign, HeroId hero, Day day);
/// Those who had joined and were with the army on that day, as they then were. The retired are among them.
std::vector<Hero> heroesOn(const Campaign& campaign, ArmyId army, Day day);
/// Stores an edited heroOn() of that day. A new army, new statistics, retiring and going undercover hold from that day,
/// unless the hero only joined on it. A hero who changes army stops being undercover.
Status putHero(Campaign& campaign, const Hero& hero, Day day);

/// Nothing unless the hero is a captive. What the GM has not said is taken from the battle in which it happened.
std::optional<Captivity> captivityOn(const Campaign& campaign, HeroId hero, Day day);
/// Captures the hero, or moves one who is a captive already, or changes the ransom.
Status holdCaptive(Campaign& campaign, HeroId hero, const Captivity& captivity, Day day);
/// `how` is Ransomed, Escaped or Freed. A ransom goes from the payer's treasury to the captor's, of those that are
/// kept.
Status freeCaptive(Campaign& campaign, HeroId hero, HeroChange how, Day day, Decimal ransom = {}, FactionId payer = {});
Status killHero(Campaign& campaign, HeroId hero, Day day);

struct LifeEvent {
    enum class Kind : quint8 { Joined, Moved, Levelled, Changed, Undercover, Retired, Captured, Held, Freed, Died };
    Kind kind = Kind::Joined;
    Day day = 1;
    QString text;    ///< a sentence without its full stop: "Leif reached level 5"
    BattleId battle; ///< that it comes from, or none
    HeroPastId past; ///< its row, if it has one in either table
    HeroEntryId entry;
};
/// Oldest first.
std::vector<LifeEvent> lifeOf(const Campaign& campaign, HeroId hero);
/// Events that came from a battle cannot be redated or removed. Removing a change makes the hero's newer figures apply
/// from the start.
Status redateLifeEvent(Campaign& campaign, HeroId hero, const LifeEvent& event, Day day);
Status removeLifeEvent(Campaign& campaign, HeroId hero, const LifeEvent& event);

} // namespace warledger
