#pragma once

// A battle as one audience may know it. Every string is plain text, ready to show.
// For players, what is hidden is left out of every list, and a statistic that they may not know is absent or empty.

#include "core/battle/Wording.h"
#include "core/forecast/TurningPoints.h"
#include "core/view/Audience.h"
#include "core/view/Emblem.h"
#include "core/view/tale/Moment.h"

#include <QColor>
#include <QStringList>

#include <any>

namespace warledger {

struct TroopView {
    Name name;
    QString army; ///< its owner, where allies share a side
    Headcount count;
    Headcount lost; ///< so far
    Headcount left;
    std::optional<Decimal> worth;
    Emblem icon; ///< of its kind, where that is known
};
Toll tollOf(const std::vector<TroopView>& troops);

struct HeroView {
    HeroIx index;
    Name name;
    QString role; ///< "General", "Deputy", "Commander", or empty
    bool pc = false;
    bool down = false;
    QString state; ///< "dead", "captured" or "fled" by the aftermath, or else "down"; empty for one who stands
    Engagement engagement = Engagement::Engaged;
    std::optional<HeroStats> stats;
    std::optional<int> startHp; ///< none also for a PC whose hp are not tracked
    std::optional<int> hp;
    std::optional<int> bonus; ///< to the battle roll, once the hero has attacked this round
    QString deed;             ///< this round's
    HeroSupplies supplies;    ///< potions and slots as at the start, where `stats` are known
    Emblem portrait;
};

struct SideView {
    Name name;
    QColor colour;
    bool showsStatistics = true;
    Headcount headcount;
    Headcount casualties; ///< so far
    Headcount left;
    Headcount captured; ///< of the casualties, by the aftermath
    Emblem emblem;      ///< of its first army that has one
    QStringList casualtyWorking;
    QString applied; ///< "12 dead and 25 wounded", where the aftermath does not have them all dead
    std::optional<Decimal> strength;
    QString commander;
    QStringList circumstances; ///< "defends an obstacle", "magic for 1 round"
    std::optional<Fate> fate;
    std::vector<TroopView> troops;
    std::vector<HeroView> heroes;
    bool withdrawing = false;
    // What its system adds
    QStringList facts; ///< what follows its headcount in a report: "strength 70", "10 tokens"
    QString recovery;  ///< what it did to win its losses back, as a clause
    /// What it had at the start and after each of BattleView::rounds, where its system shows that to everybody.
    std::vector<StrengthTrack> track;
};

/// What a line of the log tells of. From Deed on, these are the moments that a timeline marks.
enum class Happening : quint8 {
    Routine,
    Blow,   ///< a hit, a wound, tokens lost
    Morale, ///< a check or a rally, whatever came of it
    Note,
    Ending,
    Deed,
    Duel,
    Fall, ///< of a hero or a commander
    Reinforcement,
    Spell,
    Mission,
};

/// One line of the live log. An entry may give none or several.
struct LogLine {
    std::size_t entry = 0; ///< its position in Battle::entries()
    Happening what = Happening::Routine;
    std::optional<Side> side;
    QString who;   ///< the hero, unit or side that it is about
    QString text;  ///< one or two sentences
    QString sum;   ///< "d20: 9 + 4 attack bonus = 13", or empty
    QString brief; ///< a deed or a duel in two or three words, where `text` has no room
    bool overruling = false;
    bool secret = false; ///< in the GM's view: a note that players do not get
};

/// One row of a report's table of rolls. An attack's row holds the damage that followed.
struct RollRow {
    Side side = FirstSide;
    QString who;
    QString what;
    QString sum;
    QString result;
};

struct RoundView {
    int number = 0;
    QString title; ///< "Round 2", "Aftermath"
    std::vector<LogLine> lines;
    QStringList story; ///< the round in paragraphs, without the arithmetic
    std::vector<RollRow> rolls;
};

/// A roll that the table waits for.
struct RollPrompt {
    RollKey key;
    Side side = FirstSide;
    QString who;
    QString what;   ///< "Attack", "Attack on Orc archers"
    QString dice;   ///< "2d6"
    QString needed; ///< "8 or under"; empty where there is no number, or it is the enemy's secret
    bool optional = false;
    bool offered = false; ///< though optional, it is asked of a PC
    QString player;       ///< the PC who leads the unit, and so rolls for it
};

/// A hero or a foe in the combat tracker.
struct FighterView {
    QString name;
    Side side = FirstSide;
    std::optional<HeroIx> hero;
    bool down = false;
    bool wounded = false; ///< in this fight
    bool acting = false;
    std::optional<int> hp; ///< none also where they are not tracked
    std::optional<int> maxHp;
    std::optional<int> ac; ///< ascending
    QStringList conditions;
    QString felledBy;
};

struct FightView {
    std::vector<FighterView> order;  ///< those who are in the tracker now, by initiative
    std::vector<FighterView> fought; ///< all who have joined it in this battle, other than for a duel
    int round = 1;
    bool isDuel = false;
    bool hasLatestWord = false; ///< the battle's last entry was the tracker's
};

/// A battle that one opposed roll settles: each side's die with what is added to it, and what came of them.
struct ContestView {
    struct Party {
        std::vector<SumLine> terms; ///< those that the audience may know
        bool termsAreAll = false;
        std::optional<int> roll;
        std::optional<qint64> total;
        QString choice;       ///< "Overrun"
        QString choiceEffect; ///< "+20"
        QString result;       ///< "loses 20% and retreats"; empty until the roll has been read
        bool isHurt = false;

