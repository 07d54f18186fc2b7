#include "core/storage/Cells.h"

#include "core/base/Codec.h"
#include "core/base/Text.h"
#include "core/storage/FileProblem.h"

#include <QJsonDocument>

namespace warledger::cells {
namespace {

void requireType(const QVariant& cell, int type) {
    if (cell.isNull() || cell.typeId() != type)
        throw Error{fill(Text::tr("the value is of the wrong type, or larger than %1 MB."), largest / 1'000'000)};
}

} // namespace

QString bounded(const QString& expression) {
    return fill("iif(length(CAST(%1 AS BLOB)) > %2, 0, %1)", expression, largest);
}

qint64 toInteger(const QVariant& cell, qint64 least, qint64 most) {
    const qint64 number = cell.toLongLong();
    if (cell.typeId() != QMetaType::LongLong || number < least || number > most)
        throw Error{fill(Text::tr("expected a whole number from %1 to %2, but found \"%3\"."), least, most,
                         cell.toString().left(60))};
    return number;
}

double toReal(const QVariant& cell) {
    if (cell.typeId() != QMetaType::Double || !qIsFinite(cell.toDouble()))
        throw Error{fill(Text::tr("expected a number, but found \"%1\"."), cell.toString().left(60))};
    return cell.toDouble();
}

QString toString(const QVariant& cell) {
    requireType(cell, QMetaType::QString);
    return cell.toString();
}

QByteArray toBytes(const QVariant& cell) {
    requireType(cell, QMetaType::QByteArray);
    return cell.toByteArray();
}

qsizetype toChoice(const QVariant& cell, const QStringList& choices) {
    return static_cast<qsizetype>(codec::Node(toString(cell)).toChoice(choices));
}

QByteArray jsonText(const QJsonValue& json) {
    const QByteArray text = (json.isArray() ? QJsonDocument(json.toArray()) : QJsonDocument(json.toObject()))
                                .toJson(QJsonDocument::Compact);
    if (text.size() > largest)
        throwFileError(
            FileProblem::Unwritable,
            fill(Text::tr("This would store more than the limit of %1 MB in one step."), largest / 1'000'000));
    return text;
}

QJsonValue parseJsonText(const QByteArray& text) {
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(text, &error);
    if (document.isNull())
        throw Error{fill(Text::tr("the value is not JSON: %1."), error.errorString())};
    return document.isArray() ? QJsonValue(document.array()) : QJsonValue(document.object());
}

} // namespace warledger::cells
