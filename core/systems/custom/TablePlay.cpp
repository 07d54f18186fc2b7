#include "core/systems/custom/TablePlay.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"

namespace warledger::custom {
namespace {

Ending endingOf(PerSide<Fate> fates) {
    for (const auto& [fate, ending] :
         {std::pair(Fate::Destroyed, Ending::Destruction), std::pair(Fate::Routed, Ending::Rout),
          std::pair(Fate::Surrendered, Ending::Surrender), std::pair(Fate::Withdrew, Ending::Withdrawal)}) {
        if (std::ranges::count(fates, fate) > 0)
            return ending;
    }
    return Ending::Nightfall;
}

void addNumberChanges(event::FieldChanged& changed, const State& state, const ruleset::Field& now) {
    const auto compare = [&](std::optional<int> member, const QStringList& names) {
        for (std::size_t at = member ? now.offsetOf(*member) : 0; const QString& name : names) {
            if (now.numbers[at] != state.field.numbers[at])
                changed.numbers.push_back({member, name, now.numbers[at]});
            ++at;
        }
    };
    compare({}, state.rules->slotNames);
    for (int member = 0; member < std::ssize(now.members); ++member)
        compare(member, state.rules->sheets[now.member(member).kind].slotNames);
}

void addPairChanges(event::FieldChanged& changed, const State& state, const ruleset::Field& now) {
    if (now.pairs == state.field.pairs)
        return;
    for (int kind = 0; const ruleset::Pair& pair : state.rules->pairs) {
        for (const int one : now.byPosition[Roller::Unit]) {
            for (const int other : now.byPosition[Roller::Unit]) {
                if (const bool paired = now.isPaired(one, other, kind);
                    paired != state.field.isPaired(one, other, kind))
                    changed.pairs.push_back({*state.partyOf(one).unit, *state.partyOf(other).unit, pair.key, paired});
            }
        }
        ++kind;
    }
}

} // namespace

void TablePlay::open(const BattleSetup& setup) {
    machine.muster(setup);
    recordJoining(setup.forces);
    recordChanges(nullptr);
    record(m_changing, m_log, event::RoundBegan{1});
    record(m_changing, m_log, event::PhaseBegan{RuleSetPhase::Steps});
    goOn(m_state.rules->start);
}

void TablePlay::welcome(const Forces& forces) {
    machine.welcome(ruleset::recruitsOf(forces));
    recordJoining(forces);
    recordChanges(m_state.waiting());
    const auto isStillToCome = [&](std::size_t position) {
        return position < m_state.arrivals->size() && (*m_state.arrivals)[position].round == m_state.round;
    };
    if (!m_state.waiting() && !isStillToCome(static_cast<std::size_t>(m_state.arrived)))
        goOn(m_state.resumesAt());
}

void TablePlay::enter(const RollKey& key, int face) {
    giveTurnTo(m_state.field.byPosition[key.kind.roller][static_cast<std::size_t>(key.who)]);
    m_dice.push_back({key.nth, face});
    goOn(m_state.resumesAt());
}

void TablePlay::proceed() {
    const Wait* wait = m_state.waiting();
    if (wait && wait->what == Wait::For::Answer) {
        std::ignore = answer(answerAsked(m_state).usual);
        return;
    }
    m_mayEndRound = wait != nullptr;
    // The instruction of a pause or a choice is the first of its wait, and automatic play follows it.
    goOn(m_state.resumesAt() + (wait && wait->what != Wait::For::Roll ? 1 : 0));
}

Status TablePlay::take(const action::TakeAction& taken) {
    const Wait* wait = m_state.waiting();
    if (!wait || wait->what != Wait::For::Choice)
        return fail(Text::tr("There is nothing to choose now."));
    if (taken.by && !giveTurnTo(m_state.memberOf(*taken.by)))
        return fail(Text::tr("It is somebody else’s turn."));
    m_mayEndRound = true;
    if (taken.action.isEmpty()) {
        goOn(wait->end);
        return {};
    }
    const auto found = std::ranges::find(wait->actions, taken.action, &ruleset::ActionCode::name);
    if (found == wait->actions.end())
        return fail(fill(Text::tr("“%1” is none of the choices now."), taken.action.left(limits::nameLength)));
    Machine::Option wanted{static_cast<int>(found - wait->actions.begin())};
    const std::vector<Machine::Option> lawful = machine.options(*wait);
    if (found->target >= 0) {
        const auto first = std::ranges::find(lawful, wanted.action, &Machine::Option::action);
        wanted.target = taken.target ? m_state.memberOf(*taken.target) : first == lawful.end() ? -1 : first->target;
        const Roller kind = m_state.rules->walks[static_cast<std::size_t>(found->target)].kind;
        if (wanted.target < 0 || m_state.field.member(wanted.target).kind != kind)
            return fail(fill(Text::tr("“%1” has no such target."), taken.action));
    }
    if (!taken.anyway && std::ranges::count(lawful, wanted) == 0)
        return fail(fill(Text::tr("The rules do not allow “%1” now, or not on that target."), taken.action));
    goOn(machine.aim(*wait, wanted));
    return {};
}

Status TablePlay::answer(int value) {
    const Wait* wait = m_state.waiting();
    if (!wait || wait->what != Wait::For::Answer)
        return fail(Text::tr("Nothing is asked now."));
    const AnswerAsked asked = answerAsked(m_state);
    WL_TRY(figureWithin(Text::tr("The answer"), value, asked.least, asked.most));
    machine.setValue(wait->answer, value);
    record(m_changing, m_log, event::AnswerGiven{m_state.partyOf(asked.member), wait->question, 1.0 * value});
    goOn(wait->end);
    return {};
}

Status TablePlay::set(const action::SetTrack& change) {
    const RuleSet& rules = *m_state.rules;
    const int member = m_state.memberOf(change.of);
    const Roller kind = m_state.field.member(member).kind;
    const std::vector<ruleset::Quantity>& tracks = rules.sheets[kind].tracks;
    const auto track = std::ranges::find(tracks, change.track, &ruleset::Quantity::key);
    const auto pair = std::ranges::find(rules.pairs, change.track, &ruleset::Pair::key);
    const bool isPair = pair != rules.pairs.end() && change.with && kind == Roller::Unit;
    const bool isOut = change.track == "out" && kind != Roller::Side;
    if (track == tracks.end() && !isPair && !isOut)
        return fail(fill(Text::tr("They have nothing called “%1”."), change.track.left(limits::nameLength)));
    const ruleset::Quantity yesOrNo{.title = change.track, .form = ruleset::Form::YesOrNo};
    const Result<double> value = (isPair || isOut ? yesOrNo : *track).read(change.value);
    WL_TRY(value);
    if (isPair) {
        machine.pair(member, m_state.memberOf({.unit = change.with}), static_cast<int>(pair - rules.pairs.begin()),
                     *value != 0);
    } else if (isOut) {
        machine.field.at(member, ruleset::slot::out) = *value;
        machine.leave(member);
    } else {
        machine.field.at(member, track->slot) = *value;
        machine.evaluate(track->settle, member);
        if (const double allowed = machine.field.at(member, track->slot); allowed != *value)
            return fail(fill(allowed < *value ? Text::tr("%1 can be at most %2.") : Text::tr("%1 must be at least %2."),
                             track->title, track->text(allowed)));
    }
    const Wait* wait = m_state.waiting();
    m_hasNews = true;
    if (!wait)
        recordChanges(wait);
    else
        goOn(wait->what == Wait::For::Choice && machine.field.isOut(actor()) ? wait->end : wait->start);
    return {};
}

void TablePlay::endFighting(PerSide<Fate> fates, Ending ending) {
    for (const Side side : bothSides)
        machine.field.at(side, ruleset::slot::fate) = ruleset::numberOfFate(fates[side]);
    m_dice.clear();
    recordEnding(fates, ending);
    goOn(m_state.rules->afterwards);
}

void TablePlay::goOn(int from) {
    for (;;) {
        const Machine::Stop stop = machine.run(from);
        from = machine.next();
        if (stop == Machine::Stop::Waits) {
            const Wait& wait = m_state.rules->waits[static_cast<std::size_t>(machine.wait())];
            if (stopsAt(wait))
                return recordChanges(&wait);
            from = wait.what == Wait::For::Choice ? wait.end : from;
        } else if (stop == Machine::Stop::RoundBegan) {
            recordChanges(nullptr);
            record(m_changing, m_log, event::RoundBegan{m_state.round + 1});
            m_mayEndRound = m_hasNews = false;
            // Those who are due join before anything is asked.
            if (std::ranges::count(*m_state.arrivals, m_state.round, &Arrival::round) > 0)
                return;
        } else if (stop == Machine::Stop::Ended) {
            const PerSide<Fate> fates{machine.field.fateOf(FirstSide), machine.field.fateOf(SecondSide)};
            recordEnding(fates, endingOf(fates));
        } else {
            recordChanges(nullptr);
            return record(m_changing, m_log, event::PhaseBegan{Phase::Over});
        }
    }
}

bool TablePlay::stopsAt(const Wait& wait) {
    if (wait.what == Wait::For::Choice)
        return !machine.options(wait).empty();
    if (wait.what != Wait::For::Pause || m_hasNews)
        return true;
    const std::vector<ruleset::StepCode>& steps = m_state.rules->steps;
    const auto step = steps.begin() + wait.step;
    const bool endsRound =
        step->part == ruleset::StepCode::Part::Round && (step + 1 == steps.end() || step[1].part != step->part);
    return endsRound && !m_mayEndRound;
}

void TablePlay::recordJoining(const Forces& forces) {
    for (const BattleTroop& troop : forces.troops)
        record(m_changing, m_log, event::UnitMustered{troop.side});
    for (const BattleHero& hero : forces.heroes)
        record(m_changing, m_log, event::HeroJoined{hero.side, hero.stats, hero.supplies, hero.engagement});
}

void TablePlay::recordChanges(const Wait* wait) {
    event::FieldChanged changed{.place = wait ? wait->place : QString(), .dice = m_dice};
    addNumberChanges(changed, m_state, machine.field);
    addPairChanges(changed, m_state, machine.field);
    record(m_changing, m_log, changed);
    for (HeroIx hero; hero < m_state.heroes.size(); ++hero) {
        const int hp = m_state.heroes[hero].hp;
        if (m_state.field.isOut(m_state.memberOf({.hero = hero})) != (hp == 0))
            record(m_changing, m_log, event::HpChanged{hero, hp, hp == 0 ? 1 : 0});
    }
}

void TablePlay::recordEnding(PerSide<Fate> fates, Ending ending) {
    recordChanges(nullptr);
    record(m_changing, m_log, event::BattleEnded{fates, ending});
    if (m_state.rules->has(ruleset::StepCode::Part::After))
        record(m_changing, m_log, event::PhaseBegan{Phase::Recovery});
    m_hasNews = false;
}

void TablePlay::rolled(const ruleset::Throw& thrown, const QString& degree) {
    const ruleset::RollCode& code = m_state.rules->rolls[static_cast<std::size_t>(thrown.roll)];
    m_dice.clear();
    m_hasNews = true;
    record(m_changing, m_log,
           event::RollMade{m_state.partyOf(thrown.by),
                           thrown.target ? std::optional(m_state.partyOf(*thrown.target)) : std::nullopt,
                           m_state.rules->rollNames[code.name], diceText(thrown), thrown.natural, termsOf(thrown.added),
                           code.test, termsOf(thrown.needed), code.needsFoes, degree});
}

void TablePlay::said(const ruleset::SayCode& saying) {
    const auto partyIn = [this](std::optional<ruleset::Register> hand) {
        return hand ? std::optional(m_state.partyOf(machine.memberIn(*hand))) : std::nullopt;
    };
    m_hasNews = true;
    record(m_changing, m_log,
           event::LineSaid{partyIn(saying.who), partyIn(saying.whom), machine.textOf(saying.line),
                           machine.textOf(saying.tale), saying.as, saying.isSecret});
}

void TablePlay::took(const Wait& choice, const ruleset::ActionCode& action) {
    event::ActionTaken taken{
        m_state.partyOf(machine.memberIn(choice.who)), {}, action.name, action.isWorded, choice.isSecret};
    if (action.target >= 0)
        taken.target =
            m_state.partyOf(machine.memberIn(m_state.rules->walks[static_cast<std::size_t>(action.target)].hand));
    record(m_changing, m_log, taken);
}

void TablePlay::usedUp(int modifier) {
    record(m_changing, m_log, event::ModifierEnded{modifier});
}

} // namespace warledger::custom
