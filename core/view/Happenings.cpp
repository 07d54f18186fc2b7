// The half of SituationView.h that tells what happened.

#include "core/base/Text.h"
#include "core/campaign/war/Dated.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Letters.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Retirements.h"
#include "core/campaign/war/Sieges.h"
#include "core/campaign/war/Sorting.h"
#include "core/view/SituationView.h"
#include "core/view/Words.h"
#include "core/view/knowledge/Knowledge.h"
#include <QScopedValueRollback>

namespace warledger {
namespace {

class HappeningList {
    using Kind = WarEvent::Kind;

public:
    HappeningList(const Knowledge& known, Day until)
        : m_known(known), m_campaign(known.campaign()),
          m_until(m_known.isGm() ? until : std::min(until, m_campaign.today())) {}

    std::vector<WarEvent> run() {
        for (const Army& army : m_campaign.armies()) {
            addMarches(army);
            addAllegiances(army);
            addRetirements(army);
            addSupplies(army);
        }
        addHomesAndWalls();
        addHolders();
        addSieges();
        addPacts();
        addLives();
        addAccounts();
        for (const Sighting& seen : m_campaign.table<Sighting>()) {
            const QString text = seen.place ? fill(Text::tr("%1 was reported at %2"), name(seen.army), name(seen.place))
                                            : fill(Text::tr("Word came of %1"), name(seen.army));
            add({seen.day, Kind::Sighting,
                 seen.toldTo || seen.toldToHero
                     ? fill(Text::tr("%1 (told to %2)"), text, seen.toldTo ? name(seen.toldTo) : name(seen.toldToHero))
                     : text,
                 colourOf(seen.army), seen.id.value, seen.army, seen.place});
        }
        addPost();
        sortStably(m_list, [](const WarEvent& one) { return std::pair(one.day, one.kind); });
        return std::move(m_list);
    }

private:
    template <class Key>
    Name name(Key id) const {
        return m_campaign.nameOf(id);
    }
    template <class Key>
    QColor colourOf(Key id) const {
        const auto* row = m_campaign.find(id);
        return row ? QColor(row->colour) : QColor();
    }
    /// The wording for what has happened, or for what is to come.
    QString tense(Day day, const QString& past, const QString& future) const {
        return day <= m_campaign.today() ? past : future;
    }
    void add(WarEvent happening) {
        // A detachment has no part in the march that brought its parent to where it was formed.
        const bool isUnformed =
            isRetired(m_campaign, happening.army, always) && happening.day < musterDayOf(m_campaign, happening.army);
        if (happening.day > m_until || happening.day == always || isUnformed)
            return;
        happening.text += '.';
        if (happening.kind == Kind::Placing || happening.kind == Kind::Arrival)
            happening.goal = name(happening.place);
        m_list.push_back(std::move(happening));
    }

    void addMarches(const Army& army) {
        const ArmyPositions& positions = m_known.positions();
        const QColor colour(army.colour);
        // Of another army's marches they know only those of the days when they knew it from within.
        const QScopedValueRollback until(
            m_until, m_known.isGm() ? m_until : std::min(m_until, m_known.sightOf(army.id).insideUntil));
        for (const March* march : m_campaign.marches().of(army.id)) {
            const bool isFirst = !positions.stretchOn(army.id, march->day - 1);
            add({march->day,
                 Kind::Placing,
                 fill(isFirst ? Text::tr("%1 stood at %2")
                              : tense(march->day, Text::tr("%1 came to %2"), Text::tr("%1 is to come to %2")),
                      name(army.id), name(march->place)),
                 colour,
                 march->id.value,
                 army.id,
                 march->place,
                 {},
                 isFirst});
        }
        for (const MarchOrder* order : m_campaign.table<MarchOrder>().of(army.id)) {
            const Position here = positions.positionOn(army.id, order->day);
            WarEvent happening{order->day,      Kind::March, {},           colour,
                               order->id.value, army.id,     here.place(), order->battle};
            const Name goal = order->stops.empty() ? Name() : name(order->stops.back().place);
            happening.origin = name(here.place());
            happening.goal = goal;
            if (order->stops.empty()) {
                happening.kind = Kind::Halt;
                happening.text = fill(tense(order->day, Text::tr("%1 halted %2"), Text::tr("%1 is to halt %2")),
                                      name(army.id), describe(m_campaign, here));
            } else if (order->battle) {
                happening.text = fill(Text::tr("%1 fell back toward %2"), name(army.id), goal);
            } else if (here.place()) {
                happening.text = fill(tense(order->day, Text::tr("%1 set out from %2 for %3"),
                                            Text::tr("%1 is to set out from %2 for %3")),
                                      name(army.id), name(here.place()), goal);
            } else {
                happening.text = fill(tense(order->day, Text::tr("%1 made for %2"), Text::tr("%1 is to make for %2")),
                                      name(army.id), goal);
            }
            add(std::move(happening));
        }
        for (const Stretch& stretch : positions.trackOf(army.id)) {
            if (stretch.isArrival())
                add({stretch.begins, Kind::Arrival,
                     fill(tense(stretch.begins, Text::tr("%1 reached %2"), Text::tr("%1 is to reach %2")),
                          name(army.id), name(stretch.start.to)),
                     colour, stretch.order->id.value, army.id, stretch.start.to});
        }
    }

