#include "core/battle/Wording.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/TrackerActions.h"

namespace warledger {
namespace {

QString numberText(int number) {
    return number < 0 ? signedText(number) : QString::number(number);
}

/// " + 4 attack bonus − 5 engagement"
QString addends(const std::vector<Term>& terms, const QStringList& modifierLabels) {
    QString text;
    for (const Term& term : terms)
        text += fill(term.value < 0 ? " − %1 %2" : " + %1 %2", std::abs(term.value), termLabel(term, modifierLabels));
    return text;
}

QString targetText(const PendingRoll& pending, const QStringList& modifierLabels) {
    const std::vector<Term>& terms = pending.target.terms;
    if (terms.size() == 1 && meaningOf(terms.front().reason).leads)
        return fill("%1 %2", termLabel(terms.front(), {}), numberText(pending.target.total));
    if (terms.size() <= 1 && (terms.empty() || terms.front().reason != Reason::Gm))
        return numberText(pending.target.total);
    const QString sum = addends(terms, modifierLabels).trimmed();
    return (sum.startsWith('+') ? sum.mid(2) : sum) + " = " + numberText(pending.target.total);
}

} // namespace

QString label(System system) {
    return meaningOf(system).label;
}

QString label(Phase phase) {
    return meaningOf(phase).label;
}

QString label(UnitKind kind) {
    return pick(kind, {Text::tr("Foot"), Text::tr("Big monsters"), Text::tr("Archers"), Text::tr("Flyers"),
                       Text::tr("Cavalry"), Text::tr("Fast monsters"), Text::tr("Siege engines")});
}

QString label(Fate fate) {
    return pick(fate, {Text::tr("Held"), Text::tr("Withdrew"), Text::tr("Routed"), Text::tr("Destroyed"),
                       Text::tr("Surrendered")});
}

QString label(Ending ending) {
    return pick(ending, {Text::tr("Destruction"), Text::tr("Rout"), Text::tr("Withdrawal"), Text::tr("Nightfall"),
                         Text::tr("Surrender"), Text::tr("Declared by the GM"), Text::tr("Deadlock"),
                         Text::tr("Decided by the mission"), Text::tr("Standoff")});
}

QString label(RollKind kind) {
    return meaningOf(kind).label;
}

QString label(Modified what) {
    return meaningOf(what).label;
}

QString termLabel(const Term& term, const QStringList& modifierLabels) {
    const ReasonMeaning& meaning = meaningOf(term.reason);
    if (term.reason == Reason::Gm)
        return modifierLabels.value(term.modifier.value_or(-1), meaning.label);
    return std::abs(term.value) == 1 && !meaning.labelOfOne.isEmpty() ? meaning.labelOfOne : meaning.label;
}

QString SumLine::text() const {
    return isBase ? numberText(value) : signedText(value);
}

std::vector<SumLine> linesOf(const Itemised& sum, const QStringList& modifierLabels) {
    std::vector<SumLine> lines;
    for (const Term& term : sum.terms)
        lines.push_back({termLabel(term, modifierLabels), term.value, meaningOf(term.reason).isBase});
    return lines;
}

QString termsText(const Itemised& sum, const QStringList& modifierLabels) {
    QStringList parts;
    for (const SumLine& line : linesOf(sum, modifierLabels))
        parts << line.text() + ' ' + line.label;
    return parts.join(", ");
}

std::vector<Phase> stepsOf(const Battle& battle) {
    std::vector<Phase> steps;
    for (const PhaseMeaning& step : battle.rules().words.phases) {
        const bool isLeftOut =
            step.is(PhaseMeaning::Rare) || (step.is(PhaseMeaning::NeedsHeroes) && battle.forces().heroes.empty());
        if (!isLeftOut || step.word == battle.phase())
            steps.push_back(step.word);
    }
    return steps;
}

QString stepName(const Battle& battle) {
    const std::optional<OwnSteps> own = battle.rules().ownSteps(battle);
    return own ? own->names[own->current] : label(battle.phase());
}

QString rollName(const Battle& battle, const RollKey& key) {
    return battle.rules().nameOfRoll(battle, key);
}

QString neededText(const PendingRoll& pending) {
    const auto own = meaningOf(pending.key.kind).neededText;
    return own ? own(pending) : plainNeededText(pending);
}

QString neededText(const Battle& battle, const PendingRoll& pending) {
    const auto bands = meaningOf(pending.key.kind).bandsText;
    return bands ? bands(pending, battle.setup().houseRules) : neededText(pending);
}

QString plainNeededText(const PendingRoll& pending) {
    if (pending.test == Test::Table)
        return {};
    if (pending.isHopeless())
        return Text::tr("hopeless");
    return fill(pending.test == Test::AtLeast ? Text::tr("%1 or over") : Text::tr("%1 or under"),
                numberText(pending.needed()));
}

QString sumText(const PendingRoll& pending, int roll, const QStringList& modifierLabels) {
    const int total = roll + pending.bonus.total;
    QString text = QString::number(roll);
    if (!pending.bonus.terms.empty())
        text += addends(pending.bonus.terms, modifierLabels) + " = " + numberText(total);
    if (pending.test == Test::Table)
        return text;
    text = fill(Text::tr("%1 against %2"), text, targetText(pending, modifierLabels));
    const bool bySum = pending.test == Test::AtLeast ? total >= pending.target.total : total <= pending.target.total;
    if (bySum != pending.succeeds(roll))
        return fill(bySum ? Text::tr("%1; a natural %2 always fails") : Text::tr("%1; a natural %2 always hits"), text,
                    roll);
    return text;
}

Name rollerName(const Battle& battle, const RollKey& key) {
    if (key.isByHero())
        return battle.nameOf(key.hero());
    return key.isByUnit() ? battle.nameOf(key.unit()) : battle.nameOf(key.side());
}

bool isOverruling(const Battle& battle, const Action& action) {
    using namespace action;
    return action.is<AddModifier, EndModifier, SetHp, SetPotions, Declare, Withdraw>() ||
           battle.traitsOf(action, battle.round()).overrules;
}

QString describeStep(const Battle& battle, int position) {
    const std::vector<Entry>& entries = battle.steps()[static_cast<std::size_t>(position)]->entries;
    const auto* roll = entries.back().action.as<action::Roll>();
    if (roll && !roll->byApp)
        return fill(Text::tr("%1: %2"), rollerName(battle, roll->key), rollName(battle, roll->key).toLower());
    if (isForTracker(entries.front().action))
        return entries.front().action.is<action::ChangeHp>() ? Text::tr("hp in the fight") : Text::tr("the fight");
    if (isOverruling(battle, entries.front().action))
        return Text::tr("overruling");
    return entries.size() > 1 || roll ? Text::tr("rolls") : label(entries.front().phase).toLower();
}

} // namespace warledger
