#include "core/systems/custom/View.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/systems/custom/Asking.h"
#include "core/systems/custom/System.h"
#include "core/view/Narrator.h"
#include "core/view/Words.h"

namespace warledger::custom {
namespace {

using ruleset::Form;
using ruleset::Quantity;

class CardMaker {
public:
    CardMaker(const Battle& battle, const BattleSecrets& secrets)
        : m_state(stateOf(battle)), m_forces(battle.forces()), m_secrets(secrets),
          m_machine(*m_state.rules, m_state.field) {
        const Wait* wait = m_state.waiting();
        if (wait && wait->what != Wait::For::Pause)
            m_acting = m_machine.memberIn(wait->who);
        if (wait && wait->what == Wait::For::Roll) {
            if (const auto target = m_state.rules->rolls[static_cast<std::size_t>(wait->roll)].target)
                m_targeted = m_machine.memberIn(*target);
        }
        for (const Entry* entry : battle.entries()) {
            if (entry->action.is<action::Begin, action::Reinforce>())
                m_openings.push_back(entry->find<event::FieldChanged>());
        }
    }

    CardView cardOf(int member) {
        const Party party = m_state.partyOf(member);
        const ruleset::Member& who = m_state.field.member(member);
        const ruleset::Sheet& sheet = m_state.rules->sheets[who.kind];
        const bool isKnown = party.side ? m_secrets.showsSums(who.side) : m_secrets.showsStatistics(who.side);
        CardView card{.member = member,
                      .name = nameOf(m_secrets, party),
                      .out = m_state.field.isOut(member),
                      .acting = member == m_acting,
                      .targeted = member == m_targeted};
        if (party.unit) {
            const BattleUnit& unit = m_forces.units[*party.unit];
            card.count = Headcount::of(unit.count(), m_secrets.isRough(*party.unit)).text();
            card.emblem = emblemOf(unit.creature.kind);
        }
        for (const Quantity& shown : sheet.shown)
            show(card, shown, isKnown, party.side && !m_state.rules->unitsAct);
        for (const Quantity& value : sheet.values) {
            if (isKnown)
                card.values.emplace_back(value.title, value.text(atFirst(member, value.key)));
        }
        return card;
    }

private:
    double atFirst(int member, const QString& key) const {
        for (const event::FieldChanged* opening : m_openings) {
            bool isThere = false;
            for (std::size_t at = 0; opening && at < opening->numbers.size(); ++at) {
                const NumberChange& change = opening->numbers[at];
                isThere = isThere || change.member == member;
                if (change.member == member && change.name == key)
                    return change.value;
            }
            if (isThere)
                break;
        }
        return 0;
    }

    void show(CardView& card, const Quantity& shown, bool isKnown, bool isBarOpen) {
        const double now = m_machine.evaluate(shown.now, card.member);
        const QString title = shown.title.size() > 1 && shown.title[1].isLower() ? shown.title.toLower() : shown.title;
        if (shown.full && !m_hasBar.contains(card.member)) {
            m_hasBar.insert(card.member);
            const CardView::Bar bar{shown.title, std::max(0, wholeOf(now)),
                                    std::max(0, wholeOf(m_machine.evaluate(shown.full, card.member))),
                                    !shown.startsFull, shown.isDrawnAsDie};
            card.harm = bar.countsHarm ? bar.left : bar.full - bar.left;
            if (isKnown || isBarOpen)
                card.bar = bar;
        } else if (shown.form == Form::Pair) {
            QStringList others;
            for (const int other : m_state.field.byPosition[Roller::Unit]) {
                if (m_state.field.isPaired(card.member, other, shown.pair) && !hides(m_secrets, m_state.partyOf(other)))
                    others << nameOf(m_secrets, m_state.partyOf(other));
            }
            if (!others.isEmpty())
                card.states << fill("%1: %2", title, joinedInOrder(others, ", "));
        } else if (shown.form == Form::YesOrNo) {
            if (now != 0 && (isKnown || !shown.start || shown.isTrack))
                card.states << title;
        } else if (shown.form == Form::Choice) {
            card.states << shown.text(now);
        } else if (isKnown && !shown.isTrack) {
            card.figures.emplace_back(shown.title, shown.text(now));
        } else if (isKnown && now != 0) {
            card.states << fill("%1 %2", title, shown.text(now));
        }
    }

