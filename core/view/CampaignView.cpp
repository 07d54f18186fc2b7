#include "core/view/CampaignView.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Lives.h"
#include "core/view/WarKnowledge.h"
#include "core/view/Words.h"

namespace warledger {

namespace {

Count awayOf(const Losses& losses) {
    return losses.total() - losses.dead;
}

QString againstText(const BattleSummary& battle, Side side) {
    const QString& foe = battle.sides[foeOf(side)].name;
    if (!battle.winner)
        return fill(Text::tr("Draw with %1"), foe);
    return fill(battle.winner == side ? Text::tr("Victory over %1") : Text::tr("Defeat by %1"), foe);
}

/// Builds one CampaignView.
class Projector {
public:
    Projector(const Campaign& campaign, Audience audience)
        : m_known(campaign, audience), m_war(m_known), m_campaign(m_war.campaign()), m_today(campaign.today()) {}

    CampaignView run(Depth depth) {
        const Settings& settings = m_campaign.settings();
        m_view = {.audience = m_known.secrets().audience,
                  .title = m_known.clean(settings.title),
                  .calendar = settings.calendar,
                  .first = m_today,
                  .today = m_today,
                  .last = m_today,
                  .houseRules = settings.houseRules,
                  .descendingAc = settings.descendingAc};
        addBattles();
        addArmies();
        addWarHistory(m_war, m_view);
        if (depth == Depth::Everything) {
            m_view.situation = situationFrom(m_war);
            m_view.happenings = happeningsFrom(m_war, m_today);
            addRosters();
            addRecordedLosses();
            addScores();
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
        for (const BattleRecord* battle : battlesInOrder(m_known.campaign())) {
            if (!m_known.lists(*battle))
                continue;
            m_positions[battle->id] = m_view.battles.size();
            m_view.battles.push_back(m_known.summaryOf(*battle));
            m_view.first = std::min(m_view.first, battle->day);
            m_view.last = std::max(m_view.last, battle->day);
        }
    }

    void addArmies() {
        for (const Army& army : m_campaign.armies()) {
            if (!m_known.knows(army.id))
                continue;
            const bool rough = m_known.isRough(army.id);
            const bool worth = !rough && m_known.showsStatistics(army.id);
            ArmyView shown{.id = army.id,
                           .name = m_known.clean(army.name),
                           .colour = QColor(army.colour),
                           .emblem = emblemOf(army),
                           .faction = m_known.clean(army.faction),
                           .retired = army.retired,
                           .hidden = army.hidden};
            for (const StrengthPoint& point : strengthOverTime(m_campaign, army.id, m_today)) {
                shown.headcount = Headcount::of(point.headcount, rough);
                shown.history.push_back(
                    {point.day, shown.headcount.value,
                     worth ? point.strength.toDouble() : static_cast<double>(shown.headcount.value)});
                m_view.first = std::min(m_view.first, point.day);
            }
            m_view.armies.push_back(std::move(shown));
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
            const Rate* wage = m_war.commands(troop.army) ? wages[troop.id] : nullptr;
            return wage && wage->amount > Decimal()
                       ? QStringList{toText(wage->amount), m_campaign.settings().war.coinUnit, periodText(wage->period)}
                             .join(' ')
                       : QString();
        };
        std::map<ArmyId, std::vector<DatedLine>> returns;
        for (const TroopEntry& entry : returnsDue(m_campaign, m_today)) {
            const Troop& troop = *m_campaign.find(entry.troop);
            if (m_known.isGm() || (m_known.isFriendly(troop.army) && !m_known.isRough(troop.army)))
                returns[troop.army].push_back(line(
                    entry.day,
                    fill(entry.change == 1 ? "%2 (%1)" : "%1 %2", grouped(entry.change), m_known.clean(troop.name)),
                    label(entry.kind)));
        }
        for (ArmyView& shown : m_view.armies) {
            const Army& army = *m_campaign.find(shown.id);
            const bool rough = m_known.isRough(army.id);
            const bool figures = m_known.showsStatistics(army.id);
            const ArmyRoster roster = rosterOn(m_campaign, army.id, m_today);
            for (const RosterLine& row : roster.lines) {
                if (m_known.knows(row.troop.id))
                    shown.roster.push_back({m_known.clean(row.troop.name), Headcount::of(row.count, rough),
                                            Headcount::of(awayOf(row.away), rough), Headcount::of(row.away.dead, rough),
                                            figures ? std::optional(row.troop.stats) : std::nullopt,
                                            wageOf(row.troop)});
            }
            if (m_known.isGm())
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
            const BattleRecord& record = *m_known.campaign().find(battle.id);
            if (record.status != BattleStatus::ResultOnly || !record.draft)
                continue;
            PerSide<std::vector<TroopView>> troops = m_known.recordedTroops(record);
            for (const Side side : bothSides)
                battle.sides[side].troops = std::move(troops[side]);
        }
    }

    void addScores() {
        for (const Score& score : warScore(m_campaign)) {
            const SideSecrets side = m_known.sideOf(score.armies);
            const auto isHeld = [&](const Place& place) {
                return score.faction && m_known.knows(place.id) && m_war.holderOn(place.id, m_today) == score.faction;
            };
            if (!side.hidden && m_war.knows(score.faction))
                m_view.scores.push_back({m_known.clean(score.name), score.won, score.drawn, score.lost,
                                         Headcount::of(score.headcount, side.rough),
                                         Headcount::of(score.away, side.rough), Headcount::of(score.dead, side.rough),
                                         static_cast<int>(std::ranges::count_if(m_campaign.places(), isHeld))});
        }
    }

    QString serviceText(const Service& service, const BattleSummary& battle, bool figures) const {
        QStringList parts{againstText(battle, service.side)};
        if (service.commanded)
            parts << Text::tr("In command");
        parts << m_known.clean(missionText(service));
        for (const Deed& deed : service.deeds)
            parts << capitalised(deedClause(deed.bonus, deed.deed));
        for (const Duel& duel : service.duels)
            parts << m_known.clean(describe(m_campaign, m_known.knows(duel.foe) ? duel : Duel{{}, duel.outcome}));
        if (service.spells > 0)
            parts << counted(service.spells, Text::tr("Cast a spell"), Text::tr("Cast %1 spells"));
        if (!service.fell && service.wounds > 0)
            parts << (figures ? fill(Text::tr("Lost %1 hp"), service.wounds) : Text::tr("Wounded"));
        parts << fateText(service);
        parts.removeAll(QString());
        parts.removeDuplicates();
        return parts.join(". ") + '.';
    }

    void addCareer(CareerView& shown, bool figures) const {
        int victories = 0;
        int commands = 0;
        qsizetype deeds = 0;
        qsizetype duels = 0;
        for (const Service& service : careerOf(m_known.campaign(), shown.id).battles) {
            const BattleSummary* battle = summary(service.battle);
            if (!battle)
                continue;
            shown.battles.push_back(line(battle->day, battle->name, serviceText(service, *battle, figures)));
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
            if (!m_known.knows(row.id))
                continue;
            const Hero hero = heroOn(m_campaign, row.id, m_today);
            const bool figures = hero.stats.pc || m_known.showsStatistics(hero.army);
            const HeroCondition condition = conditionOf(m_campaign, hero.id, m_today);
            const QString army = m_known.clean(m_campaign.nameOf(hero.army));
            CareerView shown{.id = hero.id,
                             .army = hero.army,
                             .name = m_known.clean(hero.name),
                             .serving = condition.status == HeroStatus::Active && !hero.retired,
                             .notes = m_known.isGm() ? hero.notes : QString()};
            if (!army.isEmpty())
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
            addCareer(shown, figures);
            shown.life = std::move(lives[hero.id.value]);
            shown.portrait = emblemOf(row);
            m_view.heroes.push_back(std::move(shown));
        }
        for (const FallenHero& fallen : fallenHeroes(m_campaign)) {
            if (!m_known.knows(fallen.hero))
                continue;
            const bool dead = fallen.status == HeroStatus::Dead;
            const BattleSummary* battle = summary(fallen.battle);
            m_view.fallen.push_back(
                line(fallen.day, m_known.clean(m_campaign.nameOf(fallen.hero)),
                     battle ? fill(dead ? Text::tr("Died at %1") : Text::tr("Taken captive at %1"), battle->name)
                     : dead ? Text::tr("Died")
                            : Text::tr("Taken captive")));
        }
    }

    void addJournal() {
        std::multimap<Day, const JournalNote*> notes;
        for (const JournalNote& note : m_campaign.journal()) {
            if (m_known.isGm() || (!note.secret && note.day <= m_today))
                notes.emplace(note.day, &note);
        }
        for (const auto& [day, note] : notes) {
            m_view.journal.push_back(line(day, m_known.placeName(note->place), m_known.clean(note->text)));
            m_view.journal.back().secret = note->secret;
        }
    }

    Knowledge m_known;
    WarKnowledge m_war;
    Campaign m_campaign;
    Day m_today;
    CampaignView m_view;
    std::map<BattleId, std::size_t> m_positions;
};

} // namespace

const ArmyView* CampaignView::find(ArmyId army) const {
    const auto found = std::ranges::find(armies, army, &ArmyView::id);
    return found == armies.end() ? nullptr : &*found;
}

CampaignView viewOf(const Campaign& campaign, Audience audience, Depth depth) {
    return Projector(campaign, audience).run(depth);
}

} // namespace warledger
