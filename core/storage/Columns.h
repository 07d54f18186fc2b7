#pragma once

// How a member of a row is kept in a column. Each kind of member has a Column with three functions:
//   select(name)       the SQL that fetches it
//   read(cell, value)  from what that fetched; it throws an Error with the cause
//   write(value)       what to store
//
//   bool, Side, int, qint64         INTEGER NOT NULL
//   double, Decimal                 REAL NOT NULL
//   an Id                           INTEGER, NULL for none
//   QString, a WL_ENUM, a OpenEnum      TEXT NOT NULL
//   QByteArray                      BLOB NOT NULL
//   a WL_FIELDS struct, a list      TEXT NOT NULL, as JSON
//   Packed                          the same, but not decoded on opening
//   std::optional of any of these   the same, but it may be NULL

#include "core/base/Codec.h"
#include "core/base/Text.h"
#include "core/campaign/Rows.h"
#include "core/storage/Cells.h"

// In an export, a Packed value is nested like any other.
namespace warledger::codec {

template <class T>
QJsonValue encode(const Packed<T>& value, const Names* /*names*/) {
    return cells::parseJsonText(value.json);
}

template <class T>
void read(const Node& node, Packed<T>& value) {
    node.keys(); // refuses all but an object
    value.json = cells::jsonText(node.value());
}

} // namespace warledger::codec

namespace warledger::columns {

/// Text is what makes a long ledger slow to fetch, so SQLite sends the commonest texts as their positions in `common`,
/// from 1. Anything that is not text, or is too large, comes as 0, so that it cannot pass for one of them.
inline QString selectText(const QString& name, const QStringList& common) {
    QString cases;
    for (qsizetype position = 0; position < common.size(); ++position)
        cases += fill(" WHEN '%1' THEN %2", common[position], position + 1);
    return fill("CASE %1%2 ELSE iif(typeof(%1) = 'text', %3, 0) END", name, cases, cells::bounded(name));
}

/// The position that selectText() sent, or 0.
inline qint64 commonText(const QVariant& cell) {
    return cell.typeId() == QMetaType::LongLong ? cell.toLongLong() : 0;
}

/// Whatever has no Column of its own below is kept as JSON.
template <class T>
struct Column {
    static QString select(const QString& name) { return cells::bounded(name); }
    static void read(const QVariant& cell, T& value) {
        codec::read(codec::Node(cells::parseJsonText(cells::toString(cell).toUtf8())), value);
    }
    static QVariant write(const T& value) { return QString::fromUtf8(cells::jsonText(codec::encode(value))); }
};

template <class Item>
struct Column<std::vector<Item>> {
    static QString select(const QString& name) { return selectText(name, {"[]"}); }
    static void read(const QVariant& cell, std::vector<Item>& value) {
        value.clear();
        if (commonText(cell) == 0)
            codec::read(codec::Node(cells::parseJsonText(cells::toString(cell).toUtf8())), value);
    }
    static QVariant write(const std::vector<Item>& value) {
        return QString::fromUtf8(cells::jsonText(codec::encode(value)));
    }
};

template <class T, qint64 least, qint64 most>
struct WholeNumber {
    static QString select(const QString& name) { return name; }
    static void read(const QVariant& cell, T& value) { value = static_cast<T>(cells::toInteger(cell, least, most)); }
    static QVariant write(T value) { return static_cast<qint64>(value); }
};
template <>
struct Column<bool> : WholeNumber<bool, 0, 1> {};
template <>
struct Column<Side> : WholeNumber<Side, 0, 1> {};
template <>
struct Column<int> : WholeNumber<int, -codec::largestInt, codec::largestInt> {};
template <>
struct Column<qint64> : WholeNumber<qint64, -codec::largestInteger, codec::largestInteger> {};

template <>
struct Column<double> {
    static QString select(const QString& name) { return name; }
    static void read(const QVariant& cell, double& value) { value = cells::toReal(cell); }
    static QVariant write(double value) { return value; }
};

template <>
struct Column<Decimal> {
    static QString select(const QString& name) { return name; }
    static void read(const QVariant& cell, Decimal& value) { value = codec::Node(cells::toReal(cell)).toDecimal(); }
    static QVariant write(Decimal value) { return value.toDouble(); }
};

template <class Tag>
struct Column<Id<Tag>> {
    static QString select(const QString& name) { return name; }
    static void read(const QVariant& cell, Id<Tag>& id) {
        id.value = cell.isNull() ? 0 : cells::toInteger(cell, 1, codec::largestInteger);
    }
    static QVariant write(Id<Tag> id) { return id ? QVariant(id.value) : QVariant(); }
};

template <>
struct Column<QString> {
    static QString select(const QString& name) { return selectText(name, {""}); }
    static void read(const QVariant& cell, QString& value) {
        value = commonText(cell) > 0 ? QString() : cells::toString(cell);
    }
    static QVariant write(const QString& value) { return value; }
};

template <NamedEnum Choice>
struct Column<Choice> {
    static QString select(const QString& name) { return selectText(name, enumKeys<Choice>()); }
    static void read(const QVariant& cell, Choice& value) {
        const qint64 position = commonText(cell);
        value = static_cast<Choice>(position > 0 ? position - 1 : cells::toChoice(cell, enumKeys<Choice>()));
    }
    static QVariant write(Choice value) { return enumKey(value); }
};

template <IsOpenEnum Choice>
struct Column<Choice> {
    static QString select(const QString& name) { return selectText(name, enumKeys<Choice>()); }
    static void read(const QVariant& cell, Choice& value) {
        const qint64 position = commonText(cell);
        value = dictionary<Choice>()[position > 0 ? position - 1 : cells::toChoice(cell, enumKeys<Choice>())].word;
    }
    static QVariant write(Choice value) { return enumKey(value); }
};

template <>
struct Column<QByteArray> {
    static QString select(const QString& name) { return cells::bounded(name); }
    static void read(const QVariant& cell, QByteArray& value) { value = cells::toBytes(cell); }
    static QVariant write(const QByteArray& value) { return value; }
};

template <class T>
struct Column<Packed<T>> {
    static QString select(const QString& name) { return cells::bounded(fill("CAST(%1 AS BLOB)", name)); }
    static void read(const QVariant& cell, Packed<T>& value) { value.json = cells::toBytes(cell); }
    static QVariant write(const Packed<T>& value) { return QString::fromUtf8(value.json); }
};

template <class T>
struct Column<std::optional<T>> {
    static QString select(const QString& name) {
        return fill("iif(%1 IS NULL, NULL, %2)", name, Column<T>::select(name));
    }
    static void read(const QVariant& cell, std::optional<T>& value) {
        value.reset();
        if (!cell.isNull())
            Column<T>::read(cell, value.emplace());
    }
    static QVariant write(const std::optional<T>& value) { return value ? Column<T>::write(*value) : QVariant(); }
};

} // namespace warledger::columns
