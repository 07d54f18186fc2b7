#include "core/dice/DiceExpression.h"

#include <algorithm>
#include <cstdlib>

namespace warledger {
namespace {

struct Span {
    qint64 low = 0;
    qint64 high = 0;
};

bool isDigit(QChar character) {
    return character >= u'0' && character <= u'9';
}

/// Recursive descent. A rule that does not match leaves the position where it was.
class Parser {
public:
    explicit Parser(QStringView text) : m_text(text) {}

    std::optional<DiceExpression> expression() {
        const std::optional<Span> span = rangeOrSum(0);
        if (!span || m_tooLarge)
            return std::nullopt;
        return DiceExpression{span->low, span->high, m_position};
    }

private:
    static constexpr int deepest = 8;

    QChar peek(qsizetype ahead = 0) const {
        return m_position + ahead < m_text.size() ? m_text[m_position + ahead] : QChar();
    }

    bool take(QStringView anyOf) {
        if (m_position == m_text.size() || !anyOf.contains(peek()))
            return false;
        ++m_position;
        return true;
    }

    /// Takes an operator with the spaces around it.
    bool takeSpaced(QStringView anyOf) {
        const qsizetype start = m_position;
        while (take(u" ")) {
        }
        if (!take(anyOf)) {
            m_position = start;
            return false;
        }
        while (take(u" ")) {
        }
        return true;
    }

    qint64 bounded(qint64 value) {
        m_tooLarge = m_tooLarge || std::abs(value) > DiceExpression::largest;
        return std::clamp(value, -DiceExpression::largest, DiceExpression::largest);
    }

    qint64 times(qint64 left, qint64 right) {
        if (right != 0 && std::abs(left) > DiceExpression::largest / std::abs(right))
            return bounded(DiceExpression::largest + 1);
        return left * right;
    }

    std::optional<qint64> number() {
        if (!isDigit(peek()))
            return std::nullopt;
        qint64 value = 0;
        // A comma is a thousands separator only before exactly three digits, as in "1d6 × 1,000".
        while (isDigit(peek()) || (isDigit(peek(1)) && isDigit(peek(2)) && isDigit(peek(3)) && !isDigit(peek(4)) &&
                                   peek(4) != u'd' && take(u",")))
            value = bounded(value * 10 + m_text[m_position++].digitValue());
        return value;
    }

    /// "2-8" is a range, where "8-2" and "2-1d4" are sums.
    std::optional<Span> rangeOrSum(int depth) {
        const qsizetype start = m_position;
        const auto low = number();
        const auto high = low && takeSpaced(u"-–—−") ? number() : std::nullopt;
        if (low && high && *high > *low && !(peek().toLower() == u'd' && isDigit(peek(1))))
            return multiplied({*low, *high}, depth);
        m_position = start;
        return sum(depth);
    }

    std::optional<Span> factor(int depth) {
        const qsizetype start = m_position;
        if (depth < deepest && take(u"(")) {
            if (const auto inner = rangeOrSum(depth + 1); inner && take(u")"))
                return inner;
            m_position = start;
            return std::nullopt;
        }
        const auto count = number();
        const qsizetype afterCount = m_position;
        if (take(u"dD")) {
            const auto sides = take(u"%") ? std::optional<qint64>(100) : number();
            if (sides && *sides > 0)
                return Span{count.value_or(1), times(count.value_or(1), *sides)};
            m_position = afterCount;
        }
        return count ? std::optional(Span{*count, *count}) : std::nullopt;
    }

    Span multiplied(Span span, int depth) {
        for (qsizetype start = m_position; takeSpaced(u"x×X*"); start = m_position) {
            const auto by = factor(depth);
            if (!by) {
                m_position = start;
                break;
            }
            const auto [low, high] = std::minmax({times(span.low, by->low), times(span.low, by->high),
                                                  times(span.high, by->low), times(span.high, by->high)});
            span = {low, high};
        }
        return span;
    }

    std::optional<Span> product(int depth) {
        const auto first = factor(depth);
        return first ? std::optional(multiplied(*first, depth)) : std::nullopt;
    }

    std::optional<Span> sum(int depth) {
        std::optional<Span> span = product(depth);
        while (span) {
            const qsizetype start = m_position;
            const bool adds = takeSpaced(u"+");
            const auto term = adds || takeSpaced(u"-–—−") ? product(depth) : std::nullopt;
            if (!term) {
                m_position = start;
                break;
            }
            span = adds ? Span{bounded(span->low + term->low), bounded(span->high + term->high)}
                        : Span{bounded(span->low - term->high), bounded(span->high - term->low)};
        }
        return span;
    }

    QStringView m_text;
    qsizetype m_position = 0;
    bool m_tooLarge = false;
};

} // namespace

std::optional<DiceExpression> DiceExpression::parseStart(QStringView text) {
    return Parser(text).expression();
}

std::optional<DiceExpression> DiceExpression::parse(QStringView text) {
    const auto expression = parseStart(text.trimmed());
    return expression && expression->length == text.trimmed().size() ? expression : std::nullopt;
}

} // namespace warledger
