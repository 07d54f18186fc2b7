#include "core/view/knowledge/Learning.h"

#include "core/campaign/war/Entries.h"
#include "core/campaign/war/SupplyAccounts.h"

namespace warledger {

// A side knows the stores of an army or a place for the days on which it was theirs, beginning with what they found
// there. A spy knows what the army carries today. So does a commander, who also knows the stores of the place that
// feeds it, and reckons the faction's treasury from what has reached them.

namespace {

class AccountLearner {
public:
    explicit AccountLearner(Learning& learning)
        : m_learning(learning), m_truth(learning.truth), m_supplies(learning.observations->supplies()),
          m_isCommander(static_cast<bool>(learning.viewpoint.edition().commander)) {
        const auto isOurs = [&](FactionId faction) { return learning.viewpoint.owns(faction); };
        const Campaign& owners = m_isCommander ? learning.known : m_truth;
        const ArmyId commanded = learning.viewpoint.commandersArmy();
        if (const auto outlook = m_supplies.outlookOn({.army = commanded}, learning.today);
            outlook && learning.insideUntil(commanded) == learning.today)
            m_billet = outlook->fedBy;
        for (const Faction& faction : learning.known.table<Faction>()) {
            if (faction.players)
                m_owned[{.faction = faction.id}] = {{always, learning.today + 1}};
        }
        for (const Army& army : learning.known.armies())
            m_owned[{.army = army.id}] = daysWithFaction<Allegiance>(owners, army.id, learning.today, isOurs);
        for (const Place& place : learning.known.places())
            m_owned[{.place = place.id}] = daysWithFaction<Holding>(owners, place.id, learning.today, isOurs);
        std::erase_if(m_owned, [](const auto& owned) { return owned.second.empty(); });
    }

    void run() {
        for (const Rate& rate : m_truth.table<Rate>())
            learn(rate);
        for (const AccountEntry& entry : m_truth.table<AccountEntry>())
            learn(entry);
        for (const auto& [account, spans] : m_owned) {
            for (const DaySpan& span : spans) {
                if (const Balance* balance = m_supplies.balanceOf(account);
                    balance && !m_isCommander && balance->opens() < span.begins)
                    count(account, span.begins);
            }
        }
        learnSupplies();
        for (const auto& [army, sight] : m_learning.sights) {
            const Account stores{.army = army};
            if (sight.insideUntil != m_learning.today || (!m_isCommander && isOwned(stores, m_learning.today)))
                continue;
            // While a place feeds it, how long it can last is that place's secret.
            if (const auto outlook = m_supplies.outlookOn(stores, m_learning.today);
                outlook && (!outlook->fedBy || outlook->fedBy == m_billet))
                count(stores, m_learning.today);
        }
        if (m_billet)
            count({.place = m_learning.visit(m_billet)}, m_learning.today);
    }

private:
    bool isOwned(const Account& account, Day day) const {
        const auto owned = m_owned.find(account);
        return owned != m_owned.end() && std::ranges::any_of(owned->second, [day](DaySpan span) {
                   return span.begins <= day && day < span.ends;
               });
    }

    Day lastOwned(const Account& account) const {
        const auto owned = m_owned.find(account);
        return owned == m_owned.end() ? beforeAll : owned->second.back().ends - 1;
    }

    bool hasReachedCommander(const Rate& rate, ArmyId army) const {
        if (rate.troop)
            return rate.day <= m_learning.insideUntil(army);
        return rate.kind == RateKind::Income ? m_learning.knowsFirst(rate.place, rate.day)
                                             : rate.place == m_billet || !rate.place;
    }

    /// A count of the treasury is known to all its commanders. Any other entry may be the doing of any of its armies,
    /// so it is known once the commander has had word from them all.
    bool hasReachedCommander(const AccountEntry& entry) const {
        const auto isOutOfTouch = [&](const Army& army) {
            return m_learning.viewpoint.owns(m_learning.positions.factionOf(army.id, entry.day)) &&
                   m_learning.insideUntil(army.id) < entry.day && m_learning.positions.stretchOn(army.id, entry.day) &&
                   !m_learning.viewpoint.hides(army.id);
        };
        return entry.isCoin() &&
               (entry.kind == EntryKind::Counted || std::ranges::none_of(m_truth.armies(), isOutOfTouch));
    }

