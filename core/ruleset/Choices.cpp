// What the table is asked: an action with its target, or a number. Automatic play has an answer to each.

#include "core/base/Text.h"
#include "core/ruleset/Compiler.h"

#include <QScopedValueRollback>

namespace warledger::ruleset {
namespace {

bool speaksOfTarget(const Expression& formula) {
    return (formula.kind == Expression::Kind::Name && formula.text.section('.', 0, 0) == "target") ||
           std::ranges::any_of(formula.parts, speaksOfTarget);
}

} // namespace

void Compiler::choose(const Yaml& node, const Scope& scope) {
    node.allowOnly({"choose", "actions", "secret"});
    Scope inner = scope;
    inner.turns = -1;
    std::optional<Cell> left;
    double turns = 1;
    if (const Yaml* actions = node.find("actions")) {
        left = battleSlot(scope.placeOf(node) + " actions");
        const Cell given = numberOf(*actions, scope);
        turns = given.block == registers::constants ? m_rules.constants[given.slot] : caps::actions;
        if (turns < 1 || turns > caps::actions)
            actions->refuse(fill(Text::tr("a turn has from 1 to %1 actions."), caps::actions));
        add({Op::Copy, *left, given});
        inner.locals["actions"] = {*left};
    }
    const QScopedValueRollback times(m_times, m_times * turns);
    const Label again = newLabel();
    const Label done = newLabel();
    const Label end = newLabel();
    place(again);
    // The actions are counted down apart from what the rules may do to them, so that a turn always ends.
    const Cell taken = battleSlot(scope.placeOf(node) + " taken");
    if (left)
        add({.op = Op::IfLess, .a = *left, .b = constant(1), .jump = end});
    const int index = addWait(Wait::For::Choice, left ? inner : scope, node);
    const auto wait = [&]() -> Wait& { return m_rules.waits[static_cast<std::size_t>(index)]; };
    add({.op = Op::Choose, .index = index});
    wait().actionsLeft = left;
    wait().isSecret = node.saysYes("secret");
    wait().automatic = here();
    for (const Yaml* one : node.required("choose").each())
        attempt([&] { action(index, *one, inner, done); });
    add({.op = Op::Take, .jump = -1, .index = index});
    add({.op = Op::Jump, .jump = end});
    place(done);
    if (scope.me->kind == Roller::Unit && m_ended >= 0)
        checkEndings(m_ended);
    if (left) {
        add({Op::Most, taken, taken, constant(0)});
        add({Op::Add, taken, taken, constant(1)});
        add({.op = Op::IfYes, .a = {scope.me->self, slot::out}, .jump = end});
        add({.op = Op::IfLess, .a = taken, .b = constant(caps::actions), .jump = again});
    }
    place(end);
    wait().end = here();
    if (left)
        add({Op::Copy, taken, constant(0)});
}

void Compiler::pick(const Yaml& node, const Scope& scope) {
    node.allowOnly({"pick", "default", "secret"});
    const Yaml& track = node.required("pick");
    const QStringList words = named(track.asText(), scope).words;
    if (words.isEmpty())
        track.refuse(fill(Text::tr("“%1” must be a track that has words under “of”."), track.text), track.text);
    const Yaml& usual = node.find("default") ? node.required("default") : track;
    valueOf(usual, scope, words);
    const auto textAt = [](const Yaml& where, const QString& text) { return Yaml{.text = text, .line = where.line}; };
    Yaml choice = node;
    Yaml actions{.shape = Yaml::Shape::List};
    for (const QString& word : words) {
        actions.items.push_back(
            {.shape = Yaml::Shape::Map,
             .keys = {textAt(node, "action"), textAt(node, "auto"), textAt(node, "do")},
             .items = {textAt(node, titleOf(word)), textAt(usual, fillExactly("(%1) = %2", usual.text, word)),
                       textAt(track, fillExactly("%1 = %2", track.text, word))},
             .line = node.line});
    }
    choice.keys = {textAt(node, "choose"), textAt(node, "secret")};
    choice.items = {actions, textAt(node, node.saysYes("secret") ? "yes" : "no")};
    choose(choice, scope);
}

void Compiler::action(int index, const Yaml& node, const Scope& scope, Label done) {
    node.allowOnly({"action", "about", "cost", "when", "target", "prefer", "auto", "do"});
    const auto wait = [&]() -> Wait& { return m_rules.waits[static_cast<std::size_t>(index)]; };
    ActionCode code{node.required("action").asText(), explanation(node)};
    if (std::ranges::count(wait().actions, code.name, &ActionCode::name) > 0)
        node.refuse(fill(Text::tr("“%1” is given twice."), code.name), code.name);
    const std::optional<Cell> left = wait().actionsLeft;
    const Yaml* cost = node.find("cost");
    code.cost = cost ? numberOf(*cost, scope) : constant(1);
    if (cost && (!left || code.cost.block != registers::constants || m_rules.constants[code.cost.slot] < 0))
        cost->refuse(Text::tr("a cost is a plain number, in a choice that has “actions”."));

    Scope aimed = scope;
    Scope looking = scope;
    Expression group;
    const Yaml* target = node.find("target");
    if (target) {
        looking.node = target;
        group = readGroup(target->asText(), *target);
        code.target = walkOf(group, looking);
        m_rules.walks.back().heldIn = battleSlot(scope.placeOf(node) + " target").slot;
        looking.it = aimed.target = handOf(code.target);
    } else if (node.find("prefer")) {
        node.required("target");
    }
    const auto requireFirst = [&](Label otherwise) {
        if (left)
            add({.op = Op::IfLess, .a = *left, .b = code.cost, .jump = otherwise});
        require(node.find("when"), false, scope, otherwise);
    };

    const Label next = newLabel();
    requireFirst(next);
    require(node.find("auto"), false, scope, next);
    if (target)
        pickTarget(code.target, group, node.find("prefer"), looking, next);
    require(node.find("when"), true, aimed, next);
    require(node.find("auto"), true, aimed, next);
    code.start = here();
    add({.op = Op::Take, .jump = static_cast<int>(wait().actions.size()), .index = index});
    if (left)
        add({Op::Subtract, *left, *left, code.cost});
    const std::size_t sayings = m_rules.sayings.size();
    statements(partOf(node, "do"), aimed);
    code.isWorded = m_rules.sayings.size() > sayings;
    add({.op = Op::Jump, .jump = done});

    // Only the table lists what is lawful.
    const QScopedValueRollback times(m_times, 0.0);
    code.offers = here();
    const Label listed = newLabel();
    requireFirst(listed);
    const auto offer = [&](Label otherwise) {
        require(node.find("when"), true, aimed, otherwise);
        add({.op = Op::Offer, .a = {target ? aimed.target->self : scope.me->self}});
    };
    target ? forEachOf(code.target, group, looking, offer) : offer(listed);
    place(listed);
    add({Op::Halt});
    place(next);
    wait().actions.push_back(code);
}

void Compiler::require(const Yaml* node, bool ofTarget, const Scope& scope, Label otherwise) {
    if (!node)
        return;
    const Expression whole = readFormula(node->asText(), *node);
    for (const Expression& part : whole.is("and") ? whole.parts : std::vector{whole}) {
        if (speaksOfTarget(part) == ofTarget)
            attempt([&] { branch(part, scope.at(*node), false, otherwise); });
    }
}

void Compiler::pickTarget(int walk, const Expression& group, const Yaml* preferences, const Scope& scope, Label none) {
    const Cell best = temporary();
    const Label picked = newLabel();
    add({Op::Copy, best, constant(-1)});
    forEachOf(walk, group, scope, [&](Label next) {
        struct Claim {
            Cell own;
            Cell best;
            bool wantsLowest = false;
        };
        std::vector<Claim> claims;
        for (const Yaml* node : preferences ? preferences->each() : std::vector<const Yaml*>()) {
            const QString word = node->asText().section(' ', 0, 0);
            const bool isFigure = word == "lowest" || word == "highest";
            const Expression formula = readFormula(isFigure ? node->text.section(' ', 1) : node->text, *node);
            const bool isDenied = !isFigure && formula.is("not");
            const Cell own = numberOf(isDenied ? formula.parts[0] : formula, scope.at(*node));
            claims.push_back({own, temporary(), word == "lowest" || isDenied});
        }
        if (claims.empty())
            return add({.op = Op::Jump, .jump = picked});
        const Label better = newLabel();
        add({.op = Op::IfLess, .a = best, .b = constant(0), .jump = better});
        for (const Claim& claim : claims) {
            const Cell low = claim.wantsLowest ? claim.own : claim.best;
            const Cell high = claim.wantsLowest ? claim.best : claim.own;
            if (&claim == &claims.back()) {
                add({.op = Op::IfAtLeast, .a = low, .b = high, .jump = next});
            } else {
                add({.op = Op::IfLess, .a = low, .b = high, .jump = better});
                add({.op = Op::IfLess, .a = high, .b = low, .jump = next});
            }
        }
        place(better);
        add({Op::Number, best, {handOf(walk).self}});
        for (const Claim& claim : claims)
            add({Op::Copy, claim.best, claim.own});
    });
    add({.op = Op::IfLess, .a = best, .b = constant(0), .jump = none});
    add({.op = Op::Hold, .a = best, .index = walk});
    place(picked);
}

void Compiler::ask(const Yaml& node, Scope& scope) {
    node.allowOnly({"ask", "from", "to", "default"});
    const int index = addWait(Wait::For::Answer, scope, node);
    Wait wait = m_rules.waits.back();
    const Scope before = scope;
    wait.turns = -1;
    wait.answer = battleSlot(scope.placeOf(node));
    scope.locals["answer"] = {wait.answer};
    wait.question = node.required("ask").asText();
    wait.least = numberOf(node.required("from"), before);
    wait.most = numberOf(node.required("to"), before);
    wait.usual =
        operate(Op::Most, operate(Op::Least, numberOf(node.required("default"), before), wait.most), wait.least);
    add({.op = Op::Ask, .index = index});
    add({Op::Copy, wait.answer, wait.usual});
    wait.end = here();
    m_rules.waits[static_cast<std::size_t>(index)] = wait;
}

} // namespace warledger::ruleset
