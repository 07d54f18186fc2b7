#pragma once

#include "core/battle/Muster.h"
#include "core/campaign/Document.h"

namespace warledger {

/// A planned battle as its form sees it: the stored set-up, brought up to date with the rosters.
class Plan {
public:
    using Edit = std::function<Status(BattleSetup&)>;

    Plan(Document& document, BattleId id) : m_document(document), m_id(id) {}

    /// Plans a battle for today with the likeliest armies, place and system. `army`, if any, takes the first side.
    static Result<BattleId> create(Document& document, ArmyId army);

    /// Reads the campaign again. False once the battle is planned no longer.
    bool reload();

    const Campaign& campaign() const { return m_document.campaign(); }
    BattleId id() const { return m_id; }
    const BattleSetup& setup() const { return m_setup; }
    Day day() const { return m_day; }

    /// How many of the line the roster has on the day.
    Count available(TroopIx troop) const;

    /// What the GM may not expect of beginning this battle now, or nothing.
    QString caution() const;

    // Each of these is committed at once, as one step of undo.
    Status edit(const QString& label, const Edit& edit);
    /// For an edit that cannot itself be refused.
    Status set(const QString& label, const std::function<void(BattleSetup&)>& edit);
    /// How many of a line take part. Those that the roster lacks on the day join it as reinforcements.
    Status setCount(TroopIx troop, Count count, void (*apply)(BattleSetup&, TroopIx, Count) = setTroopCount);
    /// A line of a roster keeps them there, for later battles too.
    Status setStats(const QString& label, TroopIx troop, const TroopStats& stats);
    /// Puts an army at that position among the side's, which may be one past the last. With none, it takes that one
    /// out. Picking one of the foe's armies makes the two change sides.
    Status chooseArmy(Side side, std::size_t position, ArmyId army);
    /// A general of the roster takes command of a side that has none.
    Status enlist(BattleHero hero);
    Status setPlace(const QString& name);
    Status setDay(Day day);
    /// Stores the set-up as it is shown, and then runs `step` in the same transaction.
    Status storeAnd(const QString& label, const Document::Edit& step);

private:
    Status store(Campaign& campaign, BattleSetup setup, PlaceId place) const;

    Document& m_document;
    BattleId m_id;
    BattleSetup m_setup;
    Day m_day = 1;
    PlaceId m_place;
};

} // namespace warledger
