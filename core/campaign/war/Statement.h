#pragma once

#include "core/campaign/war/SupplyAccounts.h"

namespace warledger {

/// An entry, a change of rate, or what the steady flows came to since the line before.
struct StatementLine {
    Day day = 1;
    QString text;
    std::optional<Decimal> change;
    std::optional<Decimal> balance;
    bool warns = false;
    AccountEntryId entry;
    RateId rate;
};
/// Oldest first, with a line for today. The changes add up to each balance.
std::vector<StatementLine> statementOf(const SupplyAccounts& supplies, const Account& account);

} // namespace warledger
