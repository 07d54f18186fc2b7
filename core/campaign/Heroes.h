#pragma once

// Heroes between battles: what they have left, and what they have done.

#include "core/campaign/Campaign.h"

namespace warledger {

struct HeroCondition {
    HeroSupplies supplies;
    HeroStatus status = HeroStatus::Active;
    bool operator==(const HeroCondition&) const = default;
};
/// At the end of that day. For a day to come, it counts the healing until then.
HeroCondition conditionOf(const Campaign& campaign, HeroId hero, Day day);
/// Just before the entries of (day, sequence).
HeroCondition conditionBefore(const Campaign& campaign, HeroId hero, Day day, qint64 sequence);
/// The hero's ledger, in order.
std::vector<const HeroEntry*> entriesOf(const Campaign& campaign, HeroId hero);
/// The entry that turns one condition into the other; it lacks a date.
HeroEntry entryBetween(HeroId hero, const HeroCondition& before, const HeroCondition& after);
QString label(HeroStatus status);

/// With full hp and slots and no potions, unless `supplies` says otherwise.
Result<HeroId> addHero(Campaign& campaign, const Hero& hero, const std::optional<HeroSupplies>& supplies = {});
/// Typing over today's hp, potions, slots or status.
Status setCondition(Campaign& campaign, HeroId hero, const HeroCondition& condition);
bool hasHistory(const Campaign& campaign, HeroId hero);
/// A hero with history is retired.
Status removeHero(Campaign& campaign, HeroId hero);

struct Career {
    std::vector<Service> battles; ///< oldest first
    int victories = 0;
    int commandsWon = 0;
    int commandsLost = 0;
    int commandsDrawn = 0;
    int deeds = 0;
    int duelsFought = 0;
    int duelsWon = 0;
    int duelsLost = 0;
    int spells = 0;
    qint64 wounds = 0;
    int falls = 0;
};
Career careerOf(const Campaign& campaign, HeroId hero);
/// "Slew Hrolf" is the GM's to say, so: "Won a duel with Hrolf".
QString describe(const Campaign& campaign, const Duel& duel);

/// "Accomplished the mission: Open the gate", or nothing.
QString missionText(const Service& service);
/// "Led Pikemen", "Routed Wolf riders", "Felled Ogre 1, Ogre 2": a line for each kind of feat.
QStringList featTexts(const Service& service);

struct FallenHero {
    HeroId hero;
    HeroStatus status = HeroStatus::Dead;
    Day day = 1;
    BattleId battle; ///< or none
};
/// Those who are dead or captive today, earliest first.
std::vector<FallenHero> fallenHeroes(const Campaign& campaign);

} // namespace warledger
