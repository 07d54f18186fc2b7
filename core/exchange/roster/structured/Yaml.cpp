// yaml-cpp's events become Qt's JSON values here, which is where nesting and aliases can be counted.

#include "core/base/Limits.h"
#include "core/exchange/roster/structured/Structured.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <sstream>

namespace warledger {
namespace {

/// A refusal is thrown as an Error, since the parser has no other way to be stopped.
class YamlBuilder : public YAML::EventHandler {
public:
    explicit YamlBuilder(int firstLine) : m_firstLine(firstLine) {}

    QJsonArray documents;

    void OnDocumentStart(const YAML::Mark& mark) override {
        // At a stray comma the parser would begin empty documents for ever.
        if (std::exchange(m_documentStart, mark.pos) == mark.pos)
            refuse(mark, Text::tr("this is not valid YAML"));
        m_anchors.clear();
    }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add(mark, anchor, {QJsonValue::Null}); }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = m_anchors.find(anchor);
        if (found == m_anchors.end())
            refuse(mark, Text::tr("an alias stands inside what it refers to"));
        add(mark, YAML::NullAnchor, found->second);
    }
    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        const QString text = QString::fromStdString(value);
        Node node{text, 1, text.size()};
        // Only what a program would write is a number: "+3", "1.200" and "007" keep their spelling.
        if (tag != "!" && !tag.ends_with(":str") && (m_open.empty() || !m_open.back().awaitsKey())) {
            if (const double number = text.toDouble(); values::numberText(number) == text && qIsFinite(number))
                node.value = number;
            else if (text == "true" || text == "false")
                node.value = text == "true";
        }
        add(mark, anchor, node);
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(mark, anchor, false);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(mark, anchor, true);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Node {
        QJsonValue value;
        qint64 values = 1;
        qint64 characters = 0;
        int depth = 0;
    };
    struct Open {
        YAML::Mark mark;
        YAML::anchor_t anchor = YAML::NullAnchor;
        bool isMap = false;
        Node whole;
        std::optional<QString> key;
        std::map<QString, QJsonValue> members;
        QJsonArray items; ///< of a list, or what a map merges in with "<<"
        bool awaitsKey() const { return isMap && !key; }
    };

    [[noreturn]] void refuse(const YAML::Mark& mark, const QString& cause) const {
        throw Error{fill(Text::tr("Line %1: %2."), mark.line + m_firstLine, cause)};
    }

    void checkDepth(const YAML::Mark& mark, int more) const {
        if (std::ssize(m_open) + more > limits::jsonDepth)
            refuse(mark, fill(Text::tr("the YAML is nested deeper than the limit of %1 levels"), limits::jsonDepth));
    }

    void open(const YAML::Mark& mark, YAML::anchor_t anchor, bool isMap) {
        checkDepth(mark, 1);
        m_open.push_back({mark, anchor, isMap});
    }

    void close() {
        Open done = std::move(m_open.back());
        m_open.pop_back();
        done.whole.value = done.items;
        if (done.isMap) {
            for (const QJsonValue merged : std::as_const(done.items)) {
                const QJsonObject other = merged.toObject();
                for (auto member = other.begin(); member != other.end(); ++member)
                    done.members.emplace(member.key(), *member);
            }
            if (std::ranges::any_of(done.members, [](const auto& member) {
                    const ImportField field = fieldOfHeading(member.first);
                    return field == Field::Name || isFigure(field);
                }))
                done.members[records::lineKey] = done.mark.line + m_firstLine;
            QJsonObject object;
            for (const auto& [key, value] : done.members)
                object.insert(key, value);
            done.whole.value = object;
        }
        ++done.whole.depth;
        m_values -= done.whole.values - 1;
        m_characters -= done.whole.characters;
        add(done.mark, done.anchor, done.whole);
    }

    void add(const YAML::Mark& mark, YAML::anchor_t anchor, const Node& node) {
        checkDepth(mark, node.depth);
        m_values += node.values;
        m_characters += node.characters;
        if (m_values > limits::importValues || m_characters > limits::importBytes)
            refuse(
                mark,
                fill(Text::tr("with its aliases written out, the YAML has more than the limit of %1 values or %2 MB"),
                     limits::importValues, limits::importBytes / 1'000'000));
        if (anchor != YAML::NullAnchor)
            m_anchors[anchor] = node;
        if (m_open.empty()) {
            if (!node.value.isNull())
                documents.append(node.value);
            return;
        }
        Open& outer = m_open.back();
        outer.whole.values += node.values;
        outer.whole.characters += node.characters;
        outer.whole.depth = std::max(outer.whole.depth, node.depth);
        if (outer.awaitsKey()) {
            outer.key = records::textOf(node.value);
            // Hand-written notes repeat such keys as "source", which does no harm as long as no figure is lost.
            if (const auto twin = outer.members.find(*outer.key);
                twin != outer.members.end() &&
                (!twin->second.isString() || fieldOfHeading(*outer.key) != Field::Ignored ||
                 values::readCount(twin->second.toString()).value))
                refuse(mark, fill(Text::tr("the key \"%1\" is given twice"), cutTo(*outer.key, 80)));
        } else if (!outer.isMap) {
            outer.items.append(node.value);
        } else if (const QString key = *std::exchange(outer.key, std::nullopt); key != "<<") {
            outer.members.emplace(key, node.value);
        } else {
            outer.items = records::listOf(node.value);
        }
    }

