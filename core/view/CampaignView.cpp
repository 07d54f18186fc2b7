#include "core/view/CampaignView.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Retirements.h"
#include "core/view/Words.h"
#include "core/view/knowledge/Knowledge.h"

namespace warledger {

namespace {

Count awayOf(const Losses& losses) {
    return losses.total() - losses.dead;
}

QString againstText(const BattleSummary& battle, Side side) {
    const Name& foe = battle.sides[foeOf(side)].name;
    if (!battle.winner)
        return fill(Text::tr("Draw with %1"), foe);
    return fill(battle.winner == side ? Text::tr("Victory over %1") : Text::tr("Defeat by %1"), foe);
}

/// Builds one CampaignView.
class Projector {
public:
    explicit Projector(const Knowledge& known)
        : m_known(known), m_campaign(known.campaign()), m_today(m_campaign.today()) {}

    CampaignView run(Depth depth) {
        const Settings& settings = m_campaign.settings();
        m_view = {.audience = m_known.audience(),
                  .reader = m_known.reader(),
                  .title = settings.title,
                  .calendar = settings.calendar,
                  .first = m_today,
                  .today = m_today,
                  .last = m_today,
                  .houseRules = settings.houseRules,
                  .descendingAc = settings.descendingAc};
        addBattles();
        addArmies();
        addAccounts();
        addSieges();
        if (depth == Depth::Everything) {
            m_view.situation = situationOf(m_known);
            m_view.happenings = happeningsOf(m_known, m_today);
            addRosters();
            addRecordedLosses();
            m_view.scores = scoresOf(m_known);
            addHeroes();
            addJournal();
        }
        return std::move(m_view);
    }

private:
    DatedLine line(Day day, const QString& title, const QString& text) const {
        return {day, m_campaign.dateText(day), title, text};
    }
    const BattleSummary* summary(BattleId id) const {
        const auto found = m_positions.find(id);
        return found == m_positions.end() ? nullptr : &m_view.battles[found->second];
    }

    void addBattles() {
        for (const BattleRecord* battle : battlesInOrder(m_campaign)) {
            m_positions[battle->id] = m_view.battles.size();
            m_view.battles.push_back(m_known.summaryOf(*battle));
            m_view.first = std::min(m_view.first, battle->day);
            m_view.last = std::max(m_view.last, battle->day);
        }
    }

    void addArmies() {
        for (const Army& army : m_campaign.armies()) {
            const bool rough = m_known.isRough(army.id);
            const bool worth = !rough && m_known.showsStatistics(army.id);
            ArmyView shown{.id = army.id,
                           .name = m_campaign.nameOf(army.id),
                           .colour = QColor(army.colour),
                           .emblem = emblemOf(army),
                           .faction = m_known.knows(factionOf(m_campaign, army.id, m_today))
                                          ? factionText(m_campaign, army.id, m_today)
                                          : QString(),
                           .retired = isRetired(m_campaign, army.id),
                           .hidden = army.hidden};
            for (const StrengthPoint& point : strengthOverTime(m_campaign, army.id, m_today)) {
                shown.headcount = Headcount::of(point.headcount, rough);
                shown.history.push_back(
                    {point.day, shown.headcount.value,
                     worth ? point.strength.toDouble() : static_cast<double>(shown.headcount.value)});
                m_view.first = std::min(m_view.first, point.day);
            }
            if (const Headcount size = m_known.isGm() ? Headcount() : m_known.sizeOf(army.id, m_today).total;
                size.rough) {
                const Seen& last = m_known.sightOf(army.id).latest.back();
                if (shown.history.empty() || last.strength)
                    shown.history.push_back({last.day});
                shown.headcount = size;
                shown.history.back() = {shown.history.back().day, size.value, static_cast<double>(size.value)};
                m_view.first = std::min(m_view.first, last.day);
            }
            m_view.armies.push_back(std::move(shown));
        }
    }

    void addAccounts() {
        for (const Account& account : m_known.supplies().accounts()) {
            const Balance& balance = *m_known.supplies().balanceOf(account);
            if (!m_known.owns(account, m_today) || balance.opens() > m_today || isRetired(m_campaign, account.army) ||
                m_known.isRough(account.army))
                continue;
            const Army* army = m_campaign.find(account.army);
            const Faction* faction =
                m_campaign.find(account.place ? m_known.holderOn(account.place, m_today) : account.faction);
            ArmyView line{.id = army ? army->id : ArmyId{-account.place.value - account.faction.value},
                          .name = nameOf(m_campaign, account),
                          .colour = QColor(army ? army->colour : (faction ? faction->colour : "#56657a"))};
            std::vector<Day> days = balance.turningDays();
            std::erase_if(days, [&](Day day) { return day >= m_today || !m_known.owns(account, day); });
            days.push_back(m_today);
            for (const Day day : days) {
                const double held = balance.on(day).value().toDouble();
                line.history.push_back({day, qRound64(held), held});
            }
            line.headcount.value = line.history.back().headcount;
            m_view.first = std::min(m_view.first, days.front());
            (account.faction ? m_view.treasuries : m_view.stores).push_back(std::move(line));
        }
    }