    void addPost() {
        const auto addMinor = [this](Day day, Kind kind, const QString& text, qint64 row, ArmyId army = {}) {
            add({.day = day,
                 .kind = kind,
                 .text = text,
                 .colour = colourOf(army),
                 .row = row,
                 .army = army,
                 .minor = true});
        };
        for (const Letter& letter : m_campaign.table<Letter>()) {
            const QString pattern = tense(letter.day, Text::tr("%1 wrote to %2"), Text::tr("%1 is to write to %2"));
            addMinor(letter.day, Kind::Letter, fill(pattern, name(letter.sender), name(letter.recipient)),
                     letter.id.value);
            addMinor(letter.arrives, Kind::Letter, describeArrival(m_campaign, letter), letter.id.value);
        }
        for (const MissedSighting& missed : m_campaign.table<MissedSighting>())
            addMinor(missed.last, Kind::Missed,
                     fill(Text::tr("The scouts of %1 missed %2"), name(missed.observer), name(missed.army)),
                     missed.id.value, missed.observer);
    }

    void addAllegiances(const Army& army) {
        FactionId before;
        for (const Allegiance* row : historyOf<Allegiance>(m_campaign, army.id)) {
            const auto isNamed = [&](FactionId faction) {
                return m_known.knows(faction) && name(faction) != army.name;
            };
            QString text = fill(tense(row->day, Text::tr("%1 joined %2"), Text::tr("%1 is to join %2")), name(army.id),
                                name(row->faction));
            if (!isNamed(row->faction))
                text = fill(tense(row->day, Text::tr("%1 left %2"), Text::tr("%1 is to leave %2")), name(army.id),
                            name(before));
            else if (isNamed(before))
                text = fill(
                    tense(row->day, Text::tr("%1 went over from %2 to %3"), Text::tr("%1 is to go over from %2 to %3")),
                    name(army.id), name(before), name(row->faction));
            add({row->day, Kind::Allegiance, text, QColor(army.colour), row->id.value, army.id});
            before = row->faction;
        }
    }

    void addRetirements(const Army& army) {
        for (const Retirement* row : m_campaign.table<Retirement>().of(army.id)) {
            const QString text =
                row->mergedInto
                    ? fill(tense(row->day, Text::tr("%1 was merged into %2"), Text::tr("%1 is to be merged into %2")),
                           name(army.id), name(row->mergedInto))
                    : fill(tense(row->day, Text::tr("%1 left the war"), Text::tr("%1 is to leave the war")),
                           name(army.id));
            add({row->day, Kind::Retirement, text, QColor(army.colour), row->id.value, army.id});
            if (row->ends && row->day != always)
                add({*row->ends, Kind::Return,
                     fill(tense(*row->ends, Text::tr("%1 took the field again"),
                                Text::tr("%1 is to take the field again")),
                          name(army.id)),
                     QColor(army.colour), row->id.value, army.id});
        }
    }

