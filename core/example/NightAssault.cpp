#include "core/example/NightAssault.h"

#include "core/battle/AutoPlay.h"
#include "core/exchange/roster/TypedFighters.h"
#include "core/systems/units/Choices.h"

namespace warledger {
namespace {

/// What the GM types on one fighter's turn: hp, or else a condition.
struct Stroke {
    QString target;
    QString hp;
    QString condition;
};

FighterIx fighterNamed(const Battle& battle, const QString& name) {
    const std::vector<Fighter>& all = battle.tracker().fighters;
    const auto isIt = [&](const Fighter& fighter) { return nameOf(battle, fighter) == name; };
    return static_cast<FighterIx>(std::ranges::find_if(all, isIt) - all.begin());
}

Status openFight(Battle& battle) {
    Result<TypedFighters> guard = readTypedFighters("2 ogres", battle, {});
    WL_TRY(guard);
    guard->joining.heroes = likelyFighters(battle);
    WL_TRY(battle.act(guard->joining));
    for (const auto& [name, initiative, ac] : {std::tuple("Kiernan", 18, 14),
                                               {"Skarn Trollkin", 15, 17},
                                               {"Leif", 13, 17},
                                               {"Wren", 11, 13},
                                               {"Ogre 1", 8, 14},
                                               {"Ogre 2", 8, 14},
                                               {"Jon", 6, 16}}) {
        const Fighter& fighter = battle.tracker().fighters[fighterNamed(battle, name)];
        WL_TRY(battle.act(fighter.named(action::SetFighter{.initiative = initiative, .ac = ac})));
    }
    return {};
}

/// One stroke for each fighter who stands, in initiative order. One with no target is a miss.
Status fightRound(Battle& battle, const std::vector<Stroke>& strokes) {
    const auto act = [&battle](const Action& action) { return battle.act(action); };
    for (const Stroke& stroke : strokes) {
        const FighterIx target = fighterNamed(battle, stroke.target);
        if (!stroke.hp.isEmpty())
            WL_TRY(readTypedHp(stroke.hp, battle, target).and_then(act));
        if (!stroke.condition.isEmpty())
            WL_TRY(readTypedCondition(stroke.condition, battle.tracker().fighters[target]).and_then(act));
        WL_TRY(battle.act(nextTurn(battle)));
    }
    return {};
}

/// The first of the garrison's units to have a target in this round takes it in the flank.
Status sallyOut(Battle& battle) {
    const int round = battle.round();
    while (battle.round() == round && !battle.progress().ending) {
        const std::vector<UnitIx> ready = readyUnits(battle);
        if (!ready.empty() && unitState(battle)->turn == SecondSide) {
            const std::optional<UnitIx> target = automaticTarget(battle, ready.front());
            if (target && battle.act({action::Activate{ready.front()}, action::Aim{.target = *target, .flank = true}}))
                return autoPlay(battle, Reach::Round);
        }
        WL_TRY(autoPlay(battle, Reach::Turn));
    }
    return {};
}

} // namespace

Status playNightAssault(Battle& battle) {
    const QString skarn = "Skarn Trollkin";
    const std::vector<std::vector<Stroke>> rounds{
        {{"Ogre 1", "-6"},
         {"Leif", "-8"},
         {"Ogre 1", "-7"},
         {"Ogre 2", {}, "entangled 2"},
         {"Jon", "-9"},
         {},
         {"Ogre 1", "-8"}},
        {{skarn, "-5"}, {"Leif", "-7"}, {skarn, "-9"}, {"Leif", "+6"}, {}, {"Ogre 2", "-11"}},
        {{"Ogre 2", "-7"}, {"Wren", "-10"}, {}, {skarn, "-4", "blinded 1"}, {skarn, "-10"}},
        {{}, {}, {skarn, "-12"}}};
    WL_TRY(openFight(battle));
    for (const std::vector<Stroke>& strokes : rounds) {
        WL_TRY(fightRound(battle, strokes));
        if (!battle.progress().ending && &strokes != &rounds.back())
            WL_TRY(battle.round() == 2 ? sallyOut(battle) : autoPlay(battle, Reach::Round));
    }
    WL_TRY(battle.act(action::MarkMission{MissionStatus::Won, !battle.progress().ending}));
    return autoPlay(battle, Reach::Battle);
}

} // namespace warledger
