#include "core/campaign/war/Due.h"

#include "core/base/Text.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Letters.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Retirements.h"
#include "core/campaign/war/Sieges.h"

#include <QHash>

#include <deque>
#include <set>

namespace warledger {
namespace {

/// The day on which rest next brings a hurt hero back to full hp, counting the wounds and the death that are dated
/// ahead.
std::optional<Day> dayOfFullHp(const Campaign& campaign, HeroId hero) {
    const int rate = campaign.settings().recovery.hpPerDay;
    if (rate <= 0)
        return std::nullopt;
    Day day = campaign.today();
    const int full = heroOn(campaign, hero, day).stats.maxHp;
    qint64 missing = full - conditionOf(campaign, hero, day).supplies.hp;
    const auto healed = [&] { return static_cast<Day>(day + (missing + rate - 1) / rate); };
    for (const HeroEntry* entry : entriesOf(campaign, hero)) {
        if (entry->day <= campaign.today())
            continue;
        if (missing > 0 && healed() <= entry->day)
            break;
        missing =
            std::clamp<qint64>(std::max<qint64>(0, missing - qint64{rate} * (entry->day - day)) - entry->hp, 0, full);
        day = entry->day;
    }
    if (missing <= 0 || conditionOf(campaign, hero, healed()).status == HeroStatus::Dead)
        return std::nullopt;
    return healed();
}

class DueList {
public:
    /// With `open`, what began by `after` and is still unsettled on the next day is listed too.
    DueList(const SupplyAccounts& supplies, Day after, Day until, int repeats, bool open)
        : m_supplies(supplies), m_campaign(supplies.positions().campaign()), m_after(after), m_until(until),
          m_open(open) {
        addTroops();
        addHeroes();
        addArrivals();
        addAccounts();
        addSupplyLines();
        addHardships();
        addFactions();
        addBattles();
        for (const Letter& letter : m_campaign.table<Letter>()) {
            if (isDue(letter.arrives))
                m_due.push_back({.day = letter.arrives,
                                 .kind = DueKind::Letter,
                                 .text = describeArrival(m_campaign, letter),
                                 .stops = !letter.lost,
                                 .hero = letter.reader(),
                                 .letter = letter.id});
        }
        for (const Reminder& reminder : m_campaign.table<Reminder>()) {
            // Today's time is not the next one.
            const int most = repeats + (open && reminder.day <= after + 1 ? 1 : 0);
            std::vector<Day> times = timesOf(m_campaign.settings().calendar, reminder, after, until, most);
            if (std::ssize(times) > repeats && times.front() > after + 1)
                times.pop_back();
            for (const Day day : times)
                m_due.push_back({day, DueKind::Reminder, reminder.text, reminder.stops, {}, {}, {}, {}, reminder.id});
        }
    }

    std::vector<Due> sorted() && {
        // What mostly decides the order is kept apart, so that sorting seldom has to visit the items themselves.
        std::vector<std::pair<std::tuple<Day, DueKind, ArmyId>, Due*>> order;
        order.reserve(m_due.size());
        for (Due& due : m_due)
            order.push_back({{due.day, due.kind, due.army}, &due});
        std::ranges::sort(order, {}, [](const auto& item) { return std::tie(item.first, item.second->text); });
        std::vector<Due> list;
        list.reserve(order.size());
        for (const auto& [key, due] : order)
            list.push_back(std::move(*due));
        return list;
    }

private:
    bool isDue(Day day) const { return day > m_after && day <= m_until; }

    bool isStillOpen(DaySpan span) const { return m_open && span.begins <= m_after && span.ends > m_after + 1; }

    QString lineAbout(ArmyId army, const QString& words) const {
        return fill("%1: %2", m_campaign.find(army)->name, words);
    }

