#include "core/battle/Outcome.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/NameForms.h"
#include "core/campaign/Places.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Sieges.h"
#include "core/view/CampaignView.h"
#include "core/view/Words.h"
#include "core/view/knowledge/Knowledge.h"
#include "core/view/tale/Cast.h"
#include "core/view/tale/Phrases.h"
#include "core/view/tale/Rewriting.h"
#include "core/view/tale/TaleFacts.h"
#include "tests/core/report/Skirmishes.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/WarSupport.h"

#include <QJsonArray>

using namespace warledger;
using namespace warledger::test;

namespace {

using Topic = TaleSentence::Topic;
constexpr quint32 battlesOfEachSystem = 120;

template <class Fact, class Test>
bool has(const Entry& entry, const Test& test) {
    return std::ranges::any_of(entry.events,
                               [&](const Event& event) { return event.is<Fact>() && test(*event.as<Fact>()); });
}

bool fellIn(const Entry& entry, HeroIx hero) {
    const auto atNoHp = [hero](const auto& fact) { return fact.hero == hero && fact.hp == 0; };
    return has<event::HpChanged>(entry, atNoHp) || has<event::HeroHurt>(entry, atNoHp) ||
           has<event::DuelSettled>(entry, [hero](const auto& duel) {
               return duel.result == DuelResult::Fought &&
                      ((duel.hero == hero && duel.hp[0] == 0) || (duel.foe == hero && duel.hp[1] == 0));
           });
}

bool everFell(const Battle& battle, HeroIx hero) {
    return std::ranges::any_of(battle.entries(), [hero](const Entry* entry) { return fellIn(*entry, hero); });
}

/// Whether the entry that a moment cites holds the event that it tells of. Whoever is hidden may be anybody.
bool happened(const Battle& battle, const Moment& moment) {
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
            return has<event::Surprised>(entry, [&](const auto& fact) { return fact.side != moment.side; }) ||
                   battle.setup().sides[moment.side].options.get<UnitSide>().highGround;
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

/// Words that claim something, and what must then be so. `side` is the one that the sentence is about.
struct Claim {
    QRegularExpression words;
    bool needsMeasure = false; ///< of who led, which arrivals and secrets blur
    std::function<bool(const Record& truth, const TaleSentence& said, Side side)> holds;
};

const std::vector<Claim>& claims() {
    using Said = const TaleSentence&;
    using Truth = const Record&;
    const auto words = [](const char* pattern) {
        return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
    };
    const auto any = [](Truth truth, Fate fate) { return std::ranges::count(truth.battle.progress().fates, fate) > 0; };
    // happened() has held these to their events.
    const auto isMoment = [](Truth, Said said, Side) { return said.topic == Topic::Moment; };
    static const std::vector<Claim> all{
        {words("but rose again|though(?= .* later rose again)|later rose again"), false,
         [](Truth truth, Said said, Side) {
             const auto roseFrom = [&](const Moment& moment) {
                 return !moment.risen.empty() && std::ranges::all_of(moment.risen, [&](HeroIx hero) {
                     return truth.standsLater(hero, moment.entry);
                 });
             };
             return std::ranges::any_of(said.moments, roseFrom);
         }},
        {words("but (later )?(was struck|went) down"), false,
         [](Truth, Said said, Side) {
             return said.moments.size() > 1 && said.moments.back().kind == Moment::Kind::Fall &&
                    said.moments.front().round <= said.moments.back().round;
         }},
        {words("to a standstill"), false,
         [](Truth truth, Said said, Side) {
             return std::ranges::none_of(said.moments, [&](const Moment& duel) {
                 return duel.kind == Moment::Kind::DuelDrawn && (everFell(truth.battle, duel.who.hero.value()) ||
                                                                 everFell(truth.battle, duel.whom.hero.value()));
             });
         }},
        {words("(?=would not come)"), true,
         [](Truth truth, Said, Side side) {
             return std::ranges::none_of(truth.battle.entries(), [&](const Entry* entry) {
                 return has<event::DuelSettled>(*entry, [&](const auto& duel) {
                     return duel.result == DuelResult::Refused && truth.battle.forces().heroes[duel.foe].side == side;
                 });
             });
         }},
        {words("the riders of"), false,
         [](Truth truth, Said, Side side) {
             return std::ranges::any_of(truth.battle.forces().troops, [side](const BattleTroop& line) {
                 return line.side == side && line.stats.kind == UnitKind::Cavalry;
             });
         }},
        {words("^but it was not enough"), false,
         [](Truth truth, Said, Side side) { return truth.view.winner == side; }},
        {words("as good as it got|little to choose(?= between)"), true,
         [](Truth truth, Said, Side side) {
             return std::abs(truth.shareLost(side) - truth.shareLost(foeOf(side))) < 0.051;
         }},
        {words("(?=began to gain|balance tipped)"), true,
         [](Truth truth, Said, Side side) { return truth.shareLost(side) > 0 && truth.roundsLed(side) >= 2; }},
        {words("broke(?= [^,]* and then)"), false,
         [](Truth, Said said, Side) {
             return std::ranges::count(said.moments, Moment::Kind::Drove, &Moment::kind) >= 2;
         }},
        {words("^although"), true,
         [](Truth truth, Said, Side side) { return truth.view.winner == side && truth.ledAtTheEnd(foeOf(side)); }},
        {words("the (victory|defeat) (did not )?cost|the victors(?! only)"), false,
         [](Truth truth, Said, Side side) { return truth.view.winner == foeOf(side); }},
        {words("but failed|but .* (would not come|could see in the dark)|but it came to "
               "blows|At first the two were exactly"),
         false, isMoment},
        {words("but stood firm|thinned ranks"), true,
         [](Truth truth, Said said, Side side) {
             return truth.suffered.at(static_cast<std::size_t>(said.round - 1))[side] >= 0.29;
         }},
        {words("but lived"), false,
         [](Truth truth, Said said, Side) {
             return std::ranges::all_of(said.heroes, [&](HeroIx hero) { return truth.battle.suppliesOf(hero).hp > 0; });
         }},
        {words("lay among the fallen"), false,
         [](Truth truth, Said said, Side) {
             return std::ranges::all_of(said.heroes,
                                        [&](HeroIx hero) { return truth.battle.suppliesOf(hero).hp == 0; });
         }},
        {words("but (was|were) over(run|whelmed)"), false,
         [any](Truth truth, Said, Side) {
             return any(truth, Fate::Destroyed) && std::ranges::any_of(truth.battle.entries(), [](const Entry* entry) {
                        return entry->find<event::WithdrawalBegan>();
                    });
         }},
        {words("broke and ran,|turned and fled"), false,
         [any](Truth truth, Said said, Side) { return said.topic != Topic::Ending || any(truth, Fate::Routed); }},
        {words("laid down|surrendered"), false,
         [any](Truth truth, Said, Side) { return any(truth, Fate::Surrendered); }},
        {words("night fell|darkness"), false,
         [](Truth truth, Said, Side) { return truth.view.ending == Ending::Nightfall; }},
        {words("that decided"), false, [](Truth truth, Said, Side) { return truth.view.ending == Ending::Mission; }},
        {words("(had|number|have) only"), false,
         [](Truth truth, Said, Side side) {
             return truth.view.sides[side].headcount.value * 2 <= truth.view.sides[foeOf(side)].headcount.value;
         }},
        {words("far (greater|larger)"), false,
         [](Truth truth, Said, Side side) {
             return truth.view.sides[side].headcount.value * 2 <= truth.view.sides[foeOf(side)].headcount.value;
         }},
        {words("(lost|victors) only"), false,
         [](Truth truth, Said, Side side) {
             return truth.view.winner == foeOf(side) && truth.shareLost(foeOf(side)) <= 0.15;
         }},
        {words("dearly bought"), false,
         [](Truth truth, Said, Side side) {
             return truth.view.winner == side &&
                    truth.view.sides[side].casualties.value >= truth.view.sides[foeOf(side)].casualties.value;
         }},
        {words("more than (half|three)|nearly all"), false,
         [](Truth truth, Said, Side) {
             return std::max(truth.shareLost(FirstSide), truth.shareLost(SecondSide)) > 0.5;
         }},
        {words("^even so,"), true, [](Truth truth, Said, Side side) { return truth.roundsLed(foeOf(side)) > 0; }},
        {words("wounded had recovered"), false,
         [](Truth truth, Said, Side side) { return truth.view.sides[foeOf(side)].casualties.value == 0; }},
        {words("and then"), false,
         [](Truth truth, Said said, Side) {
             const auto fellBetween = [&](Said other) {
                 return &other != &said && std::ranges::any_of(other.moments, [&](const Moment& fall) {
                     return fall.kind == Moment::Kind::Felled && fall.entry > said.moments[0].entry &&
                            fall.entry < said.moments[1].entry;
                 });
             };
             return said.moments.size() > 1 && said.moments[0].entry <= said.moments[1].entry &&
                    std::ranges::none_of(truth.view.tale.sentences, fellBetween);
         }},
        {words("but .* fought back, and the battle turned"), true,
         [](Truth truth, Said, Side side) {
             return truth.view.winner == side && truth.ledAtTheEnd(side) && truth.roundsLed(foeOf(side)) > 0;
         }},
        {words("at first .* better|first clash went against"), true,
         [](Truth truth, Said, Side side) { return truth.lead(side, 1) > 0.09; }},
        {words("for a time"), true,
         [](Truth truth, Said said, Side side) {
             return truth.lead(side, said.round) > 0.09 && !truth.ledAtTheEnd(side);
         }},
        {words("little between|fight was close"), true,
         [](Truth truth, Said said, Side side) {
             bool wasClose = true;
             for (int round = 1; round <= said.round; ++round)
                 wasClose = wasClose && std::abs(truth.lead(side, round)) < 0.151;
             return wasClose;
         }},
        {words("until .* began to gain|until the balance tipped|until .* for good"), true,
         [](Truth truth, Said, Side side) {
             return truth.ledAtTheEnd(side) && truth.roundsLed(side) < truth.view.round;
         }},
        {words("upper hand|from the start|at once, and kept"), true,
         [](Truth truth, Said, Side side) { return truth.roundsLed(foeOf(side)) == 0 && truth.ledAtTheEnd(side); }},
        {words("outmatched|ran hard|single clash"), true,
         [](Truth truth, Said, Side side) {
             return truth.view.winner == side && truth.roundsLed(foeOf(side)) == 0 && truth.shareLost(side) <= 0.15;
         }},
        {words("either way|near thing"), true,
         [](Truth truth, Said, Side) { return std::ranges::min(truth.suffered.back()) >= 0.35; }},
        {words("little to choose|as good as it got"), true,
         [](Truth truth, Said, Side side) { return std::abs(truth.lead(side, truth.view.round)) < 0.041; }},
        {words("struck the harder|worst of it"), true,
         [](Truth truth, Said said, Side side) { return said.topic == Topic::Moment || truth.ledAtTheEnd(side); }},
        {words("clash after another"), false,
         [](Truth truth, Said, Side side) { return truth.view.round >= 3 && truth.view.winner == side; }},
    };
    return all;
}

/// Empty if each claim of the sentence holds, and it has no word of cause or contrast that is not one of them.
QString falseClaimIn(const TaleSentence& said, const Record& truth) {
    static const QRegularExpression causeOrContrast(
        R"(\b(but|yet|so|because|for all|(al)?though|only|until|then|at that|at first|never|again|decided|despite|instead|still not)\b)",
        QRegularExpression::CaseInsensitiveOption);
    const auto arrives = [](const Entry* entry) { return entry->action.is<action::Reinforce>(); };
    const bool isMeasured = truth.view.audience == Audience::Gm && !truth.suffered.empty() &&
                            std::ranges::none_of(truth.battle.entries(), arrives);
    QString rest = said.text;
    for (const Claim& claim : claims()) {
        const QRegularExpressionMatch match = claim.words.match(said.text);
        if (match.hasMatch() && (isMeasured || !claim.needsMeasure) && !claim.holds(truth, said, said.side))
            return match.captured();
        rest.remove(claim.words);
    }
    return causeOrContrast.match(rest).captured();
}

bool isTrue(const TaleSentence& said, const Battle& battle, const BattleView& view) {
    const auto tells = [&said](const QString& words) { return said.text.contains(words, Qt::CaseInsensitive); };
    const auto tellsNumber = [&tells](Headcount count) {
        return tells(tale::roundedWords(count)) || tells(tale::asFew(tale::roundedWords(count)));
    };
    const SideView& side = view.sides[said.side];
    switch (said.topic) {
    case Topic::Moment:
        return std::ranges::all_of(said.moments, [&](const Moment& moment) { return happened(battle, moment); });
    case Topic::Force: {
        // Beasts are counted apart from the soldiers, or else all are fighters.
        Headcount soldiers = side.headcount;
        for (const TroopView& line : side.troops) {
            if (line.name.contains(QRegularExpression("^(Troll|Ogres|Harpies)$")) && !tells("fighter"))
                soldiers.value -= line.count.value;
        }
        return (soldiers.value < 2 || tellsNumber(soldiers)) && std::ranges::all_of(said.heroes, [&](HeroIx hero) {
                   return battle.forces().heroes[hero].stats.pc && battle.forces().heroes[hero].side == said.side;
               });
    }
    case Topic::Party:
        return std::ranges::all_of(said.heroes, [&](HeroIx hero) {
            return battle.forces().heroes[hero].stats.pc && battle.forces().heroes[hero].side == said.side;
        });
    case Topic::Meeting: {
        const auto& options = battle.setup().sides[foeOf(said.side)].options;
        const auto is = [&](rated::Circumstance which) {
            return rated::has(options.get<rated::RatedSide>().circumstances, which);
        };
        const TokenSide ground = battle.system() == tokens::id ? options.get<TokenSide>()
                                                               : TokenSide{is(rated::Circumstance::Stronghold),
                                                                           is(rated::Circumstance::Homeland)};
        return tells(view.sides[FirstSide].name) && tells(view.sides[SecondSide].name) &&
               (options.get<UnitSide>().walls || !tells("walls")) &&
               (ground.obstacle || !(tells("defences") || tells("strong position"))) &&
               (ground.homes || !tells("homes"));
    }
    case Topic::Night:
        return std::ranges::any_of(battle.setup().sides,
                                   [](const BattleSide& each) { return each.options.get<UnitSide>().night; });
    case Topic::Tide: return battle.system() != rated::id; // its words are claims
    case Topic::Ending:
        return view.winner ? view.winner == said.side && tells(side.name) : tells("nobody") || tells("before either");
    case Topic::Fell:
        return std::ranges::all_of(said.heroes, [&](HeroIx hero) {
            return everFell(battle, hero) && battle.forces().heroes[hero].side == said.side;
        });
    case Topic::Cost:
        return side.casualties.value < 2 || side.left.value == 0 || tells(tale::roundedWords(side.casualties));
    default: return false; // it would take a campaign
    }
}

/// Empty if every hero who is said to fall is accounted for, and every PC is named.
QString forgottenHeroIn(const Battle& battle, const BattleView& view) {
    for (const SideView& side : view.sides) {
        for (const HeroView& hero : side.heroes) {
            bool isToldFallen = false;
            bool isLeftLying = false;
            for (const TaleSentence& said : view.tale.sentences) {
                isToldFallen =
                    isToldFallen || (said.topic == Topic::Fell && std::ranges::count(said.heroes, hero.index) > 0);
                for (const Moment& moment : said.moments) {
                    if (std::ranges::count(moment.fallen(), hero.index) > 0) {
                        isToldFallen = true;
                        isLeftLying = std::ranges::count(moment.risen, hero.index) == 0;
                    }
                }
            }
            const bool isNamed =
                view.tale.paragraphs.join(' ').contains(hero.name, Qt::CaseInsensitive) || side.troops.empty();
            if ((isLeftLying && !hero.down) ||
                (hero.pc && (!isNamed || (everFell(battle, hero.index) && !isToldFallen))))
                return hero.name;
        }
    }
    return {};
}

/// Empty if each hero's side is said where the hero is first named, and no hero opens two sentences running.
QString strangerIn(const BattleView& view) {
    static const QRegularExpression role("the (attackers|defenders)", QRegularExpression::CaseInsensitiveOption);
    const std::vector<TaleSentence>& all = view.tale.sentences;
    for (const SideView& side : view.sides) {
        for (const HeroView& hero : side.heroes) {
            const auto names = [](const TaleSentence& said, const QString& name) {
                return !name.isEmpty() && said.text.contains(name, Qt::CaseInsensitive);
            };
            const auto first =
                std::ranges::find_if(all, [&](const TaleSentence& said) { return names(said, hero.name); });
            if (first != all.end() && !names(*first, side.name) && !names(*first, side.name.shortForm()) &&
                !first->text.contains(role))
                return first->text;
            const auto opens = [&](const TaleSentence& said) { return said.text.startsWith(hero.name + ' '); };
            const auto twice = std::ranges::adjacent_find(all, [&](const TaleSentence& one, const TaleSentence& next) {
                return one.topic == Topic::Moment && next.topic == Topic::Moment && opens(one) && opens(next);
            });
            if (twice != all.end())
                return twice->text + ' ' + (twice + 1)->text;
        }
    }
    return {};
}

/// Empty if the tale keeps every rule.
QString faultIn(const Battle& battle, const BattleView& view) {
    static const QRegularExpression gameTerms(
        R"(\b(tokens?|HD|hp|hit points?|dice|die|roll(s|ed)?|initiative|rounds?|morale|bonus|modifier|units?|GM|PCs?|mission)\b|\d|[{}|%])",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression gendered(R"(\b(he|she|him|her|his|hers|himself|herself|man|men|woman)\b)",
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression slips(
        R"(\b[Tt]he ([Tt]he|an?|Les|al-\w+)\b|[a-z,;] The |  | [,.]|,[,.]|^[^A-ZÅ]|[^.]$|\bnone (to|against|lost)\b)"
        R"(|(?<!of)(?<!storm) them\b|troops lost|as many|came later|\btheir\b[^,]*\bits homes)");
    static const QRegularExpression disagreement(
        R"((^|, |and )([Tt]he )?(Marchers|goblins|tribes|defenders|Les Gueux de mer) (was|\w+ its)\b|(^|, )([Tt]he )?(Court|Guard|Lonely Wood) were\b)");
    const QString whole = view.tale.paragraphs.join(' ');
    if (whole.count(' ') >= limits::mostTaleWords)
        return "it is too long";
    for (const QRegularExpression& banned : {gameTerms, gendered, disagreement}) {
        if (const auto match = banned.match(whole + ' ' + view.tale.brief); match.hasMatch())
            return "it says " + match.captured();
    }
    if (view.audience == Audience::Players && (whole + view.tale.brief).contains("Zz"))
        return "it tells a secret";
    const Record truth(battle, view);
    QStringList sentences;
    for (const TaleSentence& said : view.tale.sentences) {
        if (sentences.contains(said.text) || said.text.contains(slips) || !isTrue(said, battle, view))
            return "wrong or repeated: " + said.text;
        if (const QString claim = falseClaimIn(said, truth); !claim.isEmpty())
            return fill("nothing bears out “%1”: %2", claim, said.text);
        sentences << said.text;
    }
    if (sentences.join(' ') != whole ||
        std::ranges::count(view.tale.sentences, Topic::Ending, &TaleSentence::topic) != 1)
        return "its sentences are not its text, or it has no ending";
    if (const QString hero = forgottenHeroIn(battle, view); !hero.isEmpty())
        return "it forgets " + hero + ": " + whole;
    if (const QString sentence = strangerIn(view); !sentence.isEmpty())
        return "it brings in a hero badly: " + sentence;
    static const QRegularExpression leansOnTheCourse("Even so|Although|rose again");
    if (view.tale.brief.contains(leansOnTheCourse) ||
        view.tale.brief.contains("That decided") != view.tale.brief.contains("set out to"))
        return "its brief does not stand alone: " + view.tale.brief;
    for (const RoundView& round : view.rounds) {
        static const QRegularExpression midSentence("[a-z,;] The |^the |\\. the ");
        if (const QString story = round.story.join(' '); story.contains(midSentence))
            return "its log misplaces an article: " + story;
    }
    return {};
}

/// Two armies who meet at Otter Ford as often as they are asked to.
struct Feud {
    std::unique_ptr<Document> document;
    ArmyId ours;
    ArmyId theirs;
    HeroId leif;
    HeroId jon;
    PlaceId ford;

    Feud() {
        Campaign war;
        ours = musterArmy(war, "Marchers", {"7000 Pikemen"});
        theirs = musterArmy(war, "Elk tribe", {"7000 Raiders"});
        leif = must(addHero(war, {.army = ours, .name = "Leif", .stats = {.maxHp = 900, .pc = true}, .general = true}));
        jon = must(addHero(war, {.army = ours, .name = "Jon", .stats = {.maxHp = 900, .pc = true}}));
        must(addHero(war,
                     {.army = theirs, .name = "Zzmaster", .stats = {.maxHp = 900}, .general = true, .hidden = true}));
        ford = war.put(Place{.name = "Otter Ford"});
        document = Document::inMemory(war);
    }
    const Campaign& campaign() const { return document->campaign(); }
    void change(const Document::Edit& edit) const { must(document->change("Change", edit)); }

    BattleId fight(HeroId general = {}) const {
        const Day day = campaign().today() + 3;
        change([this](Campaign& war) -> Status {
            for (const ArmyId army : {ours, theirs})
                WL_TRY(reinforce(war, {war.troops().of(army).front()->id,
                                       7010 - rosterOn(war, army, war.today()).headcount + war.today(), war.today()}));
            return {};
        });
        BattleSetup setup = newSetup(campaign(), "The ford", tokens::id, {std::vector{theirs}, {ours}}, day);
        setup.seed = static_cast<quint64>(day);
        setup.houseRules.edit<TokenRules>().maxRounds = 2;
        for (HeroIx hero; hero < setup.forces.heroes.size(); ++hero) {
            if (setup.forces.heroes[hero].origin == general)
                setup.sides[SecondSide].general = hero;
        }
        const BattleId id = must(fightBattle(*document, setup, day));
        BattleRecord record = *campaign().find(id);
        record.place = ford;
        must(document->put("Place", record));
        return id;
    }
    Tale tale(BattleId id, Audience audience = Audience::Gm) const {
        return viewOf(campaign(), id, must(document->battle(id)), audience).tale;
    }
    QString on(BattleId id, Topic topic, Audience audience = Audience::Gm) const {
        const Tale told = tale(id, audience);
        const auto found = std::ranges::find(told.sentences, topic, &TaleSentence::topic);
        return found == told.sentences.end() ? QString() : found->text;
    }
    void settle(BattleId id, HeroFate fateOfLeif) const {
        const Battle battle = must(document->battle(id));
        change([&](Campaign& war) -> Status {
            WL_TRY(reopenBattle(war, id));
            Aftermath aftermath = proposeAftermath(war, id, battle);
            aftermath.heroes[heroNamed(battle, "Leif")].fate = fateOfLeif;
            return applyAftermath(war, aftermath, battle);
        });
    }
};

} // namespace

class TaleTest : public QObject {
    Q_OBJECT

private slots:
    void everyTaleKeepsTheRules() {
        QSet<int> plotsTold;
        QStringList faults;
        for (const System system : {tokens::id, units::id, rated::id}) {
            for (quint32 seed = 1; seed <= battlesOfEachSystem; ++seed) {
                const Battle battle = Skirmishes(seed).fight(system);
                const BattleView view = viewOf(battle, seed % 3 == 0 ? Audience::Players : Audience::Gm);
                if (const QString fault = faultIn(battle, view); !fault.isEmpty())
                    faults << fill("%1, seed %2: %3", system->names.key, seed, fault);
                plotsTold << static_cast<int>(view.tale.plot);
                if (seed <= static_cast<quint32>(qEnvironmentVariableIntValue("WARLEDGER_SHOW_TALES")))
                    qInfo().noquote() << view.tale.paragraphs.join('\n') + '\n';
            }
        }
        QVERIFY2(faults.isEmpty(), qUtf8Printable(faults.mid(0, 12).join('\n')));
        QVERIFY(plotsTold.size() >= static_cast<int>(Plot::Draw));
    }

    void aVictoryThatNearlyRuinsTheWinnerIsANearThing() {
        TaleFacts facts{.standings = {{1, 1, {0.2, 0.1}}, {2, 2, {0.6, 0.7}}}};
        for (const Side side : bothSides)
            facts.sides[side] = {.name = Name(NameKind::Force, side == FirstSide ? "Dale" : "Horde"),
                                 .count = {60},
                                 .lost = {30},
                                 .fate = side == FirstSide ? Fate::Held : Fate::Routed};
        QCOMPARE(tell(facts).plot, Plot::NearThing);
        VERIFY_CONTAINS(tell(facts).paragraphs.last(), "badly mauled");
        facts.standings.back().suffered[FirstSide] = 0.3;
        QCOMPARE(tell(facts).plot, Plot::Reversal);
        facts.standings.front().suffered = {1.0 / 17, 0};
        QCOMPARE(tell(facts).plot, Plot::Plain);
    }

    void eachSideHasItsOwnDead() {
        TaleFacts facts;
        for (const Side side : bothSides) {
            facts.sides[side] = {.name = Name(NameKind::Force, side == FirstSide ? "Dale" : "Sparta"),
                                 .fate = side == FirstSide ? Fate::Held : Fate::Routed};
            facts.heroes.push_back({.index = HeroIx(facts.heroes.size()),
                                    .name = Name(NameKind::Hero, side == FirstSide ? "Leif" : "Gorm"),
                                    .side = side,
                                    .fate = HeroFate::Dead});
        }
        const QString told = tell(facts).brief;
        QVERIFY2(told.contains(QRegularExpression("Dale lay Leif\\.|Leif died fighting for Dale")) &&
                     told.contains(QRegularExpression("Sparta lay Gorm\\.|Gorm died fighting for Sparta")),
                 qUtf8Printable(told));
    }

    void namesAreSaidSoThatTheEarFollows() {
        const auto hero = [](const char* name) { return Name(NameKind::Hero, name); };
        QCOMPARE(tale::spokenList({hero("Mbeki"), hero("Orc warlord"), hero("Fen")}).inSentence(),
                 "Mbeki, Fen and the Orc warlord");
        QCOMPARE(tale::spokenList({hero("The Widow"), hero("Orc warlord"), hero("Fen")}).inSentence(),
                 "Fen and the Widow and the Orc warlord");
        const auto before = [](const char* place) { return tale::prepositionFor(Name(NameKind::Place, place)); };
        QCOMPARE(before("the north road"), "on");
        QCOMPARE(before("Howling Moors"), "on");
        QCOMPARE(before("Vale of the Long Road"), "in");
        QCOMPARE(before("Cambridge"), "at");
    }

    void aTaleReadsTheSameWhenItsBattleIsReopened() {
        for (const System system : systems()) {
            const Battle battle = Skirmishes(1).fight(system);
            const Battle resumed = must(Battle::resume(battle.setup(), battle.steps(), battle.cursor()));
            QCOMPARE(viewOf(resumed, Audience::Gm, 1000).tale.paragraphs, viewOf(battle, Audience::Gm).tale.paragraphs);
        }
    }

    void tenBattlesInARowDoNotSoundAlike() {
        const Feud feud;
        QStringList sentences;
        QSet<QString> openings;
        for (int battle = 0; battle < 10; ++battle) {
            const Tale tale = feud.tale(feud.fight());
            openings << tale.sentences.front().text;
            for (const TaleSentence& said : tale.sentences)
                sentences << said.text;
        }
        QVERIFY2(openings.size() >= 4, qPrintable(toText(openings.size())));
        const qsizetype all = sentences.size();
        QVERIFY2(sentences.removeDuplicates() * 2 < all, qPrintable(fill("%1 of %2 differ", sentences.size(), all)));
    }

    void numbersAreRoundedAndHaveTheirNouns() {
        QCOMPARE(tale::soldiersText({1}), "a single soldier");
        QCOMPARE(tale::soldiersText({99}), "ninety-nine soldiers");
        QCOMPARE(tale::soldiersText({1243}, "Pikemen"), "over twelve hundred Pikemen");
        QCOMPARE(tale::soldiersText({6'840}), "nearly seven thousand soldiers");
        QCOMPARE(tale::soldiersText(Headcount::of(6, true)), "a handful of soldiers");
        QCOMPARE(tale::roundedWords({2'517}), "about " + inWords(2'500));
        for (Count count = 101; count < 30'000; count += 1 + count / 50) {
            const QString figure = tale::roundedWords({count}).remove(QRegularExpression("^(about|nearly|over) "));
            bool isNear = false;
            for (Count round = (count * 9 / 100 + 1) * 10; !isNear && round * 10 <= count * 11; round += 10)
                isNear = inWords(round) == figure;
            QVERIFY2(isNear, qUtf8Printable(fill("%1 is told as %2", count, figure)));
        }
        QCOMPARE(inWords(65), "sixty-five");
        QCOMPARE(inWords(102), "a hundred and two");
        QCOMPARE(inWords(1500), "fifteen hundred");
        QCOMPARE(inWords(21'340), "twenty-one thousand three hundred and forty");
    }

    void itUsesWhatTheCampaignKnows() {
        const Feud feud;
        const BattleId first = feud.fight();
        VERIFY_CONTAINS(feud.on(first, Topic::Meeting), "Otter Ford");
        QCOMPARE(feud.on(first, Topic::Rematch), "");
        const BattleId second = feud.fight(feud.jon);
        VERIFY_CONTAINS(feud.on(second, Topic::Rematch), "on this same ground");
        VERIFY_CONTAINS(feud.on(second, Topic::FirstCommand), "Jon");
        const BattleId third = feud.fight(feud.jon);
        QCOMPARE(feud.on(third, Topic::FirstCommand), "");

        feud.change([&](Campaign& war) -> Status {
            const Siege siege{.place = feud.ford,
                              .day = war.find(third)->day - 2,
                              .besieger = must(factionNamed(war, "Elk tribe")),
                              .defender = must(factionNamed(war, "Marchers"))};
            must(putSiege(war, siege));
            BattleRecord hidden = *war.find(first);
            hidden.hidden = true;
            war.put(hidden);
            return {};
        });
        VERIFY_CONTAINS(feud.on(third, Topic::Siege), "two days");
        QVERIFY(!feud.on(second, Topic::Rematch).isEmpty());
        QCOMPARE(feud.on(second, Topic::Rematch, Audience::Players), "");
        feud.settle(third, HeroFate::Captured);
        VERIFY_CONTAINS(feud.on(third, Topic::Captured), "Leif");
    }

    void itQuotesThePublicNoteOnThePlace() {
        const Feud feud;
        feud.change([&](Campaign& war) {
            war.put(JournalNote{{}, 1, feud.ford, "The Elk tribe has crossed the river.\nAsk Jon about boats."});
            war.put(JournalNote{{}, 1, feud.ford, "The ferryman is a spy.", true});
            return Status();
        });
        QCOMPARE(feud.on(feud.fight(), Topic::Note),
                 "Word had come from Otter Ford three days before: “The Elk tribe has crossed the river.”");
        QCOMPARE(feud.on(feud.fight(), Topic::Note), "");
        feud.change([&](Campaign& war) {
            war.put(JournalNote{{}, war.today() + 1, feud.ford, "The harvest is in."});
            return Status();
        });
        QCOMPARE(feud.on(feud.fight(), Topic::Note), "");
    }

    void eachEditionNamesThingsAsTheGmSaid() {
        const Feud feud;
        const BattleId id = feud.fight();
        feud.change([](Campaign& war) {
            setNameUsage(war, NameKind::Place, "Otter Ford", {"the old"});
            setNameUsage(war, NameKind::Force, "Elk tribe", {"yon", "the folk of Zzmaster", true});
            setNameUsage(war, NameKind::Hero, "Zzmaster", {"the"});
            return Status();
        });
        VERIFY_CONTAINS(feud.tale(id).paragraphs.join(' '), "he folk of Zzmaster");
        const QString told = feud.tale(id, Audience::Players).paragraphs.join(' ');
        VERIFY_CONTAINS(told, "at the old Otter Ford");
        QVERIFY2(!told.contains("folk of"), qUtf8Printable(told));
        const Knowledge known = knowledgeOf(feud.campaign(), Audience::Players);
        QCOMPARE(known.campaign().nameOf(feud.theirs).usage(), (NameUsage{"yon", {}, true}));
        QCOMPARE(known.campaign().table<NameForm>().size(), 2);
    }

    void aBattleKnownByItsResultHasATale() {
        const Feud feud;
        BattleId id;
        feud.change([&](Campaign& war) {
            id = must(
                planBattle(war, newSetup(war, "Hearsay", tokens::id, {std::vector{feud.theirs}, {feud.ours}}, 1), 1));
            return applyResult(war, proposeResult(war, id, {Fate::Routed, Fate::Held}));
        });
        const QString told = BattleViewer(feud.campaign(), Audience::Players).tale(id, nullptr).paragraphs.join(' ');
        QVERIFY2(!told.contains("Zz"), qUtf8Printable(told));
        VERIFY_CONTAINS(told, "seven thousand");
    }

    void theGmsWordsAreKeptAndFlagged() {
        const Feud feud;
        const BattleId id = feud.fight();
        const Battle battle = must(feud.document->battle(id));
        const QStringList told = feud.tale(id, Audience::Players).paragraphs;
        feud.change([&](Campaign& war) { return rewriteTale(war, id, &battle, "Zzmaster came.\n\n\nLeif ran.", {}); });
        QCOMPARE(feud.tale(id).paragraphs, QStringList({"Zzmaster came.", "Leif ran."}));
        QVERIFY(!feud.tale(id).outdated);
        QCOMPARE(feud.tale(id, Audience::Players).paragraphs, told);

        feud.change([&](Campaign& war) { return rewriteTale(war, id, &battle, "Mine.", "Zzmaster came."); });
        QCOMPARE(feud.tale(id, Audience::Players).paragraphs, QStringList{"[unknown] came."});
        feud.settle(id, HeroFate::Lives);
        QVERIFY(!feud.tale(id).outdated);
        feud.settle(id, HeroFate::Dead);
        QVERIFY(feud.tale(id).outdated && !feud.tale(id, Audience::Players).outdated);
        QCOMPARE(feud.tale(id).paragraphs, QStringList{"Mine."});
        feud.change([&](Campaign& war) { return rewriteTale(war, id, &battle, " ", {}); });
        VERIFY_CONTAINS(feud.on(id, Topic::Died), "Leif");
    }

    void playGivesTheTale() {
        const QJsonArray tale = runCli({"play", dataPath("lonely-wood.json"), "--json"}).json().value("tale").toArray();
        QCOMPARE(tale, QJsonArray::fromStringList(
                           viewOf(must(battleFrom(readObject("lonely-wood.json"))), Audience::Gm).tale.paragraphs));
        VERIFY_CONTAINS(tale.first().toString(), "sixty-five soldiers");
        VERIFY_CONTAINS(tale.last().toString(), "he Bear and Wolf tribes");
    }
};

QTEST_MAIN(TaleTest)
#include "TaleTest.moc"
