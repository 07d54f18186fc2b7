#include "core/view/SituationView.h"

#include "core/base/Text.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/Places.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Retirements.h"
#include "core/campaign/war/Sieges.h"
#include "core/view/Words.h"
#include "core/view/knowledge/Knowledge.h"

namespace warledger {
namespace {

/// Fractions of a large amount are only noise here. The accounts have them.
Decimal roundedForGlance(Decimal amount) {
    const bool isLarge = std::abs(amount.scaled()) >= 100 * Decimal::scale;
    return isLarge ? Decimal::whole(amount.scaled() / Decimal::scale) : amount;
}

class SituationProjector {
public:
    explicit SituationProjector(const Knowledge& known)
        : m_known(known), m_campaign(known.campaign()), m_today(m_campaign.today()) {}

    SituationView run() {
        const Settings& settings = m_campaign.settings();
        m_view = {m_known.audience(), settings.title, settings.calendar, m_today};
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
    Name name(Key id) const {
        return m_campaign.nameOf(id);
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
            m_known.isInside(account) ? m_known.supplies().outlookOn(account, m_today) : std::nullopt;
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
        if (const SupplySpell* supply = m_known.supplies().supplyOn(account.army, m_today);
            supply && supply->state == SupplySpell::State::Open && m_known.knows(supply->source))
            reserve.amount =
                outlook->held == Decimal()
                    ? fill(Text::tr("Supplied from %1"), name(supply->source))
                    : fill(Text::tr("%1, and supplied from %2"),
                           amountText(m_campaign, roundedForGlance(outlook->held), coin), name(supply->source));
        // The working would give away the numbers of an army that players know only roughly.
        if (!m_known.isGm())
            return reserve;
        for (const FlowItem& item : m_known.supplies().flowsOn(account, m_today))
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
        const Position position = m_known.positions().positionOn(army.id, m_today);
        army.at = m_known.placeName(position.place());
        army.where = capitalised(describe(m_campaign, position));
        const MarchOrder* order = m_known.positions().marchOn(army.id, m_today);
        if (order && m_known.isInside(army.id)) {
            const Waypoint& goal = order->stops.back();
            army.marchingTo = name(goal.place);
            army.arrives = goal.day;
            const QString date = shortDate(goal.day);
            if (position.place() || (position.from && position.to == goal.place))
                army.where =
                    fill(Text::tr("Marching from %1 to %2, arrives %3"), name(position.from), army.marchingTo, date);
            else
                army.where = fill(Text::tr("Marching to %1, arrives %2"), army.marchingTo, date) +
                             (position.from ? fill(Text::tr("; now %1"), describe(m_campaign, position)) : QString());
        } else if (const Siege* siege = siegeAt(m_campaign, position.place(), m_today);
                   siege && m_known.knows(*siege)) {
            if (m_known.positions().isInside(army.id, *siege, m_today))
                army.where = fill(Text::tr("Besieged in %1"), m_campaign.nameOf(NameKind::Place, army.at));
            else
                army.where =
                    fill(m_known.positions().factionOf(army.id, m_today) == siege->besieger ? Text::tr("Besieging %1")
                                                                                            : Text::tr("Outside %1"),
                         m_campaign.nameOf(NameKind::Place, army.at));
        }
    }

    void recall(ArmySituation& army) const {
        const Seen& last = m_known.sightOf(army.id).latest.back();
        const Seen& placed = m_known.sightOf(army.id).placed;
        const QString where = describe(m_campaign, placed.where);
        army.at = m_known.placeName(placed.where.place());
        army.seen = placed.where ? placed.day : last.day;
        if (placed.day == last.day)
            army.where = last.day == m_today ? fill(Text::tr("Seen today %1"), where)
                                             : fill(Text::tr("Last seen %1 on %2"), where, shortDate(last.day));
        else
            army.where =
                last.day == m_today ? Text::tr("Seen today") : fill(Text::tr("Last seen on %1"), shortDate(last.day));
        if (placed.where && placed.day != last.day)
            army.where = fill(Text::tr("%1; %2 on %3"), army.where, where, shortDate(placed.day));
    }

    void addArmies(ArmyId only = {}) {
        for (const Army& army : m_campaign.armies()) {
            if ((only && army.id != only) || isRetired(m_campaign, army.id))
                continue;
            ArmySituation shown{army.id, name(army.id), QColor(army.colour),
                                name(factionOf(m_campaign, army.id, m_today)), m_known.sizeOf(army.id, m_today).total};
            if (m_known.follows(army.id))
                locate(shown);
            else
                recall(shown);
            shown.food = reserveOf({.army = army.id});
            m_view.armies.push_back(std::move(shown));
        }
    }

    void addFactions() {
        for (const Score& score : warScore(m_campaign)) {
            if (m_known.knows(score.faction))
                m_view.factions.push_back({score.faction,
                                           name(score.faction),
                                           QColor(m_campaign.find(score.faction)->colour),
                                           {},
                                           reserveOf({.faction = score.faction})});
        }
    }

    void addPlaces() {
        for (const Place& place : m_campaign.places()) {
            if (!m_known.knows(place.id))
                continue;
            const Faction* holder = m_campaign.find(m_known.holderOn(place.id, m_today));
            const Siege* siege = siegeAt(m_campaign, place.id, m_today);
            PlaceSituation shown{place.id,
                                 name(place.id),
                                 {},
                                 {},
                                 hasWalls(m_campaign, place.id, m_today),
                                 siege && m_known.knows(*siege),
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
            if (!siege.covers(m_today) || !m_known.knows(siege))
                continue;
            SiegeSituation shown{siege.id,
                                 siege.place,
                                 name(siege.place),
                                 name(siege.besieger),
                                 name(siege.defender),
                                 QColor(m_campaign.find(siege.besieger)->colour),
                                 siege.day,
                                 m_today - siege.day};
            for (const BattleRecord& battle : m_campaign.battles()) {
                const auto clash = battle.place == siege.place && battle.day <= m_today ? m_known.clashIn(battle, siege)
                                                                                        : std::nullopt;
                shown.assaults += clash == Clash::Assault ? 1 : 0;
                shown.sallies += clash == Clash::Sally ? 1 : 0;
            }
            QStringList parts{shown.days == 0 ? fill(Text::tr("Besieged by %1 since today"), name(siege.besieger))
                                              : fill(Text::tr("Besieged by %1 for %2"), name(siege.besieger),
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
        const Hero captive = heroOn(m_campaign, hero, m_today);
        return m_known.owns({.army = captive.army}, m_today) ||
               (captive.undercoverFor && m_known.owns(captive.undercoverFor)) || (captive.stats.pc && !captive.army) ||
               (held && m_known.owns(held->captor));
    }

    void addCaptives() {
        for (const FallenHero& fallen : fallenHeroes(m_campaign)) {
            const std::optional<Captivity> held = captivityOn(m_campaign, fallen.hero, m_today);
            if (!held || !concerns(fallen.hero))
                continue;
            QString text = fill(Text::tr("%1 is held"), name(fallen.hero));
            if (held->captor && m_known.knows(held->captor))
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
        case DueKind::Return: return m_known.isInside(due.army) && !m_known.isRough(due.army);
        case DueKind::Arrival:
        case DueKind::Healed: return m_known.isInside(due.army);
        case DueKind::Ransom:
            return concerns(due.hero) &&
                   captivityOn(m_campaign, due.hero, m_today).value_or(Captivity()).due == due.day;
        case DueKind::Stores:
        case DueKind::Treasury: return m_known.isInside(due.account);
        case DueKind::Reminder:
        case DueKind::Truce: return true;
        default: return false;
        }
    }

    void addDue() {
        m_view.due = agendaOf(m_known.supplies());
        if (!m_known.isGm())
            std::erase_if(m_view.due, [this](const Due& due) { return !tells(due); });
    }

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

SituationView situationOf(const Knowledge& known) {
    return SituationProjector(known).run();
}

SituationView situationOf(const Campaign& campaign, Edition edition) {
    return situationOf(knowledgeOf(campaign, edition));
}

std::optional<ArmySituation> situationOf(const Campaign& campaign, ArmyId army) {
    return situationOf(knowledgeOf(campaign, Audience::Gm), army);
}

std::optional<ArmySituation> situationOf(const Knowledge& known, ArmyId army) {
    return army ? SituationProjector(known).only(army) : std::nullopt;
}

QString whenText(Day day, Day today) {
    if (day == today)
        return Text::tr("Today");
    return day > today ? counted(day - today, Text::tr("Tomorrow"), Text::tr("In %1 days"))
                       : counted(today - day, Text::tr("Yesterday"), Text::tr("%1 days ago"));
}

} // namespace warledger
