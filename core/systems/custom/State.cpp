#include "core/systems/custom/State.h"

#include "core/base/Text.h"
#include "core/ruleset/Caps.h"

namespace warledger::custom {

Party State::partyOf(int number) const {
    const ruleset::Member& member = field.member(number);
    const auto position = static_cast<std::size_t>(member.position);
    return member.kind == Roller::Side   ? Party{.side = member.side}
           : member.kind == Roller::Hero ? Party{.hero = HeroIx(position)}
                                         : Party{.unit = UnitIx(position)};
}

int State::memberOf(const Party& party) const {
    return party.unit   ? field.byPosition[Roller::Unit][*party.unit]
           : party.hero ? field.byPosition[Roller::Hero][*party.hero]
                        : int{party.side.value_or(FirstSide)};
}

bool State::operator==(const State& other) const {
    return PlainState::operator==(other) && rules->text == other.rules->text && field == other.field &&
           wait == other.wait && dice == other.dice;
}

void apply(State& state, const event::HeroJoined& joined) {
    state.heroes.push_back(joined.supplies);
    state.field.add(*state.rules, Roller::Hero, joined.side);
}

void apply(State& state, const event::UnitMustered& mustered) {
    state.field.add(*state.rules, Roller::Unit, mustered.side);
}

void apply(State& state, const event::FieldChanged& changed) {
    const RuleSet& rules = *state.rules;
    ruleset::Field& field = state.field;
    for (const NumberChange& change : changed.numbers) {
        const QStringList& names =
            change.member ? rules.sheets[field.member(*change.member).kind].slotNames : rules.slotNames;
        if (const qsizetype slot = names.indexOf(change.name); slot >= 0)
            field.numbers[(change.member ? field.offsetOf(*change.member) : 0) + static_cast<std::size_t>(slot)] =
                change.value;
    }
    for (const PairChange& change : changed.pairs) {
        const auto kind = std::ranges::find(rules.pairs, change.pair, &ruleset::Pair::key) - rules.pairs.begin();
        const int one = state.memberOf({.unit = change.unit});
        const int other = state.memberOf({.unit = change.other});
        if (kind < std::ssize(rules.pairs) && field.isPaired(one, other, static_cast<int>(kind)) != change.paired)
            field.pairs[field.pairAt(one, other)] ^= static_cast<quint8>(1 << kind);
    }
    const auto wait = std::ranges::find(rules.waits, changed.place, &Wait::place);
    state.wait = wait == rules.waits.end() ? -1 : static_cast<int>(wait - rules.waits.begin());
    state.dice = changed.dice;
}

QString ruleSetText(const HouseRules& rules) {
    const QString& own = rules.get<CustomRules>().ruleSet;
    return own.isEmpty() ? ruleset::presets().front().text : own;
}

std::shared_ptr<const RuleSet> ruleSetOf(const HouseRules& rules) {
    std::shared_ptr<const RuleSet> own = ruleset::load(ruleSetText(rules)).rules;
    return own ? own : ruleset::load(ruleSetText({})).rules;
}

StrengthTrack standingOf(Machine& machine, const RuleSet& rules, Side side) {
    if (!rules.left)
        return unitsStanding(machine.field, side, [](UnitIx /*unit*/) { return true; });
    const int left = std::max(0, wholeOf(machine.evaluate(rules.left, side)));
    const int full = std::max(0, wholeOf(machine.evaluate(rules.full, side)));
    const int regained = std::max(0, wholeOf(machine.evaluate(rules.regained, side)));
    const QString text = fill(Text::tr("%1 of %2 %3"), left, full, rules.pieces);
    return {left, full, regained == 0 ? text : fill(Text::tr("%1, and %2 regained"), text, regained), regained};
}

StrengthTrack unitsStanding(const ruleset::Field& field, Side side, const std::function<bool(UnitIx)>& counts) {
    StrengthTrack track;
    for (UnitIx unit; const int member : field.byPosition[Roller::Unit]) {
        if (field.member(member).side == side && counts(unit)) {
            ++track.start;
            track.left += field.isOut(member) ? 0 : 1;
        }
        ++unit;
    }
    track.text = fill(Text::tr("%1 of %2 units"), track.left, track.start);
    return track;
}

int wholeOf(double number) {
    constexpr double most = ruleset::caps::value;
    return static_cast<int>(ruleset::roundedExactly(std::clamp(number, -most, most)));
}

} // namespace warledger::custom
