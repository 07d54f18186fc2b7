#include "core/systems/rated/View.h"

#include "core/base/Text.h"
#include "core/systems/rated/BattleState.h"
#include "core/systems/rated/Narration.h"
#include "core/systems/rated/Recount.h"
#include "core/systems/rated/Secrets.h"
#include "core/systems/rated/System.h"
#include "core/view/SystemView.h"
#include "core/view/Words.h"

namespace warledger::rated {
namespace {

class RatedProjection : public Projection {
public:
    using Projection::Projection;

    void finish(const Outcome& /*outcome*/) override {
        const State& state = stateOf(m_battle);
        RatedView own{.mercy = state.mercy};
        for (const Side side : bothSides) {
            addRating(own.sides[side], side);
            addRoll(own.sides[side], side);
            addCircumstances(side);
        }
        if (state.verdict) {
            own.winner = state.verdict->winner;
            if (showsTotal(m_secrets, FirstSide))
                own.margin = state.verdict->margin;
        }
        for (RollPrompt& prompt : m_view.prompts)
            prompt.needed = own.sides[prompt.side].termsAreAll ? signedText(own.sides[prompt.side].bonus()) : QString();
        m_view.detail = own;
    }

private:
    void addRating(RatedSideView& shown, Side side) const {
        const Forces& forces = m_battle.forces();
        for (TroopIx troop; troop < forces.troops.size(); ++troop) {
            if (const BattleTroop& line = forces.troops[troop];
                line.side == side && !m_secrets.hides(troop) && m_secrets.showsStatistics(side))
                shown.lines.push_back({line.stats.creature().hd, traitsText(traitsOf(line.stats))});
        }
        if (!isOpen(m_secrets, side))
            return;
        const Rating& rating = stateOf(m_battle).sides[side].rating;
        shown.forceClass = rating.forceClass;
        shown.basicRating = rating.basic.total;
        shown.battleRating = rating.battle.total;
        shown.basicWorking = workingOf(rating.basic, m_battle.setup(), forces, side);
        shown.battleWorking = workingOf(rating.battle, m_battle.setup(), forces, side);
    }

    void addRoll(RatedSideView& shown, Side side) const {
        const State& state = stateOf(m_battle);
        const SideState& own = state.sides[side];
        shown.terms = figuresOf(knownTerms(m_secrets, m_battle.forces(), side, standingBonus(m_battle, side)),
                                m_secrets.modifierLabels());
        shown.termsAreAll = showsTotal(m_secrets, side);
        shown.tactic = own.tactic;
        shown.clash = clashText(own.clash);
        shown.roll = own.roll;
        if (own.roll && shown.termsAreAll)
            shown.total = own.total;
        if (!state.verdict)
            return;
        shown.share = own.share;
        // The fatigue that it came with is among its statistics.
        shown.fatigue = m_secrets.showsStatistics(side) ? fatigueOf(state, side) : state.verdict->lots[side].fatigue;
        shown.move = moveText(state, side);
    }

    void addCircumstances(Side side) const {
        const auto& given = m_battle.setup().sides[side].options.get<RatedSide>();
        QStringList& all = m_view.sides[side].circumstances;
        if (given.besieged)
            all << Text::tr("besieged");
        for (const Circumstance circumstance : given.circumstances) {
            if (groupOf(circumstance) == Group::Defence || m_secrets.showsStatistics(side))
                all << label(circumstance);
        }
    }
};

class RatedSystemView : public SystemView {
public:
    std::unique_ptr<Narrator> narrator(const Battle& battle, const BattleSecrets& secrets) const override {
        return makeNarrator(battle, secrets);
    }
    std::unique_ptr<Projection> projection(const Battle& battle, const BattleSecrets& secrets,
                                           BattleView& view) const override {
        return std::make_unique<RatedProjection>(battle, secrets, view);
    }
    void recount(TaleRecorder& recorder) const override { rated::recount(recorder); }
    QString leaderTitle() const override { return Text::tr("General"); }
};

} // namespace

int RatedSideView::bonus() const {
    int sum = 0;
    for (const Figure& term : terms)
        sum += term.value;
    return sum;
}

QString lotText(const RatedSideView& side) {
    if (!side.share)
        return {};
    QStringList parts{*side.share > 0 ? fill(Text::tr("loses %1"), shareText(*side.share)) : Text::tr("loses nobody")};
    if (side.fatigue != Fatigue::None && side.share != wholeShare)
        parts << fill(Text::tr("is %1"), label(side.fatigue));
    return listed(parts << side.move);
}

const SystemView& view() {
    static const RatedSystemView part;
    return part;
}

} // namespace warledger::rated
