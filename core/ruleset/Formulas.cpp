// Formulas: their names, arithmetic, conditions, and sums over groups.

#include "core/base/Text.h"
#include "core/ruleset/Compiler.h"
#include "core/ruleset/Field.h"

#include <QRegularExpression>
#include <QScopedValueRollback>

namespace warledger::ruleset {
namespace {

using Shape = Expression::Kind;

const QStringList gatherings{"count", "any", "sum", "average", "highest", "lowest"};
const std::map<QString, Op> functionsOfOne{
    {"round", Op::Round}, {"floor", Op::Down}, {"ceil", Op::Up}, {"abs", Op::Size}, {"sqrt", Op::Root}};
const QStringList resultNames{"total", "natural", "margin", "ones", "tops"};

QStringList statisticNames(Roller kind) {
    const Recruit blank = kind == Roller::Unit   ? recruitOf(BattleTroop())
                          : kind == Roller::Hero ? recruitOf(BattleHero())
                                                 : recruitOf(BattleSetup(), FirstSide);
    QStringList names;
    for (const auto& statistic : blank.statistics)
        names << statistic.first;
    return names;
}

} // namespace

Compiler::Value Compiler::valueOf(const Expression& formula, const Scope& scope, const QStringList& words) {
    switch (formula.kind) {
    case Shape::Number: return {constant(formula.number)};
    case Shape::Name:
        if (words.contains(formula.text))
            return {constant(numberOfWord(formula.text)), {formula.text}};
        if (!words.isEmpty() && !scope.locals.contains(formula.text) && !formula.text.contains('.') &&
            !m_words.contains(formula.text) && !ownerOf(formula.text, scope))
            scope.node->refuseName(Text::tr("“%1” is none of the words that fit here."), formula.text, words);
        return named(formula.text, scope);
    case Shape::Call: return call(formula, scope);
    case Shape::Operation: return operate(formula, scope, words);
    default:
        scope.node->refuse(
            fill(Text::tr("“%1” belongs within one of these: %2."), formula.source, gatherings.join(", ")));
    }
}

Compiler::Value Compiler::valueOf(const Yaml& node, const Scope& scope, const QStringList& words) {
    const Expression formula = readFormula(node.asText(), node);
    const Scope there = scope.at(node);
    Value value = valueOf(formula, there, words);
    checkFits(value, words, formula, there);
    return value;
}

Cell Compiler::numberOf(const Expression& formula, const Scope& scope) {
    const Value value = valueOf(formula, scope);
    checkFits(value, {}, formula, scope);
    return value.cell;
}

Cell Compiler::numberOf(const Yaml& node, const Scope& scope) {
    return valueOf(node, scope).cell;
}

void Compiler::checkFits(const Value& value, const QStringList& words, const Expression& formula,
                         const Scope& scope) const {
    if (words.isEmpty() && !value.words.isEmpty())
        scope.node->refuse(fill(Text::tr("“%1” is a word, and a number is needed here."), formula.source),
                           formula.source);
    if (!words.isEmpty() && value.words.isEmpty())
        scope.node->refuse(
            fill(Text::tr("“%1” is a number, and one of these is needed here: %2."), formula.source, words.join(", ")),
            formula.source);
    for (const QString& word : value.words) {
        if (!words.contains(word))
            scope.node->refuseName(Text::tr("“%1” is none of the words that fit here."), word, words);
    }
}

Cell Compiler::operate(Op op, Cell a, Cell b) {
    const Cell result = temporary();
    add({op, result, a, b});
    return result;
}

Compiler::Value Compiler::operate(const Expression& formula, const Scope& scope, const QStringList& words) {
    static const std::map<QString, Op> arithmetic{
        {"+", Op::Add}, {"-", Op::Subtract}, {"*", Op::Multiply}, {"/", Op::Divide}};
    const std::vector<Expression>& parts = formula.parts;
    if (formula.is("negate")) {
        const Cell plain = numberOf(parts[0], scope);
        return {plain.block == registers::constants ? constant(-m_rules.constants[plain.slot])
                                                    : operate(Op::Subtract, constant(0), plain)};
    }
    if (const auto found = arithmetic.find(formula.text); found != arithmetic.end()) {
        const Cell left = numberOf(parts[0], scope);
        return {operate(found->second, left, numberOf(parts[1], scope))};
    }
    Value result{temporary()};
    const Label end = newLabel();
    if (formula.is("if")) {
        const Label otherwise = newLabel();
        branch(parts[0], scope, false, otherwise);
        const Value first = valueOf(parts[1], scope, words);
        add({Op::Copy, result.cell, first.cell});
        add({.op = Op::Jump, .jump = end});
        place(otherwise);
        const Value second = valueOf(parts[2], scope, words);
        checkFits(second, first.words.isEmpty() ? QStringList() : first.words + second.words, parts[2], scope);
        add({Op::Copy, result.cell, second.cell});
        result.words = first.words + second.words;
    } else {
        add({Op::Copy, result.cell, constant(0)});
        branch(formula, scope, false, end);
        add({Op::Copy, result.cell, constant(1)});
    }
    place(end);
    return result;
}

void Compiler::branch(const Yaml& node, const Scope& scope, bool when, Label to) {
    branch(readFormula(node.asText(), node), scope.at(node), when, to);
}

void Compiler::branch(const Expression& condition, const Scope& scope, bool when, Label to) {
    if (condition.is("not"))
        return branch(condition.parts[0], scope, !when, to);
    if (condition.is("and") || condition.is("or")) {
        const bool decides = condition.is("or");
        const Label past = newLabel();
        for (const Expression& part : condition.parts) {
            const bool isLast = &part == &condition.parts.back();
            branch(part, scope, isLast ? when : decides, isLast || decides == when ? to : past);
        }
        return place(past);
    }
    if (condition.kind == Shape::Operation &&
        QStringList{"=", "!=", "<", "<=", ">", ">=", "in"}.contains(condition.text))
        return branchOnComparison(condition, scope, when, to);
    add({.op = when ? Op::IfYes : Op::IfNo, .a = numberOf(condition, scope), .jump = to});
}

void Compiler::branchOnComparison(const Expression& condition, const Scope& scope, bool when, Label to) {
    const std::vector<Expression>& parts = condition.parts;
    if (!condition.is("=") && !condition.is("!=") && !condition.is("in")) {
        Cell left = numberOf(parts[0], scope);
        Cell right = numberOf(parts[1], scope);
        if (condition.is(">") || condition.is("<="))
            std::swap(left, right);
        const bool isStrict = condition.text.size() == 1;
        return add({.op = isStrict == when ? Op::IfLess : Op::IfAtLeast, .a = left, .b = right, .jump = to});
    }
    // An "if" of words may lack the word that it is compared with.
    const bool isOpen = parts[0].is("if") && parts[1].kind == Shape::Name && m_words.contains(parts[1].text) &&
                        !ownerOf(parts[1].text, scope);
    Value left = valueOf(parts[0], scope, isOpen ? m_words : QStringList());
    if (isOpen && !left.words.isEmpty())
        left.words = m_words;
    const bool onEqual = when != condition.is("!=");
    const Label past = newLabel();
    for (std::size_t at = 1; at < parts.size(); ++at) {
        const Value right = valueOf(parts[at], scope, left.words);
        // Two choices may be compared though each has words that the other lacks.
        if (left.words.size() != 1 && (right.words.size() <= 1 || left.words.isEmpty()))
            checkFits(right, left.words, parts[at], scope);
        const bool isLast = at + 1 == parts.size();
        add({.op = onEqual || !isLast ? Op::IfEqual : Op::IfUnequal,
             .a = left.cell,
             .b = right.cell,
             .jump = onEqual || isLast ? to : past});
    }
    place(past);
}

Compiler::Who Compiler::whoIs(const QString& word, const Scope& scope) const {
    const std::optional<Who> side = scope.me ? std::optional(scope.me->ownSide()) : std::nullopt;
    const std::map<QString, std::optional<Who>> all{{"me", scope.me},
                                                    {"my", scope.me},
                                                    {"target", scope.target},
                                                    {"it", scope.it},
                                                    {"other", scope.other},
                                                    {"side", side},
                                                    {"enemy", side ? std::optional(side->enemySide()) : std::nullopt}};
    const auto found = all.find(word);
    if (found == all.end())
        scope.node->refuseName(Text::tr("nobody is called “%1”."), word,
                               {"my", "side", "enemy", "target", "it", "roster"});
    if (!found->second || (scope.isAlone && found->second->kind == Roller::Side))
        scope.node->refuse(fill(Text::tr("there is no “%1” here."), word), word);
    return *found->second;
}

std::optional<std::pair<Compiler::Who, QString>> Compiler::ownerOf(const QString& text, const Scope& scope) const {
    const QString name = text.section('.', -1);
    std::vector<Who> candidates;
    if (text.contains('.')) {
        candidates = {whoIs(text.section('.', 0, -2), scope)};
    } else {
        for (const std::optional<Who>& who : {scope.it, scope.me}) {
            if (who)
                candidates.push_back(*who);
        }
    }
    if (!candidates.empty() && !scope.isAlone)
        candidates.push_back(candidates.back().ownSide());
    for (const Who& who : candidates) {
        const bool isBuiltIn = ((name == "count" || name == "worth") && who.kind == Roller::Unit) ||
                               (name == "won" && who.kind == Roller::Side);
        if (isBuiltIn || m_names[who.kind].contains(name))
            return std::pair(who, name);
    }
    return std::nullopt;
}

Compiler::Value Compiler::named(const QString& text, const Scope& scope) {
    if (const auto local = scope.locals.find(text); local != scope.locals.end())
        return local->second;
    if (const std::optional<bool> yes = readYesOrNo(text))
        return {constant(*yes)};
    if (text == "round")
        return {{registers::battle, slot::round}};
    if (const auto number = m_numbers.find(text); number != m_numbers.end())
        return {constant(number->second)};
    if (text.startsWith("roster."))
        return statistic(text.section('.', 1), scope);
    if (std::optional<Value> result = rollResult(text, scope))
        return *result;
    if (const auto owner = ownerOf(text, scope))
        return memberValue(owner->first, owner->second, scope);
    if (m_words.contains(text))
        return {constant(numberOfWord(text)), {text}};
    refuseUnknown(text, scope);
}

std::optional<Compiler::Value> Compiler::rollResult(const QString& name, const Scope& scope) {
    const qsizetype which = resultNames.indexOf(name);
    if (which < 0)
        return std::nullopt;
    if (scope.roll < 0)
        scope.node->refuse(fill(Text::tr("“%1” needs a roll before it."), name), name);
    RollCode& code = m_rules.rolls[static_cast<std::size_t>(scope.roll)];
    if (which == RollCode::Margin && code.test == Test::Table)
        scope.node->refuse(Text::tr("“margin” needs a roll that has “against” or “under”."), name);
    code.readsFaces = code.readsFaces || which >= RollCode::Ones;
    return Value{{registers::battle, static_cast<quint16>(code.results + which)}};
}

Compiler::Value Compiler::statistic(const QString& name, const Scope& scope) {
    const Who who = scope.it ? *scope.it : whoIs("my", scope);
    if (const QStringList known = statisticNames(who.kind); !known.contains(name))
        scope.node->refuseName(Text::tr("the roster has no “%1” here."), name, known);
    const quint16 slot = m_rules.sheets[who.kind].statistics[name] = memberSlot(who.kind, "roster." + name);
    return {{who.self, slot}, name == "kind" ? enumKeys<UnitKind>() : QStringList()};
}

Compiler::Value Compiler::memberValue(const Who& who, const QString& name, const Scope& scope) {
    Scope own{.node = scope.node, .me = who, .other = scope.me, .isAlone = scope.isAlone};
    if (name == "count" || (name == "worth" && !m_names[who.kind].contains(name)))
        return statistic(name, own);
    if (name == "won")
        return valueOf(readFormula("fate = held and enemy.fate != held", *scope.node), own);
    const Name& found = m_names[who.kind].at(name);
    if (found.is != Name::Is::Formula)
        return {{who.self, found.quantity.slot},
                found.quantity.form == Form::Choice ? found.quantity.choices : QStringList()};
    Value value;
    expand(QString::number(static_cast<int>(who.kind)) + ':' + name, *scope.node,
           [&] { value = valueOf(readFormula(found.formula->asText(), *found.formula), own.at(*found.formula)); });
    return value;
}

void Compiler::refuseUnknown(const QString& text, const Scope& scope) const {
    static const QRegularExpression die("^d[0-9]+$");
    if (text.contains(die))
        scope.node->refuse(Text::tr("a formula cannot roll dice. Make a “roll” first, and use its total."), text);
    const QString name = text.section('.', -1);
    QStringList known;
    std::vector<std::optional<Who>> owners{scope.it, scope.me};
    if (text.contains('.')) {
        owners = {whoIs(text.section('.', 0, -2), scope)};
    } else {
        for (const auto& local : scope.locals)
            known << local.first;
        for (const auto& number : m_numbers)
            known << number.first;
        known << (scope.roll < 0 ? QStringList() : resultNames) << "round" << "count" << "worth";
    }
    for (const std::optional<Who>& who : owners) {
        for (const Roller kind : who ? std::vector{who->kind, Roller::Side} : std::vector<Roller>()) {
            for (const auto& entry : m_names[kind])
                known << entry.first;
        }
    }
    for (const Roller kind : allKinds) {
        const QString owner = kind == Roller::Side   ? Text::tr("a side")
                              : kind == Roller::Hero ? Text::tr("a hero")
                                                     : Text::tr("a unit");
        if (m_names[kind].contains(name))
            scope.node->refuse(fill(Text::tr("“%1” belongs to %2, and none is meant here."), name, owner), name);
    }
    scope.node->refuseName(Text::tr("nothing is called “%1” here."), name, known + m_words);
}

int Compiler::pairNamed(const QString& name) const {
    const auto found = std::ranges::find(m_rules.pairs, name, &Pair::key);
    return found == m_rules.pairs.end() ? -1 : static_cast<int>(found - m_rules.pairs.begin());
}

std::pair<Compiler::Who, Compiler::Who> Compiler::pairedBy(const Expression& call, const Scope& scope) const {
    const Who one = whoIs(call.parts.size() == 2 ? call.parts.front().source : "me", scope);
    const Who other = whoIs(call.parts.back().source, scope);
    if (call.parts.size() > 2 || one.kind != Roller::Unit || other.kind != Roller::Unit)
        scope.node->refuse(fill(Text::tr("“%1” is between two units: %1(target), or %1(target, me)."), call.text),
                           call.text);
    return {one, other};
}

Compiler::Value Compiler::call(const Expression& formula, const Scope& scope) {
    const QString& name = formula.text;
    if (gatherings.contains(name))
        return {gather(formula, scope)};
    if (const auto found = functionsOfOne.find(name); found != functionsOfOne.end()) {
        if (formula.parts.size() != 1)
            scope.node->refuse(fill(Text::tr("“%1” takes one number."), name), name);
        return {operate(found->second, numberOf(formula.parts[0], scope))};
    }
    if (name == "min" || name == "max") {
        Cell best = numberOf(formula.parts[0], scope);
        for (std::size_t at = 1; at < formula.parts.size(); ++at)
            best = operate(name == "min" ? Op::Least : Op::Most, best, numberOf(formula.parts[at], scope));
        return {best};
    }
    if (const int pair = pairNamed(name); pair >= 0) {
        const auto [one, other] = pairedBy(formula, scope);
        const Cell result = temporary();
        add({.op = Op::Paired, .to = result, .a = {one.self}, .b = {other.self}, .index = pair});
        return {result};
    }
    QStringList known = gatherings + QStringList{"min", "max", "round", "floor", "ceil", "abs", "sqrt"};
    for (int index = 0; const Table& table : m_rules.tables) {
        if (table.key == name)
            return lookUp(index, formula, scope);
        known << table.key;
        ++index;
    }
    for (const Pair& pair : m_rules.pairs)
        known << pair.key;
    scope.node->refuseName(Text::tr("there is no table or function “%1”."), name, known);
}

Cell Compiler::gather(const Expression& formula, const Scope& scope) {
    const QString& name = formula.text;
    const bool counts = name == "count" || name == "any";
    const Expression& given = formula.parts.front();
    if (formula.parts.size() != 1 || given.kind != (counts ? Shape::Group : Shape::Over))
        scope.node->refuse(fill(counts ? Text::tr("“%1” takes a group: %1(own units where hits > 0).")
                                       : Text::tr("“%1” takes a figure of a group: %1(count of own troops)."),
                                name),
                           name);
    const Expression& group = counts ? given : given.parts[1];
    const int walk = walkOf(group, scope);
    Scope inner = scope;
    inner.it = handOf(walk);
    const Cell result = temporary();
    const Cell seen = temporary();
    const Label end = newLabel();
    add({Op::Copy, result, constant(0)});
    if (!counts)
        add({Op::Copy, seen, constant(0)});
    forEachOf(walk, group, inner, [&](Label /*next*/) {
        const Cell figure = counts ? constant(1) : numberOf(given.parts[0], inner);
        if (name == "highest" || name == "lowest") {
            const Label later = newLabel();
            add({.op = Op::IfYes, .a = seen, .jump = later});
            add({Op::Copy, result, figure});
            place(later);
        }
        add({name == "highest" ? Op::Most : name == "lowest" ? Op::Least : Op::Add, result, result, figure});
        if (name == "any")
            add({.op = Op::Jump, .jump = end});
        else if (!counts && name != "sum")
            add({Op::Add, seen, seen, constant(1)});
    });
    place(end);
    return name == "average" ? operate(Op::Divide, result, seen) : result;
}

int Compiler::walkOf(const Expression& group, const Scope& scope) {
    if (scope.isAlone)
        scope.node->refuse(Text::tr("a default can use only the roster’s figures and earlier values."));
    const QString noun = group.text.section(' ', -1);
    const QString whose = group.text.contains(' ') ? group.text.section(' ', 0, 0) : "all";
    Walk walk{.kind = noun == "sides"    ? Roller::Side
                      : noun == "heroes" ? Roller::Hero
                                         : Roller::Unit,
              .includesOut = noun == "troops",
              .pair = pairNamed(whose),
              .hand = newHand()};
    QStringList known{"own", "enemy", "all"};
    for (const Pair& pair : m_rules.pairs)
        known << pair.key;
    if (!known.contains(whose))
        scope.node->refuseName(Text::tr("“%1” does not say whose they are."), whose, known);
    walk.whose = static_cast<Walk::Whose>(std::min<qsizetype>(known.indexOf(whose), 3));
    if (walk.whose != Walk::Whose::All && !scope.me)
        scope.node->refuse(fill(Text::tr("nobody is acting here, so “%1” means nothing."), whose), whose);
    if (walk.whose == Walk::Whose::Paired && (walk.kind != Roller::Unit || scope.me->kind != Roller::Unit))
        scope.node->refuse(fill(Text::tr("“%1” is between two units."), whose), whose);
    walk.from = scope.me ? scope.me->self : registers::sides;
    m_rules.walks.push_back(walk);
    return static_cast<int>(m_rules.walks.size()) - 1;
}

Compiler::Who Compiler::handOf(int index) const {
    const Walk& walk = m_rules.walks[static_cast<std::size_t>(index)];
    return Who::in(walk.kind, walk.hand);
}

void Compiler::forEachOf(int walk, const Expression& group, const Scope& scope,
                         const std::function<void(Label)>& body) {
    const Label start = newLabel();
    const Label next = newLabel();
    const Label end = newLabel();
    add({.op = Op::First, .jump = end, .index = walk});
    place(start);
    timesEach(handOf(walk).kind, [&] {
        if (!group.parts.empty())
            branch(group.parts[0], scope, false, next);
        body(next);
        place(next);
        add({.op = Op::Next, .jump = start, .index = walk});
    });
    place(end);
}

void Compiler::timesEach(Roller kind, const std::function<void()>& body) {
    const QScopedValueRollback times(m_times, m_times * (kind == Roller::Side ? 2 : 1));
    const QScopedValueRollback powers(
        m_powers, {m_powers.first + (kind == Roller::Unit ? 1 : 0), m_powers.second + (kind == Roller::Hero ? 1 : 0)});
    body();
}

} // namespace warledger::ruleset
