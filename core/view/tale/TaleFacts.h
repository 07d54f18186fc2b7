#pragma once

// All that one audience may know of a battle for its tale. It names no rule system, and holds no secret.

#include "core/campaign/Rows.h"
#include "core/view/Audience.h"
#include "core/view/tale/Moment.h"

namespace warledger {

/// What the campaign knows of a battle.
struct TaleContext {
    enum class Siege : quint8 { None, Assault, Sally, Relief }; ///< what the first side is about

    Name place;
    QString date;
    PerSide<bool> firstCommand{}; ///< the side's leader has fought in this war, but never in command
    Siege siege = Siege::None;
    qint64 siegeDays = 0;
    struct Meeting {
        Name place;
        std::optional<Side> winner; ///< as the sides stand now
    };
    std::optional<Meeting> lastMeeting;
    QString note; ///< the journal's latest public note on the place, from the weeks before the battle
};

struct TaleFacts {
    struct Troops {
        Name name;
        Count count = 0;
        Count lost = 0;
        double strength = 0; ///< 0 where it is not known
    };
    struct Party {
        Name name;
        Headcount count;
        Headcount lost;
        Headcount captured;
        std::vector<Troops> troops; ///< the most numerous first; none where none are known
        std::optional<HeroIx> leader;
        Fate fate = Fate::Held;
        bool sheltered = false;
        bool atHome = false;
        bool walled = false; ///< its shelter is a wall

        bool isKnown() const { return !troops.empty(); }
        /// How many of the other's soldiers there were to each of these, or 0 where that is not exactly known.
        double oddsAgainst(const Party& other) const;
        bool isDefending() const { return sheltered || atHome; }
        double shareLost() const {
            return static_cast<double>(lost.value) / static_cast<double>(std::max<Count>(1, count.value));
        }
    };
    struct Person {
        HeroIx index;
        Name name;
        Side side = FirstSide;
        bool pc = false;
        bool wasThere = true;         ///< standing, from the start
        bool fell = false;            ///< at any time
        bool isDown = false;          ///< when the fighting ended
        std::optional<HeroFate> fate; ///< once the GM has settled it
    };
    /// A unit, as a part of its troop line.
    struct Company {
        Name name;
        Side side = FirstSide;
        bool isPart = false; ///< the line has other units too
        bool isMany = false; ///< it is more than one creature
        std::optional<UnitKind> kind;
    };
    /// How much each side had suffered after one round, from 0 to 1.
    struct Standing {
        std::size_t entry = 0;
        int round = 0;
        PerSide<double> suffered{};

        std::optional<Side> ahead() const;
    };

    QString name;
    TaleContext context;
    PerSide<Party> sides;
    std::vector<Person> heroes;
    std::vector<Company> units;  ///< by UnitIx; a hidden one has no name
    std::vector<Moment> moments; ///< in the order of events
    std::vector<Standing> standings;
    PerSide<std::vector<Troops>> latecomers; ///< they are counted in `sides` too
    std::optional<Side> surpriser;
    Ending ending = Ending::Declared;
    bool cameToBlows = true;
    bool isNight = false;

    std::optional<Side> winner() const { return winnerOf({sides[FirstSide].fate, sides[SecondSide].fate}); }
    /// The side without its latecomers.
    Party atStart(Side side) const;
    /// Null for one who is hidden.
    const Person* find(HeroIx hero) const;
    double oddsAgainst(Side side) const { return sides[side].oddsAgainst(sides[foeOf(side)]); }
    /// How much the moment's side had suffered by then.
    double sufferedBy(const Moment& moment) const;
    /// The side that came against the other, where one did.
    std::optional<Side> attacker() const;
    /// Whether the sides can be called the attackers and the defenders.
    bool hasRoles() const;
    /// The blow of the last round that left the loser with nothing to fight on with, or null.
    const Moment* lastBlow() const;
    Plot plot() const;
};

namespace limits {
constexpr int mostTaleWords = 400;
} // namespace limits

/// Writes the tale. The same facts always give the same words.
Tale tell(const TaleFacts& facts);

} // namespace warledger