    int m_firstLine;
    int m_documentStart = -2;
    qint64 m_values = 0;
    qint64 m_characters = 0;
    std::vector<Open> m_open;
    std::map<YAML::anchor_t, Node> m_anchors;
};

/// The parser does not name the two faults that cannot be seen.
QString causeOf(const QString& text, int line, const std::string& message) {
    static const Pattern tabbed("^ *\t", Pattern::MultilineOption);
    const QString near = text.section('\n', std::max(line - 1, 0), line);
    if (near.contains(tabbed))
        return Text::tr("indent with spaces, not tabs");
    if (near.contains(QChar::Nbsp))
        return Text::tr("here or on the line above is a no-break space, where YAML needs a plain one");
    return cutTo(QString::fromStdString(message), 200);
}

/// How the first lines of a text are built.
struct YamlShape {
    int strays = 0;        ///< lines at the margin that are neither keys nor items
    bool isNested = false; ///< a known key stands under another key, or in an item
    bool isTyped = false;  ///< some key at the margin has a capital or a space, as people write labels
    bool hasItems = false; ///< "- name: ..."
    bool repeats = false;
    QSet<ImportField> marginFields;
};

YamlShape shapeOf(const QString& text) {
    constexpr qsizetype sample = 1 << 16;
    static const Pattern keyed(R"(^([ \t]*)(- +)?(\{ *)?["']?([^\s:#"'-][^:#"\n]{0,60}?)["']? *:(?:\s+(\S)?|$))");
    static const Pattern plain(R"(^(?:\s|#|- |-$|\.\.\.|%YAML|[\]}]|$))");
    static const Pattern programs("^[a-z_][a-zA-Z0-9_]*$");
    YamlShape shape;
    QSet<QString> keys;
    QString parent;
    bool inItem = false;
    const qsizetype end = text.size() > sample ? text.lastIndexOf('\n', sample) + 1 : sample;
    for (const QStringView view : QStringView(text).left(end).tokenize(u'\n')) {
        const QString line = view.left(200).toString();
        if (line.startsWith("---")) {
            keys.clear();
            continue;
        }
        const auto match = keyed.match(line);
        if (!match.hasMatch()) {
            shape.strays += line.contains(plain) ? 0 : 1;
            shape.isNested =
                shape.isNested || (line.trimmed().startsWith("- ") && QStringList{"troops", "units"}.contains(parent));
            continue;
        }
        const QString key = match.captured(4);
        const ImportField field = fieldOfHeading(key);
        const bool isKnown = field == Field::Name || isFigure(field);
        if (match.hasCaptured(2)) {
            inItem = true;
            shape.hasItems =
                shape.hasItems || (field == Field::Name && (match.hasCaptured(3) || key.front().isLower()));
            shape.isNested = shape.isNested || (isKnown && match.hasCaptured(3));
        } else if (match.capturedLength(1) > 0) {
            shape.isNested = shape.isNested || ((isKnown || parent == "troops") && (inItem || !parent.isEmpty()));
        } else {
            inItem = false;
            parent = match.hasCaptured(5) ? QString() : key;
            shape.isTyped = shape.isTyped || !key.contains(programs);
            shape.repeats = shape.repeats || keys.contains(key);
            keys.insert(key);
            shape.marginFields.insert(field);
        }
    }
    return shape;
}

} // namespace

Result<QJsonValue> parseYaml(const YamlText& yaml) {
    std::istringstream stream(yaml.text.toStdString());
    YamlBuilder builder(yaml.firstLine);
    try {
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(builder)) {
        }
    } catch (const YAML::Exception& error) {
        const int line = std::max(error.mark.line, 0);
        return fail(fill(Text::tr("This is not valid YAML: line %1, column %2: %3."), line + yaml.firstLine,
                         error.mark.column + 1, causeOf(yaml.text, line, error.msg)));
    } catch (const Error& error) {
        return tl::unexpected(error);
    }
    return builder.documents.size() == 1 ? builder.documents.at(0) : QJsonValue(builder.documents);
}

bool statesFigures(const YamlText& yaml) {
    static const Pattern key(
        R"((?:^[ \t-]*|[{,] *)["']?(?:ac|armou?r[_ ]?class|hd|hit[_ ]?dice|hp|hit[_ ]?points|count|qty|quantity|troops)["']? *:)",
        anyCase | Pattern::MultilineOption);
    return yaml.text.contains(key);
}

bool looksLikeYaml(const QString& text) {
    const YamlShape shape = shapeOf(text);
    if (shape.hasItems && shape.isNested)
        return shape.strays < 3;
    if (shape.strays > 0)
        return false;
    if (!shape.isTyped && (shape.isNested || (!shape.repeats && shape.marginFields.contains(Field::Name))))
        return shape.isNested || parseYaml({text}).has_value();
    // An indented stat block looks much the same, and is YAML only if it keeps YAML's rules.
    return shape.isNested && parseYaml({text}).has_value();
}

Result<SourceSheet> readYaml(const QString& text) {
    return parseYaml({text}).and_then([](const QJsonValue& root) { return records::readDocument(root, "YAML"); });
}

} // namespace warledger
