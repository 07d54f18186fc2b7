#include "core/view/tale/TaleFacts.h"

#include "core/view/tale/Phrases.h"

#include <algorithm>

namespace warledger {

std::vector<HeroIx> Moment::fallen() const {
    using enum Kind;
    std::vector<HeroIx> heroes;
    if (who.hero && (kind == Fall || kind == DuelFatal))
        heroes.push_back(*who.hero);
    if (whom.hero && (kind == ShotDown || kind == Felled || kind == DuelWon || kind == DuelFatal))
        heroes.push_back(*whom.hero);
    return heroes;
}

std::optional<Side> TaleSentence::gainer() const {
    using enum warledger::Moment::Kind;
    if (moments.empty())
        return std::nullopt;
    const warledger::Moment& last = moments.back();
    if (last.kind == DuelDrawn || last.kind == DuelFatal || last.kind == Led || last.kind == TaskFailed ||
        last.kind >= Setting || (last.kind == Fall && !last.risen.empty()))
        return std::nullopt;
    return last.gainer();
}

std::optional<Side> TaleFacts::Standing::ahead() const {
    constexpr double noticeable = 0.04;
    const double lead = suffered[SecondSide] - suffered[FirstSide];
    return std::abs(lead) < noticeable ? std::nullopt : std::optional(lead > 0 ? FirstSide : SecondSide);
}

const TaleFacts::Person* TaleFacts::find(HeroIx hero) const {
    const auto found = std::ranges::find(heroes, hero, &Person::index);
    return found == heroes.end() ? nullptr : &*found;
}

TaleFacts::Party TaleFacts::atStart(Side side) const {
    Party party = sides[side];
    for (const Troops& late : latecomers[side]) {
        if (const auto line = std::ranges::find(party.troops, late.name, &Troops::name); line != party.troops.end()) {
            line->count -= late.count;
            party.count.value -= late.count;
        }
    }
    std::erase_if(party.troops, [](const Troops& line) { return line.count <= 0; });
    return party;
}

double TaleFacts::Party::oddsAgainst(const Party& other) const {
    // The greater of two rough figures may stand for the smaller number.
    return count.rough || other.count.rough || count.value == 0
               ? 0
               : static_cast<double>(other.count.value) / static_cast<double>(count.value);
}

std::optional<Side> TaleFacts::attacker() const {
    if (context.siege != TaleContext::Siege::None)
        return FirstSide;
    if (sides[FirstSide].isDefending() == sides[SecondSide].isDefending())
        return surpriser;
    return sides[FirstSide].isDefending() ? SecondSide : FirstSide;
}

double TaleFacts::sufferedBy(const Moment& moment) const {
    double suffered = 0;
    for (const Standing& standing : standings)
        suffered = standing.entry <= moment.entry ? standing.suffered[moment.side] : suffered;
    return suffered;
}

bool TaleFacts::hasRoles() const {
    return attacker() && cameToBlows && context.siege <= TaleContext::Siege::Assault;
}

const Moment* TaleFacts::lastBlow() const {
    if (!winner() || standings.empty() || (ending != Ending::Rout && ending != Ending::Destruction))
        return nullptr;
    const auto last = std::find_if(moments.rbegin(), moments.rend(), [this](const Moment& moment) {
        return moment.isDefeat() && moment.side == winner() && !(moment.whoName.isEmpty() && moment.what.isEmpty());
    });
    return last != moments.rend() && last->round == standings.back().round ? &*last : nullptr;
}

Plot TaleFacts::plot() const {
    if (!winner())
        return Plot::Draw;
    if (ending == Ending::Mission)
        return Plot::Errand;
    if (standings.empty())
        return Plot::Plain;
    const Side won = *winner();
    const Side lost = foeOf(won);
    const Standing& last = standings.back();
    if (last.ahead() == lost)
        return Plot::Upset;
    if (last.suffered[won] >= 0.4 && last.suffered[lost] - last.suffered[won] <= 0.2 && sides[won].shareLost() >= 0.1)
        return Plot::NearThing;
    if (last.ahead() == won &&
        std::ranges::any_of(standings, [lost](const Standing& then) { return tale::isWellAhead(then, lost); }))
        return Plot::Reversal;
    if (last.suffered[won] <= 0.2 && last.suffered[lost] >= 0.5 && sides[won].shareLost() <= 0.15 &&
        sides[lost].shareLost() >= 2 * sides[won].shareLost())
        return Plot::Walkover;
    const bool heldOut = sides[lost].fate != Fate::Withdrew && standings.size() >= 3 && last.suffered[lost] >= 0.5;
    const bool wasAtBay = oddsAgainst(lost) >= 1.5 || (sides[lost].isDefending() && attacker() == won);
    return heldOut && wasAtBay && last.ahead() == won ? Plot::LastStand : Plot::Plain;
}

} // namespace warledger
