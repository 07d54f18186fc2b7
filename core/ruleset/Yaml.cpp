#include "core/ruleset/Yaml.h"

#include "core/base/Text.h"
#include "core/ruleset/Caps.h"

#include <yaml-cpp/anchor.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <sstream>

namespace warledger::ruleset {
namespace {

class TreeBuilder : public YAML::EventHandler {
public:
    Yaml root;

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override {
        Yaml nothing = nodeAt(mark, Yaml::Shape::Text);
        // The parser marks what follows an empty value, which may be lines away.
        if (!m_open.empty() && m_open.back().keys.size() > m_open.back().items.size())
            nothing.line = m_open.back().keys.back().line;
        add(std::move(nothing));
    }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override {
        nodeAt(mark, Yaml::Shape::Text)
            .refuse(
                Text::tr("a rule set cannot use YAML’s * to repeat a part. Name a formula or a procedure instead."));
    }
    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  const std::string& value) override {
        Yaml node = nodeAt(mark, Yaml::Shape::Text);
        node.text = QString::fromStdString(value).simplified();
        if (node.text.size() > caps::textLength)
            node.refuse(fill(Text::tr("a text can have at most %1 characters."), caps::textLength));
        add(std::move(node));
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                         YAML::EmitterStyle::value /*style*/) override {
        open(nodeAt(mark, Yaml::Shape::List));
    }
    void OnSequenceEnd() override { close(); }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                    YAML::EmitterStyle::value /*style*/) override {
        open(nodeAt(mark, Yaml::Shape::Map));
    }
    void OnMapEnd() override { close(); }

private:
    static Yaml nodeAt(const YAML::Mark& mark, Yaml::Shape shape) {
        return {.shape = shape, .line = mark.line + 1, .column = mark.column + 1, .offset = mark.pos};
    }

    void open(Yaml node) {
        if (std::ssize(m_open) >= caps::yamlDepth)
            node.refuse(fill(Text::tr("this is indented more than %1 levels deep."), caps::yamlDepth));
        m_open.push_back(std::move(node));
    }

    void close() {
        Yaml done = std::move(m_open.back());
        m_open.pop_back();
        add(std::move(done));
    }

    void add(Yaml node) {
        if (m_open.empty()) {
            root = std::move(node);
            return;
        }
        Yaml& parent = m_open.back();
        if (std::ssize(parent.items) >= caps::listLength)
            node.refuse(fill(Text::tr("a list can have at most %1 entries."), caps::listLength));
        if (!parent.isMap() || parent.keys.size() > parent.items.size()) {
            parent.items.push_back(std::move(node));
            return;
        }
        if (parent.find(node.asText()))
            node.refuse(fill(Text::tr("“%1” is given twice."), node.text), node.text);
        parent.keys.push_back(std::move(node));
    }

    std::vector<Yaml> m_open;
};

/// How many letters must be added, dropped, changed, or swapped with the next.
qsizetype editDistance(const QString& from, const QString& to) {
    const qsizetype width = to.size() + 1;
    QList<qsizetype> table((from.size() + 1) * width);
    for (qsizetype row = 0; row <= from.size(); ++row) {
        for (qsizetype column = 0; column < width; ++column) {
            const auto before = [&](qsizetype up, qsizetype left) {
                return table.at((row - up) * width + column - left);
            };
            qsizetype least = std::max(row, column);
            if (row > 0 && column > 0)
                least = std::min(
                    {before(1, 1) + (from[row - 1] == to[column - 1] ? 0 : 1), before(1, 0) + 1, before(0, 1) + 1});
            if (row > 1 && column > 1 && from[row - 1] == to[column - 2] && from[row - 2] == to[column - 1])
                least = std::min(least, before(2, 2) + 1);
            table[row * width + column] = least;
        }
    }
    return table.last();
}

} // namespace

QString Mistake::text() const {
    return fill(Text::tr("Line %1: %2"), line, message);
}

