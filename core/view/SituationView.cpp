#include "core/view/SituationView.h"

#include "core/base/Text.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Sieges.h"
#include "core/view/WarKnowledge.h"
#include "core/view/Words.h"

namespace warledger {
namespace {

/// Fractions of a large amount are only noise here. The accounts have them.
Decimal roundedForGlance(Decimal amount) {
    const bool isLarge = std::abs(amount.scaled()) >= 100 * Decimal::scale;
    return isLarge ? Decimal::whole(amount.scaled() / Decimal::scale) : amount;
}

class SituationProjector {
public:
    explicit SituationProjector(const WarKnowledge& war)
        : m_war(war), m_known(war.known()), m_campaign(war.campaign()), m_today(m_campaign.today()) {}

    SituationView run() {
        const Settings& settings = m_campaign.settings();
        m_view = {m_known.isGm() ? Audience::Gm : Audience::Players, m_known.clean(settings.title), settings.calendar,
                  m_today};
        addArmies();
        addFactions();
        addPlaces();
        addSieges();
        addCaptives();
        addDue();
        return std::move(m_view);
    }

    std::optional<ArmySituation> only(ArmyId army) {
        m_view.calendar = m_campaign.settings().calendar;
        addArmies(army);
        return m_view.armies.empty() ? std::nullopt : std::optional(std::move(m_view.armies.front()));
    }

private:
    QString shortDate(Day day) const {
        const Calendar& calendar = m_view.calendar;
        return std::abs(day - m_today) > 300 ? calendar.format(day) : calendar.formatShort(day);
    }
    template <class Key>
    QString name(Key id) const {
        return m_known.clean(m_campaign.nameOf(id));
    }

    static QString daysText(qint64 days) { return counted(days, Text::tr("1 day"), Text::tr("%1 days")); }

    QString lastsText(const Outlook& outlook, bool coin) const {
        if (outlook.runsOut && *outlook.runsOut <= m_today)
            return *outlook.runsOut == m_today ? Text::tr("runs out today")
                                               : fill(Text::tr("ran out on %1"), shortDate(*outlook.runsOut));
        if (outlook.runsOut)
            return fill(Text::tr("%1, runs out on %2"), daysText(*outlook.runsOut - m_today),
                        shortDate(*outlook.runsOut));
        if (outlook.days)
            return Text::tr("will not run out");
        return coin && outlook.daily > Decimal() ? fill(Text::tr("gains %1 a day"), amountText(outlook.daily))
                                                 : Text::tr("steady");
    }

    std::optional<ReserveView> reserveOf(const Account& account) const {
        const std::optional<Outlook> outlook =
            m_war.commands(account) ? m_war.supplies().outlookOn(account, m_today) : std::nullopt;
        if (!outlook)
            return std::nullopt;
        constexpr int week = 7;
        const bool coin = static_cast<bool>(account.faction);
        ReserveView reserve{*outlook,
                            amountText(m_campaign, roundedForGlance(outlook->held), coin),
                            lastsText(*outlook, coin),
                            {},
                            outlook->runsOut && *outlook->runsOut <= m_today + week};
        if (outlook->fedBy && outlook->held == Decimal())
            reserve.amount = fill(Text::tr("Fed by %1"), name(outlook->fedBy));
        else if (outlook->fedBy)
            reserve.amount = fill(Text::tr("%1, then %2"), reserve.amount, name(outlook->fedBy));
        // The working would give away the numbers of an army that players know only roughly.
        if (!m_known.isGm())
            return reserve;
        for (const FlowItem& item : m_war.supplies().flowsOn(account, m_today))
            reserve.working << fill("%1 (%2): %3", item.what, item.working, amountText(item.daily.value()));
        reserve.working << fill(Text::tr("In all: %1 a day"), amountText(m_campaign, outlook->daily, coin));
        const auto daysLeft =
            outlook->runsOut ? std::optional<qint64>(std::max(0, *outlook->runsOut - m_today)) : std::nullopt;
        if (outlook->days != daysLeft)
            reserve.working << (outlook->days ? fill(Text::tr("If nothing changed from today, it would last %1."),
                                                     daysText(*outlook->days))
                                              : Text::tr("If nothing changed from today, it would not run out."));
        return reserve;
    }