        int bonus() const;
    };

    Dice dice;
    PerSide<Party> sides;
    std::optional<Side> winner; ///< of the roll
    std::optional<qint64> margin;
    QString row; ///< the margin's row of the table: "31–38"
};

struct OddsView {
    std::vector<Chances> byRound; ///< element 0 is before the first die
    int turningRound = 0;         ///< 0 for none
    QString turningPoint;         ///< in sentences
};

struct BattleView {
    Audience audience = Audience::Gm;
    Name name;
    QString date; ///< empty without a campaign
    Name place;
    QString notes;
    System system;
    HouseRules houseRules;
    bool descendingAc = false;
    PerSide<SideView> sides;

    int round = 0;
    Phase phase = Phase::Over;
    QString step;                    ///< the name of the step in hand
    std::vector<RollPrompt> prompts; ///< in the table's order
    std::optional<Side> turn;        ///< where the sides take turns
    QString duel;                    ///< "Jon faces Ulla", while the table decides or fights it
    QString mission;
    MissionStatus missionStatus = MissionStatus::Open;
    FightView fight;

    std::optional<Ending> ending;
    std::optional<Side> winner;
    QString headline; ///< "Victory for Lonely Wood", "A draw", or "Round 3" while it goes on
    QString result;   ///< how it ended or stands, in a sentence or two
    Tale tale;

    /// Element 0 is round 1. Once the fighting is over, one more follows the last: the aftermath.
    std::vector<RoundView> rounds;

    std::optional<ContestView> contest;
    bool playersChoose = false; ///< the players have a choice to make now, which takes most of their screen
    std::any detail;            ///< figures that only its own system knows how to show

    bool showsOdds = true; ///< whether this audience may see a forecast
    AsKnown asKnown;       ///< what every forecast for this audience must go through; empty for the GM
    std::optional<OddsView> odds;
    int likelyRounds = 10; ///< that a worksheet should have room for

    bool isAftermath(const RoundView& which) const { return which.number > round; }
    /// The last lines that are more than routine, oldest first.
    std::vector<LogLine> latest(std::size_t most) const;
};

/// The battle at its cursor, by the secrets marked in its own set-up. With a campaign, see CampaignView.h.
/// Rounds before `wordsFromRound` get their figures but no lines, story or rolls, which saves time in a long battle.
BattleView viewOf(const Battle& battle, Audience audience, int wordsFromRound = 1);

/// Adds the chance of winning round by round, unless the audience may not see it.
void addOdds(BattleView& view, const TurningPoints& points);

} // namespace warledger
