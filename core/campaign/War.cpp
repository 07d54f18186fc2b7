#include "core/campaign/War.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Retirements.h"
#include "core/campaign/war/Sorting.h"

#include <set>

namespace warledger {
namespace {

QString folded(const QString& text) {
    QString plain = text.normalized(QString::NormalizationForm_D);
    plain.removeIf([](QChar c) { return c.category() == QChar::Mark_NonSpacing; });
    return plain.toCaseFolded();
}

bool holdsAll(const QString& text, const QStringList& words) {
    if (words.isEmpty())
        return true;
    const QString plain = folded(text);
    return std::ranges::all_of(words, [&](const QString& word) { return plain.contains(word); });
}

QStringList wordsOf(const QString& text) {
    return folded(text).simplified().split(' ', Qt::SkipEmptyParts);
}

QString joined(QStringList parts) {
    parts.removeAll(QString());
    return joinedInOrder(std::move(parts), " · ");
}

/// The day from which to write a hero's rest afresh when today moves to `day`, so that one rest is one entry, however
/// the days were passed.
Day startOfRest(const Campaign& campaign, const std::vector<const HeroEntry*>& entries, Day day) {
    const Day from = std::min(day, campaign.today());
    const auto rest = std::ranges::find_if(entries, [&](const HeroEntry* entry) {
        return entry->day > from || (entry->day == from && entry == entries.back());
    });
    if (rest == entries.begin() || rest == entries.end() || (*rest)->kind != HeroChange::Rested)
        return from;
    const Day began = (*(rest - 1))->day;
    // A rest that went at another rate so far is left as it is.
    const bool isSteady = (*rest)->hp == qint64{campaign.settings().recovery.hpPerDay} * (from - began);
    return (*rest)->day > from || isSteady ? began : from;
}

} // namespace

Status advanceTo(Campaign& campaign, Day day) {
    WL_TRY(validateDay(day));
    const Campaign before = campaign;
    Settings settings = before.settings();
    settings.today = day;
    campaign.put(settings);
    for (const Hero& hero : before.heroes()) {
        if (const auto entries = entriesOf(before, hero.id); !entries.empty())
            healSince(campaign, hero.id, startOfRest(before, entries, day));
    }
    return {};
}

std::pair<Day, Day> spanOf(const Campaign& campaign) {
    std::pair span(campaign.today(), campaign.today());
    const auto cover = [&](const auto& table) {
        for (const auto& row : table)
            span = {std::min(span.first, row.day), std::max(span.second, row.day)};
    };
    cover(campaign.troopLedger());
    cover(campaign.battles());
    cover(campaign.marches());
    cover(campaign.journal());
    cover(campaign.table<Holding>());
    cover(campaign.table<Siege>());
    for (const MarchOrder& order : campaign.table<MarchOrder>())
        span = {std::min(span.first, order.day),
                std::max(span.second, order.stops.empty() ? order.day : order.stops.back().day)};
    return span;
}

std::vector<StrengthPoint> strengthOverTime(const Campaign& campaign, ArmyId army, Day until) {
    std::vector<StrengthPoint> points;
    std::map<TroopId, Decimal> strengths;
    const std::vector<LedgerLine> lines = ledgerOf(campaign, army);
    for (std::size_t next = 0; next < lines.size() && lines[next].entry.day <= until; ++next) {
        const TroopEntry& entry = lines[next].entry;
        strengths[entry.troop] = campaign.find(entry.troop)->stats.worth * std::max<Count>(0, lines[next].balance);
        if (next + 1 < lines.size()) {
            // A day's mustering is one step, and so is whatever was entered together.
            const TroopEntry& following = lines[next + 1].entry;
            if (following.day == entry.day &&
                (following.sequence == entry.sequence || (following.kind == entry.kind && !isLoss(entry.kind))))
                continue;
        }
        StrengthPoint point{entry.day, lines[next].armyBalance};
        for (const auto& [troop, strength] : strengths)
            point.strength += strength;
        points.push_back(point);
    }
    return points;
}

BattleResult resultFor(const BattleRecord& battle, Side side) {
    if (!battle.winner())
        return BattleResult::Drawn;
    return battle.winner() == side ? BattleResult::Won : BattleResult::Lost;
}

QString label(BattleResult result) {
    if (result == BattleResult::Drawn)
        return Text::tr("Draw");
    return result == BattleResult::Won ? Text::tr("Victory") : Text::tr("Defeat");
}

std::vector<Honour> honoursOf(const Campaign& campaign, ArmyId army) {
    std::vector<Honour> honours;
    for (const BattleRecord* battle : battlesInOrder(campaign)) {
        if (const std::optional<Side> side = battle->sideOf(army); side && battle->isDecided())
            honours.push_back({battle->id, *side, resultFor(*battle, *side)});
    }
    return honours;
}

std::vector<Score> warScore(const Campaign& campaign) {
    const Day today = campaign.today();
    std::vector<Score> scores;
    std::map<FactionId, std::size_t> indices;
    const auto scoreOf = [&](FactionId faction) -> Score& {
        const auto [index, isNew] = indices.try_emplace(faction, scores.size());
        return isNew ? scores.emplace_back(Score{faction}) : scores[index->second];
    };
    for (const Army& army : campaign.armies()) {
        const FactionId faction = factionOf(campaign, army.id, today);
        const bool isLoyal = campaign.table<Allegiance>().of(army.id).size() == 1;
        const bool isInField = !isRetired(campaign, army.id);
        scoreOf(faction).armies.push_back(army.id);
        for (const Troop* troop : campaign.troops().of(army.id)) {
            Count count = 0;
            Count away = 0;
            for (const TroopEntry* entry : campaign.troopLedger().of(troop->id)) {
                if (entry->day > today)
                    continue;
                count += isInField ? entry->change : 0;
                if (entry->kind == TroopChange::Dead) {
                    const BattleRecord* battle = isLoyal ? nullptr : campaign.find(entry->battle);
                    scoreOf(battle ? factionIn(campaign, army.id, *battle) : faction).dead -= entry->change;
                } else if (isLoss(entry->kind) || isReturn(entry->kind)) {
                    away -= entry->change;
                }
            }
            Score& score = scoreOf(faction);
            score.away += away;
            score.headcount += count;
            score.strength += troop->stats.worth * count;
        }
    }
    for (const BattleRecord& battle : campaign.battles()) {
        if (!battle.isDecided() || battle.day > today)
            continue;
        for (const Side side : bothSides) {
            std::set<FactionId> fought;
            for (const ArmyId army : battle.sides[side].armies)
                fought.insert(factionIn(campaign, army, battle));
            for (const FactionId faction : fought) {
                Score& score = scoreOf(faction);
                if (const BattleResult result = resultFor(battle, side); result == BattleResult::Drawn)
                    ++score.drawn;
                else
                    ++(result == BattleResult::Won ? score.won : score.lost);
            }
        }
    }
    for (const Faction* faction : factionsInOrder(campaign))
        scoreOf(faction->id);
    for (const Place& place : campaign.places())
        ++scoreOf(holderOf(campaign, place.id, today)).places;
    std::erase_if(scores, [](const Score& score) { return !score.faction; });
    sortStably(scores, [](const Score& score) {
        return std::tuple(score.armies.empty(), -score.won, score.lost, -score.places);
    });
    return scores;
}

bool matchesSearch(const QString& text, const QString& words) {
    return holdsAll(text, wordsOf(words));
}

std::vector<SearchHit> search(const Campaign& campaign, const QString& text, std::optional<SearchHit::Kind> only) {
    using Kind = SearchHit::Kind;
    const QStringList words = wordsOf(text);
    std::vector<SearchHit> hits;
    const auto offer = [&](SearchHit hit, const QString& more) {
        if (holdsAll(hit.title + ' ' + hit.detail + ' ' + more, words))
            hits.push_back(std::move(hit));
    };
    const auto wants = [&](Kind kind) { return only.value_or(kind) == kind; };
    if (wants(Kind::Battle)) {
        for (const BattleRecord* battle : battlesInOrder(campaign)) {
            QStringList more{label(battle->system), label(battle->status)};
            for (const RecordSide& side : battle->sides) {
                more << side.name;
                for (const ArmyId army : side.armies)
                    more << campaign.nameOf(army);
            }
            offer({Kind::Battle, battle->id.value, battle->name,
                   joined({campaign.dateText(battle->day), campaign.nameOf(battle->place), resultText(*battle)})},
                  more.join(' '));
        }
    }
    if (wants(Kind::Army)) {
        for (const Army& army : campaign.armies()) {
            QStringList troops;
            for (const Troop* troop : campaign.troops().of(army.id))
                troops << troop->name;
            offer(
                {Kind::Army, army.id.value, army.name,
                 joined({factionText(campaign, army.id, campaign.today()),
                         isRetired(campaign, army.id) ? Text::tr("Retired") : QString(), joinedInOrder(troops, ", ")})},
                army.notes);
        }
    }
    if (wants(Kind::Hero)) {
        for (const Hero& hero : campaign.heroes()) {
            const HeroStatus status = conditionOf(campaign, hero.id, campaign.today()).status;
            offer({Kind::Hero, hero.id.value, hero.name,
                   joined({campaign.nameOf(heroOn(campaign, hero.id, campaign.today()).army),
                           hero.general ? Text::tr("General") : QString(), hero.stats.pc ? Text::tr("PC") : QString(),
                           status == HeroStatus::Active ? QString() : label(status),
                           hero.retired ? Text::tr("Retired") : QString()})},
                  hero.notes);
        }
    }
    if (wants(Kind::Note)) {
        for (const JournalNote& note : campaign.journal())
            offer({Kind::Note, note.id.value, note.text.simplified(),
                   joined({campaign.dateText(note.day), campaign.nameOf(note.place),
                           note.secret ? Text::tr("Secret") : QString()})},
                  {});
    }
    return hits;
}

} // namespace warledger
