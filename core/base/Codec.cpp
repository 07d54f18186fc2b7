#include "core/base/Codec.h"

#include "core/base/Text.h"

#include <cmath>

namespace warledger::codec {
namespace {

QString shown(const QJsonValue& value) {
    switch (value.type()) {
    case QJsonValue::Bool: return value.toBool() ? "true" : "false";
    case QJsonValue::Double: return QString::number(value.toDouble(), 'g', 15);
    case QJsonValue::String: return '"' + value.toString().left(60) + '"';
    case QJsonValue::Array: return Text::tr("a list");
    case QJsonValue::Object: return Text::tr("an object");
    default: return "null";
    }
}

[[noreturn]] void expected(const Node& node, const QString& what) {
    node.refuse(fill(Text::tr("expected %1, but found %2."), what, shown(node.value())));
}

QString listed(const QStringList& choices) {
    constexpr qsizetype most = 30;
    return choices.mid(0, most).join(", ") + (choices.size() > most ? ", …" : "");
}

} // namespace

Node::Node(QJsonValue value, QString place, const Names* names)
    : m_value(std::move(value)), m_place(std::move(place)), m_names(names) {}

void Node::refuse(const QString& cause) const {
    throw Error{m_place.isEmpty() ? cause : m_place + ": " + cause};
}

Node Node::operator[](const QString& key) const {
    if (!m_value.isObject() && !isAbsent())
        expected(*this, Text::tr("an object"));
    return Node(m_value[key], m_place.isEmpty() ? key : m_place + ", " + key, m_names);
}

Node Node::required(const QString& key) const {
    Node child = (*this)[key];
    if (child.isAbsent())
        refuse(fill(Text::tr("\"%1\" is missing."), key));
    return child;
}

QStringList Node::keys() const {
    if (!m_value.isObject())
        expected(*this, Text::tr("an object"));
    return m_value.toObject().keys();
}

void Node::allowOnly(const QStringList& known) const {
    for (const QString& key : keys()) {
        if (!known.contains(key))
            refuse(fill(Text::tr("unknown key \"%1\". The keys here are: %2."), key.left(60), listed(known)));
    }
}

std::vector<Node> Node::items() const {
    if (!m_value.isArray())
        expected(*this, Text::tr("a list"));
    const QJsonArray array = m_value.toArray();
    std::vector<Node> nodes;
    nodes.reserve(static_cast<std::size_t>(array.size()));
    for (const auto& item : array)
        nodes.emplace_back(item, m_place + " #" + QString::number(nodes.size() + 1), m_names);
    return nodes;
}

std::vector<Node> Node::items(std::size_t exactly) const {
    std::vector<Node> nodes = items();
    if (nodes.size() != exactly)
        refuse(fill(Text::tr("expected a list of %1, but found one of %2."), exactly, nodes.size()));
    return nodes;
}

bool Node::toBool() const {
    if (!m_value.isBool())
        expected(*this, Text::tr("true or false"));
    return m_value.toBool();
}

qint64 Node::toInteger(qint64 least, qint64 most) const {
    const double number = m_value.toDouble();
    if (!m_value.isDouble() || number != std::floor(number))
        expected(*this, Text::tr("a whole number"));
    if (number < static_cast<double>(least) || number > static_cast<double>(most))
        expected(*this, fill(Text::tr("a whole number from %1 to %2"), least, most));
    return static_cast<qint64>(number);
}

Decimal Node::toDecimal() const {
    if (!m_value.isDouble())
        expected(*this, Text::tr("a number"));
    const std::optional<Decimal> number = Decimal::fromDouble(m_value.toDouble());
    if (!number)
        expected(*this, Text::tr("a number up to 1000000000 with at most four decimal places"));
    return *number;
}

QString Node::toString() const {
    if (!m_value.isString())
        expected(*this, Text::tr("text"));
    return m_value.toString();
}

QByteArray Node::toBytes() const {
    const auto bytes = QByteArray::fromBase64Encoding(toString().toLatin1(), QByteArray::AbortOnBase64DecodingErrors);
    if (!bytes)
        expected(*this, Text::tr("Base64 text"));
    return *bytes;
}

std::size_t Node::toChoice(const QStringList& choices) const {
    qsizetype index = choices.indexOf(toString());
    if (index < 0) {
        // Letter case and outer spaces may differ, so long as that leaves only one choice.
        const auto fits = [typed = toString().trimmed()](const QString& choice) {
            return choice.compare(typed, Qt::CaseInsensitive) == 0;
        };
        if (std::ranges::count_if(choices, fits) == 1)
            index = std::ranges::find_if(choices, fits) - choices.begin();
    }
    if (index < 0 && choices.isEmpty())
        refuse(fill(Text::tr("%1 is unknown."), shown(m_value)));
    if (index < 0)
        refuse(fill(Text::tr("%1 is unknown. It can be: %2."), shown(m_value), listed(choices)));
    return static_cast<std::size_t>(index);
}

QJsonValue encodeSystemValue(const Kind* kind, const void* value, const Names* names) {
    if (!kind)
        return {};
    QJsonObject object = kind->encode(value, names).toObject();
    object.insert("type", kind->key);
    return object;
}

std::pair<const Kind*, std::shared_ptr<void>> readSystemValue(const Node& node, const std::vector<Kind>& kinds) {
    const Node type = node.required("type");
    const auto kind = std::ranges::find(kinds, type.value().toString(), &Kind::key);
    if (kind == kinds.end()) {
        QStringList keys;
        for (const Kind& each : kinds)
            keys << each.key;
        expected(type, fill(Text::tr("one of %1"), listed(keys)));
    }
    QJsonObject rest = node.value().toObject();
    rest.remove("type");
    return {&*kind, kind->read(Node(rest, node.place(), node.names()))};
}

void encodeOptions(QJsonObject& owner, const Kind& kind, const void* value, const Names* names) {
    if (value != kind.usual && !kind.equal(value, kind.usual))
        owner.insert(kind.key, kind.encode(value, names));
}

std::shared_ptr<void> readOptions(const Node& owner, const Kind& kind) {
    return owner.value()[kind.key].isUndefined() ? nullptr : kind.read(owner[kind.key]);
}

QStringList optionKeys(const std::vector<Kind>& kinds) {
    QStringList keys;
    for (const Kind& kind : kinds)
        keys << kind.key;
    return keys;
}

} // namespace warledger::codec
