#pragma once

// Every word of cause or contrast that a tale may use, with what must be so if it does.

#include "tests/core/report/TaleRecord.h"

#include <QRegularExpression>

namespace warledger::test::taleTruth {

using Topic = TaleSentence::Topic;
using Said = const TaleSentence&;
using Truth = const Record&;

/// `side` is the one that the sentence is about.
struct Claim {
    Claim(const char* pattern, std::function<bool(Truth, Said, Side)> test)
        : words(pattern, QRegularExpression::CaseInsensitiveOption), holds(std::move(test)) {}
    QRegularExpression words;
    std::function<bool(Truth truth, Said said, Side side)> holds;
};

inline std::vector<Claim> claimsOfMoments() {
    return {
        {"but rose again|though(?= .* later rose again)|later rose again|though the wound was not mortal",
         [](Truth truth, Said said, Side) {
             const auto roseFrom = [&](const Moment& moment) {
                 return !moment.risen.empty() && std::ranges::all_of(moment.risen, [&](HeroIx hero) {
                     return truth.standsLater(hero, moment.entry);
                 });
             };
             return std::ranges::any_of(said.moments, roseFrom);
         }},
        {"but (later )?(was struck|went) down|but(?= later fell| fell)|^but(?= [^:]*(struck down|went down|fell "
         "in|lost (its|their) commander|commander of .* fell))",
         [](Truth, Said said, Side) { return said.moments.back().kind == Moment::Kind::Fall; }},
        {"robbing .* leader|(lost|without) (its|their) leader",
         [](Truth truth, Said said, Side) {
             return std::ranges::any_of(said.moments, [&](const Moment& moment) {
                 return std::ranges::any_of(moment.fallen(), [&](HeroIx hero) {
                     return truth.battle.setup().sides[truth.battle.forces().heroes[hero].side].general == hero &&
                            !truth.standsLater(hero, moment.entry);
                 });
             });
         }},
        {"to a standstill",
         [](Truth truth, Said said, Side) {
             return std::ranges::none_of(said.moments, [&](const Moment& duel) {
                 return duel.kind == Moment::Kind::DuelDrawn && (everFell(truth.battle, duel.who.hero.value()) ||
                                                                 everFell(truth.battle, duel.whom.hero.value()));
             });
         }},
        {"the riders of",
         [](Truth truth, Said, Side side) {
             return std::ranges::any_of(truth.battle.forces().troops, [side](const BattleTroop& line) {
                 return line.side == side && line.stats.kind == UnitKind::Cavalry;
             });
         }},
        {"broke(?= [^,]* and then)",
         [](Truth, Said said, Side) {
             return std::ranges::count(said.moments, Moment::Kind::Drove, &Moment::kind) >= 2;
         }},
        {"and then",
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
        {"^(but then|then|finally) ",
         [](Truth truth, Said said, Side) {
             const std::vector<Moment>& earlier = truth.before(said).moments;
             return said.round == truth.view.round &&
                    (earlier.empty() || earlier.back().entry <= said.moments[0].entry);
         }},
        {"the last of|what remained of",
         [](Truth truth, Said said, Side side) {
             const Battle then = truth.battle.upTo(said.moments.back().entry + 1);
             const auto lineOf = [&then](UnitIx unit) { return then.forces().units[unit].shares.front().troop; };
             for (UnitIx unit; unit < then.forces().units.size(); ++unit) {
                 const auto isOfTheLine = [&](const Moment& moment) {
                     return lineOf(unit) == lineOf(moment.whom.unit.value());
                 };
                 if (said.moments.size() == 1 && then.forces().units[unit].side != side &&
                     isOfTheLine(said.moments[0]) && unitState(then)->units[unit].isOnField())
                     return false;
             }
             return true;
         }},
        {"^(but then|even so,|all the same,|but(?= little by| at length))(?! when the armies)",
         [](Truth truth, Said said, Side side) {
             const Side gainer = said.topic == Topic::Defeat ? foeOf(side)
                                 : said.moments.empty()      ? side
                                                             : said.moments[0].gainer();
             const TaleSentence& before = truth.before(said);
             return (before.topic == Topic::Tide ? before.side : before.gainer()) == foeOf(gainer);
         }},
        {"^(in the (retreat|pursuit)|before the end)",
         [](Truth truth, Said said, Side) {
             return truth.before(said).moments.at(0).entry < said.moments.back().entry;
         }},
        {"with that advantage|pressed the advantage",
         [](Truth truth, Said, Side side) {
             return std::ranges::any_of(truth.battle.entries(), [side](const Entry* entry) {
                 return has<event::ExploitsDone>(
                     *entry, [side](const auto& done) { return done.side == side && done.bonus.total > 0; });
             });
         }},
        {"hung in the balance.*, but",
         [](Truth truth, Said said, Side) {
             return truth.battle.entries()[said.moments[0].entry]->find<event::MarginRead>()->margin <= 10;
         }},
        {"^even so(?=, when the armies)",
         [](Truth truth, Said said, Side side) {
             return std::ranges::any_of(truth.battle.entries(), [&](const Entry* entry) {
                 return said.topic == Topic::Moment && has<event::ExploitsDone>(*entry, [side](const auto& done) {
                            return done.side != side && done.bonus.total > 0;
                        });
             });
         }},

        {"everything hung", [](Truth truth, Said, Side) { return truth.view.ending == Ending::Mission; }},
        {"attempt succeeded",
         [](Truth truth, Said, Side) { return unitState(truth.battle)->mission == MissionStatus::Won; }},
        {"attempt failed",
         [](Truth truth, Said, Side) { return unitState(truth.battle)->mission == MissionStatus::Lost; }},
        // happened() has held these to their events.
        {"only by a single|but had been fed|but it was never sprung|but failed|but .* (would not come|could see in the "
         "dark)|but "
         "(was|were) caught|At "
         "first the two were "
         "exactly",
         [](Truth, Said said, Side) { return said.topic == Topic::Moment; }},
        {"but(?= .* had the answer)",
         [](Truth truth, Said said, Side side) {
             const auto& clashes = truth.battle.entries()[said.moments[0].entry]->find<event::TacticsMet>()->clashes;
             return clashes.value()[side].toRoll > clashes.value()[foeOf(side)].toRoll;
         }},
        {"but lived",
         [](Truth truth, Said said, Side) {
             return std::ranges::all_of(said.heroes, [&](HeroIx hero) { return truth.battle.suppliesOf(hero).hp > 0; });
         }},
        {"lay among the fallen",
         [](Truth truth, Said said, Side) {
             return std::ranges::all_of(said.heroes,
                                        [&](HeroIx hero) { return truth.battle.suppliesOf(hero).hp == 0; });
         }},
    };
}

inline std::vector<Claim> claimsOfTheClose() {
    return {
        {"^but ((that|courage) was not enough|that could not save|not for long)",
         [](Truth truth, Said said, Side side) {
             return truth.view.winner == foeOf(side) && truth.before(said).gainer() == side;
         }},
        {"^(with that(?! advantage)|after that blow|it was one blow too many)",
         [](Truth truth, Said said, Side side) {
             const Moment& blow = truth.before(said).moments.at(truth.before(said).moments.size() - 1);
             return blow.side == foeOf(side) && blow.whom.unit && blow.round == truth.view.round;
         }},
        {"one clash was enough", [](Truth truth, Said, Side) { return truth.view.round == 1; }},
        {"weight of numbers",
         [](Truth truth, Said, Side side) { return truth.battle.system() == rated::id && truth.odds(side) >= 1.5; }},
        {"(but )?(was|were) overrun",
         [](Truth truth, Said, Side side) {
             return truth.fate(side) == Fate::Destroyed && truth.beganToWithdraw(side);
         }},
        {"fighting all the way|fighting retreat|harried|step by step",
         [](Truth truth, Said, Side side) { return truth.beganToWithdraw(side); }},
        {R"(\b(ran|fled|rout|routed)\b)",
         [](Truth truth, Said said, Side side) {
             return said.topic != Topic::Defeat || truth.fate(side) == Fate::Routed;
         }},
        {"laid down", [](Truth truth, Said, Side side) { return truth.fate(side) == Fate::Surrendered; }},
        {"night fell|darkness", [](Truth truth, Said, Side) { return truth.view.ending == Ending::Nightfall; }},
        {"that decided the battle", [](Truth truth, Said, Side) { return truth.view.ending == Ending::Mission; }},
        {"^so ", [](Truth truth, Said, Side side) { return truth.view.winner == side; }},
        {"and so nobody", [](Truth truth, Said, Side) { return !truth.view.winner; }},
        {"(had|with|muster) only",
         [](Truth truth, Said, Side side) { return truth.hasArrivals() || truth.odds(side) >= 1.9; }},
        {"much the same number",
         [](Truth truth, Said, Side side) { return truth.hasArrivals() || std::abs(truth.odds(side) - 1) < 0.1; }},
        {"more than three to one", [](Truth truth, Said, Side side) { return truth.odds(side) > 3; }},
        {"more than two to one", [](Truth truth, Said, Side side) { return truth.odds(side) > 2; }},
        {"lost only|cheaply won|small price",
         [](Truth truth, Said, Side side) { return truth.shareLost(side) <= 0.1; }},
        {"but at a heavy cost|but at the terrible price",
         [](Truth truth, Said, Side side) { return truth.shareLost(side) >= 0.28; }},
        {"though (its|their) own losses were the heavier",
         [](Truth truth, Said, Side side) {
             return truth.view.sides[side].casualties.value > truth.view.sides[foeOf(side)].casualties.value;
         }},
        {"though (it|they) had paid as dearly",
         [](Truth truth, Said, Side side) {
             return truth.view.sides[side].casualties.value * 10 >= truth.view.sides[foeOf(side)].casualties.value * 9;
         }},
        {"though there were gaps|though not without",
         [](Truth truth, Said, Side side) { return truth.shareLost(side) > 0; }},
        {"single grave|none of (its|their) own|lived to tell",
         [](Truth truth, Said, Side side) {
             return truth.shareLost(side) == 0 && std::ranges::none_of(truth.view.sides[side].heroes, &HeroView::down);
         }},
    };
}

/// These rest on who led, which arrivals and secrets blur.
inline std::vector<Claim> claimsOfTheTide() {
    const auto neverTrailed = [](Truth truth, Said, Side side) {
        return truth.roundsLed(foeOf(side)) == 0 && truth.ledAtTheEnd(side);
    };
    return {
        {"(?=would not come)",
         [](Truth truth, Said, Side side) {
             return std::ranges::none_of(truth.battle.entries(), [&](const Entry* entry) {
                 return has<event::DuelSettled>(*entry, [&](const auto& duel) {
                     return duel.result == DuelResult::Refused && truth.battle.forces().heroes[duel.foe].side == side;
                 });
             });
         }},
        {"as good as it got|little to choose",
         [](Truth truth, Said, Side side) {
             return std::abs(truth.shareLost(side) - truth.shareLost(foeOf(side))) < 0.051 &&
                    std::abs(truth.lead(side, truth.view.round)) < 0.041;
         }},
        {"make any impression", [](Truth truth, Said, Side) { return truth.suffered.back() == PerSide<double>{}; }},
        {"gained the upper hand|fight turned in favour",
         [](Truth truth, Said, Side side) {
             return truth.ledAtTheEnd(side) && truth.roundsLed(side) >= 2 && truth.roundsLed(side) < truth.view.round;
         }},
        {"soon had the upper hand(, though)?",
         [](Truth truth, Said, Side side) {
             return truth.ledAtTheEnd(side) && truth.roundsLed(side) * 3 >= truth.view.round * 2;
         }},
        {"^and yet(?= .* would not break)", [](Truth truth, Said, Side side) { return truth.ledAtTheEnd(side); }},
        {"test of courage", [](Truth truth, Said, Side side) { return !truth.ledAtTheEnd(foeOf(side)); }},
        {"thinned ranks",
         [](Truth truth, Said said, Side side) {
             return truth.suffered.at(static_cast<std::size_t>(said.round - 1))[side] >= 0.29 &&
                    truth.shareLost(side) > 0;
         }},
        {"took the blow|steadied",
         [](Truth truth, Said said, Side side) {
             return truth.suffered.at(static_cast<std::size_t>(said.round - 1))[side] > 0;
         }},
        {"fight in .* yet:|hit back",
         [](Truth truth, Said said, Side side) {
             const bool followsEarlyLead = truth.before(said).text.contains("soon had the upper hand");
             return followsEarlyLead ? truth.led(foeOf(side), said.round) : truth.roundsLed(foeOf(side)) > 0;
         }},
        {"^but it did not all go one way", [](Truth truth, Said, Side side) { return truth.roundsLed(side) > 0; }},
        {"^but .* tide began to turn|tide turned",
         [](Truth truth, Said, Side side) {
             return truth.view.winner == side && truth.ledAtTheEnd(side) && truth.roundsLed(foeOf(side)) > 0;
         }},
        {"at first(?! the two)", [](Truth truth, Said, Side side) { return truth.lead(side, 1) > 0.09; }},
        {"for a time", [](Truth truth, Said said,
                          Side side) { return truth.lead(side, said.round) > 0.09 && !truth.ledAtTheEnd(side); }},
        {"little between|fight was close",
         [](Truth truth, Said said, Side side) {
             bool wasClose = true;
             for (int round = 1; round <= said.round; ++round)
                 wasClose = wasClose && std::abs(truth.lead(side, round)) < 0.151;
             return wasClose;
         }},
        {"clash of arms|from the start|never (let it go|let up|lost the upper hand)|thrown back|broke against",
         neverTrailed},
        {"outmatched|ran hard",
         [](Truth truth, Said, Side side) {
             return truth.roundsLed(side) == truth.view.round && truth.shareLost(side) <= 0.15;
         }},
        {"either way", [](Truth truth, Said, Side) { return std::ranges::min(truth.suffered.back()) >= 0.35; }},
        {"struck the harder|worst of it|reeled", [](Truth truth, Said, Side side) { return truth.ledAtTheEnd(side); }},
        {"clash after another|wave after wave|time after time",
         [](Truth truth, Said, Side side) { return truth.view.round >= 3 && truth.view.winner == side; }},
    };
}

/// Empty if each claim of the sentence holds, and it has no word of cause or contrast that is not one of them.
inline QString falseClaimIn(Said said, Truth truth) {
    static const QRegularExpression causeOrContrast(
        R"(\b(but|yet|so|because|for all(?! to see)|(al)?though|only|until|then|at that|with that|at first|never|again|decided|despite|instead|still not)\b)",
        QRegularExpression::CaseInsensitiveOption);
    static const std::array all{claimsOfTheTide(), claimsOfMoments(), claimsOfTheClose()};
    const bool isMeasured = truth.view.audience == Audience::Gm && !truth.suffered.empty() && !truth.hasArrivals();
    QString rest = said.text;
    for (const std::vector<Claim>& claims : all) {
        for (const Claim& claim : claims) {
            const QRegularExpressionMatch match = claim.words.match(said.text);
            if (match.hasMatch() && (isMeasured || &claims != all.data()) && !claim.holds(truth, said, said.side))
                return match.captured().isEmpty() ? claim.words.pattern() : match.captured();
            rest.remove(claim.words);
        }
    }
    return causeOrContrast.match(rest).captured();
}

} // namespace warledger::test::taleTruth
