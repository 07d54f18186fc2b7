#include "core/campaign/war/Entries.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/SupplyAccounts.h"

#include <QLocale>

#include <cmath>

namespace warledger {

const Rate* rateOn(const Campaign& campaign, const Rate& like) {
    const Rate* latest = nullptr;
    for (const Rate* rate : campaign.table<Rate>().of(like.owner())) {
        if (rate->kind == like.kind && rate->day <= like.day && (!latest || rate->day >= latest->day))
            latest = rate;
    }
    return latest;
}

FactionId payerOf(const Campaign& campaign, const Rate& wage, Day day) {
    return wage.faction ? wage.faction : factionOf(campaign, campaign.find(wage.troop)->army, day);
}

Status setRate(Campaign& campaign, Rate rate) {
    WL_TRY(validateAmount(rate.amount));
    WL_TRY(validateDay(rate.day));
    rate.id = {};
    if (const Rate* old = rateOn(campaign, rate); old && old->day == rate.day) {
        rate.id = old->id;
        campaign.erase<Rate>(rate.id);
    }
    const Rate* before = rateOn(campaign, rate);
    const Quantity usual(Decimal::whole(rate.kind == RateKind::Ration ? 1 : 0));
    const bool isSame =
        Quantity(rate.amount, rate.period) == (before ? Quantity(before->amount, before->period) : usual);
    if (rate.kind == RateKind::Wage)
        rate.faction = {};
    if (rate.troop && !campaign.find(rate.troop))
        return noLongerThere();
    if (!isSame || (before && before->faction != rate.faction))
        campaign.put(rate);
    return {};
}

Status copyRates(Campaign& campaign, TroopId model, TroopId line, Day day) {
    for (const RateKind kind : {RateKind::Wage, RateKind::Ration}) {
        if (const Rate* rate = rateOn(campaign, {.kind = kind, .day = day, .troop = model}))
            WL_TRY(setRate(campaign, {{}, kind, day, line, {}, {}, rate->amount, rate->period}));
    }
    return {};
}

Status validateAmount(Decimal amount) {
    if (amount < Decimal() || amount > limits::amount)
        return fail(fill(Text::tr("An amount must be from 0 to %1."), amountText(limits::amount)));
    return {};
}

Result<AccountEntryId> enterDealing(Campaign& campaign, const Dealing& dealing, qint64 sequence) {
    const auto& [kind, amount, from, to, day, note] = dealing;
    WL_TRY(validateAmount(amount));
    WL_TRY(validateDay(day));
    if (from == to || (kind == EntryKind::Transfer && (!from || !to)))
        return fail(Text::tr("Choose who gives and who receives. They must differ."));
    if (kind != EntryKind::Counted && amount == Decimal())
        return fail(Text::tr("The amount must be more than 0."));
    const AccountEntry entry{{},         day,          sequence != 0 ? sequence : campaign.nextSequence(),
                             kind,       amount,       from.army,
                             from.place, from.faction, to.army,
                             to.place,   to.faction,   note};
    if (!entry.isCoin()) {
        const ArmyPositions positions(campaign);
        const SupplyAccounts supplies(positions);
        if (const Siege* siege = supplies.siegeCutting(entry))
            return fail(fill(Text::tr("%1 is under siege on %2. If the food gets through, enter it as smuggled."),
                             campaign.nameOf(siege->place), campaign.dateText(day)));
        const Balance* stores = supplies.balanceOf(from);
        if (const Quantity held = stores ? stores->on(day) : Quantity(); from && held < Quantity(amount))
            return fail(fill(Text::tr("%1 has only %2 on %3."), nameOf(campaign, from),
                             amountText(campaign, held.value(), false), campaign.dateText(day)));
    }
    return campaign.put(entry);
}

Status shareFood(Campaign& campaign, ArmyId from, ArmyId to, Count part, Count whole, Day day) {
    if (campaign.table<AccountEntry>().isEmpty() || whole <= 0)
        return {};
    const ArmyPositions positions(campaign);
    const SupplyAccounts supplies(positions);
    const Balance* stores = supplies.balanceOf({.army = from});
    if (!stores || day < stores->opens())
        return {};
    const qint64 held = std::min(stores->on(day) / Quantity(Decimal::fromScaled(1)), limits::amount.scaled());
    const double share = static_cast<double>(part) / static_cast<double>(whole);
    const Decimal amount =
        part >= whole ? Decimal::fromScaled(held)
                      : Decimal::whole(static_cast<qint64>(std::floor(Decimal::fromScaled(held).toDouble() * share)));
    AccountEntry entry{.day = day,
                       .sequence = campaign.nextSequence(),
                       .kind = EntryKind::Transfer,
                       .amount = amount,
                       .fromArmy = from,
                       .toArmy = to};
    // The food goes wherever the GM has sent the soldiers, even through a siege.
    if (supplies.siegeCutting(entry))
        entry.kind = EntryKind::Smuggled;
    campaign.put(entry);
    return {};
}

void movePayment(Campaign& campaign, qint64 sequence, std::optional<Day> day) {
    const Campaign before = campaign;
    for (const AccountEntry& entry : before.table<AccountEntry>()) {
        if (entry.sequence != sequence || (entry.kind != EntryKind::Recruiting && entry.kind != EntryKind::Ransom))
            continue;
        campaign.erase<AccountEntry>(entry.id);
        if (day) {
            AccountEntry moved = entry;
            moved.day = *day;
            campaign.put(moved);
        }
    }
}

Decimal dailyFoodOf(const Campaign& campaign, ArmyId army, Day day) {
    Quantity daily;
    for (const Troop* troop : campaign.troops().of(army)) {
        const Rate* rate = rateOn(campaign, {.kind = RateKind::Ration, .day = day, .troop = troop->id});
        daily += (rate ? Quantity(rate->amount, rate->period) : Quantity(Decimal::whole(1))) *
                 countOn(campaign, troop->id, day);
    }
    return daily.value();
}

Decimal dailyFoodOf(const Campaign& campaign, const Account& stores, Day day) {
    if (!stores.place)
        return dailyFoodOf(campaign, stores.army, day);
    const Rate* mouths = rateOn(campaign, {.kind = RateKind::Mouths, .day = day, .place = stores.place});
    Decimal daily = mouths ? Quantity(mouths->amount, mouths->period).value() : Decimal();
    const ArmyPositions positions(campaign);
    const FactionId holder = holderOf(campaign, stores.place, day);
    for (const auto& [army, track] : positions.tracks()) {
        if (holder && positions.factionOf(army, day) == holder &&
            positions.positionOn(army, day).place() == stores.place)
            daily += dailyFoodOf(campaign, army, day);
    }
    return daily;
}

Name nameOf(const Campaign& campaign, const Account& account) {
    if (account.army)
        return campaign.nameOf(account.army);
    return account.place ? campaign.nameOf(account.place) : campaign.nameOf(account.faction);
}

QString label(EntryKind kind) {
    static constexpr std::array names{
        QT_TRANSLATE_NOOP("Text", "Counted"),  QT_TRANSLATE_NOOP("Text", "Resupply"),
        QT_TRANSLATE_NOOP("Text", "Foraging"), QT_TRANSLATE_NOOP("Text", "Plunder"),
        QT_TRANSLATE_NOOP("Text", "Smuggled"), QT_TRANSLATE_NOOP("Text", "Lost or spoiled"),
        QT_TRANSLATE_NOOP("Text", "Transfer"), QT_TRANSLATE_NOOP("Text", "Received"),
        QT_TRANSLATE_NOOP("Text", "Loot"),     QT_TRANSLATE_NOOP("Text", "Recruiting"),
        QT_TRANSLATE_NOOP("Text", "Ransom"),   QT_TRANSLATE_NOOP("Text", "Spent")};
    return Text::tr(names.at(static_cast<std::size_t>(kind)));
}

QString label(RateKind kind) {
    static constexpr std::array names{
        QT_TRANSLATE_NOOP("Text", "Wage"),           QT_TRANSLATE_NOOP("Text", "Ration"),
        QT_TRANSLATE_NOOP("Text", "Income"),         QT_TRANSLATE_NOOP("Text", "Food grown"),
        QT_TRANSLATE_NOOP("Text", "Its people eat"), QT_TRANSLATE_NOOP("Text", "Other income"),
        QT_TRANSLATE_NOOP("Text", "Other costs")};
    return Text::tr(names.at(static_cast<std::size_t>(kind)));
}

QString amountText(Decimal amount) {
    static const QLocale english(QLocale::English);
    const qint64 hundredths = divideRounded(std::abs(amount.scaled()), Decimal::scale / 100);
    const QString fraction = hundredths % 100 == 0
                                 ? QString()
                                 : Decimal::fromScaled(hundredths % 100 * (Decimal::scale / 100)).toString().mid(1);
    return (amount < Decimal() && hundredths > 0 ? QString(QChar(0x2212)) : QString()) +
           english.toString(hundredths / 100) + fraction;
}

QString amountText(const Campaign& campaign, Decimal amount, bool coin) {
    const WarRules& rules = campaign.settings().war;
    return amountText(amount) + ' ' + (coin ? rules.coinUnit : rules.foodUnit);
}

QString periodText(int period) {
    if (period == 1)
        return Text::tr("a day");
    return period == 7 ? Text::tr("a week") : fill(Text::tr("every %1 days"), period);
}

QString rateText(const Rate& rate) {
    return (rate.amount < Decimal::whole(100) ? rate.amount.toString() : amountText(rate.amount)) + ' ' +
           periodText(rate.period);
}

QString describe(const Campaign& campaign, const AccountEntry& entry, const Account& seenFrom) {
    const bool gives = entry.from() == seenFrom;
    QString text = label(entry.kind);
    if (const Account other = gives ? entry.to() : entry.from())
        text = fill(gives ? Text::tr("%1 to %2") : Text::tr("%1 from %2"), text, nameOf(campaign, other));
    return entry.note.isEmpty() ? text : fill("%1: %2", text, entry.note);
}

} // namespace warledger
