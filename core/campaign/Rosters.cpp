#include "core/campaign/Rosters.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Muster.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Retirements.h"

#include <QRegularExpression>

namespace warledger {
namespace {

std::optional<Decimal> worthByName(const QString& name) {
    static const QRegularExpression raw("\\b(militia|lev(y|ies))", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression seasoned("\\bveteran", QRegularExpression::CaseInsensitiveOption);
    if (name.contains(seasoned))
        return Decimal::whole(2);
    if (name.contains(raw))
        return Decimal::fromScaled(Decimal::scale / 2);
    return std::nullopt;
}

void enter(Campaign& campaign, const Movement& movement, TroopChange kind, Count change, BattleId battle = {}) {
    campaign.put(TroopEntry{.troop = movement.troop,
                            .day = movement.day,
                            .sequence = campaign.nextSequence(),
                            .kind = kind,
                            .change = change,
                            .battle = battle,
                            .note = movement.note});
    settleLedger(campaign, movement.troop);
}

void enterPair(Campaign& campaign, const Movement& movement, TroopChange kind, TroopId to) {
    TroopEntry entry{.troop = movement.troop,
                     .day = movement.day,
                     .sequence = campaign.nextSequence(),
                     .kind = kind,
                     .change = -movement.count,
                     .other = to,
                     .note = movement.note};
    campaign.put(entry);
    std::swap(entry.troop, entry.other);
    entry.change = movement.count;
    campaign.put(entry);
    settleLedger(campaign, movement.troop);
    settleLedger(campaign, to);
}

Status checkMovement(const Campaign& campaign, const Movement& movement) {
    if (!campaign.find(movement.troop))
        return noLongerThere();
    WL_TRY(validateDay(movement.day));
    if (movement.count < 1)
        return fail(Text::tr("The number must be at least 1."));
    return validateCount(movement.count);
}

Status checkDeparture(const Campaign& campaign, const Movement& movement) {
    WL_TRY(checkMovement(campaign, movement));
    if (const Count present = countOn(campaign, movement.troop, movement.day); movement.count > present)
        return fail(fill(Text::tr("%1: the roster has only %2 on %3."), campaign.nameOf(movement.troop), present,
                         campaign.dateText(movement.day)));
    return {};
}

/// The entry, and the other half of its pair if it has one.
Result<std::vector<TroopEntry>> editableEntries(const Campaign& campaign, TroopEntryId id) {
    const TroopEntry* entry = campaign.troopLedger().find(id);
    if (!entry)
        return noLongerThere();
    if (!isEditable(*entry))
        return fail(entry->battle ? Text::tr("This entry comes from a battle. Reopen the battle to change it.")
                                  : Text::tr("This entry follows from others, and changes with them."));
    std::vector<TroopEntry> entries{*entry};
    for (const TroopEntry* half : campaign.troopLedger().of(entry->other)) {
        if (half->sequence == entry->sequence && half->kind == entry->kind)
            entries.push_back(*half);
    }
    return entries;
}

} // namespace

const QStringList& armyColours() {
    static const QStringList colours{"#b23a2e", "#2f6aa3", "#3f7d47", "#c07f1b", "#7a4b9c",
                                     "#1f8a8a", "#b0477f", "#6f5a3c", "#56657a", "#85891f"};
    return colours;
}

const Army* armyNamed(const Campaign& campaign, const QString& name) {
    for (const Army& army : campaign.armies()) {
        if (isSameName(army.name, name) && !isRetired(campaign, army.id))
            return &army;
    }
    return nullptr;
}

Result<ArmyId> addArmy(Campaign& campaign, const QString& name) {
    return addArmy(campaign, {.name = name}, {});
}

Result<ArmyId> addArmy(Campaign& campaign, Army army, const QString& faction) {
    army.name = army.name.trimmed();
    WL_TRY(validateName(army.name));
    if (const Army* namesake = armyNamed(campaign, army.name))
        return fail(fill(Text::tr("There is already an army called %1."), namesake->name));
    const auto wearers = [&](const QString& colour) {
        return std::ranges::count(campaign.armies(), colour, &Army::colour);
    };
    if (army.colour.isEmpty())
        army.colour = *std::ranges::min_element(armyColours(), {}, wearers);
    const ArmyId id = campaign.put(std::move(army));
    WL_TRY(setFaction(campaign, id, faction, always));
    return id;
}

Result<TroopDraft> parseTroopLine(const QString& text) {
    static const QString number = R"((?<count>[-−]?(?:\d{1,3}(?:[, ]\d{3})+|\d+(?:[.,]\d+)?)))";
    static const QRegularExpression countFirst('^' + number + "(?: ?[x×])? (?<name>.+)$");
    static const QRegularExpression countLast("^(?<name>.+?)[:,]? (?:[x×] ?)?" + number + '$');
    static const QRegularExpression grouping(R"([, ](?=\d{3}\b))");
    const QString line = text.simplified();
    QRegularExpressionMatch match = countFirst.match(line);
    if (!match.hasMatch())
        match = countLast.match(line);
    if (!match.hasMatch())
        return fail(Text::tr("Type a number and a name, such as \"40 militia\"."));
    TroopDraft draft{match.captured("name")};
    bool isWhole = false;
    draft.count = match.captured("count").remove(grouping).toLongLong(&isWhole);
    if (!isWhole || draft.count < 0 || draft.count > limits::count)
        return fail(fill(Text::tr("The count must be a whole number from 0 to %1."), limits::count));
    WL_TRY(validateName(draft.name));
    draft.name[0] = draft.name.at(0).toUpper();
    draft.stats.worth = worthByName(draft.name).value_or(draft.stats.worth);
    return draft;
}

Result<TroopId> lineFor(Campaign& campaign, ArmyId army, const QString& name, const TroopStats& stats) {
    if (!campaign.find(army))
        return noLongerThere();
    WL_TRY(validateName(name));
    WL_TRY(validate(stats));
    QStringList taken;
    QString wanted = name;
    for (const Troop* troop : campaign.troops().of(army)) {
        if (troop->retired || troop->mergedInto)
            continue;
        // "Militia 2" is what an earlier call made of a second kind of "Militia".
        if (troop->stats == stats &&
            (isSameName(troop->name, name) ||
             (troop->name.section(' ', -1).toInt() > 1 && isSameName(troop->name.section(' ', 0, -2), name) &&
              taken.contains(name, Qt::CaseInsensitive))))
            return troop->id;
        if (isSameName(troop->name, name))
            wanted = troop->name;
        taken << troop->name;
    }
    if (taken.size() >= limits::troops)
        return fail(fill(Text::tr("An army can have %1 troop lines at most."), limits::troops));
    return campaign.put(Troop{.army = army, .name = unusedName(wanted, taken), .stats = stats});
}

Result<TroopId> lineLike(Campaign& campaign, ArmyId army, const Troop& model, Day day) {
    const qsizetype linesBefore = campaign.troops().size();
    const Result<TroopId> id = lineFor(campaign, army, model.name, model.stats);
    if (id && campaign.troops().size() > linesBefore) {
        Troop made = *campaign.find(*id);
        made.hidden = model.hidden;
        campaign.put(made);
        WL_TRY(copyRates(campaign, model.id, *id, day));
    }
    return id;
}

Result<TroopId> addTroop(Campaign& campaign, ArmyId army, const TroopDraft& draft) {
    WL_TRY(validateCount(draft.count));
    const Result<TroopId> id = lineFor(campaign, army, draft.name.trimmed(), draft.stats);
    WL_TRY(id);
    const Movement arrival{*id, draft.count, campaign.today()};
    if (campaign.troopLedger().of(*id).empty())
        enter(campaign, arrival, TroopChange::Mustered, draft.count);
    else if (draft.count > 0)
        WL_TRY(reinforce(campaign, arrival));
    return id;
}

Status setCount(Campaign& campaign, TroopId troop, Count count) {
    if (!campaign.find(troop))
        return noLongerThere();
    WL_TRY(validateCount(count));
    const Day today = campaign.today();
    const Count change = count - countOn(campaign, troop, today);
    std::vector<const TroopEntry*> entries = entriesOf(campaign, troop);
    const bool isNew = entries.empty();
    if (entries.size() == 1 && entries.front()->kind == TroopChange::Mustered && !hasPast(campaign, troop)) {
        TroopEntry muster = *entries.front();
        muster.change = count;
        muster.day = std::min(muster.day, today);
        campaign.put(muster);
        return {};
    }
    std::erase_if(entries, [today](const TroopEntry* entry) { return entry->day > today; });
    if (!entries.empty() && entries.back()->day == today && entries.back()->kind == TroopChange::Adjusted) {
        TroopEntry adjustment = *entries.back();
        adjustment.change += change;
        if (adjustment.change == 0)
            campaign.erase<TroopEntry>(adjustment.id);
        else
            campaign.put(adjustment);
        settleLedger(campaign, troop);
    } else if (change != 0) {
        enter(campaign, {troop, count, today}, isNew ? TroopChange::Mustered : TroopChange::Adjusted, change);
    }
    return {};
}

Status reinforce(Campaign& campaign, const Movement& movement) {
    WL_TRY(checkMovement(campaign, movement));
    WL_TRY(validateCount(countOn(campaign, movement.troop, movement.day) + movement.count));
    enter(campaign, movement, TroopChange::Reinforced, movement.count);
    return {};
}

Status recruit(Campaign& campaign, const Movement& movement, Decimal cost) {
    WL_TRY(reinforce(campaign, movement));
    if (cost == Decimal())
        return {};
    const qint64 sequence =
        std::ranges::max(campaign.troopLedger().of(movement.troop), {}, &TroopEntry::sequence)->sequence;
    const FactionId payer = factionOf(campaign, campaign.find(movement.troop)->army, movement.day);
    const QString who = toText(movement.count) + ' ' + fullNameOf(campaign, movement.troop);
    WL_TRY(enterDealing(campaign, {EntryKind::Recruiting, cost, {.faction = payer}, {}, movement.day, who}, sequence));
    return {};
}

Status desert(Campaign& campaign, const Movement& movement) {
    WL_TRY(checkDeparture(campaign, movement));
    enter(campaign, movement, TroopChange::Deserted, -movement.count);
    return {};
}

Result<TroopId> promote(Campaign& campaign, const Movement& movement, const QString& toName,
                        std::optional<Decimal> worth) {
    WL_TRY(checkDeparture(campaign, movement));
    Troop model = *campaign.find(movement.troop);
    if (isSameName(model.name, toName))
        return fail(Text::tr("Promote them to a different line."));
    model.name = toName.trimmed();
    model.stats.worth = worth.value_or(worthByName(toName).value_or(std::max(model.stats.worth, Decimal::whole(1))));
    for (const Troop* troop : campaign.troops().of(model.army)) {
        if (!troop->retired && isSameName(troop->name, toName))
            model.stats = troop->stats;
    }
    const Result<TroopId> to = lineLike(campaign, model.army, model, movement.day);
    WL_TRY(to);
    if (*to == movement.troop)
        return fail(Text::tr("Promote them to a different line."));
    enterPair(campaign, movement, TroopChange::Promoted, *to);
    return to;
}

Result<TroopId> transfer(Campaign& campaign, const Movement& movement, ArmyId to) {
    WL_TRY(checkDeparture(campaign, movement));
    const Troop from = *campaign.find(movement.troop);
    if (from.army == to)
        return fail(Text::tr("Transfer them to a different army."));
    const Result<TroopId> line = lineLike(campaign, to, from, movement.day);
    WL_TRY(line);
    enterPair(campaign, movement, TroopChange::Transferred, *line);
    return line;
}

Status bringBack(Campaign& campaign, const Movement& movement, TroopChange kind) {
    WL_TRY(checkMovement(campaign, movement));
    if (!isReturn(kind))
        return fail(Text::tr("Only the wounded, the captured and the scattered can return."));
    // A return keeps the battle that it makes good, so that it goes when that battle is reopened.
    std::map<BattleId, Count> undated;
    std::vector<TroopEntry> expected;
    for (const TroopEntry* entry : entriesOf(campaign, movement.troop)) {
        if (entry->kind == lossBehind(kind) && entry->day <= movement.day) {
            undated[entry->battle] -= entry->change;
        } else if (entry->kind == kind && undated.contains(entry->battle)) {
            undated[entry->battle] -= entry->change;
            if (entry->day > movement.day)
                expected.push_back(*entry);
        }
    }
    Count left = movement.count;
    const auto take = [&](Count away, BattleId battle) {
        const Count taken = std::min(left, away);
        if (taken > 0)
            enter(campaign, movement, kind, taken, battle);
        left -= taken;
        return taken;
    };
    for (const auto& [battle, away] : undated)
        take(away, battle);
    for (TroopEntry& entry : expected) {
        entry.change -= take(entry.change, entry.battle);
        if (entry.change == 0)
            campaign.erase<TroopEntry>(entry.id);
        else
            campaign.put(entry);
    }
    if (left > 0)
        return fail(fill(Text::tr("%1: only %2 can return on %3."), campaign.nameOf(movement.troop),
                         movement.count - left, campaign.dateText(movement.day)));
    settleLedger(campaign, movement.troop);
    return {};
}

bool isEditable(const TroopEntry& entry) {
    return entry.kind != TroopChange::Merged && entry.kind != TroopChange::Shortfall &&
           (!entry.battle || isReturn(entry.kind));
}

Status redateEntry(Campaign& campaign, TroopEntryId entry, Day day) {
    WL_TRY(validateDay(day));
    Result<std::vector<TroopEntry>> entries = editableEntries(campaign, entry);
    WL_TRY(entries);
    for (TroopEntry& half : *entries) {
        if (const BattleRecord* battle = campaign.find(half.battle); battle && day < battle->day)
            return fail(fill(Text::tr("They cannot return before the battle, on %1."), campaign.dateText(battle->day)));
        half.day = day;
        campaign.put(half);
        movePayment(campaign, half.sequence, day);
    }
    for (const TroopEntry& half : *entries)
        settleLedger(campaign, half.troop);
    return {};
}

Status removeEntry(Campaign& campaign, TroopEntryId entry) {
    const Result<std::vector<TroopEntry>> entries = editableEntries(campaign, entry);
    WL_TRY(entries);
    for (const TroopEntry& half : *entries) {
        campaign.erase<TroopEntry>(half.id);
        movePayment(campaign, half.sequence, std::nullopt);
    }
    for (const TroopEntry& half : *entries)
        settleLedger(campaign, half.troop);
    return {};
}

} // namespace warledger
