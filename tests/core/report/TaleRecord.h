#pragma once

// What really happened in a battle, worked out apart from the code that tells its tale.

#include "core/view/BattleView.h"
#include "tests/support/BattleSupport.h"

namespace warledger::test::taleTruth {

template <class Fact, class Test>
bool has(const Entry& entry, const Test& test) {
    return std::ranges::any_of(entry.events,
                               [&](const Event& event) { return event.is<Fact>() && test(*event.as<Fact>()); });
}

inline bool fellIn(const Entry& entry, HeroIx hero) {
    const auto atNoHp = [hero](const auto& fact) { return fact.hero == hero && fact.hp == 0; };
    return has<event::HpChanged>(entry, atNoHp) || has<event::HeroHurt>(entry, atNoHp) ||
           has<event::DuelSettled>(entry, [hero](const auto& duel) {
               return duel.result == DuelResult::Fought &&
                      ((duel.hero == hero && duel.hp[0] == 0) || (duel.foe == hero && duel.hp[1] == 0));
           });
}

inline bool everFell(const Battle& battle, HeroIx hero) {
    return std::ranges::any_of(battle.entries(), [hero](const Entry* entry) { return fellIn(*entry, hero); });
}

/// Whether the entry that a moment cites holds the event that it tells of. Whoever is hidden may be anybody.
inline bool happened(const Battle& battle, const Moment& moment) {
    using enum Moment::Kind;
    const Entry& entry = *battle.entries().at(moment.entry);
    const auto is = [](const Actor& told, const Actor& real) { return told == Actor() || told == real; };
    const auto duelled = [&](DuelResult result, bool whoFell, bool whomFell) {
        return has<event::DuelSettled>(entry, [&](const auto& duel) {
            const auto fits = [&](HeroIx who, HeroIx whom, int whoHp, int whomHp) {
                return is(moment.who, who) && is(moment.whom, whom) && (whoHp == 0) == whoFell &&
                       (whomHp == 0) == whomFell;
            };
            return duel.result == result &&
                   (fits(duel.hero, duel.foe, duel.hp[0], duel.hp[1]) ||
                    (moment.kind == Moment::Kind::DuelWon && fits(duel.foe, duel.hero, duel.hp[1], duel.hp[0])));
        });
    };
    const auto became = [&](UnitCondition condition) {
        return has<event::ConditionChanged>(
                   entry, [&](const auto& fact) { return moment.whom == fact.unit && fact.condition == condition; }) &&
               (!moment.who.unit || std::ranges::any_of(battle.entries(), [&](const Entry* blow) {
                   const auto byAbility = [&](const auto& used) {
                       return moment.who == used.unit && std::ranges::count(used.targets, moment.whom.unit) > 0;
                   };
                   if (!moment.what.isEmpty())
                       return has<event::AbilityUsed>(*blow, byAbility);
                   return blow->round == entry.round && has<event::UnitAttacked>(*blow, [&](const auto& fact) {
                              return fact.hit && moment.who == fact.unit && moment.whom == fact.target;
                          });
               }));
    };
    const auto commander = [&](CommanderStatus status) {
        return has<event::CommanderChanged>(
            entry, [&](const auto& fact) { return fact.side == moment.side && fact.status == status; });
    };
    switch (moment.kind) {
    case Deed:
        return has<event::DeedDone>(entry, [&](const auto& done) {
            return moment.who == done.hero && moment.deed == warledger::Deed{done.bonus, done.deed};
        });
    case Shot:
    case ShotDown:
        return has<event::ShotTaken>(entry, [&](const auto& shot) {
            return is(moment.who, shot.hero) && is(moment.whom, shot.general) && shot.damage > 0 &&
                   (!moment.whom.hero || fellIn(entry, shot.general) == (moment.kind == Moment::Kind::ShotDown));
        });
    case Felled: return fellIn(entry, *moment.whom.hero) && entry.action.as<action::ChangeHp>()->by == moment.who.hero;
    case Led:
        return std::ranges::any_of(battle.entries(), [&](const Entry* any) {
            return has<event::LeaderAppointed>(
                *any, [&](const auto& fact) { return fact.hero == moment.who.hero && moment.whom == fact.unit; });
        });
    case DuelWon: return duelled(DuelResult::Fought, false, true);
    case DuelDrawn: return duelled(DuelResult::Fought, false, false);
    case DuelFatal: return duelled(DuelResult::Fought, true, true);
    case DuelRefused: return duelled(DuelResult::Refused, false, false);
    case Fall: return moment.who.hero ? fellIn(entry, *moment.who.hero) : commander(CommanderStatus::Fallen);
    case Left: return commander(CommanderStatus::Left);
    case Breach:
        return has<event::WallChanged>(entry,
                                       [&](const auto& wall) { return wall.left == 0 && wall.side != moment.side; });
    case Spell:
        if (moment.who.unit)
            return has<event::AbilityUsed>(entry, [&](const auto& used) { return moment.who == used.unit; });
        return entry.action.is<action::Cast>() && is(moment.whom, entry.action.as<action::Cast>()->target);
    case Drove: return became(UnitCondition::Routed);
    case Slew: return became(UnitCondition::Wiped);
    case Stood:
        return has<event::MoraleChecked>(
                   entry,
                   [&](const auto& fact) { return fact.side == moment.side && fact.verdict == Verdict::Holds; }) ||
               has<event::ArmyChecked>(entry,
                                       [&](const auto& fact) { return fact.side == moment.side && fact.passed; });
    case FellBack:
    case CalledOff:
        return has<event::WithdrawalBegan>(entry, [&](const auto& fact) {
            return fact.side == moment.side && fact.ordered == (moment.kind == Moment::Kind::CalledOff);
        });
    case Arrival:
        return entry.action.is<action::Reinforce>() &&
               entry.action.as<action::Reinforce>()->forces.troops.front().side == moment.side;
    case TaskDone: return unitState(battle)->mission == MissionStatus::Won;
    case TaskFailed: return unitState(battle)->mission == MissionStatus::Lost;
    case BattleConsequences:
        return has<event::MercyShown>(entry, [&](const auto& mercy) { return mercy.shown && mercy.by == moment.side; });
    default:
        if (battle.system() == units::id)
            return battle.setup().sides[moment.side].options.get<UnitSide>().highGround;
        return has<event::ExploitsDone>(
                   entry, [&](const auto& done) { return done.side == moment.side && !done.exploits.empty(); }) ||
               has<event::MarginRead>(entry, [&](const auto& read) { return read.winner == moment.side; }) ||
               entry.find<event::TacticsMet>() || entry.find<event::TotalsTied>() ||
               (moment.kind == Setting &&
                !battle.setup().sides[moment.side].options.get<rated::RatedSide>().circumstances.empty());
    }
}

/// What the battle's own states and figures say, worked out apart from the tale's sums.
struct Record {
    Record(const Battle& fought, const BattleView& gms) : battle(fought), view(gms) {
        for (int round = 1; round <= view.round && battle.system() != rated::id; ++round) {
            const auto later =
                std::ranges::find_if(battle.entries(), [round](const Entry* entry) { return entry->round > round; });
            suffered.push_back(sufferedIn(battle.upTo(static_cast<std::size_t>(later - battle.entries().begin()))));
        }
    }

