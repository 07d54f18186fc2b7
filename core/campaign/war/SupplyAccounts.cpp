#include "core/campaign/war/SupplyAccounts.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Retirements.h"
#include "core/campaign/war/Sieges.h"
#include "core/campaign/war/Sorting.h"
#include "core/campaign/war/Spans.h"

#include <set>

namespace warledger {
namespace {

Quantity dailyOf(const Rate* rate) {
    return rate ? Quantity(rate->amount, rate->period) : Quantity();
}

/// A soldier eats one ration a day unless the GM says otherwise, and is paid nothing.
Quantity perSoldier(RateKind kind, const Rate* rate) {
    return rate || kind == RateKind::Wage ? dailyOf(rate) : Quantity(Decimal::whole(1));
}

/// The days on which a place's holder changes, or a siege begins or ends.
std::set<Day> daysOfChange(const Campaign& campaign, PlaceId place) {
    std::set<Day> days;
    for (const Holding* holding : campaign.table<Holding>().of(place))
        days.insert(holding->day);
    for (const Siege* siege : campaign.table<Siege>().of(place))
        days.insert({siege->day, siege->ends.value_or(never)});
    days.erase(never);
    return days;
}

/// Whose account a place's or a faction's rate reaches on that day, and with how much.
std::pair<Account, Quantity> steadyFlowOn(const Campaign& campaign, const Rate& rate, Day day) {
    const Quantity daily = dailyOf(&rate);
    if (!rate.place)
        return {{.faction = rate.faction}, rate.kind == RateKind::Upkeep ? -daily : daily};
    if (rate.kind == RateKind::Mouths)
        return {{.place = rate.place}, -daily};
    const Account account = rate.kind == RateKind::Harvest ? Account{.place = rate.place}
                                                           : Account{.faction = holderOf(campaign, rate.place, day)};
    return {account, siegeAt(campaign, rate.place, day) ? Quantity() : daily};
}

/// Turns the figures of one rate, day after day, into changes in the accounts that it reaches.
class FlowWriter {
public:
    explicit FlowWriter(std::map<Account, Flow>& flows) : m_flows(flows) {}
    void set(Day day, const Account& account, Quantity daily) {
        if (account == m_account && daily == m_daily)
            return;
        if (m_account && m_daily != Quantity())
            m_flows[m_account].push_back({day, -m_daily});
        if (account && daily != Quantity())
            m_flows[account].push_back({day, daily});
        m_account = account;
        m_daily = daily;
    }

private:
    std::map<Account, Flow>& m_flows;
    Account m_account;
    Quantity m_daily;
};

/// What a flow comes to after none of its changes, after one, and so on.
std::vector<Quantity> totalsOf(const Flow& flow) {
    std::vector<Quantity> totals(1);
    for (const FlowChange& change : flow)
        totals.push_back(totals.back() + change.change);
    return totals;
}

/// Adds what `source` is during the spell to `target`. `source` is in order.
void addDuring(const Flow& source, const std::vector<Quantity>& totals, DaySpan span, Flow& target) {
    const auto first = std::ranges::upper_bound(source, span.begins, {}, &FlowChange::day);
    const auto last = std::ranges::lower_bound(source, span.ends, {}, &FlowChange::day);
    target.push_back({span.begins, totals[static_cast<std::size_t>(first - source.begin())]});
    target.insert(target.end(), first, last);
    target.push_back({span.ends, -totals[static_cast<std::size_t>(last - source.begin())]});
}

std::optional<Day> firstShortDay(const std::vector<DaySpan>& spans, Day day) {
    const auto span = std::ranges::upper_bound(spans, day, {}, &DaySpan::ends);
    return span == spans.end() ? std::nullopt : std::optional(span->begins);
}

} // namespace

SupplyAccounts::SupplyAccounts(const ArmyPositions& positions)
    : m_positions(positions), m_campaign(positions.campaign()), m_supply(supplySpellsOf(positions)) {
    std::map<Account, Day> openings;
    const auto open = [&](const Account& account, Day day) {
        Day& first = openings.try_emplace(account, day).first->second;
        first = std::min(first, day);
    };
    for (const Rate& rate : m_campaign.table<Rate>()) {
        m_rates[{rate.kind, rate.owner().value}].push_back(&rate);
        if (rate.kind == RateKind::Harvest && rate.amount > Decimal())
            open({.place = rate.place}, rate.day);
    }
    std::map<Account, Flow> flows;
    for (auto& [key, rates] : m_rates) {
        sortStably(rates, &Rate::day);
        if (key.first == RateKind::Wage)
            addTroopFlow(*m_campaign.find(TroopId{key.second}), RateKind::Wage, flows);
        else if (key.first != RateKind::Ration)
            addSteadyFlow(key, flows);
    }
    for (const auto& [account, flow] : flows) {
        if (account.faction)
            open(account, std::ranges::min(flow, {}, &FlowChange::day).day);
    }

    std::vector<const AccountEntry*> entries;
    for (const AccountEntry& entry : m_campaign.table<AccountEntry>())
        entries.push_back(&entry);
    sortStably(entries, [](const AccountEntry* entry) { return std::pair(entry->day, entry->sequence); });
    std::map<Account, std::vector<Posting>> postings;
    for (const AccountEntry* entry : entries) {
        const Quantity amount = siegeCutting(*entry) ? Quantity() : Quantity(entry->amount);
        for (const auto& [account, change] : {std::pair(entry->from(), -amount), std::pair(entry->to(), amount)}) {
            if (!account)
                continue;
            open(account, entry->day);
            postings[account].push_back({entry->day, change, entry->kind == EntryKind::Counted, entry});
        }
    }

    for (const SupplyOrder& order : m_campaign.table<SupplyOrder>()) {
        if (order.place)
            open({.army = order.army}, order.day);
    }

    // An army whose source runs dry falls back on its billet, which may be the source of another army. Each round finds
    // more such days and takes none back.
    Books books{std::move(openings), std::move(flows), std::move(postings)};
    do {
        balance(m_supply.empty() ? std::exchange(books, {}) : books);
    } while (markDrySpells());
}

void SupplyAccounts::balance(Books books) {
    auto& [openings, flows, postings] = books;
    // Armies first, since what they lack is asked of the places.
    for (const Army& army : m_campaign.armies()) {
        const Account account{.army = army.id};
        std::vector<Billet> billets = openings.empty() ? std::vector<Billet>() : billetsOf(army.id, openings);
        const auto opening = openings.find(account);
        if (billets.empty() && opening == openings.end())
            continue;
        for (const Troop* troop : m_campaign.troops().of(army.id))
            addTroopFlow(*troop, RateKind::Ration, flows);
        drawSupplies(army.id, books);
        const Balance& balance = m_balances[account] =
            Balance(std::move(flows[account]), std::move(postings[account]), Balance::Floor::Empty,
                    opening == openings.end() ? never : opening->second);
        const std::vector<Quantity> totals = totalsOf(balance.unmet());
        for (const Billet& billet : billets)
            addDuring(balance.unmet(), totals, billet.span, flows[{.place = billet.place}]);
        m_billets[army.id] = std::move(billets);
    }
    for (const auto& [account, day] : openings) {
        if (!account.army)
            m_balances[account] = Balance(std::move(flows[account]), std::move(postings[account]),
                                          account.faction ? Balance::Floor::Debt : Balance::Floor::Empty, day);
    }
}

void SupplyAccounts::drawSupplies(ArmyId army, Books& books) const {
    if (supplyOf(army).empty())
        return;
    Flow& own = books.flows[{.army = army}];
    Flow rations = own;
    std::ranges::sort(rations, {}, &FlowChange::day);
    const std::vector<Quantity> totals = totalsOf(rations);
    Flow delivered;
    for (const SupplySpell& spell : supplyOf(army)) {
        if (!spell.isCut())
            addDuring(rations, totals, spell.days, books.flows[{.place = spell.source}]);
        if (spell.state == SupplySpell::State::Open)
            addDuring(rations, totals, spell.days, delivered);
    }
    for (const FlowChange& change : delivered)
        own.push_back({change.day, -change.change});
}

bool SupplyAccounts::markDrySpells() {
    bool hasFound = false;
    for (auto& [army, spells] : m_supply) {
        std::vector<SupplySpell> marked;
        const auto add = [&](SupplySpell spell, DaySpan days, SupplySpell::State state) {
            if (days.begins >= days.ends)
                return;
            hasFound = hasFound || state != spell.state;
            spell.days = days;
            spell.state = state;
            if (!marked.empty() && state == SupplySpell::State::Dry && marked.back().state == state &&
                marked.back().source == spell.source && marked.back().days.ends == days.begins)
                marked.back().days.ends = days.ends;
            else
                marked.push_back(spell);
        };
        for (const SupplySpell& spell : spells) {
            Day day = spell.days.begins;
            if (const Balance* source = balanceOf({.place = spell.source});
                source && spell.state == SupplySpell::State::Open) {
                const std::vector<DaySpan>& lean = source->shortages();
                for (auto dry = std::ranges::upper_bound(lean, day, {}, &DaySpan::ends);
                     dry != lean.end() && dry->begins < spell.days.ends; ++dry) {
                    const DaySpan days{std::max(day, dry->begins), std::min(spell.days.ends, dry->ends)};
                    add(spell, {day, days.begins}, spell.state);
                    add(spell, days, SupplySpell::State::Dry);
                    day = days.ends;
                }
            }
            add(spell, {day, spell.days.ends}, spell.state);
        }
        spells = std::move(marked);
    }
    return hasFound;
}

const std::vector<SupplySpell>& SupplyAccounts::supplyOf(ArmyId army) const {
    static const std::vector<SupplySpell> none;
    const auto found = m_supply.find(army);
    return found == m_supply.end() ? none : found->second;
}

const SupplySpell* SupplyAccounts::supplyOn(ArmyId army, Day day) const {
    const std::vector<SupplySpell>& spells = supplyOf(army);
    const auto found =
        std::ranges::upper_bound(spells, day, {}, [](const SupplySpell& spell) { return spell.days.ends; });
    return found != spells.end() && found->days.begins <= day ? &*found : nullptr;
}

Quantity SupplyAccounts::rationsOn(ArmyId army, Day day) const {
    Quantity daily;
    for (const Troop* troop : m_campaign.troops().of(army))
        daily += perSoldier(RateKind::Ration, rateOn(RateKind::Ration, troop->id.value, day)) *
                 countOn(m_campaign, troop->id, day);
    return daily;
}

std::vector<DaySpan> SupplyAccounts::unpaidDaysOf(ArmyId army) const {
    std::map<Account, Flow> wages;
    for (const Troop* troop : m_campaign.troops().of(army)) {
        if (!ratesOf(RateKind::Wage, troop->id.value).empty())
            addTroopFlow(*troop, RateKind::Wage, wages);
    }
    std::vector<Day> changes;
    std::vector<std::pair<Balance, const Balance*>> debts;
    for (auto& [payer, flow] : wages) {
        const Balance& treasury = m_balances.at(payer);
        for (const FlowChange& change : flow)
            changes.push_back(change.day);
        for (const DaySpan& span : treasury.shortages())
            changes.insert(changes.end(), {span.begins, span.ends});
        debts.emplace_back(Balance(std::move(flow), {}, Balance::Floor::Debt, never), &treasury);
    }
    return spansWhere(std::move(changes), {earliestDay, never}, [&](Day day) {
        return std::ranges::any_of(debts, [day](const auto& debt) {
            return debt.first.flowOn(day) < Quantity() &&
                   firstShortDay(debt.second->shortages(), day).value_or(never) <= day;
        });
    });
}

const std::vector<const Rate*>& SupplyAccounts::ratesOf(RateKind kind, qint64 subject) const {
    static const std::vector<const Rate*> none;
    const auto found = m_rates.find({kind, subject});
    return found == m_rates.end() ? none : found->second;
}

const Rate* SupplyAccounts::rateOn(RateKind kind, qint64 subject, Day day) const {
    const std::vector<const Rate*>& rates = ratesOf(kind, subject);
    const auto after = std::ranges::upper_bound(rates, day, {}, &Rate::day);
    return after == rates.begin() ? nullptr : *std::prev(after);
}

void SupplyAccounts::addTroopFlow(const Troop& troop, RateKind kind, std::map<Account, Flow>& flows) const {
    const std::vector<const Retirement*> retirements = m_campaign.table<Retirement>().of(troop.army);
    std::vector<std::pair<Day, Count>> changes;
    for (const Retirement* retirement : retirements) {
        changes.emplace_back(retirement->day, 0);
        if (retirement->ends)
            changes.emplace_back(*retirement->ends, 0);
    }
    for (const Allegiance* allegiance : m_campaign.table<Allegiance>().of(troop.army))
        changes.emplace_back(allegiance->day, 0);
    for (const TroopEntry* entry : m_campaign.troopLedger().of(troop.id))
        changes.emplace_back(entry->day, entry->change);
    for (const Rate* rate : ratesOf(kind, troop.id.value))
        changes.emplace_back(rate->day, 0);
    std::ranges::sort(changes);
    FlowWriter writer(flows);
    Count count = 0;
    for (std::size_t at = 0; at < changes.size(); ++at) {
        const auto [day, change] = changes[at];
        count += change;
        if (at + 1 < changes.size() && changes[at + 1].first == day)
            continue;
        const Rate* rate = rateOn(kind, troop.id.value, day);
        const Account payer{.faction = rate && rate->faction ? rate->faction : m_positions.factionOf(troop.army, day)};
        const bool isAway =
            std::ranges::any_of(retirements, [when = day](const Retirement* one) { return one->covers(when); });
        writer.set(day, kind == RateKind::Wage ? payer : Account{.army = troop.army},
                   -perSoldier(kind, rate) * (isAway ? 0 : count));
    }
}

void SupplyAccounts::addSteadyFlow(const RateKey& key, std::map<Account, Flow>& flows) const {
    const std::vector<const Rate*>& rates = m_rates.at(key);
    std::set<Day> days = daysOfChange(m_campaign, rates.front()->place);
    for (const Rate* rate : rates)
        days.insert(rate->day);
    FlowWriter writer(flows);
    for (const Day day : days) {
        if (const Rate* rate = rateOn(key.first, key.second, day)) {
            const auto [account, daily] = steadyFlowOn(m_campaign, *rate, day);
            writer.set(day, account, daily);
        }
    }
}

std::vector<SupplyAccounts::Billet> SupplyAccounts::billetsOf(ArmyId army,
                                                              const std::map<Account, Day>& openings) const {
    std::vector<Billet> billets;
    const std::vector<const Allegiance*> allegiances = m_campaign.table<Allegiance>().of(army);
    const auto isOfItsSide = [&](const Holding* holding) {
        return std::ranges::count(allegiances, holding->faction, &Allegiance::faction) > 0;
    };
    for (const Stretch& stay : m_positions.trackOf(army)) {
        if (stay.moving || stay.begins == stay.ends)
            continue;
        const PlaceId place = stay.start.place();
        const auto opening = openings.find({.place = place});
        if (opening == openings.end() || std::ranges::none_of(m_campaign.table<Holding>().of(place), isOfItsSide))
            continue;
        std::set<Day> changes = daysOfChange(m_campaign, place);
        for (const Allegiance* allegiance : allegiances)
            changes.insert(allegiance->day);
        for (Day day = std::max(stay.begins, opening->second); day < stay.ends;) {
            const auto next = changes.upper_bound(day);
            const Day until = next == changes.end() ? stay.ends : std::min(*next, stay.ends);
            const Siege* siege = siegeAt(m_campaign, place, day);
            if (holderOf(m_campaign, place, day) == m_positions.factionOf(army, day) &&
                (!siege || m_positions.isInside(army, *siege, day)))
                billets.push_back({{day, until}, place});
            day = until;
        }
    }
    return billets;
}

PlaceId SupplyAccounts::billetOn(ArmyId army, Day day) const {
    const auto billets = m_billets.find(army);
    if (billets == m_billets.end())
        return {};
    const auto found =
        std::ranges::upper_bound(billets->second, day, {}, [](const Billet& billet) { return billet.span.ends; });
    return found != billets->second.end() && found->span.begins <= day ? found->place : PlaceId();
}

const Siege* SupplyAccounts::siegeCutting(const AccountEntry& entry) const {
    if (entry.kind != EntryKind::Resupply && entry.kind != EntryKind::Forage &&
        (entry.kind != EntryKind::Transfer || entry.isCoin()))
        return nullptr;
    const auto siegeAround = [&](const Account& account) -> const Siege* {
        if (!account)
            return nullptr;
        const PlaceId place = account.army ? m_positions.positionOn(account.army, entry.day).place() : account.place;
        const Siege* siege = siegeAt(m_campaign, place, entry.day);
        // On a siege's first day, what was entered before it still got in.
        if (!siege || (siege->day == entry.day && entry.sequence < siege->id.value))
            return nullptr;
        return account.place || m_positions.isInside(account.army, *siege, entry.day) ? siege : nullptr;
    };
    const Siege* source = siegeAround(entry.from());
    const Siege* target = siegeAround(entry.to());
    return source == target ? nullptr : target ? target : source;
}

std::vector<Account> SupplyAccounts::accounts() const {
    std::vector<Account> kept;
    for (const auto& [account, balance] : m_balances) {
        if (balance.opens() < never)
            kept.push_back(account);
    }
    return kept;
}

const Balance* SupplyAccounts::balanceOf(const Account& account) const {
    const auto found = m_balances.find(account);
    return found == m_balances.end() || found->second.opens() == never ? nullptr : &found->second;
}

std::vector<DaySpan> SupplyAccounts::wantOf(const Account& account) const {
    const Balance* balance = balanceOf(account);
    if (!balance || !account.army)
        return balance ? balance->shortages() : std::vector<DaySpan>();
    std::vector<DaySpan> want;
    const std::vector<Billet>& billets = m_billets.at(account.army);
    auto billet = billets.begin();
    for (DaySpan span : balance->shortages()) {
        while (billet != billets.end() && billet->span.ends <= span.begins)
            ++billet;
        for (auto next = billet; next != billets.end() && next->span.begins < span.ends; ++next) {
            if (next->span.begins > span.begins)
                want.push_back({span.begins, next->span.begins});
            span.begins = next->span.ends;
        }
        if (span.begins < span.ends)
            want.push_back(span);
    }
    return want;
}

std::optional<qint64> SupplyAccounts::daysOfPlace(PlaceId place, Day day) const {
    const Balance& stores = m_balances.at({.place = place});
    Flow flow{{day, stores.flowOn(day)}};
    for (const auto& [army, billets] : m_billets) {
        if (billetOn(army, day) != place)
            continue;
        // What the army asks of the place today is in the flow already. It grows as the army's own stores run out.
        const Balance& own = m_balances.at({.army = army});
        const Balance frozen({{day, own.flowOn(day)}}, {{day, own.on(day)}}, Balance::Floor::Empty, day);
        std::ranges::copy_if(frozen.unmet(), std::back_inserter(flow),
                             [day](const FlowChange& change) { return change.day > day; });
    }
    const Balance frozen(std::move(flow), {{day, stores.on(day)}}, Balance::Floor::Empty, day);
    const std::optional<Day> empty = firstShortDay(frozen.shortages(), day);
    return empty ? std::optional<qint64>(*empty - day) : std::nullopt;
}

std::optional<Outlook> SupplyAccounts::outlookOn(const Account& account, Day day) const {
    const auto found = m_balances.find(account);
    const PlaceId billet = billetOn(account.army, day);
    if (found == m_balances.end() || (day < found->second.opens() && !billet))
        return std::nullopt;
    const Quantity held = found->second.on(day);
    const Quantity flow = found->second.flowOn(day);
    Outlook outlook{held.value(), flow.value(), {}, firstShortDay(wantOf(account), day), billet};
    if (account.place)
        outlook.days = daysOfPlace(account.place, day);
    else if (flow < Quantity())
        outlook.days = held / -flow;
    if (const SupplySpell* supply = supplyOn(account.army, day); supply && supply->state == SupplySpell::State::Open) {
        const Balance* source = balanceOf({.place = supply->source});
        const Quantity rations = rationsOn(account.army, day);
        const auto sent =
            source && source->opens() <= day && rations > Quantity() ? daysOfPlace(supply->source, day) : std::nullopt;
        outlook.days = sent ? std::optional(*sent + held / rations) : std::nullopt;
    }
    if (!billet || !outlook.days)
        return outlook;
    const std::optional<qint64> sheltered = daysOfPlace(billet, day);
    outlook.days = sheltered ? std::optional(std::max(*sheltered, *outlook.days)) : std::nullopt;
    // It also goes hungry on the first day on which both it and the place are short.
    const std::vector<DaySpan>& lean = m_balances.at({.place = billet}).shortages();
    const Day ownEnd =
        day < found->second.opens() ? earliestDay : firstShortDay(found->second.shortages(), day).value_or(never);
    if (const std::optional<Day> empty = firstShortDay(lean, std::max(day, ownEnd))) {
        if (const Day both = std::max(*empty, ownEnd); billetOn(account.army, std::max(day, both)) == billet)
            outlook.runsOut = std::min(both, outlook.runsOut.value_or(never));
    }
    return outlook;
}

void SupplyAccounts::addTroopItems(const Army& army, RateKind kind, const Account& account, Day day,
                                   std::vector<FlowItem>& items) const {
    for (const Troop* troop : m_campaign.troops().of(army.id)) {
        const Rate* rate = rateOn(kind, troop->id.value, day);
        if (isRetired(m_campaign, army.id, day) ||
            (kind == RateKind::Wage && (!rate || payerOf(m_campaign, *rate, day) != account.faction)))
            continue;
        const Count count = countOn(m_campaign, troop->id, day);
        if (const Quantity daily = perSoldier(kind, rate) * count; daily != Quantity())
            items.push_back({kind == RateKind::Wage ? fullNameOf(m_campaign, troop->id) : troop->name,
                             fill("%1 × %2", count, rateText(rate ? *rate : Rate{.amount = Decimal::whole(1)})),
                             -daily});
    }
}

std::vector<FlowItem> SupplyAccounts::flowsOn(const Account& account, Day day) const {
    std::vector<FlowItem> items;
    for (const auto& [key, rates] : m_rates) {
        const bool isFood = key.first == RateKind::Harvest || key.first == RateKind::Mouths;
        if (key.first <= RateKind::Ration || (isFood ? key.second != account.place.value : !account.faction))
            continue;
        const Rate* rate = rateOn(key.first, key.second, day);
        if (!rate || rate->amount == Decimal())
            continue;
        if (const auto [whose, daily] = steadyFlowOn(m_campaign, *rate, day); whose == account)
            items.push_back(
                {rate->kind == RateKind::Income ? fill(Text::tr("Income of %1"), m_campaign.nameOf(rate->place))
                                                : label(rate->kind),
                 daily == Quantity() ? fill(Text::tr("Besieged; else %1"), rateText(*rate)) : rateText(*rate), daily});
    }
    for (const Army& army : m_campaign.armies()) {
        if (account.faction || account.army == army.id) {
            addTroopItems(army, account.faction ? RateKind::Wage : RateKind::Ration, account, day, items);
        } else if (account.place && billetOn(army.id, day) == account.place) {
            const Balance& own = m_balances.at({.army = army.id});
            if (const Quantity lack = own.on(day) + own.flowOn(day); lack < Quantity())
                items.push_back({army.name, Text::tr("has no food of its own"), lack});
        }
        const SupplySpell* supply = supplyOn(army.id, day);
        if (supply && account.army == army.id) {
            const bool arrives = supply->state == SupplySpell::State::Open;
            items.push_back({fill(Text::tr("Supplied from %1"), m_campaign.nameOf(supply->source)),
                             arrives ? Text::tr("standing order") : troubleText(m_campaign, *supply),
                             arrives ? rationsOn(army.id, day) : Quantity()});
        } else if (supply && account.place == supply->source && !supply->isCut()) {
            items.push_back({army.name, Text::tr("standing order"), -rationsOn(army.id, day)});
        }
    }
    return items;
}

} // namespace warledger
