#include "core/base/Decimal.h"

#include <QtNumeric>

#include <algorithm>
#include <cmath>

namespace warledger {
namespace {
constexpr qint64 ceiling = 4'000'000'000'000'000'000;

Decimal saturated(qint64 scaled) {
    return Decimal::fromScaled(std::clamp(scaled, -ceiling, ceiling));
}
} // namespace

std::optional<Decimal> Decimal::fromDouble(double value) {
    if (!(std::abs(value) <= 1e9))
        return std::nullopt;
    const Decimal nearest = fromScaled(std::llround(value * scale));
    return nearest.toDouble() == value ? std::optional(nearest) : std::nullopt;
}

QString Decimal::toString() const {
    const qint64 size = std::abs(m_scaled);
    QString text = (m_scaled < 0 ? "-" : "") + QString::number(size / scale);
    if (size % scale != 0) {
        text += '.' + QString::number(size % scale).rightJustified(4, '0');
        while (text.endsWith('0'))
            text.chop(1);
    }
    return text;
}

Decimal Decimal::operator+(Decimal other) const {
    return saturated(m_scaled + other.m_scaled);
}

Decimal Decimal::operator*(Count count) const {
    qint64 product = 0;
    if (qMulOverflow(m_scaled, count, &product))
        return fromScaled((m_scaled < 0) == (count < 0) ? ceiling : -ceiling);
    return saturated(product);
}

} // namespace warledger
