// A roll: its dice, its terms, its degrees of success, and what each result does.

#include "core/base/Text.h"
#include "core/ruleset/Compiler.h"

namespace warledger::ruleset {

const Yaml* Compiler::RollKeys::find(const QString& key) const {
    for (const Yaml* layer : layers) {
        if (const Yaml* found = layer->find(key))
            return found;
    }
    return nullptr;
}

Compiler::RollKeys Compiler::keysOfRoll(const Yaml& node) {
    const QStringList shared{"like",    "kind",  "dice",    "advantage", "disadvantage", "add",
                             "against", "under", "degrees", "better",    "worse",        "results"};
    node.allowOnly(shared + QStringList{"roll", "by"});
    const Yaml& all = partOf(m_root, "rolls").asMap();
    RollKeys keys{{&node}};
    for (const Yaml* name = node.find("like") ? node.find("like") : node.find("roll"); name;) {
        const Yaml* base = all.find(name->asText());
        if (!base && name == node.find("roll") && node.find("dice"))
            break;
        if (!base) {
            QStringList known;
            for (const Yaml& key : all.keys)
                known << key.text;
            name->refuseName(name == node.find("roll")
                                 ? Text::tr("the roll “%1” needs “dice”, as it is not among the “rolls”.")
                                 : Text::tr("“%1” is not among the “rolls”."),
                             name->text, known);
        }
        if (std::ranges::count(keys.layers, base) > 0)
            name->refuse(fill(Text::tr("“%1” leads back to itself."), name->text), name->text);
        base->allowOnly(shared);
        m_used.insert(keys.layers.emplace_back(base));
        name = base->find("like");
    }
    return keys;
}

void Compiler::roll(const Yaml& node, Scope& scope) {
    const int wait = addWait(Wait::For::Roll, scope, node);
    const int index = m_rules.waits.back().roll = static_cast<int>(m_rules.rolls.size());
    const QString place = scope.placeOf(node);
    const QString name = node.required("roll").asText();
    Scope own = scope;
    own.turns = -1;
    if (const Yaml* by = node.find("by")) {
        own.me = whoIs(by->asText(), scope.at(*by));
        own.target = scope.me;
        m_rules.waits.back().who = own.me->self;
        m_rules.waits.back().turns = -1;
    }
    const Who by = *own.me;
    m_rules.unitsAct = m_rules.unitsAct || by.kind == Roller::Unit;
    m_rules.heroesAct = m_rules.heroesAct || by.kind == Roller::Hero;
    if (!m_rules.rollNames.contains(name))
        m_rules.rollNames << name;
    if (m_rules.rollNames.size() > caps::rollNames)
        node.refuse(fill(Text::tr("a rule set can have at most %1 names of rolls."), caps::rollNames));

    RollCode code{.name = static_cast<int>(m_rules.rollNames.indexOf(name)),
                  .by = by.self,
                  .results = static_cast<quint16>(m_rules.slotNames.size()),
                  .thrown = memberSlot(by.kind, "dice of " + name),
                  .wait = wait};
    for (const char* result : {" total", " natural", " margin", " ones", " tops"})
        battleSlot(place + result);
    auto& expiring = m_rules.sheets[by.kind].expiring;
    if (std::ranges::count(expiring, std::pair(code.thrown, -1)) == 0)
        expiring.emplace_back(code.thrown, -1);
    // Its results are known from here on even if it has a mistake, so that the mistake is told once.
    m_rules.rolls.push_back({.test = Test::AtLeast, .results = code.results});
    scope.roll = index;

    const RollKeys keys = keysOfRoll(node);
    attempt([&] {
        if (!keys.find("dice"))
            node.required("dice");
        addDice(code, keys, own);
        for (const Yaml* layer : keys.layers) {
            if (const Yaml* added = layer->find("add"))
                addTerms(code.added, *added, own);
        }
        if (keys.find("against") && keys.find("under"))
            node.refuse(Text::tr("a roll has “against” or “under”, and not both."));
        code.test = keys.find("against") ? Test::AtLeast : keys.find("under") ? Test::AtMost : Test::Table;
        if (const Yaml* needed = keys.find(code.test == Test::AtMost ? "under" : "against")) {
            addTerms(code.needed, *needed, own);
            const auto isFoes = [](const Yaml& term) {
                return term.text.contains("target") || term.text.contains("enemy");
            };
            code.needsFoes = isFoes(*needed) || std::ranges::any_of(needed->items, isFoes);
            const auto isAimed = [](const Yaml& term) { return term.text.contains("target."); };
            if (own.target && (isAimed(*needed) || std::ranges::any_of(needed->items, isAimed)))
                code.target = own.target->self;
        }
        const bool isModified = keys.find("add") || code.test != Test::Table;
        code.purpose = keys.find("kind")
                           ? static_cast<Purpose>(keys.find("kind")->asChoice({"attack", "morale", "other"}))
                       : isModified ? Purpose::Attack
                                    : Purpose::Other;
        std::vector<Cell> usedUp;
        for (const Who& owner : by.kind == Roller::Side ? std::vector{by} : std::vector{by, by.ownSide()}) {
            for (const auto& [key, track] : m_names[owner.kind]) {
                const Cell cell{owner.self, track.quantity.slot};
                if (track.modifies.contains(name))
                    (code.test == Test::AtMost ? code.needed : code.added)
                        .push_back({track.quantity.title.toLower(), cell});
                if (track.modifies.contains(name) && track.lastsOneRoll)
                    usedUp.push_back(cell);
            }
        }
        m_rules.rolls[static_cast<std::size_t>(index)] = code;
        add({.op = Op::Roll, .index = index});
        for (const Cell cell : usedUp)
            add({Op::Copy, cell, constant(0)});
    });
    if (scope.turns >= 0)
        m_rules.steps.back().rolls.emplace_back(by.kind, name);

    own.roll = index;
    const Cell degree = judge(index, keys, own);
    add({.op = Op::Judged, .a = degree, .index = index});
    // The results are those of whoever is acting, though somebody else has rolled.
    Scope acting = scope;
    acting.turns = -1;
    if (const Yaml* table = keys.find("results")) {
        acting.path = node.find("results") ? scope.path : place + '/';
        expand("roll:" + (node.find("results") ? place : name), node, [&] { results(*table, degree, acting); });
    }
}

void Compiler::addDice(RollCode& code, const RollKeys& keys, const Scope& scope) {
    const Yaml& node = *keys.find("dice");
    const Scope there = scope.at(node);
    const DiceSyntax dice = readDice(node);
    const auto within = [&](const Expression& formula, int least, int most, const QString& refusal) {
        if (formula.kind == Expression::Kind::Number && (formula.number < least || formula.number > most))
            node.refuse(fill(refusal, least, most), formula.source);
        return numberOf(formula, there);
    };
    for (const DiceSyntax::Die& die : dice.dice) {
        const Cell count = within(die.count, 1, caps::diceARoll, Text::tr("a roll has from %1 to %2 dice."));
        code.dice.push_back(
            {count, within(die.sides, 2, caps::dieSides, Text::tr("a die has from %1 to %2 sides.")), die.explodes});
    }
    code.keep = dice.keep;
    code.amount = numberOf(dice.amount, there);
    if (dice.added)
        addTerms(code.added, *dice.added, false, there);
    for (const char* key : {"advantage", "disadvantage"}) {
        const Yaml* edge = keys.find(key);
        if (!edge)
            continue;
        const DiceSyntax::Die& die = dice.dice.front();
        if (dice.dice.size() > 1 || dice.keep != Keep::All || die.explodes ||
            die.count.kind != Expression::Kind::Number || die.count.number > 4)
            edge->refuse(Text::tr("advantage is for up to four plain dice of one kind, such as d20 or 3d6."));
        const Cell holds = operate(Op::Least, operate(Op::Size, numberOf(*edge, scope)), constant(1));
        code.edge = operate(QLatin1String(key) == "advantage" ? Op::Add : Op::Subtract, code.edge, holds);
    }
}

void Compiler::addTerms(std::vector<Addend>& terms, const Yaml& node, const Scope& scope) {
    if (!node.isMap())
        return addTerms(terms, readFormula(node.asText(), node), false, scope.at(node));
    for (std::size_t at = 0; at < node.keys.size(); ++at) {
        if (node.items[at].isEmpty())
            node.keys[at].refuse(
                Text::tr("a term needs a formula. Between { and }, put quotes round one that has a comma."));
        terms.push_back({node.keys[at].text, numberOf(node.items[at], scope)});
    }
}

void Compiler::addTerms(std::vector<Addend>& terms, const Expression& formula, bool negated, const Scope& scope) {
    if (formula.is("+") || formula.is("-")) {
        addTerms(terms, formula.parts[0], negated, scope);
        return addTerms(terms, formula.parts[1], negated != formula.is("-"), scope);
    }
    if (formula.is("negate"))
        return addTerms(terms, formula.parts[0], !negated, scope);
    const Cell value = numberOf(formula, scope);
    QString label = formula.kind == Expression::Kind::Call ? spaced(formula.text) : formula.source;
    if (formula.kind == Expression::Kind::Number || m_numbers.contains(formula.text))
        label.clear();
    else if (formula.kind == Expression::Kind::Name)
        label = spaced(formula.text.section('.', -1));
    terms.push_back({label, negated ? operate(Op::Subtract, constant(0), value) : value});
}

Cell Compiler::judge(int index, const RollKeys& keys, const Scope& scope) {
    const auto code = [&]() -> RollCode& { return m_rules.rolls[static_cast<std::size_t>(index)]; };
    const Yaml* degrees = keys.find("degrees");
    if (!degrees && code().test == Test::Table) {
        if (const Yaml* shift = keys.find("better") ? keys.find("better") : keys.find("worse"))
            shift->refuse(Text::tr("this needs a roll that has “degrees”, “against” or “under”."));
        return constant(0);
    }
    static const Yaml usual = readYamlTree("{success: margin >= 0, failure: else}");
    const Yaml& all = (degrees ? *degrees : usual).asMap();
    if (all.items.empty() || all.items.back().text != "else")
        all.refuse(Text::tr("degrees go from the best to the worst, and the last is “else”."));
    const Cell degree = temporary();
    const Label found = newLabel();
    for (std::size_t at = 0; at < all.keys.size(); ++at) {
        code().degrees << all.keys[at].text;
        add({Op::Copy, degree, constant(static_cast<double>(at))});
        if (at + 1 < all.keys.size())
            attempt([&] { branch(all.items[at], scope, true, found); });
    }
    place(found);
    for (const bool isBetter : {true, false}) {
        const Yaml* shift = keys.find(isBetter ? "better" : "worse");
        if (!shift)
            continue;
        const Label past = newLabel();
        branch(*shift, scope, false, past);
        add({Op::Add, degree, degree, constant(isBetter ? -1 : 1)});
        add({isBetter ? Op::Most : Op::Least, degree, degree,
             constant(isBetter ? 0 : static_cast<double>(all.keys.size()) - 1)});
        place(past);
    }
    return degree;
}

void Compiler::results(const Yaml& node, Cell degree, const Scope& scope) {
    const RollCode code = m_rules.rolls[static_cast<std::size_t>(scope.roll)];
    const Cell total{registers::battle, code.results};
    const Label end = newLabel();
    forEachEntry(node, [&](const Yaml& key, const Yaml& body) {
        const Label taken = newLabel();
        const Label next = newLabel();
        if (const std::optional<Range> range = readRange(key.text)) {
            if (range->least)
                add({.op = Op::IfLess, .a = total, .b = constant(*range->least), .jump = next});
            if (range->most)
                add({.op = Op::IfAtLeast, .a = total, .b = constant(*range->most + 1), .jump = next});
        } else if (key.text != "else") {
            const QStringList names = key.text.split(" or ");
            for (const QString& name : names) {
                if (!code.degrees.contains(name))
                    key.refuseName(Text::tr("“%1” is no range of totals, and no degree of this roll."), name,
                                   code.degrees);
                const bool isLast = &name == &names.last();
                add({.op = isLast ? Op::IfUnequal : Op::IfEqual,
                     .a = degree,
                     .b = constant(static_cast<double>(code.degrees.indexOf(name))),
                     .jump = isLast ? next : taken});
            }
        }
        place(taken);
        statements(body, scope);
        add({.op = Op::Jump, .jump = end});
        place(next);
    });
    place(end);
}

} // namespace warledger::ruleset