    void addSieges() {
        for (const Siege& siege : m_campaign.table<Siege>()) {
            if (!m_known.knows(siege) || siege.day > m_today)
                continue;
            m_view.sieges.push_back({m_campaign.nameOf(siege.place), siege.day,
                                     std::min(m_today, siege.ends.value_or(never)),
                                     QColor(m_campaign.find(siege.besieger)->colour)});
            m_view.first = std::min(m_view.first, siege.day);
        }
    }

    void addRosters() {
        std::map<TroopId, const Rate*> wages;
        for (const Rate& rate : m_campaign.table<Rate>()) {
            if (rate.kind == RateKind::Wage && rate.day <= m_today &&
                (!wages.contains(rate.troop) || wages[rate.troop]->day <= rate.day))
                wages[rate.troop] = &rate;
        }
        const auto wageOf = [&](const Troop& troop) {
            const Rate* wage = m_known.owns({.army = troop.army}, m_today) ? wages[troop.id] : nullptr;
            return wage && wage->amount > Decimal()
                       ? QStringList{toText(wage->amount), m_campaign.settings().war.coinUnit, periodText(wage->period)}
                             .join(' ')
                       : QString();
        };
        std::map<ArmyId, std::vector<DatedLine>> returns;
        for (const TroopEntry& entry : returnsDue(m_campaign, m_today)) {
            const Troop& troop = *m_campaign.find(entry.troop);
            if (!m_known.isRough(troop.army))
                returns[troop.army].push_back(
                    line(entry.day, m_campaign.nameOf(troop.id).counted(entry.change), label(entry.kind)));
        }
        for (ArmyView& shown : m_view.armies) {
            const Army& army = *m_campaign.find(shown.id);
            const bool rough = m_known.isRough(army.id);
            const bool figures = m_known.showsStatistics(army.id);
            const ArmySize size = m_known.sizeOf(army.id, m_today);
            const ArmyRoster& roster = size.roster;
            for (const RosterLine& row : roster.lines) {
                // Nobody outside an army knows how many of its wounded and scattered have come back.
                const Count away = m_known.isInside(army.id) ? awayOf(row.away) : 0;
                shown.roster.push_back({m_campaign.nameOf(row.troop.id), size.lines[shown.roster.size()],
                                        Headcount::of(away, rough), Headcount::of(row.away.dead, rough),
                                        figures ? std::optional(row.troop.stats) : std::nullopt, wageOf(row.troop)});
            }
            shown.notes = army.notes;
            if (figures)
                shown.morale = army.morale;
            if (figures && !rough)
                shown.strength = roster.strength;
            for (const Honour& honour : honoursOf(m_campaign, army.id)) {
                if (const BattleSummary* battle = summary(honour.battle))
                    shown.honours.push_back(line(battle->day, battle->name, againstText(*battle, honour.side)));
            }
            shown.returns = std::move(returns[army.id]);
        }
    }

    void addRecordedLosses() {
        for (BattleSummary& battle : m_view.battles) {
            PerSide<std::vector<TroopView>> troops = m_known.recordedTroops(battle.id);
            for (const Side side : bothSides)
                battle.sides[side].troops = std::move(troops[side]);
        }
    }

