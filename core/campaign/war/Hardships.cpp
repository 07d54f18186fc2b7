#include "core/campaign/war/Hardships.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Ledger.h"

#include <cmath>

namespace warledger {
namespace {

constexpr std::array bothWants{Want::Hunger, Want::Unpaid};

const HardshipRule& ruleFor(const Campaign& campaign, Want want) {
    return want == Want::Hunger ? campaign.settings().hardship.hunger : campaign.settings().hardship.unpaid;
}

/// The army goes short in the night after each of these days, so by a span's `ends` it has done so for its whole
/// length.
std::vector<DaySpan> daysInWant(const SupplyAccounts& supplies, ArmyId army, Want want) {
    return want == Want::Hunger ? supplies.wantOf({.army = army}) : supplies.unpaidDaysOf(army);
}

std::optional<DaySpan> spellOfWantOn(const SupplyAccounts& supplies, ArmyId army, Want want, Day day) {
    const std::vector<DaySpan> spans = daysInWant(supplies, army, want);
    const auto span = std::ranges::upper_bound(spans, day, {}, &DaySpan::ends);
    return span != spans.end() && span->begins <= day ? std::optional(*span) : std::nullopt;
}

Day settledUntil(const Campaign& campaign, ArmyId army, Want want) {
    Day last = earliestDay;
    for (const Hardship* hardship : campaign.table<Hardship>().of(army))
        last = hardship->want == want ? std::max(last, hardship->day) : last;
    return last;
}

/// How often the rule has struck in that spell by that day.
int turnsBy(const HardshipRule& rule, DaySpan span, Day day) {
    return (std::clamp(day, span.begins, span.ends) - span.begins) / rule.days;
}

int moraleLostSince(const Campaign& campaign, ArmyId army, Want want, Day since, Day day) {
    int lost = 0;
    for (const Hardship* hardship : campaign.table<Hardship>().of(army)) {
        if (hardship->want == want && since < hardship->day && hardship->day <= day)
            lost = std::min(lost + hardship->morale, limits::modifier);
    }
    return lost;
}

/// Nothing if it would cost nothing. The army's deserters are rounded once, and shared among its lines by their size.
std::optional<Consequence> consequenceOf(const Campaign& campaign, ArmyId army, Want want, DaySpan span, Day day,
                                         int turns) {
    const HardshipRule& rule = ruleFor(campaign, want);
    Consequence made{army, want, day, std::min(day, span.ends) - span.begins};
    const double share = 1 - std::pow(1 - rule.percent / 100.0, turns);
    const ArmyRoster roster = rosterOn(campaign, army, day);
    Count counted = 0;
    Count gone = 0;
    for (const RosterLine& line : roster.lines) {
        counted += line.troop.stats.mindless ? 0 : line.count;
        if (const Count more = std::llround(static_cast<double>(counted) * share) - gone; more > 0) {
            made.deserters.emplace_back(line.troop.id, more);
            gone += more;
        }
    }
    if (day < span.ends && roster.headcount > 0)
        made.morale = std::min(rule.morale * turns, limits::modifier);
    return gone > 0 || made.morale > 0 ? std::optional(made) : std::nullopt;
}

QString wantText(Want want, int days) {
    if (want == Want::Hunger)
        return days == 1 ? Text::tr("1 day without food") : fill(Text::tr("%1 days without food"), days);
    return days == 1 ? Text::tr("1 day without pay") : fill(Text::tr("%1 days without pay"), days);
}

std::vector<const TroopEntry*> desertionsOf(const Campaign& campaign, const Hardship& hardship) {
    std::vector<const TroopEntry*> entries;
    for (const Troop* troop : campaign.troops().of(hardship.army)) {
        std::ranges::copy_if(campaign.troopLedger().of(troop->id), std::back_inserter(entries),
                             [&](const TroopEntry* entry) {
                                 return entry->sequence == hardship.sequence && entry->kind == TroopChange::Deserted;
                             });
    }
    return entries;
}

} // namespace

std::vector<Consequence> consequencesBy(const SupplyAccounts& supplies, ArmyId army, Day day) {
    const Campaign& campaign = supplies.positions().campaign();
    std::vector<Consequence> open;
    for (const Want want : bothWants) {
        const HardshipRule& rule = ruleFor(campaign, want);
        if (!rule)
            continue;
        const Day settled = settledUntil(campaign, army, want);
        // Two spells that both reach the rule's days end at least that far apart, so only one can still be open.
        for (const DaySpan& span : daysInWant(supplies, army, want)) {
            const int turns = turnsBy(rule, span, day) - turnsBy(rule, span, settled);
            if (turns <= 0 || day >= span.ends + rule.days)
                continue;
            if (const std::optional<Consequence> made = consequenceOf(campaign, army, want, span, day, turns))
                open.push_back(*made);
        }
    }
    return open;
}

std::vector<Consequence> consequencesAfter(const SupplyAccounts& supplies, ArmyId army, Day day) {
    const Campaign& campaign = supplies.positions().campaign();
    std::vector<Consequence> coming;
    for (const Want want : bothWants) {
        const HardshipRule& rule = ruleFor(campaign, want);
        if (!rule)
            continue;
        const Day after = std::max(day, settledUntil(campaign, army, want));
        for (const DaySpan& span : daysInWant(supplies, army, want)) {
            const Day next = span.begins + (turnsBy(rule, span, after) + 1) * rule.days;
            if (next > std::min(span.ends, latestDay))
                continue;
            if (const std::optional<Consequence> made = consequenceOf(campaign, army, want, span, next, 1)) {
                coming.push_back(*made);
                break;
            }
        }
    }
    return coming;
}

QString describe(const Campaign& campaign, const Consequence& consequence) {
    Count gone = 0;
    for (const auto& [troop, count] : consequence.deserters)
        gone += count;
    const QString desertion = gone == 1 ? Text::tr("1 deserts") : fill(Text::tr("%1 desert"), gone);
    const QString fall = fill(Text::tr("morale falls by %1"), consequence.morale);
    return fill("%1, %2: %3", campaign.nameOf(consequence.army), wantText(consequence.want, consequence.daysInWant),
                gone == 0                 ? fall
                : consequence.morale == 0 ? desertion
                                          : fill(Text::tr("%1 and %2"), desertion, fall));
}

Status suffer(Campaign& campaign, const Consequence& consequence) {
    if (!campaign.find(consequence.army))
        return noLongerThere();
    if (!consequence.deserters.empty() && isInBattle(campaign, consequence.army, BattleStatus::UnderWay))
        return fail(fill(Text::tr("%1 is in a battle. Apply its aftermath first."), campaign.nameOf(consequence.army)));
    const qint64 sequence = campaign.nextSequence();
    for (const auto& [troop, count] : consequence.deserters) {
        if (!campaign.find(troop) || count > countOn(campaign, troop, consequence.day))
            return noLongerThere();
        campaign.put(TroopEntry{.troop = troop,
                                .day = consequence.day,
                                .sequence = sequence,
                                .kind = TroopChange::Deserted,
                                .change = -count,
                                .note = wantText(consequence.want, consequence.daysInWant)});
        settleLedger(campaign, troop);
    }
    campaign.put(Hardship{{}, consequence.army, consequence.day, consequence.want, consequence.morale, sequence});
    return {};
}

Status waveAway(Campaign& campaign, const Consequence& consequence) {
    return suffer(campaign, {consequence.army, consequence.want, consequence.day});
}

Status takeBack(Campaign& campaign, HardshipId hardship) {
    const Campaign before = campaign;
    const Hardship* row = before.table<Hardship>().find(hardship);
    if (!row)
        return noLongerThere();
    for (const TroopEntry* entry : desertionsOf(before, *row)) {
        campaign.erase<TroopEntry>(entry->id);
        settleLedger(campaign, entry->troop);
    }
    campaign.erase<Hardship>(hardship);
    return {};
}

QString describe(const Campaign& campaign, const Hardship& hardship) {
    Count gone = 0;
    for (const TroopEntry* entry : desertionsOf(campaign, hardship))
        gone -= entry->change;
    const QString deserters = gone == 1 ? Text::tr("1 deserter") : fill(Text::tr("%1 deserters"), gone);
    const QString morale = fill(Text::tr("%1 morale"), hardship.morale);
    QString lost = gone > 0 ? deserters : Text::tr("nothing");
    if (hardship.morale > 0)
        lost = gone > 0 ? fill(Text::tr("%1 and %2"), deserters, morale) : morale;
    return fill(hardship.want == Want::Hunger ? Text::tr("Hunger cost %1 %2") : Text::tr("Unpaid wages cost %1 %2"),
                campaign.nameOf(hardship.army), lost);
}

int moraleLostOn(const SupplyAccounts& supplies, const std::vector<ArmyId>& armies, Want want, Day day) {
    const Campaign& campaign = supplies.positions().campaign();
    Count soldiers = 0;
    Count lost = 0;
    for (const ArmyId army : armies) {
        const Count headcount = rosterOn(campaign, army, day).headcount;
        soldiers += headcount;
        if (const std::optional<DaySpan> span = spellOfWantOn(supplies, army, want, day))
            lost += headcount * moraleLostSince(campaign, army, want, span->begins, day);
    }
    return soldiers > 0 ? static_cast<int>(divideRounded(lost, soldiers)) : 0;
}

Status bringHardships(const Campaign& campaign, Battle& battle, Day day) {
    if (campaign.table<Hardship>().isEmpty())
        return {};
    const ArmyPositions positions(campaign);
    const SupplyAccounts supplies(positions);
    std::vector<Action> modifiers;
    for (const Side side : bothSides) {
        for (const Want want : bothWants) {
            const action::AddModifier fall{
                .label = want == Want::Hunger ? Text::tr("hunger") : Text::tr("unpaid wages"),
                .what = Modified::Morale,
                .side = side,
                .value = -moraleLostOn(supplies, battle.setup().sides[side].armies, want, day)};
            // A system that has no morale refuses it.
            if (fall.value != 0 && battle.check(fall))
                modifiers.emplace_back(fall);
        }
    }
    return modifiers.empty() ? Status() : battle.act(modifiers);
}

QStringList remarksOnWant(const SupplyAccounts& supplies, ArmyId army, Day day) {
    const Campaign& campaign = supplies.positions().campaign();
    const std::vector<Consequence> open = consequencesBy(supplies, army, day);
    QStringList remarks;
    for (const Want want : bothWants) {
        const std::optional<DaySpan> span = spellOfWantOn(supplies, army, want, day);
        const int lost = span ? moraleLostSince(campaign, army, want, span->begins, day) : 0;
        const auto unsettled = std::ranges::find(open, want, &Consequence::want);
        if (unsettled != open.end())
            remarks << fill(Text::tr("%1, once you apply that under Coming up."), describe(campaign, *unsettled));
        else if (span && span->begins < day)
            remarks << fill("%1: %2%3.", campaign.nameOf(army), wantText(want, day - span->begins),
                            lost > 0 ? fill(Text::tr(", morale %1"), signedText(-lost)) : QString());
    }
    return remarks;
}

} // namespace warledger
