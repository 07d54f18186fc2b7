// Proposing an aftermath, and editing it.

#include "core/campaign/Aftermath.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Bookkeeping.h"

#include <limits>
#include <numeric>

namespace warledger {
namespace {

/// Everybody as they came, with no losses.
Aftermath unscathed(const Campaign& campaign, const BattleRecord& record, const Forces& forces, PerSide<Fate> fates) {
    Aftermath aftermath{record.id};
    for (const Side side : bothSides) {
        aftermath.sides[side].fate = fates[side];
        for (const Absence& absence : absences)
            aftermath.sides[side].returns.*absence.days = (campaign.settings().recovery.*absence.rule).days;
    }
    const auto homeOf = [&](const auto& member) {
        const std::vector<ArmyId>& armies = record.sides[member.side].armies;
        return campaign.find(member.origin) || armies.empty() ? ArmyId() : armies.front();
    };
    for (const BattleTroop& troop : forces.troops)
        aftermath.troops.push_back({.troop = troop, .joins = homeOf(troop)});
    for (const BattleHero& hero : forces.heroes)
        aftermath.heroes.push_back({.hero = hero, .left = hero.supplies, .joins = homeOf(hero)});
    return aftermath;
}

void divideOverSide(Aftermath& aftermath, Side side, const RecoveryRules& rules) {
    std::vector<Count> casualties;
    for (const TroopAftermath& line : aftermath.troops)
        casualties.push_back(line.troop.side == side ? line.casualties : 0);
    const std::vector<Losses> divided = divideLosses(casualties, aftermath.sides[side].terms.rules.value_or(rules));
    for (std::size_t line = 0; line < divided.size(); ++line) {
        if (aftermath.troops[line].troop.side == side)
            aftermath.troops[line].losses = divided[line];
    }
}

void scatterSurvivors(TroopAftermath& line, const SideAftermath& side) {
    if (side.terms.survivorsScatter)
        line.losses.scattered += std::max<Count>(0, line.left());
}

void takeTerms(SideAftermath& side, SideTerms terms) {
    side.terms = std::move(terms);
    if (!side.terms.rules)
        return;
    for (const Absence& absence : absences)
        side.returns.*absence.days = (*side.terms.rules.*absence.rule).days;
}

/// From each line's casualties and what each hero has left, to the figures that the GM starts from.
void fillIn(Aftermath& aftermath, Ending ending, const RecoveryRules& rules) {
    for (TroopAftermath& line : aftermath.troops) {
        if (ending == Ending::Declared && aftermath.sides[line.troop.side].fate == Fate::Destroyed)
            line.casualties = line.troop.count;
    }
    for (HeroAftermath& one : aftermath.heroes) {
        one.after = one.left;
        // One who came with no hp left did not fall here, so there is nothing to choose.
        const bool fell = one.isDown() && one.hero.supplies.hp > 0;
        one.fate = fell || !one.lostUnit.isEmpty() ? std::nullopt : std::optional(HeroFate::Lives);
    }
    for (const Side side : bothSides) {
        divideOverSide(aftermath, side, rules);
        if (aftermath.sides[side].fate == Fate::Surrendered)
            captureSurvivors(aftermath, side, true, rules);
    }
    for (TroopAftermath& line : aftermath.troops)
        scatterSurvivors(line, aftermath.sides[line.troop.side]);
}

/// Marks the figures as the proposal, against which the GM's own are told.
Aftermath asProposed(Aftermath aftermath) {
    for (SideAftermath& side : aftermath.sides)
        side.proposed = side.returns;
    for (TroopAftermath& line : aftermath.troops)
        line.proposed = line.losses;
    for (HeroAftermath& one : aftermath.heroes)
        one.proposed = one.fate;
    return aftermath;
}

Count shareOf(Count casualties, const Absence& absence, const RecoveryRules& rules) {
    return casualties * (rules.*absence.rule).percent / 100;
}

Count remainderOf(Count casualties, const Absence& absence, const RecoveryRules& rules) {
    return casualties * (rules.*absence.rule).percent % 100;
}

/// Each share rounded down, and all the rest dead.
Losses roundedDown(Count casualties, const RecoveryRules& rules) {
    Losses losses;
    for (const Absence& absence : absences)
        losses.*absence.count = shareOf(casualties, absence, rules);
    losses.dead = casualties - losses.total();
    return losses;
}

/// With no share for the dead, rounding must not kill anybody.
void spareIfNoneDie(Losses& losses, const RecoveryRules& rules) {
    const auto largest =
        std::ranges::max_element(absences, {}, [&](const Absence& one) { return (rules.*one.rule).percent; });
    if (rules.wounded.percent + rules.captured.percent + rules.scattered.percent == 100)
        losses.*largest->count += std::exchange(losses.dead, 0);
}

} // namespace

Losses divideLosses(Count casualties, const RecoveryRules& rules) {
    Losses losses = roundedDown(casualties, rules);
    spareIfNoneDie(losses, rules);
    return losses;
}

std::vector<Losses> divideLosses(const std::vector<Count>& casualties, const RecoveryRules& rules) {
    const Losses whole = divideLosses(std::accumulate(casualties.begin(), casualties.end(), Count{0}), rules);
    std::vector<Losses> lines;
    lines.reserve(casualties.size());
    for (const Count count : casualties)
        lines.push_back(roundedDown(count, rules));
    for (const Absence& absence : absences) {
        Count owed = whole.*absence.count;
        for (const Losses& line : lines)
            owed -= line.*absence.count;
        std::vector<std::size_t> order(lines.size());
        std::iota(order.begin(), order.end(), std::size_t{0});
        std::ranges::sort(order, {}, [&](std::size_t line) {
            return std::pair(-remainderOf(casualties[line], absence, rules), line);
        });
        // The shares never come to more than all, so there are dead enough to take them from.
        for (std::size_t turn = 0; owed > 0; ++turn) {
            if (Losses& line = lines[order[turn % order.size()]]; line.dead > 0) {
                --line.dead;
                ++(line.*absence.count);
                --owed;
            }
        }
    }
    return lines;
}

Aftermath freshAftermath(const Campaign& campaign, BattleId id, const Battle& battle) {
    const BattleRecord* record = campaign.find(id);
    if (!record)
        return {};
    const Outcome outcome = outcomeOf(battle);
    Aftermath aftermath = unscathed(campaign, *record, battle.forces(), outcome.fates);
    for (std::size_t line = 0; line < aftermath.troops.size(); ++line)
        aftermath.troops[line].casualties = outcome.casualties[line];
    for (std::size_t hero = 0; hero < aftermath.heroes.size(); ++hero)
        aftermath.heroes[hero].left = outcome.heroes[hero];
    for (const HeroFeat& feat : battle.rules().featsOfLeaders(battle)) {
        if (feat.kind == FeatKind::LostUnit && feat.unit)
            aftermath.heroes[feat.hero].lostUnit = battle.forces().units[*feat.unit].name;
    }
    for (const Side side : bothSides) {
        SideTerms terms;
        battle.rules().proposeTerms(terms, battle, side, campaign.settings().calendar, record->day);
        takeTerms(aftermath.sides[side], std::move(terms));
    }
    fillIn(aftermath, outcome.ending.value_or(Ending::Nightfall), campaign.settings().recovery);
    return asProposed(std::move(aftermath));
}

Aftermath freshResult(const Campaign& campaign, BattleId id, const Forces& forces, PerSide<Fate> fates) {
    const BattleRecord* record = campaign.find(id);
    if (!record)
        return {};
    Aftermath aftermath = unscathed(campaign, *record, forces, fates);
    fillIn(aftermath, Ending::Declared, campaign.settings().recovery);
    return asProposed(std::move(aftermath));
}

QStringList proposalWorking(const Battle& battle, Side side) {
    if (isDeclaredDestroyed(battle.progress(), side))
        return casualtyWorking(battle, side);

    return casualtyWorking(battle, side) + battle.rules().termsWorking(battle, side);
}

void setLost(Aftermath& aftermath, TroopIx troop, Count lost, const RecoveryRules& usual) {
    TroopAftermath& line = aftermath.troops[troop];
    const SideAftermath& side = aftermath.sides[line.troop.side];
    const RecoveryRules rules = side.terms.rules.value_or(usual);
    line.losses = roundedDown(lost, rules);
    const Losses now = lossesOf(aftermath, line.troop.side);
    const Losses due = divideLosses(casualtiesIn(now, side), rules);
    for (const Absence& absence : absences) {
        if (now.*absence.count < due.*absence.count && remainderOf(lost, absence, rules) > 0 && line.losses.dead > 0) {
            --line.losses.dead;
            ++(line.losses.*absence.count);
        }
    }
    spareIfNoneDie(line.losses, rules);
    scatterSurvivors(line, side);
}

void setLoss(TroopAftermath& line, Count Losses::* part, Count count) {
    if (part != &Losses::dead)
        line.losses.dead = std::clamp<Count>(line.losses.dead + line.losses.*part - count, 0, line.troop.count);
    line.losses.*part = count;
}

void captureSurvivors(Aftermath& aftermath, Side side, bool captured, const RecoveryRules& rules) {
    Aftermath fighting = aftermath;
    divideOverSide(fighting, side, rules);
    for (std::size_t position = 0; position < aftermath.troops.size(); ++position) {
        TroopAftermath& line = aftermath.troops[position];
        if (line.troop.side != side)
            continue;
        if (captured)
            line.losses.captured += std::max<Count>(0, line.left());
        else
            line.losses.captured = std::min(line.losses.captured, fighting.troops[position].losses.captured);
    }
    for (HeroAftermath& one : aftermath.heroes) {
        if (one.hero.side == side && one.fate == (captured ? HeroFate::Lives : HeroFate::Captured))
            one.fate = captured ? HeroFate::Captured : HeroFate::Lives;
    }
}

bool survivorsAreCaptive(const Aftermath& aftermath, Side side) {
    const auto hasSomeLeft = [side](const TroopAftermath& line) { return line.troop.side == side && line.left() > 0; };
    return lossesOf(aftermath, side).captured > 0 && std::ranges::none_of(aftermath.troops, hasSomeLeft);
}

Losses lossesOf(const Aftermath& aftermath, Side side) {
    Losses sum;
    for (const TroopAftermath& line : aftermath.troops) {
        if (line.troop.side == side)
            sum += line.losses;
    }
    return sum;
}

Count casualtiesIn(const Losses& losses, const SideAftermath& side) {
    return losses.total() - (side.terms.survivorsScatter ? losses.scattered : 0);
}

QStringList partsOf(const Losses& losses, const std::function<QString(Count)>& wording) {
    QStringList parts;
    for (const auto& [count, pattern] :
         {std::pair(losses.dead, Text::tr("%1 dead")), std::pair(losses.wounded, Text::tr("%1 wounded")),
          std::pair(losses.captured, Text::tr("%1 captured")), std::pair(losses.scattered, Text::tr("%1 scattered"))}) {
        if (count > 0)
            parts << fill(pattern, wording(count));
    }
    return parts;
}

Status validate(const TroopAftermath& line) {
    for (const Count count : {line.losses.dead, line.losses.wounded, line.losses.captured, line.losses.scattered}) {
        if (const Status good = validateCount(count); !good)
            return fail(line.troop.name + ": " + good.error().message);
    }
    if (line.left() < 0)
        return fail(fill(Text::tr("%1: %2 cannot be lost, as only %3 took the field."), line.troop.name,
                         line.losses.total(), line.troop.count));
    return {};
}

Status validate(const Campaign& campaign, const Aftermath& aftermath) {
    const BattleRecord* record = campaign.find(aftermath.battle);
    if (!record)
        return noLongerThere();
    for (const TroopAftermath& line : aftermath.troops)
        WL_TRY(validate(line));
    for (const HeroAftermath& one : aftermath.heroes) {
        if (const Status good = validate(one.after, one.hero.stats); !good)
            return fail(one.hero.name + ": " + good.error().message);
    }
    for (const Side side : bothSides) {
        for (const Absence& absence : absences) {
            if (lossesOf(aftermath, side).*absence.count > 0 &&
                (aftermath.sides[side].returns.*absence.days).value_or(0) < 0)
                return fail(
                    fill(Text::tr("Nobody can return before the battle, on %1."), campaign.dateText(record->day)));
        }
    }
    return {};
}

QString conditionText(const HeroCondition& condition, const HeroCondition& other) {
    QStringList parts;
    if (condition.status != other.status)
        parts << label(condition.status).toLower();
    if (condition.supplies.hp != other.supplies.hp)
        parts << fill(Text::tr("%1 hp"), condition.supplies.hp);
    if (const int potions = condition.supplies.potions; potions != other.supplies.potions)
        parts << (potions == 1 ? Text::tr("1 potion") : fill(Text::tr("%1 potions"), potions));
    if (condition.supplies.spellSlots != other.supplies.spellSlots) {
        int all = 0;
        for (const int ofLevel : condition.supplies.spellSlots)
            all += ofLevel;
        parts << (all == 1 ? Text::tr("1 spell slot") : fill(Text::tr("%1 spell slots"), all));
    }
    return parts.join(", ");
}

QString label(HeroFate fate) {
    static constexpr std::array names{QT_TRANSLATE_NOOP("Text", "Lives"), QT_TRANSLATE_NOOP("Text", "Fled"),
                                      QT_TRANSLATE_NOOP("Text", "Captured"), QT_TRANSLATE_NOOP("Text", "Dead")};
    return Text::tr(names.at(static_cast<std::size_t>(fate)));
}

QString fateText(const Service& service) {
    switch (service.fate) {
    case HeroFate::Dead: return Text::tr("Died");
    case HeroFate::Captured: return service.fell ? Text::tr("Fell, and was taken captive") : Text::tr("Taken captive");
    case HeroFate::Fled: return service.fell ? Text::tr("Fell, and fled") : Text::tr("Fled");
    case HeroFate::Lives: break;
    }
    return service.fell ? Text::tr("Fell") : QString();
}

QStringList heroDifferences(const Campaign& campaign, BattleId id, const Forces& forces) {
    const BattleRecord* record = campaign.find(id);
    QStringList lines;
    for (const BattleHero& hero : forces.heroes) {
        if (!record || !campaign.find(hero.origin))
            continue;
        const qint64 sequence = record->sequence == 0 ? std::numeric_limits<qint64>::max() : record->sequence;
        HeroCondition had = {conditionBefore(campaign, hero.origin, record->day, sequence).supplies};
        if (!hero.stats.tracked || !campaign.find(hero.origin)->stats.tracked)
            had.supplies.hp = hero.supplies.hp;
        if (const HeroCondition began{hero.supplies}; had != began)
            lines << fill(Text::tr("%1 began the battle with %2, but had %3 in the campaign. The difference is booked "
                                   "to this battle."),
                          Name(NameKind::Hero, hero.name), conditionText(began, had), conditionText(had, began));
    }
    return lines;
}

} // namespace warledger