    void learn(const Rate& rate) {
        const Troop* troop = m_learning.known.find(rate.troop);
        const ArmyId army = troop ? troop->army : ArmyId();
        const Day until = rate.kind == RateKind::Ration ? m_learning.insideUntil(army)
                          : rate.troop                  ? lastOwned({.army = army})
                                                        : lastOwned({.place = rate.place, .faction = rate.faction});
        const bool isPaidByOthers = rate.faction && !m_learning.viewpoint.owns(rate.faction);
        if (rate.day <= until && (!m_isCommander || hasReachedCommander(rate, army)))
            m_learning.known.put(Rate{rate.id, rate.kind, rate.day, rate.troop, rate.place,
                                      isPaidByOthers ? FactionId() : rate.faction,
                                      isPaidByOthers ? Decimal() : rate.amount, rate.period});
    }

    /// The other party to an entry is named if they know of it. One that they have owned on other days or spy on is
    /// not, as the entry would then be taken into its books.
    Account partyOf(const Account& account, Day day) const {
        if (isOwned(account, day))
            return account;
        if (m_owned.contains(account) || m_learning.insideUntil(account.army) != beforeAll ||
            m_learning.viewpoint.hides(account.faction))
            return {};
        return {m_learning.ifKnown(account.army), m_learning.ifKnown(account.place),
                m_learning.ifKnown(account.faction)};
    }

    void learn(const AccountEntry& entry) {
        if ((!isOwned(entry.from(), entry.day) && !isOwned(entry.to(), entry.day)) ||
            (m_isCommander && !hasReachedCommander(entry)) || m_supplies.siegeCutting(entry))
            return;
        const Account from = partyOf(entry.from(), entry.day);
        const Account to = partyOf(entry.to(), entry.day);
        // It did get through, so no siege that they know of may be taken to stop it.
        const bool maySeemCut = !entry.isCoin() && entry.kind == EntryKind::Transfer;
        m_learning.known.put(AccountEntry{entry.id, entry.day, entry.sequence,
                                          maySeemCut ? EntryKind::Smuggled : entry.kind, entry.amount, from.army,
                                          from.place, from.faction, to.army, to.place, to.faction});
    }

    /// They learn on which days the food came, and not what stood in its way.
    void learnSupplies() {
        std::set<PlaceId> sources;
        for (const Army& army : m_truth.armies()) {
            if (m_isCommander && army.id != m_learning.viewpoint.commandersArmy())
                continue;
            std::map<Day, PlaceId> deliveries;
            const auto owned = m_owned.find({.army = army.id});
            for (const SupplySpell& spell : m_supplies.supplyOf(army.id)) {
                if (spell.days.begins > m_learning.today)
                    break;
                if (!spell.isCut() && !m_isCommander)
                    sources.insert(spell.source);
                for (const DaySpan& span : owned == m_owned.end() ? std::vector<DaySpan>() : owned->second) {
                    const DaySpan days{std::max(span.begins, spell.days.begins), std::min(span.ends, spell.days.ends)};
                    if (days.begins >= days.ends)
                        continue;
                    const bool comes = spell.state == SupplySpell::State::Open ||
                                       (!spell.isCut() && isOwned({.place = spell.source}, days.begins));
                    deliveries[days.begins] = comes ? m_learning.visit(spell.source) : PlaceId();
                    deliveries[days.ends] = {};
                }
            }
            PlaceId before;
            for (const auto& [day, source] : deliveries) {
                if (day <= m_learning.today && std::exchange(before, source) != source)
                    m_learning.known.put(SupplyOrder{{}, army.id, day, source, true});
            }
            if (!deliveries.empty() && isOwned({.army = army.id}, m_learning.today))
                count({.army = army.id}, m_learning.today);
        }
        // Armies that they know nothing of may have drawn on their places.
        for (const PlaceId place : sources) {
            const Balance* stores = m_supplies.balanceOf({.place = place});
            if (stores && stores->opens() <= m_learning.today && isOwned({.place = place}, m_learning.today))
                count({.place = place}, m_learning.today);
        }
    }

    void count(const Account& stores, Day day) {
        if (const Balance* balance = m_supplies.balanceOf(stores); balance && balance->opens() <= day)
            m_learning.known.put(AccountEntry{.day = day,
                                              .sequence = m_learning.known.nextSequence(),
                                              .amount = balance->on(day).value(),
                                              .toArmy = stores.army,
                                              .toPlace = stores.place});
    }

    Learning& m_learning;
    const Campaign& m_truth;
    const SupplyAccounts& m_supplies; ///< the true ones
    bool m_isCommander;
    PlaceId m_billet; ///< the place that feeds the commander's army today, or none
    std::map<Account, std::vector<DaySpan>> m_owned;
};

} // namespace

void learnAccounts(Learning& learning) {
    if (!learning.truth.table<Rate>().isEmpty() || !learning.truth.table<AccountEntry>().isEmpty() ||
        !learning.truth.table<SupplyOrder>().isEmpty())
        AccountLearner(learning).run();
}

} // namespace warledger
