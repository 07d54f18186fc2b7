// A rated battle's words and figures, as one audience may know them.
#include "core/systems/rated/View.h"

#include "core/systems/rated/System.h"

namespace warledger::rated {
namespace {

bool isCounted(const BattleSecrets& secrets, const Forces& forces, Side side) {
    for (TroopIx troop; troop < forces.troops.size(); ++troop) {
        if (forces.troops[troop].side == side && secrets.hides(troop))
            return false;
    }
    return !secrets.isRough(side);
}

/// Whether the audience may know all that the side's ratings come from.
bool isOpen(const BattleSecrets& secrets, Side side) {
    return secrets.showsSums(side) && secrets.showsWorking(side);
}

/// Whether it may know all that the side adds to its die, some of which comes from the foe's figures.
bool showsTotal(const BattleSecrets& secrets, Side side) {
    return isOpen(secrets, side) && isOpen(secrets, foeOf(side));
}

/// The terms of the side's sum that it may know.
Itemised knownTerms(const BattleSecrets& secrets, const Forces& forces, Side side, const Itemised& sum) {
    Itemised known;
    if (!isOpen(secrets, side))
        return known;
    const Side foe = foeOf(side);
    for (const Term& term : sum.terms) {
        const bool isSecret = term.reason == RatedReason::Numbers
                                  ? !isCounted(secrets, forces, foe)
                                  : (term.reason == RatedReason::Outclasses || term.reason == RatedReason::Overflown) &&
                                        !isOpen(secrets, foe);
        if (!isSecret)
            known.add(term.reason, term.value, term.modifier);
    }
    return known;
}

class RatedNarrator : public Narrator {
public:
    using Narrator::Narrator;

    void run() {
        while (tellRound<TypeList<>, OwnEvents>([this](const auto& what) { this->tell(what); })) {
        }
    }

private:
    template <class Other>
    void tell(const Other& /*other*/) {}

    Line of(Side side, Happening what, const QString& text) const { return {what, side, name(side), text}; }

    void tell(const event::ForceRated& rated) {
        if (isOpen(m_secrets, rated.side))
            relate(of(rated.side, Happening::Routine,
                      fill(Text::tr("%1 counted as %2, with a battle rating of %3."), name(rated.side),
                           label(rated.rating.forceClass), rated.rating.battle.total)));
    }

    void tell(const event::ExploitsDone& done) {
        if (done.exploits.empty() || !m_secrets.showsStatistics(done.side) ||
            m_battle.isRevised<event::ExploitsDone>(m_position,
                                                    [&](const auto& later) { return later.side == done.side; }))
            return;
        QStringList parts;
        for (const Term& term : done.bonus.terms)
            parts << fill("%1 (%2)", termLabel(term, {}), signedText(term.value));
        relate(of(done.side, Happening::Deed,
                  fill(Text::tr("The PCs had a hand in it for %1: %2."), name(done.side), listed(parts))));
    }

    void tell(const event::TacticsMet& met) {
        const auto choice = [&](Side side) {
            const QString effect = met.clashes ? clashText((*met.clashes)[side]) : QString();
            return effect.isEmpty() ? label(met.tactics[side]) : fill("%1 (%2)", label(met.tactics[side]), effect);
        };
        const QString text = fill(Text::tr("%1 chose to %2, and %3 to %4."), name(FirstSide), choice(FirstSide),
                                  name(SecondSide), choice(SecondSide));
        relate(
            {.what = Happening::Blow, .text = met.clashes ? text : fill(Text::tr("%1 So there was no battle."), text)});
    }

    void tell(const event::HundredRolled& rolled) {
        const bool whole = showsTotal(m_secrets, rolled.side);
        const QString working = whole ? m_sum : fill("%1: %2", rulesOf(m_battle.setup()).dice.toString(), rolled.roll);
        relate(of(rolled.side, Happening::Blow,
                  whole ? fill(Text::tr("%1 rolled %2, for a total of %3."), name(rolled.side), rolled.roll,
                               figureText(rolled.total))
                        : fill(Text::tr("%1 rolled %2."), name(rolled.side), rolled.roll)));
        m_round->lines.back().sum = whole ? working : QString();
        m_round->rolls.push_back({rolled.side, name(rolled.side), label(hundred), working,
                                  whole ? fill(Text::tr("Total %1"), figureText(rolled.total)) : QString()});
    }

    void tell(const event::TotalsTied& /*tied*/) {
        relate({.what = Happening::Blow, .text = Text::tr("The totals tied, so both rolled again.")});
    }

    void tell(const event::MarginRead& read) {
        relate(of(read.winner, Happening::Blow,
                  showsTotal(m_secrets, read.winner)
                      ? fill(Text::tr("%1 won the roll by %2."), name(read.winner), read.margin)
                      : fill(Text::tr("%1 won the roll."), name(read.winner))));
    }

    void tell(const event::MercyShown& mercy) {
        if (mercy.shown && !m_battle.isRevised<event::MercyShown>(m_position))
            relate(of(mercy.by, Happening::Deed, fill(Text::tr("%1 showed mercy."), name(mercy.by))));
    }

