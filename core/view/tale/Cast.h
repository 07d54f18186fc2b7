#pragma once

#include "core/view/tale/TaleFacts.h"

#include <set>

namespace warledger::tale {

/// Names the sides, heroes and units of one tale. Each call is a mention: the first gives the whole name, and says
/// whose a hero or a unit is if the listener cannot know, and later ones are shorter.
class Cast {
public:
    explicit Cast(const TaleFacts& facts);

    Name side(Side which);
    Name sideInFull(Side which);
    /// "Brandt’s army", for a long name with no short form, in a sentence that names no hero.
    Name sideByLeader(Side which);
    /// "they" or "its troops", where the last sentence spoke of this side alone.
    std::optional<Name> sideAgain(Side which);
    /// With `placed`, the sentence itself says whose the hero is.
    Name hero(HeroIx which, bool placed = false);
    Name heroes(const std::vector<HeroIx>& which);
    Name leader(Side which);
    /// The side's PC, if it has just one or just one who does not lead it, or else any champion.
    Name champion(Side which);
    /// The side's PCs who had not fallen before that entry, in a sentence that says whose they are unless the listener
    /// knows.
    Name party(Side which, std::size_t entry = 0);
    /// The unit's whole troop line. With `placed`, the sentence itself says whose it is.
    Name troopsOf(UnitIx which, bool placed);
    bool hasShortName(Side which) const { return !m_shortNames[which].isEmpty(); }
    /// Whether the name that the side was last given is plural.
    bool isPlural(Side which) const { return m_isPlural[which]; }
    /// Whether the listener knows whose the hero is.
    bool knows(const Actor& actor) const { return actor.hero && m_heroes.contains(*actor.hero); }

    /// The side of the subject of the sentence in hand, once that is named. The other is then "the enemy".
    void setActing(std::optional<Side> side) { m_acting = side; }
    void endSentence() {
        m_wasJustNamed = std::exchange(m_isNamedNow, {});
        m_wasJustMentioned = std::exchange(m_isMentionedNow, {});
    }
    bool isInOpening() const { return m_isOpening; }
    void endOpening() { m_isOpening = false; }

private:
    /// "the attackers", or empty where the side's own name will do.
    QString roleOf(Side which) const;
    Name mention(Side which, Name name);
    bool isLedThroughout(Side which) const;
    /// Whether the side's whole name would be tiresome here.
    bool wantsStandIn(Side which) const;
    /// "Brandt’s", "the tribe’s", or empty where that would be clumsy.
    QString possessiveOf(Side which);

    const TaleFacts& m_facts;
    PerSide<QString> m_shortNames;
    PerSide<bool> m_named{};

    PerSide<bool> m_isNamedNow{};     ///< in full, in the sentence in hand
    PerSide<bool> m_wasJustNamed{};   ///< in full, in the last sentence
    PerSide<bool> m_isMentionedNow{}; ///< by any name
    PerSide<bool> m_wasJustMentioned{};
    PerSide<bool> m_partyNamed{};
    PerSide<bool> m_hasChampion{}; ///< whom the tale has called so
    PerSide<bool> m_isPlural{};
    std::set<HeroIx> m_heroes;
    std::set<std::pair<Side, QString>> m_troops;

    bool m_isOpening = true;
    std::optional<Side> m_acting;
};

/// The side's PCs who stood at the start.
std::vector<HeroIx> partyOf(const TaleFacts& facts, Side side);

/// A count as it is told: exact up to a hundred, and otherwise round. "sixty-five", "nearly seven thousand".
QString roundedWords(Headcount count);
/// The same with its noun: "a single soldier", "a handful of soldiers".
QString soldiersText(Headcount count, const QString& noun = {});
/// Whether "sixty" can stand right before the name.
bool isCountable(const Name& troops);

} // namespace warledger::tale