const Yaml* Yaml::find(const QString& key) const {
    for (std::size_t at = 0; at < keys.size() && at < items.size(); ++at) {
        if (keys[at].text == key)
            return &items[at];
    }
    return nullptr;
}

std::vector<const Yaml*> Yaml::each() const {
    if (shape != Shape::List)
        return isEmpty() ? std::vector<const Yaml*>() : std::vector{this};
    std::vector<const Yaml*> all;
    for (const Yaml& item : items)
        all.push_back(&item);
    return all;
}

QString Yaml::place() const {
    return QString::number(line) + '.' + QString::number(column);
}

void Yaml::refuse(const QString& message, const QString& word) const {
    throw Mistake{line, message, word};
}

void Yaml::refuseName(const QString& pattern, const QString& name, const QStringList& known) const {
    constexpr qsizetype mostListed = 12;
    QString message = fill(pattern, name.left(caps::nameLength));
    if (const QString nearest = nearestName(name, known); !nearest.isEmpty())
        message += ' ' + fill(Text::tr("Did you mean “%1”?"), nearest);
    else if (!known.isEmpty() && known.size() <= mostListed)
        message += ' ' + fill(Text::tr("The choices are: %1."), known.join(", "));
    refuse(message, name);
}

const Yaml& Yaml::required(const QString& key) const {
    const Yaml* found = asMap().find(key);
    if (!found || found->isEmpty())
        (found ? found : this)->refuse(fill(Text::tr("“%1” is needed here."), key));
    return *found;
}

const Yaml& Yaml::asMap() const {
    if (!isMap() && !isEmpty())
        refuse(Text::tr("lines of the form “name: value” are needed here."));
    return *this;
}

void Yaml::allowOnly(const QStringList& known) const {
    for (std::size_t at = 0; at < asMap().keys.size(); ++at) {
        const Yaml& key = keys[at];
        if (known.contains(key.text))
            continue;
        if (at > 0 && items[at].isEmpty() && key.line == keys[at - 1].line)
            key.refuse(Text::tr("between { and }, put quotes round a text or a formula that has a comma."), key.text);
        key.refuseName(Text::tr("“%1” has no meaning here."), key.text, known);
    }
}

const QString& Yaml::asText() const {
    if (!isText())
        refuse(Text::tr("one line of text is needed here. Put quotes round it if it has a colon or a bracket."));
    return text;
}

QString Yaml::textOf(const QString& key) const {
    const Yaml* found = find(key);
    return found ? found->asText() : QString();
}

bool Yaml::saysYes(const QString& key) const {
    return find(key) && find(key)->asChoice({"no", "yes", "false", "true"}) % 2 == 1;
}

qsizetype Yaml::asChoice(const QStringList& choices) const {
    if (!choices.contains(asText()))
        refuseName(Text::tr("“%1” has no meaning here."), text, choices);
    return choices.indexOf(text);
}

Yaml readYamlTree(const QByteArray& text) {
    if (text.size() > caps::bytes)
        throw Mistake{1, fill(Text::tr("a rule set can have at most %1 characters."), caps::bytes)};
    TreeBuilder builder;
    try {
        std::istringstream stream(text.toStdString());
        YAML::Parser(stream).HandleNextDocument(builder);
    } catch (const YAML::Exception& error) {
        throw Mistake{std::max(1, error.mark.line + 1),
                      fill(Text::tr("this cannot be read (%1). Indent with spaces, line up the lines of one list, and "
                                    "put quotes round a text that has a colon, or between brackets a question mark."),
                           QString::fromStdString(error.msg))};
    }
    return std::move(builder.root);
}

QString nearestName(const QString& name, const QStringList& known) {
    const QString wanted = name.left(caps::nameLength).toLower();
    QString nearest;
    qsizetype least = std::max<qsizetype>(1, wanted.size() / 2) + 1;
    for (const QString& other : known) {
        if (const qsizetype apart = editDistance(wanted, other.left(caps::nameLength).toLower()); apart < least) {
            least = apart;
            nearest = other;
        }
    }
    return nearest;
}

} // namespace warledger::ruleset