    void tell(const event::LossesOverruled& overruled) {
        if (overruled.percent && !m_battle.isRevised<event::LossesOverruled>(
                                     m_position, [&](const auto& later) { return later.side == overruled.side; }))
            say(of(overruled.side, Happening::Note,
                   fill(Text::tr("The GM set the losses of %1 at %2%."), name(overruled.side), *overruled.percent)));
    }

    void tell(const event::LossesCounted& losses) {
        const State& state = stateOf(m_battle);
        if (!state.verdict || m_battle.isRevised<event::LossesCounted>(m_position))
            return;
        for (const Side side : {state.verdict->winner, foeOf(state.verdict->winner)}) {
            const int share = losses.shares[side];
            QStringList parts{share > 0 ? fill(Text::tr("lost %1 of the troops"), shareText(share))
                                        : Text::tr("lost nobody")};
            const Fatigue fatigue =
                m_secrets.showsStatistics(side) ? losses.fatigue[side] : state.verdict->lots[side].fatigue;
            if (fatigue != Fatigue::None && share < wholeShare)
                parts << fill(Text::tr("ended the day %1"), label(fatigue));
            relate(of(side, Happening::Blow, fill("%1 %2.", name(side), listed(parts << moveText(state, side, true)))));
            m_round->lines.back().overruling = false;
        }
    }
};

RatedSideView describeForce(const ViewInProgress& subject, Side side) {
    const auto& [battle, secrets, outcome, view, wordsFromRound] = subject;
    const Forces& forces = battle.forces();
    const auto& given = battle.setup().sides[side].options.get<RatedSide>();
    if (given.besieged)
        view.sides[side].circumstances << Text::tr("besieged");
    for (const Circumstance circumstance : given.circumstances) {
        if (groupOf(circumstance) == Group::Defence || secrets.showsStatistics(side))
            view.sides[side].circumstances << label(circumstance);
    }
    RatedSideView shown;
    for (TroopIx troop; troop < forces.troops.size() && secrets.showsStatistics(side); ++troop) {
        if (const BattleTroop& line = forces.troops[troop]; line.side == side && !secrets.hides(troop))
            shown.lines.push_back({toText(line.stats.creature().hd), traitsText(traitsOf(line.stats))});
    }
    if (const Rating& own = stateOf(battle).sides[side].rating; isOpen(secrets, side)) {
        shown.rating = {own.forceClass, own.basic.total, own.battle.total,
                        workingOf(own.basic, battle.setup(), forces, side),
                        workingOf(own.battle, battle.setup(), forces, side)};
        view.sides[side].facts = {label(own.forceClass), fill(Text::tr("battle rating %1"), own.battle.total)};
    }
    return shown;
}

ContestView::Party rollOf(const Battle& battle, const BattleSecrets& secrets, Side side) {
    const State& state = stateOf(battle);
    const SideState& own = state.sides[side];
    const Itemised terms = knownTerms(secrets, battle.forces(), side, standingBonus(battle, side));
    ContestView::Party party{linesOf(terms, secrets.modifierLabels()), showsTotal(secrets, side), own.roll};
    party.total = own.roll && party.termsAreAll ? std::optional(own.total) : std::nullopt;
    party.choice = own.tactic ? capitalised(label(*own.tactic)) : QString();
    party.choiceEffect = clashText(own.clash);
    party.isHurt = own.share > 0;
    // The fatigue that it came with is among its statistics.
    if (state.verdict)
        party.result =
            lotText(state, side, shareText(own.share),
                    secrets.showsStatistics(side) ? fatigueOf(state, side) : state.verdict->lots[side].fatigue);
    return party;
}

} // namespace

void RatedView::describe(const ViewInProgress& subject) const {
    const auto& [battle, secrets, outcome, view, wordsFromRound] = subject;
    RatedNarrator(subject).run();
    const RatedRules& rules = rulesOf(battle.setup());
    ContestView contest{rules.dice, {rollOf(battle, secrets, FirstSide), rollOf(battle, secrets, SecondSide)}};
    if (const std::optional<event::MarginRead>& verdict = stateOf(battle).verdict) {
        contest.winner = verdict->winner;
        contest.margin = showsTotal(secrets, FirstSide) ? std::optional(verdict->margin) : std::nullopt;
        contest.row = contest.margin ? marginsText(rules.rowFor(verdict->margin), rules) : QString();
    }
    for (RollPrompt& prompt : view.prompts)
        prompt.needed =
            contest.sides[prompt.side].termsAreAll ? signedText(contest.sides[prompt.side].bonus()) : QString();
    view.contest = contest;
    view.playersChoose = battle.phase() == RatedPhase::Tactics;
    view.detail = PerSide<RatedSideView>{describeForce(subject, FirstSide), describeForce(subject, SecondSide)};
}

const SystemView& systemView() {
    static const RatedView part;
    return part;
}

} // namespace warledger::rated
