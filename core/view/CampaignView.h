#pragma once

// The views of a campaign. Each is made from a Knowledge, which holds only what its audience knows.

#include "core/campaign/Campaign.h"
#include "core/view/BattleView.h"
#include "core/view/Edition.h"
#include "core/view/SituationView.h"

namespace warledger {

class Knowledge;

struct ArmyPoint {
    Day day = 1;
    Count headcount = 0;
    double strength = 0; ///< the headcount again, where the audience may not know what troops are worth
};

struct RosterRow {
    Name name;
    Headcount count;
    Headcount away; ///< wounded, captured or scattered
    Headcount dead;
    std::optional<TroopStats> stats;
    QString wage; ///< "3 gp every 30 days", or empty
};

/// A dated line of a ledger, a career, the journal or a list of honours.
struct DatedLine {
    Day day = 1;
    QString date;
    QString title;
    QString text;
    bool secret = false; ///< in the GM's view: players do not get it
};

struct ArmyView {
    ArmyId id;
    Name name;
    QColor colour;
    Emblem emblem;
    QString faction;
    bool retired = false;
    bool hidden = false; ///< only ever in the GM's view
    Headcount headcount;
    std::vector<ArmyPoint> history;

    // Only with Depth::Everything
    QString notes;
    std::optional<int> morale;
    std::optional<Decimal> strength;
    std::vector<RosterRow> roster;
    std::vector<DatedLine> honours;
    std::vector<DatedLine> returns; ///< those who are due back
};

struct BattleSummary {
    BattleId id;
    Name name;
    Day day = 1;
    QString date;
    Name place;
    System system;
    BattleStatus status = BattleStatus::Planned;
    struct Party {
        Name name;
        QColor colour;
        std::vector<ArmyId> armies;
        std::vector<TroopView> troops; ///< of a battle recorded by its result alone, with Depth::Everything
        Emblem emblem;
    };
    PerSide<Party> sides;
    bool decided = false;
    std::optional<Side> winner;
    QString result; ///< "Victory for Lonely Wood", "A draw", "Planned"
};

/// A hero's part in one battle.
struct CareerBattle {
    Day day = 1;
    Name battle;
    bool won = false;
    bool commanded = false;
    QStringList clauses; ///< "led a charge", "won a duel with Hrolf"; none where there is nothing to tell
    int weight = 0;      ///< how much it is worth telling
};

struct CareerView {
    HeroId id;
    ArmyId army;
    Name name;
    QString description; ///< "General of Lonely Wood"
    QString condition;   ///< "18 of 24 hp", "Dead", or empty
    bool serving = true; ///< neither dead, captive nor retired
    QString notes;
    std::optional<HeroStats> stats;
    std::optional<HeroSupplies> supplies;
    QString summary; ///< "3 battles, 2 victories, 1 duel won"

    std::vector<CareerBattle> battles;
    std::vector<DatedLine> life; ///< what happened between battles
    Emblem portrait;
};

struct ScoreView {
    Name name;
    int won = 0;
    int drawn = 0;
    int lost = 0;
    Headcount headcount;
    Headcount away;
    Headcount dead;
    int places = 0;
    FactionId faction;
    std::vector<ArmyId> armies; ///< today's, retired ones too
};

/// How each faction has fared, most victories first.
std::vector<ScoreView> scoresOf(const Knowledge& known);

struct SiegeSpan {
    QString place;
    Day first = 1;
    Day last = 1;
    QColor colour; ///< the besieger's
};

struct CampaignView {
    Audience audience = Audience::Gm;
    QString reader; ///< the faction whose edition this is, or empty
    QString title;
    Calendar calendar;
    Day first = 1;
    Day today = 1;
    Day last = 1;
    HouseRules houseRules;
    bool descendingAc = false;
    std::vector<ArmyView> armies;
    std::vector<BattleSummary> battles; ///< in the order of the war
    std::vector<SiegeSpan> sieges;
    // Accounts as lines for the chart, with what they hold as the strength. One that is no army's has a negative id.
    std::vector<ArmyView> stores;
    std::vector<ArmyView> treasuries;

    // Only with Depth::Everything
    std::vector<ScoreView> scores;
    std::vector<CareerView> heroes;
    std::vector<DatedLine> fallen;
    std::vector<DatedLine> journal;
    SituationView situation;
    std::vector<WarEvent> happenings;

    /// Null where the audience knows of none.
    const ArmyView* find(ArmyId army) const;
};

enum class Depth : quint8 { Chart, Everything };
CampaignView viewOf(const Knowledge& known, Depth depth = Depth::Everything);
CampaignView viewOf(const Campaign& campaign, Edition edition, Depth depth = Depth::Everything);

struct Secrets;

/// Makes views of a campaign's battles, by the secrets as they are marked now and in each battle's own set-up.
class BattleViewer {
public:
    BattleViewer(const Campaign& campaign, Edition edition);
    /// `battle` may be at any cursor.
    BattleView operator()(BattleId id, const Battle& battle, int wordsFromRound = 1) const;
    /// As in its view. `battle` is null for one that is known by its result alone.
    Tale tale(BattleId id, const Battle* battle) const;
    /// False for a battle that is hidden from the audience altogether, or that is fought after today.
    bool knowsOf(BattleId id) const;
    /// A planned battle at its start. Anybody but the GM gets the forces as they stand today, if its day is to come.
    Result<Battle> planned(BattleId id) const;

private:
    bool isFriendly(const Battle& battle, Side side, const std::vector<ArmyId>& armies, Day day) const;

    std::shared_ptr<const Knowledge> m_knowledge;
    std::shared_ptr<const Secrets> m_secrets;
};
BattleView viewOf(const Campaign& campaign, BattleId id, const Battle& battle, Edition edition, int wordsFromRound = 1);

} // namespace warledger
