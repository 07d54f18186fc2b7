#include "core/systems/custom/Asking.h"

#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"

namespace warledger::custom {

using ruleset::figureOf;
using ruleset::Throw;

Trial::Trial(const State& state) : machine(*state.rules, state.field), m_state(state), m_dice(state.dice) {
    machine.modifiers = state.modifiers;
    machine.watcher = this;
}

bool Trial::giveTurnTo(int member) {
    return member == actor() || (m_dice.empty() && machine.giveTurnTo(*m_state.waiting(), member));
}

int Trial::faceOf(const RollKey& key) {
    const auto found = std::ranges::find(m_dice, key.nth, &EnteredDie::nth);
    return found == m_dice.end() ? 0 : found->face;
}

std::vector<int> membersAsked(const State& state) {
    constexpr std::size_t most = 40;
    const Wait* wait = state.waiting();
    if (!wait || wait->what == Wait::For::Pause)
        return {};
    std::vector<int> members{Trial(state).actor()};
    if (wait->turns < 0 || !state.dice.empty())
        return members;
    const ruleset::Walk& walk = state.rules->walks[static_cast<std::size_t>(wait->turns)];
    for (const Side side : bothSides) {
        for (int member = state.field.first[walk.kind][side]; member >= 0 && members.size() < most;
             member = state.field.member(member).next) {
            if (member != members.front() && state.field.at(member, walk.due) != 0 && Trial(state).giveTurnTo(member))
                members.push_back(member);
        }
    }
    return members;
}

std::vector<Throw> throwsAsked(const State& state) {
    std::vector<Throw> all;
    if (!state.waiting() || state.waiting()->what != Wait::For::Roll)
        return all;
    for (const int member : membersAsked(state)) {
        Trial trial(state);
        if (trial.giveTurnTo(member) && trial.machine.run(state.resumesAt()) == Machine::Stop::Waits &&
            trial.machine.wait() == state.wait)
            all.push_back(trial.machine.thrown());
    }
    return all;
}

double sumOf(const std::vector<Throw::Term>& terms) {
    double sum = 0;
    for (const Throw::Term& term : terms)
        sum += term.value;
    return sum;
}

PendingRoll pendingOf(const State& state, const Throw& thrown, const Throw::Part& part) {
    const ruleset::RollCode& code = state.rules->rolls[static_cast<std::size_t>(thrown.roll)];
    PendingRoll pending{part.key, state.field.member(thrown.by).side, part.dice};
    // One of several dice has no sum of its own: the whole roll's is in its event::RollMade.
    if (thrown.parts.size() > 1 || thrown.keep != ruleset::Keep::All || code.dice.front().explodes)
        return pending;
    pending.bonus.add(RuleSetReason::Modifiers, wholeOf(sumOf(thrown.added)));
    pending.test = code.test;
    pending.target = byRule(wholeOf(sumOf(thrown.needed)));
    return pending;
}

ChoiceAsked choiceAsked(const State& state, std::optional<int> member) {
    Trial trial(state);
    if (member && !trial.giveTurnTo(*member))
        return choiceAsked(state);
    const Wait& wait = *state.waiting();
    return {trial.actor(), trial.machine.options(wait), trial.machine.usualOption(wait),
            wait.actionsLeft ? std::optional(wholeOf(trial.machine.valueOf(*wait.actionsLeft))) : std::nullopt};
}

AnswerAsked answerAsked(const State& state) {
    Trial trial(state);
    const Wait& wait = *state.waiting();
    trial.machine.run(wait.start);
    const int least = wholeOf(trial.machine.valueOf(wait.least));
    return {trial.actor(), least, std::max(least, wholeOf(trial.machine.valueOf(wait.most))),
            wholeOf(trial.machine.valueOf(wait.usual))};
}

bool awaitsNpc(const Battle& battle) {
    const State& state = stateOf(battle);
    const Wait* wait = state.waiting();
    if (!wait || wait->what != Wait::For::Choice)
        return std::ranges::any_of(battle.pendingRolls(),
                                   [&](const PendingRoll& die) { return !isPlayersRoll(battle, die); });
    const ruleset::Member& actor = state.field.member(Trial(state).actor());
    return !isPlayersRoll(battle, {{ruleset::rollKindOf(actor.kind, {}), 0, actor.position}, actor.side});
}

Status playNpcs(Battle& battle) {
    for (const int round = battle.round(); battle.round() == round && awaitsNpc(battle);)
        WL_TRY(battle.pendingRolls().empty() ? battle.act(action::Proceed{}) : autoPlay(battle, Reach::NpcRolls));
    return {};
}

QString diceText(const Throw& thrown) {
    QStringList shown;
    for (const Throw::Part& part : thrown.parts) {
        const QString face = part.face == 0 ? QString() : toText(part.face);
        if (part.isExtra) {
            shown[static_cast<qsizetype>(part.first)] += '+' + face;
            continue;
        }
        const bool isAsBefore = !shown.isEmpty() && (&part - 1)->dice == part.dice && part.face != 0;
        shown << (isAsBefore ? face : (part.dice.toString() + ' ' + face).trimmed());
    }
    return shown.join(", ");
}

std::vector<RollTerm> termsOf(const std::vector<Throw::Term>& terms) {
    std::vector<RollTerm> all;
    for (const Throw::Term& term : terms) {
        if (term.value != 0)
            all.push_back({term.label, term.value, term.modifier});
    }
    return all;
}

QString addendsText(const std::vector<RollTerm>& terms, const QStringList& modifierLabels) {
    QString text;
    for (const RollTerm& term : terms) {
        const QString label = term.modifier ? modifierLabels.value(*term.modifier) : term.label;
        text += (term.value < 0 ? QStringLiteral(" − ") : QStringLiteral(" + ")) + figureOf(std::abs(term.value)) +
                (label.isEmpty() ? label : ' ' + label);
    }
    return text;
}

QString neededTermsText(const std::vector<RollTerm>& terms, const QStringList& modifierLabels) {
    if (terms.size() <= 1 && (terms.empty() || !terms.front().modifier))
        return terms.empty() ? QString("0") : (terms.front().label + ' ' + figureOf(terms.front().value)).trimmed();
    double total = 0;
    for (const RollTerm& term : terms)
        total += term.value;
    const QString sum = addendsText(terms, modifierLabels).trimmed();
    return (sum.startsWith('+') ? sum.mid(2) : sum) + " = " + figureOf(total);
}

} // namespace warledger::custom
