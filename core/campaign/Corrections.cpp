#include "core/campaign/Corrections.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Flags.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/SupplyAccounts.h"

namespace warledger {

namespace {

QString claimOf(const Campaign& campaign, const HeroEntry& entry) {
    const Name name = campaign.nameOf(entry.hero);
    if (entry.kind == HeroChange::Ransomed && entry.captivity)
        return fill(Text::tr("%1 was ransomed for %2"), name, amountText(campaign, entry.captivity->ransom, true));
    if (entry.kind == HeroChange::Raised)
        return fill(Text::tr("%1 came back to life"), name);
    if (entry.status == HeroStatus::Active)
        return fill(entry.kind == HeroChange::Escaped ? Text::tr("%1 escaped") : Text::tr("%1 was set free"), name);
    return fill(entry.status == HeroStatus::Dead ? Text::tr("%1 died") : Text::tr("%1 was held captive"), name);
}

/// Why the entry does not fit a hero in that state, or empty.
QString objectionTo(const HeroEntry& entry, HeroStatus status) {
    if (entry.battle || (!entry.status && !entry.captivity))
        return {};
    if (entry.kind == HeroChange::Raised)
        return status == HeroStatus::Dead ? QString() : Text::tr("had not died");
    if (status == HeroStatus::Dead)
        return Text::tr("was dead by then");
    const bool needsCaptive = entry.status.value_or(HeroStatus::Active) == HeroStatus::Active;
    return needsCaptive && status != HeroStatus::Captured ? Text::tr("was no captive") : QString();
}

void addMisfitsOf(const Campaign& campaign, HeroId hero, Day until, std::vector<Misfit>& misfits) {
    const auto add = [&](Day day, const QString& claim, const QString& objection, HeroEntryId entry, HeroPastId past) {
        if (day < until)
            misfits.push_back({hero, day, fill(Text::tr("%1 on %2, but %3."), claim, campaign.dateText(day), objection),
                               entry, past});
    };
    HeroStatus status = HeroStatus::Active;
    for (const HeroEntry* entry : entriesOf(campaign, hero)) {
        if (const QString objection = objectionTo(*entry, status); !objection.isEmpty())
            add(entry->day, claimOf(campaign, *entry), objection, entry->id, {});
        status = entry->statusAfter(status);
    }
    if (status != HeroStatus::Dead)
        return;
    for (const LifeEvent& event : lifeOf(campaign, hero)) {
        if (event.kind == LifeEvent::Kind::Levelled && conditionOf(campaign, hero, event.day - 1).status == status &&
            conditionOf(campaign, hero, event.day).status == status)
            add(event.day, event.text, Text::tr("was dead by then"), {}, event.past);
    }
}

QStringList flagWarnings(const Campaign& campaign) {
    QStringList lines;
    for (const Flag& flag : flagsIn(campaign))
        lines << (flag.battle ? fill(Text::tr("%1 will be flagged. %2"), campaign.nameOf(flag.battle), flag.text)
                              : flag.text);
    return lines;
}

/// What each account holds today, in words.
std::map<Account, QString> balancesIn(const Campaign& campaign) {
    const ArmyPositions positions(campaign);
    const SupplyAccounts supplies(positions);
    std::map<Account, QString> balances;
    for (const Account& account : supplies.accounts())
        balances[account] = amountText(campaign, supplies.balanceOf(account)->on(campaign.today()).value(),
                                       static_cast<bool>(account.faction));
    return balances;
}

} // namespace

std::vector<Misfit> misfitsIn(const Campaign& campaign) {
    Day reopened = never;
    for (const BattleRecord& battle : campaign.battles()) {
        if (battle.sequence != 0 && !battle.isDecided())
            reopened = std::min(reopened, battle.day);
    }
    std::set<HeroId> heroes;
    for (const HeroEntry& entry : campaign.heroLedger()) {
        if (entry.status || entry.captivity)
            heroes.insert(entry.hero);
    }
    std::vector<Misfit> misfits;
    for (const HeroId hero : heroes)
        addMisfitsOf(campaign, hero, reopened, misfits);
    return misfits;
}

std::vector<Misfit> newMisfits(const Campaign& before, const Campaign& after) {
    std::vector<Misfit> misfits = misfitsIn(after);
    for (const Misfit& old : misfits.empty() ? std::vector<Misfit>() : misfitsIn(before))
        std::erase_if(misfits, [&](const Misfit& one) { return one.entry == old.entry && one.past == old.past; });
    return misfits;
}

Status takeBack(Campaign& campaign, const std::vector<Misfit>& misfits) {
    for (const Misfit& misfit : misfits) {
        const LifeEvent::Kind kind = misfit.past ? LifeEvent::Kind::Levelled : LifeEvent::Kind::Freed;
        WL_TRY(removeLifeEvent(campaign, misfit.hero, {kind, misfit.day, {}, {}, misfit.past, misfit.entry}));
    }
    return {};
}

Consequences consequencesBetween(const Campaign& before, const Campaign& after) {
    const QString change = Text::tr("%1: %2 → %3");
    Consequences result{.misfits = newMisfits(before, after)};
    for (const Troop& troop : after.troops()) {
        const Count was = countOn(before, troop.id, before.today());
        if (const Count now = countOn(after, troop.id, after.today()); now != was)
            result.rosters << fill(change, fullNameOf(after, troop.id), was, now);
    }
    for (const Hero& hero : after.heroes()) {
        const HeroCondition was = conditionOf(before, hero.id, before.today());
        const HeroCondition now = conditionOf(after, hero.id, after.today());
        if (before.find(hero.id) && now != was)
            result.heroes << fill(change, after.nameOf(hero.id), conditionText(was, now), conditionText(now, was));
    }
    const std::map<Account, QString> balances = balancesIn(after);
    for (const auto& [account, was] : balancesIn(before)) {
        if (const auto now = balances.find(account); now == balances.end() || now->second != was)
            result.accounts << fill(change, nameOf(before, account), was,
                                    now == balances.end() ? Text::tr("nothing") : now->second);
    }
    const QStringList known = flagWarnings(before);
    result.warnings = flagWarnings(after);
    result.warnings.removeIf([&](const QString& line) { return known.contains(line); });
    const std::vector<BattleId> stillFlagged = flaggedBattles(after);
    for (const BattleId id : flaggedBattles(before)) {
        if (after.find(id) && !std::ranges::binary_search(stillFlagged, id))
            result.cleared << fill(Text::tr("%1 will no longer be flagged."), after.nameOf(id));
    }
    return result;
}

Result<Consequences> preview(const Campaign& campaign, const std::function<Status(Campaign&)>& edit) {
    Campaign after = campaign;
    WL_TRY(edit(after));
    return consequencesBetween(campaign, after);
}

} // namespace warledger
