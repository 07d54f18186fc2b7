#pragma once

// Entering food and coin, and the words for them.

#include "core/campaign/Campaign.h"

namespace warledger {

/// The rate of that kind and subject that is in force on its day, or null.
const Rate* rateOn(const Campaign& campaign, const Rate& like);
/// Who pays a wage on that day.
FactionId payerOf(const Campaign& campaign, const Rate& wage, Day day);
/// From its day on. A wage is paid by the faction that the army belongs to on each day. A rate that changes nothing is
/// not stored.
Status setRate(Campaign& campaign, Rate rate);
/// A new line is paid and fed as its model is on that day.
Status copyRates(Campaign& campaign, TroopId model, TroopId line, Day day);

struct Dealing {
    EntryKind kind = EntryKind::Counted;
    Decimal amount;
    Account from; ///< or the world outside
    Account to;
    Day day = 1;
    QString note;
};
Status validateAmount(Decimal amount);
/// Refuses food that the giver lacks, or that a siege would stop. A treasury may go into debt.
/// `sequence` is that of the ledger entry that it pays for, if any.
Result<AccountEntryId> enterDealing(Campaign& campaign, const Dealing& dealing, qint64 sequence = 0);
/// Moves `part` in `whole` of an army's food to another army, as when it is split or merged.
Status shareFood(Campaign& campaign, ArmyId from, ArmyId to, Count part, Count whole, Day day);
/// Moves or, with no day, removes whatever paid for the ledger entry of that sequence.
void movePayment(Campaign& campaign, qint64 sequence, std::optional<Day> day);
/// What the army eats on that day.
Decimal dailyFoodOf(const Campaign& campaign, ArmyId army, Day day);
/// The same for any stores. A place feeds its own people and its holder's armies there.
Decimal dailyFoodOf(const Campaign& campaign, const Account& stores, Day day);

Name nameOf(const Campaign& campaign, const Account& account);
QString label(EntryKind kind);
QString label(RateKind kind);
/// "1,200", "−3.5": to two places at most.
QString amountText(Decimal amount);
/// "1,200 gp" or "1,200 rations".
QString amountText(const Campaign& campaign, Decimal amount, bool coin);
/// "a day", "a week", "every 30 days".
QString periodText(int period);
/// "3 every 30 days"
QString rateText(const Rate& rate);
/// As one of its accounts sees it: "Plunder from Stonebridge: the mill".
QString describe(const Campaign& campaign, const AccountEntry& entry, const Account& seenFrom);

} // namespace warledger
