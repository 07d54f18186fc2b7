#pragma once

// Food and coin on any day. An army eats what its standing order brings, else its own stores, and then those of the
// place where it stands, if its faction holds it. An account is kept from its first entry, rate or standing order on,
// so a war that has none has no hunger and no costs.

#include "core/campaign/war/ArmyPositions.h"
#include "core/campaign/war/Balance.h"
#include "core/campaign/war/SupplyLines.h"

namespace warledger {

/// One of an account's steady flows on a day.
struct FlowItem {
    QString what;    ///< "Wages of Spearmen of Harrowmere Guard"
    QString working; ///< "80 × 3 every 30 days"
    Quantity daily;
};

/// How long an account lasts.
struct Outlook {
    Decimal held;
    Decimal daily; ///< what a day brings, or takes if it is negative
    /// Whole days at that day's headcounts and rates, if nobody moves. None for as long as you like.
    std::optional<qint64> days;
    /// The first day on which it cannot cover the next, counting all that is dated later. It is past if it is short.
    std::optional<Day> runsOut;
    PlaceId fedBy; ///< for an army: the place whose stores it falls back on
};

class SupplyAccounts {
public:
    /// It refers to the positions, which must outlive it.
    explicit SupplyAccounts(const ArmyPositions& positions);

    const ArmyPositions& positions() const { return m_positions; }
    /// Every account that is kept on some day.
    std::vector<Account> accounts() const;
    /// Null for one that is never kept.
    const Balance* balanceOf(const Account& account) const;
    /// Nothing while it is not kept, unless it is an army that a place feeds.
    std::optional<Outlook> outlookOn(const Account& account, Day day) const;
    /// When it is short. For an army, when it is also without a place to feed it.
    std::vector<DaySpan> wantOf(const Account& account) const;
    /// When the army is owed wages by a treasury that is short.
    std::vector<DaySpan> unpaidDaysOf(ArmyId army) const;
    /// How the army's standing orders fare, in order.
    const std::vector<SupplySpell>& supplyOf(ArmyId army) const;
    /// Null on a day without a standing order.
    const SupplySpell* supplyOn(ArmyId army, Day day) const;
    std::vector<FlowItem> flowsOn(const Account& account, Day day) const;
    /// The siege that stops this entry, which then moves nothing; or null.
    const Siege* siegeCutting(const AccountEntry& entry) const;

private:
    struct Billet {
        DaySpan span;
        PlaceId place;
    };
    using RateKey = std::pair<RateKind, qint64>;

    struct Books {
        std::map<Account, Day> openings;
        std::map<Account, Flow> flows;
        std::map<Account, std::vector<Posting>> postings;
    };

    void balance(Books books);
    void drawSupplies(ArmyId army, Books& books) const;
    /// Marks the days on which a source is short, and says whether any of them was not known before.
    bool markDrySpells();
    Quantity rationsOn(ArmyId army, Day day) const;
    const std::vector<const Rate*>& ratesOf(RateKind kind, qint64 subject) const;
    const Rate* rateOn(RateKind kind, qint64 subject, Day day) const;
    void addTroopFlow(const Troop& troop, RateKind kind, std::map<Account, Flow>& flows) const;
    void addSteadyFlow(const RateKey& key, std::map<Account, Flow>& flows) const;
    std::vector<Billet> billetsOf(ArmyId army, const std::map<Account, Day>& openings) const;
    PlaceId billetOn(ArmyId army, Day day) const;
    std::optional<qint64> daysOfPlace(PlaceId place, Day day) const;
    void addTroopItems(const Army& army, RateKind kind, const Account& account, Day day,
                       std::vector<FlowItem>& items) const;

    const ArmyPositions& m_positions;
    const Campaign& m_campaign;
    std::map<RateKey, std::vector<const Rate*>> m_rates; ///< each in order
    std::map<Account, Balance> m_balances;
    std::map<ArmyId, std::vector<Billet>> m_billets;
    std::map<ArmyId, std::vector<SupplySpell>> m_supply;
};

} // namespace warledger