    static PerSide<double> sufferedIn(const Battle& battle) {
        PerSide<double> lost{};
        PerSide<double> of{};
        if (const tokens::State* state = tokenState(battle)) {
            for (const Side side : bothSides) {
                lost[side] = state->sides[side].tokensLost();
                of[side] = state->sides[side].startTokens;
            }
        } else {
            for (const units::UnitState& unit : unitState(battle)->units) {
                lost[unit.side] += unit.isOnField() ? unit.hdLost() : unit.startHd;
                of[unit.side] += unit.startHd;
            }
        }
        return {lost[FirstSide] / of[FirstSide], lost[SecondSide] / of[SecondSide]};
    }
    /// By how much the side led after a round.
    double lead(Side side, int round) const {
        const PerSide<double>& then = suffered.at(static_cast<std::size_t>(round - 1));
        return then[foeOf(side)] - then[side];
    }
    bool led(Side side, int round) const { return lead(side, round) > 0.039; }
    bool ledAtTheEnd(Side side) const { return led(side, view.round); }
    int roundsLed(Side side) const {
        int rounds = 0;
        for (int round = 1; round <= view.round; ++round)
            rounds += led(side, round) ? 1 : 0;
        return rounds;
    }
    double shareLost(Side side) const {
        return static_cast<double>(view.sides[side].casualties.value) /
               static_cast<double>(std::max<Count>(1, view.sides[side].headcount.value));
    }
    bool hasArrivals() const {
        return std::ranges::any_of(battle.entries(),
                                   [](const Entry* entry) { return entry->action.is<action::Reinforce>(); });
    }
    double odds(Side side) const {
        return static_cast<double>(view.sides[foeOf(side)].headcount.value) /
               static_cast<double>(view.sides[side].headcount.value);
    }
    Fate fate(Side side) const { return battle.progress().fates[side]; }
    bool beganToWithdraw(Side side) const {
        return std::ranges::any_of(battle.entries(), [side](const Entry* entry) {
            return has<event::WithdrawalBegan>(*entry, [side](const auto& began) { return began.side == side; });
        });
    }
    /// The sentence before one of the tale's own.
    const TaleSentence& before(const TaleSentence& said) const {
        return view.tale.sentences.at(static_cast<std::size_t>(&said - view.tale.sentences.data()) - 1);
    }
    bool standsLater(HeroIx hero, std::size_t entry) const {
        for (std::size_t count = battle.entries().size(); count > entry + 1; --count) {
            if (battle.upTo(count).suppliesOf(hero).hp > 0)
                return true;
        }
        return false;
    }

    const Battle& battle;
    const BattleView& view;
    std::vector<PerSide<double>> suffered; ///< after each round
};

} // namespace warledger::test::taleTruth
