#pragma once

#include <QStringView>

#include <optional>

namespace warledger {

/// A sum of dice and numbers as rulebooks write it: "2d6", "d%", "1d4+1", "1d6 × 10", "(1d4+1)*5", or "2-8" for a
/// plain range.
struct DiceExpression {
    /// No term or total goes beyond this, either way.
    static constexpr qint64 largest = 1'000'000'000'000;

    qint64 lowest = 0;
    qint64 highest = 0;
    qsizetype length = 0; ///< of its text

    /// The longest expression that the text begins with. Nothing if there is none, or it is too large.
    static std::optional<DiceExpression> parseStart(QStringView text);
    /// The whole text, apart from spaces around it.
    static std::optional<DiceExpression> parse(QStringView text);
};

} // namespace warledger