    CareerBattle partIn(const Service& service, const BattleSummary& battle) const {
        QStringList told = featTexts(service);

        for (const Deed& deed : service.deeds)
            told << deedClause(deed);
        for (const Duel& duel : service.duels)
            told << describe(m_campaign, duel);
        if (service.spells > 0)
            told << (service.spells == 1 ? Text::tr("cast a spell")
                                         : fill(Text::tr("cast %1 spells"), inWords(service.spells)));
        if (!service.mission.isEmpty())
            told << fill(service.missionWon ? Text::tr("carried out the mission “%1”")
                                            : Text::tr("failed in the mission “%1”"),
                         service.mission.endsWith('.') ? service.mission.chopped(1) : service.mission);
        const bool isLost = service.fate == HeroFate::Dead || service.fate == HeroFate::Captured;
        const int weight = static_cast<int>(told.size()) + (isLost ? 1'000 : 0);
        told << pick(service.fate, {service.fell         ? Text::tr("was struck down")
                                    : service.wounds > 0 ? Text::tr("was wounded")
                                                         : QString(),
                                    Text::tr("fled"), Text::tr("was taken captive"), Text::tr("was killed")});
        told.removeAll(QString());
        told.removeDuplicates();
        for (QString& clause : told)
            clause[0] = clause[0].toLower();
        return {battle.day, battle.name, battle.winner == service.side, service.commanded, told, weight};
    }

    void addCareer(CareerView& shown) const {
        int victories = 0;
        int commands = 0;
        qsizetype deeds = 0;
        qsizetype duels = 0;
        for (const Service& service : careerOf(m_campaign, shown.id).battles) {
            const BattleSummary* battle = summary(service.battle);
            if (!battle)
                continue;
            shown.battles.push_back(partIn(service, *battle));
            victories += battle->winner == service.side ? 1 : 0;
            commands += service.commanded ? 1 : 0;
            deeds += std::ssize(service.deeds);
            duels += std::ranges::count(service.duels, DuelOutcome::Won, &Duel::outcome);
        }
        QStringList parts;
        const auto add = [&parts](qint64 number, const QString& one, const QString& many) {
            if (number > 0)
                parts << counted(number, one, many);
        };
        add(std::ssize(shown.battles), Text::tr("1 battle"), Text::tr("%1 battles"));
        add(victories, Text::tr("1 victory"), Text::tr("%1 victories"));
        add(commands, Text::tr("1 command"), Text::tr("%1 commands"));
        add(deeds, Text::tr("1 deed"), Text::tr("%1 deeds"));
        add(duels, Text::tr("1 duel won"), Text::tr("%1 duels won"));
        shown.summary = parts.join(", ");
    }

    void addHeroes() {
        std::map<qint64, std::vector<DatedLine>> lives;
        for (const WarEvent& event : m_view.happenings) {
            if (event.kind == WarEvent::Kind::Life && !event.minor && !event.battle)
                lives[event.row].push_back(line(event.day, {}, event.text));
        }
        for (const Hero& row : m_campaign.heroes()) {

            const Hero hero = heroOn(m_campaign, row.id, m_today);
            const bool figures = m_known.showsStatistics(hero.id);
            const HeroCondition condition = conditionOf(m_campaign, hero.id, m_today);
            const Name army = m_campaign.nameOf(hero.army);
            CareerView shown{.id = hero.id,
                             .army = hero.army,
                             .name = m_campaign.nameOf(hero.id),
                             .serving = condition.status == HeroStatus::Active && !hero.retired,
                             .notes = hero.notes};
            if (hero.undercoverFor && !army.isEmpty())
                shown.description = fill(Text::tr("Undercover with %1"), army);
            else if (!army.isEmpty())
                shown.description = fill(hero.general ? Text::tr("General of %1") : Text::tr("With %1"), army);
            if (condition.status != HeroStatus::Active)
                shown.condition = label(condition.status);
            else if (hero.retired)
                shown.condition = Text::tr("Retired");
            else if (figures && hero.stats.tracked)
                shown.condition = fill(Text::tr("%1 of %2 hp"), condition.supplies.hp, hero.stats.maxHp);
            if (figures) {
                shown.stats = hero.stats;
                shown.supplies = condition.supplies;
            }

            addCareer(shown);
            shown.life = std::move(lives[hero.id.value]);
            shown.portrait = emblemOf(row);
            m_view.heroes.push_back(std::move(shown));
        }
        for (const FallenHero& fallen : fallenHeroes(m_campaign)) {

            const bool dead = fallen.status == HeroStatus::Dead;
            const BattleSummary* battle = summary(fallen.battle);
            m_view.fallen.push_back(
                line(fallen.day, m_campaign.nameOf(fallen.hero),
                     battle ? fill(dead ? Text::tr("Died at %1") : Text::tr("Taken captive at %1"), battle->name)
                     : dead ? Text::tr("Died")
                            : Text::tr("Taken captive")));
        }
    }

    void addJournal() {
        std::multimap<Day, const JournalNote*> notes;
        for (const JournalNote& note : m_campaign.journal())
            notes.emplace(note.day, &note);
        for (const auto& [day, note] : notes) {
            m_view.journal.push_back(line(day, m_known.placeName(note->place), note->text));
            m_view.journal.back().secret = note->secret;
        }
    }

    const Knowledge& m_known;
    const Campaign& m_campaign;
    Day m_today;
    CampaignView m_view;
    std::map<BattleId, std::size_t> m_positions;
};

} // namespace

const ArmyView* CampaignView::find(ArmyId army) const {
    const auto found = std::ranges::find(armies, army, &ArmyView::id);
    return found == armies.end() ? nullptr : &*found;
}

CampaignView viewOf(const Knowledge& known, Depth depth) {
    return Projector(known).run(depth);
}

CampaignView viewOf(const Campaign& campaign, Edition edition, Depth depth) {
    return viewOf(knowledgeOf(campaign, edition), depth);
}

} // namespace warledger