    const State& m_state;
    const Forces& m_forces;
    const BattleSecrets& m_secrets;
    Machine m_machine;
    std::vector<const event::FieldChanged*> m_openings;
    QSet<int> m_hasBar;
    int m_acting = -1;
    int m_targeted = -1;
};

/// A measure that adds up units would give away their figures, and those that are hidden.
bool showsOwnStanding(const RuleSet& rules, const BattleSecrets& secrets) {
    return rules.left && (!rules.unitsAct || (secrets.showsWorking(FirstSide) && secrets.showsWorking(SecondSide)));
}

void addTracks(const ViewInProgress& subject) {
    State state = emptyStateOf(subject.battle.setup());
    const auto note = [&] {
        Machine machine(*state.rules, state.field);
        for (const Side side : bothSides)
            subject.view.sides[side].track.push_back(
                showsOwnStanding(*state.rules, subject.secrets)
                    ? standingOf(machine, *state.rules, side)
                    : unitsStanding(state.field, side, [&](UnitIx unit) { return !subject.secrets.hides(unit); }));
    };
    for (const std::vector<const Event*>& round : eventsByRound(subject.battle)) {
        for (const Event* event : round) {
            if (event->is<event::RoundBegan>() && state.round == 0)
                note();
            foldInto(state, *event);
        }
        note();
    }
}

void addPrompts(const ViewInProgress& subject) {
    const State& state = stateOf(subject.battle);
    const BattleSecrets& secrets = subject.secrets;
    subject.view.prompts.clear();
    for (const ruleset::Throw& thrown : throwsAsked(state)) {
        const auto awaited = std::ranges::find(thrown.parts, 0, &ruleset::Throw::Part::face);
        const Party by = state.partyOf(thrown.by);
        if (hides(secrets, by) || awaited == thrown.parts.end())
            continue;
        const ruleset::RollCode& code = state.rules->rolls[static_cast<std::size_t>(thrown.roll)];
        const PendingRoll pending = pendingOf(state, thrown, *awaited);
        const QString name = secrets.clean(state.rules->rollNames[code.name]);
        QStringList dice;
        for (const ruleset::Throw::Part& part : thrown.parts) {
            if (part.face == 0)
                dice << part.dice.toString();
        }
        const bool areAlike = dice.size() > 2 && dice.count(dice.first()) == dice.size() && awaited->dice.count == 1;
        RollPrompt prompt{
            pending.key, pending.side, nameOf(secrets, by),
            awaited->isExtra ? fill(Text::tr("%1: again!"), name)
            : thrown.target  ? fill(Text::tr("%1 against %2"), name, nameOf(secrets, state.partyOf(*thrown.target)))
                             : name,
            areAlike ? Dice{static_cast<int>(dice.size()), awaited->dice.sides}.toString() : dice.mid(0, 2).join(' ')};
        const bool isKnown = by.side ? secrets.showsSums(pending.side) : secrets.showsStatistics(pending.side);
        const auto isOwnFigure = [](const ruleset::RollCode::Die& die) {
            return die.count.block != ruleset::registers::constants || die.sides.block != ruleset::registers::constants;
        };
        if (!isKnown && std::ranges::any_of(code.dice, isOwnFigure))
            prompt.dice = "?";
        const int bonus = wholeOf(sumOf(thrown.added));
        if (isKnown && code.test != Test::Table && (!code.needsFoes || secrets.showsWorking(foeOf(pending.side))))
            prompt.needed = fill(code.test == Test::AtLeast ? Text::tr("%1 or over") : Text::tr("%1 or under"),
                                 figureText(wholeOf(sumOf(thrown.needed)) - bonus));
        else if (isKnown && bonus != 0)
            prompt.needed = fill(Text::tr("add %1"), figureText(bonus));
        subject.view.prompts.push_back(prompt);
    }
    const Wait* wait = state.waiting();
    if (wait && wait->what == Wait::For::Choice) {
        if (const int actor = Trial(state).actor(); !hides(secrets, state.partyOf(actor)))
            subject.view.turn = state.field.member(actor).side;
    }
}

} // namespace

Name nameOf(const BattleSecrets& secrets, const Party& party) {
    return party.unit   ? secrets.name(*party.unit)
           : party.hero ? secrets.name(*party.hero)
                        : secrets.name(party.side.value_or(FirstSide));
}

bool hides(const BattleSecrets& secrets, const Party& party) {
    return party.unit ? secrets.hides(*party.unit) : party.hero && secrets.hides(*party.hero);
}

Side sideOf(const Forces& forces, const Party& party) {
    return party.unit   ? forces.units[*party.unit].side
           : party.hero ? forces.heroes[*party.hero].side
                        : party.side.value_or(FirstSide);
}

FieldView fieldViewOf(const Battle& battle, const BattleSecrets& secrets) {
    const State& state = stateOf(battle);
    FieldView view{state.rules, showsOwnStanding(*state.rules, secrets) ? state.rules->pieces : Text::tr("units")};
    CardMaker maker(battle, secrets);
    for (int member = 0; member < std::ssize(state.field.members); ++member) {
        const Party party = state.partyOf(member);
        const Side side = state.field.member(member).side;
        if (party.side)
            view.sides[side] = maker.cardOf(member);
        else if (!hides(secrets, party) && (party.hero || battle.forces().units[*party.unit].count() > 0))
            (party.hero ? view.heroes : view.units)[side].push_back(maker.cardOf(member));
    }
    return view;
}

const FieldView& fieldViewOf(const BattleView& view) {
    return std::any_cast<const FieldView&>(view.detail);
}

QString figuresText(const Figures& figures) {
    QStringList parts;
    for (const auto& [title, value] : figures)
        parts << title + QChar::Nbsp + value;
    return dotted(parts);
}

QString workingOf(const event::RollMade& made, const Forces& forces, const BattleSecrets& secrets) {
    const Side side = sideOf(forces, made.by);
    // A die beside its result would give the modifiers away.
    if (hides(secrets, made.by) || !(made.by.side ? secrets.showsSums(side) : secrets.showsStatistics(side)))
        return {};
    double total = made.natural;
    for (const RollTerm& term : made.added)
        total += term.value;
    const QString natural = ruleset::figureOf(made.natural);
    QString text = made.dice.contains(',') || made.dice.section(' ', 1) != natural
                       ? (made.dice.isEmpty() ? natural : made.dice + QStringLiteral(" → ") + natural)
                       : made.dice.section(' ', 0, 0) + ": " + natural;
    if (!made.added.empty())
        text += addendsText(made.added, secrets.modifierLabels()) + " = " + ruleset::figureOf(total);
    if (made.test != Test::Table && (!made.needsFoes || secrets.showsWorking(foeOf(side))))
        text = fill(Text::tr("%1 against %2"), text, neededTermsText(made.needed, secrets.modifierLabels()));
    return secrets.clean(text);
}

void describeBattle(const ViewInProgress& subject) {
    BattleView& view = subject.view;
    const FieldView field = fieldViewOf(subject.battle, subject.secrets);
    narrate(subject);
    addTracks(subject);
    addPrompts(subject);
    const std::vector<Quantity>& values = field.rules->sheets[Roller::Side].values;
    for (const Side side : bothSides) {
        SideView& shown = view.sides[side];
        shown.facts << fill("%1 %2", shown.track.front().start, field.pieces);
        for (std::size_t at = 0; const auto& [title, text] : field.sides[side].values) {
            const Form form = values[at++].form;
            if (form == Form::YesOrNo && text == Text::tr("yes"))
                shown.circumstances << title.toLower();
            else if (form != Form::YesOrNo && text != "0" && text != "+0")
                shown.facts << fill("%1 %2", title, text);
        }
    }
    view.detail = field;
}

} // namespace warledger::custom