    void addSupplies(const Army& army) {
        const QColor colour(army.colour);
        for (const SupplyOrder* order : m_campaign.table<SupplyOrder>().of(army.id)) {
            QString text = fill(
                tense(order->day, Text::tr("%1 was no longer supplied"), Text::tr("%1 is to be supplied no longer")),
                name(army.id));
            if (order->place && m_known.knows(order->place))
                text = fill(tense(order->day, Text::tr("%1 began to draw its food from %2"),
                                  Text::tr("%1 is to draw its food from %2")),
                            name(army.id), name(order->place));
            else if (order->place)
                text = fill(Text::tr("%1 began to be supplied"), name(army.id));
            add({order->day, Kind::Supply, text, colour, order->id.value, army.id, {}, {}, true});
        }
        const SupplySpell* before = nullptr;
        for (const SupplySpell& spell : m_known.supplies().supplyOf(army.id)) {
            const Day day = spell.days.begins;
            if (spell.isCut())
                add({day, Kind::SupplyCut,
                     fill(tense(day, Text::tr("The supply of %1 from %2 was %3"),
                                Text::tr("The supply of %1 from %2 will be %3")),
                          name(army.id), name(spell.source), troubleText(m_campaign, spell)),
                     colour, 0, army.id});
            else if (spell.resumes(before))
                add({day, Kind::SupplyCut,
                     fill(tense(day, Text::tr("Food from %2 reached %1 again"),
                                Text::tr("Food from %2 will reach %1 again")),
                          name(army.id), name(spell.source)),
                     colour, 0, army.id});
            before = &spell;
        }
        for (const Hardship* hardship : m_campaign.table<Hardship>().of(army.id))
            add({hardship->day, Kind::Hardship, describe(m_campaign, *hardship), colour, hardship->id.value, army.id});
    }

    void addHomesAndWalls() {
        for (const Home& home : m_campaign.table<Home>()) {
            const QString text =
                home.place
                    ? fill(
                          tense(home.day, Text::tr("%1 made its home at %2"), Text::tr("%1 is to make its home at %2")),
                          name(home.army), name(home.place))
                    : fill(tense(home.day, Text::tr("%1 gave up its home"), Text::tr("%1 is to give up its home")),
                           name(home.army));
            add({home.day, Kind::Home, text, colourOf(home.army), home.id.value, home.army, home.place, {}, true});
        }
        for (const Walls& walls : m_campaign.table<Walls>()) {
            const QString pattern =
                walls.standing ? tense(walls.day, Text::tr("%1 was walled"), Text::tr("%1 is to be walled"))
                               : tense(walls.day, Text::tr("%1 lost its walls"), Text::tr("%1 is to lose its walls"));
            add({walls.day,
                 Kind::Walls,
                 fill(pattern, name(walls.place)),
                 colourOf(m_known.holderOn(walls.place, walls.day)),
                 walls.id.value,
                 {},
                 walls.place});
        }
    }

    void addHolders() {
        for (const Holding& holding : m_campaign.table<Holding>()) {
            if (!m_known.knows(holding.place) || (holding.faction && !m_known.knows(holding.faction)))
                continue;
            const FactionId before = m_known.holderOn(holding.place, holding.day - 1);
            const auto bySiege = [&](const Siege* siege) {
                return siege->ends == holding.day && siege->besieger == holding.faction;
            };
            QString text = fill(Text::tr("%1 held %2"), name(holding.faction), name(holding.place));
            if (!holding.faction)
                text = fill(Text::tr("%1 was left to nobody"), name(holding.place));
            else if (before && before != holding.faction)
                text = fill(tense(holding.day, Text::tr("%1 took %2 from %3"), Text::tr("%1 is to take %2 from %3")),
                            name(holding.faction), name(holding.place), name(before));
            else if (holding.battle)
                text = fill(Text::tr("%1 took %2"), name(holding.faction), name(holding.place));
            add({holding.day,
                 Kind::Holder,
                 text,
                 colourOf(holding.faction),
                 holding.id.value,
                 {},
                 holding.place,
                 holding.battle,
                 (!before && !holding.battle) ||
                     std::ranges::any_of(m_campaign.table<Siege>().of(holding.place), bySiege)});
        }
    }

