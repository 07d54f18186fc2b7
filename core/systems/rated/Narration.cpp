#include "core/systems/rated/Narration.h"

#include "core/base/Text.h"
#include "core/systems/rated/BattleState.h"
#include "core/systems/rated/Secrets.h"
#include "core/systems/rated/Wording.h"
#include "core/view/Words.h"

#include <span>

namespace warledger::rated {
namespace {

class RatedNarrator : public Narrator {
public:
    using Narrator::Narrator;

private:
    void tellOwn(const Event& event) override {
        event.visit(OwnEvents(), [this](const auto& fact) { this->tell(fact); });
    }

    Line of(Side side, Happening what, const QString& text) const { return {what, side, name(side), text}; }

    /// What the GM ticks and unticks is told once, as it stands in the end.
    template <class Fact>
    bool isRevised(const std::function<bool(const Fact&)>& same = {}) const {
        return std::ranges::any_of(std::span(m_battle.entries()).subspan(m_position + 1), [&](const Entry* later) {
            const Fact* fact = later->find<Fact>();
            return fact && (!same || same(*fact));
        });
    }

    void tell(const event::ForceRated& rated) {
        if (isOpen(m_secrets, rated.side))
            relate(of(rated.side, Happening::Routine,
                      fill(Text::tr("%1 counted as %2, with a battle rating of %3."), name(rated.side),
                           label(rated.rating.forceClass), rated.rating.battle.total)));
    }

    void tell(const event::ExploitsDone& done) {
        if (done.exploits.empty() || !m_secrets.showsStatistics(done.side) ||
            isRevised<event::ExploitsDone>([&](const auto& later) { return later.side == done.side; }))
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
        const QString working = whole ? sum() : fill("d100: %1", rolled.roll);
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
        if (mercy.shown && !isRevised<event::MercyShown>())
            relate(of(mercy.by, Happening::Deed, fill(Text::tr("%1 showed mercy."), name(mercy.by))));
    }

    void tell(const event::LossesOverruled& overruled) {
        if (overruled.percent &&
            !isRevised<event::LossesOverruled>([&](const auto& later) { return later.side == overruled.side; }))
            say(of(overruled.side, Happening::Note,
                   fill(Text::tr("The GM set the losses of %1 at %2%."), name(overruled.side), *overruled.percent)));
    }

    void tell(const event::LossesCounted& losses) {
        const State& state = stateOf(m_battle);
        if (!state.verdict || isRevised<event::LossesCounted>())
            return;
        for (const Side side : {state.verdict->winner, foeOf(state.verdict->winner)}) {
            const int share = losses.shares[side];
            QStringList parts{share > 0 ? fill(Text::tr("lost %1 of the troops"), shareText(share))
                                        : Text::tr("lost nobody")};
            const Fatigue fatigue =
                m_secrets.showsStatistics(side) ? losses.fatigue[side] : state.verdict->lots[side].fatigue;
            if (fatigue != Fatigue::None && share < wholeShare)
                parts << fill(Text::tr("ended the day %1"), label(fatigue));
            relate(of(side, Happening::Blow, fill("%1 %2.", name(side), listed(parts << movedText(state, side)))));
            m_round->lines.back().overruling = false;
        }
    }
};

} // namespace

std::unique_ptr<Narrator> makeNarrator(const Battle& battle, const BattleSecrets& secrets) {
    return std::make_unique<RatedNarrator>(battle, secrets);
}

} // namespace warledger::rated