    /// One line for each army, day and kind of entry.
    void addTroops() {
        std::map<std::tuple<Day, ArmyId, TroopChange>, std::map<TroopId, Count>> groups;
        for (const TroopEntry& entry : m_campaign.troopLedger()) {
            const bool isExpected = entry.kind == TroopChange::Reinforced && !entry.battle;
            if (!isDue(entry.day) || !(isReturn(entry.kind) || isExpected))
                continue;
            const Troop* line = m_campaign.find(entry.troop);
            while (line->mergedInto && line->mergedOn <= entry.day)
                line = m_campaign.find(line->mergedInto);
            if (!isRetired(m_campaign, line->army, entry.day))
                groups[{entry.day, line->army, entry.kind}][line->id] += entry.change;
        }
        const std::map<TroopChange, QString> patterns{{TroopChange::Reinforced, Text::tr("%1 joins")},
                                                      {TroopChange::Recovered, Text::tr("%1 recovers")},
                                                      {TroopChange::Released, Text::tr("%1 is set free")},
                                                      {TroopChange::Regrouped, Text::tr("%1 regroups")}};
        // Fitting a name into a sentence takes longer than finding what is due, so words that come again are kept.
        std::map<std::pair<TroopChange, std::map<TroopId, Count>>, QString> texts;
        for (const auto& [key, counts] : groups) {
            const auto [day, army, kind] = key;
            QString& text = texts[{kind, counts}];
            if (text.isEmpty()) {
                std::vector<Name> who;
                for (const auto& [troop, count] : counts)
                    who.push_back(m_campaign.nameOf(troop).counted(count));
                text = lineAbout(army, fillClause(patterns.at(kind), Name::listOf(who)));
            }
            m_due.push_back({day, isReturn(kind) ? DueKind::Return : DueKind::Reinforcement, text, false, army});
        }
    }

    void addHeroes() {
        for (const Hero& hero : m_campaign.heroes()) {
            const auto add = [&](Day day, DueKind kind, const QString& text) {
                if (const Hero then = heroOn(m_campaign, hero.id, std::max(day, m_after + 1)); !then.retired)
                    m_due.push_back({day, kind, text, kind == DueKind::Ransom, then.army, {}, hero.id});
            };
            if (const std::optional<Day> healed = dayOfFullHp(m_campaign, hero.id); healed && isDue(*healed))
                add(*healed, DueKind::Healed, fill(Text::tr("%1 is back at full hp"), m_campaign.nameOf(hero.id)));
            std::set<Day> deadlines;
            for (const HeroEntry* entry : m_campaign.heroLedger().of(hero.id)) {
                if (entry->captivity && entry->captivity->due)
                    deadlines.insert(*entry->captivity->due);
            }
            for (const Day day : deadlines) {
                const std::optional<Captivity> held = captivityOn(m_campaign, hero.id, std::max(day, m_after + 1));
                if (held && held->due == day && (isDue(day) || (m_open && day <= m_after)))
                    add(day, DueKind::Ransom,
                        fill(Text::tr("The ransom of %1 is due: %2"), m_campaign.nameOf(hero.id),
                             amountText(m_campaign, held->ransom, true)));
            }
        }
    }

    void addArrivals() {
        QHash<qint64, QString> texts; // by place
        const auto add = [&](Day day, ArmyId army, PlaceId place, bool stops) {
            QString& text = texts[place.value];
            if (text.isEmpty())
                text = fillClause(Text::tr("arrival at %1"), m_campaign.nameOf(place));
            m_due.push_back({day, DueKind::Arrival, lineAbout(army, text), stops, army});
        };
        for (const auto& [army, track] : m_supplies.positions().tracks()) {
            for (const Stretch& stretch : track) {
                if (isDue(stretch.begins) && stretch.isArrival())
                    add(stretch.begins, army, stretch.start.to, !stretch.order->quiet);
            }
        }
        for (const March& march : m_campaign.marches()) {
            if (isDue(march.day) && march.day > m_campaign.today() && !isRetired(m_campaign, march.army, march.day))
                add(march.day, march.army, march.place, true);
        }
        for (Meeting& meeting : meetingsOf(m_supplies.positions(), m_after + 1, m_until)) {
            if (m_open || meeting.day > m_after)
                m_due.push_back({.day = meeting.day,
                                 .kind = DueKind::Meeting,
                                 .text = describe(m_campaign, meeting),
                                 .stops = true,
                                 .army = meeting.armies[FirstSide].front(),
                                 .meeting = std::move(meeting)});
        }
    }

