// The half of SituationView.h that tells what happened.

#include "core/base/Text.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Sieges.h"
#include "core/campaign/war/Sorting.h"
#include "core/view/SituationView.h"
#include "core/view/WarKnowledge.h"
#include "core/view/Words.h"

namespace warledger {
namespace {

class HappeningList {
    using Kind = WarEvent::Kind;

public:
    HappeningList(const WarKnowledge& war, Day until)
        : m_war(war), m_known(war.known()), m_campaign(war.campaign()),
          m_until(m_known.isGm() ? until : std::min(until, m_campaign.today())) {}

    std::vector<WarEvent> run() {
        for (const Army& army : m_campaign.armies()) {
            if (m_war.commands(army.id))
                addMarches(army);
        }
        addHolders();
        addSieges();
        addPacts();
        addLives();
        addAccounts();
        for (const Sighting& seen : m_campaign.table<Sighting>()) {
            if (m_known.knows(seen.army) && m_known.knows(seen.place))
                add({seen.day, Kind::Sighting,
                     fill(Text::tr("%1 was reported at %2"), name(seen.army), name(seen.place)), colourOf(seen.army),
                     seen.id.value, seen.army, seen.place});
        }
        sortStably(m_list, [](const WarEvent& one) { return std::pair(one.day, one.kind); });
        return std::move(m_list);
    }

private:
    template <class Key>
    QString name(Key id) const {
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
        if (happening.day > m_until)
            return;
        happening.text = m_known.clean(happening.text) + '.';
        if (const BattleRecord* battle = m_known.campaign().find(happening.battle); battle && !m_known.lists(*battle))
            happening.battle = {};
        m_list.push_back(std::move(happening));
    }

    void addMarches(const Army& army) {
        const ArmyPositions& positions = m_war.positions();
        const QColor colour(army.colour);
        for (const March* march : m_campaign.marches().of(army.id)) {
            const bool isFirst = !positions.stretchOn(army.id, march->day - 1);
            add({march->day,
                 Kind::Placing,
                 fill(isFirst ? Text::tr("%1 stood at %2")
                              : tense(march->day, Text::tr("%1 came to %2"), Text::tr("%1 is to come to %2")),
                      army.name, name(march->place)),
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
            const QString goal = order->stops.empty() ? QString() : name(order->stops.back().place);
            if (order->stops.empty()) {
                happening.kind = Kind::Halt;
                happening.text = fill(tense(order->day, Text::tr("%1 halted %2"), Text::tr("%1 is to halt %2")),
                                      army.name, describe(m_campaign, here));
            } else if (order->battle) {
                happening.text = fill(Text::tr("%1 fell back toward %2"), army.name, goal);
            } else if (here.place()) {
                happening.text = fill(tense(order->day, Text::tr("%1 set out from %2 for %3"),
                                            Text::tr("%1 is to set out from %2 for %3")),
                                      army.name, name(here.place()), goal);
            } else {
                happening.text = fill(tense(order->day, Text::tr("%1 made for %2"), Text::tr("%1 is to make for %2")),
                                      army.name, goal);
            }
            add(std::move(happening));
        }
        for (const Stretch& stretch : positions.trackOf(army.id)) {
            if (stretch.isArrival())
                add({stretch.begins, Kind::Arrival,
                     fill(tense(stretch.begins, Text::tr("%1 reached %2"), Text::tr("%1 is to reach %2")), army.name,
                          name(stretch.start.to)),
                     colour, stretch.order->id.value, army.id, stretch.start.to});
        }
    }

    void addHolders() {
        for (const Holding& holding : m_campaign.table<Holding>()) {
            if (!m_known.knows(holding.place) || !m_war.knows(holding.faction))
                continue;
            const FactionId before = m_war.holderOn(holding.place, holding.day - 1);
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
            if (!m_war.knows(siege))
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
            if ((!m_war.commands(pact.first) && !m_war.commands(pact.second)) || !m_war.knows(pact.first) ||
                !m_war.knows(pact.second))
                continue;
            const QString both = listed({name(pact.first), name(pact.second)});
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
            if (!m_known.knows(hero.id))
                continue;
            for (const LifeEvent& event : lifeOf(m_campaign, hero.id)) {
                const ArmyId army = heroOn(m_campaign, hero.id, event.day).army;
                const std::optional<Captivity> held =
                    m_known.isGm() ? std::nullopt
                                   : captivityOn(m_campaign, hero.id, event.day - (event.kind == Life::Freed ? 1 : 0));
                const bool isOpen = event.battle || event.kind == Life::Died || hero.stats.pc || m_war.commands(army) ||
                                    (held && m_war.commands(held->captor));
                if (isOpen && event.kind != Life::Changed)
                    add({event.day,
                         Kind::Life,
                         event.text,
                         m_known.knows(army) ? colourOf(army) : QColor(),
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
            if ((entry.kind != EntryKind::Plunder && entry.kind != EntryKind::Loot) || !m_war.commands(entry.to()))
                continue;
            QString text = fill(entry.isCoin() ? Text::tr("%1 took %2 in loot") : Text::tr("%1 took %2 in plunder"),
                                nameOf(m_campaign, entry.to()), amountText(m_campaign, entry.amount, entry.isCoin()));
            if (entry.from())
                text = fill(Text::tr("%1 from %2"), text, nameOf(m_campaign, entry.from()));
            add({entry.day, Kind::Dealing, text, entry.isCoin() ? colourOf(entry.toFaction) : colourOf(entry.toArmy),
                 entry.id.value, entry.toArmy, entry.fromPlace});
        }
        for (const Account& account : m_war.supplies().accounts()) {
            for (const DaySpan& span : m_war.supplies().wantOf(account)) {
                const bool isKnown = account.place ? m_known.knows(account.place) &&
                                                         m_war.commands(m_war.holderOn(account.place, span.begins))
                                                   : m_war.commands(account);
                if (isKnown && span.begins <= m_campaign.today())
                    add({span.begins, Kind::Want,
                         fill(account.faction ? Text::tr("The treasury of %1 ran dry") : Text::tr("%1 ran out of food"),
                              nameOf(m_campaign, account)),
                         account.army ? colourOf(account.army) : colourOf(account.faction), 0, account.army,
                         account.place});
            }
        }
    }

    const WarKnowledge& m_war;
    const Knowledge& m_known;
    const Campaign& m_campaign;
    Day m_until;
    std::vector<WarEvent> m_list;
};

} // namespace

std::vector<WarEvent> happeningsFrom(const WarKnowledge& war, Day until) {
    return HappeningList(war, until).run();
}

std::vector<WarEvent> happeningsOf(const Campaign& campaign, Audience audience, Day until) {
    const Knowledge known(campaign, audience);
    return happeningsFrom(WarKnowledge(known), until);
}

} // namespace warledger
