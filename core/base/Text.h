#pragma once

#include "core/base/Decimal.h"
#include "core/base/Name.h"

#include <QCoreApplication>
#include <QStringList>

#include <concepts>

namespace warledger {

/// The translation context of everything that is not a QObject: `Text::tr("...")`.
struct Text {
    Q_DECLARE_TR_FUNCTIONS(Text)
};

inline QString toText(const QString& text) {
    return text;
}
inline QString toText(Decimal number) {
    return number.toString();
}
template <std::integral T>
QString toText(T number) {
    return QString::number(number);
}

/// Fills %1, %2, ... in one pass. Chained arg() calls would rewrite a "%1" inside somebody's name.
/// It adds nothing of its own, so it suits a name that is stored or looked up.
template <class... Args>
QString fillExactly(const QString& pattern, const Args&... args) {
    return pattern.arg(toText(args)...);
}

namespace bidi {
/// The part, with a placeholder after it if it ends in a right-to-left script.
QString closed(QString part);
/// Turns each placeholder into a left-to-right mark, or drops it where what follows would keep its place anyway.
QString resolved(QString text);
} // namespace bidi

inline Filling fillingOf(const Name& name) {
    return {name, &name};
}
template <class T>
Filling fillingOf(const T& other) {
    return {toText(other)};
}

/// fillExactly() for text that is shown. A figure that follows a Hebrew or Arabic name would be drawn as a part of it,
/// on its other side, so an invisible left-to-right mark goes between them.
///
/// A Name is fitted into the sentence: it gets its article, and a capital at the start. Write the pattern for a
/// singular name, and "%1 has lost its way" becomes "The Marchers have lost their way". In quotes, before a colon or
/// with no words beside it, the name stays as it was typed.
template <class... Args>
QString fill(const QString& pattern, const Args&... args) {
    if constexpr ((std::same_as<Args, Name> || ...))
        return fillNames(pattern, {fillingOf(args)...}, true);
    else
        return bidi::resolved(pattern.arg(bidi::closed(toText(args))...));
}

/// fill() for words that will not open their sentence: "the Marchers withdrew".
template <class... Args>
QString fillClause(const QString& pattern, const Args&... args) {
    return fillNames(pattern, {fillingOf(args)...}, false);
}

/// QStringList::join(), with the same care for right-to-left names.
QString joinedInOrder(QStringList parts, const QString& separator);

/// "+2", "+0" or "−1", with a real minus sign.
inline QString signedText(qint64 number) {
    return (number < 0 ? QChar(0x2212) : QChar('+')) + QString::number(number < 0 ? -number : number);
}

} // namespace warledger
