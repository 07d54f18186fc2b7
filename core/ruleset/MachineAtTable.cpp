// Setting a field up, and what a Machine does only at the table.

#include "core/ruleset/Machine.h"

namespace warledger::ruleset {

void Machine::setValues(int member, const Recruit& recruit) {
    const Sheet& sheet = m_rules.sheets[recruit.kind];
    for (const auto& [name, slot] : sheet.statistics)
        field.at(member, slot) = recruit.statistics.at(name);
    for (const Quantity& value : sheet.values) {
        const std::optional<QString> given = recruit.values.find(m_rules, value.key);
        const Result<double> read = given ? value.read(*given) : fail({});
        field.at(member, value.slot) = read ? *read : value.fitted(evaluate(value.start, member));
    }
    field.at(member, slot::out) = recruit.isOut ? 1 : 0;
}

void Machine::muster(const BattleSetup& setup) {
    field.numbers[slot::round] = 1;
    for (const Recruit& recruit : recruitsOf(setup.forces)) {
        const int member = field.add(m_rules, recruit.kind, recruit.side);
        attach();
        setValues(member, recruit);
    }
    for (const Side side : bothSides)
        setValues(side, recruitOf(setup, side));
    for (const Roller kind : allKinds) {
        // Track by track, so that one side's may be worked out from the other's earlier ones.
        for (const Quantity& track : m_rules.sheets[kind].tracks) {
            for (const int member : field.byPosition[kind])
                evaluate(track.start, member);
        }
    }
}

void Machine::welcome(const std::vector<Recruit>& recruits) {
    for (const Recruit& recruit : recruits) {
        const int member = field.add(m_rules, recruit.kind, recruit.side);
        attach();
        setValues(member, recruit);
        for (const Quantity& track : m_rules.sheets[recruit.kind].tracks)
            evaluate(track.start, member);
        evaluate(m_rules.sheets[recruit.kind].arrival, member);
    }
}

bool Machine::attend(const Instruction& instruction) {
    const auto index = static_cast<std::size_t>(instruction.index);
    switch (instruction.op) {
    case Op::Judged:
        watcher->rolled(m_throw, m_rules.rolls[index].degrees.value(static_cast<qsizetype>(valueOf(instruction.a))));
        return false;
    case Op::Say: watcher->said(m_rules.sayings[index]); return false;
    case Op::Offer: m_offered.push_back(memberIn(instruction.a.block)); return false;
    case Op::Take:
        m_taken = instruction.jump;
        if (!m_stopsAtTake && m_taken >= 0)
            watcher->took(m_rules.waits[index], m_rules.waits[index].actions[static_cast<std::size_t>(m_taken)]);
        return m_stopsAtTake;
    default: m_wait = instruction.index; return true;
    }
}

QString Machine::textOf(const Wording& wording) const {
    QString text;
    for (const Wording::Piece& piece : wording.pieces) {
        text += piece.text;
        if (!piece.figure)
            continue;
        const double figure = valueOf(*piece.figure);
        const auto word = std::ranges::find(piece.words, figure, [](const QString& one) { return numberOfWord(one); });
        text += word != piece.words.end() ? spaced(*word) : figureOf(figure);
        if (!piece.one.isEmpty())
            text += ' ' + (figure == 1 ? piece.one : piece.many);
    }
    return text;
}

bool Machine::giveTurnTo(const Wait& wait, int member) {
    if (wait.turns < 0)
        return false;
    const Walk& walk = m_rules.walks[static_cast<std::size_t>(wait.turns)];
    const int before = memberIn(walk.hand);
    const Member& other = field.member(member);
    if (other.kind != walk.kind || field.at(member, walk.due) == 0 || (field.isOut(member) && !walk.includesOut) ||
        (walk.lastSide >= 0 && other.side != field.member(before).side))
        return false;
    field.at(before, walk.due) = 1;
    field.at(member, walk.due) = 0;
    hold(walk, member);
    return run(walk.body) == Stop::Waits && &m_rules.waits[static_cast<std::size_t>(m_wait)] == &wait &&
           memberIn(walk.hand) == member;
}

std::vector<Machine::Option> Machine::options(const Wait& choice) {
    std::vector<Option> all;
    for (int position = 0; const ActionCode& action : choice.actions) {
        m_offered.clear();
        run(action.offers);
        for (const int target : m_offered)
            all.push_back({position, action.target < 0 ? -1 : target});
        ++position;
    }
    return all;
}

std::optional<Machine::Option> Machine::usualOption(const Wait& choice) {
    m_stopsAtTake = true;
    run(choice.automatic);
    m_stopsAtTake = false;
    if (m_taken < 0)
        return std::nullopt;
    const int walk = choice.actions[static_cast<std::size_t>(m_taken)].target;
    return Option{m_taken, walk < 0 ? -1 : memberIn(m_rules.walks[static_cast<std::size_t>(walk)].hand)};
}

int Machine::aim(const Wait& choice, Option option) {
    const ActionCode& action = choice.actions[static_cast<std::size_t>(option.action)];
    if (action.target >= 0)
        hold(m_rules.walks[static_cast<std::size_t>(action.target)], option.target);
    return action.start;
}

std::vector<double> Machine::valuesOf(const RuleSet& rules, const Recruit& recruit) {
    Field alone(rules);
    const int member = alone.add(rules, recruit.kind, recruit.side);
    Machine machine(rules, std::move(alone));
    machine.setValues(member, recruit);
    std::vector<double> values;
    for (const Quantity& value : rules.sheets[recruit.kind].values)
        values.push_back(machine.field.at(member, value.slot));
    return values;
}

} // namespace warledger::ruleset
