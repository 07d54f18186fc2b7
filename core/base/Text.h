#pragma once

#include "core/base/Decimal.h"

#include <QCoreApplication>
#include <QString>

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
template <class... Args>
QString fill(const QString& pattern, const Args&... args) {
    return pattern.arg(toText(args)...);
}

/// "+2", "+0" or "−1", with a real minus sign.
inline QString signedText(qint64 number) {
    return (number < 0 ? QChar(0x2212) : QChar('+')) + QString::number(number < 0 ? -number : number);
}

} // namespace warledger
