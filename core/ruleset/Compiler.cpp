#include "core/ruleset/Compiler.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/ruleset/Field.h"

#include <QScopedValueRollback>

namespace warledger::ruleset {

Compiler::Who Compiler::Who::in(Roller kind, Register hand) {
    return {kind, hand, static_cast<Register>(hand + 1), static_cast<Register>(hand + 2)};
}

Compiler::Scope Compiler::Scope::at(const Yaml& where) const {
    Scope moved = *this;
    moved.node = &where;
    return moved;
}

Compiler::Compiler(const QString& text) : m_bytes(text.toUtf8()) {
    m_rules.text = text;
    m_rules.constants = {0};
    m_rules.slotNames = {"round"};
    m_rules.registers = registers::firstFree;
    m_words = enumKeys<Fate>() + enumKeys<UnitKind>();
    attempt([this] {
        m_root = readYamlTree(m_bytes);
        compile();
    });
}

Loaded Compiler::result() {
    if (!m_mistakes.empty()) {
        std::ranges::sort(m_mistakes, {}, [](const Mistake& one) { return std::pair(one.line, one.message); });
        return {nullptr, m_mistakes};
    }
    for (Instruction& instruction : m_rules.code) {
        if (instruction.op >= Op::Jump && instruction.op <= Op::Pick)
            instruction.jump = m_labels[static_cast<std::size_t>(instruction.jump)];
    }
    for (const Sheet& sheet : m_rules.sheets)
        m_rules.stride = std::max(m_rules.stride, static_cast<std::size_t>(sheet.slotNames.size()));
    return {std::make_shared<const RuleSet>(std::move(m_rules)), {}};
}

void Compiler::compile() {
    if (!m_root.isMap())
        m_root.refuse(Text::tr("a rule set begins with a line such as “name: My rules”."));
    attempt([this] {
        m_root.allowOnly({"name", "about", "credit", "basedOn", "rounds", "numbers", "sides", "troops", "heroes",
                          "tables", "rolls", "procedures", "before", "round", "endings", "after", "losses"});
    });
    attempt([this] {
        m_rules.name = m_root.required("name").asText();
        if (m_rules.name.size() > caps::nameLength)
            m_root.required("name").refuse(fill(Text::tr("a name can have at most %1 characters."), caps::nameLength));
        m_rules.game = m_root.textOf("basedOn").isEmpty() ? m_rules.name : m_root.textOf("basedOn");
        m_rules.about = m_root.textOf("about");
        m_rules.credit = m_root.textOf("credit");
    });
    if (const Yaml* rounds = m_root.find("rounds")) {
        m_rules.rounds = rounds->text.toInt();
        if (m_rules.rounds < 1 || m_rules.rounds > limits::rounds)
            attempt([&] { rounds->refuse(fill(Text::tr("“rounds” must be from 1 to %1."), limits::rounds)); });
        addSetting(*rounds, {Text::tr("Numbers"), Text::tr("Rounds until nightfall")});
    }
    declareNumbers();
    forEachEntry(partOf(m_root, "tables"), std::bind_front(&Compiler::declareTable, this));
    for (const Roller kind : allKinds)
        declare(kind);
    // What follows would only repeat these, once for each use of the name.
    if (!m_mistakes.empty())
        return;
    for (const Roller kind : allKinds)
        define(kind);
    attempt([this] { defineLosses(); });

    m_times = 1;
    m_rules.start = here();
    const Label ended = m_ended = newLabel();
    const Label again = newLabel();
    compileSteps("before", StepCode::Part::Before, ended);
    place(again);
    m_rules.roundStart = here();
    attempt([this] { m_root.required("round"); });
    compileSteps("round", StepCode::Part::Round, ended);
    const Cell round{registers::battle, slot::round};
    add({.op = Op::IfAtLeast, .a = round, .b = constant(m_rules.rounds), .jump = ended});
    add({Op::NewRound});
    add({.op = Op::Jump, .jump = again});
    place(ended);
    add({Op::End});
    m_ended = -1;
    m_rules.afterwards = here();
    compileSteps("after", StepCode::Part::After, ended);
    add({Op::Finish});
    m_times = 0;

    attempt([this] { defineStanding(); });
    if (m_mistakes.empty())
        checkForUnused();
    if (m_rules.workFor(4, 2) > caps::work)
        m_root.required("round").refuse(Text::tr("a round has too many groups within groups to be played."));
}

void Compiler::compileSteps(const QString& key, StepCode::Part part, Label ended) {
    for (const Yaml* node : m_root.find(key) ? m_root.find(key)->each() : std::vector<const Yaml*>())
        attempt([&] { compileStep(*node, part, ended); });
}

void Compiler::compileStep(const Yaml& node, StepCode::Part part, Label ended) {
    node.allowOnly({"step", "about", "when", "each", "order", "alternate", "do"});
    const QString about = explanation(node);
    m_rules.steps.push_back({part, node.required("step").asText(), about.isEmpty() ? outlineOf(node) : about});
    m_rules.steps.back().needsHeroes = node.textOf("each").section(" where ", 0, 0).contains("hero");
    const Scope scope{.node = &node, .mayWait = true};
    const Label skipped = newLabel();
    if (const Yaml* when = node.find("when"))
        attempt([&] { branch(*when, scope, false, skipped); });
    if (node.find("each") || node.find("order") || node.find("alternate"))
        each(node, scope);
    else
        statements(node.required("do"), scope);
    place(skipped);
    if (part != StepCode::Part::After)
        checkEndings(ended);
    add({.op = Op::Pause, .index = addWait(Wait::For::Pause, scope, node)});
}

void Compiler::checkEndings(Label ended) {
    const Who first{Roller::Side, registers::sides, registers::sides, registers::sides + 1};
    const Yaml* endings = m_root.find("endings");
    m_rules.endingRules.clear();
    for (const Who& side : {first, first.enemySide()}) {
        const Label decided = newLabel();
        for (const Yaml* ending : endings ? endings->each() : std::vector<const Yaml*>()) {
            attempt([&] {
                ending->allowOnly({"when", "fate", "about"});
                const Scope scope{.node = ending, .me = side};
                const Label otherwise = newLabel();
                const Yaml& fate = ending->required("fate");
                branch(ending->required("when"), scope, false, otherwise);
                add({Op::Copy, {side.self, slot::fate}, valueOf(fate, scope, enumKeys<Fate>()).cell});
                add({.op = Op::Jump, .jump = decided});
                place(otherwise);
                if (side.self == first.self)
                    m_rules.endingRules << (ending->find("about") ? explanation(*ending)
                                                                  : fill(Text::tr("A side’s fate when %1: %2."),
                                                                         ending->textOf("when"), fate.text));
            });
        }
        place(decided);
    }
    for (const Register side : {first.self, first.enemy})
        add({.op = Op::IfUnequal, .a = {side, slot::fate}, .b = constant(numberOfFate(Fate::Held)), .jump = ended});
}

void Compiler::checkForUnused() {
    for (const char* section : {"rolls", "procedures"}) {
        forEachEntry(partOf(m_root, section), [this](const Yaml& key, const Yaml& node) {
            if (!m_used.contains(&node))
                key.refuse(fill(Text::tr("nothing uses “%1”, so it cannot be checked."), key.text), key.text);
        });
    }
    for (const std::pair<const Yaml*, QString>& modified : m_modified) {
        if (!m_rules.rollNames.contains(modified.second))
            attempt([&] {
                modified.first->refuseName(Text::tr("there is no roll “%1”."), modified.second, m_rules.rollNames);
            });
    }
}

void Compiler::attempt(const std::function<void()>& part) {
    if (m_givesUp)
        return;
    const QScopedValueRollback temporaries(m_temporaries);
    const auto note = [this](const Mistake& mistake) {
        if (std::ranges::count(m_mistakes, mistake) == 0 && std::ssize(m_mistakes) < caps::mistakes)
            m_mistakes.push_back(mistake);
    };
    try {
        // Parts that write no instruction, or that are refused, count too.
        if (m_effort += 2; m_effort > caps::instructions)
            add({});
        part();
    } catch (const Mistake& mistake) {
        note(mistake);
    }
}

void Compiler::add(const Instruction& instruction) {
    if (++m_effort > caps::instructions) {
        m_givesUp = true;
        throw Mistake{1, Text::tr("this rule set is too long, once its formulas and procedures are written out "
                                  "wherever they are used.")};
    }
    m_rules.code.push_back(instruction);
    m_rules.work[m_powers] += m_times * (instruction.op == Op::Roll ? 10 : 1);
}

Compiler::Label Compiler::newLabel() {
    m_labels.push_back(0);
    return static_cast<Label>(m_labels.size()) - 1;
}

void Compiler::place(Label label) {
    m_labels[static_cast<std::size_t>(label)] = here();
}

Cell Compiler::constant(double number) {
    std::vector<double>& all = m_rules.constants;
    const auto found = static_cast<std::size_t>(std::ranges::find(all, number) - all.begin());
    if (found == all.size())
        all.push_back(number);
    return {registers::constants, static_cast<quint16>(found)};
}

Cell Compiler::temporary() {
    m_rules.scratch = std::max(m_rules.scratch, static_cast<std::size_t>(m_temporaries) + 1);
    return {registers::scratch, static_cast<quint16>(m_temporaries++)};
}

Cell Compiler::battleSlot(const QString& name) {
    m_rules.slotNames << name;
    return {registers::battle, static_cast<quint16>(m_rules.slotNames.size() - 1)};
}

quint16 Compiler::memberSlot(Roller kind, const QString& name) {
    QStringList& names = m_rules.sheets[kind].slotNames;
    if (!names.contains(name))
        names << name;
    return static_cast<quint16>(names.indexOf(name));
}

Register Compiler::newHand() {
    m_effort += 2;
    return static_cast<Register>(std::exchange(m_rules.registers, m_rules.registers + 3));
}

int Compiler::addWait(Wait::For what, const Scope& scope, const Yaml& node) {
    if (!scope.mayWait)
        node.refuse(Text::tr("nothing can be rolled, chosen or asked here, only changed."));
    if (what != Wait::For::Pause && !scope.me)
        node.refuse(Text::tr("nobody is acting here. Give the step a line such as “each: side”."));
    m_rules.waits.push_back({.what = what,
                             .place = scope.placeOf(node),
                             .start = here(),
                             .step = static_cast<int>(m_rules.steps.size()) - 1,
                             .who = scope.me ? scope.me->self : registers::sides,
                             .turns = scope.turns});
    return static_cast<int>(m_rules.waits.size()) - 1;
}

Formula Compiler::standalone(Roller kind, const Yaml& node, const std::function<Cell(Scope&)>& body) {
    // Each is run for every member, whenever the battle is shown.
    const QScopedValueRollback times(m_times, 1.0);
    Formula formula{here()};
    Scope scope{.node = &node, .me = Who::in(kind, registers::subject)};
    timesEach(kind, [&] { formula.result = body(scope); });
    add({Op::Halt});
    return formula;
}

Formula Compiler::standalone(Roller kind, const Yaml& node) {
    return standalone(kind, node, [&](Scope& scope) { return numberOf(node, scope); });
}

void Compiler::expand(const QString& name, const Yaml& where, const std::function<void()>& body) {
    const QString shown = name.section(':', 1);
    if (m_expanding.contains(name))
        where.refuse(fill(Text::tr("“%1” leads back to itself."), shown), shown);
    if (m_expanding.size() >= caps::nesting)
        where.refuse(fill(Text::tr("formulas and procedures can use one another only %1 deep."), caps::nesting), shown);
    const QScopedValueRollback expanding(m_expanding, m_expanding + QStringList{name});
    attempt([] {});
    body();
}

QString titleOf(const QString& name) {
    const QString words = spaced(name);
    return words.left(1).toUpper() + words.mid(1);
}

} // namespace warledger::ruleset
