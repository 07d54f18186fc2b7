#pragma once

#include "core/base/Decimal.h"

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

/// fillExactly() for text that is shown. A figure that follows a Hebrew or Arabic name would be drawn as a part of it,
/// on its other side, so an invisible left-to-right mark goes between them.
template <class... Args>
QString fill(const QString& pattern, const Args&... args) {
    return bidi::resolved(pattern.arg(bidi::closed(toText(args))...));
}

/// QStringList::join(), with the same care for right-to-left names.
QString joinedInOrder(QStringList parts, const QString& separator);

/// "+2", "+0" or "−1", with a real minus sign.
inline QString signedText(qint64 number) {
    return (number < 0 ? QChar(0x2212) : QChar('+')) + QString::number(number < 0 ? -number : number);
}

} // namespace warledger
