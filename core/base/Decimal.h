#pragma once

#include <QString>

#include <compare>
#include <optional>

namespace warledger {

/// A number of individuals.
using Count = qint64;

/// Neither argument is negative.
constexpr qint64 divideRoundingUp(qint64 dividend, qint64 divisor) {
    return (dividend + divisor - 1) / divisor;
}

/// The nearest whole number to a quotient, halves up. Neither argument is negative.
constexpr qint64 divideRounded(qint64 dividend, qint64 divisor) {
    return dividend / divisor + (2 * (dividend % divisor) >= divisor ? 1 : 0);
}

/// A number that is exact to four decimal places, so that 9 × 0.3 is 2.7.
class Decimal {
public:
    static constexpr qint64 scale = 10'000;

    constexpr Decimal() = default;
    static constexpr Decimal whole(qint64 value) { return fromScaled(value * scale); }
    static constexpr Decimal fromScaled(qint64 tenThousandths) {
        Decimal result;
        result.m_scaled = tenThousandths;
        return result;
    }
    /// Nothing for a value with more than four places, or beyond a thousand million.
    static std::optional<Decimal> fromDouble(double value);

    constexpr qint64 scaled() const { return m_scaled; }
    constexpr double toDouble() const { return static_cast<double>(m_scaled) / scale; }
    /// "0.5", "70": a point, no grouping and no trailing zeros.
    QString toString() const;

    /// Sums and products stop at about 4 × 10¹⁴, far past every limit, instead of overflowing.
    Decimal operator+(Decimal other) const;
    Decimal operator*(Count count) const;
    Decimal& operator+=(Decimal other) { return *this = *this + other; }
    constexpr bool operator==(const Decimal&) const = default;
    constexpr auto operator<=>(const Decimal&) const = default;

private:
    qint64 m_scaled = 0;
};

} // namespace warledger
