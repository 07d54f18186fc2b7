// The inner loop of every forecast under a rule set. MachineAtTable.cpp has what only the table needs.

#include "core/ruleset/Machine.h"

#include "core/ruleset/Caps.h"

#include <cmath>

namespace warledger::ruleset {
namespace {

/// Numbers that differ by less than this are equal, so that 0.1 + 0.2 is 0.3.
constexpr double hair = 1e-9;
/// A die's key has its roll's name times this, plus how many such dice its roller has thrown in the round.
constexpr int diceAName = 20'000;

constexpr std::array<std::array<RollKind, 3>, 3> rollKinds{
    {{{{"ruleSetHero", Roller::Hero}, {"ruleSetHero", Roller::Hero}, {"ruleSetHero", Roller::Hero}}},
     {{{"ruleSetSideAttack", Roller::Side}, {"ruleSetSideMorale", Roller::Side}, {"ruleSetSide", Roller::Side}}},
     {{{"ruleSetUnitAttack", Roller::Unit}, {"ruleSetUnitMorale", Roller::Unit}, {"ruleSetUnit", Roller::Unit}}}}};

double bounded(double number) {
    constexpr double largest = 1e15;
    return std::min(std::max(number, -largest), largest);
}

int wholeWithin(double number, int least, int most) {
    return static_cast<int>(std::min<double>(std::max<double>(number, least), most) + hair);
}

int lineOf(const Table::Edge& edge, double key) {
    std::size_t at = 0;
    if (edge.byWord) {
        while (at < edge.keys.size() && edge.keys[at] != key)
            ++at;
    } else {
        while (at + 1 < edge.keys.size() && edge.keys[at + 1] <= key + hair)
            ++at;
    }
    return edge.lines[at];
}

double lookUp(const Table& table, double row, double column) {
    const qsizetype width = table.columns.headings.size();
    const qsizetype line = lineOf(table.rows, row);
    return table.cells[static_cast<std::size_t>(width == 0 ? line : line * width + lineOf(table.columns, column))];
}

/// What the dice come to. It may reorder them.
int readDice(int* faces, int count, Keep keep, int amount) {
    int sum = 0;
    if (keep == Keep::Highest || keep == Keep::Lowest) {
        if (amount == 1 && count == 2)
            return keep == Keep::Highest ? std::max(faces[0], faces[1]) : std::min(faces[0], faces[1]);
        std::sort(faces, faces + count);
        const int kept = std::min(amount, count);
        faces += keep == Keep::Highest ? count - kept : 0;
        count = kept;
    }
    for (int die = 0; die < count; ++die) {
        const int face = faces[die];
        sum += keep == Keep::CountAtLeast  ? int{face >= amount}
               : keep == Keep::CountAtMost ? int{face <= amount}
                                           : face;
    }
    return sum;
}

} // namespace

RollKind rollKindOf(Roller roller, Purpose purpose) {
    return rollKinds[static_cast<std::size_t>(roller)][static_cast<std::size_t>(purpose)];
}

Modified modifiedBy(Roller roller, Purpose purpose) {
    if (roller == Roller::Hero)
        return RuleSetModified::HeroRolls;
    if (purpose == Purpose::Other)
        return RuleSetModified::OtherRolls;
    return purpose == Purpose::Attack ? Modified::Attack : Modified::Morale;
}

int rollNameOf(const RollKey& key) {
    return key.nth / diceAName;
}

Machine::Machine(const RuleSet& rules, Field given)
    : field(std::move(given)), m_rules(rules), m_constants(rules.constants), m_scratch(rules.scratch),
      m_hands(rules.registers) {
    for (const Walk& walk : rules.walks) {
        if (walk.heldIn >= 0)
            m_remembered.push_back(&walk);
    }
    attach();
}

void Machine::restart(const Field& start) {
    if (field.members.size() == start.members.size()) {
        field.numbers = start.numbers;
        field.pairs = start.pairs;
    } else {
        field = start;
    }
    attach();
}

void Machine::attach() {
    m_hands[registers::battle].numbers = field.numbers.data();
    m_hands[registers::constants].numbers = m_constants.data();
    m_hands[registers::scratch].numbers = m_scratch.data();
    for (const Side side : bothSides)
        m_hands[registers::sides + side] = {&field.at(side, 0), side};
    const int last = static_cast<int>(field.members.size()) - 1;
    for (const Walk* walk : m_remembered)
        hold(walk->hand, wholeWithin(field.numbers[static_cast<std::size_t>(walk->heldIn)], 0, last));
}

void Machine::hold(Register hand, int member) {
    const Side side = field.member(member).side;
    m_hands[hand] = {&field.at(member, 0), member};
    m_hands[hand + 1U] = m_hands[registers::sides + side];
    m_hands[hand + 2U] = m_hands[registers::sides + foeOf(side)];
}

void Machine::hold(const Walk& walk, int member) {
    hold(walk.hand, member);
    if (walk.heldIn >= 0)
        field.numbers[static_cast<std::size_t>(walk.heldIn)] = member;
}

inline int Machine::firstOf(const Walk& walk) const {
    const PerSide<int>& first = field.first[walk.kind];
    if (walk.whose == Walk::Whose::Own || walk.whose == Walk::Whose::Enemy) {
        const Side own = field.member(memberIn(walk.from)).side;
        return first[walk.whose == Walk::Whose::Own ? own : foeOf(own)];
    }
    return first[FirstSide] >= 0 ? first[FirstSide] : first[SecondSide];
}

inline int Machine::after(const Walk& walk, int member) const {
    const Member& last = field.member(member);
    return last.next < 0 && walk.whose >= Walk::Whose::All && last.side == FirstSide
               ? field.first[walk.kind][SecondSide]
               : last.next;
}

inline bool Machine::advance(const Walk& walk, int from) {
    for (int member = from; member >= 0; member = after(walk, member)) {
        if (walk.whose == Walk::Whose::Paired ? field.isPaired(memberIn(walk.from), member, walk.pair)
                                              : walk.includesOut || !field.isOut(member)) {
            hold(walk, member);
            return true;
        }
    }
    return false;
}

bool Machine::pick(const Walk& walk) {
    const double lastSide = walk.lastSide < 0 ? 0 : field.numbers[static_cast<std::size_t>(walk.lastSide)];
    int best = -1;
    std::pair<bool, double> bestClaim;
    for (int member = firstOf(walk); member >= 0; member = after(walk, member)) {
        const double* own = &field.at(member, 0);
        if (own[walk.due] == 0 || (own[slot::out] != 0 && !walk.includesOut))
            continue;
        const std::pair claim(field.member(member).side + 1 != lastSide, walk.rank < 0 ? 0 : own[walk.rank]);
        if (best < 0 || claim > bestClaim) {
            best = member;
            bestClaim = claim;
        }
        if (walk.rank < 0 && claim.first)
            break;
    }
    if (best < 0)
        return false;
    field.at(best, walk.due) = 0;
    hold(walk, best);
    return true;
}

void Machine::pair(int one, int other, int kind, bool paired) {
    const Pair& what = m_rules.pairs[static_cast<std::size_t>(kind)];
    if (one == other || field.isPaired(one, other, kind) == paired ||
        (paired && (field.isOut(one) || field.isOut(other))))
        return;
    for (int way = 0; way < (what.isMutual ? 2 : 1); ++way, std::swap(one, other)) {
        field.pairs[field.pairAt(one, other)] ^= static_cast<quint8>(1 << kind);
        field.at(one, what.count) += paired ? 1 : -1;
    }
}

void Machine::leave(int member) {
    for (int kind = 0; field.isOut(member) && kind < std::ssize(m_rules.pairs); ++kind) {
        for (const int other : field.byPosition[Roller::Unit]) {
            pair(member, other, kind, false);
            pair(other, member, kind, false);
        }
    }
}

void Machine::beginRound() {
    const double round = ++field.numbers[slot::round];
    double* own = &field.at(0, 0);
    for (const Member& member : field.members) {
        for (const auto& [slot, until] : m_rules.sheets[member.kind].expiring) {
            if (until < 0 || own[until] <= round)
                own[slot] = 0;
        }
        own += field.stride;
    }
}

template <bool isWatched>
double Machine::modifiersOn(const RollCode& code, bool usesUp) {
    const Member& by = field.member(memberIn(code.by));
    const Subject subject{modifiedBy(by.kind, code.purpose), by.side,
                          by.kind == Roller::Side ? std::numeric_limits<std::size_t>::max()
                                                  : static_cast<std::size_t>(by.position)};
    const int round = wholeWithin(field.numbers[slot::round], 1, caps::value);
    double sum = 0;
    for (int position = 0; position < std::ssize(modifiers); ++position) {
        Modifier& modifier = modifiers[static_cast<std::size_t>(position)];
        if (!covers(modifier, subject, round))
            continue;
        sum += modifier.value;
        modifier.ended = modifier.once && usesUp;
        if constexpr (isWatched) {
            (code.test == Test::AtMost ? m_throw.needed : m_throw.added)
                .push_back({{}, 1.0 * modifier.value, position});
            if (modifier.ended)
                watcher->usedUp(position);
        }
    }
    return sum;
}

/// Returns false if a die is still awaited. It has then changed nothing.
template <bool isWatched>
bool Machine::roll(const RollCode& code) {
    const Hand& hand = m_hands[code.by];
    const Member& by = field.member(hand.member);
    RollKey key{rollKindOf(by.kind, code.purpose), wholeWithin(field.numbers[slot::round], 1, caps::value),
                by.position};
    int thrown = wholeWithin(hand.numbers[code.thrown], 0, caps::value);
    bool isWhole = true;
    const auto throwDice = [&](Dice which, [[maybe_unused]] int first, [[maybe_unused]] bool isExtra) {
        key.nth = code.name * diceAName + thrown++ % diceAName;
        if constexpr (!isWatched)
            return dice.roll(key, which);
        const int face = watcher->faceOf(key);
        m_throw.parts.push_back({key, which, face, isExtra, static_cast<std::size_t>(first)});
        isWhole = isWhole && face != 0;
        return face;
    };

    const double edge = valueOf(code.edge);
    const Keep keep = edge == 0 ? code.keep : edge > 0 ? Keep::Highest : Keep::Lowest;
    const int amount = edge == 0 ? wholeWithin(valueOf(code.amount), 0, caps::value) : 1;
    std::array<int, caps::diceARoll> faces;
    std::array<int, caps::diceARoll> explodesOn;
    int count = 0;
    int ones = 0;
    int tops = 0;
    for (const RollCode::Die& die : code.dice) {
        const int sides = wholeWithin(valueOf(die.sides), 1, caps::dieSides);
        const int many = wholeWithin(valueOf(die.count), 0, caps::diceARoll - count);
        // A few plain dice are typed as their sum, as many as one of the generator's numbers can hold.
        const bool isSummed = edge != 0 || (keep == Keep::All && !die.explodes && !code.readsFaces);
        const int together = edge != 0 ? many : !isSummed ? 1 : sides <= 12 ? 10 : 4;
        for (int left = edge != 0 ? 2 * many : many; left > 0; left -= together, ++count) {
            const auto at = static_cast<std::size_t>(count);
            faces[at] = throwDice({std::min(left, together), sides}, count, false);
            explodesOn[at] = die.explodes && sides > 1 ? sides : -1;
            ones += faces[at] == 1 ? 1 : 0;
            tops += faces[at] == sides ? 1 : 0;
        }
    }
    for (std::size_t at = 0; tops > 0 && at < static_cast<std::size_t>(count); ++at) {
        for (int face = faces[at], times = 0; isWhole && face == explodesOn[at] && times < caps::explosions; ++times)
            faces[at] += face = throwDice({1, explodesOn[at]}, static_cast<int>(at), true);
    }

    const int natural = readDice(faces.data(), count, keep, amount);
    double total = natural;
    double needed = 0;
    for (const Addend& term : code.added)
        total += valueOf(term.value);
    for (const Addend& term : code.needed)
        needed += valueOf(term.value);
    if constexpr (isWatched) {
        m_throw.keep = keep;
        m_throw.amount = amount;
        m_throw.natural = natural;
        for (const Addend& term : code.added)
            m_throw.added.push_back({term.label, valueOf(term.value)});
        for (const Addend& term : code.needed)
            m_throw.needed.push_back({term.label, valueOf(term.value)});
    }
    if (!modifiers.empty())
        (code.test == Test::AtMost ? needed : total) += modifiersOn<isWatched>(code, isWhole);
    if (!isWhole)
        return false;
    hand.numbers[code.thrown] = thrown;
    double* results = &field.numbers[code.results];
    results[RollCode::Total] = total;
    results[RollCode::Natural] = natural;
    results[RollCode::Margin] = code.test == Test::AtMost ? needed - total : total - needed;
    if (code.readsFaces) {
        results[RollCode::Ones] = ones;
        results[RollCode::Tops] = tops;
    }
    return true;
}

Machine::Stop Machine::run(int from) {
    const Instruction* const code = m_rules.code.data();
    const Hand* const hands = m_hands.data();
    const auto cell = [hands](Cell which) -> double& { return hands[which.block].numbers[which.slot]; };
    const auto walkOf = [this](const Instruction& now) -> const Walk& {
        return m_rules.walks[static_cast<std::size_t>(now.index)];
    };
    for (const Instruction* next = code + from;;) {
        const Instruction& now = *next++;
        const auto jumpIf = [&](bool taken) {
            if (taken)
                next = code + now.jump;
        };
        const auto stop = [&](Stop why) {
            m_next = static_cast<int>(next - code);
            return why;
        };
        switch (now.op) {
        case Op::Copy: cell(now.to) = cell(now.a); break;
        case Op::Add: cell(now.to) = bounded(cell(now.a) + cell(now.b)); break;
        case Op::Subtract: cell(now.to) = bounded(cell(now.a) - cell(now.b)); break;
        case Op::Multiply: cell(now.to) = bounded(cell(now.a) * cell(now.b)); break;
        case Op::Divide: cell(now.to) = cell(now.b) == 0 ? 0 : bounded(cell(now.a) / cell(now.b)); break;
        case Op::Least: cell(now.to) = std::min(cell(now.a), cell(now.b)); break;
        case Op::Most: cell(now.to) = std::max(cell(now.a), cell(now.b)); break;
        case Op::Round: cell(now.to) = roundedExactly(cell(now.a)); break;
        case Op::Down: cell(now.to) = std::floor(cell(now.a) + hair); break;
        case Op::Up: cell(now.to) = std::ceil(cell(now.a) - hair); break;
        case Op::Size: cell(now.to) = std::abs(cell(now.a)); break;
        case Op::Root: cell(now.to) = std::sqrt(std::max(0.0, cell(now.a))); break;
        case Op::LookUp:
            cell(now.to) = lookUp(m_rules.tables[static_cast<std::size_t>(now.index)], cell(now.a), cell(now.b));
            break;
        case Op::Paired: cell(now.to) = field.isPaired(memberIn(now.a.block), memberIn(now.b.block), now.index); break;
        case Op::Number: cell(now.to) = memberIn(now.a.block); break;
        case Op::Jump: jumpIf(true); break;
        case Op::IfLess: jumpIf(cell(now.a) - cell(now.b) < -hair); break;
        case Op::IfAtLeast: jumpIf(cell(now.a) - cell(now.b) >= -hair); break;
        case Op::IfEqual: jumpIf(std::abs(cell(now.a) - cell(now.b)) <= hair); break;
        case Op::IfUnequal: jumpIf(std::abs(cell(now.a) - cell(now.b)) > hair); break;
        case Op::IfYes: jumpIf(cell(now.a) != 0); break;
        case Op::IfNo: jumpIf(cell(now.a) == 0); break;
        case Op::IfUnwatched: jumpIf(!watcher); break;
        case Op::First: jumpIf(!advance(walkOf(now), firstOf(walkOf(now)))); break;
        case Op::Next: jumpIf(advance(walkOf(now), after(walkOf(now), memberIn(walkOf(now).hand)))); break;
        case Op::Pick: jumpIf(!pick(walkOf(now))); break;
        case Op::Hold: hold(walkOf(now), static_cast<int>(cell(now.a))); break;
        case Op::Pair: pair(memberIn(now.a.block), memberIn(now.b.block), now.index, cell(now.to) != 0); break;
        case Op::Unpair:
            for (std::size_t at = 0; cell(now.a) != 0 && at < field.members.size(); ++at)
                pair(memberIn(now.a.block), static_cast<int>(at), now.index, false);
            break;
        case Op::Leave: leave(memberIn(now.a.block)); break;
        case Op::Roll: {
            const RollCode& rolled = m_rules.rolls[static_cast<std::size_t>(now.index)];
            if (!watcher) {
                roll<false>(rolled);
                break;
            }
            m_throw = {now.index, memberIn(rolled.by)};
            if (rolled.target)
                m_throw.target = memberIn(*rolled.target);
            m_wait = rolled.wait;
            if (!roll<true>(rolled))
                return stop(Stop::Waits);
            break;
        }
        case Op::Judged:
        case Op::Say:
        case Op::Choose:
        case Op::Offer:
        case Op::Take:
        case Op::Ask:
        case Op::Pause:
            if (watcher && attend(now))
                return stop(Stop::Waits);
            break;
        case Op::NewRound: beginRound(); return stop(Stop::RoundBegan);
        case Op::End: return stop(Stop::Ended);
        case Op::Finish: return stop(Stop::Finished);
        case Op::Halt: return Stop::Halted;
        }
    }
}

double Machine::evaluate(const Formula& formula, int member) {
    if (!formula)
        return 0;
    hold(registers::subject, member);
    run(formula.start);
    return valueOf(formula.result);
}

Count Machine::lossOf(int member, Count count) {
    const double share = std::clamp(evaluate(m_rules.losses, member), 0.0, 1.0);
    return static_cast<Count>(roundedExactly(share * static_cast<double>(count)));
}

} // namespace warledger::ruleset
