#include "core/view/FightView.h"

#include "core/battle/Feats.h"
#include "core/battle/Tracker.h"

namespace warledger {
namespace {

FighterView fighterViewOf(const Battle& battle, const BattleSecrets& secrets, const Fighter& fighter) {
    FighterView shown{secrets.name(fighter), fighter.foe.side, fighter.hero, isDown(battle, fighter),
                      fighter.damage > 0};
    const bool showsFigures = secrets.showsStatistics(shown.side);
    if (showsFigures) {
        shown.ac = fighter.foe.ac;
        shown.hp = fighter.foeHp();
        shown.maxHp = fighter.foe.hp;
    }
    if (!fighter.hero)
        return shown;
    const BattleHero& hero = battle.forces().heroes[*fighter.hero];
    const int hp = battle.suppliesOf(*fighter.hero).hp;
    shown.wounded = hp < hero.supplies.hp;
    if (showsFigures && hero.stats.tracked) {
        shown.hp = hp;
        shown.maxHp = hero.stats.maxHp;
    }
    return shown;
}

/// Whether the last thing that the audience saw of the battle was in the tracker.
bool isLatestInTracker(const Battle& battle, const BattleSecrets& secrets) {
    const Tracker& tracker = battle.tracker();
    const auto isSeen = [&](const std::optional<HeroIx>& hero, const std::optional<QString>& foe) {
        const std::optional<FighterIx> named = tracker.find(hero, foe);
        return !named || !secrets.hides(tracker.fighters[*named]);
    };
    for (auto entry = battle.entries().rbegin(); entry != battle.entries().rend(); ++entry) {
        bool seen = false;
        const auto judge =
            Overloaded{[&](const action::JoinFight& joining) {
                           seen =
                               std::ranges::any_of(joining.heroes, [&](HeroIx hero) { return isSeen(hero, {}); }) ||
                               std::ranges::any_of(joining.foes, [&](const Foe& foe) { return isSeen({}, foe.name); });
                       },
                       [&](const auto& said) { seen = isSeen(said.hero, said.foe); }};
        if (!(*entry)->action.visit(TrackerActions(), judge) || seen)
            return seen;
    }
    return false;
}

} // namespace

FightView fightViewOf(const Battle& battle, const BattleSecrets& secrets) {
    const Tracker& tracker = battle.tracker();
    FightView view{.round = tracker.fight.round, .isDuel = tracker.isDuel()};
    if (tracker.fighters.empty())
        return view;
    view.hasLatestWord = isLatestInTracker(battle, secrets);
    const auto isActing = [&](FighterIx fighter) {
        return tracker.fight.isInOrder && actingFighter(battle) == fighter;
    };
    for (const FighterIx fighter : tracker.fight.order()) {
        if (secrets.hides(tracker.fighters[fighter])) {
            // A hidden fighter's turn passes for a part of the one before it.
            if (isActing(fighter) && !view.order.empty())
                view.order.back().acting = true;
            continue;
        }
        FighterView& shown = view.order.emplace_back(fighterViewOf(battle, secrets, tracker.fighters[fighter]));
        shown.acting = isActing(fighter);
        for (const FightCondition& condition : tracker.fight.find(fighter)->conditions)
            shown.conditions << secrets.clean(conditionText(tracker.fight, condition));
    }
    if (std::ranges::none_of(tracker.fighters, &Fighter::hasJoined))
        return view;
    const std::vector<HeroFeat> feats = featsIn(battle);
    for (FighterIx fighter = 0; fighter < tracker.fighters.size(); ++fighter) {
        if (!tracker.fighters[fighter].hasJoined || secrets.hides(tracker.fighters[fighter]))
            continue;
        FighterView& shown = view.fought.emplace_back(fighterViewOf(battle, secrets, tracker.fighters[fighter]));
        for (const HeroFeat& feat : feats) {
            if (feat.fighter == fighter && !secrets.hides(feat.hero))
                shown.felledBy = secrets.name(feat.hero);
        }
    }
    return view;
}

} // namespace warledger