    void locate(ArmySituation& army) const {
        const Position position = m_war.positions().positionOn(army.id, m_today);
        army.at = m_known.placeName(position.place());
        army.where = capitalised(m_known.clean(describe(m_campaign, position)));
        const MarchOrder* order = m_war.positions().marchOn(army.id, m_today);
        if (order && m_war.commands(army.id)) {
            const Waypoint& goal = order->stops.back();
            army.marchingTo = name(goal.place);
            army.arrives = goal.day;
            const QString date = shortDate(goal.day);
            if (position.place() || (position.from && position.to == goal.place))
                army.where =
                    fill(Text::tr("Marching from %1 to %2, arrives %3"), name(position.from), army.marchingTo, date);
            else
                army.where = fill(Text::tr("Marching to %1, arrives %2"), army.marchingTo, date) +
                             (position.from ? fill(Text::tr("; now %1"), m_known.clean(describe(m_campaign, position)))
                                            : QString());
        } else if (const Siege* siege = siegeAt(m_campaign, position.place(), m_today); siege && m_war.knows(*siege)) {
            if (m_war.positions().isInside(army.id, *siege, m_today))
                army.where = fill(Text::tr("Besieged in %1"), army.at);
            else
                army.where = fill(m_war.positions().factionOf(army.id) == siege->besieger ? Text::tr("Besieging %1")
                                                                                          : Text::tr("Outside %1"),
                                  army.at);
        }
    }

    void addArmies(ArmyId only = {}) {
        const std::map<ArmyId, LastSeen> seen = m_war.lastSeenOn(m_today);
        for (const Army& army : m_campaign.armies()) {
            if ((only && army.id != only) || !m_known.knows(army.id) ||
                (army.retired && m_today >= army.retiredOn.value_or(m_today)))
                continue;
            ArmySituation shown{
                army.id, name(army.id), QColor(army.colour), m_known.clean(factionNameOf(army)),
                Headcount::of(rosterOn(m_campaign, army.id, m_today).headcount, m_known.isRough(army.id))};
            if (m_war.follows(army.id)) {
                locate(shown);
            } else if (const auto last = seen.find(army.id); last != seen.end() && m_known.knows(last->second.place)) {
                shown.at = m_known.placeName(last->second.place);
                shown.seen = last->second.day;
                shown.where = shown.seen == m_today
                                  ? fill(Text::tr("Seen today at %1"), shown.at)
                                  : fill(Text::tr("Last seen at %1 on %2"), shown.at, shortDate(last->second.day));
            }
            shown.food = reserveOf({.army = army.id});
            m_view.armies.push_back(std::move(shown));
        }
    }

    void addFactions() {
        for (const Score& score : warScore(m_campaign)) {
            if (m_war.knows(score.faction) && !m_known.sideOf(score.armies).hidden)
                m_view.factions.push_back({score.faction,
                                           m_known.clean(score.name),
                                           QColor(score.colour),
                                           {},
                                           score.faction ? reserveOf({.faction = score.faction}) : std::nullopt});
        }
    }

    void addPlaces() {
        for (const Place& place : m_campaign.places()) {
            if (!m_known.knows(place.id))
                continue;
            const Faction* holder = m_campaign.find(m_war.holderOn(place.id, m_today));
            const Siege* siege = siegeAt(m_campaign, place.id, m_today);
            PlaceSituation shown{place.id,
                                 name(place.id),
                                 {},
                                 {},
                                 place.walls,
                                 siege && m_war.knows(*siege),
                                 reserveOf({.place = place.id})};
            for (FactionSituation& faction : m_view.factions) {
                if (holder && faction.id == holder->id) {
                    faction.places << shown.name;
                    shown.holder = faction.name;
                    shown.colour = faction.colour;
                }
            }
            if (holder || shown.food)
                m_view.places.push_back(std::move(shown));
        }
    }

