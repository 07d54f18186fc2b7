// A rule set's numbers, and what its sides, troop lines and heroes have.

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/ruleset/Compiler.h"

#include <QRegularExpression>

namespace warledger::ruleset {
namespace {

const QStringList takenNames{"round", "total", "natural", "margin", "ones", "tops",   "answer", "actions", "out",
                             "fate",  "won",   "count",   "me",     "my",   "it",     "target", "other",   "side",
                             "enemy", "own",   "all",     "yes",    "no",   "roster", "let"};

double plainNumber(const Yaml& node) {
    const std::optional<double> number = readNumber(node.asText());
    if (!number || std::abs(*number) > caps::value)
        node.refuse(fill(Text::tr("a plain number up to %1 is needed here."), caps::value), node.text);
    return *number;
}

/// The entry itself where it is written short, and otherwise what is under that key.
const Yaml* mainPart(const Yaml& node, const QString& key) {
    return node.isMap() ? node.find(key) : node.isEmpty() ? nullptr : &node;
}

QString sectionTitle(Roller kind) {
    return kind == Roller::Side   ? Text::tr("A side’s defaults")
           : kind == Roller::Hero ? Text::tr("A hero’s defaults")
                                  : Text::tr("A troop line’s defaults");
}

Form formOf(const Yaml& node, const Yaml* usual, const QStringList& choices) {
    if (const Yaml* type = node.find("type"))
        return static_cast<Form>(type->asChoice({"whole", "bonus", "number", "yes or no", "die", "choice"}));
    if (!choices.isEmpty())
        return readNumber(choices.first()) ? Form::Number : Form::Choice;
    if (usual && readYesOrNo(usual->text))
        return Form::YesOrNo;
    return usual && readNumber(usual->text) && usual->text.contains('.') ? Form::Number : Form::Whole;
}

} // namespace

const Yaml& Compiler::partOf(const Yaml& node, const QString& key) const {
    static const Yaml nothing;
    return node.find(key) ? *node.find(key) : nothing;
}

const Yaml& Compiler::sectionOf(Roller kind) const {
    return partOf(m_root, kind == Roller::Side ? "sides" : kind == Roller::Hero ? "heroes" : "troops");
}

void Compiler::forEachEntry(const Yaml& map, const std::function<void(const Yaml&, const Yaml&)>& visit) {
    attempt([&] { map.asMap(); });
    for (std::size_t at = 0; at < map.keys.size(); ++at)
        attempt([&] { visit(map.keys[at], map.items[at]); });
}

void Compiler::checkName(const Yaml& key) const {
    if (!isName(key.text))
        key.refuse(fill(Text::tr("“%1” cannot be a name. Use one word of letters and digits, such as “battleDie”."),
                        key.text.left(caps::nameLength)),
                   key.text);
    if (takenNames.contains(key.text) || m_numbers.contains(key.text))
        key.refuse(fill(Text::tr("“%1” already means something. Choose another name."), key.text), key.text);
}

void Compiler::addSetting(const Yaml& node, Setting setting) {
    setting.text = node.text;
    setting.offset = node.offset;
    // What is in quotes or over several lines is left to the text.
    if (const QByteArray bytes = node.text.toUtf8();
        !bytes.isEmpty() && m_bytes.mid(node.offset, bytes.size()) == bytes)
        m_rules.settings.push_back(std::move(setting));
}

void Compiler::declareNumbers() {
    forEachEntry(partOf(m_root, "numbers"), [this](const Yaml& key, const Yaml& node) {
        checkName(key);
        if (node.isMap())
            node.allowOnly({"value", "title"});
        const Yaml& value = node.isMap() ? node.required("value") : node;
        m_numbers[key.text] = plainNumber(value);
        addSetting(value, {Text::tr("Numbers"), node.find("title") ? node.textOf("title") : titleOf(key.text)});
    });
}

void Compiler::declare(Roller kind) {
    const Yaml& section = sectionOf(kind);
    QStringList keys{"values", "tracks", "conditions", "formulas", "show"};
    keys << (kind == Roller::Side ? QStringList{"standing", "refuse"} : QStringList{"arrival"});
    if (kind == Roller::Unit)
        keys << "pairs";
    attempt([&] { section.allowOnly(keys); });
    const quint16 out = memberSlot(kind, "out");
    if (kind == Roller::Side)
        m_names[kind]["fate"] = {
            Name::Is::Track,
            {.key = "fate", .form = Form::Choice, .choices = enumKeys<Fate>(), .slot = memberSlot(kind, "fate")}};
    else
        m_names[kind]["out"] = {Name::Is::Track, {.key = "out", .form = Form::YesOrNo, .slot = out}};

    forEachEntry(partOf(section, "values"), [&](const Yaml& key, const Yaml& node) { declareValue(kind, key, node); });
    for (const char* part : {"tracks", "conditions"}) {
        forEachEntry(partOf(section, part), [&](const Yaml& key, const Yaml& node) {
            declareTrack(kind, key, node, QLatin1String(part) == "conditions");
        });
    }
    forEachEntry(partOf(section, "formulas"), [&](const Yaml& key, const Yaml& node) {
        if (node.isMap())
            node.allowOnly({"is", "title", "about"});
        newName(kind, key, node, Name::Is::Formula).formula = node.isMap() ? &node.required("is") : &node;
    });
    forEachEntry(partOf(section, kind == Roller::Unit ? "pairs" : "none"), [&](const Yaml& key, const Yaml& node) {
        if (std::ssize(m_rules.pairs) >= caps::pairs)
            key.refuse(fill(Text::tr("a rule set can have at most %1 kinds of pair."), caps::pairs));
        const bool isMutual = node.asChoice({"mutual", "one way"}) == 0;
        Quantity& pair = newName(kind, key, node, Name::Is::Pair).quantity;
        pair.form = Form::Pair;
        pair.pair = static_cast<int>(m_rules.pairs.size());
        m_rules.pairs.push_back({key.text, pair.title, isMutual, pair.slot});
    });
}

Compiler::Name& Compiler::newName(Roller kind, const Yaml& key, const Yaml& node, Name::Is is) {
    checkName(key);
    const auto [entry, isNew] = m_names[kind].try_emplace(key.text);
    Name& name = entry->second;
    if (!isNew && (is != Name::Is::Track || name.is != Name::Is::Value))
        key.refuse(fill(Text::tr("“%1” is given twice."), key.text), key.text);
    name.is = is;
    Quantity& quantity = name.quantity;
    quantity.key = key.text;
    if (isNew || node.find("title"))
        quantity.title = node.find("title") ? node.textOf("title") : titleOf(key.text);
    quantity.about = node.textOf("about");
    quantity.slot = is == Name::Is::Formula ? 0 : memberSlot(kind, key.text);
    return name;
}

void Compiler::declareValue(Roller kind, const Yaml& key, const Yaml& node) {
    if (node.isMap())
        node.allowOnly({"default", "type", "of", "from", "to", "title", "about"});
    Quantity& value = newName(kind, key, node, Name::Is::Value).quantity;
    const Yaml* usual = mainPart(node, "default");
    for (const Yaml* choice : partOf(node, "of").each())
        value.choices << choice->asText();
    value.form = formOf(node, usual, value.choices);
    if (value.form == Form::Die && value.choices.isEmpty())
        value.choices = QStringList{"4", "6", "8", "10", "12"};
    for (const Yaml* choice : (value.form == Form::Choice ? node.required("of") : partOf(node, "of")).each()) {
        if (value.form != Form::Choice)
            plainNumber(*choice);
        else
            checkName(*choice);
    }
    if (value.form == Form::Choice && value.choices.isEmpty())
        node.refuse(Text::tr("a choice needs a list of words under “of”."));
    if (value.form == Form::Choice)
        m_words << value.choices;
    if (const Yaml* least = node.find("from"))
        value.least = plainNumber(*least);
    if (const Yaml* most = node.find("to"))
        value.most = plainNumber(*most);
    if (value.least && value.most && *value.most < *value.least)
        node.refuse(Text::tr("“from” is above “to”."));
    if (usual && (readNumber(usual->text) || readYesOrNo(usual->text) || value.choices.contains(usual->text))) {
        if (const Result<double> read = value.read(usual->text); !read)
            usual->refuse(read.error().message, usual->text);
        addSetting(*usual, {sectionTitle(kind), value.title});
    }
    value.startText = usual ? usual->text : value.choices.value(0, "0");
    m_rules.sheets[kind].values.push_back(value);
}

void Compiler::declareTrack(Roller kind, const Yaml& key, const Yaml& node, bool isCondition) {
    if (node.isMap())
        node.allowOnly(QStringList{"start", "lasts", "modifies", "title", "about"}
                       << (isCondition ? QStringList() : QStringList{"from", "to", "of", "drawn"}));
    const bool isValue = m_names[kind].contains(key.text);
    Name& name = newName(kind, key, node, Name::Is::Track);
    name.formula = mainPart(node, "start");
    name.least = node.find("from");
    name.most = node.find("to");
    Quantity& track = name.quantity;
    track.isTrack = true;
    m_rules.unitsAct = m_rules.unitsAct || kind == Roller::Unit;
    m_rules.heroesAct = m_rules.heroesAct || kind == Roller::Hero;
    track.isDrawnAsDie = node.find("drawn") && node.find("drawn")->asChoice({"pips", "die"}) == 1;
    track.least = track.most = std::nullopt;
    if (!isValue || track.form == Form::Die)
        track.choices.clear();
    if (!isValue)
        track.form = isCondition ? Form::YesOrNo : node.find("of") ? Form::Choice : Form::Number;
    for (const Yaml* choice : partOf(node, "of").each()) {
        checkName(*choice);
        track.choices << choice->text;
        m_words << choice->text;
    }
    if (track.form == Form::Choice && (track.choices.isEmpty() || node.find("lasts")))
        node.refuse(Text::tr("a track of words needs a list of them under “of”, and cannot have “lasts”."));
    for (const Yaml* roll : partOf(node, "modifies").each()) {
        name.modifies << roll->asText();
        m_modified.emplace_back(roll, roll->text);
    }
    const Yaml* lasts = node.find("lasts");
    if (!lasts)
        return;
    static const QRegularExpression rounds("^([1-9][0-9]{0,2}) rounds?$");
    name.lastsOneRoll = lasts->asText() == "1 roll" && !name.modifies.isEmpty();
    name.rounds = rounds.match(lasts->text).captured(1).toInt();
    if (name.rounds == 0 && !name.lastsOneRoll)
        lasts->refuse(Text::tr("“lasts” is like “1 round” or “3 rounds”, or with “modifies”, “1 roll”."), lasts->text);
    if (name.rounds > 1)
        name.until = memberSlot(kind, key.text + " until");
    if (name.rounds > 0)
        m_rules.sheets[kind].expiring.emplace_back(track.slot, name.until);
}

void Compiler::define(Roller kind) {
    const Yaml& section = sectionOf(kind);
    Sheet& sheet = m_rules.sheets[kind];
    for (std::size_t at = 0; at < sheet.values.size(); ++at) {
        Quantity& value = sheet.values[at];
        const Yaml& node = partOf(partOf(section, "values"), value.key);
        const Yaml* usual = mainPart(node, "default");
        attempt([&] {
            value.start = standalone(kind, node, [&](Scope& scope) {
                scope.isAlone = kind != Roller::Side;
                const QStringList words = value.form == Form::Choice ? value.choices : QStringList();
                if (usual && value.form == Form::Die && value.read(usual->text))
                    return constant(*value.read(usual->text));
                return usual ? valueOf(*usual, scope, words).cell
                             : constant(words.isEmpty() ? 0 : numberOfWord(words.first()));
            });
        });
    }
    for (const char* part : {"tracks", "conditions"})
        forEachEntry(partOf(section, part), [&](const Yaml& key, const Yaml& node) { defineTrack(kind, key, node); });
    forEachEntry(partOf(section, "formulas"),
                 [&](const Yaml& key, const Yaml& /*node*/) { shownAs(kind, key.text, key); });
    if (const Yaml* arrival = section.find("arrival")) {
        sheet.arrival = standalone(kind, *arrival, [&](Scope& scope) {
            statements(*arrival, scope);
            return Cell();
        });
    }
    for (const Yaml* refusal : partOf(section, "refuse").each()) {
        attempt([&] {
            refusal->allowOnly({"when", "because"});
            m_rules.refusals.emplace_back(standalone(kind, refusal->required("when")),
                                          refusal->required("because").asText());
        });
    }
    std::vector<const Yaml*> shown = partOf(section, "show").each();
    for (const char* part : {"tracks", "values", "conditions", "pairs"}) {
        for (const Yaml& key : partOf(section, part).keys) {
            const bool isListed = std::ranges::count(shown, key.text, &Yaml::text) > 0;
            if (!section.find("show") && !isListed && (kind != Roller::Side || QLatin1String(part) != "values"))
                shown.push_back(&key);
        }
    }
    for (const Yaml* key : shown)
        attempt([&] { sheet.shown.push_back(shownAs(kind, key->asText(), *key)); });
}

void Compiler::defineTrack(Roller kind, const Yaml& key, const Yaml& node) {
    Name& name = m_names[kind].at(key.text);
    const bool isValue = partOf(sectionOf(kind), "values").find(key.text) != nullptr;
    const QStringList words = name.quantity.form == Form::Choice ? name.quantity.choices : QStringList();
    name.quantity.start = standalone(kind, node, [&](Scope& scope) {
        if (name.formula)
            store(*scope.me, name, Op::Copy, valueOf(*name.formula, scope, words).cell, scope);
        else if (!isValue)
            store(*scope.me, name, Op::Copy, constant(words.isEmpty() ? 0 : numberOfWord(words.first())), scope);
        return Cell();
    });
    name.quantity.settle = standalone(kind, node, [&](Scope& scope) {
        store(*scope.me, name, Op::Copy, {scope.me->self, name.quantity.slot}, scope);
        return Cell();
    });
    name.quantity.startsFull = name.formula && name.formula->text != "0";
    if (name.most)
        name.quantity.full = standalone(kind, *name.most);
    m_rules.sheets[kind].tracks.push_back(name.quantity);
}

Quantity Compiler::shownAs(Roller kind, const QString& key, const Yaml& where) {
    const auto found = m_names[kind].find(key);
    if (found == m_names[kind].end())
        refuseUnknown(key, {.node = &where, .me = Who::in(kind, registers::subject)});
    const Name& name = found->second;
    Quantity shown = name.quantity;
    shown.now = standalone(kind, where, [&](Scope& scope) {
        const Value value = memberValue(*scope.me, key, scope);
        if (name.is != Name::Is::Formula)
            return value.cell;
        const Expression formula = readFormula(name.formula->text, where);
        const bool isCondition = formula.kind == Expression::Kind::Operation
                                     ? !QStringList{"+", "-", "*", "/", "negate", "if"}.contains(formula.text)
                                     : formula.text == "any";
        shown.form = !value.words.isEmpty() ? Form::Choice : isCondition ? Form::YesOrNo : Form::Number;
        shown.choices = value.words;
        return value.cell;
    });
    return shown;
}

void Compiler::defineStanding() {
    if (const Yaml* standing = sectionOf(Roller::Side).find("standing")) {
        standing->allowOnly({"left", "of", "regained", "called"});
        if (const Yaml* regained = standing->find("regained"))
            m_rules.regained = standalone(Roller::Side, *regained);
        m_rules.left = standalone(Roller::Side, standing->required("left"));
        m_rules.full = standalone(Roller::Side, standing->required("of"));
        m_rules.pieces = standing->required("called").asText();
        return;
    }
    const std::vector<Quantity>& shown = m_rules.sheets[Roller::Side].shown;
    if (const auto bar = std::ranges::find(shown, true, &Quantity::startsFull); bar != shown.end() && bar->full) {
        m_rules.left = bar->now;
        m_rules.full = bar->full;
        m_rules.pieces = bar->title.toLower();
    }
}

void Compiler::defineLosses() {
    const Yaml& node = m_root.required("losses");
    m_rules.losses = standalone(Roller::Unit, node);
    m_rules.lossesText = node.text;
    const std::function<void(const Expression&)> gatherNames = [&](const Expression& part) {
        const bool isListed =
            std::ranges::count(m_rules.lossesNames, part.text, &std::pair<QString, Formula>::first) > 0;
        if (part.kind == Expression::Kind::Name && !isListed) {
            Value value;
            const Formula formula =
                standalone(Roller::Unit, node, [&](Scope& scope) { return (value = valueOf(part, scope)).cell; });
            if (value.words.isEmpty())
                m_rules.lossesNames.emplace_back(part.text, formula);
        }
        if (part.kind != Expression::Kind::Over && part.kind != Expression::Kind::Group)
            std::ranges::for_each(part.parts, gatherNames);
    };
    gatherNames(readFormula(node.text, node));
}

} // namespace warledger::ruleset
