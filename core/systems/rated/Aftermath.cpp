// What follows a rated battle: the wounded, the scattered, fatigue and the debt of mercy.

#include "core/base/Text.h"
#include "core/campaign/SystemAftermath.h"
#include "core/systems/rated/BattleState.h"
#include "core/systems/rated/History.h"
#include "core/systems/rated/System.h"
#include "core/systems/rated/Wording.h"
#include "core/view/Words.h"

namespace warledger::rated {
namespace {

/// The app's dice for how long things last. They are keyed like the battle's own, so they never change.
struct Spans {
    int woundedMonths = 0;
    int scatteredWeeks = 0;
    int seriousDays = 0;
    int moderateDays = 0;
};
Spans spansOf(const Battle& battle, Side side) {
    constexpr Dice d4{1, 4};
    const KeyedDice dice(battle.setup().seed);
    const auto roll = [&](int nth, Dice kind) { return dice.roll({hundred, 0, side, nth}, kind); };
    return {roll(0, d4), roll(1, d10), roll(2, d4), roll(3, d4)};
}

bool wasSpared(const State& state, Side side) {
    return state.mercy && state.verdict && state.verdict->winner != side;
}

bool keepsItsWounded(const State& state, Side side) {
    return state.fates[side] == Fate::Held || wasSpared(state, side);
}

class RatedAftermath : public SystemAftermath {
public:
    SideTerms termsFor(const Battle& battle, Side side, const Calendar& calendar, Day day) const override {
        constexpr int half = 50;
        constexpr int daysAWeek = 7;
        const State& state = stateOf(battle);
        const Spans spans = spansOf(battle, side);
        const auto daysIn = [&](int months) { return static_cast<int>(calendar.monthsLater(day, months) - day); };
        RecoveryRules rules;
        rules.wounded.days = daysIn(spans.woundedMonths);
        rules.scattered.days = daysAWeek * spans.scatteredWeeks;
        (keepsItsWounded(state, side) ? rules.wounded : rules.captured).percent = half;
        SideTerms terms{rules, state.fates[side] == Fate::Routed};

        const auto lasts = [&](QLatin1String kind, int days) { terms.effects.push_back({kind, days, days}); };
        const Fatigue fatigue = state.fates[side] == Fate::Destroyed ? Fatigue::None : fatigueOf(state, side);
        const int serious = fatigue == Fatigue::Serious ? spans.seriousDays : 0;
        if (fatigue == Fatigue::Serious)
            lasts(effect::serious, serious);
        if (fatigue != Fatigue::None)
            lasts(effect::moderate, serious + spans.moderateDays);
        if (wasSpared(state, side))
            lasts(effect::spared, daysIn(calendar.monthsInYear()));
        return terms;
    }

    QStringList working(const Battle& battle, Side side) const override {
        const State& state = stateOf(battle);
        const Spans spans = spansOf(battle, side);
        const Fatigue fatigue = state.fates[side] == Fate::Destroyed ? Fatigue::None : fatigueOf(state, side);
        QStringList lines;
        if (state.sides[side].share > 0)
            lines << (keepsItsWounded(state, side)
                          ? counted(spans.woundedMonths, Text::tr("half are wounded, and return in 1d4 = 1 month"),
                                    Text::tr("half are wounded, and return in 1d4 = %1 months"))
                          : Text::tr("half are wounded, and left behind as captives"));
        if (state.fates[side] == Fate::Routed)
            lines << counted(spans.scatteredWeeks, Text::tr("the survivors reach home in 1d10 = 1 week"),
                             Text::tr("the survivors reach home in 1d10 = %1 weeks"));
        if (fatigue == Fatigue::Serious)
            lines << fill(Text::tr("each level of fatigue lasts 1d4 days: %1, then %2"), spans.seriousDays,
                          spans.moderateDays);
        else if (fatigue == Fatigue::Moderate)
            lines << counted(spans.moderateDays, Text::tr("the fatigue lasts 1d4 = 1 day"),
                             Text::tr("the fatigue lasts 1d4 = %1 days"));
        if (state.verdict && state.ending != Ending::Declared && state.verdict->lots[side].move != Move::Holds)
            lines << fill(Text::tr("the force %1"), moveText(state, side));
        return lines;
    }

    QString label(const QString& effectKind) const override {
        return effectKind == effect::serious    ? Text::tr("Serious fatigue wears off on")
               : effectKind == effect::moderate ? Text::tr("All fatigue is gone on")
                                                : Text::tr("The mercy is forgotten on");
    }
};

} // namespace

const SystemAftermath& aftermath() {
    static const RatedAftermath part;
    return part;
}

} // namespace warledger::rated