    void addSieges() {
        const std::array endings{
            Text::tr("%1 took %2 by storm, after a siege of %3"), Text::tr("%2 surrendered to %1, after a siege of %3"),
            Text::tr("%2 was relieved, after a siege of %3 by %1"), Text::tr("%1 lifted the siege of %2, after %3")};
        for (const Siege& siege : m_campaign.table<Siege>()) {
            if (!m_known.knows(siege))
                continue;
            add({siege.day,
                 Kind::Siege,
                 fill(tense(siege.day, Text::tr("%1 laid siege to %2"), Text::tr("%1 is to lay siege to %2")),
                      name(siege.besieger), name(siege.place)),
                 colourOf(siege.besieger),
                 siege.id.value,
                 {},
                 siege.place});
            if (siege.ends && siege.outcome)
                add({*siege.ends,
                     Kind::SiegeEnd,
                     fill(endings.at(static_cast<std::size_t>(*siege.outcome)), name(siege.besieger), name(siege.place),
                          counted(*siege.ends - siege.day, Text::tr("1 day"), Text::tr("%1 days"))),
                     colourOf(siege.outcome == SiegeEnd::Relief ? siege.defender : siege.besieger),
                     siege.id.value,
                     {},
                     siege.place,
                     siege.battle});
        }
    }

    void addPacts() {
        for (const Pact& pact : m_campaign.table<Pact>()) {
            const Name both = Name::listOf({name(pact.first), name(pact.second)});
            add({pact.day, Kind::Truce, fill(pact.ends ? Text::tr("%1 made a truce") : Text::tr("%1 made peace"), both),
                 colourOf(pact.first), pact.id.value});
            if (pact.ends)
                add({*pact.ends, Kind::TruceEnd,
                     fill(tense(*pact.ends, Text::tr("The truce between %1 ended"),
                                Text::tr("The truce between %1 ends")),
                          both),
                     colourOf(pact.first), pact.id.value});
        }
    }

    void addLives() {
        using Life = LifeEvent::Kind;
        for (const Hero& hero : m_campaign.heroes()) {
            for (const LifeEvent& event : lifeOf(m_campaign, hero.id)) {
                const ArmyId army = heroOn(m_campaign, hero.id, event.day).army;
                if (event.kind != Life::Changed)
                    add({event.day,
                         Kind::Life,
                         event.text,
                         colourOf(army),
                         hero.id.value,
                         {},
                         {},
                         event.battle,
                         event.kind == Life::Joined});
            }
        }
    }

    void addAccounts() {
        for (const AccountEntry& entry : m_campaign.table<AccountEntry>()) {
            if ((entry.kind != EntryKind::Plunder && entry.kind != EntryKind::Loot) ||
                !m_known.owns(entry.to(), entry.day))
                continue;
            QString text = fill(entry.isCoin() ? Text::tr("%1 took %2 in loot") : Text::tr("%1 took %2 in plunder"),
                                nameOf(m_campaign, entry.to()), amountText(m_campaign, entry.amount, entry.isCoin()));
            if (entry.from())
                text = fill(Text::tr("%1 from %2"), text, nameOf(m_campaign, entry.from()));
            add({entry.day, Kind::Dealing, text, entry.isCoin() ? colourOf(entry.toFaction) : colourOf(entry.toArmy),
                 entry.id.value, entry.toArmy, entry.fromPlace});
        }
        for (const Account& account : m_known.supplies().accounts()) {
            for (const DaySpan& span : m_known.supplies().wantOf(account)) {
                if (m_known.owns(account, span.begins) && span.begins <= m_campaign.today())
                    add({span.begins, Kind::Want,
                         fill(account.faction ? Text::tr("The treasury of %1 ran dry") : Text::tr("%1 ran out of food"),
                              nameOf(m_campaign, account)),
                         account.army ? colourOf(account.army) : colourOf(account.faction), 0, account.army,
                         account.place});
            }
        }
    }

    const Knowledge& m_known;
    const Campaign& m_campaign;
    Day m_until;
    std::vector<WarEvent> m_list;
};

} // namespace

std::vector<WarEvent> happeningsOf(const Knowledge& known, Day until) {
    return HappeningList(known, until).run();
}

std::vector<WarEvent> happeningsOf(const Campaign& campaign, Edition edition, Day until) {
    return happeningsOf(knowledgeOf(campaign, edition), until);
}

QStringList eventsLostBetween(const Campaign& before, const Campaign& after) {
    std::set<std::pair<WarEvent::Kind, qint64>> kept;
    for (const WarEvent& event : happeningsOf(after, Audience::Gm, latestDay))
        kept.emplace(event.kind, event.row);
    QStringList lost;
    for (const WarEvent& event : happeningsOf(before, Audience::Gm, latestDay)) {
        if (event.row != 0 && !kept.contains({event.kind, event.row}))
            lost << fill("%1: %2", before.dateText(event.day), event.text);
    }
    return lost;
}

} // namespace warledger
