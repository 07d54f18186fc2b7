#include "core/systems/tokens/Choices.h"

#include "core/systems/tokens/Figures.h"

namespace warledger {

Itemised battleBonusOf(const Battle& battle, Side side) {
    return tokenState(battle) ? tokens::battleBonus<Itemised>(*tokenState(battle), side) : Itemised();
}

Itemised moraleTargetOf(const Battle& battle, Side side) {
    return tokenState(battle) ? tokens::moraleTarget<Itemised>(*tokenState(battle), side) : Itemised();
}

int tokensTaken(const Battle& battle, Side side, int total) {
    return std::min(tokens::tokensInflicted(total, tokenRules(battle)), tokenState(battle)->sides[foeOf(side)].tokens);
}

std::optional<HeroIx> commanderOf(const Battle& battle, Side side) {
    return tokens::commander(*tokenState(battle), side);
}

bool mayDuel(const Battle& battle, HeroIx who) {
    if (battle.phase() != TokenPhase::Duels)
        return false;
    const tokens::HeroState& hero = tokenState(battle)->heroes[who];
    return tokens::canDuel(*tokenState(battle), hero) && hero.now.duel != tokens::DuelStage::Done &&
           (hero.now.duel == tokens::DuelStage::HasChance || tokens::sworeVengeance(hero));
}

std::vector<HeroIx> duelFoes(const Battle& battle, HeroIx hero) {
    std::vector<HeroIx> foes;
    const tokens::State* state = tokenState(battle);
    for (HeroIx each; state && each < state->heroes.size(); ++each) {
        const tokens::HeroState& other = state->heroes[each];
        if (other.side != state->heroes[hero].side && !other.pc && tokens::canDuel(*state, other))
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
        KeyedDice(battle.setup().seed).roll({TokenRoll::DuelFoe, battle.round(), hero.value}, die) - 1)];
}

bool mayShootGeneral(const Battle& battle, HeroIx who) {
    if (battle.phase() != TokenPhase::Attack && battle.phase() != TokenPhase::Duels)
        return false;
    const tokens::HeroState& hero = tokenState(battle)->heroes[who];
    return tokens::hasClearShot(hero) && commanderOf(battle, foeOf(hero.side));
}

action::SettleDuel duelAsFought(const Battle& battle) {
    const std::optional<event::FoeMet>& met = tokenState(battle)->meeting;
    if (!met)
        return {DuelResult::Fought};
    return {DuelResult::Fought, {battle.suppliesOf(met->hero).hp, battle.suppliesOf(met->foe).hp}};
}

} // namespace warledger