    void addAccounts() {
        // For an army, a place and a faction; then the same for what is past.
        const std::array patterns{Text::tr("%1: the food runs out"),       Text::tr("The stores of %1 run out"),
                                  Text::tr("The treasury of %1 runs out"), Text::tr("%1: the food ran out"),
                                  Text::tr("The stores of %1 ran out"),    Text::tr("The treasury of %1 ran out")};
        for (const Account& account : m_supplies.accounts()) {
            const std::size_t whose = (account.place ? 1 : 0) + (account.faction ? 2 : 0);
            for (const DaySpan& span : m_supplies.wantOf(account)) {
                const bool isPast = span.begins <= m_after;
                if (isDue(span.begins) || isStillOpen(span))
                    m_due.push_back({span.begins,
                                     account.faction ? DueKind::Treasury : DueKind::Stores,
                                     fill(patterns.at(whose + (isPast ? 3 : 0)), nameOf(m_campaign, account)),
                                     true,
                                     account.army,
                                     {},
                                     {},
                                     account});
            }
        }
        const QString delivery = Text::tr("%1: %2, %3");
        const QString cutOff = Text::tr("%1: %2, %3, is cut off by the siege");
        for (const AccountEntry& entry : m_campaign.table<AccountEntry>()) {
            if (!isDue(entry.day) || entry.kind == EntryKind::Counted)
                continue;
            const Account account = entry.to() ? entry.to() : entry.from();
            const bool isCut = m_supplies.siegeCutting(entry) != nullptr;
            m_due.push_back(
                {entry.day,
                 DueKind::Delivery,
                 fill(isCut ? cutOff : delivery, QString(nameOf(m_campaign, account)),
                      describe(m_campaign, entry, account), amountText(m_campaign, entry.amount, entry.isCoin())),
                 isCut,
                 account.army,
                 {},
                 {},
                 account});
        }
    }

    void addSupplyLines() {
        for (const Army& army : m_campaign.armies()) {
            const SupplySpell* before = nullptr;
            for (const SupplySpell& spell : m_supplies.supplyOf(army.id)) {
                const Name source = m_campaign.nameOf(spell.source);
                if (spell.isCut() && (isDue(spell.days.begins) || isStillOpen(spell.days)))
                    m_due.push_back({spell.days.begins, DueKind::SupplyCut,
                                     fill(Text::tr("%1: the supply from %2 is %3"), army.name, source,
                                          troubleText(m_campaign, spell)),
                                     true, army.id});
                else if (isDue(spell.days.begins) && spell.resumes(before))
                    m_due.push_back({spell.days.begins, DueKind::SupplyCut,
                                     fill(Text::tr("%1: the way from %2 is open again"), army.name, source), false,
                                     army.id});
                before = &spell;
            }
        }
    }

    void addHardships() {
        const Day today = m_campaign.today();
        for (const Army& army : m_campaign.armies()) {
            std::vector<Consequence> consequences = consequencesAfter(m_supplies, army.id, today);
            if (m_open)
                std::ranges::move(consequencesBy(m_supplies, army.id, today), std::back_inserter(consequences));
            for (const Consequence& one : consequences) {
                if (isDue(one.day))
                    m_due.push_back(
                        {.day = one.day,
                         .kind = DueKind::Hardship,
                         .text = describe(m_campaign, one),
                         .stops = true,
                         .army = army.id,
                         .account = one.want == Want::Hunger
                                        ? Account{.army = army.id}
                                        : Account{.faction = m_supplies.positions().factionOf(army.id, one.day)},
                         .consequence = one});
            }
        }
    }

    void addFactions() {
        for (const Pact& pact : m_campaign.table<Pact>()) {
            // Where another pact takes over, the peace goes on.
            if (pact.ends && isDue(*pact.ends) &&
                m_supplies.positions().areHostile(pact.first, pact.second, *pact.ends))
                m_due.push_back({*pact.ends,
                                 DueKind::Truce,
                                 fill(Text::tr("The truce between %1 and %2 ends"), m_campaign.nameOf(pact.first),
                                      m_campaign.nameOf(pact.second)),
                                 true,
                                 {},
                                 {},
                                 {},
                                 {.faction = pact.first}});
        }
        for (const Siege& siege : m_campaign.table<Siege>()) {
            if (isDue(siege.day))
                m_due.push_back({siege.day,
                                 DueKind::Siege,
                                 fill(Text::tr("The siege of %1 begins"), m_campaign.nameOf(siege.place)),
                                 false,
                                 {},
                                 {},
                                 {},
                                 {.place = siege.place}});
            if (siege.day <= m_until && siege.ends.value_or(never) > m_after)
                addLapses(siege);
        }
    }

    void addLapses(const Siege& siege) {
        // By SiegeLapse::Cause
        const std::array patterns{Text::tr("The siege of %1 should end: its besiegers hold the place"),
                                  Text::tr("The siege of %1 should end: there is a truce"),
                                  Text::tr("The siege of %1 should end: no besieger is left")};
        for (const auto& [days, cause] : lapsesOf(m_supplies.positions(), siege)) {
            if (isDue(days.begins) || isStillOpen(days))
                m_due.push_back(
                    {.day = days.begins,
                     .kind = DueKind::SiegeEnd,
                     .text = fill(patterns.at(static_cast<std::size_t>(cause)), m_campaign.nameOf(siege.place)),
                     .stops = true,
                     .account = {.place = siege.place}});
        }
    }

