#include "core/campaign/Ledger.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"

namespace warledger {
namespace {

/// Among entries made together: arrivals on the field, what was missing, the events, then what a merger passes on.
int rankOf(const TroopEntry& entry) {
    if (entry.kind == TroopChange::Reinforced && entry.battle)
        return 0;
    if (entry.kind == TroopChange::Shortfall)
        return 1;
    if (entry.kind == TroopChange::Merged)
        return entry.change > 0 ? 3 : 4;
    return 2;
}

bool comesFirst(const TroopEntry* a, const TroopEntry* b) {
    return std::tuple(a->day, a->sequence, rankOf(*a), a->id) < std::tuple(b->day, b->sequence, rankOf(*b), b->id);
}

bool isDerived(const TroopEntry& entry) {
    return entry.kind == TroopChange::Shortfall || (entry.kind == TroopChange::Merged && entry.change < 0);
}

void tally(Losses& away, const TroopEntry& entry) {
    const TroopChange kind = isReturn(entry.kind) ? lossBehind(entry.kind) : entry.kind;
    if (kind == TroopChange::Dead)
        away.dead -= entry.change;
    else if (kind == TroopChange::Wounded)
        away.wounded -= entry.change;
    else if (kind == TroopChange::Captured)
        away.captured -= entry.change;
    else if (kind == TroopChange::Scattered)
        away.scattered -= entry.change;
}

QString describeInBattle(const TroopEntry& entry, const QString& battle) {
    switch (entry.kind) {
    case TroopChange::Dead:
        return fill(entry.change == 0 ? Text::tr("Fought at %1, none killed") : Text::tr("Killed at %1"), battle);
    case TroopChange::Wounded: return fill(Text::tr("Wounded at %1"), battle);
    case TroopChange::Captured: return fill(Text::tr("Captured at %1"), battle);
    case TroopChange::Scattered: return fill(Text::tr("Scattered at %1"), battle);
    case TroopChange::Recovered: return fill(Text::tr("Recovered from wounds taken at %1"), battle);
    case TroopChange::Released: return fill(Text::tr("Back from captivity after %1"), battle);
    case TroopChange::Regrouped: return fill(Text::tr("Regrouped after %1"), battle);
    case TroopChange::Shortfall:
        return fill(Text::tr("Shortfall: %1 more fought at %2 than the roster had"), entry.involved, battle);
    default: return fill(Text::tr("Joined at %1"), battle);
    }
}

} // namespace

bool isSameName(const QString& a, const QString& b) {
    return QStringView(a).trimmed().compare(QStringView(b).trimmed(), Qt::CaseInsensitive) == 0;
}

tl::unexpected<Error> noLongerThere() {
    return fail(Text::tr("That is no longer in the campaign."));
}

bool isLoss(TroopChange kind) {
    return kind >= TroopChange::Dead && kind <= TroopChange::Scattered;
}

TroopChange lossBehind(TroopChange kind) {
    if (kind == TroopChange::Recovered)
        return TroopChange::Wounded;
    return kind == TroopChange::Released ? TroopChange::Captured : TroopChange::Scattered;
}

Name fullNameOf(const Campaign& campaign, TroopId troop) {
    const Troop* line = campaign.find(troop);
    if (!line)
        return {};
    const Name name = campaign.nameOf(troop);
    const Name army = campaign.nameOf(line->army);
    const QString pattern = Text::tr("%1 of %2");
    return Name::phrase(fill(pattern, line->name, army), fillClause(pattern, name, army), name.isPlural());
}

std::vector<const TroopEntry*> entriesOf(const Campaign& campaign, TroopId troop) {
    std::vector<const TroopEntry*> entries = campaign.troopLedger().of(troop);
    std::ranges::sort(entries, comesFirst);
    return entries;
}

Count countOn(const Campaign& campaign, TroopId troop, Day day) {
    Count count = 0;
    for (const TroopEntry* entry : campaign.troopLedger().of(troop))
        count += entry->day <= day ? entry->change : 0;
    return count;
}

ArmyRoster rosterOn(const Campaign& campaign, ArmyId army, Day day) {
    ArmyRoster roster;
    for (const Troop* troop : campaign.troops().of(army)) {
        RosterLine line{*troop};
        bool mustered = false;
        for (const TroopEntry* entry : campaign.troopLedger().of(troop->id)) {
            if (entry->day > day)
                continue;
            mustered = true;
            line.count += entry->change;
            tally(line.away, *entry);
        }
        if ((troop->isClosedOn(day) && line.count == 0) || (!mustered && day < campaign.today()))
            continue;
        roster.headcount += line.count;
        roster.strength += line.strength();
        roster.lines.push_back(std::move(line));
    }
    return roster;
}

std::vector<LedgerLine> ledgerOf(const Campaign& campaign, ArmyId army) {
    std::vector<const TroopEntry*> entries;
    for (const Troop* troop : campaign.troops().of(army))
        std::ranges::copy(campaign.troopLedger().of(troop->id), std::back_inserter(entries));
    std::ranges::sort(entries, comesFirst);
    std::vector<LedgerLine> lines;
    lines.reserve(entries.size());
    std::map<TroopId, Count> balances;
    Count headcount = 0;
    for (const TroopEntry* entry : entries) {
        headcount += entry->change;
        lines.push_back({*entry, balances[entry->troop] += entry->change, headcount});
    }
    return lines;
}

QString label(TroopChange kind) {
    static constexpr std::array names{QT_TRANSLATE_NOOP("Text", "Mustered"),    QT_TRANSLATE_NOOP("Text", "Reinforced"),
                                      QT_TRANSLATE_NOOP("Text", "Adjusted"),    QT_TRANSLATE_NOOP("Text", "Deserted"),
                                      QT_TRANSLATE_NOOP("Text", "Disbanded"),   QT_TRANSLATE_NOOP("Text", "Promoted"),
                                      QT_TRANSLATE_NOOP("Text", "Transferred"), QT_TRANSLATE_NOOP("Text", "Merged"),
                                      QT_TRANSLATE_NOOP("Text", "Dead"),        QT_TRANSLATE_NOOP("Text", "Wounded"),
                                      QT_TRANSLATE_NOOP("Text", "Captured"),    QT_TRANSLATE_NOOP("Text", "Scattered"),
                                      QT_TRANSLATE_NOOP("Text", "Recovered"),   QT_TRANSLATE_NOOP("Text", "Released"),
                                      QT_TRANSLATE_NOOP("Text", "Regrouped"),   QT_TRANSLATE_NOOP("Text", "Shortfall")};
    return Text::tr(names.at(static_cast<std::size_t>(kind)));
}

QString describe(const Campaign& campaign, const TroopEntry& entry) {
    if (entry.battle)
        return describeInBattle(entry, campaign.nameOf(entry.battle));
    if (entry.kind == TroopChange::Shortfall)
        return fill(Text::tr("Shortfall: %1 more left than the roster had"), entry.involved);
    const Troop* other = campaign.find(entry.other);
    if (!other)
        return label(entry.kind);
    const bool leaves = entry.change < 0;
    if (entry.kind == TroopChange::Promoted)
        return fill(leaves ? Text::tr("Promoted to %1") : Text::tr("Promoted from %1"), campaign.nameOf(other->id));
    const Name army = campaign.nameOf(other->army);
    if (entry.kind == TroopChange::Merged)
        return fill(leaves ? Text::tr("Merged into %1") : Text::tr("Merged from %1"), army);
    return fill(leaves ? Text::tr("Transferred to %1") : Text::tr("Transferred from %1"), army);
}

std::vector<TroopEntry> returnsDue(const Campaign& campaign, Day after, Day until) {
    std::vector<TroopEntry> due;
    for (const TroopEntry& entry : campaign.troopLedger()) {
        if (isReturn(entry.kind) && entry.day > after && entry.day <= until)
            due.push_back(entry);
    }
    std::ranges::sort(due, [](const TroopEntry& a, const TroopEntry& b) { return comesFirst(&a, &b); });
    return due;
}

std::vector<TroopEntry> derivedEntries(const Campaign& campaign, TroopId troop) {
    const Troop& line = *campaign.find(troop);
    std::vector<const TroopEntry*> given = entriesOf(campaign, troop);
    std::erase_if(given, [](const TroopEntry* entry) { return isDerived(*entry); });

    using Moment = std::pair<Day, qint64>;
    std::vector<TroopEntry> derived;
    Count balance = 0;
    const auto passOn = [&](Moment when) {
        if (line.mergedInto && balance > 0)
            derived.push_back({.troop = troop,
                               .day = when.first,
                               .sequence = when.second,
                               .kind = TroopChange::Merged,
                               .change = -std::exchange(balance, 0),
                               .other = line.mergedInto});
    };
    const Moment merger(line.mergedOn, line.sequence);
    for (auto next = given.begin(); next != given.end();) {
        const TroopEntry& first = **next;
        const Moment now(first.day, first.sequence);
        if (now > merger)
            passOn(merger);
        Count available = balance;
        Count fielded = 0;
        Count lowest = 0;
        BattleId battle;
        for (; next != given.end() && Moment((*next)->day, (*next)->sequence) == now; ++next) {
            const TroopEntry& entry = **next;
            available += rankOf(entry) == 0 ? entry.change : 0;
            if (entry.kind == TroopChange::Dead) {
                fielded += entry.involved;
                battle = entry.battle;
            }
            balance += entry.change;
            lowest = std::min(lowest, balance);
        }
        if (const Count missing = std::max(-lowest, fielded - available); missing > 0)
            derived.push_back({.troop = troop,
                               .day = now.first,
                               .sequence = now.second,
                               .kind = TroopChange::Shortfall,
                               .change = -lowest,
                               .involved = missing,
                               .battle = battle});
        balance -= lowest;
        if (now >= merger)
            passOn(now);
    }
    passOn(merger);
    return derived;
}

bool isSettled(const Campaign& campaign, TroopId troop) {
    std::vector<TroopEntry> present;
    for (const TroopEntry* entry : entriesOf(campaign, troop)) {
        if (isDerived(*entry))
            present.emplace_back(*entry).id = {};
    }
    return present == derivedEntries(campaign, troop);
}

void settleLedger(Campaign& campaign, TroopId troop) {
    // What a merged line passes on changes the next one's ledger in turn.
    while (campaign.find(troop) && !isSettled(campaign, troop)) {
        const TroopId successor = campaign.find(troop)->mergedInto;
        std::vector<TroopEntryId> stale;
        for (const TroopEntry* entry : campaign.troopLedger().of(troop)) {
            if (isDerived(*entry))
                stale.push_back(entry->id);
        }
        for (const TroopEntry* entry : campaign.troopLedger().of(successor)) {
            if (entry->kind == TroopChange::Merged && entry->other == troop)
                stale.push_back(entry->id);
        }
        for (const TroopEntryId id : stale)
            campaign.erase<TroopEntry>(id);
        for (TroopEntry entry : derivedEntries(campaign, troop)) {
            campaign.put(entry);
            if (entry.kind == TroopChange::Merged) {
                std::swap(entry.troop, entry.other);
                entry.change = -entry.change;
                campaign.put(entry);
            }
        }
        troop = successor;
    }
}

QString shortfallText(const Campaign& campaign, const TroopEntry& shortfall) {
    const QString line = fullNameOf(campaign, shortfall.troop);
    if (shortfall.battle)
        return fill(Text::tr("%1: %2 more took the field than the roster had."), line, shortfall.involved);
    return fill(Text::tr("%1: %2 more left on %3 than the roster had."), line, shortfall.involved,
                campaign.dateText(shortfall.day));
}

} // namespace warledger
