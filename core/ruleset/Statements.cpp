// What a step does, but for rolls and choices.

#include "core/base/Text.h"
#include "core/ruleset/Compiler.h"

#include <QRegularExpression>
#include <QScopedValueRollback>

namespace warledger::ruleset {
namespace {

const QRegularExpression& placeholder() {
    static const QRegularExpression pattern("<([^<>]+)>");
    return pattern;
}

} // namespace

void Compiler::statements(const Yaml& node, Scope scope) {
    for (const Yaml* one : node.each())
        attempt([&] { statement(*one, scope); });
}

void Compiler::statement(const Yaml& node, Scope& scope) {
    scope.node = &node;
    if (node.shape == Yaml::Shape::List)
        node.refuse(Text::tr("this has one dash too many."));
    if (node.isText())
        return assign(node, scope);
    const int turns = std::exchange(scope.turns, -1);
    if (node.find("roll") || node.find("ask")) {
        const QScopedValueRollback first(scope.turns, turns);
        node.find("roll") ? roll(node, scope) : ask(node, scope);
    } else if (node.find("choose") || node.find("pick")) {
        const QScopedValueRollback first(scope.turns, turns);
        node.find("pick") ? pick(node, scope) : choose(node, scope);
    } else if (node.find("if")) {
        conditional(node, scope);
    } else if (node.find("say")) {
        say(node, scope);
    } else if (node.find("eachTarget")) {
        eachTarget(node, scope);
    } else if (node.find("each")) {
        node.allowOnly({"each", "order", "alternate", "do"});
        each(node, scope);
    } else if (node.find("do")) {
        procedure(node, scope);
    } else {
        node.allowOnly({"roll", "if", "say", "each", "eachTarget", "do", "choose", "pick", "ask"});
        node.refuse(Text::tr("there is nothing to do here."));
    }
}

void Compiler::assign(const Yaml& node, Scope& scope) {
    const Assignment change = readAssignment(node);
    const QString& text = change.to.text;
    const Op op = change.operation == "=" ? Op::Copy : change.operation == "+=" ? Op::Add : Op::Subtract;
    if (change.declares) {
        checkName({.text = change.to.source, .line = node.line});
        if (op != Op::Copy || ownerOf(text, scope))
            node.refuse(fill(Text::tr("“let” gives a new name, and “%1” already means something."), text), text);
        // It is known from here on even if its formula is wrong, so that one mistake is told once.
        const Scope before = scope;
        Value& local = scope.locals[text] = {battleSlot(scope.placeOf(node))};
        const Value value = valueOf(change.value, before);
        local.words = value.words.size() == 1 ? m_words : value.words;
        return add({Op::Copy, local.cell, value.cell});
    }
    scope.turns = -1;
    const auto fitting = [&](const QStringList& words) {
        const Value value = valueOf(change.value, scope, words);
        checkFits(value, op == Op::Copy ? words : QStringList(), change.value, scope);
        return value.cell;
    };
    if (change.to.kind == Expression::Kind::Call) {
        if (pairNamed(text) < 0 || op != Op::Copy)
            node.refuse(fill(Text::tr("“%1” cannot be changed."), change.to.source), text);
        const auto [one, other] = pairedBy(change.to, scope);
        return add({.op = Op::Pair, .to = fitting({}), .a = {one.self}, .b = {other.self}, .index = pairNamed(text)});
    }
    if (const auto local = scope.locals.find(text); local != scope.locals.end()) {
        const Cell value = fitting(local->second.words);
        return add({op, local->second.cell, op == Op::Copy ? value : local->second.cell, value});
    }
    const auto owner = ownerOf(text, scope);
    if (!owner)
        named(text, scope);
    const Name* name = owner && m_names[owner->first.kind].contains(owner->second)
                           ? &m_names[owner->first.kind].at(owner->second)
                           : nullptr;
    if (name && name->is == Name::Is::Pair && op == Op::Copy && fitting({}) == constant(0))
        return add({.op = Op::Unpair, .a = {owner->first.self, name->quantity.slot}, .index = name->quantity.pair});
    if (!name || name->is != Name::Is::Track)
        node.refuse(fill(Text::tr("“%1” cannot be changed. Only tracks, conditions and what “let” names can."), text),
                    text);
    const QStringList words = name->quantity.form == Form::Choice ? name->quantity.choices : QStringList();
    store(owner->first, *name, op, fitting(words), scope);
}

void Compiler::store(const Who& who, const Name& name, Op op, Cell value, const Scope& scope) {
    const Cell cell{who.self, name.quantity.slot};
    add({op, cell, op == Op::Copy ? value : cell, value});
    const Scope own{.node = scope.node, .me = who};
    if (name.most)
        add({Op::Least, cell, cell, numberOf(*name.most, own)});
    if (name.least)
        add({Op::Most, cell, cell, numberOf(*name.least, own)});
    if (name.until >= 0)
        add({Op::Add,
             {who.self, static_cast<quint16>(name.until)},
             {registers::battle, slot::round},
             constant(name.rounds)});
    if (name.quantity.key == "out" && who.kind == Roller::Unit && !m_rules.pairs.empty())
        add({.op = Op::Leave, .a = cell});
}

void Compiler::conditional(const Yaml& node, const Scope& scope) {
    node.allowOnly({"if", "then", "else"});
    const Label otherwise = newLabel();
    const Label end = newLabel();
    attempt([&] { branch(node.required("if"), scope, false, otherwise); });
    statements(node.required("then"), scope);
    if (node.find("else"))
        add({.op = Op::Jump, .jump = end});
    place(otherwise);
    statements(partOf(node, "else"), scope);
    place(end);
}

void Compiler::each(const Yaml& node, const Scope& scope) {
    const Yaml& groupNode = node.required("each");
    const Expression group = readGroup(groupNode.asText(), groupNode);
    const int index = walkOf(group, scope.at(groupNode));
    const auto walk = [&]() -> Walk& { return m_rules.walks[static_cast<std::size_t>(index)]; };
    const QString name = scope.placeOf(node);
    walk().heldIn = battleSlot(name + " each").slot;
    Scope inner = scope.at(groupNode);
    inner.target = scope.me;
    inner.me = handOf(index);
    const Roller kind = inner.me->kind;
    m_rules.unitsAct = m_rules.unitsAct || (kind == Roller::Unit && scope.mayWait);
    m_rules.heroesAct = m_rules.heroesAct || kind == Roller::Hero;

    const Yaml* order = node.find("order");
    const bool alternates = node.saysYes("alternate");
    const Yaml& body = node.required("do");
    const std::vector<const Yaml*> all = body.each();
    const auto first = std::ranges::find_if(all, [](const Yaml* one) { return !one->text.startsWith("let "); });
    const bool beginsAtTable =
        first != all.end() && ((*first)->find("roll") || (*first)->find("choose") || (*first)->find("pick"));
    if (!order && !alternates && !beginsAtTable)
        return forEachOf(index, group, inner, [&](Label /*next*/) { statements(body, inner); });

    // All are marked as due, so that the table can take them in another order.
    walk().due = memberSlot(kind, name + " due");
    if (order)
        walk().rank = memberSlot(kind, name + " order");
    forEachOf(index, {}, inner, [&](Label /*next*/) {
        add({Op::Copy, {inner.me->self, walk().due}, constant(1)});
        if (order) {
            const Cell rank = numberOf(*order, inner);
            add({Op::Copy, {inner.me->self, static_cast<quint16>(walk().rank)}, rank});
        }
    });
    const Cell lastSide = alternates ? battleSlot(name + " side") : Cell();
    if (alternates) {
        walk().lastSide = lastSide.slot;
        add({Op::Copy, lastSide, constant(0)});
    }
    const Label next = newLabel();
    const Label end = newLabel();
    place(next);
    timesEach(kind, [&] {
        timesEach(kind, [&] { add({.op = Op::Pick, .jump = end, .index = index}); });
        walk().body = here();
        if (!group.parts.empty())
            attempt([&] { branch(group.parts[0], inner, false, next); });
        if (alternates)
            add({Op::Add, lastSide, operate(Op::Number, {inner.me->side}), constant(1)});
        inner.turns = alternates || !order ? index : -1;
        statements(body, inner);
        add({.op = Op::Jump, .jump = next});
    });
    place(end);
}

void Compiler::eachTarget(const Yaml& node, const Scope& scope) {
    node.allowOnly({"eachTarget", "do"});
    const Yaml& groupNode = node.required("eachTarget");
    const Expression group = readGroup(groupNode.asText(), groupNode);
    Scope looking = scope.at(groupNode);
    const int walk = walkOf(group, looking);
    m_rules.walks.back().heldIn = battleSlot(scope.placeOf(node) + " each").slot;
    Scope inner = scope;
    looking.it = inner.target = handOf(walk);
    forEachOf(walk, group, looking, [&](Label /*next*/) { statements(node.required("do"), inner); });
}

void Compiler::procedure(const Yaml& node, const Scope& scope) {
    node.allowOnly({"do", "for"});
    const Yaml& name = node.required("do");
    const Yaml& all = partOf(m_root, "procedures");
    const Yaml* body = all.find(name.asText());
    if (!body) {
        QStringList known;
        for (const Yaml& key : all.keys)
            known << key.text;
        name.refuseName(Text::tr("there is no procedure “%1”."), name.text, known);
    }
    m_used.insert(body);
    Scope inner = scope;
    inner.path = scope.placeOf(node) + '/';
    if (const Yaml* who = node.find("for")) {
        inner.me = whoIs(who->asText(), scope.at(*who));
        inner.target = scope.me;
    }
    expand("do:" + name.text, name, [&] { statements(*body, inner); });
}

void Compiler::say(const Yaml& node, const Scope& scope) {
    node.allowOnly({"say", "as", "tale", "secret"});
    const Label past = newLabel();
    add({.op = Op::IfUnwatched, .jump = past});
    SayCode saying{wordingOf(node.required("say"), scope), wordingOf(partOf(node, "tale"), scope)};
    saying.as = node.find("tale") ? Telling::Deed : Telling::Blow;
    if (const Yaml* as = node.find("as"))
        saying.as = static_cast<Telling>(as->asChoice(enumKeys<Telling>()));
    saying.isSecret = node.saysYes("secret");
    if (scope.me)
        saying.who = scope.me->self;
    if (scope.target)
        saying.whom = scope.target->self;
    add({.op = Op::Say, .index = static_cast<int>(m_rules.sayings.size())});
    m_rules.sayings.push_back(std::move(saying));
    place(past);
}

Wording Compiler::wordingOf(const Yaml& node, const Scope& scope) {
    static const std::map<QString, QString> names{
        {"name", "{who}"}, {"target", "{whom}"}, {"side", "{side}"}, {"enemy", "{foe}"}};
    // Braces mark the names, so the text's own become brackets.
    const QString text = QString(node.asText()).replace('{', '(').replace('}', ')');
    const Scope there = scope.at(node);
    Wording wording{{{}}};
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : placeholder().globalMatch(text)) {
        Wording::Piece& piece = wording.pieces.back();
        piece.text += text.sliced(done, match.capturedStart() - done);
        done = match.capturedEnd();
        const QStringList parts = match.captured(1).split('|');
        if (const auto name = names.find(parts.first()); name != names.end()) {
            whoIs(name->first == "name" ? "me" : name->first, there);
            piece.text += name->second;
            continue;
        }
        const Expression formula = readFormula(parts.first().trimmed(), node);
        if (const QString meant = nearestName(formula.text, {"name", "target", "side", "enemy"});
            formula.kind == Expression::Kind::Name && !meant.isEmpty()) {
            try {
                valueOf(formula, there);
            } catch (const Mistake&) {
                node.refuseName(Text::tr("nothing is called “%1” here."), formula.text, {meant});
            }
        }
        const Value value = valueOf(formula, there);
        piece = {piece.text, value.cell, value.words, parts.value(1), parts.value(2, parts.value(1))};
        wording.pieces.emplace_back();
    }
    wording.pieces.back().text += text.sliced(done);
    return wording;
}

QString Compiler::explanation(const Yaml& node) const {
    QString text = node.textOf("about");
    for (const QRegularExpressionMatch& match : placeholder().globalMatch(node.textOf("about"))) {
        const auto number = m_numbers.find(match.captured(1));
        if (number != m_numbers.end()) {
            text.replace(match.captured(), figureOf(number->second));
        } else if (isName(match.captured(1))) {
            QStringList known;
            for (const auto& other : m_numbers)
                known << other.first;
            node.find("about")->refuseName(Text::tr("“%1” is not among the “numbers”."), match.captured(1), known);
        }
    }
    return text;
}

} // namespace warledger::ruleset
