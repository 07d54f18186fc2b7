#include "core/view/Words.h"

#include "core/base/Text.h"

#include <QLocale>

namespace warledger {

QString listed(const QStringList& items) {
    if (items.size() < 2)
        return items.value(0);
    return fill(Text::tr("%1 and %2"), joinedInOrder(items.first(items.size() - 1), ", "), items.last());
}

QString counted(qint64 number, const QString& one, const QString& many) {
    return number == 1 ? one : fill(many, grouped(number));
}

QString grouped(qint64 number) {
    static const QLocale english(QLocale::English, QLocale::UnitedKingdom);
    return english.toString(number).replace('-', QChar(0x2212));
}

QString figureText(qint64 number) {
    return number < 0 ? signedText(number) : QString::number(number);
}

QString dotted(QStringList parts) {
    parts.removeAll(QString());
    return joinedInOrder(std::move(parts), " · ");
}

QString capitalised(QString text) {
    if (!text.isEmpty())
        text[0] = text[0].toUpper();
    return text;
}

} // namespace warledger
