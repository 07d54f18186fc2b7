// Format 1 stored no aftermath, only what it did to the ledgers. This reads it back from there.

#include "core/campaign/Decisions.h"

#include <set>

namespace warledger {
namespace {

class LedgerReader {
public:
    LedgerReader(const Campaign& campaign, const Aftermath& fresh)
        : m_campaign(campaign), m_battle(*campaign.find(fresh.battle)), m_fresh(fresh),
          m_decisions(decisionsOf(fresh)) {}

    Decisions read() {
        m_decisions.confirmed = true;
        for (LineDecision& line : m_decisions.troops)
            readLine(line);
        for (std::size_t hero = 0; hero < m_decisions.heroes.size(); ++hero)
            readHero(m_decisions.heroes[hero], m_fresh.heroes[hero].hero);
        return m_decisions;
    }

private:
    void readLine(LineDecision& line) {
        line.joins = {};
        if (m_campaign.find(line.troop)) {
            if (!readRun(line, line.troop))
                line.losses = {};
        } else {
            line.troop = {};
            for (const ArmyId army : m_battle.sides[line.side].armies) {
                for (const Troop* troop : m_campaign.troops().of(army)) {
                    if (!line.joins && troop->name.startsWith(line.name, Qt::CaseInsensitive) &&
                        readRun(line, troop->id)) {
                        line.joins = army;
                        line.troop = troop->id;
                    }
                }
            }
        }
        // That format's proposal divided each line alone, which was no decision of the GM's.
        if (line.losses == divideLosses(line.casualties, m_campaign.settings().recovery))
            line.proposed = line.losses;
    }

    /// A line's entries were written in one run, which its Dead entry opens.
    bool readRun(LineDecision& line, TroopId troop) {
        ReturnDays& returns = m_decisions.sides[line.side].returns;
        bool isOpen = false;
        for (const TroopEntry* entry : m_campaign.troopLedger().of(troop)) {
            if (entry->battle != m_battle.id || entry->sequence != m_battle.sequence)
                continue;
            if (entry->kind == TroopChange::Dead) {
                if (isOpen)
                    break;
                isOpen = entry->involved == line.count && m_claimed.insert(entry->id).second;
                if (isOpen)
                    line.losses = {.dead = -entry->change};
            }
            for (const Absence& absence : absences) {
                if (isOpen && entry->kind == absence.loss) {
                    line.losses.*absence.count = -entry->change;
                    if (m_kindsSeen.emplace(line.side, absence.loss).second)
                        (returns.*absence.days).reset();
                } else if (isOpen && entry->kind == absence.back) {
                    returns.*absence.days = entry->day - m_battle.day;
                }
            }
        }
        return isOpen;
    }

    void readHero(HeroDecision& one, const BattleHero& hero) const {
        one.joins = {};
        one.fate = HeroFate::Lives;
        if (!m_campaign.find(one.hero)) {
            one.hero = {};
            for (const Service& service : m_campaign.service()) {
                if (service.battle == m_battle.id && m_campaign.nameOf(service.hero) == one.name) {
                    one.hero = service.hero;
                    one.joins = m_campaign.find(service.hero)->army;
                }
            }
        }
        if (!one.hero)
            return;
        HeroEntry fought;
        for (const HeroEntry* entry : m_campaign.heroLedger().of(one.hero)) {
            if (entry->battle == m_battle.id)
                fought = *entry;
        }
        if (fought.status.value_or(HeroStatus::Active) != HeroStatus::Active)
            one.fate = fought.status == HeroStatus::Dead ? HeroFate::Dead : HeroFate::Captured;
        // The ledger's sum shifts when a hero gains a level, so where it is not the dice's figure, the change is used.
        const HeroSupplies then = conditionBefore(m_campaign, one.hero, m_battle.day, m_battle.sequence + 1).supplies;
        if (hero.stats.tracked && then.hp != one.left.hp)
            one.after.hp = std::clamp(hero.supplies.hp + fought.hp, 0, hero.stats.maxHp);
        if (then.potions != one.left.potions)
            one.after.potions = std::max(hero.supplies.potions + fought.potions, 0);
    }

    const Campaign& m_campaign;
    const BattleRecord& m_battle;
    const Aftermath& m_fresh;
    Decisions m_decisions;
    std::set<TroopEntryId> m_claimed;
    std::set<std::pair<Side, TroopChange>> m_kindsSeen;
};

} // namespace

Decisions decisionsInLedgers(const Campaign& campaign, const Aftermath& fresh) {
    return LedgerReader(campaign, fresh).read();
}

void recoverAftermaths(Campaign& campaign, const std::function<Result<BattleLog>(BattleId)>& logOf) {
    const Campaign before = campaign;
    for (const BattleRecord& record : before.battles()) {
        if (!record.isDecided() || before.aftermaths().find(record.id))
            continue;
        Aftermath fresh;
        if (record.draft) {
            fresh = freshResult(before, record.id, record.draft->forces,
                                {record.sides[FirstSide].fate, record.sides[SecondSide].fate});
        } else {
            const Result<Battle> battle = logOf(record.id).and_then(
                [](const BattleLog& log) { return Battle::resume(log.setup, log.steps, log.cursor); });
            if (!battle)
                continue;
            fresh = freshAftermath(before, record.id, *battle);
        }
        const Decisions decisions = decisionsInLedgers(before, fresh);
        putDecisions(campaign, record.id, decisions);
        for (const HeroDecision& one : decisions.heroes) {
            for (const Service* service : before.service().of(one.hero)) {
                if (service->battle != record.id)
                    continue;
                Service told = *service;
                told.fate = one.fate.value_or(HeroFate::Lives);
                campaign.put(std::move(told));
            }
        }
    }
}

} // namespace warledger