    void addBattles() {
        for (const BattleRecord& battle : m_campaign.battles()) {
            const bool isOpen = m_open && !battle.isDecided();
            if (isOpen || (battle.status == BattleStatus::Planned && isDue(battle.day)))
                m_due.push_back(
                    {battle.day, DueKind::Battle, fill(Text::tr("Battle: %1"), battle.name), true, {}, battle.id});
        }
    }

    const SupplyAccounts& m_supplies;
    const Campaign& m_campaign;
    Day m_after;
    Day m_until;
    bool m_open;
    std::deque<Due> m_due;
};

std::vector<Due> dueAfterToday(const Campaign& campaign, Day until, int repeats) {
    if (until <= campaign.today())
        return {};
    const ArmyPositions positions(campaign);
    const SupplyAccounts supplies(positions);
    return DueList(supplies, campaign.today(), until, repeats, false).sorted();
}

} // namespace

std::vector<Due> dueBy(const Campaign& campaign, Day until) {
    return dueAfterToday(campaign, until, mostRepeats);
}

std::vector<Due> dueBy(const Campaign& campaign) {
    return dueAfterToday(campaign, latestDay, 1);
}

std::vector<Due> agendaOf(const SupplyAccounts& supplies) {
    const Day today = supplies.positions().campaign().today();
    std::vector<Due> due = DueList(supplies, today - 1, latestDay, 1, true).sorted();
    std::erase_if(due, [today](const Due& one) { return one.day <= today && !one.stops && !one.reminder; });
    return due;
}

Day firstStopIn(const std::vector<Due>& due, Day until) {
    const auto decision = std::ranges::find(due, true, &Due::stops);
    return decision == due.end() ? until : std::min(until, decision->day);
}

std::optional<Day> nextEventIn(const std::vector<Due>& due, Day today) {
    const auto first = std::ranges::upper_bound(due, today, {}, &Due::day);
    const auto decision = std::find_if(first, due.end(), [](const Due& one) { return one.stops; });
    return first == due.end() ? std::nullopt : std::optional((decision == due.end() ? first : decision)->day);
}

std::vector<Day> timesOf(const Calendar& calendar, const Reminder& reminder, Day after, Day until, int most) {
    std::vector<Day> times;
    const Day last = std::min(until, std::max(reminder.day, reminder.last.value_or(latestDay)));
    const auto offer = [&](qint64 day) {
        const bool isWithin = day <= last;
        if (isWithin && day > after)
            times.push_back(static_cast<Day>(day));
        return isWithin && std::ssize(times) < most;
    };
    if (reminder.repeat == Repeat::Never) {
        offer(reminder.day);
    } else if (reminder.repeat == Repeat::Days) {
        for (qint64 turn = std::max(0, after - reminder.day) / reminder.every;
             offer(reminder.day + turn * reminder.every);)
            ++turn;
    } else {
        const int months = reminder.repeat == Repeat::Yearly ? calendar.monthsInYear() : 1;
        // No year is longer than this, so the turns that are skipped all lie before `after`.
        const int years = std::max(0, after - reminder.day) / calendar.longestYear();
        // A monthly reminder that began on a leap festival stands for the end of the month before it.
        const bool standsForMonthEnd = reminder.repeat == Repeat::Monthly && calendar.isFestival(reminder.day);
        qint64 previous = earliestDay - 1;
        for (int turn = std::max(0, years - 1) * calendar.monthsInYear(); previous <= last; turn += months) {
            const qint64 day = calendar.monthsLater(reminder.day, turn);
            const bool comes = calendar.hasMonthLater(reminder.day, turn) ||
                               (standsForMonthEnd && turn % calendar.monthsInYear() == 0 && day > previous);
            if (comes && !offer(day))
                break;
            previous = day;
        }
    }
    return times;
}

QString repeatText(const Reminder& reminder) {
    switch (reminder.repeat) {
    case Repeat::Days:
        return reminder.every == 1 ? Text::tr("every day") : fill(Text::tr("every %1 days"), reminder.every);
    case Repeat::Monthly: return Text::tr("every month");
    case Repeat::Yearly: return Text::tr("every year");
    case Repeat::Never: break;
    }
    return {};
}

} // namespace warledger
