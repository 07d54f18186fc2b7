#include "core/battle/Choices.h"

#include "core/base/Text.h"
#include "core/rules/Asks.h"
#include "core/rules/tokens/Figures.h"
#include "core/rules/units/Rules.h"

namespace warledger {
namespace {

/// In full, and in brief.
std::pair<QString, QString> whyNot(UnitKind attacker, UnitKind target, units::Kinds reach, const UnitRules& rules) {
    if (target == UnitKind::Flyer)
        return {Text::tr("Only archers and flyers can reach flyers."), Text::tr("Flies out of reach")};
    if (units::lineOfBattle.has(attacker) && units::riders.has(target) && !rules.footReachCavalry)
        return {Text::tr("Foot and big monsters cannot catch cavalry or fast monsters."),
                Text::tr("Too fast to catch")};
    if (reach.has(UnitKind::Archer))
        return {Text::tr("The enemy's archers must be attacked first."), Text::tr("Screened by archers")};
    if (reach.has(UnitKind::Siege))
        return {Text::tr("The enemy's siege engines must be attacked first."), Text::tr("Screened by engines")};
    return {Text::tr("The enemy's foot and big monsters must be attacked first."), Text::tr("Screened by foot")};
}

} // namespace

AttackNeeds attackNeeds(int attackBonus) {
    return {tokens::plusOneFrom - attackBonus, tokens::plusTwoFrom - attackBonus, tokens::unhurtFrom - attackBonus};
}

Itemised battleBonusOf(const Battle& battle, Side side) {
    return battle.tokenState() ? tokens::battleBonus<Itemised>(*battle.tokenState(), side) : Itemised();
}

Itemised moraleTargetOf(const Battle& battle, Side side) {
    return battle.tokenState() ? tokens::moraleTarget<Itemised>(*battle.tokenState(), side) : Itemised();
}

std::optional<HeroIx> commanderOf(const Battle& battle, Side side) {
    if (battle.tokenState())
        return tokens::commander(*battle.tokenState(), side);
    const units::SideState& own = battle.unitState()->sides[side];
    return own.commanderStatus == CommanderStatus::OnField ? own.commander : std::nullopt;
}

bool mayDuel(const Battle& battle, HeroIx who) {
    if (battle.phase() != Phase::Duels)
        return false;
    const tokens::HeroState& hero = battle.tokenState()->heroes[who];
    return tokens::canDuel(hero) && hero.now.duel != tokens::DuelStage::Done &&
           (hero.now.duel == tokens::DuelStage::HasChance || tokens::sworeVengeance(hero));
}

std::vector<HeroIx> duelFoes(const Battle& battle, HeroIx hero) {
    std::vector<HeroIx> foes;
    const tokens::State* state = battle.tokenState();
    for (HeroIx each; state && each < state->heroes.size(); ++each) {
        const tokens::HeroState& other = state->heroes[each];
        if (other.side != state->heroes[hero].side && !other.pc && tokens::canDuel(other))
            foes.push_back(each);
    }
    return foes;
}

std::optional<HeroIx> randomFoe(const Battle& battle, HeroIx hero) {
    const std::vector<HeroIx> foes = duelFoes(battle, hero);
    if (foes.empty())
        return std::nullopt;
    const Dice die{1, static_cast<int>(foes.size())};
    return foes[static_cast<std::size_t>(
        KeyedDice(battle.setup().seed).roll({RollKind::DuelFoe, battle.round(), hero.value}, die) - 1)];
}

bool mayShootGeneral(const Battle& battle, HeroIx who) {
    if (battle.phase() != Phase::Attack && battle.phase() != Phase::Duels)
        return false;
    const tokens::HeroState& hero = battle.tokenState()->heroes[who];
    return tokens::hasClearShot(hero) && commanderOf(battle, foeOf(hero.side));
}

std::vector<UnitIx> readyUnits(const Battle& battle) {
    std::vector<UnitIx> ready;
    const units::State* state = battle.unitState();
    if (battle.phase() != Phase::Turns || state->stage != units::TurnStage::ChooseUnit || state->checking)
        return ready;
    for (UnitIx each; each < state->units.size(); ++each) {
        if (state->units[each].side == state->turn && units::isReady(state->units[each]))
            ready.push_back(each);
    }
    return ready;
}

std::vector<TargetOption> targetOptions(const Battle& battle, UnitIx who) {
    const units::State& state = *battle.unitState();
    const units::UnitState& unit = state.units[who];
    const units::Kinds reach = units::reach(state, unit);
    const std::optional<UnitIx> holder = units::lockedBy(state, unit);
    std::vector<TargetOption> options;
    for (UnitIx each; each < state.units.size(); ++each) {
        const units::UnitState& other = state.units[each];
        if (other.side == unit.side || !other.isOnField())
            continue;
        TargetOption option{
            .target = each, .legal = reach.has(other.kind), .attack = units::attackAsk(state, who, each)};
        if (!option.legal)
            std::tie(option.whyNot, option.briefWhyNot) = whyNot(unit.kind, other.kind, reach, state.rules);
        else if (holder && *holder != each)
            option.breakOff = units::checkAsk(state, {RollKind::BreakOff, state.round, who.value});
        options.push_back(std::move(option));
    }
    return options;
}

std::optional<UnitIx> automaticTarget(const Battle& battle, UnitIx unit) {
    return units::pickTarget(*battle.unitState(), unit);
}

Ask rallyAsk(const Battle& battle, UnitIx unit) {
    return units::checkAsk(*battle.unitState(), {RollKind::Rally, battle.round(), unit.value});
}

int spellCost(const Battle& battle, UnitIx target) {
    return units::spellCost(battle.unitState()->units[target]);
}

HdTally hdOf(const Battle& battle, Side side) {
    HdTally tally;
    if (!battle.unitState())
        return tally;
    for (const units::UnitState& unit : battle.unitState()->units) {
        if (unit.side == side) {
            tally.start += unit.startHd;
            tally.left += unit.isOnField() ? unit.hdLeft() : 0;
        }
    }
    return tally;
}

} // namespace warledger
