#include "core/view/Words.h"

#include "core/base/Text.h"
#include "core/view/Audience.h"

#include <QLocale>

#include <algorithm>
#include <array>

namespace warledger {

QString listed(const QStringList& items) {
    if (items.size() < 2)
        return items.value(0);
    return fill(Text::tr("%1 and %2"), items.first(items.size() - 1).join(", "), items.last());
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

QString chanceText(double chance) {
    const int percent = qRound(chance * 100);
    return QString::number(chance <= 0 || chance >= 1 ? percent : std::clamp(percent, 1, 99)) + '%';
}

QString dotted(QStringList parts) {
    parts.removeAll(QString());
    return parts.join(" · ");
}

QString capitalised(QString text) {
    if (!text.isEmpty())
        text[0] = text[0].toUpper();
    return text;
}

Headcount Headcount::of(Count count, bool roughly) {
    if (!roughly || count <= 0)
        return {count, false};
    if (count < 8)
        return {5, true};
    Count step = 10;
    while (count / step >= 10)
        step *= 10;
    // One figure alone would call everything from 100 to 149 a hundred, and then leap to two.
    if (step >= 100 && count < 2 * step)
        step /= 2;
    return {divideRounded(count, step) * step, true};
}

QString Headcount::text() const {
    if (!rough)
        return grouped(value);
    switch (value) {
    case 5: return Text::tr("a handful");
    case 10: return Text::tr("about ten");
    case 20: return Text::tr("about twenty");
    case 100: return Text::tr("about a hundred");
    case 1000: return Text::tr("about a thousand");
    default: return fill(Text::tr("about %1"), grouped(value));
    }
}

} // namespace warledger