    void addSieges() {
        for (const Siege& siege : m_campaign.table<Siege>()) {
            if (!siege.covers(m_today) || !m_war.knows(siege))
                continue;
            SiegeSituation shown{siege.id,
                                 siege.place,
                                 name(siege.place),
                                 name(siege.besieger),
                                 name(siege.defender),
                                 QColor(m_campaign.find(siege.besieger)->colour),
                                 siege.day,
                                 m_today - siege.day};
            for (const SiegeBattle& battle : battlesOf(m_war.positions(), siege)) {
                if (m_campaign.find(battle.battle)->day > m_today)
                    continue;
                shown.assaults += battle.kind == Clash::Assault ? 1 : 0;
                shown.sallies += battle.kind == Clash::Sally ? 1 : 0;
            }
            QStringList parts{shown.days == 0 ? fill(Text::tr("Besieged by %1 since today"), shown.besieger)
                                              : fill(Text::tr("Besieged by %1 for %2"), shown.besieger,
                                                     counted(shown.days, Text::tr("1 day"), Text::tr("%1 days")))};
            if (shown.assaults > 0)
                parts << counted(shown.assaults, Text::tr("1 assault"), Text::tr("%1 assaults"));
            if (shown.sallies > 0)
                parts << counted(shown.sallies, Text::tr("1 sally"), Text::tr("%1 sallies"));
            shown.text = parts.join(", ");
            shown.food = reserveOf({.place = siege.place});
            m_view.sieges.push_back(std::move(shown));
        }
    }

    bool concerns(HeroId hero) const {
        const std::optional<Captivity> held = captivityOn(m_campaign, hero, m_today);
        return m_known.knows(hero) &&
               (m_war.commands(heroOn(m_campaign, hero, m_today).army) || (held && m_war.commands(held->captor)));
    }

    void addCaptives() {
        for (const FallenHero& fallen : fallenHeroes(m_campaign)) {
            const std::optional<Captivity> held = captivityOn(m_campaign, fallen.hero, m_today);
            if (!held || !concerns(fallen.hero))
                continue;
            QString text = fill(Text::tr("%1 is held"), name(fallen.hero));
            if (held->captor && m_war.knows(held->captor))
                text = fill(Text::tr("%1 by %2"), text, name(held->captor));
            if (m_known.knows(held->place))
                text = fill(Text::tr("%1 at %2"), text, name(held->place));
            if (held->ransom > Decimal())
                text = fill(Text::tr("%1, for a ransom of %2"), text, amountText(m_campaign, held->ransom, true));
            m_view.captives << text;
        }
    }

    bool tells(const Due& due) const {
        switch (due.kind) {
        case DueKind::Return: return m_war.commands(due.army) && !m_known.isRough(due.army);
        case DueKind::Arrival: return m_war.commands(due.army);
        case DueKind::Healed: return m_known.knows(due.hero) && m_war.commands(due.army);
        case DueKind::Ransom:
            return concerns(due.hero) &&
                   captivityOn(m_campaign, due.hero, m_today).value_or(Captivity()).due == due.day;
        case DueKind::Stores:
        case DueKind::Treasury: return m_war.commands(due.account);
        case DueKind::Reminder: return true;
        case DueKind::Truce:
            return std::ranges::any_of(m_campaign.table<Pact>(), [&](const Pact& pact) {
                return pact.ends == due.day && pact.first == due.account.faction &&
                       (m_war.commands(pact.first) || m_war.commands(pact.second));
            });
        default: return false;
        }
    }

    void addDue() {
        m_view.due = agendaOf(m_war.supplies());
        if (m_known.isGm())
            return;
        std::erase_if(m_view.due, [this](const Due& due) { return !tells(due); });
        for (Due& due : m_view.due)
            due.text = m_known.clean(due.text);
    }

    const WarKnowledge& m_war;
    const Knowledge& m_known;
    const Campaign& m_campaign;
    Day m_today;
    SituationView m_view;
};

} // namespace

const ArmySituation* SituationView::find(ArmyId army) const {
    const auto found = std::ranges::find(armies, army, &ArmySituation::id);
    return found == armies.end() ? nullptr : &*found;
}

SituationView situationFrom(const WarKnowledge& war) {
    return SituationProjector(war).run();
}

SituationView situationOf(const Campaign& campaign, Audience audience) {
    const Knowledge known(campaign, audience);
    return situationFrom(WarKnowledge(known));
}

std::optional<ArmySituation> situationOf(const Campaign& campaign, ArmyId army) {
    const Knowledge known(campaign, Audience::Gm);
    const WarKnowledge war(known);
    return SituationProjector(war).only(army);
}

QString whenText(Day day, Day today) {
    if (day == today)
        return Text::tr("Today");
    return day > today ? counted(day - today, Text::tr("Tomorrow"), Text::tr("In %1 days"))
                       : counted(today - day, Text::tr("Yesterday"), Text::tr("%1 days ago"));
}

} // namespace warledger
