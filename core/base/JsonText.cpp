// Qt's JSON parser keeps the last of two equal keys in silence and reports errors by byte offset.
// nlohmann's event parser can tell of both, so it reads the text and this builds Qt's values from it.

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/base/platform/Encodings.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QStringConverter>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <vector>

namespace warledger {
namespace {

/// The slips that people make, which the parser reports only as a stray byte. `read` ends with that byte.
QString adviceOn(QByteArrayView read, const QString& detail) {
    if ((read.endsWith(']') || read.endsWith('}')) && read.chopped(1).trimmed().endsWith(','))
        return Text::tr("remove the comma before the closing bracket");
    if (detail.contains("ill-formed UTF-8") || read.endsWith('\0'))
        return Text::tr("the file is not in UTF-8. Save it again in that encoding");
    if (!detail.contains("invalid literal"))
        return {};
    if (read.endsWith('/') || read.endsWith('#'))
        return Text::tr("remove the comment, as JSON has none");
    if (read.endsWith('`'))
        return Text::tr("remove the backticks around it");
    if (read.endsWith('\xe2') || read.endsWith('\''))
        return Text::tr("use straight double quote marks, and a plain minus sign");
    return read.endsWith('\xc2') ? Text::tr("use a plain space in place of the no-break space") : QString();
}

class Builder : public nlohmann::json_sax<nlohmann::json> {
public:
    QByteArray text;
    QJsonValue root;
    QString problem;

    bool null() override { return add(QJsonValue::Null); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(static_cast<double>(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(static_cast<double>(value)); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
    bool string(string_t& value) override { return add(QString::fromStdString(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(true); }
    bool start_array(std::size_t /*size*/) override { return open(false); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        Open& open = m_open.back();
        open.key = QString::fromStdString(name);
        if (!open.members.contains(open.key))
            return true;
        QString place;
        for (const Open& outer : m_open)
            place += outer.isObject ? (place.isEmpty() ? "" : ".") + outer.key : fill("[%1]", outer.items.size());
        problem = fill(Text::tr("%1: this key is given twice."), place);
        return false;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        QString detail = QString::fromUtf8(error.what()).section("] ", 1).remove("parse error at ").left(200);
        const QByteArrayView read =
            QByteArrayView(text).first(std::min<qsizetype>(static_cast<qsizetype>(position), text.size()));
        if (const QString advice = adviceOn(read, detail); !advice.isEmpty())
            detail = detail.section(':', 0, 0) + ": " + advice;
        problem = fill(Text::tr("This is not valid JSON: %1."), detail);
        return false;
    }

private:
    struct Open {
        bool isObject = false;
        QString key;
        std::map<QString, QJsonValue> members; // sorted, since QJsonObject only appends cheaply
        QJsonArray items;
    };

    bool open(bool isObject) {
        m_open.push_back({.isObject = isObject});
        if (std::ssize(m_open) > limits::jsonDepth)
            problem = fill(Text::tr("The JSON is nested deeper than the limit of %1 levels."), limits::jsonDepth);
        return problem.isEmpty();
    }

    bool close() {
        const Open done = std::move(m_open.back());
        m_open.pop_back();
        if (!done.isObject)
            return add(done.items);
        QJsonObject object;
        for (const auto& [name, value] : done.members)
            object.insert(name, value);
        return add(object);
    }

    bool add(const QJsonValue& value) {
        if (m_open.empty())
            root = value;
        else if (Open& open = m_open.back(); open.isObject)
            open.members.emplace(open.key, value);
        else
            open.items.append(value);
        return true;
    }

    std::vector<Open> m_open;
};

} // namespace

Result<QJsonValue> parseJson(const QByteArray& text) {
    if (const auto marked = QStringConverter::encodingForData(text); marked && marked != QStringConverter::Utf8)
        if (const std::optional<QString> decoded = decodeText(text, QStringConverter::nameForEncoding(*marked)))
            return parseJson(decoded->toUtf8());
    if (text.trimmed().isEmpty())
        return fail(Text::tr("The file is empty."));
    Builder builder;
    builder.text = text;
    if (!nlohmann::json::sax_parse(text.constBegin(), text.constEnd(), &builder))
        return fail(builder.problem);
    return builder.root;
}

} // namespace warledger
