#pragma once

// One account as a function of the day. Its cost depends on how often something changed, and not on the days between.

#include "core/campaign/Campaign.h"

namespace warledger {

/// Food or coin in 210ths of a Decimal's last place, so that a day's share of any rate is exact. Like a Decimal, it
/// stops far past every real figure instead of overflowing.
class Quantity {
public:
    constexpr Quantity() = default;
    explicit Quantity(Decimal amount, int period = 1) : m_parts(amount * (partsInOne / period)) {}

    /// Rounded to a Decimal's places.
    Decimal value() const;
    Quantity operator+(Quantity other) const { return of(m_parts + other.m_parts); }
    Quantity operator-() const { return of(m_parts * -1); }
    Quantity operator-(Quantity other) const { return *this + -other; }
    Quantity operator*(Count count) const { return of(m_parts * count); }
    /// How many whole times a positive quantity goes into this one, or 0.
    qint64 operator/(Quantity other) const { return std::max<qint64>(0, m_parts.scaled() / other.m_parts.scaled()); }
    Quantity& operator+=(Quantity other) { return *this = *this + other; }
    auto operator<=>(const Quantity&) const = default;

private:
    static constexpr int partsInOne = 210;
    static Quantity of(Decimal parts) {
        Quantity made;
        made.m_parts = parts;
        return made;
    }
    Decimal m_parts;
};

/// From that day on, so much more comes in each day.
struct FlowChange {
    Day day = 1;
    Quantity change;
};
using Flow = std::vector<FlowChange>;

struct Posting {
    Day day = 1;
    Quantity amount;
    bool sets = false; ///< the account holds this much, whatever it held
    const AccountEntry* entry = nullptr;
    // Worked out by the Balance
    Quantity before;
    Quantity after;
    Quantity missing; ///< of food that was given away and was not there
};

/// The days from `begins` up to, but without, `ends`.
struct DaySpan {
    Day begins = 1;
    Day ends = 1;
};

/// A day's figure is that at its end. The flow on a day is what the following night takes or brings.
class Balance {
public:
    enum class Floor : quint8 { Empty, Debt };

    Balance() = default;
    /// `postings` are in order. Before `opens`, nobody keeps this account, and it is never short.
    Balance(Flow flow, std::vector<Posting> postings, Floor floor, Day opens);

    Day opens() const { return m_opens; }
    Quantity on(Day day) const;
    Quantity flowOn(Day day) const;
    const std::vector<Posting>& postings() const { return m_postings; }
    /// When it cannot cover the day to come.
    const std::vector<DaySpan>& shortages() const { return m_short; }
    /// What the flow would have taken had it been there, as a flow of its own that is never positive.
    const Flow& unmet() const { return m_unmet; }
    /// The days on which the line of its figure bends or jumps.
    std::vector<Day> turningDays() const;

private:
    struct Point {
        Day day = 1;
        Quantity held;
        Quantity flow;
    };
    const Point* pointOn(Day day) const;
    Quantity heldOn(const Point& point, Day day) const;
    void findShortage(const Point& point, Day until);

    Floor m_floor = Floor::Empty;
    Day m_opens = latestDay + 1;
    std::vector<Point> m_points;
    std::vector<Posting> m_postings;
    std::vector<DaySpan> m_short;
    Flow m_unmet;
    Quantity m_lastUnmet;
};

} // namespace warledger
