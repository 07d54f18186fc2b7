#include "core/campaign/war/Statement.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Sorting.h"

namespace warledger {
namespace {

bool bearsOn(const Campaign& campaign, const Rate& rate, const Account& account) {
    if (rate.kind == RateKind::Ration)
        return campaign.find(rate.troop)->army == account.army;
    if (rate.kind == RateKind::Wage)
        return account.faction && payerOf(campaign, rate, rate.day) == account.faction;
    if (rate.kind == RateKind::Income)
        return account.faction && (holderOf(campaign, rate.place, rate.day) == account.faction ||
                                   holderOf(campaign, rate.place, campaign.today()) == account.faction);
    return rate.place ? rate.place == account.place : rate.faction == account.faction;
}

QString changeText(const Campaign& campaign, const Rate& rate) {
    const QString subject =
        rate.kind == RateKind::Income ? campaign.nameOf(rate.place) : fullNameOf(campaign, rate.troop);
    return subject.isEmpty() ? fill("%1: %2", label(rate.kind), rateText(rate))
                             : fill(Text::tr("%1 of %2: %3"), label(rate.kind), subject, rateText(rate));
}

} // namespace

std::vector<StatementLine> statementOf(const SupplyAccounts& supplies, const Account& account) {
    const Campaign& campaign = supplies.positions().campaign();
    const Balance* balance = supplies.balanceOf(account);
    if (!balance)
        return {};
    std::vector<StatementLine> lines;
    Day since = balance->opens();
    Quantity held;
    const auto flowUntil = [&](Day day, Quantity then) {
        if (then != held)
            lines.push_back({day,
                             day - since == 1 ? Text::tr("Steady flows, 1 day")
                                              : fill(Text::tr("Steady flows, %1 days"), day - since),
                             (then - held).value(), then.value()});
        since = day;
        held = then;
    };
    const auto passToday = [&](Day day) {
        if (since < campaign.today() && campaign.today() < day)
            flowUntil(campaign.today(), balance->on(campaign.today()));
    };
    for (const Posting& posting : balance->postings()) {
        passToday(posting.day);
        flowUntil(posting.day, posting.before);
        const bool isCut = supplies.siegeCutting(*posting.entry) != nullptr;
        QString text = describe(campaign, *posting.entry, account);
        if (isCut)
            text = fill(Text::tr("%1 (%2, cut off by the siege)"), text, amountText(posting.entry->amount));
        else if (posting.missing > Quantity())
            text = fill(Text::tr("%1 (%2 more than there was)"), text, amountText(posting.missing.value()));
        held = posting.after;
        lines.push_back({posting.day, text, (posting.after - posting.before).value(), held.value(),
                         isCut || posting.missing > Quantity(), posting.entry->id});
    }
    passToday(never);
    for (const Rate& rate : campaign.table<Rate>()) {
        if (bearsOn(campaign, rate, account))
            lines.push_back({.day = rate.day, .text = changeText(campaign, rate), .rate = rate.id});
    }
    for (const Army& army : campaign.armies()) {
        for (const SupplySpell& spell : supplies.supplyOf(army.id)) {
            if (account.army != army.id && account.place != spell.source)
                continue;
            const QString order =
                fill(Text::tr("%1 is supplied from %2"), campaign.nameOf(army.id), campaign.nameOf(spell.source));
            const QString trouble = troubleText(campaign, spell);
            lines.push_back({.day = spell.days.begins,
                             .text = trouble.isEmpty() ? order : fill("%1: %2", order, trouble),
                             .warns = !trouble.isEmpty()});
        }
    }
    sortStably(lines, &StatementLine::day);
    return lines;
}

} // namespace warledger
